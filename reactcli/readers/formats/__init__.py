"""The formats that can be read. To add one, add a module here that has a FORMAT.

Such a module is imported by every ingest, so it imports its libraries only in `open`.
"""

import pkgutil
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from reactcli.document.tables import Box
from reactcli.readers.inputs import File
from reactcli.readers.pages import About, Sheet

SAVE_AS = {".doc": ".docx", ".rtf": ".docx", ".pages": ".docx", ".hwp": ".hwpx"}
SAVE_AS |= {".ppt": ".pptx", ".odp": ".pptx", ".xls": ".xlsx", ".xlsb": ".xlsx", ".ods": ".xlsx"}
SAVE_AS |= {".numbers": ".xlsx", ".mht": ".html", ".mhtml": ".html", ".msg": ".eml"}
SAVE_AS |= {".heic": ".jpg"}
"""Documents that cannot be read, and the way out."""


class Source(Protocol):
    """An open file. It lives in a worker process, so it may crash or hang."""

    def describe(self) -> About: ...

    def read(self, number: int, address: Any, ocr: str, slow: Callable[[], None]) -> Sheet:
        """One page, by its entry in `About.pages`. `slow` is called before work such as OCR."""

    def draw(
        self, address: Any, quotes: list[str], boxes: list[Box], window: Box | None
    ) -> tuple[bytes, bool]:
        """A PNG of the window, or of the page with its marks, and whether each quote was found."""

    def close(self) -> None: ...


class Format(NamedTuple):
    name: str
    version: int
    """Raise it when files are read better, and `ingest` reads the stored ones again."""
    suffixes: tuple[str, ...]
    open: Callable[[File, str | None], Source]
    """Takes a file and a password."""
    recognises: Callable[[bytes], bool] = lambda head: False
    """Whether a file that starts with these bytes is one, whatever its name."""
    drawable: bool = False
    in_software: bool = False
    """Programs come with such files too, and those are no documents."""
    typed: bool = False
    """It is plain text, as a person types it."""

    @property
    def reader(self) -> str:
        return f"{self.name} {self.version}"


def by_source(package: str) -> Callable[[File, str | None], Source]:
    """The `open` of a format that takes no password, and whose `source.py` has a `read`."""
    return lambda file, password: import_module(f"{package}.source").read(file)


@cache
def known() -> dict[str, Format]:
    modules = (
        import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__)
    )
    return {module.FORMAT.name: module.FORMAT for module in modules}


def by_name(name: str) -> Format | None:
    return next((one for one in known().values() if name.lower().endswith(one.suffixes)), None)


def of_file(path: Path) -> Format | None:
    if named := by_name(path.name):
        return named
    with path.open("rb") as file:
        head = file.read(1024)
    return next((one for one in known().values() if one.recognises(head)), None)


def way_out(path: Path) -> str:
    if kind := SAVE_AS.get(path.suffix.lower()):
        return f"A {path.suffix.lower()} file cannot be read. Save it as {kind} or PDF first."
    return "This kind of file cannot be read. Export it to PDF first."


def is_outdated(reader: str) -> bool:
    name, _, version = reader.partition(" ")
    return name in known() and int(version) < known()[name].version
