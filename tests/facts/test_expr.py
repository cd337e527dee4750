"""The formula language: what it reads, what it gives, and in which unit."""

import random
import re
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

import pytest

from reactcli.document.quantities import quantities
from reactcli.facts import expr
from reactcli.facts.expr import Number, evaluate
from reactcli.facts.formula_parser import parse
from reactcli.facts.formula_writer import in_sheet, written

FACTS = {
    "revenue": "$2,000 million",
    "old revenue": "$1,600 million",
    "loss": "-$400 million",
    "fine": "$500 thousand",
    "grant": "€30 million",
    "shares": "250 million",
    "staff": "4,000",
    "dividend": "$1.20",
    "tax rate": "25%",
    "old rate": "21%",
    "매출액": "3,000억원",
}


def bound(formula):
    return expr.bound(parse(formula, FACTS), lambda name: Number(quantities(FACTS[name])[0], name))


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("2 + 3 * 4", 14),
        ("10 - 4 - 3", 3),
        ("24 / 4 / 2", 3),
        ("-2 ^ 2", -4),
        ("2 ^ 3 ^ 2", 512),
        ("2 ** -1", "0.5"),
        ("1,240 - -310", 1550),
        ("1,810-530", 1280),
        ("$(310) + €10", 320),
        ("（１２ ÷ ４）× 2", 6),
        ("50% * 50 %", "0.25"),
        ("7 % 4 + 7 // 2", 6),
        ("1.5e3 + .5", "1500.5"),
        ("100-abs(-5)", 95),
        ("MAX(1, 2,500, 3)", 2500),
        ("sum([1, 2, 3]) + average(2, 4)", 9),
        ("round(2.675, 2) + round(2.5)", "5.68"),
        ("percent_change(-200, 100)", "1.5"),
        ("count(1 > 2, 3 >= 3, 4 != 5, 1 == 2)", 2),
        ("count(7, 0, 9)", 3),
        ("100€ +\u202f200€\r\n", 300),
        ("sum([1e3, abs(-2)], 3,) + max((1,200-950),5)", 1255),
    ],
)
def test_arithmetic(formula, value):
    assert evaluate(parse(formula)).number == Decimal(value)


@pytest.mark.parametrize(
    ("formula", "trace", "shown"),
    [
        ("revenue - old revenue", "2000 - 1600", "$400 million"),
        ("revenue + loss", "2000 + (-400)", "$1,600 million"),
        ("revenue - 5", "2000 - 5", "$1,995 million"),
        ("revenue + fine", "2000000 + 500", "$2,000,500 thousand"),
        ("revenue * tax rate", "2000 * 25%", "$500 million"),
        ("revenue * (1-tax rate)", "2000 * (1 - 25%)", "$1,500 million"),
        ("revenue / old revenue", "2000 / 1600", "1.25"),
        ("revenue / shares", "2000 / 250", "$8"),
        ("revenue / staff", "2000000000 / 4000", "$500,000"),
        ("dividend * shares", "1.20 * 250000000", "$300,000,000"),
        ("percent_change(old revenue, revenue)", "(2000 - 1600) / abs(1600)", "25%"),
        ("percent_of(loss, revenue)", "(-400) / 2000", "-20%"),
        ("tax rate - old rate", "25% - 21%", "4 percentage points"),
        ("average(tax rate, old rate)", "(25% + 21%) / 2", "23%"),
        ("tax rate * 100", "25% * 100", "25"),
        ("max(revenue, fine)", "max(2000000, 500)", "$2,000,000 thousand"),
        ("fine > revenue", "500 > 2000000", "false"),
        ("매출액 / 2", "3000 / 2", "1,500억원"),
        ("percent_change(1000, revenue)", "(2000 - 1000) / abs(1000)", "100%"),
        ("revenue - 1000*10%", "2000 - 1000 * 10%", "$1,900 million"),
        ("(revenue / 500) ^ (1/2)", "(2000 / 500) ^ (1 / 2)", "2"),
        ("revenue / grant", "2000 / 30", "66.67"),
    ],
)
def test_a_result_has_the_unit_that_follows_from_its_facts(formula, trace, shown):
    assert (written(bound(formula)), str(evaluate(bound(formula)))) == (trace, shown)


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("revenue + grant", "mixes $ and EUR"),
        ("revenue + 5%", "mixes $ and %"),
        ("revenue > tax rate", "mixes $ and %"),
        ("1 / (revenue - revenue)", "divides by zero"),
        ("sqrt(loss)", "undefined"),
        ("9 ^ 9 ^ 9", "too large"),
        ("(1 + 2", "not closed"),
        ("1 +", "not a whole expression"),
        ("change(1)", "too few values"),
        ("percent_change(100,120)", "one number or several"),
        ("sum(100,200,max(1, 2))", "one number or several"),
        ("tax rate > 20", "write 40 as 40%"),
        ("round(tax rate, 1)", "multiply it by 100"),
        ("3 > 2 > 1", "not a whole expression"),
        ("[] + 1", "not a whole expression"),
        ("sum(100,200)", "one number or several"),
        ("(" * 40 + "1" + ")" * 40, "brackets deep"),
        ("+".join("1" * 300), "200 terms"),
    ],
)
def test_what_makes_no_sense_is_refused_with_its_cause(formula, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        evaluate(bound(formula))


@pytest.mark.parametrize(
    ("formula", "names"),
    [
        ("non-current assets - 5-year debt", ["non-current assets", "5-year debt"]),
        ("Net income (loss) / 2022 revenue", ["Net income (loss)", "2022 revenue"]),
        ("Property, plant and equipment * 2", ["Property, plant and equipment"]),
        ("max(tax expense, R&D)", ["tax expense", "R&D"]),
        ("[Profit/(loss) | 2022] / x-ray fees", ["Profit/(loss) | 2022", "x-ray fees"]),
        ("f3fa9c1d2e0ab.118 - f3fa9c1d2e0ab.126", ["f3fa9c1d2e0ab.118", "f3fa9c1d2e0ab.126"]),
        ("debt/EBITDA + 1", ["Debt/EBITDA"]),
        ("interest-bearing debt / interest", ["interest-bearing debt", "interest"]),
        ("interest, net / loans > 90 days", ["interest, net", "loans > 90 days"]),
        ("1-interest + revenue [note 3]", ["interest", "revenue [note 3]"]),
    ],
)
def test_names_as_people_type_them(formula, names):
    assert expr.names(parse(formula, ["Debt/EBITDA", "interest"], compares=False)) == names


@pytest.mark.parametrize(
    ("formula", "in_excel"),
    [
        ("a / b", "A1/B1"),
        ("a * (1 - 25%)", "A1*(1-25%)"),
        ("-a ^ 2", "-(A1^2)"),
        ("percent_change(a, b)", "(B1-A1)/ABS(A1)"),
        ("round(mean(a, b))", "ROUND(AVERAGE(A1,B1),0)"),
        ("-7 % (a)", "(-7)-A1*QUOTIENT(-7,A1)"),
    ],
)
def test_as_a_spreadsheets_formula(formula, in_excel):
    assert in_sheet(parse(formula), {"a": "A1", "b": "B1"}) == in_excel


def random_sum(rng, depth):
    """Its text with every bracket, and its exact value."""
    if not depth or rng.random() < 0.2:
        number = rng.randint(1, 9999)
        return rng.choice([(f"{number:,}", Fraction(number)), (f"-{number}", Fraction(-number))])
    (left, one), (right, other) = random_sum(rng, depth - 1), random_sum(rng, depth - 1)
    sign = rng.choice("+-*/" if other else "+-*")
    value = {"+": one + other, "-": one - other, "*": one * other, "/": other and one / other}
    return f"({left}) {sign} ({right})", value[sign]


def test_any_sum_agrees_with_exact_fractions_and_with_its_own_trace():
    rng = random.Random(21)
    for _ in range(500):
        text, exact = random_sum(rng, 3)
        assert float(evaluate(parse(text)).number) == pytest.approx(float(exact), rel=1e-10)
        assert parse(written(parse(text))) == parse(text)


def test_the_number_of_a_result_is_what_its_trace_gives():
    rng = random.Random(8)
    terms = ["revenue", "loss", "fine", "shares", "staff", "1000", "10%", "tax rate"]
    checked = 0
    for _ in range(600):
        a, b, c = rng.choices(terms, k=3)
        formula = bound(
            rng.choice(["({} * {}) / {}", "{} - {} * {}", "percent_of({} + {}, {})"]).format(
                a, b, c
            )
        )
        with suppress(ValueError):
            assert evaluate(formula).number == evaluate(parse(written(formula))).number, formula
            checked += 1
    assert checked > 300


def test_any_text_gives_a_number_or_a_cause():
    rng = random.Random(3)
    bits = [*"0199.,+-*/^%()<= ", "round(", "sqrt(", "count(", "1e99", "a", "[", "]", "\0", "x"]
    outcomes = set()
    for _ in range(5000):
        try:
            value = evaluate(parse("".join(rng.choices(bits, k=rng.randint(1, 8)))))
            outcomes.add(value.number.is_finite() and bool(str(value)))
        except ValueError as error:
            outcomes.add("cause" if str(error) else "silence")
    assert outcomes == {True, "cause"}
