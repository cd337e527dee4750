"""The words with which an answer declines, or judges a claim."""

import re

from reactcli.agent.steps import Judgement

_LEAD = r"[\s*_\"'`\[#]*(?i:(?:final )?(?:verdict|answer)[\s*_]*:[\s*_\"']*)?"
_JUDGED = "(SUPPORT)(?:S|ED)|(REFUTE)[SD]|(NOT[ _]ENOUGH[ _]INFO)(?:RMATION)?"
_SHOUTED = re.compile(rf"(?<![A-Za-z])(?<!NOT )(?<!not )(?:{_JUDGED})(?![A-Za-z])")
_OPENS = re.compile(
    rf"{_LEAD}(?:(support)(?:s|ed)?|(refute)[sd]?|(not[ _]enough[ _]info)(?:rmation)?)"
    r"(?=[*_\"'`\]]*(?:\s*(?:[.:,;!(\[—–\n]|- |$)"
    r"| (?:the claim|this|it|by|because|as|since|to)\b))",
    re.IGNORECASE,
)
_DECLINES = re.compile(rf"{_LEAD}not[ _]found(?![a-z])", re.IGNORECASE)


def judgement(answer: str) -> Judgement | None:
    """The one in capitals, or else a first word that stands as one: "Support staff" does not."""
    shouted = list(_SHOUTED.finditer(answer))
    agreed = len({match.lastindex for match in shouted}) == 1
    opens = shouted and re.fullmatch(_LEAD, answer[: shouted[0].start()])
    found = shouted[0] if agreed or opens else _OPENS.match(answer)
    return list(Judgement)[found.lastindex - 1] if found and found.lastindex else None


def without_judgement(answer: str) -> str:
    """Of the same length. The verdict is the model's, and no claim about a document."""
    opening = _OPENS.match(answer)
    text = " " * opening.end() + answer[opening.end() :] if opening else answer
    text = _SHOUTED.sub(lambda word: " " * len(word[0]), text)
    return re.sub(r"^\W+", lambda marks: " " * len(marks[0]), text)


def declines(answer: str) -> bool:
    return bool(_DECLINES.match(answer))
