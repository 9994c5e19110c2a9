"""A shared library, seen through a context's declarations."""

from __future__ import annotations

import ctypes
import ctypes.util
import os
import sys
from pathlib import Path

from ._calls import Callee, CFunction
from ._context import Context, File
from ._errors import FileError, NotFoundError
from ._frames import host_of
from ._text import printable


def _open(library: File | None) -> ctypes.CDLL:
    # Windows has no handle for all of a process, so its C library stands in.
    name = ("ucrtbase" if sys.platform == "win32" else None) if library is None else os.fspath(library)
    try:
        return ctypes.CDLL(name)
    except OSError as cause:
        is_short = isinstance(library, str) and Path(library).name == library
        found = is_short and ctypes.util.find_library(str(library))
        if not found or found == name:
            raise FileError(str(cause)) from None
    return _open(found)


class Library:
    """A shared library, whose attributes are the functions that a context declares.

    `library` is a path, a short name such as `"sqlite3"`, a `ctypes.CDLL`, or None for this process.
    """

    def __init__(self, library: File | ctypes.CDLL | None, context: Context) -> None:
        context._require_host()
        host_of(context._triple)
        self._abl_context = context
        self._abl_library = library if isinstance(library, ctypes.CDLL) else _open(library)

    @property
    def errno(self) -> int:
        """C's `errno` as this thread's last call left it, and as its next will find it."""
        return ctypes.get_errno()

    @errno.setter
    def errno(self, value: int) -> None:
        ctypes.set_errno(value)

    def __getitem__(self, name: str) -> CFunction:
        function = self._abl_context.function(name)
        if function.is_static:
            raise NotFoundError(f"`{printable(name)}` is `static`, so any symbol of that name is another function")
        try:
            symbol = self._abl_library[function.asm_label or name]
        except AttributeError as error:
            raise NotFoundError(str(error)) from None
        address = ctypes.cast(symbol, ctypes.c_void_p).value or 0
        return CFunction(Callee(function.type, address, function, symbol, symbol._flags_))

    def __getattr__(self, name: str) -> CFunction:
        if name.startswith("_abl_"):
            raise AttributeError(name)
        try:
            found = vars(self)[name] = self[name]
        except NotFoundError as error:
            raise AttributeError(error.message) from None
        return found

    def __dir__(self) -> list[str]:
        return [function.name for function in self._abl_context.functions]
