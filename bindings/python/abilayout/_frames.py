"""Copies the bytes of values to and from their locations.

ctypes is told of one kind of function: it takes a word for each argument register of the host, and then the stack's
bytes. So ctypes classifies nothing. An image is those words and bytes in a row.
"""

from __future__ import annotations

import ctypes
import struct
from collections.abc import Sequence
from typing import Any, NamedTuple

from . import _capi
from ._errors import UnsupportedError
from ._memory import address_of, allocate, foreign_bytes
from ._placement import Location, ValuePlacement
from ._types import Described

WORD = 8
LARGEST_STACK = 1 << 20


class Extended(ctypes.c_longdouble):
    """ctypes would round a plain `long double` result to a Python float."""


# The registers that ctypes reaches on x86-64 System V, in its order, each with the type that takes it.
ARGUMENT_REGISTERS: dict[str, Any] = {
    **dict.fromkeys(["rdi", "rsi", "rdx", "rcx", "r8", "r9"], ctypes.c_uint64),
    **{f"xmm{number}": ctypes.c_double for number in range(8)},
}
RESULT_REGISTERS: dict[str, Any] = {
    **dict.fromkeys(["rax", "rdx"], ctypes.c_uint64),
    **dict.fromkeys(["xmm0", "xmm1"], ctypes.c_double),
    "st0": Extended,
}
STACK_ALIGN = 16
WORDS = struct.Struct("=" + "".join("d" if it is ctypes.c_double else "Q" for it in ARGUMENT_REGISTERS.values()))


def require_known_host(triple: str) -> None:
    if not triple.startswith("x86_64-") or "windows" in triple:
        raise UnsupportedError(f"calls through ctypes are known only for x86-64 System V, not {triple}")


class Slot(NamedTuple):
    """A location, and where it is in an image."""

    location: Location
    start: int


class Value(NamedTuple):
    type: Described
    """The type that travels, which for `...` is the promoted one."""
    slots: list[Slot]

    def write(self, image: bytearray, data: memoryview) -> None:
        """`data` must live as long as the image is used."""
        for location, start in self.slots:
            part: bytes | memoryview = data[location.offset : location.offset + location.size]
            if location.address:
                part = address_of(data).to_bytes(WORD, "little")
            elif location.widening in ("sign", "zero") and len(part) < WORD:
                signed = location.widening == "sign"
                part = int.from_bytes(part, "little", signed=signed).to_bytes(WORD, "little", signed=signed)
            image[start : start + len(part)] = part

    def read(self, image: bytes, data: memoryview) -> None:
        for location, start in self.slots:
            size = location.size
            part = foreign_bytes(word_at(image, start), size) if location.address else image[start : start + size]
            data[location.offset : location.offset + size] = part

    def new(self) -> memoryview:
        return allocate(self.type.size, self.type.align, self.type._pointer_step)


def word_at(image: bytes, start: int) -> int:
    return int.from_bytes(image[start : start + WORD], "little")


def structure(types: list[Any]) -> Any:
    return type("Words", (ctypes.Structure,), {"_fields_": [(f"word{n}", each) for n, each in enumerate(types)]})


def _value(declared: Described, placed: ValuePlacement[Described], registers: dict[str, Any]) -> Value:
    """The image has these registers, and then the stack."""
    slots = []
    for location in placed.locations:
        if location.register is None:
            slots.append(Slot(location, WORDS.size + (location.stack_offset or 0)))
        elif location.register in registers and (
            location.address or location.size <= ctypes.sizeof(registers[location.register])
        ):
            slots.append(Slot(location, WORD * list(registers).index(location.register)))
        else:
            raise UnsupportedError(
                f"ctypes cannot pass {location.size} bytes of a `{declared}` in the register {location.register}"
            )
    # A transparent union travels as its first member.
    return Value(declared if declared.is_record else placed.type, slots)


class Frame:
    """Where each argument is in the arguments' image, and the result in its own."""

    def __init__(self, signature: Described, variadic: Sequence[Described | str] = ()) -> None:
        context = signature._context
        require_known_host(context._triple)
        if signature._info.convention in (_capi.CONVENTION_MICROSOFT, _capi.CONVENTION_OTHER):
            raise UnsupportedError("ctypes has only the host's own calling convention")
        extra = [context._type(context._id_of(each)) for each in variadic]
        placement = signature.placement(*extra)
        result, arguments = placement.result, placement.arguments
        self.signature = signature
        self.declared: list[Described] = [*signature.parameters, *extra]
        """The arguments' types, before any promotion."""
        for each in self.declared:
            if any(held._has_record_flag(_capi.RECORD_BY_ADDRESS) for held in each._held_types()):
                raise UnsupportedError(f"`{each}` is a C++ class that cannot be copied as bytes")
        if placement.stack_align > STACK_ALIGN:
            raise UnsupportedError(f"ctypes cannot align an argument on the stack to {placement.stack_align} bytes")
        if placement.stack_size > LARGEST_STACK:
            raise UnsupportedError(f"the arguments need more than the limit of {LARGEST_STACK} bytes of stack")
        self.stack_words = -(-placement.stack_size // WORD)
        self.arguments = [_value(*each, ARGUMENT_REGISTERS) for each in zip(self.declared, arguments)]

        # The address of a result in memory is one more argument.
        self.is_result_in_memory = any(location.address for location in result.locations)
        used = [] if self.is_result_in_memory else [location.register for location in result.locations]
        if "st1" in used:
            raise UnsupportedError("ctypes cannot take a result from two x87 registers")
        registers = {name: ctype for name, ctype in RESULT_REGISTERS.items() if name in used}
        self.result = _value(signature.inner, result, ARGUMENT_REGISTERS if self.is_result_in_memory else registers)
        self.result_types: list[Any] = list(registers.values())
        # With every register taken, a struct of integers goes on the stack.
        self.stack_type = structure([ctypes.c_uint64 * self.stack_words]) if self.stack_words else None
        self.argument_types = [*ARGUMENT_REGISTERS.values(), *filter(None, [self.stack_type])]
