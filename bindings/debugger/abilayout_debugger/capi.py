"""The part of abilayout.h that the command uses."""

import ctypes
import ctypes.util
import functools
import os
import sys
import weakref
from ctypes import byref, c_char_p, c_size_t, c_uint32, c_uint64, c_void_p
from pathlib import Path
from typing import Any, TypeVar

STATUS_SYNTAX = 2
STATUS_AMBIGUOUS = 10
STATUS_NO_DEBUG_INFO = 11
TYPE_CHAR = 2
TYPE_NONE = 0xFFFF_FFFF
KIND_BOOL, KIND_FLOAT, KIND_POINTER, KIND_COMPLEX, KIND_VECTOR, KIND_ATOMIC = 1, 4, 5, 6, 7, 8
KIND_ARRAY, KIND_STRUCT, KIND_UNION, KIND_ENUM = 9, 10, 11, 12
FIELD_BIT_FIELD, FIELD_BASE, FIELD_DISCRIMINANT = 1, 4, 8
TRAIT_SIGNED = 8
COUNT_FLEXIBLE = 0xFFFF_FFFF_FFFF_FFFF


class Error(Exception):
    """Something to tell the user, with the library's status if it came from there."""

    def __init__(self, message: str, status: int = 0) -> None:
        super().__init__(message)
        self.status = status


class Struct(ctypes.Structure):
    def __init__(self, **fields: object) -> None:
        super().__init__(ctypes.sizeof(self), **fields)


def _fields(wide: str = "", narrow: str = "", text: str = "") -> list[tuple[str, Any]]:
    """Most structs are 64-bit fields, then 32-bit fields, then a string and its length."""
    numbers = [(name, c_uint64) for name in ["struct_size", *wide.split()]]
    strings = [(text, c_char_p), (f"{text}_length_bytes", c_size_t)] if text else []
    return [*numbers, *((name, c_uint32) for name in narrow.split()), *strings]


class TypeInfo(Struct):
    _fields_ = _fields(
        "size_bytes align_bytes count width_bits", "kind traits canonical_type inner_type aliased_type convention"
    )


class FieldInfo(Struct):
    _fields_ = _fields("offset_bits size_bits storage_offset_bits", "field_type flags llvm_index variant", "name")


class Enumerator(Struct):
    _fields_ = _fields("value_low value_high", text="name")


class Place(Struct):
    _fields_ = _fields("offset_bits size_bits", "root_type reserved", "path")


class PlaceInfo(Struct):
    _fields_ = _fields(
        "offset_bits size_bits gep_remainder_bytes", "member_type gep_index_count run_time_index_count is_volatile"
    )


class Access(Struct):
    _fields_ = _fields(
        "offset_bytes unit_bits shift_bits width_bits value_width_bits mask_low mask_high align_bytes",
        "value_kind is_signed byte_order is_swapped",
    )


class CoverItem(Struct):
    _fields_ = _fields("offset_bits size_bits", "member_type is_hole", "path")


class Position(Struct):
    _fields_ = (*_fields(narrow="line column"), ("file_name", c_char_p), ("excerpt", c_char_p))


class PreprocessorOptions(Struct):
    _fields_ = (
        *_fields(),
        ("compiler_path", c_char_p),
        ("sysroot", c_char_p),
        ("include_directories", ctypes.POINTER(c_char_p)),
        ("include_directory_count", c_size_t),
        ("definitions", ctypes.POINTER(c_char_p)),
        ("definition_count", c_size_t),
    )


@functools.cache
def library() -> ctypes.CDLL:
    """The one that ABILAYOUT_LIBRARY names, or the newest that cargo built in this tree, or an installed one."""
    name = {"darwin": "libabilayout.dylib", "win32": "abilayout.dll"}.get(sys.platform, "libabilayout.so")
    built = (Path(__file__).resolve().parents[3] / "target").glob(f"*/{name}")
    newest = max(built, key=lambda path: path.stat().st_mtime, default=None)
    path = os.environ.get("ABILAYOUT_LIBRARY") or newest or ctypes.util.find_library("abilayout") or name
    try:
        loaded = ctypes.CDLL(str(path))
        loaded.abl_debug_get_triple.restype = c_char_p
    except (OSError, AttributeError) as cause:
        raise Error(f"{cause}\nRun `cargo build --release`, or set ABILAYOUT_LIBRARY to the library.") from None
    loaded.abl_error_get_message.restype = c_char_p
    loaded.abl_text_get_data.restype = c_char_p
    loaded.abl_cover_get_count.restype = c_size_t
    return loaded


def message_of(error: c_void_p) -> str:
    """Frees an error, and returns its message and position."""
    position = Position()
    library().abl_error_get_position(error, byref(position))
    place = f"{position.file_name.decode()}:{position.line}:{position.column}: " if position.line else ""
    message: str = place + library().abl_error_get_message(error).decode()
    library().abl_error_free(error)
    return message


def call(function: str, *arguments: object) -> None:
    """Calls a function that can fail. A plain `int` is passed as 32 bits."""
    error = c_void_p()
    converted = [each.encode() if isinstance(each, str) else each for each in arguments]
    status = getattr(library(), f"abl_{function}")(*converted, byref(error))
    if status != 0:
        raise Error(message_of(error), status)


Output = TypeVar("Output", bound="Struct | ctypes._SimpleCData[Any]")


def get(output: Output, function: str, *arguments: object) -> Output:
    """Calls a function whose last argument is its output."""
    call(function, *arguments, byref(output))
    return output


def new(noun: str, *arguments: object) -> c_void_p:
    """A handle that is freed with the Python object."""
    handle = get(c_void_p(), f"{noun}_new", *arguments)
    weakref.finalize(handle, getattr(library(), f"abl_{noun}_free"), c_void_p(handle.value))
    return handle


def text(function: str, *arguments: object) -> str:
    handle = get(c_void_p(), function, *arguments)
    contents: str = library().abl_text_get_data(handle).decode()
    library().abl_text_free(handle)
    return contents
