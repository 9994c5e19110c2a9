"""The safe Modula-3 interface over the raw one, its unsafe twin for LLVM-C's handles, and their module."""

from __future__ import annotations

import re

import modula3
from header import CType, Function, Header, type_name
from members import Member, groups, members
from modula3_values import IDS, Values, camel, filled, procedure

# Texts and exceptions stand in for these handles.
BUILT_IN = ("abl_text", "abl_error")
# A caller may leave these out.
OPTIONAL = """
    asm_label convention extra_types file_name indices library_path options prefix spec traits triple variadic_types
    symbol_values with_type context_write_setting.symbol variable_declare.flags
"""

INTERFACE = """\
(* abilayout for safe Modula-3. scripts/header generates this file, and the comments in abilayout.h are its manual.

   "abl_record_get_info" is "RecordGetInfo", and "ABL_KIND_STRUCT" is "Kind.Struct". A procedure returns its output if
   it has just one. A number that stands for none is -1, and a LONGINT has the bits of a "uint64_t". Each character of
   a TEXT is one byte of UTF-8, and NIL stands for NULL. The collector frees each handle. *)

INTERFACE Abl;

EXCEPTION Error(Failure);

(* An error or a warning. *)
TYPE Failure = REF RECORD status: Status; message: TEXT; position: Position END;
"""

LLVM_INTERFACE = """\
(* The rest of "Abl": the procedures that work with LLVM-C. scripts/header generates this file.

   They are unsafe because nothing can check an ADDRESS that stands for one of LLVM-C's handles. *)

UNSAFE INTERFACE AblLlvm;

IMPORT Abilayout AS Raw;
"""

MODULE = """\
(* scripts/header generates this file. *)

UNSAFE MODULE Abl EXPORTS Abl, AblLlvm;

IMPORT Abilayout AS Raw, AblRuntime AS Runtime, Ctypes, Word;
"""


class Procedure:
    def __init__(self, values: Values, function: Function) -> None:
        self.values, self.function, self.raw_name = values, function, function.name.removeprefix("abl_")
        self.name = camel(self.raw_name)
        self.parameters = list(members(values.header, function.name, function.parameters))
        self.can_fail = function.result.base == "abl_status"
        outputs = [each for each in self.parameters if each.is_output]
        self.returned = outputs[0] if len(outputs) == 1 and outputs[0].shape == "one" else None
        if not self.can_fail and function.result != CType("void"):
            self.returned = Member("result", function.result, is_output=True)

    def needs_llvm(self) -> bool:
        structs = [each.item.base for each in self.parameters if each.item.base in self.values.header.structs]
        reached = [*self.parameters, *(field for struct in structs for field in self.values.fields(struct))]
        return any(self.values.item_type(each) in ("ADDRESS", "Llvm", "Builder") for each in reached)

    def head(self) -> str:
        formals = [self._formal(each) for each in self.parameters if each is not self.returned]
        result = self.values.item_type(self.returned) if self.returned else None
        return self.values.head(self.name, formals, result, self._body()[1])

    def definition(self) -> str:
        return procedure(self.name, self.head(), *self._body())

    def _body(self) -> tuple[list[str], list[str]]:
        """The variables and the statements."""
        variables: list[str] = []
        arguments = {"error": "call.error"}
        before: list[str] = []
        after: list[str] = []
        for each in self.parameters:
            arguments |= self._pass(each, variables, before)
        # Handles are taken over first, so that none leaks if a later conversion raises.
        for each in sorted(self.parameters, key=lambda it: it.item.base not in self.values.header.handles):
            after += self._receive(each)
        raw_call = f"Raw.{self.raw_name}({', '.join(arguments[each.name] for each in self.function.parameters)})"
        if self.can_fail:
            raw_call = f"Runtime.Check(call, {raw_call})"
        elif self.returned:
            raw_call = f"RETURN {self.values.from_c(self.returned, raw_call)}"
        after.sort(key=lambda line: line.startswith("RETURN"))
        body = ["TRY", *(f"  {line}" for line in [*before, f"{raw_call};", *after]), "FINALLY Runtime.End(call) END;"]
        return [*variables, "call := Runtime.Begin()"], body

    def _formal(self, member: Member) -> str:
        held, is_record = self.values.item_type(member), member.item.base in self.values.header.structs
        if member.shape == "array":
            held, default = f"ARRAY OF {held}", f"ARRAY OF {held}{{}}"
        else:
            held, default = self.values.field_type(member), self.values.default(member)
        if member.is_output:
            return f"VAR {member.name}: {held}"
        mode = "READONLY " * (member.shape == "array" or (is_record and member.shape == "one"))
        is_optional = {member.name, f"{self.raw_name}.{member.name}"} & set(OPTIONAL.split())
        return f"{mode}{member.name}: {held}" + (f" := {default}" if is_optional else "")

    def _pass(self, member: Member, variables: list[str], before: list[str]) -> dict[str, str]:
        """The raw arguments for a parameter and its length."""
        values, name, local = self.values, member.name, f"raw_{member.name}"
        raw, length = values.raw_type(member.item), str(member.length)
        if member.shape == "array":
            if name == "buffer":
                # An object may be large, so it is not copied.
                first = f"Runtime.InPlace({name})"
            elif member.is_output:
                variables.append(f"{local}: ADDRESS")
                before.append(f"{local} := Runtime.Allocate(call, NUMBER({name}), BYTESIZE({raw}));")
                first = local
            else:
                first = values.put_array(member, name)
            count = values.length(member, name)
            if count != f"NUMBER({name})":
                before.append(f"EVAL {count};")
            return {name: first, length: f"NUMBER({name})"}
        if member.shape == "optional":
            variables.append(f"{local}: ADDRESS := NIL")
            single = values.put_array(member, f"ARRAY OF {values.item_type(member)}{{{name}^}}")
            before += [f"IF {name} # NIL THEN {local} := {single} END;"]
            return {name: local}
        if member.item.base in values.header.structs:
            variables.append(f"{local} := {raw}{{}}")
            before += [] if member.is_output else [f"{local} := {values.to_c(member, name)};"]
            return {name: local}
        if member.is_output:
            variables.append(f"{local}: {raw} := {modula3.zero(member.item)}")
            return {name: local}
        return {name: values.to_c(member, name), length: f"Runtime.Length({name})" if member.shape != "one" else "0"}

    def _receive(self, member: Member) -> list[str]:
        values, name, local = self.values, member.name, f"raw_{member.name}"
        if member.is_output and member.shape == "array":
            return [] if name == "buffer" else [values.get_array(member, local, name)]
        if member.is_output:
            return [f"{'RETURN' if member is self.returned else f'{name} :='} {values.from_c(member, local)};"]
        if member.shape != "one" or member.item.base not in values.header.structs:
            return []
        return [
            f"IF {name}.{it.name} # NIL THEN {name}.{it.name}^ := {values.from_c(it, f'{local}.{it.name}^')} END;"
            for it in values.fields(member.item.base)
            if it.is_output
        ]


def _procedures(values: Values) -> list[Procedure]:
    is_left_out = re.compile(rf"({'|'.join(BUILT_IN)})_\w+|\w+_free").fullmatch
    return [Procedure(values, function) for function in values.header.functions if not is_left_out(function.name)]


def _handles(header: Header) -> list[str]:
    return [type_name(name) for name in header.handles if name not in BUILT_IN]


def write_interface(header: Header) -> str:
    values = Values(header)
    procedures = _procedures(values)
    used = [each for struct in header.structs for each in values.fields(struct)]
    used += [each for it in procedures for each in it.parameters]
    is_set = {"STATUS": False} | {each.group.name: each.is_set for each in used if each.group}

    lines = [INTERFACE, "TYPE", *(f"  {name} <: ROOT;" for name in _handles(header)), ""]
    lines += [*(f"  {type_name(name)} = RECORD {field}: INTEGER END;" for name, field in IDS.items()), ""]
    for group in (each for each in groups(header) if each.name in is_set):
        name, enumerators = values.group_name(group, is_set[group.name]), values.enumerators(group, is_set[group.name])
        lines.append(filled(f"{name} = {{{', '.join(enumerators)}}};", 2))
        lines += [f"  {name}s = SET OF {name};"] * is_set[group.name]
    for struct in header.structs:
        fields = [f"    {it.name}: {values.field_type(it)} := {values.default(it)};" for it in values.fields(struct)]
        lines += ["", f"  {type_name(struct)} = RECORD", *fields, "  END;"]
    lines += ["", "CONST", *(f"  {constant};" for constant in values.constants(set(is_set)))]
    lines += [f"\n{each.head()};" for each in procedures if not each.needs_llvm()]
    return "\n".join([*lines, "", "END Abl.", ""])


def write_llvm_interface(header: Header) -> str:
    declarations = "\n\n".join(f"{each.head()};" for each in _procedures(Values(header)) if each.needs_llvm())
    mentioned = re.findall(r"(?<!PROCEDURE )(?<![.\w])[A-Z][a-z]\w*", declarations)
    imports = filled(f"FROM Abl IMPORT {', '.join(sorted(set(mentioned) - {'Raw'}))};", 0)
    return f"{LLVM_INTERFACE}{imports}\n\n{declarations}\n\nEND AblLlvm.\n"


def write_module(header: Header) -> str:
    values = Values(header)
    definitions = [each.definition() for each in _procedures(values)]
    revelations = [f'  {name} = Runtime.Handle BRANDED "Abl.{name}" OBJECT END;' for name in _handles(header)]
    helpers = [values.helpers[name] for name in sorted(values.helpers)]
    return "\n\n".join([MODULE + "\n".join(["\nREVEAL", *revelations]), *helpers, *definitions, "BEGIN\nEND Abl.\n"])
