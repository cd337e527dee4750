"""`reactcli log`."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any

import typer

from reactcli.cli import output
from reactcli.cli.options import Docs, Json, Yes, flags, open_library
from reactcli.cli.progress import confirm
from reactcli.document.places import place
from reactcli.errors import UsageError
from reactcli.settings import Settings

if TYPE_CHECKING:
    from reactcli.api.library import Library
    from reactcli.history.log import Run

Session = Annotated[str | None, typer.Option(help="Only this conversation.")]
Only = Annotated[str | None, typer.Option("--library", help="Only this library's runs.")]
Search = Annotated[str, typer.Option("--search", "-q", help="Only runs with this text.")]
Everything = Annotated[bool, typer.Option("--all", help="Every run.")]


@flags("chroma_url")
def log(
    settings: Settings,
    run: Annotated[str | None, typer.Argument(help="Replay this run: its id, or last.")] = None,
    search: Search = "",
    session: Session = None,
    only: Only = None,
    docs: Docs = None,
    limit: Annotated[int, typer.Option("--limit", "-n", min=1, help="The newest so many.")] = 20,
    everything: Everything = False,
    delete: Annotated[bool, typer.Option("--delete", help="Delete the chosen runs.")] = False,
    yes: Yes = False,
    as_json: Json = False,
) -> int:
    """List, search, replay and delete past runs."""
    from reactcli.history.log import Log

    saved = Log()
    if delete and not (run or search or session or only or docs or everything):
        raise UsageError("Say which runs: an id, --search, --session, --doc or --all.")
    most = -1 if delete or everything or docs else min(limit, 2**62)
    runs = [saved.find(run)] if run else saved.runs(search, most, session=session, library=only)
    runs = [
        found for found in runs if not docs or any(map(_followed(found, settings).quotes, docs))
    ]
    if delete:
        if runs and not confirm(f"Delete {len(runs)} runs?", yes):
            return output.fail("Nothing was deleted.", 1)
        saved.delete(runs)
        output.emit({"deleted": len(runs)}) if as_json else output.say(f"Deleted {len(runs)} runs.")
    elif as_json:
        records = [_record(found, settings) for found in runs]
        output.emit(records[0] if run else {"runs": records})
    elif run:
        _replay(runs[0], settings)
    else:
        _list(runs, settings)
    return 0


def library_of(name: str, settings: Settings) -> "Library":
    return open_library(replace(settings, library=name))


def _followed(run: "Run", settings: Settings) -> "Run":
    """With the paths that its documents have now."""
    cited = run.response.citations
    now = map(library_of(run.library, settings).source_of, cited) if cited else ()
    return replace(run, paths=(*run.paths, *(p for d in now if d for p in d.paths)))


def changed_pages(run: "Run", settings: Settings) -> list[str]:
    cited = run.response.citations
    changed = filter(library_of(run.library, settings).has_changed, cited) if cited else ()
    return list(dict.fromkeys(place(c.document, c.page, None) for c in changed))


def _record(run: "Run", settings: Settings) -> dict[str, Any]:
    about = {"started": run.started, "library": run.library, "session": run.session}
    return run.response.to_dict() | about | {"changed_pages": changed_pages(run, settings)}


def _replay(run: "Run", settings: Settings) -> None:
    from reactcli.cli import answer_view, trace

    response = run.response
    output.say((f"{response.run}, {run.started}, {response.model}, {response.status}", "dim"))
    output.say(("Question: ", "bold"), f"{response.question}\n")
    trace.replay(response)
    answer_view.print_response(response, False, True)
    if changed := changed_pages(run, settings):
        output.say((f"Changed since this answer: {'; '.join(changed)}. Ask again.", "yellow"))


def _list(runs: list["Run"], settings: Settings) -> None:
    from datetime import datetime

    if not runs:
        return output.note("No runs found.")
    rows = [
        (
            run.response.run,
            f"{datetime.fromisoformat(run.started).astimezone():%Y-%m-%d %H:%M}",
            run.response.status + ", cited page changed" * bool(changed_pages(run, settings)),
            " ".join(run.response.question.split())[:200],
        )
        for run in runs
    ]
    output.table(("Run", "When", "Status", "Question"), rows)
