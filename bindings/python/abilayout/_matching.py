"""Finds where a ctypes class differs from a record.

What ctypes says of a bit-field is not always what it does, so numbers are tried: each bit is read and written.
"""

from __future__ import annotations

import ctypes
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from . import _render
from ._parts import Array, Part, Record, Scalar
from ._scalars import Integer
from ._text import printable
from ._types import Described

# ctypes can misplace a bit-field by this many bytes, even to before its record.
_MARGIN = 16


@dataclass(frozen=True)
class Mismatch:
    """Something that a class gets wrong."""

    field: str
    """A path such as `a.b[0].c`, which is empty for the record's size."""
    problem: str

    def __str__(self) -> str:
        return f"{printable(self.field) or 'the record'} {self.problem}"


def _declared_type(owner: Any, name: str) -> Any:
    """The type that `_fields_` gives a member, here, in a base class or in an anonymous member."""
    for layer in owner.__mro__:
        for field, ctype, *_ in vars(layer).get("_fields_", ()):
            if field == name:
                return ctype
            if field in getattr(layer, "_anonymous_", ()) and (found := _declared_type(ctype, name)):
                return found
    return None


def _holds_number(ctype: Any) -> bool:
    """Reading any other scalar gives text or an object, and may follow a pointer."""
    code = getattr(ctype, "_type_", None)
    return ctype is None or (issubclass(ctype, ctypes._SimpleCData) and code in tuple("?bBhHiIlLqQfdg"))


def _samples(part: Scalar) -> list[Any]:
    codec = part.codec
    if not isinstance(codec, Integer):
        return [0.0, -1.5, 1024.0]
    ones = [1 << bit for bit in range(codec.largest.bit_length())]
    # Compilers choose an enum's sign, and either choice holds its constants.
    return [0, *ones[:-1]] if part.type.kind == "enum" and part.bits.lies_on_bytes else [0, *ones, -codec.sign]


def _try_number(owner: Any, start: int, name: str, part: Scalar) -> str | None:
    """`owner` lies `start` bytes into the root."""
    size = max(part.limit, start + ctypes.sizeof(owner)) + 2 * _MARGIN
    for background in (b"\0", b"\xff"):
        for value in _samples(part):
            expected, actual = bytearray(background * size), bytearray(background * size)
            part.write(memoryview(expected)[_MARGIN:], value)
            read = getattr(owner.from_buffer(expected, _MARGIN + start), name)
            if read != value or isinstance(read, float) != isinstance(value, float):
                return f"reads {read!r} where C has {value!r}"
            setattr(owner.from_buffer(actual, _MARGIN + start), name, value)
            # The x87's format leaves bytes unused.
            if part.place.access.kind != "x87" and actual != expected:
                return f"does not write {value!r} where C has it"
    return None


def _compare_member(owner: Any, start: int, name: str, part: Part, path: str) -> Iterator[Mismatch]:
    ctype, descriptor = (
        _declared_type(owner, name),
        getattr(owner, "_abl_reserved", {}).get(name) or getattr(owner, name, None),
    )
    place = f"C has {_render.size(part.bits.width)} at {_render.position(part.bits.first)}"
    if descriptor is None:
        yield Mismatch(path, f"is missing; {place}")
    elif isinstance(part, Scalar) and _holds_number(ctype):
        if problem := _try_number(owner, start, name, part):
            yield Mismatch(path, f"{problem}; {place}")
    elif ctype is not None:
        offset, size = start + descriptor.offset, ctypes.sizeof(ctype)
        is_moved = offset * 8 != part.bits.first
        if is_moved or size * 8 != part.bits.width:
            yield Mismatch(path, f"has {_render.size(size * 8)} at {offset}; {place}")
        if not is_moved:
            yield from _compare_contents(ctype, offset, part, path)


def _compare_contents(ctype: Any, start: int, part: Part, path: str) -> Iterator[Mismatch]:
    # A pointer or a character may stand for an integer or a pointer, and for nothing else.
    is_integer = isinstance(part, Scalar) and isinstance(part.codec, Integer)
    if isinstance(part, Record) and issubclass(ctype, (ctypes.Structure, ctypes.Union)):
        for name, member in part.members.items():
            yield from _compare_member(ctype, start, name, member, f"{path}.{name}".lstrip("."))
    elif (
        isinstance(part, Array)
        and issubclass(ctype, ctypes.Array)
        and part.period == 1
        and not part.type._is_column_major
    ):
        holder = type("Holder", (ctypes.Structure,), {"_fields_": [("first", ctype._type_)]})
        yield from _compare_member(holder, start, "first", part.element(0)[0], f"{path}[0]")
    elif not (issubclass(ctype, (ctypes.Array, ctypes.Structure, ctypes.Union)) or is_integer):
        yield Mismatch(path, f"is a {ctype.__name__}; C has a `{part.type}`")


def mismatches(structure: Any, record: Described) -> list[Mismatch]:
    found, size = list(_compare_contents(structure, 0, record._root, "")), ctypes.sizeof(structure)
    if size != record.size:
        found.append(Mismatch("", f"has {_render.size(size * 8)}; C has {record.size}"))
    return found
