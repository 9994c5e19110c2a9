"""Pointers that know their type."""

from __future__ import annotations

import ctypes
import functools
import numbers
import operator
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NoReturn, Optional, overload

from ._compatible import is_const, refuse_objects
from ._errors import InvalidError, OutOfRangeError
from ._memory import (
    BY_REFERENCE,
    CTYPES_POINTERS,
    POINTER_SIZE,
    Destructor,
    Region,
    address_of,
    bytes_at,
    c_string,
    opaque_region,
    region_of,
)
from ._table import T
from ._text import printable
from ._types import Described
from ._views import ArrayView, BaseView, is_special
from ._wide import UNIT_CODES, is_wide, wide_string

if TYPE_CHECKING:
    from typing_extensions import Self

Pointee = tuple[int, Optional[Region]]
"""An address, and its region if Python keeps the memory there alive."""

_ADDRESS_LIMIT = 1 << 8 * POINTER_SIZE


class Pointer(int, Generic[T]):
    """An address in this process, with its C type. It compares and counts as the `int` that it is.

    `Pointer(type, value)` is C's cast, so it checks no type. `value` is anything that a pointer parameter takes, and
    lives as long as the pointer does. `p[0]` is what it points to, and `p[:n]` is an array of `n` of those. A pointer
    to a function can be called. One to a record has the members as attributes, which hide any methods of their names.
    """

    # Each pointer type has a subclass with these.
    _abl_type: ClassVar[Described]
    _abl_is_const: ClassVar[bool]
    _abl_is_wide: ClassVar[bool]
    _abl_casts: ClassVar[dict[object, Any]]
    _abl_number: ClassVar[tuple[int, Any] | None]
    """If it points to a plain number: the size, and the `from_address` of ctypes' type."""

    _abl_region: Region | None = None
    _abl_record: BaseView | None = None

    def __new__(cls, type: Described, value: object = None) -> Pointer[T]:
        if not isinstance(type, Described):
            raise TypeError(f"expected a type, such as `context['int *']`, not {type!r}")
        made = pointer_class(type)
        if is_python_function(value) and type.inner.kind == "function":
            return typed(made, *type.inner._callback(value, is_permanent=False))
        return _cast(made, *pointee_of(value))

    @staticmethod
    def to(holder: object, key: str | int | None = None) -> Pointer[Any]:
        """C's `&`: of a view, of its member or element, of a pointer's element, or of a library's variable.

        For an array it gives a pointer to the first element.
        """
        if isinstance(holder, Pointer) and key is not None:
            if isinstance(key, str):
                return Pointer.to(holder[0], key)
            distance = operator.index(key) * holder._abl_type.inner.size
            return typed(type(holder), *_checked(holder, distance, 0))
        if hasattr(type(holder), "_abl_variable") and isinstance(key, str):
            variable: Pointer[Any] = holder._abl_variable(key)  # type: ignore[attr-defined]
            return variable
        if not isinstance(holder, BaseView):
            raise TypeError(f"expected a view, or a pointer or a library with a key, not {type(holder).__name__}")
        part, data = (holder._abl_part, holder._abl_data) if key is None else holder._abl_locate(key)
        data, pointee = part.addressable(data), part.type.inner if part.type.kind == "array" else part.type
        if not (part.is_in_host_order and part.lies_as_its_type):
            raise TypeError(f"{part.label} is not stored as a `{part.type}` is, so nothing can point to it")
        return typed(pointer_class(pointee.pointer()), *bytes_pointee(data))

    @property
    def type(self) -> Any:
        return self._abl_type

    def cast(self, type: Described | str) -> Pointer[Any]:
        """The same address as another pointer type."""
        made = self._abl_casts.get(type) if isinstance(type, str) else pointer_class(type)
        if made is None:
            made = self._abl_casts[type] = pointer_class(self._abl_type._context[str(type)])
        return _cast(made, self, self._abl_region)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> ArrayView[T]: ...

    def __getitem__(self, index: int | slice) -> Any:
        if self._abl_number is None or type(index) is not int:
            part, data = _element(self, index)
            return part.read(data)
        size, number_at = self._abl_number
        address, _pinned = _checked(self, index * size, size)
        return number_at(address).value

    def __setitem__(self, index: int | slice, value: object) -> None:
        part, data = _element(self, index)
        part.write(data, value)

    def buffer(self, size: int) -> memoryview:
        """The bytes here, with no copy."""
        return _bytes(self, 0, operator.index(size))

    def string(self, limit: int = sys.maxsize) -> bytes:
        """A copy of the C string here, of at most `limit` characters. Wide ones give a `str`."""
        if operator.index(limit) < 0:
            raise OutOfRangeError(f"a string cannot have {limit} characters")
        address, region = _checked(self, 0, 0)
        room = None if region is None else region.room(address)
        if room is None and limit == sys.maxsize and not self._abl_is_wide:
            return ctypes.string_at(address)
        unit = self._abl_type.inner.size if self._abl_is_wide else 1
        data = bytes_at(address, min(limit, (sys.maxsize if room is None else room) // unit) * unit, region)
        return wide_string(data.cast(UNIT_CODES[unit]), unit) if self._abl_is_wide else c_string(data)  # type: ignore[call-overload, return-value]

    def with_destructor(self, destructor: Callable[[Any], object]) -> Self:
        """A pointer that gives this one to `destructor` when nothing needs it any more, unless it is NULL.

        Its casts, the views that it gives and the members that hold it all need it.
        """
        if not callable(destructor):
            raise TypeError(f"a destructor is a function, not {type(destructor).__name__}")
        if not self:
            return self
        region = self._abl_region.pinned(self).copy() if self._abl_region else opaque_region(int(self), self)
        region.destructor = Destructor(functools.partial(destructor, self))
        return typed(type(self), self, region)  # type: ignore[return-value]

    def release(self) -> None:
        """Runs its destructor now, and only once. Following or passing the pointer then raises."""
        _destructor_of(self).run()

    def __enter__(self) -> Self:
        _destructor_of(self)
        return self

    def __exit__(self, *_: object) -> None:
        Pointer.release(self)

    def __setattr__(self, name: str, value: object) -> None:
        if not self._abl_type.inner.is_record:
            raise AttributeError(f"a `{self._abl_type}` has no members: assign to `pointer[0]`")
        setattr(self[0], name, value)

    # It has no end to stop at.
    __iter__ = None

    def __bytes__(self) -> NoReturn:
        raise TypeError("a pointer has no length: use its `string` or its `buffer`")

    def __reduce__(self) -> tuple[Any, ...]:
        return int, (int(self),)

    def __str__(self) -> str:
        return str(int(self))

    def __repr__(self) -> str:
        return f"<Pointer {self._abl_type} {f'{self:#x}' if self else 'NULL'}>"


def typed(made: type[Pointer[Any]], address: int, region: Region | None) -> Pointer[Any]:
    pointer = int.__new__(made, address)
    if region is not None:
        pointer.__dict__["_abl_region"] = region
    return pointer


def _cast(made: type[Pointer[Any]], address: int, region: Region | None) -> Pointer[Any]:
    """As in C, a cast lets read-only memory be passed for a pointer that is not to `const`."""
    if region is not None and region.is_read_only:
        region = region.copy()
        region.is_read_only = False
    return typed(made, address, region)


def _checked(pointer: Pointer[Any], distance: int, size: int) -> Pointee:
    """The address this far on, with its region pinned. Raises unless there may be `size` bytes there."""
    if not pointer:
        raise InvalidError(f"the `{pointer._abl_type}` is NULL")
    address, region = pointer + distance, pointer._abl_region
    if region is not None:
        if region.hold is None or region.destructor is not None:
            region = region.pinned(pointer)
        if region.owner is not None:
            if region.start <= address <= address + size <= region.stop:
                return address, region
            has, first = region.stop - region.start, address - region.start
            raise OutOfRangeError(f"the pointer's buffer has {has} bytes, so not {size} at offset {first}")
    if not (0 < address < _ADDRESS_LIMIT and 0 <= size <= sys.maxsize):
        raise OutOfRangeError(f"no object has {size} bytes at {address:#x}")
    return address, region


def _bytes(pointer: Pointer[Any], distance: int, size: int, *, may_run_on: bool = False) -> memoryview:
    address, region = _checked(pointer, distance, size)
    if may_run_on and region is not None and region.owner is not None:
        size = region.stop - address
    data = bytes_at(address, size, region)
    return data.toreadonly() if pointer._abl_is_const else data


def _element(pointer: Pointer[Any], index: int | slice) -> tuple[Any, memoryview]:
    pointee = pointer._abl_type.inner
    size = pointee._root.limit
    if not isinstance(index, slice):
        # A flexible array has the rest of a buffer.
        return pointee._root, _bytes(pointer, operator.index(index) * size, size, may_run_on=True)
    if index.stop is None or index.step is not None:
        raise TypeError("a slice of a pointer needs an end, and takes no step")
    start, stop = operator.index(index.start or 0), operator.index(index.stop)
    return pointee.array()._root, _bytes(pointer, start * size, (stop - start) * size)


def _destructor_of(pointer: Pointer[Any]) -> Destructor:
    destructor = pointer._abl_region and pointer._abl_region.destructor
    if pointer and not destructor:
        raise InvalidError(f"the `{pointer._abl_type}` has no destructor: give it one with `with_destructor`")
    return destructor or Destructor(lambda: None)


def _call(pointer: Pointer[Any], *arguments: object) -> Any:
    return _function(pointer)(*arguments)


def _function(pointer: Pointer[Any]) -> Any:
    address, region = _checked(pointer, 0, 0)
    if "_abl_function" not in pointer.__dict__:
        pointer.__dict__["_abl_function"] = pointer._abl_type.inner._function_at(address, region)
    return pointer.__dict__["_abl_function"]


def _record(pointer: Pointer[Any]) -> Any:
    """The pointee. It is kept if the memory is C's own, since nothing can then release or move it."""
    record = pointer[0]
    if pointer._abl_region is None:
        pointer.__dict__["_abl_record"] = record
    return record


def _member(name: str) -> property:
    return property(lambda pointer: getattr(pointer._abl_record or _record(pointer), name))


def _late_member(pointer: Pointer[Any], name: str) -> Any:
    """The record was not defined when its pointers' class was made."""
    record = pointer._abl_type.inner
    if not (record.is_complete and name in record._member_names):
        raise AttributeError(f"`{record}` has no known member `{printable(name)}`")
    return pointer[0][name]


def pointer_class(pointer_type: Described) -> type[Pointer[Any]]:
    made: type[Pointer[Any]] = pointer_type._pointer_class or _new_class(pointer_type)
    return made


def _new_class(pointer_type: Described) -> Any:
    if pointer_type.kind != "pointer":
        raise TypeError(f"`{pointer_type}` is not a pointer type")
    pointer_type._context._require_host()
    pointee = pointer_type.inner
    namespace: dict[str, Any] = {"_abl_type": pointer_type, "_abl_is_const": is_const(pointee)}
    namespace.update(_abl_is_wide=is_wide(pointee), _abl_casts={}, _abl_number=None)
    if pointee.kind == "function":
        namespace.update(__call__=_call, variadic=lambda pointer, *types: _function(pointer).variadic(*types))
    elif pointee.is_record and not pointee.is_complete:
        namespace.update(__getattr__=_late_member)
    elif pointee.is_record:
        for name in filter(lambda name: not is_special(name), pointee._member_names):
            namespace[name] = _member(name)
    elif pointee.kind in ("bool", "integer", "float", "enum") and pointee.is_complete and pointee._root.ctype:
        namespace.update(_abl_number=(pointee.size, pointee._root.ctype.from_address))
    pointer_type._pointer_class = type("Pointer", (Pointer,), namespace)
    return pointer_type._pointer_class


def refuse_to_drop(value: object, holder: str) -> None:
    """Raises if a pointer keeps memory alive, for a holder that would have only its number."""
    if isinstance(value, Pointer) and value._abl_region is not None:
        raise TypeError(f"{holder} cannot keep alive what the pointer points to: use `new`, or give `int(pointer)`")


def is_python_function(value: object) -> bool:
    is_address = isinstance(value, (Pointer, *CTYPES_POINTERS)) or hasattr(type(value), "_abl_pointer")
    return callable(value) and not is_address


def as_argument(value: Any) -> Any:
    """A library's function stands for a pointer to it."""
    return value._abl_pointer if hasattr(type(value), "_abl_pointer") else value


def bytes_of(value: Any) -> memoryview:
    """Those that C may reach through the address of a view or a buffer."""
    if isinstance(value, BaseView):
        own: memoryview = value._abl_part.addressable(value._abl_data)
        return own
    if isinstance(value, str):
        raise TypeError("C takes bytes, not a str: encode it")
    try:
        # A NumPy number has a buffer too.
        data = None if isinstance(value, numbers.Number) else memoryview(value)
    except TypeError:
        data = None
    if data is None:
        raise TypeError(f"a pointer takes a view, a buffer, a pointer, an address or None, not {type(value).__name__}")
    refuse_objects(data)
    if not data.c_contiguous:
        raise TypeError("C cannot point to a buffer that is not contiguous")
    return data


def bytes_pointee(data: memoryview) -> Pointee:
    address = address_of(data)
    region = region_of(data, address)
    return address, region and region.pinned(address)


def pointee_of(value: Any) -> Pointee:
    """Where a value points, or where it is."""
    value = as_argument(value)
    if value is None:
        return 0, None
    if isinstance(value, Pointer):
        return int(value), value._abl_region and value._abl_region.pinned(value)
    if isinstance(value, numbers.Integral) and not isinstance(value, bool):
        if not 0 <= int(value) < _ADDRESS_LIMIT:
            raise OutOfRangeError(f"{value} does not fit in a pointer")
        return int(value), None
    if not isinstance(value, CTYPES_POINTERS):
        return bytes_pointee(bytes_of(value))
    if isinstance(value, BY_REFERENCE):
        return ctypes.cast(value, ctypes.c_void_p).value or 0, bytes_pointee(memoryview(value._obj))[1]
    address = ctypes.c_size_t.from_buffer_copy(memoryview(value).cast("B")).value
    text = value._objects if isinstance(value, ctypes.c_char_p) else None
    region = bytes_pointee(memoryview(text))[1] if isinstance(text, bytes) else None
    return address, region if region and region.has(address) else opaque_region(address, value) if address else None
