"""Every function in the header survives each of its arguments being spoilt, and being called out of order.

A new function is swept as soon as it is in the header. Until `arguments.py` can call it properly, its test fails.
"""

import subprocess
from ctypes import addressof, c_void_p, create_string_buffer, sizeof
from fnmatch import fnmatch

import pytest
from arguments import BINARY, HEADER, Call, World

from abilayout import _capi, _native

# Every other pointer must be refused when it is NULL.
MAY_BE_NULL = """
    *.options *.cflags *.file_name *.tag *.compiler_path *.sysroot *.user_data *_get_attribute.llvm_type
    access_read_integer.high context_write_setting.symbol function_set_import.import_*
    call_plan_get_piece.llvm_type context_new.triple cover_get_item.plan emit_call.site.destination
    emit_call.site.returned *.initializers.data fragment_add_input.spelling
    emit_call.site.argument_values emit_call.site.returned_value emit_call.site.unwind_label builder_new.llvm_builder
    builder_address.align_bytes builder_call.returned builder_call.options.argument_align_bytes
    builder_call.options.destination builder_call.options.unwind_block
    fragment_new.prefix function_declare.asm_label place_find.info place_find.plan
    variable_declare.asm_label *.symbol_values[[]0]
    class_define.spec class_make.spec class_*.spec.attributes *.argument_memory builder_virtual_base.align_bytes
    record_define.spec record_make.spec record_get_field.info record_get_field.plan listing_new.options.pattern
"""

# Every other integer is an id, an index, a size or a constant, and must be refused when it is huge.
MAY_BE_ANYTHING = """
    *.is_* *.with_type *.mask_* *.value_low *.value_high *.variant access_write_float.binary64 cover_new.size_bits
    context_new.options.llvm_version
"""

# These are not read, given the other arguments.
UNREAD = "*.initializers.data_bytes *.initializers.symbol emit_return.first_ir_argument listing_new.options.*_type"

NOT_UTF8 = create_string_buffer(b"\xff" * 64)

each_function = pytest.mark.parametrize("function", HEADER.functions, ids=lambda function: function.name)


@pytest.fixture(scope="module")
def binary(tmp_path_factory):
    path = tmp_path_factory.mktemp("misuse") / "classes.o"
    subprocess.run(["c++", "-xc++", "-g", "-c", "-", "-o", path], input=BINARY.encode(), check=True)
    return path


def is_among(name, patterns):
    return any(fnmatch(name, pattern) for pattern in patterns.split())


def state(call):
    """What the call's pointers lead to."""
    made = vars(call.world)
    described = made["context"].text("context_write_json") if "context" in made else None
    fragment = [made["fragment"].text("fragment_write", section) for section in range(3) if "fragment" in made]
    operands = _native.function("fragment_get_operand_count")(made.get("fragment"))
    return call.contents(), described, fragment, operands


def attempt(call, what):
    """Says whether the call was refused."""
    before, status = state(call), call()
    assert status != _capi.STATUS_INTERNAL, what
    if status:
        assert state(call) == before, what
        if call.function.parameters[-1].name == "error":
            assert _native.function("error_get_status")(call.error) == status, what
            assert str(_native.take_error(call.error)), what
    return status != _capi.STATUS_OK


def spoilt_values(slot, name):
    """Each with whether it must be refused."""
    ctype, top = slot.variable.type, 1 << 8 * sizeof(slot.cell) - 1
    if ctype.stars or slot.variable.name == "lookup":
        yield None, not is_among(name, MAY_BE_NULL)
        if (ctype.base, ctype.stars) == ("char", 1):
            yield addressof(NOT_UTF8), not name.endswith(".source")
    elif slot.variable.name == "struct_size":
        yield from ((size, True) for size in (0, slot.least - 1, top))
    elif slot.items:
        # A length that could be true would make the caller a liar, which nothing can detect.
        yield from ((0, False), (2 * top - 1, True))
    else:
        yield from ((huge, not is_among(name, MAY_BE_ANYTHING)) for huge in (top + 12345, 2 * top - 2))
        yield from ((edge, False) for edge in (0, 1, 3, top >> 3, top, 2 * top - 1))


@each_function
def test_each_argument_may_be_spoilt(function, binary):
    valid = Call(function, World(binary))
    assert not valid(), _native.take_error(valid.error)
    accepted = set()
    for index, slot in enumerate(Call(function, World(binary)).slots):
        name = f"{function.name.removeprefix('abl_')}.{slot.path}"
        for value, must_be_refused in spoilt_values(slot, name):
            call = Call(function, World(binary))
            call.slots[index].cell.value = value
            if not attempt(call, f"{name} = {value}") and must_be_refused:
                accepted.add(name)
        if slot.items:
            call = Call(function, World(binary))
            call.slots[index].cell.value, call.slots[index].items.cell.value = 1 << 40, None
            if not attempt(call, f"{name} is huge, with NULL"):
                accepted.add(name)
    assert not {name for name in accepted if not is_among(name, UNREAD)}


@each_function
def test_every_argument_may_be_zero_at_once(function, binary):
    call = Call(function, World(binary))
    for cell in call.cells:
        cell.value = 0
    assert call() != _capi.STATUS_INTERNAL


@each_function
def test_calls_may_come_in_any_order(function, binary):
    """Twice over, with types that are not ready or of the wrong kind, and with a context that knows nothing yet."""
    call = Call(function, World(binary))
    for _ in range(1 if function.name.endswith("_free") else 2):
        attempt(call, "again")
    for index, slot in enumerate(call.slots):
        if (slot.variable.type.base, slot.variable.type.stars) == ("abl_type", 0):
            for name in "void", "struct later", "later_t", "flexible", "call", "enum e", "struct s":
                spoilt = Call(function, World(binary))
                spoilt.slots[index].cell.value = spoilt.world.context.number("type_parse", name)
                attempt(spoilt, f"{slot.path} = {name}")
        elif slot.variable.type.base in ("abl_context", "abl_fragment") and slot.variable.type.stars == 1:
            is_context, spoilt = slot.variable.type.base == "abl_context", Call(function, World(binary))
            empty = _native.new("context", "powerpc-linux-gnu", None) if is_context else _native.new("fragment", None)
            spoilt.slots[index].cell.value, spoilt.handles[0] = empty._as_parameter_.value, empty
            attempt(spoilt, f"{slot.path} is empty")


FALLIBLE = [it for it in HEADER.functions if len(it.parameters) > 1 and it.parameters[-1].name == "error"]


@pytest.mark.parametrize("function", FALLIBLE, ids=lambda function: function.name)
def test_after_a_kept_error_a_call_reads_nothing_and_gives_null_handles(function, binary):
    call = Call(function, World(binary))
    kept = call.error.value = call.world.error._as_parameter_.value
    keep_first = _native._library()["abl_error_keep_first"]
    keep_first.restype = c_void_p
    call.cells[-1].value = keep_first(call.cells[-1])
    handles = []
    for parameter, cell in zip(function.parameters[:-1], call.cells):
        if parameter.type.stars == 2 and parameter.type.base in HEADER.handles:
            handles.append(c_void_p.from_address(cell.value))
            handles[-1].value = 1
        elif parameter.type.is_const or parameter.type.base in HEADER.handles:
            cell.value = 8  # Nothing can be read there.
    assert (call(), call.error.value) == (_capi.STATUS_SYNTAX, kept)
    assert not any(handles)
