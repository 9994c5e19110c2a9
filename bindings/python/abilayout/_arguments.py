"""Checks Python's values, and makes numbers and memory of them for a call or for a callback's result."""

from __future__ import annotations

import ctypes
import numbers
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from ._compatible import is_byte
from ._errors import Error, InvalidError
from ._frames import Frame, Value
from ._keeping import Loan, kept_by
from ._memory import CTYPES_POINTERS, Region, has_nul
from ._parts import converted, filled
from ._pointers import Pointer, bytes_of
from ._types import Described
from ._views import ArrayView, View

Converter = Callable[[Any, Loan], Any]
"""Gives a number or memory, and adds to the loan what that points to."""

# The `struct` module's codes, which are also ctypes'.
_NUMBER_TYPES = {
    **{"b": "signed char", "h": "short", "i": "int", "l": "long", "q": "long long"},
    **{"B": "unsigned char", "H": "unsigned short", "I": "unsigned", "L": "unsigned long", "Q": "unsigned long long"},
    **{"?": "_Bool", "f": "float", "d": "double", "g": "long double"},
}
_LARGEST_FLOATS = {ctypes.c_float: 3.4e38, ctypes.c_double: 1.7e308}


class Doubt(NamedTuple):
    """What only the other arguments can excuse: a pointer to a buffer's end, or characters that may have no NUL."""

    label: str
    argument: int
    check: Any
    value: object
    address: int
    region: Region


def labelled(error: Exception, label: str) -> Exception:
    return type(error)(f"{label}: {error}")


def converter(value: Value, index: int, label: str) -> Converter:
    if value.declared._is_transparent_union:
        return _transparent_converter(value.declared, index, label)
    if value.declared.kind == "pointer":
        return _pointer_converter(value.declared, index, label)
    return _number_converter(value.declared, label) if value.ctype else _memory_converter(value.declared, label)


def needs_converter(value: Value, name: str, *, takes_bytes: bool = False) -> str:
    """An expression that is false where the variable of this name is already what its converter would give."""
    declared = value.declared
    if declared.kind == "pointer":
        check = declared._root.check
        is_ready = takes_bytes and value.is_word and check.is_const and not check.count
        return f"type({name}) is not bytes" if is_ready else "True"
    if declared.kind in ("integer", "enum", "bool") and value.ctype:
        codec = declared._root.codec
        return f"type({name}) is not int or not {-codec.sign} <= {name} <= {codec.largest}"
    if value.ctype in _LARGEST_FLOATS and value.ctype is declared._root.ctype:
        largest = _LARGEST_FLOATS[value.ctype]
        return f"type({name}) is not float or not {-largest} <= {name} <= {largest}"
    return "True"


def _number_converter(declared: Described, label: str) -> Converter:
    codec = declared._root.codec

    def convert(value: Any, _: Loan) -> Any:
        try:
            if value is None:
                raise TypeError(f"None is not a `{declared}`")
            return codec.number(value.value if isinstance(value, ctypes._SimpleCData) else value)
        except (TypeError, Error) as error:
            raise labelled(error, label) from None

    return convert


def _pointer_converter(declared: Described, index: int, label: str) -> Converter:
    check = declared._root.check

    def convert(value: Any, loan: Loan) -> int:
        try:
            address, region = check.accept(value)
        except (TypeError, Error) as error:
            raise labelled(error, label) from None
        if region is not None:
            loan.add(region, value)
            if isinstance(value, Pointer):
                is_doubtful = check.count and region.room(address) == 0
            else:
                is_doubtful = check.may_be_string and not isinstance(value, (bytes, bytearray, *CTYPES_POINTERS))
            if is_doubtful:
                loan.doubts = [*loan.doubts, Doubt(label, index, check, value, address, region)]
        return address  # type: ignore[no-any-return]

    return convert


def _memory_converter(declared: Described, label: str) -> Converter:
    def convert(value: Any, loan: Loan) -> memoryview:
        try:
            data = converted(declared, value)
        except (TypeError, Error) as error:
            raise labelled(error, label) from None
        for region in kept_by(data).values():
            loan.add(region)
        return data

    return convert


def _transparent_converter(union: Described, index: int, label: str) -> Converter:
    """A transparent union takes what the first of its members that can does, or a value of its own."""
    own, types = _memory_converter(union, label), [field.type for field in union.layout.fields]
    members = [
        _pointer_converter(it, index, label) if it.kind == "pointer" else _memory_converter(it, label) for it in types
    ]

    def convert(value: Any, loan: Loan) -> Any:
        held = getattr(type(value), "_abl_part", None)
        if isinstance(value, Mapping) or (held is not None and held.type.canonical is union.canonical):
            return own(value, loan)
        errors = []
        for member_type, member in zip(types, members):
            try:
                found = member(value, loan)
            except (TypeError, Error) as error:
                errors.append(error)
            else:
                data = bytes(filled(member_type, found, {}) if isinstance(found, int) else found)
                return filled(union, data[: union.size].ljust(union.size, b"\0"), {})
        raise errors[0] if errors else TypeError(f"`{union}` has no member")

    return convert


def resolve_doubts(frame: Frame, values: Sequence[object], loan: Loan) -> None:
    for label, index, check, value, address, region in loan.doubts:
        if region.owner is None or sum(each.owner is region.owner for each in loan) > 1:
            # Two pointers into one buffer are the ends of a range.
            continue
        try:
            if isinstance(value, Pointer):
                if check.pointee.is_complete:
                    check.check_room(address, 0)
                continue
            size = bytes_of(value).nbytes
            others = [each for at, each in enumerate(zip(frame.arguments, values)) if at != index]
            ends = range(address, address + size + 1)
            has_length = any(_may_give_length(it.type, given, ends) for it, given in others)
            if not (has_length or has_nul(region, address, size)):
                advice = "pass `bytes` of it, or a `Pointer` if it is not a string"
                raise InvalidError(f"the buffer has no NUL, and no other argument can be its length: {advice}")
        except Error as error:
            raise labelled(error, label) from None


def _may_give_length(described: Described, value: object, ends: range) -> bool:
    """Whether an argument can tell C to stop at one of these addresses."""
    if described.kind == "integer" and isinstance(value, int):
        return 0 <= value < len(ends) or value in ends
    if described.kind != "pointer":
        return described.kind != "float"
    is_end = isinstance(value, int) and value in ends
    return is_end or bool(value and described.inner.kind != "pointer" and not is_byte(described.inner))


def obvious_type(value: Any) -> str:
    """The type of an argument for `...`. It must depend only on the value's class."""
    if isinstance(value, Pointer):
        return "const void *"
    if isinstance(value, (View, ctypes.Structure, ctypes.Union)):
        raise TypeError("a record could go by address or by value: give `Pointer.to(view)`, or use `variadic`")
    if isinstance(value, ArrayView) and value._abl_part.type.kind != "array":
        raise TypeError("a vector could go by address or by value: give `Pointer.to(view)`, or use `variadic`")
    if isinstance(value, ctypes._SimpleCData) and value._type_ in _NUMBER_TYPES:  # type: ignore[attr-defined]
        return _NUMBER_TYPES[value._type_]  # type: ignore[attr-defined]
    if isinstance(value, numbers.Integral):
        return "long long"
    if isinstance(value, float):
        return "double"
    is_other = isinstance(value, (numbers.Number, ctypes._SimpleCData)) or callable(value)
    if is_other and not (isinstance(value, CTYPES_POINTERS) or hasattr(type(value), "_abl_pointer")):
        raise TypeError(f"the C type of a {type(value).__name__} is not obvious: name it with `variadic`")
    return "const void *"
