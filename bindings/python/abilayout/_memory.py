"""Addresses of buffers, and what Python knows of the memory behind a pointer."""

from __future__ import annotations

import array
import contextlib
import ctypes
import functools
import math
import mmap
import re
import sys
from collections.abc import Callable
from typing import Any

from ._errors import InvalidError

BY_REFERENCE: Any = type(ctypes.byref(ctypes.c_int()))
CTYPES_POINTERS: tuple[Any, ...] = (
    ctypes._Pointer,
    ctypes._CFuncPtr,  # type: ignore[attr-defined]
    ctypes.c_void_p,
    ctypes.c_char_p,
    ctypes.c_wchar_p,
    ctypes.py_object,
    BY_REFERENCE,
)

POINTER_SIZE = ctypes.sizeof(ctypes.c_void_p)

_NO_BYTES = ctypes.c_char * 0
_NUL = re.compile(b"\0")
_RESIZABLE = (bytearray, mmap.mmap, array.array)


class _Export(ctypes.Structure):
    """Python's `Py_buffer`."""

    _fields_ = (("address", ctypes.c_size_t), ("rest", ctypes.c_void_p * 15))


@functools.cache
def _python_function(name: str, *types: Any) -> Any:
    return ctypes.PYFUNCTYPE(*types)((name, ctypes.pythonapi))


def address_of(data: memoryview) -> int:
    if not data.readonly:
        return ctypes.addressof(_NO_BYTES.from_buffer(data))
    # ctypes gives the address of no read-only buffer.
    export = _Export()
    get = _python_function("PyObject_GetBuffer", ctypes.c_int, ctypes.py_object, ctypes.c_void_p, ctypes.c_int)
    get(data, ctypes.addressof(export), 0)
    address: int = export.address
    _python_function("PyBuffer_Release", None, ctypes.c_void_p)(ctypes.addressof(export))
    return address


def as_bytes(data: memoryview) -> memoryview:
    return data.cast("B") if data.nbytes else memoryview(b"" if data.readonly else bytearray())


def c_string(data: memoryview) -> bytes:
    """The bytes before the first NUL. Those after it are not touched."""
    end = _NUL.search(data)
    return bytes(data[: end.start()] if end else data)


class Memory(bytearray):
    """Memory of this package's own. It keeps alive what the pointers in it point to."""

    __slots__ = ("is_temporary", "kept", "pointer_step", "pool", "start", "stop", "window")
    is_temporary: bool
    """Only a copy of its bytes will last, so it can keep nothing."""
    kept: dict[int, Region]
    """By the address of the pointer."""
    pointer_step: int
    """The address of each pointer in it is a multiple of this. It is 0 if there are none."""
    pool: Any
    """What holds more for it, while C may have moved its pointers."""
    window: slice
    """The aligned part, whose addresses are from `start` to `stop`."""
    start: int
    stop: int


def allocate(size: int, align: int = 1, pointer_step: int = 0, *, is_temporary: bool = False) -> memoryview:
    """Zeros at an aligned address."""
    memory = Memory(size + align)
    address = ctypes.addressof(_NO_BYTES.from_buffer(memory))
    gap = -address % align
    memory.window, memory.start, memory.stop = slice(gap, gap + size), address + gap, address + gap + size
    memory.is_temporary, memory.kept = is_temporary, {}
    memory.pointer_step, memory.pool = pointer_step and math.gcd(pointer_step, align), None
    return memoryview(memory)[memory.window]


class Destructor:
    """Calls a function once: when it is told to, or else when nothing refers to it."""

    def __init__(self, function: Callable[[], object]) -> None:
        self.pending = [function]

    def run(self) -> None:
        # Of two threads, only one gets the function.
        try:
            function = self.pending.pop()
        except IndexError:
            return
        function()

    __del__ = run


class Region:
    """Memory that Python keeps alive: a whole buffer, or one address of something whose size is not known."""

    __slots__ = ("destructor", "hold", "is_read_only", "owner", "pointers", "start", "stop")

    def __init__(self, start: int, stop: int, owner: Any, hold: object, is_read_only: bool = False) -> None:
        self.start, self.stop, self.is_read_only = start, stop, is_read_only
        self.owner = owner
        """The buffer, or None if there is no telling where the memory ends."""
        self.hold = hold
        """What keeps the memory in its place. Without it the region is loose: its buffer may be closed or resized."""
        self.destructor: Destructor | None = None
        self.pointers: tuple[int, int, int] | None = None
        """Where a buffer from elsewhere was given as a type with pointers: the address, the size and the step."""

    def copy(self) -> Region:
        copy = Region(self.start, self.stop, self.owner, self.hold, self.is_read_only)
        copy.destructor, copy.pointers = self.destructor, self.pointers
        return copy

    @property
    def is_immutable(self) -> bool:
        """A cast clears `is_read_only`, but Python still writes nothing here."""
        return isinstance(self.hold, bytes) or getattr(self.hold, "readonly", False)

    @property
    def is_released(self) -> bool:
        return self.destructor is not None and not self.destructor.pending

    @property
    def can_be_loose(self) -> bool:
        return type(self.owner) in _RESIZABLE and self.hold is not None and self.destructor is None

    def loosened(self) -> Region:
        if not self.can_be_loose:
            return self
        copy = self.copy()
        copy.hold = None
        return copy

    def pinned(self, address: int) -> Region:
        """The region as it is now, held in its place. Raises if its memory is no longer at the address."""
        if self.hold is not None:
            if self.destructor is not None and self.is_released:
                raise InvalidError("the pointer has been released")
            return self
        copy = self.copy()
        try:
            whole = copy.hold = memoryview(self.owner)
        except ValueError:
            raise InvalidError("the pointer's buffer has been closed") from None
        copy.start = address_of(whole)
        copy.stop = copy.start + whole.nbytes
        if not copy.start <= address <= copy.stop:
            raise InvalidError("the pointer's buffer has been resized")
        return copy

    def has(self, address: int) -> bool:
        """Whether it still has the address, which may be that of its end."""
        try:
            now = self.pinned(address) if self.hold is None else self
        except InvalidError:
            return False
        return now.start <= address <= now.stop

    def room(self, address: int) -> int | None:
        """How many bytes there are from the address on, if that is known."""
        return None if self.owner is None else self.stop - address


def opaque_region(address: int, hold: object) -> Region:
    return Region(address, address, None, hold)


class _Window(ctypes.c_char * sys.maxsize):  # type: ignore[misc]
    """The memory from an address on. It keeps alive the region that the address is in."""

    __slots__ = ("hold", "region")
    region: Region | None
    hold: object
    """The region's, which may later let go of it."""


def bytes_at(address: int, size: int, region: Region | None = None) -> memoryview:
    """The region, if there is one, must be pinned and have these bytes."""
    window = _Window.from_address(address)
    window.region, window.hold = region, region and region.hold
    data = memoryview(window).cast("B")[:size]
    return data.toreadonly() if region is not None and (region.is_read_only or region.is_immutable) else data


def owner_of(data: memoryview) -> Any:
    owner: Any = data.obj
    return (owner.region and owner.region.owner) if type(owner) is _Window else owner


def is_temporary(data: memoryview) -> bool:
    return type(data.obj) is Memory and data.obj.is_temporary


def buffer_region(owner: Any) -> Region:
    """All of a buffer. C may also point to the NUL that follows a `bytes`."""
    if isinstance(owner, bytes):
        start = ctypes.c_size_t.from_buffer_copy(ctypes.c_char_p(owner)).value
        return Region(start, start + len(owner) + 1, owner, owner, True)
    whole = memoryview(owner)
    if not whole.c_contiguous:
        raise TypeError("C cannot point to a buffer that is not contiguous")
    start = address_of(whole)
    return Region(start, start + whole.nbytes, owner, whole, whole.readonly)


def region_of(data: memoryview, address: int) -> Region | None:
    """The region of these bytes, which are at this address. None if they are C's own."""
    owner: Any = data.obj
    if type(owner) is Memory:
        return Region(owner.start, owner.stop, owner, owner, data.readonly)
    if type(owner) is _Window or owner is None:
        return None if owner is None else owner.region
    # The whole may not be contiguous, and a class with `__buffer__` hides behind an object that exports nothing.
    with contextlib.suppress(TypeError):
        if (region := buffer_region(owner)).start <= address <= address + data.nbytes <= region.stop:
            region.is_read_only = data.readonly
            return region
    return Region(address, address + data.nbytes, owner, data, data.readonly)


def has_nul(region: Region, address: int, size: int) -> bool:
    """Whether a NUL is among these bytes or just after them. Python puts one after a `bytearray`, as after `bytes`."""
    if region.owner is None or (address + size == region.stop and isinstance(region.owner, bytearray)):
        return True
    return _NUL.search(bytes_at(address, min(size + 1, region.stop - address), region)) is not None
