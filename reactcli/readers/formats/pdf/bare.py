"""PDFium's getters for many objects at once.

Some files draw each letter as an object of its own. With handles as plain numbers and results in
one array, the loop runs in C, several times as fast as through the typed bindings.
"""

import ctypes
from array import array
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import repeat
from typing import Any

import pypdfium2.raw as raw

from reactcli.language.words import plain


def address(handle: Any) -> int:
    return ctypes.cast(handle.raw, ctypes.c_void_p).value or 0


@cache
def function(name: str) -> Callable[..., Any]:
    typed = getattr(raw, name)

    def simple(kind: Any) -> Any:
        return ctypes.c_void_p if hasattr(kind, "contents") else kind

    shape = ctypes.PYFUNCTYPE(simple(typed.restype), *map(simple, typed.argtypes))
    return shape(ctypes.cast(typed, ctypes.c_void_p).value or 0)


def each(name: str, handles: Iterable[int]) -> list[Any]:
    return list(map(function(name), handles))


def within(name: str, owner: int, indices: Iterable[int]) -> list[Any]:
    return list(map(function(name), repeat(owner), indices))


def outputs(name: str, handles: Sequence[int], count: int, kind: str = "f") -> list[Any]:
    """For a getter that writes `count` numbers of four bytes through as many pointers."""
    values = array(kind, bytes(4 * count * len(handles)))
    start = values.buffer_info()[0]
    places = (range(start + 4 * n, start + 4 * len(values), 4 * count) for n in range(count))
    list(map(function(name), handles, *places))
    return list(zip(*[iter(values)] * count, strict=True))


def structures(name: str, owner: int, indices: Sequence[int], count: int) -> list[Any]:
    """For a getter that fills one structure of `count` floats."""
    values = array("f", bytes(4 * count * len(indices)))
    start = values.buffer_info()[0]
    list(
        map(
            function(name), repeat(owner), indices, range(start, start + 4 * len(values), 4 * count)
        )
    )
    return list(zip(*[iter(values)] * count, strict=True))


def text(getter: Callable[..., int], *arguments: Any) -> str:
    """A string that PDFium gives in UTF-16, on one line."""
    size = getter(*arguments, None, 0)
    buffer = ctypes.create_string_buffer(size)
    pointer = getter.argtypes[-2]  # type: ignore[attr-defined]
    getter(*arguments, ctypes.cast(buffer, pointer), size)
    return plain(" ".join(buffer.raw[:-2].decode("utf-16-le", "replace").split()))
