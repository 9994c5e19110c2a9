"""Rows as the short table that `repr` shows."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from . import _capi, _native


class Row(NamedTuple):
    """The library's `abl_row`, whose texts are escaped."""

    kind: int
    depth: int
    bit_offset: int
    bit_size: int
    name: str
    type: str


def read_rows(rows: _native.Handle) -> list[Row]:
    count = _native.function("rows_get_count")(rows)
    found = (rows.get(_capi.Row(), "rows_get_row", index) for index in range(count))
    return [
        Row(it.kind, it.depth, it.offset_bits, it.size_bits, it.caption.decode(), it.type_name.decode()) for it in found
    ]


def position(bits: int) -> str:
    return f"{bits // 8}:{bits % 8}" if bits % 8 else str(bits // 8)


def size(bits: int) -> str:
    count, unit = (bits, "bit") if bits % 8 else (bits // 8, "byte")
    return f"{count} {unit}{'' if count == 1 else 's'}"


def _cells(row: Row) -> tuple[str, str, str, str]:
    place = ("dynamic", "") if row.kind == _capi.ROW_VIRTUAL_BASE else (position(row.bit_offset), size(row.bit_size))
    return *place, "  " * row.depth + row.name, row.type


def table(rows: Iterable[Row]) -> str:
    lines = [("offset", "size", "member", "type"), *map(_cells, rows)]
    offsets, sizes, names = (max(len(line[column]) for line in lines) for column in range(3))
    return "\n".join(f"  {a:>{offsets}}  {b:>{sizes}}  {c:{min(names, 40)}}  {d}".rstrip() for a, b, c, d in lines)
