"""`reactcli remove`."""

import shlex
from typing import TYPE_CHECKING

from reactcli.cli import output
from reactcli.cli.options import LIBRARY, DocList, Json, Yes, flags, open_library
from reactcli.cli.progress import confirm
from reactcli.settings import Settings

if TYPE_CHECKING:
    from reactcli.library.documents import Document


@flags(*LIBRARY)
def remove(settings: Settings, docs: DocList, yes: Yes = False, as_json: Json = False) -> int:
    """Forget documents. The PDFs themselves stay."""
    library = open_library(settings)
    documents = library.to_remove(docs)
    names = [document.name for document in documents]
    if not confirm(f"Forget {', '.join(names)}?", yes):
        return output.fail("Nothing was removed.", 1)
    library.remove(document.path for document in documents)
    kept = _still_held(documents, library.store.name, bool(settings.chroma_url))
    if as_json:
        output.emit({"removed": names, "still_held": kept})
    else:
        output.say("\n".join(f"removed   {name}" for name in names))
    for place in kept:
        output.note(place, "yellow")
    return 0


def _still_held(documents: list["Document"], library: str, is_team: bool) -> list[str]:
    """Where their text may still be. Saved answers are the user's own work, so they stay."""
    from reactcli.history.log import Log

    places, runs = [], Log().runs(library=library)
    for document in documents:
        if count := sum(not set(document.paths).isdisjoint(run.paths) for run in runs):
            name = shlex.quote(document.name)
            places.append(
                f"Saved runs that quote {document.name}: {count}. "
                f"`reactcli log --doc {name} --delete` deletes them."
            )
    if is_team:
        places += [
            "The server has deleted the text, but it stays in the free space of Chroma's file "
            "until the server is stopped and `chroma vacuum --path FOLDER` is run there.",
            "Each colleague's cache is cleared by their next command. Their saved runs stay.",
        ]
    return places
