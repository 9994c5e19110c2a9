"""The `abilayout` command for gdb. Load it with `source abilayout_gdb.py`."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path

import gdb

sys.path.append(str(Path(__file__).resolve().parent.parent / "python"))

from abilayout import Error, _program
from abilayout._debugger import HELP, Session
from abilayout._text import printable_lines


class AbilayoutProgram:
    """The program that gdb has loaded."""

    NUMBERS = (gdb.TYPE_CODE_PTR, gdb.TYPE_CODE_INT, gdb.TYPE_CODE_ENUM, gdb.TYPE_CODE_CHAR)
    REFERENCES = (gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF)
    SHAPELESS = (gdb.TYPE_CODE_VOID, gdb.TYPE_CODE_FUNC, gdb.TYPE_CODE_METHOD, gdb.TYPE_CODE_ERROR)

    def binaries(self) -> list[str]:
        main = gdb.selected_inferior().progspace.filename
        others = [objfile.filename for objfile in gdb.objfiles()]
        return [name for name in [main, *others] if name]

    def evaluate(self, expression: str) -> _program.Value:
        try:
            value = gdb.parse_and_eval(expression)
            if value.type.strip_typedefs().code in self.REFERENCES:
                value = value.referenced_value()
            bare = value.type.strip_typedefs()
            number = int(value) if bare.code in self.NUMBERS else None
            address = None if value.address is None else int(value.address)
        except gdb.error as error:
            raise Error(str(error)) from None
        is_pointer = bare.code == gdb.TYPE_CODE_PTR
        pointee = self.shape(bare.target()) if is_pointer else None
        return _program.Value(number, address, self.shape(value.type), pointee, is_pointer)

    @staticmethod
    def spelling(type_: gdb.Type) -> str:
        """In Fortran and Ada, gdb would print a record's whole definition."""
        is_verbose = re.search(r"fortran|ada", gdb.execute("show language", to_string=True) or "")
        with gdb.with_parameter("language", "c") if is_verbose else nullcontext():
            return str(type_.unqualified())

    def shape(self, type_: gdb.Type) -> _program.Shape | None:
        bare, name = type_.strip_typedefs(), self.spelling(type_)
        if bare.code in self.SHAPELESS:
            return None
        if bare.code in (gdb.TYPE_CODE_PTR, *self.REFERENCES):
            return _program.Address(name)
        if bare.code == gdb.TYPE_CODE_ARRAY:
            element, (low, high) = self.shape(bare.target()), bare.range()
            return element and _program.Array(element, max(high - low + 1, 0))
        if type_.name is not None:
            return _program.Named(name, type_.sizeof)
        if bare.code not in (gdb.TYPE_CODE_STRUCT, gdb.TYPE_CODE_UNION):
            return _program.Named(f"uint{8 * bare.sizeof}_t", bare.sizeof)
        members = []
        for field in bare.fields():
            # A static member has no position.
            offset = getattr(field, "bitpos", None)
            if field.type is not None and offset is not None and (inner := self.shape(field.type)):
                members.append((field.name, inner, offset, field.bitsize or 8 * field.type.sizeof))
        return _program.Unnamed(bare.sizeof, members)

    def read(self, address: int, size: int) -> bytes:
        try:
            return bytes(gdb.selected_inferior().read_memory(address, size))
        except gdb.error as error:
            raise Error(str(error)) from None

    def symbol_at(self, address: int) -> _program.Symbol | None:
        for name, value in self.locals():
            # gdb gives a reference the address of what it refers to.
            if value.address is None or value.type.strip_typedefs().code in self.REFERENCES:
                continue
            if 0 <= address - int(value.address) < value.type.sizeof:
                return _program.Symbol(name, int(value.address), self.shape(value.type))
        answer = gdb.execute(f"info symbol {address:#x}", to_string=True) or ""
        found = re.match(r"(.+?)(?: \+ (\d+))? in section ", answer)
        if not found:
            return None
        name, start = found[1], address - int(found[2] or 0)
        candidates = [gdb.lookup_global_symbol(name), *gdb.lookup_static_symbols(name)]
        values = (symbol.value() for symbol in candidates if symbol is not None and symbol.is_variable)
        types = (value.type for value in values if value.address is not None and int(value.address) == start)
        return _program.Symbol(name, start, next(map(self.shape, types), None))

    @staticmethod
    def locals() -> Iterator[tuple[str, gdb.Value]]:
        """Those of the thread's frames, and the thread-local variables of their files."""
        frame: gdb.Frame | None = gdb.newest_frame() if gdb.selected_thread() else None
        while frame is not None:
            block: gdb.Block | None = frame.block() if frame.function() else None
            outer = [] if block is None else [block.static_block, block.global_block]
            while block is not None and not block.is_static:
                for symbol in block:
                    if symbol.is_variable or symbol.is_argument:
                        yield symbol.name, symbol.value(frame)
                block = None if block.function else block.superblock
            for symbol in (symbol for each in outer if each is not None for symbol in each):
                if symbol.is_variable and symbol.addr_class == gdb.SYMBOL_LOC_COMPUTED:
                    yield symbol.name, symbol.value(frame)
            frame = frame.older()

    def untyped_variable(self, name: str) -> int | None:
        visible = gdb.lookup_symbol(name)[0] if gdb.selected_thread() else None
        if visible is not None and visible.needs_frame:
            return None
        answer = gdb.execute(f"info variables -q ^{name}$", to_string=True) or ""
        # A symbol with debug information has a line number instead.
        found = re.search(r"^(0x\w+) ", answer, re.MULTILINE)
        return int(found[1], 16) if found else None

    def program_counter(self) -> int:
        return gdb.newest_frame().pc()

    def register(self, name: str) -> bytes:
        frame = gdb.newest_frame()
        if frame.architecture().name().startswith(("powerpc", "rs6000")):
            name = re.sub(r"^v", "vr", name)
        try:
            value = frame.read_register(name)
        except ValueError:
            raise Error(f"gdb has no register `{name}`") from None
        size = value.type.sizeof
        data = value.cast(frame.architecture().integer_type(8, False).array(size - 1))
        return bytes(int(data[index]) for index in range(size))

    def callers_stack_pointer(self) -> int:
        frame: gdb.Frame | None = gdb.newest_frame()
        while frame is not None and frame.type() == gdb.INLINE_FRAME:
            frame = frame.older()
        frame = frame and frame.older()
        while frame is not None and frame.type() == gdb.TAILCALL_FRAME:
            frame = frame.older()
        if frame is None:
            raise Error("gdb does not find the caller's frame: for `main`, `set backtrace past-main` lets it")
        return int(frame.read_register("sp"))


class AbilayoutCommand(gdb.Command):
    __doc__ = HELP

    def __init__(self) -> None:
        super().__init__("abilayout", gdb.COMMAND_DATA, gdb.COMPLETE_EXPRESSION)
        self.session = Session()

    def invoke(self, argument: str, from_tty: bool) -> None:
        self.dont_repeat()
        try:
            gdb.write(self.session.run(argument, AbilayoutProgram()) + "\n")
        except (Error, gdb.error) as error:
            raise gdb.GdbError(printable_lines(str(error))) from None


AbilayoutCommand()
