(* abilayout for safe Modula-3. scripts/header generates this file, and the comments in abilayout.h are its manual.

   "abl_record_get_info" is "RecordGetInfo", and "ABL_KIND_STRUCT" is "Kind.Struct". A procedure returns its output if
   it has just one. A number that stands for none is -1, and a LONGINT has the bits of a "uint64_t". Each character of
   a TEXT is one byte of UTF-8, and NIL stands for NULL. The collector frees each handle. *)

INTERFACE Abl;

EXCEPTION Error(Failure);

(* An error or a warning. *)
TYPE Failure = REF RECORD status: Status; message: TEXT; position: Position END;

TYPE
  Builder <: ROOT;
  CallPlan <: ROOT;
  Constant <: ROOT;
  Context <: ROOT;
  Cover <: ROOT;
  Debug <: ROOT;
  Declarations <: ROOT;
  Fragment <: ROOT;
  Listing <: ROOT;
  Llvm <: ROOT;
  LlvmType <: ROOT;
  Macro <: ROOT;
  Metadata <: ROOT;
  Namesakes <: ROOT;
  Placement <: ROOT;
  Rows <: ROOT;
  VaArgPlan <: ROOT;

  Type = RECORD id: INTEGER END;
  Operand = RECORD number: INTEGER END;

  AccessFlag = {Volatile, Tbaa};
  AccessFlags = SET OF AccessFlag;
  BaseFlag = {Virtual, Primary, Vtordisp};
  BaseFlags = SET OF BaseFlag;
  Call = {Default, CalleeDestroys, InArgumentMemory, PositionFunction};
  ClassFlag = {Pod, NotPod, TrivialAbi, EmptyBases, VtordispNever, VtordispAlways, Empty, Polymorphic};
  ClassFlags = SET OF ClassFlag;
  Compiler = {Platform, Gcc, Msvc, Clang};
  Convention = {C, Stdcall, Fastcall, Microsoft, SystemV, Thiscall, Vectorcall, Aapcs, AapcsVfp, PreserveMost,
      PreserveAll, PreserveNone, Kernel, Regparm0, Regparm1, Regparm2, Regparm3, StdcallRegparm0, StdcallRegparm1,
      StdcallRegparm2, StdcallRegparm3, Other};
  Conversion = {Bytes, Signed, Unsigned, Float};
  CoverKind = {Member, Hole, Dynamic};
  Declaration = {Typedef, Enum, Record, Function, Variable, Constant, Macro};
  Element = {Value, Unit, Padding};
  Extension = {None, Sign, Zero, Undefined};
  FieldFlag = {BitField, Packed, Base, Discriminant, NoUniqueAddress, Protected, Private, VirtualBase, VtablePointer,
      VbtablePointer, Vtordisp};
  FieldFlags = SET OF FieldFlag;
  FloatAbi = {Default, Soft, Single, Hard};
  FunctionFlag = {ReturnsTwice, Noreturn, Weak, Dllimport};
  FunctionFlags = SET OF FunctionFlag;
  GlueFlag = {Call, Entry};
  GlueFlags = SET OF GlueFlag;
  Inheritance = {OfClass, Single, Multiple, Virtual, Unspecified};
  Initial = {Integer, Float, Bytes, Address, Number};
  Kind = {Void, Bool, Integer, BitInt, Float, Pointer, Complex, Vector, Atomic, Array, Struct, Union, Enum, Function};
  ListingFlag = {Contains, PointsTo, Included};
  ListingFlags = SET OF ListingFlag;
  LlvmKind = {Void, Integer, Half, Bfloat, Float, Double, X86Fp80, Fp128, PpcFp128, Pointer, Vector, Array, Struct,
      PackedStruct, Record, Named};
  OperandKind = {Input, Result, Integer, Float, Zero, Poison, Bytes, Aggregate, Offset, Cast};
  Op = {Label, Alloca, Load, Store, Offset, Select, Extract, Insert, ByteSwap, Memcpy, Call, Phi, Jump, Branch, Return,
      AtomicLoad, AtomicStore, Invoke, Freeze, Add, Sub, Mul, And, Or, Xor, Shl, Lshr, Ashr, Trunc, Zext, Sext, Fptrunc,
      Fpext, Ptrtoint, Inttoptr, Bitcast, Addrspacecast, IcmpEq, IcmpNe, IcmpUle, IcmpSle};
  Order = {Native, Little, Big};
  Passing = {Ignore, Direct, Sret, Byval, Copy, Object, Inalloca};
  PrologueFlag = {RecordsInMemory};
  PrologueFlags = SET OF PrologueFlag;
  RecordFlag = {Packed, MsStruct, GccStruct, Transparent, ByAddress, AlignInferred, Class};
  RecordFlags = SET OF RecordFlag;
  Report = {Text, C, Html, HtmlFragment};
  RowKind = {Member, Group, Hole, VirtualBase};
  Section = {Body, Allocas, Intrinsics};
  Setting = {ModuleHead, ModuleFlags, DefinitionAttributes, DeclarationAttributes, DeclarationLinkage, CallAttributes};
  ShowFlag = {Expanded, Reordered, Llvm};
  ShowFlags = SET OF ShowFlag;
  Sort = {Definition, Name, Size, Waste};
  Special = {Implicit, Deleted, Defaulted, Provided};
  Status = {Ok, Invalid, Syntax, NotFound, Incomplete, Unsupported, Limit, OutOfRange, Io, Internal, Ambiguous,
      NoDebugInfo};
  TraitFlag = {Const, Volatile, Complete, Signed, Variadic, Unprototyped, ColumnMajor, LvalueReference, RvalueReference,
      MemberPointer, Method};
  TraitFlags = SET OF TraitFlag;
  Value = {Unsigned, Signed, Bool, Pointer, Aggregate, Half, Bfloat, Single, Double, X87, Quad, DoubleDouble, M68881};
  VariableFlag = {ThreadLocal, Weak, Dllimport};
  VariableFlags = SET OF VariableFlag;
  VectorUnit = {Default, Sse2, Avx, Avx512, Z13};
  VirtualFlag = {Pure};
  VirtualFlags = SET OF VirtualFlag;
  Widening = {None, Sign, Zero, Ones, Float};

  Access = RECORD
    offset_bytes: LONGINT := 0L;
    unit_bits: LONGINT := 0L;
    shift_bits: LONGINT := 0L;
    width_bits: LONGINT := 0L;
    value_width_bits: LONGINT := 0L;
    mask_low: LONGINT := 0L;
    mask_high: LONGINT := 0L;
    align_bytes: LONGINT := 0L;
    value_kind: Value := Value.Unsigned;
    is_signed: BOOLEAN := FALSE;
    byte_order: Order := Order.Native;
    is_swapped: BOOLEAN := FALSE;
  END;

  CallOptions = RECORD
    destination_align_bytes: LONGINT := 0L;
    variadic_types: REF ARRAY OF Type := NIL;
    argument_align_bytes: REF ARRAY OF LONGINT := NIL;
    destination: ADDRESS := NIL;
    unwind_block: ADDRESS := NIL;
    argument_memory: ADDRESS := NIL;
  END;

  Initializer = RECORD
    offset_bits: LONGINT := 0L;
    size_bits: LONGINT := 0L;
    low: LONGINT := 0L;
    high: LONGINT := 0L;
    kind: Initial := Initial.Integer;
    symbol: Operand := Operand{0};
    path: TEXT := NIL;
    data: REF ARRAY OF CHAR := NIL;
  END;

  AccessOptions = RECORD
    align_bytes: LONGINT := 0L;
    offset_bits: LONGINT := 0L;
    size_bits: LONGINT := 0L;
    flags: AccessFlags := AccessFlags{};
    index_values: REF ARRAY OF ADDRESS := NIL;
  END;

  CallInfo = RECORD
    llvm_convention: INTEGER := 0;
    is_variadic: BOOLEAN := FALSE;
    argument_count: INTEGER := 0;
    fixed_argument_count: INTEGER := 0;
    llvm_argument_count: INTEGER := 0;
    fixed_llvm_argument_count: INTEGER := 0;
    attribute_count: INTEGER := 0;
  END;

  CallValue = RECORD
    size_bytes: LONGINT := 0L;
    align_bytes: LONGINT := 0L;
    memory_align_bytes: LONGINT := 0L;
    value_type: Type := Type{0};
    passing: Passing := Passing.Ignore;
    piece_count: INTEGER := 0;
    llvm_position: INTEGER := 0;
    padding_count: INTEGER := 0;
    reason: TEXT := NIL;
    memory_offset_bytes: LONGINT := 0L;
    flags: CallFlags := CallFlags{};
  END;

  CallPiece = RECORD
    offset_bytes: LONGINT := 0L;
    size_bytes: LONGINT := 0L;
    store_size_bytes: LONGINT := 0L;
    conversion: Conversion := Conversion.Bytes;
    extension: Extension := Extension.None;
  END;

  CallAttribute = RECORD
    align_bytes: LONGINT := 0L;
    position: INTEGER := 0;
    has_type: BOOLEAN := FALSE;
  END;

  RecordSpec = RECORD
    align_bytes: LONGINT := 0L;
    pack_bytes: LONGINT := 0L;
    flags: RecordFlags := RecordFlags{};
  END;

  BaseSpec = RECORD
    base_class: Type := Type{0};
    flags: BaseFlags := BaseFlags{};
  END;

  VirtualFunction = RECORD
    flags: VirtualFlags := VirtualFlags{};
    signature: TEXT := NIL;
  END;

  ClassSpec = RECORD
    flags: ClassFlags := ClassFlags{};
    default_constructor: Special := Special.Implicit;
    copy_constructor: Special := Special.Implicit;
    move_constructor: Special := Special.Implicit;
    copy_assignment: Special := Special.Implicit;
    move_assignment: Special := Special.Implicit;
    class_destructor: Special := Special.Implicit;
    other_constructors: INTEGER := 0;
    attributes: REF RecordSpec := NIL;
    bases: REF ARRAY OF BaseSpec := NIL;
    virtual_functions: REF ARRAY OF VirtualFunction := NIL;
  END;

  FieldSpec = RECORD
    width_bits: LONGINT := 0L;
    align_bytes: LONGINT := 0L;
    field_type: Type := Type{0};
    flags: FieldFlags := FieldFlags{};
    name: TEXT := NIL;
  END;

  ClassInfo = RECORD
    data_size_bytes: LONGINT := 0L;
    class_type: Type := Type{0};
    base_type: Type := Type{0};
    flags: ClassFlags := ClassFlags{};
    base_count: INTEGER := 0;
    virtual_base_count: INTEGER := 0;
    virtual_function_count: INTEGER := 0;
    default_constructor: Special := Special.Implicit;
    copy_constructor: Special := Special.Implicit;
    move_constructor: Special := Special.Implicit;
    copy_assignment: Special := Special.Implicit;
    move_assignment: Special := Special.Implicit;
    class_destructor: Special := Special.Implicit;
    other_constructors: INTEGER := 0;
  END;

  BaseInfo = RECORD
    offset_bytes: LONGINT := 0L;
    pointer_offset_bytes: LONGINT := 0L;
    entry_offset_bytes: LONGINT := 0L;
    entry_size_bytes: LONGINT := 0L;
    base_class: Type := Type{0};
    flags: BaseFlags := BaseFlags{};
  END;

  MemberPointerInfo = RECORD
    class_type: Type := Type{0};
    member_type: Type := Type{0};
    inheritance: Inheritance := Inheritance.OfClass;
  END;

  ConstantInfo = RECORD
    value_low: LONGINT := 0L;
    value_high: LONGINT := 0L;
    binary64: LONGINT := 0L;
    string_length: LONGINT := 0L;
    code_unit_bytes: INTEGER := 0;
    value_type: Type := Type{0};
    value_kind: Value := Value.Unsigned;
    relocation_count: INTEGER := 0;
    data: REF ARRAY OF CHAR := NIL;
  END;

  RelocationInfo = RECORD
    offset_bytes: LONGINT := 0L;
    addend_bytes: LONGINT := 0L;
    name: TEXT := NIL;
  END;

  MacroInfo = RECORD
    is_constant: BOOLEAN := FALSE;
    is_function_like: BOOLEAN := FALSE;
    parameters: TEXT := NIL;
    replacement: TEXT := NIL;
    alias: TEXT := NIL;
  END;

  TargetOptions = RECORD
    compiler: Compiler := Compiler.Platform;
    llvm_version: INTEGER := 0;
    float_abi: FloatAbi := FloatAbi.Default;
    vector_unit: VectorUnit := VectorUnit.Default;
    cflags: TEXT := NIL;
    compiler_version: LONGINT := 0L;
  END;

  TargetInfo = RECORD
    pointer_size_bytes: LONGINT := 0L;
    byte_order: Order := Order.Native;
    llvm_version: INTEGER := 0;
    triple: TEXT := NIL;
    data_layout: TEXT := NIL;
    llvm_features: TEXT := NIL;
    llvm_abi_name: TEXT := NIL;
    compiler: Compiler := Compiler.Platform;
    compiler_version: INTEGER := 0;
  END;

  DebugOptions = RECORD
    directories: REF ARRAY OF TEXT := NIL;
  END;

  Namesake = RECORD
    size_bytes: LONGINT := 0L;
    line: INTEGER := 0;
    copy_count: INTEGER := 0;
    name: TEXT := NIL;
    file_name: TEXT := NIL;
    unit_name: TEXT := NIL;
  END;

  DeclarationInfo = RECORD
    kind: Declaration := Declaration.Typedef;
    type_id: Type := Type{0};
    line: INTEGER := 0;
    is_included: BOOLEAN := FALSE;
    is_from_system_header: BOOLEAN := FALSE;
    name: TEXT := NIL;
    file_name: TEXT := NIL;
  END;

  PreprocessorOptions = RECORD
    compiler_path: TEXT := NIL;
    sysroot: TEXT := NIL;
    include_directories: REF ARRAY OF TEXT := NIL;
    definitions: REF ARRAY OF TEXT := NIL;
  END;

  Place = RECORD
    offset_bits: LONGINT := 0L;
    size_bits: LONGINT := 0L;
    root_type: Type := Type{0};
    path: TEXT := NIL;
  END;

  Address = RECORD
    align_bytes: LONGINT := 0L;
    pointer: Operand := Operand{0};
    is_volatile: BOOLEAN := FALSE;
  END;

  CallSite = RECORD
    function_type: Type := Type{0};
    callee: Operand := Operand{0};
    arguments: REF ARRAY OF Address := NIL;
    variadic_types: REF ARRAY OF Type := NIL;
    destination: REF Address := NIL;
    returned: REF Address := NIL;
    argument_values: REF ARRAY OF Operand := NIL;
    returned_value: REF Operand := NIL;
    unwind_label: TEXT := NIL;
    argument_memory: REF Address := NIL;
  END;

  Position = RECORD
    line: INTEGER := 0;
    column: INTEGER := 0;
    file_name: TEXT := NIL;
    excerpt: TEXT := NIL;
  END;

  FunctionInfo = RECORD
    function_type: Type := Type{0};
    is_static: BOOLEAN := FALSE;
    name: TEXT := NIL;
    asm_label: TEXT := NIL;
    import_module: TEXT := NIL;
    import_name: TEXT := NIL;
    flags: FunctionFlags := FunctionFlags{};
    has_symbol: BOOLEAN := FALSE;
  END;

  LlvmNode = RECORD
    count: LONGINT := 0L;
    kind: LlvmKind := LlvmKind.Void;
    first_child: INTEGER := 0;
    child_count: INTEGER := 0;
    record_type: Type := Type{0};
    spelling: TEXT := NIL;
    name: TEXT := NIL;
  END;

  PlaceInfo = RECORD
    offset_bits: LONGINT := 0L;
    size_bits: LONGINT := 0L;
    gep_remainder_bytes: LONGINT := 0L;
    member_type: Type := Type{0};
    gep_index_count: INTEGER := 0;
    run_time_index_count: INTEGER := 0;
    is_volatile: BOOLEAN := FALSE;
  END;

  CoverItem = RECORD
    offset_bits: LONGINT := 0L;
    size_bits: LONGINT := 0L;
    member_type: Type := Type{0};
    kind: CoverKind := CoverKind.Member;
    path: TEXT := NIL;
  END;

  Operation = RECORD
    align_bytes: LONGINT := 0L;
    source_align_bytes: LONGINT := 0L;
    size_bytes: LONGINT := 0L;
    opcode: Op := Op.Label;
    defined: Operand := Operand{0};
    operand_count: INTEGER := 0;
    block_count: INTEGER := 0;
    index_count: INTEGER := 0;
    is_volatile: BOOLEAN := FALSE;
    llvm_convention: INTEGER := 0;
    fixed_argument_count: INTEGER := 0;
    attribute_count: INTEGER := 0;
  END;

  OperandInfo = RECORD
    low: LONGINT := 0L;
    high: LONGINT := 0L;
    kind: OperandKind := OperandKind.Input;
    part_count: INTEGER := 0;
    data: REF ARRAY OF CHAR := NIL;
  END;

  PlacementInfo = RECORD
    stack_size_bytes: LONGINT := 0L;
    stack_align_bytes: LONGINT := 0L;
    callee_pops_bytes: LONGINT := 0L;
    variadic_value: LONGINT := 0L;
    argument_count: INTEGER := 0;
    variadic_dwarf_register: INTEGER := 0;
    returned_address_dwarf_register: INTEGER := 0;
    variadic_register: TEXT := NIL;
    returned_address_register: TEXT := NIL;
  END;

  PlacementValue = RECORD
    size_bytes: LONGINT := 0L;
    align_bytes: LONGINT := 0L;
    value_type: Type := Type{0};
    location_count: INTEGER := 0;
    reason: TEXT := NIL;
  END;

  Location = RECORD
    offset_bytes: LONGINT := 0L;
    size_bytes: LONGINT := 0L;
    stack_offset_bytes: LONGINT := 0L;
    address_align_bytes: LONGINT := 0L;
    widened_size_bytes: LONGINT := 0L;
    widening: Widening := Widening.None;
    dwarf_register: INTEGER := 0;
    shift_bits: INTEGER := 0;
    is_general_register: BOOLEAN := FALSE;
    register_name: TEXT := NIL;
  END;

  ReportOptions = RECORD
    cache_line_bytes: LONGINT := 0L;
    format: Report := Report.Text;
    flags: ShowFlags := ShowFlags{};
  END;

  Waste = RECORD
    hole_count: LONGINT := 0L;
    hole_bits: LONGINT := 0L;
    padding_bits: LONGINT := 0L;
  END;

  ListingOptions = RECORD
    order: Sort := Sort.Definition;
    flags: ListingFlags := ListingFlags{};
    contained_type: Type := Type{0};
    pointee_type: Type := Type{0};
    pattern: TEXT := NIL;
  END;

  ExplicitRecord = RECORD
    size_bytes: LONGINT := 0L;
    align_bytes: LONGINT := 0L;
    byte_order: Order := Order.Native;
    flags: RecordFlags := RecordFlags{};
  END;

  ExplicitField = RECORD
    offset_bits: LONGINT := 0L;
    size_bits: LONGINT := 0L;
    field_type: Type := Type{0};
    flags: FieldFlags := FieldFlags{};
    variant: INTEGER := 0;
    name: TEXT := NIL;
  END;

  RecordInfo = RECORD
    size_bytes: LONGINT := 0L;
    align_bytes: LONGINT := 0L;
    kind: Kind := Kind.Void;
    field_count: INTEGER := 0;
    element_count: INTEGER := 0;
    byte_order: Order := Order.Native;
    flags: RecordFlags := RecordFlags{};
    line: INTEGER := 0;
    virtual_base_count: INTEGER := 0;
    file_name: TEXT := NIL;
  END;

  FieldInfo = RECORD
    offset_bits: LONGINT := 0L;
    size_bits: LONGINT := 0L;
    storage_offset_bits: LONGINT := 0L;
    field_type: Type := Type{0};
    flags: FieldFlags := FieldFlags{};
    llvm_index: INTEGER := 0;
    variant: INTEGER := 0;
    name: TEXT := NIL;
  END;

  ElementInfo = RECORD
    offset_bytes: LONGINT := 0L;
    size_bytes: LONGINT := 0L;
    kind: Element := Element.Value;
    field_count: INTEGER := 0;
  END;

  Row = RECORD
    offset_bits: LONGINT := 0L;
    size_bits: LONGINT := 0L;
    kind: RowKind := RowKind.Member;
    depth: INTEGER := 0;
    caption: TEXT := NIL;
    type_name: TEXT := NIL;
  END;

  Enumerator = RECORD
    value_low: LONGINT := 0L;
    value_high: LONGINT := 0L;
    name: TEXT := NIL;
  END;

  TypeInfo = RECORD
    size_bytes: LONGINT := 0L;
    align_bytes: LONGINT := 0L;
    count: LONGINT := 0L;
    width_bits: LONGINT := 0L;
    stride_bits: LONGINT := 0L;
    kind: Kind := Kind.Void;
    traits: TraitFlags := TraitFlags{};
    canonical_type: Type := Type{0};
    inner_type: Type := Type{0};
    aliased_type: Type := Type{0};
    convention: Convention := Convention.C;
  END;

  VaArgInfo = RECORD
    list_size_bytes: LONGINT := 0L;
    list_align_bytes: LONGINT := 0L;
    fetched_size_bytes: LONGINT := 0L;
    stack_pointer_offset_bytes: LONGINT := 0L;
    stack_round_bytes: LONGINT := 0L;
    stack_align_bytes: LONGINT := 0L;
    stack_size_bytes: LONGINT := 0L;
    is_indirect: BOOLEAN := FALSE;
    promotion: Conversion := Conversion.Bytes;
    register_class_count: INTEGER := 0;
    stack_part_count: INTEGER := 0;
  END;

  VaArgRegisters = RECORD
    counter_offset_bytes: LONGINT := 0L;
    counter_size_bytes: LONGINT := 0L;
    area_offset_bytes: LONGINT := 0L;
    round_to: LONGINT := 0L;
    last_room: LONGINT := 0L;
    step: LONGINT := 0L;
    scale: LONGINT := 0L;
    exhausted: LONGINT := 0L;
    sets_exhausted: BOOLEAN := FALSE;
    is_float: BOOLEAN := FALSE;
    register_count: INTEGER := 0;
    part_count: INTEGER := 0;
    is_address: BOOLEAN := FALSE;
  END;

  VaArgPart = RECORD
    source_offset_bytes: LONGINT := 0L;
    offset_bytes: LONGINT := 0L;
    size_bytes: LONGINT := 0L;
  END;

  VariableInfo = RECORD
    value_type: Type := Type{0};
    flags: VariableFlags := VariableFlags{};
    is_static: BOOLEAN := FALSE;
    is_const: BOOLEAN := FALSE;
    name: TEXT := NIL;
    asm_label: TEXT := NIL;
  END;

CONST
  CountFlexible = -1L;
  IndexNone = -1;
  TypeVoid = Type{0};
  TypeBool = Type{1};
  TypeChar = Type{2};
  TypeSignedChar = Type{3};
  TypeUnsignedChar = Type{4};
  TypeShort = Type{5};
  TypeUnsignedShort = Type{6};
  TypeInt = Type{7};
  TypeUnsignedInt = Type{8};
  TypeLong = Type{9};
  TypeUnsignedLong = Type{10};
  TypeLongLong = Type{11};
  TypeUnsignedLongLong = Type{12};
  TypeInt128 = Type{13};
  TypeUnsignedInt128 = Type{14};
  TypeFp16 = Type{15};
  TypeBfloat16 = Type{16};
  TypeFloat16 = Type{17};
  TypeFloat = Type{18};
  TypeDouble = Type{19};
  TypeLongDouble = Type{20};
  TypeFloat128 = Type{21};
  TypeNone = Type{-1};

PROCEDURE AccessReadInteger (
    READONLY plan: Access;
    READONLY buffer: ARRAY OF CHAR;
    VAR low: LONGINT;
    VAR high: LONGINT) RAISES {Error};

PROCEDURE AccessWriteInteger (
    READONLY plan: Access;
    VAR buffer: ARRAY OF CHAR;
    low: LONGINT;
    high: LONGINT) RAISES {Error};

PROCEDURE AccessReadFloat (READONLY plan: Access; READONLY buffer: ARRAY OF CHAR): LONGINT RAISES {Error};

PROCEDURE AccessWriteFloat (READONLY plan: Access; VAR buffer: ARRAY OF CHAR; binary64: LONGINT) RAISES {Error};

PROCEDURE AccessReadBytes (
    READONLY plan: Access;
    READONLY buffer: ARRAY OF CHAR;
    VAR data: ARRAY OF CHAR) RAISES {Error};

PROCEDURE AccessWriteBytes (
    READONLY plan: Access;
    VAR buffer: ARRAY OF CHAR;
    READONLY data: ARRAY OF CHAR) RAISES {Error};

PROCEDURE CallPlanNew (
    context: Context;
    function_type: Type;
    READONLY extra_types: ARRAY OF Type := ARRAY OF Type{}): CallPlan RAISES {Error};

PROCEDURE CallPlanGetInfo (plan: CallPlan): CallInfo RAISES {Error};

PROCEDURE CallPlanGetValue (plan: CallPlan; position: INTEGER): CallValue RAISES {Error};

PROCEDURE CallPlanGetPiece (
    plan: CallPlan;
    position: INTEGER;
    index: INTEGER;
    VAR info: CallPiece;
    VAR llvm_type: LlvmType) RAISES {Error};

PROCEDURE CallPlanGetLlvmType (plan: CallPlan; llvm_position: INTEGER): LlvmType RAISES {Error};

PROCEDURE CallPlanGetAttribute (
    plan: CallPlan;
    index: INTEGER;
    VAR attribute: CallAttribute;
    VAR name: TEXT;
    VAR llvm_type: LlvmType) RAISES {Error};

PROCEDURE CallPlanGetDeclaration (plan: CallPlan; symbol: TEXT): TEXT RAISES {Error};

PROCEDURE CallPlanGetDefinitionHead (plan: CallPlan; symbol: TEXT): TEXT RAISES {Error};

PROCEDURE FunctionGetSymbol (context: Context; name: TEXT): TEXT RAISES {Error};

PROCEDURE ClassDefine (
    context: Context;
    record_type: Type;
    READONLY spec: ClassSpec := ClassSpec{};
    READONLY fields: ARRAY OF FieldSpec) RAISES {Error};

PROCEDURE ClassMake (
    context: Context;
    kind: Kind;
    tag: TEXT;
    READONLY spec: ClassSpec := ClassSpec{};
    READONLY fields: ARRAY OF FieldSpec): Type RAISES {Error};

PROCEDURE ClassGetInfo (context: Context; class_type: Type): ClassInfo RAISES {Error};

PROCEDURE ClassGetBase (context: Context; class_type: Type; index: INTEGER): BaseInfo RAISES {Error};

PROCEDURE ClassGetVirtualBase (context: Context; class_type: Type; index: INTEGER): BaseInfo RAISES {Error};

PROCEDURE ClassGetVirtualFunction (context: Context; class_type: Type; index: INTEGER): VirtualFunction RAISES {Error};

PROCEDURE TypeMakeReference (context: Context; referent: Type; traits: TraitFlags := TraitFlags{}): Type RAISES {Error};

PROCEDURE TypeMakeMemberPointer (
    context: Context;
    class_type: Type;
    member_type: Type;
    inheritance: Inheritance): Type RAISES {Error};

PROCEDURE TypeGetMemberPointer (context: Context; type_id: Type): MemberPointerInfo RAISES {Error};

PROCEDURE TypeMakeMethod (context: Context; class_type: Type; function_type: Type): Type RAISES {Error};

PROCEDURE ConstantFind (context: Context; name: TEXT): Constant RAISES {Error};

PROCEDURE ConstantEvaluate (context: Context; expression: TEXT): Constant RAISES {Error};

PROCEDURE ConstantGetInfo (constant_value: Constant): ConstantInfo RAISES {Error};

PROCEDURE ConstantGetRelocation (constant_value: Constant; index: INTEGER): RelocationInfo RAISES {Error};

PROCEDURE ConstantGetLiteral (constant_value: Constant; index: INTEGER): Constant RAISES {Error};

PROCEDURE ConstantWrite (context: Context; constant_value: Constant): TEXT RAISES {Error};

PROCEDURE MacroFind (context: Context; name: TEXT): Macro RAISES {Error};

PROCEDURE MacroGetInfo (definition: Macro): MacroInfo RAISES {Error};

PROCEDURE LibraryGetVersion (): TEXT;

PROCEDURE TargetGetCount (): INTEGER;

PROCEDURE TargetGetTriple (index: INTEGER): TEXT RAISES {Error};

PROCEDURE ContextNew (triple: TEXT := NIL; READONLY options: TargetOptions := TargetOptions{}): Context RAISES {Error};

PROCEDURE ContextGetTarget (context: Context): TargetInfo RAISES {Error};

PROCEDURE TypeGetCompiler (context: Context; of_type: Type): Compiler RAISES {Error};

PROCEDURE ContextGetWarningCount (context: Context): INTEGER RAISES {Error};

PROCEDURE ContextGetWarning (context: Context; index: INTEGER): Failure RAISES {Error};

PROCEDURE ContextGetRecordCount (context: Context): INTEGER RAISES {Error};

PROCEDURE ContextGetRecord (context: Context; index: INTEGER): Type RAISES {Error};

PROCEDURE DebugNew (path: TEXT; READONLY options: DebugOptions := DebugOptions{}): Debug RAISES {Error};

PROCEDURE DebugGetTriple (debug: Debug): TEXT;

PROCEDURE DebugGetTargetOptions (debug: Debug): TargetOptions RAISES {Error};

PROCEDURE DebugReadTriple (path: TEXT): TEXT RAISES {Error};

PROCEDURE DebugImportType (debug: Debug; context: Context; name: TEXT): Type RAISES {Error};

PROCEDURE DebugImportRecords (debug: Debug; context: Context) RAISES {Error};

PROCEDURE NamesakesNew (debug: Debug; name: TEXT): Namesakes RAISES {Error};

PROCEDURE NamesakesGetCount (namesakes: Namesakes): INTEGER;

PROCEDURE NamesakesGetItem (namesakes: Namesakes; index: INTEGER): Namesake RAISES {Error};

PROCEDURE DeclarationsNew (context: Context): Declarations RAISES {Error};

PROCEDURE DeclarationsGetCount (declarations: Declarations): INTEGER;

PROCEDURE DeclarationsGetItem (declarations: Declarations; index: INTEGER): DeclarationInfo RAISES {Error};

PROCEDURE ContextWriteWrappers (
    context: Context;
    READONLY headers: ARRAY OF TEXT;
    READONLY function_names: ARRAY OF TEXT): TEXT RAISES {Error};

PROCEDURE ContextUseWrappers (context: Context; READONLY function_names: ARRAY OF TEXT) RAISES {Error};

PROCEDURE ContextParseC (context: Context; source: TEXT; file_name: TEXT := NIL) RAISES {Error};

PROCEDURE ContextPreprocessAndParseC (
    context: Context;
    source: TEXT;
    file_name: TEXT := NIL;
    READONLY options: PreprocessorOptions := PreprocessorOptions{}) RAISES {Error};

PROCEDURE TargetReadC (source: TEXT; file_name: TEXT := NIL): TEXT RAISES {Error};

PROCEDURE ContextWriteLlvm (context: Context): TEXT RAISES {Error};

PROCEDURE EmitLoad (
    context: Context;
    fragment: Fragment;
    READONLY place: Place;
    READONLY base: Address;
    READONLY indices: ARRAY OF Operand := ARRAY OF Operand{}): Operand RAISES {Error};

PROCEDURE EmitStore (
    context: Context;
    fragment: Fragment;
    READONLY place: Place;
    READONLY base: Address;
    READONLY indices: ARRAY OF Operand := ARRAY OF Operand{};
    stored: Operand) RAISES {Error};

PROCEDURE EmitVirtualBase (
    context: Context;
    fragment: Fragment;
    class_type: Type;
    base_class: Type;
    READONLY derived: Address): Address RAISES {Error};

PROCEDURE EmitAddress (
    context: Context;
    fragment: Fragment;
    READONLY place: Place;
    READONLY base: Address;
    READONLY indices: ARRAY OF Operand := ARRAY OF Operand{}): Address RAISES {Error};

PROCEDURE EmitCopyFrom (
    context: Context;
    fragment: Fragment;
    READONLY place: Place;
    READONLY base: Address;
    READONLY indices: ARRAY OF Operand := ARRAY OF Operand{};
    READONLY destination: Address) RAISES {Error};

PROCEDURE EmitCopyTo (
    context: Context;
    fragment: Fragment;
    READONLY place: Place;
    READONLY base: Address;
    READONLY indices: ARRAY OF Operand := ARRAY OF Operand{};
    READONLY source: Address) RAISES {Error};

PROCEDURE EmitConstant (
    context: Context;
    fragment: Fragment;
    type_id: Type;
    READONLY initializers: ARRAY OF Initializer): Operand RAISES {Error};

PROCEDURE ContextWriteAccessors (context: Context; READONLY record_types: ARRAY OF Type): TEXT RAISES {Error};

PROCEDURE EmitCall (context: Context; fragment: Fragment; READONLY site: CallSite) RAISES {Error};

PROCEDURE EmitPrologue (
    context: Context;
    fragment: Fragment;
    function_type: Type;
    READONLY ir_arguments: ARRAY OF Operand;
    VAR pointers: ARRAY OF Operand) RAISES {Error};

PROCEDURE EmitReturn (
    context: Context;
    fragment: Fragment;
    function_type: Type;
    first_ir_argument: Operand;
    source: REF Address) RAISES {Error};

PROCEDURE EmitVaArg (
    context: Context;
    fragment: Fragment;
    type_id: Type;
    convention: Convention := Convention.C;
    READONLY list: Address): Address RAISES {Error};

PROCEDURE TypeWriteCallTypes (
    context: Context;
    function_type: Type;
    READONLY variadic_types: ARRAY OF Type := ARRAY OF Type{}): TEXT RAISES {Error};

PROCEDURE ContextWriteSetting (context: Context; setting: Setting; symbol: TEXT := NIL): TEXT RAISES {Error};

PROCEDURE ContextWriteGlue (
    context: Context;
    READONLY function_names: ARRAY OF TEXT;
    flags: GlueFlags): TEXT RAISES {Error};

PROCEDURE EmitPrologueValues (
    context: Context;
    fragment: Fragment;
    function_type: Type;
    READONLY ir_arguments: ARRAY OF Operand;
    VAR parameter_values: ARRAY OF Operand) RAISES {Error};

PROCEDURE EmitReturnValue (
    context: Context;
    fragment: Fragment;
    function_type: Type;
    READONLY ir_arguments: ARRAY OF Operand;
    returned: Operand) RAISES {Error};

PROCEDURE EmitExtract (
    context: Context;
    fragment: Fragment;
    READONLY place: Place;
    whole: Operand;
    READONLY indices: ARRAY OF Operand := ARRAY OF Operand{}): Operand RAISES {Error};

PROCEDURE EmitInsert (
    context: Context;
    fragment: Fragment;
    READONLY place: Place;
    whole: Operand;
    READONLY indices: ARRAY OF Operand := ARRAY OF Operand{};
    stored: Operand): Operand RAISES {Error};

PROCEDURE FragmentNew (prefix: TEXT := NIL): Fragment RAISES {Error};

PROCEDURE FragmentAddInput (fragment: Fragment; spelling: TEXT): Operand RAISES {Error};

PROCEDURE FragmentGetInstruction (fragment: Fragment; index: INTEGER): Operand RAISES {Error};

PROCEDURE FragmentAddAttributes (fragment: Fragment; position: Call; attributes: TEXT) RAISES {Error};

PROCEDURE FragmentAddMetadata (fragment: Fragment; attachment: TEXT) RAISES {Error};

PROCEDURE FragmentWrite (fragment: Fragment; section: Section): TEXT RAISES {Error};

PROCEDURE FragmentWriteOperand (fragment: Fragment; operand: Operand; with_type: BOOLEAN := FALSE): TEXT RAISES {Error};

PROCEDURE FunctionDeclare (context: Context; name: TEXT; function_type: Type; asm_label: TEXT := NIL) RAISES {Error};

PROCEDURE FunctionSetFlags (context: Context; name: TEXT; flags: FunctionFlags) RAISES {Error};

PROCEDURE FunctionSetImport (context: Context; name: TEXT; import_module: TEXT; import_name: TEXT) RAISES {Error};

PROCEDURE ContextGetFunctionCount (context: Context): INTEGER RAISES {Error};

PROCEDURE ContextGetFunction (context: Context; index: INTEGER): FunctionInfo RAISES {Error};

PROCEDURE FunctionFind (context: Context; name: TEXT): FunctionInfo RAISES {Error};

PROCEDURE FunctionGetParameterName (context: Context; function_name: TEXT; index: INTEGER): TEXT RAISES {Error};

PROCEDURE ContextParseJson (context: Context; source: TEXT; file_name: TEXT := NIL) RAISES {Error};

PROCEDURE TargetReadJson (
    source: TEXT;
    file_name: TEXT := NIL;
    VAR triple: TEXT;
    VAR options: TargetOptions) RAISES {Error};

PROCEDURE ContextWriteJson (context: Context): TEXT RAISES {Error};

PROCEDURE ContextWriteJsonOf (
    context: Context;
    READONLY record_types: ARRAY OF Type;
    READONLY function_names: ARRAY OF TEXT): TEXT RAISES {Error};

PROCEDURE ContextDescribeJson (context: Context): TEXT RAISES {Error};

PROCEDURE LlvmTypeNew (context: Context; type_id: Type): LlvmType RAISES {Error};

PROCEDURE LlvmTypeNewBody (context: Context; record_type: Type): LlvmType RAISES {Error};

PROCEDURE LlvmTypeGetSpelling (llvm_type: LlvmType): TEXT;

PROCEDURE LlvmTypeGetNode (llvm_type: LlvmType; index: INTEGER): LlvmNode RAISES {Error};

PROCEDURE PlaceFind (
    context: Context;
    READONLY place: Place;
    VAR info: PlaceInfo;
    VAR plan: Access;
    VAR gep_indices: ARRAY OF LONGINT) RAISES {Error};

PROCEDURE PlaceGetVolatileAccess (context: Context; READONLY place: Place): Access RAISES {Error};

PROCEDURE CoverNew (context: Context; root_type: Type; offset_bits: LONGINT; size_bits: LONGINT): Cover RAISES {Error};

PROCEDURE CoverNewHoles (context: Context; record_type: Type): Cover RAISES {Error};

PROCEDURE CoverGetCount (cover: Cover): INTEGER;

PROCEDURE CoverGetItem (cover: Cover; index: INTEGER; VAR item: CoverItem; VAR plan: Access) RAISES {Error};

PROCEDURE MetadataNew (context: Context; first_number: INTEGER): Metadata RAISES {Error};

PROCEDURE MetadataAddDebugType (metadata: Metadata; type_id: Type): INTEGER RAISES {Error};

PROCEDURE MetadataAddTbaaTag (metadata: Metadata; READONLY place: Place): INTEGER RAISES {Error};

PROCEDURE MetadataWrite (metadata: Metadata): TEXT RAISES {Error};

PROCEDURE FragmentGetOperationCount (fragment: Fragment): INTEGER;

PROCEDURE FragmentGetOperandCount (fragment: Fragment): INTEGER;

PROCEDURE FragmentGetBlockCount (fragment: Fragment): INTEGER;

PROCEDURE FragmentGetOperation (fragment: Fragment; index: INTEGER): Operation RAISES {Error};

PROCEDURE FragmentGetItem (fragment: Fragment; operation_index: INTEGER; index: INTEGER): INTEGER RAISES {Error};

PROCEDURE FragmentGetAllocatedType (fragment: Fragment; operation_index: INTEGER): LlvmType RAISES {Error};

PROCEDURE FragmentGetAttribute (
    fragment: Fragment;
    operation_index: INTEGER;
    index: INTEGER;
    VAR attribute: CallAttribute;
    VAR name: TEXT;
    VAR llvm_type: LlvmType) RAISES {Error};

PROCEDURE FragmentGetOperand (fragment: Fragment; operand: Operand): OperandInfo RAISES {Error};

PROCEDURE FragmentGetPart (fragment: Fragment; operand: Operand; index: INTEGER): Operand RAISES {Error};

PROCEDURE FragmentGetOperandType (fragment: Fragment; operand: Operand): LlvmType RAISES {Error};

PROCEDURE PlacementNew (
    context: Context;
    function_type: Type;
    READONLY extra_types: ARRAY OF Type := ARRAY OF Type{}): Placement RAISES {Error};

PROCEDURE PlacementGetInfo (placement: Placement): PlacementInfo RAISES {Error};

PROCEDURE PlacementGetValue (placement: Placement; position: INTEGER): PlacementValue RAISES {Error};

PROCEDURE PlacementGetLocation (placement: Placement; position: INTEGER; index: INTEGER): Location RAISES {Error};

PROCEDURE ContextWriteReport (
    context: Context;
    READONLY record_types: ARRAY OF Type;
    READONLY options: ReportOptions := ReportOptions{}): TEXT RAISES {Error};

PROCEDURE RecordGetWaste (context: Context; record_type: Type): Waste RAISES {Error};

PROCEDURE RecordReorder (
    context: Context;
    record_type: Type;
    VAR field_indices: ARRAY OF INTEGER;
    VAR offsets_bits: ARRAY OF LONGINT;
    VAR size_bytes: LONGINT) RAISES {Error};

PROCEDURE ListingNew (context: Context; READONLY options: ListingOptions := ListingOptions{}): Listing RAISES {Error};

PROCEDURE ListingGetCount (listing: Listing): INTEGER;

PROCEDURE ListingGetRecord (listing: Listing; index: INTEGER): Type RAISES {Error};

PROCEDURE ListingWrite (listing: Listing): TEXT RAISES {Error};

PROCEDURE RecordDeclare (context: Context; kind: Kind; tag: TEXT): Type RAISES {Error};

PROCEDURE RecordDefine (
    context: Context;
    record_type: Type;
    READONLY spec: RecordSpec := RecordSpec{};
    READONLY fields: ARRAY OF FieldSpec) RAISES {Error};

PROCEDURE RecordDefineExplicit (
    context: Context;
    record_type: Type;
    READONLY spec: ExplicitRecord := ExplicitRecord{};
    READONLY fields: ARRAY OF ExplicitField) RAISES {Error};

PROCEDURE RecordMake (
    context: Context;
    kind: Kind;
    tag: TEXT;
    READONLY spec: RecordSpec := RecordSpec{};
    READONLY fields: ARRAY OF FieldSpec): Type RAISES {Error};

PROCEDURE RecordMakeExplicit (
    context: Context;
    kind: Kind;
    tag: TEXT;
    READONLY spec: ExplicitRecord := ExplicitRecord{};
    READONLY fields: ARRAY OF ExplicitField): Type RAISES {Error};

PROCEDURE RecordGetInfo (context: Context; record_type: Type): RecordInfo RAISES {Error};

PROCEDURE RecordGetField (
    context: Context;
    record_type: Type;
    index: INTEGER;
    VAR info: FieldInfo;
    VAR plan: Access) RAISES {Error};

PROCEDURE RecordGetVirtualBase (context: Context; record_type: Type; index: INTEGER): Type RAISES {Error};

PROCEDURE RecordGetElement (context: Context; record_type: Type; llvm_index: INTEGER): ElementInfo RAISES {Error};

PROCEDURE RecordGetElementField (
    context: Context;
    record_type: Type;
    llvm_index: INTEGER;
    index: INTEGER): INTEGER RAISES {Error};

PROCEDURE RowsNew (context: Context; record_type: Type): Rows RAISES {Error};

PROCEDURE RowsNewAt (context: Context; root_type: Type; offset: TEXT): Rows RAISES {Error};

PROCEDURE RowsGetCount (rows: Rows): INTEGER;

PROCEDURE RowsGetRow (rows: Rows; index: INTEGER): Row RAISES {Error};

PROCEDURE TypeGetInteger (context: Context; width_bits: LONGINT; is_signed: BOOLEAN): Type RAISES {Error};

PROCEDURE TypeMakeBitInt (context: Context; width_bits: LONGINT; is_signed: BOOLEAN): Type RAISES {Error};

PROCEDURE TypeMakePointer (context: Context; pointee: Type): Type RAISES {Error};

PROCEDURE TypeMakeComplex (context: Context; part: Type): Type RAISES {Error};

PROCEDURE TypeMakeVector (context: Context; lane: Type; count: INTEGER): Type RAISES {Error};

PROCEDURE TypeMakeAtomic (context: Context; inner: Type): Type RAISES {Error};

PROCEDURE TypeMakeArray (context: Context; element: Type; count: LONGINT): Type RAISES {Error};

PROCEDURE TypeMakeStridedArray (
    context: Context;
    element: Type;
    count: LONGINT;
    stride_bits: LONGINT): Type RAISES {Error};

PROCEDURE TypeMakeQualified (context: Context; inner: Type; traits: TraitFlags := TraitFlags{}): Type RAISES {Error};

PROCEDURE TypeMakeTypedef (context: Context; name: TEXT; inner: Type; align_bytes: LONGINT): Type RAISES {Error};

PROCEDURE TypeMakeEnum (
    context: Context;
    tag: TEXT;
    underlying: Type;
    READONLY enumerators: ARRAY OF Enumerator): Type RAISES {Error};

PROCEDURE TypeMakeFunction (
    context: Context;
    result_type: Type;
    READONLY parameters: ARRAY OF Type;
    traits: TraitFlags := TraitFlags{};
    convention: Convention := Convention.C): Type RAISES {Error};

PROCEDURE TypeMakeVaList (context: Context): Type RAISES {Error};

PROCEDURE TypeParse (context: Context; name: TEXT): Type RAISES {Error};

PROCEDURE TypeFind (context: Context; name: TEXT): Type RAISES {Error};

PROCEDURE TypeGetName (context: Context; type_id: Type): TEXT RAISES {Error};

PROCEDURE TypeGetInfo (context: Context; type_id: Type): TypeInfo RAISES {Error};

PROCEDURE TypeGetDeclaredLength (context: Context; type_id: Type): LONGINT RAISES {Error};

PROCEDURE TypeGetVariableAlign (context: Context; type_id: Type): LONGINT RAISES {Error};

PROCEDURE TypeGetParameter (context: Context; function_type: Type; index: INTEGER): Type RAISES {Error};

PROCEDURE TypeGetEnumerator (context: Context; enum_type: Type; index: INTEGER): Enumerator RAISES {Error};

PROCEDURE VaArgPlanNew (
    context: Context;
    value_type: Type;
    convention: Convention := Convention.C): VaArgPlan RAISES {Error};

PROCEDURE VaArgPlanGetInfo (plan: VaArgPlan): VaArgInfo RAISES {Error};

PROCEDURE VaArgPlanGetRegisters (plan: VaArgPlan; index: INTEGER): VaArgRegisters RAISES {Error};

PROCEDURE VaArgPlanGetPart (plan: VaArgPlan; source_index: INTEGER; index: INTEGER): VaArgPart RAISES {Error};

PROCEDURE VariableDeclare (
    context: Context;
    name: TEXT;
    value_type: Type;
    asm_label: TEXT := NIL;
    flags: VariableFlags := VariableFlags{}) RAISES {Error};

PROCEDURE VariableFind (context: Context; name: TEXT): VariableInfo RAISES {Error};

PROCEDURE VariableGetSymbol (context: Context; name: TEXT): TEXT RAISES {Error};

PROCEDURE VariableWriteLlvm (context: Context; name: TEXT): TEXT RAISES {Error};

END Abl.
