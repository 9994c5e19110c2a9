"""Contexts, and the ways to fill them."""

from __future__ import annotations

import os
import re
import warnings
from collections.abc import Iterable, Mapping
from ctypes import c_uint32, c_void_p
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypedDict, Union

from . import _capi, _native
from ._builder import Builder
from ._errors import AmbiguousError, Error, FileError, InputWarning, InvalidError, MissingFileError, NotFoundError
from ._layout import BYTE_ORDERS, ByteOrder
from ._native import array, constant
from ._types import Function, Type, find_function

if TYPE_CHECKING:
    from typing_extensions import Unpack

File = Union[str, os.PathLike[str]]


class TargetOptions(TypedDict, total=False):
    """What changes the answers for a triple."""

    compiler: Literal["clang", "gcc"] | None
    llvm_version: int | None
    float_abi: Literal["soft", "single", "hard"] | None
    vector_unit: Literal["sse2", "avx", "avx512", "z13"] | None


class PreprocessorOptions(TypedDict, total=False):
    """How to preprocess C that has `#include` or `#define`."""

    include_dirs: Iterable[File]
    defines: Mapping[str, object]
    sysroot: File | None
    preprocessor: File | None


class Options(TargetOptions, PreprocessorOptions, total=False):
    pass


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


def _path(file: File | None) -> bytes | None:
    return None if file is None else _native.encode(os.fspath(file))


def _existing(file: File) -> File:
    try:
        Path(file).stat()
    except FileNotFoundError as cause:
        raise MissingFileError(f"cannot read {file}: {cause.strerror}") from None
    except (OSError, ValueError) as cause:
        raise FileError(f"cannot read {file!r}: {cause}") from None
    return file


def _source(text: str | bytes) -> tuple[bytes, int]:
    data = text.encode(errors="replace") if isinstance(text, str) else bytes(text)
    return data, len(data)


def _paths(files: Iterable[File]) -> tuple[object, int]:
    return _native.strings(map(_path, [files] if isinstance(files, (str, os.PathLike)) else files))


class Context:
    """The types and functions that have been described for one target, which is the host by default."""

    def __init__(
        self,
        target: str | None = None,
        *,
        compiler: Literal["clang", "gcc"] | None = None,
        llvm_version: int | None = None,
        float_abi: Literal["soft", "single", "hard"] | None = None,
        vector_unit: Literal["sse2", "avx", "avx512", "z13"] | None = None,
    ) -> None:
        options = _capi.TargetOptions(
            compiler=constant("COMPILER_", compiler),
            llvm_version=_native.unsigned(llvm_version or 0, 32),
            float_abi=constant("FLOAT_ABI_", float_abi),
            vector_unit=constant("VECTOR_UNIT_", vector_unit),
        )
        self._handle = _native.new("context", target, options)
        self._options = TargetOptions(
            compiler=compiler, llvm_version=llvm_version, float_abi=float_abi, vector_unit=vector_unit
        )
        self._types: dict[int, Type] = {}
        # The library makes a new type whenever it is asked, so these keep it from growing.
        self._parsed: dict[str, Type] = {}
        self._derived: dict[tuple[object, ...], Type] = {}
        self._debug: _native.Handle | None = None
        self._has_all_records = False
        self._warned = 0

    @property
    def target(self) -> Target:
        info = self._handle.get(_capi.TargetInfo(), "context_get_target")
        return Target(
            info.triple.decode(),
            self._options["compiler"] or "clang",
            BYTE_ORDERS[info.byte_order],
            info.pointer_size_bytes,
            info.llvm_version,
            info.data_layout.decode(),
            info.llvm_features.decode(),
        )

    def __repr__(self) -> str:
        return f"<Context for {self.target.triple}>"

    @property
    def define(self) -> Builder:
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

    def _warn(self) -> None:
        first, self._warned = self._warned, self._handle.number("context_get_warning_count")
        for index in range(first, self._warned):
            warning = _native.take_error(self._handle.get(c_void_p(), "context_get_warning", index))
            warnings.warn(str(warning), InputWarning, stacklevel=3)

    def _type(self, number: int) -> Type:
        return self._types.get(number) or self._types.setdefault(number, Type(self, number))

    def _make(self, function: str, *arguments: object) -> Type:
        return self._type(self._handle.number(function, *arguments))

    def _derive(self, function: str, *numbers: int) -> Type:
        key = function, *numbers
        return self._derived.get(key) or self._derived.setdefault(key, self._make(function, *numbers))

    def _id_of(self, described: Type | str) -> int:
        found = self[described] if isinstance(described, str) else described
        if found.context is not self:
            raise InvalidError(f"`{found}` belongs to another context")
        return found._id

    def _find(self, name: str) -> Type:
        if self._debug is None:
            return self._make("type_find", name)
        with self._handle.lock:
            return self._type(self._debug.number("debug_import_type", self._handle, name))

    def _look_up(self, name: str, *, declares: bool = False) -> Type:
        try:
            return self._find(name)
        except NotFoundError as missing:
            # As a type name, this would declare the tag.
            if re.fullmatch(r"\s*(struct|union|enum)\s+\w+\s*", name):
                raise
            try:
                return self._parsed.get(name) or self._parsed.setdefault(name, self._parse(name, declares))
            except Error as malformed:
                raise (missing if re.fullmatch(r"[\w:]+", name) else malformed) from None

    def _parse(self, name: str, declares: bool) -> Type:
        if not declares:
            if "{" in name:
                raise InvalidError(f"`{name}` would define a type: use `add_c`")
            for keyword, tag in re.findall(r"\b(struct|union|enum)\s+([\w$]+)", name):
                self._find(f"{keyword} {tag}")
        # A binary's types are imported by name.
        if self._debug is not None and (held := re.fullmatch(r"(.+?)\s*(\[\w*\]|\*)", name)):
            self[held[1]]
        return self._make("type_parse", name)

    def __getitem__(self, name: str) -> Type:
        """A type by any C type name, such as `struct point`, `size_t` or `const char *[3]`, or by its tag alone.

        It declares and defines nothing, so each tag in the name must be known.
        """
        return self._look_up(name)

    def __contains__(self, name: object) -> bool:
        try:
            return isinstance(name, str) and bool(self[name])
        except (Error, UnicodeError) as failure:
            return isinstance(failure, AmbiguousError)

    __iter__ = None

    @property
    def records(self) -> tuple[Type, ...]:
        """Every defined struct and union, each after those that it holds. A binary's are all imported first."""
        with self._handle.lock:
            if self._debug is not None and not self._has_all_records:
                self._debug.call("debug_import_records", self._handle)
                self._has_all_records = True
                self._warn()
            count = self._handle.number("context_get_record_count")
            return tuple(self._make("context_get_record", index) for index in range(count))

    def function(self, name: str) -> Function:
        return find_function(self, name)

    @property
    def functions(self) -> tuple[Function, ...]:
        """The external functions, in the order of their first declaration. `function` finds a `static` one too."""
        with self._handle.lock:
            indices = range(self._handle.number("context_get_function_count"))
            infos = (self._handle.get(_capi.FunctionInfo(), "context_get_function", index) for index in indices)
            return tuple(self.function(info.name.decode()) for info in infos)

    def to_json(self, *, records: Iterable[Type | str] | None = None, functions: Iterable[str] | None = None) -> str:
        """The description of everything, or of just these records and external functions with the types they name."""
        if records is None and functions is None:
            return self._handle.text("context_write_json")
        numbers, names = map(self._id_of, records or ()), map(_native.encode, functions or ())
        return self._handle.text("context_write_json_of", *array(c_uint32, numbers), *_native.strings(names))

    def to_llvm(self) -> str:
        """The head of an LLVM module: the triple, the data layout, and every record's type."""
        return self._handle.text("context_write_llvm")


def from_c(
    text: str | bytes, target: str | None = None, *, file: File = "<string>", **options: Unpack[Options]
) -> Context:
    """A context with these C declarations. The options are those of `Context` and of `Context.add_c`.

    Without `target`, a first line `// target: TRIPLE` gives it.
    """
    if target is None and (named := re.match(rb"(?:\xef\xbb\xbf)?\s*// target:([^\r\n]*)", _source(text)[0])):
        target = named[1].decode(errors="replace").strip()
    rest: dict[str, Any] = dict(options)
    context = Context(target, **{name: rest.pop(name) for name in TargetOptions.__annotations__ if name in rest})
    context.add_c(text, file, **rest)
    return context


def from_header(file: File, target: str | None = None, **options: Unpack[Options]) -> Context:
    """As `from_c`, for a file."""
    path = Path(_existing(file))
    try:
        text = path.read_bytes()
    except OSError as cause:
        raise FileError(f"cannot read {file}: {cause.strerror}") from None
    return from_c(text, target, file=file, **options)


def _new_context(target: str | None, own: _capi.TargetOptions, given: TargetOptions) -> Context:
    """An input's own options hold where the user gave none."""
    chosen: dict[str, Any] = dict(given)
    for name, prefix in [("compiler", "COMPILER_"), ("float_abi", "FLOAT_ABI_"), ("vector_unit", "VECTOR_UNIT_")]:
        if getattr(own, name) and not chosen.get(name):
            chosen[name] = _native.names(prefix)[getattr(own, name)]
    return Context(target, **chosen)


def from_json(text: str | bytes, target: str | None = None, **options: Unpack[TargetOptions]) -> Context:
    """A context with a JSON description, for the target that the description names unless another is given."""
    own = _capi.TargetOptions()
    if target is None:
        triple = c_void_p()
        _native.call("target_read_json", *_source(text), "<string>", triple, own)
        target = _native.take_text(triple) or None
    context = _new_context(target, own, options)
    context.add_json(text)
    return context


def from_binary(file: File, *, debug_dirs: Iterable[File] = (), **options: Unpack[TargetOptions]) -> Context:
    """A context for a binary's own target, which imports each type from its debug information when it is asked for.

    Separate debug files are looked for in `debug_dirs`, then in /usr/lib/debug.
    """
    search = _capi.DebugOptions()
    search.directories, search.directory_count = _paths(debug_dirs)
    debug = _native.new("debug", _path(_existing(file)), search)
    own = debug.get(_capi.TargetOptions(), "debug_get_target_options")
    context = _new_context(_native.function("debug_get_triple")(debug).decode(), own, options)
    context._debug = debug
    return context


def target_of(binary: File) -> str:
    """The triple of a binary, which need not have debug information."""
    return _native.text("debug_read_triple", _path(_existing(binary)))


def targets() -> tuple[str, ...]:
    """The supported triples."""
    return tuple(_native.text("target_get_triple", index) for index in range(_native.function("target_get_count")()))
