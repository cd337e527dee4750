"""Reads a Word file from its XML, apart from the library that wrote it."""

import zipfile

from lxml import etree

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"


def part(path, name="document"):
    with zipfile.ZipFile(path) as file:
        return etree.fromstring(file.read(f"word/{name}.xml"))


def text(element, without=()):
    """A line a paragraph. `without` names the tracked changes to leave out."""
    tags, found = {W + name for name in without}, ""
    for paragraph in element.iter(f"{W}p"):
        for piece in paragraph.iter(f"{W}t", f"{W}delText"):
            if not any(above.tag in tags for above in piece.iterancestors()):
                found += piece.text or ""
        if not any(paragraph.find(f"{W}pPr/{W}rPr/{tag}") is not None for tag in tags):
            found += "\n"
    return found


def footnotes(path):
    notes = {note.get(f"{W}id"): text(note).strip() for note in part(path, "footnotes")}
    return [notes[mark.get(f"{W}id")] for mark in part(path).iter(f"{W}footnoteReference")]


def comments(path, *stories):
    """Each one's author, the words that it sits on, and what it says."""
    said = {one.get(f"{W}id"): one for one in part(path, "comments")}
    found, open_ = {}, set()
    for element in (e for name in ("document", *stories) for e in part(path, name).iter()):
        if element.tag == f"{W}commentRangeStart":
            open_.add(element.get(f"{W}id"))
        elif element.tag == f"{W}commentRangeEnd":
            open_.remove(element.get(f"{W}id"))
        elif element.tag == f"{W}t":
            found |= {n: found.get(n, "") + (element.text or "") for n in sorted(open_)}
    assert not open_
    assert found.keys() == said.keys()
    return [(said[n].get(f"{W}author"), on, text(said[n])) for n, on in found.items()]
