"""The members of a type at any depth, each able to read and write itself.

A part's offsets count from the start of its root type. An array's later elements reuse the parts of its first ones, on
a buffer that starts later. So a part keeps the byte order and the odd bit position that its holders give it.
"""

from __future__ import annotations

import contextlib
import ctypes
import math
from collections.abc import Callable, Iterator, Mapping, Sized
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ._errors import AmbiguousError, NotFoundError, OutOfRangeError
from ._layout import Place
from ._scalars import INTEGER_KINDS, Bits, Float, Integer
from ._views import ArrayView, View, array_class, record_class

if TYPE_CHECKING:
    from typing_extensions import Buffer

    from ._types import Type


class Part:
    """What a path names in a root type."""

    def __init__(self, root: Type, place: Place, limit: int, is_last: bool) -> None:
        self.root, self.place = root, place
        self.type = place.type.inner if place.type.kind == "atomic" else place.type
        self.limit = limit
        """How many bytes every buffer for this part has."""
        self.is_last = is_last
        """No member of the root follows it."""
        self.bits = Bits.of(place.access)

    @property
    def label(self) -> str:
        path = self.place.path.replace('"', "")
        return f"`{path}` of `{self.root}`" if path else f"`{self.root}`"

    def read(self, data: memoryview) -> Any:
        raise NotImplementedError

    def write(self, data: memoryview, value: Any) -> None:
        """Changes nothing if it fails."""
        raise NotImplementedError

    def fill(self, data: memoryview, value: Any) -> None:
        """Writes into zeros that nobody else can see yet."""
        self.write(data, value)

    def getter(self) -> Callable[[Any], Any]:
        read = self.read
        return lambda view: read(view._abl_data)

    def extent(self, value: Any) -> int:
        """The bytes that the root needs to hold this value here, which a flexible array decides."""
        return self.bits.stop

    def child(self, step: str, limit: int, is_last: bool) -> Part:
        return make_part(self.root, self.place.path + step, limit, is_last)


class Scalar(Part):
    @cached_property
    def codec(self) -> Integer | Float:
        return (Integer if self.place.access.kind in INTEGER_KINDS else Float)(self.place.access, self.label)

    def read(self, data: memoryview) -> Any:
        return self.codec.read(data)

    def write(self, data: memoryview, value: Any) -> None:
        self.codec.write(data, value)

    def getter(self) -> Callable[[Any], Any]:
        return self.codec.getter(self.limit) or super().getter()


class Aggregate(Part):
    def bits_in(self, data: memoryview) -> Bits:
        return self.bits

    def write(self, data: memoryview, value: Any) -> None:
        # The value may be a view of this very memory, and may turn out not to fit.
        bits = self.bits_in(data)
        staged = memoryview(bytearray(bits.stop))
        self.fill(staged, value)
        bits.store_bytes(data, bits.load_bytes(staged))


class Complex(Aggregate):
    @cached_property
    def halves(self) -> list[Part]:
        return [self.child(f".{half}", self.limit, False) for half in ("real", "imag")]

    def read(self, data: memoryview) -> complex:
        return complex(*(half.read(data) for half in self.halves))

    def fill(self, data: memoryview, value: Any) -> None:
        if not hasattr(value, "imag"):
            raise TypeError(f"{self.label} takes a number, not {type(value).__name__}")
        self.halves[0].write(data, value.real)
        self.halves[1].write(data, value.imag)


def _member_names(record: Type) -> Iterator[str]:
    """With those of anonymous members and of bases."""
    for field in record.layout.fields:
        if field.name is not None:
            yield field.name
        if field.type.is_record and (field.name is None or field.is_base):
            yield from _member_names(field.type)


class Record(Aggregate):
    @cached_property
    def members(self) -> dict[str, Part]:
        members, names = {}, list(dict.fromkeys(_member_names(self.type)))
        for name in names:
            quoted = name.replace("\\", "\\\\").replace('"', '\\"')
            # Two bases may have the name. Each is still reached through its own.
            with contextlib.suppress(AmbiguousError):
                is_last = self.is_last and (name == names[-1] or self.type.kind == "union")
                members[name] = self.child(f'."{quoted}"', self.limit, is_last)
        return members

    def member(self, name: str) -> Part:
        if name not in self.members:
            raise NotFoundError(f"`{self.type}` has no member `{name}`: it has {', '.join(self.members) or 'none'}")
        return self.members[name]

    @cached_property
    def view(self) -> type[View]:
        return record_class(self)

    def read(self, data: memoryview) -> View:
        return self.view(data)

    def extent(self, value: Any) -> int:
        given = value.items() if isinstance(value, Mapping) else ()
        return max([self.bits.stop, *(self.member(name).extent(each) for name, each in given)])

    def fill(self, data: memoryview, value: Any) -> None:
        if isinstance(value, Mapping):
            for name, each in value.items():
                # Members of a union overlap, so these are not zeros.
                self.member(name).write(data, each)
            return
        held = getattr(value, "_abl_part", None)
        if held is not None and held.type.canonical is not self.type.canonical:
            raise TypeError(f"{self.label} is a `{self.type}` of its own context, not a `{held.type}`")
        if held is None and not isinstance(value, (bytes, bytearray, memoryview, ctypes.Structure, ctypes.Union)):
            raise TypeError(f"{self.label} takes a mapping, a view or bytes, not {type(value).__name__}")
        raw, size = bytes(value), (self.bits.width + 7) // 8
        if held is None and len(raw) != self.type.size:
            raise OutOfRangeError(f"{self.label} has {self.type.size} bytes, not {len(raw)}")
        self.bits.store_bytes(data, raw[:size].ljust(size, b"\0"))


class Array(Aggregate):
    """An array, a vector, or the two parts of a complex integer."""

    def __init__(self, root: Type, place: Place, limit: int, is_last: bool) -> None:
        super().__init__(root, place, limit, is_last)
        is_array = self.type.kind == "array"
        self.stride: int = self.type._info.stride_bits if is_array else self.type.inner.size * 8
        # Before C99, a flexible array was written with a length of 0.
        self.is_open = is_array and not self.type.count and is_last and self.stride > 0
        self.period = 8 // math.gcd(self.stride, 8)
        """After this many elements, the bit positions repeat."""
        self.elements: dict[int, Part] = {}

    def length(self, data: memoryview) -> int:
        return (len(data) * 8 - self.bits.first) // self.stride if self.is_open else self.type.count or 0

    def element(self, index: int) -> tuple[Part, int]:
        """Its part, and how much later that part's buffer starts."""
        periods, phase = divmod(index, self.period)
        if phase not in self.elements:
            limit = (self.bits.first + (phase + 1) * self.stride + 7) // 8
            self.elements[phase] = self.child(f"[{phase}]", limit, False)
        return self.elements[phase], periods * self.period * self.stride // 8

    @cached_property
    def view(self) -> type[ArrayView]:
        return array_class(self)

    def read(self, data: memoryview) -> ArrayView:
        return self.view(data)

    def _spanning(self, count: int) -> Bits:
        return self.bits.resized(count * self.stride) if self.is_open else self.bits

    def bits_in(self, data: memoryview) -> Bits:
        return self._spanning(self.length(data))

    def extent(self, value: Any) -> int:
        return self._spanning(len(value) if isinstance(value, Sized) else 0).stop

    def fill(self, data: memoryview, value: Any) -> None:
        if isinstance(value, (str, Mapping)) or not isinstance(value, Sized):
            raise TypeError(f"{self.label} takes a sequence or bytes, not {type(value).__name__}")
        if len(value) > self.length(data):
            raise OutOfRangeError(f"{self.label} has room for {self.length(data)} elements, not {len(value)}")
        if isinstance(value, (bytes, bytearray)):
            if self.stride != 8:
                raise TypeError(f"the elements of {self.label} are not bytes")
            self.bits.resized(8 * len(value)).store_bytes(data, bytes(value))
            return
        for index, each in enumerate(value):  # type: ignore[arg-type, var-annotated]
            part, later = self.element(index)
            part.fill(data[later:], each)


def make_part(root: Type, path: str, limit: int, is_last: bool) -> Part:
    place = root.locate(path.lstrip("."))
    held = place.type.inner if place.type.kind == "atomic" else place.type
    if held.kind == "vector" and held.inner.kind == "bool":
        # Its lanes are bits, so it is a mask.
        place = replace(place, access=replace(place.access, kind="unsigned"))
    kind: type[Part] = Scalar if place.access.kind != "aggregate" else Record if held.is_record else Array
    if held.kind == "complex" and held.inner.kind == "float":
        kind = Complex
    return kind(root, place, limit, is_last)


def root_part(root: Type) -> Part:
    return make_part(root, "", root.size, True)


def aggregate(root: Type) -> Record | Array:
    if not isinstance(root._root, (Record, Array)):
        raise TypeError(f"`{root}` is not a record or an array: use `pack` and `unpack`")
    return root._root


def window(root: Type, buffer: Buffer, offset: int) -> memoryview:
    """The bytes from `offset` on, which must be enough."""
    data = memoryview(buffer)
    data = data.cast("B") if data.nbytes else memoryview(b"" if data.readonly else bytearray())
    if not 0 <= offset <= len(data) - root._root.limit:
        raise OutOfRangeError(f"`{root}` needs {root.size} bytes at offset {offset}, and the buffer has {len(data)}")
    return data[offset:]


def allocate(size: int, align: int) -> memoryview:
    """Zeros at an aligned address."""
    room = bytearray(size + align)
    start = -ctypes.addressof(ctypes.c_char.from_buffer(room)) % align
    return memoryview(room)[start : start + size]


def filled(root: Type, value: object, fields: Mapping[str, object]) -> memoryview:
    values = [each for each in (value, fields or None) if each is not None]
    data = allocate(max([root.size, *map(root._root.extent, values)]), root.align)
    for each in values:
        root._root.fill(data, each)
    return data
