"""A model's reply to a proposal. The first action wins, and whatever follows it is ignored."""

import ast
import json
import re
import warnings
from typing import Any

from reactcli.agent.steps import FINAL, NOT_FOUND, Proposal

MAX_REPLY = 200_000
MAX_DEPTH = 30
MAX_BLOBS = 100


def _label(words: str, anywhere: bool = False) -> re.Pattern[str]:
    """`Label:` however it is dressed in Markdown, or the label alone on its line."""
    dress = r"^[ \t>#*_`-]{0,12}(?:\d[.)] [*_]{0,2})?"
    lead = rf"(?:{dress}|(?<=[\s.])[*_]{{0,2}})" if anywhere else dress
    colon = r"(?: ?\d{1,2})?[*_` ]{0,4}[:：](?:[*_]{1,2}(?=\s|$)|\*\*(?![^*\n]*\*\*))?"
    return re.compile(rf"{lead}(?:{words}){colon}|{dress}(?:{words})[*_ ]{{0,4}}$", re.I | re.M)


_THOUGHT = _label("thoughts?|생각")
_ACTION = _label("action|행동")
_INPUT = _label("action[ _]input")
_OBSERVATION = _label("observation|관찰")
_FINAL = _label("final[ _]?answer|최종 ?답변?")
_FINAL_INLINE = _label("final[ _]?answer|최종 ?답변?", anywhere=True)
_ANSWER = _label("answer|답변?")
_THINKING = re.compile(r"(?:^\s{0,9}<|</)(?:think|thinking|reasoning)>", re.I | re.M)
_RESUMES = re.compile(r"^\**(?:Observation|Thought|Final Answer)\**:", re.MULTILINE)
_NAME_KEYS = ("action", "tool", "tool_name", "name")
_INPUT_KEYS = (
    "action_input",
    "actioninput",
    "tool_input",
    "input",
    "arguments",
    "args",
    "parameters",
)
_LOOKS_LIKE_ACTION = re.compile(r"""\{\s*["'“]?action""", re.IGNORECASE)
_TOKEN = re.compile(
    r"""(?P<string>"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+')|“(?P<curly>[^”]*+)”"""
    r"""|(?P<comment>//[^\n]*+|\#[^\n]*+|/\*.*?\*/)|(?P<word>[A-Za-z_][\w-]*+)"""
    r"""|-?\d[\d.eE+-]*+|[^"'“]""",
    re.DOTALL,
)
_WORDS = {"true": "True", "false": "False", "null": "None", "none": "None"}


def parse(reply: str) -> Proposal:
    text = without_thinking(reply[:MAX_REPLY]).replace("\r\n", "\n")
    if not text.strip():
        return Proposal(action_input="", problem="empty")
    if invented := _OBSERVATION.search(text):
        answer = _FINAL.search(text)
        if not answer or answer.start() > invented.start():
            text = text[: invented.start()]
    answer = _FINAL.search(text) or _FINAL_INLINE.search(text) or _ANSWER.search(text)
    # A label inside a sentence may only be talk about the answer, or stand inside an action.
    talk = (
        answer
        and answer.re is not _FINAL
        and (_ACTION.search(text, answer.end()) or _LOOKS_LIKE_ACTION.search(text, answer.end()))
    )
    limit = answer.start() if answer and not talk else len(text)

    found = _first_blob(text, limit) or _plain_action(text, limit)
    if found:
        start, name, value, said = found
        thought = _thought(text[:start]) or said
        if re.sub("[^a-z]", "", name.lower()) in ("finalanswer", "finish", "answer", "final"):
            return _answer(thought, _as_text(value), reply)
        return Proposal(thought, name, value)
    if _LOOKS_LIKE_ACTION.search(text[:limit]):
        return Proposal(action_input=text, problem="broken")
    if answer and not talk:
        rest = text[answer.end() :]
        later = [_RESUMES.search(rest)]
        action = _ACTION.search(rest)
        later.append(action if action and _LOOKS_LIKE_ACTION.search(rest, action.end()) else None)
        rest = rest[: min((match.start() for match in later if match), default=len(rest))].strip()
        if rest.count("```") % 2:  # the whole reply was in a fence
            rest = rest.removesuffix("```")
        if rest.count("**") % 2:
            rest = rest.removesuffix("**")
        return _answer(_thought(text[:limit]), rest, reply)
    if text.lstrip("* \n").startswith(NOT_FOUND):
        return _answer("", text, reply)
    return Proposal(action_input=text, problem="unlabelled")


def lone_thought(reply: str) -> str:
    """The thought of a reply that is nothing else."""
    text = without_thinking(reply).strip()
    return _thought(text) if _THOUGHT.match(text) and not _ACTION.search(text) else ""


def prose(reply: str) -> str:
    """Of a reply that was asked for plain text, and for no action."""
    return without_thinking(reply).strip().removeprefix("Final Answer:").strip()


def without_thinking(text: str) -> str:
    """What follows the last closing tag. The opening tag may be missing, or never closed."""
    tags = list(_THINKING.finditer(text))
    closing = [tag for tag in tags if "/" in tag[0]]
    start = closing[-1].end() if closing else 0
    if closing and not text[start:].strip() and "/" not in tags[0][0]:
        return text[: tags[0].start()]
    return text[start : next((tag.start() for tag in tags if tag.start() >= start), len(text))]


def _answer(thought: str, text: str, reply: str) -> Proposal:
    if not text.strip():
        return Proposal(action_input=reply, problem="empty")
    return Proposal(thought, FINAL, text.strip())


def _as_text(value: Any) -> str:
    if isinstance(value, dict) and len(value) == 1:
        [value] = value.values()
    return (
        value
        if isinstance(value, str)
        else json.dumps(value, ensure_ascii=False) * (value not in ({}, None))
    )


def _thought(before: str) -> str:
    before = _ACTION.split(before)[0]
    before = re.sub(
        r"(?:```\w*|<tool_call>|\[|action:)\s*$", "", before.strip()[-5000:], flags=re.I
    )
    return _THOUGHT.sub("", before).strip().strip("`").strip()


def _first_blob(text: str, limit: int) -> tuple[int, str, Any, str] | None:
    """The start, tool, input and thought of the first object that names an action.

    One after an `Action:` label goes before one that a thought only mentions.
    """
    label = _ACTION.search(text, 0, limit)
    for begin in dict.fromkeys((label.end() if label else 0, 0)):
        for _, opening in zip(
            range(MAX_BLOBS), re.finditer(r"\{", text[begin:limit]), strict=False
        ):
            start = begin + opening.start()
            blob = read_object(text[start:])
            if blob is None:
                if label and begin and _LOOKS_LIKE_ACTION.match(text, start):
                    return None  # the first action is broken: a later one may rest on an invention
                continue
            fields = {str(key).lower().replace(" ", "_"): value for key, value in blob.items()}
            name = next((fields[key] for key in _NAME_KEYS if key in fields), None)
            given = [fields[key] for key in _INPUT_KEYS if key in fields]
            said = str(fields.pop("thought", ""))
            if "final_answer" in fields and not name:
                return start, FINAL, fields["final_answer"], said
            if isinstance(name, str) and name.strip() and (given or "action" in fields):
                rest = {key: value for key, value in fields.items() if key != "action"}
                return start, name.strip(), given[0] if given else rest, said
    return None


def _plain_action(text: str, limit: int) -> tuple[int, str, Any, str] | None:
    """The older forms: `Action: tool` with `Action Input: ...`, and `Action: tool[input]`."""
    label = _ACTION.search(text, 0, limit)
    call = label and re.match(
        r"[\s`*]*([A-Za-z][\w -]{0,60}?)[`* ]*(?:\[(.*)\]|\((.*)\)|(?=\{)|$)",
        text[label.end() :],
        re.M,
    )
    if not (label and call) or call[1].lower() in ("json", "none"):
        return None
    given = _INPUT.search(text, label.end())
    raw = call[2] if call[2] is not None else call[3]
    if raw is None:
        raw = text[given.end() if given else label.end() + call.end() :].strip()
        raw = re.sub(r"^```\w*\s*", "", raw)
        if raw.startswith("{"):
            blob = read_object(raw)
            return None if blob is None else (label.start(), call[1], blob, "")
        if not given:
            return None
    return label.start(), call[1], raw.partition("\n")[0].strip(" `\"'"), ""


def read_object(text: str) -> dict[Any, Any] | None:
    """The object that opens the text, as JSON or as loosely as models write it. Never a cut one."""
    parts, depth, at = [], 0, 0
    while (token := _TOKEN.match(text, at)) and depth <= MAX_DEPTH:
        at = token.end()
        if token["string"]:
            parts.append(repr(_string(token[0])))
        elif token["curly"] is not None:
            parts.append(repr(token["curly"]))
        elif token["word"]:
            parts.append(_WORDS.get(token[0].lower()) or repr(token[0]))
        elif not token["comment"]:
            parts.append(token[0])
            depth += (token[0] in "{[(") - (token[0] in "}])")
        if depth == 0:
            source = "".join(parts)
            doubled = source.startswith("{{")  # copied from a prompt template
            return read_object(source[1:]) if doubled else _literal(source)
    return None


def _literal(source: str) -> dict[Any, Any] | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            value = json.loads(json.dumps(ast.literal_eval(source), allow_nan=False))
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return None
    return value if isinstance(value, dict) else None


def _string(quoted: str) -> str:
    def escape(match: re.Match[str]) -> str:
        return {'"': '\\"', "\\'": "'", "\\": "\\\\"}.get(match[0], match[0])

    inner = re.sub(r"""\\(?:["'\\/bfnrt]|u[0-9a-fA-F]{4})|["\\]""", escape, quoted[1:-1])
    return str(json.loads(f'"{inner}"', strict=False)).encode(errors="replace").decode()
