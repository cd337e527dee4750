"""What a query asks for, apart from the instructions around it."""

import re

from reactcli.document.sentences import sentences

# Sentences about the answer or the answerer, and not about the subject.
_INSTRUCTION = re.compile(
    r"\W*(please |kindly |also,? |and |then |only |do not |don't |make sure |be sure )*"
    r"(you are|you're|you must|you should|i am|i'm|i need|i want|i would|we need|we are|act as"
    r"|assume|imagine|pretend|answer|respond|reply|round|format|represent|write|return|express"
    r"|keep|cite|quote|think|be (brief|concise|precise)|guess|if\b.*\b(say|state|answer|explain)"
    r"|(give|provide|show|state|present|put) (me )?(your|the|an?) (final )?"
    r"(answer|work|reason|result)"
    r"|(the|your) answer|thank|for example|e\.g)\b"
    r"|.*(답하|답변|답해|대답|당신은|너는 )",
    re.IGNORECASE,
)


def _sentences(query: str) -> list[str]:
    typed = re.sub(
        r"([?？]) *(?=[A-Za-z가-힣])", "\\1\n", query
    )  # people skip the space or capital
    return [typed[start:end] for start, end in sentences(typed)]


def focus(query: str) -> str:
    """The sentences that ask. The whole query, when it is one sentence or none of them asks."""
    asking = [part for part in _sentences(query) if part.rstrip("\"”')").endswith(("?", "？"))]
    if asking:
        asking[0] = re.sub(r"^[^:]*\b(question|질문)\s*:\s*", "", asking[0], flags=re.IGNORECASE)
    return " ".join(asking) or subject(query)


def subject(query: str) -> str:
    """The query without its instructions. Definitions and background stay."""
    return " ".join(p for p in _sentences(query) if "?" in p or not _INSTRUCTION.match(p)) or query
