"""The types of the safe Modula-3 interface, and the code that converts their values to and from C's."""

from __future__ import annotations

import re
import textwrap

import modula3
import wirth
from header import CType, Header, type_name
from members import Group, Member, groups, is_boolean, members

# Each is a record of one field, which makes it a type of its own.
IDS = {"abl_type": "id", "abl_operand": "number"}
RAISING = [f"Runtime.{name}" for name in ("Allocate", "Bytes", "Check", "Find", "Narrow", "SharedLength", "String")]


def camel(name: str) -> str:
    return name.title().replace("_", "")


def number(value: int) -> str:
    """The greatest number of 32 or 64 bits stands for none, and is -1 whatever the size of a word."""
    return {2**32 - 1: "-1", 2**64 - 1: "-1L"}.get(value, str(value))


def filled(line: str, indent: int) -> str:
    """A statement or a declaration, broken only after commas."""
    kept = line.replace(" ", "\0").replace(",\0", ", ")
    lines = textwrap.wrap(kept, 120, initial_indent=" " * indent, subsequent_indent=" " * (indent + 4))
    return "\n".join(lines).replace("\0", " ")


def procedure(name: str, head: str, variables: list[str], statements: list[str]) -> str:
    lines = [f"{head} =", *(f"  VAR {variable};" for variable in variables), "  BEGIN"]
    lines += [filled(line.lstrip(), 4 + len(line) - len(line.lstrip())) for line in statements]
    return "\n".join([*lines, f"  END {name};"])


class Values:
    def __init__(self, header: Header) -> None:
        self.header = header
        self.helpers: dict[str, str] = {}
        """The constants and procedures that the conversions so far need, by name."""

    def head(self, name: str, parameters: list[str], result: str | None, statements: list[str]) -> str:
        """It names the exception only if a statement can raise it, because CM3 warns otherwise."""
        called = re.findall(r"([\w.]+)\(", " ".join(statements))
        can_raise = any(each in RAISING or "RAISES" in self.helpers.get(each, "") for each in called)
        tail = f": {result}" * (result is not None) + " RAISES {Error}" * can_raise
        return wirth.wrapped(f"PROCEDURE {name} ", parameters, tail)

    def _define(
        self, name: str, parameters: list[str], result: str | None, variables: list[str], body: list[str]
    ) -> str:
        self.helpers[name] = procedure(name, self.head(name, parameters, result, variables + body), variables, body)
        return name

    def fields(self, struct: str) -> list[Member]:
        return list(members(self.header, struct, self.header.structs[struct]))

    def group_name(self, group: Group, is_set: bool) -> str:
        if is_set:
            return camel(group.name) + "Flag"
        is_taken = f"abl_{group.name.lower()}" in (*self.header.handles, *self.header.structs, *IDS)
        return camel(group.name) + "Kind" * is_taken

    @staticmethod
    def enumerators(group: Group, is_set: bool) -> dict[str, int]:
        """Zero is every field's default, so each enumeration has it."""
        named = {camel(name if name[0].isalpha() else group.name + name): value for name, value in group.values.items()}
        return named if is_set or 0 in named.values() else {"Default": 0, **named}

    def constants(self, enumerated: set[str]) -> list[str]:
        """Those that belong to no enumeration."""
        return [
            f"{camel(f'{group.name}_{name}')} = {f'Type{{{number(value)}}}' if group.name == 'TYPE' else number(value)}"
            for group in groups(self.header)
            if group.name not in enumerated
            for name, value in group.values.items()
        ]

    def item_type(self, member: Member) -> str:
        base, stars = member.item.base, member.item.stars
        if member.group:
            return self.group_name(member.group, member.is_set) + "s" * member.is_set
        if is_boolean(member):
            return "BOOLEAN"
        if any(callback.name == base for callback in self.header.callbacks):
            return f"Raw.{type_name(base)}"
        plain = {"char": "TEXT", "abl_text": "TEXT", "abl_error": "Failure", "void": "ADDRESS" if stars else "CHAR"}
        plain |= {"uint32_t": "INTEGER", "size_t": "INTEGER", "uint64_t": "LONGINT", "int64_t": "LONGINT"}
        return plain.get(base) or type_name(base)

    def raw_type(self, item: CType) -> str:
        if item == CType("void"):
            return "CHAR"
        name = modula3.raw_type(self.header, item)
        return f"Raw.{name}" if item.base.startswith("abl_") else name

    def field_type(self, member: Member) -> str:
        return {"optional": "REF ", "array": "REF ARRAY OF "}.get(member.shape, "") + self.item_type(member)

    def default(self, member: Member) -> str:
        name = self.item_type(member)
        if member.shape != "one" or member.item.stars:
            return "NIL"
        if member.is_set or member.item.base in self.header.structs:
            return f"{name}{{}}"
        if member.group:
            return f"{name}.{next(iter(self.enumerators(member.group, False)))}"
        return {"BOOLEAN": "FALSE", "INTEGER": "0", "LONGINT": "0L"}.get(name, f"{name}{{0}}")

    def to_c(self, member: Member, value: str) -> str:
        """An expression for one item. It may use `call`, and raise."""
        base, name = member.item.base, self.item_type(member)
        if member.is_set:
            return f"{self._put_set(member)}({value})"
        if member.group:
            return f"Runtime.Narrow({self._codes(member)}[{value}])"
        if base in self.header.handles:
            return f"Runtime.Lend(call, {value})"
        if base in self.header.structs:
            return f"{self._put_record(base)}(call, {value})"
        if base in IDS:
            return f"Runtime.Narrow({value}.{IDS[base]})"
        if name == "BOOLEAN":
            return f"ORD({value})" if base == "uint32_t" else f"VAL(ORD({value}), LONGINT)"
        if base == "uint32_t":
            return f"Runtime.Narrow({value})"
        if name == "TEXT":
            return f"Runtime.{'Bytes' if member.shape == 'whole text' else 'String'}(call, {value})"
        return value

    def from_c(self, member: Member, value: str) -> str:
        """The reverse. It takes a handle over."""
        base, name = member.item.base, self.item_type(member)
        if member.is_set:
            return f"{self._get_set(member)}({value})"
        if member.group:
            return f"VAL(Runtime.Find({self._codes(member)}, {value}), {name})"
        if base in ("char", "abl_text", "abl_error"):
            return f"Runtime.{ {'char': 'ToText', 'abl_text': 'TakeText', 'abl_error': 'TakeFailure'}[base] }({value})"
        if base in self.header.handles:
            return f"Runtime.Adopt(call, NEW({name}), {value}, Raw.{base.removeprefix('abl_')}_free)"
        if base in self.header.structs:
            return f"{self._get_record(base)}({value})"
        if base in IDS:
            return f"{name}{{Runtime.Widen({value})}}"
        if name == "BOOLEAN":
            return f"{value} # {modula3.zero(member.item)}"
        if base == "uint32_t":
            return f"Runtime.Widen({value})"
        return value

    def put_array(self, member: Member, items: str) -> str:
        """An expression for the address of a copy that lasts as long as the call."""
        name, raw = f"Put{self._array_name(member)}", self.raw_type(member.item)
        self._define(
            name,
            ["call: Runtime.Call", f"READONLY items: ARRAY OF {self.item_type(member)}"],
            "ADDRESS",
            [f"first := Runtime.Allocate(call, NUMBER(items), BYTESIZE({raw}))", f"next: UNTRACED REF {raw} := first"],
            [
                "FOR i := 0 TO LAST(items) DO",
                f"  next^ := {self.to_c(member, 'items[i]')};",
                f"  INC(next, ADRSIZE({raw}));",
                "END;",
                "RETURN first;",
            ],
        )
        return f"{name}(call, {items})"

    def get_array(self, member: Member, first: str, items: str) -> str:
        """A statement that fills `items`."""
        name, raw = f"Get{self._array_name(member)}", self.raw_type(member.item)
        self._define(
            name,
            [f"next: UNTRACED REF {raw}", f"VAR items: ARRAY OF {self.item_type(member)}"],
            None,
            [],
            [
                "FOR i := 0 TO LAST(items) DO",
                f"  items[i] := {self.from_c(member, 'next^')};",
                f"  INC(next, ADRSIZE({raw}));",
                "END;",
            ],
        )
        return f"{name}({first}, {items});"

    @staticmethod
    def length(member: Member, items: str) -> str:
        """An expression for an array's length, which raises if another that must be as long is not."""
        if member.length in wirth.SHARED_LENGTHS.values():
            return f'Runtime.SharedLength(call, "{member.length}", NUMBER({items}))'
        return f"NUMBER({items})"

    def _array_name(self, member: Member) -> str:
        name = self.item_type(member)
        return f"{name.title() if name.isupper() else name}{'Value' * (name == 'ADDRESS')}Array"

    def _codes(self, member: Member) -> str:
        assert member.group
        name = self.group_name(member.group, member.is_set)
        codes = ", ".join(number(code) for code in self.enumerators(member.group, member.is_set).values())
        self.helpers[f"{name}Codes"] = filled(f"CONST {name}Codes = ARRAY {name} OF INTEGER{{{codes}}};", 0)
        return f"{name}Codes"

    def _put_set(self, member: Member) -> str:
        flags, codes = self.item_type(member), self._codes(member)
        loop = f"FOR flag := FIRST({codes}) TO LAST({codes}) DO"
        body = [loop, f"  IF flag IN flags THEN INC(bits, {codes}[flag]) END;", "END;", "RETURN bits;"]
        return self._define(f"Put{flags}", [f"flags: {flags}"], "INTEGER", ["bits := 0"], body)

    def _get_set(self, member: Member) -> str:
        flags, codes = self.item_type(member), self._codes(member)
        loop = f"FOR flag := FIRST({codes}) TO LAST({codes}) DO"
        add = f"  IF Word.And(bits, {codes}[flag]) # 0 THEN flags := flags + {flags}{{flag}} END;"
        variables, body = [f"flags := {flags}{{}}"], [loop, add, "END;", "RETURN flags;"]
        return self._define(f"Get{flags}", ["bits: INTEGER"], flags, variables, body)

    def _put_record(self, struct: str) -> str:
        name, statements = type_name(struct), []
        own_fields = {field.name for field in self.header.structs[struct]}
        for field in self.fields(struct):
            given, raw = f"item.{field.name}", f"raw.{field.name}"
            if field.shape == "array":
                length = self.length(field, f"{given}^")
                statements += [f"IF {given} # NIL THEN", f"  {raw} := {self.put_array(field, f'{given}^')};"]
                use = f"raw.{field.length} :=" if field.length in own_fields else "EVAL"
                statements += [f"  {use} {length};", "END;"]
            elif field.shape == "optional":
                single = f"ARRAY OF {self.item_type(field)}{{{given}^}}"
                statements += [f"IF {given} # NIL THEN", f"  {raw} := {self.put_array(field, single)};", "END;"]
            else:
                statements += [f"{raw} := {self.to_c(field, given)};"]
        unused = "" if any("(call, " in line for line in statements) else "<* UNUSED *> "
        parameters = [f"{unused}call: Runtime.Call", f"READONLY item: {name}"]
        statements.append("RETURN raw;")
        return self._define(f"Put{name}", parameters, f"Raw.{name}", [f"raw := Raw.{name}{{}}"], statements)

    def _get_record(self, struct: str) -> str:
        name, statements = type_name(struct), []
        for field in self.fields(struct):
            made, raw = f"item.{field.name}", f"raw.{field.name}"
            if field.shape == "array":
                statements += [f"{made} := NEW({self.field_type(field)}, raw.{field.length});"]
                statements += [self.get_array(field, raw, f"{made}^")]
            else:
                statements += [f"{made} := {self.from_c(field, raw)};"]
        statements.append("RETURN item;")
        return self._define(f"Get{name}", [f"READONLY raw: Raw.{name}"], name, [f"item: {name}"], statements)
