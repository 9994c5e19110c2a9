"""What layouts, plans and LLVM types need of a context. They hold types without knowing what a type can do."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Protocol

from . import _capi
from ._native import Handle, names

if TYPE_CHECKING:
    from typing_extensions import TypeVar

    T = TypeVar("T", covariant=True, default=Any)
else:
    from typing import TypeVar

    T = TypeVar("T", covariant=True)


class Table(Protocol[T]):
    _handle: Handle

    def _type(self, number: int) -> T: ...


def compiler_of(context: Table[T], type_id: int) -> str:
    return names("COMPILER_")[context._handle.number("type_get_compiler", type_id)]


def whose(context: Table[T], type_id: int | None = None) -> str:
    """The triple, and the compiler whose rules the target or one of its types follows."""
    target = context._handle.get(_capi.TargetInfo(), "context_get_target")
    own = names("COMPILER_")[target.compiler]
    compiler = own if type_id is None else compiler_of(context, type_id)
    version = f"-{target.compiler_version}" if compiler == own and target.compiler_version else ""
    return f"{target.triple.decode()} ({compiler}{version})"
