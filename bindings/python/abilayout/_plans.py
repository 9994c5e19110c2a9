"""Call plans, as plain values."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from ctypes import c_uint32, c_void_p
from dataclasses import dataclass, field
from typing import Generic

from . import _capi, _native
from ._errors import UnsupportedError
from ._llvm import LlvmParameter, LlvmType, get_attributes, get_type, take_type
from ._placement import Location, ValuePlacement, place
from ._table import T, Table, whose

_PASSINGS, _CONVERSIONS, _EXTENSIONS = (_native.names(kind) for kind in ("PASSING_", "CONVERSION_", "EXTENSION_"))


@dataclass(frozen=True)
class Piece(Generic[T]):
    """One IR value, and the bytes of the object that it carries."""

    llvm_type: LlvmType[T]
    offset: int
    size: int
    conversion: str
    """`bytes`: they are the first of the value. `signed`, `unsigned` or `float`: they are a number to convert."""
    extension: str
    """What fills the rest of a register: `none`, `sign`, `zero` or `undefined`."""


@dataclass(frozen=True)
class ValuePlan(Generic[T]):
    """How a result or an argument travels."""

    type: T
    passing: str
    """`ignore`, `direct` in pieces, or through a pointer: `sret`, `byval`, `copy`, `object` or `inalloca`."""
    pieces: tuple[Piece[T], ...]
    memory_align: int | None
    """The alignment that the caller must give what the pointer points to."""
    llvm_argument: int | None
    """Its first IR argument."""
    padding_count: int
    """How many IR arguments come just before that one only to use up registers or stack."""
    reason: str
    locations: tuple[Location, ...] | None
    """The registers and stack slots that have its bytes. None if no ABI says, as for a call with some odd vectors."""
    callee_destroys: bool = False
    """It is a C++ class whose destructor the callee runs."""
    memory_offset: int | None = None
    """Where it or its address is in the call's `inalloca` struct, if it is there."""

    def __str__(self) -> str:
        pieces = ", ".join(f"bytes {it.offset}..{it.offset + it.size} as {it.llvm_type}" for it in self.pieces)
        return f"{self.type}: {pieces or self.passing} ({self.reason})"


@dataclass(frozen=True, repr=False)
class CallPlan(Generic[T]):
    """Where the values of a function, or of one call of a variadic function, are, and how LLVM writes that."""

    result: ValuePlan[T]
    arguments: tuple[ValuePlan[T], ...]
    fixed_argument_count: int
    is_variadic: bool
    llvm_convention: int
    """LLVM's number for the calling convention."""
    llvm_result: LlvmParameter[T]
    llvm_arguments: tuple[LlvmParameter[T], ...]
    fixed_llvm_argument_count: int
    _handle: _native.Handle = field(compare=False)
    _whose: str = field(compare=False)

    def declaration(self, symbol: str) -> str:
        """The line of IR that declares a function of this plan."""
        return self._handle.text("call_plan_get_declaration", symbol)

    def __repr__(self) -> str:
        arguments = (f"  argument {number} is {value}" for number, value in enumerate(self.arguments, 1))
        return "\n".join([self.declaration("f"), f"  the result is {self.result}", *arguments, f"  on {self._whose}"])


def _piece(context: Table[T], plan: _native.Handle, position: int, index: int) -> Piece[T]:
    info, pointer = _capi.CallPiece(), c_void_p()
    plan.call("call_plan_get_piece", position, index, info, pointer)
    conversion, extension = _CONVERSIONS[info.conversion], _EXTENSIONS[info.extension]
    return Piece(take_type(context, pointer), info.offset_bytes, info.size_bytes, conversion, extension)


def _value(context: Table[T], plan: _native.Handle, placed: ValuePlacement[T] | None, position: int) -> ValuePlan[T]:
    info = plan.get(_capi.CallValue(), "call_plan_get_value", position)
    return ValuePlan(
        context._type(info.value_type),
        _PASSINGS[info.passing],
        tuple(_piece(context, plan, position, index) for index in range(info.piece_count)),
        memory_align=info.memory_align_bytes or None,
        llvm_argument=info.llvm_position - 1 if info.llvm_position else None,
        padding_count=info.padding_count,
        reason=info.reason.decode(),
        locations=None if placed is None else placed.locations,
        callee_destroys=bool(info.flags & _capi.CALL_CALLEE_DESTROYS),
        memory_offset=info.memory_offset_bytes if info.flags & _capi.CALL_IN_ARGUMENT_MEMORY else None,
    )


def plan_call(context: Table[T], function_type: int, variadic: Iterable[int]) -> CallPlan[T]:
    extra = _native.array(c_uint32, variadic)
    plan = context._handle.new("call_plan", "call_plan_new", function_type, *extra)
    info = plan.get(_capi.CallInfo(), "call_plan_get_info")
    attributes = get_attributes(context, info.attribute_count, functools.partial(plan.call, "call_plan_get_attribute"))
    try:
        placement = place(context, function_type, extra)
        placed: list[ValuePlacement[T] | None] = [placement.result, *placement.arguments]
    except UnsupportedError:
        placed = [None] * (info.argument_count + 1)
    result, *arguments = (_value(context, plan, each, position) for position, each in enumerate(placed))
    llvm_result, *llvm_arguments = (
        LlvmParameter(get_type(context, plan, "call_plan_get_llvm_type", position), attributes(position))
        for position in range(info.llvm_argument_count + 1)
    )
    return CallPlan(
        result,
        tuple(arguments),
        info.fixed_argument_count,
        bool(info.is_variadic),
        info.llvm_convention,
        llvm_result,
        tuple(llvm_arguments),
        info.fixed_llvm_argument_count,
        plan,
        whose(context, function_type),
    )
