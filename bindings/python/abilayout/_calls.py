"""Calls a library's functions as their declarations say."""

from __future__ import annotations

import ctypes
import os
import struct
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from ._context import Context, File, from_json
from ._errors import Error, FileError, InvalidError, NotFoundError, OutOfRangeError, UnsupportedError
from ._frames import REGISTERS, WORD, Frame, Move
from ._parts import allocate, filled
from ._plans import CallPlan
from ._types import Function, Type
from ._views import ArrayView, View

_BY_REFERENCE = type(ctypes.byref(ctypes.c_int()))
_POINTERS = (ctypes._Pointer, ctypes._CFuncPtr, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_wchar_p, _BY_REFERENCE)  # type: ignore[attr-defined]


def _address(data: memoryview) -> int:
    return ctypes.addressof((ctypes.c_char * 0).from_buffer(data))


def _pointer_to(value: Any, pointee: Type, alive: list[object]) -> Any:
    """An address for what is not one already. Whatever it points into is added to `alive`."""
    if value is None or isinstance(value, int):
        return value or 0
    if isinstance(value, _POINTERS):
        return ctypes.cast(value, ctypes.c_void_p).value or 0
    if isinstance(value, (View, ArrayView)):
        bits = value._abl_part.bits
        if bits.first % 8:
            raise TypeError(f"{value._abl_part.label} does not start on a byte, so it has no address")
        data = value._abl_data[bits.start :]
    else:
        data = memoryview(value)
    if not data.c_contiguous:
        raise TypeError("C cannot point to a buffer that is not contiguous")
    if pointee.is_record and pointee.is_complete and data.nbytes < pointee.size:
        raise OutOfRangeError(f"`{pointee}` needs {pointee.size} bytes, and the buffer has {data.nbytes}")
    if not data.readonly:
        alive.append(data)
        return _address(data)
    if not pointee.is_const:
        raise TypeError(f"C may change a `{pointee}` that is not const: pass a bytearray or another writable buffer")
    # ctypes gives the address of no other read-only buffer. `bytes` also ends in a NUL.
    alive.append(value if isinstance(value, bytes) else data.tobytes())
    return ctypes.cast(alive[-1], ctypes.c_void_p).value  # type: ignore[arg-type]


def _carried(described: Type, data: memoryview, move: Move) -> bytes | memoryview:
    if move.conversion == "address":
        return _address(data).to_bytes(WORD, "little")
    if move.conversion == "float":
        return struct.pack("d", described.unpack(data))
    part = data[move.offset : move.offset + move.size]
    if move.conversion == "bytes":
        return part
    signed = move.conversion == "signed"
    return int.from_bytes(part, "little", signed=signed).to_bytes(WORD, "little", signed=signed)


def _name_in_json(described: Type) -> str:
    """A name for a variadic argument's type that needs no typedef."""
    if described.kind in ("pointer", "array", "function"):
        return "void *"
    return described.inner.canonical.name if described.kind == "enum" else described.canonical.name


def _check_compilers_agree(function: Function, plan: CallPlan, frame: Frame) -> None:
    """Nothing says which compiler built a library, so where clang and GCC differ the user must."""
    context, extra = function.type.context, [value.type for value in plan.arguments[plan.fixed_argument_count :]]
    description = context.to_json(records=[each for each in extra if each.is_record], functions=[function.name])
    options = context._options.copy()
    options["compiler"] = "gcc"
    try:
        other = from_json(description, **options)
        places = Frame(other.function(function.name).plan(*map(_name_in_json, extra))).places()
    except UnsupportedError as error:
        # GCC lacks the target or the type, so it did not build this.
        places = frame.places() if "GCC" in error.message else None
    if places != frame.places():
        raise UnsupportedError('clang and GCC pass its values differently: give compiler="gcc" or compiler="clang"')


class CFunction:
    """A function of a `Library`."""

    def __init__(self, function: Function, pointer: Any, variadic: Sequence[Type | str] = ()) -> None:
        self._function, self._pointer, self._variadic = function, pointer, variadic

    def __repr__(self) -> str:
        return f"<CFunction {self._function.name}: {self._function.type}>"

    def variadic(self, *types: Type | str) -> CFunction:
        """The function with arguments of these types for `...`."""
        return CFunction(self._function, self._pointer, types)

    @cached_property
    def _prepared(self) -> tuple[CallPlan, Frame, Any, Any]:
        try:
            plan = self._function.plan(*self._variadic)
            frame = Frame(plan)
            if self._function.type.context._options["compiler"] is None:
                _check_compilers_agree(self._function, plan, frame)
            prototype, stack = frame.prototype()
        except Error as error:
            raise type(error)(f"cannot call `{self._function.name}`: {error}") from None
        return plan, frame, ctypes.cast(self._pointer, prototype), stack

    def _object(self, index: int, described: Type, value: object, alive: list[object]) -> memoryview:
        try:
            if described.kind == "pointer":
                value = _pointer_to(value, described.inner, alive)
            elif value is None:
                raise TypeError(f"None is not a `{described}`")
            elif isinstance(value, ctypes._SimpleCData):
                value = value.value
            alive.append(data := filled(described, value, {}))
        except (TypeError, Error) as error:
            raise type(error)(f"argument {index + 1} of `{self._function.name}`: {error}") from None
        return data

    def __call__(self, *arguments: object) -> Any:
        plan, frame, target, stack = self._prepared
        if len(arguments) != len(plan.arguments):
            hint = ": name the types of any others with `variadic`" if plan.is_variadic else ""
            raise TypeError(
                f"`{self._function.name}` takes {len(plan.arguments)} arguments, not {len(arguments)}{hint}"
            )
        image = bytearray(REGISTERS.size + ctypes.sizeof(stack))
        alive: list[object] = []
        for index, (value, argument, moves) in enumerate(zip(plan.arguments, arguments, frame.arguments)):
            data = self._object(index, value.type, argument, alive)
            for move in moves:
                carried = _carried(value.type, data, move)
                image[move.frame_offset : move.frame_offset + len(carried)] = carried
        described = plan.result.type
        result = None if described.kind == "void" else allocate(described.size, described.align)
        if result is not None and frame.result_pointer is not None:
            struct.pack_into("Q", image, frame.result_pointer, _address(result))
        returned = target(*REGISTERS.unpack_from(image), stack.from_buffer(image, REGISTERS.size))
        if result is None:
            return None
        for move in frame.result:
            result[move.offset : move.offset + move.size] = bytes(returned)[move.frame_offset :][: move.size]
        return described._root.read(result)


def _without_vendor(triple: str) -> list[str]:
    arch, _, *system = triple.split("-")
    return [arch, *system]


class Library:
    """A shared library, whose attributes are the functions that a context declares.

    `library` is a path, a `ctypes.CDLL`, or None for this process.
    """

    def __init__(self, library: File | ctypes.CDLL | None, context: Context) -> None:
        host, target = Context().target, context.target
        if _without_vendor(target.triple) != _without_vendor(host.triple):
            raise InvalidError(f"the context is for {target.triple}, and this is {host.triple}")
        if not host.triple.startswith("x86_64-") or "windows" in host.triple:
            raise UnsupportedError(f"calls through ctypes are known only for x86-64 System V, not {host.triple}")
        self._abl_context = context
        if not isinstance(library, ctypes.CDLL):
            try:
                library = ctypes.CDLL(None if library is None else os.fspath(library))
            except OSError as cause:
                raise FileError(str(cause)) from None
        self._abl_library = library

    def __getitem__(self, name: str) -> CFunction:
        function = self._abl_context.function(name)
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
