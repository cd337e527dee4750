"""The documents in a folder, without the files that only lie among them."""

import os
import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from reactcli.readers import formats

SOFTWARE = {".git", "pyproject.toml", "setup.py", "package.json", "pyvenv.cfg", "Cargo.toml"}
SOFTWARE |= {"Makefile", "CMakeLists.txt", "go.mod", "pom.xml"}
"""A folder that holds one of these is a program's."""
_ASSETS = re.compile(r"(.+)[_.-](?:files|Dateien|fichiers)")
"""The folder beside a saved web page."""
_BOILERPLATE = re.compile(
    r"(licen[sc]e|copying|requirements[\w-]*|robots)\.(txt|md)", re.IGNORECASE
)


@dataclass
class Folder:
    paths: list[Path] = field(default_factory=list)
    """The documents, and the folders that cannot be listed."""
    unread: Counter[str] = field(default_factory=Counter)
    """Documents of kinds that cannot be read, by their endings."""

    @property
    def remark(self) -> str:
        kinds = (f"{n} {kind} (save as {formats.SAVE_AS[kind]})" for kind, n in self.unread.items())
        return f"Not read: {', '.join(kinds)}." if self.unread else ""


def survey(top: Path, pdf_only: bool) -> Folder:
    """Links are followed once. Every PDF counts, wherever it lies."""
    found, seen, software, aside = Folder(), set(), set[Path](), set[Path]()
    unlisted: list[OSError] = []
    for root, folders, names in os.walk(top, onerror=unlisted.append, followlinks=True):
        if (real := os.path.realpath(root)) in seen:
            folders.clear()
            continue
        seen.add(real)
        here = Path(root)
        if SOFTWARE & {*folders, *names} or here.parent in software:
            software.add(here)
        folders[:] = sorted(set(folders) - {"__MACOSX"})
        is_aside = pdf_only or here in aside
        aside.update(here / name for name in folders if is_aside or _is_stray(name, names))
        for name in sorted(names):
            kind, path = formats.by_name(name), Path(os.path.realpath(here / name))
            if is_pdf(name):
                found.paths += [path] * (not name.startswith("._"))
            elif is_aside or name.startswith((".", "~$")) or _BOILERPLATE.fullmatch(name):
                continue
            elif kind and not (kind.in_software and here in software):
                found.paths.append(path)
            elif (ending := Path(name).suffix.lower()) in formats.SAVE_AS:
                found.unread[ending] += 1
    found.paths += (Path(error.filename) for error in unlisted)
    return found


def _is_stray(folder: str, beside: list[str]) -> bool:
    page = _ASSETS.fullmatch(folder)
    is_assets = page and {f"{page[1]}.html", f"{page[1]}.htm"} & {*beside}
    return bool(is_assets) or folder[0] == "." or folder in ("node_modules", "site-packages")


def is_pdf(name: str) -> bool:
    return name.lower().endswith(".pdf")
