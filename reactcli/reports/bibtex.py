"""Documents as BibTeX entries. A file does not say what kind of work it is, so each is `@misc`."""

import re
from collections import Counter
from collections.abc import Iterable

from reactcli.document.imprint import Imprint, surname
from reactcli.language.words import fold, plain
from reactcli.library.documents import Document

_ESCAPES = {ord(char): f"\\{char}" for char in "&%$#_"} | {
    ord("\\"): r"\textbackslash{}",
    ord("{"): r"\textbraceleft{}",
    ord("}"): r"\textbraceright{}",
    ord("~"): r"\textasciitilde{}",
    ord("^"): r"\textasciicircum{}",
}


def entries(works: Iterable[tuple[Document, Imprint]]) -> str:
    found, uses = [], Counter[str]()
    for document, imprint in works:
        name = imprint.surnames[0] if imprint.authors else document.name.rpartition(".")[0]
        key = f"{re.sub('[^a-z0-9]', '', fold(name))[:30] or 'work'}{imprint.year or ''}"
        uses[key] += 1
        fields = {
            "author": " and ".join(_escaped(_surname_first(name)) for name in imprint.authors),
            "title": f"{{{_escaped(document.title or document.name)}}}",  # it keeps its capitals
            "year": imprint.year,
            "doi": imprint.doi,
        }
        lines = "".join(f"  {field} = {{{value}}},\n" for field, value in fields.items() if value)
        found.append(f"@misc{{{key}{f'-{uses[key]}' if uses[key] > 1 else ''},\n{lines}}}")
    return "\n\n".join(found)


def _surname_first(name: str) -> str:
    given = name.removesuffix(surname(name)).strip()
    return f"{surname(name)}, {given}" if given else name


def _escaped(text: str) -> str:
    return " ".join(plain(text).split()).translate(_ESCAPES)
