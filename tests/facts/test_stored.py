"""A page's facts, as they are made at ingest and read back."""

import random
from dataclasses import astuple, replace
from decimal import Decimal

import pytest

from reactcli.facts.packing import pack, unpack
from reactcli.facts.passages import Passage
from tests.texts import facts_of, passage_of, table, understood

INCOME = table("Revenue", "Cost of sales", "Net income", title="Consolidated income statement")
BALANCE = table("Inventories", "Total assets", "Total equity", title="Consolidated balance sheet")
PAGE = (
    f"{INCOME}\n\n"
    + "Fares rose 4% to $1.2 million in 2024, from about $1.15 million. It began in 1987."
)


def test_a_fact_has_its_value_unit_period_and_label():
    text = "# Results\n(In € thousands)\n" + table("Costs: | |", "Fuel | (1,250) | (980)").strip()
    fuel = next(fact for fact in facts_of(text) if fact.row == "Fuel")
    assert (fuel.quantity.value, fuel.quantity.unit) == (-1_250_000, "EUR")
    assert (fuel.period.year, fuel.group, fuel.place) == (2024, "Costs:", (2, 1))


def test_an_id_stays_while_its_page_does():
    first = [fact.id for fact in understood(PAGE, BALANCE).facts[0]]
    assert len(set(first)) == len(first)
    assert [fact.id for fact in understood("A new cover.", PAGE).facts[1]] == first
    assert not {fact.id for fact in facts_of(PAGE.replace("101", "111"))} & set(first)


def test_what_is_stored_is_read_back_whole():
    facts = [replace(fact, sentence="", box=(1.5, 2, 3, 4)) for fact in facts_of(PAGE)]
    assert list(map(astuple, unpack(pack(facts)))) == list(map(astuple, facts))


def test_any_part_of_a_page_has_the_pages_own_facts():
    rng, whole = random.Random(5), passage_of(PAGE)
    by_id = {fact.id: fact for fact in whole.facts}
    for _ in range(100):
        first, last = sorted(rng.sample(whole.pieces, 2))
        part = whole.cut(first[0], last[1])
        inside = [fact.id for fact in whole.facts if first[0] <= fact.span[0] < last[1]]
        assert [fact.id for fact in part.facts] == inside
        for fact in part.facts:
            assert part.text[slice(*fact.span)] == fact.quantity.text
            assert (fact.sentence, fact.period) == (by_id[fact.id].sentence, by_id[fact.id].period)


def test_a_passage_from_the_log_has_the_same_ids():
    part = (whole := passage_of(PAGE)).cut(*whole.pieces[3])
    logged = Passage.from_dict(part.to_dict())
    assert [fact.id for fact in logged.facts] == [fact.id for fact in part.facts] != []


def test_a_year_over_the_totals_dates_the_items_beside_them():
    rows = "Stocks | 40 | | 30 |", "Cash | 60 | | 50 |", "Current assets | | 100 | | 80"
    facts = facts_of(table(*rows, header="| £ | 2024 £ | £ | 2023 £"))
    cash = {fact.period.year: fact.quantity.value for fact in facts if fact.row == "Cash"}
    assert cash == {2024: Decimal(60), 2023: Decimal(50)}


SUMMARY = table("Revenue", "Net income", title="Five-year summary")
PARENT = table("Total assets", "Total equity", title="Parent company balance sheet")
DIVISION = table("Revenue | 61 | 55", "Net income | 9 | 8", title="Income statement")
SIDES = ("Aktiva", "Vorräte"), ("Passiva", "Eigenkapital")
UNTITLED = table("Goodwill", "Inventories", "Cash", "Total assets", "Trade payables")
PROSE = ["We had a good year."] * 4


@pytest.mark.parametrize(
    ("pages", "found"),
    [
        ([SUMMARY, *PROSE, INCOME, BALANCE], [("income", 6), ("balance", 7)]),
        ([INCOME, BALANCE, *PROSE, INCOME, BALANCE], [("income", 1), ("balance", 2)]),
        ([BALANCE, table("Retained earnings")], [("balance", 1), ("balance", 2)]),
        ([PARENT, BALANCE], [("balance", 2), ("balance", 1)]),
        ([DIVISION, INCOME], [("income", 2)]),
        ([INCOME, *PROSE, UNTITLED], [("income", 1), ("balance", 6)]),
        (
            [table("Umsatzerlöse", "Materialaufwand", title="Gewinn- und Verlustrechnung")],
            [("income", 1)],
        ),
        ([table("자산총계", "부채총계", title="연 결 재 무 상 태 표")], [("balance", 1)]),
        ([table("Ours", "Baseline", title="Table 2: Results")], []),
    ],
)
def test_where_the_primary_statements_are(pages, found):
    statements = understood(*pages).profile.statements
    assert {(one.kind, one.page) for one in statements} == set(found)


def test_a_paper_that_cites_years_reports_on_none():
    paper = "Earlier work (Lee 2021; Kim 2022) agrees.\n" + table("Ours", header="| EM | F1")
    assert not understood(paper).profile.reports_a_year
    assert understood(INCOME).profile.reports_a_year


def test_a_second_table_keeps_the_units_of_its_own_columns():
    header = "| 31.12.2024 EUR | Vorjahr TEUR"
    sides = [
        table(f"{row} | 2.000.000,00 | 1.900", header=f"{side} {header}") for side, row in SIDES
    ]
    facts = understood("\n".join(sides), language="German").facts[0]
    assert [f.quantity.value for f in facts if f.row == "Eigenkapital"] == [2_000_000, 1_900_000]
