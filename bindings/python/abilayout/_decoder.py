"""Shows the bytes of an object as its type says, for the debuggers' command."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ._cpp import Base
from ._errors import Error
from ._layout import Field
from ._parts import Array, Part, Record, Scalar
from ._text import printable
from ._types import Described

# Decoding stops at these, and says so.
ELEMENTS = 64
CHARACTERS = 256
DEPTH = 64
VALUES = 20_000

# Gives the bytes at an address of the program.
Read = Callable[[int, int], bytes]


def _constant_name(enum: Described, number: int) -> str | None:
    return next((name for name, value in enum.enumerators.items() if value == number), None)


def _number(part: Scalar, value: Any, raw: int) -> str:
    kind = part.type.kind
    if kind == "float":
        return f"{value:.{9 if part.bits.width <= 32 else 17}g}"
    if kind == "enum" and (name := _constant_name(part.type, value)):
        return f"{printable(name)} ({value})"
    if kind == "bool":
        return str(raw) if raw > 1 else str(value).lower()
    return hex(value) if kind in ("pointer", "vector") else str(value)


def _bytes_at(address: int, size: int, read: Read) -> memoryview:
    return memoryview(read(address, size) if size else b"")


def _find_virtual_base(holder: Described, base: Base[Any], address: int, read: Read) -> int:
    """Its address, by the table that the object at `address` points to."""
    order, pointer_size = holder.layout.byte_order, holder.pointer().size
    pointer, addresses = address + base.pointer_offset, 1 << 8 * pointer_size
    table = int.from_bytes(read(pointer, pointer_size), order)
    distance = int.from_bytes(read((table + base.entry_offset) % addresses, base.entry_size), order, signed=True)
    return (pointer + distance) % addresses


def _braced(lines: Sequence[str], depth: int) -> str:
    inside = "".join(f"\n{'  ' * (depth + 1)}{line}" for line in lines)
    return f"{{{inside}\n{'  ' * depth}}}" if lines else "{}"


class Decoder:
    def __init__(self) -> None:
        self.values = 0

    def show_at(self, found: Described, address: int, read: Read) -> str:
        """An object in memory. It may be a base of another, so only its vtable says where its virtual bases are."""
        cpp_class = found.layout.cpp_class if found.is_record else None
        if cpp_class is None or not cpp_class.virtual_bases:
            return self.show(found._root, _bytes_at(address, found.size, read))
        own = cpp_class.base_type
        lines = self._lines(own._root, own, _bytes_at(address, own.size, read), 0)
        for base in cpp_class.virtual_bases:
            part = base.type._as_base
            try:
                start = _find_virtual_base(found, base, address, read)
                shown = self.show(part._root, _bytes_at(start, part.size, read), 1)
            except Error as error:
                lines.append(f"(virtual base {printable(str(base.type))}: {error})")
            else:
                lines.append(f"(virtual base {printable(str(base.type))} at {start:#x}) = {shown}")
        return _braced(lines, 0)

    def show(self, part: Part, data: memoryview, depth: int = 0) -> str:
        self.values += 1
        if depth > DEPTH or self.values > VALUES:
            return "..."
        if isinstance(part, Scalar):
            return _number(part, part.read(data), part.bits.load(data))
        if isinstance(part, Record):
            return _braced(self._lines(part, part.type, data, depth), depth)
        return self._array(part, data, depth) if isinstance(part, Array) else str(part.read(data))

    def _lines(self, holder: Record, record: Described, data: memoryview, depth: int) -> list[str]:
        """`record` is the holder's own type, or that of an anonymous member, whose fields the holder names."""
        lines = []
        for field in self._live_fields(holder, record.layout.fields, data):
            if field.name is not None:
                lines.append(f"{printable(field.name)} = {self.show(holder.member(field.name), data, depth + 1)}")
            elif field.type.is_record:
                lines.append(_braced(self._lines(holder, field.type, data, depth + 1), depth + 1))
        if record.layout.cpp_class is None:
            lines += [f"(virtual base {base}: dynamic)" for base in record.layout.virtual_bases]
        return lines

    @staticmethod
    def _live_fields(holder: Record, fields: Sequence[Field], data: memoryview) -> Sequence[Field]:
        """Of a Rust enum, only the variant that its discriminant selects."""
        if not fields or not fields[0].is_discriminant:
            return fields
        tag, *variants = fields
        selected = _constant_name(tag.type, holder.member(tag.name or "").read(data))
        live = [field for field in variants if field.name == selected]
        return live or [field for field in variants if field.name not in tag.type.enumerators] or [tag]

    def _array(self, part: Array, data: memoryview, depth: int) -> str:
        count, element = part.type.count, part.type.inner
        if count is None:
            return "[...]"
        if element.canonical.name == "char" and part.stride == 8:
            text = bytes(part.contents(data)).rstrip(b"\0")
            return repr(text[:CHARACTERS])[1:] + ("..." if len(text) > CHARACTERS else "")
        elements = map(part.element, range(min(count, ELEMENTS)))
        shown = [self.show(each, data[later:], depth) for each, later in elements]
        return f"[{', '.join(shown)}{f', ... {count - ELEMENTS} more' if count > ELEMENTS else ''}]"
