"""A workbook's XML, with what openpyxl would misread put in a form that it knows."""

import re
from collections.abc import Callable
from typing import Any
from zipfile import ZipFile

from lxml import etree

from reactcli.language.words import RAISE
from reactcli.readers.flow import archive, lines

UNCALCULATED = "(not calculated)"
EAST_ASIAN = dict.fromkeys(map(str, (*range(27, 37), *range(50, 59))), "14") | {
    "32": "20",
    "33": "21",
}
"""Built-in formats for dates and times, to the nearest that openpyxl has."""
_RESULT = re.compile(rb"(?:</(?:\w+:)?f>|<(?:\w+:)?f [^>]*/>)\s*<(?:\w+:)?v>(?!0?<)")
_TO_EDIT = re.compile(rb"<(?:\w+:)?(?:f|rPr|cellXfs)[ >]")


def editor(book: ZipFile) -> Callable[[str, bytes], bytes]:
    """A program that cannot calculate saves each result as 0, and leaves the work to Excel."""
    asks = archive.part(book, "xl/workbook.xml").xpath("//@fullCalcOnLoad[.='1' or .='true']")
    sheets = (name for name in book.namelist() if name.startswith("xl/worksheets/"))
    zero_is_none = bool(asks) and not any(_RESULT.search(book.read(name)) for name in sheets)

    def edit(name: str, content: bytes) -> bytes:
        if not re.match("xl/(worksheets/|styles|sharedS)", name) or not _TO_EDIT.search(content):
            return content
        root = etree.fromstring(content)
        _map_formats(root)
        _write_marks(root)
        for formula in root.iterfind("{*}sheetData/*/*/{*}f"):
            cell, value = formula.getparent(), formula.getparent().findtext("{*}v")
            if (not value and cell.get("t") != "str") or (value == "0" and zero_is_none):
                cell[:], cell.attrib["t"] = [], "str"
                etree.SubElement(cell, f"{formula.tag[:-1]}v").text = UNCALCULATED
        return bytes(etree.tostring(root))

    return edit


def _map_formats(root: Any) -> None:
    own = {defined.get("numFmtId") for defined in root.iterfind("{*}numFmts/*")}
    for style in root.iterfind("{*}cellXfs/*"):
        if style.get("numFmtId") in EAST_ASIAN.keys() - own:
            style.set("numFmtId", EAST_ASIAN[style.get("numFmtId")])


def _write_marks(root: Any) -> None:
    """For raised and struck-out parts of a cell's text."""
    for run in root.iter("{*}r"):
        if (text := run.find("{*}t")) is not None and text.text:
            if run.find("{*}rPr/{*}vertAlign[@val='superscript']") is not None:
                text.text = text.text.translate(RAISE)
            if any(s.get("val") not in ("0", "false") for s in run.iterfind("{*}rPr/{*}strike")):
                text.text = lines.struck(text.text)
