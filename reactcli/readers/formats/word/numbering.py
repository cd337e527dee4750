"""The numbers that Word puts before clauses and headings, which the file does not hold."""

import re
from collections import defaultdict
from typing import Any

from lxml import etree

ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
ROMAN |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}
ALPHABETS = {"Letter": "abcdefghijklmnopqrstuvwxyz", "ganada": "가나다라마바사아자차카타파하"}


def write_numbers(root: Any, numbering: Any) -> None:
    """Each numbered paragraph gets its number as text, and is no longer a list's item."""
    w = f"{{{etree.QName(root).namespace}}}"

    def value(element: Any, name: str, default: str = "") -> str:
        found = None if element is None else element.find(w + name)
        return default if found is None else str(found.get(f"{w}val", default))

    schemes = {a.get(f"{w}abstractNumId"): a for a in numbering.iter(f"{w}abstractNum")}
    lists: Any = {num.get(f"{w}numId"): num for num in numbering.iter(f"{w}num")}
    counts: dict[str, dict[int, int]] = defaultdict(dict)
    for mark in root.findall(f".//{w}p/{w}pPr/{w}numPr"):
        num, depth = lists.get(value(mark, "numId")), int(value(mark, "ilvl", "0"))
        name, paragraph = value(num, "abstractNumId"), mark.getparent().getparent()
        levels = schemes[name].findall(f"{w}lvl") if name in schemes else []
        is_deleted = paragraph.find(f"{w}pPr/{w}rPr/{w}del") is not None
        if (
            is_deleted
            or depth >= len(levels)
            or value(levels[depth], "numFmt") in ("bullet", "none")
        ):
            continue
        restarts = num.find(f".//{w}startOverride") is not None
        count = counts[f"list {value(mark, 'numId')}" if restarts else name]
        starts = [int(value(level, "start", "1")) for level in levels]
        for override in num.iterfind(f"{w}lvlOverride[@{w}ilvl='{depth}']"):
            starts[depth] = int(value(override, "startOverride", str(starts[depth])))
        count[depth] = count.get(depth, starts[depth] - 1) + 1
        for deeper in [level for level in count if level > depth]:
            del count[deeper]
        label = value(levels[depth], "lvlText")
        for at, level in enumerate(levels[: depth + 1]):
            spelled = _spelled(count.get(at, starts[at]), value(level, "numFmt"))
            label = label.replace(f"%{at + 1}", spelled)
        run = paragraph.makeelement(f"{w}r")
        etree.SubElement(run, f"{w}t").text = f"{label} "
        mark.getparent().addnext(run)
        mark.find(f"{w}numId").set(f"{w}val", "0")


def _spelled(number: int, style: str) -> str:
    kind, text = re.sub("^(lower|upper)", "", style), ""
    if letters := ALPHABETS.get(kind):
        text = letters[(number - 1) % len(letters)]
    for sign, worth in ROMAN.items() if kind == "Roman" and number < 4000 else ():
        text, number = text + sign * (number // worth), number % worth
    return (text.upper() if style.startswith("upper") else text) or str(number)
