"""A small model before and after `tune`, on household games that it has not seen.

    python -m benchmarks.tuning [BASE]

It needs the extras `games` and `tune`. The runs to learn from are walkthroughs, which a script
plays through the agent on the real engine. Their houses are not those of the test.
"""

import json
import os
import sys
import tempfile
import time
from pathlib import Path

from langchain_core.language_models import FakeListChatModel

from benchmarks.acting import episodes, play
from examples.household import Chore, build
from reactcli import AgentRunner

HOUSES, CHORES, TESTS = range(1000, 1030), 10, 20
SETTINGS = {"protocol": "json", "max_steps": 10, "context": 1536}


def walk_through(chore):
    blobs = ({"action": "do", "action_input": {"command": c}} for c in chore.walkthrough())
    script = FakeListChatModel(responses=[f"Action:\n```json\n{json.dumps(b)}\n```" for b in blobs])
    assert play(chore.tools, chore.task, script, **SETTINGS)[0] == 1


def score(model, starts):
    rewards, runs = zip(*(play(*s(), model, save=False, **SETTINGS) for s in starts), strict=True)
    replies = [step for steps in runs for step in steps if step.by == "model"]
    parsed = sum(step.action is not None for step in replies)
    print(
        f"{model}: {sum(rewards):.0f} of {TESTS} won; {parsed} of {len(replies)} replies parse",
        flush=True,
    )


def main(folder, base="HuggingFaceTB/SmolLM2-135M-Instruct"):
    os.environ["REACTCLI_HOME"] = folder
    for game in (build(seed, folder) for seed in HOUSES):
        for seed in range(CHORES):
            walk_through(Chore(game, seed))
    starts, started = episodes("games", TESTS, folder), time.monotonic()
    tuned = AgentRunner.tune(Path(folder, "tuned.gguf"), base=base)
    print(f"{tuned} in {time.monotonic() - started:.0f} s", flush=True)
    score(tuned.model, starts)
    score(tuned.base, starts)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch, *sys.argv[1:])
