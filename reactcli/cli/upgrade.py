"""`reactcli upgrade`."""

from dataclasses import asdict

from reactcli.cli import output
from reactcli.cli.ingest import report, take_in
from reactcli.cli.options import LIBRARY, Json, Password, Yes, flags, open_library
from reactcli.cli.progress import confirm
from reactcli.settings import Settings

WARNING = "Colleagues cannot use the team's library again until they upgrade reactcli. Go on?"


@flags(*LIBRARY, "base_url", "embed_url", "ocr", "timeout")
def upgrade(
    settings: Settings, password: Password = None, yes: Yes = False, as_json: Json = False
) -> int:
    """Give a library the newest format, and read again what an older reader read."""
    library = open_library(settings)
    if library.store.is_held_back() and not confirm(WARNING, yes):
        return 1
    library.upgrade()
    results = take_in(library, library.rereadable(), password)
    waiting = [document.name for document in library.outdated()]
    if as_json:
        output.emit({"files": [asdict(result) for result in results], "waiting": waiting})
    else:
        report(results)
        left = f"These keep their older reading until you ingest their files: {', '.join(waiting)}."
        output.note(left if waiting else "The library is up to date.")
    return int(any(result.status == "failed" for result in results))
