"""A right number under the wrong name gets no tick, and another name for it gets no cross."""

import random
from decimal import Decimal

import pytest

from reactcli.checking.figures import check, claims_in
from reactcli.document.drafts import draft
from reactcli.facts import amounts
from tests.texts import passage_of, table

ROWS = {
    "Revenue": (86_214, 80_102),
    "Cost of sales": (51_377, 49_050),
    "International sales": (912, 877),
    "Adjusted EBITDA": (3_014, 2_761),
    "Other fees": (447, 412),
    "Net assets": (10_046, 9_310),
    "Profit for the year": (4_734, 3_868),
}
PASSAGE = passage_of(
    "# Results\n(In € millions)"
    + table(*(f"{label} | {now:,} | {then:,}" for label, (now, then) in ROWS.items()))
)


def findings(text, embed=None, passage=PASSAGE):
    lines = check(claims_in(draft(text)), lambda *_: [passage], embed)
    return [ruling.finding(text) for line in lines for ruling in line]


@pytest.mark.parametrize(
    ("claim", "verdict", "row"),
    [
        ("Sales reached €86.2 billion in 2024.", "confirmed", "Revenue"),
        ("Turnover rose 7.6% in 2024.", "confirmed", "Revenue"),
        ("Turnover was €80.1 billion in 2024.", "contradicted", "Revenue"),
        ("Net income was €4,734 million in 2024.", "confirmed", "Profit for the year"),
        ("Adjusted EBITDA was €3,014 million in 2024.", "confirmed", "Adjusted EBITDA"),
        ("EBITDA was €3,014 million in 2024.", "unplaced", "Adjusted EBITDA"),
        ("Underlying revenue was €86,214 million in 2024.", "unplaced", "Revenue"),
        ("Total assets were €10,046 million in 2024.", "unplaced", "Net assets"),
        ("Fees were €447 million in 2024.", "unplaced", "Other fees"),
    ],
)
def test_a_claim_and_its_row(embed, claim, verdict, row):
    assert [(found.verdict, found.row) for found in findings(claim, embed)] == [(verdict, row)]


def test_a_share_may_name_its_whole(embed):
    page = passage_of(table("Revenue | 8,600 | 8,000", "Fuel and lubricants used | 2,030 | 1,900"))
    [found] = findings("Fuel took 23.6% of sales in 2024.", embed, page)
    assert (found.verdict, found.row) == ("confirmed", "Fuel and lubricants used")


def test_a_word_that_only_starts_alike_confirms_nothing():
    [found] = findings("Internal sales were €912 million in 2024.")
    assert found.verdict != "confirmed"


def test_a_finding_names_its_facts_by_id():
    [found] = findings("Revenue grew 7.6% in 2024.")
    by_id = {fact.id: fact.quantity.text for fact in PASSAGE.facts}
    assert [by_id[fact] for fact in found.facts] == ["86,214", "80,102"]


def test_each_rows_growth_is_confirmed_and_any_other_is_not():
    rng = random.Random(4)
    for label, (now, then) in ROWS.items():
        growth = 100 * (now - then) / then
        for stated in (growth, growth + rng.uniform(0.3, 9)):
            [found] = findings(f"{label} grew {stated:.1f}% in 2024.")
            assert (found.verdict == "confirmed") == (stated == growth), label


def test_a_figure_agrees_with_every_rounding_of_itself_and_with_no_neighbour():
    rng = random.Random(6)
    for _ in range(200):
        size = Decimal(rng.randint(10**7, 10**10))
        word, scale = rng.choice([("million", 6), ("billion", 9)])
        step = Decimal(1).scaleb(-rng.randint(1, 3))
        for off in (0, 2):
            said = (size.scaleb(-scale)).quantize(step) + off * step
            [[claim]] = claims_in(draft(f"Dues were ${said} {word}."))
            assert amounts.rounds_to(claim, size) == (not off)
