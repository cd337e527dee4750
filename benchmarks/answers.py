"""The keyless agent on the question sets. It keeps each run, and resumes after a stop.

    python benchmarks/answers.py SETS OUT [SET[:COUNT] ...] [--model M] [--tuned] [--show]

SETS is a folder of sets, each with questions.jsonl and pdfs/. OUT gets SET.jsonl, with a whole
response a line; use a new OUT for new code. The sets take turns, so a run that is stopped early has
a share of each. Every third file, or in a set of one file every third question, is put aside:
`--tuned` leaves those out, and `--show` prints the traces of the others.
"""

import argparse
import json
from collections import defaultdict
from dataclasses import asdict
from functools import cache
from pathlib import Path
from statistics import median

from reactcli import AgentRunner, Library
from reactcli.evaluation.measures import Record, tokens
from reactcli.evaluation.questions import read_questions

SETS = ["hotpot:50", "squad2", "tatqa", "korquad:50", "finance", "qasper"]
FROM_THE_WHOLE_LIBRARY = {"finance"}
BY_KIND = {"squad2", "tatqa", "finance"}


def chosen(folder, count, tuned):
    """Each question, and whether it is put aside."""
    questions = read_questions(folder / "questions.jsonl")
    files = sorted({question.file for question in questions})
    marked = [
        (question, question.file in files[2::3] if len(files) > 2 else at % 3 == 2)
        for at, question in enumerate(questions)
    ]
    return [pair for pair in marked if not (tuned and pair[1])][: int(count) if count else None]


def is_right(name, question, response):
    """For hotpot, some of the gold words in their order count: "Ida Marsh" for "Ida J. Marsh"."""
    record = Record(question, [], response["answer"], response["status"])
    said, gold = tokens(record.given), iter(tokens(question.answer or ""))
    is_short_form = name == "hotpot" and said and all(word in gold for word in said)
    return bool(record.correct or is_short_form)


def read(path):
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    return {entry["id"]: entry["response"] for entry in map(json.loads, lines)}


def show(name, question, response):
    mark = "RIGHT" if is_right(name, question, response) else "WRONG"
    print(f"\n{mark} {name} {question.id} {response['usage']['seconds']:.0f} s")
    print(f"Question: {question.question}")
    for step in response["steps"]:
        print(
            f"{step['thought']} -> {step['action']} {step['action_input']}\n{step['observation']}"
        )
    print(f"{response['thought']} -> {response['answer']}\nGold: {question.answer}")


def report_marks(answers):
    """`answers` has, for each, whether it is right, whether it is aside, and the response."""
    for kind, is_right in (("right", True), ("wrong", False)):
        for part in ("all", "aside"):
            chosen = [
                response
                for right, is_aside, response in answers
                if right == is_right
                and (is_aside or part == "all")
                and response["status"] != "not_found"
            ]
            unmarked = sum(
                not one["unsupported"] and all(c["verdict"] == "confirmed" for c in one["claims"])
                for one in chosen
            )
            faulted = sum(bool(one["unsupported"]) for one in chosen)
            print(f"  {kind}, {part}: {unmarked}/{len(chosen)} unmarked, {faulted} unsupported")


def report(sets, out, showing):
    rows, answers = defaultdict(list), defaultdict(list)
    for name, questions in sets.items():
        kept = read(out / f"{name}.jsonl")
        for question, is_aside in questions:
            if response := kept.get(question.id):
                row = f"{name}, {question.kind}" if name in BY_KIND else name
                right = is_right(name, question, response)
                searches = sum(step["action"] == "doc_search" for step in response["steps"])
                for label in (row, "all"):
                    rows[label].append((right, is_aside, searches, response["usage"]["seconds"]))
                    answers[label].append((right, is_aside, response))
                if showing and not is_aside:
                    show(name, question, response)
    for label, results in sorted(rows.items()):
        aside = [right for right, is_aside, *_ in results if is_aside]
        print(
            f"{label}: {sum(result[0] for result in results)}/{len(results)} right, "
            f"aside {sum(aside)}/{len(aside)}, "
            f"{sum(result[2] > 1 for result in results)} searched again, "
            f"median {median(result[3] for result in results):.0f} s"
        )
        report_marks(answers[label])


def run(sets, folder, out, model):
    @cache
    def library(name):
        opened = Library.open(name)
        opened.ingest(folder / name / "pdfs")
        return opened

    turns = [
        (at / len(questions), name, question)
        for name, questions in sets.items()
        for at, (question, _) in enumerate(questions)
    ]
    done = {name: read(out / f"{name}.jsonl") for name in sets}
    # Korean questions have an example of their own, so they go in runs, for the prompt cache.
    for _, name, question in sorted(turns, key=lambda turn: (int(turn[0] * 5), turn[1])):
        if question.id not in done[name]:
            document = None if name in FROM_THE_WHOLE_LIBRARY else question.file
            agent = AgentRunner.from_library(library(name), model, documents=document, save=False)
            entry = asdict(question) | {"response": agent.query(question.question).to_dict()}
            with (out / f"{name}.jsonl").open("a", encoding="utf-8") as file:
                print(json.dumps(entry, ensure_ascii=False, default=str), file=file)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("sets", nargs="*", default=SETS)
    parser.add_argument("--model", default="local")
    for flag in ("--tuned", "--show", "--report-only"):
        parser.add_argument(flag, action="store_true")
    given = parser.parse_args()
    named = (entry.partition(":") for entry in given.sets)
    sets = {name: chosen(given.folder / name, count, given.tuned) for name, _, count in named}
    given.out.mkdir(parents=True, exist_ok=True)
    if not given.report_only:
        run(sets, given.folder, given.out, given.model)
    report(sets, given.out, given.show)


if __name__ == "__main__":
    main()
