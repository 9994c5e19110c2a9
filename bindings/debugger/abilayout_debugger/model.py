"""Types in a context, as Python objects."""

from __future__ import annotations

import itertools
import struct
from ctypes import byref, c_size_t, c_uint32, c_uint64, c_void_p
from dataclasses import dataclass

from . import capi


@dataclass(frozen=True)
class Member:
    """A field, what a path names, or what covers an offset. A hole has no type."""

    name: str
    type: Type | None
    offset_bits: int
    size_bits: int


@dataclass(frozen=True)
class Field:
    name: str
    type: Type
    offset_bits: int
    size_bits: int
    flags: int
    variant: int


class Type:
    def __init__(self, context: c_void_p, number: int) -> None:
        self.context = context
        self.id = number
        self.info = capi.get(capi.TypeInfo(), "type_get_info", context, number)

    def __str__(self) -> str:
        return capi.text("type_get_name", self.context, self.id)

    @property
    def inner(self) -> Type:
        return Type(self.context, self.info.inner_type)

    @property
    def is_record(self) -> bool:
        return self.info.kind in (capi.KIND_STRUCT, capi.KIND_UNION)

    def fields(self) -> list[Field]:
        """The direct members, without unnamed bit-fields."""
        fields = []
        for index in range(self.info.count):
            info = capi.FieldInfo()
            capi.call("record_get_field", self.context, self.id, index, byref(info), None)
            if info.name or not info.flags & capi.FIELD_BIT_FIELD:
                name, held = (info.name or b"").decode(), Type(self.context, info.field_type)
                fields.append(Field(name, held, info.offset_bits, info.size_bits, info.flags, info.variant))
        return fields

    def virtual_bases(self) -> list[Type]:
        numbers = (
            capi.get(c_uint32(), "record_get_virtual_base", self.context, self.id, c_size_t(index)).value
            for index in itertools.count()
        )
        return [Type(self.context, base) for base in itertools.takewhile(lambda base: base != capi.TYPE_NONE, numbers)]

    def enumerators(self) -> dict[int, str]:
        constants = [
            capi.get(capi.Enumerator(), "type_get_enumerator", self.context, self.id, c_size_t(index))
            for index in reversed(range(self.info.count))
        ]
        return {_join(each.value_low, each.value_high, self.is_signed): each.name.decode() for each in constants}

    @property
    def is_signed(self) -> bool:
        return bool(self.info.traits & capi.TRAIT_SIGNED)

    def locate(self, path: str) -> tuple[Member, capi.Access]:
        place, info, plan = capi.Place(root_type=self.id, path=path.encode()), capi.PlaceInfo(), capi.Access()
        capi.call("place_find", self.context, byref(place), byref(info), byref(plan), None, c_size_t(0))
        return Member(path, Type(self.context, info.member_type), info.offset_bits, info.size_bits), plan

    def cover(self, offset_bits: int, size_bits: int) -> list[Member]:
        cover, members = capi.new("cover", self.context, self.id, c_uint64(offset_bits), c_uint64(size_bits)), []
        for index in range(capi.library().abl_cover_get_count(cover)):
            item = capi.CoverItem()
            capi.call("cover_get_item", cover, c_size_t(index), byref(item), None)
            name, held = item.path.decode(), None if item.is_hole else Type(self.context, item.member_type)
            if item.is_hole:
                kind = "hole" if item.is_hole == 1 else "dynamic: a virtual base or padding"
                name = f"({kind} in {name})" if name else f"({kind})"
            members.append(Member(name, held, item.offset_bits, item.size_bits))
        return members


def _join(low: int, high: int, is_signed: bool) -> int:
    value = high << 64 | low
    return value - (1 << 128) if is_signed and value >> 127 else value


def read_integer(plan: capi.Access, data: bytes) -> int:
    low, high = c_uint64(), c_uint64()
    capi.call("access_read_integer", byref(plan), data, c_size_t(len(data)), byref(low), byref(high))
    return _join(low.value, high.value, plan.is_signed)


def read_float(plan: capi.Access, data: bytes) -> float:
    encoding = capi.get(c_uint64(), "access_read_float", byref(plan), data, c_size_t(len(data))).value
    return float(struct.unpack("d", struct.pack("Q", encoding))[0])
