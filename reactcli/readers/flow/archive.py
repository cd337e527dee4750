"""The zip of XML that an office file is, looked over before any library unpacks it."""

from pathlib import Path
from zipfile import BadZipFile, ZipFile

from lxml import etree

from reactcli.errors import ReadError

MAX_BYTES, MAX_XML, MAX_MEMBERS = 1_000_000_000, 100_000_000, 50_000
COMPOUND = b"\xd0\xcf\x11\xe0"
"""How the older formats start, and any office file that is locked."""


class _Discard:
    """libxml2 itself stops at 256 levels."""

    def doctype(self, *_: object) -> None:
        raise ReadError("Its XML declares entities, as no office file does. Save it again.")

    def close(self) -> None:
        """Nothing was built."""


def opened(path: str) -> ZipFile:
    try:
        archive = ZipFile(path)
    except BadZipFile:
        with Path(path).open("rb") as file:
            is_compound = file.read(4) == COMPOUND
        cause = "is locked, or in an older format" if is_compound else "is damaged or misnamed"
        raise ReadError(
            f"It {cause}. Open it, and save it as {Path(path).suffix} with no password."
        ) from None
    members = archive.infolist()
    markup = [m for m in members if m.filename.lower().endswith((".xml", ".rels", ".hpf"))]
    if (
        len(members) > MAX_MEMBERS
        or sum(member.file_size for member in members) > MAX_BYTES
        or sum(member.file_size for member in markup) > MAX_XML
    ):
        raise ReadError(
            f"It unpacks to more than the limit of {MAX_XML // 10**6} MB of text, "
            f"{MAX_BYTES // 10**9} GB or {MAX_MEMBERS:,} files. Split it."
        )
    for member in markup:
        try:
            if member.file_size:
                etree.parse(archive.open(member), etree.XMLParser(target=_Discard()))
        except etree.XMLSyntaxError as error:
            deep = "depth" in str(error)
            cause = "is nested over 256 levels deep" if deep else "is damaged or locked"
            raise ReadError(f"Its XML {cause}. Save it again, with no password.") from None
    return archive
