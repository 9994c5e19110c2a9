import ctypes
import functools
import gc
import signal
import sys
import weakref

import pytest
from records import build

import abilayout

TEXT = """
    struct __attribute__((packed)) odd { char c; int x; };
    struct even { int a, b; };
    int give_odd(int (*f)(struct odd)) { struct odd it = { 1, 1000 }; return f(it); }
    int give_even(int (*f)(struct even)) { struct even it = { 1, 1000 }; return f(it); }
    int thrice(int (*f)(int)) { return f(1) + f(2) + f(3); }
    static int (*kept)(int);
    void keep(int (*f)(int)) { kept = f; }
    int call_kept(int a) { return kept(a); }
    struct table { const char *(*name)(void); long double (*half)(long double); };
    int first_letter(const struct table *it) { return it->name()[0]; }
    long double halve(const struct table *it, long double a) { return it->half(a); }
    int negate(int a) { return -a; }
    int after(int (*first)(int), int value, int (*second)(int)) { first(value); return second(value); }
    int both(int (*f)(int), int (*g)(int)) { return f(1) + g(2) + f(3); }
    void vague(int (*f)(int, ...)) {}
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return build(tmp_path_factory.mktemp("callbacks"), TEXT)


@pytest.fixture
def c():
    return abilayout.from_c(TEXT)


@pytest.fixture
def library(built, c):
    return abilayout.Library(built, c)


def test_a_callback_comes_from_a_function_a_member_or_c(c, library):
    assert library.give_odd(lambda it: it.c + it.x) == 1001
    assert library.thrice(library.negate) == -6
    table = c["table"].new(name=lambda: bytes([65, 66]), half=lambda a: a / 2)
    assert (library.first_letter(table), library.halve(table, 5)) == (65, 2.5)
    with pytest.raises(abilayout.UnsupportedError, match="what arguments"):
        library.vague(print)


def test_c_may_keep_a_callback(built, c, library):
    abilayout.Library(built, abilayout.from_c(TEXT)).keep(lambda a: a + 1)
    gc.collect()
    assert library.call_kept(1) == 2

    def double(a):
        return 2 * a

    pointer, watch = abilayout.Pointer(c["int (*)(int)"], double), weakref.ref(double)
    del double
    assert library.thrice(pointer) == 12
    del pointer
    gc.collect()
    assert watch() is None


def test_an_exception_is_raised_by_the_call_that_led_to_it(built, library, monkeypatch):
    seen = []

    def fail(a):
        seen.append(a)
        raise KeyError(a)

    with pytest.raises(KeyError, match="1"):
        library.thrice(lambda a: library.thrice(fail))
    assert seen == [1] and library.thrice(abs) == 6
    with pytest.raises(TypeError, match=r"the result of .* None is not a `int`"):
        library.thrice(lambda a: None)
    library.keep(fail)
    monkeypatch.setattr(sys, "excepthook", lambda kind, *_: seen.append(kind))
    assert built.call_kept(5) == 0 and seen == [1, 5, KeyError]


def test_no_exception_is_lost(library, monkeypatch):
    reported = []
    monkeypatch.setattr(sys, "excepthook", lambda kind, *_: reported.append(kind))
    with pytest.raises(ZeroDivisionError):
        library.both(lambda a: a // 0, lambda a: sys.exit())
    assert reported == [SystemExit]


def test_an_interrupt_that_arrives_during_c_is_raised_by_the_call(c, library, request):
    """Python runs the handler as it enters the next callback."""
    # A process that a shell starts in the background ignores the signal.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, inherited))
    libc = abilayout.Library(None, abilayout.from_c("int raise(int);"))
    with pytest.raises(KeyboardInterrupt):
        library.after(libc["raise"], signal.SIGINT, lambda a: a)


def test_any_callable_is_a_callback(library):
    class Counter:
        __hash__ = None

        def __call__(self, a):
            return a

    for function in (Counter(), Counter().__call__, functools.partial(max, 0), int, [0, 1, 2, 3].index):
        assert library.thrice(function) == 6


def test_a_ctypes_callback_that_would_misread_its_arguments_is_refused(c, library):
    class Odd(ctypes.Structure):
        _pack_, _layout_, _fields_ = 1, "ms", (("c", ctypes.c_char), ("x", ctypes.c_int))

    c_int, even = ctypes.c_int, abilayout.to_ctypes(c["even"])
    with pytest.raises(TypeError, match="by value wrongly"):
        ctypes.CFUNCTYPE(c_int, abilayout.to_ctypes(c["odd"]))
    for call, types in [
        (library.give_odd, (c_int, Odd)),
        (library.give_odd, (c_int, even)),
        (library.thrice, (c_int, ctypes.c_double)),
        (library.thrice, (c_int, c_int, c_int)),
        (library.thrice, (None, c_int)),
    ]:
        with pytest.raises(TypeError, match="pass the Python function"):
            call(ctypes.CFUNCTYPE(*types)(print))
    assert library.give_even(ctypes.CFUNCTYPE(c_int, even)(lambda it: it.a + it.b)) == 1001
