"""A C function that calls Python and returns several registers, or the x87's. ctypes' own callbacks cannot.

It is made by the libffi that ctypes itself uses, which is told only of words, as ctypes is.
"""

from __future__ import annotations

import _ctypes
import contextlib
import ctypes
import ctypes.util
import functools
from collections.abc import Callable
from ctypes import POINTER, addressof, byref, c_size_t, c_ushort, c_void_p
from typing import Any

from ._errors import UnsupportedError
from ._frames import WORD, Extended, Frame

_FFI_UNIX64, _FFI_TYPE_STRUCT = 2, 13
# More than any libffi's `ffi_cif` and `ffi_closure` have.
_ROOM = 256
_TYPE_NAMES: dict[Any, str] = {ctypes.c_uint64: "uint64", ctypes.c_double: "double", Extended: "longdouble"}
_Handler = ctypes.CFUNCTYPE(None, c_void_p, c_void_p, POINTER(c_void_p), c_void_p)


class _FfiType(ctypes.Structure):
    _fields_ = (("size", c_size_t), ("alignment", c_ushort), ("type", c_ushort), ("elements", POINTER(c_void_p)))


@functools.cache
def _libffi() -> Any:
    """The system's serves a Python that hides its own."""
    for path in (lambda: getattr(_ctypes, "__file__", None), lambda: ctypes.util.find_library("ffi")):
        with contextlib.suppress(OSError, AttributeError):
            library = ctypes.CDLL(path())
            library.ffi_closure_alloc.restype = c_void_p
            return library
    raise UnsupportedError("a callback with this result needs libffi's shared library, which was not found")


class Closure:
    """`run` takes the arguments' image, and gives the result's."""

    _code: c_void_p | None = None

    def __init__(self, frame: Frame, run: Callable[[bytes], bytes]) -> None:
        self._library = library = _libffi()
        self._structs: list[_FfiType] = []
        sizes = list(map(ctypes.sizeof, frame.argument_types))

        def handle(_call: int, result: int, arguments: Any, _data: int) -> None:
            returned = run(b"".join(ctypes.string_at(arguments[index], size) for index, size in enumerate(sizes)))
            ctypes.memmove(result, returned, len(returned))

        self._handler, self._call = _Handler(handle), (ctypes.c_uint64 * (_ROOM // WORD))()
        words = [
            [ctypes.c_uint64] * frame.stack_words if it is frame.stack_type else [it] for it in frame.argument_types
        ]
        self._arguments = (c_void_p * len(words))(*map(self._type_of, words))
        result, entry = c_void_p(self._type_of(frame.result_types)), c_void_p()
        self._code = c_void_p(library.ffi_closure_alloc(c_size_t(_ROOM), byref(entry)))
        if (
            not self._code
            or library.ffi_prep_cif(self._call, _FFI_UNIX64, len(words), result, self._arguments)
            or library.ffi_prep_closure_loc(self._code, self._call, self._handler, None, entry)
        ):
            raise UnsupportedError("libffi could not make the callback")
        self.address = entry.value or 0

    def _type_of(self, words: list[Any]) -> int:
        known = {it: addressof(_FfiType.in_dll(self._library, f"ffi_type_{_TYPE_NAMES[it]}")) for it in set(words)}
        if len(words) == 1:
            return known[words[0]]
        self._structs.append(_FfiType(0, 0, _FFI_TYPE_STRUCT, (c_void_p * (len(words) + 1))(*map(known.get, words))))
        return addressof(self._structs[-1])

    def __del__(self) -> None:
        if self._code:
            self._library.ffi_closure_free(self._code)
