"""The `abilayout` command for gdb. Load it with `source abilayout_gdb.py`."""

import sys
from pathlib import Path

import gdb

sys.path.append(str(Path(__file__).resolve().parent.parent / "python"))

from abilayout import Error
from abilayout._debugger import HELP, Session
from abilayout._text import printable_lines


class AbilayoutProgram:
    """The program that gdb has loaded."""

    def binaries(self) -> list[str]:
        main = gdb.selected_inferior().progspace.filename
        others = [objfile.filename for objfile in gdb.objfiles()]
        return [name for name in [main, *others] if name]

    def address_of(self, expression: str) -> int:
        value = gdb.parse_and_eval(expression)
        is_address = value.type.strip_typedefs().code in (gdb.TYPE_CODE_PTR, gdb.TYPE_CODE_INT)
        address = value if is_address else value.address
        if address is None:
            raise Error(f"`{expression}` is not an address, and is not in memory")
        return int(address)

    def read(self, address: int, size: int) -> bytes:
        return bytes(gdb.selected_inferior().read_memory(address, size))


class AbilayoutCommand(gdb.Command):
    __doc__ = HELP

    def __init__(self) -> None:
        super().__init__("abilayout", gdb.COMMAND_DATA, gdb.COMPLETE_SYMBOL)
        self.session = Session()

    def invoke(self, argument: str, from_tty: bool) -> None:
        self.dont_repeat()
        try:
            gdb.write(self.session.run(argument, AbilayoutProgram()) + "\n")
        except (Error, gdb.error) as error:
            raise gdb.GdbError(printable_lines(str(error))) from None


AbilayoutCommand()
