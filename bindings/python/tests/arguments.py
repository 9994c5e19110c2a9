"""Valid arguments for any function of the C API, chosen by each parameter's type and name."""

import ctypes
import sys
from ctypes import addressof, byref, c_char_p, c_size_t, c_uint32, c_uint64, c_void_p, cast, sizeof
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import header

from abilayout import _capi, _native

ROOT = Path(__file__).parents[3]
HEADER = header.read((ROOT / "include/abilayout.h").read_text(encoding="utf-8"))
RELEASED = [header.read(path.read_text(encoding="utf-8")) for path in ROOT.glob("capi-tests/frozen/*/abilayout.h")]
LLVM = "libLLVM.so.22.1"
TRIPLE = "x86_64-unknown-linux-gnu"
SOURCE = """
    struct s { int a : 3; double b; struct { int c; } v[2]; }; struct p { long a; }; enum e { E };
    typedef struct later later_t; typedef int flexible[]; typedef struct p call(short x, ...);
    call f; extern int global; static const char *const name = "text"; static inline int one(void) { return 1; }
"""
BINARY = "struct b { int i; }; struct d : virtual b {} object;"

NULL = object()

# By `function.name` if that is here, and else by name. A list is an array, and a function is asked of the `World`.
VALUES = {
    "triple": TRIPLE,
    "cflags": "-funsigned-char",
    **dict.fromkeys(["name", "tag", "symbol", "asm_label", "prefix", "file_name"], "fresh"),
    "spelling": "%fresh",
    "compiler_path": "cc",
    "sysroot": "/",
    "library_path": LLVM,
    **dict.fromkeys(["directories", "include_directories"], (".",)),
    "definitions": ["FRESH"],
    "source": "struct fresh { int a; };",
    "path": "v[]",
    "offset": "0x0:1",
    "function_name": "f",
    "function_names": ["f"],
    "root_type": lambda world: world.type("struct s"),
    "record_type": lambda world: world.type("struct s"),
    "record_types": [lambda world: world.type("struct s")],
    "enum_type": lambda world: world.type("enum e"),
    "function_type": lambda world: world.type("call"),
    **dict.fromkeys(["type_id", "value_type", "field_type", "result_type", "underlying"], _capi.TYPE_INT),
    **dict.fromkeys(["pointee", "part", "lane", "inner", "element"], _capi.TYPE_INT),
    **dict.fromkeys(["extra_types", "variadic_types", "parameters"], (_capi.TYPE_INT,)),
    **dict.fromkeys(["width_bits", "size_bits", "stride_bits", "unit_bits", "value_width_bits"], 8),
    "size_bytes": 4,
    "align_bytes": 4,
    "count": 2,
    "buffer": [0] * 8,
    "data": [0],
    "gep_indices": [0] * 8,
    "arguments": [0, 0],
    "indices": [1],
    "stored": 2,
    "ir_arguments": [2],
    "pointers": [0, 0],
    "inputs": [lambda world: world.llvm_null] * 2,
    "wanted": [0],
    "llvm_values": [0],
    **dict.fromkeys(["llvm_context", "llvm_module", "llvm_builder", "lookup"], None),
    **dict.fromkeys(["access_read_float.value_kind", "access_write_float.value_kind"], _capi.VALUE_HALF),
    **{
        f"access_{verb}_float.{name}_bits": 16
        for verb in ("read", "write")
        for name in ("unit", "width", "value_width")
    },
    "byte_order": _capi.ORDER_LITTLE,
    **dict.fromkeys(["function_get_symbol.name", "function_find.name"], "f"),
    **dict.fromkeys(["function_set_flags.name", "function_set_import.name"], "f"),
    **dict.fromkeys(["import_module", "import_name"], "fresh"),
    **dict.fromkeys(["type_parse.name", "type_find.name"], "struct s"),
    **dict.fromkeys(["debug_import_type.name", "namesakes_new.name"], "d"),
    **dict.fromkeys(["debug_new.path", "debug_read_triple.path"], lambda world: str(world.binary)),
    **dict.fromkeys(["context_parse_json.source", "target_read_json.source"], '{"records": []}'),
    **dict.fromkeys(
        ["record_define.record_type", "record_define_explicit.record_type"], lambda world: world.type("struct later")
    ),
    **dict.fromkeys(["record_define.width_bits", "record_make.width_bits"], 0),
    **{f"emit_{job}.size_bits": 0 for job in ("load", "store", "address", "copy_from", "copy_to", "constant")},
    **dict.fromkeys(["place_find.size_bits", "place_get_volatile_access.size_bits"], 0),
    "record_get_virtual_base.record_type": lambda world: world.derived,
    **dict.fromkeys(["record_declare.kind", "record_make.kind", "record_make_explicit.kind"], _capi.KIND_STRUCT),
    **{f"{job}.path": "" for job in ("emit_constant", "builder_constant", "builder_define_variable")},
    **dict.fromkeys(["builder_constant.size_bits", "builder_define_variable.size_bits"], 0),
    **{f"{job}.symbol": 0 for job in ("emit_constant", "builder_constant", "builder_define_variable")},
    "variable_symbol": "fresh",
    "symbol_values": [lambda world: world.llvm_null],
    **dict.fromkeys(["builder_va_start.list", "builder_va_end.list"], lambda world: world.llvm_null),
    "builder_to_argument.address": lambda world: world.llvm_null,
    "builder_to_object.parameter": lambda world: world.zero("int"),
    **dict.fromkeys(["class_type", "type_get_member_pointer.type_id"], lambda world: world.classes[1]),
    "base_class": lambda world: world.classes[0],
    "signature": "f()",
    "pattern": "*",
    **dict.fromkeys(["record_reorder.field_indices", "record_reorder.offsets_bits"], (0, 0, 0)),
    **dict.fromkeys(["referent", "member_type"], _capi.TYPE_INT),
    "type_make_reference.traits": _capi.TRAIT_LVALUE_REFERENCE,
    "class_define.record_type": lambda world: world.type("struct later"),
    "class_make.kind": _capi.KIND_STRUCT,
    **dict.fromkeys(["class_define.width_bits", "class_make.width_bits"], 0),
    "argument_memory": NULL,
    "builder_virtual_base.derived": lambda world: world.llvm_null,
    "emit_store.path": "v[].c",
    "llvm_build_fragment.fragment": lambda world: world.copy,
    "constant_find.name": "name",
    "expression": "E + 1",
    "constant_write.constant_value": lambda world: world.context.new("constant", "constant_find", "E"),
    "constant_value": lambda world: world.string,
    "macro_find.name": "ONE",
    **dict.fromkeys([f"variable_{job}.name" for job in ("find", "get_symbol", "write_llvm")], "global"),
    "llvm_declare_variable.name": "global",
    "headers": ["<fresh.h>"],
    **dict.fromkeys(["context_write_wrappers.function_names", "context_use_wrappers.function_names"], ("one",)),
    "emit_call.argument_values": [_capi.INDEX_NONE] * 2,
    "emit_call.returned_value": lambda _: None,
    "unwind_label": "pad",
    "attributes": "cold",
    "attachment": "!dbg !0",
    "position": _capi.CALL_POSITION_FUNCTION,
    **dict.fromkeys(["call_plan_get_value.position", "call_plan_get_piece.position"], 1),
    **dict.fromkeys(["placement_get_value.position", "placement_get_location.position"], 1),
    **dict.fromkeys(["context_get_record.record_type", "listing_get_record.record_type"], 0),
    **dict.fromkeys(["emit_prologue_values.ir_arguments", "emit_return_value.ir_arguments"], (2,)),
    "parameter_values": [0],
    **{f"emit_{job}.whole": lambda world: world.new_input for job in ("extract", "insert")},
    "emit_return_value.returned": lambda world: world.new_input,
    **{f"{job}.size_bits": 0 for job in ("emit_extract", "emit_insert", "metadata_add_tbaa_tag")},
    "emit_insert.path": "v[].c",
    **{f"builder_{job}.size_bits": 0 for job in ("load", "store", "address", "copy", "extract", "insert")},
    **{f"builder_{job}.base": lambda world: world.llvm_null for job in ("load", "store", "address", "copy")},
    **{f"builder_{job}.whole": lambda world: world.zero("struct s") for job in ("extract", "insert")},
    **{f"builder_{job}.stored": lambda world: world.zero("int") for job in ("store", "insert")},
    **{f"builder_{job}.path": "v[].c" for job in ("store", "insert")},
    **dict.fromkeys(
        ["builder_call.callee", "builder_call.destination", "builder_copy.source", "builder_va_arg.list"],
        lambda world: world.llvm_null,
    ),
    "builder_call.argument_values": [lambda world: world.zero("short"), lambda world: world.zero("int")],
    "builder_return.returned": lambda world: world.zero("struct p"),
    "argument_align_bytes": [0, 0],
    "index_values": [lambda world: world.zero("long")],
    **dict.fromkeys(["unwind_block", "llvm_attribute", "llvm_debug_builder"], None),
    "context_write_glue.flags": _capi.GLUE_CALL,
    "fragment_get_attribute.operation_index": lambda world: world.operation(_capi.OP_CALL),
    "fragment_get_item.operation_index": lambda world: world.operation(_capi.OP_CALL),
    "fragment_get_part.operand": lambda world: world.constant,
}


@cache
def llvm_library():
    return ctypes.CDLL(LLVM)


@cache
def llvm_function(name):
    function = llvm_library()[name]
    function.restype = c_void_p
    return lambda *arguments: function(*(c_void_p(it) if isinstance(it, int) else it for it in arguments))


@ctypes.CFUNCTYPE(c_void_p, c_void_p, c_char_p)
def look_up(_, name):
    return cast(getattr(llvm_library(), name.decode(), None), c_void_p).value


class World:
    """One handle of each type, made when it is first needed."""

    lookup = cast(look_up, c_void_p).value

    def __init__(self, binary):
        self.binary = binary

    def __del__(self):
        disposers = {
            "llvm_debug_builder": "LLVMDisposeDIBuilder",
            "llvm_builder": "LLVMDisposeBuilder",
            "llvm_context": "LLVMContextDispose",
        }
        for name, dispose in disposers.items():
            if name in vars(self):
                llvm_function(dispose)(vars(self)[name])

    def type(self, name):
        return self.context.number("type_find", name)

    def operation(self, opcode):
        def opcode_at(index):
            return self.fragment.get(_capi.Operation(), "fragment_get_operation", index).opcode

        return next(index for index in range(sys.maxsize) if opcode_at(index) == opcode)

    @cached_property
    def context(self):
        context, source = _native.new("context", TRIPLE, None), f"#pragma pack(pop)\n{SOURCE}"
        context.call("context_parse_c", source, len(source), "world.h")
        macros = '{"records": [], "macros": [{"name": "ONE", "text": "1"}]}'
        context.call("context_parse_json", macros, len(macros), "world.json")
        return context

    @cached_property
    def fragment(self):
        """Its operands begin with a pointer, an index and an input that has no type yet."""
        fragment, arguments = _native.new("fragment", None), (_capi.Address * 1)(_capi.Address())
        for spelling in "%p", "%i", "%v":
            fragment.number("fragment_add_input", spelling)
        site = _capi.CallSite(function_type=self.type("call"), arguments=arguments, argument_count=1)
        self.context.call("emit_call", fragment, site)
        return fragment

    @cached_property
    def copy(self):
        """A fragment with two pointers for inputs."""
        fragment, place = _native.new("fragment", None), _capi.Place(root_type=self.type("struct p"), path=b"")
        source, destination = (_capi.Address(pointer=fragment.number("fragment_add_input", None)) for _ in range(2))
        self.context.call("emit_copy_from", fragment, place, source, None, 0, destination)
        return fragment

    @cached_property
    def constant(self):
        one = _capi.Initializer(path=b"a", low=1)
        return self.context.number("emit_constant", self.fragment, self.type("struct s"), one, 1)

    @cached_property
    def derived(self):
        return self.debug.number("debug_import_type", self.context, "d")

    @cached_property
    def classes(self):
        """A class, and one that has it as a virtual base."""
        spec = _capi.ClassSpec()
        base = self.context.number("class_make", _capi.KIND_STRUCT, None, spec, None, 0)
        spec.bases, spec.base_count = _native.array(_capi.BaseSpec, [_capi.BaseSpec(base_class=base, flags=1)])
        functions = [_capi.VirtualFunction(signature=b"f()")]
        spec.virtual_functions, spec.virtual_function_count = _native.array(_capi.VirtualFunction, functions)
        return base, self.context.number("class_make", _capi.KIND_STRUCT, None, spec, None, 0)

    @cached_property
    def error(self):
        error = c_void_p()
        _native.function("context_parse_c")(self.context, b"?", 1, b"bad.h", byref(error))
        return _native.Handle("error", error)

    @cached_property
    def llvm_builder(self):
        call, context = llvm_function, self.llvm_context
        signature = call("LLVMFunctionType")(call("LLVMVoidTypeInContext")(context), None, 0, 0)
        function = call("LLVMAddFunction")(self.llvm_module, b"holder", signature)
        builder = call("LLVMCreateBuilderInContext")(context)
        call("LLVMPositionBuilderAtEnd")(builder, call("LLVMAppendBasicBlockInContext")(context, function, b""))
        return builder

    @cached_property
    def builder(self):
        """It is in a function of the type `call`, and has just built a call."""
        builder = _native.new("builder", self.llvm, self.context, self.llvm_context, self.llvm_builder)
        function, context = c_void_p(), self.llvm_context
        builder.call("builder_declare", self.llvm_module, "own", self.type("call"), byref(function))
        block, self.pad = (llvm_function("LLVMAppendBasicBlockInContext")(context, function, b"") for _ in range(2))
        llvm_function("LLVMPositionBuilderAtEnd")(self.llvm_builder, block)
        nothing = self.context.number("type_parse", "void (void)")
        builder.call("builder_call", nothing, self.llvm_null, None, 0, None, None)
        return builder

    def zero(self, name):
        held = c_void_p()
        self.builder.call("builder_get_type", self.context.number("type_parse", name), byref(held))
        return llvm_function("LLVMConstNull")(held)

    @cached_property
    def llvm_null(self):
        return llvm_function("LLVMConstNull")(llvm_function("LLVMPointerTypeInContext")(self.llvm_context, 0))

    @cached_property
    def llvm_module(self):
        return llvm_function("LLVMModuleCreateWithNameInContext")(b"module", self.llvm_context)

    llvm_context = cached_property(lambda _: llvm_function("LLVMContextCreate")())
    llvm_debug_builder = cached_property(lambda self: llvm_function("LLVMCreateDIBuilder")(self.llvm_module))
    llvm_attribute = cached_property(
        lambda self: llvm_function("LLVMCreateStringAttribute")(self.llvm_context, b"k", 1, b"v", 1)
    )
    unwind_block = property(lambda self: self.builder and self.pad)
    new_input = property(lambda self: self.fragment.number("fragment_add_input", None))
    metadata = cached_property(lambda self: _native.new("metadata", self.context, 0))
    llvm = cached_property(lambda _: _native.new("llvm", LLVM))
    call_plan = cached_property(lambda self: _native.new("call_plan", self.context, self.type("call"), None, 0))
    va_arg_plan = cached_property(lambda self: _native.new("va_arg_plan", self.context, _capi.TYPE_INT, 0))
    placement = cached_property(lambda self: _native.new("placement", self.context, self.type("call"), None, 0))
    cover = cached_property(lambda self: _native.new("cover", self.context, self.type("struct s"), 0, 8))
    rows = cached_property(lambda self: _native.new("rows", self.context, self.type("struct s")))
    llvm_type = cached_property(lambda self: _native.new("llvm_type", self.context, _capi.TYPE_INT))
    debug = cached_property(lambda self: _native.new("debug", str(self.binary), None))
    namesakes = cached_property(lambda self: _native.new("namesakes", self.debug, "d"))
    string = cached_property(lambda self: self.context.new("constant", "constant_find", "name"))
    macro = cached_property(lambda self: self.context.new("macro", "macro_find", "ONE"))
    listing = cached_property(lambda self: _native.new("listing", self.context, _capi.ListingOptions()))
    declarations = cached_property(lambda self: _native.new("declarations", self.context))
    text = cached_property(lambda self: self.context.new("text", "type_get_name", _capi.TYPE_INT))


@dataclass
class Slot:
    """An integer or a pointer that the function reads: an argument, or something that one points to."""

    path: str
    variable: header.Variable
    cell: object
    items: "Slot | None" = None
    """The pointer whose length this is."""
    least: int = 0
    """The least `struct_size` that a caller may give."""


def struct_class(name):
    return getattr(_capi, name.removeprefix("abl_").title().replace("_", ""))


def first_size(name):
    """A struct's size in the first release that had it."""
    count = min(len(each.structs[name]) for each in (HEADER, *RELEASED) if name in each.structs)
    last = getattr(struct_class(name), HEADER.structs[name][count - 1].name)
    return last.offset + last.size


def is_length(variable):
    return variable.type == header.CType("size_t") and not variable.name.endswith("index")


class Call:
    """A call that is ready to succeed. Change a slot's cell to spoil it."""

    def __init__(self, function, world):
        self.function, self.world = function, world
        self.slots, self.memory, self.handles = [], [], []
        self.cells = [self._cell_type(parameter.type)() for parameter in function.parameters]
        self.error = c_void_p()
        self._fill_all("", zip(function.parameters, self.cells))

    def __call__(self):
        """Returns the status, or None if the function cannot fail."""
        symbol = _native._library()[self.function.name]
        symbol.restype = c_uint32
        status = symbol(*self.cells)
        if self.function.name.endswith("_free") and self.cells[0]:
            self.handles[0]._as_parameter_ = c_void_p()
        can_fail = self.function.result.base == "abl_status" and self.function.name != "abl_error_get_status"
        return status if can_fail else None

    def contents(self):
        return [bytes(block) for block in self.memory]

    @staticmethod
    def _cell_type(ctype):
        if ctype.stars or any(callback.name == ctype.base for callback in HEADER.callbacks):
            return c_void_p
        base = HEADER.aliases.get(ctype.base, ctype.base)
        return {"uint32_t": c_uint32, "uint64_t": c_uint64, "size_t": c_size_t, "void": ctypes.c_uint8}[base]

    def _fill_all(self, path, cells):
        pointer, length = None, 0
        for variable, cell in cells:
            slot = Slot(path + variable.name, variable, cell)
            if variable.name == "error" and variable.type.stars == 2:
                cell.value = addressof(self.error)
                continue
            self.slots.append(slot)
            if is_length(variable) and pointer and variable.name != "reserved":
                cell.value, slot.items = length, pointer
            else:
                name = f"{self.function.name.removeprefix('abl_')}.{variable.name}"
                length = self._fill(slot, VALUES.get(name, VALUES.get(variable.name, 0)))
                pointer = slot if variable.type.stars else None

    def _fill(self, slot, value):
        """Returns the number of items, for a pointer."""
        (name, ctype), cell = (slot.variable.name, slot.variable.type), slot.cell
        if value is NULL:
            return 0
        if ctype.stars == 1 and ctype.base in HEADER.handles:
            handle = value(self.world) if callable(value) else getattr(self.world, ctype.base.removeprefix("abl_"))
            cell.value = handle._as_parameter_.value
            self.handles.append(handle)
            return 0
        if ctype.base in HEADER.structs:
            return self._fill_structs(slot, len(value) if isinstance(value, list) else 1)
        if ctype.stars and ctype.base != "char" and not isinstance(value, (list, tuple)) and not callable(value):
            value = None if value is None and ctype.stars == 1 else [0]
        value = getattr(self.world, name) if value is None else value(self.world) if callable(value) else value
        if ctype.stars == 1 and ctype.base == "char":
            cell.value = self._keep(ctypes.create_string_buffer(value.encode()))
            return len(value)
        if ctype.stars == 2 and not ctype.is_const and not isinstance(value, (list, tuple)):
            value = [0]
        if not isinstance(value, (list, tuple)):
            cell.value = value
            return 0
        kind = self._cell_type(ctype.pointee)
        array = (kind * len(value))()
        cell.value = self._keep(array)
        for index, item in enumerate(value if ctype.is_const else ()):
            variable = header.Variable(name, ctype.pointee)
            part = Slot(f"{slot.path}[{index}]", variable, kind.from_buffer(array, index * sizeof(kind)))
            self.slots += [part] if ctype.pointee.base != "void" or ctype.stars == 2 else []
            if ctype.base == "char":
                self._fill(part, item)
            else:
                part.cell.value = item(self.world) if callable(item) else item
        return len(value)

    def _fill_structs(self, slot, count):
        ctype = slot.variable.type
        struct = struct_class(ctype.base)
        array = (struct * count)(*(struct() for _ in range(count)))
        slot.cell.value = self._keep(array)
        size, *fields = HEADER.structs[ctype.base]
        self.slots.append(
            Slot(f"{slot.path}.struct_size", size, c_uint64.from_buffer(array), least=first_size(ctype.base))
        )
        for index in range(count if ctype.is_const else 0):
            offsets = (index * sizeof(struct) + getattr(struct, field.name).offset for field in fields)
            cells = [(it, self._cell_type(it.type).from_buffer(array, at)) for it, at in zip(fields, offsets)]
            self._fill_all(f"{slot.path}.", cells)
        return count

    def _keep(self, block):
        self.memory.append(block)
        return addressof(block)
