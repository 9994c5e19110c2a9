"""Where the bytes of a call are. `place` finds where LLVM's back end for x86-64 System V puts a plan's IR values."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from ._errors import UnsupportedError
from ._llvm import LlvmType
from ._plans import CallPlan, Piece, ValuePlan
from ._types import Described

_WORD = 8


@dataclass(frozen=True)
class Location:
    """Some bytes of a value, and the register or the place on the stack that has them."""

    offset: int
    size: int
    register: str | None = None
    stack_offset: int | None = None
    extension: str = "none"
    address: bool = False
    """It holds the address of the bytes instead."""


class ValuePlacement(NamedTuple):
    type: Described
    """The type that travels, which for `...` is the promoted one."""
    locations: tuple[Location, ...]


class Placement(NamedTuple):
    result: ValuePlacement
    arguments: tuple[ValuePlacement, ...]
    stack_size: int
    stack_align: int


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


class _Allocator:
    def __init__(self, general: str, vector: str, x87: str) -> None:
        self.free = {"general": general.split(), "vector": vector.split(), "x87": x87.split()}
        self.stack_size, self.stack_align = 0, 16

    def push(self, size: int, align: int) -> int:
        start = self.stack_size + -self.stack_size % align
        self.stack_size, self.stack_align = start + size + -size % _WORD, max(self.stack_align, align)
        return start

    def take(self, home: str, words: int, offset: int, size: int, extension: str, address: bool) -> list[Location]:
        free, step = self.free[home], _WORD * (words if home == "x87" else 1)
        starts = range(0, words * _WORD, step)
        if len(free) < len(starts):
            return [Location(offset, size, None, self.push(words * _WORD, words * _WORD), extension, address)]
        sizes = [size] if address else [min(step, size - start) for start in starts]
        return [Location(offset + at, part, free.pop(0), None, extension, address) for at, part in zip(starts, sizes)]

    def piece(self, described: Described, piece: Piece) -> list[Location]:
        home, words = _home(piece.llvm_type)
        extension = {"signed": "sign", "unsigned": "zero"}.get(piece.conversion, piece.extension)
        # Whole words, so that plans which differ only in an IR type's width have the same locations.
        return self.take(home, words, piece.offset, min(words * _WORD, described.size - piece.offset), extension, False)

    def value(self, value: ValuePlan[Described]) -> ValuePlacement:
        described = value.type
        for _ in range(value.padding_count):
            self.take("general", 1, 0, _WORD, "none", False)
        if value.passing == "byval":
            start = self.push(described.size, value.memory_align or _WORD)
            return ValuePlacement(described, (Location(0, described.size, None, start),))
        if value.passing in ("sret", "copy", "object"):
            return ValuePlacement(described, tuple(self.take("general", 1, 0, described.size, "none", True)))
        if any(piece.conversion == "float" for piece in value.pieces):
            if value.pieces[0].llvm_type.kind != "double":
                raise UnsupportedError(f"ctypes cannot promote a `{described}` to `{value.pieces[0].llvm_type}`")
            described = described._context["double"]
        return ValuePlacement(described, tuple(each for piece in value.pieces for each in self.piece(described, piece)))


def place(plan: CallPlan[Described]) -> Placement:
    arguments = _Allocator("rdi rsi rdx rcx r8 r9", " ".join(f"xmm{number}" for number in range(8)), "")
    results = arguments if plan.result.passing == "sret" else _Allocator("rax rdx", "xmm0 xmm1", "st0 st1")
    result, values = results.value(plan.result), tuple(map(arguments.value, plan.arguments))
    return Placement(result, values, arguments.stack_size, arguments.stack_align)
