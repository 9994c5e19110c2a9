"""Records and arrays in a buffer, read and written in place."""

from __future__ import annotations

import operator
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, overload

from ._memory import c_string
from ._table import T
from ._text import printable
from ._wide import wide_string

_SHOWN = 32


class BaseView:
    __slots__ = ("_abl_data", "_abl_pointee", "_abl_units")
    _abl_part: ClassVar[Any]
    """The part that made this class."""
    _abl_pointee: tuple[int, Any, bool, int]
    """Once a pointer has taken it: its address, its region, whether it is read-only, and how many bytes C may reach."""

    def __init__(self, data: memoryview) -> None:
        self._abl_data, self._abl_units = data, None

    def _abl_locate(self, key: Any) -> tuple[Any, memoryview]:
        """The part of a member or an element, and that part's buffer."""
        raise NotImplementedError


class View(BaseView):
    """A struct or a union in a buffer. Its only attributes are its members, and `view["name"]` reaches any name."""

    __slots__ = ()

    def _abl_locate(self, key: str) -> tuple[Any, memoryview]:
        return self._abl_part.member(key), self._abl_data

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...
        def __setattr__(self, name: str, value: object) -> None: ...

    def __getitem__(self, name: str) -> Any:
        return self._abl_part.member(name).read(self._abl_data)

    def __setitem__(self, name: str, value: object) -> None:
        self._abl_part.member(name).write(self._abl_data, value)

    def __iter__(self) -> Iterator[str]:
        yield from self._abl_part.members

    def __bytes__(self) -> bytes:
        return bytes(self._abl_part.whole(self._abl_data))

    def __eq__(self, other: object) -> bool:
        """Compares the members, and not the padding."""
        return plain(self) == plain(other) if isinstance(other, (View, dict)) else NotImplemented

    def __repr__(self) -> str:
        return f"{self._abl_part.type}({', '.join(f'{printable(name)}={_shown(self[name])}' for name in self)})"


class ArrayView(BaseView, Sequence[T]):
    """An array or a vector in a buffer. A slice of it is a list."""

    __slots__ = ()

    def __len__(self) -> int:
        return int(self._abl_part.length(self._abl_data))

    def _abl_locate(self, index: int) -> tuple[Any, memoryview]:
        length = len(self)
        if not -length <= operator.index(index) < length:
            raise IndexError(f"{self._abl_part.label} has {length} elements, so none has the index {index}")
        part, later = self._abl_part.element(int(index) % length)
        return part, self._abl_data[later:]

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        part, data = self._abl_locate(index)
        return part.read(data)

    def __setitem__(self, index: int | slice, value: Any) -> None:
        if isinstance(index, slice):
            indices, values = range(len(self))[index], list(value)
            if len(values) != len(indices):
                raise ValueError(f"{self._abl_part.label} cannot change its length")
            elements = list(map(self._abl_locate, indices))
            staged = [part.stage(data, each) for (part, data), each in zip(elements, values)]
            for (part, data), each in zip(elements, staged):
                part.commit(data, each)
        else:
            part, data = self._abl_locate(index)
            part.write(data, value)

    def __iter__(self) -> Iterator[T]:
        data = self._abl_data
        return (part.read(data[later:]) for part, later in map(self._abl_part.element, range(len(self))))

    def __bytes__(self) -> bytes:
        return bytes(self._abl_part.contents(self._abl_data))

    @property
    def value(self) -> bytes:
        """The bytes before the first NUL, as for a C string. Wide characters give a `str`."""
        if self._abl_part.is_wide:
            return wide_string(self, self._abl_part.type.inner.size)  # type: ignore[arg-type, return-value]
        return c_string(self._abl_part.contents(self._abl_data))

    def __eq__(self, other: object) -> bool:
        if isinstance(other, (bytes, bytearray)):
            return bool(self._abl_part.contents(self._abl_data) == other)
        if not isinstance(other, (ArrayView, list, tuple)):
            return NotImplemented
        return len(self) == len(other) and all(plain(ours) == plain(theirs) for ours, theirs in zip(self, other))

    def __repr__(self) -> str:
        shown = [*map(_shown, self[:_SHOWN]), *[f"... {len(self) - _SHOWN} more"] * (len(self) > _SHOWN)]
        return f"[{', '.join(shown)}]"


def _shown(value: object) -> str:
    """A pointer shows as its number."""
    return str(value) if isinstance(value, int) else repr(value)


def is_special(name: str) -> bool:
    """Whether a class attribute of this name could hide one that Python or this package relies on."""
    return name.startswith("_abl_") or (name.startswith("__") and name.endswith("__"))


def instance_attributes(base: Any, descriptors: dict[str, Any]) -> dict[str, Any]:
    """Methods that give instances these attributes, whose names mean something else on the class."""

    def get(instance: Any, name: str) -> Any:
        return descriptors[name].__get__(instance) if name in descriptors else base.__getattribute__(instance, name)

    def assign(instance: Any, name: str, value: object) -> None:
        if name in descriptors:
            descriptors[name].__set__(instance, value)
        else:
            base.__setattr__(instance, name, value)

    return {"__getattribute__": get, "__setattr__": assign} if descriptors else {}


def record_class(record: Any, units: Any) -> type[View]:
    def attribute(part: Any) -> property:
        return property(part.getter(units), lambda view, value: part.write(view._abl_data, value))

    attributes = {name: attribute(part) for name, part in record.members.items() if not name.startswith("_abl_")}
    special = {name: attributes.pop(name) for name in list(attributes) if is_special(name)}
    namespace = {**attributes, **instance_attributes(View, special), "__slots__": (), "_abl_part": record}
    return type(str(record.type), (View,), namespace)


def array_class(array: Any) -> type[ArrayView]:
    return type(str(array.type), (ArrayView,), {"__slots__": (), "_abl_part": array})


def plain(value: Any) -> Any:
    """A copy in numbers, dicts and lists."""
    if isinstance(value, View):
        return {name: plain(value[name]) for name in value}
    if isinstance(value, ArrayView):
        return list(map(plain, value))
    return int(value) if isinstance(value, int) and not isinstance(value, bool) else value
