"""What a query asks for, apart from the instructions around it and the document that it names."""

import math
import re
from collections import Counter
from itertools import pairwise

from reactcli.library.documents import Document
from reactcli.passages import sentences
from reactcli.words import stems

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


def without_names(text: str, documents: list[Document]) -> str:
    """Without the names that only say which document is meant: they favour its cover and audit."""
    names = [re.sub("[^a-z]+", " ", document.name.lower()[:-4]).split() for document in documents]
    shared = set.intersection(*map(set, names))

    def kept(match: re.Match[str]) -> str:
        words = [re.sub(r"['’]s$", "", word).lower() for word in match[0].split()]
        for size in (3, 2, 1):
            for at in range(len(words)):
                if len(name := "".join(words[at : at + size])) > 2 and name in shared:
                    return " ".join(match[0].split()[:at] + match[0].split()[at + size :])
        return match[0]

    shorter = re.sub(r"\b[A-Z][A-Za-z'’]+(?: [A-Z][A-Za-z'’]+)*", kept, text)
    return shorter if len(stems(shorter)) > 1 else text


def named_documents(query: str, documents: list[Document]) -> list[Document]:
    """The documents whose file name or title the query names, by words that few others share."""
    asked = stems(query)
    asked |= {f"20{year}" for year in re.findall(r"\bFY ?'?(\d\d)\b", query, re.IGNORECASE)}
    words = re.findall(r"[a-z]+", query.lower())
    asked |= stems(" ".join(first + second for first, second in pairwise(words)))
    names = {
        document: stems(f"{document.name.rpartition('.')[0]} {document.title}")
        for document in documents
    }
    spread = Counter(stem for stems_ in names.values() for stem in stems_)
    proper = stems(" ".join(re.findall(r"\b[A-Z][\w&]+", query)))
    scores = {}
    for document, name in names.items():
        shared = name & asked
        in_file_name = stems(document.name.rpartition(".")[0])
        if any(len(stem) > 2 and stem.isalpha() for stem in shared & (proper | in_file_name)):
            scores[document] = sum(math.log(len(documents) / spread[stem]) for stem in shared)
    best = max(scores.values(), default=0)
    return [document for document, score in scores.items() if score >= 0.9 * best > 0]
