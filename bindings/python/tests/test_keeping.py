"""What a pointer points to lives on, wherever C has moved the pointer."""

import ctypes
import gc
import weakref

import pytest
from records import build

import abilayout

TEXT = """
    #include <stdlib.h>
    #include <string.h>
    struct item { char *name; int rank; };
    struct __attribute__((packed)) odd { char c; char *name; int rank; };
    struct node { struct node *next; char *name; };
    void swap_later_names(struct node *first) {
        struct node *a = first->next, *b = a->next;
        char *name = a->name; a->name = b->name; b->name = name;
    }
    void move_around(struct node *from, struct node *to, void (*between)(void)) {
        char *name = from->name; between(); to->name = name;
    }
    void set_name(struct item *it, char *name) { it->name = name; }
"""


class Name(bytearray):
    """A buffer that can have weak references."""


@pytest.fixture(scope="module")
def c():
    return abilayout.from_c(TEXT, compiler="gcc")


@pytest.fixture(scope="module")
def library(c, tmp_path_factory):
    return abilayout.Library(build(tmp_path_factory.mktemp("keeping"), TEXT), c)


@pytest.fixture(scope="module")
def libc(c):
    return abilayout.Library(None, c)


class Names:
    def __init__(self):
        self.watches = {}

    def new(self, number):
        name = Name(b"%d\0" % number)
        self.watches[number] = weakref.ref(name)
        return name

    def alive(self):
        gc.collect()
        return {number for number, watch in self.watches.items() if watch() is not None}


@pytest.fixture
def names():
    return Names()


@pytest.mark.parametrize("count", [2, 400])
@pytest.mark.parametrize(("tag", "is_ours"), [("item", True), ("odd", True), ("item", False)])
def test_a_sort_moves_pointers(c, libc, names, tag, is_ours, count):
    array = c[tag].array(count)
    items = array.new() if is_ours else array.view(bytearray(array.size))
    items[:] = [{"name": names.new(rank), "rank": rank} for rank in reversed(range(count))]
    pointer = c[tag].pointer()
    libc.qsort(items, count, c[tag].size, lambda a, b: a.cast(pointer)[0].rank - b.cast(pointer)[0].rank)
    items[0].name = None
    assert names.alive() >= set(range(1, count))
    found, copy = items[1].name, c[tag].new(items[-1])
    for index in range(0 if is_ours else count):
        items[index].name = None
    del items
    assert names.alive() == {1, count - 1}
    assert (found.string(), copy.name.string()) == (b"1", b"%d" % (count - 1))


@pytest.mark.parametrize("count", [1, 400])
def test_a_copy_moves_pointers(c, libc, names, count):
    array = c["char *"].array(count)
    source, copy = array.new([names.new(number) for number in range(count)]), array.new()
    libc.memcpy(copy, source, array.size)
    source[-1] = None
    del source
    assert len(names.alive()) == count and copy[-1].string() == b"%d" % (count - 1)
    del copy
    assert not names.alive()


def test_c_moves_pointers_in_what_an_argument_leads_to(c, library, names):
    last = c["node"].new(name=names.new(2))
    library.swap_later_names(c["node"].new(next=c["node"].new(next=last, name=names.new(1))))
    assert names.alive() == {1} and last.name.string() == b"1"


def test_a_callback_may_drop_what_c_is_moving(c, library, names):
    source, copy = c["node"].new(name=names.new(1)), c["node"].new()
    library.move_around(source, copy, lambda: setattr(source, "name", None))
    assert names.alive() == {1} and copy.name.string() == b"1"


def test_a_callbacks_argument_keeps_the_calls(libc, names):
    seen = []
    libc.qsort(names.new(12), 2, 1, lambda *pair: seen.extend(pair) or 0)
    assert names.alive() == {12} and min(seen).cast("char *").string() == b"12"


def test_a_result_keeps_what_an_argument_kept(c, libc, names):
    first = libc.strsep(c["char *"].new(names.new(12)), b",")
    assert names.alive() == {12} and first.string() == b"12"


def test_c_stores_a_pointer_in_memory_from_elsewhere(c, libc, names):
    view, simple = c["char *[1]"].view(bytearray(8)), ctypes.c_char_p()
    assert (libc.strtol(names.new(12), view, 2), libc.strtol(names.new(13), ctypes.byref(simple), 2)) == (1, 1)
    assert names.alive() == {12, 13} and (view[0].string(), simple.value) == (b"2", b"3")
    view[0] = None
    del simple
    assert not names.alive()


def test_a_large_array_lets_go_of_what_it_no_longer_points_to(c, library, names):
    items = c["struct item[1000]"].new()
    for number in range(600):
        library.set_name(items[number % 2], names.new(number))
    assert {598, 599} <= names.alive() and len(names.alive()) < 50
    text = bytearray(b"a\0")
    library.set_name(items[0], text)
    text += bytes(1 << 20)
    assert items[1].name.string() == b"599"
