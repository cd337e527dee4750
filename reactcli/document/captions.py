"""What the blocks around a table say of it: its caption and its unit."""

import re
from dataclasses import replace

from reactcli import language
from reactcli.document.blocks import ITEM, Block, Kind, Page
from reactcli.document.currencies import SIGN
from reactcli.document.quantities import PERCENT
from reactcli.document.units import AMOUNTS, stated_unit
from reactcli.language.sentences import sentences

OPENERS = language.meanings(lambda lexicon: lexicon.captions)
_TABLE, _CHART = (
    language.any_of(word for word, kinds in OPENERS.items() if kind in kinds)
    for kind in ("table", "chart")
)
NUMBERED = re.compile(rf"[<\[]?(?i:{_TABLE}) ?[A-Z]?[-.]?[\dIVX]")
FIGURE = re.compile(rf"[<\[]?(?i:{_CHART}) ?[A-Z]?[-.]?\d")
MAX_LINE, MAX_LINES, MAX_CAPTION = 130, 4, 500
_LEADS_IN = language.pattern(lambda lexicon: lexicon.leads_to_table)
_SAYS_UNIT = re.compile(rf"[)）]$|^((alle? )?({AMOUNTS})|dollars) ", re.IGNORECASE)
_STANDING = language.pattern(lambda lexicon: lexicon.standing_unit)


def caption_start(page: Page, table: Block) -> int:
    """Where the short lines above a table begin, or the sentence that leads into it."""
    above = [block for block in page.flow if block.end <= table.start][-MAX_LINES:]
    start, titled = table.start, False
    for block in reversed(above):
        text = page.text[block.start : block.end]
        if block.kind not in (Kind.HEADING, Kind.PARAGRAPH):
            break
        if titled and block.kind is not Kind.HEADING and text[-1] in ".:":
            break
        if _SAYS_UNIT.match(text) and len(text) < MAX_LINE and stated_unit(text).scale is not None:
            start = block.start
            continue
        if NUMBERED.match(text) and len(text) < MAX_CAPTION:
            return block.start
        if block.kind is Kind.HEADING or (len(text) < MAX_LINE and text[-1] not in ".:"):
            if ITEM.match(text) and block.kind is not Kind.HEADING and start < table.start:
                break
            start, titled = block.start, titled or block.kind is Kind.HEADING
            continue
        last = [
            first
            for first, end in sentences(page.text, block.start, block.end)[-3:]
            if page.text[end - 1] == ":" or _LEADS_IN.search(page.text, first, end)
        ]
        return last[0] if last and block.end - last[0] < MAX_CAPTION else start
    return start


def captioned(page: Page, standing: str) -> tuple[Page, str]:
    """The page with its tables' captions and units, and the unit now declared for all tables."""
    blocks, flow, nearby = list(page.blocks), page.flow, ""
    for at, block in enumerate(page.blocks):
        text = page.text[block.start : block.end]
        if not block.table:
            if " in " in text and (declared := _STANDING.search(text)):
                standing = declared[0]
            elif block.kind is Kind.HEADING or len(text) < MAX_LINE:
                nearby = text if _is_unit_line(text) else nearby
            continue
        lines = page.text[caption_start(page, block) : block.start].splitlines()
        after = next((b for b in flow if b.start >= block.end), None)
        below = page.text[after.start : after.end] if after and not after.table else ""
        heads_next = after and any(b.table for b in flow[flow.index(after) + 1 :][:2])
        if NUMBERED.match(below) and not heads_next and not any(map(NUMBERED.match, lines)):
            lines = [below[:MAX_CAPTION]]
        table = replace(block.table, caption=" / ".join(line.strip() for line in lines))
        if table.unit.scale is None:
            previous = blocks[at - 1].table if at else None
            money = any(re.match(rf"\(?{SIGN}", slot.text) for slot in table.slots)
            if previous and not lines:  # the second half of one table, under new headers
                table = replace(table, caption=previous.caption, note=previous.note)
                corner = [s.text for s in previous.slots if s.row < previous.header_rows]
                own = [s for s in table.slots if s.row < table.header_rows]
                is_alike = not own or own[0].column or {own[0].text, own[-1].text} & {*corner}
                if is_alike and not any(_is_unit_line(slot.text) for slot in own):
                    table = replace(table, note=next(filter(_is_unit_line, corner), table.note))
            elif over := _unit_over(page, block):
                table = replace(table, note=over)
            elif _is_unit_line(below):
                table = table if heads_next else replace(table, note=below)
            elif money or all(b.kind is Kind.HEADING for b in flow if b.end <= block.start):
                table = replace(table, note=nearby or standing * money)
        blocks[at] = block._replace(table=table)
    return replace(page, blocks=blocks), standing


def _is_unit_line(text: str) -> bool:
    if len(text) > MAX_LINE or not (_SAYS_UNIT.search(text) or len(text.split()) <= 4):
        return False
    unit = stated_unit(text)
    return bool(unit.scale) and unit.name != PERCENT


def _unit_over(page: Page, table: Block) -> str:
    """One that stands right above it, wherever the file draws it."""
    near = (
        page.text[block.start : block.end]
        for block in page.flow
        if block.box and table.box and not block.table and -2 < table.box[1] - block.box[3] < 14
    )
    return next(filter(_is_unit_line, near), "")
