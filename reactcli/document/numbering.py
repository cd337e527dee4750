"""The number that opens a heading, a clause or a list item: "Article 33", "8.2", "(a)", "제5조"."""

import re
from typing import NamedTuple

GANADA = "가나다라마바사아자차카타파하"
"""The Korean a, b, c."""
_WORDS = "article|section|clause|chapter|part|title|item|note|appendix|annex|schedule|§"
_NUMBER = re.compile(
    # A sentence may open with a reference, as in "Article 5 applies". Its next word is lower case.
    rf"(?P<word>(?i:{_WORDS})) ?(?P<named>\d{{1,4}}(?:\.\d{{1,3}})*[A-Za-z]?|[IVXL]{{1,6}}|[A-Z])"
    r"(?:[.:]? +(?![a-z\d])|[.:]?$)"
    r"|제 ?(?P<korean>\d{1,4}) ?(?P<unit>[편장절관조])(?:의 ?(?P<branch>\d{1,2}))?(?: +|(?=\()|$)"
    r"|(?P<dotted>\d{1,3}(?:\.\d{1,3})+)(?P<closed>\.)? +"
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

    def neighbours(self) -> set[str]:
        """The values before and after a decimal one, and its parent's."""
        *parents, last = self.value.split(".")
        beside = ([*parents, str(int(last) + step)] for step in (-1, 1))
        return {".".join(parts) for parts in (*beside, parents if last == "1" else [])} - {""}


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
