"""Constants, variables, macros, the list of declarations, and wrappers."""

import ctypes
import math
import subprocess

import pytest

import abilayout
from abilayout import Address, InvalidError, NotFoundError

HEADER = """\
typedef void (*destructor)(void *);
enum level { LOW = -1, HIGH };
struct entry { const char *name; int flag : 2; union { int *where; long bits; }; };
extern int counter __asm__("other");
extern _Thread_local const short own[2];
int open64(void);
#define WIDEST (~(unsigned __int128)0)
#define THIRD (1.0f / 4)
#define NAME "caf\\xe9"
#define WIDE u"\\U0001F600"
#define TRANSIENT ((destructor)-1)
#define open open64
#define TWICE(x, ...) ((x) * 2)
static const struct entry entries[] = {{"first", -1, {&counter + 1}}};
static const char *const title = "title";
"""


@pytest.fixture(params=["x86_64-linux-gnu", "s390x-linux-gnu"])
def context(request):
    return abilayout.from_c(HEADER, target=request.param)


def test_constants_have_python_values(context):
    values = {name: constant.value for name, constant in context.constants.items()}
    (entry,) = values.pop("entries")
    assert values == {
        "LOW": -1,
        "HIGH": 0,
        "WIDEST": 2**128 - 1,
        "THIRD": 0.25,
        "NAME": b"caf\xe9",
        "WIDE": "\U0001f600",
        "TRANSIENT": 2**64 - 1,
        "title": b"title",
    }
    assert (entry["name"], entry["flag"], entry["where"]) == (b"first", -1, Address(16, "counter", None, 4))
    assert context.constant("TRANSIENT").type == context["destructor"]
    assert context.constant("THIRD").data == context["float"].pack(0.25)
    assert repr(context.constant("NAME")) == r'<Constant char[5] = "caf\351">'


def test_expressions_are_evaluated(context):
    assert context.evaluate("TWICE(sizeof(struct entry))").value == 48
    assert context.evaluate("1.0 + 2.0i").value == 1 + 2j
    assert context.evaluate("(_Bool)2").value is True
    assert math.isnan(context.evaluate('__builtin_nanl("")').value)
    with pytest.raises(InvalidError, match="`counter` is not a constant"):
        context.evaluate("counter + 1")
    with pytest.raises(InvalidError, match="`open` is not a constant"):
        context.constant("open")
    with pytest.raises(NotFoundError):
        context.constant("missing")


def test_variables_and_macros(context):
    counter, own = context.variables
    assert (counter.llvm_symbol, counter.is_const, own.is_const, own.thread_local) == ("other", False, True, True)
    assert own.llvm_declaration == "@own = external thread_local constant [2 x i16], align 2"
    assert context.variable("title").is_static
    assert context.macro("open") == abilayout.Macro("open", None, "open64", "open64")
    assert context.macro("TWICE") == abilayout.Macro("TWICE", ("x", "..."), "((x) * 2)", None)


def test_declarations_are_in_order_and_read_back(context):
    listed = [(each.line, each.kind, each.name) for each in context.declarations]
    assert listed[:5] == [
        (1, "typedef", "destructor"),
        (2, "enum", "enum level"),
        (2, "constant", "LOW"),
        (2, "constant", "HIGH"),
        (3, "record", "struct entry"),
    ]
    assert listed[-3:] == [(13, "macro", "TWICE"), (14, "constant", "entries"), (15, "constant", "title")]
    copy = abilayout.from_json(context.describe_json())
    assert [(each.line, each.kind, each.name) for each in copy.declarations] == listed
    assert copy.evaluate("TWICE(THIRD)").value == 0.5


def test_an_inline_function_is_called_through_its_wrapper(tmp_path):
    header, library = tmp_path / "pair.h", tmp_path / "wrappers.so"
    header.write_text("struct pair { float a, b; }; static inline float sum(struct pair p) { return p.a + p.b; }")
    context = abilayout.from_header(header)
    source = context.wrapper_source([str(header)])
    subprocess.run(["cc", "-shared", "-fPIC", "-xc", "-", "-o", library], input=source.encode(), check=True)
    context.use_wrappers()
    assert abilayout.Library(ctypes.CDLL(str(library)), context).sum({"a": 1.5, "b": 2}) == 3.5
