"""A sum's result has the scale of the facts that went into it."""

import pytest

from tests.server import act, final

READ = act("read_page", {"document": "harbour", "page": 4})
FARES_AND_RENTS = "Ferry fares and rents together were {} in 2024 [1]."
SHARE = "Rents were {} of ferry fares in 2024 [1]."


def verdict(ask, formulas, answer):
    sums = [act("calculate", formula) for formula in formulas.split(";")]
    [claim] = ask(READ, *sums, final(answer), final(answer)).json["claims"]
    return claim["findings"][0]


@pytest.mark.parametrize(
    ("formulas", "figure", "expected"),
    [
        ("9720 + 4130", "$13,850 thousand", "confirmed"),
        ("9720 + 4130", "$13.85 million", "confirmed"),
        ("9720 + 4130", "$13,850,000", "confirmed"),
        ("9.72 + 4.13", "$13.85 million", "confirmed"),
        ("(9720 + 4130) / 1000", "$13.85 million", "confirmed"),
        ("9720 + 4130;13850 * 1000", "$13,850,000", "confirmed"),
        ("9720 + 4130", "$13,850 million", "contradicted"),
        ("9720 + 4130", "$13.85 billion", "contradicted"),
        ("9720 + 4130", "$13,850", "unplaced"),
        ("(9720 + 4130) / 1000", "$13.85 billion", "unplaced"),
        ("9.72 + 4130", "$4,139.72 thousand", "unplaced"),
    ],
)
def test_an_amount_is_ticked_only_in_its_scale(ask, formulas, figure, expected):
    assert verdict(ask, formulas, FARES_AND_RENTS.format(figure))["verdict"] == expected


def test_the_cross_gives_the_right_scale(ask):
    found = verdict(ask, "9720 + 4130", FARES_AND_RENTS.format("$13,850 million"))
    assert "13,850 thousand" in found["reason"]


@pytest.mark.parametrize(
    ("formula", "figure", "is_right"),
    [
        ("4130 / 9720", "42.5%", True),
        ("4130 / 9720 * 100", "42.5%", True),
        ("4130 / 9720", "0.425%", False),
        ("4130 / 9720 * 100", "4249%", False),
    ],
)
def test_a_ratio_is_ticked_only_as_so_many_hundredths(ask, formula, figure, is_right):
    assert (verdict(ask, formula, SHARE.format(figure))["verdict"] == "confirmed") == is_right
