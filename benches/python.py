"""The Python package beside ctypes and cffi: who gets random structs right, and how fast.

Usage: python benches/python.py, after `cargo build --release`. It needs NumPy and cffi.
"""

import ctypes
import platform
import random
import statistics
import sys
import tempfile
import time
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
    timers = [timeit.Timer(statement, globals=names, timer=time.process_time) for statement in (ours, peer)]
    samples = [[timer.timeit(number) / number for timer in timers] for _ in range(rounds)]
    mine, theirs = (statistics.median(times) for times in zip(*samples))
    print(f"{work:44} {mine * 1e6:10.3f} us, peer {theirs * 1e6:12.3f} us: {mine / theirs:6.3f} of its time")


def field_speeds() -> None:
    class Plain(ctypes.Structure):
        _fields_ = (
            ("a", ctypes.c_uint32, 5),
            ("b", ctypes.c_uint32, 11),
            ("c", ctypes.c_int32, 9),
            ("d", ctypes.c_int32, 27),
            ("e", ctypes.c_int64, 61),
            ("f", ctypes.c_uint64, 64),
        )

    context = abilayout.from_c("""
        struct s { uint32_t a : 5, b : 11; int32_t c : 9, d : 27; int64_t e : 61; uint64_t f : 64; };
        struct __attribute__((packed)) odd { uint8_t a : 5; int64_t e : 61; };""")
    record = context["s"]
    data = bytearray(record.pack(a=3, b=2000, c=-200, d=-9_000_000, e=-(1 << 59), f=1 << 63)) * 1_000_000
    names = {"view": record.view(data), "odd": context["odd"].new(e=-(1 << 59)), "plain": Plain.from_buffer(data)}
    for name, words in zip(
        "abcdef", ["5 bits", "11 bits", "9 signed bits", "27 signed bits", "61 signed bits", "64 bits"]
    ):
        compare(f"reading {words}, against ctypes", f"view.{name}", f"plain.{name}", names, 100_000)
    compare("reading 61 bits in 9 bytes, against ctypes", "odd.e", "plain.e", names, 100_000)
    text = "".join(each.definition(attributes=False) for each in RECORDS)
    names.update(record=record, data=data, array=(Plain * 1_000_000).from_buffer(data), text=text)
    names.update(column=column, abilayout=abilayout, cffi=cffi)
    compare("a column of a million, against a loop", "column(record, data, 'c')", "[it.c for it in array]", names)
    compare("1,000 structs, against cffi's cdef", "abilayout.from_c(text)", "cffi.FFI().cdef(text)", names, rounds=5)


def call_speeds() -> None:
    """Against cffi's ABI mode. What cffi needs of `ffi.cast` and `ffi.callback` is made beforehand where it can be."""
    text = """typedef struct { int quot, rem; } div_t;
              int abs(int); size_t strlen(const char *); div_t div(int, int); char *strchr(const char *, int);
              int snprintf(char *, size_t, const char *, ...);
              void qsort(void *, size_t, size_t, int (*)(const void *, const void *));
              struct tm { int tm_sec, tm_min; } *gmtime(const long *);
              typedef struct file FILE; FILE *tmpfile(void); int feof(FILE *);
              int repeat(int (*)(int, int), int);"""
    repeat = "int repeat(int (*f)(int, int), int n) { int sum = 0; while (n--) sum += f(n, 1); return sum; }"
    context, ffi = abilayout.from_c(text), cffi.FFI()
    ffi.cdef(text)
    with tempfile.TemporaryDirectory() as directory:
        path = build(Path(directory), repeat)._name
        names = {"our_library": abilayout.Library(path, context), "their_library": ffi.dlopen(path)}
    numbers = random.Random(1).sample(range(200), 200)
    names.update(
        ours=abilayout.Library(None, context),
        theirs=ffi.dlopen(None),
        our_text=context["char[32]"].new(),
        their_text=ffi.new("char[32]"),
        five=ffi.cast("int", 5),
        our_add=lambda a, b: a + b,
        their_add=ffi.callback("int(int, int)", lambda a, b: a + b),
        our_order=lambda a, b: a.cast("int *")[0] - b.cast("int *")[0],
        their_order=ffi.callback("int(void *, void *)", lambda a, b: ffi.cast("int *", a)[0] - ffi.cast("int *", b)[0]),
        our_numbers=context["int[200]"].new(numbers),
        their_numbers=ffi.new("int[200]", numbers),
    )
    names.update(our_file=names["ours"].tmpfile(), their_file=names["theirs"].tmpfile())
    names.update(our_time=names["ours"].gmtime([0]), their_time=names["theirs"].gmtime([0]))
    for work, ours, number in [
        ("abs", "ours.abs(-3)", 20_000),
        ("strlen", "ours.strlen(b'some text')", 20_000),
        ("div", "ours.div(7, 2)", 20_000),
        ("feof", "ours.feof(our_file)", 20_000),
        ("a member through a pointer", "our_time.tm_min", 20_000),
        ("strchr", "ours.strchr(b'some text', 32)", 5_000),
        ("snprintf", "ours.snprintf(our_text, 32, b'%d', 5)", 5_000),
        ("1,000 callbacks with integers", "our_library.repeat(our_add, 1000)", 10),
        ("qsort with a callback", "ours.qsort(our_numbers, 200, 4, our_order)", 5),
    ]:
        theirs = ours.replace("our", "their").replace(" 5)", " five)")
        compare(f"{work}, against cffi", ours, theirs, names, number)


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
        print(f"{work:44} {small * 1e3:10.3f} ms, and {large / small:4.1f} times that for ten times as much")


print("Python", platform.python_version())
if "--speed" not in sys.argv:
    scores()
field_speeds()
call_speeds()
growth()
