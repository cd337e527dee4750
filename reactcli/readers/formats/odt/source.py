"""An OpenDocument text, as it reads with every tracked change accepted. It is turned into HTML."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from html import escape

from reactcli.readers.flow import archive, markup, maths
from reactcli.readers.flow.counting import count_on, spelled
from reactcli.readers.flow.markup import NOTE, TITLE, Element
from reactcli.readers.flow.source import Flow, sections
from reactcli.readers.formats.pdf.glyphs import symbols
from reactcli.readers.inputs import File

TAGS = {"table": "table", "table-header-rows": "thead", "table-row": "tr", "ruby-text": "rt"}
SILENT = """tracked-changes covered-table-cell table-of-content creator date creator-initials number
forms page-number page-count hidden-paragraph binary-data title desc""".split()
MAX_REPEATS = 100


def read(file: File) -> Flow:
    with archive.opened(file, ".odt") as package:
        content, styles = archive.part(package, "content.xml"), archive.part(package, "styles.xml")
        writer = _Writer([styles, content], lambda name: archive.part(package, name))
        margins = dict.fromkeys(
            f'<p class="{NOTE}">{_name(margin)[:6].title()}: {escape(said)}</p>'
            for margin in styles.iterfind("{*}master-styles/*/*")
            if (said := markup.parse(writer.inside(margin)).text_content().strip())
        )
        body = "".join(writer.inside(text) for text in content.iterfind("{*}body/{*}text"))
    return Flow(sections(markup.read(markup.parse("".join(margins) + body))))


def _name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _traits(element: Element) -> dict[str, str]:
    return {name.rpartition("}")[2]: value for name, value in element.items()}


class _Writer:
    def __init__(self, roots: list[Element], part: Callable[[str], Element]) -> None:
        named = (
            s for root in roots for s in root.iter("{*}style", "{*}list-style", "{*}outline-style")
        )
        self._styles = {
            "" if _name(style) == "outline-style" else _traits(style).get("name"): style
            for style in named
        }
        self._part, self._notes = part, list[str]()
        self._counts: dict[str, dict[int, int]] = defaultdict(dict)
        self._list, self._depth, self._label = "", 0, ""

    def inside(self, element: Element) -> str:
        parts = (self._html(child) + escape(child.tail or "") for child in element)
        return escape(element.text or "") + "".join(parts)

    def _html(self, element: Element) -> str:
        name, traits = _name(element), _traits(element)
        looks = dict(reversed(list(self._looks(traits.get("style-name")))))
        if name in SILENT or "none" in (looks.get("display"), traits.get("display")):
            return ""
        if name in ("s", "tab", "line-break"):
            return "<br>" if name == "line-break" else " "
        if name == "object":
            formula = self._part(archive.beside("", f"{traits.get('href')}/content.xml"))
            return escape(maths.linear(formula)) if _name(formula) == "math" else ""
        if name in ("note", "annotation", "text-box"):
            return self._set_aside(element, name)
        if name == "list":
            return self._listed(element, traits)
        if name == "list-item":
            self._label = self._number(self._list, self._depth, traits.get("start-value"))
        label = ""
        if name in ("p", "h"):
            label, self._label = self._label, ""
        level = int(traits.get("outline-level", 1))
        if name == "h" and not self._depth and traits.get("is-list-header") != "true":
            label = self._number("", level, traits.get("start-value"))
        signs = symbols(looks.get("font-name", "").rstrip("0123456789"))
        inner = self.inside(element).translate({c: sign for c, sign in signs.items() if c > 255})
        is_raised = (
            looks.get("text-position", "0")[0] not in "0-" and "sub" not in looks["text-position"]
        )
        inner = f"<sup>{inner}</sup>" if is_raised else inner
        inner = (
            f"<s>{inner}</s>" if looks.get("text-line-through-style", "none") != "none" else inner
        )
        inner = f"<b>{label}{inner}</b>" if looks.get("font-weight") == "bold" else label + inner
        if name in ("p", "h"):
            tag = f"h{min(level, 6)}" if name == "h" else "p"
            kind = TITLE * (
                looks.get("name") == "Title" or looks.get("parent-style-name") == "Title"
            )
            notes, self._notes = "".join(self._notes), []
            return f'<{tag} class="{kind}">{inner}</{tag}>{notes}'
        if name == "table-cell":
            spans = (int(traits.get(f"number-{way}-spanned", 1)) for way in ("rows", "columns"))
            cell = "<td rowspan={} colspan={}>".format(*spans) + f"{inner}</td>"
            return cell * min(MAX_REPEATS, int(traits.get("number-columns-repeated", 1)))
        return f"<{TAGS[name]}>{inner}</{TAGS[name]}>" if name in TAGS else inner

    def _looks(self, name: str | None) -> Iterator[tuple[str, str]]:
        """A style's own traits, then those that it inherits."""
        for _ in range(10):
            if not name or (style := self._styles.get(name)) is None:
                return
            for holder in (style, *style.iterfind("{*}text-properties")):
                yield from _traits(holder).items()
            name = _traits(style).get("parent-style-name")

    def _set_aside(self, element: Element, name: str) -> str:
        """It follows its paragraph, and leaves only its mark there."""
        waiting, self._notes = self._notes, []
        mark = escape(element.findtext("{*}note-citation") or "")
        said = self.inside(element.find("{*}note-body") if name == "note" else element)
        flat = escape(" ".join(line.text for line in markup.read(markup.parse(said))))
        own = {"note": f"<p><sup>{mark}</sup> {flat}</p>", "text-box": said}
        self._notes = [*waiting, own.get(name, f'<p class="{NOTE}">Comment: {flat}</p>')]
        return f"<sup>{mark}</sup>"

    def _listed(self, element: Element, traits: dict[str, str]) -> str:
        if not self._depth:
            self._list = traits.get("style-name", "-")
            if traits.get("continue-numbering") != "true" and "continue-list" not in traits:
                self._counts[self._list].clear()
        self._depth += 1
        inner = self.inside(element)
        self._depth -= 1
        return inner

    def _number(self, style: str, level: int, start: str | None) -> str:
        levels = {int(t.get("level", 0)): t for t in map(_traits, self._styles.get(style, ()))}
        own, counts = levels.get(level, {}), self._counts[style]
        if start:
            counts[level] = int(start) - 1
        count_on(counts, level, int(own.get("start-value", 1)))
        if not own.get("num-format"):
            return "• " if style and "num-format" not in own else ""
        shown = range(max(1, level - int(own.get("display-levels", 1)) + 1), level + 1)
        firsts = {n: levels.get(n, {}).get("num-format", "1").partition(",")[0] for n in shown}
        number = ".".join(spelled(counts.get(n, 1), first) for n, first in firsts.items() if first)
        return escape(f"{own.get('num-prefix', '')}{number}{own.get('num-suffix', '')} ")
