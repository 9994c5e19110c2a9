"""Gathers a function's arguments at its first instruction, from where their placement puts them."""

from __future__ import annotations

import struct
from typing import Any

from ._context import Target
from ._errors import UnsupportedError
from ._placement import Location, ValuePlacement
from ._program import Program


def gather(value: ValuePlacement[Any], target: Target, program: Program) -> bytes:
    """The bytes of an argument. Those that are in no location are padding, and are zero."""
    data = bytearray(value.type.size)
    for location in value.locations:
        if location.address:
            address = _contents(location, target.pointer_size, target, program)
            part = program.read(int.from_bytes(address, target.byte_order), location.size)
        elif location.widening == "float":
            part = _narrowed(location, target, program)
        else:
            part = _contents(location, location.size, target, program)
        data[location.offset : location.offset + location.size] = part
    return bytes(data)


def places(value: ValuePlacement[Any]) -> str:
    names = (
        ("memory at " if it.address else "") + (it.register or f"stack+{it.stack_offset}") for it in value.locations
    )
    return ", ".join(names) or "nothing"


def _contents(location: Location, size: int, target: Target, program: Program) -> bytes:
    if location.register is None:
        return program.read(program.callers_stack_pointer() + (location.stack_offset or 0), size)
    number = int.from_bytes(program.register(location.register), target.byte_order) >> location.shift
    return (number % (1 << 8 * size)).to_bytes(size, target.byte_order)


def _narrowed(location: Location, target: Target, program: Program) -> bytes:
    """A `float` that travels as a `double`."""
    if (location.size, location.widened_size) != (4, 8):
        raise UnsupportedError(f"cannot read a float of {location.size} bytes from {location.register}")
    order = "<" if target.byte_order == "little" else ">"
    return struct.pack(f"{order}f", *struct.unpack(f"{order}d", _contents(location, 8, target, program)))
