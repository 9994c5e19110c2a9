"""Pointers that know their type, and what C may be given for one."""

from __future__ import annotations

import ctypes
import math
import numbers
import operator
import sys
from typing import Any, NoReturn

from ._compatible import format_fits, generated_type, innermost, is_byte, is_compatible, refuse_objects
from ._errors import InvalidError, OutOfRangeError
from ._memory import BY_REFERENCE, CTYPES_POINTERS, NULL, Referent, c_string, foreign_bytes
from ._types import Described
from ._views import ArrayView, View

_ADDRESSES = range(1 << 8 * ctypes.sizeof(ctypes.c_void_p))


class Pointer(int):
    """An address in this process, with its C type. It compares and counts as the `int` that it is.

    `Pointer(type, value)` is C's cast, so it checks no type. `value` is anything that a pointer parameter takes, and
    lives as long as the pointer does. `p[0]` is what it points to, and `p[:n]` is an array of `n` of those.
    """

    _type: Described
    _referent: Referent

    def __new__(cls, type: Described, value: object = None) -> Pointer:
        if type.kind != "pointer":
            raise TypeError(f"`{type}` is not a pointer type")
        type._context._require_host()
        if is_python_function(value) and type.inner.kind == "function":
            return typed(type, type.inner._callback(value, is_permanent=False))
        return typed(type, _untyped(_as_argument(value))._replace(is_read_only=False))

    @property
    def type(self) -> Any:
        return self._type

    def cast(self, type: Described | str) -> Pointer:
        """The same address as another pointer type."""
        return Pointer(self._type._context[type] if isinstance(type, str) else type, self)

    def _bytes(self, start: int, size: int, *, may_run_on: bool = False) -> memoryview:
        if not self:
            raise InvalidError(f"the `{self._type}` is NULL")
        is_const = _is_const(self._type.inner)
        bounds = self._referent.bounds()
        if bounds is None:
            if self + start not in _ADDRESSES or not 0 <= size <= sys.maxsize:
                raise OutOfRangeError(f"no object has {size} bytes at {self + start:#x}")
            return foreign_bytes(self + start, size, is_read_only=is_const or self._referent.is_read_only)
        whole, first = bounds[0], bounds[1] + start
        if not 0 <= first <= first + size <= len(whole):
            raise OutOfRangeError(f"the pointer's buffer has {len(whole)} bytes, so not {size} at offset {first}")
        data = whole[first:] if may_run_on else whole[first : first + size]
        return data.toreadonly() if is_const else data

    def _element(self, index: int | slice) -> tuple[Any, memoryview]:
        pointee = self._type.inner
        if not isinstance(index, slice):
            return pointee._root, self._bytes(operator.index(index) * pointee.size, pointee.size, may_run_on=True)
        if index.stop is None or index.step is not None:
            raise TypeError("a slice of a pointer needs an end, and takes no step")
        start, stop = operator.index(index.start or 0), operator.index(index.stop)
        return pointee.array()._root, self._bytes(start * pointee.size, (stop - start) * pointee.size)

    def __getitem__(self, index: int | slice) -> Any:
        part, data = self._element(index)
        return part.read(data)

    def __setitem__(self, index: int | slice, value: object) -> None:
        part, data = self._element(index)
        part.write(data, value)

    def buffer(self, size: int) -> memoryview:
        """The bytes here, with no copy."""
        return self._bytes(0, operator.index(size))

    def string(self) -> bytes:
        """A copy of the C string here."""
        rest = self._bytes(0, 0, may_run_on=True)
        return ctypes.string_at(self) if rest.obj is None else c_string(rest)

    # It has no end to stop at.
    __iter__ = None

    def __bytes__(self) -> NoReturn:
        raise TypeError("a pointer has no length: use its `string` or its `buffer`")

    def __reduce__(self) -> tuple[Any, ...]:
        return int, (int(self),)

    def __str__(self) -> str:
        return str(int(self))

    def __repr__(self) -> str:
        return f"<Pointer {self._type} {f'{self:#x}' if self else 'NULL'}>"


def typed(pointer_type: Described, referent: Referent) -> Pointer:
    pointer = int.__new__(Pointer, referent.address)
    pointer._type, pointer._referent = pointer_type, referent
    return pointer


def refuse_to_drop(value: object, holder: str) -> None:
    """Raises if a pointer keeps memory alive, for a holder that would have only its number."""
    if isinstance(value, Pointer) and (value._referent.hold is not None or value._referent.owner is not None):
        raise TypeError(f"{holder} cannot keep alive what the pointer points to: use `new`, or give `int(pointer)`")


def is_at_end(value: object) -> bool:
    return isinstance(value, Pointer) and _room(value._referent) == 0


def is_python_function(value: object) -> bool:
    return callable(value) and not isinstance(value, CTYPES_POINTERS) and not hasattr(type(value), "_abl_pointer")


def _as_argument(value: Any) -> Any:
    """A library's function stands for a pointer to it."""
    return value._abl_pointer if hasattr(type(value), "_abl_pointer") else value


def _is_const(pointee: Described) -> bool:
    return pointee.is_const or innermost(pointee, ("array",)).is_const


def _room(referent: Referent) -> int | None:
    bounds = referent.bounds()
    return None if bounds is None else len(bounds[0]) - bounds[1]


def _bytes_of(value: Any) -> memoryview:
    if isinstance(value, (View, ArrayView)):
        own: memoryview = value._abl_part.addressable(value._abl_data)
        return own
    if isinstance(value, str):
        raise TypeError("C takes bytes, not a str: encode it")
    try:
        data = None if isinstance(value, numbers.Number) else memoryview(value)
    except TypeError:
        data = None
    if data is None:
        raise TypeError(f"a pointer takes a view, a buffer, a pointer, an address or None, not {type(value).__name__}")
    refuse_objects(data)
    if not data.c_contiguous:
        raise TypeError("C cannot point to a buffer that is not contiguous")
    return data


def _untyped(value: Any) -> Referent:
    """Where a value points, or where it is."""
    if value is None:
        return NULL
    if isinstance(value, Pointer):
        referent = value._referent
        bounds = referent.bounds() if referent.hold is None else None
        return referent if bounds is None else referent._replace(hold=bounds[0])
    if isinstance(value, numbers.Integral) and not isinstance(value, bool):
        if int(value) not in _ADDRESSES:
            raise OutOfRangeError(f"{value} does not fit in a pointer")
        return Referent(int(value))
    if isinstance(value, ctypes.py_object):
        return Referent(ctypes.c_void_p.from_buffer(value).value or 0, hold=value)
    if not isinstance(value, CTYPES_POINTERS):
        return Referent.of(_bytes_of(value))
    if isinstance(value, BY_REFERENCE):
        return Referent.of(memoryview(value._obj))._replace(address=ctypes.cast(value, ctypes.c_void_p).value or 0)
    address = ctypes.c_void_p.from_buffer_copy(value).value or 0
    text = value._objects if isinstance(value, ctypes.c_char_p) else None
    in_text = Referent.of(memoryview(text)).moved_to(address) if isinstance(text, bytes) else None
    return in_text or Referent(address, hold=value)


class PointerCheck:
    """Decides what a pointer of one type may point to. An `int` is taken on trust, and so is `void *`."""

    def __init__(self, pointer: Described) -> None:
        self.pointer, self.pointee = pointer, pointer.inner
        self.is_const = _is_const(self.pointee)
        self.takes_any_type = self.pointee.kind == "void" or is_byte(self.pointee)
        # A string ends where it likes.
        is_string = self.is_const and self.pointee.canonical.name == "char"
        self.length = pointer._declared_length
        self.count = max(0 if is_string else self.length, 0 if self.takes_any_type else 1)
        self.may_be_string = is_string and not self.length
        self._compatible: set[tuple[object, int]] = set()

    def accept(self, value: Any) -> Referent:
        value = _as_argument(value)
        if self.pointee.kind == "function":
            return self._function(value)
        if isinstance(value, (ctypes.c_char_p, ctypes.c_wchar_p)):
            self._check_text(value)
        referent = _untyped(value)
        if not referent.address or (isinstance(value, numbers.Integral) and not isinstance(value, Pointer)):
            return referent
        if referent.is_read_only and not self.is_const:
            raise TypeError(
                f"C may change a `{self.pointee}` that is not const: pass a bytearray or another writable buffer"
            )
        if self.count:
            room = self._check_type(value, referent)
            if self.pointee.is_complete:
                self._check_room(referent.address, room)
        return referent if referent.owner is None else self._with_pointers(value, referent)

    def require_element(self, pointer: Pointer) -> None:
        """For a pointer that `accept` has let by as the end of an array, and that turns out not to be one."""
        if self.count and self.pointee.is_complete:
            self._check_room(pointer, _room(pointer._referent))

    def _with_pointers(self, value: Any, referent: Referent) -> Referent:
        """Notes where C may store pointers, by the value's own type or else by the pointee."""
        own, size = None, 0
        if isinstance(value, (View, ArrayView)):
            own, size = value._abl_part.type, len(value._abl_part.whole(value._abl_data))
        elif isinstance(value, Pointer):
            own = value._type.inner if value._type.inner.is_complete else None
            size = own.size if own else 0
        elif own := generated_type(type(referent.owner)):
            size = ctypes.sizeof(referent.owner)
        step = own._pointer_step if own else 0
        if self.pointee.is_complete and self.pointee._pointer_step:
            step, size = math.gcd(step, self.pointee._pointer_step), max(size, self.pointee.size * self.count)
        return referent._replace(pointer_step=math.gcd(step, referent.address), typed_size=size) if step else referent

    def _check_text(self, value: Any) -> None:
        """Even if it is NULL, which is then most often a `byref` left out."""
        unit = 1 if isinstance(value, ctypes.c_char_p) else ctypes.sizeof(ctypes.c_wchar)
        if self.pointee.kind != "void" and (self.pointee.kind != "integer" or self.pointee.size != unit):
            self._refuse(f"the characters of a {type(value).__name__}")

    def _function(self, value: Any) -> Referent:
        if is_python_function(value):
            return self.pointee._callback(value, is_permanent=True)
        if isinstance(value, Pointer):
            self._check_pointer(value)
        elif isinstance(value, ctypes._CFuncPtr):  # type: ignore[attr-defined]
            self.pointee._check_ctypes_callback(value)
        elif not (value is None or isinstance(value, (numbers.Integral, ctypes.c_void_p))):
            raise TypeError(f"a `{self.pointer}` takes a function, an address or None, not {type(value).__name__}")
        return _untyped(value)

    def _fits(self, given: Described) -> bool:
        """Whether it is the pointee, or an array of those."""
        if self.takes_any_type or (given._context, given._id) in self._compatible:
            return True
        held = given
        while not is_compatible(self.pointee, held):
            if held.kind != "array" or held._info.stride_bits != 8 * held.inner.size:
                return False
            held = held.inner
        if given._context._is_host:
            self._compatible.add((given._context, given._id))
        return given._context._is_host

    def _refuse(self, given: str) -> NoReturn:
        raise TypeError(f"a `{self.pointer}` cannot point to {given}: if that is meant, cast it with `Pointer`")

    def _check_pointer(self, value: Pointer) -> None:
        given = value._type.inner
        if value and given.kind != "void" and not self._fits(given):
            self._refuse(f"a `{given}`")

    def _check_type(self, value: Any, referent: Referent) -> int | None:
        """Returns how many bytes there are, if that is known."""
        if isinstance(value, Pointer):
            self._check_pointer(value)
            # A pointer to the end of an array may be given as a limit.
            return _room(referent) if self.length else _room(referent) or None
        if isinstance(value, (View, ArrayView)):
            part = value._abl_part
            is_storage = is_byte(innermost(part.type, ("array",))) and self.pointee.is_complete
            if not (is_storage or (self._fits(part.type) and (self.takes_any_type or part.is_in_host_order))):
                triple = "" if part.type._context._is_host else " of another target"
                self._refuse(f"a `{part.type}`{triple if part.is_in_host_order else ' of another byte order'}")
            return len(_bytes_of(value))
        if isinstance(value, ctypes._Pointer):
            # `pointer` keeps its object under this key. One from C or from `cast` may be to any number of them.
            held = value._objects.get("1") if isinstance(value._objects, dict) else None
            self._check_buffer(value.contents)
            return None if held is None or ctypes.addressof(held) != referent.address else ctypes.sizeof(held)
        if isinstance(value, BY_REFERENCE):
            start = ctypes.addressof(value._obj)
            if referent.address == start:
                self._check_buffer(value._obj)
            return _room(referent) or 0
        if isinstance(value, CTYPES_POINTERS):
            return _room(referent)
        self._check_buffer(value)
        return memoryview(value).nbytes

    def _check_buffer(self, value: Any) -> None:
        data, record = memoryview(value), generated_type(type(value))
        if record is not None:
            if not self._fits(record):
                self._refuse(f"a `{record}`")
        elif not self.pointee.is_complete and self.pointee.is_record:
            if not isinstance(value, (ctypes.Structure, ctypes.Union)):
                self._refuse("a buffer, since its size is not known")
        elif not (self.takes_any_type or format_fits(self.pointee, data.format, data.itemsize)):
            self._refuse(f"a {type(value).__name__} whose items have the format {data.format!r}")

    def _check_room(self, address: int, room: int | None) -> None:
        size, align = self.pointee.size * self.count, self.pointee.align
        if room is not None and room < size:
            wanted = self.pointee.array(self.count) if self.count > 1 else self.pointee
            raise OutOfRangeError(f"`{wanted}` needs {size} bytes, and the buffer has {room}")
        if room is not None and address % align:
            raise InvalidError(
                f"`{self.pointee}` must be aligned to {align}, and the buffer is not: use its type's `new`"
            )
