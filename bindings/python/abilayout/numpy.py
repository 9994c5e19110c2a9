"""Arrays of records in NumPy."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._context import Type
from ._errors import OutOfRangeError, UnsupportedError
from ._parts import Array, Complex, Part, Record, Scalar, data_of, make_part
from ._scalars import INTEGER_CODES, ORDER_CODES, Bits, Integer

__all__ = ["column", "dtype"]

_FLOATS = ("half", "single", "double")


def _fields(size: int, fields: list[tuple[str, np.dtype[Any], int]]) -> np.dtype[Any]:
    names, formats, offsets = ([field[column] for field in fields] for column in range(3))
    return np.dtype({"names": names, "formats": formats, "offsets": offsets, "itemsize": size})  # type: ignore[call-overload, no-any-return]


def _scalar(part: Part) -> np.dtype[Any] | None:
    access, size = part.place.access, part.bits.width // 8
    order = ORDER_CODES[access.byte_order]
    if access.kind in _FLOATS:
        return np.dtype(f"{order}f{size}")
    if access.kind == "x87" and np.finfo(np.longdouble).nmant == 63 and np.dtype(np.longdouble).itemsize == size:
        return np.dtype(f"{order}g")
    if access.kind == "bool" and size == 1:
        return np.dtype(bool)
    if (
        access.kind in ("signed", "unsigned", "pointer")
        and size in INTEGER_CODES
        and access.value_width == access.width
    ):
        return np.dtype(f"{order}{'i' if access.signed else 'u'}{size}")
    return None


def _dtype_of(part: Part) -> np.dtype[Any] | None:
    """Raw bytes for what NumPy has no type for, and None for what does not lie on bytes."""
    if not part.bits.lies_on_bytes:
        return None
    size = part.bits.width // 8
    if isinstance(part, Record):
        members = [(name, _dtype_of(member), member.bits.start) for name, member in part.members.items()]
        return _fields(size, [(name, it, start - part.bits.start) for name, it, start in members if it is not None])
    if isinstance(part, Complex) and part.halves[0].place.access.kind in _FLOATS[1:]:
        return np.dtype(f"{ORDER_CODES[part.bits.order]}c{size}")
    if isinstance(part, Array) and part.period == 1:
        element = _dtype_of(part.element(0)[0])
        if element is not None and element.itemsize * 8 == part.stride:
            return np.dtype((element, (part.type.count or 0,)))
    if isinstance(part, Scalar):
        if (found := _scalar(part)) is not None:
            return found
        if size != part.type.size:
            return None
    return np.dtype(f"V{size}")


def dtype(described: Type) -> np.dtype[Any]:
    """A dtype with the type's size, offsets and byte order. It leaves out the bit-fields that need `column`."""
    found = _dtype_of(described._root)
    if found is None:
        raise UnsupportedError(f"NumPy has no dtype for `{described}`")
    return found


def _records(record: Type, records: Any) -> NDArray[Any]:
    if isinstance(records, np.ndarray) and records.dtype.kind == "V":
        if records.itemsize != record.size:
            raise OutOfRangeError(f"`{record}` has {record.size} bytes, and the array's items {records.itemsize}")
        return records
    size = data_of(record, records).nbytes
    if not record.size or size % record.size:
        raise OutOfRangeError(f"{size} bytes are not a whole number of `{record}`, which has {record.size}")
    return np.frombuffer(records, f"V{record.size}")


def _at(records: NDArray[Any], offset: int, held: np.dtype[Any]) -> NDArray[Any]:
    return records.view(_fields(records.itemsize, [("it", held, offset)]))["it"]


def _bit_column(records: NDArray[Any], bits: Bits, unit: int) -> NDArray[Any]:
    """The field in the low bits of unsigned integers of `unit` bytes, with anything above it."""
    column, start = np.zeros(records.shape, f"u{unit}"), bits.start
    while start < bits.stop:
        size = max(size for size in INTEGER_CODES if size <= bits.stop - start)
        chunk = _at(records, start, np.dtype(f"{ORDER_CODES[bits.order]}u{size}"))
        shift = bits.shift_in(start, start + size)
        if shift >= 0:
            column |= (chunk >> np.uint8(shift)).astype(column.dtype, copy=False)
        else:
            column |= chunk.astype(column.dtype) << np.uint8(-shift)
        start += size
    return column


def column(record: Type, records: Any, path: str) -> NDArray[Any]:
    """One member of every record, in a structured array or in a buffer of whole records.

    A bit-field comes as a new array of the smallest integers that hold it. Any other member is a view of `records`.
    """
    part, array = make_part(record, path, record.size, False), _records(record, records)
    if part.bits.stop > record.size:
        raise OutOfRangeError(f"{part.label} lies past the record's end")
    if (held := _dtype_of(part)) is not None and not (isinstance(part, Scalar) and held.kind == "V"):
        return _at(array, part.bits.start, held)
    access = part.place.access
    unit = next((size for size in INTEGER_CODES if access.width <= size * 8), None)
    if not isinstance(part, Scalar) or unit is None or not (isinstance(part.codec, Integer) or access.kind in _FLOATS):
        raise UnsupportedError(f"NumPy has no dtype for {part.label}")
    values = _bit_column(array, part.bits, unit)
    if access.kind in _FLOATS:
        return values.view(f"f{unit}")
    spare = np.uint8(unit * 8 - access.value_width)
    values <<= spare
    values = values.view(f"i{unit}") if access.signed else values
    values >>= values.dtype.type(spare)
    return values != 0 if access.kind == "bool" else values
