"""The pages that numbers, ranges, `last` or a printed label stand for."""

import re

from reactcli.document.blocks import Page
from reactcli.document.places import HEADING, SHEET, SLIDE
from reactcli.errors import ReactError, UsageError
from reactcli.library.catalog import Catalog
from reactcli.library.documents import Document


def choose_pages(
    catalog: Catalog, document: Document, pages: int | str | None, label: str | None = None
) -> list[Page]:
    """With neither pages nor a label, all of them."""
    if pages is None and label is not None:
        labels = (opening + label.strip() for opening in ("", HEADING, SHEET, SLIDE))
        found = [page for typed in labels for page in catalog.labelled(document.id, typed)]
        if not found:
            raise ReactError(
                f"No page of {document.name} is printed as {label!r}. "
                f"Go by position: it has pages 1 to {document.pages}."
            )
        pages = found[0]
    ranges = str("1-last" if pages is None else pages).split(",")
    chosen = {page.number: page for part in ranges for page in _range(catalog, document, part)}
    return list(chosen.values())


def _range(catalog: Catalog, document: Document, pages: str) -> list[Page]:
    typed = pages.lower().replace("last", str(document.pages))
    match = re.fullmatch(r"\s*(-?\d{1,9})(?:\s*[-–~]\s*(\d{1,9}))?\s*", typed)
    if not match or int(match[2] or match[1]) < int(match[1]):
        raise UsageError(f"{pages!r} is not a page. Write a number, a range such as 3-9, or last.")
    first, last = int(match[1]), min(int(match[2] or match[1]), document.pages)
    if not 1 <= first <= document.pages:
        raise ReactError(
            f"{document.name} has no page {first}. It has pages 1 to {document.pages}."
        )
    return catalog.pages(document.id, first, last)
