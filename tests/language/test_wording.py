"""The one tokenizer and stemmer, and the words that give a figure its direction and sign."""

import random
import re
import unicodedata
from dataclasses import fields

import pytest

from reactcli.language import LEXICONS
from reactcli.language.directions import MOVE, direction, is_two_sided, polarity
from reactcli.language.wording import core, wording
from reactcli.language.words import language, stem, terms


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("operating", "operations", True),
        ("liabilities", "liability", True),
        ("employees", "employee", True),
        ("internal", "international", False),
        ("consumer", "consulting", False),
        ("product", "producer", False),
        ("transfer", "transport", False),
    ],
)
def test_stems(one, other, is_same):
    assert (stem(one) == stem(other)) == is_same


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Total revenues were reported at roughly", "revenue"),
        ("Net loss", "net earnings"),
        ("Ｆｅｅｓ", "fees"),
        ("영업손실은", "영 업 이 익"),
    ],
)
def test_two_ways_to_say_one_thing(one, other):
    assert wording(one).words == wording(other).words != set()


@pytest.mark.parametrize(
    ("label", "bare"),
    [
        ("2. Fees (note 3)", "Fees"),
        ("IV) Loans, net of allowances", "Loans"),
        ("Common stock, $0.01 par value", "Common stock"),
        ("Net sales¹", "Net sales"),
        ("10-year notes", "10-year notes"),
    ],
)
def test_the_core_of_a_label(label, bare):
    assert core(label).strip() == bare


@pytest.mark.parametrize(
    ("text", "way"),
    [
        ("Fares climbed", 1),
        ("Dues slipped", -1),
        ("The loss improved", -1),
        ("Revenue improved", 1),
        ("매출이 감소했다", -1),
        ("Fares made up", None),
        ("Called up share capital", None),
        ("loans of up to a maximum", None),
    ],
)
def test_directions(text, way):
    move = MOVE.search(text)
    assert (move and direction(move)) == way


@pytest.mark.parametrize(
    ("text", "sign"),
    [("a surplus of", 1), ("an outflow of", -1), ("income tax of", 0), ("Jahresfehlbetrag", -1)],
)
def test_signs(text, sign):
    assert (polarity(text), is_two_sided(text)) == (sign, False)


def test_terms_do_not_depend_on_case_or_on_how_a_letter_is_encoded():
    rng = random.Random(9)
    bits = ["Umsatzerlöse", "café", "매출액", "1,204.5", "R&D", "well-known", "ﬁnance", "。"]
    for _ in range(200):
        text = " ".join(rng.choices(bits, k=4))
        assert terms(unicodedata.normalize("NFD", text).upper()) == terms(text)


@pytest.mark.parametrize("lexicon", LEXICONS.values(), ids=LEXICONS)
def test_no_pattern_of_a_lexicon_matches_everywhere(lexicon):
    texts = [getattr(lexicon, field.name) for field in fields(lexicon) if field.name != "decimal"]
    patterns = [text for text in texts if isinstance(text, str) and text]
    assert not [pattern for pattern in patterns if re.search(pattern, "")]


@pytest.mark.parametrize(
    ("text", "spoken"),
    [
        ("Venue | Crowd\n" + "Los Angeles | 12,400\nDenver | 9,150\n" * 6, "English"),
        ("Model | F1\nOkafor et al. | 71.2\nLind et al. | 69.8\nRoy et al. | 70.4", "English"),
        ("Los ingresos de la empresa subieron en el segundo trimestre.", "Spanish"),
        ("Wie viele?", "German"),
    ],
)
def test_a_name_that_is_repeated_does_not_decide_the_language(text, spoken):
    assert language(text) == spoken
