"""Layouts and look-ups, as plain values."""

from __future__ import annotations

from collections.abc import Iterator
from ctypes import c_uint64
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Generic, Literal

from . import _capi, _native, _questions, _render
from ._cpp import CppClass, class_of
from ._errors import NotFoundError
from ._llvm import LlvmType, get_type
from ._questions import Format, Reordering, ReportOptions, Waste
from ._table import T, Table, whose
from ._text import printable

if TYPE_CHECKING:
    from typing_extensions import Unpack

ByteOrder = Literal["little", "big"]
BYTE_ORDERS: dict[int, ByteOrder] = {_capi.ORDER_LITTLE: "little", _capi.ORDER_BIG: "big"}
KINDS = _native.names("KIND_")
_VALUE_KINDS = _native.names("VALUE_")


@dataclass(frozen=True)
class Access:
    """How to reach a field: load `bits` at `byte_offset`, shift right by `shift`, mask, and extend if `signed`."""

    byte_offset: int
    bits: int
    shift: int
    width: int
    """The bits that the field occupies."""
    value_width: int
    """Those of them that hold an integer's value: fewer for `_BitInt`, and for a field wider than its type."""
    align: int
    byte_order: ByteOrder
    kind: str
    """`unsigned`, `signed`, `bool`, `pointer` or `aggregate`, or a format: `half`, `bfloat`, `single`, `double`,
    `x87`, `quad`, `double_double` or `m68881`."""

    @property
    def signed(self) -> bool:
        return self.kind == "signed"

    @property
    def mask(self) -> int:
        return (1 << self.width) - 1


@dataclass(frozen=True)
class Span:
    """Bits of an object, counted from its start in allocation order."""

    bit_offset: int
    bit_size: int

    @property
    def offset(self) -> int:
        """The byte in which it starts."""
        return self.bit_offset // 8


@dataclass(frozen=True)
class Hole(Span):
    """Bits that no named member has."""

    path: str
    """The record that it is in; empty for the outermost."""
    is_dynamic: bool
    """It follows the data of a C++ class, so a virtual base may lie here."""


@dataclass(frozen=True)
class Place(Span, Generic[T]):
    """A member at any depth."""

    path: str
    type: T
    access: Access
    gep_indices: tuple[int, ...]
    """The indices of a `getelementptr` on the object's LLVM type, which leads to `gep_remainder` bytes before it."""
    gep_remainder: int
    is_volatile: bool
    """It or something that holds it is `volatile`."""
    volatile_access: Access
    """The plan for a `volatile` access. It differs from `access` only for a bit-field on ARM and AArch64."""


@dataclass(frozen=True)
class Field(Span, Generic[T]):
    """A direct member of a record."""

    name: str | None
    type: T
    access: Access
    llvm_index: int | None
    is_bit_field: bool
    is_base: bool
    """A C++ base class that is not virtual."""
    is_discriminant: bool
    """The tag of a Rust enum."""
    variant: int


@dataclass(frozen=True, repr=False)
class Layout(Generic[T]):
    """A struct or a union. It prints as a table, and draws its byte map in a notebook."""

    name: str
    kind: str
    size: int
    align: int
    byte_order: ByteOrder
    fields: tuple[Field[T], ...]
    holes: tuple[Hole, ...]
    virtual_bases: tuple[T, ...]
    _context: Table[T] = field(compare=False)
    _id: int = field(compare=False)

    @property
    def llvm_body(self) -> LlvmType[T]:
        """The packed struct. Every use of it needs its alignment written out."""
        return get_type(self._context, self._context._handle, "llvm_type_new_body", self._id)

    @property
    def cpp_class(self) -> CppClass[T] | None:
        """Its bases and what else it has, if C++'s rules laid it out."""
        info = self._context._handle.get(_capi.RecordInfo(), "record_get_info", self._id)
        return class_of(self._context, self._id) if info.flags & _capi.RECORD_CLASS else None

    def __getitem__(self, name: str) -> Field[T]:
        """A direct member."""
        found = next((each for each in self.fields if each.name == name), None)
        if found is None:
            raise NotFoundError(f"`{printable(self.name)}` has no direct member `{printable(name)}`")
        return found

    @property
    def _title(self) -> str:
        measures = f"{_render.size(self.size * 8)}, align {self.align}"
        return f"{printable(self.name)}: {measures} on {whose(self._context, self._id)}"

    @property
    def _rows(self) -> list[_render.Row]:
        return _render.read_rows(self._context._handle.new("rows", "rows_new", self._id))

    def __repr__(self) -> str:
        return f"{self._title}\n{_render.table(self._rows)}"

    def _repr_html_(self) -> str:
        return self.report("html_fragment")

    def report(self, format: Format = "text", **options: Unpack[ReportOptions]) -> str:
        """What `abilayout layout` prints: a table with cache lines and totals, C declarations, or a page."""
        return _questions.report(self._context._handle, [self._id], format, **options)

    @property
    def waste(self) -> Waste:
        return _questions.waste(self._context._handle, self._id)

    def reorder(self) -> Reordering | None:
        """An order of the fields that makes the record smaller, if one is found."""
        size, placed = _questions.reorder(self._context._handle, self._id, len(self.fields))
        return Reordering(size, tuple(placed)) if size < self.size else None


def _access(plan: _capi.Access) -> Access:
    order, kind = BYTE_ORDERS[plan.byte_order], _VALUE_KINDS[plan.value_kind]
    widths = plan.width_bits, plan.value_width_bits
    return Access(plan.offset_bytes, plan.unit_bits, plan.shift_bits, *widths, plan.align_bytes, order, kind)


def _field(context: Table[T], record: int, index: int) -> Field[T]:
    info, plan = _capi.FieldInfo(), _capi.Access()
    with context._handle.lock:
        context._handle.call("record_get_field", record, index, info, plan)
        name = _native.decode(info.name)
    return Field(
        info.offset_bits,
        info.size_bits,
        name,
        context._type(info.field_type),
        _access(plan),
        llvm_index=None if info.llvm_index == _capi.INDEX_NONE else info.llvm_index,
        is_bit_field=bool(info.flags & _capi.FIELD_BIT_FIELD),
        is_base=bool(info.flags & _capi.FIELD_BASE),
        is_discriminant=bool(info.flags & _capi.FIELD_DISCRIMINANT),
        variant=info.variant,
    )


def layout_of(context: Table[T], record: int) -> Layout[T]:
    handle = context._handle
    info = handle.get(_capi.RecordInfo(), "record_get_info", record)
    base_ids = (handle.number("record_get_virtual_base", record, index) for index in range(info.virtual_base_count))
    bases = tuple(map(context._type, base_ids))
    fields = tuple(_field(context, record, index) for index in range(info.field_count))
    holes = tuple(_hole(item) for item in _items(handle.new("cover", "cover_new_holes", record)))
    name, kind, order = handle.text("type_get_name", record), KINDS[info.kind], BYTE_ORDERS[info.byte_order]
    return Layout(name, kind, info.size_bytes, info.align_bytes, order, fields, holes, bases, context, record)


def _items(cover: _native.Handle) -> Iterator[_capi.CoverItem]:
    """Each is valid until the iteration ends."""
    for index in range(_native.function("cover_get_count")(cover)):
        item = _capi.CoverItem()
        cover.call("cover_get_item", index, item, None)
        yield item


def _hole(item: _capi.CoverItem) -> Hole:
    return Hole(item.offset_bits, item.size_bits, item.path.decode(), item.kind == _capi.COVER_DYNAMIC)


def place_argument(root: int, path: str) -> _capi.Place:
    return _capi.Place(root_type=root, path=_native.encode(path))


def locate(context: Table[T], root: int, path: str) -> Place[T]:
    place, info, plan = place_argument(root, path), _capi.PlaceInfo(), _capi.Access()
    context._handle.call("place_find", place, info, plan, None, 0)
    indices = (c_uint64 * info.gep_index_count)()
    context._handle.call("place_find", place, None, None, indices, len(indices))
    member = context._type(info.member_type)
    volatile = context._handle.get(_capi.Access(), "place_get_volatile_access", place)
    return Place(
        info.offset_bits,
        info.size_bits,
        path,
        member,
        _access(plan),
        tuple(indices),
        info.gep_remainder_bytes,
        bool(info.is_volatile),
        _access(volatile),
    )


def cover(context: Table[T], root: int, bit_offset: int, bit_size: int) -> tuple[Place[T] | Hole, ...]:
    bits = _native.unsigned(bit_offset), _native.unsigned(bit_size)
    items = _items(context._handle.new("cover", "cover_new", root, *bits))
    return tuple(
        locate(context, root, item.path.decode()) if item.kind == _capi.COVER_MEMBER else _hole(item) for item in items
    )
