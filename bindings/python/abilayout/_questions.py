"""Lists of records, their waste and smaller orders, and layouts for people to read."""

from __future__ import annotations

from collections.abc import Iterable
from ctypes import c_uint32, c_uint64
from dataclasses import dataclass
from typing import Literal, TypedDict

from . import _capi, _native

Format = Literal["text", "c", "html", "html_fragment"]
Sort = Literal["name", "size", "waste"]


class ReportOptions(TypedDict, total=False):
    """What a report shows, as the options of `abilayout layout` do."""

    expand: bool
    reorder: bool
    cache_line: int
    show_llvm: bool


@dataclass(frozen=True)
class Waste:
    """The bits that no member has, in a record and in its anonymous members and bases."""

    holes: int
    """How many gaps there are before the last member."""
    hole_bits: int
    padding_bits: int

    @property
    def size(self) -> int:
        """The bytes of the holes and the padding together, rounded down."""
        return (self.hole_bits + self.padding_bits) // 8


@dataclass(frozen=True)
class Reordering:
    """An order of a struct's fields in which it is smaller."""

    size: int
    fields: tuple[tuple[int, int], ...]
    """In the new order, each one's index in `Layout.fields` and its new offset in bits."""


def waste(context: _native.Handle, record: int) -> Waste:
    found = context.get(_capi.Waste(), "record_get_waste", record)
    return Waste(found.hole_count, found.hole_bits, found.padding_bits)


def reorder(context: _native.Handle, record: int, count: int) -> tuple[int, list[tuple[int, int]]]:
    """The size in the new order, and the index and the offset of each field in it."""
    indices, offsets = (c_uint32 * count)(), (c_uint64 * count)()
    size = context.get(c_uint64(), "record_reorder", record, indices, offsets, count)
    return size.value, list(zip(indices, offsets))


def report(
    context: _native.Handle,
    records: Iterable[int],
    form: Format,
    *,
    expand: bool = False,
    reorder: bool = False,
    cache_line: int = 64,
    show_llvm: bool = False,
) -> str:
    shown = [(expand, _capi.SHOW_EXPANDED), (reorder, _capi.SHOW_REORDERED), (show_llvm, _capi.SHOW_LLVM)]
    options = _capi.ReportOptions(
        cache_line_bytes=_native.unsigned(cache_line),
        format=_native.constant("REPORT_", form),
        flags=sum(flag for is_set, flag in shown if is_set),
    )
    return context.text("context_write_report", *_native.array(c_uint32, records), options)
