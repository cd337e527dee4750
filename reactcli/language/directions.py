"""Words that give a figure its direction or its sign, in English and Korean."""

import re

_UP = (
    r"r[io]se[ns]?|rising|increas\w+|gr[eo]w\w*|up|higher|climb\w*|jump\w*|surg(?:e|ed|es|ing)"
    r"|soar\w*|expan(?:d|ded|ds|ding|sion)|widen\w*|rais(?:ed|ing)|advanced|swelled|ballooned"
    r"|boost(?:ed|s)|lift(?:ed|s)|upturn|uptick|strengthen(?:ed|s)|rebounded|gain(?:ed|ing)"
)
_DOWN = (
    r"f[ae]ll(?:s|en|ing)?|decreas\w+|declin\w+|drop(?:s|ped|ping)?|down|lower(?:ed)?|fewer"
    r"|shr[aiu]nk\w*|slid|slipp?(?:ed)?|slump\w*|plung\w+|plummet\w*|collaps\w+|contracted"
    r"|contraction|narrow(?:ed|ing)|reduc(?:ed|tion)|cut|dipp?(?:ed)?|sank|tumbled|eased|trimmed"
    r"|weaken(?:ed|s)|slashed|softened|eroded"
)
MOVE = re.compile(
    r"(?<![\w-])(?<!add )(?<!adds )(?<!added )(?<!made )(?<!make )(?<!makes )(?<!making )"
    r"(?<!took )(?<!ate )(?<!write )(?<!wrote )(?<!paid )(?<!pay )(?<!broke )(?<!racked )"
    rf"(?:(?P<up>{_UP})(?! to (?:a |an )?(?:max|total))|(?P<down>{_DOWN}))(?![\w-])"
    r"|\b(?P<better>improved)\b|(?P<korean_up>증가|상승|늘[어었린렸]|늘고|올[랐라]|오른|성장|확대|급증|인상)"
    r"|(?P<korean_down>감소|하락|줄[어었인였]|줄고|떨어|내린|내렸|축소|급감|인하)",
    re.IGNORECASE,
)
CHANGE = re.compile(r"\b(?:changed?|variance|difference|delta|YoY)\b|증감|차이|[∆Δ]", re.IGNORECASE)
GAIN = re.compile(
    r"\b(?:profits?|income(?! tax)|earnings|earned|gains?|inflows?|surplus|provided|EPS)\b"
    r"|이익(?!잉여)|흑자|유입",
    re.IGNORECASE,
)
LOSS = re.compile(
    r"\b(?:loss(?:es)?|lost|deficits?|outflows?|negative|minus|used (?:in|by|for)|burn\w*)\b"
    r"|손실|적자|유출|결손",
    re.IGNORECASE,
)
SPENDING = re.compile(
    r"\b(?:spen[dt]\w*|paid|used?|costs?|expenses?|charges?|consumed)\b|비용|지출"
)
_COST = re.compile(r"\b(?:cost|expense|charge) of\b")


def direction(match: re.Match[str]) -> int:
    if match["better"]:  # a cost or a loss improves by falling, a ratio either way
        before = match.string[: match.start()]
        return (
            0 if "ratio" in before else -1 if SPENDING.search(before) or LOSS.search(before) else 1
        )
    return 1 if match["up"] or match["korean_up"] else -1


def polarity(text: str, last: bool = True) -> int:
    """1 for a profit and -1 for a loss, by the last such word or the first."""
    found = [
        (m.start(), sign) for sign, words in ((1, GAIN), (-1, LOSS)) for m in words.finditer(text)
    ]
    if last and found and _COST.search(text, max(found)[0]):  # "other income was a net cost of"
        return min(0, max(found)[1])
    return (max if last else min)(found, default=(0, 0))[1]


def is_two_sided(label: str) -> bool:
    """As "Net income (loss)" and "영업손익" are: the figure's sign says which."""
    return "손익" in label or bool(GAIN.search(label) and LOSS.search(label))
