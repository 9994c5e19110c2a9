"""abilayout.h as ctypes declarations. scripts/header generates this file."""

from __future__ import annotations

from ctypes import POINTER, Structure, c_char_p, c_int64, c_size_t, c_uint32, c_uint64, c_void_p, sizeof
from typing import Any


class Struct(Structure):
    def __init__(self, **fields: object) -> None:
        super().__init__(sizeof(self), **fields)


VALUE_UNSIGNED = 0
VALUE_SIGNED = 1
VALUE_BOOL = 2
VALUE_POINTER = 3
VALUE_AGGREGATE = 4
VALUE_HALF = 5
VALUE_BFLOAT = 6
VALUE_SINGLE = 7
VALUE_DOUBLE = 8
VALUE_X87 = 9
VALUE_QUAD = 10
VALUE_DOUBLE_DOUBLE = 11
VALUE_M68881 = 12
PROLOGUE_RECORDS_IN_MEMORY = 1
ACCESS_VOLATILE = 1
ACCESS_TBAA = 2
PASSING_IGNORE = 0
PASSING_DIRECT = 1
PASSING_SRET = 2
PASSING_BYVAL = 3
PASSING_COPY = 4
PASSING_OBJECT = 5
PASSING_INALLOCA = 6
CALL_CALLEE_DESTROYS = 1
CALL_IN_ARGUMENT_MEMORY = 2
CONVERSION_BYTES = 0
CONVERSION_SIGNED = 1
CONVERSION_UNSIGNED = 2
CONVERSION_FLOAT = 3
EXTENSION_NONE = 0
EXTENSION_SIGN = 1
EXTENSION_ZERO = 2
EXTENSION_UNDEFINED = 3
SPECIAL_IMPLICIT = 0
SPECIAL_DELETED = 1
SPECIAL_DEFAULTED = 2
SPECIAL_PROVIDED = 3
CLASS_POD = 1
CLASS_NOT_POD = 2
CLASS_TRIVIAL_ABI = 4
CLASS_EMPTY_BASES = 8
CLASS_VTORDISP_NEVER = 16
CLASS_VTORDISP_ALWAYS = 32
CLASS_EMPTY = 64
CLASS_POLYMORPHIC = 128
BASE_VIRTUAL = 1
BASE_PRIMARY = 2
BASE_VTORDISP = 4
VIRTUAL_PURE = 1
INHERITANCE_OF_CLASS = 0
INHERITANCE_SINGLE = 1
INHERITANCE_MULTIPLE = 2
INHERITANCE_VIRTUAL = 3
INHERITANCE_UNSPECIFIED = 4
COMPILER_PLATFORM = 0
COMPILER_GCC = 1
COMPILER_MSVC = 2
COMPILER_CLANG = 3
ORDER_NATIVE = 0
ORDER_LITTLE = 1
ORDER_BIG = 2
FLOAT_ABI_SOFT = 1
FLOAT_ABI_SINGLE = 2
FLOAT_ABI_HARD = 3
VECTOR_UNIT_SSE2 = 1
VECTOR_UNIT_AVX = 2
VECTOR_UNIT_AVX512 = 3
VECTOR_UNIT_Z13 = 4
DECLARATION_TYPEDEF = 0
DECLARATION_ENUM = 1
DECLARATION_RECORD = 2
DECLARATION_FUNCTION = 3
DECLARATION_VARIABLE = 4
DECLARATION_CONSTANT = 5
DECLARATION_MACRO = 6
INITIAL_INTEGER = 0
INITIAL_FLOAT = 1
INITIAL_BYTES = 2
INITIAL_ADDRESS = 3
INITIAL_NUMBER = 4
GLUE_CALL = 1
GLUE_ENTRY = 2
SETTING_MODULE_HEAD = 0
SETTING_MODULE_FLAGS = 1
SETTING_DEFINITION_ATTRIBUTES = 2
SETTING_DECLARATION_ATTRIBUTES = 3
SETTING_DECLARATION_LINKAGE = 4
SETTING_CALL_ATTRIBUTES = 5
STATUS_OK = 0
STATUS_INVALID = 1
STATUS_SYNTAX = 2
STATUS_NOT_FOUND = 3
STATUS_INCOMPLETE = 4
STATUS_UNSUPPORTED = 5
STATUS_LIMIT = 6
STATUS_OUT_OF_RANGE = 7
STATUS_IO = 8
STATUS_INTERNAL = 9
STATUS_AMBIGUOUS = 10
STATUS_NO_DEBUG_INFO = 11
CALL_POSITION_FUNCTION = 4294967295
SECTION_BODY = 0
SECTION_ALLOCAS = 1
SECTION_INTRINSICS = 2
FUNCTION_RETURNS_TWICE = 1
FUNCTION_NORETURN = 2
FUNCTION_WEAK = 4
FUNCTION_DLLIMPORT = 8
LLVM_VOID = 0
LLVM_INTEGER = 1
LLVM_HALF = 2
LLVM_BFLOAT = 3
LLVM_FLOAT = 4
LLVM_DOUBLE = 5
LLVM_X86_FP80 = 6
LLVM_FP128 = 7
LLVM_PPC_FP128 = 8
LLVM_POINTER = 9
LLVM_VECTOR = 10
LLVM_ARRAY = 11
LLVM_STRUCT = 12
LLVM_PACKED_STRUCT = 13
LLVM_RECORD = 14
LLVM_NAMED = 15
COVER_MEMBER = 0
COVER_HOLE = 1
COVER_DYNAMIC = 2
OP_LABEL = 0
OP_ALLOCA = 1
OP_LOAD = 2
OP_STORE = 3
OP_OFFSET = 4
OP_SELECT = 5
OP_EXTRACT = 6
OP_INSERT = 7
OP_BYTE_SWAP = 8
OP_MEMCPY = 9
OP_CALL = 10
OP_PHI = 11
OP_JUMP = 12
OP_BRANCH = 13
OP_RETURN = 14
OP_ATOMIC_LOAD = 15
OP_ATOMIC_STORE = 16
OP_INVOKE = 17
OP_FREEZE = 18
OP_ADD = 32
OP_SUB = 33
OP_MUL = 34
OP_AND = 35
OP_OR = 36
OP_XOR = 37
OP_SHL = 38
OP_LSHR = 39
OP_ASHR = 40
OP_TRUNC = 64
OP_ZEXT = 65
OP_SEXT = 66
OP_FPTRUNC = 67
OP_FPEXT = 68
OP_PTRTOINT = 69
OP_INTTOPTR = 70
OP_BITCAST = 71
OP_ADDRSPACECAST = 72
OP_ICMP_EQ = 96
OP_ICMP_NE = 97
OP_ICMP_ULE = 98
OP_ICMP_SLE = 99
OPERAND_INPUT = 0
OPERAND_RESULT = 1
OPERAND_INTEGER = 2
OPERAND_FLOAT = 3
OPERAND_ZERO = 4
OPERAND_POISON = 5
OPERAND_BYTES = 6
OPERAND_AGGREGATE = 7
OPERAND_OFFSET = 8
OPERAND_CAST = 9
WIDENING_NONE = 0
WIDENING_SIGN = 1
WIDENING_ZERO = 2
WIDENING_ONES = 3
WIDENING_FLOAT = 4
REPORT_TEXT = 0
REPORT_C = 1
REPORT_HTML = 2
REPORT_HTML_FRAGMENT = 3
SHOW_EXPANDED = 1
SHOW_REORDERED = 2
SHOW_LLVM = 4
SORT_DEFINITION = 0
SORT_NAME = 1
SORT_SIZE = 2
SORT_WASTE = 3
LISTING_CONTAINS = 1
LISTING_POINTS_TO = 2
LISTING_INCLUDED = 4
RECORD_PACKED = 1
RECORD_MS_STRUCT = 2
RECORD_GCC_STRUCT = 4
RECORD_TRANSPARENT = 8
RECORD_BY_ADDRESS = 16
RECORD_ALIGN_INFERRED = 32
RECORD_CLASS = 64
FIELD_BIT_FIELD = 1
FIELD_PACKED = 2
FIELD_BASE = 4
FIELD_DISCRIMINANT = 8
FIELD_NO_UNIQUE_ADDRESS = 16
FIELD_PROTECTED = 32
FIELD_PRIVATE = 64
FIELD_VIRTUAL_BASE = 128
FIELD_VTABLE_POINTER = 256
FIELD_VBTABLE_POINTER = 512
FIELD_VTORDISP = 1024
ELEMENT_VALUE = 0
ELEMENT_UNIT = 1
ELEMENT_PADDING = 2
INDEX_NONE = 4294967295
ROW_MEMBER = 0
ROW_GROUP = 1
ROW_HOLE = 2
ROW_VIRTUAL_BASE = 3
TYPE_VOID = 0
TYPE_BOOL = 1
TYPE_CHAR = 2
TYPE_SIGNED_CHAR = 3
TYPE_UNSIGNED_CHAR = 4
TYPE_SHORT = 5
TYPE_UNSIGNED_SHORT = 6
TYPE_INT = 7
TYPE_UNSIGNED_INT = 8
TYPE_LONG = 9
TYPE_UNSIGNED_LONG = 10
TYPE_LONG_LONG = 11
TYPE_UNSIGNED_LONG_LONG = 12
TYPE_INT128 = 13
TYPE_UNSIGNED_INT128 = 14
TYPE_FP16 = 15
TYPE_BFLOAT16 = 16
TYPE_FLOAT16 = 17
TYPE_FLOAT = 18
TYPE_DOUBLE = 19
TYPE_LONG_DOUBLE = 20
TYPE_FLOAT128 = 21
TYPE_NONE = 4294967295
KIND_VOID = 0
KIND_BOOL = 1
KIND_INTEGER = 2
KIND_BIT_INT = 3
KIND_FLOAT = 4
KIND_POINTER = 5
KIND_COMPLEX = 6
KIND_VECTOR = 7
KIND_ATOMIC = 8
KIND_ARRAY = 9
KIND_STRUCT = 10
KIND_UNION = 11
KIND_ENUM = 12
KIND_FUNCTION = 13
TRAIT_CONST = 1
TRAIT_VOLATILE = 2
TRAIT_COMPLETE = 4
TRAIT_SIGNED = 8
TRAIT_VARIADIC = 16
TRAIT_UNPROTOTYPED = 32
TRAIT_COLUMN_MAJOR = 64
TRAIT_LVALUE_REFERENCE = 128
TRAIT_RVALUE_REFERENCE = 256
TRAIT_MEMBER_POINTER = 512
TRAIT_METHOD = 1024
COUNT_FLEXIBLE = 18446744073709551615
CONVENTION_C = 0
CONVENTION_STDCALL = 1
CONVENTION_FASTCALL = 2
CONVENTION_MICROSOFT = 3
CONVENTION_SYSTEM_V = 4
CONVENTION_THISCALL = 5
CONVENTION_VECTORCALL = 6
CONVENTION_AAPCS = 7
CONVENTION_AAPCS_VFP = 8
CONVENTION_PRESERVE_MOST = 9
CONVENTION_PRESERVE_ALL = 10
CONVENTION_PRESERVE_NONE = 11
CONVENTION_KERNEL = 12
CONVENTION_REGPARM_0 = 16
CONVENTION_REGPARM_1 = 17
CONVENTION_REGPARM_2 = 18
CONVENTION_REGPARM_3 = 19
CONVENTION_STDCALL_REGPARM_0 = 20
CONVENTION_STDCALL_REGPARM_1 = 21
CONVENTION_STDCALL_REGPARM_2 = 22
CONVENTION_STDCALL_REGPARM_3 = 23
CONVENTION_OTHER = 4294967295
VARIABLE_THREAD_LOCAL = 1
VARIABLE_WEAK = 2
VARIABLE_DLLIMPORT = 4


class Access(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("offset_bytes", c_uint64),
        ("unit_bits", c_uint64),
        ("shift_bits", c_uint64),
        ("width_bits", c_uint64),
        ("value_width_bits", c_uint64),
        ("mask_low", c_uint64),
        ("mask_high", c_uint64),
        ("align_bytes", c_uint64),
        ("value_kind", c_uint32),
        ("is_signed", c_uint32),
        ("byte_order", c_uint32),
        ("is_swapped", c_uint32),
    )


class CallOptions(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("destination_align_bytes", c_uint64),
        ("variadic_types", POINTER(c_uint32)),
        ("variadic_count", c_size_t),
        ("argument_align_bytes", POINTER(c_uint64)),
        ("destination", c_void_p),
        ("unwind_block", c_void_p),
        ("argument_memory", c_void_p),
    )


class Initializer(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("offset_bits", c_uint64),
        ("size_bits", c_uint64),
        ("low", c_uint64),
        ("high", c_uint64),
        ("kind", c_uint32),
        ("symbol", c_uint32),
        ("path", c_char_p),
        ("path_length_bytes", c_size_t),
        ("data", c_void_p),
        ("data_bytes", c_size_t),
    )


class AccessOptions(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("align_bytes", c_uint64),
        ("offset_bits", c_uint64),
        ("size_bits", c_uint64),
        ("flags", c_uint32),
        ("reserved", c_uint32),
        ("index_values", POINTER(c_void_p)),
        ("index_count", c_size_t),
    )


class CallInfo(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("llvm_convention", c_uint32),
        ("is_variadic", c_uint32),
        ("argument_count", c_uint32),
        ("fixed_argument_count", c_uint32),
        ("llvm_argument_count", c_uint32),
        ("fixed_llvm_argument_count", c_uint32),
        ("attribute_count", c_uint32),
        ("reserved", c_uint32),
    )


class CallValue(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("size_bytes", c_uint64),
        ("align_bytes", c_uint64),
        ("memory_align_bytes", c_uint64),
        ("value_type", c_uint32),
        ("passing", c_uint32),
        ("piece_count", c_uint32),
        ("llvm_position", c_uint32),
        ("padding_count", c_uint32),
        ("reserved", c_uint32),
        ("reason", c_char_p),
        ("reason_length_bytes", c_size_t),
        ("memory_offset_bytes", c_uint64),
        ("flags", c_uint32),
        ("reserved_2", c_uint32),
    )


class CallPiece(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("offset_bytes", c_uint64),
        ("size_bytes", c_uint64),
        ("store_size_bytes", c_uint64),
        ("conversion", c_uint32),
        ("extension", c_uint32),
    )


class CallAttribute(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("align_bytes", c_uint64),
        ("position", c_uint32),
        ("has_type", c_uint32),
    )


class RecordSpec(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("align_bytes", c_uint64),
        ("pack_bytes", c_uint64),
        ("flags", c_uint32),
        ("reserved", c_uint32),
    )


class BaseSpec(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("base_class", c_uint32),
        ("flags", c_uint32),
    )


class VirtualFunction(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("flags", c_uint32),
        ("reserved", c_uint32),
        ("signature", c_char_p),
        ("signature_length_bytes", c_size_t),
    )


class ClassSpec(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("flags", c_uint32),
        ("default_constructor", c_uint32),
        ("copy_constructor", c_uint32),
        ("move_constructor", c_uint32),
        ("copy_assignment", c_uint32),
        ("move_assignment", c_uint32),
        ("class_destructor", c_uint32),
        ("other_constructors", c_uint32),
        ("attributes", POINTER(RecordSpec)),
        ("bases", POINTER(BaseSpec)),
        ("base_count", c_size_t),
        ("virtual_functions", POINTER(VirtualFunction)),
        ("virtual_function_count", c_size_t),
        ("reserved", c_size_t),
    )


class FieldSpec(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("width_bits", c_uint64),
        ("align_bytes", c_uint64),
        ("field_type", c_uint32),
        ("flags", c_uint32),
        ("name", c_char_p),
        ("name_length_bytes", c_size_t),
    )


class ClassInfo(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("data_size_bytes", c_uint64),
        ("class_type", c_uint32),
        ("base_type", c_uint32),
        ("flags", c_uint32),
        ("base_count", c_uint32),
        ("virtual_base_count", c_uint32),
        ("virtual_function_count", c_uint32),
        ("default_constructor", c_uint32),
        ("copy_constructor", c_uint32),
        ("move_constructor", c_uint32),
        ("copy_assignment", c_uint32),
        ("move_assignment", c_uint32),
        ("class_destructor", c_uint32),
        ("other_constructors", c_uint32),
        ("reserved", c_uint32),
    )


class BaseInfo(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("offset_bytes", c_uint64),
        ("pointer_offset_bytes", c_uint64),
        ("entry_offset_bytes", c_uint64),
        ("entry_size_bytes", c_uint64),
        ("base_class", c_uint32),
        ("flags", c_uint32),
    )


class MemberPointerInfo(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("class_type", c_uint32),
        ("member_type", c_uint32),
        ("inheritance", c_uint32),
        ("reserved", c_uint32),
    )


class ConstantInfo(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("value_low", c_uint64),
        ("value_high", c_uint64),
        ("binary64", c_uint64),
        ("string_length", c_uint64),
        ("code_unit_bytes", c_uint32),
        ("value_type", c_uint32),
        ("value_kind", c_uint32),
        ("relocation_count", c_uint32),
        ("data", c_void_p),
        ("data_bytes", c_size_t),
    )


class RelocationInfo(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("offset_bytes", c_uint64),
        ("addend_bytes", c_uint64),
        ("name", c_char_p),
        ("reserved", c_size_t),
    )


class MacroInfo(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("is_constant", c_uint32),
        ("is_function_like", c_uint32),
        ("parameters", c_char_p),
        ("replacement", c_char_p),
        ("alias", c_char_p),
        ("reserved", c_size_t),
    )


class TargetOptions(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("compiler", c_uint32),
        ("llvm_version", c_uint32),
        ("float_abi", c_uint32),
        ("vector_unit", c_uint32),
        ("cflags", c_char_p),
        ("reserved", c_size_t),
        ("compiler_version", c_uint64),
    )


class TargetInfo(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("pointer_size_bytes", c_uint64),
        ("byte_order", c_uint32),
        ("llvm_version", c_uint32),
        ("triple", c_char_p),
        ("data_layout", c_char_p),
        ("llvm_features", c_char_p),
        ("llvm_abi_name", c_char_p),
        ("compiler", c_uint32),
        ("compiler_version", c_uint32),
    )


class DebugOptions(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("directories", POINTER(c_char_p)),
        ("directory_count", c_size_t),
    )


class Namesake(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("size_bytes", c_uint64),
        ("line", c_uint32),
        ("copy_count", c_uint32),
        ("name", c_char_p),
        ("file_name", c_char_p),
        ("unit_name", c_char_p),
        ("unit_name_length_bytes", c_size_t),
    )


class DeclarationInfo(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("kind", c_uint32),
        ("type_id", c_uint32),
        ("line", c_uint32),
        ("is_included", c_uint32),
        ("is_from_system_header", c_uint32),
        ("reserved", c_uint32),
        ("name", c_char_p),
        ("file_name", c_char_p),
    )


class PreprocessorOptions(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("compiler_path", c_char_p),
        ("sysroot", c_char_p),
        ("include_directories", POINTER(c_char_p)),
        ("include_directory_count", c_size_t),
        ("definitions", POINTER(c_char_p)),
        ("definition_count", c_size_t),
    )


class Place(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("offset_bits", c_uint64),
        ("size_bits", c_uint64),
        ("root_type", c_uint32),
        ("reserved", c_uint32),
        ("path", c_char_p),
        ("path_length_bytes", c_size_t),
    )


class Address(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("align_bytes", c_uint64),
        ("pointer", c_uint32),
        ("is_volatile", c_uint32),
    )


class CallSite(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("function_type", c_uint32),
        ("callee", c_uint32),
        ("arguments", POINTER(Address)),
        ("argument_count", c_size_t),
        ("variadic_types", POINTER(c_uint32)),
        ("variadic_count", c_size_t),
        ("destination", POINTER(Address)),
        ("returned", POINTER(Address)),
        ("argument_values", POINTER(c_uint32)),
        ("returned_value", POINTER(c_uint32)),
        ("unwind_label", c_char_p),
        ("argument_memory", POINTER(Address)),
    )


class Position(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("line", c_uint32),
        ("column", c_uint32),
        ("file_name", c_char_p),
        ("excerpt", c_char_p),
    )


class FunctionInfo(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("function_type", c_uint32),
        ("is_static", c_uint32),
        ("name", c_char_p),
        ("asm_label", c_char_p),
        ("import_module", c_char_p),
        ("import_name", c_char_p),
        ("flags", c_uint32),
        ("has_symbol", c_uint32),
    )


class LlvmNode(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("count", c_uint64),
        ("kind", c_uint32),
        ("first_child", c_uint32),
        ("child_count", c_uint32),
        ("record_type", c_uint32),
        ("spelling", c_char_p),
        ("name", c_char_p),
    )


class PlaceInfo(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("offset_bits", c_uint64),
        ("size_bits", c_uint64),
        ("gep_remainder_bytes", c_uint64),
        ("member_type", c_uint32),
        ("gep_index_count", c_uint32),
        ("run_time_index_count", c_uint32),
        ("is_volatile", c_uint32),
    )


class CoverItem(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("offset_bits", c_uint64),
        ("size_bits", c_uint64),
        ("member_type", c_uint32),
        ("kind", c_uint32),
        ("path", c_char_p),
        ("path_length_bytes", c_size_t),
    )


class Operation(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("align_bytes", c_uint64),
        ("source_align_bytes", c_uint64),
        ("size_bytes", c_uint64),
        ("opcode", c_uint32),
        ("defined", c_uint32),
        ("operand_count", c_uint32),
        ("block_count", c_uint32),
        ("index_count", c_uint32),
        ("is_volatile", c_uint32),
        ("llvm_convention", c_uint32),
        ("fixed_argument_count", c_uint32),
        ("attribute_count", c_uint32),
        ("reserved", c_uint32),
    )


class OperandInfo(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("low", c_uint64),
        ("high", c_uint64),
        ("kind", c_uint32),
        ("part_count", c_uint32),
        ("data", c_void_p),
        ("data_bytes", c_size_t),
    )


class PlacementInfo(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("stack_size_bytes", c_uint64),
        ("stack_align_bytes", c_uint64),
        ("callee_pops_bytes", c_uint64),
        ("variadic_value", c_uint64),
        ("argument_count", c_uint32),
        ("variadic_dwarf_register", c_uint32),
        ("returned_address_dwarf_register", c_uint32),
        ("reserved", c_uint32),
        ("variadic_register", c_char_p),
        ("returned_address_register", c_char_p),
    )


class PlacementValue(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("size_bytes", c_uint64),
        ("align_bytes", c_uint64),
        ("value_type", c_uint32),
        ("location_count", c_uint32),
        ("reason", c_char_p),
        ("reason_length_bytes", c_size_t),
    )


class Location(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("offset_bytes", c_uint64),
        ("size_bytes", c_uint64),
        ("stack_offset_bytes", c_uint64),
        ("address_align_bytes", c_uint64),
        ("widened_size_bytes", c_uint64),
        ("widening", c_uint32),
        ("dwarf_register", c_uint32),
        ("shift_bits", c_uint32),
        ("is_general_register", c_uint32),
        ("register_name", c_char_p),
        ("register_name_length_bytes", c_size_t),
    )


class ReportOptions(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("cache_line_bytes", c_uint64),
        ("format", c_uint32),
        ("flags", c_uint32),
    )


class Waste(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("hole_count", c_uint64),
        ("hole_bits", c_uint64),
        ("padding_bits", c_uint64),
    )


class ListingOptions(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("order", c_uint32),
        ("flags", c_uint32),
        ("contained_type", c_uint32),
        ("pointee_type", c_uint32),
        ("pattern", c_char_p),
        ("reserved", c_size_t),
    )


class ExplicitRecord(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("size_bytes", c_uint64),
        ("align_bytes", c_uint64),
        ("byte_order", c_uint32),
        ("flags", c_uint32),
    )


class ExplicitField(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("offset_bits", c_uint64),
        ("size_bits", c_uint64),
        ("field_type", c_uint32),
        ("flags", c_uint32),
        ("variant", c_uint32),
        ("reserved", c_uint32),
        ("name", c_char_p),
        ("name_length_bytes", c_size_t),
    )


class RecordInfo(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("size_bytes", c_uint64),
        ("align_bytes", c_uint64),
        ("kind", c_uint32),
        ("field_count", c_uint32),
        ("element_count", c_uint32),
        ("byte_order", c_uint32),
        ("flags", c_uint32),
        ("line", c_uint32),
        ("virtual_base_count", c_uint32),
        ("reserved", c_uint32),
        ("file_name", c_char_p),
        ("file_name_length_bytes", c_size_t),
    )


class FieldInfo(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("offset_bits", c_uint64),
        ("size_bits", c_uint64),
        ("storage_offset_bits", c_uint64),
        ("field_type", c_uint32),
        ("flags", c_uint32),
        ("llvm_index", c_uint32),
        ("variant", c_uint32),
        ("name", c_char_p),
        ("name_length_bytes", c_size_t),
    )


class ElementInfo(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("offset_bytes", c_uint64),
        ("size_bytes", c_uint64),
        ("kind", c_uint32),
        ("field_count", c_uint32),
    )


class Row(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("offset_bits", c_uint64),
        ("size_bits", c_uint64),
        ("kind", c_uint32),
        ("depth", c_uint32),
        ("caption", c_char_p),
        ("caption_length_bytes", c_size_t),
        ("type_name", c_char_p),
        ("type_name_length_bytes", c_size_t),
    )


class Enumerator(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("value_low", c_uint64),
        ("value_high", c_uint64),
        ("name", c_char_p),
        ("name_length_bytes", c_size_t),
    )


class TypeInfo(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("size_bytes", c_uint64),
        ("align_bytes", c_uint64),
        ("count", c_uint64),
        ("width_bits", c_uint64),
        ("stride_bits", c_uint64),
        ("kind", c_uint32),
        ("traits", c_uint32),
        ("canonical_type", c_uint32),
        ("inner_type", c_uint32),
        ("aliased_type", c_uint32),
        ("convention", c_uint32),
    )


class VaArgInfo(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("list_size_bytes", c_uint64),
        ("list_align_bytes", c_uint64),
        ("fetched_size_bytes", c_uint64),
        ("stack_pointer_offset_bytes", c_uint64),
        ("stack_round_bytes", c_uint64),
        ("stack_align_bytes", c_uint64),
        ("stack_size_bytes", c_uint64),
        ("is_indirect", c_uint32),
        ("promotion", c_uint32),
        ("register_class_count", c_uint32),
        ("stack_part_count", c_uint32),
    )


class VaArgRegisters(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("counter_offset_bytes", c_uint64),
        ("counter_size_bytes", c_uint64),
        ("area_offset_bytes", c_uint64),
        ("round_to", c_int64),
        ("last_room", c_int64),
        ("step", c_int64),
        ("scale", c_int64),
        ("exhausted", c_int64),
        ("sets_exhausted", c_uint32),
        ("is_float", c_uint32),
        ("register_count", c_uint32),
        ("part_count", c_uint32),
        ("is_address", c_uint64),
    )


class VaArgPart(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("source_offset_bytes", c_uint64),
        ("offset_bytes", c_uint64),
        ("size_bytes", c_uint64),
    )


class VariableInfo(Struct):
    _fields_ = (
        ("struct_size", c_uint64),
        ("value_type", c_uint32),
        ("flags", c_uint32),
        ("is_static", c_uint32),
        ("is_const", c_uint32),
        ("name", c_char_p),
        ("asm_label", c_char_p),
    )


# Each function's result, then its parameters.
FUNCTIONS: dict[str, tuple[Any, ...]] = {
    "access_read_integer": (c_uint32, POINTER(Access), c_void_p, c_size_t, POINTER(c_uint64), POINTER(c_uint64), POINTER(c_void_p)),
    "access_write_integer": (c_uint32, POINTER(Access), c_void_p, c_size_t, c_uint64, c_uint64, POINTER(c_void_p)),
    "access_read_float": (c_uint32, POINTER(Access), c_void_p, c_size_t, POINTER(c_uint64), POINTER(c_void_p)),
    "access_write_float": (c_uint32, POINTER(Access), c_void_p, c_size_t, c_uint64, POINTER(c_void_p)),
    "access_read_bytes": (c_uint32, POINTER(Access), c_void_p, c_size_t, c_void_p, c_size_t, POINTER(c_void_p)),
    "access_write_bytes": (c_uint32, POINTER(Access), c_void_p, c_size_t, c_void_p, c_size_t, POINTER(c_void_p)),
    "builder_new": (c_uint32, c_void_p, c_void_p, c_void_p, c_void_p, POINTER(c_void_p), POINTER(c_void_p)),
    "builder_free": (None, c_void_p),
    "builder_get_type": (c_uint32, c_void_p, c_uint32, POINTER(c_void_p), POINTER(c_void_p)),
    "builder_get_debug_type": (c_uint32, c_void_p, c_void_p, c_uint32, POINTER(c_void_p), POINTER(c_void_p)),
    "builder_get_tbaa_tag": (c_uint32, c_void_p, c_uint32, c_char_p, POINTER(c_void_p), POINTER(c_void_p)),
    "builder_declare": (c_uint32, c_void_p, c_void_p, c_char_p, c_uint32, POINTER(c_void_p), POINTER(c_void_p)),
    "builder_allocate": (c_uint32, c_void_p, c_uint32, POINTER(c_void_p), POINTER(c_void_p)),
    "builder_get_instruction": (c_void_p, c_void_p, c_uint32),
    "builder_call": (c_uint32, c_void_p, c_uint32, c_void_p, POINTER(c_void_p), c_size_t, POINTER(CallOptions), POINTER(c_void_p), POINTER(c_void_p)),
    "builder_add_attribute": (c_uint32, c_void_p, c_uint32, c_void_p, POINTER(c_void_p)),
    "builder_prologue": (c_uint32, c_void_p, c_uint32, c_uint32, POINTER(c_void_p), c_size_t, POINTER(c_void_p)),
    "builder_allocate_result": (c_uint32, c_void_p, c_uint32, POINTER(c_void_p), POINTER(c_void_p)),
    "builder_return": (c_uint32, c_void_p, c_uint32, c_void_p, POINTER(c_void_p)),
    "builder_va_arg": (c_uint32, c_void_p, c_uint32, c_uint32, c_void_p, POINTER(c_void_p), POINTER(c_void_p)),
    "builder_va_start": (c_uint32, c_void_p, c_void_p, POINTER(c_void_p)),
    "builder_va_end": (c_uint32, c_void_p, c_void_p, POINTER(c_void_p)),
    "builder_to_argument": (c_uint32, c_void_p, c_uint32, c_void_p, POINTER(c_void_p), POINTER(c_void_p)),
    "builder_to_object": (c_uint32, c_void_p, c_uint32, c_void_p, POINTER(c_void_p), POINTER(c_void_p)),
    "builder_constant": (c_uint32, c_void_p, c_uint32, POINTER(Initializer), c_size_t, POINTER(c_void_p), c_size_t, POINTER(c_void_p), POINTER(c_void_p)),
    "builder_define_variable": (c_uint32, c_void_p, c_void_p, c_char_p, c_uint32, POINTER(Initializer), c_size_t, POINTER(c_void_p), c_size_t, POINTER(c_void_p), POINTER(c_void_p)),
    "builder_load": (c_uint32, c_void_p, c_uint32, c_char_p, c_void_p, POINTER(AccessOptions), POINTER(c_void_p), POINTER(c_void_p)),
    "builder_store": (c_uint32, c_void_p, c_uint32, c_char_p, c_void_p, POINTER(AccessOptions), c_void_p, POINTER(c_void_p)),
    "builder_address": (c_uint32, c_void_p, c_uint32, c_char_p, c_void_p, POINTER(AccessOptions), POINTER(c_void_p), POINTER(c_uint64), POINTER(c_void_p)),
    "builder_virtual_base": (c_uint32, c_void_p, c_uint32, c_uint32, c_void_p, POINTER(c_void_p), POINTER(c_uint64), POINTER(c_void_p)),
    "builder_copy": (c_uint32, c_void_p, c_uint32, c_char_p, c_void_p, POINTER(AccessOptions), c_void_p, c_uint64, POINTER(c_void_p)),
    "builder_extract": (c_uint32, c_void_p, c_uint32, c_char_p, c_void_p, POINTER(AccessOptions), POINTER(c_void_p), POINTER(c_void_p)),
    "builder_insert": (c_uint32, c_void_p, c_uint32, c_char_p, c_void_p, POINTER(AccessOptions), c_void_p, POINTER(c_void_p), POINTER(c_void_p)),
    "call_plan_new": (c_uint32, c_void_p, c_uint32, POINTER(c_uint32), c_size_t, POINTER(c_void_p), POINTER(c_void_p)),
    "call_plan_free": (None, c_void_p),
    "call_plan_get_info": (c_uint32, c_void_p, POINTER(CallInfo), POINTER(c_void_p)),
    "call_plan_get_value": (c_uint32, c_void_p, c_uint32, POINTER(CallValue), POINTER(c_void_p)),
    "call_plan_get_piece": (c_uint32, c_void_p, c_uint32, c_uint32, POINTER(CallPiece), POINTER(c_void_p), POINTER(c_void_p)),
    "call_plan_get_llvm_type": (c_uint32, c_void_p, c_uint32, POINTER(c_void_p), POINTER(c_void_p)),
    "call_plan_get_attribute": (c_uint32, c_void_p, c_uint32, POINTER(CallAttribute), POINTER(c_void_p), POINTER(c_void_p), POINTER(c_void_p)),
    "call_plan_get_declaration": (c_uint32, c_void_p, c_char_p, POINTER(c_void_p), POINTER(c_void_p)),
    "call_plan_get_definition_head": (c_uint32, c_void_p, c_char_p, POINTER(c_void_p), POINTER(c_void_p)),
    "function_get_symbol": (c_uint32, c_void_p, c_char_p, POINTER(c_void_p), POINTER(c_void_p)),
    "class_define": (c_uint32, c_void_p, c_uint32, POINTER(ClassSpec), POINTER(FieldSpec), c_size_t, POINTER(c_void_p)),
    "class_make": (c_uint32, c_void_p, c_uint32, c_char_p, POINTER(ClassSpec), POINTER(FieldSpec), c_size_t, POINTER(c_uint32), POINTER(c_void_p)),
    "class_get_info": (c_uint32, c_void_p, c_uint32, POINTER(ClassInfo), POINTER(c_void_p)),
    "class_get_base": (c_uint32, c_void_p, c_uint32, c_uint32, POINTER(BaseInfo), POINTER(c_void_p)),
    "class_get_virtual_base": (c_uint32, c_void_p, c_uint32, c_uint32, POINTER(BaseInfo), POINTER(c_void_p)),
    "class_get_virtual_function": (c_uint32, c_void_p, c_uint32, c_uint32, POINTER(VirtualFunction), POINTER(c_void_p)),
    "type_make_reference": (c_uint32, c_void_p, c_uint32, c_uint32, POINTER(c_uint32), POINTER(c_void_p)),
    "type_make_member_pointer": (c_uint32, c_void_p, c_uint32, c_uint32, c_uint32, POINTER(c_uint32), POINTER(c_void_p)),
    "type_get_member_pointer": (c_uint32, c_void_p, c_uint32, POINTER(MemberPointerInfo), POINTER(c_void_p)),
    "type_make_method": (c_uint32, c_void_p, c_uint32, c_uint32, POINTER(c_uint32), POINTER(c_void_p)),
    "constant_find": (c_uint32, c_void_p, c_char_p, POINTER(c_void_p), POINTER(c_void_p)),
    "constant_evaluate": (c_uint32, c_void_p, c_char_p, POINTER(c_void_p), POINTER(c_void_p)),
    "constant_free": (None, c_void_p),
    "constant_get_info": (c_uint32, c_void_p, POINTER(ConstantInfo), POINTER(c_void_p)),
    "constant_get_relocation": (c_uint32, c_void_p, c_uint32, POINTER(RelocationInfo), POINTER(c_void_p)),
    "constant_get_literal": (c_uint32, c_void_p, c_uint32, POINTER(c_void_p), POINTER(c_void_p)),
    "constant_write": (c_uint32, c_void_p, c_void_p, POINTER(c_void_p), POINTER(c_void_p)),
    "macro_find": (c_uint32, c_void_p, c_char_p, POINTER(c_void_p), POINTER(c_void_p)),
    "macro_free": (None, c_void_p),
    "macro_get_info": (c_uint32, c_void_p, POINTER(MacroInfo), POINTER(c_void_p)),
    "library_get_version": (c_char_p,),
    "target_get_count": (c_uint32,),
    "target_get_triple": (c_uint32, c_uint32, POINTER(c_void_p), POINTER(c_void_p)),
    "context_new": (c_uint32, c_char_p, POINTER(TargetOptions), POINTER(c_void_p), POINTER(c_void_p)),
    "context_free": (None, c_void_p),
    "context_get_target": (c_uint32, c_void_p, POINTER(TargetInfo), POINTER(c_void_p)),
    "type_get_compiler": (c_uint32, c_void_p, c_uint32, POINTER(c_uint32), POINTER(c_void_p)),
    "context_get_warning_count": (c_uint32, c_void_p, POINTER(c_uint32), POINTER(c_void_p)),
    "context_get_warning": (c_uint32, c_void_p, c_uint32, POINTER(c_void_p), POINTER(c_void_p)),
    "context_get_record_count": (c_uint32, c_void_p, POINTER(c_uint32), POINTER(c_void_p)),
    "context_get_record": (c_uint32, c_void_p, c_uint32, POINTER(c_uint32), POINTER(c_void_p)),
    "debug_new": (c_uint32, c_char_p, POINTER(DebugOptions), POINTER(c_void_p), POINTER(c_void_p)),
    "debug_get_triple": (c_char_p, c_void_p),
    "debug_get_target_options": (c_uint32, c_void_p, POINTER(TargetOptions), POINTER(c_void_p)),
    "debug_read_triple": (c_uint32, c_char_p, POINTER(c_void_p), POINTER(c_void_p)),
    "debug_import_type": (c_uint32, c_void_p, c_void_p, c_char_p, POINTER(c_uint32), POINTER(c_void_p)),
    "debug_import_records": (c_uint32, c_void_p, c_void_p, POINTER(c_void_p)),
    "debug_free": (None, c_void_p),
    "namesakes_new": (c_uint32, c_void_p, c_char_p, POINTER(c_void_p), POINTER(c_void_p)),
    "namesakes_get_count": (c_uint32, c_void_p),
    "namesakes_get_item": (c_uint32, c_void_p, c_uint32, POINTER(Namesake), POINTER(c_void_p)),
    "namesakes_free": (None, c_void_p),
    "declarations_new": (c_uint32, c_void_p, POINTER(c_void_p), POINTER(c_void_p)),
    "declarations_free": (None, c_void_p),
    "declarations_get_count": (c_uint32, c_void_p),
    "declarations_get_item": (c_uint32, c_void_p, c_uint32, POINTER(DeclarationInfo), POINTER(c_void_p)),
    "context_write_wrappers": (c_uint32, c_void_p, POINTER(c_char_p), c_size_t, POINTER(c_char_p), c_size_t, POINTER(c_void_p), POINTER(c_void_p)),
    "context_use_wrappers": (c_uint32, c_void_p, POINTER(c_char_p), c_size_t, POINTER(c_void_p)),
    "context_parse_c": (c_uint32, c_void_p, c_char_p, c_size_t, c_char_p, POINTER(c_void_p)),
    "context_preprocess_and_parse_c": (c_uint32, c_void_p, c_char_p, c_size_t, c_char_p, POINTER(PreprocessorOptions), POINTER(c_void_p)),
    "target_read_c": (c_uint32, c_char_p, c_size_t, c_char_p, POINTER(c_void_p), POINTER(c_void_p)),
    "context_write_llvm": (c_uint32, c_void_p, POINTER(c_void_p), POINTER(c_void_p)),
    "emit_load": (c_uint32, c_void_p, c_void_p, POINTER(Place), POINTER(Address), POINTER(c_uint32), c_size_t, POINTER(c_uint32), POINTER(c_void_p)),
    "emit_store": (c_uint32, c_void_p, c_void_p, POINTER(Place), POINTER(Address), POINTER(c_uint32), c_size_t, c_uint32, POINTER(c_void_p)),
    "emit_virtual_base": (c_uint32, c_void_p, c_void_p, c_uint32, c_uint32, POINTER(Address), POINTER(Address), POINTER(c_void_p)),
    "emit_address": (c_uint32, c_void_p, c_void_p, POINTER(Place), POINTER(Address), POINTER(c_uint32), c_size_t, POINTER(Address), POINTER(c_void_p)),
    "emit_copy_from": (c_uint32, c_void_p, c_void_p, POINTER(Place), POINTER(Address), POINTER(c_uint32), c_size_t, POINTER(Address), POINTER(c_void_p)),
    "emit_copy_to": (c_uint32, c_void_p, c_void_p, POINTER(Place), POINTER(Address), POINTER(c_uint32), c_size_t, POINTER(Address), POINTER(c_void_p)),
    "emit_constant": (c_uint32, c_void_p, c_void_p, c_uint32, POINTER(Initializer), c_size_t, POINTER(c_uint32), POINTER(c_void_p)),
    "context_write_accessors": (c_uint32, c_void_p, POINTER(c_uint32), c_size_t, POINTER(c_void_p), POINTER(c_void_p)),
    "emit_call": (c_uint32, c_void_p, c_void_p, POINTER(CallSite), POINTER(c_void_p)),
    "emit_prologue": (c_uint32, c_void_p, c_void_p, c_uint32, POINTER(c_uint32), c_size_t, POINTER(c_uint32), c_size_t, POINTER(c_void_p)),
    "emit_return": (c_uint32, c_void_p, c_void_p, c_uint32, c_uint32, POINTER(Address), POINTER(c_void_p)),
    "emit_va_arg": (c_uint32, c_void_p, c_void_p, c_uint32, c_uint32, POINTER(Address), POINTER(Address), POINTER(c_void_p)),
    "type_write_call_types": (c_uint32, c_void_p, c_uint32, POINTER(c_uint32), c_size_t, POINTER(c_void_p), POINTER(c_void_p)),
    "context_write_setting": (c_uint32, c_void_p, c_uint32, c_char_p, POINTER(c_void_p), POINTER(c_void_p)),
    "context_write_glue": (c_uint32, c_void_p, POINTER(c_char_p), c_size_t, c_uint32, POINTER(c_void_p), POINTER(c_void_p)),
    "emit_prologue_values": (c_uint32, c_void_p, c_void_p, c_uint32, POINTER(c_uint32), c_size_t, POINTER(c_uint32), c_size_t, POINTER(c_void_p)),
    "emit_return_value": (c_uint32, c_void_p, c_void_p, c_uint32, POINTER(c_uint32), c_size_t, c_uint32, POINTER(c_void_p)),
    "emit_extract": (c_uint32, c_void_p, c_void_p, POINTER(Place), c_uint32, POINTER(c_uint32), c_size_t, POINTER(c_uint32), POINTER(c_void_p)),
    "emit_insert": (c_uint32, c_void_p, c_void_p, POINTER(Place), c_uint32, POINTER(c_uint32), c_size_t, c_uint32, POINTER(c_uint32), POINTER(c_void_p)),
    "error_keep_first": (POINTER(c_void_p), POINTER(c_void_p)),
    "error_get_status": (c_uint32, c_void_p),
    "error_get_message": (c_char_p, c_void_p),
    "error_get_position": (c_uint32, c_void_p, POINTER(Position)),
    "error_free": (None, c_void_p),
    "fragment_new": (c_uint32, c_char_p, POINTER(c_void_p), POINTER(c_void_p)),
    "fragment_free": (None, c_void_p),
    "fragment_add_input": (c_uint32, c_void_p, c_char_p, POINTER(c_uint32), POINTER(c_void_p)),
    "fragment_get_instruction": (c_uint32, c_void_p, c_uint32),
    "fragment_add_attributes": (c_uint32, c_void_p, c_uint32, c_char_p, POINTER(c_void_p)),
    "fragment_add_metadata": (c_uint32, c_void_p, c_char_p, POINTER(c_void_p)),
    "fragment_write": (c_uint32, c_void_p, c_uint32, POINTER(c_void_p), POINTER(c_void_p)),
    "fragment_write_operand": (c_uint32, c_void_p, c_uint32, c_uint32, POINTER(c_void_p), POINTER(c_void_p)),
    "function_declare": (c_uint32, c_void_p, c_char_p, c_uint32, c_char_p, POINTER(c_void_p)),
    "function_set_flags": (c_uint32, c_void_p, c_char_p, c_uint32, POINTER(c_void_p)),
    "function_set_import": (c_uint32, c_void_p, c_char_p, c_char_p, c_char_p, POINTER(c_void_p)),
    "context_get_function_count": (c_uint32, c_void_p, POINTER(c_uint32), POINTER(c_void_p)),
    "context_get_function": (c_uint32, c_void_p, c_uint32, POINTER(FunctionInfo), POINTER(c_void_p)),
    "function_find": (c_uint32, c_void_p, c_char_p, POINTER(FunctionInfo), POINTER(c_void_p)),
    "function_get_parameter_name": (c_uint32, c_void_p, c_char_p, c_uint32, POINTER(c_char_p), POINTER(c_void_p)),
    "context_parse_json": (c_uint32, c_void_p, c_char_p, c_size_t, c_char_p, POINTER(c_void_p)),
    "target_read_json": (c_uint32, c_char_p, c_size_t, c_char_p, POINTER(c_void_p), POINTER(TargetOptions), POINTER(c_void_p)),
    "context_write_json": (c_uint32, c_void_p, POINTER(c_void_p), POINTER(c_void_p)),
    "context_write_json_of": (c_uint32, c_void_p, POINTER(c_uint32), c_size_t, POINTER(c_char_p), c_size_t, POINTER(c_void_p), POINTER(c_void_p)),
    "context_describe_json": (c_uint32, c_void_p, POINTER(c_void_p), POINTER(c_void_p)),
    "llvm_type_new": (c_uint32, c_void_p, c_uint32, POINTER(c_void_p), POINTER(c_void_p)),
    "llvm_type_new_body": (c_uint32, c_void_p, c_uint32, POINTER(c_void_p), POINTER(c_void_p)),
    "llvm_type_get_spelling": (c_char_p, c_void_p),
    "llvm_type_get_node": (c_uint32, c_void_p, c_uint32, POINTER(LlvmNode), POINTER(c_void_p)),
    "llvm_type_free": (None, c_void_p),
    "place_find": (c_uint32, c_void_p, POINTER(Place), POINTER(PlaceInfo), POINTER(Access), POINTER(c_uint64), c_size_t, POINTER(c_void_p)),
    "place_get_volatile_access": (c_uint32, c_void_p, POINTER(Place), POINTER(Access), POINTER(c_void_p)),
    "cover_new": (c_uint32, c_void_p, c_uint32, c_uint64, c_uint64, POINTER(c_void_p), POINTER(c_void_p)),
    "cover_new_holes": (c_uint32, c_void_p, c_uint32, POINTER(c_void_p), POINTER(c_void_p)),
    "cover_get_count": (c_uint32, c_void_p),
    "cover_get_item": (c_uint32, c_void_p, c_uint32, POINTER(CoverItem), POINTER(Access), POINTER(c_void_p)),
    "cover_free": (None, c_void_p),
    "metadata_new": (c_uint32, c_void_p, c_uint32, POINTER(c_void_p), POINTER(c_void_p)),
    "metadata_free": (None, c_void_p),
    "metadata_add_debug_type": (c_uint32, c_void_p, c_uint32, POINTER(c_uint32), POINTER(c_void_p)),
    "metadata_add_tbaa_tag": (c_uint32, c_void_p, POINTER(Place), POINTER(c_uint32), POINTER(c_void_p)),
    "metadata_write": (c_uint32, c_void_p, POINTER(c_void_p), POINTER(c_void_p)),
    "llvm_new": (c_uint32, c_char_p, POINTER(c_void_p), POINTER(c_void_p)),
    "llvm_new_with_lookup": (c_uint32, c_void_p, c_void_p, POINTER(c_void_p), POINTER(c_void_p)),
    "llvm_free": (None, c_void_p),
    "llvm_get_version": (c_uint32, c_void_p),
    "llvm_get_type": (c_uint32, c_void_p, c_void_p, c_void_p, c_uint32, POINTER(c_void_p), POINTER(c_void_p)),
    "llvm_configure_module": (c_uint32, c_void_p, c_void_p, c_void_p, POINTER(c_void_p)),
    "llvm_declare_function": (c_uint32, c_void_p, c_void_p, c_void_p, c_char_p, c_uint32, POINTER(c_void_p), POINTER(c_void_p)),
    "llvm_declare_variable": (c_uint32, c_void_p, c_void_p, c_void_p, c_char_p, POINTER(c_void_p), POINTER(c_void_p)),
    "llvm_build_fragment": (c_uint32, c_void_p, c_void_p, c_void_p, c_void_p, c_void_p, POINTER(c_void_p), c_size_t, POINTER(c_uint32), POINTER(c_void_p), c_size_t, POINTER(c_void_p)),
    "llvm_rewrite_module": (c_uint32, c_void_p, c_void_p, c_void_p, POINTER(c_void_p)),
    "fragment_get_operation_count": (c_uint32, c_void_p),
    "fragment_get_operand_count": (c_uint32, c_void_p),
    "fragment_get_block_count": (c_uint32, c_void_p),
    "fragment_get_operation": (c_uint32, c_void_p, c_uint32, POINTER(Operation), POINTER(c_void_p)),
    "fragment_get_item": (c_uint32, c_void_p, c_uint32, c_uint32, POINTER(c_uint32), POINTER(c_void_p)),
    "fragment_get_allocated_type": (c_uint32, c_void_p, c_uint32, POINTER(c_void_p), POINTER(c_void_p)),
    "fragment_get_attribute": (c_uint32, c_void_p, c_uint32, c_uint32, POINTER(CallAttribute), POINTER(c_void_p), POINTER(c_void_p), POINTER(c_void_p)),
    "fragment_get_operand": (c_uint32, c_void_p, c_uint32, POINTER(OperandInfo), POINTER(c_void_p)),
    "fragment_get_part": (c_uint32, c_void_p, c_uint32, c_uint32, POINTER(c_uint32), POINTER(c_void_p)),
    "fragment_get_operand_type": (c_uint32, c_void_p, c_uint32, POINTER(c_void_p), POINTER(c_void_p)),
    "placement_new": (c_uint32, c_void_p, c_uint32, POINTER(c_uint32), c_size_t, POINTER(c_void_p), POINTER(c_void_p)),
    "placement_free": (None, c_void_p),
    "placement_get_info": (c_uint32, c_void_p, POINTER(PlacementInfo), POINTER(c_void_p)),
    "placement_get_value": (c_uint32, c_void_p, c_uint32, POINTER(PlacementValue), POINTER(c_void_p)),
    "placement_get_location": (c_uint32, c_void_p, c_uint32, c_uint32, POINTER(Location), POINTER(c_void_p)),
    "context_write_report": (c_uint32, c_void_p, POINTER(c_uint32), c_size_t, POINTER(ReportOptions), POINTER(c_void_p), POINTER(c_void_p)),
    "record_get_waste": (c_uint32, c_void_p, c_uint32, POINTER(Waste), POINTER(c_void_p)),
    "record_reorder": (c_uint32, c_void_p, c_uint32, POINTER(c_uint32), POINTER(c_uint64), c_size_t, POINTER(c_uint64), POINTER(c_void_p)),
    "listing_new": (c_uint32, c_void_p, POINTER(ListingOptions), POINTER(c_void_p), POINTER(c_void_p)),
    "listing_get_count": (c_uint32, c_void_p),
    "listing_get_record": (c_uint32, c_void_p, c_uint32, POINTER(c_uint32), POINTER(c_void_p)),
    "listing_write": (c_uint32, c_void_p, POINTER(c_void_p), POINTER(c_void_p)),
    "listing_free": (None, c_void_p),
    "record_declare": (c_uint32, c_void_p, c_uint32, c_char_p, POINTER(c_uint32), POINTER(c_void_p)),
    "record_define": (c_uint32, c_void_p, c_uint32, POINTER(RecordSpec), POINTER(FieldSpec), c_size_t, POINTER(c_void_p)),
    "record_define_explicit": (c_uint32, c_void_p, c_uint32, POINTER(ExplicitRecord), POINTER(ExplicitField), c_size_t, POINTER(c_void_p)),
    "record_make": (c_uint32, c_void_p, c_uint32, c_char_p, POINTER(RecordSpec), POINTER(FieldSpec), c_size_t, POINTER(c_uint32), POINTER(c_void_p)),
    "record_make_explicit": (c_uint32, c_void_p, c_uint32, c_char_p, POINTER(ExplicitRecord), POINTER(ExplicitField), c_size_t, POINTER(c_uint32), POINTER(c_void_p)),
    "record_get_info": (c_uint32, c_void_p, c_uint32, POINTER(RecordInfo), POINTER(c_void_p)),
    "record_get_field": (c_uint32, c_void_p, c_uint32, c_uint32, POINTER(FieldInfo), POINTER(Access), POINTER(c_void_p)),
    "record_get_virtual_base": (c_uint32, c_void_p, c_uint32, c_uint32, POINTER(c_uint32), POINTER(c_void_p)),
    "record_get_element": (c_uint32, c_void_p, c_uint32, c_uint32, POINTER(ElementInfo), POINTER(c_void_p)),
    "record_get_element_field": (c_uint32, c_void_p, c_uint32, c_uint32, c_uint32, POINTER(c_uint32), POINTER(c_void_p)),
    "rows_new": (c_uint32, c_void_p, c_uint32, POINTER(c_void_p), POINTER(c_void_p)),
    "rows_new_at": (c_uint32, c_void_p, c_uint32, c_char_p, POINTER(c_void_p), POINTER(c_void_p)),
    "rows_get_count": (c_uint32, c_void_p),
    "rows_get_row": (c_uint32, c_void_p, c_uint32, POINTER(Row), POINTER(c_void_p)),
    "rows_free": (None, c_void_p),
    "text_get_data": (c_char_p, c_void_p),
    "text_get_length_bytes": (c_size_t, c_void_p),
    "text_free": (None, c_void_p),
    "type_get_integer": (c_uint32, c_void_p, c_uint64, c_uint32, POINTER(c_uint32), POINTER(c_void_p)),
    "type_make_bit_int": (c_uint32, c_void_p, c_uint64, c_uint32, POINTER(c_uint32), POINTER(c_void_p)),
    "type_make_pointer": (c_uint32, c_void_p, c_uint32, POINTER(c_uint32), POINTER(c_void_p)),
    "type_make_complex": (c_uint32, c_void_p, c_uint32, POINTER(c_uint32), POINTER(c_void_p)),
    "type_make_vector": (c_uint32, c_void_p, c_uint32, c_uint32, POINTER(c_uint32), POINTER(c_void_p)),
    "type_make_atomic": (c_uint32, c_void_p, c_uint32, POINTER(c_uint32), POINTER(c_void_p)),
    "type_make_array": (c_uint32, c_void_p, c_uint32, c_uint64, POINTER(c_uint32), POINTER(c_void_p)),
    "type_make_strided_array": (c_uint32, c_void_p, c_uint32, c_uint64, c_uint64, POINTER(c_uint32), POINTER(c_void_p)),
    "type_make_qualified": (c_uint32, c_void_p, c_uint32, c_uint32, POINTER(c_uint32), POINTER(c_void_p)),
    "type_make_typedef": (c_uint32, c_void_p, c_char_p, c_uint32, c_uint64, POINTER(c_uint32), POINTER(c_void_p)),
    "type_make_enum": (c_uint32, c_void_p, c_char_p, c_uint32, POINTER(Enumerator), c_size_t, POINTER(c_uint32), POINTER(c_void_p)),
    "type_make_function": (c_uint32, c_void_p, c_uint32, POINTER(c_uint32), c_size_t, c_uint32, c_uint32, POINTER(c_uint32), POINTER(c_void_p)),
    "type_make_va_list": (c_uint32, c_void_p, POINTER(c_uint32), POINTER(c_void_p)),
    "type_parse": (c_uint32, c_void_p, c_char_p, POINTER(c_uint32), POINTER(c_void_p)),
    "type_find": (c_uint32, c_void_p, c_char_p, POINTER(c_uint32), POINTER(c_void_p)),
    "type_get_name": (c_uint32, c_void_p, c_uint32, POINTER(c_void_p), POINTER(c_void_p)),
    "type_get_info": (c_uint32, c_void_p, c_uint32, POINTER(TypeInfo), POINTER(c_void_p)),
    "type_get_declared_length": (c_uint32, c_void_p, c_uint32, POINTER(c_uint64), POINTER(c_void_p)),
    "type_get_variable_align": (c_uint32, c_void_p, c_uint32, POINTER(c_uint64), POINTER(c_void_p)),
    "type_get_parameter": (c_uint32, c_void_p, c_uint32, c_uint32, POINTER(c_uint32), POINTER(c_void_p)),
    "type_get_enumerator": (c_uint32, c_void_p, c_uint32, c_uint32, POINTER(Enumerator), POINTER(c_void_p)),
    "va_arg_plan_new": (c_uint32, c_void_p, c_uint32, c_uint32, POINTER(c_void_p), POINTER(c_void_p)),
    "va_arg_plan_free": (None, c_void_p),
    "va_arg_plan_get_info": (c_uint32, c_void_p, POINTER(VaArgInfo), POINTER(c_void_p)),
    "va_arg_plan_get_registers": (c_uint32, c_void_p, c_uint32, POINTER(VaArgRegisters), POINTER(c_void_p)),
    "va_arg_plan_get_part": (c_uint32, c_void_p, c_uint32, c_uint32, POINTER(VaArgPart), POINTER(c_void_p)),
    "variable_declare": (c_uint32, c_void_p, c_char_p, c_uint32, c_char_p, c_uint32, POINTER(c_void_p)),
    "variable_find": (c_uint32, c_void_p, c_char_p, POINTER(VariableInfo), POINTER(c_void_p)),
    "variable_get_symbol": (c_uint32, c_void_p, c_char_p, POINTER(c_void_p), POINTER(c_void_p)),
    "variable_write_llvm": (c_uint32, c_void_p, c_char_p, POINTER(c_void_p), POINTER(c_void_p)),
}
