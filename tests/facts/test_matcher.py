"""Do these words mean this row?"""

import random

import numpy as np
import pytest

from reactcli.facts.matcher import LabelMatcher, Sureness, label_key
from reactcli.language import glossary
from tests.texts import facts_of, table

SAME, AGREED, OPEN, RULED_OUT = Sureness.SAME, Sureness.AGREED, Sureness.OPEN, Sureness.RULED_OUT


def sureness(name, fact, embed=None):
    found = LabelMatcher(name, embed).candidates([fact])
    return found[0].sureness if found else RULED_OUT


def row(label, **options):
    return next(fact for fact in facts_of(table(label, **options)) if fact.table is not None)


@pytest.mark.parametrize(
    ("name", "label", "expected"),
    [
        ("harbour dues", "Harbour Dues", SAME),
        ("purchase of vessels", "Vessels, purchases of", SAME),
        ("receivables", "Receivables, net of allowances of $12", SAME),
        ("pilotage", "3. Pilotage (note 4)²", SAME),
        ("R&D", "Research and development", SAME),
        ("segment profit", "Segment income (loss)", SAME),
        ("매출액", "Ⅰ. 매 출 액", SAME),
        ("turnover", "Revenue", AGREED),
        ("revenue", "Total net sales", AGREED),
        ("revenue", "Umsatzerlöse", AGREED),
        ("Umsatzerlöse", "매출액", AGREED),
        ("매출액", "Chiffre d'affaires", AGREED),
        ("net income", "Profit/(loss) for the year", AGREED),
        ("capex", "Purchases of property, plant and equipment", AGREED),
        ("internal sales", "International sales", OPEN),
        ("class B shares", "Class A shares", OPEN),
        ("accounts payable", "Accounts receivable", RULED_OUT),
        ("total assets", "Net assets", RULED_OUT),
        ("total assets", "Total current assets", RULED_OUT),
        ("sales", "Cost of sales", RULED_OUT),
        ("profit", "Total income", RULED_OUT),
        ("EBITDA", "Adjusted EBITDA", RULED_OUT),
        ("adjusted EBITDA", "EBITDA", RULED_OUT),
        ("operating profit", "Operating profit (underlying)", RULED_OUT),
        ("earnings per share", "Earnings per share (diluted)", RULED_OUT),
        ("fees", "Other fees", RULED_OUT),
        ("유동자산", "비유동자산", RULED_OUT),
    ],
)
def test_a_name_and_a_row(embed, name, label, expected):
    assert sureness(name, row(label), embed) == expected


def test_the_glossary_alone_is_no_match():
    def at_random(texts):
        return np.array([np.random.default_rng(len(text)).normal(size=8) for text in texts])

    for judge in (None, lambda texts: np.zeros((len(texts), 1))):
        assert sureness("turnover", row("Revenue"), judge) == OPEN
    assert sureness("net income", row("Profit/(loss) for the year"), at_random) == OPEN


def test_a_column_and_a_group_complete_a_label():
    scores = facts_of(table("Ours | 61.5 | 48.2", header="Model | 2-hop F1 | 4-hop F1"))
    cells = [fact for fact in scores if fact.table is not None]
    assert [sureness("4-hop F1 of ours", cell) for cell in cells] == [OPEN, SAME]
    diluted = facts_of(table("Earnings per share: | |", "Diluted | 1.20 | 1.10"))[-1]
    assert sureness("diluted earnings per share", diluted) == SAME
    assert sureness("revenue", row("Revenue", header="| Underlying 2024 | 2023")) == RULED_OUT
    titled = row("EBITDA", title="Underlying results for the 52 weeks")
    assert [sureness(name, titled) for name in ("EBITDA", "underlying EBITDA")] == [RULED_OUT, SAME]


def test_a_chat_models_choice_needs_a_second_judge(embed):
    labels = ("Wages and salaries", "Fuel", "Berthing fees", "Other wages")
    rows = [fact for fact in facts_of(table(*labels)) if fact.column == "2024"]
    agreed = [LabelMatcher("wages bill", embed).seconds(fact, rows[:3]) for fact in rows]
    assert agreed == [True, False, False, False]
    assert not LabelMatcher("wages bill").seconds(rows[0], rows)


def test_no_name_of_one_line_is_a_match_for_another_line():
    rng = random.Random(7)
    for language in ("English", "German", "French", "Korean"):
        names = [(line, own[0]) for line, own in glossary.plain_names(language).items()]
        for _ in range(150):
            (_, name), (_, label) = rng.sample(names, 2)
            assert sureness(name, row(label)) == RULED_OUT, (name, label)


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("Total operating expenses", "Operating expense", True),
        ("Tier 1 capital", "Tier 2 capital", False),
        ("Increase in loans", "Decrease in loans", False),
        ("Total", "Subtotal", False),
    ],
)
def test_the_key_of_a_label(one, other, is_same):
    assert (label_key(one) == label_key(other)) == is_same
