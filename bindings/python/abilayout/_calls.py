"""Calls a library's functions as their declarations say."""

from __future__ import annotations

import ctypes
import os
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from ._callbacks import report, this_thread
from ._context import Context, File, Type
from ._errors import Error, FileError, NotFoundError
from ._frames import WORD, WORDS, Extended, Frame, require_known_host, structure
from ._memory import Memory, Referent, address_of, allocate, copy_kept, kept_by
from ._parts import converted
from ._pointers import Pointer, among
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


def _keep_pointees(described: Described, data: memoryview, given: list[Referent]) -> None:
    """C may have set an object's pointers to point into arguments, as `strtol` and `getpwnam_r` do."""
    for part, later in described._root.pointers:
        found = among(int(part.codec.read(data[later:])), given)
        if found.owner is not None:
            kept_by(data)[address_of(data) + later + part.bits.start] = found


def _keep_outputs(frame: Frame, objects: list[memoryview], given: list[Referent]) -> None:
    for value, data in zip(frame.arguments, objects):
        pointee = value.type.inner if value.type.kind == "pointer" else None
        for referent in kept_by(data).values():
            if pointee and isinstance(referent.owner, Memory) and pointee.is_complete and not pointee.is_const:
                whole, offset = referent.bounds() or (data, len(data))
                if offset + pointee.size <= len(whole):
                    _keep_pointees(pointee, whole[offset:], [each for each in given if each is not referent])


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
            frame = self._function.type._frame(self._variadic, self._function.name)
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
        name, plan, objects = self._function.name, frame.plan, []
        if len(arguments) != len(plan.arguments):
            hint = ": name the types of any others with `variadic`" if plan.is_variadic else ""
            raise TypeError(f"`{printable(name)}` takes {len(plan.arguments)} arguments, not {len(arguments)}{hint}")
        for number, (declared, value, argument) in enumerate(zip(plan.arguments, frame.arguments, arguments), 1):
            try:
                data = (_transparent if declared.type._is_transparent_union else converted)(declared.type, argument)
            except (TypeError, Error) as error:
                raise type(error)(f"argument {number} of `{printable(name)}`: {error}") from None
            is_promoted = value.type.size != declared.type.size
            objects.append(converted(value.type, declared.type._root.read(data)) if is_promoted else data)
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
        returned = _run(target, *WORDS.unpack_from(image), *stack)

        given = [each for data in objects for each in kept_by(data).values()]
        if len(given) > 1:
            _keep_outputs(frame, objects, given)
        if result is None:
            return None
        if not frame.is_result_in_memory:
            frame.result.read(bytes(returned), result)
        if given:
            _keep_pointees(frame.result.type, result, given)
        return frame.result.type._root.read(result)


def _run(target: Any, *words: object) -> Any:
    """Calls C, and raises the first exception of any callbacks that it called."""
    failures: dict[object, BaseException] = {}
    outer, this_thread.failures = this_thread.failures, failures
    try:
        return target(*words)
    finally:
        this_thread.failures = outer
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
