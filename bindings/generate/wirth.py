"""What Modula-3 and Pascal share: how each parameter is passed, and the size of each record."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from header import CType, Function, Header, Variable

Mode = Literal["value", "var", "readonly"]

# Arrays whose length does not follow them, because another array has it too.
SHARED_LENGTHS = {
    "argument_values": "argument_count",
    "argument_align_bytes": "argument_count",
    "field_indices": "field_count",
    "wanted": "wanted_count",
}

# No record can stand in for NULL here.
NULL_HAS_MEANING = {("abl_emit_return", "source")}


def parameters(header: Header, function: Function) -> Iterator[tuple[Mode, str, CType]]:
    """One output is `var`, and one input record is `readonly`. Handles, strings and arrays stay pointers."""
    for parameter, following in zip(function.parameters, [*function.parameters[1:], None]):
        held = parameter.type
        is_array = (
            following is not None and following.type.stars == 0 and following.name.endswith(("count", "capacity"))
        )
        is_pointer = is_array or parameter.name in SHARED_LENGTHS or (function.name, parameter.name) in NULL_HAS_MEANING
        if held.stars == 0 or is_pointer or (held.stars == 1 and held.base in ("void", "char", *header.handles)):
            yield "value", parameter.name, held
        elif not held.is_const:
            yield "var", parameter.name, held.pointee
        elif held.base in header.structs:
            yield "readonly", parameter.name, held.pointee
        else:
            yield "value", parameter.name, held


def size(header: Header, fields: list[Variable], address_size: str) -> str:
    """An expression for a record's bytes. None has implicit padding."""
    addresses = [field for field in fields if field.type.stars or field.type.base == "size_t"]
    bases = (header.aliases.get(field.type.base, field.type.base) for field in fields if field not in addresses)
    fixed = sum({"uint32_t": 4, "uint64_t": 8, "int64_t": 8}[base] for base in bases)
    return f"{fixed} + {len(addresses)} * {address_size}" if addresses else str(fixed)


def wrapped(head: str, items: list[str], tail: str) -> str:
    """A parameter list, on one line if it fits."""
    line = f"{head}({'; '.join(items)}){tail}"
    return line if len(line) <= 120 else f"{head}(\n    " + ";\n    ".join(items) + f"){tail}"
