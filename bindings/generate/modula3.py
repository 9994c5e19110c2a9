"""The header as a Modula-3 interface, in CM3's conventions."""

import wirth
from header import CType, Function, Header, type_name

SCALARS = {
    "uint32_t": "Ctypes.unsigned_int",
    "uint64_t": "Ctypes.unsigned_long_long",
    "int64_t": "Ctypes.long_long",
    "size_t": "Cstddef.size_t",
}
MODES = {"value": "", "var": "VAR ", "readonly": "READONLY "}

PREAMBLE = """\
(* abilayout.h for Modula-3. scripts/header generates this file, and the header's comments are its manual.

   Names are the header's without "abl_" or "ABL_". An output is a VAR parameter, and an array is the address of its
   first element. A record's fields default to zero, and its "struct_size" to its size. The interface "Abl" is the safe
   one over this. *)

UNSAFE INTERFACE Abilayout;

IMPORT Cstddef, Ctypes;
"""


def raw_type(header: Header, ctype: CType) -> str:
    if ctype.stars == 1 and ctype.base in ("char", "void"):
        return "Ctypes.const_char_star" if ctype.base == "char" else "ADDRESS"
    if ctype.stars > (ctype.base in header.handles):
        return f"UNTRACED REF {raw_type(header, ctype.pointee)}"
    return SCALARS.get(ctype.base) or type_name(ctype.base)


def _signature(header: Header, head: str, function: Function) -> str:
    parameters = [
        f"{MODES[mode]}{name}: {raw_type(header, held)}" for mode, name, held in wirth.parameters(header, function)
    ]
    result = "" if function.result == CType("void") else f": {raw_type(header, function.result)}"
    return wirth.wrapped(head, parameters, f"{result};")


def zero(ctype: CType) -> str:
    return "NIL" if ctype.stars else "0L" if ctype.base.endswith("64_t") else "0"


def _literal(value: int) -> str:
    """Only a literal with a base may set the sign bit of a word."""
    return str(value) if value < 1 << 31 else f"16_{value:X}{'L' * (value >= 1 << 32)}"


def write(header: Header) -> str:
    lines = [PREAMBLE, "CONST"]
    lines += [f"  {name.removeprefix('ABL_')} = {_literal(value)};" for name, value in header.constants.items()]
    lines += ["", "TYPE", *(f"  {type_name(name)} = ADDRESS;" for name in header.handles)]
    lines += [f"  {type_name(name)} = {SCALARS[base]};" for name, base in header.aliases.items()]
    lines += [_signature(header, f"  {type_name(each.name)} = PROCEDURE ", each) for each in header.callbacks]
    for name, fields in header.structs.items():
        size = f"VAL({wirth.size(header, fields, 'BYTESIZE(ADDRESS)')}, LONGINT)"
        defaults = [size, *(zero(field.type) for field in fields[1:])]
        lines += ["", f"  {type_name(name)} = RECORD"]
        lines += [f"    {it.name}: {raw_type(header, it.type)} := {default};" for it, default in zip(fields, defaults)]
        lines.append("  END;")
    for function in header.functions:
        head = f"PROCEDURE {function.name.removeprefix('abl_')} "
        lines += ["", f"<* EXTERNAL {function.name} *>", _signature(header, head, function)]
    return "\n".join([*lines, "", "END Abilayout.", ""])
