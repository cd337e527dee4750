"""The figures of an answer with their signs, and whether its result is the gold one."""

import re
from decimal import Decimal

from reactcli.checking import amounts
from reactcli.checking.facts import WRITTEN_SUM
from reactcli.document.clauses import stated
from reactcli.document.figures import Figure
from reactcli.document.quantities import Quantity, quantities, sole_quantity
from reactcli.document.sentences import sentences

TOLERANCE = Decimal("0.005")
SCALES = (0, 3, 6, 9, -3, -6, -9)
_CONCLUDES = re.compile(r"=|≈|\b(?:so|thus|therefore|hence|giv(?:es|ing)|result\w*)\b|따라서", re.I)


def _figures(text: str) -> list[Figure]:
    return [f for a, b in sentences(text) for f in stated(text[a:b], a, "", None)]


def signs(figure: Figure) -> set[int]:
    """ "Fell by 3.7" is -3.7. A loss of 3.7 is written either way."""
    if figure.quantity.negative or (figure.is_change and figure.direction < 0):
        return {-1}
    return {1, -1} if figure.polarity < 0 or figure.quantity.bracketed else {1}


def gold_figure(gold: str) -> Quantity | None:
    found = sole_quantity(gold.strip().rstrip("."))
    return None if not found or found.is_year else found


def holds_figures(answer: str, gold: str) -> bool:
    """Whether each figure of the gold answer is in the answer, with its sign."""
    given = {q.start: {-1 if q.negative else 1} for q in quantities(answer)}
    given |= {
        figure.quantity.start: signs(figure) | given.get(figure.quantity.start, set())
        for figure in _figures(answer)
    }
    said = [(q.face, given[q.start]) for q in quantities(answer)]
    return all(
        any(face == wanted.face and (-1 if wanted.negative else 1) in ways for face, ways in said)
        for wanted in quantities(gold)
        if wanted.text[-1].isdigit() or wanted.negative
    )


def result(answer: str, question: str) -> list[Figure]:
    """What it concludes, or else the change that it states, or else its first figure."""
    text = WRITTEN_SUM.sub(lambda match: " " * len(match[0]), answer)
    found = _figures(text)
    asked = {quantity.size for quantity in quantities(question)}
    found = [figure for figure in found if figure.quantity.size not in asked] or found
    if not found:
        return []
    ends = [match.end() for match in _CONCLUDES.finditer(text, 0, found[-1].span[0])]
    if ends and text[: found[0].span[0]].strip(" *$"):
        found = [figure for figure in found if figure.span[0] >= ends[-1]]
    changes = [figure for figure in found if figure.is_change and figure.line == found[0].line]
    about_change = re.search(r"(?i)chang|grow|increas|decreas|differ|증감|증가|감소", question)
    return (
        changes
        if changes and about_change
        else [f for f in found if not f.is_base][:1] or found[:1]
    )


def is_right(answer: str, question: str, gold: Quantity) -> bool:
    """Within 0.5% or honest rounding, whatever the separators and scale. The sign counts."""
    for figure in result(answer, question):
        given = figure.quantity
        fell = re.search(r"(?i)decreas|declin|reduc|fall|drop", question)
        if (-1 if gold.negative else 1) not in signs(figure) | (
            {1} if fell and not given.negative else set()
        ):
            continue
        rates = {given.unit, gold.unit} & set(amounts.RATES)
        for scale in (0, 2, -2) if rates else SCALES if given.scale != gold.scale else (0,):
            if scale and (given.unit == gold.unit if rates else given.scale and gold.scale):
                continue
            gap, size = abs(given.size.scaleb(scale) - gold.size), gold.size
            ours = min(amounts.slack(given).scaleb(scale), size / 20)
            rounding = max(ours, amounts.slack(gold) * ("." in gold.text))
            if gap <= max(TOLERANCE * size, rounding):
                return True
    return False
