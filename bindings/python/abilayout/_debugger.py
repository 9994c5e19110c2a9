"""The `abilayout` command, apart from what differs between gdb and lldb."""

from __future__ import annotations

import re
import shlex
from pathlib import Path
from typing import Protocol

from . import _render
from ._context import Context, Type
from ._decoder import Decoder
from ._errors import AmbiguousError, Error, NoDebugInfoError, ParseError
from ._inputs import from_binary, from_c, target_of
from ._text import printable_lines

HELP = """\
Show record layouts, and decode records from memory.

abilayout layout TYPE            the members, with holes and inherited fields
abilayout offsetof TYPE PATH     where a member such as a.b[3].c is
abilayout at TYPE OFFSET         the members at a byte (424, 0x1a8) or a bit (424:3)
abilayout decode TYPE ADDRESS    the record at an address, a pointer or a variable
abilayout header FILE [CFLAGS]   take types from a C header, before debug information"""

LARGEST_OBJECT = 64 << 20


class Program(Protocol):
    """What the command needs from a debugger."""

    def binaries(self) -> list[str]:
        """The executable, then its libraries and debug files."""

    def address_of(self, expression: str) -> int:
        """The value of a pointer or an integer, or the address of anything else."""

    def read(self, address: int, size: int) -> bytes:
        """Bytes of the program's memory."""


def split_type(line: str) -> tuple[str, str]:
    """Splits off a type's name: in quotes, or up to a space that is outside brackets and follows no keyword."""
    if quoted := re.match(r"""(['"])(.*?)\1""", line):
        return quoted[2], line[quoted.end() :].strip()
    keyword, depth = re.match(r"(struct|union|class|enum)\s+", line), 0
    for at in range(keyword.end() if keyword else 0, len(line)):
        depth += (line[at] in "<([") - (line[at] in ">)]")
        if line[at].isspace() and depth <= 0:
            return line[:at], line[at:].strip()
    return line, ""


class Session:
    def __init__(self) -> None:
        # Each with the time at which its file was changed, because programs are rebuilt during a session.
        self.binaries: dict[Path, tuple[int, Context]] = {}
        # A context for each header, the newest last.
        self.headers: dict[Path, Context] = {}

    def run(self, line: str, program: Program) -> str:
        return printable_lines(self._answer(line, program))

    def _answer(self, line: str, program: Program) -> str:
        verb, rest = [*line.split(None, 1), "", ""][:2]
        name, argument = split_type(rest.strip())
        if verb == "header" and rest:
            return self.load_header(rest, program)
        if verb == "layout" and rest:
            found, source = self.find(rest.strip() if argument else name, program)
            table = _render.table(found.layout._rows)
            return f"{found}: {_render.size(found.size * 8)}, from {source.name}\n{table}"
        if verb == "offsetof" and argument:
            member = self.find(name, program)[0].locate(argument)
            byte, bit = divmod(member.bit_offset, 8)
            start = f"byte {byte} ({byte:#x})" + (f", bit {bit}" if member.access.width != member.access.bits else "")
            return f"{argument} is at {start}: {member.type}, {_render.size(member.bit_size)}"
        if verb == "at" and argument:
            found = self.find(name, program)[0]
            return _render.table(
                _render.read_rows(found.context._handle.new("rows", "rows_new_at", found._id, argument))
            )
        if verb == "decode" and argument:
            return self.decode(self.find(name, program)[0], program.address_of(argument), program)
        if verb in ("", "help"):
            return HELP
        raise Error("usage:" + HELP.partition("\n")[2])

    @staticmethod
    def decode(found: Type, address: int, program: Program) -> str:
        if found.size > LARGEST_OBJECT:
            raise Error(f"`{found}` is larger than the limit of {LARGEST_OBJECT >> 20} MiB: decode one of its members")
        data = program.read(address, found.size) if found.size else b""
        return f"{found} at {address:#x} = {Decoder().show(found._root, memoryview(data))}"

    def load_header(self, line: str, program: Program) -> str:
        try:
            file, *words = shlex.split(line)
            path = Path(file).expanduser()
            source = path.read_bytes()
        except (OSError, ValueError) as cause:
            raise Error(f"cannot read {line}: {cause}") from None
        # The flags can also be one quoted word, as the command takes them.
        parts = (word.partition("=")[2] if word.startswith("--cflags=") else shlex.quote(word) for word in words)
        binaries = program.binaries()
        triple = target_of(binaries[0]) if binaries else None
        context = from_c(source, triple, file=path, cflags=" ".join(parts))
        self.headers.pop(path, None)
        self.headers[path] = context
        count = len(context.records)
        return f"{path}: {count} record{'' if count == 1 else 's'} for {triple or 'this machine'}"

    def find(self, name: str, program: Program) -> tuple[Type, Path]:
        """The type in the first header or binary that defines it, and that file."""
        errors: list[Error] = []
        paths = [path for path in dict.fromkeys(map(Path, program.binaries())) if path.is_file()]
        for path in [*reversed(self.headers), *paths]:
            try:
                found = self.find_in_header(name, path) if path in self.headers else self.open(path)[name]
            except AmbiguousError:
                raise
            except Error as error:
                errors.append(error)
            else:
                return found, path
        # Most libraries are stripped or lack the type, which is no news. The headers and the executable come first.
        first = len(self.headers) + 1
        told = errors[:first] + [error for error in errors[first:] if isinstance(error, ParseError)]
        lines = [str(error) for error in told] or ["no program is loaded"]
        if not self.headers and (not told or isinstance(told[0], NoDebugInfoError)):
            lines.append("`abilayout header FILE` takes types from a C header instead.")
        raise Error("\n".join(lines))

    def find_in_header(self, name: str, path: Path) -> Type:
        found = self.headers[path][name]
        if not found.is_complete:
            raise Error(f"`{name}` is only declared in {path}")
        return found

    def open(self, path: Path) -> Context:
        changed = path.stat().st_mtime_ns
        if path not in self.binaries or self.binaries[path][0] != changed:
            self.binaries[path] = (changed, from_binary(path))
        return self.binaries[path][1]
