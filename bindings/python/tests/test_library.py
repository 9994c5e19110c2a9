"""A library as its user sees it. This needs no header, so scripts/test-hosts runs it on the other hosts too."""

import ctypes
import errno
import gc
import sys

import pytest
from records import build

import abilayout
from abilayout import Pointer

TEXT = r"""
    struct item { int type, buffer; short data[2]; unsigned flag : 1; struct item *next; };
    static struct item items[3] = { { 1, 2, { 3, 4 }, 1, items + 1 }, { 5, 6 } };
    struct item *first(void) { return items; }
    void set(int *to, int value) { *to = value; }

    static int closed;
    void close_item(struct item *it) { closed += it->type; }
    int take_closed(void) { int was = closed; closed = 0; return was; }

    struct pair { double a; long long b; };
    static struct pair twice(struct pair it) { it.a *= 2; it.b *= 2; return it; }
    struct pair (*doubler(int is_wanted))(struct pair) { return is_wanted ? twice : 0; }

    /* Adds its arguments, whose types the letters give. */
    double add(const char *kinds, ...) {
        __builtin_va_list list;
        __builtin_va_start(list, kinds);
        double sum = 0;
        for (; *kinds; kinds++)
            switch (*kinds) {
            case 'i': sum += __builtin_va_arg(list, int); break;
            case 'u': sum += __builtin_va_arg(list, unsigned); break;
            case 'q': sum += __builtin_va_arg(list, long long); break;
            case 'Q': sum += __builtin_va_arg(list, unsigned long long); break;
            case 'd': sum += __builtin_va_arg(list, double); break;
            case 's': sum += *__builtin_va_arg(list, char *); break;
            case 'n': sum += !__builtin_va_arg(list, void *); break;
            case 'p': sum += ++*__builtin_va_arg(list, int *); break;
            case 'r': sum += __builtin_va_arg(list, struct pair).b; break;
            case 'f': sum += __builtin_va_arg(list, struct item *(*)(void))()->buffer; break;
            }
        return sum;
    }
    double (*adder(void))(const char *, ...) { return add; }
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return build(tmp_path_factory.mktemp("library"), TEXT)


@pytest.fixture(scope="module")
def c():
    return abilayout.from_c(TEXT)


@pytest.fixture
def library(built, c):
    library = abilayout.Library(built, c)
    library.take_closed()
    return library


def test_a_pointer_to_a_record_has_its_members(c, library):
    item = library.first()
    assert (item.type, item.buffer, item.data, item.next.type, item.next.next) == (1, 2, [3, 4], 5, 0)
    item.next.buffer += 1
    assert item[1].buffer == 7 and "next" in dir(item)
    for use, error in [
        (lambda: item.next.next.type, abilayout.InvalidError),
        (lambda: item.misspelt, AttributeError),
        (lambda: setattr(item, "misspelt", 1), AttributeError),
        (lambda: setattr(c["int"].new(), "value", 1), AttributeError),
        (lambda: setattr(item.cast("const struct item *"), "type", 1), TypeError),
    ]:
        with pytest.raises(error):
            use()


def test_a_record_may_be_defined_after_its_pointer_is_made():
    c = abilayout.from_c("struct late;")
    pointer = Pointer(c["struct late *"], c["int"].new(4))
    assert not hasattr(pointer, "a")
    c.add_c("struct late { int a; };")
    assert pointer.a == 4


def test_the_address_of_a_member_or_an_element(c, library):
    item, numbers = c["item"].new(), c["int[3]"].new()
    for place in (Pointer.to(item, "buffer"), Pointer.to(numbers, 1), Pointer.to(Pointer.to(numbers), 2)):
        library.set(place, 7)
    assert (item.buffer, numbers, Pointer.to(item).buffer) == (7, [0, 7, 7], 7)
    assert Pointer.to(library.first(), "data")[:2] == [3, 4] and Pointer.to(library.first(), 1) == library.first().next
    for use, error in [
        (lambda: Pointer.to(item, "flag"), TypeError),
        (lambda: Pointer.to(item, "misspelt"), abilayout.NotFoundError),
        (lambda: Pointer.to(Pointer.to(numbers), 4), abilayout.OutOfRangeError),
        (lambda: Pointer.to(5), TypeError),
        (lambda: library.set(Pointer.to(item, "data"), 1), TypeError),
        (lambda: library.set(Pointer.to(c["int[1]"].view(bytes(4))), 1), TypeError),
    ]:
        with pytest.raises(error):
            use()


@pytest.mark.parametrize(
    "holder",
    [
        lambda c, it: it,
        lambda c, it: it.cast("void *"),
        lambda c, it: it[0],
        lambda c, it: it.data,
        lambda c, it: Pointer.to(it, "buffer"),
        lambda c, it: Pointer.buffer(it, 4),
        lambda c, it: c["item"].new(next=it),
        lambda c, it: c["item"].new(next=it[0]),
    ],
)
def test_a_destructor_runs_once_nothing_needs_the_pointer(c, library, holder):
    held = holder(c, library.first().with_destructor(library.close_item))
    gc.collect()
    assert library.take_closed() == 0
    del held
    assert library.take_closed() == 1


def test_a_destructor_can_run_early_and_runs_only_once(c, library):
    with library.first().with_destructor(library.close_item) as item:
        cast, view = item.cast("int *"), item[0]
        assert library.take_closed() == 0
    item.release()
    for use in (lambda: item.type, lambda: cast[0], lambda: library.close_item(item), lambda: library.close_item(view)):
        with pytest.raises(abilayout.InvalidError, match="released"):
            use()
    item = cast = view = None
    with Pointer(c["struct item *"]).with_destructor(library.close_item):
        pass
    assert library.take_closed() == 1
    with pytest.raises(abilayout.InvalidError, match="no destructor"):
        library.first().release()


def test_a_destructor_of_pythons_memory_still_finds_it(c, library):
    item = Pointer.to(c["item"].new(type=9)).with_destructor(library.close_item)
    item.next = c["item"].new(type=3)
    with pytest.raises(abilayout.OutOfRangeError):
        item[1]
    assert item.next.type == 3
    del item
    assert library.take_closed() == 9


def test_a_function_pointer_can_be_called(c, library):
    assert library.doubler(1)({"a": 1.5, "b": -2}) == {"a": 3, "b": -4}
    assert library.adder()(b"id", 1, 0.5) == library.adder().variadic("short", "float")(b"id", 1, 0.5) == 1.5
    assert Pointer(c["int (*)(int)"], lambda a: a + 1)(1) == 2 and not callable(library.first())
    with pytest.raises(abilayout.InvalidError, match="NULL"):
        library.doubler(0)({})
    with pytest.raises(TypeError, match=r"argument 1 of a `struct pair \(\*\)"):
        library.doubler(1)(None)


def test_variadic_arguments_of_obvious_types_need_no_declaration(c, library):
    number, numbers = c["int"].new(1), c["int[1]"].new([10])
    for kinds, arguments, total in [
        (b"", (), 0),
        (b"iqui", (-1, -2, 1 << 31, True), (1 << 31) - 2),
        (b"qQ", (-1 << 40, 1 << 63), (1 << 63) - (1 << 40)),
        (b"di" * 12, (0.5, -1) * 12, -6),
        (b"ssnn", (b"\1", bytearray(b"\2"), None, number), 4),
        (b"pp", (number, numbers), 13),
        (b"idp", (ctypes.c_short(-3), ctypes.c_float(0.5), ctypes.byref(ctypes.c_int(1))), -0.5),
        (b"f", (library.first,), 2),
    ]:
        assert library.add(kinds, *arguments) == total, kinds
    assert (number[0], numbers, library.add.variadic("struct pair")(b"r", {"b": 3})) == (2, [11], 3)
    for value, error, words in [
        (c["pair"].new(), TypeError, "by address or by value"),
        (print, TypeError, "not obvious"),
        ("text", TypeError, "encode"),
        ([1], TypeError, "not list"),
        (1 << 64, abilayout.OutOfRangeError, "does not fit"),
    ]:
        with pytest.raises(error, match=f"argument 2 of `add`: .*{words}"):
            library.add(b"", value)
    with pytest.raises(TypeError, match="at least 1"):
        library.add()


def test_errno():
    libc = abilayout.Library(None, abilayout.from_c("long strtol(const char *, char **, int);"))
    libc.errno = 0
    assert (libc.strtol(b"12", None, 10), libc.errno) == (12, 0)
    assert libc.strtol(b"9" * 30, None, 10) > 0 and libc.errno == ctypes.get_errno() == errno.ERANGE


def test_a_library_is_found_by_its_short_name():
    c = abilayout.from_c("double cos(double);")
    assert abilayout.Library("ucrtbase" if sys.platform == "win32" else "m", c).cos(0) == 1
    for missing in ("no such library", "./m"):
        with pytest.raises(abilayout.FileError):
            abilayout.Library(missing, c)
