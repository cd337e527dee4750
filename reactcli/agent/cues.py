"""Turns of English phrase by which the guided protocol spares a small model a call."""

import re

from reactcli.document.words import keywords

_FOLLOW_UP = re.compile(
    r"^\W*(and|but|so|also|what about|how about|same)\b"
    r"|\b(it|its|they|their|them|he|his|him|she|her|that one|those|then)\b|\b(that|this|there)\W*$",
    re.IGNORECASE,
)
CLOSED = re.compile(r"(is|are|was|were|do|does|did|has|have|had|can|will)\b", re.IGNORECASE)
ARITHMETIC = re.compile(
    r"\b(sum|total|combined|altogether|difference|gap|ratio|average|percent\w*|times|per|change"
    r"|increase|decrease|grow\w*|more|less|fewer|longer|older|calculate|multipl\w+|divid\w+)\b|[%*+]",
    re.IGNORECASE,
)
PLANS_A_SUM = re.compile(r"\b(we|I|you)( \w+){0,3} (subtract|add|divide|multiply|calculate)\b")
ONLY_PLANS = re.compile(r"To (find|calculate|determine)\b.*\b(we|I) (need|must|have|would|can)\b")
METHOD = re.compile(r"\b(calculat|subtract|divid|multipl|adding|formula)")
"""With no figure beside it, this says how to get the answer and does not give it."""
CONSTANTS = {"100": "percent|%", "2": "average|mean|half|twice|double|two", "10": r"\bten\b"}
"""A sum may use these only when the question calls for them."""
PREAMBLE = re.compile(r"^(?:Based on|According to) the [a-z ]{3,40}, (.)")
ADMITS = re.compile(
    r"\b(text|passages?|information|documents?|context)( \w+){0,2} (does|do|did)(n't| not) "
    r"|(\bnot|n't) (\w+ )?(mentioned|specified|stated)"
    r"|(\bnot|n't) (\w+ )?(provided|given) in the (\w+ )?(text|passage)"
    r"|\bno (\w+ )?(information|mention)\b|^unknown\W*$",
    re.IGNORECASE,
)


def is_follow_up(question: str) -> bool:
    return len(keywords(question)) < 2 or (len(question) < 90 and bool(_FOLLOW_UP.search(question)))
