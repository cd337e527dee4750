"""Documents, their names, and how a user's words pick among them."""

import difflib
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from urllib.parse import unquote

from reactcli.document.calendar import Calendar
from reactcli.document.profile import DocumentProfile
from reactcli.errors import ReactError
from reactcli.language.words import contains
from reactcli.library.addresses import is_url, remembered
from reactcli.readers import formats

PIPED = "stdin:/"
"""How the path of a document from stdin starts."""
EMPTY = "The library is empty. Add a PDF with `reactcli ingest FILE.pdf`, or pass --pdf FILE.pdf."


@dataclass(frozen=True)
class Document:
    id: int
    key: str
    name: str
    paths: tuple[str, ...]
    sha256: str
    title: str
    language: str
    pages: int
    chunks: int
    unread: tuple[int, ...]
    pending: bool
    """Some chunks have no vector in the index yet, and are found by keywords alone."""
    reader: str = ""
    profile: DocumentProfile = field(default=DocumentProfile(), repr=False)
    author: str = ""
    """As the file's properties have it."""

    @property
    def calendar(self) -> Calendar:
        return self.profile.calendar

    @property
    def path(self) -> str:
        return self.paths[0]

    @property
    def is_drawable(self) -> bool:
        kind = formats.known().get(self.reader.partition(" ")[0])
        return not kind or kind.drawable


def is_address(path: str) -> bool:
    """It names no file."""
    return is_url(path) or path.startswith(PIPED)


def file_name(path: str) -> str:
    """An address without its query and its escapes. A file's path stays as it is."""
    return unquote(path.partition("?")[0]).rstrip("/") if is_url(path) else path


def _key(text: str) -> str:
    return unicodedata.normalize("NFC", text).replace("\\", "/").casefold()


def short_names(paths: list[str]) -> list[str]:
    """File names, each lengthened by as many folders as tell it from the others."""
    composed = (unicodedata.normalize("NFC", file_name(path)) for path in paths)
    parts = [path.replace("\\", "/").split("/") for path in composed]
    depths = [1] * len(paths)
    while True:
        names = ["/".join(part[-depth:]) for part, depth in zip(parts, depths, strict=True)]
        counts = Counter(names)
        twins = Counter(zip(names, map(tuple, parts), strict=True))
        shared = [
            i
            for i, name in enumerate(names)
            if counts[name] > twins[name, tuple(parts[i])] and depths[i] < len(parts[i])
        ]
        if not shared:  # what is left differs only in how its letters are composed
            return [
                f"{n} ({names[:at].count(n) + 1})" if n in names[:at] else n
                for at, n in enumerate(names)
            ]
        for index in shared:
            depths[index] += 1


def select(
    documents: list[Document], wanted: Iterable[str], whole_names: bool = False
) -> list[Document]:
    """The documents named by file names, paths, unique parts, globs or titles. None is all."""
    if not documents:
        raise ReactError(EMPTY)
    by_path = {path: [document] for document in documents for path in document.paths}
    chosen = [
        d
        for name in wanted
        for d in by_path.get(remembered(name)) or _matches(documents, name, whole_names)
    ]
    return list(dict.fromkeys(chosen)) or documents


def select_one(documents: list[Document], name: str) -> Document:
    found = select(documents, [name])
    if len(found) > 1:
        raise _ambiguous(name, found)
    return found[0]


def _matches(documents: list[Document], name: str, whole: bool) -> list[Document]:
    wanted = _key(name.strip())
    if not wanted or "\0" in wanted:
        raise ReactError("The document's name is empty. `reactcli list` shows the names.")
    absolute = _key(str(Path(name).resolve()))
    spellings = [
        (document, [_key(file_name(path)) for path in document.paths]) for document in documents
    ]

    def where(test: Callable[[str], bool]) -> list[Document]:
        return [document for document, paths in spellings if any(map(test, paths))]

    partly = not (whole and formats.by_name(wanted))
    found = (
        [document for document in documents if document.name == name]
        or [document for document in documents if str(Path(name).resolve()) in document.paths]
        or where(lambda path: path == absolute)
        or where(lambda path: path.endswith((f"/{wanted}", f"/{wanted}.pdf")))
        or where(lambda path: partly and wanted in path.rpartition("/")[2])
    )
    if not found and {*"*?["} & {*wanted}:
        pattern = f"*{wanted}" if "/" in wanted else wanted
        depth = slice(None) if "/" in wanted else slice(-1, None)
        found = where(lambda path: fnmatchcase("/".join(path.split("/")[depth]), pattern))
        if found:
            return found
    found = found or where(lambda path: partly and "/" in wanted and wanted in path)
    if not (found or whole):
        titled = [document for document in documents if contains(name, document.title)]
        found = [document for document in titled if contains(document.title, name)] or titled
    if len(found) > 1:
        raise _ambiguous(name, found)
    if not found:
        names = [document.name for document in documents]
        near = difflib.get_close_matches(name, names, 3, 0.5) or names[:5]
        raise ReactError(
            f"No document matches {name!r}. The nearest: {', '.join(near)}. "
            "`reactcli list` shows them all."
        )
    return found


def _ambiguous(name: str, found: list[Document]) -> ReactError:
    names = ", ".join(document.name for document in found[:8])
    return ReactError(f"{name!r} matches {len(found)} documents: {names}. Give more of the name.")
