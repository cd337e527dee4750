"""The zip of XML that an office file is, looked over before any library unpacks it."""

import posixpath
import re
from collections.abc import Callable
from io import BytesIO
from typing import Any
from urllib.parse import unquote
from zipfile import BadZipFile, ZipFile

from lxml import etree

from reactcli.errors import ReadError
from reactcli.readers.inputs import File, stream

MAX_BYTES, MAX_XML, MAX_MEMBERS = 1_000_000_000, 100_000_000, 50_000
COMPOUND = b"\xd0\xcf\x11\xe0"
"""How the older formats start, and any office file that is locked."""
_EPUB_XML = (".opf", "container.xml", "encryption.xml")
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")


class _Discard:
    """libxml2 itself stops at 256 levels."""

    def doctype(self, *_: object) -> None:
        raise ReadError("Its XML declares entities, as no office file does. Save it again.")

    def close(self) -> None:
        """Nothing was built."""


def opened(file: File, suffix: str) -> ZipFile:
    try:
        archive = ZipFile(BytesIO(file) if isinstance(file, bytes) else file)
    except BadZipFile:
        with stream(file) as content:
            is_compound = content.read(4) == COMPOUND
        cause = "is locked, or in an older format" if is_compound else "is damaged or misnamed"
        raise ReadError(f"It {cause}. Open it, and save it as {suffix} with no password.") from None
    members = archive.infolist()
    markup = [m for m in members if m.filename.lower().endswith((".xml", ".rels", ".hpf", ".opf"))]
    pages = [m for m in members if m.filename.lower().endswith(("html", ".htm", ".mht"))]
    if (
        len(members) > MAX_MEMBERS
        or sum(member.file_size for member in members) > MAX_BYTES
        or sum(member.file_size for member in markup + pages) > MAX_XML
    ):
        raise ReadError(
            f"It unpacks to more than the limit of {MAX_XML // 10**6} MB of text, "
            f"{MAX_BYTES // 10**9} GB or {MAX_MEMBERS:,} files. Split it."
        )
    for member in markup:
        try:
            # An e-book's chapters may be named .xml, and are read as HTML.
            if member.file_size and (suffix != ".epub" or member.filename.endswith(_EPUB_XML)):
                etree.parse(archive.open(member), etree.XMLParser(target=_Discard()))
        except etree.XMLSyntaxError as error:
            deep = "depth" in str(error)
            cause = "is nested over 256 levels deep" if deep else "is damaged or locked"
            raise ReadError(f"Its XML {cause}. Save it again, with no password.") from None
    return archive


def edited(archive: ZipFile, edit: Callable[[str, bytes], bytes] | None = None) -> ZipFile:
    """Its XML alone, in the names that libraries know. "Strict" files differ only in those."""
    data = BytesIO()
    with ZipFile(data, "w") as copy:
        for name in (name for name in archive.namelist() if name.endswith((".xml", ".rels"))):
            content = _STRICT.sub(
                rb"http://schemas.openxmlformats.org/\1/2006/", archive.read(name)
            )
            copy.writestr(name, edit(name, content) if edit else content)
    return ZipFile(data)


def part(archive: ZipFile, name: str) -> Any:
    """Its XML, or an empty element if there is none."""
    content = archive.read(name) if name in archive.NameToInfo else b""
    return etree.fromstring(content or b"<none/>")


def beside(name: str, target: str) -> str:
    """The part that a link in another part leads to."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), unquote(target))).lstrip("/")


def related(archive: ZipFile, name: str) -> dict[str, str]:
    """The parts that one links to, by id."""
    links = part(archive, beside(name, f"_rels/{posixpath.basename(name)}.rels"))
    return {link.get("Id"): beside(name, link.get("Target", "")) for link in links}
