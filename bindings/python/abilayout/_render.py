"""A layout as a table, and as a picture."""

from __future__ import annotations

import html
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from . import _capi, _native

BYTES_IN_A_LINE = 8
_COLORS = ("#a6dcef", "#ffe29a", "#b5e7a0", "#e6bff2", "#b8c4ff", "#ffb8b0")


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


def _runs(rows: list[Row], end: int) -> Iterator[tuple[int, int, list[int]]]:
    """Cuts the record wherever a member starts or ends, and gives each run with the rows that have it."""
    edges: dict[int, list[int]] = {0: [], end: []}
    for index, row in enumerate(rows):
        if row.kind == _capi.ROW_MEMBER and row.bit_size:
            for bit in (row.bit_offset, row.bit_offset + row.bit_size):
                edges.setdefault(bit, []).append(index)
    owners: set[int] = set()
    bits = sorted(edges)
    for start, stop in zip(bits, bits[1:]):
        owners.symmetric_difference_update(edges[start])
        yield start, stop, sorted(owners)


def _cell(bits: int, owners: list[int], rows: list[Row], suffix: str = "") -> str:
    label = html.escape(" | ".join(rows[owner].name for owner in owners) + suffix)
    tip = html.escape("\n".join(" ".join(_cells(rows[owner])) for owner in owners) or "padding")
    fill = _COLORS[owners[0] % len(_COLORS)] if owners else "repeating-linear-gradient(45deg,#ccc 0 1px,#fff 1px 5px)"
    style = f"width:{100 * bits / (8 * BYTES_IN_A_LINE)}%;background:{fill};color:#000;text-align:center"
    return f'<div title="{tip}" style="{style};box-shadow:inset 0 0 0 1px #777;overflow:hidden">{label}&#8203;</div>'


def byte_map(title: str, rows: list[Row], record_size: int) -> str:
    """Eight bytes to a line, in allocation order. Whole lines of one member are drawn as one."""
    width = 8 * BYTES_IN_A_LINE
    lines: dict[int, str] = {}
    for start, stop, owners in _runs(rows, record_size * 8):
        while start < stop:
            whole_lines = 0 if start % width else (stop - start) // width
            bits = min(stop - start, width - start % width)
            suffix = f" ({size(whole_lines * width)})" if whole_lines > 1 else ""
            lines[start // width] = lines.get(start // width, "") + _cell(bits, owners, rows, suffix)
            start += max(bits, whole_lines * width)
    picture = "".join(
        f'<div style="display:flex"><div style="width:8ch;text-align:right;padding-right:1ch">{line * BYTES_IN_A_LINE}'
        f'</div><div style="display:flex;flex:1;white-space:nowrap;min-width:0">{cells}</div></div>'
        for line, cells in lines.items()
    )
    heading, listing = html.escape(title), html.escape(table(rows))
    return f'<div style="font:13px/2 monospace;max-width:110ch"><b>{heading}</b>{picture}</div><pre>{listing}</pre>'
