"""Carries an access plan out on a buffer."""

from __future__ import annotations

import functools
import math
import numbers
import operator
import struct
from collections.abc import Callable
from ctypes import c_uint64, create_string_buffer
from typing import Any

from . import _capi, _native
from ._errors import OutOfRangeError
from ._layout import Access, ByteOrder

INTEGER_CODES = {1: "B", 2: "H", 4: "I", 8: "Q"}
FLOAT_CODES = {"half": "e", "single": "f", "double": "d"}
INTEGER_KINDS = ("unsigned", "signed", "bool", "pointer")
ORDER_CODES = {"little": "<", "big": ">"}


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
def _shares(shift: int, mask: int, sign: int) -> tuple[int, ...]:
    """What each value of one byte adds to a field that lies `shift` bits up from that byte."""
    moved = ((byte << 16 >> shift + 16) & mask for byte in range(256))
    return tuple(share - 2 * (share & sign) for share in moved)


class Integer:
    def __init__(self, access: Access, label: str) -> None:
        self.bits, self.label, self.is_bool = Bits.of(access), label, access.kind == "bool"
        self.mask = (1 << access.value_width) - 1
        self.sign = (self.mask + 1) // 2 if access.signed else 0
        self.largest = 1 if self.is_bool else self.mask - self.sign

    def read(self, data: memoryview) -> int:
        value = (self.bits.load(data) & self.mask ^ self.sign) - self.sign
        return bool(value) if self.is_bool else value

    def write(self, data: memoryview, value: Any) -> None:
        number = operator.index(value)
        if not -self.sign <= number <= self.largest:
            raise OutOfRangeError(f"{number} does not fit in {self.label}, which holds {-self.sign} to {self.largest}")
        self.bits.store(data, number & (1 << self.bits.width) - 1)

    def getter(self, limit: int) -> Callable[[Any], int] | None:
        """Reads from a view in few steps, since each costs a tenth of the whole. None if there is no short way."""
        bits, mask, sign = self.bits, self.mask, self.sign
        touched, first, last = bits.stop - bits.start, bits.start, bits.stop - 1
        if touched <= 2 and not self.is_bool:
            one, two = (_shares(bits.shift_in(byte, byte + 1), mask, sign) for byte in (first, last))
            if touched == 1:
                return lambda view: one[view._abl_data[first]]
            return lambda view: one[(data := view._abl_data)[first]] + two[data[last]]
        size = next((size for size in INTEGER_CODES if touched <= size <= limit), None)
        if size is None:
            return None
        start = min(first, limit - size)
        shift, code = bits.shift_in(start, start + size), INTEGER_CODES[size]
        is_whole = mask.bit_length() == 8 * size
        unpack = struct.Struct(f"{ORDER_CODES[bits.order]}{start}x{code.lower() if sign else code}").unpack_from
        if self.is_bool:
            return lambda view: unpack(view._abl_data)[0] >> shift & mask != 0
        if is_whole:
            return lambda view: unpack(view._abl_data)[0]
        if sign:
            return lambda view: (unpack(view._abl_data)[0] >> shift & mask ^ sign) - sign
        return lambda view: unpack(view._abl_data)[0] >> shift & mask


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
        binary64 = _native.get(c_uint64(), "access_read_float", self.plan, encoded, self.size)
        return float(struct.unpack("d", binary64)[0])

    def _encode(self, value: float) -> bytes:
        if self.format:
            return self.format.pack(value)
        encoded = create_string_buffer(self.size)
        _native.call("access_write_float", self.plan, encoded, self.size, *struct.unpack("Q", struct.pack("d", value)))
        if math.isinf(self._decode(encoded.raw)) and not math.isinf(value):
            raise OverflowError
        return encoded.raw

    def read(self, data: memoryview) -> float:
        return self._decode(self.bits.load_bytes(data))

    def write(self, data: memoryview, value: Any) -> None:
        if not isinstance(value, numbers.Number):
            raise TypeError(f"{self.label} takes a number, not {type(value).__name__}")
        try:
            encoded = self._encode(float(value))  # type: ignore[arg-type]
        except OverflowError:
            raise OutOfRangeError(f"{value} is too large for {self.label}") from None
        self.bits.store_bytes(data, encoded)

    def getter(self, limit: int) -> Callable[[Any], float] | None:
        if not (self.format and self.bits.lies_on_bytes):
            return None
        unpack, start = self.format.unpack_from, self.bits.start
        return lambda view: unpack(view._abl_data, start)[0]
