"""An e-book's chapters, in the order of its spine."""

from reactcli.errors import ReadError
from reactcli.readers.flow import archive, lines
from reactcli.readers.flow.source import Flow, sections
from reactcli.readers.formats.web.source import parsed, shown
from reactcli.readers.inputs import File


def read(file: File) -> Flow:
    with archive.opened(file, ".epub") as book:
        name = archive.part(book, "META-INF/container.xml").xpath("string(//@full-path)")
        package = archive.part(book, name)
        items = {i.get("id"): archive.beside(name, i.get("href")) for i in package.iter("{*}item")}
        spine = dict.fromkeys(items.get(ref.get("idref"), "") for ref in package.iter("{*}itemref"))
        locked = archive.part(book, "META-INF/encryption.xml").xpath("//@URI")
        if any(archive.beside("", part) in spine for part in locked):
            raise ReadError("It is locked by rights management. Get a copy without that.")
        present = [part for part in spine if part in book.NameToInfo]
        found = [line for part in present for line in shown(parsed(book.read(part)))]
    warnings = ["Some of its chapters are missing from the file."] * (len(present) < len(spine))
    return Flow(sections(found), lines.tidy(package.findtext(".//{*}title") or ""), warnings)
