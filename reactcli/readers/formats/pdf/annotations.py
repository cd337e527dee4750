"""What lies on top of a page: filled-in fields, typed text, comments, and marks that strike out."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from reactcli.document.tables import Box
from reactcli.readers.formats.pdf import bare
from reactcli.readers.formats.pdf.drawing import Drawing, Matrix, Patch
from reactcli.readers.layout.marks import Entry, Rule

BOXES = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
CHOICES = (raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)
COVERS = (raw.FPDF_ANNOT_SQUARE, raw.FPDF_ANNOT_FREETEXT, raw.FPDF_ANNOT_STAMP)
UNSHOWN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
MAX_ANNOTATIONS = 2000


class Annotations(NamedTuple):
    entries: list[Entry]
    comments: list[str]


def read(page: pdfium.PdfPage, drawing: Drawing) -> Annotations:
    """Their strokes and patches join the drawing's."""
    found, matrix = Annotations([], []), drawing.page.matrix
    for note in each(page):
        kind = raw.FPDFAnnot_GetSubtype(note)
        if (
            kind in (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP)
            or raw.FPDFAnnot_GetFlags(note) & UNSHOWN
        ):
            continue
        edges = raw.FS_RECTF()
        raw.FPDFAnnot_GetRect(note, edges)
        box = matrix.box(edges.left, edges.bottom, edges.right, edges.top)
        said = bare.text(raw.FPDFAnnot_GetStringValue, note, b"Contents")
        if kind in COVERS:
            drawing.patches.append(Patch(box, len(drawing.order) + 1, (0, 0, 0, 255)))
        if kind == raw.FPDF_ANNOT_STRIKEOUT:
            lines = _quads(note, matrix) or [box]
            drawing.across.extend(Rule((b[1] + b[3]) / 2, b[0], b[2]) for b in lines)
        if kind == raw.FPDF_ANNOT_WIDGET and page.formenv:
            found.entries.extend(_field(page.formenv, note, box))
        elif kind == raw.FPDF_ANNOT_FREETEXT and said:
            found.entries.append(Entry(said, box, "Comment", typed=True))
        elif said:
            found.comments.append(f"Comment: {said}")
    return found


def each(page: pdfium.PdfPage) -> Iterator[Any]:
    for index in range(min(raw.FPDFPage_GetAnnotCount(page.raw), MAX_ANNOTATIONS)):
        note = raw.FPDFPage_GetAnnot(page.raw, index)
        try:
            yield note
        finally:
            raw.FPDFPage_CloseAnnot(note)


def _field(form: Any, note: Any, box: Box) -> list[Entry]:
    kind = raw.FPDFAnnot_GetFormFieldType(form, note)
    name = bare.text(raw.FPDFAnnot_GetFormFieldAlternateName, form, note)
    name = name or bare.text(raw.FPDFAnnot_GetFormFieldName, form, note)
    if kind in BOXES:
        return [Entry("☑" if raw.FPDFAnnot_IsChecked(form, note) else "☐", box, name, tick=True)]
    value = bare.text(raw.FPDFAnnot_GetFormFieldValue, form, note)
    if kind in CHOICES:  # the stored value may be a code for what is shown
        options = range(min(raw.FPDFAnnot_GetOptionCount(form, note), MAX_ANNOTATIONS))
        chosen = (n for n in options if raw.FPDFAnnot_IsOptionSelected(form, note, n))
        value = (
            ", ".join(bare.text(raw.FPDFAnnot_GetOptionLabel, form, note, n) for n in chosen)
            or value
        )
    secret = raw.FPDFAnnot_GetFormFieldFlags(form, note) & raw.FPDF_FORMFLAG_TEXT_PASSWORD
    return [Entry(value, box, name)] if value and not (secret and kind not in CHOICES) else []


def _quads(note: Any, matrix: Matrix) -> list[Box]:
    boxes, quad = [], raw.FS_QUADPOINTSF()
    for index in range(min(raw.FPDFAnnot_CountAttachmentPoints(note), MAX_ANNOTATIONS)):
        raw.FPDFAnnot_GetAttachmentPoints(note, index, quad)
        xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
        boxes.append(matrix.box(min(xs), min(ys), max(xs), max(ys)))
    return boxes
