"""A page's facts as the catalog stores them: compressed JSON, with each repeated value once."""

import json
import zlib
from collections.abc import Hashable, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import Any

from reactcli.document.periods import Period
from reactcli.document.quantities import Quantity
from reactcli.facts.fact import Fact

_SHARED = ("label", "context", "setting", "period", "row", "column", "group", "scope", "hedge")
_PLAIN = ("id", "is_change", "direction", "is_base", "polarity", "table")
_TUPLES = ("line", "place", "box")


def pack(facts: Sequence[Fact]) -> bytes:
    shared: dict[Hashable, int] = {}
    rows = []
    for fact in facts:
        q = fact.quantity
        rows.append(
            [
                [q.text, str(q.face), q.scale, q.unit, q.negative, q.start, q.bracketed],
                [shared.setdefault(getattr(fact, name), len(shared)) for name in _SHARED],
                [getattr(fact, name) for name in _PLAIN],
                [getattr(fact, name) for name in _TUPLES],
            ]
        )
    return zlib.compress(json.dumps([list(shared), rows], separators=(",", ":")).encode())


@lru_cache(maxsize=512)
def unpack(packed: bytes) -> tuple[Fact, ...]:
    """Without their `sentence`, which the page's text holds."""
    values, rows = json.loads(zlib.decompress(packed))
    values = [Period(*value) if isinstance(value, list) else value for value in values]
    found = []
    for (text, face, *quantity), shared, plain, tuples in rows:
        fields: dict[str, Any] = dict(zip(_PLAIN, plain, strict=True))
        fields |= {name: values[at] for name, at in zip(_SHARED, shared, strict=True)}
        fields |= {name: each and tuple(each) for name, each in zip(_TUPLES, tuples, strict=True)}
        found.append(Fact(Quantity(text, Decimal(face), *quantity), **fields))
    return tuple(found)
