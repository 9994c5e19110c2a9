"""Lists, dicts, lengths and wide strings, where C would have an initialiser or a literal."""

import gc

import pytest
from records import build

import abilayout
from abilayout import Pointer

TEXT = r"""
    #include <stddef.h>
    #include <uchar.h>
    typedef const wchar_t LETTER;
    struct point { int x, y; };
    struct shape { char name[4]; int : 3; struct point corners[2]; struct { int sides : 4; }; short rest[]; };
    union either { int whole; char part; };
    struct label { const wchar_t *text; wchar_t own[3]; const int *numbers; };

    const struct shape SHAPE = { "ab", { { 1, 2 }, { 3 } }, -4, { 5, 6 } };
    const wchar_t WIDE[] = L"a\u20ac\U0001F600";
    const char16_t SHORT[] = u"a\u20ac\U0001F600";

    int total(const int *numbers, int count) { return count ? *numbers + total(numbers + 1, count - 1) : 0; }
    int third(const int numbers[3]) { return numbers[2]; }
    int last_y(const struct point *points, int count) { return points[count - 1].y; }
    int second_letter(const char *const *words) { return words[1][0]; }
    struct point turn(struct point (*how)(struct point), struct point it) { return how(it); }
    void clear(int *numbers, struct point *point, wchar_t *text) {}
    LETTER *skip(LETTER *text) { return text + 1; }
    const char16_t *skip16(const char16_t *text) { return text + 1; }
"""
WORD = "a\u20ac\U0001f600"


@pytest.fixture(scope="module")
def c():
    return abilayout.from_c(TEXT)


@pytest.fixture(scope="module")
def library(c, tmp_path_factory):
    return abilayout.Library(build(tmp_path_factory.mktemp("initialisers"), TEXT), c)


def test_a_record_takes_its_members_in_order(c, library):
    made = c["shape"].new([b"ab", [(1, 2), [3]], -4, [5, 6]])
    assert bytes(made) == Pointer.to(library, "SHAPE").buffer(len(bytes(made))) and made.rest == [5, 6]
    assert library.turn(lambda it: (it.y, it.x), (1, 2)) == {"x": 2, "y": 1}
    assert c["either"].new([300]).whole == 300


def test_a_character_takes_one_byte(c):
    assert [c[name].new(b"\xfe")[0] for name in ("signed char", "unsigned char")] == [-2, 254]


def test_an_array_without_a_length_takes_one(c):
    assert (c["int[]"].new(3), c["char[]"].new(0), len(c["struct point[]"].new(2))) == ([0, 0, 0], [], 2)


def test_a_pointer_to_const_takes_an_initialiser(c, library):
    assert (library.total([1, 2, 3], 3), library.third((4, 5, 6)), library.second_letter([b"a", b"b"])) == (6, 6, 98)
    assert (library.last_y({"y": 7}, 1), library.last_y([(1, 2), {"y": 4}], 2)) == (7, 4)
    label = c["label"].new(text=WORD, own="abc", numbers=[8, 9])
    gc.collect()
    assert (label.text.string(), label.own.value, label.numbers[1]) == (WORD, "abc", 9)


def test_wide_strings_are_str(c, library):
    for name, units, skip in [("WIDE", "wchar_t[]", library.skip), ("SHORT", "char16_t[]", library.skip16)]:
        assert bytes(c[units].new(WORD)) == bytes(library[name]) and library[name].value == WORD
        from_c = Pointer.to(library, name)
        assert (from_c.string(), from_c.string(2), skip(WORD).string()) == (WORD, WORD[:2], WORD[1:])
    foreign = abilayout.from_c("typedef unsigned short char16_t;", "s390x-linux-gnu")["char16_t[3]"]
    assert (foreign.pack("ab"), foreign.view(b"\0a\0b\0c").value) == (b"\0a\0b\0\0", "abc")


def test_a_string_stops_at_its_limit_or_at_its_buffers_end(c, library):
    name = Pointer.to(library, "SHAPE").cast("char *")
    assert (name.string(0), name.string(1), name.string(9)) == (b"", b"a", b"ab")
    assert Pointer.to(c["wchar_t[2]"].new("ab")).string(9) == "ab"


def test_what_does_not_fit_raises(c, library):
    for use, error, words in [
        (lambda: c["point"].new([1, 2, 3]), abilayout.OutOfRangeError, "2 members, not 3"),
        (lambda: c["either"].new([1, 2]), TypeError, "give a dict"),
        (lambda: c["int[]"].new(-1), abilayout.OutOfRangeError, "-1 elements"),
        (lambda: c["char"].new(b"ab"), TypeError, "one byte"),
        (lambda: c["char"].new("a"), TypeError, "encode"),
        (lambda: c["int[2]"].new(2), TypeError, "not int"),
        (lambda: c["shape"].new(rest=2), TypeError, "not int"),
        (lambda: c["shape"].new(name="ab"), TypeError, "encode"),
        (lambda: c["int[]"].new("ab"), TypeError, "not str"),
        (lambda: c["label"].new(own="abcd"), abilayout.OutOfRangeError, "room for 3"),
        (lambda: c["label"].pack(numbers=[1]), TypeError, "cannot keep alive"),
        (lambda: library.third([1, 2]), abilayout.OutOfRangeError, "needs 12 bytes"),
        (lambda: library.total("ab", 2), TypeError, "encode"),
        (lambda: library.clear([0], None, None), TypeError, r"`new` of `int\[\]`"),
        (lambda: library.clear(None, {}, None), TypeError, "`new` of `struct point`"),
        (lambda: library.clear(None, None, "ab"), TypeError, "not const"),
        (lambda: library.last_y(c["struct point *"].new(), 1), TypeError, r"`\[0\]` gives"),
        (lambda: library.skip(WORD).string(-1), abilayout.OutOfRangeError, "-1 characters"),
        (lambda: Pointer("int *", 0), TypeError, "expected a type"),
    ]:
        with pytest.raises(error, match=words):
            use()
