{ abilayout.h for Free Pascal, in the conventions of the Modula-3 interface. scripts/header generates this file. }
unit Abilayout;

{$packrecords c}
{$linklib abilayout}
{$linklib c}

interface

const
  ABL_VALUE_UNSIGNED = 0;
  ABL_VALUE_SIGNED = 1;
  ABL_VALUE_BOOL = 2;
  ABL_VALUE_POINTER = 3;
  ABL_VALUE_AGGREGATE = 4;
  ABL_VALUE_HALF = 5;
  ABL_VALUE_BFLOAT = 6;
  ABL_VALUE_SINGLE = 7;
  ABL_VALUE_DOUBLE = 8;
  ABL_VALUE_X87 = 9;
  ABL_VALUE_QUAD = 10;
  ABL_VALUE_DOUBLE_DOUBLE = 11;
  ABL_VALUE_M68881 = 12;
  ABL_PROLOGUE_RECORDS_IN_MEMORY = 1;
  ABL_ACCESS_VOLATILE = 1;
  ABL_ACCESS_TBAA = 2;
  ABL_PASSING_IGNORE = 0;
  ABL_PASSING_DIRECT = 1;
  ABL_PASSING_SRET = 2;
  ABL_PASSING_BYVAL = 3;
  ABL_PASSING_COPY = 4;
  ABL_PASSING_OBJECT = 5;
  ABL_PASSING_INALLOCA = 6;
  ABL_CALL_CALLEE_DESTROYS = 1;
  ABL_CALL_IN_ARGUMENT_MEMORY = 2;
  ABL_CONVERSION_BYTES = 0;
  ABL_CONVERSION_SIGNED = 1;
  ABL_CONVERSION_UNSIGNED = 2;
  ABL_CONVERSION_FLOAT = 3;
  ABL_EXTENSION_NONE = 0;
  ABL_EXTENSION_SIGN = 1;
  ABL_EXTENSION_ZERO = 2;
  ABL_EXTENSION_UNDEFINED = 3;
  ABL_SPECIAL_IMPLICIT = 0;
  ABL_SPECIAL_DELETED = 1;
  ABL_SPECIAL_DEFAULTED = 2;
  ABL_SPECIAL_PROVIDED = 3;
  ABL_CLASS_POD = 1;
  ABL_CLASS_NOT_POD = 2;
  ABL_CLASS_TRIVIAL_ABI = 4;
  ABL_CLASS_EMPTY_BASES = 8;
  ABL_CLASS_VTORDISP_NEVER = 16;
  ABL_CLASS_VTORDISP_ALWAYS = 32;
  ABL_CLASS_EMPTY = 64;
  ABL_CLASS_POLYMORPHIC = 128;
  ABL_BASE_VIRTUAL = 1;
  ABL_BASE_PRIMARY = 2;
  ABL_BASE_VTORDISP = 4;
  ABL_VIRTUAL_PURE = 1;
  ABL_INHERITANCE_OF_CLASS = 0;
  ABL_INHERITANCE_SINGLE = 1;
  ABL_INHERITANCE_MULTIPLE = 2;
  ABL_INHERITANCE_VIRTUAL = 3;
  ABL_INHERITANCE_UNSPECIFIED = 4;
  ABL_COMPILER_PLATFORM = 0;
  ABL_COMPILER_GCC = 1;
  ABL_COMPILER_MSVC = 2;
  ABL_COMPILER_CLANG = 3;
  ABL_ORDER_NATIVE = 0;
  ABL_ORDER_LITTLE = 1;
  ABL_ORDER_BIG = 2;
  ABL_FLOAT_ABI_SOFT = 1;
  ABL_FLOAT_ABI_SINGLE = 2;
  ABL_FLOAT_ABI_HARD = 3;
  ABL_VECTOR_UNIT_SSE2 = 1;
  ABL_VECTOR_UNIT_AVX = 2;
  ABL_VECTOR_UNIT_AVX512 = 3;
  ABL_VECTOR_UNIT_Z13 = 4;
  ABL_DECLARATION_TYPEDEF = 0;
  ABL_DECLARATION_ENUM = 1;
  ABL_DECLARATION_RECORD = 2;
  ABL_DECLARATION_FUNCTION = 3;
  ABL_DECLARATION_VARIABLE = 4;
  ABL_DECLARATION_CONSTANT = 5;
  ABL_DECLARATION_MACRO = 6;
  ABL_INITIAL_INTEGER = 0;
  ABL_INITIAL_FLOAT = 1;
  ABL_INITIAL_BYTES = 2;
  ABL_INITIAL_ADDRESS = 3;
  ABL_INITIAL_NUMBER = 4;
  ABL_GLUE_CALL = 1;
  ABL_GLUE_ENTRY = 2;
  ABL_SETTING_MODULE_HEAD = 0;
  ABL_SETTING_MODULE_FLAGS = 1;
  ABL_SETTING_DEFINITION_ATTRIBUTES = 2;
  ABL_SETTING_DECLARATION_ATTRIBUTES = 3;
  ABL_SETTING_DECLARATION_LINKAGE = 4;
  ABL_SETTING_CALL_ATTRIBUTES = 5;
  ABL_STATUS_OK = 0;
  ABL_STATUS_INVALID = 1;
  ABL_STATUS_SYNTAX = 2;
  ABL_STATUS_NOT_FOUND = 3;
  ABL_STATUS_INCOMPLETE = 4;
  ABL_STATUS_UNSUPPORTED = 5;
  ABL_STATUS_LIMIT = 6;
  ABL_STATUS_OUT_OF_RANGE = 7;
  ABL_STATUS_IO = 8;
  ABL_STATUS_INTERNAL = 9;
  ABL_STATUS_AMBIGUOUS = 10;
  ABL_STATUS_NO_DEBUG_INFO = 11;
  ABL_CALL_POSITION_FUNCTION = 4294967295;
  ABL_SECTION_BODY = 0;
  ABL_SECTION_ALLOCAS = 1;
  ABL_SECTION_INTRINSICS = 2;
  ABL_FUNCTION_RETURNS_TWICE = 1;
  ABL_FUNCTION_NORETURN = 2;
  ABL_FUNCTION_WEAK = 4;
  ABL_FUNCTION_DLLIMPORT = 8;
  ABL_LLVM_VOID = 0;
  ABL_LLVM_INTEGER = 1;
  ABL_LLVM_HALF = 2;
  ABL_LLVM_BFLOAT = 3;
  ABL_LLVM_FLOAT = 4;
  ABL_LLVM_DOUBLE = 5;
  ABL_LLVM_X86_FP80 = 6;
  ABL_LLVM_FP128 = 7;
  ABL_LLVM_PPC_FP128 = 8;
  ABL_LLVM_POINTER = 9;
  ABL_LLVM_VECTOR = 10;
  ABL_LLVM_ARRAY = 11;
  ABL_LLVM_STRUCT = 12;
  ABL_LLVM_PACKED_STRUCT = 13;
  ABL_LLVM_RECORD = 14;
  ABL_LLVM_NAMED = 15;
  ABL_COVER_MEMBER = 0;
  ABL_COVER_HOLE = 1;
  ABL_COVER_DYNAMIC = 2;
  ABL_OP_LABEL = 0;
  ABL_OP_ALLOCA = 1;
  ABL_OP_LOAD = 2;
  ABL_OP_STORE = 3;
  ABL_OP_OFFSET = 4;
  ABL_OP_SELECT = 5;
  ABL_OP_EXTRACT = 6;
  ABL_OP_INSERT = 7;
  ABL_OP_BYTE_SWAP = 8;
  ABL_OP_MEMCPY = 9;
  ABL_OP_CALL = 10;
  ABL_OP_PHI = 11;
  ABL_OP_JUMP = 12;
  ABL_OP_BRANCH = 13;
  ABL_OP_RETURN = 14;
  ABL_OP_ATOMIC_LOAD = 15;
  ABL_OP_ATOMIC_STORE = 16;
  ABL_OP_INVOKE = 17;
  ABL_OP_FREEZE = 18;
  ABL_OP_ADD = 32;
  ABL_OP_SUB = 33;
  ABL_OP_MUL = 34;
  ABL_OP_AND = 35;
  ABL_OP_OR = 36;
  ABL_OP_XOR = 37;
  ABL_OP_SHL = 38;
  ABL_OP_LSHR = 39;
  ABL_OP_ASHR = 40;
  ABL_OP_TRUNC = 64;
  ABL_OP_ZEXT = 65;
  ABL_OP_SEXT = 66;
  ABL_OP_FPTRUNC = 67;
  ABL_OP_FPEXT = 68;
  ABL_OP_PTRTOINT = 69;
  ABL_OP_INTTOPTR = 70;
  ABL_OP_BITCAST = 71;
  ABL_OP_ADDRSPACECAST = 72;
  ABL_OP_ICMP_EQ = 96;
  ABL_OP_ICMP_NE = 97;
  ABL_OP_ICMP_ULE = 98;
  ABL_OP_ICMP_SLE = 99;
  ABL_OPERAND_INPUT = 0;
  ABL_OPERAND_RESULT = 1;
  ABL_OPERAND_INTEGER = 2;
  ABL_OPERAND_FLOAT = 3;
  ABL_OPERAND_ZERO = 4;
  ABL_OPERAND_POISON = 5;
  ABL_OPERAND_BYTES = 6;
  ABL_OPERAND_AGGREGATE = 7;
  ABL_OPERAND_OFFSET = 8;
  ABL_OPERAND_CAST = 9;
  ABL_WIDENING_NONE = 0;
  ABL_WIDENING_SIGN = 1;
  ABL_WIDENING_ZERO = 2;
  ABL_WIDENING_ONES = 3;
  ABL_WIDENING_FLOAT = 4;
  ABL_REPORT_TEXT = 0;
  ABL_REPORT_C = 1;
  ABL_REPORT_HTML = 2;
  ABL_REPORT_HTML_FRAGMENT = 3;
  ABL_SHOW_EXPANDED = 1;
  ABL_SHOW_REORDERED = 2;
  ABL_SHOW_LLVM = 4;
  ABL_SORT_DEFINITION = 0;
  ABL_SORT_NAME = 1;
  ABL_SORT_SIZE = 2;
  ABL_SORT_WASTE = 3;
  ABL_LISTING_CONTAINS = 1;
  ABL_LISTING_POINTS_TO = 2;
  ABL_LISTING_INCLUDED = 4;
  ABL_RECORD_PACKED = 1;
  ABL_RECORD_MS_STRUCT = 2;
  ABL_RECORD_GCC_STRUCT = 4;
  ABL_RECORD_TRANSPARENT = 8;
  ABL_RECORD_BY_ADDRESS = 16;
  ABL_RECORD_ALIGN_INFERRED = 32;
  ABL_RECORD_CLASS = 64;
  ABL_FIELD_BIT_FIELD = 1;
  ABL_FIELD_PACKED = 2;
  ABL_FIELD_BASE = 4;
  ABL_FIELD_DISCRIMINANT = 8;
  ABL_FIELD_NO_UNIQUE_ADDRESS = 16;
  ABL_FIELD_PROTECTED = 32;
  ABL_FIELD_PRIVATE = 64;
  ABL_FIELD_VIRTUAL_BASE = 128;
  ABL_FIELD_VTABLE_POINTER = 256;
  ABL_FIELD_VBTABLE_POINTER = 512;
  ABL_FIELD_VTORDISP = 1024;
  ABL_ELEMENT_VALUE = 0;
  ABL_ELEMENT_UNIT = 1;
  ABL_ELEMENT_PADDING = 2;
  ABL_INDEX_NONE = 4294967295;
  ABL_ROW_MEMBER = 0;
  ABL_ROW_GROUP = 1;
  ABL_ROW_HOLE = 2;
  ABL_ROW_VIRTUAL_BASE = 3;
  ABL_TYPE_VOID = 0;
  ABL_TYPE_BOOL = 1;
  ABL_TYPE_CHAR = 2;
  ABL_TYPE_SIGNED_CHAR = 3;
  ABL_TYPE_UNSIGNED_CHAR = 4;
  ABL_TYPE_SHORT = 5;
  ABL_TYPE_UNSIGNED_SHORT = 6;
  ABL_TYPE_INT = 7;
  ABL_TYPE_UNSIGNED_INT = 8;
  ABL_TYPE_LONG = 9;
  ABL_TYPE_UNSIGNED_LONG = 10;
  ABL_TYPE_LONG_LONG = 11;
  ABL_TYPE_UNSIGNED_LONG_LONG = 12;
  ABL_TYPE_INT128 = 13;
  ABL_TYPE_UNSIGNED_INT128 = 14;
  ABL_TYPE_FP16 = 15;
  ABL_TYPE_BFLOAT16 = 16;
  ABL_TYPE_FLOAT16 = 17;
  ABL_TYPE_FLOAT = 18;
  ABL_TYPE_DOUBLE = 19;
  ABL_TYPE_LONG_DOUBLE = 20;
  ABL_TYPE_FLOAT128 = 21;
  ABL_TYPE_NONE = 4294967295;
  ABL_KIND_VOID = 0;
  ABL_KIND_BOOL = 1;
  ABL_KIND_INTEGER = 2;
  ABL_KIND_BIT_INT = 3;
  ABL_KIND_FLOAT = 4;
  ABL_KIND_POINTER = 5;
  ABL_KIND_COMPLEX = 6;
  ABL_KIND_VECTOR = 7;
  ABL_KIND_ATOMIC = 8;
  ABL_KIND_ARRAY = 9;
  ABL_KIND_STRUCT = 10;
  ABL_KIND_UNION = 11;
  ABL_KIND_ENUM = 12;
  ABL_KIND_FUNCTION = 13;
  ABL_TRAIT_CONST = 1;
  ABL_TRAIT_VOLATILE = 2;
  ABL_TRAIT_COMPLETE = 4;
  ABL_TRAIT_SIGNED = 8;
  ABL_TRAIT_VARIADIC = 16;
  ABL_TRAIT_UNPROTOTYPED = 32;
  ABL_TRAIT_COLUMN_MAJOR = 64;
  ABL_TRAIT_LVALUE_REFERENCE = 128;
  ABL_TRAIT_RVALUE_REFERENCE = 256;
  ABL_TRAIT_MEMBER_POINTER = 512;
  ABL_TRAIT_METHOD = 1024;
  ABL_COUNT_FLEXIBLE = 18446744073709551615;
  ABL_CONVENTION_C = 0;
  ABL_CONVENTION_STDCALL = 1;
  ABL_CONVENTION_FASTCALL = 2;
  ABL_CONVENTION_MICROSOFT = 3;
  ABL_CONVENTION_SYSTEM_V = 4;
  ABL_CONVENTION_THISCALL = 5;
  ABL_CONVENTION_VECTORCALL = 6;
  ABL_CONVENTION_AAPCS = 7;
  ABL_CONVENTION_AAPCS_VFP = 8;
  ABL_CONVENTION_PRESERVE_MOST = 9;
  ABL_CONVENTION_PRESERVE_ALL = 10;
  ABL_CONVENTION_PRESERVE_NONE = 11;
  ABL_CONVENTION_KERNEL = 12;
  ABL_CONVENTION_REGPARM_0 = 16;
  ABL_CONVENTION_REGPARM_1 = 17;
  ABL_CONVENTION_REGPARM_2 = 18;
  ABL_CONVENTION_REGPARM_3 = 19;
  ABL_CONVENTION_STDCALL_REGPARM_0 = 20;
  ABL_CONVENTION_STDCALL_REGPARM_1 = 21;
  ABL_CONVENTION_STDCALL_REGPARM_2 = 22;
  ABL_CONVENTION_STDCALL_REGPARM_3 = 23;
  ABL_CONVENTION_OTHER = 4294967295;
  ABL_VARIABLE_THREAD_LOCAL = 1;
  ABL_VARIABLE_WEAK = 2;
  ABL_VARIABLE_DLLIMPORT = 4;

type
  abl_builder = Pointer;
  abl_call_plan = Pointer;
  abl_constant = Pointer;
  abl_context = Pointer;
  abl_cover = Pointer;
  abl_debug = Pointer;
  abl_declarations = Pointer;
  abl_error = Pointer;
  abl_fragment = Pointer;
  abl_listing = Pointer;
  abl_llvm = Pointer;
  abl_llvm_type = Pointer;
  abl_macro = Pointer;
  abl_metadata = Pointer;
  abl_namesakes = Pointer;
  abl_placement = Pointer;
  abl_rows = Pointer;
  abl_text = Pointer;
  abl_va_arg_plan = Pointer;
  abl_status = UInt32;
  abl_type = UInt32;
  abl_operand = UInt32;
  abl_symbol_lookup = function (user_data: Pointer; name: PChar): Pointer; cdecl;

  abl_access = record
    struct_size: UInt64;
    offset_bytes: UInt64;
    unit_bits: UInt64;
    shift_bits: UInt64;
    width_bits: UInt64;
    value_width_bits: UInt64;
    mask_low: UInt64;
    mask_high: UInt64;
    align_bytes: UInt64;
    value_kind: UInt32;
    is_signed: UInt32;
    byte_order: UInt32;
    is_swapped: UInt32;
  end;
  {$if SizeOf(abl_access) <> 88} {$error wrong size} {$endif}

  abl_call_options = record
    struct_size: UInt64;
    destination_align_bytes: UInt64;
    variadic_types: Pointer;
    variadic_count: SizeUInt;
    argument_align_bytes: Pointer;
    destination: Pointer;
    unwind_block: Pointer;
    argument_memory: Pointer;
  end;
  {$if SizeOf(abl_call_options) <> 16 + 6 * SizeOf(Pointer)} {$error wrong size} {$endif}

  abl_initializer = record
    struct_size: UInt64;
    offset_bits: UInt64;
    size_bits: UInt64;
    low: UInt64;
    high: UInt64;
    kind: UInt32;
    symbol: abl_operand;
    path: PChar;
    path_length_bytes: SizeUInt;
    data: Pointer;
    data_bytes: SizeUInt;
  end;
  {$if SizeOf(abl_initializer) <> 48 + 4 * SizeOf(Pointer)} {$error wrong size} {$endif}

  abl_access_options = record
    struct_size: UInt64;
    align_bytes: UInt64;
    offset_bits: UInt64;
    size_bits: UInt64;
    flags: UInt32;
    reserved: UInt32;
    index_values: Pointer;
    index_count: SizeUInt;
  end;
  {$if SizeOf(abl_access_options) <> 40 + 2 * SizeOf(Pointer)} {$error wrong size} {$endif}

  abl_call_info = record
    struct_size: UInt64;
    llvm_convention: UInt32;
    is_variadic: UInt32;
    argument_count: UInt32;
    fixed_argument_count: UInt32;
    llvm_argument_count: UInt32;
    fixed_llvm_argument_count: UInt32;
    attribute_count: UInt32;
    reserved: UInt32;
  end;
  {$if SizeOf(abl_call_info) <> 40} {$error wrong size} {$endif}

  abl_call_value = record
    struct_size: UInt64;
    size_bytes: UInt64;
    align_bytes: UInt64;
    memory_align_bytes: UInt64;
    value_type: abl_type;
    passing: UInt32;
    piece_count: UInt32;
    llvm_position: UInt32;
    padding_count: UInt32;
    reserved: UInt32;
    reason: PChar;
    reason_length_bytes: SizeUInt;
    memory_offset_bytes: UInt64;
    flags: UInt32;
    reserved_2: UInt32;
  end;
  {$if SizeOf(abl_call_value) <> 72 + 2 * SizeOf(Pointer)} {$error wrong size} {$endif}

  abl_call_piece = record
    struct_size: UInt64;
    offset_bytes: UInt64;
    size_bytes: UInt64;
    store_size_bytes: UInt64;
    conversion: UInt32;
    extension: UInt32;
  end;
  {$if SizeOf(abl_call_piece) <> 40} {$error wrong size} {$endif}

  abl_call_attribute = record
    struct_size: UInt64;
    align_bytes: UInt64;
    position: UInt32;
    has_type: UInt32;
  end;
  {$if SizeOf(abl_call_attribute) <> 24} {$error wrong size} {$endif}

  abl_record_spec = record
    struct_size: UInt64;
    align_bytes: UInt64;
    pack_bytes: UInt64;
    flags: UInt32;
    reserved: UInt32;
  end;
  {$if SizeOf(abl_record_spec) <> 32} {$error wrong size} {$endif}

  abl_base_spec = record
    struct_size: UInt64;
    base_class: abl_type;
    flags: UInt32;
  end;
  {$if SizeOf(abl_base_spec) <> 16} {$error wrong size} {$endif}

  abl_virtual_function = record
    struct_size: UInt64;
    flags: UInt32;
    reserved: UInt32;
    signature: PChar;
    signature_length_bytes: SizeUInt;
  end;
  {$if SizeOf(abl_virtual_function) <> 16 + 2 * SizeOf(Pointer)} {$error wrong size} {$endif}

  abl_class_spec = record
    struct_size: UInt64;
    flags: UInt32;
    default_constructor: UInt32;
    copy_constructor: UInt32;
    move_constructor: UInt32;
    copy_assignment: UInt32;
    move_assignment: UInt32;
    class_destructor: UInt32;
    other_constructors: UInt32;
    attributes: Pointer;
    bases: Pointer;
    base_count: SizeUInt;
    virtual_functions: Pointer;
    virtual_function_count: SizeUInt;
    reserved: SizeUInt;
  end;
  {$if SizeOf(abl_class_spec) <> 40 + 6 * SizeOf(Pointer)} {$error wrong size} {$endif}

  abl_field_spec = record
    struct_size: UInt64;
    width_bits: UInt64;
    align_bytes: UInt64;
    field_type: abl_type;
    flags: UInt32;
    name: PChar;
    name_length_bytes: SizeUInt;
  end;
  {$if SizeOf(abl_field_spec) <> 32 + 2 * SizeOf(Pointer)} {$error wrong size} {$endif}

  abl_class_info = record
    struct_size: UInt64;
    data_size_bytes: UInt64;
    class_type: abl_type;
    base_type: abl_type;
    flags: UInt32;
    base_count: UInt32;
    virtual_base_count: UInt32;
    virtual_function_count: UInt32;
    default_constructor: UInt32;
    copy_constructor: UInt32;
    move_constructor: UInt32;
    copy_assignment: UInt32;
    move_assignment: UInt32;
    class_destructor: UInt32;
    other_constructors: UInt32;
    reserved: UInt32;
  end;
  {$if SizeOf(abl_class_info) <> 72} {$error wrong size} {$endif}

  abl_base_info = record
    struct_size: UInt64;
    offset_bytes: UInt64;
    pointer_offset_bytes: UInt64;
    entry_offset_bytes: UInt64;
    entry_size_bytes: UInt64;
    base_class: abl_type;
    flags: UInt32;
  end;
  {$if SizeOf(abl_base_info) <> 48} {$error wrong size} {$endif}

  abl_member_pointer_info = record
    struct_size: UInt64;
    class_type: abl_type;
    member_type: abl_type;
    inheritance: UInt32;
    reserved: UInt32;
  end;
  {$if SizeOf(abl_member_pointer_info) <> 24} {$error wrong size} {$endif}

  abl_constant_info = record
    struct_size: UInt64;
    value_low: UInt64;
    value_high: UInt64;
    binary64: UInt64;
    string_length: UInt64;
    code_unit_bytes: UInt32;
    value_type: abl_type;
    value_kind: UInt32;
    relocation_count: UInt32;
    data: Pointer;
    data_bytes: SizeUInt;
  end;
  {$if SizeOf(abl_constant_info) <> 56 + 2 * SizeOf(Pointer)} {$error wrong size} {$endif}

  abl_relocation_info = record
    struct_size: UInt64;
    offset_bytes: UInt64;
    addend_bytes: UInt64;
    name: PChar;
    reserved: SizeUInt;
  end;
  {$if SizeOf(abl_relocation_info) <> 24 + 2 * SizeOf(Pointer)} {$error wrong size} {$endif}

  abl_macro_info = record
    struct_size: UInt64;
    is_constant: UInt32;
    is_function_like: UInt32;
    parameters: PChar;
    replacement: PChar;
    alias: PChar;
    reserved: SizeUInt;
  end;
  {$if SizeOf(abl_macro_info) <> 16 + 4 * SizeOf(Pointer)} {$error wrong size} {$endif}

  abl_target_options = record
    struct_size: UInt64;
    compiler: UInt32;
    llvm_version: UInt32;
    float_abi: UInt32;
    vector_unit: UInt32;
    cflags: PChar;
    reserved: SizeUInt;
    compiler_version: UInt64;
  end;
  {$if SizeOf(abl_target_options) <> 32 + 2 * SizeOf(Pointer)} {$error wrong size} {$endif}

  abl_target_info = record
    struct_size: UInt64;
    pointer_size_bytes: UInt64;
    byte_order: UInt32;
    llvm_version: UInt32;
    triple: PChar;
    data_layout: PChar;
    llvm_features: PChar;
    llvm_abi_name: PChar;
    compiler: UInt32;
    compiler_version: UInt32;
  end;
  {$if SizeOf(abl_target_info) <> 32 + 4 * SizeOf(Pointer)} {$error wrong size} {$endif}

  abl_debug_options = record
    struct_size: UInt64;
    directories: Pointer;
    directory_count: SizeUInt;
  end;
  {$if SizeOf(abl_debug_options) <> 8 + 2 * SizeOf(Pointer)} {$error wrong size} {$endif}

  abl_namesake = record
    struct_size: UInt64;
    size_bytes: UInt64;
    line: UInt32;
    copy_count: UInt32;
    name: PChar;
    file_name: PChar;
    unit_name: PChar;
    unit_name_length_bytes: SizeUInt;
  end;
  {$if SizeOf(abl_namesake) <> 24 + 4 * SizeOf(Pointer)} {$error wrong size} {$endif}

  abl_declaration_info = record
    struct_size: UInt64;
    kind: UInt32;
    type_id: abl_type;
    line: UInt32;
    is_included: UInt32;
    is_from_system_header: UInt32;
    reserved: UInt32;
    name: PChar;
    file_name: PChar;
  end;
  {$if SizeOf(abl_declaration_info) <> 32 + 2 * SizeOf(Pointer)} {$error wrong size} {$endif}

  abl_preprocessor_options = record
    struct_size: UInt64;
    compiler_path: PChar;
    sysroot: PChar;
    include_directories: Pointer;
    include_directory_count: SizeUInt;
    definitions: Pointer;
    definition_count: SizeUInt;
  end;
  {$if SizeOf(abl_preprocessor_options) <> 8 + 6 * SizeOf(Pointer)} {$error wrong size} {$endif}

  abl_place = record
    struct_size: UInt64;
    offset_bits: UInt64;
    size_bits: UInt64;
    root_type: abl_type;
    reserved: UInt32;
    path: PChar;
    path_length_bytes: SizeUInt;
  end;
  {$if SizeOf(abl_place) <> 32 + 2 * SizeOf(Pointer)} {$error wrong size} {$endif}

  abl_address = record
    struct_size: UInt64;
    align_bytes: UInt64;
    pointer: abl_operand;
    is_volatile: UInt32;
  end;
  {$if SizeOf(abl_address) <> 24} {$error wrong size} {$endif}

  abl_call_site = record
    struct_size: UInt64;
    function_type: abl_type;
    callee: abl_operand;
    arguments: Pointer;
    argument_count: SizeUInt;
    variadic_types: Pointer;
    variadic_count: SizeUInt;
    destination: Pointer;
    returned: Pointer;
    argument_values: Pointer;
    returned_value: Pointer;
    unwind_label: PChar;
    argument_memory: Pointer;
  end;
  {$if SizeOf(abl_call_site) <> 16 + 10 * SizeOf(Pointer)} {$error wrong size} {$endif}

  abl_position = record
    struct_size: UInt64;
    line: UInt32;
    column: UInt32;
    file_name: PChar;
    excerpt: PChar;
  end;
  {$if SizeOf(abl_position) <> 16 + 2 * SizeOf(Pointer)} {$error wrong size} {$endif}

  abl_function_info = record
    struct_size: UInt64;
    function_type: abl_type;
    is_static: UInt32;
    name: PChar;
    asm_label: PChar;
    import_module: PChar;
    import_name: PChar;
    flags: UInt32;
    has_symbol: UInt32;
  end;
  {$if SizeOf(abl_function_info) <> 24 + 4 * SizeOf(Pointer)} {$error wrong size} {$endif}

  abl_llvm_node = record
    struct_size: UInt64;
    count: UInt64;
    kind: UInt32;
    first_child: UInt32;
    child_count: UInt32;
    record_type: abl_type;
    spelling: PChar;
    name: PChar;
  end;
  {$if SizeOf(abl_llvm_node) <> 32 + 2 * SizeOf(Pointer)} {$error wrong size} {$endif}

  abl_place_info = record
    struct_size: UInt64;
    offset_bits: UInt64;
    size_bits: UInt64;
    gep_remainder_bytes: UInt64;
    member_type: abl_type;
    gep_index_count: UInt32;
    run_time_index_count: UInt32;
    is_volatile: UInt32;
  end;
  {$if SizeOf(abl_place_info) <> 48} {$error wrong size} {$endif}

  abl_cover_item = record
    struct_size: UInt64;
    offset_bits: UInt64;
    size_bits: UInt64;
    member_type: abl_type;
    kind: UInt32;
    path: PChar;
    path_length_bytes: SizeUInt;
  end;
  {$if SizeOf(abl_cover_item) <> 32 + 2 * SizeOf(Pointer)} {$error wrong size} {$endif}

  abl_operation = record
    struct_size: UInt64;
    align_bytes: UInt64;
    source_align_bytes: UInt64;
    size_bytes: UInt64;
    opcode: UInt32;
    defined: abl_operand;
    operand_count: UInt32;
    block_count: UInt32;
    index_count: UInt32;
    is_volatile: UInt32;
    llvm_convention: UInt32;
    fixed_argument_count: UInt32;
    attribute_count: UInt32;
    reserved: UInt32;
  end;
  {$if SizeOf(abl_operation) <> 72} {$error wrong size} {$endif}

  abl_operand_info = record
    struct_size: UInt64;
    low: UInt64;
    high: UInt64;
    kind: UInt32;
    part_count: UInt32;
    data: Pointer;
    data_bytes: SizeUInt;
  end;
  {$if SizeOf(abl_operand_info) <> 32 + 2 * SizeOf(Pointer)} {$error wrong size} {$endif}

  abl_placement_info = record
    struct_size: UInt64;
    stack_size_bytes: UInt64;
    stack_align_bytes: UInt64;
    callee_pops_bytes: UInt64;
    variadic_value: UInt64;
    argument_count: UInt32;
    variadic_dwarf_register: UInt32;
    returned_address_dwarf_register: UInt32;
    reserved: UInt32;
    variadic_register: PChar;
    returned_address_register: PChar;
  end;
  {$if SizeOf(abl_placement_info) <> 56 + 2 * SizeOf(Pointer)} {$error wrong size} {$endif}

  abl_placement_value = record
    struct_size: UInt64;
    size_bytes: UInt64;
    align_bytes: UInt64;
    value_type: abl_type;
    location_count: UInt32;
    reason: PChar;
    reason_length_bytes: SizeUInt;
  end;
  {$if SizeOf(abl_placement_value) <> 32 + 2 * SizeOf(Pointer)} {$error wrong size} {$endif}

  abl_location = record
    struct_size: UInt64;
    offset_bytes: UInt64;
    size_bytes: UInt64;
    stack_offset_bytes: UInt64;
    address_align_bytes: UInt64;
    widened_size_bytes: UInt64;
    widening: UInt32;
    dwarf_register: UInt32;
    shift_bits: UInt32;
    is_general_register: UInt32;
    register_name: PChar;
    register_name_length_bytes: SizeUInt;
  end;
  {$if SizeOf(abl_location) <> 64 + 2 * SizeOf(Pointer)} {$error wrong size} {$endif}

  abl_report_options = record
    struct_size: UInt64;
    cache_line_bytes: UInt64;
    format: UInt32;
    flags: UInt32;
  end;
  {$if SizeOf(abl_report_options) <> 24} {$error wrong size} {$endif}

  abl_waste = record
    struct_size: UInt64;
    hole_count: UInt64;
    hole_bits: UInt64;
    padding_bits: UInt64;
  end;
  {$if SizeOf(abl_waste) <> 32} {$error wrong size} {$endif}

  abl_listing_options = record
    struct_size: UInt64;
    order: UInt32;
    flags: UInt32;
    contained_type: abl_type;
    pointee_type: abl_type;
    pattern: PChar;
    reserved: SizeUInt;
  end;
  {$if SizeOf(abl_listing_options) <> 24 + 2 * SizeOf(Pointer)} {$error wrong size} {$endif}

  abl_explicit_record = record
    struct_size: UInt64;
    size_bytes: UInt64;
    align_bytes: UInt64;
    byte_order: UInt32;
    flags: UInt32;
  end;
  {$if SizeOf(abl_explicit_record) <> 32} {$error wrong size} {$endif}

  abl_explicit_field = record
    struct_size: UInt64;
    offset_bits: UInt64;
    size_bits: UInt64;
    field_type: abl_type;
    flags: UInt32;
    variant: UInt32;
    reserved: UInt32;
    name: PChar;
    name_length_bytes: SizeUInt;
  end;
  {$if SizeOf(abl_explicit_field) <> 40 + 2 * SizeOf(Pointer)} {$error wrong size} {$endif}

  abl_record_info = record
    struct_size: UInt64;
    size_bytes: UInt64;
    align_bytes: UInt64;
    kind: UInt32;
    field_count: UInt32;
    element_count: UInt32;
    byte_order: UInt32;
    flags: UInt32;
    line: UInt32;
    virtual_base_count: UInt32;
    reserved: UInt32;
    file_name: PChar;
    file_name_length_bytes: SizeUInt;
  end;
  {$if SizeOf(abl_record_info) <> 56 + 2 * SizeOf(Pointer)} {$error wrong size} {$endif}

  abl_field_info = record
    struct_size: UInt64;
    offset_bits: UInt64;
    size_bits: UInt64;
    storage_offset_bits: UInt64;
    field_type: abl_type;
    flags: UInt32;
    llvm_index: UInt32;
    variant: UInt32;
    name: PChar;
    name_length_bytes: SizeUInt;
  end;
  {$if SizeOf(abl_field_info) <> 48 + 2 * SizeOf(Pointer)} {$error wrong size} {$endif}

  abl_element_info = record
    struct_size: UInt64;
    offset_bytes: UInt64;
    size_bytes: UInt64;
    kind: UInt32;
    field_count: UInt32;
  end;
  {$if SizeOf(abl_element_info) <> 32} {$error wrong size} {$endif}

  abl_row = record
    struct_size: UInt64;
    offset_bits: UInt64;
    size_bits: UInt64;
    kind: UInt32;
    depth: UInt32;
    caption: PChar;
    caption_length_bytes: SizeUInt;
    type_name: PChar;
    type_name_length_bytes: SizeUInt;
  end;
  {$if SizeOf(abl_row) <> 32 + 4 * SizeOf(Pointer)} {$error wrong size} {$endif}

  abl_enumerator = record
    struct_size: UInt64;
    value_low: UInt64;
    value_high: UInt64;
    name: PChar;
    name_length_bytes: SizeUInt;
  end;
  {$if SizeOf(abl_enumerator) <> 24 + 2 * SizeOf(Pointer)} {$error wrong size} {$endif}

  abl_type_info = record
    struct_size: UInt64;
    size_bytes: UInt64;
    align_bytes: UInt64;
    count: UInt64;
    width_bits: UInt64;
    stride_bits: UInt64;
    kind: UInt32;
    traits: UInt32;
    canonical_type: abl_type;
    inner_type: abl_type;
    aliased_type: abl_type;
    convention: UInt32;
  end;
  {$if SizeOf(abl_type_info) <> 72} {$error wrong size} {$endif}

  abl_va_arg_info = record
    struct_size: UInt64;
    list_size_bytes: UInt64;
    list_align_bytes: UInt64;
    fetched_size_bytes: UInt64;
    stack_pointer_offset_bytes: UInt64;
    stack_round_bytes: UInt64;
    stack_align_bytes: UInt64;
    stack_size_bytes: UInt64;
    is_indirect: UInt32;
    promotion: UInt32;
    register_class_count: UInt32;
    stack_part_count: UInt32;
  end;
  {$if SizeOf(abl_va_arg_info) <> 80} {$error wrong size} {$endif}

  abl_va_arg_registers = record
    struct_size: UInt64;
    counter_offset_bytes: UInt64;
    counter_size_bytes: UInt64;
    area_offset_bytes: UInt64;
    round_to: Int64;
    last_room: Int64;
    step: Int64;
    scale: Int64;
    exhausted: Int64;
    sets_exhausted: UInt32;
    is_float: UInt32;
    register_count: UInt32;
    part_count: UInt32;
    is_address: UInt64;
  end;
  {$if SizeOf(abl_va_arg_registers) <> 96} {$error wrong size} {$endif}

  abl_va_arg_part = record
    struct_size: UInt64;
    source_offset_bytes: UInt64;
    offset_bytes: UInt64;
    size_bytes: UInt64;
  end;
  {$if SizeOf(abl_va_arg_part) <> 32} {$error wrong size} {$endif}

  abl_variable_info = record
    struct_size: UInt64;
    value_type: abl_type;
    flags: UInt32;
    is_static: UInt32;
    is_const: UInt32;
    name: PChar;
    asm_label: PChar;
  end;
  {$if SizeOf(abl_variable_info) <> 24 + 2 * SizeOf(Pointer)} {$error wrong size} {$endif}

function abl_access_read_integer(
    constref plan: abl_access;
    buffer: Pointer;
    buffer_bytes: SizeUInt;
    var low: UInt64;
    var high: UInt64;
    var error: abl_error): abl_status; cdecl; external;
function abl_access_write_integer(
    constref plan: abl_access;
    buffer: Pointer;
    buffer_bytes: SizeUInt;
    low: UInt64;
    high: UInt64;
    var error: abl_error): abl_status; cdecl; external;
function abl_access_read_float(
    constref plan: abl_access;
    buffer: Pointer;
    buffer_bytes: SizeUInt;
    var binary64: UInt64;
    var error: abl_error): abl_status; cdecl; external;
function abl_access_write_float(
    constref plan: abl_access;
    buffer: Pointer;
    buffer_bytes: SizeUInt;
    binary64: UInt64;
    var error: abl_error): abl_status; cdecl; external;
function abl_access_read_bytes(
    constref plan: abl_access;
    buffer: Pointer;
    buffer_bytes: SizeUInt;
    data: Pointer;
    data_bytes: SizeUInt;
    var error: abl_error): abl_status; cdecl; external;
function abl_access_write_bytes(
    constref plan: abl_access;
    buffer: Pointer;
    buffer_bytes: SizeUInt;
    data: Pointer;
    data_bytes: SizeUInt;
    var error: abl_error): abl_status; cdecl; external;
function abl_builder_new(
    llvm: abl_llvm;
    context: abl_context;
    llvm_context: Pointer;
    llvm_builder: Pointer;
    var builder: abl_builder;
    var error: abl_error): abl_status; cdecl; external;
procedure abl_builder_free(builder: abl_builder); cdecl; external;
function abl_builder_get_type(
    builder: abl_builder;
    type_id: abl_type;
    var llvm_type: Pointer;
    var error: abl_error): abl_status; cdecl; external;
function abl_builder_get_debug_type(
    builder: abl_builder;
    llvm_debug_builder: Pointer;
    type_id: abl_type;
    var debug_type: Pointer;
    var error: abl_error): abl_status; cdecl; external;
function abl_builder_get_tbaa_tag(
    builder: abl_builder;
    root_type: abl_type;
    path: PChar;
    var tbaa_tag: Pointer;
    var error: abl_error): abl_status; cdecl; external;
function abl_builder_declare(
    builder: abl_builder;
    llvm_module: Pointer;
    symbol: PChar;
    function_type: abl_type;
    var llvm_function: Pointer;
    var error: abl_error): abl_status; cdecl; external;
function abl_builder_allocate(
    builder: abl_builder;
    type_id: abl_type;
    var address: Pointer;
    var error: abl_error): abl_status; cdecl; external;
function abl_builder_get_instruction(builder: abl_builder; index: UInt32): Pointer; cdecl; external;
function abl_builder_call(
    builder: abl_builder;
    function_type: abl_type;
    callee: Pointer;
    argument_values: Pointer;
    argument_count: SizeUInt;
    constref options: abl_call_options;
    var returned: Pointer;
    var error: abl_error): abl_status; cdecl; external;
function abl_builder_add_attribute(
    builder: abl_builder;
    position: UInt32;
    llvm_attribute: Pointer;
    var error: abl_error): abl_status; cdecl; external;
function abl_builder_prologue(
    builder: abl_builder;
    function_type: abl_type;
    flags: UInt32;
    parameter_values: Pointer;
    parameter_count: SizeUInt;
    var error: abl_error): abl_status; cdecl; external;
function abl_builder_allocate_result(
    builder: abl_builder;
    function_type: abl_type;
    var address: Pointer;
    var error: abl_error): abl_status; cdecl; external;
function abl_builder_return(
    builder: abl_builder;
    function_type: abl_type;
    returned: Pointer;
    var error: abl_error): abl_status; cdecl; external;
function abl_builder_va_arg(
    builder: abl_builder;
    type_id: abl_type;
    convention: UInt32;
    list: Pointer;
    var fetched: Pointer;
    var error: abl_error): abl_status; cdecl; external;
function abl_builder_va_start(builder: abl_builder; list: Pointer; var error: abl_error): abl_status; cdecl; external;
function abl_builder_va_end(builder: abl_builder; list: Pointer; var error: abl_error): abl_status; cdecl; external;
function abl_builder_to_argument(
    builder: abl_builder;
    type_id: abl_type;
    address: Pointer;
    var argument: Pointer;
    var error: abl_error): abl_status; cdecl; external;
function abl_builder_to_object(
    builder: abl_builder;
    type_id: abl_type;
    parameter: Pointer;
    var address: Pointer;
    var error: abl_error): abl_status; cdecl; external;
function abl_builder_constant(
    builder: abl_builder;
    type_id: abl_type;
    initializers: Pointer;
    count: SizeUInt;
    symbol_values: Pointer;
    symbol_count: SizeUInt;
    var made: Pointer;
    var error: abl_error): abl_status; cdecl; external;
function abl_builder_define_variable(
    builder: abl_builder;
    llvm_module: Pointer;
    variable_symbol: PChar;
    type_id: abl_type;
    initializers: Pointer;
    count: SizeUInt;
    symbol_values: Pointer;
    symbol_count: SizeUInt;
    var llvm_variable: Pointer;
    var error: abl_error): abl_status; cdecl; external;
function abl_builder_load(
    builder: abl_builder;
    root_type: abl_type;
    path: PChar;
    base: Pointer;
    constref options: abl_access_options;
    var loaded: Pointer;
    var error: abl_error): abl_status; cdecl; external;
function abl_builder_store(
    builder: abl_builder;
    root_type: abl_type;
    path: PChar;
    base: Pointer;
    constref options: abl_access_options;
    stored: Pointer;
    var error: abl_error): abl_status; cdecl; external;
function abl_builder_address(
    builder: abl_builder;
    root_type: abl_type;
    path: PChar;
    base: Pointer;
    constref options: abl_access_options;
    var address: Pointer;
    var align_bytes: UInt64;
    var error: abl_error): abl_status; cdecl; external;
function abl_builder_virtual_base(
    builder: abl_builder;
    class_type: abl_type;
    base_class: abl_type;
    derived: Pointer;
    var address: Pointer;
    var align_bytes: UInt64;
    var error: abl_error): abl_status; cdecl; external;
function abl_builder_copy(
    builder: abl_builder;
    root_type: abl_type;
    path: PChar;
    base: Pointer;
    constref options: abl_access_options;
    source: Pointer;
    source_align_bytes: UInt64;
    var error: abl_error): abl_status; cdecl; external;
function abl_builder_extract(
    builder: abl_builder;
    root_type: abl_type;
    path: PChar;
    whole: Pointer;
    constref options: abl_access_options;
    var extracted: Pointer;
    var error: abl_error): abl_status; cdecl; external;
function abl_builder_insert(
    builder: abl_builder;
    root_type: abl_type;
    path: PChar;
    whole: Pointer;
    constref options: abl_access_options;
    stored: Pointer;
    var changed: Pointer;
    var error: abl_error): abl_status; cdecl; external;
function abl_call_plan_new(
    context: abl_context;
    function_type: abl_type;
    extra_types: Pointer;
    extra_count: SizeUInt;
    var plan: abl_call_plan;
    var error: abl_error): abl_status; cdecl; external;
procedure abl_call_plan_free(plan: abl_call_plan); cdecl; external;
function abl_call_plan_get_info(
    plan: abl_call_plan;
    var info: abl_call_info;
    var error: abl_error): abl_status; cdecl; external;
function abl_call_plan_get_value(
    plan: abl_call_plan;
    position: UInt32;
    var info: abl_call_value;
    var error: abl_error): abl_status; cdecl; external;
function abl_call_plan_get_piece(
    plan: abl_call_plan;
    position: UInt32;
    index: UInt32;
    var info: abl_call_piece;
    var llvm_type: abl_llvm_type;
    var error: abl_error): abl_status; cdecl; external;
function abl_call_plan_get_llvm_type(
    plan: abl_call_plan;
    llvm_position: UInt32;
    var llvm_type: abl_llvm_type;
    var error: abl_error): abl_status; cdecl; external;
function abl_call_plan_get_attribute(
    plan: abl_call_plan;
    index: UInt32;
    var attribute: abl_call_attribute;
    var name: abl_text;
    var llvm_type: abl_llvm_type;
    var error: abl_error): abl_status; cdecl; external;
function abl_call_plan_get_declaration(
    plan: abl_call_plan;
    symbol: PChar;
    var declaration: abl_text;
    var error: abl_error): abl_status; cdecl; external;
function abl_call_plan_get_definition_head(
    plan: abl_call_plan;
    symbol: PChar;
    var head: abl_text;
    var error: abl_error): abl_status; cdecl; external;
function abl_function_get_symbol(
    context: abl_context;
    name: PChar;
    var symbol: abl_text;
    var error: abl_error): abl_status; cdecl; external;
function abl_class_define(
    context: abl_context;
    record_type: abl_type;
    constref spec: abl_class_spec;
    fields: Pointer;
    count: SizeUInt;
    var error: abl_error): abl_status; cdecl; external;
function abl_class_make(
    context: abl_context;
    kind: UInt32;
    tag: PChar;
    constref spec: abl_class_spec;
    fields: Pointer;
    count: SizeUInt;
    var made: abl_type;
    var error: abl_error): abl_status; cdecl; external;
function abl_class_get_info(
    context: abl_context;
    class_type: abl_type;
    var info: abl_class_info;
    var error: abl_error): abl_status; cdecl; external;
function abl_class_get_base(
    context: abl_context;
    class_type: abl_type;
    index: UInt32;
    var info: abl_base_info;
    var error: abl_error): abl_status; cdecl; external;
function abl_class_get_virtual_base(
    context: abl_context;
    class_type: abl_type;
    index: UInt32;
    var info: abl_base_info;
    var error: abl_error): abl_status; cdecl; external;
function abl_class_get_virtual_function(
    context: abl_context;
    class_type: abl_type;
    index: UInt32;
    var info: abl_virtual_function;
    var error: abl_error): abl_status; cdecl; external;
function abl_type_make_reference(
    context: abl_context;
    referent: abl_type;
    traits: UInt32;
    var made: abl_type;
    var error: abl_error): abl_status; cdecl; external;
function abl_type_make_member_pointer(
    context: abl_context;
    class_type: abl_type;
    member_type: abl_type;
    inheritance: UInt32;
    var made: abl_type;
    var error: abl_error): abl_status; cdecl; external;
function abl_type_get_member_pointer(
    context: abl_context;
    type_id: abl_type;
    var info: abl_member_pointer_info;
    var error: abl_error): abl_status; cdecl; external;
function abl_type_make_method(
    context: abl_context;
    class_type: abl_type;
    function_type: abl_type;
    var made: abl_type;
    var error: abl_error): abl_status; cdecl; external;
function abl_constant_find(
    context: abl_context;
    name: PChar;
    var constant_value: abl_constant;
    var error: abl_error): abl_status; cdecl; external;
function abl_constant_evaluate(
    context: abl_context;
    expression: PChar;
    var constant_value: abl_constant;
    var error: abl_error): abl_status; cdecl; external;
procedure abl_constant_free(constant_value: abl_constant); cdecl; external;
function abl_constant_get_info(
    constant_value: abl_constant;
    var info: abl_constant_info;
    var error: abl_error): abl_status; cdecl; external;
function abl_constant_get_relocation(
    constant_value: abl_constant;
    index: UInt32;
    var info: abl_relocation_info;
    var error: abl_error): abl_status; cdecl; external;
function abl_constant_get_literal(
    constant_value: abl_constant;
    index: UInt32;
    var literal: abl_constant;
    var error: abl_error): abl_status; cdecl; external;
function abl_constant_write(
    context: abl_context;
    constant_value: abl_constant;
    var initializer: abl_text;
    var error: abl_error): abl_status; cdecl; external;
function abl_macro_find(
    context: abl_context;
    name: PChar;
    var definition: abl_macro;
    var error: abl_error): abl_status; cdecl; external;
procedure abl_macro_free(definition: abl_macro); cdecl; external;
function abl_macro_get_info(
    definition: abl_macro;
    var info: abl_macro_info;
    var error: abl_error): abl_status; cdecl; external;
function abl_library_get_version(): PChar; cdecl; external;
function abl_target_get_count(): UInt32; cdecl; external;
function abl_target_get_triple(index: UInt32; var triple: abl_text; var error: abl_error): abl_status; cdecl; external;
function abl_context_new(
    triple: PChar;
    constref options: abl_target_options;
    var context: abl_context;
    var error: abl_error): abl_status; cdecl; external;
procedure abl_context_free(context: abl_context); cdecl; external;
function abl_context_get_target(
    context: abl_context;
    var info: abl_target_info;
    var error: abl_error): abl_status; cdecl; external;
function abl_type_get_compiler(
    context: abl_context;
    of_type: abl_type;
    var compiler: UInt32;
    var error: abl_error): abl_status; cdecl; external;
function abl_context_get_warning_count(
    context: abl_context;
    var count: UInt32;
    var error: abl_error): abl_status; cdecl; external;
function abl_context_get_warning(
    context: abl_context;
    index: UInt32;
    var warning: abl_error;
    var error: abl_error): abl_status; cdecl; external;
function abl_context_get_record_count(
    context: abl_context;
    var count: UInt32;
    var error: abl_error): abl_status; cdecl; external;
function abl_context_get_record(
    context: abl_context;
    index: UInt32;
    var record_type: abl_type;
    var error: abl_error): abl_status; cdecl; external;
function abl_debug_new(
    path: PChar;
    constref options: abl_debug_options;
    var debug: abl_debug;
    var error: abl_error): abl_status; cdecl; external;
function abl_debug_get_triple(debug: abl_debug): PChar; cdecl; external;
function abl_debug_get_target_options(
    debug: abl_debug;
    var options: abl_target_options;
    var error: abl_error): abl_status; cdecl; external;
function abl_debug_read_triple(path: PChar; var triple: abl_text; var error: abl_error): abl_status; cdecl; external;
function abl_debug_import_type(
    debug: abl_debug;
    context: abl_context;
    name: PChar;
    var found: abl_type;
    var error: abl_error): abl_status; cdecl; external;
function abl_debug_import_records(
    debug: abl_debug;
    context: abl_context;
    var error: abl_error): abl_status; cdecl; external;
procedure abl_debug_free(debug: abl_debug); cdecl; external;
function abl_namesakes_new(
    debug: abl_debug;
    name: PChar;
    var namesakes: abl_namesakes;
    var error: abl_error): abl_status; cdecl; external;
function abl_namesakes_get_count(namesakes: abl_namesakes): UInt32; cdecl; external;
function abl_namesakes_get_item(
    namesakes: abl_namesakes;
    index: UInt32;
    var item: abl_namesake;
    var error: abl_error): abl_status; cdecl; external;
procedure abl_namesakes_free(namesakes: abl_namesakes); cdecl; external;
function abl_declarations_new(
    context: abl_context;
    var declarations: abl_declarations;
    var error: abl_error): abl_status; cdecl; external;
procedure abl_declarations_free(declarations: abl_declarations); cdecl; external;
function abl_declarations_get_count(declarations: abl_declarations): UInt32; cdecl; external;
function abl_declarations_get_item(
    declarations: abl_declarations;
    index: UInt32;
    var info: abl_declaration_info;
    var error: abl_error): abl_status; cdecl; external;
function abl_context_write_wrappers(
    context: abl_context;
    headers: Pointer;
    header_count: SizeUInt;
    function_names: Pointer;
    function_count: SizeUInt;
    var source: abl_text;
    var error: abl_error): abl_status; cdecl; external;
function abl_context_use_wrappers(
    context: abl_context;
    function_names: Pointer;
    function_count: SizeUInt;
    var error: abl_error): abl_status; cdecl; external;
function abl_context_parse_c(
    context: abl_context;
    source: PChar;
    length_bytes: SizeUInt;
    file_name: PChar;
    var error: abl_error): abl_status; cdecl; external;
function abl_context_preprocess_and_parse_c(
    context: abl_context;
    source: PChar;
    length_bytes: SizeUInt;
    file_name: PChar;
    constref options: abl_preprocessor_options;
    var error: abl_error): abl_status; cdecl; external;
function abl_target_read_c(
    source: PChar;
    length_bytes: SizeUInt;
    file_name: PChar;
    var triple: abl_text;
    var error: abl_error): abl_status; cdecl; external;
function abl_context_write_llvm(
    context: abl_context;
    var ir: abl_text;
    var error: abl_error): abl_status; cdecl; external;
function abl_emit_load(
    context: abl_context;
    fragment: abl_fragment;
    constref place: abl_place;
    constref base: abl_address;
    indices: Pointer;
    index_count: SizeUInt;
    var loaded: abl_operand;
    var error: abl_error): abl_status; cdecl; external;
function abl_emit_store(
    context: abl_context;
    fragment: abl_fragment;
    constref place: abl_place;
    constref base: abl_address;
    indices: Pointer;
    index_count: SizeUInt;
    stored: abl_operand;
    var error: abl_error): abl_status; cdecl; external;
function abl_emit_virtual_base(
    context: abl_context;
    fragment: abl_fragment;
    class_type: abl_type;
    base_class: abl_type;
    constref derived: abl_address;
    var address: abl_address;
    var error: abl_error): abl_status; cdecl; external;
function abl_emit_address(
    context: abl_context;
    fragment: abl_fragment;
    constref place: abl_place;
    constref base: abl_address;
    indices: Pointer;
    index_count: SizeUInt;
    var address: abl_address;
    var error: abl_error): abl_status; cdecl; external;
function abl_emit_copy_from(
    context: abl_context;
    fragment: abl_fragment;
    constref place: abl_place;
    constref base: abl_address;
    indices: Pointer;
    index_count: SizeUInt;
    constref destination: abl_address;
    var error: abl_error): abl_status; cdecl; external;
function abl_emit_copy_to(
    context: abl_context;
    fragment: abl_fragment;
    constref place: abl_place;
    constref base: abl_address;
    indices: Pointer;
    index_count: SizeUInt;
    constref source: abl_address;
    var error: abl_error): abl_status; cdecl; external;
function abl_emit_constant(
    context: abl_context;
    fragment: abl_fragment;
    type_id: abl_type;
    initializers: Pointer;
    count: SizeUInt;
    var made: abl_operand;
    var error: abl_error): abl_status; cdecl; external;
function abl_context_write_accessors(
    context: abl_context;
    record_types: Pointer;
    count: SizeUInt;
    var ir: abl_text;
    var error: abl_error): abl_status; cdecl; external;
function abl_emit_call(
    context: abl_context;
    fragment: abl_fragment;
    constref site: abl_call_site;
    var error: abl_error): abl_status; cdecl; external;
function abl_emit_prologue(
    context: abl_context;
    fragment: abl_fragment;
    function_type: abl_type;
    ir_arguments: Pointer;
    ir_argument_count: SizeUInt;
    pointers: Pointer;
    pointer_count: SizeUInt;
    var error: abl_error): abl_status; cdecl; external;
function abl_emit_return(
    context: abl_context;
    fragment: abl_fragment;
    function_type: abl_type;
    first_ir_argument: abl_operand;
    source: Pointer;
    var error: abl_error): abl_status; cdecl; external;
function abl_emit_va_arg(
    context: abl_context;
    fragment: abl_fragment;
    type_id: abl_type;
    convention: UInt32;
    constref list: abl_address;
    var fetched: abl_address;
    var error: abl_error): abl_status; cdecl; external;
function abl_type_write_call_types(
    context: abl_context;
    function_type: abl_type;
    variadic_types: Pointer;
    variadic_count: SizeUInt;
    var ir: abl_text;
    var error: abl_error): abl_status; cdecl; external;
function abl_context_write_setting(
    context: abl_context;
    setting: UInt32;
    symbol: PChar;
    var ir: abl_text;
    var error: abl_error): abl_status; cdecl; external;
function abl_context_write_glue(
    context: abl_context;
    function_names: Pointer;
    count: SizeUInt;
    flags: UInt32;
    var ir: abl_text;
    var error: abl_error): abl_status; cdecl; external;
function abl_emit_prologue_values(
    context: abl_context;
    fragment: abl_fragment;
    function_type: abl_type;
    ir_arguments: Pointer;
    ir_argument_count: SizeUInt;
    parameter_values: Pointer;
    parameter_count: SizeUInt;
    var error: abl_error): abl_status; cdecl; external;
function abl_emit_return_value(
    context: abl_context;
    fragment: abl_fragment;
    function_type: abl_type;
    ir_arguments: Pointer;
    ir_argument_count: SizeUInt;
    returned: abl_operand;
    var error: abl_error): abl_status; cdecl; external;
function abl_emit_extract(
    context: abl_context;
    fragment: abl_fragment;
    constref place: abl_place;
    whole: abl_operand;
    indices: Pointer;
    index_count: SizeUInt;
    var extracted: abl_operand;
    var error: abl_error): abl_status; cdecl; external;
function abl_emit_insert(
    context: abl_context;
    fragment: abl_fragment;
    constref place: abl_place;
    whole: abl_operand;
    indices: Pointer;
    index_count: SizeUInt;
    stored: abl_operand;
    var changed: abl_operand;
    var error: abl_error): abl_status; cdecl; external;
function abl_error_keep_first(var error: abl_error): Pointer; cdecl; external;
function abl_error_get_status(error: abl_error): abl_status; cdecl; external;
function abl_error_get_message(error: abl_error): PChar; cdecl; external;
function abl_error_get_position(error: abl_error; var position: abl_position): abl_status; cdecl; external;
procedure abl_error_free(error: abl_error); cdecl; external;
function abl_fragment_new(prefix: PChar; var fragment: abl_fragment; var error: abl_error): abl_status; cdecl; external;
procedure abl_fragment_free(fragment: abl_fragment); cdecl; external;
function abl_fragment_add_input(
    fragment: abl_fragment;
    spelling: PChar;
    var operand: abl_operand;
    var error: abl_error): abl_status; cdecl; external;
function abl_fragment_get_instruction(fragment: abl_fragment; index: UInt32): abl_operand; cdecl; external;
function abl_fragment_add_attributes(
    fragment: abl_fragment;
    position: UInt32;
    attributes: PChar;
    var error: abl_error): abl_status; cdecl; external;
function abl_fragment_add_metadata(
    fragment: abl_fragment;
    attachment: PChar;
    var error: abl_error): abl_status; cdecl; external;
function abl_fragment_write(
    fragment: abl_fragment;
    section: UInt32;
    var ir: abl_text;
    var error: abl_error): abl_status; cdecl; external;
function abl_fragment_write_operand(
    fragment: abl_fragment;
    operand: abl_operand;
    with_type: UInt32;
    var ir: abl_text;
    var error: abl_error): abl_status; cdecl; external;
function abl_function_declare(
    context: abl_context;
    name: PChar;
    function_type: abl_type;
    asm_label: PChar;
    var error: abl_error): abl_status; cdecl; external;
function abl_function_set_flags(
    context: abl_context;
    name: PChar;
    flags: UInt32;
    var error: abl_error): abl_status; cdecl; external;
function abl_function_set_import(
    context: abl_context;
    name: PChar;
    import_module: PChar;
    import_name: PChar;
    var error: abl_error): abl_status; cdecl; external;
function abl_context_get_function_count(
    context: abl_context;
    var count: UInt32;
    var error: abl_error): abl_status; cdecl; external;
function abl_context_get_function(
    context: abl_context;
    index: UInt32;
    var info: abl_function_info;
    var error: abl_error): abl_status; cdecl; external;
function abl_function_find(
    context: abl_context;
    name: PChar;
    var info: abl_function_info;
    var error: abl_error): abl_status; cdecl; external;
function abl_function_get_parameter_name(
    context: abl_context;
    function_name: PChar;
    index: UInt32;
    var name: PChar;
    var error: abl_error): abl_status; cdecl; external;
function abl_context_parse_json(
    context: abl_context;
    source: PChar;
    length_bytes: SizeUInt;
    file_name: PChar;
    var error: abl_error): abl_status; cdecl; external;
function abl_target_read_json(
    source: PChar;
    length_bytes: SizeUInt;
    file_name: PChar;
    var triple: abl_text;
    var options: abl_target_options;
    var error: abl_error): abl_status; cdecl; external;
function abl_context_write_json(
    context: abl_context;
    var json: abl_text;
    var error: abl_error): abl_status; cdecl; external;
function abl_context_write_json_of(
    context: abl_context;
    record_types: Pointer;
    record_count: SizeUInt;
    function_names: Pointer;
    function_count: SizeUInt;
    var json: abl_text;
    var error: abl_error): abl_status; cdecl; external;
function abl_context_describe_json(
    context: abl_context;
    var json: abl_text;
    var error: abl_error): abl_status; cdecl; external;
function abl_llvm_type_new(
    context: abl_context;
    type_id: abl_type;
    var llvm_type: abl_llvm_type;
    var error: abl_error): abl_status; cdecl; external;
function abl_llvm_type_new_body(
    context: abl_context;
    record_type: abl_type;
    var llvm_type: abl_llvm_type;
    var error: abl_error): abl_status; cdecl; external;
function abl_llvm_type_get_spelling(llvm_type: abl_llvm_type): PChar; cdecl; external;
function abl_llvm_type_get_node(
    llvm_type: abl_llvm_type;
    index: UInt32;
    var node: abl_llvm_node;
    var error: abl_error): abl_status; cdecl; external;
procedure abl_llvm_type_free(llvm_type: abl_llvm_type); cdecl; external;
function abl_place_find(
    context: abl_context;
    constref place: abl_place;
    var info: abl_place_info;
    var plan: abl_access;
    gep_indices: Pointer;
    gep_capacity: SizeUInt;
    var error: abl_error): abl_status; cdecl; external;
function abl_place_get_volatile_access(
    context: abl_context;
    constref place: abl_place;
    var plan: abl_access;
    var error: abl_error): abl_status; cdecl; external;
function abl_cover_new(
    context: abl_context;
    root_type: abl_type;
    offset_bits: UInt64;
    size_bits: UInt64;
    var cover: abl_cover;
    var error: abl_error): abl_status; cdecl; external;
function abl_cover_new_holes(
    context: abl_context;
    record_type: abl_type;
    var cover: abl_cover;
    var error: abl_error): abl_status; cdecl; external;
function abl_cover_get_count(cover: abl_cover): UInt32; cdecl; external;
function abl_cover_get_item(
    cover: abl_cover;
    index: UInt32;
    var item: abl_cover_item;
    var plan: abl_access;
    var error: abl_error): abl_status; cdecl; external;
procedure abl_cover_free(cover: abl_cover); cdecl; external;
function abl_metadata_new(
    context: abl_context;
    first_number: UInt32;
    var metadata: abl_metadata;
    var error: abl_error): abl_status; cdecl; external;
procedure abl_metadata_free(metadata: abl_metadata); cdecl; external;
function abl_metadata_add_debug_type(
    metadata: abl_metadata;
    type_id: abl_type;
    var number: UInt32;
    var error: abl_error): abl_status; cdecl; external;
function abl_metadata_add_tbaa_tag(
    metadata: abl_metadata;
    constref place: abl_place;
    var number: UInt32;
    var error: abl_error): abl_status; cdecl; external;
function abl_metadata_write(
    metadata: abl_metadata;
    var ir: abl_text;
    var error: abl_error): abl_status; cdecl; external;
function abl_llvm_new(library_path: PChar; var llvm: abl_llvm; var error: abl_error): abl_status; cdecl; external;
function abl_llvm_new_with_lookup(
    lookup: abl_symbol_lookup;
    user_data: Pointer;
    var llvm: abl_llvm;
    var error: abl_error): abl_status; cdecl; external;
procedure abl_llvm_free(llvm: abl_llvm); cdecl; external;
function abl_llvm_get_version(llvm: abl_llvm): UInt32; cdecl; external;
function abl_llvm_get_type(
    llvm: abl_llvm;
    context: abl_context;
    llvm_context: Pointer;
    type_id: abl_type;
    var llvm_type: Pointer;
    var error: abl_error): abl_status; cdecl; external;
function abl_llvm_configure_module(
    llvm: abl_llvm;
    context: abl_context;
    llvm_module: Pointer;
    var error: abl_error): abl_status; cdecl; external;
function abl_llvm_declare_function(
    llvm: abl_llvm;
    context: abl_context;
    llvm_module: Pointer;
    symbol: PChar;
    function_type: abl_type;
    var llvm_function: Pointer;
    var error: abl_error): abl_status; cdecl; external;
function abl_llvm_declare_variable(
    llvm: abl_llvm;
    context: abl_context;
    llvm_module: Pointer;
    name: PChar;
    var llvm_global: Pointer;
    var error: abl_error): abl_status; cdecl; external;
function abl_llvm_build_fragment(
    llvm: abl_llvm;
    context: abl_context;
    llvm_context: Pointer;
    llvm_builder: Pointer;
    fragment: abl_fragment;
    inputs: Pointer;
    input_count: SizeUInt;
    wanted: Pointer;
    llvm_values: Pointer;
    wanted_count: SizeUInt;
    var error: abl_error): abl_status; cdecl; external;
function abl_llvm_rewrite_module(
    llvm: abl_llvm;
    context: abl_context;
    llvm_module: Pointer;
    var error: abl_error): abl_status; cdecl; external;
function abl_fragment_get_operation_count(fragment: abl_fragment): UInt32; cdecl; external;
function abl_fragment_get_operand_count(fragment: abl_fragment): UInt32; cdecl; external;
function abl_fragment_get_block_count(fragment: abl_fragment): UInt32; cdecl; external;
function abl_fragment_get_operation(
    fragment: abl_fragment;
    index: UInt32;
    var operation: abl_operation;
    var error: abl_error): abl_status; cdecl; external;
function abl_fragment_get_item(
    fragment: abl_fragment;
    operation_index: UInt32;
    index: UInt32;
    var item: UInt32;
    var error: abl_error): abl_status; cdecl; external;
function abl_fragment_get_allocated_type(
    fragment: abl_fragment;
    operation_index: UInt32;
    var llvm_type: abl_llvm_type;
    var error: abl_error): abl_status; cdecl; external;
function abl_fragment_get_attribute(
    fragment: abl_fragment;
    operation_index: UInt32;
    index: UInt32;
    var attribute: abl_call_attribute;
    var name: abl_text;
    var llvm_type: abl_llvm_type;
    var error: abl_error): abl_status; cdecl; external;
function abl_fragment_get_operand(
    fragment: abl_fragment;
    operand: abl_operand;
    var info: abl_operand_info;
    var error: abl_error): abl_status; cdecl; external;
function abl_fragment_get_part(
    fragment: abl_fragment;
    operand: abl_operand;
    index: UInt32;
    var part: abl_operand;
    var error: abl_error): abl_status; cdecl; external;
function abl_fragment_get_operand_type(
    fragment: abl_fragment;
    operand: abl_operand;
    var llvm_type: abl_llvm_type;
    var error: abl_error): abl_status; cdecl; external;
function abl_placement_new(
    context: abl_context;
    function_type: abl_type;
    extra_types: Pointer;
    extra_count: SizeUInt;
    var placement: abl_placement;
    var error: abl_error): abl_status; cdecl; external;
procedure abl_placement_free(placement: abl_placement); cdecl; external;
function abl_placement_get_info(
    placement: abl_placement;
    var info: abl_placement_info;
    var error: abl_error): abl_status; cdecl; external;
function abl_placement_get_value(
    placement: abl_placement;
    position: UInt32;
    var info: abl_placement_value;
    var error: abl_error): abl_status; cdecl; external;
function abl_placement_get_location(
    placement: abl_placement;
    position: UInt32;
    index: UInt32;
    var info: abl_location;
    var error: abl_error): abl_status; cdecl; external;
function abl_context_write_report(
    context: abl_context;
    record_types: Pointer;
    record_count: SizeUInt;
    constref options: abl_report_options;
    var report: abl_text;
    var error: abl_error): abl_status; cdecl; external;
function abl_record_get_waste(
    context: abl_context;
    record_type: abl_type;
    var waste: abl_waste;
    var error: abl_error): abl_status; cdecl; external;
function abl_record_reorder(
    context: abl_context;
    record_type: abl_type;
    field_indices: Pointer;
    offsets_bits: Pointer;
    field_count: SizeUInt;
    var size_bytes: UInt64;
    var error: abl_error): abl_status; cdecl; external;
function abl_listing_new(
    context: abl_context;
    constref options: abl_listing_options;
    var listing: abl_listing;
    var error: abl_error): abl_status; cdecl; external;
function abl_listing_get_count(listing: abl_listing): UInt32; cdecl; external;
function abl_listing_get_record(
    listing: abl_listing;
    index: UInt32;
    var record_type: abl_type;
    var error: abl_error): abl_status; cdecl; external;
function abl_listing_write(
    listing: abl_listing;
    var table: abl_text;
    var error: abl_error): abl_status; cdecl; external;
procedure abl_listing_free(listing: abl_listing); cdecl; external;
function abl_record_declare(
    context: abl_context;
    kind: UInt32;
    tag: PChar;
    var made: abl_type;
    var error: abl_error): abl_status; cdecl; external;
function abl_record_define(
    context: abl_context;
    record_type: abl_type;
    constref spec: abl_record_spec;
    fields: Pointer;
    count: SizeUInt;
    var error: abl_error): abl_status; cdecl; external;
function abl_record_define_explicit(
    context: abl_context;
    record_type: abl_type;
    constref spec: abl_explicit_record;
    fields: Pointer;
    count: SizeUInt;
    var error: abl_error): abl_status; cdecl; external;
function abl_record_make(
    context: abl_context;
    kind: UInt32;
    tag: PChar;
    constref spec: abl_record_spec;
    fields: Pointer;
    count: SizeUInt;
    var made: abl_type;
    var error: abl_error): abl_status; cdecl; external;
function abl_record_make_explicit(
    context: abl_context;
    kind: UInt32;
    tag: PChar;
    constref spec: abl_explicit_record;
    fields: Pointer;
    count: SizeUInt;
    var made: abl_type;
    var error: abl_error): abl_status; cdecl; external;
function abl_record_get_info(
    context: abl_context;
    record_type: abl_type;
    var info: abl_record_info;
    var error: abl_error): abl_status; cdecl; external;
function abl_record_get_field(
    context: abl_context;
    record_type: abl_type;
    index: UInt32;
    var info: abl_field_info;
    var plan: abl_access;
    var error: abl_error): abl_status; cdecl; external;
function abl_record_get_virtual_base(
    context: abl_context;
    record_type: abl_type;
    index: UInt32;
    var found: abl_type;
    var error: abl_error): abl_status; cdecl; external;
function abl_record_get_element(
    context: abl_context;
    record_type: abl_type;
    llvm_index: UInt32;
    var info: abl_element_info;
    var error: abl_error): abl_status; cdecl; external;
function abl_record_get_element_field(
    context: abl_context;
    record_type: abl_type;
    llvm_index: UInt32;
    index: UInt32;
    var field_index: UInt32;
    var error: abl_error): abl_status; cdecl; external;
function abl_rows_new(
    context: abl_context;
    record_type: abl_type;
    var rows: abl_rows;
    var error: abl_error): abl_status; cdecl; external;
function abl_rows_new_at(
    context: abl_context;
    root_type: abl_type;
    offset: PChar;
    var rows: abl_rows;
    var error: abl_error): abl_status; cdecl; external;
function abl_rows_get_count(rows: abl_rows): UInt32; cdecl; external;
function abl_rows_get_row(
    rows: abl_rows;
    index: UInt32;
    var row: abl_row;
    var error: abl_error): abl_status; cdecl; external;
procedure abl_rows_free(rows: abl_rows); cdecl; external;
function abl_text_get_data(contents: abl_text): PChar; cdecl; external;
function abl_text_get_length_bytes(contents: abl_text): SizeUInt; cdecl; external;
procedure abl_text_free(contents: abl_text); cdecl; external;
function abl_type_get_integer(
    context: abl_context;
    width_bits: UInt64;
    is_signed: UInt32;
    var found: abl_type;
    var error: abl_error): abl_status; cdecl; external;
function abl_type_make_bit_int(
    context: abl_context;
    width_bits: UInt64;
    is_signed: UInt32;
    var made: abl_type;
    var error: abl_error): abl_status; cdecl; external;
function abl_type_make_pointer(
    context: abl_context;
    pointee: abl_type;
    var made: abl_type;
    var error: abl_error): abl_status; cdecl; external;
function abl_type_make_complex(
    context: abl_context;
    part: abl_type;
    var made: abl_type;
    var error: abl_error): abl_status; cdecl; external;
function abl_type_make_vector(
    context: abl_context;
    lane: abl_type;
    count: UInt32;
    var made: abl_type;
    var error: abl_error): abl_status; cdecl; external;
function abl_type_make_atomic(
    context: abl_context;
    inner: abl_type;
    var made: abl_type;
    var error: abl_error): abl_status; cdecl; external;
function abl_type_make_array(
    context: abl_context;
    element: abl_type;
    count: UInt64;
    var made: abl_type;
    var error: abl_error): abl_status; cdecl; external;
function abl_type_make_strided_array(
    context: abl_context;
    element: abl_type;
    count: UInt64;
    stride_bits: UInt64;
    var made: abl_type;
    var error: abl_error): abl_status; cdecl; external;
function abl_type_make_qualified(
    context: abl_context;
    inner: abl_type;
    traits: UInt32;
    var made: abl_type;
    var error: abl_error): abl_status; cdecl; external;
function abl_type_make_typedef(
    context: abl_context;
    name: PChar;
    inner: abl_type;
    align_bytes: UInt64;
    var made: abl_type;
    var error: abl_error): abl_status; cdecl; external;
function abl_type_make_enum(
    context: abl_context;
    tag: PChar;
    underlying: abl_type;
    enumerators: Pointer;
    count: SizeUInt;
    var made: abl_type;
    var error: abl_error): abl_status; cdecl; external;
function abl_type_make_function(
    context: abl_context;
    result_type: abl_type;
    parameters: Pointer;
    count: SizeUInt;
    traits: UInt32;
    convention: UInt32;
    var made: abl_type;
    var error: abl_error): abl_status; cdecl; external;
function abl_type_make_va_list(
    context: abl_context;
    var made: abl_type;
    var error: abl_error): abl_status; cdecl; external;
function abl_type_parse(
    context: abl_context;
    name: PChar;
    var made: abl_type;
    var error: abl_error): abl_status; cdecl; external;
function abl_type_find(
    context: abl_context;
    name: PChar;
    var found: abl_type;
    var error: abl_error): abl_status; cdecl; external;
function abl_type_get_name(
    context: abl_context;
    type_id: abl_type;
    var name: abl_text;
    var error: abl_error): abl_status; cdecl; external;
function abl_type_get_info(
    context: abl_context;
    type_id: abl_type;
    var info: abl_type_info;
    var error: abl_error): abl_status; cdecl; external;
function abl_type_get_declared_length(
    context: abl_context;
    type_id: abl_type;
    var length: UInt64;
    var error: abl_error): abl_status; cdecl; external;
function abl_type_get_variable_align(
    context: abl_context;
    type_id: abl_type;
    var align_bytes: UInt64;
    var error: abl_error): abl_status; cdecl; external;
function abl_type_get_parameter(
    context: abl_context;
    function_type: abl_type;
    index: UInt32;
    var found: abl_type;
    var error: abl_error): abl_status; cdecl; external;
function abl_type_get_enumerator(
    context: abl_context;
    enum_type: abl_type;
    index: UInt32;
    var enumerator: abl_enumerator;
    var error: abl_error): abl_status; cdecl; external;
function abl_va_arg_plan_new(
    context: abl_context;
    value_type: abl_type;
    convention: UInt32;
    var plan: abl_va_arg_plan;
    var error: abl_error): abl_status; cdecl; external;
procedure abl_va_arg_plan_free(plan: abl_va_arg_plan); cdecl; external;
function abl_va_arg_plan_get_info(
    plan: abl_va_arg_plan;
    var info: abl_va_arg_info;
    var error: abl_error): abl_status; cdecl; external;
function abl_va_arg_plan_get_registers(
    plan: abl_va_arg_plan;
    index: UInt32;
    var info: abl_va_arg_registers;
    var error: abl_error): abl_status; cdecl; external;
function abl_va_arg_plan_get_part(
    plan: abl_va_arg_plan;
    source_index: UInt32;
    index: UInt32;
    var info: abl_va_arg_part;
    var error: abl_error): abl_status; cdecl; external;
function abl_variable_declare(
    context: abl_context;
    name: PChar;
    value_type: abl_type;
    asm_label: PChar;
    flags: UInt32;
    var error: abl_error): abl_status; cdecl; external;
function abl_variable_find(
    context: abl_context;
    name: PChar;
    var info: abl_variable_info;
    var error: abl_error): abl_status; cdecl; external;
function abl_variable_get_symbol(
    context: abl_context;
    name: PChar;
    var symbol: abl_text;
    var error: abl_error): abl_status; cdecl; external;
function abl_variable_write_llvm(
    context: abl_context;
    name: PChar;
    var ir: abl_text;
    var error: abl_error): abl_status; cdecl; external;

implementation

end.
