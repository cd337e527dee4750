"""A web page without its menus. Nothing that it links to is fetched."""

import re
from pathlib import Path

from w3lib.encoding import html_body_declared_encoding, read_bom

from reactcli.errors import ReadError
from reactcli.readers.flow import lines, markup
from reactcli.readers.flow.source import Flow, sections
from reactcli.textfiles import MAX_BYTES, decode

CHROME = """//nav | //dialog | //button[not(ancestor::h2 or ancestor::h3 or ancestor::h4)]
| //*[(@hidden or @aria-hidden="true") and not(@role="tabpanel" or @role="region")]
| //*[@role="navigation" or @role="banner" or @role="contentinfo"]
| //*[@role="search" or @role="dialog"]
| (//header | //footer)[not(ancestor::article or ancestor::main or ancestor::section)]"""
LINKED = 0.8
"""A block with this share of its text in links is a menu."""
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_STYLED = {
    "b": r"font-weight\s*:\s*(bold|[6-9]00)",
    "s": "line-through",
    "sup": r"align\s*:\s*super",
}


def read(path: str) -> Flow:
    if Path(path).stat().st_size > MAX_BYTES:
        raise ReadError(f"It is over the limit of {MAX_BYTES // 10**6} MB. Print it to PDF.")
    data = Path(path).read_bytes()
    declared = read_bom(data)[0] or html_body_declared_encoding(data)
    root = markup.parse(decode(data, declared).removeprefix("\ufeff"))
    title = lines.tidy(root.findtext(".//title") or "")
    styled = root.xpath("//body//*[@style]")
    hidden = [element for element in styled if _HIDDEN.search(element.get("style"))]
    menus = filter(_is_menu, root.xpath("//ul | //div[not(.//p or .//table)] | //aside"))
    for element in [*root.xpath(CHROME), *hidden, *menus]:
        # A page that was saved behind a dialog is hidden as a whole.
        holds_page = element.tag == "body" or element.xpath(".//h1 | .//main | .//article")
        if element.getparent() is not None and not holds_page:
            element.drop_tree()
    for element in (element for element in styled if element.tag in ("span", "font")):
        looks = (tag for tag, style in _STYLED.items() if re.search(style, element.get("style")))
        element.tag = next(looks, element.tag)
    parts = root.xpath("//main") or root.xpath('//*[@role="main"]') or [root]
    return Flow(sections([line for part in parts for line in markup.read(part)]), title)


def _is_menu(element: markup.Element) -> bool:
    links = element.findall(".//a")
    if len(links) < 3 or element.xpath("ancestor::table"):
        return False
    linked = sum(len("".join(link.text_content().split())) for link in links)
    return bool(linked >= LINKED * len("".join(element.text_content().split())))
