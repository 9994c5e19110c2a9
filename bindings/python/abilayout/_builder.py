"""Describes types without any text."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Mapping
from ctypes import c_uint32, pointer
from dataclasses import dataclass
from typing import Any, Generic, Literal, Union

from . import _capi
from ._cpp import ClassTraits
from ._errors import InvalidError, NotFoundError, OutOfRangeError
from ._layout import ByteOrder
from ._native import array, constant, encode, unsigned
from ._types import D, Described, Function, TypeTable


@dataclass(frozen=True)
class Member:
    """A field that C's rules place. A name of None is an unnamed bit-field or an anonymous member."""

    name: str | None
    type: Described | str
    bits: int | None = None
    align: int | None = None
    packed: bool = False
    no_unique_address: bool = False
    protection: Literal["public", "protected", "private"] = "public"


@dataclass(frozen=True)
class PlacedMember:
    """A field at a position of the caller's. Fields of different variants, which count from 1, may overlap."""

    name: str | None
    type: Described | str
    bit_offset: int
    bit_size: int
    variant: int = 0
    is_bit_field: bool = False
    """Marks an integer as one even if it has its type's size and starts on a byte."""


Members = Iterable[
    Union[Member, tuple[Union[str, None], Union[Described, str]], tuple[Union[str, None], Union[Described, str], int]]
]


_PROTECTIONS = {"public": 0, "protected": _capi.FIELD_PROTECTED, "private": _capi.FIELD_PRIVATE}


@dataclass(frozen=True)
class Virtual:
    """A virtual base."""

    type: Described | str


@dataclass(frozen=True)
class Pure:
    """A virtual function that is declared `= 0`."""

    signature: str


def _attributes(packed: bool, align: int | None, pack: int | None) -> _capi.RecordSpec:
    flags = _capi.RECORD_PACKED * bool(packed)
    return _capi.RecordSpec(align_bytes=unsigned(align or 0), pack_bytes=unsigned(pack or 0), flags=flags)


class Builder(Generic[D]):
    """Adds types and functions to a context. Wherever it takes a type, it also takes a C type name."""

    def __init__(self, context: TypeTable[D]) -> None:
        self._context = context

    def _id_of(self, described: Described | str) -> int:
        """As in C, a pointer to a tag that is new declares it."""
        context = self._context
        return context._id_of(context._look_up(described, declares=True) if isinstance(described, str) else described)

    def _declare(self, kind: str, tag: str | None) -> D:
        """The record that the context has under this tag, so that members can point to it, or a new one."""
        if tag is not None:
            with contextlib.suppress(NotFoundError):
                return self._context._make("type_find", f"{kind} {tag}")
        return self._context._make("record_declare", constant("KIND_", kind), tag)

    def _field(self, given: Member | tuple[Any, ...]) -> _capi.FieldSpec:
        member = given if isinstance(given, Member) else Member(*given)
        if member.protection not in _PROTECTIONS:
            raise InvalidError(f"expected one of {', '.join(map(repr, _PROTECTIONS))}, not {member.protection!r}")
        flags = _capi.FIELD_BIT_FIELD * (member.bits is not None) | _capi.FIELD_PACKED * bool(member.packed)
        flags |= _capi.FIELD_NO_UNIQUE_ADDRESS * bool(member.no_unique_address) | _PROTECTIONS[member.protection]
        return _capi.FieldSpec(
            name=encode(member.name),
            field_type=self._id_of(member.type),
            width_bits=unsigned(member.bits or 0),
            align_bytes=unsigned(member.align or 0),
            flags=flags,
        )

    def _define(
        self, kind: str, tag: str | None, members: Members, packed: bool, align: int | None, pack: int | None
    ) -> D:
        record = self._declare(kind, tag)
        fields = array(_capi.FieldSpec, map(self._field, members))
        self._context._handle.call("record_define", record._id, _attributes(packed, align, pack), *fields)
        return record

    def struct(
        self,
        tag: str | None,
        members: Members,
        *,
        packed: bool = False,
        align: int | None = None,
        pack: int | None = None,
    ) -> D:
        """A struct by C's rules. `packed` and `align` are the attributes, and `pack` is `#pragma pack`."""
        return self._define("struct", tag, members, packed, align, pack)

    def union(
        self,
        tag: str | None,
        members: Members,
        *,
        packed: bool = False,
        align: int | None = None,
        pack: int | None = None,
    ) -> D:
        """As `struct`."""
        return self._define("union", tag, members, packed, align, pack)

    def cpp_class(
        self,
        tag: str | None,
        members: Members = (),
        *,
        bases: Iterable[Described | str | Virtual] = (),
        virtual_functions: Iterable[str | Pure] = (),
        traits: ClassTraits | None = None,
        union: bool = False,
        packed: bool = False,
        align: int | None = None,
        pack: int | None = None,
    ) -> D:
        """A C++ class. `virtual_functions` are those that it declares, each by any text that is the same for its
        overriders. A destructor's starts with `~`."""

        def base(given: Described | str | Virtual) -> _capi.BaseSpec:
            if isinstance(given, Virtual):
                return _capi.BaseSpec(base_class=self._id_of(given.type), flags=_capi.BASE_VIRTUAL)
            return _capi.BaseSpec(base_class=self._id_of(given))

        def function(given: str | Pure) -> _capi.VirtualFunction:
            if isinstance(given, Pure):
                return _capi.VirtualFunction(signature=encode(given.signature), flags=_capi.VIRTUAL_PURE)
            return _capi.VirtualFunction(signature=encode(given))

        if isinstance(bases, str) or isinstance(virtual_functions, str):
            raise TypeError("`bases` and `virtual_functions` are lists, not one string")
        record, spec = self._declare("union" if union else "struct", tag), (traits or ClassTraits())._spec()
        spec.attributes = pointer(_attributes(packed, align, pack))
        spec.bases, spec.base_count = array(_capi.BaseSpec, map(base, bases))
        functions = map(function, virtual_functions)
        spec.virtual_functions, spec.virtual_function_count = array(_capi.VirtualFunction, functions)
        self._context._handle.call("class_define", record._id, spec, *array(_capi.FieldSpec, map(self._field, members)))
        return record

    def reference(self, referent: Described | str, *, rvalue: bool = False) -> D:
        """C++'s `T &`, or `T &&`."""
        kind = _capi.TRAIT_RVALUE_REFERENCE if rvalue else _capi.TRAIT_LVALUE_REFERENCE
        return self._context._make("type_make_reference", self._id_of(referent), kind)

    def member_pointer(self, owner: Described | str, member: Described | str, *, inheritance: str | None = None) -> D:
        """A pointer to a member. For Microsoft's rules, `inheritance` may be `single`, `multiple`, `virtual` or
        `unspecified`."""
        types = self._id_of(owner), self._id_of(member)
        return self._context._make("type_make_member_pointer", *types, constant("INHERITANCE_", inheritance))

    def method_type(self, owner: Described | str, function_type: Described | str) -> D:
        """The type of a method, which has `this` before the function type's parameters."""
        return self._context._make("type_make_method", self._id_of(owner), self._id_of(function_type))

    def explicit(
        self,
        tag: str | None,
        members: Iterable[PlacedMember | tuple[str | None, Described | str, int, int]],
        *,
        size: int,
        align: int | None = None,
        byte_order: ByteOrder | None = None,
    ) -> D:
        """A struct whose fields stand where they say. Without `align`, the positions imply one."""
        record = self._declare("struct", tag)
        fields = (
            _capi.ExplicitField(
                name=encode(member.name),
                field_type=self._id_of(member.type),
                offset_bits=unsigned(member.bit_offset),
                size_bits=unsigned(member.bit_size),
                flags=_capi.FIELD_BIT_FIELD * bool(member.is_bit_field),
                variant=unsigned(member.variant, 32),
            )
            for member in (each if isinstance(each, PlacedMember) else PlacedMember(*each) for each in members)
        )
        order = constant("ORDER_", byte_order)
        spec = _capi.ExplicitRecord(size_bytes=unsigned(size), align_bytes=unsigned(align or 0), byte_order=order)
        self._context._handle.call("record_define_explicit", record._id, spec, *array(_capi.ExplicitField, fields))
        return record

    def enum(self, tag: str | None, constants: Mapping[str, int], integer: Described | str = "int") -> D:
        """An enum that is stored as `integer`."""
        enumerators = []
        for name, value in constants.items():
            if not -(1 << 127) <= value < 1 << 127:
                raise OutOfRangeError(f"`{name}` is {value}, which does not fit in 128 bits")
            high, low = divmod(value % (1 << 128), 1 << 64)
            enumerators.append(_capi.Enumerator(name=encode(name), value_low=low, value_high=high))
        stored = self._id_of(integer)
        return self._context._make("type_make_enum", tag, stored, *array(_capi.Enumerator, enumerators))

    def typedef(self, name: str, type: Described | str, *, align: int | None = None) -> D:
        """A name for a type. `align` raises or lowers its alignment."""
        made = self._context._make("type_make_typedef", name, self._id_of(type), unsigned(align or 0))
        self._context._parsed.clear()
        return made

    def function(
        self,
        name: str,
        result: Described | str,
        parameters: Iterable[Described | str] = (),
        *,
        variadic: bool = False,
        convention: str | None = None,
        method_of: Described | str | None = None,
    ) -> Function[D]:
        """Declares a function. `convention` is one such as `stdcall`, `regparm_3`, `microsoft` or `system_v`."""
        context, traits = self._context, _capi.TRAIT_VARIADIC * bool(variadic)
        types = self._id_of(result), *array(c_uint32, map(self._id_of, parameters))
        signature = context._make("type_make_function", *types, traits, constant("CONVENTION_", convention))
        if method_of is not None:
            signature = self.method_type(method_of, signature)
        context._handle.call("function_declare", name, signature._id, None)
        return context.function(name)
