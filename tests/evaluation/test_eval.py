import json

import pytest

from reactcli.evaluation.measures import Record, measure
from reactcli.evaluation.questions import Question
from tests.pdfs import ENGLISH, ROOT
from tests.server import Fault, act, final

FIND = act("lookup", "Kittiwake")
QUESTIONS = [
    {"question": "When did the electric ferry start?", "answer": 2022, "pages": [2]},
    {"question": "What is the electric ferry called?", "answer": "the Kittiwake", "pages": [2]},
    {"question": "What does the pilot earn?", "answer": None},
]


@pytest.fixture
def questions(tmp_path):
    path = tmp_path / "q.jsonl"
    path.write_text("".join(json.dumps(q | {"file": str(ENGLISH)}) + "\n" for q in QUESTIONS))
    return path


def counts(data):
    return {k: (v["count"], v["of"]) for k, v in data["measures"].items() if isinstance(v, dict)}


def test_scores_failures_and_resuming(cli, server, questions):
    server.script(FIND, final("In 2022 [1]."), Fault(401), Fault(401))
    assert cli("eval", questions).code == 1
    server.script(FIND, final("Skerry [1]"), final("NOT FOUND"))
    data = cli("eval", questions, "--json").json
    assert counts(data) == {
        "hit_at_1": (2, 2),
        "hit_at_5": (2, 2),
        "contains": (1, 2),
        "em": (0, 2),
        "f1": (0.7, 2),
        "declined_unanswerable": (1, 1),
        "declined_answerable": (0, 2),
        "cited_evidence": (2, 2),
    }
    [wrong] = data["failures"]["page found but answer wrong"]
    assert "Skerry" in cli("log", wrong["run"]).out
    assert len(cli("export", "--format", "finetune").lines) == 1
    assert cli("list", "--json").json["documents"] == []


def test_retrieval_of_the_samples_beside_the_baseline(cli, server):
    options = ("--retrieval-only", "--baseline", "--whole-library")
    result = cli("eval", ROOT / "sample_docs/questions.jsonl", *options)
    assert "100% (7/7)" in next(line for line in result.out.splitlines() if "hit@5" in line)
    assert ("classic" in result.out, "multi-hop" in result.out, server.requests) == (True, True, [])


def test_the_baseline_agent_runs_on_the_same_model(cli, server, questions):
    server.script(final("No idea."), act("doc_search", "electric ferry"), final("2022"))
    data = cli("eval", questions, "--baseline", "--limit", 1, "--json").json
    assert (counts(data)["contains"], counts(data["baseline"])["contains"]) == ((0, 1), (1, 1))
    assert "Kittiwake" in server.prompt()


def test_a_set_as_people_save_it(cli, questions):
    clean = counts(cli("eval", questions, "--retrieval-only", "--json").json)
    text = questions.read_text()
    questions.write_text(text.replace("\n", ",\r\n\r\n").replace("[2]", '"2"'), encoding="utf-16")
    assert counts(cli("eval", questions, "--retrieval-only", "--json").json) == clean
    questions.write_text(text.replace('"the Kittiwake"', "oops"))
    assert "line 2" in cli("eval", questions).err


@pytest.mark.parametrize(
    ("gold", "answer", "holds", "numeric"),
    [
        ("15", "It was 1.5.", 0, 0),
        ("3.7", "-3.7", 0, 0),
        ("-3.7", "It fell by 3.7%.", 1, 1),
        ("$1,366", "$1.37 million", 0, 1),
        ("468", "It went from 468 to 500, a change of 32.", 1, 0),
        ("32", "500 - 468 = 32", 1, 1),
        ("32", "32, since 500 - 468 = 32 and 500 / 2 = 250", 1, 1),
        ("(12.5)%", "A 12.5% decrease in 2019.", 1, 1),
        ("0.125", "12.5%", 0, 1),
        ("$2 million", "$2 billion", 0, 0),
        ("41.5", "In FY2019 it was $41,500 thousand.", 0, 1),
        ("1,200", "1,200억 원입니다.", 1, 1),
    ],
)
def test_a_figure_counts_with_its_point_and_its_sign(gold, answer, holds, numeric):
    asked = Question("1", "What was the change?", gold, False, None, (), "")
    scores = measure([Record(asked, [], answer, "answered")])
    assert (scores["contains"]["count"], scores["numeric"]["count"]) == (holds, numeric)
