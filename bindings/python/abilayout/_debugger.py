"""Parses a command, finds its type in the loaded headers or the program's binaries, and answers."""

import re
import shlex
from ctypes import byref, c_char_p, c_size_t, c_uint32, c_void_p
from pathlib import Path
from typing import Protocol

from . import capi, render
from .capi import Error
from .model import Type

HELP = """\
Show record layouts, and decode records from memory.

abilayout layout TYPE            the members, with holes and inherited fields
abilayout offsetof TYPE PATH     where a member such as a.b[3].c is
abilayout at TYPE OFFSET         the members at a byte (424, 0x1a8) or a bit (424:3)
abilayout decode TYPE ADDRESS    the record at an address, a pointer or a variable
abilayout header FILE [-I DIRECTORY] [-D NAME[=VALUE]]
                                 take types from a C header, before debug information"""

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


def parse_offset(text: str) -> tuple[int, int]:
    """The first bit and the number of bits."""
    parts = re.fullmatch(r"(?:0[xX]([0-9a-fA-F]{1,15})|(\d{1,18}))(?::([0-7]))?", text)
    if not parts:
        raise Error(f"expected a byte such as 424 or 0x1a8, or a bit such as 424:3, not `{text}`")
    byte = int(parts[1], 16) if parts[1] else int(parts[2])
    return byte * 8 + int(parts[3] or 0), 1 if parts[3] else 8


class Binary:
    """The debug information of one file, and the types that have been imported from it."""

    def __init__(self, path: Path) -> None:
        self.debug = capi.new("debug", bytes(path), None)
        self.context = capi.new("context", capi.library().abl_debug_get_triple(self.debug), None)

    def find(self, name: str) -> Type:
        return Type(self.context, capi.get(c_uint32(), "debug_import_type", self.debug, self.context, name).value)


class Session:
    def __init__(self) -> None:
        # Each with the time at which its file was changed, because programs are rebuilt during a session.
        self.binaries: dict[Path, tuple[int, Binary]] = {}
        # A context for each header, the newest last.
        self.headers: dict[Path, c_void_p] = {}

    def run(self, line: str, program: Program) -> str:
        verb, rest = [*line.split(None, 1), "", ""][:2]
        name, argument = split_type(rest.strip())
        if verb == "header" and rest:
            return self.load_header(rest, program)
        if verb == "layout" and rest:
            found, source = self.find(rest.strip() if argument else name, program)
            size = render.size(found.info.size_bytes * 8)
            return f"{found}: {size}, from {source.name}\n{render.layout(found)}"
        if verb == "offsetof" and argument:
            member, plan = self.find(name, program)[0].locate(argument)
            byte, bit = divmod(member.offset_bits, 8)
            start = f"byte {byte} ({byte:#x})" + (f", bit {bit}" if plan.width_bits != plan.unit_bits else "")
            return f"{argument} is at {start}: {member.type}, {render.size(member.size_bits)}"
        if verb == "at" and argument:
            return render.table(map(render.row, self.find(name, program)[0].cover(*parse_offset(argument))))
        if verb == "decode" and argument:
            return self.decode(self.find(name, program)[0], program.address_of(argument), program)
        if verb in ("", "help"):
            return HELP
        raise Error("usage:" + HELP.partition("\n")[2])

    @staticmethod
    def decode(found: Type, address: int, program: Program) -> str:
        if found.info.size_bytes > LARGEST_OBJECT:
            raise Error(f"`{found}` is larger than the limit of {LARGEST_OBJECT >> 20} MiB: decode one of its members")
        data = program.read(address, found.info.size_bytes) if found.info.size_bytes else b""
        return f"{found} at {address:#x} = {render.Decoder(found, data).value(found)}"

    def load_header(self, line: str, program: Program) -> str:
        try:
            file, *words = shlex.split(re.sub(r"(?<!\S)(-[ID])\s+", r"\1", line))
            path = Path(file).expanduser()
            source = path.read_bytes()
        except (OSError, ValueError) as cause:
            raise Error(f"cannot read {line}: {cause}") from None
        if unknown := [word for word in words if not word.startswith(("-I", "-D"))]:
            raise Error(f"expected -I or -D after the file, not `{unknown[0]}`")
        folders, macros = ([word[2:].encode() for word in words if word.startswith(flag)] for flag in ("-I", "-D"))
        options = capi.PreprocessorOptions(
            include_directories=(c_char_p * len(folders))(*folders),
            include_directory_count=len(folders),
            definitions=(c_char_p * len(macros))(*macros),
            definition_count=len(macros),
        )
        binaries = program.binaries()
        triple = capi.text("debug_read_triple", binaries[0]) if binaries else None
        context = capi.new("context", triple, None)
        capi.call("context_preprocess_c", context, source, c_size_t(len(source)), bytes(path), byref(options))
        self.headers.pop(path, None)
        self.headers[path] = context
        count = capi.get(c_size_t(), "context_get_record_count", context).value
        return f"{path}: {count} record{'' if count == 1 else 's'} for {triple or 'this machine'}"

    def find(self, name: str, program: Program) -> tuple[Type, Path]:
        """The type in the first header or binary that defines it, and that file."""
        errors: list[Error] = []
        paths = [path for path in dict.fromkeys(map(Path, program.binaries())) if path.is_file()]
        for path in [*reversed(self.headers), *paths]:
            try:
                found = self.find_in_header(name, path) if path in self.headers else self.open(path).find(name)
            except Error as error:
                if error.status == capi.STATUS_AMBIGUOUS:
                    raise
                errors.append(error)
            else:
                return found, path
        # Most libraries are stripped or lack the type, which is no news. The headers and the executable come first.
        first = len(self.headers) + 1
        told = errors[:first] + [error for error in errors[first:] if error.status == capi.STATUS_SYNTAX]
        lines = [str(error) for error in told] or ["no program is loaded"]
        if not self.headers and (not told or told[0].status == capi.STATUS_NO_DEBUG_INFO):
            lines.append("`abilayout header FILE` takes types from a C header instead.")
        raise Error("\n".join(lines))

    def find_in_header(self, name: str, path: Path) -> Type:
        found = Type(self.headers[path], capi.get(c_uint32(), "type_find", self.headers[path], name).value)
        if not found.info.align_bytes:
            raise Error(f"`{name}` is only declared in {path}")
        return found

    def open(self, path: Path) -> Binary:
        changed = path.stat().st_mtime_ns
        if path not in self.binaries or self.binaries[path][0] != changed:
            self.binaries[path] = (changed, Binary(path))
        return self.binaries[path][1]
