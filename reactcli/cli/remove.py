"""`reactcli remove`."""

from reactcli.cli import output
from reactcli.cli.options import LIBRARY, DocList, Json, Yes, flags, open_library
from reactcli.cli.progress import confirm
from reactcli.settings import Settings


@flags(*LIBRARY)
def remove(settings: Settings, docs: DocList, yes: Yes = False, as_json: Json = False) -> int:
    """Forget documents. The PDFs themselves stay."""
    library = open_library(settings)
    documents = library.to_remove(docs)
    names = [document.name for document in documents]
    if not confirm(f"Forget {', '.join(names)}?", yes):
        return output.fail("Nothing was removed.", 1)
    library.remove(document.path for document in documents)
    if as_json:
        output.emit({"removed": names})
    else:
        output.say("\n".join(f"removed   {name}" for name in names))
    output.note(
        "Saved runs may still quote the text. `reactcli log --doc NAME --delete` deletes those."
    )
    return 0
