"""Contexts made from C, JSON and binaries."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from ctypes import c_void_p
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict

from . import _capi, _native
from ._context import Context, File, TargetOptions, _command_line, _path, _paths, _source
from ._errors import FileError, MissingFileError

if TYPE_CHECKING:
    from typing_extensions import Unpack


class PreprocessorOptions(TypedDict, total=False):
    """How to preprocess C that has `#include` or `#define`."""

    include_dirs: Iterable[File]
    defines: Mapping[str, object]
    sysroot: File | None
    preprocessor: File | None


class Options(TargetOptions, PreprocessorOptions, total=False):
    pass


def _existing(file: File) -> File:
    try:
        Path(file).stat()
    except FileNotFoundError as cause:
        raise MissingFileError(f"cannot read {file}: {cause.strerror}") from None
    except (OSError, ValueError) as cause:
        raise FileError(f"cannot read {file!r}: {cause}") from None
    return file


def from_c(
    text: str | bytes, target: str | None = None, *, file: File = "<string>", **options: Unpack[Options]
) -> Context:
    """A context with these C declarations. The options are those of `Context` and of `Context.add_c`.

    Without `target`, a comment `// target: TRIPLE` at the top gives it.
    """
    if target is None:
        target = _native.text("target_read_c", *_source(text), _path(file)) or None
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
    """An input's own options hold where the user gave none, and its flags come before the user's."""
    chosen: dict[str, Any] = dict(given)
    for name, prefix in [("compiler", "COMPILER_"), ("float_abi", "FLOAT_ABI_"), ("vector_unit", "VECTOR_UNIT_")]:
        if getattr(own, name) and not chosen.get(name):
            chosen[name] = _native.names(prefix)[getattr(own, name)]
    if own.compiler_version and not given.get("compiler"):
        # Where the compiler is the platform's, only clang has a version here.
        chosen["compiler"] = f"{chosen.get('compiler') or 'clang'}-{own.compiler_version}"
    if own.cflags:
        chosen["cflags"] = f"{own.cflags.decode()} {_command_line(given.get('cflags'))}"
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


def from_binary(
    file: File, target: str | None = None, *, debug_dirs: Iterable[File] = (), **options: Unpack[TargetOptions]
) -> Context:
    """A context for a binary's own target, which imports each type from its debug information when it is asked for.

    `target` names another system on the same architecture, and sets aside the options that the file is marked with.
    Separate debug files are looked for in `debug_dirs`, then in /usr/lib/debug.
    """
    search = _capi.DebugOptions()
    search.directories, search.directory_count = _paths(debug_dirs)
    debug = _native.new("debug", _path(_existing(file)), search)
    own = _capi.TargetOptions()
    if target is None:
        target = _native.function("debug_get_triple")(debug).decode()
        debug.get(own, "debug_get_target_options")
    context = _new_context(target, own, options)
    context._debug = debug
    return context


def target_of(binary: File) -> str:
    """The triple of a binary, which need not have debug information."""
    return _native.text("debug_read_triple", _path(_existing(binary)))


def targets() -> tuple[str, ...]:
    """The supported triples."""
    return tuple(_native.text("target_get_triple", index) for index in range(_native.function("target_get_count")()))
