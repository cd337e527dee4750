"""Which clause each block is part of, in a text that is cited by its numbers and not its pages."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from reactcli.document.blocks import Block, Kind, Page
from reactcli.document.captions import FIGURE
from reactcli.document.citing import Path
from reactcli.document.contents import is_contents
from reactcli.document.numbering import (
    ANNEX_WORDS,
    CLAUSE_WORDS,
    DIVISION_WORDS,
    ROMANS,
    SPELLED,
    Number,
    opening_number,
    ordinals,
)
from reactcli.document.tables import BAR
from reactcli.language import any_of

MAX_TITLE = 120
LONG_RUN = 10
"""So many numbered paragraphs in a row are cited by number, as a judgment's are."""
MAX_RESTARTS = 2
"""Numbers that start anew more often than this name no place."""
_ARTICLE, _DIVISIONS = "조", {*DIVISION_WORDS, *"편장절관"}
_ONLY_AS_HEADINGS = ("note", "item")
"""A line under a table starts with "Note 1" too."""
_KOREAN_LEVELS = {"①": " 제{}항", "1": " 제{}호", "가": " {}목"}
_CITES_DOTTED = re.compile(rf"(?:{any_of(CLAUSE_WORDS)})s? \d+\.\d", re.IGNORECASE)
_ADDENDA = re.compile(r"부 *칙(?: *[<(\[].*)?")
_RUN_IN_TITLE = re.compile(r"(?:\([^()]{1,60}\)|[^.()]{1,60}\.) *")
_ENDS = (".", ";", "。", "]", ">")


def clauses(pages: Sequence[Page]) -> list[dict[int, Path]]:
    """For each page, by the start of each block of its body."""
    body = [(page, block) for page in pages if not is_contents(page.text) for block in page.flow]
    texts = [page.text[block.start : block.end].replace(BAR, " ", 1) for page, block in body]
    numbers = [
        opening_number(text) if block.kind in (Kind.HEADING, Kind.PARAGRAPH) else None
        for text, (_, block) in zip(texts, body, strict=True)
    ]
    _tell_romans(numbers)
    reader = _Reader([n for n in numbers if n], any(map(_CITES_DOTTED.search, texts)))
    for text, number, (_, block) in zip(texts, numbers, body, strict=True):
        reader.read(text, number, block)
    cited, found = reader.cited_runs(), {page.number: dict[int, Path]() for page in pages}
    for (page, block), levels in zip(body, reader.found, strict=True):
        first = next((at for at, level in enumerate(levels) if level.run in cited), len(levels))
        if levels[first:] and block.kind is not Kind.NOTE:
            found[page.number][block.start] = tuple(level.part for level in levels[first:])
    return list(found.values())


def _tell_romans(numbers: list[Number | None]) -> None:
    """An (i) after (h) is a numeral if (ii) comes next."""
    present = [(at, number) for at, number in enumerate(numbers) if number]
    for (at, number), (_, following) in pairwise(present):
        if (number.value, following.value) == ("i", "ii"):
            numbers[at] = number._replace(is_roman=True)


@dataclass(eq=False)
class _Run:
    """Items that count up together."""

    style: str
    alphabet: str = ""
    """What it counts in. Nothing for a number that stands by itself, as "8.2" does."""
    size: float = 0
    """Of its headings, or 0 if its items are paragraphs."""
    count: int = 0
    has_clauses: bool = False


class _Level(NamedTuple):
    run: _Run
    value: str
    ordinal: int
    part: str


class _Reader:
    """A number counts only if it carries on a list, starts one, or has a neighbour elsewhere."""

    def __init__(self, numbers: list[Number], cites_dotted: bool) -> None:
        self._known = {(number.style, number.value) for number in numbers}
        self._values = {number.value for number in numbers}
        # A contract may number its clauses 1, 2, 3 within each section, and cite them as 8.2.
        self._nests_dotted = cites_dotted and not any("." in value for value in self._values)
        self._levels: list[_Level] = []
        self._runs: list[_Run] = []
        self._roots: list[_Run] = []
        self._last, self._depth, self._has_text = "", 0, False
        self.found: list[list[_Level]] = []
        """For each block."""
        self._since = 0
        """The last block that had a number."""

    def read(self, text: str, number: Number | None, block: Block) -> None:
        size, before = block.size if block.kind is Kind.HEADING else 0, list(self._levels)
        if _ADDENDA.fullmatch(text):
            self._levels, self._depth = [self._level(_Run("부칙", size=1), "", 0, "부칙")], 1
        elif number and self._takes(number, text, size):
            self._reopen(before)
            self._run_in(text[number.end :] * (not size))
            self._depth, self._has_text = len(self._levels), not size and text.endswith(_ENDS)
        elif size and self._has_text:  # a number that carries on will open these levels again
            larger = (level.run.size > size + 0.05 for level in self._levels[: self._depth])
            self._depth = max((at for at, is_over in enumerate(larger, 1) if is_over), default=0)
        elif self._last.endswith(_ENDS) and not text[0].islower():
            while self._depth and self._is_item(self._depth - 1):
                self._depth -= 1
        self._has_text |= not size and (len(text) > MAX_TITLE or text.endswith(_ENDS))
        self._last = text
        self.found.append(self._levels[: self._depth])

    def _run_in(self, rest: str) -> None:
        """A clause's first item may follow its number, or its title, on the same line."""
        title, self._depth = _RUN_IN_TITLE.match(rest), len(self._levels)
        inner = opening_number(rest) or opening_number(rest[title.end() if title else 0 :])
        if self._levels and inner and inner.style[0] in "(①" and 1 in ordinals(inner).values():
            self._item(inner, 0)

    def _reopen(self, before: list[_Level]) -> None:
        """Whatever headings stand between a clause and the next, they are part of the first."""
        depth = 0
        for old, new in zip(before, self._levels, strict=False):
            is_next = old.run.style == new.run.style and _follows(old.value, new.value)
            if old is new or (is_next and (old.run.size or not old.run.alphabet)):
                depth += 1
            if old is not new:
                break
        for at in range(self._since, len(self.found)):
            self.found[at] = max(self.found[at], before[:depth], key=len)
        self._since = len(self.found)

    def cited_runs(self) -> set[_Run]:
        """Those that a citation can start with."""
        plain = [
            run
            for run in self._roots
            if run.alphabet == "1"
            and (run.count >= (2 if run.size else LONG_RUN) or run.has_clauses)
        ]
        restarts = Counter((run.style, bool(run.size)) for run in plain)
        return {run for run in self._runs if not run.alphabet} | {
            run for run in plain if restarts[run.style, bool(run.size)] <= MAX_RESTARTS
        }

    def _is_item(self, at: int) -> bool:
        """It ends with its own sentence, and what follows belongs to the level above."""
        run, part = self._levels[at].run, self._levels[at].part
        in_law = at and self._levels[at - 1].run.style in (*CLAUSE_WORDS, _ARTICLE)
        is_paragraph = run.alphabet in "1①" and (in_law or "." in part)
        return bool(run.alphabet) and not run.size and not is_paragraph

    def _level(self, run: _Run, value: str, ordinal: int, part: str) -> _Level:
        self._runs += [run] * (not run.count)
        run.count += 1
        return _Level(run, value, ordinal, part)

    def _takes(self, number: Number, text: str, size: float) -> bool:
        style, rest = number.style, text[number.end :]
        if style in _DIVISIONS or style in ANNEX_WORDS:
            return self._division(number, bool(size) or len(text) < MAX_TITLE, text, size)
        if style in CLAUSE_WORDS or style == _ARTICLE:
            is_known = size or (style not in _ONLY_AS_HEADINGS and self._has_neighbour(number))
            # "제5조 제1항에 따라" only refers to one.
            is_known = is_known and (style != _ARTICLE or size or rest[:1] in ("", "(", "①", "삭"))
            return bool(is_known) and self._named(number, rest, size)
        if "." in number.value:
            has_neighbour = not self._values.isdisjoint(number.neighbours())
            return has_neighbour and not re.match(r"[a-z\d%|]", rest) and self._dotted(number, size)
        return (number.is_certain or bool(size)) and self._item(number, size)

    def _has_neighbour(self, number: Number) -> bool:
        if not (counted := re.match(r"(\w+\.)*\d+", number.value)):
            return False
        near = number._replace(value=counted[0]).neighbours() | ({counted[0]} - {number.value})
        return any((number.style, value) in self._known for value in near)

    def _division(self, number: Number, is_short: bool, text: str, size: float) -> bool:
        if not is_short or text.endswith((".", ",", ";")) or FIGURE.match(text):
            return False
        self._levels = [] if number.style in ANNEX_WORDS else self._annex()
        if number.style in ANNEX_WORDS and size:
            part = f"{number.style.title()} {number.value}"
            self._levels = [self._level(_Run(number.style, size=size), number.value, 0, part)]
        return True

    def _annex(self) -> list[_Level]:
        return [
            level for level in self._levels[: min(1, self._depth)] if level.run.style in ANNEX_WORDS
        ]

    def _named(self, number: Number, rest: str, size: float) -> bool:
        styles = [level.run.style for level in self._levels]
        kept = (
            self._levels[: styles.index(number.style)] if number.style in styles else self._levels
        )
        kept = [level for level in kept if level.run.style.isalpha() and not level.run.alphabet]
        if number.style == _ARTICLE:
            article, _, branch = number.value.partition("-")
            part = f"제{article}조" + f"의{branch}" * bool(branch)
            part = f"부칙 {part}" if styles[:1] == ["부칙"] else part
        else:
            part = f"{CLAUSE_WORDS[number.style]} {number.value}"
            kept = [level for level in kept if level.run.style not in ANNEX_WORDS]
        self._levels = [*kept, self._level(_Run(number.style, size=size), number.value, 0, part)]
        return True

    def _dotted(self, number: Number, size: float) -> bool:
        annex = self._annex()
        self._levels = annex + [
            level
            for level in self._levels[len(annex) :]
            if number.value.startswith(f"{level.value}.") or level.run.style in CLAUSE_WORDS
        ]
        for level in self._levels:
            level.run.has_clauses = True
        part = ", ".join([*(level.part for level in annex), number.value])
        self._levels.append(self._level(_Run(number.style, size=size), number.value, 0, part))
        return True

    def _item(self, number: Number, size: float) -> bool:
        counts = ordinals(number)
        if carried := next(self._carried_on(number, counts, size), None):
            at, run = carried
        else:
            alphabet = next((name for name, ordinal in counts.items() if self._starts(ordinal)), "")
            if not alphabet and size and self._has_neighbour(number):  # an excerpt starts late
                alphabet, self._depth = "1", len(self._annex())
            if not alphabet:
                return False
            run, at = _Run(number.style, alphabet, size), self._depth
            for depth, level in reversed(list(enumerate(self._levels[: self._depth]))):
                is_alike = (level.run.style, level.run.alphabet) == (run.style, alphabet)
                is_under = size > level.run.size + 0.05 and level.run.alphabet
                at = depth if (is_alike and bool(level.run.size) == bool(size)) or is_under else at
            self._roots += [run] * (not at)
        ordinal, parents = counts[run.alphabet], self._levels[:at]
        part = self._part(number, run, parents)
        self._levels = [*parents, self._level(run, number.value, ordinal, part)]
        return True

    def _starts(self, ordinal: int) -> bool:
        """The first item may be run in with the words before it."""
        return ordinal == 1 or (
            ordinal == 2 and bool(re.search(r"[ (](?:[a1i][.)] |①)", self._last))
        )

    def _carried_on(
        self, number: Number, counts: dict[str, int], size: float
    ) -> Iterator[tuple[int, _Run]]:
        """Likeliest first. A reader may miss one item, or take one heading for a paragraph."""
        for step, is_alike in ((1, True), (1, False), (2, True)):
            for at, (run, _, ordinal, _) in reversed(list(enumerate(self._levels))):
                follows = run.style == number.style and counts.get(run.alphabet) == ordinal + step
                skips_a_start = step > 1 and 1 in counts.values()
                if follows and (bool(run.size) == bool(size)) == is_alike and not skips_a_start:
                    yield at, run

    def _part(self, number: Number, run: _Run, parents: list[_Level]) -> str:
        if not parents:
            return number.value
        if any(level.run.style == _ARTICLE for level in parents) and run.alphabet in _KOREAN_LEVELS:
            return _KOREAN_LEVELS[run.alphabet].format(number.value)
        above = parents[-1]
        if above.run.style in ANNEX_WORDS and run.alphabet == "1":
            return f"{above.part}, {number.value}"
        if self._nests_dotted and run.style == above.run.style == "1." and above.part[0].isdigit():
            above.run.has_clauses = True
            return f"{above.part}.{number.value}"
        return f"({number.value})"


def _follows(before: str, value: str) -> bool:
    """As 7A and 8 follow 7, 2.4 follows 2.3, and V follows IV."""

    def counted(text: str) -> tuple[str, int]:
        parent, _, last = text.lower().rpartition(".")
        digits = re.match(r"\d+", last)
        return parent, int(digits[0]) if digits else ROMANS.get(last) or SPELLED.get(last, -9)

    (parent, one), (same, other) = counted(before), counted(value)
    return parent == same and (other == one + 1 or (other == one and value > before))
