"""What a header declares besides its types and functions: constants, variables and macros, and the list of all."""

from __future__ import annotations

import ctypes
import struct
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic

from . import _capi, _native
from ._errors import InvalidError
from ._types import D, TypeTable

_KINDS = _native.names("DECLARATION_")


def _signed(number: int, bits: int) -> int:
    return number - (number >> bits - 1 << bits)


@dataclass(frozen=True)
class Address(Generic[D]):
    """An address in a constant, which only a linker knows."""

    offset: int
    """Where it goes in the constant's `data`."""
    name: str | None
    """The declared function or variable that it is the address of."""
    literal: Constant[D] | None
    """Or else the string or the compound literal."""
    addend: int


@dataclass(frozen=True, repr=False)
class Constant(Generic[D]):
    """The type and the value of a macro, an enumerator, a `const` object or an expression."""

    type: D
    data: bytes
    """The object as the target stores it. Padding and the places of addresses are zero."""
    addresses: tuple[Address[D], ...]
    _scalar: object = field(compare=False)
    _handle: _native.Handle = field(compare=False)

    def __str__(self) -> str:
        """The value in the form of an initialiser."""
        return self.type._context._handle.text("constant_write", self._handle)

    def __repr__(self) -> str:
        return f"<Constant {self.type} = {self}>"

    @property
    def value(self) -> Any:
        """A number, `bytes` for a string, `str` for a wide one, an `Address`, or dicts and lists of those.

        A pointer that was made from an integer is an `int`, and one to the start of a string is that string.
        """
        if self._scalar is not None:
            return self._scalar
        if self.type.kind not in ("struct", "union", "array", "vector", "complex", "atomic"):
            return self._with_addresses(self.type, 0, 0)
        whole: Any = self.type
        return self._with_addresses(self.type, 0, whole.unpack(self.data))

    @cached_property
    def _offsets(self) -> list[int]:
        return [address.offset for address in self.addresses]

    def _with_addresses(self, part: Any, offset: int, value: Any) -> Any:
        """The unpacked value of a part, with what its addresses stand for in place of their zeros."""
        index = bisect_left(self._offsets, offset)
        if index == len(self._offsets) or self._offsets[index] >= offset + part.size:
            return value
        if part.kind == "array" and isinstance(value, list):
            inner = part.inner
            return [self._with_addresses(inner, offset + at * inner.size, each) for at, each in enumerate(value)]
        if part.is_record:
            for member in part.layout.fields:
                if member.name is None and member.type.is_record:
                    self._with_addresses(member.type, offset + member.offset, value)
                elif member.name in value and not member.is_bit_field:
                    value[member.name] = self._with_addresses(member.type, offset + member.offset, value[member.name])
            return value
        address = self.addresses[index]
        is_string = address.literal is not None and isinstance(address.literal._scalar, (bytes, str))
        return address.literal.value if address.literal and is_string and not address.addend else address


@dataclass(frozen=True)
class Variable(Generic[D]):
    """A declared variable."""

    name: str
    type: D
    asm_label: str | None
    is_static: bool
    """It has no symbol."""
    is_const: bool
    thread_local: bool
    weak: bool
    dllimport: bool

    @property
    def llvm_symbol(self) -> str:
        """Its name in LLVM, as clang spells it."""
        return self.type._context._handle.text("variable_get_symbol", self.name)

    @property
    def llvm_declaration(self) -> str:
        """The line of IR that declares it."""
        return self.type._context._handle.text("variable_write_llvm", self.name)


@dataclass(frozen=True)
class Macro:
    """A macro, as it stands at the end of the text."""

    name: str
    parameters: tuple[str, ...] | None
    """None for an object-like macro."""
    text: str
    alias: str | None
    """The declared function or variable whose name is all that it expands to."""


@dataclass(frozen=True)
class Declaration(Generic[D]):
    """An item of `Context.declarations`."""

    kind: str
    """`typedef`, `enum`, `record`, `function`, `variable`, `constant`, or `macro` for one that is no constant."""
    name: str
    type: D | None
    file: str | None
    line: int | None
    is_included: bool
    is_from_system_header: bool


def _names(names: Iterable[str]) -> tuple[Any, int]:
    return _native.strings(map(_native.encode, [names] if isinstance(names, str) else names))


def _chosen(functions: Iterable[str] | None) -> tuple[Any, int]:
    """The C API takes no name for all."""
    names, count = _names(() if functions is None else functions)
    if functions is not None and not count:
        raise InvalidError("`functions` is empty: give None for all")
    return names, count


class Declarations(TypeTable[D]):
    """The part of a context that knows its constants, variables and macros."""

    def constant(self, name: str) -> Constant[D]:
        """An object-like macro, an enumerator, or a `const` object that has an initialiser."""
        return self._constant(self._handle.new("constant", "constant_find", name))

    def evaluate(self, expression: str) -> Constant[D]:
        """A constant expression, which may use the macros and the declarations so far."""
        return self._constant(self._handle.new("constant", "constant_evaluate", expression))

    def _constant(self, handle: _native.Handle) -> Constant[D]:
        info = handle.get(_capi.ConstantInfo(), "constant_get_info")
        data = ctypes.string_at(info.data, info.data_bytes)
        addresses = tuple(self._address(handle, index) for index in range(info.relocation_count))
        scalar = None if addresses else self._scalar(info, data)
        return Constant(self._type(info.value_type), data, addresses, scalar, handle)

    def _address(self, constant: _native.Handle, index: int) -> Address[D]:
        info = constant.get(_capi.RelocationInfo(), "constant_get_relocation", index)
        literal = None if info.name else self._constant(constant.new("constant", "constant_get_literal", index))
        return Address(info.offset_bytes, _native.decode(info.name), literal, _signed(info.addend_bytes, 64))

    def _scalar(self, info: _capi.ConstantInfo, data: bytes) -> object:
        """The value of a number or a string. A wide string that is not Unicode has None, as an aggregate does."""
        if unit := info.code_unit_bytes:
            text = data[: info.string_length * unit]
            is_big = self._handle.get(_capi.TargetInfo(), "context_get_target").byte_order == _capi.ORDER_BIG
            try:
                return text if unit == 1 else text.decode(f"utf-{8 * unit}-{'be' if is_big else 'le'}")
            except UnicodeDecodeError:
                return None
        bits = info.value_high << 64 | info.value_low
        if info.value_kind in (_capi.VALUE_UNSIGNED, _capi.VALUE_POINTER):
            return bits
        if info.value_kind in (_capi.VALUE_SIGNED, _capi.VALUE_BOOL):
            return _signed(bits, 128) if info.value_kind == _capi.VALUE_SIGNED else bool(bits)
        is_aggregate = info.value_kind == _capi.VALUE_AGGREGATE
        return None if is_aggregate else struct.unpack("d", struct.pack("Q", info.binary64))[0]

    def variable(self, name: str) -> Variable[D]:
        """A declared variable, which may be `static`."""
        with self._handle.lock:
            info = self._handle.get(_capi.VariableInfo(), "variable_find", name)
            return Variable(
                name,
                self._type(info.value_type),
                _native.decode(info.asm_label),
                is_static=bool(info.is_static),
                is_const=bool(info.is_const),
                thread_local=bool(info.flags & _capi.VARIABLE_THREAD_LOCAL),
                weak=bool(info.flags & _capi.VARIABLE_WEAK),
                dllimport=bool(info.flags & _capi.VARIABLE_DLLIMPORT),
            )

    def macro(self, name: str) -> Macro:
        """A macro's parameters and text."""
        handle = self._handle.new("macro", "macro_find", name)
        info = handle.get(_capi.MacroInfo(), "macro_get_info")
        parameters = tuple(filter(None, info.parameters.decode().split(","))) if info.is_function_like else None
        return Macro(name, parameters, info.replacement.decode(), _native.decode(info.alias))

    @property
    def declarations(self) -> tuple[Declaration[D], ...]:
        """Every typedef, enum, record, function, variable, constant and macro, in the order of the input."""
        listed = self._handle.new("declarations", "declarations_new")
        indices = range(_native.function("declarations_get_count")(listed))
        infos = (listed.get(_capi.DeclarationInfo(), "declarations_get_item", index) for index in indices)
        return tuple(
            Declaration(
                _KINDS[info.kind],
                info.name.decode(),
                None if info.type_id == _capi.TYPE_NONE else self._type(info.type_id),
                _native.decode(info.file_name),
                info.line if info.file_name else None,
                bool(info.is_included),
                bool(info.is_from_system_header),
            )
            for info in infos
        )

    @property
    def constants(self) -> dict[str, Constant[D]]:
        """Every constant by its name, in the order of the input."""
        return {each.name: self.constant(each.name) for each in self.declarations if each.kind == "constant"}

    @property
    def variables(self) -> tuple[Variable[D], ...]:
        """The external variables, in the order of the input."""
        found = (self.variable(each.name) for each in self.declarations if each.kind == "variable")
        return tuple(each for each in found if not each.is_static)

    def describe_json(self) -> str:
        """The JSON description of all the declarations, as `abilayout describe` prints it."""
        return self._handle.text("context_describe_json")

    def wrapper_source(self, headers: Iterable[str], functions: Iterable[str] | None = None) -> str:
        """A C file that includes `headers`, and defines an external `f__extern` for each `static inline` function."""
        return self._handle.text("context_write_wrappers", *_names(headers), *_chosen(functions))

    def use_wrappers(self, functions: Iterable[str] | None = None) -> None:
        """Gives those functions the symbols of their wrappers, so that they can be called like any other."""
        self._handle.call("context_use_wrappers", *_chosen(functions))
