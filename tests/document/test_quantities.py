import random
from decimal import Decimal

import pytest

from reactcli.document.quantities import quantities, sole_quantity
from reactcli.document.units import stated_unit


@pytest.mark.parametrize(
    ("text", "value", "unit"),
    [
        ("$4.2 billion", "4.2e9", "$"),
        ("RM900", "900", "MYR"),
        ("75 USD millions", "75e6", "USD"),
        ("$75 (in thousands)", "75e3", "$"),
        ("€1.234,50", "1234.5", "EUR"),
        ("−3.7%", "-3.7", "%"),
        ("40 basis points", "0.4", "pp"),
        ("two and a half million dollars", "2.5e6", "$"),
        ("4.2 × 10³", "4200", ""),
        ("25억 5천 만 원", "2.55e9", "KRW"),
        ("△3조 2,000억원", "-3.2e12", "KRW"),
        ("$(12) million", "-12e6", "$"),
        ("10 000 000 EUR", "1e7", "EUR"),
        ("CHF 12’480.50", "12480.5", "CHF"),
        ("12,5 Mio. €", "12.5e6", "EUR"),
        ("1,2 Mrd. Euro", "1.2e9", "EUR"),
        ("TEUR 615", "615e3", "EUR"),
        ("615 k€", "615e3", "EUR"),
        ("₹12,34,567", "1234567", "INR"),
        ("Rs. 811 Cr", "811e7", "INR"),
        ("0.19p", "0.0019", "GBP"),
        ("39.1 pence", "0.391", "GBP"),
        ("3億2,000万円", "3.2e8", "JPY"),
    ],
)
def test_in_a_sentence(text, value, unit):
    [found] = quantities(f"It came to {text}, they said.")
    assert (found.text, found.value, found.unit) == (text, Decimal(value), unit)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("(4,227)", -4227),
        ("412³", 412),
        ("1 250", 1250),
        ("63-", -63),
        ("$725.50-", -725.5),
        ("2019-", None),
        ("1.25E+03", 1250),
        ("811 Cr", None),
        ("0977", None),
        ("A4", None),
    ],
)
def test_in_a_cell(text, value):
    assert getattr(sole_quantity(text), "value", None) == value


@pytest.mark.parametrize(
    ("caption", "scale", "name"),
    [
        ("(In millions, except per share data)", 6, ""),
        ("£'000", 3, "GBP"),
        ("(단위 : 백만원, %)", 6, "KRW"),
        ("Visitors reached 3 million", None, ""),
    ],
)
def test_a_captions_unit(caption, scale, name):
    assert stated_unit(caption)[:2] == (scale, name)


def test_what_is_written_is_read_back():
    rng = random.Random(10)
    for _ in range(500):
        face = Decimal(rng.randrange(1, 10 ** rng.randint(1, 9))).scaleb(-rng.randint(0, 2))
        word, scale = rng.choice([("", 0), (" million", 6), ("bn", 9), ("억", 8), (" 만", 4)])
        minus, digits = rng.choice(["", "-", "−", "△"]), format(face, rng.choice([",f", "f"]))
        [found] = quantities(f"Sum: {minus}{digits}{word}")
        assert found.value == (-face if minus else face).scaleb(scale)


def test_any_text_gives_spans_of_itself():
    rng = random.Random(11)
    parts = [*"0123456789,.()-$%△ 억만천~", " million", " and ", "two ", "e", "×10", "³", "RM"]
    for _ in range(3000):
        text = "".join(rng.choices(parts, k=rng.randint(1, 14)))
        sole_quantity(text)
        assert all(text[q.start : q.end] == q.text for q in quantities(text)), text
