"""Strings of `wchar_t`, `char16_t` and `char32_t`, whose type says their encoding: UTF-16 or UTF-32."""

from __future__ import annotations

import itertools
from collections.abc import Iterable

from . import _capi
from ._types import Described

UNIT_CODES = {2: "H", 4: "I"}
_NAMES = ("wchar_t", "char16_t", "char32_t")


def is_wide(described: Described) -> bool:
    """In C these are integers, so only a typedef's name tells."""
    if described.kind != "integer" or described.size not in UNIT_CODES:
        return False
    while described.name.split()[-1] not in _NAMES:
        if described._info.aliased_type == _capi.TYPE_NONE:
            return False
        described = described._context._type(described._info.aliased_type)
    return True


def code_units(text: str, size: int) -> list[int]:
    encoded = text.encode(f"utf-{8 * size}-le", "surrogatepass")
    return [int.from_bytes(encoded[at : at + size], "little") for at in range(0, len(encoded), size)]


def wide_string(units: Iterable[int], size: int) -> str:
    """The text before the first NUL. No later unit is read."""
    encoded = b"".join((unit % (1 << 8 * size)).to_bytes(size, "little") for unit in itertools.takewhile(bool, units))
    return encoded.decode(f"utf-{8 * size}-le", "surrogatepass")
