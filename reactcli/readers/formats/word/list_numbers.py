"""The numbers that Word puts before clauses and headings, which the file does not hold."""

from collections import defaultdict

from reactcli.readers.flow.counting import count_on, spelled
from reactcli.readers.formats.word.styles import Element, Styles, W, value

FIRSTS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
FIRSTS |= {"ganada": "가", "chosung": "ㄱ", "decimalEnclosedCircle": "①", "decimalZero": "01"}


class Numbering:
    def __init__(self, root: Element, styles: Styles) -> None:
        self._schemes = {s.get(f"{W}abstractNumId"): s for s in root.iter(f"{W}abstractNum")}
        self._linked = {value(s, "styleLink"): s for s in self._schemes.values()}
        self._lists = {num.get(f"{W}numId"): num for num in root.iter(f"{W}num")}
        self._counts: dict[Element, dict[int, int]] = defaultdict(dict)
        self._styles, self._started = styles, set[tuple[Element, int]]()

    def next_label(self, paragraph: Element) -> str:
        """Lists of one scheme count on together, but for where one says that it starts anew."""
        num = self._lists.get(self._styles.of_paragraph(paragraph, "numPr/numId"))
        scheme = self._schemes.get(value(num, "abstractNumId"))
        if link := value(scheme, "numStyleLink"):
            scheme = self._linked.get(link)
        if scheme is None or num is None or value(paragraph, "pPr/rPr/del"):
            return ""
        defined = (*scheme.iter(f"{W}lvl"), *num.iter(f"{W}lvl"))
        levels = {int(level.get(f"{W}ilvl", 0)): level for level in defined}
        style = value(paragraph, "pPr/pStyle", "-")
        tied = (str(depth) for depth, level in levels.items() if value(level, "pStyle") == style)
        inherited = self._styles.of_paragraph(paragraph, "numPr/ilvl") or "0"
        depth = int(value(paragraph, "pPr/numPr/ilvl") or next(tied, inherited))
        own, counts = levels.get(depth), self._counts[scheme]
        if own is None or value(own, "numFmt") == "bullet":
            return "" if own is None else "•"
        restart = value(num.find(f"{W}lvlOverride[@{W}ilvl='{depth}']"), "startOverride")
        if restart and (num, depth) not in self._started:
            counts[depth] = int(restart) - 1
        self._started.add((num, depth))
        running = {n: c for n, c in counts.items() if value(levels.get(n), "lvlRestart") == "0"}
        count_on(counts, depth, int(value(own, "start", "1")))
        counts |= running | counts
        label = value(own, "lvlText")
        for at, level in levels.items():
            form = value(level, "numFmt")
            is_legal = value(own, "isLgl") in ("1", "true", "on") and form != "decimalZero"
            number = counts.setdefault(at, int(value(level, "start", "1"))) if at <= depth else 0
            shown = spelled(number, "1" if is_legal else FIRSTS.get(form, "1"))
            label = label.replace(f"%{at + 1}", "" if form == "none" else shown)
        return label
