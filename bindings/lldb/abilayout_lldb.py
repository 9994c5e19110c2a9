"""The `abilayout` command for lldb. Load it with `command script import abilayout_lldb.py`."""

from __future__ import annotations

import itertools
import re
import sys
from pathlib import Path

import lldb

sys.path.append(str(Path(__file__).resolve().parent.parent / "python"))

from abilayout import Error, _program
from abilayout._debugger import HELP, Session
from abilayout._text import printable_lines

# How many variables of one name are looked at.
NAMESAKES = 1000
KEYWORDS = {lldb.eTypeClassStruct: "struct ", lldb.eTypeClassUnion: "union ", lldb.eTypeClassEnumeration: "enum "}


def shape_of(type_: lldb.SBType) -> _program.Shape | None:
    bare, name = type_.GetCanonicalType(), type_.GetUnqualifiedType().name
    if not type_.IsValid() or bare.IsFunctionType() or bare.GetBasicType() == lldb.eBasicTypeVoid:
        return None
    if bare.IsPointerType() or bare.IsReferenceType():
        return _program.Address(name)
    if bare.IsArrayType():
        element = type_.GetArrayElementType()
        inner = shape_of(element)
        return inner and _program.Array(inner, type_.size // (element.size or 1))
    if not re.search(r"(^|\((unnamed|anonymous)[^()]*\))$", name):
        # lldb leaves the keyword out, and a typedef of that name may be another type.
        keyword = KEYWORDS.get(type_.GetTypeClass(), "")
        return _program.Named(keyword + name, type_.size)
    if bare.GetTypeClass() == lldb.eTypeClassEnumeration:
        return _program.Named(f"uint{8 * bare.size}_t", bare.size)
    members = [
        (field.name or None, inner, field.bit_offset, field.bitfield_bit_size or 8 * field.type.size)
        for field in bare.fields
        if (inner := shape_of(field.type)) and (field.name or not field.is_bitfield)
    ]
    return _program.Unnamed(bare.size, members)


class Program:
    """The program that lldb has loaded."""

    def __init__(self, context: lldb.SBExecutionContext) -> None:
        self.target = context.target
        self.frame = context.frame

    def binaries(self) -> list[str]:
        files = [file for module in self.target.modules for file in (module.file, module.GetSymbolFileSpec())]
        return [file.fullpath for file in files if file.fullpath]

    def evaluate(self, expression: str) -> _program.Value:
        value = (self.frame if self.frame.IsValid() else self.target).EvaluateExpression(expression)
        if value.error.fail:
            raise Error(value.error.GetCString().strip())
        # lldb would move a pointer to a base to the start of the complete object.
        value = value.GetStaticValue()
        if value.type.IsReferenceType():
            value = value.Dereference().GetStaticValue()
        bare, address = value.type.GetCanonicalType(), value.GetLoadAddress()
        flags, number = bare.GetTypeFlags(), None
        if flags & (lldb.eTypeIsPointer | lldb.eTypeIsInteger | lldb.eTypeIsEnumeration):
            number = value.GetValueAsSigned() if flags & lldb.eTypeIsSigned else value.GetValueAsUnsigned()
        return _program.Value(
            number,
            None if address == lldb.LLDB_INVALID_ADDRESS else address,
            shape_of(value.type),
            shape_of(value.type.GetPointeeType()) if bare.IsPointerType() else None,
            bare.IsPointerType(),
        )

    def untyped_variable(self, name: str) -> int | None:
        if self.frame.FindVariable(name).IsValid():
            return None
        for found in self.target.FindSymbols(name, lldb.eSymbolTypeData):
            if not found.module.FindFirstGlobalVariable(self.target, name).IsValid():
                return self.number_of(found.symbol.addr)
        return None

    def number_of(self, address: lldb.SBAddress) -> int:
        """Before the program runs, an address is that in its file."""
        loaded = address.GetLoadAddress(self.target)
        return int(address.GetFileAddress() if loaded == lldb.LLDB_INVALID_ADDRESS else loaded)

    def resolved(self, address: int) -> lldb.SBAddress:
        is_running = self.target.process.IsValid()
        return self.target.ResolveLoadAddress(address) if is_running else self.target.ResolveFileAddress(address)

    def symbol_at(self, address: int) -> _program.Symbol | None:
        # The arguments, the locals and the statics that are in scope.
        variables = [value for frame in self.frame.thread for value in frame.GetVariables(True, True, True, True)]
        symbol = self.resolved(address).symbol
        if symbol.IsValid():
            variables += self.target.FindGlobalVariables(symbol.name, NAMESAKES)
        for value in variables:
            start = self.number_of(value.addr)
            if 0 <= address - start < value.size:
                return _program.Symbol(value.name.removeprefix("::"), start, shape_of(value.type))
        # lldb makes up a symbol for code that has none, and for each stub.
        if not symbol.IsValid() or (symbol.IsSynthetic() and symbol.type != lldb.eSymbolTypeTrampoline):
            return None
        return _program.Symbol(symbol.name, self.number_of(symbol.addr), None)

    def innermost_frame(self) -> lldb.SBFrame:
        if not self.frame.IsValid():
            raise Error("the program is not running")
        return self.frame.thread.GetFrameAtIndex(0)

    def program_counter(self) -> int:
        return int(self.innermost_frame().pc)

    def register(self, name: str) -> bytes:
        frame, error = self.innermost_frame(), lldb.SBError()
        data = frame.FindRegister(re.sub(r"^v", "vr", name) if self.target.triple.startswith("p") else name).GetData()
        contents = data.ReadRawData(error, 0, data.size) if data.size else None
        if contents is None:
            raise Error(f"lldb has no register `{name}`")
        return bytes(contents if data.byte_order == self.target.byte_order else reversed(contents))

    def callers_stack_pointer(self) -> int:
        real = (frame for frame in self.innermost_frame().thread if not frame.IsInlined() and not frame.IsArtificial())
        caller = next(itertools.islice(real, 1, None), None)
        if caller is None:
            raise Error("lldb does not find the caller's frame")
        return int(caller.sp)

    def read(self, address: int, size: int) -> bytes:
        error = lldb.SBError()
        data = self.target.ReadMemory(self.resolved(address), size, error)
        if error.fail or len(data) < size:
            raise Error(f"cannot read {size} bytes at {address:#x}")
        return bytes(data)


class Command:
    def __init__(self, _debugger: lldb.SBDebugger, _variables: object) -> None:
        self.session = Session()

    def __call__(
        self,
        _debugger: lldb.SBDebugger,
        line: str,
        context: lldb.SBExecutionContext,
        result: lldb.SBCommandReturnObject,
    ) -> None:
        try:
            result.AppendMessage(self.session.run(line, Program(context)))
        except Error as error:
            result.SetError(printable_lines(str(error)))

    def get_short_help(self) -> str:
        return HELP.splitlines()[0]

    def get_long_help(self) -> str:
        return HELP.partition("\n")[2]


def __lldb_init_module(debugger: lldb.SBDebugger, _variables: object) -> None:
    debugger.HandleCommand(f"command script add --overwrite --class {__name__}.Command abilayout")
