"""The checker on passages alone: each kind of mistake, beside its true twin."""

import random
from dataclasses import replace

import pytest

from reactcli.checking.figures import check, claims_in
from reactcli.document.calendar import Calendar
from reactcli.document.drafts import draft
from reactcli.document.periods import periods
from reactcli.facts.passages import Passage
from tests.texts import passage_of

PAGE = """# Statement of income
(In millions, except per share data)
| | 2022 | 2021 |
| Revenue | $ 4,689 | $ 4,227 |
| Gross profit | 1,875 | 1,610 |
| Research and development | 412 | 398 |
| Interest income | 37 | 29 |
| Interest expense | 118 | 131 |
| Net income (loss) | (246) | 305 |
| Earnings per share | (1.12) | 1.39 |

Occupancy was 71% in 2022, compared with 64% in 2021. The company opened twelve hotels in 2022.
The Penang site cost RM900 million.

(단위 : 억원)
| 구분 | 제12기 | 제11기 |
| 매출액 | 32,500 | 26,000 |
| 영업손익 | △1,255 | 940 |
"""
PASSAGE = Passage(
    "a.pdf", 1, None, PAGE, blocks=draft(PAGE).blocks, calendar=Calendar(2022, 12, 0, 12)
)


def findings(text, passage=PASSAGE):
    lines = check(claims_in(draft(text)), lambda *_: [passage], None)
    return [ruling.finding(text) for line in lines for ruling in line]


@pytest.mark.parametrize(
    ("claim", "true", "false"),
    [
        ("Revenue was ${} million in 2022.", "4,689", "4,227"),
        ("FY{} revenue came to $4.2 billion.", "21", "22"),
        ("Interest {} was $118 million in 2022.", "expense", "income"),
        ("It posted a net {} of $246 million in 2022.", "loss", "profit"),
        ("R&D took $412 {} in 2022.", "million", "billion"),
        ("Gross profit was {}1,875 million in 2022.", "$", "€"),
        ("The Penang site cost {} million.", "RM900", "RM950"),
        ("Revenue grew {} in 2022.", "10.9%", "12.9%"),
        ("Revenue {} 11% in 2022.", "rose", "fell"),
        ("Interest expense {} to $118 million in 2022.", "fell", "rose"),
        ("Revenue rose by ${} million in 2022.", "462", "426"),
        ("The gross margin was {} in 2022.", "40.0%", "43.0%"),
        ("Occupancy rose 7 {} in 2022.", "percentage points", "percent"),
        ("The company opened {} hotels in 2022.", "twelve", "twenty"),
        ("EPS was ${} in 2021.", "1.39", "1.12"),
        (
            "Interest expense of $118 million less interest income of $37 million is ${} million.",
            "81",
            "91",
        ),
        ("Revenue was {} $4.6 billion in 2022.", "over", "under"),
        ("2022년 매출액은 {} 원이다.", "3조 2천 5백 억", "2조 6천 억"),
        ("제12기 영업{}은 1,255억원이었다.", "손실", "이익"),
        ("2022년 매출액은 전년 대비 25% {}했다.", "증가", "감소"),
    ],
)
def test_a_mistake_is_flagged_and_its_true_twin_confirmed(claim, true, false):
    assert {found.verdict for found in findings(claim.format(true))} == {"confirmed"}
    assert any(found.verdict.is_fault for found in findings(claim.format(false)))


def test_a_contradiction_says_what_the_page_gives():
    [found] = findings("Revenue in 2022 was 4,227.")
    assert found.reason == "4,227 is the 2021 figure; 2022 is $4,689 million."
    assert (found.row, found.column) == ("Revenue", "2022")


@pytest.mark.parametrize(
    ("printed", "verdict", "reason"),
    [
        ("In 2022, revenue from exports made up 17% of all revenue.", "contradicted", "is 10.9%."),
        ("Revenue rose 17% in 2022 at constant currency.", "confirmed", "constant currency."),
    ],
)
def test_a_share_does_not_confirm_a_change_that_its_sentence_disproves(printed, verdict, reason):
    levels = "Revenue was $4,227 million in 2021.\n\nRevenue was $4,689 million in 2022."
    text = f"{levels}\n\n{printed}"
    passage = replace(PASSAGE, text=text, blocks=draft(text).blocks)
    claim = "Revenue rose from $4,227 million in 2021 to $4,689 million in 2022, a rise of 17%."
    change = findings(claim, passage)[-1]
    assert change.verdict == verdict
    assert change.reason.endswith(reason)


def test_what_code_cannot_tell_is_unplaced():
    assert [found.verdict for found in findings("Capex was $412 million in 2022.")] == ["unplaced"]


def test_a_markdown_table_is_checked_by_row_and_column():
    table = "| $ million | 2021 | 2022 |\n|---|---|---|\n| **Revenue** | 4,227 | 4,227 |"
    assert [found.verdict for found in findings(table)] == ["confirmed", "contradicted"]


@pytest.mark.parametrize(
    ("written", "year"),
    [("FY22", 2022), ("2022/23", 2023), ("year ended January 29, 2022", 2021), ("제54기", 2021)],
)
def test_a_fiscal_year_is_not_always_the_calendars(written, year):
    [mention] = periods(written)
    assert Calendar(2022, last_month=1, lag=1, term=55).year_of(mention.period) == year


def test_any_text_gives_findings_that_stand_in_it():
    rng = random.Random(11)
    parts = [
        *PAGE.split(" "),
        "rose",
        "from",
        "to",
        "by",
        "(",
        ")",
        "\n",
        "*",
        "0",
        "0%",
        "a third of",
    ]
    for _ in range(300):
        text = " ".join(rng.choices(parts, k=rng.randint(1, 25)))
        assert all(text[found.start : found.end] == found.figure for found in findings(text))


@pytest.mark.parametrize(
    "earlier", ["(2021: £82.7 million)", "(FY21 – £82.7m)", "(2021 restated: £82.7 million)"]
)
def test_a_year_in_brackets_dates_the_figure_beside_it(earlier):
    page = passage_of(f"In 2022 revenue was £86.6 million {earlier}.")
    verdicts = {
        "Revenue was £86.6 million in 2022.": "confirmed",
        "Revenue was £82.7 million in 2021.": "confirmed",
        "Revenue was £86.6 million in 2021.": "contradicted",
        "Revenue rose by £3.9 million in 2022.": "confirmed",
        "Revenue fell by £3.9 million in 2022.": "contradicted",
    }
    assert {claim: findings(claim, page)[0].verdict for claim in verdicts} == verdicts


def test_a_result_that_was_rounded_on_the_way_is_not_contradicted():
    claim = "Revenue rose by {}% in 2022."
    verdicts = [findings(claim.format(rate))[0].verdict for rate in ("10.93", "10.92", "11.93")]
    assert verdicts == ["confirmed", "unplaced", "contradicted"]


def test_the_year_of_a_comparison_does_not_date_the_next_sentence():
    memo = "Costs were $1 million, against $2 million in 2021. Revenue was $86.6 million."
    page = passage_of(
        "(In millions)\n\n| | 2022 | 2021 |\n|---|---|---|\n| Revenue | $86.6 | $82.7 |"
    )
    assert findings(memo, page)[-1].verdict == "confirmed"


@pytest.mark.parametrize(
    ("claim", "is_confirmed"),
    [
        ("The gap between them was $2,814 million.", True),
        ("Wages rose by $2,814 million.", False),
        ("Margins were 0m.", False),
        ("Revenue was $4,227 million in 2021. That makes a rise of $462 million.", True),
    ],
)
def test_other_sentences_figures_do_not_give_a_result_by_chance(claim, is_confirmed):
    text = f"Revenue was $4,689 million in 2022. Gross profit was $1,875 million in 2022. {claim}"
    assert (findings(text)[-1].verdict == "confirmed") == is_confirmed
