import ctypes
import sys
from ctypes import Structure, c_char_p, c_double, c_int, c_uint8, c_uint16, c_uint32

import pytest
from records import plain_classes, round_trip

import abilayout


@pytest.mark.parametrize("which", ["everyday", "exotic"])
def test_values_go_both_ways_between_gcc_and_generated_classes(request, which):
    built = request.getfixturevalue(which)
    for record in built.records:
        made = abilayout.to_ctypes(built.context[str(record)])
        size, align = (c_int.in_dll(built.library, f"{name}_{record.tag}").value for name in ("size", "align"))
        assert issubclass(made, ctypes.Union if record.kind == "union" else Structure)
        assert ctypes.sizeof(made) == size
        assert ctypes.alignment(made) == (align if sys.version_info >= (3, 13) else min(align, 16))
        assert round_trip(built.library, record, made.from_buffer) == [], record.definition()


def test_generated_classes_behave_as_written_ones():
    context = abilayout.from_c(
        """typedef struct { int quot, rem; } div_t;
           struct __attribute__((packed)) s { char name[3]; unsigned a : 3; void *p; union { int i; float f; }; };"""
    )
    div_t, packed = (abilayout.to_ctypes(context[name]) for name in ("div_t", "s"))
    assert div_t._fields_ == [("quot", ctypes.c_int32), ("rem", ctypes.c_int32)]
    div = ctypes.CDLL(None).div
    div.restype = div_t
    assert repr(div(7, 2)) == "div_t(quot=3, rem=1)"

    made = packed(b"hi", 5, f=1.0)
    assert (made.name.value, made.a, made.p, made.i, packed.p.offset) == (b"hi", 5, None, 0x3F800000, 4)
    assert ctypes.pointer((packed * 2)(made, made)[1]).contents.a == 5
    with pytest.raises(abilayout.OutOfRangeError):
        made.a = 8
    with pytest.raises(TypeError, match="name, a, p, i, f"):
        packed(b=1)
    div.argtypes = [packed]
    with pytest.raises(ctypes.ArgumentError, match="by value wrongly"):
        div(made)


def test_check_agrees_with_gcc_on_which_written_classes_are_wrong(everyday):
    records, wrong = everyday.records[:300], 0
    for record, written in zip(records, plain_classes(records).values()):
        described = everyday.context[str(record)]
        found = abilayout.check(written, described)
        if ctypes.sizeof(written) != described.size or round_trip(everyday.library, record, written.from_buffer):
            assert found, record.definition()
            wrong += 1
        elif not any(member.bits or not isinstance(member.type, str) for member in record.members):
            assert found == [], record.definition()
        assert abilayout.check(abilayout.to_ctypes(described), described) == []
    assert 0 < wrong < len(records)


def test_check_names_each_wrong_field():
    class Point(Structure):
        _fields_ = (("x", c_uint16), ("y", c_uint16))

    class Shape(Structure):
        _fields_ = (
            ("name", c_char_p),
            ("points", Point * 2),
            ("low", c_uint32, 4),
            ("high", c_uint32, 5),
            ("scale", c_uint32),
            ("flag", c_uint8),
            ("area", c_double),
        )

    text = """struct Shape { const char *name; struct { uint16_t x; int16_t y; } points[2]; uint32_t low : 4, high : 6;
                             float scale; uint8_t flag, spare; double area; char more; };
              struct other { int a; };"""
    found = abilayout.check(Shape, text)
    assert [each.field for each in found] == ["points[0].y", "high", "scale", "spare", "more", ""]
    assert str(found[0]) == "points[0].y reads 32768 where C has -32768; C has 2 bytes at 10"
    assert str(found[-1]) == "the record has 40 bytes; C has 48"
    assert abilayout.check(Point, "struct p { uint16_t x, y; };") == []
    assert [
        each.field
        for each in abilayout.check(Point, abilayout.from_c("struct p { uint16_t x, y; };", "s390x-linux-gnu")["p"])
    ] == ["x", "y"]


def test_a_record_takes_only_a_class_that_has_its_members():
    def written(base, *fields):
        return type("Written", (base,), {"_fields_": fields})

    two, fields = abilayout.from_c("struct two { int a, b; };")["two"], (("a", c_int), ("b", c_int))
    assert two.new(written(Structure, *fields)(1, 2)) == {"a": 1, "b": 2}
    for wrong in (
        written(ctypes.BigEndianStructure, *fields),
        written(Structure, ("a", c_double)),
        written(Structure, *fields[::-1]),
    ):
        with pytest.raises(TypeError, match="is not a `struct two`, since a "):
            two.new(wrong())
