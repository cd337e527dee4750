"""A web page without its menus. Nothing that it links to is fetched."""

import re
from pathlib import Path

from bs4.dammit import UnicodeDammit

from reactcli.errors import ReadError
from reactcli.readers.flow import lines, markup
from reactcli.readers.flow.source import Flow, sections
from reactcli.textfiles import MAX_BYTES

CHROME = """//nav | //button | //dialog | //*[@hidden or @aria-hidden="true"]
| //*[@role="navigation" or @role="banner" or @role="contentinfo" or @role="search"]
| (//header | //footer)[not(ancestor::article or ancestor::main or ancestor::section or .//h1)]"""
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
    decoded = UnicodeDammit(Path(path).read_bytes(), user_encodings=["utf-8"], is_html=True)
    root = markup.parse(decoded.unicode_markup or "")
    title = lines.tidy(root.findtext(".//title") or "")
    styled = root.xpath("//body//*[@style]")
    hidden = [element for element in styled if _HIDDEN.search(element.get("style"))]
    menus = filter(_is_menu, root.xpath("//ul | //div[not(.//p or .//table)] | //aside"))
    for element in [*root.xpath(CHROME), *hidden, *menus]:
        if element.getparent() is not None and element.tag != "body":
            element.drop_tree()
    for element in (element for element in styled if element.tag in ("span", "font")):
        looks = (tag for tag, style in _STYLED.items() if re.search(style, element.get("style")))
        element.tag = next(looks, element.tag)
    main = root.xpath('//main | //*[@role="main"]')
    return Flow(sections(markup.read(main[0] if main else root)), title)


def _is_menu(element: markup.Element) -> bool:
    links = element.findall(".//a")
    if len(links) < 3 or element.xpath("ancestor::table"):
        return False
    linked = sum(len("".join(link.text_content().split())) for link in links)
    return bool(linked >= LINKED * len("".join(element.text_content().split())))
