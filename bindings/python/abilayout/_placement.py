"""Which registers and stack slots the values of a call are in, as plain values."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Generic

from . import _capi, _native
from ._table import T, Table

_WIDENINGS = _native.names("WIDENING_")


@dataclass(frozen=True)
class Location:
    """Some bytes of a value, and the register or the place on the stack that has them."""

    offset: int
    size: int
    register: str | None
    """Its name in the psABI."""
    dwarf_register: int | None
    shift: int
    """How many bits the bytes are shifted left in the register. Only big-endian targets have a shift."""
    stack_offset: int | None
    """From the stack pointer as it is just before the call instruction."""
    address: bool
    """It holds the address of the bytes instead."""
    address_align: int | None
    widening: str | None
    """How the bytes become a number of `widened_size` bytes: `sign`, `zero`, `ones` or `float`."""
    widened_size: int | None


@dataclass(frozen=True)
class ValuePlacement(Generic[T]):
    """Where a result or an argument is."""

    type: T
    """The type that travels, which for `...` is the promoted one."""
    locations: tuple[Location, ...]


@dataclass(frozen=True)
class Placement(Generic[T]):
    """Where the values of a function, or of one call of a variadic function, are."""

    result: ValuePlacement[T]
    arguments: tuple[ValuePlacement[T], ...]
    stack_size: int
    stack_align: int


def _location(placement: _native.Handle, position: int, index: int) -> Location:
    info = placement.get(_capi.Location(), "placement_get_location", position, index)
    register = _native.decode(info.register_name)
    return Location(
        info.offset_bytes,
        info.size_bytes,
        register,
        dwarf_register=info.dwarf_register if register else None,
        shift=info.shift_bits,
        stack_offset=None if register else info.stack_offset_bytes,
        address=bool(info.address_align_bytes),
        address_align=info.address_align_bytes or None,
        widening=_WIDENINGS[info.widening] if info.widening else None,
        widened_size=info.widened_size_bytes or None,
    )


def _value(context: Table[T], placement: _native.Handle, position: int) -> ValuePlacement[T]:
    info = placement.get(_capi.PlacementValue(), "placement_get_value", position)
    locations = tuple(_location(placement, position, index) for index in range(info.location_count))
    return ValuePlacement(context._type(info.value_type), locations)


def place(context: Table[T], function_type: int, variadic: tuple[object, int]) -> Placement[T]:
    placement = context._handle.new("placement", "placement_new", function_type, *variadic)
    info = placement.get(_capi.PlacementInfo(), "placement_get_info")
    result, *arguments = (_value(context, placement, position) for position in range(info.argument_count + 1))
    return Placement(result, tuple(arguments), info.stack_size_bytes, info.stack_align_bytes)
