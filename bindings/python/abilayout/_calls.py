"""Calls a library's functions as their declarations say."""

from __future__ import annotations

import ctypes
import os
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from ._callbacks import report, this_thread
from ._compatible import is_byte
from ._context import Context, File, Type
from ._errors import Error, FileError, InvalidError, NotFoundError, UnsupportedError
from ._frames import WORD, WORDS, Extended, Frame, require_known_host, structure
from ._keeping import copy_kept, kept_by, lent_to_c
from ._memory import Referent, allocate, has_nul
from ._parts import converted
from ._pointers import Pointer, is_at_end
from ._text import printable
from ._types import Described, Function


def _transparent(union: Described, value: object) -> memoryview:
    """A transparent union takes what the first of its members that can does, or a value of its own."""
    held = getattr(type(value), "_abl_part", None)
    if isinstance(value, Mapping) or (held is not None and held.type.canonical is union.canonical):
        return converted(union, value)
    data, errors = allocate(union.size, union.align), []
    for field in union.layout.fields:
        try:
            member = converted(field.type, value)[: union.size]
        except (TypeError, Error) as error:
            errors.append(error)
        else:
            data[: len(member)] = member
            copy_kept(member, data)
            return data
    raise errors[0] if errors else TypeError(f"`{union}` has no member")


def _check_extent(frame: Frame, index: int, argument: object, objects: list[memoryview]) -> None:
    """Checks what only the other arguments can excuse: a pointer to a buffer's end, and characters with no NUL."""
    declared = frame.declared[index]
    if declared._is_transparent_union:
        declared = declared.layout.fields[0].type
    if declared.kind != "pointer" or isinstance(argument, (bytes, bytearray)):
        return
    check, is_end = declared._root.check, is_at_end(argument)
    if not (is_end or (check.may_be_string and not isinstance(argument, Pointer))):
        return
    others = [(each.type, data) for at, (each, data) in enumerate(zip(frame.arguments, objects)) if at != index]
    for referent in kept_by(objects[index]).values():
        if any(each.owner is referent.owner for _, data in others for each in kept_by(data).values()):
            # The two are the ends of a range.
            return
        if isinstance(argument, Pointer):
            check.require_element(argument)
        elif isinstance(text := referent.hold, memoryview):
            ends = range(referent.address, referent.address + text.nbytes + 1)
            if not any(_may_give_length(*each, ends) for each in others) and not has_nul(referent, text.nbytes):
                advice = "pass `bytes` of it, or a `Pointer` if it is not a string"
                raise InvalidError(f"the buffer has no NUL, and no other argument can be its length: {advice}")


def _may_give_length(described: Described, data: memoryview, ends: range) -> bool:
    """Whether an argument can tell C to stop at one of these addresses."""
    if described.kind not in ("integer", "pointer"):
        return described.kind != "float"
    value = int(described._root.read(data))
    if described.kind == "integer":
        return 0 <= value < len(ends) or value in ends
    return value in ends or bool(value and described.inner.kind != "pointer" and not is_byte(described.inner))


class CFunction:
    """A function of a `Library`."""

    def __init__(self, function: Function[Type], pointer: Any, variadic: Sequence[Type | str] = ()) -> None:
        self._function, self._pointer, self._variadic = function, pointer, variadic

    def __repr__(self) -> str:
        return f"<CFunction {printable(self._function.name)}: {self._function.type}>"

    def variadic(self, *types: Type | str) -> CFunction:
        """The function with arguments of these types for `...`."""
        return CFunction(self._function, self._pointer, types)

    @property
    def _abl_pointer(self) -> Pointer:
        """What it is as an argument."""
        return Pointer(self._function.type.pointer(), self._pointer)

    @cached_property
    def _prepared(self) -> tuple[Frame, Any]:
        try:
            if self._function.returns_twice:
                raise UnsupportedError("it returns twice, and Python's frames would be gone by the second time")
            frame = Frame(self._function.type, self._variadic)
        except Error as error:
            raise type(error)(f"cannot call `{self._function.name}`: {error}") from None

        class Prototype(ctypes._CFuncPtr):  # type: ignore[name-defined, misc]
            _argtypes_ = frame.argument_types
            _restype_ = (
                Extended if Extended in frame.result_types else structure(frame.result_types or [ctypes.c_uint64])
            )
            # A `PyDLL`'s say to keep the GIL, and to raise what the function has set.
            _flags_ = self._pointer._flags_ | ctypes._FUNCFLAG_USE_ERRNO  # type: ignore[attr-defined]

        return frame, ctypes.cast(self._pointer, Prototype)

    def _arguments(self, frame: Frame, arguments: Sequence[object]) -> list[memoryview]:
        name, count, objects = self._function.name, len(frame.declared), []
        if len(arguments) != count:
            hint = ": name the types of any others with `variadic`" if frame.signature._is_variadic else ""
            raise TypeError(f"`{printable(name)}` takes {count} arguments, not {len(arguments)}{hint}")
        try:
            for index, argument in enumerate(arguments):
                declared, travels = frame.declared[index], frame.arguments[index].type
                data = (_transparent if declared._is_transparent_union else converted)(declared, argument)
                objects.append(converted(travels, declared._root.read(data)) if travels.size != declared.size else data)
            for index, argument in enumerate(arguments):
                _check_extent(frame, index, argument, objects)
        except (TypeError, Error) as error:
            raise type(error)(f"argument {index + 1} of `{printable(name)}`: {error}") from None
        return objects

    def __call__(self, *arguments: object) -> Any:
        frame, target = self._prepared
        objects, image = self._arguments(frame, arguments), bytearray(WORDS.size + WORD * frame.stack_words)
        for value, data in zip(frame.arguments, objects):
            value.write(image, data)
        result = None if frame.result.type.kind == "void" else frame.result.new()
        if result is not None and frame.is_result_in_memory:
            frame.result.write(image, result)
        stack = [frame.stack_type.from_buffer(image, WORDS.size)] if frame.stack_type else []
        given = [each for data in objects for each in kept_by(data).values()]
        with lent_to_c(given, result):
            returned = _run(target, given, *WORDS.unpack_from(image), *stack)
            if result is not None and not frame.is_result_in_memory:
                frame.result.read(bytes(returned), result)
        return None if result is None else frame.result.type._root.read(result)


def _run(target: Any, given: list[Referent], *words: object) -> Any:
    """Calls C, and raises the first exception of any callbacks that it called."""
    failures: dict[object, BaseException] = {}
    outer = this_thread.failures, this_thread.given
    this_thread.failures, this_thread.given = failures, given
    try:
        return target(*words)
    finally:
        this_thread.failures, this_thread.given = outer
        if failures:
            first, *others = failures.values()
            for other in others:
                report(other)
            raise first


class Library:
    """A shared library, whose attributes are the functions that a context declares.

    `library` is a path, a `ctypes.CDLL`, or None for this process.
    """

    def __init__(self, library: File | ctypes.CDLL | None, context: Context) -> None:
        context._require_host()
        require_known_host(context._triple)
        self._abl_context = context
        if not isinstance(library, ctypes.CDLL):
            try:
                library = ctypes.CDLL(None if library is None else os.fspath(library))
            except OSError as cause:
                raise FileError(str(cause)) from None
        self._abl_library = library

    def __getitem__(self, name: str) -> CFunction:
        function = self._abl_context.function(name)
        if function.is_static:
            raise NotFoundError(f"`{printable(name)}` is `static`, so any symbol of that name is another function")
        try:
            return CFunction(function, self._abl_library[function.asm_label or name])
        except AttributeError as error:
            raise NotFoundError(str(error)) from None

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
