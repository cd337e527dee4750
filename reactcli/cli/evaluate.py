"""`reactcli eval`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from reactcli.cli import output
from reactcli.cli.options import AGENT, Json, flags
from reactcli.cli.progress import Bar
from reactcli.settings import Settings

LABELS = {
    "hit_at_1": "Page hit@1",
    "hit_at_5": "Page hit@5",
    "contains": "Contains",
    "numeric": "Numeric",
    "em": "EM",
    "f1": "F1",
    "declined_unanswerable": "Unanswerable, declined",
    "declined_answerable": "Answerable, wrongly declined",
    "cited_evidence": "Cited pages that are evidence",
    "steps": "Steps (median)",
    "model_calls": "Model calls (mean)",
    "tokens": "Tokens (mean)",
    "seconds": "Seconds (median)",
}


@flags(*AGENT)
def evaluate(
    settings: Settings,
    questions: Annotated[Path, typer.Argument(help="A JSON Lines file of questions.")],
    retrieval_only: Annotated[
        bool, typer.Option("--retrieval-only", help="Score search alone, with no chat model.")
    ] = False,
    whole_library: Annotated[
        bool, typer.Option("--whole-library", help="Search without the document's name.")
    ] = False,
    baseline: Annotated[
        bool, typer.Option("--baseline", help="Run the classic pipeline beside ours.")
    ] = False,
    limit: Annotated[int | None, typer.Option(min=1, help="Only the first so many.")] = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Do not resume an earlier run.")] = False,
    as_json: Json = False,
) -> int:
    """Score retrieval and answers on a question set."""
    from reactcli.evaluation import measures
    from reactcli.evaluation.runs import Evaluation

    job = Evaluation(questions, settings, retrieval_only, whole_library, baseline, limit)
    if job.model:
        job.model.announce()
    with Bar("pages") as bar:
        job.prepare(bar)
    with Bar("questions") as bar:
        results = job.run(bar, fresh)
    scores = {system: measures.report(records) for system, records in results.items()}
    if as_json:
        for system, records in results.items():
            scores[system]["records"] = [asdict(record) for record in records]
        output.emit(scores["reactcli"] | ({"baseline": scores["classic"]} if baseline else {}))
    else:
        _print(scores)
    return int(any(record.status == "failed" for record in results["reactcli"]))


def _shown(value: Any) -> str:
    if not isinstance(value, dict):
        return "" if value is None else f"{value:g}"
    return f"{value['share']:.0%} ({value['count']:g}/{value['of']})"


def _print(scores: dict[str, dict[str, Any]]) -> None:
    ours = scores["reactcli"]
    rows = [
        (label, *(_shown(score["measures"].get(name)) for score in scores.values()))
        for name, label in LABELS.items()
        if name in ours["measures"]
    ]
    output.table((f"{ours['questions']} questions", *scores), rows)
    if len(ours["by_kind"]) > 1:
        wanted = ("hit_at_5", "contains", "numeric", "declined_unanswerable")
        columns = [(s, n) for n in wanted if n in ours["measures"] for s in scores]
        headers = [LABELS[name] + " classic" * (system == "classic") for system, name in columns]
        rows = [
            (kind, *(_shown(scores[s]["by_kind"][kind].get(n)) for s, n in columns))
            for kind in ours["by_kind"]
        ]
        output.say("")
        output.table(("Kind", *headers), rows)
    for kind, failures in ours["failures"].items():
        output.say((f"\n{kind.capitalize()} ({len(failures)})", "bold"))
        for failure in failures:
            run = f" (run {failure['run']})" if failure["run"] else ""
            output.say(f"  {failure['id']}{run}: {failure['question'][:100]}")
