"""Addresses of buffers, and what Python knows of the memory behind a pointer."""

from __future__ import annotations

import array
import ctypes
import functools
import math
import mmap
import re
import sys
from typing import Any, NamedTuple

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
_READ, _WRITE = 0x100, 0x200


class _Export(ctypes.Structure):
    """Python's `Py_buffer`."""

    _fields_ = (("address", ctypes.c_void_p), ("rest", ctypes.c_void_p * 15))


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
    address: int = export.address or 0
    _python_function("PyBuffer_Release", None, ctypes.c_void_p)(ctypes.addressof(export))
    return address


def foreign_bytes(address: int, size: int, *, is_read_only: bool = False) -> memoryview:
    """Memory that no Python object owns."""
    types = ctypes.py_object, ctypes.c_void_p, ctypes.c_ssize_t, ctypes.c_int
    data: memoryview = _python_function("PyMemoryView_FromMemory", *types)(
        address, size, _READ if is_read_only else _WRITE
    )
    return data


def as_bytes(data: memoryview) -> memoryview:
    return data.cast("B") if data.nbytes else memoryview(b"" if data.readonly else bytearray())


def c_string(data: memoryview) -> bytes:
    """The bytes before the first NUL. Those after it are not touched."""
    end = _NUL.search(data)
    return bytes(data[: end.start()] if end else data)


class Memory(bytearray):
    """Memory of this package's own. It keeps alive what the pointers in it point to."""

    __slots__ = ("is_temporary", "kept", "pointer_step", "pool", "window")
    is_temporary: bool
    """Only a copy of its bytes will last, so it can keep nothing."""
    kept: dict[int, Referent]
    """By the address of the pointer."""
    pointer_step: int
    """The address of each pointer in it is a multiple of this. It is 0 if there are none."""
    pool: Any
    """What holds more for it, while C may have moved its pointers."""
    window: slice


def allocate(size: int, align: int = 1, pointer_step: int = 0, *, is_temporary: bool = False) -> memoryview:
    """Zeros at an aligned address."""
    memory = Memory(size + align)
    start = -ctypes.addressof(_NO_BYTES.from_buffer(memory)) % align
    memory.is_temporary, memory.kept, memory.window = is_temporary, {}, slice(start, start + size)
    memory.pointer_step, memory.pool = pointer_step and math.gcd(pointer_step, align), None
    return memoryview(memory)[memory.window]


def is_temporary(data: memoryview) -> bool:
    return isinstance(data.obj, Memory) and data.obj.is_temporary


class _Terminated(ctypes.c_char * sys.maxsize):  # type: ignore[misc]
    """Reaches the NUL that follows a `bytes`, because C may point to it."""

    owner: bytes


class Referent(NamedTuple):
    """An address, and what Python knows of the memory there."""

    address: int
    owner: Any = None
    """The buffer that it is in."""
    hold: object = None
    """What keeps the memory alive and in its place."""
    is_read_only: bool = False
    pointer_step: int = 0
    """As a `Memory` has it, for the type that this was given as."""
    typed_size: int = 0
    """How many bytes have that type."""

    @classmethod
    def of(cls, data: memoryview) -> Referent:
        owner = data.obj.owner if isinstance(data.obj, _Terminated) else data.obj
        return cls(address_of(data), owner, data, data.readonly)

    def _owners_bytes(self) -> memoryview | None:
        owner = self.owner
        if isinstance(owner, Memory):
            return memoryview(owner)[owner.window]
        if isinstance(owner, bytes):
            text = _Terminated.from_address(address_of(memoryview(owner)))
            text.owner = owner
            return memoryview(text).cast("B")[: len(owner) + 1].toreadonly()
        if owner is None:
            return None
        try:
            whole = memoryview(owner)
        except ValueError:
            raise InvalidError("the pointer's buffer has been closed") from None
        return as_bytes(whole) if whole.c_contiguous and whole.nbytes else None

    def bounds(self) -> tuple[memoryview, int] | None:
        """All of the owner's bytes, and the address's offset in them. None if there is no telling where they end."""
        whole = self._owners_bytes()
        offset = -1 if whole is None else self.address - address_of(whole)
        if whole is not None and 0 <= offset <= len(whole):
            return whole.toreadonly() if self.is_read_only else whole, offset
        if whole is None and isinstance(self.hold, memoryview) and not self.hold.nbytes:
            return as_bytes(self.hold), 0
        if self.owner is None or self.hold is not None:
            return None
        raise InvalidError("the pointer's buffer has been resized")

    def moved_to(self, address: int) -> Referent | None:
        """The same memory at another address, if that is in it."""
        if address == self.address:
            return self
        try:
            whole, offset = self.bounds() or (b"", -1)
        except InvalidError:
            return None
        if offset < 0 or not 0 <= offset + address - self.address <= len(whole):
            return None
        return self._replace(address=address, pointer_step=0)

    def loosened(self) -> Referent:
        """One that lets the buffer be closed or resized, which `bounds` then notices."""
        return self._replace(hold=None) if type(self.owner) in (bytearray, mmap.mmap, array.array) else self


NULL = Referent(0)


def has_nul(referent: Referent, size: int) -> bool:
    """Whether a NUL is among these bytes or just after them. Python puts one after a `bytearray`, as after `bytes`."""
    if (bounds := referent.bounds()) is None:
        return True
    whole, offset = bounds
    is_last = offset + size == len(whole) and isinstance(referent.owner, bytearray)
    return is_last or _NUL.search(whole[offset : offset + size + 1]) is not None
