"""The `abilayout` command for lldb. Load it with `command script import abilayout_lldb.py`."""

import sys
from pathlib import Path

import lldb

sys.path.append(str(Path(__file__).resolve().parent.parent / "python"))

from abilayout import Error
from abilayout._debugger import HELP, Session


class Program:
    """The program that lldb has loaded."""

    def __init__(self, context: lldb.SBExecutionContext) -> None:
        self.target = context.target
        self.frame = context.frame

    def binaries(self) -> list[str]:
        files = [file for module in self.target.modules for file in (module.file, module.GetSymbolFileSpec())]
        return [file.fullpath for file in files if file.fullpath]

    def address_of(self, expression: str) -> int:
        value = (self.frame if self.frame.IsValid() else self.target).EvaluateExpression(expression)
        if value.error.fail:
            raise Error(value.error.GetCString().strip())
        if value.type.GetCanonicalType().GetTypeFlags() & (lldb.eTypeIsPointer | lldb.eTypeIsInteger):
            return int(value.GetValueAsUnsigned())
        if value.GetLoadAddress() == lldb.LLDB_INVALID_ADDRESS:
            raise Error(f"`{expression}` is not an address, and is not in memory")
        return int(value.GetLoadAddress())

    def read(self, address: int, size: int) -> bytes:
        error = lldb.SBError()
        data = self.target.ReadMemory(self.target.ResolveLoadAddress(address), size, error)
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
            result.SetError(str(error))

    def get_short_help(self) -> str:
        return HELP.splitlines()[0]

    def get_long_help(self) -> str:
        return HELP.partition("\n")[2]


def __lldb_init_module(debugger: lldb.SBDebugger, _variables: object) -> None:
    debugger.HandleCommand(f"command script add --overwrite --class {__name__}.Command abilayout")
