"""`tune`. The training itself runs under `make test-extras`."""

import json
import time
from importlib.util import find_spec

import pytest

from reactcli.jobs.tune import lessons
from reactcli.models import downloads
from reactcli.models.to_gguf import FAMILIES
from reactcli.models.tokens import tokenizer
from tests.pdfs import ROOT

BASE = "HuggingFaceTB/SmolLM2-135M-Instruct"
has_extra = bool(find_spec("peft"))


def conversation(number):
    turns = [("user", f"Score {number}."), ("assistant", "Wrong."), ("user", "Again.")]
    messages = [{"role": role, "content": text, "weight": 0} for role, text in turns]
    return {"messages": [*messages, {"role": "assistant", "content": f"Final Answer: {number}0"}]}


def test_only_the_models_own_good_turns_are_learnt():
    folder = downloads.fetch(downloads.Published(BASE, ("tokenizer.json",)))
    encode = tokenizer(folder / "tokenizer.json", 100, special=False)
    made = [lessons.lesson(conversation(n // 2), encode, FAMILIES["llama"]) for n in range(40)]
    own = [made[2].tokens[at] for at in made[2].own]
    assert own == list(encode("Final Answer: 10<|im_end|>").ids)
    learnt, held = lessons.split(made)
    assert len(held) == 4 and not any(lesson in learnt for lesson in held)


def test_runs_of_the_releases_guided_protocol_are_not_learnt():
    old = {
        "messages": [{"role": "user", "content": "When?"}, {"role": "assistant", "content": "Done"}]
    }
    assert lessons.of_one_protocol([old, old, conversation(1)]) == ("guided", [conversation(1)])


def test_bad_input_is_named_before_any_work(cli, tmp_path):
    (tmp_path / "a.jsonl").write_text(json.dumps(conversation(1)) + "\n[1]\n")
    assert "line 2" in cli("tune", "--data", "a.jsonl").err
    assert cli("tune", "--out", "a.bin").code == cli("tune", "--base", "tiny").code == 2
    assert ("nothing to learn" if has_extra else '".[tune]"') in cli("tune").err


@pytest.mark.skipif(not has_extra, reason="needs the extra tune")
def test_it_resumes_after_a_kill_and_writes_a_model_that_runs(cli, spawn, tmp_path, home):
    (tmp_path / "a.jsonl").write_text("\n".join(json.dumps(conversation(n)) for n in range(40)))
    command = "tune", "--data", "a.jsonl", "--base", BASE, "--out", "a.gguf", "--json"
    process = spawn(*command)
    while not list(home.rglob("state.pt")):
        assert process.poll() is None, process.communicate()
        time.sleep(0.05)
    process.kill()
    result = cli(*command)
    assert "Resuming after step 1." in result.err
    assert result.json["loss_after"] < result.json["loss_before"] / 2
    assert not list(home.rglob("state.pt"))
    options = "--model", "local:a.gguf", "--tools", ROOT / "examples/score.py", "--max-steps", 1
    [first, *_] = cli("ask", "Score 4.", *options, "--json").json["steps"]
    assert first["action"] == "calculate_score"  # under guided's grammar, with no --protocol
