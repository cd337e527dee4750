"""Two documents as one sequence that holds all of both, for a redline."""

from typing import NamedTuple

from reactcli.document.blocks import Kind
from reactcli.jobs.diff.matching import Pairs, equal, in_order
from reactcli.jobs.diff.splitting import Unit

MIN_MOVED = 4
"""Words. Fewer stand in two places by chance."""


class Merged(NamedTuple):
    """A unit as it was and as it is. One that was added, removed or moved has only one side."""

    old: Unit | None
    new: Unit | None
    moved: Unit | None = None
    """The same unit in the other document, where it stands elsewhere."""


def merge(old: list[Unit], new: list[Unit], partners: Pairs) -> list[Merged]:
    """Its old sides are `old`, in order, and its new sides are `new`. Comments are left out, since
    a redline goes to other people."""
    old, new = ([unit for unit in side if unit.block.kind is not Kind.NOTE] for side in (old, new))
    places = {unit: at for at, unit in enumerate(new)}
    pairs = {
        unit: partner
        for unit in old
        if (partner := partners.get(unit)) in places and bool(unit.cells) == bool(partner.cells)
    }
    run = in_order(old, new, pairs)
    steady = [(at, places[pairs[unit]]) for at, unit in enumerate(old) if unit in run]
    kept = {unit for i, j in steady for unit in (old[i], new[j])}
    moves = _moves(*([unit for unit in side if unit not in kept] for side in (old, new)))
    merged, i, j = list[Merged](), 0, 0
    for next_i, next_j in [*steady, (len(old), len(new))]:
        merged += (Merged(unit, None, moves.get(unit)) for unit in old[i:next_i])
        merged += (Merged(None, unit, moves.get(unit)) for unit in new[j:next_j])
        if next_i < len(old):
            merged.append(Merged(old[next_i], new[next_j]))
        i, j = next_i + 1, next_j + 1
    return merged


def _moves(removed: list[Unit], added: list[Unit]) -> Pairs:
    """Both ways. Word has no move for a table's row."""
    removed, added = (
        [unit for unit in side if not unit.cells and len(unit.text.split()) >= MIN_MOVED]
        for side in (removed, added)
    )
    moves = equal(removed, added, lambda unit: unit.key)
    return moves | {new: old for old, new in moves.items()}
