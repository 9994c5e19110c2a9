"""Copies the bytes of values to and from their locations.

ctypes is told only of words: one for each argument register up to the last that is used, and then the stack's. So it
classifies nothing. A number that has a register to itself is its own word. All other words lie in a row, the image.
"""

from __future__ import annotations

import ctypes
import itertools
import struct
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from . import _capi
from ._errors import UnsupportedError
from ._memory import address_of, allocate, bytes_at
from ._placement import Location, ValuePlacement
from ._types import Described

WORD = 8
_STACK_ALIGN = 16
_LARGEST_STACK = 1 << 20
_MOST_CTYPES_ARGUMENTS = 1024
# All but the first mean something only on 32-bit x86 or ARM.
_PLAIN_CONVENTIONS = (
    _capi.CONVENTION_C,
    _capi.CONVENTION_STDCALL,
    _capi.CONVENTION_FASTCALL,
    _capi.CONVENTION_THISCALL,
    _capi.CONVENTION_AAPCS,
    _capi.CONVENTION_AAPCS_VFP,
    *range(_capi.CONVENTION_REGPARM_0, _capi.CONVENTION_STDCALL_REGPARM_3 + 1),
)


# ctypes leaves the bytes of a subclass as they are, where it would make a Python number of its own types.
class IntegerWord(ctypes.c_uint64):
    pass


class FloatWord(ctypes.c_double):
    pass


class WideWord(ctypes.c_longdouble):
    pass


def _numbered(prefix: str, count: int) -> tuple[str, ...]:
    return tuple(f"{prefix}{number}" for number in range(count))


@dataclass(frozen=True)
class Host:
    """The registers that ctypes reaches, in the order in which it fills them."""

    integers: tuple[str, ...]
    floats: tuple[str, ...]
    results: dict[Any, tuple[str, ...]]
    libffi_abi: int
    convention: int
    """The name that its calling convention has on other systems."""
    float_words: tuple[Any, ...] = (FloatWord,)
    """The types that go in a float register, from the narrowest."""
    shares_positions: bool = False
    """Each of the first words goes in both the integer and the float register of its position."""
    stack_start: int = 0
    copies_structs_to_stack: bool = False
    """So the stack's words can be one argument."""
    result_address: str | None = None
    """The register in which ctypes itself passes the address of a large struct result."""


_X86_64 = Host(
    ("rdi", "rsi", "rdx", "rcx", "r8", "r9"),
    _numbered("xmm", 8),
    {IntegerWord: ("rax", "rdx"), FloatWord: ("xmm0", "xmm1"), WideWord: ("st0",)},
    libffi_abi=2,
    convention=_capi.CONVENTION_SYSTEM_V,
    copies_structs_to_stack=True,
)
_WINDOWS_X64 = Host(
    ("rcx", "rdx", "r8", "r9"),
    _numbered("xmm", 4),
    {IntegerWord: ("rax",), FloatWord: ("xmm0",)},
    libffi_abi=1,
    convention=_capi.CONVENTION_MICROSOFT,
    shares_positions=True,
    stack_start=32,
)
_AARCH64 = Host(
    _numbered("x", 8),
    _numbered("v", 8),
    {IntegerWord: ("x0", "x1"), FloatWord: _numbered("v", 4), WideWord: _numbered("v", 4)},
    libffi_abi=1,
    convention=_capi.CONVENTION_SYSTEM_V,
    float_words=(FloatWord, WideWord),
    result_address="x8",
)


def host_of(triple: str) -> Host:
    architecture = triple.partition("-")[0]
    if architecture == "x86_64" and not triple.endswith("x32"):
        return _WINDOWS_X64 if "windows" in triple or "cygwin" in triple else _X86_64
    if architecture in ("aarch64", "arm64"):
        return _AARCH64
    raise UnsupportedError(f"calls through ctypes are known only for x86-64 and AArch64, not {triple}")


def structure(words: Sequence[Any]) -> Any:
    return type("Words", (ctypes.Structure,), {"_fields_": [(f"word{n}", each) for n, each in enumerate(words)]})


class Slot(NamedTuple):
    """A location, and where it is in an image."""

    location: Location
    start: int


class Value:
    """An argument or a result."""

    def __init__(self, declared: Described, placed: ValuePlacement[Described]) -> None:
        # An array for `...` decays.
        self.declared = placed.type if declared.kind in ("array", "function") else declared
        self.locations = placed.locations
        # A transparent union travels as its first member, and an argument for `...` as its promoted type.
        self.type = declared if declared.is_record else placed.type
        self.ctype: Any = None if self.type.kind == "void" else self.type._root.ctype
        """That of a plain number or a pointer, which is handled as a Python number and not as memory."""
        self.slots: list[Slot] = []
        """A number that is its own word has none."""

    @property
    def is_word(self) -> bool:
        return self.ctype is not None and not self.slots

    def is_alone_in(self, integers: Sequence[str], floats: Sequence[str]) -> bool:
        """Whether it is a number alone in a register of its kind."""
        if self.ctype is None or len(self.locations) != 1 or self.locations[0].address:
            return False
        return self.locations[0].register in (floats if self.ctype._type_ in "fd" else integers)

    def new(self) -> memoryview:
        return allocate(self.type.size, self.type.align, self.type._pointer_step)

    def write(self, image: bytearray, value: Any) -> None:
        """`value` is a number or memory, which must live as long as the image is used."""
        data = struct.pack(self.ctype._type_, value) if self.ctype else value
        for location, start in self.slots:
            part = data[location.offset : location.offset + location.size]
            if location.address:
                part = address_of(value).to_bytes(WORD, "little")
            elif location.widening in ("sign", "zero") and location.widened_size:
                signed = location.widening == "sign"
                number = int.from_bytes(part, "little", signed=signed)
                part = number.to_bytes(location.widened_size, "little", signed=signed)
            image[start : start + len(part)] = part

    def read(self, image: bytes) -> memoryview:
        """A copy of its bytes."""
        data = self.new()
        for location, start in self.slots:
            size = location.size
            part = bytes_at(word_at(image, start), size) if location.address else image[start : start + size]
            data[location.offset : location.offset + size] = part
        return data


def word_at(image: bytes, start: int) -> int:
    return int.from_bytes(image[start : start + WORD], "little")


class Word(NamedTuple):
    """One of the arguments that ctypes is told of."""

    ctype: Any
    argument: int | None
    """The number that is this word. Without one, the word is at `start` in the image."""
    start: int = 0


def _refuse(value: Value, location: Location) -> UnsupportedError:
    where = f"in the register {location.register}"
    return UnsupportedError(f"ctypes cannot pass {location.size} bytes of a `{value.declared}` {where}")


def _holds(word: Any, location: Location) -> bool:
    return location.address or location.size <= ctypes.sizeof(word)


class Frame:
    """The words of one function type's arguments and result."""

    def __init__(self, signature: Described, variadic: Sequence[Described] = ()) -> None:
        self.signature, self.host = signature, host_of(signature._context._triple)
        if signature._info.convention not in (self.host.convention, *_PLAIN_CONVENTIONS):
            raise UnsupportedError("ctypes has only the host's own calling convention")
        placement, declared = signature.placement(*variadic), [*signature.parameters, *variadic]
        for each in declared:
            if any(held._has_record_flag(_capi.RECORD_BY_ADDRESS) for held in each._held_types()):
                raise UnsupportedError(f"`{each}` is a C++ class that cannot be copied as bytes")
        if placement.stack_align > _STACK_ALIGN:
            raise UnsupportedError(f"ctypes cannot align an argument on the stack to {placement.stack_align} bytes")
        if placement.stack_size > _LARGEST_STACK:
            raise UnsupportedError(f"the arguments need more than the limit of {_LARGEST_STACK} bytes of stack")
        self.arguments = list(map(Value, declared, placement.arguments))
        self.result = Value(signature.inner, placement.result)
        self.has_result_argument = any(
            at.address and at.register != self.host.result_address for at in self.result.locations
        )
        """The address of the result's memory is one more argument, in the image."""
        self.result_words: list[Any] = [] if self.has_result_argument else self._place_result()
        self.words: list[Word] = []
        self.image_size = 0
        self._place_arguments(-(-max(placement.stack_size - self.host.stack_start, 0) // WORD))

    def _place_result(self) -> list[Any]:
        result, registers = self.result, self.host.results
        if result.is_alone_in(registers[IntegerWord], registers[FloatWord]):
            return [result.ctype]
        if any(at.address for at in result.locations):
            if result.type.align > _STACK_ALIGN or result.type.size > _LARGEST_STACK:
                raise UnsupportedError(f"ctypes cannot make room on the stack for a `{result.type}`")
            result.slots = [Slot(_in_place(result.type.size), 0)]
            # Two words would come back in registers.
            return [IntegerWord * max(-(-result.type.size // WORD), 3)]
        words: list[Any] = []
        for location in result.locations:
            # The words of one type take its registers in turn.
            free = (word for word, names in registers.items() if location.register in names[words.count(word) :][:1])
            word = next((word for word in free if _holds(word, location)), None)
            if word is None:
                raise _refuse(result, location)
            result.slots.append(Slot(location, sum(map(ctypes.sizeof, words))))
            words.append(word)
        return words

    def _place_arguments(self, stack_words: int) -> None:
        host = self.host
        # On Windows a float register stands for its position, which has the integer register's name.
        position = dict(zip(host.floats, host.integers)) if host.shares_positions else {}
        numbers = {}
        in_image = [self.result] * self.has_result_argument
        for index, value in enumerate(self.arguments):
            if value.is_alone_in(host.integers, host.floats):
                numbers[position.get(value.locations[0].register or "", value.locations[0].register)] = index
            else:
                in_image.append(value)

        types: dict[str | None, Any] = {}
        for value in in_image:
            for at in (at for at in value.locations if at.register):
                words = (
                    host.float_words if at.register in host.floats else [IntegerWord] * (at.register in host.integers)
                )
                if (word := next((word for word in words if _holds(word, at)), None)) is None:
                    raise _refuse(value, at)
                types.setdefault(position.get(at.register or "", at.register), word)

        # Integer words go on the stack only once they have filled their registers.
        used = {*numbers, *types, *(host.integers if stack_words else ())}
        starts: dict[str | None, int] = {}
        for bank, filler in (host.integers, IntegerWord), (host.floats, FloatWord):
            for register in reversed(list(itertools.dropwhile(lambda it: it not in used, reversed(bank)))):
                if register in numbers:
                    self.words.append(Word(self.arguments[numbers[register]].ctype, numbers[register]))
                else:
                    starts[register] = self._add_to_image(types.get(register, filler))

        stack = self.image_size - host.stack_start
        if stack_words and host.copies_structs_to_stack:
            self._add_to_image(structure([IntegerWord * stack_words]))
        else:
            for _ in range(stack_words):
                self._add_to_image(IntegerWord)
        if len(self.words) > _MOST_CTYPES_ARGUMENTS:
            raise UnsupportedError(f"ctypes passes at most {_MOST_CTYPES_ARGUMENTS} words")
        for value in in_image:
            for at in value.locations:
                start = (
                    starts[position.get(at.register, at.register)] if at.register else stack + (at.stack_offset or 0)
                )
                value.slots.append(Slot(at, start))

    def _add_to_image(self, word: Any) -> int:
        start = self.image_size
        self.words.append(Word(word, None, start))
        self.image_size += ctypes.sizeof(word)
        return start


def _in_place(size: int) -> Location:
    """All the bytes of a value that ctypes has already fetched from its address."""
    return Location(0, size, None, None, 0, None, False, None, None, None)
