"""Carries an access plan out on a buffer."""

from __future__ import annotations

import ctypes
import functools
import math
import numbers
import operator
import struct
from collections.abc import Callable
from typing import Any

from . import _capi, _native
from ._errors import OutOfRangeError
from ._layout import Access, ByteOrder
from ._memory import address_of

INTEGER_CODES = {1: "B", 2: "H", 4: "I", 8: "Q"}
FLOAT_CODES = {"half": "e", "single": "f", "double": "d"}
INTEGER_KINDS = ("unsigned", "signed", "bool", "pointer")
ORDER_CODES = {"little": "<", "big": ">"}
UNSIGNED_CTYPES: dict[int, Any] = {1: ctypes.c_uint8, 2: ctypes.c_uint16, 4: ctypes.c_uint32, 8: ctypes.c_uint64}
_SIGNED_CTYPES: dict[int, Any] = {1: ctypes.c_int8, 2: ctypes.c_int16, 4: ctypes.c_int32, 8: ctypes.c_int64}
_FLOAT_CTYPES: dict[str, Any] = {"single": ctypes.c_float, "double": ctypes.c_double}


def plain_ctype(access: Access) -> Any:
    """The type that ctypes has for a whole number, or None. A pointer is an integer."""
    if access.kind == "bool":
        return ctypes.c_bool if access.width == 8 else None
    if access.kind not in INTEGER_KINDS:
        found = _FLOAT_CTYPES.get(access.kind)
    elif access.value_width == access.width:
        found = (_SIGNED_CTYPES if access.signed else UNSIGNED_CTYPES).get(access.width // 8)
    else:
        return None
    return found and getattr(found, "__ctype_le__" if access.byte_order == "little" else "__ctype_be__")


class Bits:
    """The bytes that a field touches, and its bits among them."""

    def __init__(self, first: int, width: int, order: ByteOrder) -> None:
        self.first, self.width, self.order = first, width, order
        self.start, self.stop = self.first // 8, (self.first + self.width + 7) // 8
        self.shift = self.shift_in(self.start, self.stop)
        self.lies_on_bytes = self.first % 8 == 0 and self.width % 8 == 0

    @classmethod
    def of(cls, access: Access) -> Bits:
        before = access.shift if access.byte_order == "little" else access.bits - access.shift - access.width
        return cls(access.byte_offset * 8 + before, access.width, access.byte_order)

    def resized(self, width: int) -> Bits:
        return Bits(self.first, width, self.order)

    def lowest(self, width: int) -> Bits:
        """Its least significant bits."""
        return Bits(self.first if self.order == "little" else self.first + self.width - width, width, self.order)

    def shift_in(self, start: int, stop: int) -> int:
        """Where the field is in the integer that these bytes make."""
        return self.first - start * 8 if self.order == "little" else stop * 8 - self.first - self.width

    def load(self, data: memoryview) -> int:
        return int.from_bytes(data[self.start : self.stop], self.order) >> self.shift & (1 << self.width) - 1

    def store(self, data: memoryview, value: int) -> None:
        if not self.lies_on_bytes:
            others = int.from_bytes(data[self.start : self.stop], self.order) & ~((1 << self.width) - 1 << self.shift)
            value = others | value << self.shift
        data[self.start : self.stop] = value.to_bytes(self.stop - self.start, self.order)

    def load_bytes(self, data: memoryview) -> bytes:
        """An aggregate, as it would lie at the start of a byte."""
        if self.lies_on_bytes:
            return bytes(data[self.start : self.stop])
        spare = -self.width % 8 if self.order == "big" else 0
        return (self.load(data) << spare).to_bytes((self.width + 7) // 8, self.order)

    def store_bytes(self, data: memoryview, value: bytes) -> None:
        if self.lies_on_bytes:
            data[self.start : self.stop] = value
        else:
            spare = -self.width % 8 if self.order == "big" else 0
            self.store(data, int.from_bytes(value, self.order) >> spare & (1 << self.width) - 1)


@functools.cache
def _byte_values(shift: int, mask: int, sign: int) -> tuple[int, ...]:
    """The value of a field within one byte, for each value of that byte."""
    return tuple((byte >> shift & mask ^ sign) - sign for byte in range(256))


class Integer:
    def __init__(self, access: Access, label: str) -> None:
        self.bits, self.label, self.is_bool = Bits.of(access), label, access.kind == "bool"
        self.mask = (1 << access.value_width) - 1
        self.sign = (self.mask + 1) // 2 if access.signed else 0
        self.largest = 1 if self.is_bool else self.mask - self.sign

    def read(self, data: memoryview) -> int:
        value = (self.bits.load(data) & self.mask ^ self.sign) - self.sign
        return bool(value) if self.is_bool else value

    def number(self, value: Any) -> int:
        """The value, once it is known to fit."""
        if isinstance(value, (bytes, str)) and self.mask == 0xFF and not self.is_bool:
            if isinstance(value, str) or len(value) != 1:
                raise TypeError(
                    f"{self.label} takes a number or one byte" + ": encode the str" * isinstance(value, str)
                )
            return (value[0] ^ self.sign) - self.sign
        number = operator.index(value)
        if not -self.sign <= number <= self.largest:
            raise OutOfRangeError(f"{number} does not fit in {self.label}, which holds {-self.sign} to {self.largest}")
        return number

    def write(self, data: memoryview, value: Any) -> None:
        self.bits.store(data, self.number(value) & (1 << self.bits.width) - 1)

    def getter(self, units: Units, *, is_bit_field: bool) -> Callable[[Any], int] | None:
        """Reads from a view in few steps, since each costs a tenth of the whole. None if there is no short way."""
        bits, mask, sign = self.bits, self.mask, self.sign
        touched, first = bits.stop - bits.start, bits.start
        if touched == 1:
            numbers = _byte_values(bits.shift, mask, sign)
            values = tuple(map(bool, numbers)) if self.is_bool else numbers
            return lambda view: values[view._abl_data[first]]
        if self.is_bool or mask.bit_length() > 64:
            return None
        if not is_bit_field and touched in INTEGER_CODES and mask.bit_length() == 8 * touched:
            # A unit is faster, but not on a view's first read. So a record of plain members has none.
            code = INTEGER_CODES[touched].lower() if sign else INTEGER_CODES[touched]
            unpack = struct.Struct(f"{ORDER_CODES[bits.order]}{first}x{code}").unpack_from
            return lambda view: unpack(view._abl_data)[0]
        return units.getter(bits.lowest(mask.bit_length()), bool(sign))


class Units:
    """Reads the bit-fields of one record that span several bytes, since Python shifts and masks too slowly.

    ctypes does get a bit-field right that is alone in its unit. So each has such a struct, and all those are anonymous
    members of one union, which a view lays over its bytes when it first reads one.
    """

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._members: list[tuple[str, Any]] = []

    def getter(self, bits: Bits, is_signed: bool) -> Callable[[Any], int]:
        touched, units = bits.stop - bits.start, "(view._abl_units or attach(view))"
        if size := next((size for size in INTEGER_CODES if touched <= size <= self._limit), None):
            value = f"{units}.{self._add(bits, min(bits.start, self._limit - size), size, is_signed)}"
        else:
            # It has 9 bytes, or the record is shorter than any unit. One unit starts where it does, and one ends there.
            size = max(size for size in INTEGER_CODES if size <= touched)
            split, is_big = 8 * (bits.start + size), bits.order == "big"
            head, tail = bits.resized(split - bits.first), Bits(split, bits.first + bits.width - split, bits.order)
            first = self._add(head, bits.start, size, is_signed and is_big)
            second = self._add(tail, bits.stop - size, size, is_signed and not is_big)
            low, high, shift = (second, first, tail.width) if is_big else (first, second, head.width)
            value = f"(units := {units}).{low} + (units.{high} << {shift})"
        getter: Callable[[Any], int] = eval(f"lambda view: {value}", {"attach": self._attach})
        return getter

    def _add(self, bits: Bits, start: int, size: int, is_signed: bool) -> str:
        name, before = f"bits{len(self._members)}", bits.first - 8 * start
        unit = (_SIGNED_CTYPES if is_signed else UNSIGNED_CTYPES)[size]
        fields = [("gap", ctypes.c_char * start), *[("before", unit, before)] * (before > 0), (name, unit, bits.width)]
        base: Any = ctypes.BigEndianStructure if bits.order == "big" else ctypes.LittleEndianStructure
        holder = type(base)("Unit", (base,), {"_pack_": 1, "_layout_": "ms", "_fields_": fields})
        self._members.append((f"unit{len(self._members)}", holder))
        return name

    @functools.cached_property
    def _union(self) -> Any:
        return type("Units", (ctypes.Union,), {"_anonymous_": list(dict(self._members)), "_fields_": self._members})

    def _attach(self, view: Any) -> Any:
        view._abl_units = self._union.from_address(address_of(view._abl_data))
        return view._abl_units


class Float:
    """`struct` converts IEEE's usual formats, and the library the others."""

    def __init__(self, access: Access, label: str) -> None:
        self.bits, self.label, self.size = Bits.of(access), label, access.width // 8
        code = FLOAT_CODES.get(access.kind)
        self.format = struct.Struct(ORDER_CODES[access.byte_order] + code) if code else None
        self.plan = _capi.Access(
            unit_bits=access.width,
            width_bits=access.width,
            value_width_bits=access.value_width,
            align_bytes=1,
            value_kind=_native.constant("VALUE_", access.kind),
            byte_order=_native.constant("ORDER_", access.byte_order),
        )

    def _decode(self, encoded: bytes) -> float:
        if self.format:
            return float(self.format.unpack(encoded)[0])
        binary64 = _native.get(ctypes.c_uint64(), "access_read_float", self.plan, encoded, self.size)
        return float(struct.unpack("d", binary64)[0])

    def _encode(self, value: float) -> bytes:
        if self.format:
            return self.format.pack(value)
        encoded = ctypes.create_string_buffer(self.size)
        _native.call("access_write_float", self.plan, encoded, self.size, *struct.unpack("Q", struct.pack("d", value)))
        if math.isinf(self._decode(encoded.raw)) and not math.isinf(value):
            raise OverflowError
        return encoded.raw

    def read(self, data: memoryview) -> float:
        return self._decode(self.bits.load_bytes(data))

    def _encoded(self, value: Any) -> bytes:
        if not isinstance(value, (float, int, numbers.Number)):
            raise TypeError(f"{self.label} takes a number, not {type(value).__name__}")
        try:
            return self._encode(float(value))  # type: ignore[arg-type]
        except OverflowError:
            raise OutOfRangeError(f"{value} is too large for {self.label}") from None

    def number(self, value: Any) -> float:
        """The value as this format rounds it."""
        return self._decode(self._encoded(value))

    def write(self, data: memoryview, value: Any) -> None:
        self.bits.store_bytes(data, self._encoded(value))

    def getter(self, _: Units, *, is_bit_field: bool) -> Callable[[Any], float] | None:
        if not (self.format and self.bits.lies_on_bytes):
            return None
        unpack, start = self.format.unpack_from, self.bits.start
        return lambda view: unpack(view._abl_data, start)[0]
