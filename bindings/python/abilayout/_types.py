"""What a context knows of its types and functions. `Type` and `Context` add what can be done with them."""

from __future__ import annotations

import math
import re
from ctypes import c_char_p, c_uint32, c_uint64
from dataclasses import dataclass
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, Generic

from . import _capi, _native, _plans
from ._errors import (
    AmbiguousError,
    Error,
    FileError,
    IncompleteError,
    InvalidError,
    NotFoundError,
    OutOfRangeError,
    UnsupportedError,
)
from ._layout import KINDS, Field, Hole, Layout, Place, cover, layout_of, locate
from ._llvm import LlvmType, get_type
from ._memory import POINTER_SIZE, Region
from ._placement import Placement, place
from ._table import compiler_of
from ._text import printable

if TYPE_CHECKING:
    from typing_extensions import Self, TypeVar

    D = TypeVar("D", bound="Described", covariant=True, default=Any)
else:
    from typing import TypeVar

    D = TypeVar("D", covariant=True)


class Described:
    """The facts of a type."""

    def __init__(self, context: TypeTable[Self], number: int) -> None:
        self._context: TypeTable[Self] = context
        self._id = number
        self._complete_info: _capi.TypeInfo | None = None
        self._ctype: Any = None
        self._pointer_class: Any = None
        self._callers: dict[tuple[object, ...], Any] = {}

    @property
    def _info(self) -> _capi.TypeInfo:
        """Kept only once the type is complete, because a declared record may be defined later."""
        info = self._complete_info or self._context._handle.get(_capi.TypeInfo(), "type_get_info", self._id)
        if info.traits & _capi.TRAIT_COMPLETE:
            self._complete_info = info
        return info

    @property
    def name(self) -> str:
        """As C writes it."""
        return self._context._handle.text("type_get_name", self._id)

    @property
    def compiler(self) -> str:
        """Whose rules it has: the target's compiler, or `clang` if that is the platform's GCC and lacks the type."""
        return compiler_of(self._context, self._id)

    def __str__(self) -> str:
        return printable(self.name)

    def __repr__(self) -> str:
        return f"<Type {self}>"

    @cached_property
    def _base(self) -> int | str:
        """What it is derived from. Names will not do for records and enums: they can share one, or get one later."""
        base = self
        while base.kind != "enum" and base._info.inner_type != _capi.TYPE_NONE:
            base = base.inner
        return base.canonical._id if base.is_record or base.kind == "enum" else base.canonical.name

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Described):
            return NotImplemented
        if self is other or self._context is not other._context:
            return self is other
        return (self._base, self._info.align_bytes, self.name) == (other._base, other._info.align_bytes, other.name)

    def __hash__(self) -> int:
        return hash((self.kind, self._base))

    @property
    def kind(self) -> str:
        """What it is under its typedefs: `void`, `bool`, `integer`, `bit_int`, `float`, `pointer`, `complex`,
        `vector`, `atomic`, `array`, `struct`, `union`, `enum` or `function`."""
        return KINDS[self._info.kind]

    @property
    def is_record(self) -> bool:
        return self.kind in ("struct", "union")

    @property
    def is_complete(self) -> bool:
        """It has a size and an alignment."""
        return bool(self._info.traits & _capi.TRAIT_COMPLETE)

    @property
    def is_const(self) -> bool:
        return bool(self._info.traits & _capi.TRAIT_CONST)

    @property
    def is_signed(self) -> bool:
        return bool(self._info.traits & _capi.TRAIT_SIGNED)

    @property
    def _sized(self) -> _capi.TypeInfo:
        if not self.is_complete:
            raise IncompleteError(f"`{self}` has no size")
        return self._info

    @property
    def size(self) -> int:
        return int(self._sized.size_bytes)

    @property
    def align(self) -> int:
        return int(self._sized.align_bytes)

    @property
    def canonical(self) -> Self:
        """The type without its typedefs and qualifiers."""
        return self._context._type(self._info.canonical_type)

    @property
    def inner(self) -> Self:
        """The pointee, element, lane, complex part, atomic value, enum's integer or function's result."""
        if self._info.inner_type == _capi.TYPE_NONE:
            raise InvalidError(f"`{self}` is not made from another type")
        return self._context._type(self._info.inner_type)

    @property
    def count(self) -> int | None:
        """The number of elements, lanes, fields, enumerators or parameters. A flexible array has None."""
        return None if self._info.count == _capi.COUNT_FLEXIBLE else int(self._info.count)

    @property
    def enumerators(self) -> dict[str, int]:
        """The constants of an enum."""
        constants, handle = {}, self._context._handle
        for index in range(self._info.count):
            with handle.lock:
                each = handle.get(_capi.Enumerator(), "type_get_enumerator", self._id, index)
                value = each.value_high << 64 | each.value_low
                constants[each.name.decode()] = value - (value >> 127 << 128) if self.is_signed else value
        return constants

    @property
    def parameters(self) -> tuple[Self, ...]:
        """The parameters of a function type."""
        numbers = (self._context._handle.number("type_get_parameter", self._id, it) for it in range(self._info.count))
        return tuple(map(self._context._type, numbers))

    def pointer(self) -> Self:
        """A pointer to this type."""
        return self._context._derive("type_make_pointer", self._id)

    def array(self, count: int | None = None, *, bit_stride: int | None = None) -> Self:
        """An array of this type. Without a count it is flexible, and a view of it fills the buffer."""
        length = _capi.COUNT_FLEXIBLE if count is None else _native.unsigned(count, 63)
        if bit_stride is None:
            return self._context._derive("type_make_array", self._id, length)
        return self._context._derive("type_make_strided_array", self._id, length, _native.unsigned(bit_stride))

    @cached_property
    def _record(self) -> Layout:
        return layout_of(self._context, self._id)

    @property
    def layout(self) -> Layout[Self]:
        """The members and holes of a struct or a union."""
        return self._record

    @property
    def llvm_type(self) -> LlvmType[Self]:
        """The type that holds a value in memory. For a record that is its name, and `layout` has the body."""
        return get_type(self._context, self._context._handle, "llvm_type_new", self._id)

    def locate(self, path: str) -> Place[Self]:
        """Where a member such as `a.b[3].c` is."""
        return locate(self._context, self._id, path)

    def at(self, offset: int, bit: int | None = None) -> tuple[Place[Self] | Hole, ...]:
        """Every innermost member and every hole in a byte, or in one bit of it."""
        if bit is not None and not 0 <= bit <= 7:
            raise OutOfRangeError(f"a bit within a byte is from 0 to 7, not {bit}")
        return cover(self._context, self._id, _native.unsigned(offset, 61) * 8 + (bit or 0), 8 if bit is None else 1)

    def plan(self, *variadic: Described | str) -> _plans.CallPlan[Self]:
        """How values cross a call of this function type, with arguments of these types for `...`."""
        return _plans.plan_call(self._context, self._id, map(self._context._id_of, variadic))

    def placement(self, *variadic: Described | str) -> Placement[Self]:
        """Only the registers and stack slots of such a call. It has them even where LLVM cannot express it."""
        return place(self._context, self._id, _native.array(c_uint32, map(self._context._id_of, variadic)))

    @property
    def _is_variadic(self) -> bool:
        return bool(self._info.traits & _capi.TRAIT_VARIADIC)

    def _held_types(self) -> list[Self]:
        """This type and those of its members and elements, at any depth."""
        found, pending = {}, [self]
        while pending:
            if (held := pending.pop().canonical)._id not in found:
                found[held._id] = held
                if held.kind in ("array", "atomic"):
                    pending.append(held.inner)
                elif held.is_record and held.is_complete:
                    pending += (field.type for field in held.layout.fields)
        return list(found.values())

    @property
    def _as_base(self) -> Self:
        """A class without its virtual bases."""
        cpp_class = self.layout.cpp_class
        return self if cpp_class is None else cpp_class.base_type

    @cached_property
    def _named_fields(self) -> list[Field[Any]]:
        """Those of a record, with those of its anonymous members and of its bases."""
        fields = []
        for field in self.layout.fields:
            if field.name is not None:
                fields.append(field)
            if field.type.is_record and (field.name is None or field.is_base):
                fields += (field.type._as_base if field.is_base else field.type)._named_fields
        return list({field.name: field for field in fields}.values())

    @cached_property
    def _member_names(self) -> list[str]:
        return [str(field.name) for field in self._named_fields]

    @cached_property
    def _pointer_step(self) -> int:
        """A number that divides the offset of every pointer in an array of this complete type. 0 if it has none."""
        held = self._held_types()
        if not (self._context._is_host and any(each.kind == "pointer" for each in held)):
            return 0
        holders = ("pointer", "array", "atomic", "struct", "union")
        fields = [field for each in held if each.is_record for field in each.layout.fields]
        offsets = [field.bit_offset for field in fields if field.type.kind in holders and not field.type._is_numbers]
        strides = [each._info.stride_bits for each in held if each.kind == "array" and not each._is_numbers]
        return math.gcd(POINTER_SIZE, self._info.size_bytes, *(bits // 8 for bits in offsets + strides))

    @property
    def _is_numbers(self) -> bool:
        return self.kind == "array" and self.inner.kind in ("integer", "float")

    @property
    def _is_column_major(self) -> bool:
        return bool(self._info.traits & _capi.TRAIT_COLUMN_MAJOR)

    @property
    def _has_prototype(self) -> bool:
        return not self._info.traits & _capi.TRAIT_UNPROTOTYPED

    def _has_record_flag(self, flag: int) -> bool:
        return self.is_record and bool(
            self._context._handle.get(_capi.RecordInfo(), "record_get_info", self._id).flags & flag
        )

    @cached_property
    def _is_transparent_union(self) -> bool:
        return self.kind == "union" and self._has_record_flag(_capi.RECORD_TRANSPARENT)

    @property
    def _declared_length(self) -> int:
        """That of a parameter which was written as an array, or 0."""
        return self._context._handle.get(c_uint64(), "type_get_declared_length", self._id).value

    @cached_property
    def _root(self) -> Any:
        """The part that reads and writes a whole object of this type."""
        raise NotImplementedError

    def _callback(self, function: Any, *, is_permanent: bool) -> tuple[int, Region | None]:
        """A C function of this type that calls a Python one."""
        raise NotImplementedError

    def _function_at(self, address: int, hold: object) -> Any:
        """A Python function that calls a C one of this type."""
        raise NotImplementedError

    def _check_ctypes_callback(self, callback: Any) -> None:
        """Raises unless C can call it as a function of this type."""
        raise NotImplementedError

    def _check_ctypes_record(self, structure: Any) -> None:
        """Raises unless a class that was written by hand has this record's members."""
        raise NotImplementedError


@dataclass(frozen=True)
class Function(Generic[D]):
    """A declared function."""

    name: str
    type: D
    parameter_names: tuple[str | None, ...]
    asm_label: str | None
    is_static: bool
    returns_twice: bool = False

    @property
    def llvm_symbol(self) -> str:
        """Its name in LLVM, as clang spells it."""
        return self.type._context._handle.text("function_get_symbol", self.name)

    def plan(self, *variadic: Described | str) -> _plans.CallPlan[D]:
        """How its values cross a call, with arguments of these types for `...`."""
        return self.type.plan(*variadic)

    def placement(self, *variadic: Described | str) -> Placement[D]:
        """Only the registers and stack slots of a call. It has them even where LLVM cannot express it."""
        return self.type.placement(*variadic)


class TypeTable(Generic[D]):
    """Finds and makes the types of a context."""

    def __init__(self, handle: _native.Handle) -> None:
        self._handle = handle
        self._types: dict[int, D] = {}
        # The library makes a new type whenever it is asked, so these keep it from growing.
        self._parsed: dict[str, D] = {}
        self._derived: dict[tuple[object, ...], D] = {}
        self._debug: _native.Handle | None = None

    def _new_type(self, number: int) -> D:
        raise NotImplementedError

    @cached_property
    def _triple(self) -> str:
        return str(self._handle.get(_capi.TargetInfo(), "context_get_target").triple.decode())

    @cached_property
    def _is_host(self) -> bool:
        """Its pointers can be this process's."""
        host = _host_triple()
        return host is not None and _without_vendor(self._triple) == _without_vendor(host)

    def _require_host(self) -> None:
        if not self._is_host:
            raise InvalidError(f"the context is for {self._triple}, and this is {_host_triple() or 'another machine'}")

    def _type(self, number: int) -> D:
        return self._types.get(number) or self._types.setdefault(number, self._new_type(number))

    def _make(self, function: str, *arguments: object) -> D:
        return self._type(self._handle.number(function, *arguments))

    def _derive(self, function: str, *numbers: int) -> D:
        key = function, *numbers
        return self._derived.get(key) or self._derived.setdefault(key, self._make(function, *numbers))

    def _id_of(self, described: Described | str) -> int:
        found = self[described] if isinstance(described, str) else described
        if found._context is not self:
            raise InvalidError(f"`{found}` belongs to another context")
        return found._id

    def _find(self, name: str) -> D:
        if self._debug is None:
            return self._make("type_find", name)
        with self._handle.lock:
            return self._type(self._debug.number("debug_import_type", self._handle, name))

    def _look_up(self, name: str, *, declares: bool = False) -> D:
        # Nothing that is defined later can have such a name.
        if name in self._parsed and name.endswith(("*", "]", ")")):
            return self._parsed[name]
        try:
            return self._find(name)
        except NotFoundError as missing:
            # As a type name, this would declare the tag.
            if re.fullmatch(r"\s*(struct|union|enum)\s+\w+\s*", name):
                raise
            try:
                return self._parsed.get(name) or self._parsed.setdefault(name, self._parse(name, declares))
            except Error as malformed:
                raise (missing if re.fullmatch(r"[\w:]+", name) else malformed) from None

    def _parse(self, name: str, declares: bool) -> D:
        if not declares:
            if "{" in name:
                raise InvalidError(f"`{name}` would define a type: use `add_c`")
            for keyword, tag in re.findall(r"\b(struct|union|enum)\s+([\w$]+)", name):
                self._find(f"{keyword} {tag}")
        # A binary's types are imported by name.
        if self._debug is not None and (held := re.fullmatch(r"(.+?)\s*(\[\w*\]|\*)", name)):
            self[held[1]]
        return self._make("type_parse", name)

    def __getitem__(self, name: str) -> D:
        """A type by any C type name, such as `struct point`, `size_t` or `const char *[3]`, or by its tag alone.

        It declares and defines nothing, so each tag in the name must be known.
        """
        return self._look_up(name)

    def __contains__(self, name: object) -> bool:
        try:
            return isinstance(name, str) and bool(self[name])
        except FileError:
            raise
        except (Error, UnicodeError) as failure:
            return isinstance(failure, AmbiguousError)

    __iter__ = None

    def function(self, name: str) -> Function[D]:
        handle = self._handle
        with handle.lock:
            info = handle.get(_capi.FunctionInfo(), "function_find", name)
            signature = self._type(info.function_type)
            names = (
                handle.get(c_char_p(), "function_get_parameter_name", name, it) for it in range(signature.count or 0)
            )
            parameters = tuple(_native.decode(each.value) for each in names)
            label, returns_twice = _native.decode(info.asm_label), bool(info.flags & _capi.FUNCTION_RETURNS_TWICE)
            return Function(name, signature, parameters, label, bool(info.is_static), returns_twice)


@cache
def _host_triple() -> str | None:
    try:
        return TypeTable(_native.new("context", None, None))._triple
    except (NotFoundError, UnsupportedError):
        return None


def _without_vendor(triple: str) -> list[str]:
    arch, _, *system = triple.split("-")
    return [arch, *system]
