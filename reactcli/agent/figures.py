"""Numbers as people write them, and whether a source holds one."""

import re
import unicodedata
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache

SCALES = {"thousand": 3, "million": 6, "billion": 9, "trillion": 12, "lakh": 5, "crore": 7}
SCALES |= {"k": 3, "m": 6, "mm": 6, "mn": 6, "b": 9, "bn": 9, "tn": 12}
KOREAN = {"십": 1, "백": 2, "천": 3, "만": 4, "억": 8, "조": 12}
ANY_UNIT = (3, 4, 6, 8, 9, 12)
WORDS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen""".split()
TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()
VALUES = {word: value for value, word in enumerate(WORDS)} | {"dozen": 12, "hundred": 100}
VALUES |= {word: 10 * value for value, word in enumerate(TENS, 2)}
VALUES |= {word: value for value, word in enumerate(ORDINALS, 1)}
MONTHS = """january february march april may june july august september october november
december""".split()

_DIGITS = r"(?:\d{1,3}(?:,\d{3}){1,8}(?!\d)|\d{1,30})(?:\.\d{1,40})?"
_FIGURE = re.compile(
    rf"(?P<korean>(?:{_DIGITS} ?[십백천만억조]{{1,3}} ?){{1,6}}(?:{_DIGITS}(?=[원명개건]))?)"
    rf"|(?P<digits>{_DIGITS}|(?<![\w.])\.\d{{1,40}})\)?"
    r"(?:[ -]?(?P<scale>thousand|[mb]illion|trillion|lakh|crore|[mbt]n)s?\b"
    r"|(?P<letter>mm|[kmb])\b)?"
    r"(?P<percent> ?(?:%|per ?cent|퍼센트))?",
    re.IGNORECASE,
)
_UNIT = re.compile(
    r"(?:\bin|\(|[$€£]) ?(?:[$€£]|USD|US\$)? ?(thousand|million|billion|lakh|crore)s?\b|(['’]000)"
    r"|(?<![\d십백천만억조])([십백천만억조]{1,2}) ?(?:원|달러|명|주|톤|건)",
    re.IGNORECASE,
)
_SHORT_YEAR = re.compile(r"(?:['’‘`]|\bFY ?|\d{4}[-–/]|\d/\d\d?/)(\d\d)(?!\d)")
_DOTTED_DATE = re.compile(
    r"(?:(?<=['’‘`])\d\d|(?<![\d,.])(?:19|20)\d\d)(?:\.\d\d?){1,2}(?!\d)"
    r"|(?<![\d,.])\d\d?\.\d\d?(?:\.\d{4}|(?=\.\)|\. ?[기까부]))"
)
_RANGE = re.compile(rf"({_DIGITS}) ?(?:to|and|[-–~]) ?\$?{_DIGITS} ([mb]illion|trillion|thousand)")
_CONTINENTAL = re.compile(  # 1.234,50 and 1 234 and 12,5; but 1.234 alone stays a decimal
    r"(?<![\d.,])(?!\d+\.\d{3}(?![.,]\d))"
    r"(?:\d{1,3}(?:[. ]\d{3}){1,6}(?:,\d{1,6})?|\d{1,9},\d\d?)(?!,?\d)"
)
_HEDGE = re.compile(
    r"(about|around|approx\w*\.?|roughly|nearly|almost|some|over|under|than|~|≈|약|대략) ?\D{0,3}$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Figure:
    text: str
    face: Decimal
    """The digits as written, without their scale."""
    scale: int = 0
    percent: bool = False
    slack: Decimal = Decimal(0)
    """How far from the face a value may lie and still round to it."""
    start: int = 0
    units: tuple[int, ...] = ()
    """In a source: the powers of ten that a caption may give it."""

    @property
    def value(self) -> Decimal:
        return self.face.scaleb(self.scale)


def figures(text: str) -> list[Figure]:
    """Signs are left out: "(45)", "△45", "-45" and "a loss of 45" are all the figure 45."""
    found = []
    for match in _FIGURE.finditer(text):
        if match["korean"]:
            face, scale = _korean(match["korean"])
        else:
            face = Decimal(match["digits"].replace(",", ""))
            scale = SCALES.get((match["scale"] or match["letter"] or "").lower(), 0)
        before = text[max(0, match.start() - 20) : match.start()]
        exact = Figure(
            match[0].strip(" )"), face, scale, bool(match["percent"]), start=match.start()
        )
        found.append(replace(exact, slack=_slack(exact, bool(_HEDGE.search(before)))))
    return found


def _korean(text: str) -> tuple[Decimal, int]:
    """3조 2천억 as the face 32 and the scale 11: the scale of the last digits written."""
    total = group = Decimal(0)
    last = 0
    for digits, units in re.findall(rf"({_DIGITS}) ?([십백천만억조]*)", text):
        small = sum(KOREAN[unit] for unit in units if KOREAN[unit] < 4)
        large = sum(KOREAN[unit] for unit in units if KOREAN[unit] >= 4)
        number = Decimal(digits.replace(",", ""))
        group += number.scaleb(small)
        last = small + large + int(number.as_tuple().exponent)
        if large:
            total, group = total + group.scaleb(large), Decimal(0)
    if len(re.findall(_DIGITS, text)) == 1:
        return number, small + large
    return (total + group).scaleb(-last).to_integral_value(), last


def _slack(figure: Figure, hedged: bool) -> Decimal:
    places = int(figure.face.as_tuple().exponent)
    if places < 0:
        return Decimal(5).scaleb(places - 1)
    digits = str(int(figure.face))
    significant = len(digits.rstrip("0"))
    if re.fullmatch(r"(1[5-9]|20)\d\d", figure.text):  # a year is never rounded
        return Decimal(0)
    if significant and len(digits) > 1 and (hedged or (significant > 1 and len(digits) > 3)):
        return min(Decimal(5).scaleb(len(digits) - significant - 1), figure.face / 10)
    return Decimal("0.5") if figure.scale or figure.percent or len(digits) > 1 else Decimal(0)


@lru_cache(maxsize=4096)
def held(
    text: str, context: str = "", computed: bool = False, tabular: bool = False
) -> tuple[Figure, ...]:
    """The figures of a source. `context` may name their unit; a computed one may be in any."""
    text = unicodedata.normalize("NFKC", re.sub("[²³¹⁰-⁹]+", " ", text))
    captions = _UNIT.findall(f"{context}\n{text}")
    units = tuple(
        SCALES[english.lower()] if english else 3 if zeros else sum(map(KOREAN.__getitem__, korean))
        for english, zeros, korean in captions
    )
    uncaptioned = not units and tabular
    # In a table the per cent sign may stand in a header, and in a range only after the last value.
    rates = computed or bool(re.search("%|percent|per cent|[율률]|비중", context + text, re.I))
    found = []
    for figure in figures(text):
        guess = computed or (uncaptioned and len(figure.text) > 2)
        bare = not (figure.scale or figure.percent)
        found.append(replace(figure, units=(ANY_UNIT if guess else units) if bare else ()))
        if rates and not figure.scale:
            found.append(replace(figure, percent=True))
        if computed:
            found.append(replace(figure, scale=figure.scale + 2, percent=True))
        if figure.percent:
            found.append(replace(figure, scale=-2, percent=False))
    return (*found, *_implied(text))


def _implied(text: str) -> list[Figure]:
    """Figures written another way: as words, inside dates, in a range, or with a decimal comma."""
    values: list[tuple[str | int, int]] = []
    for year in _SHORT_YEAR.findall(text):
        values += [(f"20{year}", 0), (f"19{year}", 0)]
    values += ((part, 0) for date in _DOTTED_DATE.findall(text) for part in date.split("."))
    values += ((first.replace(",", ""), SCALES[word]) for first, word in _RANGE.findall(text))
    values += ((re.sub("[. ]", "", n).replace(",", "."), 0) for n in _CONTINENTAL.findall(text))
    words = re.findall("[a-z]+", text.lower())
    for word, after in zip(words, [*words[1:], ""], strict=False):
        if word in VALUES:
            values += [
                (VALUES[word], 0),
                (VALUES[word], SCALES.get(after, 2 * (after == "hundred"))),
            ]
            if VALUES[word] >= 20 and VALUES.get(after, 10) < 10:
                values.append((VALUES[word] + VALUES[after], 0))
        elif word in MONTHS and word != "may" and re.search(r"\d{4}", text):
            values.append((MONTHS.index(word) + 1, 0))
    percent = "percent" in words
    return [Figure("", Decimal(face), scale, p) for face, scale in values for p in {False, percent}]


def matches(claim: Figure, source: Figure) -> bool:
    if claim.percent and not source.percent:
        return False
    if claim.face == source.face and not claim.scale and source.scale >= 0 and not claim.percent:
        return True
    slack = claim.slack.scaleb(claim.scale)
    if source.percent and not claim.percent and "." not in claim.text:
        slack = Decimal(0)
    scales = {source.scale, *(source.units if claim.scale or claim.face >= 10_000 else ())}
    return any(abs(claim.value - source.face.scaleb(scale)) <= slack for scale in scales)
