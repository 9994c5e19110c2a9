"""The `abilayout` command, apart from what differs between gdb and lldb."""

from __future__ import annotations

import re
import shlex
import warnings
from pathlib import Path
from typing import cast

from . import _entry, _render
from ._context import Context, Type
from ._decoder import Decoder
from ._errors import Error, NotFoundError, OutOfRangeError, ParseError
from ._inputs import from_c, target_of
from ._program import Program, Symbol, Value
from ._questions import Format
from ._sources import Sources
from ._text import printable_lines

HELP = """\
Show record layouts, and decode records from memory.

abilayout layout TYPE            the members, with holes, cache lines and inherited fields
    [--expand] [--reorder] [--cache-line N] [--show-llvm] [--format text|c|html] [--output FILE]
abilayout list                   a line for each record
    [--sort size|waste|name] [--match GLOB] [--contains TYPE] [--points-to TYPE] [--all] [--file NAME]
abilayout offsetof TYPE PATH     where a member such as a.b[i].c is
abilayout at TYPE OFFSET         the members at a byte (424, $rax - 8) or a bit (424:3)
abilayout decode [TYPE] ADDRESS  the record at an address, a pointer or a variable
abilayout where ADDRESS          the variable and the member at an address
abilayout args [FUNCTION]        at a function's first instruction, its arguments as a header declares them
abilayout header FILE [CFLAGS]   take types from a C header, before debug information

TYPE is a type's name, or an expression that has the type or points to it."""

USAGE = "usage:" + HELP.partition("\n")[2]
LARGEST_OBJECT = 64 << 20


def split_type(line: str) -> tuple[str, str]:
    """Splits off a type's name: in quotes, or up to a space that is outside brackets and follows no keyword."""
    if quoted := re.match(r"""(['"])(.*?)\1(?=\s|$)""", line):
        return quoted[2], line[quoted.end() :].strip()
    keyword, depth = re.match(r"(struct|union|class|enum)\s+", line), 0
    for at in range(keyword.end() if keyword else 0, len(line)):
        depth += (line[at] in "<([") - (line[at] in ">)]" and line[at - 1 : at + 1] != "->")
        if line[at].isspace() and depth <= 0:
            return line[:at], line[at:].strip()
    return line, ""


def split_options(line: str, switches: list[str], valued: list[str]) -> tuple[dict[str, str], str]:
    """Takes the options out of a line. The rest is not split into words, since it may be an expression."""
    options, rest = {}, ""
    while found := re.search(r"(?:^|\s)--([a-z][a-z-]+)(?:=|\s+|$)", line):
        name, rest, line = found[1], f"{rest} {line[: found.start()]}", line[found.end() :]
        if name in switches:
            options[name] = ""
        elif name in valued and line:
            options[name], line = split_type(line)
        else:
            raise Error(f"`--{name}` needs a value" if name in valued else f"there is no option `--{name}`\n{USAGE}")
    return options, f"{rest} {line}".strip()


class Session:
    def __init__(self) -> None:
        self.sources = Sources()

    def run(self, line: str, program: Program) -> str:
        verb, rest = [*line.split(None, 1), "", ""][:2]
        command = _Command(self.sources, program)
        if verb in ("", "help"):
            return HELP
        if verb not in ("list", "args") and not (rest and verb in command.NEEDING_ARGUMENTS):
            raise Error(USAGE)
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            answer = getattr(command, verb)(rest.strip())
        # A whole binary can give thousands.
        notes = [f"warning: {it.message}" for it in caught[:1]]
        notes += [f"There are {len(caught) - 1} more warnings."] if len(caught) > 1 else []
        return printable_lines("\n".join([*notes, answer.rstrip()]))


class _Command:
    """Has a method for each verb, which takes the rest of the line."""

    NEEDING_ARGUMENTS = ("layout", "offsetof", "at", "decode", "where", "header")

    def __init__(self, sources: Sources, program: Program) -> None:
        self.sources = sources
        self.program = program

    def layout(self, line: str) -> str:
        options, subject = split_options(line, ["expand", "reorder", "show-llvm"], ["cache-line", "format", "output"])
        name, more = split_type(subject)
        found, source = self._type(subject if more else name)
        while found.kind == "array":
            found = found.inner
        form = options.get("format", "text")
        text = found.layout.report(
            cast(Format, form),
            expand="expand" in options,
            reorder="reorder" in options,
            cache_line=self._number(options.get("cache-line", "64")),
            show_llvm="show-llvm" in options,
        )
        if "output" not in options:
            return text.replace("\n", f", from {source.name}\n", 1) if form == "text" else text
        try:
            Path(options["output"]).expanduser().write_text(text, encoding="utf-8")
        except (OSError, ValueError) as cause:
            raise Error(f"cannot write {options['output']}: {cause}") from None
        return f"`{found}` is in {options['output']}"

    def list(self, line: str) -> str:
        options, rest = split_options(line, ["all"], ["sort", "match", "contains", "points-to", "file"])
        if rest:
            raise Error(USAGE)
        paths = [path for path in self.sources.paths(self.program) if options.get("file", "") in str(path)]
        if not paths:
            raise Error(
                f"no header or binary is called `{options['file']}`" if "file" in options else "no program is loaded"
            )
        context = self.sources.open(paths[0])
        context._import_records()
        conditions = map(options.get, ["sort", "match", "contains", "points-to"])
        return context._listing(*conditions, included="all" in options).text("listing_write")

    def offsetof(self, line: str) -> str:
        found, path = self._type_and_argument(line)
        path = re.sub(r"\[([^\[\]]+)\]", lambda index: f"[{self._number(index[1])}]", path) if '"' not in path else path
        member = found.locate(path)
        byte, bit = divmod(member.bit_offset, 8)
        start = f"byte {byte} ({byte:#x})" + (f", bit {bit}" if member.access.width != member.access.bits else "")
        return f"{path} is at {start}: {member.type}, {_render.size(member.bit_size)}"

    def at(self, line: str) -> str:
        found, offset = self._type_and_argument(line)
        try:
            return _members_at(found, offset)
        except ParseError:
            byte, bit = cast("re.Match[str]", re.fullmatch(r"(.*?)((?<!:):\d)?", offset, re.DOTALL)).groups("")
            return _members_at(found, f"{self._number(byte)}{bit}")

    def decode(self, line: str) -> str:
        name, argument = split_type(line)
        address: int | None
        # An operator after the first word goes on with an expression. `&` and `*` can also begin one.
        if argument and not name.startswith(("(", "*", "&")) and not re.match(r"[-+/%|^<>=?.\[]", argument):
            found, address = self._type(name)[0], self._address(argument)
        else:
            found, place, _ = self._object(line)
            if place is None:
                raise Error(f"`{line}` is not an address, and is not in memory")
            address = place
        if found.size > LARGEST_OBJECT:
            raise Error(f"`{found}` is larger than the limit of {LARGEST_OBJECT >> 20} MiB: decode one of its members")
        return f"{found} at {address:#x} = {Decoder().show_at(found, address, self.program.read)}"

    def where(self, line: str) -> str:
        address = self._address(line)
        symbol = self.program.symbol_at(address)
        if symbol is None:
            raise Error(f"no variable is at {address:#x}: in the heap, `abilayout at TYPE OFFSET` names the member")
        offset, found = address - symbol.address, self._type_of_symbol(symbol)
        heading = f"{address:#x} is byte {offset} of {symbol.name}"
        if found is None:
            return f"{heading}, whose type is not known"
        if found.kind not in ("struct", "union", "array"):
            return f"{heading} ({found})"
        return f"{heading} ({found})\n{_members_at(found, str(offset), symbol.name)}"

    def args(self, line: str) -> str:
        counter = self.program.program_counter()
        symbol = self.program.symbol_at(counter)
        if symbol and symbol.address != counter:
            where = f"{symbol.name}+{counter - symbol.address}"
            raise Error(f"the arguments may have moved by {where}: stop at the address {symbol.address:#x} instead")
        # A stub such as `f@plt` has the arguments of `f`.
        name = line or (symbol.name.partition("@")[0] if symbol else "")
        if not name:
            raise Error("this function has no symbol: `abilayout args FUNCTION` names its declaration")
        function, _ = next(self.sources.declared(lambda context: context.function(name)), (None, None))
        if function is None:
            raise Error(f"no header declares `{name}`: `abilayout header FILE` loads one")
        lines, target = [f"{name}: {function.type}"], function.type.context.target
        for number, (parameter, value) in enumerate(zip(function.parameter_names, function.placement().arguments), 1):
            data = memoryview(_entry.gather(value, target, self.program))
            shown = Decoder().show(value.type._root, data, depth=1)
            lines.append(f"  {parameter or f'#{number}'} = {shown}  (in {_entry.places(value)})")
        return "\n".join(lines)

    def header(self, line: str) -> str:
        try:
            file, *words = shlex.split(line)
            path = Path(file).expanduser()
            source = path.read_bytes()
        except (OSError, ValueError) as cause:
            raise Error(f"cannot read {line}: {cause}") from None
        # The flags can also be one quoted word, as the command takes them.
        parts = (word.partition("=")[2] if word.startswith("--cflags=") else shlex.quote(word) for word in words)
        binaries = self.program.binaries()
        triple = target_of(binaries[0]) if binaries else None
        context = from_c(source, triple, file=path, cflags=" ".join(parts))
        self.sources.headers.pop(path, None)
        self.sources.headers[path] = context
        count = len(context.records)
        return f"{path}: {count} record{'' if count == 1 else 's'} for {triple or 'this machine'}"

    def _type_and_argument(self, line: str) -> tuple[Type, str]:
        name, argument = split_type(line)
        if not argument:
            raise Error(USAGE)
        return self._type(name)[0], argument

    def _type(self, text: str) -> tuple[Type, Path]:
        """The type of this name, or else that of this expression, and the file that defines it."""
        try:
            return self.sources.find(text, self.program)
        except NotFoundError as missing:
            try:
                found, _, source = self._object(text)
            except Error as invalid:
                raise (missing if re.fullmatch(r"[\w\s:<>,]+", text) else invalid) from None
            return found, source

    def _object(self, expression: str) -> tuple[Type, int | None, Path]:
        """The type and the address of what an expression is or points to, and the file that defines the type."""
        if declared := self._declared_object(expression):
            found, address, source = declared
            if found.kind == "pointer" and not expression.startswith("&"):
                return found.inner, self._pointer_at(found.context, address), source
            return declared
        value = self.program.evaluate(expression)
        shape, place = (value.pointee, value.number) if value.is_pointer else (value.shape, value.address)
        if shape is None or (value.number is not None and place is None):
            raise Error(f"`{expression}` does not say what type is there: put a type before it")
        found, source = self.sources.resolve(shape, self.program)
        return found, place, source

    def _declared_object(self, expression: str) -> tuple[Type, int, Path] | None:
        """A variable or a member of one, such as `&table[2].key`, whose type only a header has."""
        parts = re.fullmatch(r"&?\s*([A-Za-z_]\w*)((?:\.\w+|\[\d+\])*)", expression)
        declared = parts and next(self.sources.declared(lambda context: context.variable(parts[1])), None)
        if not parts or not declared:
            return None
        (variable, source), address = declared, self.program.untyped_variable(parts[1])
        if address is None:
            return None
        if not parts[2]:
            return variable.type, address, source
        member = variable.type.locate(parts[2].lstrip("."))
        if member.bit_offset % 8 or member.bit_size != 8 * member.type.size:
            raise Error(f"`{expression}` is a bit-field, which has no address")
        return member.type, address + member.offset, source

    def _pointer_at(self, context: Context, address: int) -> int:
        return int.from_bytes(self.program.read(address, context.target.pointer_size), context.target.byte_order)

    def _address(self, expression: str) -> int:
        """The value of a pointer or an integer, or the address of anything else."""
        if declared := self._declared_object(expression):
            found, address, _ = declared
            is_followed = found.kind == "pointer" and not expression.startswith("&")
            return self._pointer_at(found.context, address) if is_followed else address
        return _number_or_address(self.program.evaluate(expression), expression)

    def _number(self, expression: str) -> int:
        number = int(expression) if expression.isdecimal() else self.program.evaluate(expression).number
        if number is None or number < 0:
            raise OutOfRangeError(f"`{expression}` is negative, or is not an integer")
        return number

    def _type_of_symbol(self, symbol: Symbol) -> Type | None:
        if symbol.shape is not None:
            return self.sources.resolve(symbol.shape, self.program)[0]
        declared = self.sources.declared(lambda context: context.variable(symbol.name).type)
        return next((found for found, _ in declared), None)


def _number_or_address(value: Value, expression: str) -> int:
    address = value.address if value.number is None else value.number
    if address is None:
        raise Error(f"`{expression}` is not an address, and is not in memory")
    # A register that holds a kernel's address reads as a negative number.
    return address % (1 << 64)


def _members_at(found: Type, offset: str, variable: str = "") -> str:
    rows = _render.read_rows(found.context._handle.new("rows", "rows_new_at", found._id, offset))
    if variable:
        joints = ({"[": "", "(": " "}.get(row.name[:1], ".") for row in rows)
        rows = [row._replace(name=variable + joint + row.name) for row, joint in zip(rows, joints)]
    return _render.table(rows)
