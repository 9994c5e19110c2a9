import copy
import dataclasses
import json
import pickle
import subprocess
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest

import abilayout

TEXT = """struct node { struct node *next; unsigned level : 3; int : 0; char tag;
                        double weight __attribute__((aligned(16))); };
          struct node grow(struct node seed, float by);"""


def shape(record):
    return record.size, record.align, [(it.name, it.bit_offset, it.bit_size) for it in record.layout.fields if it.name]


def test_every_source_gives_gccs_layout(tmp_path):
    (tmp_path / "include").mkdir()
    (tmp_path / "include/node.h").write_bytes(b"\xef\xbb\xbf// caf\xc3\xa9\r\n" + TEXT.replace("3", "BITS").encode())
    (tmp_path / "main.c").write_text("#include <node.h>\nstruct node used;")
    subprocess.run(["gcc", "-g", "-c", "-Iinclude", "-DBITS=3", "main.c"], cwd=tmp_path, check=True)
    binary = abilayout.from_binary(tmp_path / "main.o")
    assert binary.target.compiler == "gcc"
    assert binary["struct node[2]"].size == 2 * binary["node"].size
    assert [record.name for record in binary.records] == ["struct node"]
    assert abilayout.target_of(tmp_path / "main.o") == abilayout.Context().target.triple

    built = abilayout.Context()
    members = [("next", "struct node *"), ("level", "unsigned", 3), (None, "int", 0), ("tag", built["char"])]
    built.define.struct("node", [*members, abilayout.Member("weight", "double", align=16)])
    header = abilayout.from_header(tmp_path / "main.c", include_dirs=[tmp_path / "include"], defines={"BITS": 3})
    for context in (abilayout.from_c(TEXT), header, abilayout.from_json(header.to_json()), built):
        assert shape(context["struct node"]) == shape(binary["struct node"])


def test_json_keeps_its_target_and_compiler():
    text = abilayout.from_c(TEXT, "powerpc-linux-gnu", compiler="gcc").to_json()
    target = abilayout.from_json(text).target
    assert (target.triple, target.compiler, target.byte_order) == ("powerpc-unknown-linux-gnu", "gcc", "big")


def test_text_names_whose_rules_it_followed():
    source = "struct plain { int a; }; struct odd { _BitInt(9) a; }; void f(struct plain), g(struct odd);"
    context = abilayout.from_c(source, "powerpc-linux-gnu")
    triple = "powerpc-unknown-linux-gnu"
    assert repr(context) == f"<Context for {triple} (gcc-16)>"
    assert (context["struct plain"].compiler, context["struct odd"].compiler) == ("gcc", "clang")
    for record, function, compiler in [("struct plain", "f", "gcc-16"), ("struct odd", "g", "clang")]:
        assert f" on {triple} ({compiler})\n" in repr(context[record].layout)
        assert repr(context.function(function).plan()).endswith(f"\n  on {triple} ({compiler})")


def test_a_compilers_version_is_followed_and_recorded():
    source = "struct s { char a; int b __attribute__((vector_size(32))); };"
    for compiler, version, size in [("gcc-12", 12, 64), ("gcc-13", 13, 48), (None, 16, 48), ("clang-23", 23, 64)]:
        context = abilayout.from_c(source, "riscv64-linux-gnu", compiler=compiler)
        for each in (context, abilayout.from_json(context.to_json())):
            assert (each.target.compiler_version, each["struct s"].size) == (version, size)
    written = abilayout.Context("arm64-apple-macosx").to_json()
    assert abilayout.from_json(written, llvm_version=23).target.compiler_version == 22
    assert abilayout.Context("x86_64-pc-windows-msvc").target.compiler_version is None
    for compiler in ("gcc-11", "clang-24", "msvc-19", "gcc-0", "gcc-" + "9" * 30):
        with pytest.raises(abilayout.Error):
            abilayout.Context(compiler=compiler)


def test_cflags_are_followed_and_recorded():
    source = "struct s { char c; long l[N]; };"
    for cflags in ("-m32 '-DN=(1 + 1)' -fpack-struct=2 -Wall", ["-m32", "-DN=(1 + 1)", "-fpack-struct=2"]):
        context = abilayout.from_c(source, "x86_64-linux-gnu", cflags=cflags)
        assert context["struct s"].size == 10
    again = abilayout.from_json(context.to_json(), cflags="-fshort-enums")
    again.add_c("struct t { enum { A } a[3]; long l; };")
    assert again["struct t"].size == 8
    with pytest.raises(abilayout.Error, match="-fplan9-extensions"):
        abilayout.Context(cflags="-fplan9-extensions")


def test_json_keeps_its_float_abi():
    text = abilayout.from_c("struct s { float a; } f(void);", "riscv64-linux-gnu", float_abi="soft").to_json()
    assert abilayout.from_json(text).function("f").plan().declaration("f") == "declare i64 @f()"


def test_layouts_plans_and_llvm_types_are_read_only_values():
    context = abilayout.from_c("struct s { char a; int b : 5; float c; } f(struct s, ...);", "x86_64-linux-gnu")
    record, plan = context["s"], context.function("f").plan("float")
    assert str(record.layout.llvm_body) == "<{ i8, i8, [2 x i8], float }>"
    assert record.llvm_type.record is record
    assert (record.layout["c"].llvm_index, record.locate("c").gep_indices) == (3, (0, 3))
    assert [(type(it).__name__, it.bit_offset) for it in record.at(1)] == [("Place", 8), ("Hole", 13)]
    assert plan.declaration("f") == "declare i64 @f(i64, ...)"
    assert [str(it.pieces[0].llvm_type) for it in plan.arguments] == ["i64", "double"]
    for value, name in [(record.layout, "size"), (plan, "result"), (record.llvm_type, "kind"), (record, "size")]:
        with pytest.raises((dataclasses.FrozenInstanceError, AttributeError)):
            setattr(value, name, 0)


def test_the_builder_has_enums_typedefs_unions_and_functions():
    context = abilayout.Context("i686-pc-windows-msvc")
    sign = context.define.enum("sign", {"DOWN": -1, "UP": 1}, "int8_t")
    either = context.define.union(None, [("sign", sign), ("wide", "int64_t")], pack=2)
    context.define.typedef("either", either)
    function = context.define.function("f", "void", ["either", "char *"], convention="stdcall")
    assert (sign.enumerators, context["either"].align, function.llvm_symbol) == ({"DOWN": -1, "UP": 1}, 2, "\1_f@12")
    assert context.functions == (function,)
    with pytest.raises(abilayout.InvalidError, match="`a`"):
        context.define.struct("again", [("a", "char", 9)])
    assert context.define.struct("again", [("a", "char", 8)]) is context["again"]


def test_a_notebook_gets_a_byte_map_with_names_as_text():
    context = abilayout.Context()
    record = context.define.struct("<b>", [('"><script>', "char"), ("bits", "int", 3), ("big", "char[1000000]")])
    page = ElementTree.fromstring(f"<page>{record._repr_html_()}</page>")
    cells = [(cell.text.rstrip("\u200b"), cell.get("style").split(";")[0]) for cell in page.iterfind(".//*[@title]")]
    assert cells == [
        ('"><script>', "width:12.5%"),
        ("bits", "width:4.6875%"),
        ("", "width:7.8125%"),
        ("big", "width:75.0%"),
        ("big (999992 bytes)", "width:100.0%"),
        ("big", "width:25.0%"),
        ("", "width:25.0%"),
    ]


def test_errors_are_exceptions_with_the_position():
    context = abilayout.from_c("struct known { int a; };")
    with pytest.raises(abilayout.Error) as caught:
        context.add_c("struct half { int a; };\nstruct s { int a b; };", "input.h")
    assert caught.value.position == abilayout.Position("input.h", 2, 18, "struct s { int a b; };")
    assert str(pickle.loads(pickle.dumps(caught.value))).startswith("input.h:2:18: ")
    assert "half" not in context and "struct half" not in context and "known" in context
    for call, error, words in [
        (lambda: context["struct knwon"], KeyError, "struct known"),
        (lambda: context["void"].size, abilayout.IncompleteError, "no size"),
        (lambda: context["known"].locate("b"), abilayout.NotFoundError, "`b`"),
        (lambda: context["known"].at(-1), abilayout.OutOfRangeError, "negative"),
        (lambda: context["known"].at(0, 8), abilayout.OutOfRangeError, "0 to 7"),
        (lambda: context["known"].at(1, -1), abilayout.OutOfRangeError, "0 to 7"),
        (lambda: context.define.typedef("long", "char"), abilayout.InvalidError, "spells a C type"),
        (lambda: abilayout.from_header("missing.h"), abilayout.FileError, "missing.h"),
        (lambda: abilayout.from_header("missing.h"), FileNotFoundError, "missing.h"),
        (lambda: abilayout.from_header("."), abilayout.FileError, "directory"),
        (lambda: abilayout.Library("./missing.so", context), abilayout.FileError, "missing.so"),
        (lambda: context["int"].array(1 << 62), abilayout.LimitError, "large"),
        (lambda: context["known\0"], ValueError, "NUL"),
        (lambda: abilayout.Context().define.typedef("t", context["known"]), ValueError, "another context"),
        (lambda: abilayout.Context("vax-unknown-linux"), abilayout.NotFoundError, "vax"),
        (lambda: abilayout.Context(compiler="tcc"), ValueError, "'gcc', 'msvc', 'clang'"),
        (lambda: abilayout.from_json("{"), abilayout.ParseError, "1:"),
        (lambda: abilayout.from_binary("missing.so"), FileNotFoundError, "missing.so"),
        (lambda: copy.deepcopy(context), TypeError, "to_json"),
    ]:
        with pytest.raises(error, match=words):
            call()
    with pytest.warns(abilayout.InputWarning, match="pop"):
        context.add_c("#pragma pack(pop)\n")


def test_threads_can_share_a_context():
    context = abilayout.Context()

    def grow(number):
        context.add_c(f"struct s{number} {{ char a[{number + 1}]; }};")
        return [context[f"struct s{number}[{count}]"].size for count in range(20)]

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(grow, range(200))) == [[(number + 1) * it for it in range(20)] for number in range(200)]


def test_types_that_are_written_alike_are_equal():
    context = abilayout.from_c("struct s { int *p; struct { int a; } x; struct { int a; } y; }; typedef int t;")
    pointer, x, y = (field.type for field in context["s"].layout.fields)
    assert context["int *"] is context["int *"] and context["s"].array() is context["s"].array()
    assert len({pointer, context["int *"], context["int*"], context["int"].pointer()}) == 1
    others = [context[name] for name in ("int", "t", "const int", "int *", "int[1]", "int[2]", "long", "s")]
    assert len({*others, x, y, abilayout.Context()["int"]}) == len(others) + 3
    assert context["t"].canonical == context["int"]
    assert context["size_t[1]"].size == 8
    context.add_c("typedef char size_t;")
    assert context["size_t[1]"].size == 1


def test_a_look_up_declares_nothing():
    context = abilayout.from_c("struct s;")
    for name in "struct typo *", "int (*)(union typo)", "struct q { int z; }", "int int int[", "", "\0", "\ud800", 3:
        assert name not in context
    assert "typo" not in context and "q" not in context and context.records == ()
    assert "struct s *" in context
    with pytest.raises(abilayout.NotFoundError, match="typo"):
        context["struct typo *"]
    context.define.struct("handle", [("opaque", "struct hidden *")])
    assert "struct hidden" in context


def test_a_header_names_its_target_unless_the_caller_does(tmp_path):
    (tmp_path / "a.h").write_bytes(b"\xef\xbb\xbf// target: i686-linux-gnu\r\nstruct s { long l; };")
    assert abilayout.from_header(tmp_path / "a.h")["s"].size == 4
    assert abilayout.from_header(tmp_path / "a.h", "s390x-linux-gnu")["s"].size == 8
    (tmp_path / "a.h").write_text("/* Target: i686-linux-gnu */ struct s { long l; };", encoding="utf-16")
    assert abilayout.from_header(tmp_path / "a.h")["s"].size == 4


def test_lists_have_only_what_is_external_and_asked_for():
    context = abilayout.from_c("struct s { int a; }; static int hidden(void); int shown(void);")
    assert [it.name for it in context.functions] == ["shown"] and context.function("hidden").is_static
    chosen = json.loads(context.to_json(records=[]))
    assert chosen["records"] == chosen["functions"] == []
    with pytest.raises(abilayout.InvalidError, match="`hidden`: it is `static`"):
        context.to_json(functions=["hidden"])


def test_a_placed_member_can_be_a_whole_bit_field():
    members = [abilayout.PlacedMember("a", "char", 0, 8, is_bit_field=True), ("b", "char", 8, 8)]
    record = abilayout.Context().define.explicit("r", members, size=2)
    assert [field.is_bit_field for field in record.layout.fields] == [True, False]


def test_a_volatile_bit_field_has_aapcs_container():
    place = abilayout.from_c("struct s { volatile int b : 8; };", "armv7-linux-gnueabihf")["s"].locate("b")
    assert (place.is_volatile, place.access.bits, place.volatile_access.bits) == (True, 8, 32)


def test_a_binary_that_is_overwritten_raises(tmp_path):
    subprocess.run(["gcc", "-xc", "-g", "-c", "-", "-o", tmp_path / "a.o"], input=b"struct s { int a; } s;", check=True)
    context = abilayout.from_binary(tmp_path / "a.o")
    (tmp_path / "a.o").write_bytes(b"")
    for call in (lambda: context["s"], lambda: "s" in context, lambda: context.records):
        with pytest.raises(abilayout.FileError, match="has changed"):
            call()


def test_a_binary_gives_hints_after_many_failed_look_ups(tmp_path):
    source = b"struct point { int a; } s;"
    subprocess.run(["gcc", "-xc", "-g", "-c", "-", "-o", tmp_path / "a.o"], input=source, check=True)
    context = abilayout.from_binary(tmp_path / "a.o")
    assert not any(f"other{number}" in context for number in range(100))
    with pytest.raises(abilayout.NotFoundError, match="did you mean `point`"):
        context["piont"]


def test_a_plan_has_the_psabis_locations():
    """From the x86-64 psABI's rules for passing parameters, and its table of DWARF's register numbers."""
    text = "struct big { long a[3]; } f(short, struct big, ...);"
    plan = abilayout.from_c(text, "x86_64-linux-gnu").function("f").plan("float")
    found = [
        (it.size, it.register, it.dwarf_register, it.stack_offset, it.address)
        for value in (plan.result, *plan.arguments)
        for it in value.locations
    ]
    assert found == [
        (24, "rdi", 5, None, True),
        (2, "rsi", 4, None, False),
        (24, None, None, 0, False),
        (8, "xmm0", 17, None, False),
    ]


def test_a_placement_is_there_where_llvm_has_no_signature():
    """The i386 psABI passes the first `__m64` in %mm0."""
    text = "typedef int v2 __attribute__((vector_size(8))); void f(v2, int);"
    function = abilayout.from_c(text, "i686-linux-gnu", compiler="gcc", vector_unit="sse2").function("f")
    with pytest.raises(abilayout.UnsupportedError, match="MMX"):
        function.plan()
    found = [(it.register, it.stack_offset) for value in function.placement().arguments for it in value.locations]
    assert found == [("mm0", None), (None, 0)]


def test_a_binary_may_be_for_another_system(tmp_path):
    subprocess.run(["gcc", "-xc", "-g", "-c", "-", "-o", tmp_path / "a.o"], input=b"struct s { int a; } s;", check=True)
    context = abilayout.from_binary(tmp_path / "a.o", target="x86_64-unknown-freebsd")
    assert "freebsd" in context.target.triple and context["s"].size == 4
    with pytest.raises(abilayout.Error, match="s390x"):
        abilayout.from_binary(tmp_path / "a.o", "s390x-linux-gnu")["s"]
