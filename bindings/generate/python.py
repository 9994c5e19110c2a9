"""The header as ctypes declarations."""

from header import CType, Header, type_name

SCALARS = {"uint32_t": "c_uint32", "uint64_t": "c_uint64", "int64_t": "c_int64", "size_t": "c_size_t", "void": "None"}

PREAMBLE = '''\
"""abilayout.h as ctypes declarations. scripts/header generates this file."""

from __future__ import annotations

from ctypes import POINTER, Structure, c_char_p, c_int64, c_size_t, c_uint32, c_uint64, c_void_p, sizeof
from typing import Any


class Struct(Structure):
    def __init__(self, **fields: object) -> None:
        super().__init__(sizeof(self), **fields)

'''


def _type(header: Header, ctype: CType) -> str:
    base = header.aliases.get(ctype.base, ctype.base)
    if ctype.stars == 1 and base == "char":
        return "c_char_p"
    if ctype.stars == 1 and base in ("void", *header.handles):
        return "c_void_p"
    if ctype.stars:
        return f"POINTER({_type(header, ctype.pointee)})"
    if any(callback.name == base for callback in header.callbacks):
        return "c_void_p"
    return type_name(base) if base in header.structs else SCALARS[base]


def write(header: Header) -> str:
    lines = [PREAMBLE, *(f"{name.removeprefix('ABL_')} = {value}" for name, value in header.constants.items())]
    for name, fields in header.structs.items():
        lines += ["", "", f"class {type_name(name)}(Struct):", "    _fields_ = ("]
        lines += [*(f'        ("{field.name}", {_type(header, field.type)}),' for field in fields), "    )"]
    lines += ["", "", "# Each function's result, then its parameters.", "FUNCTIONS: dict[str, tuple[Any, ...]] = {"]
    for function in header.functions:
        types = [_type(header, each) for each in (function.result, *(it.type for it in function.parameters))]
        lines.append(f'    "{function.name.removeprefix("abl_")}": ({", ".join(types)}{"," * (len(types) == 1)}),')
    return "\n".join([*lines, "}", ""])
