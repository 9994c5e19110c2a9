"""What the command prints."""

from collections.abc import Iterable, Iterator

from . import capi
from .model import Field, Member, Type, read_float, read_integer

# Decoding stops at these, and says so.
ELEMENTS = 64
CHARACTERS = 256
DEPTH = 64
VALUES = 20_000

Row = tuple[str, str, str, str]


def position(bits: int) -> str:
    return f"{bits // 8}:{bits % 8}" if bits % 8 else str(bits // 8)


def size(bits: int) -> str:
    count, unit = (bits, "bit") if bits % 8 else (bits // 8, "byte")
    return f"{count} {unit}{'' if count == 1 else 's'}"


def table(rows: Iterable[Row]) -> str:
    rows = [("offset", "size", "member", "type"), *rows]
    widths = [max(len(row[column]) for row in rows) for column in range(3)]
    return "\n".join(
        f"  {a:>{widths[0]}}  {b:>{widths[1]}}  {c:{min(widths[2], 40)}}  {d}".rstrip() for a, b, c, d in rows
    )


def row(member: Member) -> Row:
    return position(member.offset_bits), size(member.size_bits), member.name, str(member.type or "")


def layout(record: Type) -> str:
    if not record.is_record:
        raise capi.Error(f"`{record}` is not a struct or a union")
    rows = list(_rows(record, 0, record.info.size_bytes * 8, ""))
    return table(rows + [("dynamic", "", "(virtual base)", str(base)) for base in record.virtual_bases()])


def _rows(record: Type, start: int, size_bits: int, indent: str) -> Iterator[Row]:
    end, fields = 0, record.fields()
    for field in sorted(fields, key=lambda field: field.offset_bits):
        if field.offset_bits > end:
            yield row(Member(f"{indent}(hole)", None, start + end, field.offset_bits - end))
        note = " (base)" if field.flags & capi.FIELD_BASE else " (variant)" if field.variant else ""
        offset, name = start + field.offset_bits, field.name or "(anonymous)"
        yield row(Member(f"{indent}{name}{note}", field.type, offset, field.size_bits))
        if field.type.is_record and (note or not field.name):
            yield from _rows(field.type, offset, field.size_bits, indent + "  ")
        end = max(end, field.offset_bits + field.size_bits)
    if end < size_bits:
        tail = "(virtual bases and padding)" if record.virtual_bases() else "(padding)"
        yield row(Member(indent + tail, None, start + end, size_bits - end))


def _step(path: str, field: Field) -> str:
    quoted = field.name.replace("\\", "\\\\").replace('"', '\\"')
    return f'{path}."{quoted}"' if field.name else path


class Decoder:
    """Shows the bytes of an object as its type says."""

    def __init__(self, root: Type, data: bytes) -> None:
        self.root = root
        self.data = data
        self.values = 0

    def value(self, held: Type, path: str = "", depth: int = 0) -> str:
        self.values += 1
        if depth > DEPTH or self.values > VALUES:
            return "..."
        if held.info.kind == capi.KIND_ATOMIC:
            held = held.inner
        if held.is_record:
            return self._record(held, path, depth)
        is_mask = held.info.kind == capi.KIND_VECTOR and held.inner.info.kind == capi.KIND_BOOL
        if held.info.kind in (capi.KIND_ARRAY, capi.KIND_VECTOR, capi.KIND_COMPLEX) and not is_mask:
            return self._sequence(held, path, depth)
        plan = self.root.locate(path)[1]
        if is_mask or plan.width_bits > 128:
            return f"<{self.data[plan.offset_bytes :][: plan.unit_bits // 8].hex(' ')}>"
        if held.info.kind == capi.KIND_FLOAT:
            return f"{read_float(plan, self.data):.{9 if plan.width_bits <= 32 else 17}g}"
        number = read_integer(plan, self.data)
        if held.info.kind == capi.KIND_ENUM and (name := held.enumerators().get(number)):
            return f"{name} ({number})"
        if held.info.kind == capi.KIND_BOOL and number <= 1:
            return "true" if number else "false"
        return hex(number) if held.info.kind == capi.KIND_POINTER else str(number)

    def _record(self, record: Type, path: str, depth: int) -> str:
        fields = self._live_fields(record.fields(), path)
        lines = [
            f"{f'{field.name} = ' if field.name else ''}{self.value(field.type, _step(path, field), depth + 1)}"
            for field in fields
        ]
        lines += [f"(virtual base {base}: dynamic)" for base in record.virtual_bases()]
        return "".join(
            ["{", *(f"\n{'  ' * (depth + 1)}{line}" for line in lines), f"\n{'  ' * depth}}}" if lines else "}"]
        )

    def _live_fields(self, fields: list[Field], path: str) -> list[Field]:
        """Of a Rust enum, only the variant that its discriminant selects."""
        if not fields or not fields[0].flags & capi.FIELD_DISCRIMINANT:
            return fields
        tag, names = fields[0], fields[0].type.enumerators()
        selected = names.get(read_integer(self.root.locate(_step(path, tag))[1], self.data))
        live = [field for field in fields[1:] if field.name == selected]
        return live or [field for field in fields[1:] if field.name not in names.values()] or [tag]

    def _sequence(self, held: Type, path: str, depth: int) -> str:
        count, element = 2 if held.info.kind == capi.KIND_COMPLEX else held.info.count, held.inner
        if count == capi.COUNT_FLEXIBLE:
            return "[...]"
        if element.info.canonical_type == capi.TYPE_CHAR and held.info.width_bits == 8:
            start = self.root.locate(path)[0].offset_bits // 8
            text = self.data[start : start + count].rstrip(b"\0")
            return repr(text[:CHARACTERS])[1:] + ("..." if len(text) > CHARACTERS else "")
        shown = [self.value(element, f"{path}[{index}]", depth) for index in range(min(count, ELEMENTS))]
        return f"[{', '.join(shown)}{f', ... {count - ELEMENTS} more' if count > ELEMENTS else ''}]"
