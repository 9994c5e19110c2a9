"""The members of a type at any depth, each able to read and write itself.

A part's offsets count from the start of its root type. An array's later elements reuse the parts of its first ones, on
a buffer that starts later. So a part keeps the byte order and the odd bit position that its holders give it.
"""

from __future__ import annotations

import contextlib
import ctypes
import math
import numbers
import struct
import sys
from collections.abc import Callable, Iterator, Mapping, Sized
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ._compatible import innermost, refuse_objects
from ._errors import AmbiguousError, Error, InvalidError, NotFoundError, OutOfRangeError
from ._keeping import copy_kept, keep, kept_at, kept_by
from ._layout import Place
from ._memory import CTYPES_POINTERS, address_of, allocate, as_bytes, is_temporary
from ._pointer_check import PointerCheck
from ._pointers import Pointer, pointer_class, refuse_to_drop, typed
from ._scalars import INTEGER_KINDS, Bits, Float, Integer, Units, plain_ctype
from ._text import printable
from ._types import Described
from ._views import ArrayView, View, array_class, record_class
from ._wide import code_units, is_wide

if TYPE_CHECKING:
    from typing_extensions import Buffer


class Part:
    """What a path names in a root type."""

    ctype: Any = None
    """ctypes' type for it, if it is a whole number or a pointer."""
    is_bit_field = False

    def __init__(self, root: Described, place: Place[Described], limit: int, is_last: bool) -> None:
        self.root, self.place = root, place
        self.type = place.type.inner if place.type.kind == "atomic" else place.type
        self.limit = limit
        """How many bytes every buffer for this part has."""
        self.is_last = is_last
        """No member of the root follows it."""
        self.bits = Bits.of(place.access)

    @property
    def label(self) -> str:
        path = printable(self.place.path.replace('"', ""))
        return f"`{path}` of `{self.root}`" if path else f"`{self.root}`"

    def read(self, data: memoryview) -> Any:
        raise NotImplementedError

    def write(self, data: memoryview, value: Any) -> None:
        """Changes nothing if it fails."""
        raise NotImplementedError

    def fill(self, data: memoryview, value: Any) -> None:
        """Writes into zeros that nobody else can see yet."""
        self.write(data, value)

    def bits_in(self, data: memoryview) -> Bits:
        return self.bits

    def stage(self, data: memoryview, value: Any) -> memoryview:
        """A value's bytes, apart from `data`. It may be a view of that very memory, and may turn out not to fit."""
        staged = allocate(self.bits_in(data).stop, is_temporary=is_temporary(data))
        self.fill(staged, value)
        return staged

    def commit(self, data: memoryview, staged: memoryview) -> None:
        bits = self.bits_in(data)
        bits.store_bytes(data, bits.load_bytes(staged))
        copy_kept(staged, data)

    def contents(self, data: memoryview) -> memoryview:
        """Its bytes, which are a copy only if it does not lie on bytes."""
        bits = self.bits_in(data)
        return data[bits.start : bits.stop] if bits.lies_on_bytes else memoryview(bits.load_bytes(data))

    def whole(self, data: memoryview) -> memoryview:
        """Its contents, and the elements of a flexible array that ends it."""
        return self.contents(data)

    def addressable(self, data: memoryview) -> memoryview:
        """The bytes that C may reach through its address. A flexible array may follow the last member."""
        if self.bits.first % 8:
            raise TypeError(f"{self.label} does not start on a byte, so it has no address")
        return data[self.bits.start : None if self.is_last and self.type.is_record else self.bits_in(data).stop]

    @property
    def lies_as_its_type(self) -> bool:
        """It is not a bit-field, nor at an odd bit."""
        return self.bits.lies_on_bytes and self.bits.width == 8 * self.type._info.size_bytes

    @property
    def is_in_host_order(self) -> bool:
        """A record has the byte order of its type, but numbers have that of their holder."""
        return innermost(self.type).is_record or self.bits.order == sys.byteorder

    def getter(self, units: Units) -> Callable[[Any], Any]:
        read = self.read
        return lambda view: read(view._abl_data)

    def extent(self, value: Any) -> int:
        """The bytes that the root needs to hold this value here, which a flexible array decides."""
        return self.bits.stop

    def child(self, step: str, limit: int, is_last: bool) -> Part:
        return make_part(self.root, self.place.path + step, limit, is_last)


class Scalar(Part):
    @cached_property
    def ctype(self) -> Any:
        return plain_ctype(self.place.access) if self.lies_as_its_type and self.type is self.place.type else None

    @cached_property
    def codec(self) -> Integer | Float:
        return (Integer if self.place.access.kind in INTEGER_KINDS else Float)(self.place.access, self.label)

    def read(self, data: memoryview) -> Any:
        return self.codec.read(data)

    def write(self, data: memoryview, value: Any) -> None:
        self.codec.write(data, value)

    def getter(self, units: Units) -> Callable[[Any], Any]:
        return self.codec.getter(units, is_bit_field=self.is_bit_field) or super().getter(units)


class Address(Scalar):
    """A pointer in this process. The memory that holds it keeps alive what it points to."""

    @cached_property
    def check(self) -> PointerCheck:
        return PointerCheck(self.type)

    def _slot(self, data: memoryview) -> memoryview:
        return data[self.bits.start : self.bits.stop]

    def read(self, data: memoryview) -> Pointer:
        return typed(pointer_class(self.type), int(self.codec.read(data)), kept_at(self._slot(data)))

    def write(self, data: memoryview, value: Any) -> None:
        if is_temporary(data):
            if not (value is None or isinstance(value, numbers.Integral)):
                raise TypeError(f"a copy cannot keep alive what {self.label} points to: use `new`, or give an address")
            refuse_to_drop(value, f"a copy of {self.label}")
        try:
            address, region = self.check.accept(value)
        except (TypeError, Error) as error:
            raise type(error)(f"{self.label}: {error}") from None
        self.codec.write(data, address)
        slot = self._slot(data)
        if region is not None:
            keep(data, {address_of(slot): region})
        elif kept_by(data) and kept_at(slot) is None:
            kept_by(data).pop(address_of(slot), None)

    def getter(self, units: Units) -> Callable[[Any], Any]:
        return Part.getter(self, units)


class Aggregate(Part):
    def write(self, data: memoryview, value: Any) -> None:
        self.commit(data, self.stage(data, value))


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


class Record(Aggregate):
    @cached_property
    def members(self) -> dict[str, Part]:
        members, names = {}, self.type._member_names
        bit_fields = {field.name for field in self.type._named_fields if field.is_bit_field}
        for name in names:
            quoted = name.replace("\\", "\\\\").replace('"', '\\"')
            # Two bases may have the name. Each is still reached through its own.
            with contextlib.suppress(AmbiguousError):
                is_last = self.is_last and (name == names[-1] or self.type.kind == "union")
                members[name] = self.child(f'."{quoted}"', self.limit, is_last)
                members[name].is_bit_field = name in bit_fields
        return members

    def member(self, name: str) -> Part:
        if name not in self.members:
            known = printable(", ".join(self.members)) or "none"
            raise NotFoundError(f"`{self.type}` has no member `{printable(str(name))}`: it has {known}")
        return self.members[name]

    @cached_property
    def flexible(self) -> Array | None:
        """The array that ends it and fills the rest of the buffer."""
        for member in self.members.values() if self.is_last and self.bits.lies_on_bytes else ():
            found = member.flexible if isinstance(member, Record) else member
            if isinstance(found, Array) and found.is_open:
                return found
        return None

    @cached_property
    def has_overlap(self) -> bool:
        spans = sorted((member.bits.first, member.bits.width) for member in self.members.values())
        return any(first + width > later for (first, width), (later, _) in zip(spans, spans[1:]))

    def whole(self, data: memoryview) -> memoryview:
        if self.flexible is None:
            return self.contents(data)
        return data[self.bits.start : max(self.bits.stop, self.flexible.bits_in(data).stop)]

    @cached_property
    def view(self) -> type[View]:
        return record_class(self, Units(self.limit))

    def read(self, data: memoryview) -> View:
        return self.view(data)

    def _named(self, value: Any) -> Any:
        """A list or a tuple has the members in their order, as a C initialiser does."""
        if not isinstance(value, (list, tuple)):
            return value
        if len(value) > len(self.members):
            raise OutOfRangeError(f"{self.label} has {len(self.members)} members, not {len(value)}")
        if len(value) > 1 and self.has_overlap:
            raise TypeError(f"some members of {self.label} overlap, so they need their names: give a dict")
        return dict(zip(self.members, value))

    def extent(self, value: Any) -> int:
        value = self._named(value)
        if isinstance(value, (View, bytes, bytearray, memoryview)) and self.flexible:
            data = value._abl_part.whole(value._abl_data) if isinstance(value, View) else memoryview(value)
            return max(self.bits.stop, self.bits.start + data.nbytes)
        given = value.items() if isinstance(value, Mapping) else ()
        return max([self.bits.stop, *(self.member(name).extent(each) for name, each in given)])

    def _check_inherited(self, value: Mapping[str, Any]) -> None:
        """A base's member can be given twice, in the base and by its own name, and one would be lost."""
        for base in (field.name for field in self.type._named_fields if field.is_base and field.name in self.members):
            inner, part = value.get(str(base)), self.member(str(base))
            if not (isinstance(inner, Mapping) and isinstance(part, Record)):
                continue
            for name in inner.keys() & value.keys() & self.members.keys():
                is_one_member = part.member(name).bits.first == self.members[name].bits.first
                if is_one_member and repr(inner[name]) != repr(value[name]):
                    raise InvalidError(f"{self.label} has two values for `{printable(name)}`: one is in its base")

    def fill(self, data: memoryview, value: Any) -> None:
        value = self._named(value)
        if isinstance(value, Mapping):
            self._check_inherited(value)
            for name, each in value.items():
                # Members of a union overlap, so these are not zeros.
                if isinstance(member := self.member(name), Record) and member.flexible:
                    whole = member.whole(data)
                    whole[:] = bytes(len(whole))
                    member.fill(data, each)
                else:
                    member.write(data, each)
            if len(value) == len(self.members) and self.has_overlap:
                _reconcile(self, data, value)
            return
        held = getattr(type(value), "_abl_part", None)
        if held is not None and held.type.canonical is not self.type.canonical:
            raise TypeError(f"{self.label} is a `{self.type}` of its own context, not a `{held.type}`")
        if held is None and not isinstance(value, (bytes, bytearray, memoryview, ctypes.Structure, ctypes.Union)):
            raise TypeError(f"{self.label} takes a mapping, a list, a view or bytes, not {type(value).__name__}")
        if held is None and isinstance(value, (ctypes.Structure, ctypes.Union)):
            self.type._check_ctypes_record(type(value))
        source = value._abl_part.whole(value._abl_data) if isinstance(value, View) else memoryview(value)
        size = (self.bits.width + 7) // 8
        room = len(data) - self.bits.start if self.flexible else self.type.size
        if held is None and not self.type.size <= source.nbytes <= room:
            raise OutOfRangeError(f"{self.label} has {self.type.size} bytes, not {source.nbytes}")
        # As in C, an assignment leaves a flexible array behind. Only new memory has room for it.
        size = max(size, min(source.nbytes, room)) if self.flexible else size
        source = as_bytes(source if source.c_contiguous else memoryview(bytes(source)))[:size]
        (self.bits.resized(8 * size) if self.flexible else self.bits).store_bytes(
            data, bytes(source).ljust(size, b"\0")
        )
        if held is not None:
            copy_kept(source, data[self.bits.start :])


def _numbers(record: Record, data: memoryview, value: object) -> list[tuple[Part, memoryview, Any]] | None:
    """Each number in a value, with its part and that part's buffer. None unless it is whole, as `unpack` gives it."""
    found: list[tuple[Part, memoryview, Any]] = []
    pending: list[tuple[Part, memoryview, Any]] = [(record, data, value)]
    while pending:
        part, data, value = pending.pop()
        if isinstance(part, Record) and isinstance(value, Mapping) and len(value) == len(part.members):
            pending += ((part.member(name), data, each) for name, each in value.items())
        elif isinstance(part, Array) and isinstance(value, list) and len(value) == part.length(data):
            elements = map(part.element, range(len(value)))
            pending += ((element, data[later:], each) for (element, later), each in zip(elements, value))
        elif isinstance(part, (Scalar, Complex)) and isinstance(value, (int, float, complex)):
            found.append((part, data, value))
        else:
            return None
    return found


def _holds(part: Part, data: memoryview, number: Any) -> bool:
    """Floats are compared by their bits, for the sake of NaN and -0.0."""
    held = part.read(data)
    if isinstance(held, int):
        return bool(held == number)
    return struct.pack("dd", held.real, held.imag) == struct.pack("dd", number.real, number.imag)


def _reconcile(record: Record, data: memoryview, value: object) -> None:
    """Makes all of a union's members hold their values, if they can at once. Otherwise the last one written stands.

    A `_Bool`, a NaN or a struct with padding does not give back all the bits that it was read from.
    """
    given, before = _numbers(record, data, value) or [], bytes(record.whole(data))
    # A rounded float may undo an exact member, which the second round mends.
    for _ in range(2):
        for part, buffer, number in given:
            if not _holds(part, buffer, number):
                part.write(buffer, number)
    if not all(_holds(*each) for each in given):
        (record.bits.resized(8 * len(before)) if record.flexible else record.bits).store_bytes(data, before)


class Array(Aggregate):
    """An array, a vector, or the two parts of a complex integer."""

    def __init__(self, root: Described, place: Place[Described], limit: int, is_last: bool) -> None:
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

    @cached_property
    def is_wide(self) -> bool:
        return self.type.kind == "array" and is_wide(self.type.inner)

    def _is_length(self, value: object) -> bool:
        """A whole array that has no length takes one, as `bytearray` does."""
        return self.is_open and not self.place.path and isinstance(value, numbers.Integral)

    def extent(self, value: Any) -> int:
        if isinstance(value, str) and self.is_wide:
            value = code_units(value + "\0", self.type.inner.size)
        if not self._is_length(value):
            return self._spanning(len(value) if isinstance(value, Sized) else 0).stop
        if not 0 <= int(value) * self.stride <= sys.maxsize:
            raise OutOfRangeError(f"{self.label} cannot have {value} elements")
        return self._spanning(int(value)).stop

    def fill(self, data: memoryview, value: Any) -> None:
        if self._is_length(value):
            return
        if isinstance(value, str) and self.is_wide:
            value = code_units(value, self.type.inner.size)
        if isinstance(value, str) and self.stride == 8:
            raise TypeError(f"{self.label} takes bytes, not a str: encode it")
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


class ColumnMajor(Array):
    """An array whose first index varies fastest. Its rows are not contiguous, so they have no paths of their own."""

    depth = 0
    """How many indices have been given."""

    @cached_property
    def first(self) -> Part:
        if self.type.inner.kind != "array":
            return self.child("[0]" * (self.depth + 1), self.bits.start + self.type.inner.size, False)
        row = Row(self.root, replace(self.place, type=self.type.inner), self.limit, False)
        row.depth, row.stride = self.depth + 1, self.stride * (self.type.count or 0)
        return row

    def element(self, index: int) -> tuple[Part, int]:
        return self.first, index * self.stride // 8


class Row(ColumnMajor):
    """Some of a column-major array's elements. It has the bits of the whole, of which it must touch only its own."""

    def _elements(self) -> Iterator[tuple[Part, int]]:
        return map(self.element, range(self.type.count or 0))

    def commit(self, data: memoryview, staged: memoryview) -> None:
        for part, later in self._elements():
            part.commit(data[later:], staged[later:])

    def contents(self, data: memoryview) -> memoryview:
        return memoryview(b"".join(part.contents(data[later:]) for part, later in self._elements()))

    def addressable(self, data: memoryview) -> memoryview:
        raise TypeError(f"a row of {self.label} is not contiguous, so it has no address")


def make_part(root: Described, path: str, limit: int, is_last: bool) -> Part:
    place = root.locate(path.lstrip("."))
    held = place.type.inner if place.type.kind == "atomic" else place.type
    if held.kind == "vector" and held.inner.kind == "bool":
        # Its lanes are bits, so it is a mask.
        place = replace(place, access=replace(place.access, kind="unsigned"))
    kind: type[Part] = Scalar if place.access.kind != "aggregate" else Record if held.is_record else Array
    if held.kind == "complex" and held.inner.kind == "float":
        kind = Complex
    if held.kind == "pointer" and root._context._is_host and Bits.of(place.access).lies_on_bytes:
        kind = Address
    if held._is_column_major:
        kind = ColumnMajor
    return kind(root, place, limit, is_last)


def root_part(root: Described) -> Part:
    return make_part(root, "", root.size, True)


def aggregate(root: Described) -> Record | Array:
    part = root._root
    if not isinstance(part, (Record, Array)):
        raise TypeError(f"`{root}` is not a record or an array: use `pack` and `unpack`")
    return part


def data_of(root: Described, buffer: Buffer) -> memoryview:
    """A buffer that holds values of a type. A pointer's own bytes are not what it points to."""
    if isinstance(buffer, (Pointer, *CTYPES_POINTERS)) and root.kind != "pointer":
        advice = f"follow it with `Pointer(context[{root.pointer().name!r}], pointer)[0]`"
        raise TypeError(f"a {type(buffer).__name__} is an address, and not a buffer that holds a `{root}`: {advice}")
    data = memoryview(buffer)
    refuse_objects(data)
    return data


def window(root: Described, buffer: Buffer, offset: int) -> memoryview:
    """The bytes from `offset` on, which must be enough."""
    data = as_bytes(data_of(root, buffer))
    if not 0 <= offset <= len(data) - root._root.limit:
        raise OutOfRangeError(f"`{root}` needs {root.size} bytes at offset {offset}, and the buffer has {len(data)}")
    return data[offset:]


def converted(root: Described, value: object) -> memoryview:
    """New memory with an argument or a result."""
    if value is None:
        raise TypeError(f"None is not a `{root}`")
    if isinstance(value, View) and isinstance(root._root, Record) and root._root.flexible:
        # A record goes by value without its flexible array.
        root._root.fill(data := allocate(root.size, root.align), value)
        return data
    return filled(root, value.value if isinstance(value, ctypes._SimpleCData) else value, {})


def filled(root: Described, value: object, fields: Mapping[str, object], *, is_temporary: bool = False) -> memoryview:
    values = [each for each in (value, fields or None) if each is not None]
    size = max([root.size, *map(root._root.extent, values)])
    data = allocate(size, root.align, root._pointer_step, is_temporary=is_temporary)
    for each in values:
        root._root.fill(data, each)
    return data
