import ctypes
import errno
import subprocess

import pytest
from records import build

import abilayout


@pytest.fixture
def libc():
    text = """typedef struct { long quot, rem; } ldiv_t; ldiv_t ldiv(long, long);
              int snprintf(char *, size_t, const char *, ...); size_t strlen(const char *); int close(int);
              struct timespec { long tv_sec, tv_nsec; }; int clock_gettime(int, struct timespec *);
              void qsort(void *, size_t, size_t, int (*)(const void *, const void *));
              long double strtold(const char *, char **); int absolute(int) __asm__("abs"); void nowhere(void);
              static inline int labs(int a) { return a; }"""
    context = abilayout.from_c(text)
    return context, abilayout.Library(None, context)


def test_everyday_functions(libc):
    context, c = libc
    assert c.ldiv(-7, 2) == {"quot": -3, "rem": -1}
    assert (c.strlen(b"four"), c.absolute(ctypes.c_int(-3)), c.strtold(b"2.5", None)) == (4, 3, 2.5)
    assert (c.close(-1), ctypes.get_errno()) == (-1, errno.EBADF)
    text = bytearray(32)
    length = c.snprintf.variadic("char", "float", "const char *")(text, 32, b"%d %.1f %s", -4, 1.5, b"end")
    assert text[:length] == b"-4 1.5 end"
    for now in (context["timespec"].new(), abilayout.to_ctypes(context["timespec"])()):
        assert c.clock_gettime(0, now) == 0 and now.tv_sec > 0
    numbers, number = context["int[3]"].new([3, 1, 2]), ctypes.POINTER(ctypes.c_int)
    c.qsort(numbers, 3, 4, ctypes.CFUNCTYPE(ctypes.c_int, number, number)(lambda a, b: a[0] - b[0]))
    assert numbers == [1, 2, 3]


def test_a_wrong_argument_raises_before_the_call(libc):
    _, c = libc
    for call, error, words in [
        (lambda: c.ldiv(1), TypeError, "takes 2 arguments"),
        (lambda: c.ldiv(1, 1 << 63), abilayout.OutOfRangeError, "argument 2 of `ldiv`"),
        (lambda: c.ldiv(1, None), TypeError, "argument 2"),
        (lambda: c.strlen("text"), TypeError, "argument 1"),
        (lambda: c.snprintf(b"frozen", 1, b""), TypeError, "not const"),
        (lambda: c.snprintf(None, 0, b"%d", 1j), TypeError, "argument 4 .* `variadic`"),
        (lambda: c.clock_gettime(0, bytearray(8)), abilayout.OutOfRangeError, "needs 16 bytes"),
        (lambda: c.nowhere, AttributeError, "nowhere"),
        (lambda: c.labs, AttributeError, "static"),
        (lambda: c["undeclared"], abilayout.NotFoundError, "undeclared"),
        (lambda: abilayout.Library(None, abilayout.Context("wasm32-unknown-unknown")), ValueError, "is for wasm32"),
    ]:
        with pytest.raises(error, match=words):
            call()


def test_what_ctypes_cannot_do_raises(tmp_path):
    text = """typedef float v4 __attribute__((vector_size(16))); struct gap { float a; int : 32; };
              int lanes(v4 a) { return 0; } _Complex long double pair(void) { return 0; }
              __attribute__((ms_abi)) int windows(int a) { return a; } int disputed(struct gap a) { return a.a; }"""
    built = build(tmp_path, text)
    library = abilayout.Library(built, abilayout.from_c(text))
    for call, words in [
        (lambda: library.lanes([1, 2, 3, 4]), "16 bytes of a `v4` in the register xmm0"),
        (library.pair, "in the register st1"),
        (lambda: library.windows(1), "convention"),
    ]:
        with pytest.raises(abilayout.UnsupportedError, match=words):
            call()
    assert library.disputed({"a": 3}) == 3


def test_a_function_that_returns_twice_is_refused():
    text = "#include <setjmp.h>\n#include <unistd.h>\nint abs(int) __attribute__((returns_twice));"
    c = abilayout.from_c(text)
    libc = abilayout.Library(None, c)
    for call in (lambda: libc.abs(1), lambda: libc._setjmp(c["jmp_buf"].new()), libc.vfork):
        with pytest.raises(abilayout.UnsupportedError, match="returns twice"):
            call()


def test_a_call_needs_no_llvm_signature(libc, monkeypatch):
    """LLVM can express every call of this host, so its part is taken away."""
    context, c = libc
    monkeypatch.delattr("abilayout._plans.plan_call")
    numbers = context["int[2]"].new([2, 1])
    c.qsort(numbers, 2, 4, lambda a, b: a.cast("int *")[0] - b.cast("int *")[0])
    assert numbers == [1, 2] and c.snprintf.variadic("const char *", "short")(None, 0, b"%s%d", b"a", -5) == 3


def test_a_class_that_cannot_be_copied_is_refused(tmp_path):
    source = b"struct pinned { ~pinned() {} int a; }; struct holder { pinned in[1]; } h;"
    subprocess.run(["g++", "-xc++", "-g", "-c", "-", "-o", tmp_path / "a.o"], input=source, check=True)
    for name in ("pinned", "holder"):
        c = abilayout.from_binary(tmp_path / "a.o")
        c.define.function("abs", "int", [c[name]])
        with pytest.raises(abilayout.UnsupportedError, match="cannot be copied"):
            abilayout.Library(None, c).abs({})
