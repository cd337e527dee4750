"""The names of statement lines, in each language."""

import random

import pytest

from reactcli.language import LEXICONS, glossary

WITH_GLOSSARY = [name for name, lexicon in LEXICONS.items() if lexicon.glossary]


def line(label, group=""):
    named = glossary.of_row(label, group)
    return named and named.line.name


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("TURNOVER", "revenue"),
        ("1. Umsatzerlöse", "revenue"),
        ("수익(매출액)", "revenue"),
        ("Chiffre d’affaires net", "revenue"),
        ("(Loss)/profit before taxation", "profit before tax"),
        ("Net loss", "net profit"),
        ("Jahresüberschuss/Jahresfehlbetrag", "net profit"),
        ("Net earnings attributable to Acme Holdings, Inc.", "owners' profit"),
        ("Net income attributable to non-controlling interests", "minorities' profit"),
        ("Net income per share attributable to Acme", "basic EPS"),
        ("Earnings per share (diluted)", "diluted EPS"),
        ("Net cash (used in)/generated from operating activities", "operating cash flow"),
        ("Cashflow aus der laufenden Geschäftstätigkeit", "operating cash flow"),
        ("영업활동으로 인한 현금흐름", "operating cash flow"),
        ("Total liabilities and shareholders’ equity", "equity and liabilities"),
        ("Summe Aktiva", "total assets"),
        ("Net assets", "equity"),
        ("Total income", "total income"),
        ("Share of profit", None),
        ("Deferred revenue", None),
        ("Other current assets", None),
        ("Cash at beginning of year", None),
        ("Comprehensive income attributable to Acme", None),
        ("Income from continuing operations", None),
        ("Proceeds from sales of property and equipment", None),
        ("sonstige Vermögenswerte", None),
        ("기타유동자산", None),
        ("", None),
    ],
)
def test_the_line_that_a_row_is(label, expected):
    assert line(label) == expected


def test_a_group_completes_a_label():
    assert line("Diluted", "Earnings per share:") == "diluted EPS"
    assert line("Diluted", "Weighted average shares:") is None
    assert line("Net income", "Basic earnings per share:") == "basic EPS"
    assert line("Owners of the parent", "Profit attributable to:") == "owners' profit"


@pytest.mark.parametrize(
    ("sentence", "lines"),
    [
        ("Did the cost of sales rise faster than R&D?", {"cost of sales", "research"}),
        ("What was the quick ratio?", {"current assets", "current liabilities"}),
        ("Wie hoch waren die Umsatzerlöse?", {"revenue"}),
        ("비유동자산과 매출원가는 얼마인가?", {"non-current assets", "cost of sales"}),
        ("Who audits the harbour?", set()),
    ],
)
def test_the_lines_that_a_sentence_names(sentence, lines):
    assert {one.name for named in glossary.named_in(sentence) for one in named.lines} == lines


@pytest.mark.parametrize("language", WITH_GLOSSARY)
def test_every_name_leads_back_to_its_own_line_however_it_is_set(language):
    rng = random.Random(2)
    for meant, names in glossary.plain_names(language).items():
        for name in names:
            typeset = rng.choice(["{}", "3. {}", "{} (note 12)", "{}:", "  {}¹"]).format(name)
            assert line(rng.choice([typeset, typeset.upper()])) == meant.name, typeset
