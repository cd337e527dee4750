"""The sign of an extracted figure, however the report prints it."""

import pytest

from reactcli.facts.sources import sources_in
from reactcli.jobs.extract.signs import is_negative
from tests.texts import passage_of, table

DEBTS = "Cash | 90 | 80", "Deferred fees | (70) | (60)", "Total liabilities | (95) | (85)"
TAXED = "Cost of sales | 500 | 480", "Profit before tax | 70 | 60"


@pytest.mark.parametrize(
    ("rows", "label", "signs"),
    [
        (["Staff costs | (40) | 38"], "Staff costs", [False, False]),
        (["Purchases of vessels | (40) | (38)"], "Purchases of vessels", [False, False]),
        (["Loss for the year | 12 | (9)"], "Loss for the year", [True, True]),
        (["Net income (loss) | 12 | (9)"], "Net income (loss)", [False, True]),
        (["Impairment loss | 12 | 9"], "Impairment loss", [False, False]),
        (["Jahresfehlbetrag (Vj. Jahresüberschuss) | 12 | 9"], "Jahresfehlbetrag", [True, False]),
        ([*TAXED, "Tax | (20) | 5", "Net profit | 50 | 65"], "Tax", [False, True]),
        ([*TAXED, "Tax | (20) | 5", "Net profit | 90 | 55"], "Tax", [True, False]),
        ([*TAXED, "Tax | (20) | 5"], "Tax", [None, False]),
        ([*TAXED, "Income tax benefit | 20 | 5"], "Income tax", [True, True]),
        (
            ["Loss before tax | (100.4) | (9)", "Tax | 20.3 | 2", "Net loss | (80.0) | (7)"],
            "Tax",
            [True, True],
        ),
        (["Restructuring charges (credits) | (4) | 6"], "Restructuring", [True, False]),
        (["Working capital | (7) | 3", *DEBTS], "Working", [True, False]),
        (DEBTS, "Deferred fees", [False, False]),
        ([*DEBTS, "Share capital | 5 | 5", "Own shares | (2) | (1)"], "Own shares", [True, True]),
        (["Net current liabilities | (5) | (4)", *DEBTS], "Net current", [True, True]),
    ],
)
def test_which_figures_are_negative(rows, label, signs):
    cells = [s for s in sources_in(passage_of(table(*rows))) if s.fact.label.startswith(label)]
    assert [is_negative(label, cell) for cell in cells if cell.in_table] == signs
