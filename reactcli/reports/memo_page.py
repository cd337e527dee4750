"""A checked memo as HTML, with each claim beside its evidence, or as a sheet of findings."""

from pathlib import PurePath

from reactcli.checking.findings import Finding, Memo, Verdict
from reactcli.errors import ReactError
from reactcli.reports import web_page
from reactcli.reports.crops import Draw, Spot, crop
from reactcli.reports.sheets import Number, Value, Workbook, as_csv

FORMATS = ("html", "xlsx", "csv")
COLUMNS = {"figure": 18, "verdict": 13, "reason": 50, "claim": 60, "document": 28, "page": 6}
COLUMNS |= {"row": 32, "column": 26, "quote": 60, "kind": 8, "clause": 14, "by": 7}
COLOURS = dict(zip(Verdict, ("#d7f2dc", "#fdf0c2", "#fbd5d5", "#fbd5d5"), strict=True))


def render(memo: Memo, title: str, kind: str, draw: Draw) -> bytes:
    if kind == "html":
        return _html(memo, title, draw)
    rows: list[list[Value]] = [
        [
            *(f.figure, f.verdict, f.reason, claim.text, f.document or ""),
            Number.whole(f.page) if f.page else "",
            *(f.row or "", f.column or "", f.quote or "", f.kind, f.clause or "", f.by),
        ]
        for claim in memo.claims
        for f in claim.findings
    ]
    if kind == "csv":
        return as_csv([list(COLUMNS), *rows])
    book = Workbook()
    book.add_list("Findings", COLUMNS, rows)
    for at, finding in enumerate(memo.findings, 1):
        book.put(at, 1, finding.verdict, bg_color=COLOURS[finding.verdict], valign="top")
    return book.close()


def _html(memo: Memo, title: str, draw: Draw) -> bytes:
    def picture(found: Finding) -> dict[str, str]:
        if not (found.path and found.page):
            return {"url": "", "missing": ""}
        try:
            png = draw(Spot(found.path, found.page, found.quote or "", found.boxes))
        except ReactError as error:  # the reader has no use for the sender's folders
            return {"url": "", "missing": str(error).replace(found.path, PurePath(found.path).name)}
        return {"url": crop(png), "missing": ""}

    groups = [
        (v, [claim for claim in memo.claims if claim.verdict is v]) for v in reversed(Verdict)
    ]
    return web_page.render("memo", title, memo.text, memo=memo, groups=groups, picture=picture)
