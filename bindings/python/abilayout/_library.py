"""A shared library, seen through a context's declarations."""

from __future__ import annotations

import contextlib
import ctypes
import ctypes.util
import os
import sys
from pathlib import Path
from typing import Any

from ._calls import Callee, CFunction
from ._context import Context, File, Type
from ._declarations import Constant, Variable
from ._errors import FileError, InvalidError, NotFoundError, UnsupportedError
from ._frames import host_of
from ._memory import allocate
from ._pointers import Pointer, bytes_pointee, pointer_class, typed
from ._symbols import IS_ELF, variable_address
from ._text import printable
from ._types import Function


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


def declaration_of(context: Context, name: str) -> Function[Type] | Variable[Type] | Constant[Type]:
    """What the name means in C after the header, if a library can have that."""
    macro = None
    with contextlib.suppress(NotFoundError):
        macro = context.macro(name)
        name = macro.alias or name
    with contextlib.suppress(NotFoundError):
        function = context.function(name)
        if function.is_static:
            raise InvalidError(f"`{name}` is `static`, so it has no symbol: build `wrapper_source`, and `use_wrappers`")
        return function
    with contextlib.suppress(NotFoundError):
        if not (variable := context.variable(name)).is_static:
            return variable
    if macro is not None and macro.parameters is not None:
        raise InvalidError(f"`{name}` is a macro, for `{macro.text}`: write that out, or give it to `evaluate`")
    try:
        return context.constant(name)
    except NotFoundError:
        raise NotFoundError(f"the context has no function, variable or constant `{printable(name)}`") from None


def is_open_array(described: Type) -> bool:
    """Of such a variable, only a pointer to the first element can be had."""
    return described.kind == "array" and described.count is None


class Library:
    """A shared library, whose attributes are the functions, variables and constants that a context declares.

    `library` is a path, a short name such as `"sqlite3"`, a `ctypes.CDLL`, or None for this process.
    """

    def __init__(self, library: File | ctypes.CDLL | None, context: Context) -> None:
        if not isinstance(context, Context):
            raise TypeError(f"expected a library and then its `Context`, not a {type(context).__name__}")
        context._require_host()
        host_of(context._triple)
        self._abl_context = context
        self._abl_library = library if isinstance(library, ctypes.CDLL) else _open(library)
        self._abl_found: dict[str, Any] = {}

    def __repr__(self) -> str:
        return f"<Library {printable(str(self._abl_library._name or 'of this process'))}>"

    @property
    def errno(self) -> int:
        """C's `errno` as this thread's last call left it, and as its next will find it."""
        return ctypes.get_errno()

    @errno.setter
    def errno(self, value: int) -> None:
        ctypes.set_errno(value)

    def _abl_find(self, name: str) -> Any:
        """A function, a constant's value, or a `Variable`, which is read anew each time."""
        if name not in self._abl_found:
            try:
                found = declaration_of(self._abl_context, name)
            except InvalidError as error:
                raise NotFoundError(error.message) from None
            if isinstance(found, Function):
                self._abl_found[name] = CFunction(self._abl_callee(found))
            else:
                self._abl_found[name] = found if isinstance(found, Variable) else self._abl_value(found)
        return self._abl_found[name]

    def _abl_callee(self, function: Function[Type]) -> Callee:
        try:
            symbol = self._abl_library[function.asm_label or function.name]
        except AttributeError as error:
            raise NotFoundError(str(error)) from None
        return Callee(function.type, ctypes.cast(symbol, ctypes.c_void_p).value or 0, function, symbol, symbol._flags_)

    def _abl_address(self, variable: Variable[Type]) -> int:
        if variable.thread_local and not IS_ELF:
            raise UnsupportedError(f"this system gives no address for the thread-local `{printable(variable.name)}`")
        return variable_address(self._abl_library, variable.asm_label or variable.name)

    def _abl_variable(self, name: str) -> Pointer[Any]:
        """For `Pointer.to`."""
        variable = self._abl_find(name)
        if not isinstance(variable, Variable):
            raise TypeError(f"`{printable(name)}` is not a variable")
        pointee = variable.type.inner if variable.type.kind == "array" else variable.type
        return Pointer(pointee.pointer(), self._abl_address(variable))

    def _abl_value(self, constant: Constant[Type]) -> Any:
        value, kind = constant.value, constant.type.kind
        if isinstance(value, (bytes, str)) or (isinstance(value, (int, float, complex)) and kind != "pointer"):
            return value
        return constant.type._root.read(self._abl_link(constant).toreadonly())

    def _abl_link(self, constant: Constant[Type]) -> memoryview:
        """The constant in memory, with its addresses filled in."""
        any_pointer = self._abl_context["const void *"]
        pending: list[tuple[Constant[Type], memoryview]] = []
        named: dict[str, memoryview] = {}

        def place(each: Constant[Type]) -> memoryview:
            data = allocate(len(each.data), each.type.align)
            data[:] = each.data
            pending.append((each, data))
            return data

        def pointee(name: str) -> tuple[int, Any]:
            found = declaration_of(self._abl_context, name)
            if isinstance(found, Constant):
                return bytes_pointee(named[name] if name in named else named.setdefault(name, place(found)))
            return self._abl_address(found) if isinstance(found, Variable) else self._abl_callee(found).address, None

        whole = place(constant)
        while pending:
            holder, data = pending.pop()
            for each in holder.addresses:
                address, region = bytes_pointee(place(each.literal)) if each.literal else pointee(each.name or "")
                pointer = typed(pointer_class(any_pointer), address + each.addend, region)
                any_pointer._root.write(data[each.offset :], pointer)
        return whole

    def __getitem__(self, name: str) -> Any:
        found = self._abl_find(name)
        if not isinstance(found, Variable):
            return found
        if is_open_array(found.type):
            return self._abl_variable(name)
        return Pointer(found.type.pointer(), self._abl_address(found))[0]

    def __setitem__(self, name: str, value: object) -> None:
        found = self._abl_find(name)
        if not isinstance(found, Variable) or found.is_const:
            raise TypeError(f"`{printable(name)}` is not a variable that can be assigned")
        Pointer(found.type.pointer(), self._abl_address(found))[0] = value

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_abl_"):
            raise AttributeError(name)
        try:
            found = self[name]
        except NotFoundError as error:
            raise AttributeError(error.message) from None
        if self._abl_found[name] is found:
            vars(self)[name] = found
        return found

    def __setattr__(self, name: str, value: object) -> None:
        """A function can be replaced, as by a mock, and a subclass can have attributes of its own."""
        try:
            found = None if name.startswith("_abl_") or name == "errno" else self._abl_find(name)
        except (NotFoundError, AttributeError) as error:
            if type(self) is Library:
                raise AttributeError(str(error)) from None
            found = None
        if found is None or isinstance(found, CFunction):
            super().__setattr__(name, value)
        else:
            self[name] = value

    def __dir__(self) -> list[str]:
        return ["errno", *library_names(self._abl_context)]


def library_names(context: Context) -> dict[str, Function[Type] | Variable[Type] | Constant[Type]]:
    """The attributes of a library that has every symbol."""
    names = {}
    for each in context.declarations:
        if each.kind in ("function", "variable", "constant", "macro"):
            with contextlib.suppress(InvalidError, NotFoundError):
                names[each.name] = declaration_of(context, each.name)
    return names
