"""LLVM types and attributes, as plain values."""

from __future__ import annotations

from collections.abc import Callable
from ctypes import c_void_p
from dataclasses import dataclass, field
from typing import Generic

from . import _capi
from ._native import Handle, decode, names, take_text
from ._table import T, Table

_KINDS = names("LLVM_")


@dataclass(frozen=True, repr=False)
class LlvmType(Generic[T]):
    """An LLVM type. It prints as IR writes it."""

    spelling: str
    kind: str
    """`void`, `integer`, a floating-point type's name, `pointer`, `vector`, `array`, `struct`, `packed_struct`,
    `record`, or `named` for a named struct in which a record crosses a call whole."""
    count: int
    """An integer's bits, a pointer's address space, or the number of lanes or elements."""
    elements: tuple[LlvmType[T], ...]
    """A struct's elements, the one type of a vector's or an array's, or the body of a `named` struct."""
    name: str | None
    """The name of a `record` or a `named` struct, without `%` or quotes."""
    record: T | None = field(compare=False)
    """The type of a `record`. Its layout has the body."""

    def __str__(self) -> str:
        return self.spelling

    def __repr__(self) -> str:
        return f"<LlvmType {self}>"


@dataclass(frozen=True)
class LlvmParameter(Generic[T]):
    """An IR argument or result, with the attributes that the function and each call must both have."""

    type: LlvmType[T]
    attributes: tuple[LlvmAttribute[T], ...]


@dataclass(frozen=True)
class LlvmAttribute(Generic[T]):
    """An attribute such as `signext`, `align 8` or `byval(%struct.point)`."""

    name: str
    align: int | None
    type: LlvmType[T] | None


def take_type(context: Table[T], pointer: c_void_p) -> LlvmType[T]:
    tree = Handle("llvm_type", pointer)

    def convert(index: int) -> LlvmType[T]:
        node = tree.get(_capi.LlvmNode(), "llvm_type_get_node", index)
        elements = tuple(convert(node.first_child + child) for child in range(node.child_count))
        record = None if node.record_type == _capi.TYPE_NONE else context._type(node.record_type)
        return LlvmType(node.spelling.decode(), _KINDS[node.kind], node.count, elements, decode(node.name), record)

    return convert(0)


def get_type(context: Table[T], handle: Handle, name: str, *arguments: object) -> LlvmType[T]:
    return take_type(context, handle.get(c_void_p(), name, *arguments))


def get_attributes(
    context: Table[T], count: int, fetch: Callable[..., None]
) -> Callable[[int], tuple[LlvmAttribute[T], ...]]:
    """Reads the attributes of a plan or of a call, and returns a look-up by IR position."""
    found = []
    for index in range(count):
        info, name, pointer = _capi.CallAttribute(), c_void_p(), c_void_p()
        fetch(index, info, name, pointer)
        held = take_type(context, pointer) if info.has_type else None
        found.append((info.position, LlvmAttribute(take_text(name), info.align_bytes or None, held)))
    return lambda position: tuple(attribute for at, attribute in found if at == position)
