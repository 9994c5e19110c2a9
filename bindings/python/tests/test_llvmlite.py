import ctypes

import pytest
from llvmlite import binding, ir
from prototypes import declarations, random_prototypes
from records import PORTABLE, Record, random_records

import abilayout
from abilayout import llvmlite as c

POINTER, INT, WORD = ir.PointerType(), ir.IntType(32), ir.IntType(64)


def new_module():
    return ir.Module(context=ir.Context())


def begin(function):
    return ir.IRBuilder(function.append_basic_block())


def define(module, name, result, *parameters):
    return begin(ir.Function(module, ir.FunctionType(result, parameters), name))


def jit(module, library=None):
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    for name, value in module.globals.items():
        if library and getattr(value, "is_declaration", False) and not name.startswith("llvm."):
            binding.add_symbol(name, ctypes.cast(library[name], ctypes.c_void_p).value)
    parsed = binding.parse_assembly(str(module))
    parsed.verify()
    engine = binding.create_mcjit_compiler(parsed, binding.Target.from_default_triple().create_target_machine(opt=0))
    engine.finalize_object()
    return engine


def emit_entry(module, context, each):
    """A function that C can call in place of `each`. It fetches every argument, and passes them on."""
    function = context.function(each.name)
    builder = begin(c.declare(module, function, f"entry_{each.name}"))
    _, arguments = c.prologue(builder, function)
    if each.types[each.fixed :]:
        va_list = c.alloca(builder, context["va_list"])
        start = module.declare_intrinsic("llvm.va_start", fnty=ir.FunctionType(ir.VoidType(), [POINTER]))
        builder.call(start, [va_list])
        arguments += [c.va_arg(builder, context[kind], va_list) for kind in each.types[each.fixed :]]
    c.ret(builder, function, c.call(builder, function, arguments, variadic=each.types[each.fixed :]))


def test_calls_and_entries_carry_every_value_through_the_jit(calls):
    context, module = abilayout.from_c(calls.text, compiler="gcc-12", llvm_version=c.LLVM_VERSION), new_module()
    prototypes = [each for each in calls.prototypes if isinstance(each.result, Record)]
    for each in prototypes:
        builder = define(module, f"call_{each.name}", ir.VoidType(), *[POINTER] * (1 + len(each.types)))
        result, *arguments = builder.function.args
        returned = c.call(builder, context.function(each.name), arguments, variadic=each.types[each.fixed :])
        c.copy(builder, context[str(each.result)], result, returned)
        builder.ret_void()
        emit_entry(module, context, each)
    engine, faults = jit(module, calls.library), ctypes.c_int.in_dll(calls.library, "faults")
    for each in prototypes:
        result = context[str(each.result)].new()
        objects = [result, *(context[it].array(1).new([value]) for it, value in zip(each.types, each.values(context)))]
        pointers = [(ctypes.c_char * 0).from_buffer(it._abl_data) for it in objects]
        ctypes.CFUNCTYPE(None)(engine.get_function_address(f"call_{each.name}"))(*pointers)
        assert (faults.value, each.wrong_in(result)) == (0, []), each.head("f")
        entry = ctypes.c_void_p(engine.get_function_address(f"entry_{each.name}"))
        assert (calls.library[f"drive_{each.name}"](entry), faults.value) == (0, 0), each.head("f")


def test_loads_and_stores_copy_what_gcc_wrote(everyday):
    records, module = everyday.records[:150], new_module()
    context = abilayout.from_json(everyday.context.to_json(), llvm_version=c.LLVM_VERSION)
    for record in records:
        described, builder = context[str(record)], define(module, record.tag, ir.VoidType(), POINTER, POINTER)
        to, source = builder.function.args
        for path, _, _ in record.values:
            c.store(builder, c.load(builder, described, source, path, volatile=record.packed), described, to, path)
        builder.ret_void()
    engine = jit(module)
    for record in records:
        to, source = (abilayout.to_ctypes(context[str(record)])() for _ in range(2))
        everyday.library[f"fill_{record.tag}"](ctypes.byref(source))
        ctypes.CFUNCTYPE(None)(engine.get_function_address(record.tag))(ctypes.byref(to), ctypes.byref(source))
        assert everyday.library[f"check_{record.tag}"](ctypes.byref(to)) == 0, record.definition()


def test_indices_swaps_atomics_and_large_copies():
    context = abilayout.from_c("struct big { _Atomic int count; char rest[100]; };", llvm_version=c.LLVM_VERSION)
    members = [("items", context["int16_t"].array(9, bit_stride=11), 0, 99), ('"}\\', "uint32_t", 104, 32)]
    wire, module = context.define.explicit('wire "1"', members, size=17, byte_order="big"), new_module()
    builder = define(module, "sum", INT, POINTER, WORD, POINTER)
    base, index, big = builder.function.args
    local = c.alloca(builder, context["big"])
    c.copy(builder, context["big"], local, big)
    c.alloca(builder, wire)
    total = builder.add(
        builder.sext(c.load(builder, wire, base, "items[]", index), INT), c.load(builder, wire, base, r'"\"}\\"')
    )
    builder.ret(builder.add(total, c.load(builder, context["big"], local, "count")))
    assert c.address(builder, context["big"], big, "")[1] == 4
    with pytest.raises(TypeError, match="`i64` is needed"):
        c.load(builder, wire, base, "items[]", total)
    engine = jit(module)
    run = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_char_p, ctypes.c_long, ctypes.c_char_p)(
        engine.get_function_address("sum")
    )
    assert run(wire.pack({"items": [0] * 7 + [-300], '"}\\': 70000}), 7, context["big"].pack(count=5)) == 69705


@pytest.mark.parametrize("triple", abilayout.targets()[:24])
def test_every_targets_glue_passes_the_verifier(triple):
    records = random_records(20, PORTABLE, most_members=3)
    prototypes, module = random_prototypes(8, records), new_module()
    context = abilayout.from_c(declarations(records, prototypes), triple, llvm_version=c.LLVM_VERSION)
    for each in prototypes:
        emit_entry(module, context, each)
    binding.parse_assembly(str(module)).verify()
    assert len(module.functions) >= 2 * len(prototypes)


def test_a_context_for_another_llvm_is_refused():
    with pytest.raises(abilayout.InvalidError, match="LLVM_VERSION"):
        c.declare(new_module(), abilayout.from_c("void f(void);", llvm_version=16).function("f"))


def machine_code(module):
    binding.initialize_all_targets()
    binding.initialize_all_asmprinters()
    parsed = binding.parse_assembly(str(module))
    parsed.verify()
    machine = binding.Target.from_triple(module.triple).create_target_machine(codemodel="small")
    return machine.emit_assembly(parsed), machine.emit_object(binding.parse_assembly(str(module)))


def test_a_packed_field_is_read_by_bytes_on_armv5():
    source = "struct __attribute__((packed)) s { char c; int x; };"
    context, module = abilayout.from_c(source, "armv5te-linux-gnueabi", llvm_version=c.LLVM_VERSION), new_module()
    c.configure(module, context)
    builder = define(module, "get", INT, POINTER)
    builder.ret(c.load(builder, context["s"], builder.function.args[0], "x"))
    assert machine_code(module)[0].count("ldrb") == 4


def test_a_frontends_own_functions_follow_the_float_abi():
    context, module = abilayout.from_c("", "riscv64-linux-gnu", llvm_version=c.LLVM_VERSION), new_module()
    builder = define(module, "twice", ir.DoubleType(), ir.DoubleType())
    builder.ret(builder.fadd(*builder.function.args * 2))
    c.configure(module, context)
    c.configure(module, context)
    assembly, elf = machine_code(module)
    e_flags, double_float_abi = elf[48], 4
    assert "fadd.d\tfa0, fa0, fa0" in assembly and e_flags & 6 == double_float_abi
    with pytest.raises(abilayout.InvalidError, match="target-abi"):
        c.configure(module, abilayout.from_c("", "riscv64-linux-gnu", float_abi="soft", llvm_version=c.LLVM_VERSION))
    with pytest.raises(abilayout.InvalidError, match="is for riscv64"):
        c.configure(module, abilayout.from_c("", "i686-linux-gnu", llvm_version=c.LLVM_VERSION))


def test_declarations_and_calls_have_their_functions_attributes():
    source = """int _setjmp(void *); _Noreturn void die(void); __declspec(dllimport) void shared(void);
                __attribute__((weak)) void maybe(void), mine(void);"""
    context, module = abilayout.from_c(source, "x86_64-windows-msvc", llvm_version=c.LLVM_VERSION), new_module()
    builder = begin(c.declare(module, context.function("mine")))
    c.call(builder, context.function("_setjmp"), [c.alloca(builder, context["void *"])])
    for name in ("shared", "maybe", "die"):
        c.call(builder, context.function(name), [])
    builder.unreachable()
    parsed = binding.parse_assembly(str(module))
    parsed.verify()
    assert list(parsed.get_function("_setjmp").attributes) == [b"returns_twice"]
    assert list(parsed.get_function("die").attributes) == [b"noreturn"]
    assert str(module).count("returns_twice") == 2
    for head in ("declare dllimport void @shared", "declare extern_weak void @maybe", "define weak void @mine"):
        assert head in str(parsed)
    assert context.function("die").plan().declaration("die") == "declare void @die() noreturn"


def test_va_arg_follows_the_convention_of_its_function():
    context = abilayout.from_c("__attribute__((ms_abi)) long second(int, ...);", llvm_version=c.LLVM_VERSION)
    function, module = context.function("second"), new_module()
    builder = begin(c.declare(module, function))
    va_list = c.alloca(builder, context["va_list"])
    builder.call(module.declare_intrinsic("llvm.va_start", fnty=ir.FunctionType(ir.VoidType(), [POINTER])), [va_list])
    c.ret(builder, function, c.va_arg(builder, context["long"], va_list))
    builder = define(module, "run", WORD, POINTER)
    returned = c.call(builder, function, builder.function.args * 2, variadic=["long"])
    builder.ret(c.load(builder, context["long"], returned))
    engine = jit(module)
    assert ctypes.CFUNCTYPE(ctypes.c_long)(engine.get_function_address("run"))(ctypes.byref(ctypes.c_long(42))) == 42
