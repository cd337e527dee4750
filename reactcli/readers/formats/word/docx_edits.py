"""A Word file's XML, with what mammoth would misread or drop put in a form that it knows."""

from collections.abc import Callable

from lxml import etree

from reactcli.readers.flow import maths
from reactcli.readers.formats.word.list_numbers import Numbering
from reactcli.readers.formats.word.styles import Element, Styles, W, value

ALIKE = {"cr": "br", "ptab": "tab", "fldSimple": "smartTag"}
OUTLINE = "reactcli-outline-"
"""With its level, the style of a paragraph that is in Word's own outline."""


def edit(
    root: Element, styles: Styles, numbering: Numbering, keep: Callable[[Element], str]
) -> None:
    """`keep` takes a chart, a diagram or an embedded file, and gives text to hold its place."""
    _lift_boxes(root, keep)
    for element in root.iter(*(W + name for name in ALIKE)):
        element.tag = W + ALIKE[etree.QName(element).localname]
    for equation in list(root.iter("{*}oMathPara", "{*}oMath")):
        _become_run(equation, maths.linear(equation))
    for ruby in list(root.iter(f"{W}ruby")):
        base, reading = (text_of(ruby.find(W + name)) for name in ("rubyBase", "rt"))
        _become_run(ruby.getparent(), f"{base}({reading})")
    for choices in root.iter(f"{W}ddList"):
        entries = [entry.get(f"{W}val") for entry in choices.iter(f"{W}listEntry")]
        chosen = int(value(choices, "result") or value(choices, "default", "0"))
        field = next(choices.iterancestors(f"{W}r"))
        field.addprevious(_run("".join(entries[chosen : chosen + 1])))
    for row in root.iter(f"{W}tr"):
        for _ in range(min(64, int(value(row, "trPr/gridBefore", "0")))):
            row.find(f"{W}trPr").addnext(row.makeelement(f"{W}tc"))
    for paragraph in list(root.iter(f"{W}p")):
        label = numbering.next_label(paragraph)
        _apply_styles(paragraph, styles)
        if label:
            paragraph.insert(len(paragraph.findall(f"{W}pPr")), _run(f"{label} "))


def text_of(element: Element) -> str:
    found = () if element is None else element.iter(f"{W}t", f"{W}tab", f"{W}br", f"{W}p")
    return "".join(part.text or "" if part.tag == f"{W}t" else " " for part in found)


def _run(text: str) -> Element:
    run = etree.Element(f"{W}r")
    etree.SubElement(run, f"{W}t").text = text
    return run


def _become_run(element: Element, text: str) -> None:
    element.clear()
    element.tag, element[:] = f"{W}r", list(_run(text))


def _lift_boxes(root: Element, keep: Callable[[Element], str]) -> None:
    """What floats follows its paragraph. Word writes a box twice, once for older programs."""
    for either in list(root.iter("{*}AlternateContent")):
        if either.find(f"{{*}}Choice//{W}txbxContent") is not None:
            either[:] = either.findall("{*}Choice")[:1]
    floating = root.iter(f"{W}txbxContent", "{*}graphicData", f"{W}altChunk")
    for element in reversed(list(floating)):
        anchor = next(element.iterancestors(f"{W}p"), element)
        if element.tag == f"{W}txbxContent":
            for block in reversed(element):
                anchor.addnext(block)
        elif mark := keep(element):
            outermost = [*element.iterancestors(f"{W}tbl")][-1:] or [anchor]
            outermost[0].addnext(holder := etree.Element(f"{W}p"))
            holder.append(_run(mark))


def _apply_styles(paragraph: Element, styles: Styles) -> None:
    for run in list(paragraph.iter(f"{W}r")):
        if styles.of_run(run, paragraph, "vanish"):
            run.getparent().remove(run)
            continue
        marks = {
            "strike": styles.of_run(run, paragraph, "strike")
            or styles.of_run(run, paragraph, "dstrike")
        }
        marks["vertAlign"] = styles.of_run(run, paragraph, "vertAlign")
        for trait in (trait for trait in marks if marks[trait] and not value(run, f"rPr/{trait}")):
            if run.find(f"{W}rPr") is None:
                run.insert(0, run.makeelement(f"{W}rPr"))
            etree.SubElement(run.find(f"{W}rPr"), W + trait).set(f"{W}val", marks[trait])
    level, style = styles.of_paragraph(paragraph, "outlineLvl"), paragraph.find(f"{W}pPr/{W}pStyle")
    if level.isdecimal() and int(level) < 6 and style is not None:
        style.set(f"{W}val", OUTLINE + level)
