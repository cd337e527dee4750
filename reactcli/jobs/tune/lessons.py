"""Conversations as tokens, with a mark on those that the model wrote itself."""

import hashlib
import json
import logging
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from reactcli.agent.parser import parse
from reactcli.errors import ReactError
from reactcli.models.to_gguf import Family
from reactcli.textfiles import read_text

log = logging.getLogger("reactcli")

Example = dict[str, Any]
MAX_TOKENS = 8192
MAX_BYTES = 1_000_000_000
HELD_OUT, MAX_HELD_OUT = 0.1, 30
"""Of the questions."""


class Lesson(NamedTuple):
    tokens: list[int]
    own: list[int]
    """The places of the tokens to learn."""
    question: str


def read(path: Path) -> list[Example]:
    found = []
    for number, line in enumerate(read_text(path, MAX_BYTES).split("\n"), 1):
        try:
            if line.strip():
                found.append(json.loads(line))
                roles = [message["role"] for message in found[-1]["messages"]]
                roles.index("assistant")
        except (ValueError, TypeError, KeyError, RecursionError):
            raise ReactError(
                f"{path}, line {number}: this is no conversation. Write the file with "
                "`reactcli export --format finetune`."
            ) from None
    return found


def _protocol(example: Example) -> str:
    """Empty for native calls and pictures, which a small model's template cannot hold, and for a
    reply that no protocol reads, as those of the release's `guided` are."""
    messages = example["messages"]
    if example.get("tools") or not all(isinstance(m.get("content"), str) for m in messages):
        return ""
    if messages[0]["role"] == "system":
        return "json"
    return "" if parse(messages[-1]["content"]).problem else "guided"


def of_one_protocol(examples: list[Example]) -> tuple[str, list[Example]]:
    """The commonest one's."""
    counts = Counter(filter(None, map(_protocol, examples)))
    if not counts:
        raise ReactError(
            "There is nothing to learn from. That takes runs under --protocol json or guided that "
            "were answered with nothing unsupported: make some with `reactcli eval` or `ask`."
        )
    [(protocol, count)] = counts.most_common(1)
    if others := len(examples) - count:
        log.warning("%d conversations with pictures or in another protocol are left out.", others)
    return protocol, [example for example in examples if _protocol(example) == protocol]


def lesson(example: Example, encode: Callable[[str], Any], family: Family) -> Lesson:
    """In the template that the GGUF will have. A turn of weight 0 is read, and not learnt."""
    tokens, own = list[int](), list[int]()
    for message in example["messages"]:
        parts = family.opening(message["role"]), message["content"] + family.closing.rstrip(), "\n"
        head, body, gap = (encode(part).ids for part in parts)
        start = len(tokens) + len(head)
        tokens += [*head, *body, *gap]
        if message["role"] == "assistant" and message.get("weight", 1):
            own += range(start, min(start + len(body), MAX_TOKENS))
    asked = hashlib.sha256(str(tokens[: own[0] if own else 0]).encode()).hexdigest()
    return Lesson(tokens[: own[-1] + 1 if own else 0], own, asked)


def split(lessons: list[Lesson]) -> tuple[list[Lesson], list[Lesson]]:
    """Those to learn from, and those held out. Runs of one question stay together."""
    questions = sorted({lesson.question for lesson in lessons})
    if len(questions) < 2:
        raise ReactError(
            "Tuning takes good runs of at least two questions, and works with hundreds."
        )
    aside = set(questions[: min(MAX_HELD_OUT, max(1, int(HELD_OUT * len(questions))))])
    held = [lesson for lesson in lessons if lesson.question in aside]
    return [lesson for lesson in lessons if lesson.question not in aside], held
