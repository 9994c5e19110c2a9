"""What a pointer of a given type may point to."""

from __future__ import annotations

import ctypes
import math
import numbers
from collections.abc import Mapping
from typing import Any, NoReturn

from ._compatible import format_fits, generated_type, innermost, is_byte, is_compatible, is_const
from ._errors import InvalidError, OutOfRangeError
from ._memory import BY_REFERENCE, CTYPES_POINTERS, Memory, Region, buffer_region
from ._pointers import Pointee, Pointer, as_argument, bytes_pointee, is_python_function, pointee_of
from ._types import Described
from ._views import BaseView
from ._wide import is_wide


class PointerCheck:
    """Decides what a pointer of one type may point to. An `int` is taken on trust, and so is `void *`."""

    def __init__(self, pointer: Described) -> None:
        self.pointer, self.pointee = pointer, pointer.inner
        self.is_const, self.is_function = is_const(self.pointee), self.pointee.kind == "function"
        self.takes_any_type = self.pointee.kind == "void" or is_byte(self.pointee)
        # A string ends where it likes.
        is_string = self.is_const and self.pointee.canonical.name == "char"
        self.length = pointer._declared_length
        self.count = max(0 if is_string else self.length, 0 if self.takes_any_type else 1)
        """How many pointees there must be."""
        self.may_be_string = is_string and not self.length
        self._accepted: dict[type, int] = {}
        """The classes of views and pointers whose type fits, each with its type's pointer step."""
        self.pointer_classes: set[type] = set()
        """The pointers' among those. Such a pointer into C's own memory needs no other check."""

    def accept(self, value: Any) -> Pointee:
        if value is None:
            return 0, None
        if type(value) in (bytes, bytearray) and not self.count:
            region = buffer_region(value)
            return self._memory(region.start, region, region.is_read_only, None)
        if isinstance(value, Pointer):
            return self._pointer(value)
        if self.is_function:
            return self._function(value)
        if isinstance(value, BaseView):
            return self._view(value)
        if isinstance(value, (list, tuple, Mapping, str)) and self.count and self.pointee.is_complete:
            return self._initialiser(value)
        return self._other(as_argument(value))

    def _initialiser(self, value: Any) -> Pointee:
        """Elements, a record's members or a wide string, in new memory."""
        if isinstance(value, str) and not is_wide(self.pointee):
            return pointee_of(value)
        made: Any = self.pointee if isinstance(value, Mapping) else self.pointee.array()
        if not self.is_const:
            lost = f"a {type(value).__name__} would not show it"
            raise TypeError(f"C may change a `{self.pointee}` that is not const, and {lost}: use the `new` of `{made}`")
        return self.accept(made.new(value))

    def _pointer(self, value: Pointer[Any]) -> Pointee:
        address, region, step = int(value), value._abl_region, self._accepted.get(type(value))
        if not address:
            return 0, None
        if step is None:
            given = value._abl_type.inner
            if given.kind != "void" and not self._fits(given):
                if given.kind == "pointer" and self._fits(given.inner):
                    raise TypeError(f"a `{value._abl_type}` is not a `{self.pointer}`: `[0]` gives the one it holds")
                self._refuse(f"a `{given}`")
            step = self._accepted[type(value)] = given._pointer_step if given.is_complete else 0
            self.pointer_classes.add(type(value))
        if region is None or self.is_function:
            return address, region and region.pinned(address)
        region = region.pinned(address)
        # A pointer to the end of an array may be given as a limit.
        room = region.room(address) if self.length else region.room(address) or None
        return self._memory(address, region, region.is_read_only, room, step, step and value._abl_type.inner.size)

    def _view(self, value: BaseView) -> Pointee:
        part, step = value._abl_part, self._accepted.get(type(value))
        if step is None:
            is_storage = is_byte(innermost(part.type, ("array",))) and self.pointee.is_complete
            fits = self._fits(part.type) and (self.takes_any_type or part.is_in_host_order)
            if not (is_storage or fits):
                triple = "" if part.type._context._is_host else " of another target"
                self._refuse(f"a `{part.type}`{triple if part.is_in_host_order else ' of another byte order'}")
            step = self._accepted[type(value)] = part.type._pointer_step
        if not hasattr(value, "_abl_pointee"):
            data = part.addressable(value._abl_data)
            value._abl_pointee = *bytes_pointee(data), data.readonly, len(data)
        address, region, is_read_only, room = value._abl_pointee
        size = step and len(part.whole(value._abl_data))
        return self._memory(address, region and region.pinned(address), is_read_only, room, step, size)

    def _function(self, value: Any) -> Pointee:
        value = as_argument(value)
        if isinstance(value, Pointer):
            return self._pointer(value)
        if is_python_function(value):
            return self.pointee._callback(value, is_permanent=True)
        if isinstance(value, ctypes._CFuncPtr):  # type: ignore[attr-defined]
            self.pointee._check_ctypes_callback(value)
        elif not isinstance(value, (numbers.Integral, ctypes.c_void_p)):
            raise TypeError(f"a `{self.pointer}` takes a function, an address or None, not {type(value).__name__}")
        return pointee_of(value)

    def _other(self, value: Any) -> Pointee:
        """An address, a buffer or one of ctypes' pointers."""
        if isinstance(value, Pointer):
            return self._pointer(value)
        if isinstance(value, (ctypes.c_char_p, ctypes.c_wchar_p)):
            self._check_text(value)
        address, region = pointee_of(value)
        if not address or isinstance(value, numbers.Integral):
            return address, region
        room = self._check_items(value, address, region) if self.count else None
        if region is None:
            return self._memory(address, None, memoryview(value).readonly, room)
        own = generated_type(type(region.owner))
        step = own._pointer_step if own else 0
        return self._memory(address, region, region.is_read_only, room, step, region.stop - region.start if own else 0)

    def _memory(
        self, address: int, region: Region | None, is_read_only: bool, room: int | None, step: int = 0, size: int = 0
    ) -> Pointee:
        """Checks memory whose type fits. By its own type, it has pointers at this step in `size` bytes."""
        if is_read_only and not self.is_const:
            advice = "pass a bytearray or another writable buffer"
            raise TypeError(f"C may change a `{self.pointee}` that is not const: {advice}")
        if self.count and self.pointee.is_complete:
            self.check_room(address, room)
            if self.pointee._pointer_step:
                step, size = math.gcd(step, self.pointee._pointer_step), max(size, self.pointee.size * self.count)
        if step and region is not None and region.owner is not None:
            # C may store pointers there.
            step = math.gcd(step, address)
            if type(region.owner) is Memory:
                region.owner.pointer_step = math.gcd(region.owner.pointer_step, step)
            else:
                region = region.copy()
                region.pointers = address, size, step
        return address, region

    def check_room(self, address: int, room: int | None) -> None:
        size, align = self.pointee.size * self.count, self.pointee.align
        if room is not None and room < size:
            wanted = self.pointee.array(self.count) if self.count > 1 else self.pointee
            raise OutOfRangeError(f"`{wanted}` needs {size} bytes, and the buffer has {room}")
        if room is not None and address % align:
            advice = "use its type's `new`"
            raise InvalidError(f"`{self.pointee}` must be aligned to {align}, and the buffer is not: {advice}")

    def _fits(self, given: Described) -> bool:
        """Whether it is the pointee, or an array of those."""
        if self.takes_any_type:
            return True
        held = given
        while not is_compatible(self.pointee, held):
            if held.kind != "array" or held._info.stride_bits != 8 * held.inner.size:
                return False
            held = held.inner
        return given._context._is_host

    def _refuse(self, given: str) -> NoReturn:
        raise TypeError(f"a `{self.pointer}` cannot point to {given}: if that is meant, cast it with `Pointer`")

    def _check_text(self, value: Any) -> None:
        """Even if it is NULL, which is then most often a `byref` left out."""
        unit = 1 if isinstance(value, ctypes.c_char_p) else ctypes.sizeof(ctypes.c_wchar)
        if self.pointee.kind != "void" and (self.pointee.kind != "integer" or self.pointee.size != unit):
            self._refuse(f"the characters of a {type(value).__name__}")

    def _check_items(self, value: Any, address: int, region: Region | None) -> int | None:
        """Returns how many bytes there are, if that is known."""
        if isinstance(value, ctypes._Pointer):
            # `pointer` keeps its object under this key. One from C or from `cast` may be to any number of them.
            held = value._objects.get("1") if isinstance(value._objects, dict) else None
            self._check_buffer(value.contents)
            return None if held is None or ctypes.addressof(held) != address else ctypes.sizeof(held)
        if isinstance(value, BY_REFERENCE) and address == ctypes.addressof(value._obj):
            self._check_buffer(value._obj)
        if isinstance(value, CTYPES_POINTERS):
            return None if region is None else region.room(address)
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
