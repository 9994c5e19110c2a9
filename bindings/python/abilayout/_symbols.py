"""Finds the variable that a shared library's own code uses."""

from __future__ import annotations

import ctypes
import struct
import sys

from ._errors import NotFoundError

IS_ELF = sys.platform not in ("win32", "cygwin", "darwin")

# Of ELF64's header: `e_phoff` and `e_phnum`. Of a program header: `p_type`, `p_flags`, `p_vaddr` and `p_filesz`.
_HEADER, _SEGMENT = struct.Struct("32xQ16xH"), struct.Struct("II8xQ8xQ16x")
_PT_LOAD, _PF_W = 1, 2


class _DlInfo(ctypes.Structure):
    _fields_ = (("file", ctypes.c_char_p), ("base", ctypes.c_size_t), ("symbol", ctypes.c_void_p * 2))


def variable_address(library: ctypes.CDLL, symbol: str) -> int:
    """With ELF, an earlier definition takes the place of the library's, as the executable's copy of `environ` does."""
    try:
        own = ctypes.addressof(ctypes.c_char.in_dll(library, symbol))
    except ValueError as error:
        raise NotFoundError(str(error)) from None
    try:
        first = ctypes.addressof(ctypes.c_char.in_dll(ctypes.pythonapi, symbol)) if IS_ELF else own
    except ValueError:
        return own
    return first if first == own or _is_bound(own, first) else own


def _is_bound(own: int, first: int) -> bool:
    """Whether the loader gave `first` to the library that has `own`. It does not under `-Bsymbolic`, for one."""
    info = _DlInfo()
    if not ctypes.pythonapi.dladdr(ctypes.c_void_p(own), ctypes.byref(info)):
        # A thread-local variable lies in no library.
        return True
    offset, count = _HEADER.unpack(ctypes.string_at(info.base, _HEADER.size))
    segments = _SEGMENT.iter_unpack(ctypes.string_at(info.base + offset, count * _SEGMENT.size))
    loaded = [(flags, start, size) for kind, flags, start, size in segments if kind == _PT_LOAD]
    bias = info.base - loaded[0][1]
    # The global offset table is in a writable segment.
    writable = (ctypes.string_at(bias + start, size) for flags, start, size in loaded if flags & _PF_W)
    return any(struct.pack("P", first) in data for data in writable)
