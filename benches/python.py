"""The Python package beside ctypes and cffi: who gets random structs right, and how fast.

Usage: python benches/python.py, after `cargo build --release`. It needs NumPy and cffi.
"""

import ctypes
import platform
import statistics
import sys
import tempfile
import timeit
from collections.abc import Callable
from pathlib import Path
from typing import Any

import cffi

sys.path.extend(str(Path(__file__).resolve().parents[1] / "bindings/python" / each) for each in ("", "tests"))

from records import build, c_helpers, header, plain_classes, random_records, round_trip

import abilayout
from abilayout.numpy import column

RECORDS = random_records(1000)
ROUNDS = 31


def scores() -> None:
    with tempfile.TemporaryDirectory() as directory:
        library = build(Path(directory), header(RECORDS) + "".join(map(c_helpers, RECORDS)))
    context, classes = abilayout.from_c(header(RECORDS)), plain_classes(RECORDS)

    def of_class(made: Any) -> tuple[int, Any]:
        return ctypes.sizeof(made), made.from_buffer

    def of_cffi(record: Any) -> tuple[int, Any]:
        # A record that cffi refuses spoils its FFI, so each gets its own.
        ffi = cffi.FFI()
        for each in record.with_dependencies():
            ffi.cdef(each.definition(attributes=False), packed=each.packed)
        return ffi.sizeof(str(record)), lambda data: ffi.from_buffer(f"{record} *", data)

    tools: dict[str, Callable[[Any], tuple[int, Any]]] = {
        "views": lambda record: (context[str(record)].size, context[str(record)].view),
        "generated classes": lambda record: of_class(abilayout.to_ctypes(context[str(record)])),
        "plain ctypes": lambda record: of_class(classes[record.tag]),
        f"cffi {cffi.__version__}": of_cffi,
    }
    for name, tool in tools.items():
        outcomes = []
        for record in RECORDS:
            try:
                size, wrap = tool(record)
                is_right = size == ctypes.c_int.in_dll(library, f"size_{record.tag}").value
                outcomes.append("right" if is_right and not round_trip(library, record, wrap) else "wrong")
            except (NotImplementedError, OverflowError, TypeError, ValueError):
                outcomes.append("refused")
        print(f"{name:18}", ", ".join(f"{outcomes.count(each):4} {each}" for each in ("right", "wrong", "refused")))


def compare(work: str, ours: str, peer: str, names: dict[str, Any], number: int = 1, rounds: int = ROUNDS) -> None:
    """Times both in turn, and prints the medians."""
    timers = [timeit.Timer(statement, globals=names) for statement in (ours, peer)]
    samples = [[timer.timeit(number) / number for timer in timers] for _ in range(rounds)]
    mine, theirs = (statistics.median(times) for times in zip(*samples))
    print(f"{work:38} {mine * 1e6:10.3f} us, peer {theirs * 1e6:12.3f} us: {mine / theirs:6.3f} of its time")


def speeds() -> None:
    class Plain(ctypes.Structure):
        _fields_ = (
            ("a", ctypes.c_uint32, 5),
            ("b", ctypes.c_uint32, 11),
            ("c", ctypes.c_int32, 9),
            ("d", ctypes.c_int32, 27),
        )

    record = abilayout.from_c("struct s { uint32_t a : 5, b : 11; int32_t c : 9, d : 27; };")["s"]
    data = bytearray(record.pack(a=3, b=2000, c=-200, d=-9_000_000)) * 1_000_000
    names = {
        "view": record.view(data),
        "plain": Plain.from_buffer(data),
        "array": (Plain * 1_000_000).from_buffer(data),
    }
    text = "".join(each.definition(attributes=False) for each in RECORDS)
    names.update(record=record, data=data, column=column, abilayout=abilayout, cffi=cffi, text=text)
    for name, words in [("a", "5 bits"), ("b", "11 bits"), ("c", "9 signed bits"), ("d", "27 signed bits")]:
        compare(f"reading {words}, against ctypes", f"view.{name}", f"plain.{name}", names, 100_000)
    compare("a column of a million, against a loop", "column(record, data, 'c')", "[it.c for it in array]", names)
    compare("1,000 structs, against cffi's cdef", "abilayout.from_c(text)", "cffi.FFI().cdef(text)", names, rounds=5)


def define_structs(count: int) -> Callable[[], object]:
    def work() -> None:
        context = abilayout.Context()
        for number in range(count):
            context.define.struct(f"s{number}", [("a", "int"), ("next", f"struct s{number} *")])

    return work


def miss_names(count: int) -> Callable[[], object]:
    text = "".join(f"typedef int t{number}; void f{number}(void);" for number in range(count))

    def work() -> None:
        library = abilayout.Library(None, context := abilayout.from_c(text))
        assert not any(
            f"other{number:04}" in context or hasattr(library, f"other{number:04}") for number in range(count)
        )

    return work


def read_short_string(size: int) -> Callable[[], object]:
    view = abilayout.Context()["char[]"].view(b"hi".ljust(size, b"\0"))
    return lambda: [view.value for _ in range(100)]


def growth() -> None:
    """The time for ten times the input. The goal is at most 12."""
    for work, prepare, size in [
        ("define.struct, 500 times", define_structs, 500),
        ("failed look-ups, 500 among 500 names", miss_names, 500),
        (".value of 2 bytes in 30 MiB", read_short_string, 30 << 20),
    ]:
        timers = [timeit.Timer(prepare(each)) for each in (size, 10 * size)]
        small, large = map(statistics.median, zip(*([timer.timeit(1) for timer in timers] for _ in range(5))))
        print(f"{work:38} {small * 1e3:10.3f} ms, and {large / small:4.1f} times that for ten times as much")


print("Python", platform.python_version())
if "--speed" not in sys.argv:
    scores()
speeds()
growth()
