"""What layouts, plans and LLVM types need of a context. They hold types without knowing what a type can do."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Protocol

from ._native import Handle

if TYPE_CHECKING:
    from typing_extensions import TypeVar

    T = TypeVar("T", covariant=True, default=Any)
else:
    from typing import TypeVar

    T = TypeVar("T", covariant=True)


class Table(Protocol[T]):
    _handle: Handle

    def _type(self, number: int) -> T: ...
