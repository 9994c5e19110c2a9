"""C++ classes: what one declares, and what follows from that."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Generic, Literal

from . import _capi
from ._errors import InvalidError
from ._native import constant
from ._table import T, Table

Special = Literal["implicit", "deleted", "defaulted", "provided"]


@dataclass(frozen=True)
class ClassTraits:
    """What a class itself declares. What follows from its bases and fields is worked out."""

    default_constructor: Special = "implicit"
    other_constructors: Special = "implicit"
    """Those that need an argument, and neither copy nor move. It is `provided` if any of them is."""
    copy_constructor: Special = "implicit"
    move_constructor: Special = "implicit"
    copy_assignment: Special = "implicit"
    move_assignment: Special = "implicit"
    destructor: Special = "implicit"
    pod: bool | None = None
    """None works it out. Say False for a class with a default member initializer."""
    trivial_abi: bool = False
    empty_bases: bool = False
    vtordisp: Literal["never", "always"] | None = None
    """`#pragma vtordisp(0)` and `#pragma vtordisp(2)`."""

    def _spec(self) -> _capi.ClassSpec:
        modes = {"never": _capi.CLASS_VTORDISP_NEVER, None: 0, "always": _capi.CLASS_VTORDISP_ALWAYS}
        if self.vtordisp not in modes:
            raise InvalidError(f"`vtordisp` is `never`, `always` or None, not {self.vtordisp!r}")
        pod = 0 if self.pod is None else _capi.CLASS_POD if self.pod else _capi.CLASS_NOT_POD
        attributes = _capi.CLASS_TRIVIAL_ABI * bool(self.trivial_abi) | _capi.CLASS_EMPTY_BASES * bool(self.empty_bases)
        return _capi.ClassSpec(
            flags=pod | attributes | modes[self.vtordisp],
            default_constructor=constant("SPECIAL_", self.default_constructor),
            other_constructors=constant("SPECIAL_", self.other_constructors),
            copy_constructor=constant("SPECIAL_", self.copy_constructor),
            move_constructor=constant("SPECIAL_", self.move_constructor),
            copy_assignment=constant("SPECIAL_", self.copy_assignment),
            move_assignment=constant("SPECIAL_", self.move_assignment),
            class_destructor=constant("SPECIAL_", self.destructor),
        )


@dataclass(frozen=True)
class Base(Generic[T]):
    """A base of a class. In any object, a virtual one is as far from the pointer at `pointer_offset` as the signed
    integer at `entry_offset` from where that points says."""

    type: T
    offset: int
    """In a complete object."""
    is_virtual: bool
    is_primary: bool
    has_vtordisp: bool
    pointer_offset: int
    entry_offset: int
    entry_size: int


@dataclass(frozen=True)
class CppClass(Generic[T]):
    """What a C++ class has besides a record's parts."""

    base_type: T
    """The part of it that a derived class holds: without the virtual bases and the reusable tail padding."""
    data_size: int
    bases: tuple[Base[T], ...]
    virtual_bases: tuple[Base[T], ...]
    """Direct or not."""
    is_pod: bool
    is_empty: bool
    is_polymorphic: bool


def _base(context: Table[T], getter: str, record: int, index: int) -> Base[T]:
    info = context._handle.get(_capi.BaseInfo(), getter, record, index)
    return Base(
        context._type(info.base_class),
        info.offset_bytes,
        is_virtual=bool(info.flags & _capi.BASE_VIRTUAL),
        is_primary=bool(info.flags & _capi.BASE_PRIMARY),
        has_vtordisp=bool(info.flags & _capi.BASE_VTORDISP),
        pointer_offset=info.pointer_offset_bytes,
        entry_offset=info.entry_offset_bytes - (info.entry_offset_bytes >> 63 << 64),
        entry_size=info.entry_size_bytes,
    )


def class_of(context: Table[T], record: int) -> CppClass[T]:
    info = context._handle.get(_capi.ClassInfo(), "class_get_info", record)
    return CppClass(
        context._type(info.base_type),
        info.data_size_bytes,
        tuple(_base(context, "class_get_base", record, index) for index in range(info.base_count)),
        tuple(_base(context, "class_get_virtual_base", record, index) for index in range(info.virtual_base_count)),
        is_pod=bool(info.flags & _capi.CLASS_POD),
        is_empty=bool(info.flags & _capi.CLASS_EMPTY),
        is_polymorphic=bool(info.flags & _capi.CLASS_POLYMORPHIC),
    )
