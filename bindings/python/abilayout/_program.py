"""What the `abilayout` command needs from a debugger."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol, Union


class Named(NamedTuple):
    """A type that can be looked up."""

    name: str
    size: int


class Address(NamedTuple):
    """A pointer type, whose name may mention what cannot be looked up."""

    name: str


class Array(NamedTuple):
    element: Shape
    length: int


class Unnamed(NamedTuple):
    """A record that has no name to look up, with each member's name, type, offset and size in bits."""

    size: int
    members: Sequence[tuple[str | None, Shape, int, int]]


Shape = Union[Named, Address, Array, Unnamed]


@dataclass(frozen=True)
class Value:
    """What an expression gives."""

    number: int | None
    """Its value, if it is an integer or a pointer."""
    address: int | None
    """Where it is, if it is in memory."""
    shape: Shape | None
    """Its type. A symbol without debug information has none."""
    pointee: Shape | None = None
    """What it points to, unless that is `void` or a function."""
    is_pointer: bool = False


class Symbol(NamedTuple):
    """A variable or a function."""

    name: str
    address: int
    shape: Shape | None


class Program(Protocol):
    """Each method raises `Error` with the debugger's own words if it fails."""

    def binaries(self) -> list[str]:
        """The executable, then its libraries and debug files."""

    def evaluate(self, expression: str) -> Value:
        """An expression in the selected frame."""

    def read(self, address: int, size: int) -> bytes:
        """Bytes of the program's memory."""

    def symbol_at(self, address: int) -> Symbol | None:
        """The local variable of the thread that has this byte, or else the global one or the function."""

    def untyped_variable(self, name: str) -> int | None:
        """The address of a variable that has a symbol but no debug information, unless a local one hides it."""

    def program_counter(self) -> int:
        """That of the innermost frame."""

    def register(self, name: str) -> bytes:
        """A register of the innermost frame by its psABI name, in the target's byte order."""

    def callers_stack_pointer(self) -> int:
        """The stack pointer as it was just before the call that made the innermost frame."""
