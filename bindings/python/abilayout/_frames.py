"""Puts the IR arguments of a call plan where LLVM's back end for x86-64 System V would.

ctypes is then given only integers, doubles and the stack's bytes, so it classifies nothing.
"""

from __future__ import annotations

import ctypes
import struct
from dataclasses import dataclass
from typing import Any

from ._errors import UnsupportedError
from ._llvm import LlvmType
from ._plans import CallPlan, Piece, ValuePlan

WORD = 8
GENERAL_REGISTERS, VECTOR_REGISTERS = 6, 8
REGISTERS = struct.Struct(f"={GENERAL_REGISTERS}Q{VECTOR_REGISTERS}d")
STACK_ALIGN = 16
LARGEST_STACK = 1 << 20


@dataclass(frozen=True)
class Move:
    """Bytes of an object, and their offset in the frame: the registers, then the stack."""

    offset: int
    size: int
    frame_offset: int
    conversion: str = "bytes"
    """`signed` and `unsigned` fill a word, `float` makes a `double`, and `address` is that of the whole object."""


class _Extended(ctypes.c_longdouble):
    """ctypes would round a plain `long double` result to a Python float."""


def _home(llvm_type: LlvmType) -> tuple[str, int]:
    """The registers that an IR value takes, and how many words it has."""
    kind, lane = llvm_type.kind, llvm_type.elements[0].kind if llvm_type.elements else None
    if kind == "pointer" or (kind == "integer" and llvm_type.count <= 128):
        return "general", 1 + (kind == "integer" and llvm_type.count > 64)
    lanes = {"half": 4, "bfloat": 4, "float": 2}
    if kind in (*lanes, "double") or (kind == "vector" and llvm_type.count <= lanes.get(lane or "", 0)):
        return "vector", 1
    if kind == "x86_fp80":
        return "x87", 2
    raise UnsupportedError(f"ctypes cannot pass an LLVM `{llvm_type}`")


def _move(value: ValuePlan, piece: Piece, frame_offset: int, words: int) -> Move:
    conversion = {"sign": "signed", "zero": "unsigned"}.get(piece.extension, piece.conversion)
    if piece.conversion != "bytes":
        conversion = piece.conversion
    if conversion == "float" and piece.llvm_type.kind != "double":
        raise UnsupportedError(f"ctypes cannot promote a `{value.type}` to `{piece.llvm_type}`")
    # Whole words, so that plans which differ only in an IR type's width give the same moves.
    is_whole = conversion == "bytes" or words > 1
    size = min(words * WORD, value.type.size - piece.offset) if is_whole else piece.size
    return Move(piece.offset, size, frame_offset, "bytes" if is_whole else conversion)


class Frame:
    """Where each argument goes and the result comes from."""

    def __init__(self, plan: CallPlan) -> None:
        if plan.llvm_convention != 0:
            raise UnsupportedError("ctypes has only the host's own calling convention")
        self._free = {
            "general": list(range(GENERAL_REGISTERS)),
            "vector": list(range(GENERAL_REGISTERS, GENERAL_REGISTERS + VECTOR_REGISTERS)),
            "x87": [],
        }
        self.size = REGISTERS.size
        self.result_pointer = self._take("general", 1) if plan.result.passing == "sret" else None
        self.arguments = [self._argument(value) for value in plan.arguments]
        self._homes = [_home(piece.llvm_type) for piece in plan.result.pieces]
        offsets = [sum(words * WORD for _, words in self._homes[:index]) for index in range(len(self._homes))]
        places = zip(plan.result.pieces, offsets, self._homes)
        self.result = [Move(piece.offset, piece.size, offset) for piece, offset, _ in places]
        if self.size > LARGEST_STACK:
            raise UnsupportedError(f"the arguments need more than the limit of {LARGEST_STACK} bytes of stack")

    def _push(self, size: int, align: int) -> int:
        if align > STACK_ALIGN:
            raise UnsupportedError(f"ctypes cannot align an argument on the stack to {align} bytes")
        start = self.size + (REGISTERS.size - self.size) % align
        self.size = start + size + -size % WORD
        return start

    def _take(self, home: str, words: int) -> int:
        free = self._free[home]
        if len(free) < words:
            return self._push(words * WORD, words * WORD)
        first, self._free[home] = free[0], free[words:]
        return first * WORD

    def _argument(self, value: ValuePlan) -> list[Move]:
        for _ in range(value.padding_count):
            self._take("general", 1)
        if value.passing == "byval":
            return [Move(0, value.type.size, self._push(value.type.size, value.memory_align or WORD))]
        if value.passing == "copy":
            return [Move(0, value.type.size, self._take("general", 1), "address")]
        if value.passing == "object":
            raise UnsupportedError(f"`{value.type}` is a C++ class that cannot be copied as bytes")
        homes = [_home(piece.llvm_type) for piece in value.pieces]
        return [_move(value, piece, self._take(*home), home[1]) for piece, home in zip(value.pieces, homes)]

    def places(self) -> object:
        """Equal for two frames that put every byte in the same place."""
        result = [(move.offset, home) for move, home in zip(self.result, self._homes)]
        return result, self.result_pointer, [[(it.offset, it.frame_offset) for it in each] for each in self.arguments]

    def prototype(self) -> tuple[Any, Any]:
        """The ctypes function type, and the type of its last argument, which is the stack."""
        if any(home == "x87" for home, _ in self._homes):
            if len(self._homes) > 1:
                raise UnsupportedError("ctypes cannot take a result from two x87 registers")
            result: Any = _Extended
        else:
            words = [ctypes.c_uint64 if it == "general" else ctypes.c_double for it, n in self._homes for _ in range(n)]
            result = _structure(words) if words else None
        # With every register taken, a struct of integers goes on the stack.
        stack = _structure([ctypes.c_uint64 * max(1, (self.size - REGISTERS.size) // WORD)])
        registers = [ctypes.c_uint64] * GENERAL_REGISTERS + [ctypes.c_double] * VECTOR_REGISTERS
        return ctypes.CFUNCTYPE(result, *registers, stack, use_errno=True), stack


def _structure(types: list[Any]) -> Any:
    return type("Words", (ctypes.Structure,), {"_fields_": [(f"word{n}", each) for n, each in enumerate(types)]})
