"""C functions that call Python ones. Like a call, each function type is compiled once from its frame."""

from __future__ import annotations

import _ctypes
import contextlib
import ctypes
import ctypes.util
import functools
import itertools
import sys
import types
from collections.abc import Callable, Sequence
from ctypes import POINTER, addressof, byref, c_size_t, c_ushort, c_void_p
from typing import Any

from ._arguments import converter, needs_converter
from ._calls import ERRNO_FLAGS, compiled, read_value
from ._errors import UnsupportedError
from ._failures import CALLBACK_FILE, catch_interrupts, fail, failures, has_failed
from ._frames import FloatWord, Frame, IntegerWord, Value, WideWord, word_at
from ._keeping import Loan, running
from ._memory import Region, bytes_at, opaque_region
from ._pointers import Pointee, pointer_class, typed

# C cannot take an exception, so it gets zeros, and no more answers from this function during this call.
_TEMPLATE = """\
def bind(function, key, convert):
    def callback({parameters}):
        try:
            if failures and has_failed(key):
                return {zeros}
            {body}
        except BaseException as failure:
            fail(key, failure)
            return {zeros}
    return callback
"""

# C may keep a function pointer for as long as it likes, as `signal` does.
_permanent: dict[tuple[object, ...], Pointee] = {}


def _prototype(result: Any, arguments: Sequence[Any]) -> Any:
    flags = ctypes._FUNCFLAG_CDECL | ERRNO_FLAGS  # type: ignore[attr-defined]
    members = {"_argtypes_": arguments, "_restype_": result, "_flags_": flags}
    return type("Callback", (ctypes._CFuncPtr,), members)  # type: ignore[attr-defined]


class Callbacks:
    """Makes the callbacks of one function type."""

    def __init__(self, frame: Frame) -> None:
        if frame.signature._is_variadic or not frame.signature._has_prototype:
            raise UnsupportedError(f"`{frame.signature}` does not say what arguments a Python function would get")
        self._frame, result = frame, frame.result
        self._needs_libffi = bool(result.slots) and frame.result_words not in ([], [IntegerWord], [FloatWord])
        names: dict[str, Any] = {"failures": failures, "has_failed": has_failed, "fail": fail}
        names.update(running=running, typed=typed, read_value=read_value, give=self._give, fetch=self._fetch)
        words = [f"w{index}" if it.argument is None else f"a{it.argument}" for index, it in enumerate(frame.words)]
        image = f"b''.join([{', '.join(word for word in words if word[0] == 'w')}])"

        body = [f"[{', '.join(words)}] = fetch(addresses)"] if self._needs_libffi else []
        if any(each.type._pointer_step for each in frame.arguments):
            body.append("loan = running.loan")
        if not all(each.is_word for each in frame.arguments):
            body.append(f"image = {image}")
        values = [_argument_expression(argument, index, names) for index, argument in enumerate(frame.arguments)]
        body.append(f"answer = function({', '.join(values)})")

        result_type: Any = None
        if result.type.kind == "void":
            zeros = "None"
        elif result.is_word:
            result_type, zeros = result.ctype if result.ctype._type_ in "fd" else ctypes.c_int64, "0"
            body.append(f"return convert(answer) if {needs_converter(result, 'answer')} else answer")
        else:
            result_type = ctypes.c_double if frame.result_words == [FloatWord] else ctypes.c_uint64
            address = "destination" if self._needs_libffi else "None"
            if frame.has_result_argument:
                names.update(word_at=word_at)
                address = f"word_at({image}, {result.slots[0].start})"
            zeros = f"give(None, {address})"
            body.append(f"return give(convert(answer), {address})")
        parameters = "_, destination, addresses, __" if self._needs_libffi else ", ".join(words)
        self._bind = compiled(_TEMPLATE, CALLBACK_FILE, names, body, parameters=parameters, zeros=zeros)
        self._prototype = _Handler if self._needs_libffi else _prototype(result_type, [it.ctype for it in frame.words])

    def make(self, function: Callable[..., object], *, is_permanent: bool) -> Pointee:
        catch_interrupts()
        if not is_permanent:
            return self._new(function)
        # Each use of a method makes a new object. The callback keeps these alive, so their ids stay theirs.
        parts = (function.__self__, function.__func__) if isinstance(function, types.MethodType) else (function,)
        key = self, *map(id, parts)
        return _permanent.get(key) or _permanent.setdefault(key, self._new(function))

    def _new(self, function: Callable[..., object]) -> Pointee:
        result, convert = self._frame.result, None
        if result.type.kind != "void":
            label = f"the result of {getattr(function, '__qualname__', 'a callback')}"
            convert = functools.partial(_keep_pointees, converter(result, 0, label), {})
        callback = self._prototype(self._bind(function, id(function), convert))
        closure = _Closure(self._frame, callback) if self._needs_libffi else None
        address = closure.address if closure else c_size_t.from_buffer(callback).value
        return address, opaque_region(address, closure or callback)

    def _fetch(self, addresses: Any) -> list[Any]:
        """The words as ctypes would give them, from libffi's list of their addresses."""
        words = ((word, word.ctype.from_address(addresses[index])) for index, word in enumerate(self._frame.words))
        return [given if word.argument is None else given.value for word, given in words]

    def _give(self, answer: Any, address: int | None) -> Any:
        """Stores a result that is not its own word, or makes one word of it. None stands for zeros."""
        result, words = self._frame.result, self._frame.result_words
        if any(at.address for at in result.locations):
            data = bytearray(result.type.size) if answer is None else answer[: result.type.size]
        else:
            data = bytearray(sum(map(ctypes.sizeof, words)))
            if answer is not None:
                result.write(data, answer)
        if address is None:
            return words[0].from_buffer(data).value if words else 0
        bytes_at(address, len(data))[:] = data
        return address


def _argument_expression(argument: Value, index: int, names: dict[str, Any]) -> str:
    if not argument.is_word:
        names[f"value{index}"] = argument
        return f"read_value(value{index}, value{index}.read(image), {'loan' if argument.type._pointer_step else None})"
    if argument.type.kind == "pointer":
        names[f"class{index}"] = pointer_class(argument.type)
        return f"typed(class{index}, a{index}, loan.find(a{index}))"
    return f"a{index}"


def _keep_pointees(convert: Any, kept: dict[int, Region], answer: object) -> Any:
    """C may use what a result points to for as long as it may call the function."""
    value = convert(answer, loan := Loan())
    kept.update((region.start, region) for region in loan)
    return value


class _FfiType(ctypes.Structure):
    _fields_ = (("size", c_size_t), ("alignment", c_ushort), ("type", c_ushort), ("elements", POINTER(c_void_p)))


_FFI_TYPE_STRUCT = 13
# More words than any libffi's `ffi_cif` and `ffi_closure` have.
_Room = ctypes.c_uint64 * 32
_Handler = _prototype(None, [c_void_p, c_void_p, POINTER(c_void_p), c_void_p])


@functools.cache
def _libffi() -> Any:
    """The one that ctypes itself uses. The system's serves a Python that hides its own."""
    own = ["libffi-8", "libffi-7", "ffi-8"] if sys.platform == "win32" else [getattr(_ctypes, "__file__", None)]
    for path in itertools.chain(own, filter(None, map(ctypes.util.find_library, ["ffi"]))):
        with contextlib.suppress(OSError, AttributeError):
            library = ctypes.CDLL(path)
            library.ffi_closure_alloc.restype = c_void_p
            return library
    raise UnsupportedError("a callback with this result needs libffi's shared library, which was not found")


class _Closure:
    """A callback that returns several words or a wide one, as ctypes' own cannot. libffi is told only of words."""

    _code: c_void_p | None = None

    def __init__(self, frame: Frame, handler: Any) -> None:
        self._library = library = _libffi()
        self._structs: list[_FfiType] = []
        self._handler, self._call, entry = handler, _Room(), c_void_p()
        self._arguments = (c_void_p * len(frame.words))(*(self._type_of([word.ctype]) for word in frame.words))
        result = c_void_p(self._type_of(frame.result_words))
        self._code = c_void_p(library.ffi_closure_alloc(c_size_t(ctypes.sizeof(_Room)), byref(entry)))
        if (
            not self._code
            or library.ffi_prep_cif(self._call, frame.host.libffi_abi, len(frame.words), result, self._arguments)
            or library.ffi_prep_closure_loc(self._code, self._call, handler, None, entry)
        ):
            raise UnsupportedError("libffi could not make the callback")
        self.address = entry.value or 0

    def _type_of(self, words: list[Any]) -> int:
        """The address of libffi's type for one word, or for a struct of them."""
        first = words[0]
        if issubclass(first, (ctypes.Structure, ctypes.Array)):
            words = [IntegerWord] * (ctypes.sizeof(first) // ctypes.sizeof(IntegerWord))
        elif len(words) == 1:
            name = "longdouble" if first is WideWord else {"f": "float", "d": "double"}.get(first._type_, "uint64")
            return addressof(_FfiType.in_dll(self._library, f"ffi_type_{name}"))
        elements = (c_void_p * (len(words) + 1))(*(self._type_of([word]) for word in words))
        self._structs.append(_FfiType(0, 0, _FFI_TYPE_STRUCT, elements))
        return addressof(self._structs[-1])

    def __del__(self) -> None:
        if self._code:
            self._library.ffi_closure_free(self._code)
