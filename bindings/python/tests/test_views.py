import gc
import itertools
import mmap
import struct
import subprocess
import weakref

import pytest
from records import PORTABLE, header, literal, random_records, round_trip, write_values, wrong_values

import abilayout


@pytest.mark.parametrize("which", ["everyday", "exotic"])
def test_values_go_both_ways_between_gcc_and_views(request, which):
    built = request.getfixturevalue(which)
    for record in built.records:
        assert round_trip(built.library, record, built.context[str(record)].view) == [], record.definition()


@pytest.mark.parametrize("triple", ["powerpc-linux-gnu", "s390x-linux-gnu", "i686-linux-gnu", "aarch64-linux-gnu"])
def test_other_machines_data_reads_and_writes_as_their_gcc_has_it(tmp_path, triple):
    records = random_records(150, PORTABLE)
    members = "".join(f"{record} {record.tag};" for record in records)
    values = (f".{it.tag}.{path} = {literal(kind, value)}" for it in records for path, kind, value in it.values)
    text = f"{header(records)} struct all {{ {members} }};"
    (tmp_path / "data.c").write_text(f"{text} struct all all = {{ {', '.join(values)} }};")
    script = (
        f"{triple}-gcc-12 -w -Wno-packed-bitfield-compat -c data.c && {triple}-objcopy -O binary -j .data data.o data"
    )
    subprocess.run(script, shell=True, cwd=tmp_path, check=True)

    whole = abilayout.from_c(text, triple, compiler="gcc-12")["all"]
    data, made = (tmp_path / "data").read_bytes(), whole.new()
    for record in records:
        assert wrong_values(whole.view(data)[record.tag], record) == []
        assert (
            wrong_values(
                abilayout.to_ctypes(whole.context[str(record)]).from_buffer_copy(data, whole.locate(record.tag).offset),
                record,
            )
            == []
        )
        write_values(made[record.tag], record)
    assert bytes(made) == data[: whole.size]


@pytest.fixture
def packet():
    return abilayout.from_c(
        """struct point { int16_t x, y; };
           struct packet { uint8_t kind : 3; int8_t delta : 5; bool on; char name[4]; struct point ends[2];
                           union { float ratio; uint32_t raw; }; int class; _Float16 half; uint16_t rest[]; };""",
        "x86_64-linux-gnu",
    )["packet"]


def test_a_view_shares_memory_with_any_buffer(packet, tmp_path):
    (tmp_path / "file").write_bytes(bytes(40))
    with (tmp_path / "file").open("r+b") as file, mmap.mmap(file.fileno(), 0) as mapped:
        view = packet.view(mapped, 4)
        view.ends[1].y = -2
        mapped[4] = 0xFF
        assert (view.kind, view.delta) == (7, -1)
        del view
    assert (tmp_path / "file").read_bytes()[16:18] == b"\xfe\xff"
    frozen = packet.view(bytes(28))
    for name, value in [("kind", 1), ("name", b"a"), ("ratio", 1), ("ends", [])]:
        with pytest.raises(TypeError, match="read-only"):
            setattr(frozen, name, value)


@pytest.mark.parametrize(("size", "offset"), [(27, 0), (0, 0), (28, 1), (64, -28)])
def test_a_short_buffer_raises(packet, size, offset):
    with pytest.raises(
        abilayout.OutOfRangeError, match=f"needs 28 bytes at offset {offset}, and the buffer has {size}"
    ):
        packet.view(bytes(size), offset)


@pytest.mark.parametrize(
    ("name", "value", "error"),
    [
        ("kind", 8, ValueError),
        ("kind", -1, OverflowError),
        ("delta", 16, abilayout.OutOfRangeError),
        ("delta", -17, abilayout.OutOfRangeError),
        ("on", 2, abilayout.OutOfRangeError),
        ("ratio", 1e39, abilayout.OutOfRangeError),
        ("half", 70000, abilayout.OutOfRangeError),
        ("name", b"hello", abilayout.OutOfRangeError),
        ("ends", [{"x": 1}, {"x": 1 << 15}], abilayout.OutOfRangeError),
        ("ends", [{"z": 1}], abilayout.NotFoundError),
        ("ends", [b"abc"], abilayout.OutOfRangeError),
        ("ends", b"ab", TypeError),
        ("kind", 1.0, TypeError),
        ("ratio", "1", TypeError),
        ("name", "text", TypeError),
        ("knid", 1, AttributeError),
    ],
)
def test_a_value_that_does_not_fit_raises_and_writes_nothing(packet, name, value, error):
    data = bytearray(range(28))
    with pytest.raises(error):
        setattr(packet.view(data), name, value)
    assert data == bytearray(range(28))


def test_aggregates_are_assigned_as_c_initialises_them(packet):
    view = packet.new(name=b"ab", ends=[{"x": 1, "y": 2}, {"y": 4}], ratio=1.0, rest=[5, 6, 7])
    view["class"] = 9
    view.ends = [view.ends[1], view.ends[0]]
    view.name[2:] = [ord("c"), 0]
    assert (view.name.value, view.name, view.raw, view.rest[-1]) == (b"abc", b"abc\0", 0x3F800000, 7)
    assert packet.unpack(packet.pack(view, on=True))["ends"] == [{"x": 0, "y": 4}, {"x": 1, "y": 2}]
    assert repr(view.ends) == "[struct point(x=0, y=4), struct point(x=1, y=2)]"
    with pytest.raises(IndexError):
        view.ends[2]
    with pytest.raises(TypeError, match="not a `struct packet`"):
        view.ends[0] = view


def test_a_flexible_array_fills_the_buffer(packet):
    assert [len(packet.view(bytes(size)).rest) for size in (28, 29, 30)] == [1, 1, 2]
    points = packet.context["point"].array().view(bytes([1, 0, 2, 0, 3, 0, 4, 0, 5]))
    assert [point.y for point in points] == [2, 4]
    old = abilayout.from_c("struct old { char mark[0]; char length; char data[0]; };")["old"].view(b"\2hi")
    assert (len(old.mark), bytes(old.data)) == (0, b"hi")


@pytest.mark.parametrize("order", ["little", "big"])
def test_members_at_odd_bits_follow_their_records_order(order):
    context = abilayout.Context("x86_64-linux-gnu")
    pair = context.define.explicit("pair", [("a", "int8_t", 0, 4), ("b", "bool", 4, 1)], size=1, byte_order=order)
    members = [
        ("levels", context["uint8_t"].array(10, bit_stride=3), 1, 30),
        ("pairs", pair.array(2, bit_stride=5), 31, 10),
        ("ratio", "float", 41, 32),
        ("words", "uint16_t[2]", 80, 32),
    ]
    record = context.define.explicit("odd", members, size=14, byte_order=order)
    value = {"levels": [1, 2, 3, 4, 5, 6, 7, 0, 1, 6], "pairs": [{"a": -2, "b": True}, {"a": 3, "b": False}]}
    value.update(ratio=1.0, words=[0x0102, 0x0304])

    # Allocation order starts at the least significant bit of a little-endian record, and at the most of a big one.
    fields = [(0, 1), *((it, 3) for it in value["levels"]), (14, 4), (1, 1), (3, 4), (0, 1), (0x3F800000, 32), (0, 7)]
    digits = [f"{number:0{width}b}" for number, width in [*fields, (0x0102, 16), (0x0304, 16)]]
    expected = int("".join(digits if order == "big" else reversed(digits)), 2).to_bytes(14, order)
    assert record.pack(value) == expected
    assert record.unpack(expected) == value
    assert pair.unpack(bytes(record.view(expected).pairs[0])) == value["pairs"][0]
    assert abilayout.to_ctypes(record).from_buffer_copy(expected).levels[9] == 6


def test_a_vector_of_bools_is_a_mask():
    record = abilayout.from_c("struct s { _Bool lanes __attribute__((ext_vector_type(8))); };")["s"]
    assert record.unpack(b"\x81") == {"lanes": 0x81}
    assert bytes(abilayout.to_ctypes(record)(lanes=6)) == b"\6"


def test_objects_keep_their_context_alive_and_then_free_it():
    context = abilayout.from_c("struct s { struct { int a : 3; } inner[2]; }; struct s f(struct s);")
    kept = [context["s"].new(), context["s"].layout, context.function("f").plan(), abilayout.to_ctypes(context["s"])]
    del context
    gc.collect()
    assert kept[0].inner[1].a == 0
    assert str(kept[1].llvm_body).startswith("<{ [2 x %struct.")
    assert "@g(" in kept[2].declaration("g")
    assert kept[3](inner=[{"a": -1}]).inner[0].a == -1

    context = abilayout.from_c("struct s { int a; };")
    watch = weakref.ref(context._handle)
    view = context["s"].new(a=1)
    del context, view
    gc.collect()
    assert watch() is None


def test_a_column_major_array_has_fortrans_order():
    """Fortran's `integer :: m(2,3,2)`, whose array element order varies the first subscript fastest."""
    context = abilayout.Context()
    record = context.define.explicit("r", [("n", "int", 0, 32), ("m", "int[2:32][3:32][2]", 32, 384)], size=52)
    data = bytearray(context["int[13]"].pack(range(-1, 12)))
    expected = [[[i + 2 * j + 6 * k for k in range(2)] for j in range(3)] for i in range(2)]
    for view in (record.view(data), abilayout.to_ctypes(record).from_buffer(data)):
        assert view.m == expected and record.pack(n=-1, m=expected) == data
    view.m[1][2] = [50, 110]
    view.m[0] = [[7]]
    assert context["int[13]"].unpack(data) == [-1, 7, 1, 0, 3, 0, 50, 0, 7, 0, 9, 0, 110]
    assert bytes(view.m[1][2]) == context["int[2]"].pack([50, 110])


def test_a_copy_has_the_flexible_array():
    c = abilayout.from_c("struct s { int n; short d[]; }; struct outer { int a; struct s last; };", "x86_64-linux-gnu")
    view = c["s"].new(n=3, d=[1, 2, 3])
    assert bytes(view) == c["s"].pack(view) == struct.pack("<i3h", 3, 1, 2, 3)
    assert c["s"].new(view).d == c["s"].new(bytes(view)).d == c["outer"].new(last=view).last.d == [1, 2, 3]
    assert c["outer"].new(c["outer"].new(last=view)).last.d == [1, 2, 3]
    pair = c["struct s[2]"].new([{"n": 1}, {"n": 2}])
    pair[0] = view
    assert bytes(pair) == struct.pack("<2i", 3, 2)
    with pytest.raises(abilayout.OutOfRangeError, match="has 4 bytes, not 10"):
        pair[0] = bytes(view)


@pytest.mark.parametrize(
    "members",
    [
        "long l; _Bool b;",
        "_Bool b[8]; long l; float f[2];",
        "long l; struct { char c; int i; } s;",
        "char c; struct { _Bool b; char d; } s; struct { _Bool e, f; short g; int h; } t; short u[2];",
        "char c[16]; long double x;",
    ],
)
def test_a_union_survives_unpack(members):
    union = abilayout.from_c(f"union u {{ {members} }};", "x86_64-linux-gnu")["u"]
    for number in (0x1234, 0x7F800001_7F800001, 0x80000000_80000000, 0x01234567_89ABCDEF):
        data = struct.pack("<QQ", number, 0x3FFF)[: union.size]
        assert bytes(union.new(union.unpack(data))) == data


def test_the_last_of_a_unions_members_that_disagree_stands():
    union = abilayout.from_c("union u { int i; struct { char a, b; } s; };", "x86_64-linux-gnu")["u"]
    assert union.pack(i=-1, s={"a": 1}) == union.pack(i=-1, s={"a": 1, "b": 0}) == b"\1\0\xff\xff"


@pytest.mark.parametrize("order", ["little", "big"])
def test_a_bit_field_of_any_width_at_any_bit_is_read_from_the_shortest_record(order):
    context, data = abilayout.Context("x86_64-linux-gnu"), bytes(range(0x95, 0, -0x0D))
    for size in range(1, 11):
        whole, places = int.from_bytes(data[:size], order), {}
        for first, width, kind in itertools.product(range(0, 16, 3), [*range(1, 64, 5), 63, 64], "su"):
            if first + width <= 8 * size:
                places[f"{kind}{first}_{width}"] = first, width
        members = [
            abilayout.PlacedMember(name, "int64_t" if name[0] == "s" else "uint64_t", *at, variant=variant)
            for variant, (name, at) in enumerate(places.items(), 1)
        ]
        view = context.define.explicit(f"r{size}", members, size=size, byte_order=order).view(data[:size])
        for name, (first, width) in places.items():
            value = whole >> (first if order == "little" else 8 * size - first - width) & (1 << width) - 1
            assert getattr(view, name) == value - (value >> width - 1 << width) * (name[0] == "s"), (size, name)
