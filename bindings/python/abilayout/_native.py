"""Finds libabilayout, and calls it."""

from __future__ import annotations

import ctypes
import ctypes.util
import functools
import operator
import os
import threading
from collections.abc import Iterable
from ctypes import byref, c_char_p, c_uint32, c_void_p
from pathlib import Path
from typing import Any, TypeVar

from . import _capi
from ._errors import BY_STATUS, Error, FileError, InvalidError, OutOfRangeError, Position

Output = TypeVar("Output")


@functools.cache
def _library() -> ctypes.CDLL:
    """The one that ABILAYOUT_LIBRARY names, the wheel's own, the newest that cargo built here, or an installed one."""
    here = Path(__file__).resolve().parent
    built = [here.glob("_libabilayout*"), (here / "../../../target").glob("*/*abilayout.[sd][oyl]*")]
    newest = (max(paths, key=os.path.getmtime, default=None) for paths in built)
    path = os.environ.get("ABILAYOUT_LIBRARY") or next(filter(None, newest), None)
    try:
        return ctypes.CDLL(str(path or ctypes.util.find_library("abilayout") or "libabilayout.so"))
    except OSError as cause:
        raise FileError(f"{cause}\nRun `cargo build --release`, or set ABILAYOUT_LIBRARY to the library.") from None


@functools.cache
def function(name: str) -> Any:
    """A function of the header, without its `abl_`."""
    found = _library()[f"abl_{name}"]
    found.restype, *found.argtypes = _capi.FUNCTIONS[name]
    return found


def names(prefix: str) -> dict[int, str]:
    """The header's constants of one kind, each with the word that stands for it in Python."""
    return {value: name[len(prefix) :].lower() for name, value in vars(_capi).items() if name.startswith(prefix)}


def constant(prefix: str, word: str | None) -> int:
    """The constant for a word. None is 0, which is every default."""
    known = {name: value for value, name in names(prefix).items()}
    if word is not None and word not in known:
        raise InvalidError(f"expected one of {', '.join(map(repr, known))}, not {word!r}")
    return 0 if word is None else known[word]


def encode(text: str | None) -> bytes | None:
    if text is not None and "\0" in text:
        raise InvalidError(f"{text!r} has a NUL character")
    return None if text is None else text.encode()


def decode(text: bytes | None) -> str | None:
    return None if text is None else text.decode()


def unsigned(number: int, bits: int = 64) -> int:
    """Refuses a number that ctypes would truncate."""
    if not 0 <= operator.index(number) < 1 << bits:
        raise OutOfRangeError(f"{number} is negative, or does not fit in {bits} bits")
    return number


def array(kind: Any, items: Iterable[object]) -> tuple[Any, int]:
    """A list as the C API takes it: the items, and their number."""
    listed = list(items)
    return (kind * len(listed))(*listed), len(listed)


def take_error(error: c_void_p) -> Error:
    at = _capi.Position()
    function("error_get_position")(error, byref(at))
    position = Position(at.file_name.decode(), at.line, at.column, at.excerpt.decode()) if at.line else None
    status, message = function("error_get_status")(error), function("error_get_message")(error).decode()
    function("error_free")(error)
    return BY_STATUS.get(status, Error)(message, position)


def take_text(text: c_void_p) -> str:
    contents: str = function("text_get_data")(text).decode()
    function("text_free")(text)
    return contents


def call(name: str, *arguments: object) -> None:
    """Calls a function that can fail."""
    error = c_void_p()
    if function(name)(*[encode(each) if isinstance(each, str) else each for each in arguments], byref(error)):
        raise take_error(error)


def get(output: Output, name: str, *arguments: object) -> Output:
    """Calls a function whose last argument is its output."""
    call(name, *arguments, output)
    return output


def text(name: str, *arguments: object) -> str:
    return take_text(get(c_void_p(), name, *arguments))


def strings(items: Iterable[bytes | None]) -> tuple[Any, int]:
    return array(c_char_p, items)


class Handle:
    """Owns something of the library's. Its methods pass it as the first argument, one thread at a time."""

    def __init__(self, noun: str, pointer: c_void_p) -> None:
        self._as_parameter_ = pointer
        self._free = function(f"{noun}_free")
        self.lock = threading.RLock()

    def __del__(self) -> None:
        # Another finalizer may still reach this object. It will pass NULL, and get an error.
        pointer, self._as_parameter_ = self._as_parameter_, c_void_p()
        self._free(pointer)

    def __reduce__(self) -> str:
        raise TypeError("a context cannot be copied or pickled: use `to_json` and `from_json`")

    def call(self, name: str, *arguments: object) -> None:
        with self.lock:
            call(name, self, *arguments)

    def get(self, output: Output, name: str, *arguments: object) -> Output:
        self.call(name, *arguments, output)
        return output

    def number(self, name: str, *arguments: object) -> int:
        """A type, a count or another output of 32 bits."""
        return self.get(c_uint32(), name, *arguments).value

    def text(self, name: str, *arguments: object) -> str:
        return take_text(self.get(c_void_p(), name, *arguments))

    def new(self, noun: str, name: str, *arguments: object) -> Handle:
        return Handle(noun, self.get(c_void_p(), name, *arguments))


def new(noun: str, *arguments: object) -> Handle:
    return Handle(noun, get(c_void_p(), f"{noun}_new", *arguments))
