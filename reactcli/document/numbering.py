"""The number that opens a heading, a clause or a list item: "Article 33", "8.2", "(a)", "제5조"."""

import re
from typing import NamedTuple

from reactcli import language

GANADA = "가나다라마바사아자차카타파하"
"""The Korean a, b, c."""
CLAUSE_WORDS = language.meanings(lambda lexicon: lexicon.clause_words)
DIVISION_WORDS = language.listed(lambda lexicon: lexicon.division_words)
ANNEX_WORDS = language.listed(lambda lexicon: lexicon.annex_words)
NUMBERED_WORDS = [*CLAUSE_WORDS, *DIVISION_WORDS, *ANNEX_WORDS]
SPELLED = language.meanings(lambda lexicon: lexicon.number_words)
_WORDS = language.any_of(NUMBERED_WORDS)
_ROMAN_SIGNS = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_ROMAN_SIGNS |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}
_NUMBER = re.compile(
    # A sentence may open with a reference, as in "Article 5 applies". Its next word is lower case.
    rf"(?P<word>(?i:{_WORDS}))(?: |(?=\d))"
    rf"(?P<named>\d{{1,4}}(?:\.\d{{1,3}})*[A-Za-z]?|[IVXL]{{1,6}}(?:\.\d{{1,3}})?|[A-Z]"
    rf"|(?=[A-Z])(?i:{language.any_of(SPELLED)}))"
    r"(?:[.:]? +(?![a-z\d])|[.:]?$|[.:]?(?=[–—]))"
    r"|제 ?(?P<korean>\d{1,4}) ?(?P<unit>[편장절관조])(?:의 ?(?P<branch>\d{1,2}))?(?: +|(?=\()|$)"
    r"|(?P<dotted>\d{1,3}(?:\.\d{1,3})+)(?P<closed>\.)?(?: +|(?=“))"
    rf"|(?P<open>\()?(?P<item>\d{{1,3}}|[a-z]|[ivx]{{2,5}}|[{GANADA}])(?P<close>[.)]) +"
    r"|(?P<circled>[①-⑳]) *"
    r"|(?P<bare>\d{1,2}) +(?=[A-Z가-힣])"
)


class Number(NamedTuple):
    style: str
    """What its neighbours in the same list share: "article", "조", "1.1", "(a)", "①"."""
    value: str
    """Without its word and brackets: "33", "8.2", "a"."""
    end: int
    """Where the text after it starts."""
    is_certain: bool = True
    """A bare "3" or "2.5" may be a quantity. Only a neighbour in the same list tells."""
    is_roman: bool = False
    """Its neighbours show that it is no letter."""

    def neighbours(self) -> set[str]:
        """The values before and after a decimal one. For a first, its parent's and other firsts."""
        *parents, last = self.value.split(".")
        width = len(last) if last[0] == "0" else 0
        found = [[*parents, str(int(last) + step).zfill(width)] for step in (-1, 1)]
        if int(last) == 1 and parents:
            found.append(parents)
            if parents[-1].isdecimal():  # it may be the only one of its section
                found += ([*parents[:-1], str(int(parents[-1]) + n), last] for n in (-1, 1))
        return set(map(".".join, found))


def opening_number(text: str) -> Number | None:
    if not (match := _NUMBER.match(text)):
        return None
    end = match.end()
    if match["word"]:
        return Number(match["word"].lower(), match["named"], end)
    if match["korean"]:
        branch = f"-{match['branch']}" if match["branch"] else ""
        return Number(match["unit"], match["korean"] + branch, end)
    if dotted := match["dotted"]:
        return Number(re.sub(r"\d+", "1", dotted), dotted, end, bool(match["closed"]))
    if item := match["item"]:
        kind = "1" if item.isdecimal() else "a" if item.isascii() else "가"
        return Number(f"{match['open'] or ''}{kind}{match['close']}", item, end)
    if match["circled"]:
        return Number("①", str(ord(match["circled"]) - ord("①") + 1), end)
    return Number("1", match["bare"], end, is_certain=False)


def ordinals(number: Number) -> dict[str, int]:
    """An item's place in each alphabet that has it: "i" is the ninth letter, and the first too."""
    value = number.value
    if value.isdecimal():
        return {"①" if number.style == "①" else "1": int(value)}
    if value in GANADA:
        return {"가": GANADA.index(value) + 1}
    found = {"i": ROMANS[value]} if value in ROMANS else {}
    return found | (
        {"a": ord(value) - ord("a") + 1} if len(value) == 1 and not number.is_roman else {}
    )


def roman(number: int) -> str:
    text = ""
    for sign, worth in _ROMAN_SIGNS.items():
        text, number = text + sign * (number // worth), number % worth
    return text


ROMANS = {roman(number): number for number in range(1, 40)}
