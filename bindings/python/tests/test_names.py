"""Names that mean something to Python, to ctypes or to a terminal."""

import ctypes
from types import SimpleNamespace

import pytest

import abilayout
from abilayout._debugger import Session
from abilayout._program import Value

RESERVED = "_objects __doc__ from_buffer from_param _fields_ _b_base_ in_dll __init__ __class__ _pack_ mro"
CONTROLS = "\x1b\x9b\u202e\u2066\r"


@pytest.mark.parametrize("name", RESERVED.split())
def test_a_member_is_reached_whatever_its_name(name):
    record = abilayout.from_c(f"struct in {{ char a; int {name}; }}; struct out {{ struct in it; }};")["out"]
    made, data = abilayout.to_ctypes(record), bytearray(record.pack(it={name: 7}))
    for inner in (made.from_buffer(data).it, record.view(data).it):
        data[4] = 7
        assert getattr(inner, name) == 7
        setattr(inner, name, 9)
        assert data[4] == 9
    assert ctypes.sizeof(made) == 8 and abilayout.check(made, record) == []


def test_a_member_that_ctypes_would_pass_for_its_record_is_refused():
    with pytest.raises(abilayout.UnsupportedError, match="_as_parameter_"):
        abilayout.to_ctypes(abilayout.from_c("struct s { int _as_parameter_; };")["s"])


def message_of(call):
    with pytest.raises((abilayout.Error, TypeError, AttributeError, IndexError)) as caught:
        call()
    return str(caught.value)


def test_control_characters_are_escaped_wherever_a_name_is_shown():
    context, name = abilayout.Context(), f"a{CONTROLS}"
    enum = context.define.enum(f"e{CONTROLS}", {f"E{CONTROLS}": 0})
    record = context.define.struct(f"s{CONTROLS}", [(name, enum), ("list", enum.array(1))])
    function = context.define.function(f"f{CONTROLS}", record, [record.pointer()])
    view, made = record.new(), abilayout.to_ctypes(record)
    values = [record, record.layout, record.layout.fields, record.llvm_type, record.at(0), view, type(view)]
    values += [made, made(), function, function.plan(), abilayout.Pointer(record.pointer(), view)]
    texts = [*map(repr, values), *map(str, values[:-1]), record._repr_html_()]
    texts.append(str(abilayout.check(type("Empty", (ctypes.Structure,), {"_fields_": []}), record)[0]))
    calls = [
        lambda: view["b"],
        lambda: view.b,
        lambda: view.list[1],
        lambda: record.layout["b"],
        lambda: record.locate("b"),
        lambda: record.new({name: 1 << 40}),
        lambda: record.new(list=name),
        lambda: made(b=1),
        lambda: context.function(name),
        lambda: context.add_c("int a b;", name),
        lambda: abilayout.from_header(name),
        lambda: abilayout.Library(None, context)[function.name],
    ]
    session = Session()
    program = SimpleNamespace(evaluate=lambda text: Value(int(text), None, None), read=lambda _, size: bytes(size))
    session.sources.find = lambda *_: (record, SimpleNamespace(name=name))
    texts += [session.run(line, program) for line in ("layout s", "at s 0", "decode s 8", f'offsetof s "{name}"')]
    for text in [*texts, *map(message_of, calls)]:
        assert not set(text) & set(CONTROLS) and "1b" in text.lower(), ascii(text)
    assert record.name == f"struct s{CONTROLS}" and list(view) == [name, "list"]
