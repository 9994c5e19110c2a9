"""Layouts and look-ups, as plain values."""

from __future__ import annotations

from collections.abc import Iterator
from ctypes import c_uint64
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from . import _capi, _native, _render
from ._errors import NotFoundError
from ._llvm import LlvmType, get_type

if TYPE_CHECKING:
    from ._types import Type

ByteOrder = Literal["little", "big"]
BYTE_ORDERS: dict[int, ByteOrder] = {_capi.ORDER_LITTLE: "little", _capi.ORDER_BIG: "big"}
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
    `x87`, `quad` or `double_double`."""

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
class Place(Span):
    """A member at any depth."""

    path: str
    type: Type
    access: Access
    gep_indices: tuple[int, ...]
    """The indices of a `getelementptr` on the object's LLVM type, which leads to `gep_remainder` bytes before it."""
    gep_remainder: int
    is_volatile: bool
    """It or something that holds it is `volatile`."""
    volatile_access: Access
    """The plan for a `volatile` access. It differs from `access` only for a bit-field on ARM and AArch64."""


@dataclass(frozen=True)
class Field(Span):
    """A direct member of a record."""

    name: str | None
    type: Type
    access: Access
    llvm_index: int | None
    is_bit_field: bool
    is_base: bool
    """A C++ base class."""
    is_discriminant: bool
    """The tag of a Rust enum."""
    variant: int


@dataclass(frozen=True, repr=False)
class Layout:
    """A struct or a union. It prints as a table, and draws its byte map in a notebook."""

    name: str
    kind: str
    size: int
    align: int
    byte_order: ByteOrder
    fields: tuple[Field, ...]
    holes: tuple[Hole, ...]
    virtual_bases: tuple[Type, ...]
    _type: Type = field(compare=False)

    @property
    def llvm_body(self) -> LlvmType:
        """The packed struct. Every use of it needs its alignment written out."""
        context = self._type.context
        return get_type(context, context._handle, "llvm_type_new_body", self._type._id)

    def __getitem__(self, name: str) -> Field:
        """A direct member."""
        found = next((each for each in self.fields if each.name == name), None)
        if found is None:
            raise NotFoundError(f"`{self.name}` has no direct member `{name}`")
        return found

    def __repr__(self) -> str:
        return f"{_render.title(self)}\n{_render.table(_render.layout_rows(self))}"

    def _repr_html_(self) -> str:
        return _render.byte_map(self)


def _access(plan: _capi.Access) -> Access:
    order, kind = BYTE_ORDERS[plan.byte_order], _VALUE_KINDS[plan.value_kind]
    widths = plan.width_bits, plan.value_width_bits
    return Access(plan.offset_bytes, plan.unit_bits, plan.shift_bits, *widths, plan.align_bytes, order, kind)


def _field(record: Type, index: int) -> Field:
    info, plan = _capi.FieldInfo(), _capi.Access()
    with record.context._handle.lock:
        record.context._handle.call("record_get_field", record._id, index, info, plan)
        name = _native.decode(info.name)
    return Field(
        info.offset_bits,
        info.size_bits,
        name,
        record.context._type(info.field_type),
        _access(plan),
        llvm_index=None if info.llvm_index == _capi.INDEX_NONE else info.llvm_index,
        is_bit_field=bool(info.flags & _capi.FIELD_BIT_FIELD),
        is_base=bool(info.flags & _capi.FIELD_BASE),
        is_discriminant=bool(info.flags & _capi.FIELD_DISCRIMINANT),
        variant=info.variant,
    )


def layout_of(record: Type) -> Layout:
    context, handle = record.context, record.context._handle
    info = handle.get(_capi.RecordInfo(), "record_get_info", record._id)
    base_ids = (handle.number("record_get_virtual_base", record._id, index) for index in range(info.virtual_base_count))
    bases = tuple(map(context._type, base_ids))
    fields = tuple(_field(record, index) for index in range(info.field_count))
    holes = tuple(_hole(item) for item in _items(handle.new("cover", "cover_new_holes", record._id)))
    order = BYTE_ORDERS[info.byte_order]
    return Layout(record.name, record.kind, record.size, record.align, order, fields, holes, bases, record)


def _items(cover: _native.Handle) -> Iterator[_capi.CoverItem]:
    """Each is valid until the iteration ends."""
    for index in range(_native.function("cover_get_count")(cover)):
        item = _capi.CoverItem()
        cover.call("cover_get_item", index, item, None)
        yield item


def _hole(item: _capi.CoverItem) -> Hole:
    return Hole(item.offset_bits, item.size_bits, item.path.decode(), item.kind == _capi.COVER_DYNAMIC)


def place_argument(root: Type, path: str) -> _capi.Place:
    return _capi.Place(root_type=root._id, path=_native.encode(path))


def locate(root: Type, path: str) -> Place:
    place, info, plan = place_argument(root, path), _capi.PlaceInfo(), _capi.Access()
    root.context._handle.call("place_find", place, info, plan, None, 0)
    indices = (c_uint64 * info.gep_index_count)()
    root.context._handle.call("place_find", place, None, None, indices, len(indices))
    member = root.context._type(info.member_type)
    volatile = root.context._handle.get(_capi.Access(), "place_get_volatile_access", place)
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


def cover(root: Type, bit_offset: int, bit_size: int) -> tuple[Place | Hole, ...]:
    bits = _native.unsigned(bit_offset), _native.unsigned(bit_size)
    items = _items(root.context._handle.new("cover", "cover_new", root._id, *bits))
    return tuple(locate(root, item.path.decode()) if item.kind == _capi.COVER_MEMBER else _hole(item) for item in items)
