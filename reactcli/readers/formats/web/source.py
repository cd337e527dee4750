"""A web page without its menus. Nothing that it links to is fetched."""

import re

from w3lib.encoding import html_body_declared_encoding, read_bom

from reactcli.errors import ReadError
from reactcli.readers.flow import lines, markup
from reactcli.readers.flow.source import Flow, sections
from reactcli.readers.inputs import File, stream
from reactcli.readers.pages import Line
from reactcli.textfiles import MAX_BYTES, decode

CHROME = """//nav | //dialog | //button[not(ancestor::h2 or ancestor::h3 or ancestor::h4)]
| //*[(@hidden or @aria-hidden="true") and not(@role="tabpanel" or @role="region")]
| //*[@role="navigation" or @role="banner" or @role="contentinfo"]
| //*[@role="search" or @role="dialog"]
| (//header | //footer)[not(ancestor::article or ancestor::main or ancestor::section)]"""
LINKED, HEADLINE = 0.8, 4
"""A block with this share of its text in links is a menu, unless they have so many words each."""
_MAIN = '//main | //*[@role="main"]'
_INVISIBLE = re.compile(r"visibility\s*:\s*hidden", re.IGNORECASE)
_HIDDEN = re.compile(rf"display\s*:\s*none|{_INVISIBLE.pattern}", re.IGNORECASE)
_STYLED = {
    "b": r"font-weight\s*:\s*(bold|[6-9]00)",
    "s": "line-through",
    "sup": r"align\s*:\s*super",
}


def read(file: File) -> Flow:
    with stream(file) as content:
        data = content.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise ReadError(f"It is over the limit of {MAX_BYTES // 10**6} MB. Print it to PDF.")
    root = parsed(data)
    title = lines.tidy(root.findtext(".//title") or "")
    menus = filter(_is_menu, root.xpath("//ul | //div[not(.//p or .//table)] | //aside"))
    _drop([*root.xpath(CHROME), *menus])
    has_main = root.xpath(_MAIN)
    parts = (
        root.xpath(f"{_MAIN} | (//section | //article)[not(ancestor::aside)]")
        if has_main
        else [root]
    )
    outermost = [part for part in parts if not set(parts).intersection(part.iterancestors())]
    return Flow(sections([line for part in outermost for line in shown(part)]), title)


def parsed(data: bytes) -> markup.Element:
    declared = read_bom(data)[0] or html_body_declared_encoding(data)
    return markup.parse(decode(data, declared).removeprefix("\ufeff"))


def shown(root: markup.Element) -> list[Line]:
    """As its inline styles show it."""
    styled = root.xpath(".//*[@style]")
    for cell in (element for element in styled if element.tag in ("td", "th")):
        if _INVISIBLE.search(cell.get("style")):  # it keeps its place in the row
            cell[:], cell.text, cell.attrib["style"] = [], "", ""
    _drop([element for element in styled if _HIDDEN.search(element.get("style"))])
    for element in (element for element in styled if element.tag in ("span", "font")):
        looks = (tag for tag, style in _STYLED.items() if re.search(style, element.get("style")))
        element.tag = next(looks, element.tag)
    return markup.read(root)


def _drop(elements: list[markup.Element]) -> None:
    for element in elements:
        # A page that was saved behind a dialog is hidden as a whole.
        holds_page = element.tag == "body" or element.xpath(".//h1 | .//main | .//article")
        if element.getparent() is not None and not holds_page:
            element.drop_tree()


def _is_menu(element: markup.Element) -> bool:
    links = [link.text_content().split() for link in element.iter("a")]
    if len(links) < 3 or element.xpath("ancestor::table"):
        return False
    linked = sum(len(word) for words in links for word in words)
    is_short = sum(map(len, links)) < HEADLINE * len(links)
    return is_short and linked >= LINKED * len("".join(element.text_content().split()))
