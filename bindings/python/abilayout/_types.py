"""Types and functions of a context."""

from __future__ import annotations

from ctypes import c_char_p
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from . import _capi, _native, _parts, _plans, _views
from ._errors import IncompleteError, InvalidError, OutOfRangeError
from ._layout import Hole, Layout, Place, cover, layout_of, locate
from ._llvm import LlvmType, get_type

if TYPE_CHECKING:
    from typing_extensions import Buffer

    from ._context import Context

_KINDS = _native.names("KIND_")


class Type:
    """A C type. It keeps its context alive. Get one with `context["struct point"]`.

    Types of one context are equal if they are written alike. To look under typedefs, compare their `canonical`.
    """

    def __init__(self, context: Context, number: int) -> None:
        self._context = context
        self._id = number
        self._complete_info: _capi.TypeInfo | None = None
        self._ctype: Any = None

    @property
    def _info(self) -> _capi.TypeInfo:
        """Kept only once the type is complete, because a declared record may be defined later."""
        info = self._complete_info or self._context._handle.get(_capi.TypeInfo(), "type_get_info", self._id)
        if info.traits & _capi.TRAIT_COMPLETE:
            self._complete_info = info
        return info

    @property
    def context(self) -> Context:
        return self._context

    @property
    def name(self) -> str:
        """As C writes it."""
        return self._context._handle.text("type_get_name", self._id)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<Type {self.name}>"

    @cached_property
    def _base(self) -> int | str:
        """What it is derived from. Names will not do for records and enums: they can share one, or get one later."""
        base = self
        while base.kind != "enum" and base._info.inner_type != _capi.TYPE_NONE:
            base = base.inner
        return base.canonical._id if base.is_record or base.kind == "enum" else base.canonical.name

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Type):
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
        return _KINDS[self._info.kind]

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
    def canonical(self) -> Type:
        """The type without its typedefs and qualifiers."""
        return self._context._type(self._info.canonical_type)

    @property
    def inner(self) -> Type:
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
    def parameters(self) -> tuple[Type, ...]:
        """The parameters of a function type."""
        numbers = (self._context._handle.number("type_get_parameter", self._id, it) for it in range(self._info.count))
        return tuple(map(self._context._type, numbers))

    def pointer(self) -> Type:
        """A pointer to this type."""
        return self._context._derive("type_make_pointer", self._id)

    def array(self, count: int | None = None, *, bit_stride: int | None = None) -> Type:
        """An array of this type. Without a count it is flexible, and a view of it fills the buffer."""
        length = _capi.COUNT_FLEXIBLE if count is None else _native.unsigned(count, 63)
        if bit_stride is None:
            return self._context._derive("type_make_array", self._id, length)
        return self._context._derive("type_make_strided_array", self._id, length, _native.unsigned(bit_stride))

    @cached_property
    def _record(self) -> Layout:
        return layout_of(self)

    @property
    def layout(self) -> Layout:
        """The members and holes of a struct or a union."""
        return self._record

    @property
    def llvm_type(self) -> LlvmType:
        """The type that holds a value in memory. For a record that is its name, and `layout` has the body."""
        return get_type(self._context, self._context._handle, "llvm_type_new", self._id)

    def locate(self, path: str) -> Place:
        """Where a member such as `a.b[3].c` is."""
        return locate(self, path)

    def at(self, offset: int, bit: int | None = None) -> tuple[Place | Hole, ...]:
        """Every innermost member and every hole in a byte, or in one bit of it."""
        if bit is not None and not 0 <= bit <= 7:
            raise OutOfRangeError(f"a bit within a byte is from 0 to 7, not {bit}")
        return cover(self, offset * 8 + (bit or 0), 8 if bit is None else 1)

    def plan(self, *variadic: Type | str) -> _plans.CallPlan:
        """How values cross a call of this function type, with arguments of these types for `...`."""
        return _plans.plan_call(self, variadic)

    @cached_property
    def _root(self) -> _parts.Part:
        return _parts.root_part(self)

    def view(self, buffer: Buffer, offset: int = 0) -> Any:
        """The record or array at `offset` in a buffer, read and written in place."""
        return _parts.aggregate(self).view(_parts.window(self, buffer, offset))

    def new(self, value: object = None, /, **fields: object) -> Any:
        """A view of new, aligned memory that holds `value`, then `fields`, and zeros elsewhere."""
        return _parts.aggregate(self).view(_parts.filled(self, value, fields))

    def pack(self, value: object = None, /, **fields: object) -> bytes:
        """The bytes of a value: a number, a mapping of fields, a sequence of elements, or a view."""
        return bytes(_parts.filled(self, value, fields))

    def unpack(self, buffer: Buffer, offset: int = 0) -> Any:
        """The value at `offset` in a buffer, copied into numbers, dicts and lists."""
        return _views.plain(self._root.read(_parts.window(self, buffer, offset)))

    def _repr_html_(self) -> str | None:
        return self.layout._repr_html_() if self.is_record and self.is_complete else None


@dataclass(frozen=True)
class Function:
    """A declared function."""

    name: str
    type: Type
    parameter_names: tuple[str | None, ...]
    asm_label: str | None
    is_static: bool

    @property
    def llvm_symbol(self) -> str:
        """Its name in LLVM, as clang spells it."""
        return self.type.context._handle.text("function_get_symbol", self.name)

    def plan(self, *variadic: Type | str) -> _plans.CallPlan:
        """How its values cross a call, with arguments of these types for `...`."""
        return self.type.plan(*variadic)


def find_function(context: Context, name: str) -> Function:
    handle = context._handle
    with handle.lock:
        info = handle.get(_capi.FunctionInfo(), "function_find", name)
        signature = context._type(info.function_type)
        names = (handle.get(c_char_p(), "function_get_parameter_name", name, it) for it in range(signature.count or 0))
        parameters = tuple(_native.decode(each.value) for each in names)
        return Function(name, signature, parameters, _native.decode(info.asm_label), bool(info.is_static))
