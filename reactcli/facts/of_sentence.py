"""The figures of one sentence, each with its own words, period and direction."""

import re
from dataclasses import replace
from itertools import pairwise

from reactcli import language
from reactcli.document.periods import Mention, Period, periods, without_periods
from reactcli.document.quantities import PERCENT, POINTS, Quantity
from reactcli.facts.fact import Fact
from reactcli.facts.numbers import TIME, numbers_in
from reactcli.language.directions import CHANGE, MOVE, direction, is_movement, polarity
from reactcli.language.wording import wording

_LINKS = wording("compares reaching").words
_HEDGES = {
    kind: "|".join(one.hedges[kind] for one in language.LEXICONS.values() if kind in one.hedges)
    for kind in ("over", "under", "about")
}
_SOFT = rf"(?:(?:just|only|a|an|the|{'|'.join(_HEDGES.values())}) ?)*"
_HEDGE = re.compile(
    rf"(?<![a-z])(?:{'|'.join(f'(?P<{n}>{words})' for n, words in _HEDGES.items())}) ?$", re.I
)
_FROM = re.compile(
    rf"\b(?:from|compare[ds] (?:to|with)|versus|vs\.?|against)(?: [^,;]{{0,45}}?(?:of|['’]s))? "
    rf"(?:{TIME}+ )?{_SOFT}$",
    re.IGNORECASE,
)
_LEVEL = re.compile(rf"\b(?:to|at|from|reach\w*|total\w*)(?: [^,;]{{0,25}} of)? {_SOFT}$", re.I)
_BY = re.compile(rf"\bby {_SOFT}$", re.IGNORECASE)
_MOVED = re.compile(
    rf"(?:[ ,({TIME}]|\b(?:of|in|was|were|is|rate|by|\w+ly|another)\b)*{_SOFT}", re.I
)
_OF_WHAT = re.compile(r" (?:in|between) ")
_IS = re.compile(rf"\b(?:is|was) {_SOFT}$")
_OR = re.compile(rf"\)?,? ?(?:or|\(|,)? ?{_SOFT}")
_BREAK = re.compile(
    f"[;:] |, |{language.alternatives(lambda lexicon: lexicon.clause_breaks)}", re.IGNORECASE
)
_AND = re.compile(r"\b(?:and|or)\b")
_COMPARED = re.compile(
    r"\b(?:than|versus|vs\.?|compare[ds] \w+|against|(over|from|since|on))(?: in)?(?: the)?"
    r"(?: same \w+(?: \w+)?)? $",
    re.IGNORECASE,
)
_COMPARATIVE = re.compile(rf"\({TIME}+(?:[^():,]{{0,12}}[:–—-][^(),;]{{0,25}}| )$")
"""What leads to the earlier figure in "£5m (2021: £4m)"."""
_KOREAN = re.compile("[가-힣]")


def stated(
    sentence: str, at: int, setting: str, implied: Period | None, decimal: str
) -> list[Fact]:
    """`at` is where the sentence stands in its text. `implied` serves where it names no period."""
    found = numbers_in(sentence, decimal)
    if not found:
        return []
    clauses = _Clauses(sentence, found)
    times = clauses.times(implied)
    facts: list[Fact] = []
    for n, quantity in enumerate(found):
        before, after = clauses.before[n], clauses.after[n]
        label = f"{before} {after}"
        last = facts[-1] if facts else None
        is_in_row = clauses.gaps[n].isspace()  # of a table that was read as text
        if (
            last
            and not wording(before).words - _LINKS
            and (is_in_row or clauses.is_base(n) or not wording(after).words)
        ):
            label = f"{last.label} {after}"
        is_change, way = clauses.movement(n, last)
        hedge = _HEDGE.search(clauses.gaps[n][-20:])
        sign = polarity(before) or polarity(after[:30], last=False)
        if last and not sign and not wording(before).words and not last.is_change:
            sign = last.polarity
        sign = sign or (polarity(label) if last and last.is_change else 0)
        facts.append(
            Fact(
                replace(quantity, start=at + quantity.start),
                (at, at + len(sentence)),
                " ".join(label.replace(TIME, " ").split()),
                " ".join(" ".join(clauses.gaps).replace(TIME, " ").split()),
                setting,
                times[n],
                is_change,
                way,
                clauses.is_base(n),
                -1 if quantity.negative else sign,
                (hedge and hedge.lastgroup) or "",
            )
        )
    return facts


def _is_subject(move: re.Match[str]) -> bool:
    is_noun = move.string[:4].lower() == "the " and move.string[: move.start()].count(" ") <= 2
    return is_noun and bool(_OF_WHAT.match(move.string, move.end()))


class _Clauses:
    def __init__(self, sentence: str, found: list[Quantity]) -> None:
        self.found, self.mentions = found, periods(sentence)
        self.text = text = without_periods(sentence, TIME)
        edges = [0, *(edge for q in found for edge in (q.start, q.end)), len(text)]
        self.gaps = [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
        self.korean = len(_KOREAN.findall(text)) > 0.15 * len(text.replace(TIME, ""))
        cuts = [self._cut(gap, gap_n == len(found)) for gap_n, gap in enumerate(self.gaps[1:], 1)]
        self.after = [gap[:cut] for gap, cut in zip(self.gaps[1:], cuts, strict=True)]
        self.before = [self.gaps[0], *(g[c:] for g, c in zip(self.gaps[1:-1], cuts, strict=False))]

    def _cut(self, gap: str, last: bool) -> int:
        """Where the words that follow one figure end, and those that lead to the next begin."""
        if self.korean:  # what follows is a particle and, at a clause's end, a verb
            clause = re.search(r"(?:[고며나]|지만|,) ", gap)
            return len(gap) if last else clause.end() if clause else len(gap.split(" ")[0])
        if not last and (comparative := _COMPARATIVE.search(gap)):
            return comparative.start()
        breaks = (m for m in _BREAK.finditer(gap) if not (last and m[0] in ("to", "from")))
        if strong := next(breaks, None):
            if (
                last
                and not wording(gap[: strong.start()]).words
                and not wording(self.gaps[0]).words
            ):
                return len(gap)
            return strong.start()
        if last:
            return len(gap)
        if gap.startswith(")"):
            return 1
        joins = [match.start() for match in _AND.finditer(gap)]
        verb = re.search(r"\b(?:on|with|for|was|were|is|are|gave|equal\w*)\b.* (?:of )?$", gap)
        if joins:
            return joins[-1] if wording(gap[: joins[0]]).words else joins[0]
        return verb.start() if verb else len(gap)

    def is_base(self, n: int) -> bool:
        if self.korean:
            return self.gaps[n + 1].startswith(("에서", "보다", " 대비", "대비"))
        if n and _COMPARATIVE.search(self.gaps[n]):
            return True
        if n and re.fullmatch(r",? or | ?\(", self.gaps[n]):
            return self.is_base(n - 1)
        opener = _FROM.search(self.gaps[n][-90:])
        ranged = re.search(r"rang\w+ $", self.gaps[n][-90:][: opener.start()]) if opener else None
        if opener and re.fullmatch("from an? ", opener[0]):  # "arose from a $4 million gain"
            return bool(MOVE.search(self.gaps[n][-30:]) or re.search(r"\bto\b", self.gaps[n + 1]))
        if opener and opener[0].startswith("from") and not re.fullmatch(f"from {_SOFT}", opener[0]):
            return bool(MOVE.search(self.text) or polarity(opener[0]))
        return bool(opener and not ranged)

    def movement(self, n: int, last: Fact | None) -> tuple[bool, int]:
        """Whether the figure is a change, and the direction that is said of it."""
        quantity, gap, after = self.found[n], self.gaps[n], self.after[n]
        if self.korean:
            near = self.gaps[n + 1]
            if near == "(" and self.gaps[n + 2 :]:  # 3억원(2%) 증가
                near = self.gaps[n + 2]
            near = near.removeprefix(")")
            verb = MOVE.search(near)
            sized = verb and verb.start() < 5 and not re.match("으?로|에서|까지", near)
            noun = re.search(r"(?:증가|감소|성장|상승|하락|증감)[율률액폭]", gap)
            verb = MOVE.search(gap) if noun else verb or MOVE.search(self.text, quantity.end)
            level = not (sized or noun) and not re.match("으?로", near)
            return bool(sized or noun), direction(verb) if verb and not level else 0
        if last and last.is_change and _OR.fullmatch(gap) and not self.is_base(n):
            return True, last.direction  # rose $3 million, or 4%
        noun = MOVE.search(after[:28])
        if noun and not _LEVEL.search(gap) and not wording(after[: noun.start()]).words:
            leads_on = after[noun.end() :].startswith((" from", " to"))
            if not leads_on or "a " in gap[-3:]:
                return True, direction(noun)
        moves = list(MOVE.finditer(gap))
        if moves and not (self.is_base(n) or _LEVEL.search(gap)):
            rest = gap[moves[-1].end() :]
            is_rate = quantity.unit in (PERCENT, POINTS) and "," not in rest and len(rest) < 45
            if _MOVED.fullmatch(rest) or _BY.search(gap) or is_rate or rest.startswith(" in "):
                return True, -1 if quantity.negative else direction(moves[-1])
        opening = MOVE.search(gap[:40]) or CHANGE.search(gap[:40])
        if not n and opening and _is_subject(opening) and _IS.search(gap):
            way = direction(opening) if opening.re is MOVE else 0  # "the fall in sales was 4%"
            return True, -1 if quantity.negative else way
        if CHANGE.search(gap[-40:]) and quantity.unit in (PERCENT, POINTS):
            return True, -1 if quantity.negative else 0
        if _BY.search(gap) and last and last.direction and not moves:
            return True, last.direction
        if self.is_base(n):
            return False, 0
        return quantity.unit == POINTS, self._trend(n, moves, last)

    def _trend(self, n: int, moves: list[re.Match[str]], last: Fact | None) -> int:
        """Of a level: "rose to 5", "rose from 4 to 5", "was 5, up from 4"."""
        if re.search(rf"\bto {_SOFT}$", self.gaps[n]):
            if not moves and last and last.is_base:
                moves = list(MOVE.finditer(self.gaps[n - 1]))
            if moves or (last and last.is_change):
                return direction(moves[-1]) if moves else last.direction if last else 0
        following = self.gaps[n + 1]
        verb = MOVE.search(following)
        ends = verb and re.match(r"(?: \w+ly)? (?:from|on|over|against)\b", following[verb.end() :])
        return (
            direction(verb) if verb and ends and not wording(following[: verb.start()]).words else 0
        )

    def times(self, implied: Period | None) -> list[Period | None]:
        found = self.found
        dated = [m for m in self.mentions if m.period.is_dated]
        shared = [m.period for m in self.mentions if not m.period.is_dated and m.period.months]
        own = self._in_turn(dated) or self._beside(dated)
        for n in reversed(range(len(found) - 1)):  # "from $4 million, or 8% of sales, in 2021"
            if self.is_base(n) and self.is_base(n + 1) and not own[n]:
                own[n] = own[n + 1]
        bases = [m for n, m in enumerate(own) if m and self.is_base(n)]
        if self.is_base(len(found) - 1) and found[1:] and not any(own[-1:]):
            trailing = [m for m in dated if m.start > found[-1].end][:1]
            bases += trailing
            own = [
                m or (trailing[0] if trailing and self.is_base(n) else None)
                for n, m in enumerate(own)
            ]
        compared = [
            m
            for m in dated
            if ((cue := _COMPARED.search(self.text[: m.start])) and not (cue[1] and m.period.day))
            or (self.text[: m.start].lower().endswith("between ") and is_movement(self.text))
            or re.match(" ?(?:동기 ?)?(?:대비|보다)", self.text[m.end :])
        ]
        anchors = [m for m in dated if m not in bases and m.period.back is None]
        anchors.sort(key=lambda mention: mention.period.implied)
        anchors = [m for m in anchors if m not in compared]
        main = anchors[0].period if anchors else implied and implied._replace(implied=True)
        if not anchors and not bases and (relative := [m for m in dated if m not in compared]):
            main = relative[0].period
        if shared:
            main = (
                shared[0].filled(main) if main and not anchors else main and main.filled(shared[0])
            )
            main = main or shared[0]
        times: list[Period | None] = []
        for n in range(len(found)):
            mention = own[n]
            if mention in compared and not self.is_base(n):
                mention = None
            period = mention.period if mention else main
            if mention and main and mention.period.back and main.back is None:
                period = main._replace(earlier=True, text=mention.period.text)
            elif not mention and main and self.is_base(n) and not self._is_another_thing(n):
                period = main._replace(earlier=True, text=f"pre-{main.text}")
            elif not mention and main and anchors and self._is_aside(n, anchors[0]):
                period = implied and implied._replace(implied=True)
            elif period and main and not period.months and (shared or not period.month):
                period = period._replace(months=main.months, part=main.part)
            if (
                period
                and not mention
                and not period.earlier
                and len({m.period.year for m in anchors}) > 1
            ):
                period = period._replace(implied=True)  # which of several is a guess
            times.append(period)
        return times

    def _is_another_thing(self, n: int) -> bool:
        """As in "assets of 7 against debts of 5", where no other time is meant."""
        versus = re.search(r"\b(?:against|versus|vs|compare[ds] \w+)\b", self.gaps[n])
        return bool(versus and wording(self.gaps[n][versus.end() :] + self.after[n]).words)

    def _is_aside(self, n: int, mention: Mention) -> bool:
        """The period belongs to a later clause: "$9 million, of which $5 was paid in 2024"."""
        return bool(re.search(r"\b(?:that|which)\b", self.text[self.found[n].end : mention.start]))

    def _in_turn(self, dated: list[Mention]) -> list[Mention | None]:
        """Figures and years that are listed side by side, "respectively"."""
        listed = len(dated) > 1 and len(self.found) % len(dated) == 0
        together = all(b.start - a.end < 8 for a, b in pairwise(dated))
        in_list = all(len(gap) < 8 for gap in self.gaps[1:-1])
        if listed and together and (in_list or re.search("respectively|각각", self.text)):
            return [dated[n % len(dated)] for n in range(len(self.found))]
        return []

    def _beside(self, dated: list[Mention]) -> list[Mention | None]:
        own: list[Mention | None] = []
        for n, quantity in enumerate(self.found):
            end = quantity.end + len(self.after[n])
            start = quantity.start - len(self.before[n])
            behind = [m for m in dated if quantity.end <= m.start < end and not self.korean]
            ahead = [m for m in dated if start <= m.start < quantity.start and m not in own]
            close = behind and (not ahead or behind[0].start - quantity.end < 24)
            close = close and not _COMPARATIVE.search(self.gaps[n])
            if ahead and not behind and self.is_base(n) and not n and not self.korean:
                ahead = [m for m in ahead if quantity.start - m.end < 6]
            own.append(behind[0] if close else ahead[-1] if ahead else None)
        return own
