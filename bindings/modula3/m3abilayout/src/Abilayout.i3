(* abilayout.h for Modula-3. scripts/header generates this file, and the header's comments are its manual.

   Names are the header's without "abl_" or "ABL_". An output is a VAR parameter, and an array is the address of its
   first element. A record's fields default to zero, and its "struct_size" to its size. The interface "Abl" is the safe
   one over this. *)

UNSAFE INTERFACE Abilayout;

IMPORT Cstddef, Ctypes;

CONST
  VALUE_UNSIGNED = 0;
  VALUE_SIGNED = 1;
  VALUE_BOOL = 2;
  VALUE_POINTER = 3;
  VALUE_AGGREGATE = 4;
  VALUE_HALF = 5;
  VALUE_BFLOAT = 6;
  VALUE_SINGLE = 7;
  VALUE_DOUBLE = 8;
  VALUE_X87 = 9;
  VALUE_QUAD = 10;
  VALUE_DOUBLE_DOUBLE = 11;
  VALUE_M68881 = 12;
  PROLOGUE_RECORDS_IN_MEMORY = 1;
  ACCESS_VOLATILE = 1;
  ACCESS_TBAA = 2;
  PASSING_IGNORE = 0;
  PASSING_DIRECT = 1;
  PASSING_SRET = 2;
  PASSING_BYVAL = 3;
  PASSING_COPY = 4;
  PASSING_OBJECT = 5;
  PASSING_INALLOCA = 6;
  CALL_CALLEE_DESTROYS = 1;
  CALL_IN_ARGUMENT_MEMORY = 2;
  CONVERSION_BYTES = 0;
  CONVERSION_SIGNED = 1;
  CONVERSION_UNSIGNED = 2;
  CONVERSION_FLOAT = 3;
  EXTENSION_NONE = 0;
  EXTENSION_SIGN = 1;
  EXTENSION_ZERO = 2;
  EXTENSION_UNDEFINED = 3;
  SPECIAL_IMPLICIT = 0;
  SPECIAL_DELETED = 1;
  SPECIAL_DEFAULTED = 2;
  SPECIAL_PROVIDED = 3;
  CLASS_POD = 1;
  CLASS_NOT_POD = 2;
  CLASS_TRIVIAL_ABI = 4;
  CLASS_EMPTY_BASES = 8;
  CLASS_VTORDISP_NEVER = 16;
  CLASS_VTORDISP_ALWAYS = 32;
  CLASS_EMPTY = 64;
  CLASS_POLYMORPHIC = 128;
  BASE_VIRTUAL = 1;
  BASE_PRIMARY = 2;
  BASE_VTORDISP = 4;
  VIRTUAL_PURE = 1;
  INHERITANCE_OF_CLASS = 0;
  INHERITANCE_SINGLE = 1;
  INHERITANCE_MULTIPLE = 2;
  INHERITANCE_VIRTUAL = 3;
  INHERITANCE_UNSPECIFIED = 4;
  COMPILER_PLATFORM = 0;
  COMPILER_GCC = 1;
  COMPILER_MSVC = 2;
  COMPILER_CLANG = 3;
  ORDER_NATIVE = 0;
  ORDER_LITTLE = 1;
  ORDER_BIG = 2;
  FLOAT_ABI_SOFT = 1;
  FLOAT_ABI_SINGLE = 2;
  FLOAT_ABI_HARD = 3;
  VECTOR_UNIT_SSE2 = 1;
  VECTOR_UNIT_AVX = 2;
  VECTOR_UNIT_AVX512 = 3;
  VECTOR_UNIT_Z13 = 4;
  DECLARATION_TYPEDEF = 0;
  DECLARATION_ENUM = 1;
  DECLARATION_RECORD = 2;
  DECLARATION_FUNCTION = 3;
  DECLARATION_VARIABLE = 4;
  DECLARATION_CONSTANT = 5;
  DECLARATION_MACRO = 6;
  INITIAL_INTEGER = 0;
  INITIAL_FLOAT = 1;
  INITIAL_BYTES = 2;
  INITIAL_ADDRESS = 3;
  INITIAL_NUMBER = 4;
  GLUE_CALL = 1;
  GLUE_ENTRY = 2;
  SETTING_MODULE_HEAD = 0;
  SETTING_MODULE_FLAGS = 1;
  SETTING_DEFINITION_ATTRIBUTES = 2;
  SETTING_DECLARATION_ATTRIBUTES = 3;
  SETTING_DECLARATION_LINKAGE = 4;
  SETTING_CALL_ATTRIBUTES = 5;
  STATUS_OK = 0;
  STATUS_INVALID = 1;
  STATUS_SYNTAX = 2;
  STATUS_NOT_FOUND = 3;
  STATUS_INCOMPLETE = 4;
  STATUS_UNSUPPORTED = 5;
  STATUS_LIMIT = 6;
  STATUS_OUT_OF_RANGE = 7;
  STATUS_IO = 8;
  STATUS_INTERNAL = 9;
  STATUS_AMBIGUOUS = 10;
  STATUS_NO_DEBUG_INFO = 11;
  CALL_POSITION_FUNCTION = 16_FFFFFFFF;
  SECTION_BODY = 0;
  SECTION_ALLOCAS = 1;
  SECTION_INTRINSICS = 2;
  FUNCTION_RETURNS_TWICE = 1;
  FUNCTION_NORETURN = 2;
  FUNCTION_WEAK = 4;
  FUNCTION_DLLIMPORT = 8;
  LLVM_VOID = 0;
  LLVM_INTEGER = 1;
  LLVM_HALF = 2;
  LLVM_BFLOAT = 3;
  LLVM_FLOAT = 4;
  LLVM_DOUBLE = 5;
  LLVM_X86_FP80 = 6;
  LLVM_FP128 = 7;
  LLVM_PPC_FP128 = 8;
  LLVM_POINTER = 9;
  LLVM_VECTOR = 10;
  LLVM_ARRAY = 11;
  LLVM_STRUCT = 12;
  LLVM_PACKED_STRUCT = 13;
  LLVM_RECORD = 14;
  LLVM_NAMED = 15;
  COVER_MEMBER = 0;
  COVER_HOLE = 1;
  COVER_DYNAMIC = 2;
  OP_LABEL = 0;
  OP_ALLOCA = 1;
  OP_LOAD = 2;
  OP_STORE = 3;
  OP_OFFSET = 4;
  OP_SELECT = 5;
  OP_EXTRACT = 6;
  OP_INSERT = 7;
  OP_BYTE_SWAP = 8;
  OP_MEMCPY = 9;
  OP_CALL = 10;
  OP_PHI = 11;
  OP_JUMP = 12;
  OP_BRANCH = 13;
  OP_RETURN = 14;
  OP_ATOMIC_LOAD = 15;
  OP_ATOMIC_STORE = 16;
  OP_INVOKE = 17;
  OP_FREEZE = 18;
  OP_ADD = 32;
  OP_SUB = 33;
  OP_MUL = 34;
  OP_AND = 35;
  OP_OR = 36;
  OP_XOR = 37;
  OP_SHL = 38;
  OP_LSHR = 39;
  OP_ASHR = 40;
  OP_TRUNC = 64;
  OP_ZEXT = 65;
  OP_SEXT = 66;
  OP_FPTRUNC = 67;
  OP_FPEXT = 68;
  OP_PTRTOINT = 69;
  OP_INTTOPTR = 70;
  OP_BITCAST = 71;
  OP_ADDRSPACECAST = 72;
  OP_ICMP_EQ = 96;
  OP_ICMP_NE = 97;
  OP_ICMP_ULE = 98;
  OP_ICMP_SLE = 99;
  OPERAND_INPUT = 0;
  OPERAND_RESULT = 1;
  OPERAND_INTEGER = 2;
  OPERAND_FLOAT = 3;
  OPERAND_ZERO = 4;
  OPERAND_POISON = 5;
  OPERAND_BYTES = 6;
  OPERAND_AGGREGATE = 7;
  OPERAND_OFFSET = 8;
  OPERAND_CAST = 9;
  WIDENING_NONE = 0;
  WIDENING_SIGN = 1;
  WIDENING_ZERO = 2;
  WIDENING_ONES = 3;
  WIDENING_FLOAT = 4;
  REPORT_TEXT = 0;
  REPORT_C = 1;
  REPORT_HTML = 2;
  REPORT_HTML_FRAGMENT = 3;
  SHOW_EXPANDED = 1;
  SHOW_REORDERED = 2;
  SHOW_LLVM = 4;
  SORT_DEFINITION = 0;
  SORT_NAME = 1;
  SORT_SIZE = 2;
  SORT_WASTE = 3;
  LISTING_CONTAINS = 1;
  LISTING_POINTS_TO = 2;
  LISTING_INCLUDED = 4;
  RECORD_PACKED = 1;
  RECORD_MS_STRUCT = 2;
  RECORD_GCC_STRUCT = 4;
  RECORD_TRANSPARENT = 8;
  RECORD_BY_ADDRESS = 16;
  RECORD_ALIGN_INFERRED = 32;
  RECORD_CLASS = 64;
  FIELD_BIT_FIELD = 1;
  FIELD_PACKED = 2;
  FIELD_BASE = 4;
  FIELD_DISCRIMINANT = 8;
  FIELD_NO_UNIQUE_ADDRESS = 16;
  FIELD_PROTECTED = 32;
  FIELD_PRIVATE = 64;
  FIELD_VIRTUAL_BASE = 128;
  FIELD_VTABLE_POINTER = 256;
  FIELD_VBTABLE_POINTER = 512;
  FIELD_VTORDISP = 1024;
  ELEMENT_VALUE = 0;
  ELEMENT_UNIT = 1;
  ELEMENT_PADDING = 2;
  INDEX_NONE = 16_FFFFFFFF;
  ROW_MEMBER = 0;
  ROW_GROUP = 1;
  ROW_HOLE = 2;
  ROW_VIRTUAL_BASE = 3;
  TYPE_VOID = 0;
  TYPE_BOOL = 1;
  TYPE_CHAR = 2;
  TYPE_SIGNED_CHAR = 3;
  TYPE_UNSIGNED_CHAR = 4;
  TYPE_SHORT = 5;
  TYPE_UNSIGNED_SHORT = 6;
  TYPE_INT = 7;
  TYPE_UNSIGNED_INT = 8;
  TYPE_LONG = 9;
  TYPE_UNSIGNED_LONG = 10;
  TYPE_LONG_LONG = 11;
  TYPE_UNSIGNED_LONG_LONG = 12;
  TYPE_INT128 = 13;
  TYPE_UNSIGNED_INT128 = 14;
  TYPE_FP16 = 15;
  TYPE_BFLOAT16 = 16;
  TYPE_FLOAT16 = 17;
  TYPE_FLOAT = 18;
  TYPE_DOUBLE = 19;
  TYPE_LONG_DOUBLE = 20;
  TYPE_FLOAT128 = 21;
  TYPE_NONE = 16_FFFFFFFF;
  KIND_VOID = 0;
  KIND_BOOL = 1;
  KIND_INTEGER = 2;
  KIND_BIT_INT = 3;
  KIND_FLOAT = 4;
  KIND_POINTER = 5;
  KIND_COMPLEX = 6;
  KIND_VECTOR = 7;
  KIND_ATOMIC = 8;
  KIND_ARRAY = 9;
  KIND_STRUCT = 10;
  KIND_UNION = 11;
  KIND_ENUM = 12;
  KIND_FUNCTION = 13;
  TRAIT_CONST = 1;
  TRAIT_VOLATILE = 2;
  TRAIT_COMPLETE = 4;
  TRAIT_SIGNED = 8;
  TRAIT_VARIADIC = 16;
  TRAIT_UNPROTOTYPED = 32;
  TRAIT_COLUMN_MAJOR = 64;
  TRAIT_LVALUE_REFERENCE = 128;
  TRAIT_RVALUE_REFERENCE = 256;
  TRAIT_MEMBER_POINTER = 512;
  TRAIT_METHOD = 1024;
  COUNT_FLEXIBLE = 16_FFFFFFFFFFFFFFFFL;
  CONVENTION_C = 0;
  CONVENTION_STDCALL = 1;
  CONVENTION_FASTCALL = 2;
  CONVENTION_MICROSOFT = 3;
  CONVENTION_SYSTEM_V = 4;
  CONVENTION_THISCALL = 5;
  CONVENTION_VECTORCALL = 6;
  CONVENTION_AAPCS = 7;
  CONVENTION_AAPCS_VFP = 8;
  CONVENTION_PRESERVE_MOST = 9;
  CONVENTION_PRESERVE_ALL = 10;
  CONVENTION_PRESERVE_NONE = 11;
  CONVENTION_KERNEL = 12;
  CONVENTION_REGPARM_0 = 16;
  CONVENTION_REGPARM_1 = 17;
  CONVENTION_REGPARM_2 = 18;
  CONVENTION_REGPARM_3 = 19;
  CONVENTION_STDCALL_REGPARM_0 = 20;
  CONVENTION_STDCALL_REGPARM_1 = 21;
  CONVENTION_STDCALL_REGPARM_2 = 22;
  CONVENTION_STDCALL_REGPARM_3 = 23;
  CONVENTION_OTHER = 16_FFFFFFFF;
  VARIABLE_THREAD_LOCAL = 1;
  VARIABLE_WEAK = 2;
  VARIABLE_DLLIMPORT = 4;

TYPE
  Builder = ADDRESS;
  CallPlan = ADDRESS;
  Constant = ADDRESS;
  Context = ADDRESS;
  Cover = ADDRESS;
  Debug = ADDRESS;
  Declarations = ADDRESS;
  Error = ADDRESS;
  Fragment = ADDRESS;
  Listing = ADDRESS;
  Llvm = ADDRESS;
  LlvmType = ADDRESS;
  Macro = ADDRESS;
  Metadata = ADDRESS;
  Namesakes = ADDRESS;
  Placement = ADDRESS;
  Rows = ADDRESS;
  Text = ADDRESS;
  VaArgPlan = ADDRESS;
  Status = Ctypes.unsigned_int;
  Type = Ctypes.unsigned_int;
  Operand = Ctypes.unsigned_int;
  SymbolLookup = PROCEDURE (user_data: ADDRESS; name: Ctypes.const_char_star): ADDRESS;

  Access = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(88, LONGINT);
    offset_bytes: Ctypes.unsigned_long_long := 0L;
    unit_bits: Ctypes.unsigned_long_long := 0L;
    shift_bits: Ctypes.unsigned_long_long := 0L;
    width_bits: Ctypes.unsigned_long_long := 0L;
    value_width_bits: Ctypes.unsigned_long_long := 0L;
    mask_low: Ctypes.unsigned_long_long := 0L;
    mask_high: Ctypes.unsigned_long_long := 0L;
    align_bytes: Ctypes.unsigned_long_long := 0L;
    value_kind: Ctypes.unsigned_int := 0;
    is_signed: Ctypes.unsigned_int := 0;
    byte_order: Ctypes.unsigned_int := 0;
    is_swapped: Ctypes.unsigned_int := 0;
  END;

  CallOptions = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(16 + 6 * BYTESIZE(ADDRESS), LONGINT);
    destination_align_bytes: Ctypes.unsigned_long_long := 0L;
    variadic_types: UNTRACED REF Type := NIL;
    variadic_count: Cstddef.size_t := 0;
    argument_align_bytes: UNTRACED REF Ctypes.unsigned_long_long := NIL;
    destination: ADDRESS := NIL;
    unwind_block: ADDRESS := NIL;
    argument_memory: ADDRESS := NIL;
  END;

  Initializer = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(48 + 4 * BYTESIZE(ADDRESS), LONGINT);
    offset_bits: Ctypes.unsigned_long_long := 0L;
    size_bits: Ctypes.unsigned_long_long := 0L;
    low: Ctypes.unsigned_long_long := 0L;
    high: Ctypes.unsigned_long_long := 0L;
    kind: Ctypes.unsigned_int := 0;
    symbol: Operand := 0;
    path: Ctypes.const_char_star := NIL;
    path_length_bytes: Cstddef.size_t := 0;
    data: ADDRESS := NIL;
    data_bytes: Cstddef.size_t := 0;
  END;

  AccessOptions = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(40 + 2 * BYTESIZE(ADDRESS), LONGINT);
    align_bytes: Ctypes.unsigned_long_long := 0L;
    offset_bits: Ctypes.unsigned_long_long := 0L;
    size_bits: Ctypes.unsigned_long_long := 0L;
    flags: Ctypes.unsigned_int := 0;
    reserved: Ctypes.unsigned_int := 0;
    index_values: UNTRACED REF ADDRESS := NIL;
    index_count: Cstddef.size_t := 0;
  END;

  CallInfo = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(40, LONGINT);
    llvm_convention: Ctypes.unsigned_int := 0;
    is_variadic: Ctypes.unsigned_int := 0;
    argument_count: Ctypes.unsigned_int := 0;
    fixed_argument_count: Ctypes.unsigned_int := 0;
    llvm_argument_count: Ctypes.unsigned_int := 0;
    fixed_llvm_argument_count: Ctypes.unsigned_int := 0;
    attribute_count: Ctypes.unsigned_int := 0;
    reserved: Ctypes.unsigned_int := 0;
  END;

  CallValue = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(72 + 2 * BYTESIZE(ADDRESS), LONGINT);
    size_bytes: Ctypes.unsigned_long_long := 0L;
    align_bytes: Ctypes.unsigned_long_long := 0L;
    memory_align_bytes: Ctypes.unsigned_long_long := 0L;
    value_type: Type := 0;
    passing: Ctypes.unsigned_int := 0;
    piece_count: Ctypes.unsigned_int := 0;
    llvm_position: Ctypes.unsigned_int := 0;
    padding_count: Ctypes.unsigned_int := 0;
    reserved: Ctypes.unsigned_int := 0;
    reason: Ctypes.const_char_star := NIL;
    reason_length_bytes: Cstddef.size_t := 0;
    memory_offset_bytes: Ctypes.unsigned_long_long := 0L;
    flags: Ctypes.unsigned_int := 0;
    reserved_2: Ctypes.unsigned_int := 0;
  END;

  CallPiece = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(40, LONGINT);
    offset_bytes: Ctypes.unsigned_long_long := 0L;
    size_bytes: Ctypes.unsigned_long_long := 0L;
    store_size_bytes: Ctypes.unsigned_long_long := 0L;
    conversion: Ctypes.unsigned_int := 0;
    extension: Ctypes.unsigned_int := 0;
  END;

  CallAttribute = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(24, LONGINT);
    align_bytes: Ctypes.unsigned_long_long := 0L;
    position: Ctypes.unsigned_int := 0;
    has_type: Ctypes.unsigned_int := 0;
  END;

  RecordSpec = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(32, LONGINT);
    align_bytes: Ctypes.unsigned_long_long := 0L;
    pack_bytes: Ctypes.unsigned_long_long := 0L;
    flags: Ctypes.unsigned_int := 0;
    reserved: Ctypes.unsigned_int := 0;
  END;

  BaseSpec = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(16, LONGINT);
    base_class: Type := 0;
    flags: Ctypes.unsigned_int := 0;
  END;

  VirtualFunction = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(16 + 2 * BYTESIZE(ADDRESS), LONGINT);
    flags: Ctypes.unsigned_int := 0;
    reserved: Ctypes.unsigned_int := 0;
    signature: Ctypes.const_char_star := NIL;
    signature_length_bytes: Cstddef.size_t := 0;
  END;

  ClassSpec = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(40 + 6 * BYTESIZE(ADDRESS), LONGINT);
    flags: Ctypes.unsigned_int := 0;
    default_constructor: Ctypes.unsigned_int := 0;
    copy_constructor: Ctypes.unsigned_int := 0;
    move_constructor: Ctypes.unsigned_int := 0;
    copy_assignment: Ctypes.unsigned_int := 0;
    move_assignment: Ctypes.unsigned_int := 0;
    class_destructor: Ctypes.unsigned_int := 0;
    other_constructors: Ctypes.unsigned_int := 0;
    attributes: UNTRACED REF RecordSpec := NIL;
    bases: UNTRACED REF BaseSpec := NIL;
    base_count: Cstddef.size_t := 0;
    virtual_functions: UNTRACED REF VirtualFunction := NIL;
    virtual_function_count: Cstddef.size_t := 0;
    reserved: Cstddef.size_t := 0;
  END;

  FieldSpec = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(32 + 2 * BYTESIZE(ADDRESS), LONGINT);
    width_bits: Ctypes.unsigned_long_long := 0L;
    align_bytes: Ctypes.unsigned_long_long := 0L;
    field_type: Type := 0;
    flags: Ctypes.unsigned_int := 0;
    name: Ctypes.const_char_star := NIL;
    name_length_bytes: Cstddef.size_t := 0;
  END;

  ClassInfo = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(72, LONGINT);
    data_size_bytes: Ctypes.unsigned_long_long := 0L;
    class_type: Type := 0;
    base_type: Type := 0;
    flags: Ctypes.unsigned_int := 0;
    base_count: Ctypes.unsigned_int := 0;
    virtual_base_count: Ctypes.unsigned_int := 0;
    virtual_function_count: Ctypes.unsigned_int := 0;
    default_constructor: Ctypes.unsigned_int := 0;
    copy_constructor: Ctypes.unsigned_int := 0;
    move_constructor: Ctypes.unsigned_int := 0;
    copy_assignment: Ctypes.unsigned_int := 0;
    move_assignment: Ctypes.unsigned_int := 0;
    class_destructor: Ctypes.unsigned_int := 0;
    other_constructors: Ctypes.unsigned_int := 0;
    reserved: Ctypes.unsigned_int := 0;
  END;

  BaseInfo = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(48, LONGINT);
    offset_bytes: Ctypes.unsigned_long_long := 0L;
    pointer_offset_bytes: Ctypes.unsigned_long_long := 0L;
    entry_offset_bytes: Ctypes.unsigned_long_long := 0L;
    entry_size_bytes: Ctypes.unsigned_long_long := 0L;
    base_class: Type := 0;
    flags: Ctypes.unsigned_int := 0;
  END;

  MemberPointerInfo = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(24, LONGINT);
    class_type: Type := 0;
    member_type: Type := 0;
    inheritance: Ctypes.unsigned_int := 0;
    reserved: Ctypes.unsigned_int := 0;
  END;

  ConstantInfo = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(56 + 2 * BYTESIZE(ADDRESS), LONGINT);
    value_low: Ctypes.unsigned_long_long := 0L;
    value_high: Ctypes.unsigned_long_long := 0L;
    binary64: Ctypes.unsigned_long_long := 0L;
    string_length: Ctypes.unsigned_long_long := 0L;
    code_unit_bytes: Ctypes.unsigned_int := 0;
    value_type: Type := 0;
    value_kind: Ctypes.unsigned_int := 0;
    relocation_count: Ctypes.unsigned_int := 0;
    data: ADDRESS := NIL;
    data_bytes: Cstddef.size_t := 0;
  END;

  RelocationInfo = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(24 + 2 * BYTESIZE(ADDRESS), LONGINT);
    offset_bytes: Ctypes.unsigned_long_long := 0L;
    addend_bytes: Ctypes.unsigned_long_long := 0L;
    name: Ctypes.const_char_star := NIL;
    reserved: Cstddef.size_t := 0;
  END;

  MacroInfo = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(16 + 4 * BYTESIZE(ADDRESS), LONGINT);
    is_constant: Ctypes.unsigned_int := 0;
    is_function_like: Ctypes.unsigned_int := 0;
    parameters: Ctypes.const_char_star := NIL;
    replacement: Ctypes.const_char_star := NIL;
    alias: Ctypes.const_char_star := NIL;
    reserved: Cstddef.size_t := 0;
  END;

  TargetOptions = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(32 + 2 * BYTESIZE(ADDRESS), LONGINT);
    compiler: Ctypes.unsigned_int := 0;
    llvm_version: Ctypes.unsigned_int := 0;
    float_abi: Ctypes.unsigned_int := 0;
    vector_unit: Ctypes.unsigned_int := 0;
    cflags: Ctypes.const_char_star := NIL;
    reserved: Cstddef.size_t := 0;
    compiler_version: Ctypes.unsigned_long_long := 0L;
  END;

  TargetInfo = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(32 + 4 * BYTESIZE(ADDRESS), LONGINT);
    pointer_size_bytes: Ctypes.unsigned_long_long := 0L;
    byte_order: Ctypes.unsigned_int := 0;
    llvm_version: Ctypes.unsigned_int := 0;
    triple: Ctypes.const_char_star := NIL;
    data_layout: Ctypes.const_char_star := NIL;
    llvm_features: Ctypes.const_char_star := NIL;
    llvm_abi_name: Ctypes.const_char_star := NIL;
    compiler: Ctypes.unsigned_int := 0;
    compiler_version: Ctypes.unsigned_int := 0;
  END;

  DebugOptions = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(8 + 2 * BYTESIZE(ADDRESS), LONGINT);
    directories: UNTRACED REF Ctypes.const_char_star := NIL;
    directory_count: Cstddef.size_t := 0;
  END;

  Namesake = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(24 + 4 * BYTESIZE(ADDRESS), LONGINT);
    size_bytes: Ctypes.unsigned_long_long := 0L;
    line: Ctypes.unsigned_int := 0;
    copy_count: Ctypes.unsigned_int := 0;
    name: Ctypes.const_char_star := NIL;
    file_name: Ctypes.const_char_star := NIL;
    unit_name: Ctypes.const_char_star := NIL;
    unit_name_length_bytes: Cstddef.size_t := 0;
  END;

  DeclarationInfo = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(32 + 2 * BYTESIZE(ADDRESS), LONGINT);
    kind: Ctypes.unsigned_int := 0;
    type_id: Type := 0;
    line: Ctypes.unsigned_int := 0;
    is_included: Ctypes.unsigned_int := 0;
    is_from_system_header: Ctypes.unsigned_int := 0;
    reserved: Ctypes.unsigned_int := 0;
    name: Ctypes.const_char_star := NIL;
    file_name: Ctypes.const_char_star := NIL;
  END;

  PreprocessorOptions = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(8 + 6 * BYTESIZE(ADDRESS), LONGINT);
    compiler_path: Ctypes.const_char_star := NIL;
    sysroot: Ctypes.const_char_star := NIL;
    include_directories: UNTRACED REF Ctypes.const_char_star := NIL;
    include_directory_count: Cstddef.size_t := 0;
    definitions: UNTRACED REF Ctypes.const_char_star := NIL;
    definition_count: Cstddef.size_t := 0;
  END;

  Place = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(32 + 2 * BYTESIZE(ADDRESS), LONGINT);
    offset_bits: Ctypes.unsigned_long_long := 0L;
    size_bits: Ctypes.unsigned_long_long := 0L;
    root_type: Type := 0;
    reserved: Ctypes.unsigned_int := 0;
    path: Ctypes.const_char_star := NIL;
    path_length_bytes: Cstddef.size_t := 0;
  END;

  Address = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(24, LONGINT);
    align_bytes: Ctypes.unsigned_long_long := 0L;
    pointer: Operand := 0;
    is_volatile: Ctypes.unsigned_int := 0;
  END;

  CallSite = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(16 + 10 * BYTESIZE(ADDRESS), LONGINT);
    function_type: Type := 0;
    callee: Operand := 0;
    arguments: UNTRACED REF Address := NIL;
    argument_count: Cstddef.size_t := 0;
    variadic_types: UNTRACED REF Type := NIL;
    variadic_count: Cstddef.size_t := 0;
    destination: UNTRACED REF Address := NIL;
    returned: UNTRACED REF Address := NIL;
    argument_values: UNTRACED REF Operand := NIL;
    returned_value: UNTRACED REF Operand := NIL;
    unwind_label: Ctypes.const_char_star := NIL;
    argument_memory: UNTRACED REF Address := NIL;
  END;

  Position = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(16 + 2 * BYTESIZE(ADDRESS), LONGINT);
    line: Ctypes.unsigned_int := 0;
    column: Ctypes.unsigned_int := 0;
    file_name: Ctypes.const_char_star := NIL;
    excerpt: Ctypes.const_char_star := NIL;
  END;

  FunctionInfo = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(24 + 4 * BYTESIZE(ADDRESS), LONGINT);
    function_type: Type := 0;
    is_static: Ctypes.unsigned_int := 0;
    name: Ctypes.const_char_star := NIL;
    asm_label: Ctypes.const_char_star := NIL;
    import_module: Ctypes.const_char_star := NIL;
    import_name: Ctypes.const_char_star := NIL;
    flags: Ctypes.unsigned_int := 0;
    has_symbol: Ctypes.unsigned_int := 0;
  END;

  LlvmNode = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(32 + 2 * BYTESIZE(ADDRESS), LONGINT);
    count: Ctypes.unsigned_long_long := 0L;
    kind: Ctypes.unsigned_int := 0;
    first_child: Ctypes.unsigned_int := 0;
    child_count: Ctypes.unsigned_int := 0;
    record_type: Type := 0;
    spelling: Ctypes.const_char_star := NIL;
    name: Ctypes.const_char_star := NIL;
  END;

  PlaceInfo = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(48, LONGINT);
    offset_bits: Ctypes.unsigned_long_long := 0L;
    size_bits: Ctypes.unsigned_long_long := 0L;
    gep_remainder_bytes: Ctypes.unsigned_long_long := 0L;
    member_type: Type := 0;
    gep_index_count: Ctypes.unsigned_int := 0;
    run_time_index_count: Ctypes.unsigned_int := 0;
    is_volatile: Ctypes.unsigned_int := 0;
  END;

  CoverItem = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(32 + 2 * BYTESIZE(ADDRESS), LONGINT);
    offset_bits: Ctypes.unsigned_long_long := 0L;
    size_bits: Ctypes.unsigned_long_long := 0L;
    member_type: Type := 0;
    kind: Ctypes.unsigned_int := 0;
    path: Ctypes.const_char_star := NIL;
    path_length_bytes: Cstddef.size_t := 0;
  END;

  Operation = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(72, LONGINT);
    align_bytes: Ctypes.unsigned_long_long := 0L;
    source_align_bytes: Ctypes.unsigned_long_long := 0L;
    size_bytes: Ctypes.unsigned_long_long := 0L;
    opcode: Ctypes.unsigned_int := 0;
    defined: Operand := 0;
    operand_count: Ctypes.unsigned_int := 0;
    block_count: Ctypes.unsigned_int := 0;
    index_count: Ctypes.unsigned_int := 0;
    is_volatile: Ctypes.unsigned_int := 0;
    llvm_convention: Ctypes.unsigned_int := 0;
    fixed_argument_count: Ctypes.unsigned_int := 0;
    attribute_count: Ctypes.unsigned_int := 0;
    reserved: Ctypes.unsigned_int := 0;
  END;

  OperandInfo = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(32 + 2 * BYTESIZE(ADDRESS), LONGINT);
    low: Ctypes.unsigned_long_long := 0L;
    high: Ctypes.unsigned_long_long := 0L;
    kind: Ctypes.unsigned_int := 0;
    part_count: Ctypes.unsigned_int := 0;
    data: ADDRESS := NIL;
    data_bytes: Cstddef.size_t := 0;
  END;

  PlacementInfo = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(56 + 2 * BYTESIZE(ADDRESS), LONGINT);
    stack_size_bytes: Ctypes.unsigned_long_long := 0L;
    stack_align_bytes: Ctypes.unsigned_long_long := 0L;
    callee_pops_bytes: Ctypes.unsigned_long_long := 0L;
    variadic_value: Ctypes.unsigned_long_long := 0L;
    argument_count: Ctypes.unsigned_int := 0;
    variadic_dwarf_register: Ctypes.unsigned_int := 0;
    returned_address_dwarf_register: Ctypes.unsigned_int := 0;
    reserved: Ctypes.unsigned_int := 0;
    variadic_register: Ctypes.const_char_star := NIL;
    returned_address_register: Ctypes.const_char_star := NIL;
  END;

  PlacementValue = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(32 + 2 * BYTESIZE(ADDRESS), LONGINT);
    size_bytes: Ctypes.unsigned_long_long := 0L;
    align_bytes: Ctypes.unsigned_long_long := 0L;
    value_type: Type := 0;
    location_count: Ctypes.unsigned_int := 0;
    reason: Ctypes.const_char_star := NIL;
    reason_length_bytes: Cstddef.size_t := 0;
  END;

  Location = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(64 + 2 * BYTESIZE(ADDRESS), LONGINT);
    offset_bytes: Ctypes.unsigned_long_long := 0L;
    size_bytes: Ctypes.unsigned_long_long := 0L;
    stack_offset_bytes: Ctypes.unsigned_long_long := 0L;
    address_align_bytes: Ctypes.unsigned_long_long := 0L;
    widened_size_bytes: Ctypes.unsigned_long_long := 0L;
    widening: Ctypes.unsigned_int := 0;
    dwarf_register: Ctypes.unsigned_int := 0;
    shift_bits: Ctypes.unsigned_int := 0;
    is_general_register: Ctypes.unsigned_int := 0;
    register_name: Ctypes.const_char_star := NIL;
    register_name_length_bytes: Cstddef.size_t := 0;
  END;

  ReportOptions = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(24, LONGINT);
    cache_line_bytes: Ctypes.unsigned_long_long := 0L;
    format: Ctypes.unsigned_int := 0;
    flags: Ctypes.unsigned_int := 0;
  END;

  Waste = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(32, LONGINT);
    hole_count: Ctypes.unsigned_long_long := 0L;
    hole_bits: Ctypes.unsigned_long_long := 0L;
    padding_bits: Ctypes.unsigned_long_long := 0L;
  END;

  ListingOptions = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(24 + 2 * BYTESIZE(ADDRESS), LONGINT);
    order: Ctypes.unsigned_int := 0;
    flags: Ctypes.unsigned_int := 0;
    contained_type: Type := 0;
    pointee_type: Type := 0;
    pattern: Ctypes.const_char_star := NIL;
    reserved: Cstddef.size_t := 0;
  END;

  ExplicitRecord = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(32, LONGINT);
    size_bytes: Ctypes.unsigned_long_long := 0L;
    align_bytes: Ctypes.unsigned_long_long := 0L;
    byte_order: Ctypes.unsigned_int := 0;
    flags: Ctypes.unsigned_int := 0;
  END;

  ExplicitField = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(40 + 2 * BYTESIZE(ADDRESS), LONGINT);
    offset_bits: Ctypes.unsigned_long_long := 0L;
    size_bits: Ctypes.unsigned_long_long := 0L;
    field_type: Type := 0;
    flags: Ctypes.unsigned_int := 0;
    variant: Ctypes.unsigned_int := 0;
    reserved: Ctypes.unsigned_int := 0;
    name: Ctypes.const_char_star := NIL;
    name_length_bytes: Cstddef.size_t := 0;
  END;

  RecordInfo = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(56 + 2 * BYTESIZE(ADDRESS), LONGINT);
    size_bytes: Ctypes.unsigned_long_long := 0L;
    align_bytes: Ctypes.unsigned_long_long := 0L;
    kind: Ctypes.unsigned_int := 0;
    field_count: Ctypes.unsigned_int := 0;
    element_count: Ctypes.unsigned_int := 0;
    byte_order: Ctypes.unsigned_int := 0;
    flags: Ctypes.unsigned_int := 0;
    line: Ctypes.unsigned_int := 0;
    virtual_base_count: Ctypes.unsigned_int := 0;
    reserved: Ctypes.unsigned_int := 0;
    file_name: Ctypes.const_char_star := NIL;
    file_name_length_bytes: Cstddef.size_t := 0;
  END;

  FieldInfo = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(48 + 2 * BYTESIZE(ADDRESS), LONGINT);
    offset_bits: Ctypes.unsigned_long_long := 0L;
    size_bits: Ctypes.unsigned_long_long := 0L;
    storage_offset_bits: Ctypes.unsigned_long_long := 0L;
    field_type: Type := 0;
    flags: Ctypes.unsigned_int := 0;
    llvm_index: Ctypes.unsigned_int := 0;
    variant: Ctypes.unsigned_int := 0;
    name: Ctypes.const_char_star := NIL;
    name_length_bytes: Cstddef.size_t := 0;
  END;

  ElementInfo = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(32, LONGINT);
    offset_bytes: Ctypes.unsigned_long_long := 0L;
    size_bytes: Ctypes.unsigned_long_long := 0L;
    kind: Ctypes.unsigned_int := 0;
    field_count: Ctypes.unsigned_int := 0;
  END;

  Row = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(32 + 4 * BYTESIZE(ADDRESS), LONGINT);
    offset_bits: Ctypes.unsigned_long_long := 0L;
    size_bits: Ctypes.unsigned_long_long := 0L;
    kind: Ctypes.unsigned_int := 0;
    depth: Ctypes.unsigned_int := 0;
    caption: Ctypes.const_char_star := NIL;
    caption_length_bytes: Cstddef.size_t := 0;
    type_name: Ctypes.const_char_star := NIL;
    type_name_length_bytes: Cstddef.size_t := 0;
  END;

  Enumerator = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(24 + 2 * BYTESIZE(ADDRESS), LONGINT);
    value_low: Ctypes.unsigned_long_long := 0L;
    value_high: Ctypes.unsigned_long_long := 0L;
    name: Ctypes.const_char_star := NIL;
    name_length_bytes: Cstddef.size_t := 0;
  END;

  TypeInfo = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(72, LONGINT);
    size_bytes: Ctypes.unsigned_long_long := 0L;
    align_bytes: Ctypes.unsigned_long_long := 0L;
    count: Ctypes.unsigned_long_long := 0L;
    width_bits: Ctypes.unsigned_long_long := 0L;
    stride_bits: Ctypes.unsigned_long_long := 0L;
    kind: Ctypes.unsigned_int := 0;
    traits: Ctypes.unsigned_int := 0;
    canonical_type: Type := 0;
    inner_type: Type := 0;
    aliased_type: Type := 0;
    convention: Ctypes.unsigned_int := 0;
  END;

  VaArgInfo = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(80, LONGINT);
    list_size_bytes: Ctypes.unsigned_long_long := 0L;
    list_align_bytes: Ctypes.unsigned_long_long := 0L;
    fetched_size_bytes: Ctypes.unsigned_long_long := 0L;
    stack_pointer_offset_bytes: Ctypes.unsigned_long_long := 0L;
    stack_round_bytes: Ctypes.unsigned_long_long := 0L;
    stack_align_bytes: Ctypes.unsigned_long_long := 0L;
    stack_size_bytes: Ctypes.unsigned_long_long := 0L;
    is_indirect: Ctypes.unsigned_int := 0;
    promotion: Ctypes.unsigned_int := 0;
    register_class_count: Ctypes.unsigned_int := 0;
    stack_part_count: Ctypes.unsigned_int := 0;
  END;

  VaArgRegisters = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(96, LONGINT);
    counter_offset_bytes: Ctypes.unsigned_long_long := 0L;
    counter_size_bytes: Ctypes.unsigned_long_long := 0L;
    area_offset_bytes: Ctypes.unsigned_long_long := 0L;
    round_to: Ctypes.long_long := 0L;
    last_room: Ctypes.long_long := 0L;
    step: Ctypes.long_long := 0L;
    scale: Ctypes.long_long := 0L;
    exhausted: Ctypes.long_long := 0L;
    sets_exhausted: Ctypes.unsigned_int := 0;
    is_float: Ctypes.unsigned_int := 0;
    register_count: Ctypes.unsigned_int := 0;
    part_count: Ctypes.unsigned_int := 0;
    is_address: Ctypes.unsigned_long_long := 0L;
  END;

  VaArgPart = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(32, LONGINT);
    source_offset_bytes: Ctypes.unsigned_long_long := 0L;
    offset_bytes: Ctypes.unsigned_long_long := 0L;
    size_bytes: Ctypes.unsigned_long_long := 0L;
  END;

  VariableInfo = RECORD
    struct_size: Ctypes.unsigned_long_long := VAL(24 + 2 * BYTESIZE(ADDRESS), LONGINT);
    value_type: Type := 0;
    flags: Ctypes.unsigned_int := 0;
    is_static: Ctypes.unsigned_int := 0;
    is_const: Ctypes.unsigned_int := 0;
    name: Ctypes.const_char_star := NIL;
    asm_label: Ctypes.const_char_star := NIL;
  END;

<* EXTERNAL abl_access_read_integer *>
PROCEDURE access_read_integer (
    READONLY plan: Access;
    buffer: ADDRESS;
    buffer_bytes: Cstddef.size_t;
    VAR low: Ctypes.unsigned_long_long;
    VAR high: Ctypes.unsigned_long_long;
    VAR error: Error): Status;

<* EXTERNAL abl_access_write_integer *>
PROCEDURE access_write_integer (
    READONLY plan: Access;
    buffer: ADDRESS;
    buffer_bytes: Cstddef.size_t;
    low: Ctypes.unsigned_long_long;
    high: Ctypes.unsigned_long_long;
    VAR error: Error): Status;

<* EXTERNAL abl_access_read_float *>
PROCEDURE access_read_float (
    READONLY plan: Access;
    buffer: ADDRESS;
    buffer_bytes: Cstddef.size_t;
    VAR binary64: Ctypes.unsigned_long_long;
    VAR error: Error): Status;

<* EXTERNAL abl_access_write_float *>
PROCEDURE access_write_float (
    READONLY plan: Access;
    buffer: ADDRESS;
    buffer_bytes: Cstddef.size_t;
    binary64: Ctypes.unsigned_long_long;
    VAR error: Error): Status;

<* EXTERNAL abl_access_read_bytes *>
PROCEDURE access_read_bytes (
    READONLY plan: Access;
    buffer: ADDRESS;
    buffer_bytes: Cstddef.size_t;
    data: ADDRESS;
    data_bytes: Cstddef.size_t;
    VAR error: Error): Status;

<* EXTERNAL abl_access_write_bytes *>
PROCEDURE access_write_bytes (
    READONLY plan: Access;
    buffer: ADDRESS;
    buffer_bytes: Cstddef.size_t;
    data: ADDRESS;
    data_bytes: Cstddef.size_t;
    VAR error: Error): Status;

<* EXTERNAL abl_builder_new *>
PROCEDURE builder_new (
    llvm: Llvm;
    context: Context;
    llvm_context: ADDRESS;
    llvm_builder: ADDRESS;
    VAR builder: Builder;
    VAR error: Error): Status;

<* EXTERNAL abl_builder_free *>
PROCEDURE builder_free (builder: Builder);

<* EXTERNAL abl_builder_get_type *>
PROCEDURE builder_get_type (builder: Builder; type_id: Type; VAR llvm_type: ADDRESS; VAR error: Error): Status;

<* EXTERNAL abl_builder_get_debug_type *>
PROCEDURE builder_get_debug_type (
    builder: Builder;
    llvm_debug_builder: ADDRESS;
    type_id: Type;
    VAR debug_type: ADDRESS;
    VAR error: Error): Status;

<* EXTERNAL abl_builder_get_tbaa_tag *>
PROCEDURE builder_get_tbaa_tag (
    builder: Builder;
    root_type: Type;
    path: Ctypes.const_char_star;
    VAR tbaa_tag: ADDRESS;
    VAR error: Error): Status;

<* EXTERNAL abl_builder_declare *>
PROCEDURE builder_declare (
    builder: Builder;
    llvm_module: ADDRESS;
    symbol: Ctypes.const_char_star;
    function_type: Type;
    VAR llvm_function: ADDRESS;
    VAR error: Error): Status;

<* EXTERNAL abl_builder_allocate *>
PROCEDURE builder_allocate (builder: Builder; type_id: Type; VAR address: ADDRESS; VAR error: Error): Status;

<* EXTERNAL abl_builder_get_instruction *>
PROCEDURE builder_get_instruction (builder: Builder; index: Ctypes.unsigned_int): ADDRESS;

<* EXTERNAL abl_builder_call *>
PROCEDURE builder_call (
    builder: Builder;
    function_type: Type;
    callee: ADDRESS;
    argument_values: UNTRACED REF ADDRESS;
    argument_count: Cstddef.size_t;
    READONLY options: CallOptions;
    VAR returned: ADDRESS;
    VAR error: Error): Status;

<* EXTERNAL abl_builder_add_attribute *>
PROCEDURE builder_add_attribute (
    builder: Builder;
    position: Ctypes.unsigned_int;
    llvm_attribute: ADDRESS;
    VAR error: Error): Status;

<* EXTERNAL abl_builder_prologue *>
PROCEDURE builder_prologue (
    builder: Builder;
    function_type: Type;
    flags: Ctypes.unsigned_int;
    parameter_values: UNTRACED REF ADDRESS;
    parameter_count: Cstddef.size_t;
    VAR error: Error): Status;

<* EXTERNAL abl_builder_allocate_result *>
PROCEDURE builder_allocate_result (
    builder: Builder;
    function_type: Type;
    VAR address: ADDRESS;
    VAR error: Error): Status;

<* EXTERNAL abl_builder_return *>
PROCEDURE builder_return (builder: Builder; function_type: Type; returned: ADDRESS; VAR error: Error): Status;

<* EXTERNAL abl_builder_va_arg *>
PROCEDURE builder_va_arg (
    builder: Builder;
    type_id: Type;
    convention: Ctypes.unsigned_int;
    list: ADDRESS;
    VAR fetched: ADDRESS;
    VAR error: Error): Status;

<* EXTERNAL abl_builder_va_start *>
PROCEDURE builder_va_start (builder: Builder; list: ADDRESS; VAR error: Error): Status;

<* EXTERNAL abl_builder_va_end *>
PROCEDURE builder_va_end (builder: Builder; list: ADDRESS; VAR error: Error): Status;

<* EXTERNAL abl_builder_to_argument *>
PROCEDURE builder_to_argument (
    builder: Builder;
    type_id: Type;
    address: ADDRESS;
    VAR argument: ADDRESS;
    VAR error: Error): Status;

<* EXTERNAL abl_builder_to_object *>
PROCEDURE builder_to_object (
    builder: Builder;
    type_id: Type;
    parameter: ADDRESS;
    VAR address: ADDRESS;
    VAR error: Error): Status;

<* EXTERNAL abl_builder_constant *>
PROCEDURE builder_constant (
    builder: Builder;
    type_id: Type;
    initializers: UNTRACED REF Initializer;
    count: Cstddef.size_t;
    symbol_values: UNTRACED REF ADDRESS;
    symbol_count: Cstddef.size_t;
    VAR made: ADDRESS;
    VAR error: Error): Status;

<* EXTERNAL abl_builder_define_variable *>
PROCEDURE builder_define_variable (
    builder: Builder;
    llvm_module: ADDRESS;
    variable_symbol: Ctypes.const_char_star;
    type_id: Type;
    initializers: UNTRACED REF Initializer;
    count: Cstddef.size_t;
    symbol_values: UNTRACED REF ADDRESS;
    symbol_count: Cstddef.size_t;
    VAR llvm_variable: ADDRESS;
    VAR error: Error): Status;

<* EXTERNAL abl_builder_load *>
PROCEDURE builder_load (
    builder: Builder;
    root_type: Type;
    path: Ctypes.const_char_star;
    base: ADDRESS;
    READONLY options: AccessOptions;
    VAR loaded: ADDRESS;
    VAR error: Error): Status;

<* EXTERNAL abl_builder_store *>
PROCEDURE builder_store (
    builder: Builder;
    root_type: Type;
    path: Ctypes.const_char_star;
    base: ADDRESS;
    READONLY options: AccessOptions;
    stored: ADDRESS;
    VAR error: Error): Status;

<* EXTERNAL abl_builder_address *>
PROCEDURE builder_address (
    builder: Builder;
    root_type: Type;
    path: Ctypes.const_char_star;
    base: ADDRESS;
    READONLY options: AccessOptions;
    VAR address: ADDRESS;
    VAR align_bytes: Ctypes.unsigned_long_long;
    VAR error: Error): Status;

<* EXTERNAL abl_builder_virtual_base *>
PROCEDURE builder_virtual_base (
    builder: Builder;
    class_type: Type;
    base_class: Type;
    derived: ADDRESS;
    VAR address: ADDRESS;
    VAR align_bytes: Ctypes.unsigned_long_long;
    VAR error: Error): Status;

<* EXTERNAL abl_builder_copy *>
PROCEDURE builder_copy (
    builder: Builder;
    root_type: Type;
    path: Ctypes.const_char_star;
    base: ADDRESS;
    READONLY options: AccessOptions;
    source: ADDRESS;
    source_align_bytes: Ctypes.unsigned_long_long;
    VAR error: Error): Status;

<* EXTERNAL abl_builder_extract *>
PROCEDURE builder_extract (
    builder: Builder;
    root_type: Type;
    path: Ctypes.const_char_star;
    whole: ADDRESS;
    READONLY options: AccessOptions;
    VAR extracted: ADDRESS;
    VAR error: Error): Status;

<* EXTERNAL abl_builder_insert *>
PROCEDURE builder_insert (
    builder: Builder;
    root_type: Type;
    path: Ctypes.const_char_star;
    whole: ADDRESS;
    READONLY options: AccessOptions;
    stored: ADDRESS;
    VAR changed: ADDRESS;
    VAR error: Error): Status;

<* EXTERNAL abl_call_plan_new *>
PROCEDURE call_plan_new (
    context: Context;
    function_type: Type;
    extra_types: UNTRACED REF Type;
    extra_count: Cstddef.size_t;
    VAR plan: CallPlan;
    VAR error: Error): Status;

<* EXTERNAL abl_call_plan_free *>
PROCEDURE call_plan_free (plan: CallPlan);

<* EXTERNAL abl_call_plan_get_info *>
PROCEDURE call_plan_get_info (plan: CallPlan; VAR info: CallInfo; VAR error: Error): Status;

<* EXTERNAL abl_call_plan_get_value *>
PROCEDURE call_plan_get_value (
    plan: CallPlan;
    position: Ctypes.unsigned_int;
    VAR info: CallValue;
    VAR error: Error): Status;

<* EXTERNAL abl_call_plan_get_piece *>
PROCEDURE call_plan_get_piece (
    plan: CallPlan;
    position: Ctypes.unsigned_int;
    index: Ctypes.unsigned_int;
    VAR info: CallPiece;
    VAR llvm_type: LlvmType;
    VAR error: Error): Status;

<* EXTERNAL abl_call_plan_get_llvm_type *>
PROCEDURE call_plan_get_llvm_type (
    plan: CallPlan;
    llvm_position: Ctypes.unsigned_int;
    VAR llvm_type: LlvmType;
    VAR error: Error): Status;

<* EXTERNAL abl_call_plan_get_attribute *>
PROCEDURE call_plan_get_attribute (
    plan: CallPlan;
    index: Ctypes.unsigned_int;
    VAR attribute: CallAttribute;
    VAR name: Text;
    VAR llvm_type: LlvmType;
    VAR error: Error): Status;

<* EXTERNAL abl_call_plan_get_declaration *>
PROCEDURE call_plan_get_declaration (
    plan: CallPlan;
    symbol: Ctypes.const_char_star;
    VAR declaration: Text;
    VAR error: Error): Status;

<* EXTERNAL abl_call_plan_get_definition_head *>
PROCEDURE call_plan_get_definition_head (
    plan: CallPlan;
    symbol: Ctypes.const_char_star;
    VAR head: Text;
    VAR error: Error): Status;

<* EXTERNAL abl_function_get_symbol *>
PROCEDURE function_get_symbol (
    context: Context;
    name: Ctypes.const_char_star;
    VAR symbol: Text;
    VAR error: Error): Status;

<* EXTERNAL abl_class_define *>
PROCEDURE class_define (
    context: Context;
    record_type: Type;
    READONLY spec: ClassSpec;
    fields: UNTRACED REF FieldSpec;
    count: Cstddef.size_t;
    VAR error: Error): Status;

<* EXTERNAL abl_class_make *>
PROCEDURE class_make (
    context: Context;
    kind: Ctypes.unsigned_int;
    tag: Ctypes.const_char_star;
    READONLY spec: ClassSpec;
    fields: UNTRACED REF FieldSpec;
    count: Cstddef.size_t;
    VAR made: Type;
    VAR error: Error): Status;

<* EXTERNAL abl_class_get_info *>
PROCEDURE class_get_info (context: Context; class_type: Type; VAR info: ClassInfo; VAR error: Error): Status;

<* EXTERNAL abl_class_get_base *>
PROCEDURE class_get_base (
    context: Context;
    class_type: Type;
    index: Ctypes.unsigned_int;
    VAR info: BaseInfo;
    VAR error: Error): Status;

<* EXTERNAL abl_class_get_virtual_base *>
PROCEDURE class_get_virtual_base (
    context: Context;
    class_type: Type;
    index: Ctypes.unsigned_int;
    VAR info: BaseInfo;
    VAR error: Error): Status;

<* EXTERNAL abl_class_get_virtual_function *>
PROCEDURE class_get_virtual_function (
    context: Context;
    class_type: Type;
    index: Ctypes.unsigned_int;
    VAR info: VirtualFunction;
    VAR error: Error): Status;

<* EXTERNAL abl_type_make_reference *>
PROCEDURE type_make_reference (
    context: Context;
    referent: Type;
    traits: Ctypes.unsigned_int;
    VAR made: Type;
    VAR error: Error): Status;

<* EXTERNAL abl_type_make_member_pointer *>
PROCEDURE type_make_member_pointer (
    context: Context;
    class_type: Type;
    member_type: Type;
    inheritance: Ctypes.unsigned_int;
    VAR made: Type;
    VAR error: Error): Status;

<* EXTERNAL abl_type_get_member_pointer *>
PROCEDURE type_get_member_pointer (
    context: Context;
    type_id: Type;
    VAR info: MemberPointerInfo;
    VAR error: Error): Status;

<* EXTERNAL abl_type_make_method *>
PROCEDURE type_make_method (
    context: Context;
    class_type: Type;
    function_type: Type;
    VAR made: Type;
    VAR error: Error): Status;

<* EXTERNAL abl_constant_find *>
PROCEDURE constant_find (
    context: Context;
    name: Ctypes.const_char_star;
    VAR constant_value: Constant;
    VAR error: Error): Status;

<* EXTERNAL abl_constant_evaluate *>
PROCEDURE constant_evaluate (
    context: Context;
    expression: Ctypes.const_char_star;
    VAR constant_value: Constant;
    VAR error: Error): Status;

<* EXTERNAL abl_constant_free *>
PROCEDURE constant_free (constant_value: Constant);

<* EXTERNAL abl_constant_get_info *>
PROCEDURE constant_get_info (constant_value: Constant; VAR info: ConstantInfo; VAR error: Error): Status;

<* EXTERNAL abl_constant_get_relocation *>
PROCEDURE constant_get_relocation (
    constant_value: Constant;
    index: Ctypes.unsigned_int;
    VAR info: RelocationInfo;
    VAR error: Error): Status;

<* EXTERNAL abl_constant_get_literal *>
PROCEDURE constant_get_literal (
    constant_value: Constant;
    index: Ctypes.unsigned_int;
    VAR literal: Constant;
    VAR error: Error): Status;

<* EXTERNAL abl_constant_write *>
PROCEDURE constant_write (context: Context; constant_value: Constant; VAR initializer: Text; VAR error: Error): Status;

<* EXTERNAL abl_macro_find *>
PROCEDURE macro_find (context: Context; name: Ctypes.const_char_star; VAR definition: Macro; VAR error: Error): Status;

<* EXTERNAL abl_macro_free *>
PROCEDURE macro_free (definition: Macro);

<* EXTERNAL abl_macro_get_info *>
PROCEDURE macro_get_info (definition: Macro; VAR info: MacroInfo; VAR error: Error): Status;

<* EXTERNAL abl_library_get_version *>
PROCEDURE library_get_version (): Ctypes.const_char_star;

<* EXTERNAL abl_target_get_count *>
PROCEDURE target_get_count (): Ctypes.unsigned_int;

<* EXTERNAL abl_target_get_triple *>
PROCEDURE target_get_triple (index: Ctypes.unsigned_int; VAR triple: Text; VAR error: Error): Status;

<* EXTERNAL abl_context_new *>
PROCEDURE context_new (
    triple: Ctypes.const_char_star;
    READONLY options: TargetOptions;
    VAR context: Context;
    VAR error: Error): Status;

<* EXTERNAL abl_context_free *>
PROCEDURE context_free (context: Context);

<* EXTERNAL abl_context_get_target *>
PROCEDURE context_get_target (context: Context; VAR info: TargetInfo; VAR error: Error): Status;

<* EXTERNAL abl_type_get_compiler *>
PROCEDURE type_get_compiler (
    context: Context;
    of_type: Type;
    VAR compiler: Ctypes.unsigned_int;
    VAR error: Error): Status;

<* EXTERNAL abl_context_get_warning_count *>
PROCEDURE context_get_warning_count (context: Context; VAR count: Ctypes.unsigned_int; VAR error: Error): Status;

<* EXTERNAL abl_context_get_warning *>
PROCEDURE context_get_warning (
    context: Context;
    index: Ctypes.unsigned_int;
    VAR warning: Error;
    VAR error: Error): Status;

<* EXTERNAL abl_context_get_record_count *>
PROCEDURE context_get_record_count (context: Context; VAR count: Ctypes.unsigned_int; VAR error: Error): Status;

<* EXTERNAL abl_context_get_record *>
PROCEDURE context_get_record (
    context: Context;
    index: Ctypes.unsigned_int;
    VAR record_type: Type;
    VAR error: Error): Status;

<* EXTERNAL abl_debug_new *>
PROCEDURE debug_new (
    path: Ctypes.const_char_star;
    READONLY options: DebugOptions;
    VAR debug: Debug;
    VAR error: Error): Status;

<* EXTERNAL abl_debug_get_triple *>
PROCEDURE debug_get_triple (debug: Debug): Ctypes.const_char_star;

<* EXTERNAL abl_debug_get_target_options *>
PROCEDURE debug_get_target_options (debug: Debug; VAR options: TargetOptions; VAR error: Error): Status;

<* EXTERNAL abl_debug_read_triple *>
PROCEDURE debug_read_triple (path: Ctypes.const_char_star; VAR triple: Text; VAR error: Error): Status;

<* EXTERNAL abl_debug_import_type *>
PROCEDURE debug_import_type (
    debug: Debug;
    context: Context;
    name: Ctypes.const_char_star;
    VAR found: Type;
    VAR error: Error): Status;

<* EXTERNAL abl_debug_import_records *>
PROCEDURE debug_import_records (debug: Debug; context: Context; VAR error: Error): Status;

<* EXTERNAL abl_debug_free *>
PROCEDURE debug_free (debug: Debug);

<* EXTERNAL abl_namesakes_new *>
PROCEDURE namesakes_new (
    debug: Debug;
    name: Ctypes.const_char_star;
    VAR namesakes: Namesakes;
    VAR error: Error): Status;

<* EXTERNAL abl_namesakes_get_count *>
PROCEDURE namesakes_get_count (namesakes: Namesakes): Ctypes.unsigned_int;

<* EXTERNAL abl_namesakes_get_item *>
PROCEDURE namesakes_get_item (
    namesakes: Namesakes;
    index: Ctypes.unsigned_int;
    VAR item: Namesake;
    VAR error: Error): Status;

<* EXTERNAL abl_namesakes_free *>
PROCEDURE namesakes_free (namesakes: Namesakes);

<* EXTERNAL abl_declarations_new *>
PROCEDURE declarations_new (context: Context; VAR declarations: Declarations; VAR error: Error): Status;

<* EXTERNAL abl_declarations_free *>
PROCEDURE declarations_free (declarations: Declarations);

<* EXTERNAL abl_declarations_get_count *>
PROCEDURE declarations_get_count (declarations: Declarations): Ctypes.unsigned_int;

<* EXTERNAL abl_declarations_get_item *>
PROCEDURE declarations_get_item (
    declarations: Declarations;
    index: Ctypes.unsigned_int;
    VAR info: DeclarationInfo;
    VAR error: Error): Status;

<* EXTERNAL abl_context_write_wrappers *>
PROCEDURE context_write_wrappers (
    context: Context;
    headers: UNTRACED REF Ctypes.const_char_star;
    header_count: Cstddef.size_t;
    function_names: UNTRACED REF Ctypes.const_char_star;
    function_count: Cstddef.size_t;
    VAR source: Text;
    VAR error: Error): Status;

<* EXTERNAL abl_context_use_wrappers *>
PROCEDURE context_use_wrappers (
    context: Context;
    function_names: UNTRACED REF Ctypes.const_char_star;
    function_count: Cstddef.size_t;
    VAR error: Error): Status;

<* EXTERNAL abl_context_parse_c *>
PROCEDURE context_parse_c (
    context: Context;
    source: Ctypes.const_char_star;
    length_bytes: Cstddef.size_t;
    file_name: Ctypes.const_char_star;
    VAR error: Error): Status;

<* EXTERNAL abl_context_preprocess_and_parse_c *>
PROCEDURE context_preprocess_and_parse_c (
    context: Context;
    source: Ctypes.const_char_star;
    length_bytes: Cstddef.size_t;
    file_name: Ctypes.const_char_star;
    READONLY options: PreprocessorOptions;
    VAR error: Error): Status;

<* EXTERNAL abl_target_read_c *>
PROCEDURE target_read_c (
    source: Ctypes.const_char_star;
    length_bytes: Cstddef.size_t;
    file_name: Ctypes.const_char_star;
    VAR triple: Text;
    VAR error: Error): Status;

<* EXTERNAL abl_context_write_llvm *>
PROCEDURE context_write_llvm (context: Context; VAR ir: Text; VAR error: Error): Status;

<* EXTERNAL abl_emit_load *>
PROCEDURE emit_load (
    context: Context;
    fragment: Fragment;
    READONLY place: Place;
    READONLY base: Address;
    indices: UNTRACED REF Operand;
    index_count: Cstddef.size_t;
    VAR loaded: Operand;
    VAR error: Error): Status;

<* EXTERNAL abl_emit_store *>
PROCEDURE emit_store (
    context: Context;
    fragment: Fragment;
    READONLY place: Place;
    READONLY base: Address;
    indices: UNTRACED REF Operand;
    index_count: Cstddef.size_t;
    stored: Operand;
    VAR error: Error): Status;

<* EXTERNAL abl_emit_virtual_base *>
PROCEDURE emit_virtual_base (
    context: Context;
    fragment: Fragment;
    class_type: Type;
    base_class: Type;
    READONLY derived: Address;
    VAR address: Address;
    VAR error: Error): Status;

<* EXTERNAL abl_emit_address *>
PROCEDURE emit_address (
    context: Context;
    fragment: Fragment;
    READONLY place: Place;
    READONLY base: Address;
    indices: UNTRACED REF Operand;
    index_count: Cstddef.size_t;
    VAR address: Address;
    VAR error: Error): Status;

<* EXTERNAL abl_emit_copy_from *>
PROCEDURE emit_copy_from (
    context: Context;
    fragment: Fragment;
    READONLY place: Place;
    READONLY base: Address;
    indices: UNTRACED REF Operand;
    index_count: Cstddef.size_t;
    READONLY destination: Address;
    VAR error: Error): Status;

<* EXTERNAL abl_emit_copy_to *>
PROCEDURE emit_copy_to (
    context: Context;
    fragment: Fragment;
    READONLY place: Place;
    READONLY base: Address;
    indices: UNTRACED REF Operand;
    index_count: Cstddef.size_t;
    READONLY source: Address;
    VAR error: Error): Status;

<* EXTERNAL abl_emit_constant *>
PROCEDURE emit_constant (
    context: Context;
    fragment: Fragment;
    type_id: Type;
    initializers: UNTRACED REF Initializer;
    count: Cstddef.size_t;
    VAR made: Operand;
    VAR error: Error): Status;

<* EXTERNAL abl_context_write_accessors *>
PROCEDURE context_write_accessors (
    context: Context;
    record_types: UNTRACED REF Type;
    count: Cstddef.size_t;
    VAR ir: Text;
    VAR error: Error): Status;

<* EXTERNAL abl_emit_call *>
PROCEDURE emit_call (context: Context; fragment: Fragment; READONLY site: CallSite; VAR error: Error): Status;

<* EXTERNAL abl_emit_prologue *>
PROCEDURE emit_prologue (
    context: Context;
    fragment: Fragment;
    function_type: Type;
    ir_arguments: UNTRACED REF Operand;
    ir_argument_count: Cstddef.size_t;
    pointers: UNTRACED REF Operand;
    pointer_count: Cstddef.size_t;
    VAR error: Error): Status;

<* EXTERNAL abl_emit_return *>
PROCEDURE emit_return (
    context: Context;
    fragment: Fragment;
    function_type: Type;
    first_ir_argument: Operand;
    source: UNTRACED REF Address;
    VAR error: Error): Status;

<* EXTERNAL abl_emit_va_arg *>
PROCEDURE emit_va_arg (
    context: Context;
    fragment: Fragment;
    type_id: Type;
    convention: Ctypes.unsigned_int;
    READONLY list: Address;
    VAR fetched: Address;
    VAR error: Error): Status;

<* EXTERNAL abl_type_write_call_types *>
PROCEDURE type_write_call_types (
    context: Context;
    function_type: Type;
    variadic_types: UNTRACED REF Type;
    variadic_count: Cstddef.size_t;
    VAR ir: Text;
    VAR error: Error): Status;

<* EXTERNAL abl_context_write_setting *>
PROCEDURE context_write_setting (
    context: Context;
    setting: Ctypes.unsigned_int;
    symbol: Ctypes.const_char_star;
    VAR ir: Text;
    VAR error: Error): Status;

<* EXTERNAL abl_context_write_glue *>
PROCEDURE context_write_glue (
    context: Context;
    function_names: UNTRACED REF Ctypes.const_char_star;
    count: Cstddef.size_t;
    flags: Ctypes.unsigned_int;
    VAR ir: Text;
    VAR error: Error): Status;

<* EXTERNAL abl_emit_prologue_values *>
PROCEDURE emit_prologue_values (
    context: Context;
    fragment: Fragment;
    function_type: Type;
    ir_arguments: UNTRACED REF Operand;
    ir_argument_count: Cstddef.size_t;
    parameter_values: UNTRACED REF Operand;
    parameter_count: Cstddef.size_t;
    VAR error: Error): Status;

<* EXTERNAL abl_emit_return_value *>
PROCEDURE emit_return_value (
    context: Context;
    fragment: Fragment;
    function_type: Type;
    ir_arguments: UNTRACED REF Operand;
    ir_argument_count: Cstddef.size_t;
    returned: Operand;
    VAR error: Error): Status;

<* EXTERNAL abl_emit_extract *>
PROCEDURE emit_extract (
    context: Context;
    fragment: Fragment;
    READONLY place: Place;
    whole: Operand;
    indices: UNTRACED REF Operand;
    index_count: Cstddef.size_t;
    VAR extracted: Operand;
    VAR error: Error): Status;

<* EXTERNAL abl_emit_insert *>
PROCEDURE emit_insert (
    context: Context;
    fragment: Fragment;
    READONLY place: Place;
    whole: Operand;
    indices: UNTRACED REF Operand;
    index_count: Cstddef.size_t;
    stored: Operand;
    VAR changed: Operand;
    VAR error: Error): Status;

<* EXTERNAL abl_error_keep_first *>
PROCEDURE error_keep_first (VAR error: Error): UNTRACED REF Error;

<* EXTERNAL abl_error_get_status *>
PROCEDURE error_get_status (error: Error): Status;

<* EXTERNAL abl_error_get_message *>
PROCEDURE error_get_message (error: Error): Ctypes.const_char_star;

<* EXTERNAL abl_error_get_position *>
PROCEDURE error_get_position (error: Error; VAR position: Position): Status;

<* EXTERNAL abl_error_free *>
PROCEDURE error_free (error: Error);

<* EXTERNAL abl_fragment_new *>
PROCEDURE fragment_new (prefix: Ctypes.const_char_star; VAR fragment: Fragment; VAR error: Error): Status;

<* EXTERNAL abl_fragment_free *>
PROCEDURE fragment_free (fragment: Fragment);

<* EXTERNAL abl_fragment_add_input *>
PROCEDURE fragment_add_input (
    fragment: Fragment;
    spelling: Ctypes.const_char_star;
    VAR operand: Operand;
    VAR error: Error): Status;

<* EXTERNAL abl_fragment_get_instruction *>
PROCEDURE fragment_get_instruction (fragment: Fragment; index: Ctypes.unsigned_int): Operand;

<* EXTERNAL abl_fragment_add_attributes *>
PROCEDURE fragment_add_attributes (
    fragment: Fragment;
    position: Ctypes.unsigned_int;
    attributes: Ctypes.const_char_star;
    VAR error: Error): Status;

<* EXTERNAL abl_fragment_add_metadata *>
PROCEDURE fragment_add_metadata (fragment: Fragment; attachment: Ctypes.const_char_star; VAR error: Error): Status;

<* EXTERNAL abl_fragment_write *>
PROCEDURE fragment_write (fragment: Fragment; section: Ctypes.unsigned_int; VAR ir: Text; VAR error: Error): Status;

<* EXTERNAL abl_fragment_write_operand *>
PROCEDURE fragment_write_operand (
    fragment: Fragment;
    operand: Operand;
    with_type: Ctypes.unsigned_int;
    VAR ir: Text;
    VAR error: Error): Status;

<* EXTERNAL abl_function_declare *>
PROCEDURE function_declare (
    context: Context;
    name: Ctypes.const_char_star;
    function_type: Type;
    asm_label: Ctypes.const_char_star;
    VAR error: Error): Status;

<* EXTERNAL abl_function_set_flags *>
PROCEDURE function_set_flags (
    context: Context;
    name: Ctypes.const_char_star;
    flags: Ctypes.unsigned_int;
    VAR error: Error): Status;

<* EXTERNAL abl_function_set_import *>
PROCEDURE function_set_import (
    context: Context;
    name: Ctypes.const_char_star;
    import_module: Ctypes.const_char_star;
    import_name: Ctypes.const_char_star;
    VAR error: Error): Status;

<* EXTERNAL abl_context_get_function_count *>
PROCEDURE context_get_function_count (context: Context; VAR count: Ctypes.unsigned_int; VAR error: Error): Status;

<* EXTERNAL abl_context_get_function *>
PROCEDURE context_get_function (
    context: Context;
    index: Ctypes.unsigned_int;
    VAR info: FunctionInfo;
    VAR error: Error): Status;

<* EXTERNAL abl_function_find *>
PROCEDURE function_find (
    context: Context;
    name: Ctypes.const_char_star;
    VAR info: FunctionInfo;
    VAR error: Error): Status;

<* EXTERNAL abl_function_get_parameter_name *>
PROCEDURE function_get_parameter_name (
    context: Context;
    function_name: Ctypes.const_char_star;
    index: Ctypes.unsigned_int;
    VAR name: Ctypes.const_char_star;
    VAR error: Error): Status;

<* EXTERNAL abl_context_parse_json *>
PROCEDURE context_parse_json (
    context: Context;
    source: Ctypes.const_char_star;
    length_bytes: Cstddef.size_t;
    file_name: Ctypes.const_char_star;
    VAR error: Error): Status;

<* EXTERNAL abl_target_read_json *>
PROCEDURE target_read_json (
    source: Ctypes.const_char_star;
    length_bytes: Cstddef.size_t;
    file_name: Ctypes.const_char_star;
    VAR triple: Text;
    VAR options: TargetOptions;
    VAR error: Error): Status;

<* EXTERNAL abl_context_write_json *>
PROCEDURE context_write_json (context: Context; VAR json: Text; VAR error: Error): Status;

<* EXTERNAL abl_context_write_json_of *>
PROCEDURE context_write_json_of (
    context: Context;
    record_types: UNTRACED REF Type;
    record_count: Cstddef.size_t;
    function_names: UNTRACED REF Ctypes.const_char_star;
    function_count: Cstddef.size_t;
    VAR json: Text;
    VAR error: Error): Status;

<* EXTERNAL abl_context_describe_json *>
PROCEDURE context_describe_json (context: Context; VAR json: Text; VAR error: Error): Status;

<* EXTERNAL abl_llvm_type_new *>
PROCEDURE llvm_type_new (context: Context; type_id: Type; VAR llvm_type: LlvmType; VAR error: Error): Status;

<* EXTERNAL abl_llvm_type_new_body *>
PROCEDURE llvm_type_new_body (context: Context; record_type: Type; VAR llvm_type: LlvmType; VAR error: Error): Status;

<* EXTERNAL abl_llvm_type_get_spelling *>
PROCEDURE llvm_type_get_spelling (llvm_type: LlvmType): Ctypes.const_char_star;

<* EXTERNAL abl_llvm_type_get_node *>
PROCEDURE llvm_type_get_node (
    llvm_type: LlvmType;
    index: Ctypes.unsigned_int;
    VAR node: LlvmNode;
    VAR error: Error): Status;

<* EXTERNAL abl_llvm_type_free *>
PROCEDURE llvm_type_free (llvm_type: LlvmType);

<* EXTERNAL abl_place_find *>
PROCEDURE place_find (
    context: Context;
    READONLY place: Place;
    VAR info: PlaceInfo;
    VAR plan: Access;
    gep_indices: UNTRACED REF Ctypes.unsigned_long_long;
    gep_capacity: Cstddef.size_t;
    VAR error: Error): Status;

<* EXTERNAL abl_place_get_volatile_access *>
PROCEDURE place_get_volatile_access (
    context: Context;
    READONLY place: Place;
    VAR plan: Access;
    VAR error: Error): Status;

<* EXTERNAL abl_cover_new *>
PROCEDURE cover_new (
    context: Context;
    root_type: Type;
    offset_bits: Ctypes.unsigned_long_long;
    size_bits: Ctypes.unsigned_long_long;
    VAR cover: Cover;
    VAR error: Error): Status;

<* EXTERNAL abl_cover_new_holes *>
PROCEDURE cover_new_holes (context: Context; record_type: Type; VAR cover: Cover; VAR error: Error): Status;

<* EXTERNAL abl_cover_get_count *>
PROCEDURE cover_get_count (cover: Cover): Ctypes.unsigned_int;

<* EXTERNAL abl_cover_get_item *>
PROCEDURE cover_get_item (
    cover: Cover;
    index: Ctypes.unsigned_int;
    VAR item: CoverItem;
    VAR plan: Access;
    VAR error: Error): Status;

<* EXTERNAL abl_cover_free *>
PROCEDURE cover_free (cover: Cover);

<* EXTERNAL abl_metadata_new *>
PROCEDURE metadata_new (
    context: Context;
    first_number: Ctypes.unsigned_int;
    VAR metadata: Metadata;
    VAR error: Error): Status;

<* EXTERNAL abl_metadata_free *>
PROCEDURE metadata_free (metadata: Metadata);

<* EXTERNAL abl_metadata_add_debug_type *>
PROCEDURE metadata_add_debug_type (
    metadata: Metadata;
    type_id: Type;
    VAR number: Ctypes.unsigned_int;
    VAR error: Error): Status;

<* EXTERNAL abl_metadata_add_tbaa_tag *>
PROCEDURE metadata_add_tbaa_tag (
    metadata: Metadata;
    READONLY place: Place;
    VAR number: Ctypes.unsigned_int;
    VAR error: Error): Status;

<* EXTERNAL abl_metadata_write *>
PROCEDURE metadata_write (metadata: Metadata; VAR ir: Text; VAR error: Error): Status;

<* EXTERNAL abl_llvm_new *>
PROCEDURE llvm_new (library_path: Ctypes.const_char_star; VAR llvm: Llvm; VAR error: Error): Status;

<* EXTERNAL abl_llvm_new_with_lookup *>
PROCEDURE llvm_new_with_lookup (lookup: SymbolLookup; user_data: ADDRESS; VAR llvm: Llvm; VAR error: Error): Status;

<* EXTERNAL abl_llvm_free *>
PROCEDURE llvm_free (llvm: Llvm);

<* EXTERNAL abl_llvm_get_version *>
PROCEDURE llvm_get_version (llvm: Llvm): Ctypes.unsigned_int;

<* EXTERNAL abl_llvm_get_type *>
PROCEDURE llvm_get_type (
    llvm: Llvm;
    context: Context;
    llvm_context: ADDRESS;
    type_id: Type;
    VAR llvm_type: ADDRESS;
    VAR error: Error): Status;

<* EXTERNAL abl_llvm_configure_module *>
PROCEDURE llvm_configure_module (llvm: Llvm; context: Context; llvm_module: ADDRESS; VAR error: Error): Status;

<* EXTERNAL abl_llvm_declare_function *>
PROCEDURE llvm_declare_function (
    llvm: Llvm;
    context: Context;
    llvm_module: ADDRESS;
    symbol: Ctypes.const_char_star;
    function_type: Type;
    VAR llvm_function: ADDRESS;
    VAR error: Error): Status;

<* EXTERNAL abl_llvm_declare_variable *>
PROCEDURE llvm_declare_variable (
    llvm: Llvm;
    context: Context;
    llvm_module: ADDRESS;
    name: Ctypes.const_char_star;
    VAR llvm_global: ADDRESS;
    VAR error: Error): Status;

<* EXTERNAL abl_llvm_build_fragment *>
PROCEDURE llvm_build_fragment (
    llvm: Llvm;
    context: Context;
    llvm_context: ADDRESS;
    llvm_builder: ADDRESS;
    fragment: Fragment;
    inputs: UNTRACED REF ADDRESS;
    input_count: Cstddef.size_t;
    wanted: UNTRACED REF Operand;
    llvm_values: UNTRACED REF ADDRESS;
    wanted_count: Cstddef.size_t;
    VAR error: Error): Status;

<* EXTERNAL abl_llvm_rewrite_module *>
PROCEDURE llvm_rewrite_module (llvm: Llvm; context: Context; llvm_module: ADDRESS; VAR error: Error): Status;

<* EXTERNAL abl_fragment_get_operation_count *>
PROCEDURE fragment_get_operation_count (fragment: Fragment): Ctypes.unsigned_int;

<* EXTERNAL abl_fragment_get_operand_count *>
PROCEDURE fragment_get_operand_count (fragment: Fragment): Ctypes.unsigned_int;

<* EXTERNAL abl_fragment_get_block_count *>
PROCEDURE fragment_get_block_count (fragment: Fragment): Ctypes.unsigned_int;

<* EXTERNAL abl_fragment_get_operation *>
PROCEDURE fragment_get_operation (
    fragment: Fragment;
    index: Ctypes.unsigned_int;
    VAR operation: Operation;
    VAR error: Error): Status;

<* EXTERNAL abl_fragment_get_item *>
PROCEDURE fragment_get_item (
    fragment: Fragment;
    operation_index: Ctypes.unsigned_int;
    index: Ctypes.unsigned_int;
    VAR item: Ctypes.unsigned_int;
    VAR error: Error): Status;

<* EXTERNAL abl_fragment_get_allocated_type *>
PROCEDURE fragment_get_allocated_type (
    fragment: Fragment;
    operation_index: Ctypes.unsigned_int;
    VAR llvm_type: LlvmType;
    VAR error: Error): Status;

<* EXTERNAL abl_fragment_get_attribute *>
PROCEDURE fragment_get_attribute (
    fragment: Fragment;
    operation_index: Ctypes.unsigned_int;
    index: Ctypes.unsigned_int;
    VAR attribute: CallAttribute;
    VAR name: Text;
    VAR llvm_type: LlvmType;
    VAR error: Error): Status;

<* EXTERNAL abl_fragment_get_operand *>
PROCEDURE fragment_get_operand (fragment: Fragment; operand: Operand; VAR info: OperandInfo; VAR error: Error): Status;

<* EXTERNAL abl_fragment_get_part *>
PROCEDURE fragment_get_part (
    fragment: Fragment;
    operand: Operand;
    index: Ctypes.unsigned_int;
    VAR part: Operand;
    VAR error: Error): Status;

<* EXTERNAL abl_fragment_get_operand_type *>
PROCEDURE fragment_get_operand_type (
    fragment: Fragment;
    operand: Operand;
    VAR llvm_type: LlvmType;
    VAR error: Error): Status;

<* EXTERNAL abl_placement_new *>
PROCEDURE placement_new (
    context: Context;
    function_type: Type;
    extra_types: UNTRACED REF Type;
    extra_count: Cstddef.size_t;
    VAR placement: Placement;
    VAR error: Error): Status;

<* EXTERNAL abl_placement_free *>
PROCEDURE placement_free (placement: Placement);

<* EXTERNAL abl_placement_get_info *>
PROCEDURE placement_get_info (placement: Placement; VAR info: PlacementInfo; VAR error: Error): Status;

<* EXTERNAL abl_placement_get_value *>
PROCEDURE placement_get_value (
    placement: Placement;
    position: Ctypes.unsigned_int;
    VAR info: PlacementValue;
    VAR error: Error): Status;

<* EXTERNAL abl_placement_get_location *>
PROCEDURE placement_get_location (
    placement: Placement;
    position: Ctypes.unsigned_int;
    index: Ctypes.unsigned_int;
    VAR info: Location;
    VAR error: Error): Status;

<* EXTERNAL abl_context_write_report *>
PROCEDURE context_write_report (
    context: Context;
    record_types: UNTRACED REF Type;
    record_count: Cstddef.size_t;
    READONLY options: ReportOptions;
    VAR report: Text;
    VAR error: Error): Status;

<* EXTERNAL abl_record_get_waste *>
PROCEDURE record_get_waste (context: Context; record_type: Type; VAR waste: Waste; VAR error: Error): Status;

<* EXTERNAL abl_record_reorder *>
PROCEDURE record_reorder (
    context: Context;
    record_type: Type;
    field_indices: UNTRACED REF Ctypes.unsigned_int;
    offsets_bits: UNTRACED REF Ctypes.unsigned_long_long;
    field_count: Cstddef.size_t;
    VAR size_bytes: Ctypes.unsigned_long_long;
    VAR error: Error): Status;

<* EXTERNAL abl_listing_new *>
PROCEDURE listing_new (
    context: Context;
    READONLY options: ListingOptions;
    VAR listing: Listing;
    VAR error: Error): Status;

<* EXTERNAL abl_listing_get_count *>
PROCEDURE listing_get_count (listing: Listing): Ctypes.unsigned_int;

<* EXTERNAL abl_listing_get_record *>
PROCEDURE listing_get_record (
    listing: Listing;
    index: Ctypes.unsigned_int;
    VAR record_type: Type;
    VAR error: Error): Status;

<* EXTERNAL abl_listing_write *>
PROCEDURE listing_write (listing: Listing; VAR table: Text; VAR error: Error): Status;

<* EXTERNAL abl_listing_free *>
PROCEDURE listing_free (listing: Listing);

<* EXTERNAL abl_record_declare *>
PROCEDURE record_declare (
    context: Context;
    kind: Ctypes.unsigned_int;
    tag: Ctypes.const_char_star;
    VAR made: Type;
    VAR error: Error): Status;

<* EXTERNAL abl_record_define *>
PROCEDURE record_define (
    context: Context;
    record_type: Type;
    READONLY spec: RecordSpec;
    fields: UNTRACED REF FieldSpec;
    count: Cstddef.size_t;
    VAR error: Error): Status;

<* EXTERNAL abl_record_define_explicit *>
PROCEDURE record_define_explicit (
    context: Context;
    record_type: Type;
    READONLY spec: ExplicitRecord;
    fields: UNTRACED REF ExplicitField;
    count: Cstddef.size_t;
    VAR error: Error): Status;

<* EXTERNAL abl_record_make *>
PROCEDURE record_make (
    context: Context;
    kind: Ctypes.unsigned_int;
    tag: Ctypes.const_char_star;
    READONLY spec: RecordSpec;
    fields: UNTRACED REF FieldSpec;
    count: Cstddef.size_t;
    VAR made: Type;
    VAR error: Error): Status;

<* EXTERNAL abl_record_make_explicit *>
PROCEDURE record_make_explicit (
    context: Context;
    kind: Ctypes.unsigned_int;
    tag: Ctypes.const_char_star;
    READONLY spec: ExplicitRecord;
    fields: UNTRACED REF ExplicitField;
    count: Cstddef.size_t;
    VAR made: Type;
    VAR error: Error): Status;

<* EXTERNAL abl_record_get_info *>
PROCEDURE record_get_info (context: Context; record_type: Type; VAR info: RecordInfo; VAR error: Error): Status;

<* EXTERNAL abl_record_get_field *>
PROCEDURE record_get_field (
    context: Context;
    record_type: Type;
    index: Ctypes.unsigned_int;
    VAR info: FieldInfo;
    VAR plan: Access;
    VAR error: Error): Status;

<* EXTERNAL abl_record_get_virtual_base *>
PROCEDURE record_get_virtual_base (
    context: Context;
    record_type: Type;
    index: Ctypes.unsigned_int;
    VAR found: Type;
    VAR error: Error): Status;

<* EXTERNAL abl_record_get_element *>
PROCEDURE record_get_element (
    context: Context;
    record_type: Type;
    llvm_index: Ctypes.unsigned_int;
    VAR info: ElementInfo;
    VAR error: Error): Status;

<* EXTERNAL abl_record_get_element_field *>
PROCEDURE record_get_element_field (
    context: Context;
    record_type: Type;
    llvm_index: Ctypes.unsigned_int;
    index: Ctypes.unsigned_int;
    VAR field_index: Ctypes.unsigned_int;
    VAR error: Error): Status;

<* EXTERNAL abl_rows_new *>
PROCEDURE rows_new (context: Context; record_type: Type; VAR rows: Rows; VAR error: Error): Status;

<* EXTERNAL abl_rows_new_at *>
PROCEDURE rows_new_at (
    context: Context;
    root_type: Type;
    offset: Ctypes.const_char_star;
    VAR rows: Rows;
    VAR error: Error): Status;

<* EXTERNAL abl_rows_get_count *>
PROCEDURE rows_get_count (rows: Rows): Ctypes.unsigned_int;

<* EXTERNAL abl_rows_get_row *>
PROCEDURE rows_get_row (rows: Rows; index: Ctypes.unsigned_int; VAR row: Row; VAR error: Error): Status;

<* EXTERNAL abl_rows_free *>
PROCEDURE rows_free (rows: Rows);

<* EXTERNAL abl_text_get_data *>
PROCEDURE text_get_data (contents: Text): Ctypes.const_char_star;

<* EXTERNAL abl_text_get_length_bytes *>
PROCEDURE text_get_length_bytes (contents: Text): Cstddef.size_t;

<* EXTERNAL abl_text_free *>
PROCEDURE text_free (contents: Text);

<* EXTERNAL abl_type_get_integer *>
PROCEDURE type_get_integer (
    context: Context;
    width_bits: Ctypes.unsigned_long_long;
    is_signed: Ctypes.unsigned_int;
    VAR found: Type;
    VAR error: Error): Status;

<* EXTERNAL abl_type_make_bit_int *>
PROCEDURE type_make_bit_int (
    context: Context;
    width_bits: Ctypes.unsigned_long_long;
    is_signed: Ctypes.unsigned_int;
    VAR made: Type;
    VAR error: Error): Status;

<* EXTERNAL abl_type_make_pointer *>
PROCEDURE type_make_pointer (context: Context; pointee: Type; VAR made: Type; VAR error: Error): Status;

<* EXTERNAL abl_type_make_complex *>
PROCEDURE type_make_complex (context: Context; part: Type; VAR made: Type; VAR error: Error): Status;

<* EXTERNAL abl_type_make_vector *>
PROCEDURE type_make_vector (
    context: Context;
    lane: Type;
    count: Ctypes.unsigned_int;
    VAR made: Type;
    VAR error: Error): Status;

<* EXTERNAL abl_type_make_atomic *>
PROCEDURE type_make_atomic (context: Context; inner: Type; VAR made: Type; VAR error: Error): Status;

<* EXTERNAL abl_type_make_array *>
PROCEDURE type_make_array (
    context: Context;
    element: Type;
    count: Ctypes.unsigned_long_long;
    VAR made: Type;
    VAR error: Error): Status;

<* EXTERNAL abl_type_make_strided_array *>
PROCEDURE type_make_strided_array (
    context: Context;
    element: Type;
    count: Ctypes.unsigned_long_long;
    stride_bits: Ctypes.unsigned_long_long;
    VAR made: Type;
    VAR error: Error): Status;

<* EXTERNAL abl_type_make_qualified *>
PROCEDURE type_make_qualified (
    context: Context;
    inner: Type;
    traits: Ctypes.unsigned_int;
    VAR made: Type;
    VAR error: Error): Status;

<* EXTERNAL abl_type_make_typedef *>
PROCEDURE type_make_typedef (
    context: Context;
    name: Ctypes.const_char_star;
    inner: Type;
    align_bytes: Ctypes.unsigned_long_long;
    VAR made: Type;
    VAR error: Error): Status;

<* EXTERNAL abl_type_make_enum *>
PROCEDURE type_make_enum (
    context: Context;
    tag: Ctypes.const_char_star;
    underlying: Type;
    enumerators: UNTRACED REF Enumerator;
    count: Cstddef.size_t;
    VAR made: Type;
    VAR error: Error): Status;

<* EXTERNAL abl_type_make_function *>
PROCEDURE type_make_function (
    context: Context;
    result_type: Type;
    parameters: UNTRACED REF Type;
    count: Cstddef.size_t;
    traits: Ctypes.unsigned_int;
    convention: Ctypes.unsigned_int;
    VAR made: Type;
    VAR error: Error): Status;

<* EXTERNAL abl_type_make_va_list *>
PROCEDURE type_make_va_list (context: Context; VAR made: Type; VAR error: Error): Status;

<* EXTERNAL abl_type_parse *>
PROCEDURE type_parse (context: Context; name: Ctypes.const_char_star; VAR made: Type; VAR error: Error): Status;

<* EXTERNAL abl_type_find *>
PROCEDURE type_find (context: Context; name: Ctypes.const_char_star; VAR found: Type; VAR error: Error): Status;

<* EXTERNAL abl_type_get_name *>
PROCEDURE type_get_name (context: Context; type_id: Type; VAR name: Text; VAR error: Error): Status;

<* EXTERNAL abl_type_get_info *>
PROCEDURE type_get_info (context: Context; type_id: Type; VAR info: TypeInfo; VAR error: Error): Status;

<* EXTERNAL abl_type_get_declared_length *>
PROCEDURE type_get_declared_length (
    context: Context;
    type_id: Type;
    VAR length: Ctypes.unsigned_long_long;
    VAR error: Error): Status;

<* EXTERNAL abl_type_get_variable_align *>
PROCEDURE type_get_variable_align (
    context: Context;
    type_id: Type;
    VAR align_bytes: Ctypes.unsigned_long_long;
    VAR error: Error): Status;

<* EXTERNAL abl_type_get_parameter *>
PROCEDURE type_get_parameter (
    context: Context;
    function_type: Type;
    index: Ctypes.unsigned_int;
    VAR found: Type;
    VAR error: Error): Status;

<* EXTERNAL abl_type_get_enumerator *>
PROCEDURE type_get_enumerator (
    context: Context;
    enum_type: Type;
    index: Ctypes.unsigned_int;
    VAR enumerator: Enumerator;
    VAR error: Error): Status;

<* EXTERNAL abl_va_arg_plan_new *>
PROCEDURE va_arg_plan_new (
    context: Context;
    value_type: Type;
    convention: Ctypes.unsigned_int;
    VAR plan: VaArgPlan;
    VAR error: Error): Status;

<* EXTERNAL abl_va_arg_plan_free *>
PROCEDURE va_arg_plan_free (plan: VaArgPlan);

<* EXTERNAL abl_va_arg_plan_get_info *>
PROCEDURE va_arg_plan_get_info (plan: VaArgPlan; VAR info: VaArgInfo; VAR error: Error): Status;

<* EXTERNAL abl_va_arg_plan_get_registers *>
PROCEDURE va_arg_plan_get_registers (
    plan: VaArgPlan;
    index: Ctypes.unsigned_int;
    VAR info: VaArgRegisters;
    VAR error: Error): Status;

<* EXTERNAL abl_va_arg_plan_get_part *>
PROCEDURE va_arg_plan_get_part (
    plan: VaArgPlan;
    source_index: Ctypes.unsigned_int;
    index: Ctypes.unsigned_int;
    VAR info: VaArgPart;
    VAR error: Error): Status;

<* EXTERNAL abl_variable_declare *>
PROCEDURE variable_declare (
    context: Context;
    name: Ctypes.const_char_star;
    value_type: Type;
    asm_label: Ctypes.const_char_star;
    flags: Ctypes.unsigned_int;
    VAR error: Error): Status;

<* EXTERNAL abl_variable_find *>
PROCEDURE variable_find (
    context: Context;
    name: Ctypes.const_char_star;
    VAR info: VariableInfo;
    VAR error: Error): Status;

<* EXTERNAL abl_variable_get_symbol *>
PROCEDURE variable_get_symbol (
    context: Context;
    name: Ctypes.const_char_star;
    VAR symbol: Text;
    VAR error: Error): Status;

<* EXTERNAL abl_variable_write_llvm *>
PROCEDURE variable_write_llvm (context: Context; name: Ctypes.const_char_star; VAR ir: Text; VAR error: Error): Status;

END Abilayout.
