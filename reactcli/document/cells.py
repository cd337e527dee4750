"""What a table's cells mean: the headers above and beside each, and its quantity in whole units."""

from dataclasses import dataclass, replace
from decimal import Decimal

from reactcli.document.cell_units import CellUnits
from reactcli.document.column_roles import (
    body_columns,
    label_columns,
    reference_columns,
    unit_column,
)
from reactcli.document.groups import groups
from reactcli.document.quantities import Quantity, sole_quantity
from reactcli.document.tables import Box, Slot, Table


@dataclass(frozen=True, slots=True)
class Cell:
    text: str
    row: int
    column: int
    row_span: int
    column_span: int
    box: Box | None
    start: int | None
    above: tuple[str, ...]
    """The headers of its column, from the top."""
    beside: tuple[str, ...]
    """The labels of its row, from the left."""
    group: str
    """The label that its row stands under, such as "Current assets:"."""
    quantity: Quantity | None
    printed: Quantity | None = None
    """As the cell gives it by itself, without its table's unit."""
    is_reference: bool = False
    """It points to a note or a page, or gives its row's unit, and holds no figure."""

    @property
    def value(self) -> Decimal | None:
        """In whole units, with its sign."""
        return self.quantity.value if self.quantity else None

    @property
    def unit(self) -> str | None:
        return (self.quantity and self.quantity.unit) or None


def cells(table: Table) -> list[Cell]:
    """Row by row, from the left."""
    by_column, references = body_columns(table), reference_columns(table)
    with_units = unit_column(table)
    row_units = {slot.row: slot.text for slot in by_column.get(with_units or -1, ())}
    printed = {
        slot: quantity
        for column in by_column.keys() - {*references, with_units}
        for slot in by_column[column]
        if (quantity := _printed(slot, table.decimal))
    }
    dated = {
        column
        for column, own in by_column.items()
        if (found := [printed[s] for s in own if s in printed]) and all(q.is_year for q in found)
    }
    labels = [column for column in label_columns(table, printed, dated) if column != with_units]
    grouped = groups(table, printed)
    units = CellUnits(table, printed, grouped)
    found_cells = []
    for slot in sorted(table.slots, key=lambda slot: (slot.row, slot.column)):
        in_body = slot.row >= table.header_rows
        above = tuple(s.text for s in table.headers[slot.column] if s.row < slot.row)
        own_labels = [c for c in labels if c < slot.column or slot.column not in labels]
        beside = tuple(s.text for s in table.lines[slot.row] if in_body and s.column in own_labels)
        quantity = own = printed.get(slot)
        if own and not (own.is_year and (slot.column in dated or not slot.column)):
            quantity = units.applied(
                own, slot, above, " ".join(beside), row_units.get(slot.row, "")
            )
        refers = in_body and slot.column in (*references, with_units)
        group = grouped.get(slot.row, "")
        found_cells.append(Cell(*slot[:7], above, beside, group, quantity, own, refers))
    return found_cells


def _printed(slot: Slot, decimal: str) -> Quantity | None:
    if not slot.stored:
        return sole_quantity(slot.text, decimal)
    face = Decimal(slot.stored.face)
    shown = sole_quantity(slot.text) or Quantity(slot.text, face)
    return replace(shown, face=abs(face), negative=face < 0, scale=slot.stored.scale or shown.scale)
