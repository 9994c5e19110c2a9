"""Calls C functions as their declarations say.

A frame is compiled once into a Python function, as `dataclasses` compiles a class's methods. For
`long labs(long)` that is, in short:

    def call(*arguments):
        a0, = arguments
        if type(a0) is not int or not -9223372036854775808 <= a0 <= 9223372036854775807:
            a0 = convert0(a0, None)
        return target(a0)
"""

from __future__ import annotations

import ctypes
import numbers
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ._arguments import Converter, converter, labelled, needs_converter, obvious_type, resolve_doubts
from ._errors import Error, UnsupportedError
from ._failures import CALL_FILE, failures, raise_failures
from ._frames import Frame, IntegerWord, Value, structure
from ._keeping import Loan, scan
from ._parts import Record
from ._pointers import Pointer, pointer_class, typed
from ._text import printable
from ._types import Described, Function

# ctypes keeps each thread's `errno`, and on Windows its last error, from being overwritten by Python.
ERRNO_FLAGS: int = ctypes._FUNCFLAG_USE_ERRNO | ctypes._FUNCFLAG_USE_LASTERROR  # type: ignore[attr-defined]

_TEMPLATE = """\
def bind(target):
    def call(*arguments):
        try:
            [{values}] = arguments
        except ValueError:
            raise miscount(len(arguments)) from None
        try:
            {body}
        finally:
            if failures:
                raise_failures()
    return call
"""


def compiled(template: str, file: str, names: dict[str, Any], body: list[str], **fields: str) -> Any:
    """The function `bind` of a template. Nothing of the user's is in its text: all that is among the names."""
    exec(compile(template.format(body=("\n" + " " * 12).join(body), **fields), file, "exec"), names)
    return names["bind"]


def read_value(value: Value, data: memoryview, loan: Loan | None) -> Any:
    """What Python sees of a value from C. Its pointers keep alive what the call was given."""
    if loan and value.type._pointer_step:
        scan(data, value.type._pointer_step, loan.find)
    return value.type._root.read(data)


def _may_lend(value: Value) -> bool:
    return not value.ctype or value.type.kind == "pointer"


def _image(frame: Frame, values: Sequence[object], result: memoryview | None) -> bytearray:
    image = bytearray(frame.image_size)
    for argument, value in zip(frame.arguments, values):
        if argument.slots:
            argument.write(image, value)
    if result is not None:
        frame.result.write(image, result)
    return image


def _lend(frame: Frame, loan: Loan, values: Sequence[object], target: Any, *words: object) -> Any:
    if loan.doubts:
        resolve_doubts(frame, values, loan)
    return loan.call(target, values, words)


def _result_expression(frame: Frame, names: dict[str, Any]) -> str:
    """Makes the call's value of `returned`, which is what ctypes gave."""
    result = frame.result
    if result.type.kind == "void":
        return "None"
    names.update(result=result, read_value=read_value)
    if frame.has_result_argument:
        return "read_value(result, memory, loan)"
    if result.is_word:
        if result.type.kind != "pointer":
            return "returned"
        names.update(typed=typed, result_class=pointer_class(result.type))
        return "typed(result_class, returned, loan.find(returned) if loan else None)"
    is_in_place = all(at.offset == start for at, start in result.slots)
    is_whole = sum(map(ctypes.sizeof, frame.result_words)) == result.type.size
    if isinstance(result.type._root, Record) and is_in_place and is_whole and not result.type._pointer_step:
        names.update(view=result.type._root.view)
        return "view(memoryview(returned).cast('B'))"
    return "read_value(result, result.read(bytes(returned)), loan)"


def _result_type(frame: Frame) -> Any:
    words = frame.result_words
    if frame.result.type.kind == "void" or frame.has_result_argument:
        return None
    if len(words) == 1 and not issubclass(words[0], ctypes.Array):
        return words[0]
    # A result with no bytes is read from no word.
    return structure(words) if words else IntegerWord


def _any_integer(convert: Converter) -> Converter:
    """An `int` for `...` fills its word, so it serves for every integer type, signed or not."""

    def wrap(value: Any, loan: Loan) -> Any:
        is_unsigned = isinstance(value, numbers.Integral) and 1 << 63 <= int(value) < 1 << 64
        return convert(int(value) - (1 << 64) if is_unsigned else value, loan)

    return wrap


class Callee(NamedTuple):
    signature: Described
    address: int
    declared: Function[Any] | None = None
    hold: object = None
    """What keeps its code alive."""
    flags: int = ctypes._FUNCFLAG_CDECL  # type: ignore[attr-defined]
    """ctypes' own. A `PyDLL`'s say to keep the GIL, and to raise what the function has set."""


class Caller:
    """Calls functions of one type, with arguments of the given types for `...`."""

    def __init__(self, frame: Frame, name: str, *, is_inferred: bool = False) -> None:
        self._frame, self._name, self._is_inferred = frame, name, is_inferred
        self._prototypes: dict[int, Any] = {}
        names: dict[str, Any] = {"failures": failures, "raise_failures": raise_failures, "miscount": self._miscount}
        values = "".join(f"a{index}, " for index in range(len(frame.arguments)))
        has_loan = any(map(_may_lend, frame.arguments))
        returns_pointers = frame.result.type.kind != "void" and frame.result.type._pointer_step
        body = ["loan = None"]

        for index, argument in enumerate(frame.arguments):
            convert = converter(argument, index, f"argument {index + 1} of {name}")
            is_any_integer = is_inferred and index >= len(frame.signature.parameters) and argument.ctype
            names[f"convert{index}"] = _any_integer(convert) if is_any_integer and argument.type.is_signed else convert
            condition = needs_converter(argument, f"a{index}", takes_bytes=not returns_pointers)
            if argument.is_word and argument.declared.kind == "pointer":
                names[f"classes{index}"] = argument.declared._root.check.pointer_classes
                condition += (
                    f" and a{index} is not None and (type(a{index}) not in classes{index} or a{index}._abl_region)"
                )
            body.append(f"if {condition}:")
            loan = "loan := loan or Loan()" if _may_lend(argument) else "None"
            body.append(f"    a{index} = convert{index}(a{index}, {loan})")

        if frame.image_size:
            body.append("memory = result.new()" if frame.has_result_argument else "memory = None")
            body.append(f"image = make_image(frame, ({values}), memory)")
        words = []
        for index, word in enumerate(frame.words):
            names[f"word{index}"] = word.ctype.from_buffer_copy
            words.append(f"word{index}(image, {word.start})" if word.argument is None else f"a{word.argument}")

        call = f"target({', '.join(words)})"
        lent = f"lend(frame, loan, ({values}), target, {', '.join(words)})"
        body.append(f"returned = {lent} if loan else {call}" if has_loan else f"returned = {call}")
        body.append(f"return {_result_expression(frame, names)}")
        names.update(frame=frame, Loan=Loan, lend=_lend, make_image=_image)
        self._bind = compiled(_TEMPLATE, CALL_FILE, names, body, values=values)

    def _miscount(self, count: int) -> TypeError:
        least = "at least " * self._is_inferred
        return TypeError(f"{self._name} takes {least}{len(self._frame.arguments)} arguments, not {count}")

    def bind(self, callee: Callee) -> Callable[..., Any]:
        flags = callee.flags
        if flags not in self._prototypes:
            # Of ctypes' integer types this one takes `bytes` too. It fills the word from an `int` of either sign.
            floats = (ctypes.c_float, ctypes.c_double)
            words = self._frame.words
            types = [it.ctype if it.argument is None or it.ctype in floats else ctypes.c_void_p for it in words]
            members = {"_argtypes_": types, "_restype_": _result_type(self._frame), "_flags_": flags | ERRNO_FLAGS}
            self._prototypes[flags] = type("Prototype", (ctypes._CFuncPtr,), members)  # type: ignore[attr-defined]
        call: Callable[..., Any] = self._bind(self._prototypes[flags](callee.address))
        call.__qualname__ = self._name
        return call


def _bound(function: Callee, variadic: Sequence[Described | str], *, is_inferred: bool = False) -> Callable[..., Any]:
    signature, name = function.signature, function.declared and function.declared.name
    key = name, is_inferred, *variadic
    if key not in signature._callers:
        label = f"`{printable(name)}`" if name else f"a `{signature.pointer()}`"
        try:
            if function.declared and function.declared.returns_twice:
                raise UnsupportedError("it returns twice, and Python's frames would be gone by the second time")
            frame = Frame(signature, [signature._context._type(signature._context._id_of(it)) for it in variadic])
        except Error as error:
            raise labelled(error, f"cannot call {label}") from None
        signature._callers[key] = Caller(frame, label, is_inferred=is_inferred)
    call: Callable[..., Any] = signature._callers[key].bind(function)
    return call


def _inferring(function: Callee) -> Callable[..., Any]:
    """Calls a variadic function by the classes of its arguments for `...`."""
    fixed = len(function.signature.parameters)
    known: dict[tuple[type, ...], Callable[..., Any]] = {}

    def type_of(index: int, value: object) -> str:
        try:
            return obvious_type(value)
        except TypeError as error:
            where = f" of `{printable(function.declared.name)}`" if function.declared else ""
            raise labelled(error, f"argument {index + 1}{where}") from None

    def call(*arguments: object) -> Any:
        classes = tuple(map(type, arguments[fixed:]))
        if (bound := known.get(classes)) is None:
            types = [type_of(*each) for each in enumerate(arguments[fixed:], fixed)]
            bound = known[classes] = _bound(function, types, is_inferred=True)
        return bound(*arguments)

    return call


class CFunction:
    """A function of a `Library`."""

    # With `__call__` in a slot, a call goes straight to the compiled function.
    __slots__ = ("__call__", "__dict__", "__weakref__")
    __call__: Callable[..., Any]

    def __init__(self, callee: Callee, variadic: Sequence[Described | str] | None = None) -> None:
        self._callee = callee
        self.__name__ = callee.declared.name if callee.declared else "function"
        if variadic is None and callee.signature._is_variadic:
            self.__call__ = _inferring(callee)
            return
        try:
            self.__call__ = _bound(callee, variadic or ())
        except Error:
            # It is the call that must raise. Until then the function can be passed to C, and its types be completed.
            self.__call__ = lambda *arguments: _bound(callee, variadic or ())(*arguments)

    def __repr__(self) -> str:
        name = f" {printable(self._callee.declared.name)}" if self._callee.declared else ""
        return f"<CFunction{name}: {self._callee.signature}>"

    def __eq__(self, other: object) -> bool:
        """As in C, a function equals a pointer to it."""
        if isinstance(other, CFunction):
            return self._callee.address == other._callee.address
        return self._callee.address == other if isinstance(other, int) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._callee.address)

    def variadic(self, *types: Described | str) -> CFunction:
        """The function with arguments of these types for `...`."""
        return CFunction(self._callee, types)

    @property
    def _abl_pointer(self) -> Pointer[Any]:
        """What it is as an argument."""
        return typed(pointer_class(self._callee.signature.pointer()), self._callee.address, None)
