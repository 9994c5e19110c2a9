"""C functions that call Python ones, made from a declared type."""

from __future__ import annotations

import ctypes
import functools
import sys
import threading
import types
from collections.abc import Callable, Sequence
from typing import Any

from ._classes import is_passed_rightly
from ._closures import Closure
from ._compatible import ctype_fits, generated_type, is_compatible
from ._errors import Error, UnsupportedError
from ._frames import WORD, WORDS, Extended, Frame, word_at
from ._keeping import keep_pointees, kept_by
from ._memory import Referent, foreign_bytes
from ._parts import converted
from ._types import Described


class _Thread(threading.local):
    failures: dict[object, BaseException] | None = None
    """What each callback has raised during the innermost call to C, if this thread is in one."""
    given: Sequence[Referent] = ()
    """What that call's arguments point to."""


this_thread = _Thread()

# C may keep a function pointer for as long as it likes, as `signal` does.
_permanent: dict[tuple[object, ...], Referent] = {}


def report(failure: BaseException) -> None:
    """For an exception that no call can raise."""
    sys.excepthook(type(failure), failure, failure.__traceback__)


class Callbacks:
    """Makes the callbacks of one function type."""

    def __init__(self, signature: Described, frame: Frame) -> None:
        if signature._is_variadic or not signature._has_prototype:
            raise UnsupportedError(f"`{signature}` does not say what arguments a Python function would get")
        self._frame = frame
        self._result_types = [ctypes.c_uint64] if frame.is_result_in_memory else frame.result_types
        self._result_size = sum(map(ctypes.sizeof, self._result_types))

    def make(self, function: Callable[..., object], *, is_permanent: bool) -> Referent:
        if not is_permanent:
            return self._new(function)
        # Each use of a method makes a new object. The callback keeps these alive, so their ids stay theirs.
        parts = (function.__self__, function.__func__) if isinstance(function, types.MethodType) else (function,)
        key = self, *map(id, parts)
        return _permanent.get(key) or _permanent.setdefault(key, self._new(function))

    def _new(self, function: Callable[..., object]) -> Referent:
        run, frame = functools.partial(self._run, function, {}), self._frame
        if len(self._result_types) > 1 or Extended in self._result_types:
            closure = Closure(frame, run)
            return Referent(closure.address, hold=closure)
        word = self._result_types[0] if self._result_types else None

        def handle(*words: Any) -> object:
            returned = run(WORDS.pack(*words[:-1]) + bytes(words[-1]) if frame.stack_type else WORDS.pack(*words))
            return word and word.from_buffer_copy(returned).value

        callback = ctypes.CFUNCTYPE(word, *frame.argument_types)(handle)
        return Referent(ctypes.c_void_p.from_buffer_copy(callback).value or 0, hold=callback)

    def _run(self, function: Callable[..., object], returned: dict[int, Referent], image: bytes) -> bytes:
        """C cannot take an exception, so it gets zeros, and no more answers from this function during this call."""
        failures, result, data = this_thread.failures, self._frame.result, None
        if not failures or id(function) not in failures:
            try:
                data = self._call(function, image)
            except BaseException as failure:
                if failures is None:
                    report(failure)
                else:
                    failures[id(function)] = failure
        if data is not None:
            # C may use what the result points to for as long as it may call the function.
            returned.update((each.address, each) for each in kept_by(data).values())
        if self._frame.is_result_in_memory:
            address, size = word_at(image, result.slots[0].start), result.type.size
            foreign_bytes(address, size)[:] = bytes(size) if data is None else data[:size]
            return address.to_bytes(WORD, "little")
        registers = bytearray(self._result_size)
        if data is not None:
            result.write(registers, data)
        return bytes(registers)

    def _call(self, function: Callable[..., object], image: bytes) -> memoryview | None:
        arguments, described = [], self._frame.result.type
        for value in self._frame.arguments:
            value.read(image, data := value.new())
            keep_pointees(data, value.type._pointer_step, this_thread.given)
            arguments.append(value.type._root.read(data))
        answer = function(*arguments)
        try:
            return None if described.kind == "void" else converted(described, answer)
        except (TypeError, Error) as error:
            raise type(error)(f"the result of {function!r}: {error}") from None


def _takes(described: Described, ctype: Any) -> bool:
    if not described.is_record:
        return ctype_fits(described, ctype)
    if not (isinstance(ctype, type) and issubclass(ctype, ctypes.Structure) and is_passed_rightly(described)):
        return False
    record = generated_type(ctype)
    return ctypes.sizeof(ctype) == described.size if record is None else is_compatible(described, record)


def _returns(described: Described, ctype: Any) -> bool:
    """A wider integer does no harm."""
    if described.kind == "void" or ctype_fits(described, ctype):
        return True
    is_word = any(ctype_fits(described._context[name], ctype) for name in ("int", "long"))
    return is_word and described.kind in ("bool", "integer", "enum") and described.size < ctypes.sizeof(ctype)


def check_ctypes_callback(signature: Described, callback: Any) -> None:
    """One that ctypes made from a Python function reads its arguments by its own types. It may ignore the last ones."""
    held = callback._objects.values() if isinstance(callback._objects, dict) else ()
    if not (signature._has_prototype and any(type(each).__name__ == "CThunkObject" for each in held)):
        return
    theirs, ours = type(callback)._argtypes_, signature.parameters
    has_room = len(theirs) <= len(ours) or signature._is_variadic
    if not (has_room and all(map(_takes, ours, theirs)) and _returns(signature.inner, type(callback)._restype_)):
        raise TypeError(f"ctypes would not call this callback as a `{signature}`: pass the Python function itself")
