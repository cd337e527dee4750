"""What a paragraph or a run has from its style, which mammoth does not look up."""

from collections.abc import Iterator
from typing import Any

Element = Any
W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"


def value(element: Element, path: str, default: str = "") -> str:
    """Of a child, such as "numPr/ilvl". One that has no value is switched on."""
    found = None if element is None else element.find("/".join(W + tag for tag in path.split("/")))
    return default if found is None else str(found.get(f"{W}val", "1"))


class Styles:
    def __init__(self, root: Element) -> None:
        self._styles = {style.get(f"{W}styleId"): style for style in root.iter(f"{W}style")}

    def chain(self, name: str) -> Iterator[Element]:
        """The style, and those that it is based on."""
        seen = set()
        while name in self._styles and name not in seen:
            seen.add(name)
            yield self._styles[name]
            name = value(self._styles[name], "basedOn")

    def of_paragraph(self, paragraph: Element, path: str) -> str:
        holders = paragraph, *self.chain(value(paragraph, "pPr/pStyle"))
        return next(filter(None, (value(holder, f"pPr/{path}") for holder in holders)), "")

    def of_run(self, run: Element, paragraph: Element, trait: str) -> str:
        names = value(run, "rPr/rStyle"), value(paragraph, "pPr/pStyle")
        holders = run, *self.chain(names[0]), *self.chain(names[1])
        found = next(filter(None, (value(holder, f"rPr/{trait}") for holder in holders)), "")
        return "" if found in ("0", "false", "off") else found
