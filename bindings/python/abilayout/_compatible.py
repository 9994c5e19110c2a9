"""Whether memory of one type may be given to C as another."""

from __future__ import annotations

import ctypes
import re
import sys
from typing import Any

from ._types import Described

_INTEGERS = ("integer", "bit_int", "enum")
_HOLDERS = ("array", "vector", "complex", "atomic")

# The `struct` module's codes, and those that ctypes adds. Integers and addresses of one size stand for each other.
_FORMAT_KINDS = {
    "integer": r"[hHiIlLqQnNuwPzZ]|&.*|X\{.*",
    "float": r"Z?[efdg]|[FDG]",
    "bool": r"\?",
    "record": r"T\{.*",
}
_SCALARS: Any = ctypes._SimpleCData, ctypes._Pointer, ctypes._CFuncPtr  # type: ignore[attr-defined]
_FOREIGN_ORDERS = (">", "!") if sys.byteorder == "little" else ("<",)


def innermost(described: Described, kinds: tuple[str, ...] = _HOLDERS) -> Described:
    while described.kind in kinds:
        described = described.inner
    return described


def is_const(described: Described) -> bool:
    """An array is as constant as its elements."""
    return described.is_const or innermost(described, ("array",)).is_const


def is_byte(described: Described) -> bool:
    """In C, a character type may alias any object."""
    return described.kind == "integer" and described.size == 1


def _positions(record: Described) -> object:
    layout = record.layout
    return layout.size, layout.byte_order, [(field.name, field.bit_offset, field.bit_size) for field in layout.fields]


def _parts_to_compare(a: Described, b: Described) -> list[tuple[Described, Described]] | None:
    """None if the outermost levels differ."""
    if a.kind in _INTEGERS and b.kind in _INTEGERS:
        return [] if a._info.size_bytes == b._info.size_bytes else None
    if a.kind != b.kind:
        return None
    if a.is_record:
        # Two contexts may have read the same header.
        if a._context is b._context or a.name != b.name:
            return None
        if not (a.is_complete and b.is_complete):
            return []
        fields = zip(a.layout.fields, b.layout.fields)
        return [(ours.type, theirs.type) for ours, theirs in fields] if _positions(a) == _positions(b) else None
    if a.kind == "function":
        if not (a._has_prototype and b._has_prototype):
            return [(a.inner, b.inner)]
        is_alike = (a.count, a._info.traits, a._info.convention) == (b.count, b._info.traits, b._info.convention)
        return [(a.inner, b.inner), *zip(a.parameters, b.parameters)] if is_alike else None
    if a.kind == "pointer":
        return None if a.size != b.size else [] if "void" in (a.inner.kind, b.inner.kind) else [(a.inner, b.inner)]
    if a.kind in _HOLDERS:
        is_alike = a._info.stride_bits == b._info.stride_bits and (a.count == b.count or None in (a.count, b.count))
        return [(a.inner, b.inner)] if is_alike else None
    return [] if a.kind != "float" or a.llvm_type == b.llvm_type else None


def is_compatible(wanted: Described, given: Described) -> bool:
    """As in C, but without regard to qualifiers or to an integer's sign, and with `void *` like any pointer."""
    pending, seen = [(wanted, given)], set()
    while pending:
        a, b = (each.canonical for each in pending.pop())
        if a is not b and (id(a), id(b)) not in seen:
            seen.add((id(a), id(b)))
            if (parts := _parts_to_compare(a, b)) is None:
                return False
            pending += parts
    return True


def _format_kind(code: str) -> str | None:
    """None for raw bytes."""
    return next((kind for kind, codes in _FORMAT_KINDS.items() if re.fullmatch(codes, code.lstrip("@=<>!"))), None)


def _kind_in_formats(described: Described) -> str:
    return "integer" if described.kind in (*_INTEGERS, "pointer") else described.kind


def refuse_objects(data: memoryview) -> None:
    # A struct's format has the names of its fields between colons.
    if "O" in data.format and "O" in re.sub(":[^:]*:", "", data.format):
        raise TypeError("the buffer holds Python objects, and not C data")


def format_fits(wanted: Described, code: str, item_size: int) -> bool:
    """Whether a buffer's items are the numbers that C expects. Any buffer can hold a record, and bytes anything."""
    scalar, kind = innermost(wanted), _format_kind(code)
    if kind is None or scalar.is_record:
        return True
    size = item_size // 2 if re.search("Z[efdg]|[FDG]$", code) else item_size
    return (kind, size) == (_kind_in_formats(scalar), scalar._info.size_bytes) and not code.startswith(_FOREIGN_ORDERS)


def generated_type(ctype: Any) -> Described | None:
    """The record of a class that `to_ctypes` made, or of an array of those."""
    while isinstance(ctype, type) and issubclass(ctype, ctypes.Array):
        ctype = ctype._type_
    part = getattr(ctype, "_abl_part", None)
    return None if part is None else part.type


def ctype_fits(wanted: Described, ctype: Any) -> bool:
    """Whether ctypes' type for a number or a pointer travels as C's does."""
    if ctype is None or not issubclass(ctype, _SCALARS):
        return False
    code = getattr(ctype, "_type_", None)
    is_float = isinstance(code, str) and code in "fdg"
    kinds = ("float",) if is_float else (*_INTEGERS, "bool", "pointer")
    return wanted.kind in kinds and ctypes.sizeof(ctype) == wanted.size
