"""The text boxes, charts and diagrams of Word, Excel and PowerPoint, which share one markup."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any

from openpyxl.styles.numbers import is_date_format
from openpyxl.utils.datetime import from_excel

from reactcli.document.blocks import Kind
from reactcli.document.tables import Slot
from reactcli.language.words import RAISE
from reactcli.readers.flow import lines, maths
from reactcli.readers.flow.counting import count_on, spelled
from reactcli.readers.flow.displayed import displayed, stored
from reactcli.readers.pages import Line

Element = Any
_FIRSTS = {"alphaLc": "a", "alphaUc": "A", "romanLc": "i", "romanUc": "I", "circleN": "①"}
_AROUND = {"ParenBoth": "({})", "ParenR": "{})", "Period": "{}."}


def paragraphs(holder: Element) -> Iterator[str]:
    """Each with its number, if it is an item of a numbered list."""
    counts: dict[int, int] = {}
    for paragraph in holder.iter("{*}p"):
        text, looks = "".join(map(_run, paragraph)), paragraph.find("{*}pPr")
        level = 0 if looks is None else int(looks.get("lvl", 0))
        numbered = paragraph.find("{*}pPr/{*}buAutoNum")
        if not text.strip():
            continue
        if numbered is None:
            counts = {above: count for above, count in counts.items() if above < level}
        else:
            style, number = (
                numbered.get("type"),
                count_on(counts, level, int(numbered.get("startAt", 1))),
            )
            around = next((form for end, form in _AROUND.items() if style.endswith(end)), "{}")
            text = f"{around.format(spelled(number, _FIRSTS.get(style[:7], '1')))} {text}"
        yield text


def _run(run: Element) -> str:
    if (equation := run.find(".//{*}oMath")) is not None:
        return maths.linear(equation)
    said = " " if str(run.tag).endswith("}br") else run.findtext("{*}t") or ""
    looks = {} if (found := run.find("{*}rPr")) is None else found.attrib
    said = said.translate(RAISE) if looks.get("baseline", "0")[0] not in "0-" else said
    return said if looks.get("strike", "noStrike") == "noStrike" else lines.struck(said)


def prose(holder: Element) -> list[Line]:
    return [line for text in paragraphs(holder) for line in lines.line(text, Kind.PARAGRAPH)]


def framed(frame: Element, linked: Callable[[str], Element], data: bool = True) -> list[Line]:
    """A chart or a diagram. `linked` gives a part by its id. A workbook has the `data` in cells."""
    if diagram := frame.xpath(".//*[local-name()='relIds']/@*[local-name()='dm']"):
        return prose(linked(diagram[0]))
    if not (ids := frame.xpath(".//*[local-name()='chart']/@*[local-name()='id']")):
        return []
    chart = linked(ids[0])
    titles = [_title(title) for title in chart.iterfind("{*}chart/{*}title")]
    axes = [_title(title) for title in chart.iterfind(".//{*}plotArea/*/{*}title")]
    titles += [f"Axes: {'; '.join(axes)}"] * any(axes)
    found = [line for title in titles for line in lines.line(title, Kind.PARAGRAPH)]
    return found + (_data(chart) if data else [])


def _title(title: Element) -> str:
    return " ".join([*paragraphs(title), *(value.text or "" for value in title.iter("{*}v"))])


def _data(chart: Element) -> list[Line]:
    """As a table. From the XML, since libraries know few kinds of chart."""
    columns: list[list[Slot]] = []
    for series in chart.iter("{*}ser"):
        name = " ".join(value.text or "" for value in series.iterfind("{*}tx//{*}v"))
        labels = _points(series.iterchildren("{*}cat", "{*}xVal"))
        columns += [labels] * (labels not in columns)
        columns.append([Slot(name, 0, 0), *_points(series.iterchildren("{*}val", "{*}yVal"))])
    slots = [slot._replace(column=at) for at, column in enumerate(columns) for slot in column]
    return lines.table(slots, 1)


def _points(data: Iterable[Element]) -> list[Slot]:
    points: dict[int, Slot] = {}
    for part in data:
        pattern = part.findtext(".//{*}formatCode")
        for point in part.iter("{*}pt"):
            row, text, value = int(point.get("idx")) + 1, point.findtext("{*}v") or "", None
            with suppress(ValueError, OverflowError):
                if pattern:
                    number = from_excel(float(text)) if is_date_format(pattern) else float(text)
                    text, value = displayed(number, pattern), stored(number, pattern)
            text += f" {points[row].text}" if row in points else ""  # categories in several levels
            points[row] = Slot(text, row, 0, stored=value)
    return list(points.values())
