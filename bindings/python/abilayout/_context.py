"""Contexts and their types."""

from __future__ import annotations

import os
import re
import shlex
import warnings
import weakref
from collections.abc import Iterable, Mapping, Sequence
from ctypes import c_uint32, c_void_p
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, TypedDict, Union

from . import _callbacks, _calls, _capi, _classes, _matching, _native, _parts, _pointers, _questions, _views
from ._builder import Builder
from ._declarations import Declarations
from ._errors import IncompleteError, InputWarning, NotFoundError
from ._frames import Frame
from ._layout import BYTE_ORDERS, ByteOrder
from ._native import array, constant
from ._questions import Format, ReportOptions, Sort
from ._table import whose
from ._types import Described, Function

if TYPE_CHECKING:
    from typing_extensions import Buffer, Unpack

File = Union[str, os.PathLike[str]]


class TargetOptions(TypedDict, total=False):
    """What changes the answers for a triple."""

    compiler: str | None
    """`platform`, `clang`, `gcc` or `msvc`, or a version such as `gcc-12` or `clang-23`."""
    llvm_version: int | None
    float_abi: Literal["soft", "single", "hard"] | None
    vector_unit: Literal["sse2", "avx", "avx512", "z13"] | None
    cflags: str | Sequence[str] | None
    """A C compiler's flags, as one string that a shell would split, or as words."""


@dataclass(frozen=True)
class Target:
    triple: str
    compiler: str
    byte_order: ByteOrder
    pointer_size: int
    llvm_version: int
    data_layout: str
    llvm_features: str
    """The `target-features` of a function that is defined for the target."""
    compiler_version: int | None
    """The compiler's major version. MSVC has none."""


def _split_version(compiler: str | None) -> tuple[str | None, int]:
    """`gcc-12` as `gcc` and 12. The version 0 is the default."""
    named = re.fullmatch("(gcc|clang)-([1-9][0-9]*)", compiler) if isinstance(compiler, str) else None
    return (named[1], int(named[2])) if named else (compiler, 0)


def _path(file: File | None) -> bytes | None:
    return None if file is None else _native.encode(os.fspath(file))


def _command_line(cflags: str | Sequence[str] | None) -> str:
    return cflags if isinstance(cflags, str) else shlex.join(cflags or ())


def _source(text: str | bytes) -> tuple[bytes, int]:
    data = text.encode(errors="replace") if isinstance(text, str) else bytes(text)
    return data, len(data)


def _paths(files: Iterable[File]) -> tuple[object, int]:
    return _native.strings(map(_path, [files] if isinstance(files, (str, os.PathLike)) else files))


class Type(Described):
    """A C type. It keeps its context alive. Get one with `context["struct point"]`.

    Types of one context are equal if they are written alike. To look under typedefs, compare their `canonical`.
    """

    _context: Context

    @property
    def context(self) -> Context:
        return self._context

    @cached_property
    def _root(self) -> _parts.Part:
        return _parts.root_part(self)

    def view(self, buffer: Buffer, offset: int = 0) -> Any:
        """The record or array at `offset` in a buffer, read and written in place."""
        return _parts.aggregate(self).view(_parts.window(self, buffer, offset))

    def new(self, value: object = None, /, **fields: object) -> Any:
        """New, aligned memory that holds `value`, then `fields`, and zeros elsewhere.

        It comes as a view of a record or an array, and as a `Pointer` to anything else.
        """
        data = _parts.filled(self, value, fields)
        if isinstance(self._root, (_parts.Record, _parts.Array)):
            return self._root.view(data)
        return _pointers.Pointer(self.pointer(), data)

    def pack(self, value: object = None, /, **fields: object) -> bytes:
        """The bytes of a value: a number, a mapping of fields, a sequence of elements, or a view."""
        return bytes(_parts.filled(self, value, fields, is_temporary=True))

    def unpack(self, buffer: Buffer, offset: int = 0) -> Any:
        """The value at `offset` in a buffer, copied into numbers, dicts and lists."""
        return _views.plain(self._root.read(_parts.window(self, buffer, offset)))

    def _repr_html_(self) -> str | None:
        return self.layout._repr_html_() if self.is_record and self.is_complete else None

    @cached_property
    def _callbacks(self) -> _callbacks.Callbacks:
        return _callbacks.Callbacks(Frame(self))

    def _callback(self, function: Any, *, is_permanent: bool) -> _pointers.Pointee:
        return self._callbacks.make(function, is_permanent=is_permanent)

    def _function_at(self, address: int, hold: object) -> Any:
        return _calls.CFunction(_calls.Callee(self, address, hold=hold))

    def _check_ctypes_callback(self, callback: Any) -> None:
        _classes.check_ctypes_callback(self, callback)

    @cached_property
    def _matching_classes(self) -> weakref.WeakSet[Any]:
        return weakref.WeakSet()

    def _check_ctypes_record(self, structure: Any) -> None:
        if structure not in self._matching_classes:
            if found := _matching.mismatches(structure, self):
                advice = "if its bytes are meant, give `bytes` of it"
                raise TypeError(f"a {structure.__name__} is not a `{self}`, since {found[0]}: {advice}")
            self._matching_classes.add(structure)


class Context(Declarations[Type]):
    """The types and functions that have been described for one target, which is the host by default."""

    def __init__(
        self,
        target: str | None = None,
        *,
        compiler: str | None = None,
        llvm_version: int | None = None,
        float_abi: Literal["soft", "single", "hard"] | None = None,
        vector_unit: Literal["sse2", "avx", "avx512", "z13"] | None = None,
        cflags: str | Sequence[str] | None = None,
    ) -> None:
        compiler, compiler_version = _split_version(compiler)
        options = _capi.TargetOptions(
            compiler=constant("COMPILER_", compiler),
            compiler_version=_native.unsigned(compiler_version, 32),
            llvm_version=_native.unsigned(llvm_version or 0, 32),
            float_abi=constant("FLOAT_ABI_", float_abi),
            vector_unit=constant("VECTOR_UNIT_", vector_unit),
            cflags=_native.encode(_command_line(cflags)),
        )
        super().__init__(_native.new("context", target, options))
        self._has_all_records = False
        self._warned = 0

    def _new_type(self, number: int) -> Type:
        return Type(self, number)

    @property
    def target(self) -> Target:
        info = self._handle.get(_capi.TargetInfo(), "context_get_target")
        return Target(
            info.triple.decode(),
            _native.names("COMPILER_")[info.compiler],
            BYTE_ORDERS[info.byte_order],
            info.pointer_size_bytes,
            info.llvm_version,
            info.data_layout.decode(),
            info.llvm_features.decode(),
            info.compiler_version or None,
        )

    def __repr__(self) -> str:
        return f"<Context for {whose(self)}>"

    @property
    def define(self) -> Builder[Type]:
        """Describes types without any text, as in `context.define.struct("point", [("x", "int")])`."""
        return Builder(self)

    def add_c(
        self,
        text: str | bytes,
        file: File = "<string>",
        *,
        include_dirs: Iterable[File] = (),
        defines: Mapping[str, object] | None = None,
        sysroot: File | None = None,
        preprocessor: File | None = None,
    ) -> None:
        """Adds C declarations. Names such as `uint32_t` need none. A preprocessor runs only if it must."""
        options = _capi.PreprocessorOptions(compiler_path=_path(preprocessor), sysroot=_path(sysroot))
        options.include_directories, options.include_directory_count = _paths(include_dirs)
        macros = (name if value is None else f"{name}={value}" for name, value in (defines or {}).items())
        options.definitions, options.definition_count = _native.strings(map(_native.encode, macros))
        self._handle.call("context_preprocess_and_parse_c", *_source(text), _path(file), options)
        self._parsed.clear()
        self._warn()

    def add_json(self, text: str | bytes, file: File = "<string>") -> None:
        """Adds a JSON description. Every field stays where the description puts it."""
        self._handle.call("context_parse_json", *_source(text), _path(file))
        self._parsed.clear()
        self._warn()

    def _warn(self, stacklevel: int = 3) -> None:
        first, self._warned = self._warned, self._handle.number("context_get_warning_count")
        for index in range(first, self._warned):
            warning = _native.take_error(self._handle.get(c_void_p(), "context_get_warning", index))
            warnings.warn(str(warning), InputWarning, stacklevel=stacklevel)

    @property
    def records(self) -> tuple[Type, ...]:
        """Every defined struct and union, each after those that it holds. A binary's are all imported first."""
        with self._handle.lock:
            self._import_records()
            count = self._handle.number("context_get_record_count")
            return tuple(self._make("context_get_record", index) for index in range(count))

    def _import_records(self) -> None:
        with self._handle.lock:
            if self._debug is not None and not self._has_all_records:
                self._debug.call("debug_import_records", self._handle)
                self._has_all_records = True
                self._warn(stacklevel=4)

    def list_records(
        self,
        *,
        sort: Sort | None = None,
        match: str | None = None,
        contains: Described | str | None = None,
        points_to: Described | str | None = None,
        included: bool = False,
    ) -> tuple[Type, ...]:
        """The named records that meet every condition, as `abilayout list` finds them. `included` is its `--all`."""
        self._import_records()
        listing = self._listing(sort, match, contains, points_to, included=included)
        count = _native.function("listing_get_count")(listing)
        return tuple(self._type(listing.number("listing_get_record", index)) for index in range(count))

    def _listing(
        self,
        sort: str | None,
        match: str | None,
        contains: Described | str | None,
        points_to: Described | str | None,
        *,
        included: bool,
    ) -> _native.Handle:
        options = _capi.ListingOptions(order=constant("SORT_", sort), pattern=_native.encode(match))
        options.flags = _capi.LISTING_INCLUDED if included else 0
        if contains is not None:
            options.flags |= _capi.LISTING_CONTAINS
            options.contained_type = self._mentioned(contains)
        if points_to is not None:
            options.flags |= _capi.LISTING_POINTS_TO
            options.pointee_type = self._mentioned(points_to)
        return self._handle.new("listing", "listing_new", options)

    def _mentioned(self, described: Described | str) -> int:
        """A binary cannot import a record that it only declares, but its other records have declared that here."""
        try:
            return self._id_of(described)
        except (NotFoundError, IncompleteError):
            return self._handle.number("type_find", described)

    def report(
        self,
        records: Iterable[Described | str] | None = None,
        format: Format = "text",
        **options: Unpack[ReportOptions],
    ) -> str:
        """What `abilayout layout` prints for these records, or for all of the input's own."""
        if records is None:
            self._import_records()
            return _questions.report(self._handle, [], format, **options)
        numbers = [self._id_of(record) for record in ([records] if isinstance(records, str) else records)]
        return _questions.report(self._handle, numbers, format, **options) if numbers else ""

    @property
    def functions(self) -> tuple[Function[Type], ...]:
        """The external functions, in the order of their first declaration. `function` finds a `static` one too."""
        with self._handle.lock:
            indices = range(self._handle.number("context_get_function_count"))
            infos = (self._handle.get(_capi.FunctionInfo(), "context_get_function", index) for index in indices)
            return tuple(self.function(info.name.decode()) for info in infos)

    def to_json(
        self, *, records: Iterable[Described | str] | None = None, functions: Iterable[str] | None = None
    ) -> str:
        """The description of everything, or of just these records and external functions with the types they name."""
        if records is None and functions is None:
            return self._handle.text("context_write_json")
        numbers, names = map(self._id_of, records or ()), map(_native.encode, functions or ())
        return self._handle.text("context_write_json_of", *array(c_uint32, numbers), *_native.strings(names))

    def to_llvm(self) -> str:
        """The head of an LLVM module: the triple, the data layout, and every record's type."""
        return self._handle.text("context_write_llvm")
