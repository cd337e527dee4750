"""Which of a sentence's numbers are figures, and which only name or date something."""

import re
from dataclasses import replace
from decimal import Decimal

from reactcli import language
from reactcli.document.notation import POINT
from reactcli.document.numbering import NUMBERED_WORDS
from reactcli.document.periods import periods, without_periods
from reactcli.document.quantities import PERCENT, Quantity, quantities
from reactcli.facts.fact import Fact

TIME = "¤"
"""Stands for each character of a period."""
MAX_FIGURES = 60
YEAR = "year"
"""The unit of a year that is itself the figure."""
_NUMBERED = [*NUMBERED_WORDS, *language.listed(lambda lexicon: lexicon.numbered)]
_NAMED = re.compile(
    r"(?:[A-Za-z]{2}-|[A-Za-z]@|[A-Za-z#§]|(?<!\w)age[ds]?(?: \d\d? to)? "
    rf"|(?<!\w)(?:{language.any_of(_NUMBERED)})(?:s? |(?<=[가-힣])))$",
    re.IGNORECASE,
)
_ONE = r"\d[\d.]*(?:\(\w+\))*"
_SEVERAL = re.compile(
    rf"(?<!\w)(?:{language.any_of(_NUMBERED)})s {_ONE}(?:, {_ONE})*,? (?:and|or|to) {_ONE}", re.I
)
"""As in "Articles 13 and 14"."""
_NAMING = re.compile(r"-?[A-Z](?![a-z])|(?:st|nd|rd|th)\b|:\d\d| ?(?:쪽|페이지|[주인]당)")
_NUMBERING = re.compile(r"\W{0,4}\(?\d{1,2}(?:\.\d{1,2})*[.)] |\(\d\)")
_OUT_OF = re.compile(r"[ -](?:in|out of)[ -](?:every )?")
_NUMERATORS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4}
_PARTS = language.meanings(lambda lexicon: lexicon.fractions)
_FRACTION = re.compile(
    rf"\b(?=\w+-|\w+ \w+ of\b|(?<=by )a )({'|'.join(_NUMERATORS)})[ -]({'|'.join(_PARTS)})s?\b"
    r"|(?<![\w-])(?<!first )(?<!second )(?<!latter )(?<!a )half(?= of\b)",
    re.IGNORECASE,
)


def numbers_in(sentence: str, decimal: str = POINT) -> list[Quantity]:
    """Its quantities, without periods, references, list numbers and parts of names."""
    text = without_periods(sentence, TIME)
    found: list[Quantity] = []
    fractions = list(map(_fraction, _FRACTION.finditer(text)))
    for pattern in (_FRACTION, _SEVERAL):
        text = pattern.sub(lambda match: "~" * len(match[0]), text)
    for quantity in quantities(text, decimal):
        start, end, bare = quantity.start, quantity.end, not (quantity.unit or quantity.scale)
        if quantity.bracketed and not quantity.negative and quantity.text[0] == "(":
            if quantity.face < 10 and bare and "." not in quantity.text:
                continue
            quantity = replace(quantity, text=quantity.text[1:].removesuffix(")"), start=start + 1)
        listed = _NUMBERING.match(text)
        named = _NAMED.search(text[max(0, start - 14) : start]) or _NAMING.match(text, end)
        pronoun = quantity.text.lower() == "one" and not _OUT_OF.match(text, end)
        # In "Table 1 and 9%", the 1 has been given the unit of what looks like a range.
        is_name = named and (bare or quantity.text.isdigit())
        if is_name or (bare and (pronoun or (listed and end <= listed.end()))):
            continue
        last = found[-1] if found else None
        spelled = last and last.text.isalpha() and last.face < quantity.face
        if last and spelled and bare and _OUT_OF.fullmatch(text, last.end, start):  # six in ten
            share = Decimal(round(100 * last.face / quantity.face))
            found[-1] = Quantity(text[last.start : end], share, 0, PERCENT, start=last.start)
        else:
            found.append(quantity)
    return sorted(found + fractions, key=lambda quantity: quantity.start)[:MAX_FIGURES]


def _fraction(match: re.Match[str]) -> Quantity:
    above, below = (match[1] or "a").lower(), (match[2] or "half").lower()
    share = Decimal(100 * _NUMERATORS[above]) / _PARTS[below]
    return Quantity(match[0], round(share, 0), 0, PERCENT, start=match.start())


def years_in(sentence: str, at: int, setting: str) -> list[Fact]:
    """The years that it names, as figures: "The pier opened in 1987"."""
    label = " ".join(without_periods(sentence).split())
    facts = []
    for start, end, period in periods(sentence):
        if period.year:
            digits = re.compile(r"\d{4}").search(sentence, start, end)
            first, last = digits.span() if digits else (start, end)
            year = Quantity(sentence[first:last], Decimal(period.year), 0, YEAR, start=at + first)
            facts.append(Fact(year, (at, at + len(sentence)), label, "", setting))
    return facts
