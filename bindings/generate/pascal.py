"""The header as a Free Pascal unit, with the conventions of the Modula-3 interface."""

import wirth
from header import CType, Function, Header

SCALARS = {"uint32_t": "UInt32", "uint64_t": "UInt64", "int64_t": "Int64", "size_t": "SizeUInt"}
MODES = {"value": "", "var": "var ", "readonly": "constref "}

PREAMBLE = """\
{ abilayout.h for Free Pascal, in the conventions of the Modula-3 interface. scripts/header generates this file. }
unit Abilayout;

{$packrecords c}
{$linklib abilayout}
{$linklib c}

interface
"""


def _type(header: Header, ctype: CType) -> str:
    if ctype.stars == 1 and ctype.base == "char":
        return "PChar"
    if ctype.stars > (ctype.base in header.handles):
        return "Pointer"
    return SCALARS.get(ctype.base, ctype.base)


def _signature(header: Header, function: Function, prefix: str, name: str, suffix: str) -> str:
    parameters = [
        f"{MODES[mode]}{name}: {_type(header, held)}" for mode, name, held in wirth.parameters(header, function)
    ]
    if function.result == CType("void"):
        return wirth.wrapped(f"{prefix}procedure {name}", parameters, f"; cdecl;{suffix}")
    return wirth.wrapped(f"{prefix}function {name}", parameters, f": {_type(header, function.result)}; cdecl;{suffix}")


def write(header: Header) -> str:
    lines = [PREAMBLE, "const", *(f"  {name} = {value};" for name, value in header.constants.items())]
    lines += ["", "type", *(f"  {name} = Pointer;" for name in header.handles)]
    lines += [f"  {name} = {SCALARS[base]};" for name, base in header.aliases.items()]
    lines += [_signature(header, each, f"  {each.name} = ", "", "") for each in header.callbacks]
    for name, fields in header.structs.items():
        lines += ["", f"  {name} = record", *(f"    {it.name}: {_type(header, it.type)};" for it in fields), "  end;"]
        size = wirth.size(header, fields, "SizeOf(Pointer)")
        lines.append(f"  {{$if SizeOf({name}) <> {size}}} {{$error wrong size}} {{$endif}}")
    lines += ["", *(_signature(header, each, "", each.name, " external;") for each in header.functions)]
    return "\n".join([*lines, "", "implementation", "", "end.", ""])
