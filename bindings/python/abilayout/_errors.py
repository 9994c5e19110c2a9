"""Exceptions."""

from __future__ import annotations

from dataclasses import dataclass

from . import _capi
from ._text import printable, printable_lines


@dataclass(frozen=True)
class Position:
    """A place in an input text. Lines and columns count from 1, and `excerpt` is the line's text."""

    file: str
    line: int
    column: int
    excerpt: str

    def __str__(self) -> str:
        return f"{printable(self.file)}:{self.line}:{self.column}"


class Error(Exception):
    """The base of this package's exceptions. `position` is the place in the input, if there is one."""

    def __init__(self, message: str, position: Position | None = None) -> None:
        message = printable_lines(message)
        super().__init__(message, position)
        self.message = message
        self.position = position

    def __str__(self) -> str:
        return f"{self.position}: {self.message}" if self.position else self.message


class InvalidError(Error, ValueError):
    """An argument or a description breaks a rule."""


class ParseError(Error, ValueError):
    """C, JSON or a path is malformed, or a binary is damaged."""


class NotFoundError(Error, KeyError):
    """Nothing has that name."""


class AmbiguousError(Error, LookupError):
    """Several things have that name. The message lists them."""


class IncompleteError(Error, TypeError):
    """The type has no size: it is `void`, a function, or declared and not defined."""


class UnsupportedError(Error):
    """The input may be valid, but the answer is not known for it, or Python cannot carry it out."""


class LimitError(Error):
    """A size overflows the target, or the input is past a stated limit."""


class OutOfRangeError(Error, ValueError, OverflowError):
    """A buffer is too short, or an index or a value does not fit."""


class FileError(Error, OSError):
    """A file could not be read, or a program could not be run."""

    def __init__(self, message: str, position: Position | None = None) -> None:
        super().__init__(message, position)
        # OSError takes two arguments for a number and its text.
        self.errno = self.strerror = None


class MissingFileError(FileError, FileNotFoundError):
    """A file does not exist."""


class NoDebugInfoError(Error):
    """A binary is stripped, or a file with its debug information is missing."""


class InputWarning(UserWarning):
    """The input said something that was ignored, as the compiler ignores it."""


BY_STATUS: dict[int, type[Error]] = {
    _capi.STATUS_INVALID: InvalidError,
    _capi.STATUS_SYNTAX: ParseError,
    _capi.STATUS_NOT_FOUND: NotFoundError,
    _capi.STATUS_AMBIGUOUS: AmbiguousError,
    _capi.STATUS_INCOMPLETE: IncompleteError,
    _capi.STATUS_UNSUPPORTED: UnsupportedError,
    _capi.STATUS_LIMIT: LimitError,
    _capi.STATUS_OUT_OF_RANGE: OutOfRangeError,
    _capi.STATUS_IO: FileError,
    _capi.STATUS_NO_DEBUG_INFO: NoDebugInfoError,
}

# Tracebacks show the names that users import.
for _kind in (Error, InputWarning, *BY_STATUS.values()):
    _kind.__module__ = "abilayout"
