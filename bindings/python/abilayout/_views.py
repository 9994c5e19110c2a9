"""Records and arrays in a buffer, read and written in place."""

from __future__ import annotations

import operator
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

if TYPE_CHECKING:
    from ._parts import Array, Part, Record


_SHOWN = 32


class View:
    """A struct or a union in a buffer. Its only attributes are its members, and `view["name"]` reaches any name."""

    __slots__ = ("_abl_data",)
    _abl_part: ClassVar[Record]

    def __init__(self, data: memoryview) -> None:
        self._abl_data = data

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...
        def __setattr__(self, name: str, value: object) -> None: ...

    def __getitem__(self, name: str) -> Any:
        return self._abl_part.member(name).read(self._abl_data)

    def __setitem__(self, name: str, value: object) -> None:
        self._abl_part.member(name).write(self._abl_data, value)

    def __iter__(self) -> Iterator[str]:
        return iter(self._abl_part.members)

    def __bytes__(self) -> bytes:
        return self._abl_part.bits.load_bytes(self._abl_data)

    def __eq__(self, other: object) -> bool:
        """Compares the members, and not the padding."""
        return plain(self) == plain(other) if isinstance(other, (View, dict)) else NotImplemented

    def __repr__(self) -> str:
        return f"{self._abl_part.type}({', '.join(f'{name}={self[name]!r}' for name in self)})"


class ArrayView(Sequence[Any]):
    """An array or a vector in a buffer. A slice of it is a list."""

    __slots__ = ("_abl_data",)
    _abl_part: ClassVar[Array]

    def __init__(self, data: memoryview) -> None:
        self._abl_data = data

    def __len__(self) -> int:
        return self._abl_part.length(self._abl_data)

    def _element(self, index: int) -> tuple[Part, memoryview]:
        length = len(self)
        if not -length <= operator.index(index) < length:
            raise IndexError(f"{self._abl_part.label} has {length} elements, so none has the index {index}")
        part, later = self._abl_part.element(int(index) % length)
        return part, self._abl_data[later:]

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        part, data = self._element(index)
        return part.read(data)

    def __setitem__(self, index: int | slice, value: Any) -> None:
        if isinstance(index, slice):
            changed = list(self)
            changed[index] = value
            if len(changed) != len(self):
                raise ValueError(f"{self._abl_part.label} cannot change its length")
            self._abl_part.write(self._abl_data, changed)
        else:
            part, data = self._element(index)
            part.write(data, value)

    def __iter__(self) -> Iterator[Any]:
        data = self._abl_data
        return (part.read(data[later:]) for part, later in map(self._abl_part.element, range(len(self))))

    def __bytes__(self) -> bytes:
        return self._abl_part.bits_in(self._abl_data).load_bytes(self._abl_data)

    @property
    def value(self) -> bytes:
        """The bytes before the first NUL, as for a C string."""
        return bytes(self).partition(b"\0")[0]

    def __eq__(self, other: object) -> bool:
        if isinstance(other, (bytes, bytearray)):
            return bytes(self) == other
        return plain(self) == list(map(plain, other)) if isinstance(other, (ArrayView, list, tuple)) else NotImplemented

    def __repr__(self) -> str:
        shown = [*map(repr, self[:_SHOWN]), *[f"... {len(self) - _SHOWN} more"] * (len(self) > _SHOWN)]
        return f"[{', '.join(shown)}]"


def is_attribute(name: str) -> bool:
    """Whether a member can be an attribute without hiding one that Python or this package relies on."""
    return not (name.startswith("_abl_") or (name.startswith("__") and name.endswith("__")))


def record_class(record: Record) -> type[View]:
    def attribute(part: Part) -> property:
        return property(part.getter(), lambda view, value: part.write(view._abl_data, value))

    attributes = {name: attribute(part) for name, part in record.members.items() if is_attribute(name)}
    return type(record.type.name, (View,), {**attributes, "__slots__": (), "_abl_part": record})


def array_class(array: Array) -> type[ArrayView]:
    return type(array.type.name, (ArrayView,), {"__slots__": (), "_abl_part": array})


def plain(value: Any) -> Any:
    """A copy in dicts and lists."""
    if isinstance(value, View):
        return {name: plain(value[name]) for name in value}
    return list(map(plain, value)) if isinstance(value, ArrayView) else value
