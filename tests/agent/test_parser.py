import json
import random

import pytest

from reactcli.agent.parser import parse
from reactcli.agent.steps import FINAL

BLOB = '{"action": "lookup", "action_input": "tide"}'


@pytest.mark.parametrize(
    "reply",
    [
        f"Thought: go\nAction:\n```\n{BLOB}\n```",
        f"Thought: go\r\nAction:\r\n```JSON\r\n{BLOB}",
        BLOB,
        f"**Action:** `{BLOB}`",
        f"<tool_call>{BLOB}</tool_call>",
        f'Action: [{BLOB}, {{"action": "calculate", "action_input": "1"}}]',
        f"Action: {BLOB}\nObservation: high\nFinal Answer: high",
        f"Action: {BLOB}\nFinal Answer: high",
        f"Thought: {{x}} and {{'y': 1}} don't matter.\nAction: {BLOB}",
        f'Thought: not {{"action": "calculate", "action_input": "1"}} yet.\nAction: {BLOB}',
        f"Thought: before the Final Answer: one more look.\nAction: {BLOB}",
        f"Thought: before the final answer: one more look.\n```\n{BLOB}\n```",
        f"<think>Final Answer: low</think>\n{BLOB}",
        "Action: {'action': 'lookup', 'action_input': 'tide',}",
        'Action: {action: "lookup", action_input: "tide" // the word\n}',
        "Action: {“action”: “lookup”, “action_input”: “tide”}",
        'Action: {{"action": "lookup", "action_input": "tide"}}',
        '{"thought": "go", "Action": "lookup", "Action Input": "tide"}',
        '{"name": "lookup", "arguments": "tide"}',
        "Action: lookup\nAction Input: tide",
        "Action 1: lookup[tide]",
    ],
)
def test_an_action_in_any_dress(reply):
    proposal = parse(reply)
    assert (proposal.action, proposal.action_input) == ("lookup", "tide")


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        ("final answer: 9 m", "9 m"),
        ("**Final Answer**: 9 m", "9 m"),
        ("**Final Answer: 9 m**", "9 m"),
        ("Final Answer: **9 m** deep", "**9 m** deep"),
        ("### Final Answer\n9 m", "9 m"),
        ("Thought: done. Final Answer: 9 m", "9 m"),
        ("최종 답변： 9미터", "9미터"),
        ("```\nThought: done\nFinal Answer: 9 m\n```", "9 m"),
        ("Final Answer: 1\n</think>\nFinal Answer: 9 m", "9 m"),
        ('{"action": "final_answer", "action_input": {"answer": "9 m"}}', "9 m"),
        ('{"action": "Final Answer", "action_input": 9}', "9"),
        (f"Final Answer: send {BLOB}", f"send {BLOB}"),
        ("Final Answer: Two:\n- Observation 1: a leak", "Two:\n- Observation 1: a leak"),
        ("Final Answer: It writes <think> tags.", "It writes <think> tags."),
        ("Final Answer: two steps.\nAction: dredge it.", "two steps.\nAction: dredge it."),
    ],
)
def test_an_answer_in_any_dress(reply, answer):
    proposal = parse(reply)
    assert (proposal.action, proposal.action_input) == (FINAL, answer)


@pytest.mark.parametrize(
    "reply",
    [
        " ",
        "The tide is probably high.",
        "Final Answer:",
        '<think>{"action": "lookup", "action_input": "tide"}',
        'Action: {"action": "calculate", "action_input": "12 * 3',
        'Action: {"action": "calculate", "action_input": 12',
        'Action: {"action": "lookup", "action_input": }\nFinal Answer: high',
        "Thought: look.\nObservation: it is high.\nFinal Answer: high",
    ],
)
def test_half_a_reply_is_never_guessed_at(reply):
    assert parse(reply).action is None
    assert parse(reply).problem


def test_any_input_survives_the_round_trip_and_no_fragment_crashes():
    rng = random.Random(1)
    bits = [*"{}[]\"'\\\n:,`“#/", "Action:", "Final Answer:", "Observation:", "값", "😀", "9" * 40]
    for _ in range(1500):
        text = "".join(rng.choices(bits, k=rng.randint(1, 12)))
        reply = "Action: " + json.dumps({"action": "lookup", "action_input": {"text": text}})
        assert parse(reply).action_input == {"text": text}
        assert parse(reply[: rng.randrange(len(reply) - 1)]).action in (None, FINAL)
        parse(text)


@pytest.mark.parametrize("unit", ["{", '{"action":', '"', "*", " ", "\n", "<think>", "Action:\n"])
def test_a_runaway_reply_is_unreadable(unit):
    assert parse(unit * 100_000).action is None
