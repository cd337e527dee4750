"""Periods as people write them: "FY22", "three months ended June 30, 2023", "제55기"."""

import re
from functools import lru_cache
from typing import NamedTuple

from reactcli.language import LEXICONS, any_of

MONTHS = {name: at for one in LEXICONS.values() for at, name in enumerate(one.months, 1)}
_SHORT_MONTHS = {name[:3]: at for name, at in MONTHS.items() if name[3:]} | {"sept": 9}
_MONTH = rf"(?:(?:{any_of(MONTHS)})(?![a-z])|(?:{any_of(_SHORT_MONTHS)})\b\.?)"
_YEAR = r"(?:19|20)\d\d(?!\d|[,.]\d{3}|\.\d+ ?%| ?%| (?:[mb]illion|thousand)| ?[만억조원명])"
_COUNTS = {"three": 3, "six": 6, "nine": 9, "twelve": 12, "thirteen": 13, "twenty-six": 26}
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "final": 4}
_ORDINALS |= {"1st": 1, "2nd": 2, "3rd": 3, "4th": 4}
_NEXT_YEAR = "|".join(rf"(?<={n})[/–-](?:19|20)(?=\d{(n + 1) % 10})" for n in range(10))
"""The start of the second year in 2023/2024."""
_ATOM = re.compile(
    rf"(?=[\d'’‘제당전작지상하]|\b[a-z])(?:"
    rf"\b(?:(?P<day>[0-3]?\d)(?:st|nd|rd|th|\.)? (?=[a-zä]+\.?,? \d{{4}}))?(?P<month>{_MONTH})"
    rf"(?: (?P<late_day>[0-3]?\d)(?:st|nd|rd|th)?(?![\d%]|[.,]\d{{1,3}}\b))?"
    rf"(?:,? ?(?P<dated>\d{{4}})\b)?"
    r"|(?<![\d,.])(?P<ymd>(?:19|20)\d\d(?:[-./] ?[01]?\d[-./] ?[0-3]?\d|(?:\.[01]\d)(?=[.월말)]))"
    r"|(?:(?:1[5-9]|20)\d\d|['’‘]\d\d) ?년도?(?: ?[01]?\d월(?: ?[0-3]?\d일)?)?"
    r"|['’‘]\d\d\.[01]?\d(?:\.[0-3]?\d|월)?)"
    r"|(?<![\d,./])(?P<slashed>[0-3]?\d[/.][0-3]?\d[/.](?:19|20)\d\d|[01]?\d/[0-3]?\d/\d\d)\b"
    r"|(?<!\d)(?P<day_of>[01]?\d월(?: ?[0-3]?\d일)?)"
    r"|\b(?:(?P<count>three|six|nine|twelve|thirteen|twenty-six|\d\d?)[ -](?P<of>month|week)s?"
    r"(?: periods?)? (?:end(?:ed|ing)|to|through)"
    r"|(?:first|trailing) (?P<first>three|six|nine|twelve|12)[ -]months?)"
    r"|\b(?P<half>half[ -]year(?: ended)?)\b"
    r"|\b(?P<whole>(?:fiscal )?years? end(?:ed|ing)|full[ -]year|year as a whole)\b"
    r"|\b(?P<ordinal>first|second|third|fourth|final|1st|2nd|3rd|4th)[ -](?:fiscal )?"
    r"(?P<part>quarter|half)\b|\b(?P<some>quarters? ended|(?<=\d{4} )quarter)\b"
    r"|\b(?:Q(?P<q>[1-4])|(?P<q_first>[1-4])Q|H(?P<h>[12])|(?P<h_first>[12])H)"
    r"(?:['’]?(?P<of_year>(?:20)?\d\d))?(?![a-eg-z\d])|(?P<korean_q>[1-4])(?:/4)? ?분기"
    r"|(?P<korean_h>[상하])반기"
    r"|(?:\b(?:fiscal|financial)(?: years?)? (?:FY ?)?(?=\d{4})|(?<![a-z])FY ?['’]?)"
    r"(?P<fiscal>\d{4}|\d\d)(?:[/-](?:20)?(?P<fiscal_end>\d\d)(?!\d))?"
    rf"|(?<![\w$€£,./])(?<![A-Z]-)(?P<year>{_YEAR}|(?<=\b(?:in|by|of) )1[5-8]\d\d\b"
    r"|(?<=since )1[5-8]\d\d\b|['’‘]\d\d(?![\d.'’]))"
    rf"(?:(?:[/–-]|{_NEXT_YEAR})(?P<end>\d\d)(?![\d-]))?"
    r"|제 ?(?P<term>\d{1,3}) ?(?:\([당전]+\) ?)?기"
    r"|(?P<back>\b(?:a|one) year (?:earlier|ago|before)\b|\b(?:prior|previous|preceding|last)[ -]"
    r"(?:fiscal )?year\b|\byear[ -](?:before|earlier|ago)\b|\bvorjahr\b"
    r"|전년도?|작년|지난해|1년 전)"
    r"|(?P<now>\b(?:current|this)[ -](?:fiscal )?year\b|올해|금년)"
    r"|(?<![가-힣])(?P<korean_back>당|전|전전) ?기(?=[말초]?[에의은는]*(?![가-힣])))",
    re.IGNORECASE,
)
_JOINS = re.compile(r"(?:[ ,(’'-]|\b(?:of|for|in|the|on|ended|fiscal|year)\b)*", re.IGNORECASE)
_LISTS = re.compile(r",? (?:and|or) |, ")
_END_OF = re.compile(r"(?:end|close) of (?:the )?$")
_PUBLICATION = re.compile(
    r" (?:[\w-]+ )?(?:report|paper|study|survey|filing|10-K)\b|년? ?사업보고서"
)
_MODAL = re.compile(r"may|march|august|mar\.?|May")


class Period(NamedTuple):
    """What is not stated is 0."""

    year: int = 0
    month: int = 0
    day: int = 0
    months: int = 0
    """Its length."""
    part: int = 0
    """Which quarter or half it is."""
    term: int = 0
    """A Korean company counts its business years from its first."""
    back: int | None = None
    """So many years before the report's own."""
    fiscal: bool = False
    earlier: bool = False
    """Some time before this: what "up from" refers to."""
    implied: bool = False
    """From a heading, another sentence or the date of a report, and so too weak to contradict."""
    text: str = ""

    @property
    def is_dated(self) -> bool:
        return bool(self.year or self.term) or self.back is not None

    def filled(self, other: "Period") -> "Period":
        """With what it leaves open taken from the other."""
        own = self._asdict()
        given = {name: v for name, v in own.items() if v or (name == "back" and v is not None)}
        return other._replace(**given)


class Mention(NamedTuple):
    start: int
    end: int
    period: Period


@lru_cache(maxsize=20_000)
def periods(text: str) -> tuple[Mention, ...]:
    """Those of a sentence or a header, in order. Neighbours that complete each other are one."""
    found: list[Mention] = []
    for match in _ATOM.finditer(text):
        if _MODAL.fullmatch(match[0]) and not text[: match.start()].endswith(("in ", "of ")):
            continue
        start, end, period = *match.span(), _atom(match)
        last = found[-1] if found else None
        if last and _JOINS.fullmatch(text, last.end, start) and _completes(period, last.period):
            start, period = found.pop().start, last.period.filled(period)
            end += text[end : end + 1] == ")" and "(" in text[start:end]
        elif last and period.year and not period.month and _LISTS.fullmatch(text, last.end, start):
            period = last.period._replace(year=period.year, term=0)
        found.append(Mention(start, end, period._replace(text=text[start:end])))
    return tuple(_as_used(mention, text) for mention in found)


def named_years(text: str) -> list[int]:
    return [mention.period.year for mention in periods(text) if mention.period.year]


def _as_used(mention: Mention, text: str) -> Mention:
    period = mention.period
    if period.months * period.part == 12 and _END_OF.search(text[: mention.start][-20:]):
        period = period._replace(months=0, part=0)  # the last quarter ends with its year
    if title := _PUBLICATION.match(text, mention.end):
        end = mention.end if periods(title[0]) else title.end()
        return Mention(mention.start, end, period._replace(implied=True))
    return mention._replace(period=period)


def whole_period(text: str) -> Period | None:
    """A header's one period, whose parts may stand apart. Of several years, the first."""
    whole = None
    for *_, period in periods(text):
        whole = (
            whole.filled(period)._replace(text=f"{whole.text} {period.text}") if whole else period
        )
    return whole


def without_periods(text: str, filler: str = " ") -> str:
    """The same length, so that offsets hold."""
    for start, end, _ in periods(text):
        text = text[:start] + filler * (end - start) + text[end:]
    return text


def _completes(one: Period, other: Period) -> bool:
    clash = ("year", "month", "months", "term")
    return not any(getattr(one, name) and getattr(other, name) for name in clash) and (
        not (one.is_dated and other.is_dated) or bool(one.term or other.term)
    )


def _full_year(digits: str) -> int:
    year = int(digits.lstrip("'’‘"))
    return year if year > 99 else year + (2000 if year < 60 else 1900)


def _ending(year: str, end: str | None) -> int:
    """2021/22 is the year that ends in 2022."""
    return _full_year(year) + bool(end and int(end) == (_full_year(year) + 1) % 100)


def _atom(match: re.Match[str]) -> Period:
    said = {name: value.lower() for name, value in match.groupdict().items() if value}
    numbers = [int(digits) for digits in re.findall(r"\d+", match[0])]
    if "month" in said:
        day = int(said.get("day") or said.get("late_day") or 0)
        month = (MONTHS | _SHORT_MONTHS)[said["month"].rstrip(".")]
        return Period(int(said.get("dated", 0)), month, day)
    if "ymd" in said:
        month, day = [*numbers[1:], 0, 0][:2]
        return Period(_full_year(str(numbers[0])), month, day)
    if "slashed" in said:
        month, day = numbers[1::-1] if numbers[0] > 12 or "." in match[0] else numbers[:2]
        return Period(_full_year(str(numbers[2])), month, day)
    if "day_of" in said:
        return Period(0, numbers[0], sum(numbers[1:]))
    if count := said.get("count") or said.get("first"):
        length = _COUNTS.get(count) or int(count)
        return Period(months=3 * round(length / 13) if said.get("of") == "week" else length)
    if said.keys() & {"whole", "half", "some"}:
        return Period(months=12 if "whole" in said else 6 if "half" in said else 3)
    if "ordinal" in said:
        return Period(months=6 if said["part"] == "half" else 3, part=_ORDINALS[said["ordinal"]])
    if said.keys() & {"q", "q_first", "h", "h_first", "korean_q", "korean_h"}:
        part = "상하".index(said["korean_h"]) + 1 if "korean_h" in said else int(str(numbers[0])[0])
        months = 6 if said.keys() & {"h", "h_first", "korean_h"} else 3
        return Period(_full_year(said["of_year"]) if "of_year" in said else 0, 0, 0, months, part)
    if "fiscal" in said:
        return Period(_ending(said["fiscal"], said.get("fiscal_end")), fiscal=True)
    if "year" in said:
        return Period(_ending(said["year"], said.get("end")))
    if "term" in said:
        return Period(term=numbers[0])
    return Period(back=0 if "now" in said else said.get("korean_back", "전").count("전"))
