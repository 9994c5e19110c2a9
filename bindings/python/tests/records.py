"""Random records, values for them, and C code that writes and checks those values."""

import ctypes
import os
import platform
import random
import re
import subprocess
import sys
import zlib
from dataclasses import dataclass, field
from pathlib import Path

SEED = int(os.environ.get("ABILAYOUT_SEED", "1"))
PRELUDE = "enum level { LOW, HIGH = 200 };\n"

INTEGERS = {
    "signed char": (8, True),
    "unsigned char": (8, False),
    "short": (16, True),
    "unsigned short": (16, False),
    "int": (32, True),
    "unsigned": (32, False),
    "long long": (64, True),
    "unsigned long long": (64, False),
    "_Bool": (1, False),
}
EVERYDAY = [*INTEGERS, "float", "double"]
WIDE = {"__int128": (128, True), "unsigned __int128": (128, False)}
PORTABLE = [*EVERYDAY, "long double", "_Complex float", "_Complex double", "enum level", "void *"]
EXOTIC = [*PORTABLE, *WIDE, "_Float16", *["__float128"] * (platform.machine() != "aarch64")]


@dataclass
class Member:
    name: str
    type: object
    bits: object = None
    lengths: tuple = ()
    attribute: str = ""

    def declaration(self):
        lengths = "".join(f"[{length}]" for length in self.lengths)
        return f"{self.type} {self.name}{lengths}{'' if self.bits is None else f' : {self.bits}'}{self.attribute};"


@dataclass
class Record:
    tag: str
    kind: str
    packed: bool
    members: list
    depth: int
    values: list = field(default_factory=list)
    """Each scalar's path, type and value. In a union, one member has them."""

    def __str__(self):
        return f"{self.kind} {self.tag}"

    def with_dependencies(self):
        held = (member.type for member in self.members if isinstance(member.type, Record))
        return [*{each.tag: each for record in held for each in record.with_dependencies()}.values(), self]

    def definition(self, attributes=True):
        packed = " __attribute__((packed))" if self.packed and attributes else ""
        return f"{self} {{ {' '.join(member.declaration() for member in self.members)} }}{packed};\n"


def scalar_value(rng, kind, bits=None):
    if kind in INTEGERS or kind in WIDE:
        width, signed = {**INTEGERS, **WIDE}[kind]
        width = bits or width
        low = -(1 << width - 1) if signed else 0
        return rng.choice([low, low + (1 << width) - 1, *(low + rng.getrandbits(width) for _ in range(6))])
    if kind in ("enum level", "void *"):
        return rng.randrange(1, 200)
    number = rng.randrange(-1000, 1000) / 8
    return complex(number, rng.randrange(1, 1000) / 4) if "Complex" in kind else number


def values_of(rng, record):
    members = [member for member in record.members if member.name]
    for member in [rng.choice(members)] if record.kind == "union" else members:
        paths = [member.name]
        for length in member.lengths:
            paths = [f"{path}[{index}]" for path in paths for index in range(length)]
        for path in paths:
            if isinstance(member.type, Record):
                yield from ((f"{path}.{inner}", kind, value) for inner, kind, value in values_of(rng, member.type))
            else:
                yield path, member.type, scalar_value(rng, member.type, member.bits)


def random_member(rng, name, scalars, earlier, is_first):
    roll = rng.random()
    if roll < 0.4:
        kind = rng.choice([each for each in scalars if each in INTEGERS or each in WIDE])
        width = {**INTEGERS, **WIDE}[kind][0]
        if scalars is not EVERYDAY and not is_first and roll < 0.05:
            return Member("", kind, rng.choice([0, rng.randint(1, width)]))
        return Member(name, kind, rng.randint(1, rng.choice([width, min(width, 9)])))
    shallow = [each for each in earlier[-20:] if each.depth < 2]
    kind = rng.choice(shallow) if shallow and roll < 0.5 else rng.choice(scalars)
    lengths = tuple(rng.randint(1, 3) for _ in range(rng.choice([0, 0, 0, 0, 0, 1, 1, 2])))
    is_aligned = scalars is not EVERYDAY and rng.random() < 0.04
    return Member(name, kind, None, lengths, f" __attribute__((aligned({2 ** rng.randint(0, 5)})))" * is_aligned)


def random_records(count, scalars=EVERYDAY, most_members=8):
    """Every second one is packed."""
    rng, records = random.Random(SEED), []
    for index in range(count):
        names = range(rng.randint(1, most_members))
        members = [random_member(rng, f"f{name}", scalars, records, name == 0) for name in names]
        depth = max(member.type.depth + 1 if isinstance(member.type, Record) else 0 for member in members)
        record = Record(f"r{index}", "union" if rng.random() < 0.12 else "struct", index % 2 == 1, members, depth)
        record.values = list(values_of(rng, record))
        records.append(record)
    return records


def float_records(count):
    """Of one to four floats of one type, which most targets pass in registers of their own."""
    rng, records = random.Random(SEED), []
    for index in range(count):
        kind = rng.choice(["float", "double", "long double"])
        members = [Member(f"f{name}", kind) for name in range(rng.randint(1, 4))]
        records.append(record := Record(f"floats{index}", rng.choice(["struct"] * 4 + ["union"]), False, members, 0))
        record.values = list(values_of(rng, record))
    return records


def header(records):
    return PRELUDE + "".join(record.definition() for record in records)


def literal(kind, value):
    if isinstance(value, complex):
        return f"({value.real} + {value.imag}i)"
    if kind in WIDE:
        return f"(({kind})((unsigned __int128){value % 2**128 >> 64}ull << 64 | {value % 2**64}ull))"
    return f"(({kind}){value if isinstance(value, float) else f'{value % 2**64}ull'})"


def c_helpers(record):
    """`fill_r` writes the record's values, and `check_r` gives 0 or the number of the first that is wrong."""
    values = [(f"p->{path}", literal(kind, value)) for path, kind, value in record.values]
    stores = "".join(f"{place} = {value};" for place, value in values)
    tests = "".join(f"if ({place} != {value}) return {number};" for number, (place, value) in enumerate(values, 1))
    return (
        f"const int size_{record.tag} = sizeof({record}), align_{record.tag} = _Alignof({record});\n"
        f"void fill_{record.tag}({record} *p) {{ {stores} }}\n"
        f"int check_{record.tag}({record} *p) {{ {tests} return 0; }}\n"
    )


def build(directory, source, *flags):
    """A shared library that GCC built."""
    if sys.platform == "win32":
        # scripts/test-hosts builds these between two runs.
        path = Path(os.environ["ABILAYOUT_SOURCES"], f"{zlib.crc32(source.encode())}.c")
        path.write_text(source)
        return ctypes.CDLL(str(path.with_suffix(".dll")))
    (directory / "library.c").write_text(source)
    command = ["gcc", "-shared", "-fPIC", "-w", "-Wno-psabi", "-Wno-packed-bitfield-compat", *flags]
    subprocess.run([*command, "library.c", "-o", "library.so"], cwd=directory, check=True)
    return ctypes.CDLL(str(directory / "library.so"))


def _walk(root, path):
    *steps, last = (name or int(index) for name, index in re.findall(r"(\w+)|\[(\d+)", path))
    for step in steps:
        root = getattr(root, step) if isinstance(step, str) else root[step]
    return root, last


def get(root, path):
    holder, last = _walk(root, path)
    return getattr(holder, last) if isinstance(last, str) else holder[last]


def put(root, path, value):
    holder, last = _walk(root, path)
    setattr(holder, last, value) if isinstance(last, str) else holder.__setitem__(last, value)


def write_values(root, record):
    for path, _, value in record.values:
        put(root, path, value)
    return root


def wrong_values(root, record):
    return [(path, get(root, path), value) for path, _, value in record.values if get(root, path) != value]


def round_trip(library, record, wrap):
    """What goes wrong between C and the object that `wrap` lays over a buffer, in either direction."""
    size = ctypes.c_int.in_dll(library, f"size_{record.tag}").value
    # The slack is for tools that misplace a field.
    theirs, ours = (bytearray(b"\xa5" * (4 * size + 64)) for _ in range(2))
    library[f"fill_{record.tag}"]((ctypes.c_char * size).from_buffer(theirs, 32))
    write_values(wrap(memoryview(ours)[32:]), record)
    wrong = library[f"check_{record.tag}"]((ctypes.c_char * size).from_buffer(ours, 32))
    return wrong_values(wrap(memoryview(theirs)[32:]), record) + [f"C disputes value {wrong}"] * bool(wrong)


CTYPES = dict(
    zip(
        EVERYDAY,
        (
            getattr(ctypes, f"c_{name}")
            for name in [
                "byte",
                "ubyte",
                "short",
                "ushort",
                "int",
                "uint",
                "longlong",
                "ulonglong",
                "bool",
                "float",
                "double",
            ]
        ),
    )
)


def plain_classes(records):
    """The classes that one would write by hand."""
    classes = {}
    for record in records:
        fields = []
        for member in record.members:
            # ctypes' own `c_bool` bit-fields ignore their width.
            kind = "unsigned char" if member.bits and member.type == "_Bool" else member.type
            ctype = classes[kind.tag] if isinstance(kind, Record) else CTYPES[kind]
            for length in reversed(member.lengths):
                ctype *= length
            fields.append((member.name, ctype, member.bits) if member.bits else (member.name, ctype))
        namespace = {"_fields_": fields, **({"_pack_": 1, "_layout_": "ms"} if record.packed else {})}
        classes[record.tag] = type(
            record.tag, (ctypes.Union if record.kind == "union" else ctypes.Structure,), namespace
        )
    return classes
