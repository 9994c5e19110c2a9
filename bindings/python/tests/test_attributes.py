"""A library's constants, enumerators and variables."""

import os
import subprocess
import sys
import threading
from pathlib import Path
from unittest import mock

import pytest
from records import build

import abilayout
from abilayout import Pointer

TEXT = r"""
    #define COUNT (1 << 4)
    #define HALF 0.5f
    #define NAME "na" "me"
    #define NOWHERE ((struct point *)-1)
    #define ORIGIN ((struct point){ 1, 2 })
    #define TWICE(x) (2 * (x))
    #define EMPTY
    enum colour { RED, GREEN = 5 };
    static const long LIMIT = -7;
    struct point { int x, y; };

    int counter = 3, table[3] = { 1, 2, 3 }, other __asm__("renamed") = 9;
    const int fixed = 4;
    struct point corner = { 5, 6 };
    const char *title = "first";
    int (*hook)(int);
    _Thread_local int own = 1;
    extern const char version[];
    extern int missing;

    int sum(void) { return counter + table[2] + corner.y + title[0] + (hook ? hook(1) : 0); }
    int norm(struct point it) { return it.x + it.y; }
    int old(void) { return 1; }
    int new(void) { return 2; }
    #define old new
    #define COUNTER counter
    #define THIRD (&table[2])
    #define NORM (&norm)
    static const struct ring { const struct ring *next; const char *name; } RING = { &RING, "ring" };
    static inline int hidden(void) { return 3; }
"""


@pytest.fixture
def library(tmp_path):
    return abilayout.Library(build(tmp_path, TEXT + 'const char version[] = "1.2";'), abilayout.from_c(TEXT))


def test_constants_and_enumerators(library):
    assert (library.COUNT, library.HALF, library.NAME, library.GREEN, library["LIMIT"]) == (16, 0.5, b"name", 5, -7)
    assert repr(library.NOWHERE) == "<Pointer struct point * 0xffffffffffffffff>"
    assert (library.ORIGIN.y, library.norm(library.ORIGIN), library.NORM(library.ORIGIN)) == (2, 3, 3)
    assert (library.THIRD[0], library.RING.next.next.name.string()) == (3, b"ring")
    assert (library.old(), library.COUNTER) == (2, 3)
    assert {"COUNT", "GREEN", "counter", "sum", "errno"} <= set(dir(library)) and "TWICE" not in dir(library)


def test_variables_are_read_and_written_in_place(library):
    assert (library.counter, library.table, library.other, library.version.string()) == (3, [1, 2, 3], 9, b"1.2")
    library.counter += 7
    library.table[2], library.corner, library.title, library.hook = 20, {"y": 30}, bytes([40]), lambda a: 100 * a
    assert (library.sum(), library.hook(2)) == (200, 200)
    Pointer.to(library, "counter")[0] = 0
    assert library["counter"] == 0
    library.title = None


def test_each_thread_has_its_own_thread_local_variable(library):
    library.own, seen = 2, []
    thread = threading.Thread(target=lambda: seen.append(library.own))
    thread.start()
    thread.join()
    assert (library.own, seen) == (2, [1])


def test_what_a_library_cannot_give_or_take_raises(library):
    for use, error, words in [
        (lambda: library.TWICE, AttributeError, r"macro, for `\(2 \* \(x\)\)`"),
        (lambda: library.EMPTY, AttributeError, "EMPTY"),
        (lambda: library.missing, AttributeError, "missing"),
        (lambda: library.hidden, AttributeError, "use_wrappers"),
        (lambda: setattr(library, "countr", 1), AttributeError, "no function, variable or constant `countr`"),
        (lambda: setattr(library, "counter", 1 << 31), abilayout.OutOfRangeError, "does not fit"),
        (lambda: setattr(library, "fixed", 1), TypeError, "can be assigned"),
        (lambda: setattr(library, "COUNT", 1), TypeError, "can be assigned"),
        (lambda: setattr(library.ORIGIN, "x", 1), TypeError, "read-only"),
        (lambda: Pointer.to(library, "fixed").__setitem__(0, 1), TypeError, "read-only"),
        (lambda: Pointer.to(library, "sum"), TypeError, "not a variable"),
    ]:
        with pytest.raises(error, match=words):
            use()


def test_a_function_equals_a_pointer_to_it(library):
    assert library.NORM == library.norm != library.sum and library.NORM in {library.norm}
    assert library.norm.__name__ == "norm"


def test_a_function_can_be_mocked(library):
    with mock.patch.object(library, "norm", len):
        assert library.norm({}) == 0
    assert library.norm({"x": 4}) == 4


def test_an_inline_function_is_called_through_its_wrapper(tmp_path):
    (tmp_path / "a.h").write_text("static inline int next(int a) { return a + 1; }")
    c = abilayout.from_header(tmp_path / "a.h")
    built = build(tmp_path, c.wrapper_source(["a.h"]))
    c.use_wrappers()
    assert abilayout.Library(built, c).next(1) == 2


@pytest.mark.parametrize(("flag", "value"), [("-O", 1), ("-Wl,-Bsymbolic", 77), ("-fvisibility=protected", 77)])
def test_a_variable_that_libc_has_too_is_the_one_that_the_library_uses(tmp_path, flag, value):
    text = "int opterr = 77; int get(void) { return opterr; }"
    library = abilayout.Library(build(tmp_path, text, flag), abilayout.from_c(text))
    assert library.opterr == library.get() == value


def test_a_variable_that_the_executable_has_copied_is_the_copy():
    """Debian's Python has its own `environ`, and leaves the C library's NULL."""
    script = "import abilayout as a; print(a.Library('c', a.from_c('extern char **environ;')).environ[0].string())"
    environment = {"FIRST": "1", **os.environ, "PYTHONPATH": str(Path(abilayout.__file__).parents[1])}
    for python in (sys.executable, "/usr/bin/python3"):
        assert subprocess.check_output([python, "-c", script], env=environment) == b"b'FIRST=1'\n"
