(* scripts/header generates this file. *)

UNSAFE MODULE Abl EXPORTS Abl, AblLlvm;

IMPORT Abilayout AS Raw, AblRuntime AS Runtime, Ctypes, Word;

REVEAL
  Builder = Runtime.Handle BRANDED "Abl.Builder" OBJECT END;
  CallPlan = Runtime.Handle BRANDED "Abl.CallPlan" OBJECT END;
  Constant = Runtime.Handle BRANDED "Abl.Constant" OBJECT END;
  Context = Runtime.Handle BRANDED "Abl.Context" OBJECT END;
  Cover = Runtime.Handle BRANDED "Abl.Cover" OBJECT END;
  Debug = Runtime.Handle BRANDED "Abl.Debug" OBJECT END;
  Declarations = Runtime.Handle BRANDED "Abl.Declarations" OBJECT END;
  Fragment = Runtime.Handle BRANDED "Abl.Fragment" OBJECT END;
  Listing = Runtime.Handle BRANDED "Abl.Listing" OBJECT END;
  Llvm = Runtime.Handle BRANDED "Abl.Llvm" OBJECT END;
  LlvmType = Runtime.Handle BRANDED "Abl.LlvmType" OBJECT END;
  Macro = Runtime.Handle BRANDED "Abl.Macro" OBJECT END;
  Metadata = Runtime.Handle BRANDED "Abl.Metadata" OBJECT END;
  Namesakes = Runtime.Handle BRANDED "Abl.Namesakes" OBJECT END;
  Placement = Runtime.Handle BRANDED "Abl.Placement" OBJECT END;
  Rows = Runtime.Handle BRANDED "Abl.Rows" OBJECT END;
  VaArgPlan = Runtime.Handle BRANDED "Abl.VaArgPlan" OBJECT END;

CONST AccessFlagCodes = ARRAY AccessFlag OF INTEGER{1, 2};

CONST BaseFlagCodes = ARRAY BaseFlag OF INTEGER{1, 2, 4};

CONST CallCodes = ARRAY Call OF INTEGER{0, 1, 2, -1};

CONST CallFlagCodes = ARRAY CallFlag OF INTEGER{1, 2, -1};

CONST ClassFlagCodes = ARRAY ClassFlag OF INTEGER{1, 2, 4, 8, 16, 32, 64, 128};

CONST CompilerCodes = ARRAY Compiler OF INTEGER{0, 1, 2, 3};

CONST ConventionCodes = ARRAY Convention OF INTEGER{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 16, 17, 18, 19, 20, 21,
    22, 23, -1};

CONST ConversionCodes = ARRAY Conversion OF INTEGER{0, 1, 2, 3};

CONST CoverKindCodes = ARRAY CoverKind OF INTEGER{0, 1, 2};

CONST DeclarationCodes = ARRAY Declaration OF INTEGER{0, 1, 2, 3, 4, 5, 6};

CONST ElementCodes = ARRAY Element OF INTEGER{0, 1, 2};

CONST ExtensionCodes = ARRAY Extension OF INTEGER{0, 1, 2, 3};

CONST FieldFlagCodes = ARRAY FieldFlag OF INTEGER{1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024};

CONST FloatAbiCodes = ARRAY FloatAbi OF INTEGER{0, 1, 2, 3};

CONST FunctionFlagCodes = ARRAY FunctionFlag OF INTEGER{1, 2, 4, 8};

PROCEDURE GetAccess (READONLY raw: Raw.Access): Access RAISES {Error} =
  VAR item: Access;
  BEGIN
    item.offset_bytes := raw.offset_bytes;
    item.unit_bits := raw.unit_bits;
    item.shift_bits := raw.shift_bits;
    item.width_bits := raw.width_bits;
    item.value_width_bits := raw.value_width_bits;
    item.mask_low := raw.mask_low;
    item.mask_high := raw.mask_high;
    item.align_bytes := raw.align_bytes;
    item.value_kind := VAL(Runtime.Find(ValueCodes, raw.value_kind), Value);
    item.is_signed := raw.is_signed # 0;
    item.byte_order := VAL(Runtime.Find(OrderCodes, raw.byte_order), Order);
    item.is_swapped := raw.is_swapped # 0;
    RETURN item;
  END GetAccess;

PROCEDURE GetAddress (READONLY raw: Raw.Address): Address =
  VAR item: Address;
  BEGIN
    item.align_bytes := raw.align_bytes;
    item.pointer := Operand{Runtime.Widen(raw.pointer)};
    item.is_volatile := raw.is_volatile # 0;
    RETURN item;
  END GetAddress;

PROCEDURE GetAddressValueArray (next: UNTRACED REF ADDRESS; VAR items: ARRAY OF ADDRESS) =
  BEGIN
    FOR i := 0 TO LAST(items) DO
      items[i] := next^;
      INC(next, ADRSIZE(ADDRESS));
    END;
  END GetAddressValueArray;

PROCEDURE GetBaseFlags (bits: INTEGER): BaseFlags =
  VAR flags := BaseFlags{};
  BEGIN
    FOR flag := FIRST(BaseFlagCodes) TO LAST(BaseFlagCodes) DO
      IF Word.And(bits, BaseFlagCodes[flag]) # 0 THEN flags := flags + BaseFlags{flag} END;
    END;
    RETURN flags;
  END GetBaseFlags;

PROCEDURE GetBaseInfo (READONLY raw: Raw.BaseInfo): BaseInfo =
  VAR item: BaseInfo;
  BEGIN
    item.offset_bytes := raw.offset_bytes;
    item.pointer_offset_bytes := raw.pointer_offset_bytes;
    item.entry_offset_bytes := raw.entry_offset_bytes;
    item.entry_size_bytes := raw.entry_size_bytes;
    item.base_class := Type{Runtime.Widen(raw.base_class)};
    item.flags := GetBaseFlags(raw.flags);
    RETURN item;
  END GetBaseInfo;

PROCEDURE GetCallAttribute (READONLY raw: Raw.CallAttribute): CallAttribute =
  VAR item: CallAttribute;
  BEGIN
    item.align_bytes := raw.align_bytes;
    item.position := Runtime.Widen(raw.position);
    item.has_type := raw.has_type # 0;
    RETURN item;
  END GetCallAttribute;

PROCEDURE GetCallFlags (bits: INTEGER): CallFlags =
  VAR flags := CallFlags{};
  BEGIN
    FOR flag := FIRST(CallFlagCodes) TO LAST(CallFlagCodes) DO
      IF Word.And(bits, CallFlagCodes[flag]) # 0 THEN flags := flags + CallFlags{flag} END;
    END;
    RETURN flags;
  END GetCallFlags;

PROCEDURE GetCallInfo (READONLY raw: Raw.CallInfo): CallInfo =
  VAR item: CallInfo;
  BEGIN
    item.llvm_convention := Runtime.Widen(raw.llvm_convention);
    item.is_variadic := raw.is_variadic # 0;
    item.argument_count := Runtime.Widen(raw.argument_count);
    item.fixed_argument_count := Runtime.Widen(raw.fixed_argument_count);
    item.llvm_argument_count := Runtime.Widen(raw.llvm_argument_count);
    item.fixed_llvm_argument_count := Runtime.Widen(raw.fixed_llvm_argument_count);
    item.attribute_count := Runtime.Widen(raw.attribute_count);
    RETURN item;
  END GetCallInfo;

PROCEDURE GetCallPiece (READONLY raw: Raw.CallPiece): CallPiece RAISES {Error} =
  VAR item: CallPiece;
  BEGIN
    item.offset_bytes := raw.offset_bytes;
    item.size_bytes := raw.size_bytes;
    item.store_size_bytes := raw.store_size_bytes;
    item.conversion := VAL(Runtime.Find(ConversionCodes, raw.conversion), Conversion);
    item.extension := VAL(Runtime.Find(ExtensionCodes, raw.extension), Extension);
    RETURN item;
  END GetCallPiece;

PROCEDURE GetCallValue (READONLY raw: Raw.CallValue): CallValue RAISES {Error} =
  VAR item: CallValue;
  BEGIN
    item.size_bytes := raw.size_bytes;
    item.align_bytes := raw.align_bytes;
    item.memory_align_bytes := raw.memory_align_bytes;
    item.value_type := Type{Runtime.Widen(raw.value_type)};
    item.passing := VAL(Runtime.Find(PassingCodes, raw.passing), Passing);
    item.piece_count := Runtime.Widen(raw.piece_count);
    item.llvm_position := Runtime.Widen(raw.llvm_position);
    item.padding_count := Runtime.Widen(raw.padding_count);
    item.reason := Runtime.ToText(raw.reason);
    item.memory_offset_bytes := raw.memory_offset_bytes;
    item.flags := GetCallFlags(raw.flags);
    RETURN item;
  END GetCallValue;

PROCEDURE GetCharArray (next: UNTRACED REF CHAR; VAR items: ARRAY OF CHAR) =
  BEGIN
    FOR i := 0 TO LAST(items) DO
      items[i] := next^;
      INC(next, ADRSIZE(CHAR));
    END;
  END GetCharArray;

PROCEDURE GetClassFlags (bits: INTEGER): ClassFlags =
  VAR flags := ClassFlags{};
  BEGIN
    FOR flag := FIRST(ClassFlagCodes) TO LAST(ClassFlagCodes) DO
      IF Word.And(bits, ClassFlagCodes[flag]) # 0 THEN flags := flags + ClassFlags{flag} END;
    END;
    RETURN flags;
  END GetClassFlags;

PROCEDURE GetClassInfo (READONLY raw: Raw.ClassInfo): ClassInfo RAISES {Error} =
  VAR item: ClassInfo;
  BEGIN
    item.data_size_bytes := raw.data_size_bytes;
    item.class_type := Type{Runtime.Widen(raw.class_type)};
    item.base_type := Type{Runtime.Widen(raw.base_type)};
    item.flags := GetClassFlags(raw.flags);
    item.base_count := Runtime.Widen(raw.base_count);
    item.virtual_base_count := Runtime.Widen(raw.virtual_base_count);
    item.virtual_function_count := Runtime.Widen(raw.virtual_function_count);
    item.default_constructor := VAL(Runtime.Find(SpecialCodes, raw.default_constructor), Special);
    item.copy_constructor := VAL(Runtime.Find(SpecialCodes, raw.copy_constructor), Special);
    item.move_constructor := VAL(Runtime.Find(SpecialCodes, raw.move_constructor), Special);
    item.copy_assignment := VAL(Runtime.Find(SpecialCodes, raw.copy_assignment), Special);
    item.move_assignment := VAL(Runtime.Find(SpecialCodes, raw.move_assignment), Special);
    item.class_destructor := VAL(Runtime.Find(SpecialCodes, raw.class_destructor), Special);
    item.other_constructors := Runtime.Widen(raw.other_constructors);
    RETURN item;
  END GetClassInfo;

PROCEDURE GetConstantInfo (READONLY raw: Raw.ConstantInfo): ConstantInfo RAISES {Error} =
  VAR item: ConstantInfo;
  BEGIN
    item.value_low := raw.value_low;
    item.value_high := raw.value_high;
    item.binary64 := raw.binary64;
    item.string_length := raw.string_length;
    item.code_unit_bytes := Runtime.Widen(raw.code_unit_bytes);
    item.value_type := Type{Runtime.Widen(raw.value_type)};
    item.value_kind := VAL(Runtime.Find(ValueCodes, raw.value_kind), Value);
    item.relocation_count := Runtime.Widen(raw.relocation_count);
    item.data := NEW(REF ARRAY OF CHAR, raw.data_bytes);
    GetCharArray(raw.data, item.data^);
    RETURN item;
  END GetConstantInfo;

PROCEDURE GetCoverItem (READONLY raw: Raw.CoverItem): CoverItem RAISES {Error} =
  VAR item: CoverItem;
  BEGIN
    item.offset_bits := raw.offset_bits;
    item.size_bits := raw.size_bits;
    item.member_type := Type{Runtime.Widen(raw.member_type)};
    item.kind := VAL(Runtime.Find(CoverKindCodes, raw.kind), CoverKind);
    item.path := Runtime.ToText(raw.path);
    RETURN item;
  END GetCoverItem;

PROCEDURE GetDeclarationInfo (READONLY raw: Raw.DeclarationInfo): DeclarationInfo RAISES {Error} =
  VAR item: DeclarationInfo;
  BEGIN
    item.kind := VAL(Runtime.Find(DeclarationCodes, raw.kind), Declaration);
    item.type_id := Type{Runtime.Widen(raw.type_id)};
    item.line := Runtime.Widen(raw.line);
    item.is_included := raw.is_included # 0;
    item.is_from_system_header := raw.is_from_system_header # 0;
    item.name := Runtime.ToText(raw.name);
    item.file_name := Runtime.ToText(raw.file_name);
    RETURN item;
  END GetDeclarationInfo;

PROCEDURE GetElementInfo (READONLY raw: Raw.ElementInfo): ElementInfo RAISES {Error} =
  VAR item: ElementInfo;
  BEGIN
    item.offset_bytes := raw.offset_bytes;
    item.size_bytes := raw.size_bytes;
    item.kind := VAL(Runtime.Find(ElementCodes, raw.kind), Element);
    item.field_count := Runtime.Widen(raw.field_count);
    RETURN item;
  END GetElementInfo;

PROCEDURE GetEnumerator (READONLY raw: Raw.Enumerator): Enumerator =
  VAR item: Enumerator;
  BEGIN
    item.value_low := raw.value_low;
    item.value_high := raw.value_high;
    item.name := Runtime.ToText(raw.name);
    RETURN item;
  END GetEnumerator;

PROCEDURE GetFieldFlags (bits: INTEGER): FieldFlags =
  VAR flags := FieldFlags{};
  BEGIN
    FOR flag := FIRST(FieldFlagCodes) TO LAST(FieldFlagCodes) DO
      IF Word.And(bits, FieldFlagCodes[flag]) # 0 THEN flags := flags + FieldFlags{flag} END;
    END;
    RETURN flags;
  END GetFieldFlags;

PROCEDURE GetFieldInfo (READONLY raw: Raw.FieldInfo): FieldInfo =
  VAR item: FieldInfo;
  BEGIN
    item.offset_bits := raw.offset_bits;
    item.size_bits := raw.size_bits;
    item.storage_offset_bits := raw.storage_offset_bits;
    item.field_type := Type{Runtime.Widen(raw.field_type)};
    item.flags := GetFieldFlags(raw.flags);
    item.llvm_index := Runtime.Widen(raw.llvm_index);
    item.variant := Runtime.Widen(raw.variant);
    item.name := Runtime.ToText(raw.name);
    RETURN item;
  END GetFieldInfo;

PROCEDURE GetFunctionFlags (bits: INTEGER): FunctionFlags =
  VAR flags := FunctionFlags{};
  BEGIN
    FOR flag := FIRST(FunctionFlagCodes) TO LAST(FunctionFlagCodes) DO
      IF Word.And(bits, FunctionFlagCodes[flag]) # 0 THEN flags := flags + FunctionFlags{flag} END;
    END;
    RETURN flags;
  END GetFunctionFlags;

PROCEDURE GetFunctionInfo (READONLY raw: Raw.FunctionInfo): FunctionInfo =
  VAR item: FunctionInfo;
  BEGIN
    item.function_type := Type{Runtime.Widen(raw.function_type)};
    item.is_static := raw.is_static # 0;
    item.name := Runtime.ToText(raw.name);
    item.asm_label := Runtime.ToText(raw.asm_label);
    item.import_module := Runtime.ToText(raw.import_module);
    item.import_name := Runtime.ToText(raw.import_name);
    item.flags := GetFunctionFlags(raw.flags);
    item.has_symbol := raw.has_symbol # 0;
    RETURN item;
  END GetFunctionInfo;

PROCEDURE GetIntegerArray (next: UNTRACED REF Ctypes.unsigned_int; VAR items: ARRAY OF INTEGER) =
  BEGIN
    FOR i := 0 TO LAST(items) DO
      items[i] := Runtime.Widen(next^);
      INC(next, ADRSIZE(Ctypes.unsigned_int));
    END;
  END GetIntegerArray;

PROCEDURE GetLlvmNode (READONLY raw: Raw.LlvmNode): LlvmNode RAISES {Error} =
  VAR item: LlvmNode;
  BEGIN
    item.count := raw.count;
    item.kind := VAL(Runtime.Find(LlvmKindCodes, raw.kind), LlvmKind);
    item.first_child := Runtime.Widen(raw.first_child);
    item.child_count := Runtime.Widen(raw.child_count);
    item.record_type := Type{Runtime.Widen(raw.record_type)};
    item.spelling := Runtime.ToText(raw.spelling);
    item.name := Runtime.ToText(raw.name);
    RETURN item;
  END GetLlvmNode;

PROCEDURE GetLocation (READONLY raw: Raw.Location): Location RAISES {Error} =
  VAR item: Location;
  BEGIN
    item.offset_bytes := raw.offset_bytes;
    item.size_bytes := raw.size_bytes;
    item.stack_offset_bytes := raw.stack_offset_bytes;
    item.address_align_bytes := raw.address_align_bytes;
    item.widened_size_bytes := raw.widened_size_bytes;
    item.widening := VAL(Runtime.Find(WideningCodes, raw.widening), Widening);
    item.dwarf_register := Runtime.Widen(raw.dwarf_register);
    item.shift_bits := Runtime.Widen(raw.shift_bits);
    item.is_general_register := raw.is_general_register # 0;
    item.register_name := Runtime.ToText(raw.register_name);
    RETURN item;
  END GetLocation;

PROCEDURE GetLongintArray (next: UNTRACED REF Ctypes.unsigned_long_long; VAR items: ARRAY OF LONGINT) =
  BEGIN
    FOR i := 0 TO LAST(items) DO
      items[i] := next^;
      INC(next, ADRSIZE(Ctypes.unsigned_long_long));
    END;
  END GetLongintArray;

PROCEDURE GetMacroInfo (READONLY raw: Raw.MacroInfo): MacroInfo =
  VAR item: MacroInfo;
  BEGIN
    item.is_constant := raw.is_constant # 0;
    item.is_function_like := raw.is_function_like # 0;
    item.parameters := Runtime.ToText(raw.parameters);
    item.replacement := Runtime.ToText(raw.replacement);
    item.alias := Runtime.ToText(raw.alias);
    RETURN item;
  END GetMacroInfo;

PROCEDURE GetMemberPointerInfo (READONLY raw: Raw.MemberPointerInfo): MemberPointerInfo RAISES {Error} =
  VAR item: MemberPointerInfo;
  BEGIN
    item.class_type := Type{Runtime.Widen(raw.class_type)};
    item.member_type := Type{Runtime.Widen(raw.member_type)};
    item.inheritance := VAL(Runtime.Find(InheritanceCodes, raw.inheritance), Inheritance);
    RETURN item;
  END GetMemberPointerInfo;

PROCEDURE GetNamesake (READONLY raw: Raw.Namesake): Namesake =
  VAR item: Namesake;
  BEGIN
    item.size_bytes := raw.size_bytes;
    item.line := Runtime.Widen(raw.line);
    item.copy_count := Runtime.Widen(raw.copy_count);
    item.name := Runtime.ToText(raw.name);
    item.file_name := Runtime.ToText(raw.file_name);
    item.unit_name := Runtime.ToText(raw.unit_name);
    RETURN item;
  END GetNamesake;

PROCEDURE GetOperandArray (next: UNTRACED REF Raw.Operand; VAR items: ARRAY OF Operand) =
  BEGIN
    FOR i := 0 TO LAST(items) DO
      items[i] := Operand{Runtime.Widen(next^)};
      INC(next, ADRSIZE(Raw.Operand));
    END;
  END GetOperandArray;

PROCEDURE GetOperandInfo (READONLY raw: Raw.OperandInfo): OperandInfo RAISES {Error} =
  VAR item: OperandInfo;
  BEGIN
    item.low := raw.low;
    item.high := raw.high;
    item.kind := VAL(Runtime.Find(OperandKindCodes, raw.kind), OperandKind);
    item.part_count := Runtime.Widen(raw.part_count);
    item.data := NEW(REF ARRAY OF CHAR, raw.data_bytes);
    GetCharArray(raw.data, item.data^);
    RETURN item;
  END GetOperandInfo;

PROCEDURE GetOperation (READONLY raw: Raw.Operation): Operation RAISES {Error} =
  VAR item: Operation;
  BEGIN
    item.align_bytes := raw.align_bytes;
    item.source_align_bytes := raw.source_align_bytes;
    item.size_bytes := raw.size_bytes;
    item.opcode := VAL(Runtime.Find(OpCodes, raw.opcode), Op);
    item.defined := Operand{Runtime.Widen(raw.defined)};
    item.operand_count := Runtime.Widen(raw.operand_count);
    item.block_count := Runtime.Widen(raw.block_count);
    item.index_count := Runtime.Widen(raw.index_count);
    item.is_volatile := raw.is_volatile # 0;
    item.llvm_convention := Runtime.Widen(raw.llvm_convention);
    item.fixed_argument_count := Runtime.Widen(raw.fixed_argument_count);
    item.attribute_count := Runtime.Widen(raw.attribute_count);
    RETURN item;
  END GetOperation;

PROCEDURE GetPlaceInfo (READONLY raw: Raw.PlaceInfo): PlaceInfo =
  VAR item: PlaceInfo;
  BEGIN
    item.offset_bits := raw.offset_bits;
    item.size_bits := raw.size_bits;
    item.gep_remainder_bytes := raw.gep_remainder_bytes;
    item.member_type := Type{Runtime.Widen(raw.member_type)};
    item.gep_index_count := Runtime.Widen(raw.gep_index_count);
    item.run_time_index_count := Runtime.Widen(raw.run_time_index_count);
    item.is_volatile := raw.is_volatile # 0;
    RETURN item;
  END GetPlaceInfo;

PROCEDURE GetPlacementInfo (READONLY raw: Raw.PlacementInfo): PlacementInfo =
  VAR item: PlacementInfo;
  BEGIN
    item.stack_size_bytes := raw.stack_size_bytes;
    item.stack_align_bytes := raw.stack_align_bytes;
    item.callee_pops_bytes := raw.callee_pops_bytes;
    item.variadic_value := raw.variadic_value;
    item.argument_count := Runtime.Widen(raw.argument_count);
    item.variadic_dwarf_register := Runtime.Widen(raw.variadic_dwarf_register);
    item.returned_address_dwarf_register := Runtime.Widen(raw.returned_address_dwarf_register);
    item.variadic_register := Runtime.ToText(raw.variadic_register);
    item.returned_address_register := Runtime.ToText(raw.returned_address_register);
    RETURN item;
  END GetPlacementInfo;

PROCEDURE GetPlacementValue (READONLY raw: Raw.PlacementValue): PlacementValue =
  VAR item: PlacementValue;
  BEGIN
    item.size_bytes := raw.size_bytes;
    item.align_bytes := raw.align_bytes;
    item.value_type := Type{Runtime.Widen(raw.value_type)};
    item.location_count := Runtime.Widen(raw.location_count);
    item.reason := Runtime.ToText(raw.reason);
    RETURN item;
  END GetPlacementValue;

PROCEDURE GetRecordFlags (bits: INTEGER): RecordFlags =
  VAR flags := RecordFlags{};
  BEGIN
    FOR flag := FIRST(RecordFlagCodes) TO LAST(RecordFlagCodes) DO
      IF Word.And(bits, RecordFlagCodes[flag]) # 0 THEN flags := flags + RecordFlags{flag} END;
    END;
    RETURN flags;
  END GetRecordFlags;

PROCEDURE GetRecordInfo (READONLY raw: Raw.RecordInfo): RecordInfo RAISES {Error} =
  VAR item: RecordInfo;
  BEGIN
    item.size_bytes := raw.size_bytes;
    item.align_bytes := raw.align_bytes;
    item.kind := VAL(Runtime.Find(KindCodes, raw.kind), Kind);
    item.field_count := Runtime.Widen(raw.field_count);
    item.element_count := Runtime.Widen(raw.element_count);
    item.byte_order := VAL(Runtime.Find(OrderCodes, raw.byte_order), Order);
    item.flags := GetRecordFlags(raw.flags);
    item.line := Runtime.Widen(raw.line);
    item.virtual_base_count := Runtime.Widen(raw.virtual_base_count);
    item.file_name := Runtime.ToText(raw.file_name);
    RETURN item;
  END GetRecordInfo;

PROCEDURE GetRelocationInfo (READONLY raw: Raw.RelocationInfo): RelocationInfo =
  VAR item: RelocationInfo;
  BEGIN
    item.offset_bytes := raw.offset_bytes;
    item.addend_bytes := raw.addend_bytes;
    item.name := Runtime.ToText(raw.name);
    RETURN item;
  END GetRelocationInfo;

PROCEDURE GetRow (READONLY raw: Raw.Row): Row RAISES {Error} =
  VAR item: Row;
  BEGIN
    item.offset_bits := raw.offset_bits;
    item.size_bits := raw.size_bits;
    item.kind := VAL(Runtime.Find(RowKindCodes, raw.kind), RowKind);
    item.depth := Runtime.Widen(raw.depth);
    item.caption := Runtime.ToText(raw.caption);
    item.type_name := Runtime.ToText(raw.type_name);
    RETURN item;
  END GetRow;

PROCEDURE GetTargetInfo (READONLY raw: Raw.TargetInfo): TargetInfo RAISES {Error} =
  VAR item: TargetInfo;
  BEGIN
    item.pointer_size_bytes := raw.pointer_size_bytes;
    item.byte_order := VAL(Runtime.Find(OrderCodes, raw.byte_order), Order);
    item.llvm_version := Runtime.Widen(raw.llvm_version);
    item.triple := Runtime.ToText(raw.triple);
    item.data_layout := Runtime.ToText(raw.data_layout);
    item.llvm_features := Runtime.ToText(raw.llvm_features);
    item.llvm_abi_name := Runtime.ToText(raw.llvm_abi_name);
    item.compiler := VAL(Runtime.Find(CompilerCodes, raw.compiler), Compiler);
    item.compiler_version := Runtime.Widen(raw.compiler_version);
    RETURN item;
  END GetTargetInfo;

PROCEDURE GetTargetOptions (READONLY raw: Raw.TargetOptions): TargetOptions RAISES {Error} =
  VAR item: TargetOptions;
  BEGIN
    item.compiler := VAL(Runtime.Find(CompilerCodes, raw.compiler), Compiler);
    item.llvm_version := Runtime.Widen(raw.llvm_version);
    item.float_abi := VAL(Runtime.Find(FloatAbiCodes, raw.float_abi), FloatAbi);
    item.vector_unit := VAL(Runtime.Find(VectorUnitCodes, raw.vector_unit), VectorUnit);
    item.cflags := Runtime.ToText(raw.cflags);
    item.compiler_version := raw.compiler_version;
    RETURN item;
  END GetTargetOptions;

PROCEDURE GetTraitFlags (bits: INTEGER): TraitFlags =
  VAR flags := TraitFlags{};
  BEGIN
    FOR flag := FIRST(TraitFlagCodes) TO LAST(TraitFlagCodes) DO
      IF Word.And(bits, TraitFlagCodes[flag]) # 0 THEN flags := flags + TraitFlags{flag} END;
    END;
    RETURN flags;
  END GetTraitFlags;

PROCEDURE GetTypeInfo (READONLY raw: Raw.TypeInfo): TypeInfo RAISES {Error} =
  VAR item: TypeInfo;
  BEGIN
    item.size_bytes := raw.size_bytes;
    item.align_bytes := raw.align_bytes;
    item.count := raw.count;
    item.width_bits := raw.width_bits;
    item.stride_bits := raw.stride_bits;
    item.kind := VAL(Runtime.Find(KindCodes, raw.kind), Kind);
    item.traits := GetTraitFlags(raw.traits);
    item.canonical_type := Type{Runtime.Widen(raw.canonical_type)};
    item.inner_type := Type{Runtime.Widen(raw.inner_type)};
    item.aliased_type := Type{Runtime.Widen(raw.aliased_type)};
    item.convention := VAL(Runtime.Find(ConventionCodes, raw.convention), Convention);
    RETURN item;
  END GetTypeInfo;

PROCEDURE GetVaArgInfo (READONLY raw: Raw.VaArgInfo): VaArgInfo RAISES {Error} =
  VAR item: VaArgInfo;
  BEGIN
    item.list_size_bytes := raw.list_size_bytes;
    item.list_align_bytes := raw.list_align_bytes;
    item.fetched_size_bytes := raw.fetched_size_bytes;
    item.stack_pointer_offset_bytes := raw.stack_pointer_offset_bytes;
    item.stack_round_bytes := raw.stack_round_bytes;
    item.stack_align_bytes := raw.stack_align_bytes;
    item.stack_size_bytes := raw.stack_size_bytes;
    item.is_indirect := raw.is_indirect # 0;
    item.promotion := VAL(Runtime.Find(ConversionCodes, raw.promotion), Conversion);
    item.register_class_count := Runtime.Widen(raw.register_class_count);
    item.stack_part_count := Runtime.Widen(raw.stack_part_count);
    RETURN item;
  END GetVaArgInfo;

PROCEDURE GetVaArgPart (READONLY raw: Raw.VaArgPart): VaArgPart =
  VAR item: VaArgPart;
  BEGIN
    item.source_offset_bytes := raw.source_offset_bytes;
    item.offset_bytes := raw.offset_bytes;
    item.size_bytes := raw.size_bytes;
    RETURN item;
  END GetVaArgPart;

PROCEDURE GetVaArgRegisters (READONLY raw: Raw.VaArgRegisters): VaArgRegisters =
  VAR item: VaArgRegisters;
  BEGIN
    item.counter_offset_bytes := raw.counter_offset_bytes;
    item.counter_size_bytes := raw.counter_size_bytes;
    item.area_offset_bytes := raw.area_offset_bytes;
    item.round_to := raw.round_to;
    item.last_room := raw.last_room;
    item.step := raw.step;
    item.scale := raw.scale;
    item.exhausted := raw.exhausted;
    item.sets_exhausted := raw.sets_exhausted # 0;
    item.is_float := raw.is_float # 0;
    item.register_count := Runtime.Widen(raw.register_count);
    item.part_count := Runtime.Widen(raw.part_count);
    item.is_address := raw.is_address # 0L;
    RETURN item;
  END GetVaArgRegisters;

PROCEDURE GetVariableFlags (bits: INTEGER): VariableFlags =
  VAR flags := VariableFlags{};
  BEGIN
    FOR flag := FIRST(VariableFlagCodes) TO LAST(VariableFlagCodes) DO
      IF Word.And(bits, VariableFlagCodes[flag]) # 0 THEN flags := flags + VariableFlags{flag} END;
    END;
    RETURN flags;
  END GetVariableFlags;

PROCEDURE GetVariableInfo (READONLY raw: Raw.VariableInfo): VariableInfo =
  VAR item: VariableInfo;
  BEGIN
    item.value_type := Type{Runtime.Widen(raw.value_type)};
    item.flags := GetVariableFlags(raw.flags);
    item.is_static := raw.is_static # 0;
    item.is_const := raw.is_const # 0;
    item.name := Runtime.ToText(raw.name);
    item.asm_label := Runtime.ToText(raw.asm_label);
    RETURN item;
  END GetVariableInfo;

PROCEDURE GetVirtualFlags (bits: INTEGER): VirtualFlags =
  VAR flags := VirtualFlags{};
  BEGIN
    FOR flag := FIRST(VirtualFlagCodes) TO LAST(VirtualFlagCodes) DO
      IF Word.And(bits, VirtualFlagCodes[flag]) # 0 THEN flags := flags + VirtualFlags{flag} END;
    END;
    RETURN flags;
  END GetVirtualFlags;

PROCEDURE GetVirtualFunction (READONLY raw: Raw.VirtualFunction): VirtualFunction =
  VAR item: VirtualFunction;
  BEGIN
    item.flags := GetVirtualFlags(raw.flags);
    item.signature := Runtime.ToText(raw.signature);
    RETURN item;
  END GetVirtualFunction;

PROCEDURE GetWaste (READONLY raw: Raw.Waste): Waste =
  VAR item: Waste;
  BEGIN
    item.hole_count := raw.hole_count;
    item.hole_bits := raw.hole_bits;
    item.padding_bits := raw.padding_bits;
    RETURN item;
  END GetWaste;

CONST GlueFlagCodes = ARRAY GlueFlag OF INTEGER{1, 2};

CONST InheritanceCodes = ARRAY Inheritance OF INTEGER{0, 1, 2, 3, 4};

CONST InitialCodes = ARRAY Initial OF INTEGER{0, 1, 2, 3, 4};

CONST KindCodes = ARRAY Kind OF INTEGER{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13};

CONST ListingFlagCodes = ARRAY ListingFlag OF INTEGER{1, 2, 4};

CONST LlvmKindCodes = ARRAY LlvmKind OF INTEGER{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

CONST OpCodes = ARRAY Op OF INTEGER{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 32, 33, 34, 35,
    36, 37, 38, 39, 40, 64, 65, 66, 67, 68, 69, 70, 71, 72, 96, 97, 98, 99};

CONST OperandKindCodes = ARRAY OperandKind OF INTEGER{0, 1, 2, 3, 4, 5, 6, 7, 8, 9};

CONST OrderCodes = ARRAY Order OF INTEGER{0, 1, 2};

CONST PassingCodes = ARRAY Passing OF INTEGER{0, 1, 2, 3, 4, 5, 6};

CONST PrologueFlagCodes = ARRAY PrologueFlag OF INTEGER{1};

PROCEDURE PutAccess (<* UNUSED *> call: Runtime.Call; READONLY item: Access): Raw.Access RAISES {Error} =
  VAR raw := Raw.Access{};
  BEGIN
    raw.offset_bytes := item.offset_bytes;
    raw.unit_bits := item.unit_bits;
    raw.shift_bits := item.shift_bits;
    raw.width_bits := item.width_bits;
    raw.value_width_bits := item.value_width_bits;
    raw.mask_low := item.mask_low;
    raw.mask_high := item.mask_high;
    raw.align_bytes := item.align_bytes;
    raw.value_kind := Runtime.Narrow(ValueCodes[item.value_kind]);
    raw.is_signed := ORD(item.is_signed);
    raw.byte_order := Runtime.Narrow(OrderCodes[item.byte_order]);
    raw.is_swapped := ORD(item.is_swapped);
    RETURN raw;
  END PutAccess;

PROCEDURE PutAccessFlags (flags: AccessFlags): INTEGER =
  VAR bits := 0;
  BEGIN
    FOR flag := FIRST(AccessFlagCodes) TO LAST(AccessFlagCodes) DO
      IF flag IN flags THEN INC(bits, AccessFlagCodes[flag]) END;
    END;
    RETURN bits;
  END PutAccessFlags;

PROCEDURE PutAccessOptions (call: Runtime.Call; READONLY item: AccessOptions): Raw.AccessOptions RAISES {Error} =
  VAR raw := Raw.AccessOptions{};
  BEGIN
    raw.align_bytes := item.align_bytes;
    raw.offset_bits := item.offset_bits;
    raw.size_bits := item.size_bits;
    raw.flags := PutAccessFlags(item.flags);
    IF item.index_values # NIL THEN
      raw.index_values := PutAddressValueArray(call, item.index_values^);
      raw.index_count := NUMBER(item.index_values^);
    END;
    RETURN raw;
  END PutAccessOptions;

PROCEDURE PutAddress (<* UNUSED *> call: Runtime.Call; READONLY item: Address): Raw.Address RAISES {Error} =
  VAR raw := Raw.Address{};
  BEGIN
    raw.align_bytes := item.align_bytes;
    raw.pointer := Runtime.Narrow(item.pointer.number);
    raw.is_volatile := ORD(item.is_volatile);
    RETURN raw;
  END PutAddress;

PROCEDURE PutAddressArray (call: Runtime.Call; READONLY items: ARRAY OF Address): ADDRESS RAISES {Error} =
  VAR first := Runtime.Allocate(call, NUMBER(items), BYTESIZE(Raw.Address));
  VAR next: UNTRACED REF Raw.Address := first;
  BEGIN
    FOR i := 0 TO LAST(items) DO
      next^ := PutAddress(call, items[i]);
      INC(next, ADRSIZE(Raw.Address));
    END;
    RETURN first;
  END PutAddressArray;

PROCEDURE PutAddressValueArray (call: Runtime.Call; READONLY items: ARRAY OF ADDRESS): ADDRESS RAISES {Error} =
  VAR first := Runtime.Allocate(call, NUMBER(items), BYTESIZE(ADDRESS));
  VAR next: UNTRACED REF ADDRESS := first;
  BEGIN
    FOR i := 0 TO LAST(items) DO
      next^ := items[i];
      INC(next, ADRSIZE(ADDRESS));
    END;
    RETURN first;
  END PutAddressValueArray;

PROCEDURE PutBaseFlags (flags: BaseFlags): INTEGER =
  VAR bits := 0;
  BEGIN
    FOR flag := FIRST(BaseFlagCodes) TO LAST(BaseFlagCodes) DO
      IF flag IN flags THEN INC(bits, BaseFlagCodes[flag]) END;
    END;
    RETURN bits;
  END PutBaseFlags;

PROCEDURE PutBaseSpec (<* UNUSED *> call: Runtime.Call; READONLY item: BaseSpec): Raw.BaseSpec RAISES {Error} =
  VAR raw := Raw.BaseSpec{};
  BEGIN
    raw.base_class := Runtime.Narrow(item.base_class.id);
    raw.flags := PutBaseFlags(item.flags);
    RETURN raw;
  END PutBaseSpec;

PROCEDURE PutBaseSpecArray (call: Runtime.Call; READONLY items: ARRAY OF BaseSpec): ADDRESS RAISES {Error} =
  VAR first := Runtime.Allocate(call, NUMBER(items), BYTESIZE(Raw.BaseSpec));
  VAR next: UNTRACED REF Raw.BaseSpec := first;
  BEGIN
    FOR i := 0 TO LAST(items) DO
      next^ := PutBaseSpec(call, items[i]);
      INC(next, ADRSIZE(Raw.BaseSpec));
    END;
    RETURN first;
  END PutBaseSpecArray;

PROCEDURE PutCallOptions (call: Runtime.Call; READONLY item: CallOptions): Raw.CallOptions RAISES {Error} =
  VAR raw := Raw.CallOptions{};
  BEGIN
    raw.destination_align_bytes := item.destination_align_bytes;
    IF item.variadic_types # NIL THEN
      raw.variadic_types := PutTypeArray(call, item.variadic_types^);
      raw.variadic_count := NUMBER(item.variadic_types^);
    END;
    IF item.argument_align_bytes # NIL THEN
      raw.argument_align_bytes := PutLongintArray(call, item.argument_align_bytes^);
      EVAL Runtime.SharedLength(call, "argument_count", NUMBER(item.argument_align_bytes^));
    END;
    raw.destination := item.destination;
    raw.unwind_block := item.unwind_block;
    raw.argument_memory := item.argument_memory;
    RETURN raw;
  END PutCallOptions;

PROCEDURE PutCallSite (call: Runtime.Call; READONLY item: CallSite): Raw.CallSite RAISES {Error} =
  VAR raw := Raw.CallSite{};
  BEGIN
    raw.function_type := Runtime.Narrow(item.function_type.id);
    raw.callee := Runtime.Narrow(item.callee.number);
    IF item.arguments # NIL THEN
      raw.arguments := PutAddressArray(call, item.arguments^);
      raw.argument_count := Runtime.SharedLength(call, "argument_count", NUMBER(item.arguments^));
    END;
    IF item.variadic_types # NIL THEN
      raw.variadic_types := PutTypeArray(call, item.variadic_types^);
      raw.variadic_count := NUMBER(item.variadic_types^);
    END;
    IF item.destination # NIL THEN
      raw.destination := PutAddressArray(call, ARRAY OF Address{item.destination^});
    END;
    IF item.returned # NIL THEN
      raw.returned := PutAddressArray(call, ARRAY OF Address{item.returned^});
    END;
    IF item.argument_values # NIL THEN
      raw.argument_values := PutOperandArray(call, item.argument_values^);
      raw.argument_count := Runtime.SharedLength(call, "argument_count", NUMBER(item.argument_values^));
    END;
    IF item.returned_value # NIL THEN
      raw.returned_value := PutOperandArray(call, ARRAY OF Operand{item.returned_value^});
    END;
    raw.unwind_label := Runtime.String(call, item.unwind_label);
    IF item.argument_memory # NIL THEN
      raw.argument_memory := PutAddressArray(call, ARRAY OF Address{item.argument_memory^});
    END;
    RETURN raw;
  END PutCallSite;

PROCEDURE PutCharArray (call: Runtime.Call; READONLY items: ARRAY OF CHAR): ADDRESS RAISES {Error} =
  VAR first := Runtime.Allocate(call, NUMBER(items), BYTESIZE(CHAR));
  VAR next: UNTRACED REF CHAR := first;
  BEGIN
    FOR i := 0 TO LAST(items) DO
      next^ := items[i];
      INC(next, ADRSIZE(CHAR));
    END;
    RETURN first;
  END PutCharArray;

PROCEDURE PutClassFlags (flags: ClassFlags): INTEGER =
  VAR bits := 0;
  BEGIN
    FOR flag := FIRST(ClassFlagCodes) TO LAST(ClassFlagCodes) DO
      IF flag IN flags THEN INC(bits, ClassFlagCodes[flag]) END;
    END;
    RETURN bits;
  END PutClassFlags;

PROCEDURE PutClassSpec (call: Runtime.Call; READONLY item: ClassSpec): Raw.ClassSpec RAISES {Error} =
  VAR raw := Raw.ClassSpec{};
  BEGIN
    raw.flags := PutClassFlags(item.flags);
    raw.default_constructor := Runtime.Narrow(SpecialCodes[item.default_constructor]);
    raw.copy_constructor := Runtime.Narrow(SpecialCodes[item.copy_constructor]);
    raw.move_constructor := Runtime.Narrow(SpecialCodes[item.move_constructor]);
    raw.copy_assignment := Runtime.Narrow(SpecialCodes[item.copy_assignment]);
    raw.move_assignment := Runtime.Narrow(SpecialCodes[item.move_assignment]);
    raw.class_destructor := Runtime.Narrow(SpecialCodes[item.class_destructor]);
    raw.other_constructors := Runtime.Narrow(item.other_constructors);
    IF item.attributes # NIL THEN
      raw.attributes := PutRecordSpecArray(call, ARRAY OF RecordSpec{item.attributes^});
    END;
    IF item.bases # NIL THEN
      raw.bases := PutBaseSpecArray(call, item.bases^);
      raw.base_count := NUMBER(item.bases^);
    END;
    IF item.virtual_functions # NIL THEN
      raw.virtual_functions := PutVirtualFunctionArray(call, item.virtual_functions^);
      raw.virtual_function_count := NUMBER(item.virtual_functions^);
    END;
    RETURN raw;
  END PutClassSpec;

PROCEDURE PutDebugOptions (call: Runtime.Call; READONLY item: DebugOptions): Raw.DebugOptions RAISES {Error} =
  VAR raw := Raw.DebugOptions{};
  BEGIN
    IF item.directories # NIL THEN
      raw.directories := PutTextArray(call, item.directories^);
      raw.directory_count := NUMBER(item.directories^);
    END;
    RETURN raw;
  END PutDebugOptions;

PROCEDURE PutEnumerator (call: Runtime.Call; READONLY item: Enumerator): Raw.Enumerator RAISES {Error} =
  VAR raw := Raw.Enumerator{};
  BEGIN
    raw.value_low := item.value_low;
    raw.value_high := item.value_high;
    raw.name := Runtime.String(call, item.name);
    RETURN raw;
  END PutEnumerator;

PROCEDURE PutEnumeratorArray (call: Runtime.Call; READONLY items: ARRAY OF Enumerator): ADDRESS RAISES {Error} =
  VAR first := Runtime.Allocate(call, NUMBER(items), BYTESIZE(Raw.Enumerator));
  VAR next: UNTRACED REF Raw.Enumerator := first;
  BEGIN
    FOR i := 0 TO LAST(items) DO
      next^ := PutEnumerator(call, items[i]);
      INC(next, ADRSIZE(Raw.Enumerator));
    END;
    RETURN first;
  END PutEnumeratorArray;

PROCEDURE PutExplicitField (call: Runtime.Call; READONLY item: ExplicitField): Raw.ExplicitField RAISES {Error} =
  VAR raw := Raw.ExplicitField{};
  BEGIN
    raw.offset_bits := item.offset_bits;
    raw.size_bits := item.size_bits;
    raw.field_type := Runtime.Narrow(item.field_type.id);
    raw.flags := PutFieldFlags(item.flags);
    raw.variant := Runtime.Narrow(item.variant);
    raw.name := Runtime.String(call, item.name);
    RETURN raw;
  END PutExplicitField;

PROCEDURE PutExplicitFieldArray (call: Runtime.Call; READONLY items: ARRAY OF ExplicitField): ADDRESS RAISES {Error} =
  VAR first := Runtime.Allocate(call, NUMBER(items), BYTESIZE(Raw.ExplicitField));
  VAR next: UNTRACED REF Raw.ExplicitField := first;
  BEGIN
    FOR i := 0 TO LAST(items) DO
      next^ := PutExplicitField(call, items[i]);
      INC(next, ADRSIZE(Raw.ExplicitField));
    END;
    RETURN first;
  END PutExplicitFieldArray;

PROCEDURE PutExplicitRecord (
    <* UNUSED *> call: Runtime.Call;
    READONLY item: ExplicitRecord): Raw.ExplicitRecord RAISES {Error} =
  VAR raw := Raw.ExplicitRecord{};
  BEGIN
    raw.size_bytes := item.size_bytes;
    raw.align_bytes := item.align_bytes;
    raw.byte_order := Runtime.Narrow(OrderCodes[item.byte_order]);
    raw.flags := PutRecordFlags(item.flags);
    RETURN raw;
  END PutExplicitRecord;

PROCEDURE PutFieldFlags (flags: FieldFlags): INTEGER =
  VAR bits := 0;
  BEGIN
    FOR flag := FIRST(FieldFlagCodes) TO LAST(FieldFlagCodes) DO
      IF flag IN flags THEN INC(bits, FieldFlagCodes[flag]) END;
    END;
    RETURN bits;
  END PutFieldFlags;

PROCEDURE PutFieldSpec (call: Runtime.Call; READONLY item: FieldSpec): Raw.FieldSpec RAISES {Error} =
  VAR raw := Raw.FieldSpec{};
  BEGIN
    raw.width_bits := item.width_bits;
    raw.align_bytes := item.align_bytes;
    raw.field_type := Runtime.Narrow(item.field_type.id);
    raw.flags := PutFieldFlags(item.flags);
    raw.name := Runtime.String(call, item.name);
    RETURN raw;
  END PutFieldSpec;

PROCEDURE PutFieldSpecArray (call: Runtime.Call; READONLY items: ARRAY OF FieldSpec): ADDRESS RAISES {Error} =
  VAR first := Runtime.Allocate(call, NUMBER(items), BYTESIZE(Raw.FieldSpec));
  VAR next: UNTRACED REF Raw.FieldSpec := first;
  BEGIN
    FOR i := 0 TO LAST(items) DO
      next^ := PutFieldSpec(call, items[i]);
      INC(next, ADRSIZE(Raw.FieldSpec));
    END;
    RETURN first;
  END PutFieldSpecArray;

PROCEDURE PutFunctionFlags (flags: FunctionFlags): INTEGER =
  VAR bits := 0;
  BEGIN
    FOR flag := FIRST(FunctionFlagCodes) TO LAST(FunctionFlagCodes) DO
      IF flag IN flags THEN INC(bits, FunctionFlagCodes[flag]) END;
    END;
    RETURN bits;
  END PutFunctionFlags;

PROCEDURE PutGlueFlags (flags: GlueFlags): INTEGER =
  VAR bits := 0;
  BEGIN
    FOR flag := FIRST(GlueFlagCodes) TO LAST(GlueFlagCodes) DO
      IF flag IN flags THEN INC(bits, GlueFlagCodes[flag]) END;
    END;
    RETURN bits;
  END PutGlueFlags;

PROCEDURE PutInitializer (call: Runtime.Call; READONLY item: Initializer): Raw.Initializer RAISES {Error} =
  VAR raw := Raw.Initializer{};
  BEGIN
    raw.offset_bits := item.offset_bits;
    raw.size_bits := item.size_bits;
    raw.low := item.low;
    raw.high := item.high;
    raw.kind := Runtime.Narrow(InitialCodes[item.kind]);
    raw.symbol := Runtime.Narrow(item.symbol.number);
    raw.path := Runtime.String(call, item.path);
    IF item.data # NIL THEN
      raw.data := PutCharArray(call, item.data^);
      raw.data_bytes := NUMBER(item.data^);
    END;
    RETURN raw;
  END PutInitializer;

PROCEDURE PutInitializerArray (call: Runtime.Call; READONLY items: ARRAY OF Initializer): ADDRESS RAISES {Error} =
  VAR first := Runtime.Allocate(call, NUMBER(items), BYTESIZE(Raw.Initializer));
  VAR next: UNTRACED REF Raw.Initializer := first;
  BEGIN
    FOR i := 0 TO LAST(items) DO
      next^ := PutInitializer(call, items[i]);
      INC(next, ADRSIZE(Raw.Initializer));
    END;
    RETURN first;
  END PutInitializerArray;

PROCEDURE PutListingFlags (flags: ListingFlags): INTEGER =
  VAR bits := 0;
  BEGIN
    FOR flag := FIRST(ListingFlagCodes) TO LAST(ListingFlagCodes) DO
      IF flag IN flags THEN INC(bits, ListingFlagCodes[flag]) END;
    END;
    RETURN bits;
  END PutListingFlags;

PROCEDURE PutListingOptions (call: Runtime.Call; READONLY item: ListingOptions): Raw.ListingOptions RAISES {Error} =
  VAR raw := Raw.ListingOptions{};
  BEGIN
    raw.order := Runtime.Narrow(SortCodes[item.order]);
    raw.flags := PutListingFlags(item.flags);
    raw.contained_type := Runtime.Narrow(item.contained_type.id);
    raw.pointee_type := Runtime.Narrow(item.pointee_type.id);
    raw.pattern := Runtime.String(call, item.pattern);
    RETURN raw;
  END PutListingOptions;

PROCEDURE PutLongintArray (call: Runtime.Call; READONLY items: ARRAY OF LONGINT): ADDRESS RAISES {Error} =
  VAR first := Runtime.Allocate(call, NUMBER(items), BYTESIZE(Ctypes.unsigned_long_long));
  VAR next: UNTRACED REF Ctypes.unsigned_long_long := first;
  BEGIN
    FOR i := 0 TO LAST(items) DO
      next^ := items[i];
      INC(next, ADRSIZE(Ctypes.unsigned_long_long));
    END;
    RETURN first;
  END PutLongintArray;

PROCEDURE PutOperandArray (call: Runtime.Call; READONLY items: ARRAY OF Operand): ADDRESS RAISES {Error} =
  VAR first := Runtime.Allocate(call, NUMBER(items), BYTESIZE(Raw.Operand));
  VAR next: UNTRACED REF Raw.Operand := first;
  BEGIN
    FOR i := 0 TO LAST(items) DO
      next^ := Runtime.Narrow(items[i].number);
      INC(next, ADRSIZE(Raw.Operand));
    END;
    RETURN first;
  END PutOperandArray;

PROCEDURE PutPlace (call: Runtime.Call; READONLY item: Place): Raw.Place RAISES {Error} =
  VAR raw := Raw.Place{};
  BEGIN
    raw.offset_bits := item.offset_bits;
    raw.size_bits := item.size_bits;
    raw.root_type := Runtime.Narrow(item.root_type.id);
    raw.path := Runtime.String(call, item.path);
    RETURN raw;
  END PutPlace;

PROCEDURE PutPreprocessorOptions (
    call: Runtime.Call;
    READONLY item: PreprocessorOptions): Raw.PreprocessorOptions RAISES {Error} =
  VAR raw := Raw.PreprocessorOptions{};
  BEGIN
    raw.compiler_path := Runtime.String(call, item.compiler_path);
    raw.sysroot := Runtime.String(call, item.sysroot);
    IF item.include_directories # NIL THEN
      raw.include_directories := PutTextArray(call, item.include_directories^);
      raw.include_directory_count := NUMBER(item.include_directories^);
    END;
    IF item.definitions # NIL THEN
      raw.definitions := PutTextArray(call, item.definitions^);
      raw.definition_count := NUMBER(item.definitions^);
    END;
    RETURN raw;
  END PutPreprocessorOptions;

PROCEDURE PutPrologueFlags (flags: PrologueFlags): INTEGER =
  VAR bits := 0;
  BEGIN
    FOR flag := FIRST(PrologueFlagCodes) TO LAST(PrologueFlagCodes) DO
      IF flag IN flags THEN INC(bits, PrologueFlagCodes[flag]) END;
    END;
    RETURN bits;
  END PutPrologueFlags;

PROCEDURE PutRecordFlags (flags: RecordFlags): INTEGER =
  VAR bits := 0;
  BEGIN
    FOR flag := FIRST(RecordFlagCodes) TO LAST(RecordFlagCodes) DO
      IF flag IN flags THEN INC(bits, RecordFlagCodes[flag]) END;
    END;
    RETURN bits;
  END PutRecordFlags;

PROCEDURE PutRecordSpec (<* UNUSED *> call: Runtime.Call; READONLY item: RecordSpec): Raw.RecordSpec =
  VAR raw := Raw.RecordSpec{};
  BEGIN
    raw.align_bytes := item.align_bytes;
    raw.pack_bytes := item.pack_bytes;
    raw.flags := PutRecordFlags(item.flags);
    RETURN raw;
  END PutRecordSpec;

PROCEDURE PutRecordSpecArray (call: Runtime.Call; READONLY items: ARRAY OF RecordSpec): ADDRESS RAISES {Error} =
  VAR first := Runtime.Allocate(call, NUMBER(items), BYTESIZE(Raw.RecordSpec));
  VAR next: UNTRACED REF Raw.RecordSpec := first;
  BEGIN
    FOR i := 0 TO LAST(items) DO
      next^ := PutRecordSpec(call, items[i]);
      INC(next, ADRSIZE(Raw.RecordSpec));
    END;
    RETURN first;
  END PutRecordSpecArray;

PROCEDURE PutReportOptions (
    <* UNUSED *> call: Runtime.Call;
    READONLY item: ReportOptions): Raw.ReportOptions RAISES {Error} =
  VAR raw := Raw.ReportOptions{};
  BEGIN
    raw.cache_line_bytes := item.cache_line_bytes;
    raw.format := Runtime.Narrow(ReportCodes[item.format]);
    raw.flags := PutShowFlags(item.flags);
    RETURN raw;
  END PutReportOptions;

PROCEDURE PutShowFlags (flags: ShowFlags): INTEGER =
  VAR bits := 0;
  BEGIN
    FOR flag := FIRST(ShowFlagCodes) TO LAST(ShowFlagCodes) DO
      IF flag IN flags THEN INC(bits, ShowFlagCodes[flag]) END;
    END;
    RETURN bits;
  END PutShowFlags;

PROCEDURE PutTargetOptions (call: Runtime.Call; READONLY item: TargetOptions): Raw.TargetOptions RAISES {Error} =
  VAR raw := Raw.TargetOptions{};
  BEGIN
    raw.compiler := Runtime.Narrow(CompilerCodes[item.compiler]);
    raw.llvm_version := Runtime.Narrow(item.llvm_version);
    raw.float_abi := Runtime.Narrow(FloatAbiCodes[item.float_abi]);
    raw.vector_unit := Runtime.Narrow(VectorUnitCodes[item.vector_unit]);
    raw.cflags := Runtime.String(call, item.cflags);
    raw.compiler_version := item.compiler_version;
    RETURN raw;
  END PutTargetOptions;

PROCEDURE PutTextArray (call: Runtime.Call; READONLY items: ARRAY OF TEXT): ADDRESS RAISES {Error} =
  VAR first := Runtime.Allocate(call, NUMBER(items), BYTESIZE(Ctypes.const_char_star));
  VAR next: UNTRACED REF Ctypes.const_char_star := first;
  BEGIN
    FOR i := 0 TO LAST(items) DO
      next^ := Runtime.String(call, items[i]);
      INC(next, ADRSIZE(Ctypes.const_char_star));
    END;
    RETURN first;
  END PutTextArray;

PROCEDURE PutTraitFlags (flags: TraitFlags): INTEGER =
  VAR bits := 0;
  BEGIN
    FOR flag := FIRST(TraitFlagCodes) TO LAST(TraitFlagCodes) DO
      IF flag IN flags THEN INC(bits, TraitFlagCodes[flag]) END;
    END;
    RETURN bits;
  END PutTraitFlags;

PROCEDURE PutTypeArray (call: Runtime.Call; READONLY items: ARRAY OF Type): ADDRESS RAISES {Error} =
  VAR first := Runtime.Allocate(call, NUMBER(items), BYTESIZE(Raw.Type));
  VAR next: UNTRACED REF Raw.Type := first;
  BEGIN
    FOR i := 0 TO LAST(items) DO
      next^ := Runtime.Narrow(items[i].id);
      INC(next, ADRSIZE(Raw.Type));
    END;
    RETURN first;
  END PutTypeArray;

PROCEDURE PutVariableFlags (flags: VariableFlags): INTEGER =
  VAR bits := 0;
  BEGIN
    FOR flag := FIRST(VariableFlagCodes) TO LAST(VariableFlagCodes) DO
      IF flag IN flags THEN INC(bits, VariableFlagCodes[flag]) END;
    END;
    RETURN bits;
  END PutVariableFlags;

PROCEDURE PutVirtualFlags (flags: VirtualFlags): INTEGER =
  VAR bits := 0;
  BEGIN
    FOR flag := FIRST(VirtualFlagCodes) TO LAST(VirtualFlagCodes) DO
      IF flag IN flags THEN INC(bits, VirtualFlagCodes[flag]) END;
    END;
    RETURN bits;
  END PutVirtualFlags;

PROCEDURE PutVirtualFunction (call: Runtime.Call; READONLY item: VirtualFunction): Raw.VirtualFunction RAISES {Error} =
  VAR raw := Raw.VirtualFunction{};
  BEGIN
    raw.flags := PutVirtualFlags(item.flags);
    raw.signature := Runtime.String(call, item.signature);
    RETURN raw;
  END PutVirtualFunction;

PROCEDURE PutVirtualFunctionArray (call: Runtime.Call; READONLY items: ARRAY OF VirtualFunction): ADDRESS RAISES {Error} =
  VAR first := Runtime.Allocate(call, NUMBER(items), BYTESIZE(Raw.VirtualFunction));
  VAR next: UNTRACED REF Raw.VirtualFunction := first;
  BEGIN
    FOR i := 0 TO LAST(items) DO
      next^ := PutVirtualFunction(call, items[i]);
      INC(next, ADRSIZE(Raw.VirtualFunction));
    END;
    RETURN first;
  END PutVirtualFunctionArray;

CONST RecordFlagCodes = ARRAY RecordFlag OF INTEGER{1, 2, 4, 8, 16, 32, 64};

CONST ReportCodes = ARRAY Report OF INTEGER{0, 1, 2, 3};

CONST RowKindCodes = ARRAY RowKind OF INTEGER{0, 1, 2, 3};

CONST SectionCodes = ARRAY Section OF INTEGER{0, 1, 2};

CONST SettingCodes = ARRAY Setting OF INTEGER{0, 1, 2, 3, 4, 5};

CONST ShowFlagCodes = ARRAY ShowFlag OF INTEGER{1, 2, 4};

CONST SortCodes = ARRAY Sort OF INTEGER{0, 1, 2, 3};

CONST SpecialCodes = ARRAY Special OF INTEGER{0, 1, 2, 3};

CONST TraitFlagCodes = ARRAY TraitFlag OF INTEGER{1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024};

CONST ValueCodes = ARRAY Value OF INTEGER{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};

CONST VariableFlagCodes = ARRAY VariableFlag OF INTEGER{1, 2, 4};

CONST VectorUnitCodes = ARRAY VectorUnit OF INTEGER{0, 1, 2, 3, 4};

CONST VirtualFlagCodes = ARRAY VirtualFlag OF INTEGER{1};

CONST WideningCodes = ARRAY Widening OF INTEGER{0, 1, 2, 3, 4};

PROCEDURE AccessReadInteger (
    READONLY plan: Access;
    READONLY buffer: ARRAY OF CHAR;
    VAR low: LONGINT;
    VAR high: LONGINT) RAISES {Error} =
  VAR raw_plan := Raw.Access{};
  VAR raw_low: Ctypes.unsigned_long_long := 0L;
  VAR raw_high: Ctypes.unsigned_long_long := 0L;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      raw_plan := PutAccess(call, plan);
      Runtime.Check(call, Raw.access_read_integer(raw_plan, Runtime.InPlace(buffer), NUMBER(buffer), raw_low, raw_high,
          call.error));
      low := raw_low;
      high := raw_high;
    FINALLY Runtime.End(call) END;
  END AccessReadInteger;

PROCEDURE AccessWriteInteger (
    READONLY plan: Access;
    VAR buffer: ARRAY OF CHAR;
    low: LONGINT;
    high: LONGINT) RAISES {Error} =
  VAR raw_plan := Raw.Access{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      raw_plan := PutAccess(call, plan);
      Runtime.Check(call, Raw.access_write_integer(raw_plan, Runtime.InPlace(buffer), NUMBER(buffer), low, high,
          call.error));
    FINALLY Runtime.End(call) END;
  END AccessWriteInteger;

PROCEDURE AccessReadFloat (READONLY plan: Access; READONLY buffer: ARRAY OF CHAR): LONGINT RAISES {Error} =
  VAR raw_plan := Raw.Access{};
  VAR raw_binary64: Ctypes.unsigned_long_long := 0L;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      raw_plan := PutAccess(call, plan);
      Runtime.Check(call, Raw.access_read_float(raw_plan, Runtime.InPlace(buffer), NUMBER(buffer), raw_binary64,
          call.error));
      RETURN raw_binary64;
    FINALLY Runtime.End(call) END;
  END AccessReadFloat;

PROCEDURE AccessWriteFloat (READONLY plan: Access; VAR buffer: ARRAY OF CHAR; binary64: LONGINT) RAISES {Error} =
  VAR raw_plan := Raw.Access{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      raw_plan := PutAccess(call, plan);
      Runtime.Check(call, Raw.access_write_float(raw_plan, Runtime.InPlace(buffer), NUMBER(buffer), binary64,
          call.error));
    FINALLY Runtime.End(call) END;
  END AccessWriteFloat;

PROCEDURE AccessReadBytes (
    READONLY plan: Access;
    READONLY buffer: ARRAY OF CHAR;
    VAR data: ARRAY OF CHAR) RAISES {Error} =
  VAR raw_plan := Raw.Access{};
  VAR raw_data: ADDRESS;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      raw_plan := PutAccess(call, plan);
      raw_data := Runtime.Allocate(call, NUMBER(data), BYTESIZE(CHAR));
      Runtime.Check(call, Raw.access_read_bytes(raw_plan, Runtime.InPlace(buffer), NUMBER(buffer), raw_data,
          NUMBER(data), call.error));
      GetCharArray(raw_data, data);
    FINALLY Runtime.End(call) END;
  END AccessReadBytes;

PROCEDURE AccessWriteBytes (
    READONLY plan: Access;
    VAR buffer: ARRAY OF CHAR;
    READONLY data: ARRAY OF CHAR) RAISES {Error} =
  VAR raw_plan := Raw.Access{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      raw_plan := PutAccess(call, plan);
      Runtime.Check(call, Raw.access_write_bytes(raw_plan, Runtime.InPlace(buffer), NUMBER(buffer), PutCharArray(call,
          data), NUMBER(data), call.error));
    FINALLY Runtime.End(call) END;
  END AccessWriteBytes;

PROCEDURE BuilderNew (
    llvm: Llvm;
    context: Context;
    llvm_context: ADDRESS;
    llvm_builder: ADDRESS): Builder RAISES {Error} =
  VAR raw_builder: Raw.Builder := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.builder_new(Runtime.Lend(call, llvm), Runtime.Lend(call, context), llvm_context,
          llvm_builder, raw_builder, call.error));
      RETURN Runtime.Adopt(call, NEW(Builder), raw_builder, Raw.builder_free);
    FINALLY Runtime.End(call) END;
  END BuilderNew;

PROCEDURE BuilderGetType (builder: Builder; type_id: Type): ADDRESS RAISES {Error} =
  VAR raw_llvm_type: ADDRESS := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.builder_get_type(Runtime.Lend(call, builder), Runtime.Narrow(type_id.id), raw_llvm_type,
          call.error));
      RETURN raw_llvm_type;
    FINALLY Runtime.End(call) END;
  END BuilderGetType;

PROCEDURE BuilderGetDebugType (builder: Builder; llvm_debug_builder: ADDRESS; type_id: Type): ADDRESS RAISES {Error} =
  VAR raw_debug_type: ADDRESS := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.builder_get_debug_type(Runtime.Lend(call, builder), llvm_debug_builder,
          Runtime.Narrow(type_id.id), raw_debug_type, call.error));
      RETURN raw_debug_type;
    FINALLY Runtime.End(call) END;
  END BuilderGetDebugType;

PROCEDURE BuilderGetTbaaTag (builder: Builder; root_type: Type; path: TEXT): ADDRESS RAISES {Error} =
  VAR raw_tbaa_tag: ADDRESS := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.builder_get_tbaa_tag(Runtime.Lend(call, builder), Runtime.Narrow(root_type.id),
          Runtime.String(call, path), raw_tbaa_tag, call.error));
      RETURN raw_tbaa_tag;
    FINALLY Runtime.End(call) END;
  END BuilderGetTbaaTag;

PROCEDURE BuilderDeclare (
    builder: Builder;
    llvm_module: ADDRESS;
    symbol: TEXT;
    function_type: Type): ADDRESS RAISES {Error} =
  VAR raw_llvm_function: ADDRESS := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.builder_declare(Runtime.Lend(call, builder), llvm_module, Runtime.String(call, symbol),
          Runtime.Narrow(function_type.id), raw_llvm_function, call.error));
      RETURN raw_llvm_function;
    FINALLY Runtime.End(call) END;
  END BuilderDeclare;

PROCEDURE BuilderAllocate (builder: Builder; type_id: Type): ADDRESS RAISES {Error} =
  VAR raw_address: ADDRESS := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.builder_allocate(Runtime.Lend(call, builder), Runtime.Narrow(type_id.id), raw_address,
          call.error));
      RETURN raw_address;
    FINALLY Runtime.End(call) END;
  END BuilderAllocate;

PROCEDURE BuilderGetInstruction (builder: Builder; index: INTEGER): ADDRESS RAISES {Error} =
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      RETURN Raw.builder_get_instruction(Runtime.Lend(call, builder), Runtime.Narrow(index));
    FINALLY Runtime.End(call) END;
  END BuilderGetInstruction;

PROCEDURE BuilderCall (
    builder: Builder;
    function_type: Type;
    callee: ADDRESS;
    READONLY argument_values: ARRAY OF ADDRESS;
    READONLY options: CallOptions := CallOptions{}): ADDRESS RAISES {Error} =
  VAR raw_options := Raw.CallOptions{};
  VAR raw_returned: ADDRESS := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      EVAL Runtime.SharedLength(call, "argument_count", NUMBER(argument_values));
      raw_options := PutCallOptions(call, options);
      Runtime.Check(call, Raw.builder_call(Runtime.Lend(call, builder), Runtime.Narrow(function_type.id), callee,
          PutAddressValueArray(call, argument_values), NUMBER(argument_values), raw_options, raw_returned, call.error));
      RETURN raw_returned;
    FINALLY Runtime.End(call) END;
  END BuilderCall;

PROCEDURE BuilderAddAttribute (builder: Builder; position: Call; llvm_attribute: ADDRESS) RAISES {Error} =
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.builder_add_attribute(Runtime.Lend(call, builder), Runtime.Narrow(CallCodes[position]),
          llvm_attribute, call.error));
    FINALLY Runtime.End(call) END;
  END BuilderAddAttribute;

PROCEDURE BuilderPrologue (
    builder: Builder;
    function_type: Type;
    flags: PrologueFlags;
    VAR parameter_values: ARRAY OF ADDRESS) RAISES {Error} =
  VAR raw_parameter_values: ADDRESS;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      raw_parameter_values := Runtime.Allocate(call, NUMBER(parameter_values), BYTESIZE(ADDRESS));
      Runtime.Check(call, Raw.builder_prologue(Runtime.Lend(call, builder), Runtime.Narrow(function_type.id),
          PutPrologueFlags(flags), raw_parameter_values, NUMBER(parameter_values), call.error));
      GetAddressValueArray(raw_parameter_values, parameter_values);
    FINALLY Runtime.End(call) END;
  END BuilderPrologue;

PROCEDURE BuilderAllocateResult (builder: Builder; function_type: Type): ADDRESS RAISES {Error} =
  VAR raw_address: ADDRESS := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.builder_allocate_result(Runtime.Lend(call, builder), Runtime.Narrow(function_type.id),
          raw_address, call.error));
      RETURN raw_address;
    FINALLY Runtime.End(call) END;
  END BuilderAllocateResult;

PROCEDURE BuilderReturn (builder: Builder; function_type: Type; returned: ADDRESS) RAISES {Error} =
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.builder_return(Runtime.Lend(call, builder), Runtime.Narrow(function_type.id), returned,
          call.error));
    FINALLY Runtime.End(call) END;
  END BuilderReturn;

PROCEDURE BuilderVaArg (
    builder: Builder;
    type_id: Type;
    convention: Convention := Convention.C;
    list: ADDRESS): ADDRESS RAISES {Error} =
  VAR raw_fetched: ADDRESS := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.builder_va_arg(Runtime.Lend(call, builder), Runtime.Narrow(type_id.id),
          Runtime.Narrow(ConventionCodes[convention]), list, raw_fetched, call.error));
      RETURN raw_fetched;
    FINALLY Runtime.End(call) END;
  END BuilderVaArg;

PROCEDURE BuilderVaStart (builder: Builder; list: ADDRESS) RAISES {Error} =
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.builder_va_start(Runtime.Lend(call, builder), list, call.error));
    FINALLY Runtime.End(call) END;
  END BuilderVaStart;

PROCEDURE BuilderVaEnd (builder: Builder; list: ADDRESS) RAISES {Error} =
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.builder_va_end(Runtime.Lend(call, builder), list, call.error));
    FINALLY Runtime.End(call) END;
  END BuilderVaEnd;

PROCEDURE BuilderToArgument (builder: Builder; type_id: Type; address: ADDRESS): ADDRESS RAISES {Error} =
  VAR raw_argument: ADDRESS := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.builder_to_argument(Runtime.Lend(call, builder), Runtime.Narrow(type_id.id), address,
          raw_argument, call.error));
      RETURN raw_argument;
    FINALLY Runtime.End(call) END;
  END BuilderToArgument;

PROCEDURE BuilderToObject (builder: Builder; type_id: Type; parameter: ADDRESS): ADDRESS RAISES {Error} =
  VAR raw_address: ADDRESS := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.builder_to_object(Runtime.Lend(call, builder), Runtime.Narrow(type_id.id), parameter,
          raw_address, call.error));
      RETURN raw_address;
    FINALLY Runtime.End(call) END;
  END BuilderToObject;

PROCEDURE BuilderConstant (
    builder: Builder;
    type_id: Type;
    READONLY initializers: ARRAY OF Initializer;
    READONLY symbol_values: ARRAY OF ADDRESS := ARRAY OF ADDRESS{}): ADDRESS RAISES {Error} =
  VAR raw_made: ADDRESS := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.builder_constant(Runtime.Lend(call, builder), Runtime.Narrow(type_id.id),
          PutInitializerArray(call, initializers), NUMBER(initializers), PutAddressValueArray(call, symbol_values),
          NUMBER(symbol_values), raw_made, call.error));
      RETURN raw_made;
    FINALLY Runtime.End(call) END;
  END BuilderConstant;

PROCEDURE BuilderDefineVariable (
    builder: Builder;
    llvm_module: ADDRESS;
    variable_symbol: TEXT;
    type_id: Type;
    READONLY initializers: ARRAY OF Initializer;
    READONLY symbol_values: ARRAY OF ADDRESS := ARRAY OF ADDRESS{}): ADDRESS RAISES {Error} =
  VAR raw_llvm_variable: ADDRESS := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.builder_define_variable(Runtime.Lend(call, builder), llvm_module, Runtime.String(call,
          variable_symbol), Runtime.Narrow(type_id.id), PutInitializerArray(call, initializers), NUMBER(initializers),
          PutAddressValueArray(call, symbol_values), NUMBER(symbol_values), raw_llvm_variable, call.error));
      RETURN raw_llvm_variable;
    FINALLY Runtime.End(call) END;
  END BuilderDefineVariable;

PROCEDURE BuilderLoad (
    builder: Builder;
    root_type: Type;
    path: TEXT;
    base: ADDRESS;
    READONLY options: AccessOptions := AccessOptions{}): ADDRESS RAISES {Error} =
  VAR raw_options := Raw.AccessOptions{};
  VAR raw_loaded: ADDRESS := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      raw_options := PutAccessOptions(call, options);
      Runtime.Check(call, Raw.builder_load(Runtime.Lend(call, builder), Runtime.Narrow(root_type.id),
          Runtime.String(call, path), base, raw_options, raw_loaded, call.error));
      RETURN raw_loaded;
    FINALLY Runtime.End(call) END;
  END BuilderLoad;

PROCEDURE BuilderStore (
    builder: Builder;
    root_type: Type;
    path: TEXT;
    base: ADDRESS;
    READONLY options: AccessOptions := AccessOptions{};
    stored: ADDRESS) RAISES {Error} =
  VAR raw_options := Raw.AccessOptions{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      raw_options := PutAccessOptions(call, options);
      Runtime.Check(call, Raw.builder_store(Runtime.Lend(call, builder), Runtime.Narrow(root_type.id),
          Runtime.String(call, path), base, raw_options, stored, call.error));
    FINALLY Runtime.End(call) END;
  END BuilderStore;

PROCEDURE BuilderAddress (
    builder: Builder;
    root_type: Type;
    path: TEXT;
    base: ADDRESS;
    READONLY options: AccessOptions := AccessOptions{};
    VAR address: ADDRESS;
    VAR align_bytes: LONGINT) RAISES {Error} =
  VAR raw_options := Raw.AccessOptions{};
  VAR raw_address: ADDRESS := NIL;
  VAR raw_align_bytes: Ctypes.unsigned_long_long := 0L;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      raw_options := PutAccessOptions(call, options);
      Runtime.Check(call, Raw.builder_address(Runtime.Lend(call, builder), Runtime.Narrow(root_type.id),
          Runtime.String(call, path), base, raw_options, raw_address, raw_align_bytes, call.error));
      address := raw_address;
      align_bytes := raw_align_bytes;
    FINALLY Runtime.End(call) END;
  END BuilderAddress;

PROCEDURE BuilderVirtualBase (
    builder: Builder;
    class_type: Type;
    base_class: Type;
    derived: ADDRESS;
    VAR address: ADDRESS;
    VAR align_bytes: LONGINT) RAISES {Error} =
  VAR raw_address: ADDRESS := NIL;
  VAR raw_align_bytes: Ctypes.unsigned_long_long := 0L;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.builder_virtual_base(Runtime.Lend(call, builder), Runtime.Narrow(class_type.id),
          Runtime.Narrow(base_class.id), derived, raw_address, raw_align_bytes, call.error));
      address := raw_address;
      align_bytes := raw_align_bytes;
    FINALLY Runtime.End(call) END;
  END BuilderVirtualBase;

PROCEDURE BuilderCopy (
    builder: Builder;
    root_type: Type;
    path: TEXT;
    base: ADDRESS;
    READONLY options: AccessOptions := AccessOptions{};
    source: ADDRESS;
    source_align_bytes: LONGINT) RAISES {Error} =
  VAR raw_options := Raw.AccessOptions{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      raw_options := PutAccessOptions(call, options);
      Runtime.Check(call, Raw.builder_copy(Runtime.Lend(call, builder), Runtime.Narrow(root_type.id),
          Runtime.String(call, path), base, raw_options, source, source_align_bytes, call.error));
    FINALLY Runtime.End(call) END;
  END BuilderCopy;

PROCEDURE BuilderExtract (
    builder: Builder;
    root_type: Type;
    path: TEXT;
    whole: ADDRESS;
    READONLY options: AccessOptions := AccessOptions{}): ADDRESS RAISES {Error} =
  VAR raw_options := Raw.AccessOptions{};
  VAR raw_extracted: ADDRESS := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      raw_options := PutAccessOptions(call, options);
      Runtime.Check(call, Raw.builder_extract(Runtime.Lend(call, builder), Runtime.Narrow(root_type.id),
          Runtime.String(call, path), whole, raw_options, raw_extracted, call.error));
      RETURN raw_extracted;
    FINALLY Runtime.End(call) END;
  END BuilderExtract;

PROCEDURE BuilderInsert (
    builder: Builder;
    root_type: Type;
    path: TEXT;
    whole: ADDRESS;
    READONLY options: AccessOptions := AccessOptions{};
    stored: ADDRESS): ADDRESS RAISES {Error} =
  VAR raw_options := Raw.AccessOptions{};
  VAR raw_changed: ADDRESS := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      raw_options := PutAccessOptions(call, options);
      Runtime.Check(call, Raw.builder_insert(Runtime.Lend(call, builder), Runtime.Narrow(root_type.id),
          Runtime.String(call, path), whole, raw_options, stored, raw_changed, call.error));
      RETURN raw_changed;
    FINALLY Runtime.End(call) END;
  END BuilderInsert;

PROCEDURE CallPlanNew (
    context: Context;
    function_type: Type;
    READONLY extra_types: ARRAY OF Type := ARRAY OF Type{}): CallPlan RAISES {Error} =
  VAR raw_plan: Raw.CallPlan := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.call_plan_new(Runtime.Lend(call, context), Runtime.Narrow(function_type.id),
          PutTypeArray(call, extra_types), NUMBER(extra_types), raw_plan, call.error));
      RETURN Runtime.Adopt(call, NEW(CallPlan), raw_plan, Raw.call_plan_free);
    FINALLY Runtime.End(call) END;
  END CallPlanNew;

PROCEDURE CallPlanGetInfo (plan: CallPlan): CallInfo RAISES {Error} =
  VAR raw_info := Raw.CallInfo{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.call_plan_get_info(Runtime.Lend(call, plan), raw_info, call.error));
      RETURN GetCallInfo(raw_info);
    FINALLY Runtime.End(call) END;
  END CallPlanGetInfo;

PROCEDURE CallPlanGetValue (plan: CallPlan; position: INTEGER): CallValue RAISES {Error} =
  VAR raw_info := Raw.CallValue{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.call_plan_get_value(Runtime.Lend(call, plan), Runtime.Narrow(position), raw_info,
          call.error));
      RETURN GetCallValue(raw_info);
    FINALLY Runtime.End(call) END;
  END CallPlanGetValue;

PROCEDURE CallPlanGetPiece (
    plan: CallPlan;
    position: INTEGER;
    index: INTEGER;
    VAR info: CallPiece;
    VAR llvm_type: LlvmType) RAISES {Error} =
  VAR raw_info := Raw.CallPiece{};
  VAR raw_llvm_type: Raw.LlvmType := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.call_plan_get_piece(Runtime.Lend(call, plan), Runtime.Narrow(position),
          Runtime.Narrow(index), raw_info, raw_llvm_type, call.error));
      llvm_type := Runtime.Adopt(call, NEW(LlvmType), raw_llvm_type, Raw.llvm_type_free);
      info := GetCallPiece(raw_info);
    FINALLY Runtime.End(call) END;
  END CallPlanGetPiece;

PROCEDURE CallPlanGetLlvmType (plan: CallPlan; llvm_position: INTEGER): LlvmType RAISES {Error} =
  VAR raw_llvm_type: Raw.LlvmType := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.call_plan_get_llvm_type(Runtime.Lend(call, plan), Runtime.Narrow(llvm_position),
          raw_llvm_type, call.error));
      RETURN Runtime.Adopt(call, NEW(LlvmType), raw_llvm_type, Raw.llvm_type_free);
    FINALLY Runtime.End(call) END;
  END CallPlanGetLlvmType;

PROCEDURE CallPlanGetAttribute (
    plan: CallPlan;
    index: INTEGER;
    VAR attribute: CallAttribute;
    VAR name: TEXT;
    VAR llvm_type: LlvmType) RAISES {Error} =
  VAR raw_attribute := Raw.CallAttribute{};
  VAR raw_name: Raw.Text := NIL;
  VAR raw_llvm_type: Raw.LlvmType := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.call_plan_get_attribute(Runtime.Lend(call, plan), Runtime.Narrow(index), raw_attribute,
          raw_name, raw_llvm_type, call.error));
      name := Runtime.TakeText(raw_name);
      llvm_type := Runtime.Adopt(call, NEW(LlvmType), raw_llvm_type, Raw.llvm_type_free);
      attribute := GetCallAttribute(raw_attribute);
    FINALLY Runtime.End(call) END;
  END CallPlanGetAttribute;

PROCEDURE CallPlanGetDeclaration (plan: CallPlan; symbol: TEXT): TEXT RAISES {Error} =
  VAR raw_declaration: Raw.Text := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.call_plan_get_declaration(Runtime.Lend(call, plan), Runtime.String(call, symbol),
          raw_declaration, call.error));
      RETURN Runtime.TakeText(raw_declaration);
    FINALLY Runtime.End(call) END;
  END CallPlanGetDeclaration;

PROCEDURE CallPlanGetDefinitionHead (plan: CallPlan; symbol: TEXT): TEXT RAISES {Error} =
  VAR raw_head: Raw.Text := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.call_plan_get_definition_head(Runtime.Lend(call, plan), Runtime.String(call, symbol),
          raw_head, call.error));
      RETURN Runtime.TakeText(raw_head);
    FINALLY Runtime.End(call) END;
  END CallPlanGetDefinitionHead;

PROCEDURE FunctionGetSymbol (context: Context; name: TEXT): TEXT RAISES {Error} =
  VAR raw_symbol: Raw.Text := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.function_get_symbol(Runtime.Lend(call, context), Runtime.String(call, name), raw_symbol,
          call.error));
      RETURN Runtime.TakeText(raw_symbol);
    FINALLY Runtime.End(call) END;
  END FunctionGetSymbol;

PROCEDURE ClassDefine (
    context: Context;
    record_type: Type;
    READONLY spec: ClassSpec := ClassSpec{};
    READONLY fields: ARRAY OF FieldSpec) RAISES {Error} =
  VAR raw_spec := Raw.ClassSpec{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      raw_spec := PutClassSpec(call, spec);
      Runtime.Check(call, Raw.class_define(Runtime.Lend(call, context), Runtime.Narrow(record_type.id), raw_spec,
          PutFieldSpecArray(call, fields), NUMBER(fields), call.error));
    FINALLY Runtime.End(call) END;
  END ClassDefine;

PROCEDURE ClassMake (
    context: Context;
    kind: Kind;
    tag: TEXT;
    READONLY spec: ClassSpec := ClassSpec{};
    READONLY fields: ARRAY OF FieldSpec): Type RAISES {Error} =
  VAR raw_spec := Raw.ClassSpec{};
  VAR raw_made: Raw.Type := 0;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      raw_spec := PutClassSpec(call, spec);
      Runtime.Check(call, Raw.class_make(Runtime.Lend(call, context), Runtime.Narrow(KindCodes[kind]),
          Runtime.String(call, tag), raw_spec, PutFieldSpecArray(call, fields), NUMBER(fields), raw_made, call.error));
      RETURN Type{Runtime.Widen(raw_made)};
    FINALLY Runtime.End(call) END;
  END ClassMake;

PROCEDURE ClassGetInfo (context: Context; class_type: Type): ClassInfo RAISES {Error} =
  VAR raw_info := Raw.ClassInfo{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.class_get_info(Runtime.Lend(call, context), Runtime.Narrow(class_type.id), raw_info,
          call.error));
      RETURN GetClassInfo(raw_info);
    FINALLY Runtime.End(call) END;
  END ClassGetInfo;

PROCEDURE ClassGetBase (context: Context; class_type: Type; index: INTEGER): BaseInfo RAISES {Error} =
  VAR raw_info := Raw.BaseInfo{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.class_get_base(Runtime.Lend(call, context), Runtime.Narrow(class_type.id),
          Runtime.Narrow(index), raw_info, call.error));
      RETURN GetBaseInfo(raw_info);
    FINALLY Runtime.End(call) END;
  END ClassGetBase;

PROCEDURE ClassGetVirtualBase (context: Context; class_type: Type; index: INTEGER): BaseInfo RAISES {Error} =
  VAR raw_info := Raw.BaseInfo{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.class_get_virtual_base(Runtime.Lend(call, context), Runtime.Narrow(class_type.id),
          Runtime.Narrow(index), raw_info, call.error));
      RETURN GetBaseInfo(raw_info);
    FINALLY Runtime.End(call) END;
  END ClassGetVirtualBase;

PROCEDURE ClassGetVirtualFunction (context: Context; class_type: Type; index: INTEGER): VirtualFunction RAISES {Error} =
  VAR raw_info := Raw.VirtualFunction{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.class_get_virtual_function(Runtime.Lend(call, context), Runtime.Narrow(class_type.id),
          Runtime.Narrow(index), raw_info, call.error));
      RETURN GetVirtualFunction(raw_info);
    FINALLY Runtime.End(call) END;
  END ClassGetVirtualFunction;

PROCEDURE TypeMakeReference (context: Context; referent: Type; traits: TraitFlags := TraitFlags{}): Type RAISES {Error} =
  VAR raw_made: Raw.Type := 0;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.type_make_reference(Runtime.Lend(call, context), Runtime.Narrow(referent.id),
          PutTraitFlags(traits), raw_made, call.error));
      RETURN Type{Runtime.Widen(raw_made)};
    FINALLY Runtime.End(call) END;
  END TypeMakeReference;

PROCEDURE TypeMakeMemberPointer (
    context: Context;
    class_type: Type;
    member_type: Type;
    inheritance: Inheritance): Type RAISES {Error} =
  VAR raw_made: Raw.Type := 0;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.type_make_member_pointer(Runtime.Lend(call, context), Runtime.Narrow(class_type.id),
          Runtime.Narrow(member_type.id), Runtime.Narrow(InheritanceCodes[inheritance]), raw_made, call.error));
      RETURN Type{Runtime.Widen(raw_made)};
    FINALLY Runtime.End(call) END;
  END TypeMakeMemberPointer;

PROCEDURE TypeGetMemberPointer (context: Context; type_id: Type): MemberPointerInfo RAISES {Error} =
  VAR raw_info := Raw.MemberPointerInfo{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.type_get_member_pointer(Runtime.Lend(call, context), Runtime.Narrow(type_id.id), raw_info,
          call.error));
      RETURN GetMemberPointerInfo(raw_info);
    FINALLY Runtime.End(call) END;
  END TypeGetMemberPointer;

PROCEDURE TypeMakeMethod (context: Context; class_type: Type; function_type: Type): Type RAISES {Error} =
  VAR raw_made: Raw.Type := 0;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.type_make_method(Runtime.Lend(call, context), Runtime.Narrow(class_type.id),
          Runtime.Narrow(function_type.id), raw_made, call.error));
      RETURN Type{Runtime.Widen(raw_made)};
    FINALLY Runtime.End(call) END;
  END TypeMakeMethod;

PROCEDURE ConstantFind (context: Context; name: TEXT): Constant RAISES {Error} =
  VAR raw_constant_value: Raw.Constant := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.constant_find(Runtime.Lend(call, context), Runtime.String(call, name), raw_constant_value,
          call.error));
      RETURN Runtime.Adopt(call, NEW(Constant), raw_constant_value, Raw.constant_free);
    FINALLY Runtime.End(call) END;
  END ConstantFind;

PROCEDURE ConstantEvaluate (context: Context; expression: TEXT): Constant RAISES {Error} =
  VAR raw_constant_value: Raw.Constant := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.constant_evaluate(Runtime.Lend(call, context), Runtime.String(call, expression),
          raw_constant_value, call.error));
      RETURN Runtime.Adopt(call, NEW(Constant), raw_constant_value, Raw.constant_free);
    FINALLY Runtime.End(call) END;
  END ConstantEvaluate;

PROCEDURE ConstantGetInfo (constant_value: Constant): ConstantInfo RAISES {Error} =
  VAR raw_info := Raw.ConstantInfo{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.constant_get_info(Runtime.Lend(call, constant_value), raw_info, call.error));
      RETURN GetConstantInfo(raw_info);
    FINALLY Runtime.End(call) END;
  END ConstantGetInfo;

PROCEDURE ConstantGetRelocation (constant_value: Constant; index: INTEGER): RelocationInfo RAISES {Error} =
  VAR raw_info := Raw.RelocationInfo{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.constant_get_relocation(Runtime.Lend(call, constant_value), Runtime.Narrow(index),
          raw_info, call.error));
      RETURN GetRelocationInfo(raw_info);
    FINALLY Runtime.End(call) END;
  END ConstantGetRelocation;

PROCEDURE ConstantGetLiteral (constant_value: Constant; index: INTEGER): Constant RAISES {Error} =
  VAR raw_literal: Raw.Constant := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.constant_get_literal(Runtime.Lend(call, constant_value), Runtime.Narrow(index),
          raw_literal, call.error));
      RETURN Runtime.Adopt(call, NEW(Constant), raw_literal, Raw.constant_free);
    FINALLY Runtime.End(call) END;
  END ConstantGetLiteral;

PROCEDURE ConstantWrite (context: Context; constant_value: Constant): TEXT RAISES {Error} =
  VAR raw_initializer: Raw.Text := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.constant_write(Runtime.Lend(call, context), Runtime.Lend(call, constant_value),
          raw_initializer, call.error));
      RETURN Runtime.TakeText(raw_initializer);
    FINALLY Runtime.End(call) END;
  END ConstantWrite;

PROCEDURE MacroFind (context: Context; name: TEXT): Macro RAISES {Error} =
  VAR raw_definition: Raw.Macro := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.macro_find(Runtime.Lend(call, context), Runtime.String(call, name), raw_definition,
          call.error));
      RETURN Runtime.Adopt(call, NEW(Macro), raw_definition, Raw.macro_free);
    FINALLY Runtime.End(call) END;
  END MacroFind;

PROCEDURE MacroGetInfo (definition: Macro): MacroInfo RAISES {Error} =
  VAR raw_info := Raw.MacroInfo{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.macro_get_info(Runtime.Lend(call, definition), raw_info, call.error));
      RETURN GetMacroInfo(raw_info);
    FINALLY Runtime.End(call) END;
  END MacroGetInfo;

PROCEDURE LibraryGetVersion (): TEXT =
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      RETURN Runtime.ToText(Raw.library_get_version());
    FINALLY Runtime.End(call) END;
  END LibraryGetVersion;

PROCEDURE TargetGetCount (): INTEGER =
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      RETURN Runtime.Widen(Raw.target_get_count());
    FINALLY Runtime.End(call) END;
  END TargetGetCount;

PROCEDURE TargetGetTriple (index: INTEGER): TEXT RAISES {Error} =
  VAR raw_triple: Raw.Text := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.target_get_triple(Runtime.Narrow(index), raw_triple, call.error));
      RETURN Runtime.TakeText(raw_triple);
    FINALLY Runtime.End(call) END;
  END TargetGetTriple;

PROCEDURE ContextNew (triple: TEXT := NIL; READONLY options: TargetOptions := TargetOptions{}): Context RAISES {Error} =
  VAR raw_options := Raw.TargetOptions{};
  VAR raw_context: Raw.Context := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      raw_options := PutTargetOptions(call, options);
      Runtime.Check(call, Raw.context_new(Runtime.String(call, triple), raw_options, raw_context, call.error));
      RETURN Runtime.Adopt(call, NEW(Context), raw_context, Raw.context_free);
    FINALLY Runtime.End(call) END;
  END ContextNew;

PROCEDURE ContextGetTarget (context: Context): TargetInfo RAISES {Error} =
  VAR raw_info := Raw.TargetInfo{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.context_get_target(Runtime.Lend(call, context), raw_info, call.error));
      RETURN GetTargetInfo(raw_info);
    FINALLY Runtime.End(call) END;
  END ContextGetTarget;

PROCEDURE TypeGetCompiler (context: Context; of_type: Type): Compiler RAISES {Error} =
  VAR raw_compiler: Ctypes.unsigned_int := 0;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.type_get_compiler(Runtime.Lend(call, context), Runtime.Narrow(of_type.id), raw_compiler,
          call.error));
      RETURN VAL(Runtime.Find(CompilerCodes, raw_compiler), Compiler);
    FINALLY Runtime.End(call) END;
  END TypeGetCompiler;

PROCEDURE ContextGetWarningCount (context: Context): INTEGER RAISES {Error} =
  VAR raw_count: Ctypes.unsigned_int := 0;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.context_get_warning_count(Runtime.Lend(call, context), raw_count, call.error));
      RETURN Runtime.Widen(raw_count);
    FINALLY Runtime.End(call) END;
  END ContextGetWarningCount;

PROCEDURE ContextGetWarning (context: Context; index: INTEGER): Failure RAISES {Error} =
  VAR raw_warning: Raw.Error := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.context_get_warning(Runtime.Lend(call, context), Runtime.Narrow(index), raw_warning,
          call.error));
      RETURN Runtime.TakeFailure(raw_warning);
    FINALLY Runtime.End(call) END;
  END ContextGetWarning;

PROCEDURE ContextGetRecordCount (context: Context): INTEGER RAISES {Error} =
  VAR raw_count: Ctypes.unsigned_int := 0;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.context_get_record_count(Runtime.Lend(call, context), raw_count, call.error));
      RETURN Runtime.Widen(raw_count);
    FINALLY Runtime.End(call) END;
  END ContextGetRecordCount;

PROCEDURE ContextGetRecord (context: Context; index: INTEGER): Type RAISES {Error} =
  VAR raw_record_type: Raw.Type := 0;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.context_get_record(Runtime.Lend(call, context), Runtime.Narrow(index), raw_record_type,
          call.error));
      RETURN Type{Runtime.Widen(raw_record_type)};
    FINALLY Runtime.End(call) END;
  END ContextGetRecord;

PROCEDURE DebugNew (path: TEXT; READONLY options: DebugOptions := DebugOptions{}): Debug RAISES {Error} =
  VAR raw_options := Raw.DebugOptions{};
  VAR raw_debug: Raw.Debug := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      raw_options := PutDebugOptions(call, options);
      Runtime.Check(call, Raw.debug_new(Runtime.String(call, path), raw_options, raw_debug, call.error));
      RETURN Runtime.Adopt(call, NEW(Debug), raw_debug, Raw.debug_free);
    FINALLY Runtime.End(call) END;
  END DebugNew;

PROCEDURE DebugGetTriple (debug: Debug): TEXT =
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      RETURN Runtime.ToText(Raw.debug_get_triple(Runtime.Lend(call, debug)));
    FINALLY Runtime.End(call) END;
  END DebugGetTriple;

PROCEDURE DebugGetTargetOptions (debug: Debug): TargetOptions RAISES {Error} =
  VAR raw_options := Raw.TargetOptions{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.debug_get_target_options(Runtime.Lend(call, debug), raw_options, call.error));
      RETURN GetTargetOptions(raw_options);
    FINALLY Runtime.End(call) END;
  END DebugGetTargetOptions;

PROCEDURE DebugReadTriple (path: TEXT): TEXT RAISES {Error} =
  VAR raw_triple: Raw.Text := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.debug_read_triple(Runtime.String(call, path), raw_triple, call.error));
      RETURN Runtime.TakeText(raw_triple);
    FINALLY Runtime.End(call) END;
  END DebugReadTriple;

PROCEDURE DebugImportType (debug: Debug; context: Context; name: TEXT): Type RAISES {Error} =
  VAR raw_found: Raw.Type := 0;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.debug_import_type(Runtime.Lend(call, debug), Runtime.Lend(call, context),
          Runtime.String(call, name), raw_found, call.error));
      RETURN Type{Runtime.Widen(raw_found)};
    FINALLY Runtime.End(call) END;
  END DebugImportType;

PROCEDURE DebugImportRecords (debug: Debug; context: Context) RAISES {Error} =
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.debug_import_records(Runtime.Lend(call, debug), Runtime.Lend(call, context), call.error));
    FINALLY Runtime.End(call) END;
  END DebugImportRecords;

PROCEDURE NamesakesNew (debug: Debug; name: TEXT): Namesakes RAISES {Error} =
  VAR raw_namesakes: Raw.Namesakes := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.namesakes_new(Runtime.Lend(call, debug), Runtime.String(call, name), raw_namesakes,
          call.error));
      RETURN Runtime.Adopt(call, NEW(Namesakes), raw_namesakes, Raw.namesakes_free);
    FINALLY Runtime.End(call) END;
  END NamesakesNew;

PROCEDURE NamesakesGetCount (namesakes: Namesakes): INTEGER =
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      RETURN Runtime.Widen(Raw.namesakes_get_count(Runtime.Lend(call, namesakes)));
    FINALLY Runtime.End(call) END;
  END NamesakesGetCount;

PROCEDURE NamesakesGetItem (namesakes: Namesakes; index: INTEGER): Namesake RAISES {Error} =
  VAR raw_item := Raw.Namesake{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.namesakes_get_item(Runtime.Lend(call, namesakes), Runtime.Narrow(index), raw_item,
          call.error));
      RETURN GetNamesake(raw_item);
    FINALLY Runtime.End(call) END;
  END NamesakesGetItem;

PROCEDURE DeclarationsNew (context: Context): Declarations RAISES {Error} =
  VAR raw_declarations: Raw.Declarations := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.declarations_new(Runtime.Lend(call, context), raw_declarations, call.error));
      RETURN Runtime.Adopt(call, NEW(Declarations), raw_declarations, Raw.declarations_free);
    FINALLY Runtime.End(call) END;
  END DeclarationsNew;

PROCEDURE DeclarationsGetCount (declarations: Declarations): INTEGER =
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      RETURN Runtime.Widen(Raw.declarations_get_count(Runtime.Lend(call, declarations)));
    FINALLY Runtime.End(call) END;
  END DeclarationsGetCount;

PROCEDURE DeclarationsGetItem (declarations: Declarations; index: INTEGER): DeclarationInfo RAISES {Error} =
  VAR raw_info := Raw.DeclarationInfo{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.declarations_get_item(Runtime.Lend(call, declarations), Runtime.Narrow(index), raw_info,
          call.error));
      RETURN GetDeclarationInfo(raw_info);
    FINALLY Runtime.End(call) END;
  END DeclarationsGetItem;

PROCEDURE ContextWriteWrappers (
    context: Context;
    READONLY headers: ARRAY OF TEXT;
    READONLY function_names: ARRAY OF TEXT): TEXT RAISES {Error} =
  VAR raw_source: Raw.Text := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.context_write_wrappers(Runtime.Lend(call, context), PutTextArray(call, headers),
          NUMBER(headers), PutTextArray(call, function_names), NUMBER(function_names), raw_source, call.error));
      RETURN Runtime.TakeText(raw_source);
    FINALLY Runtime.End(call) END;
  END ContextWriteWrappers;

PROCEDURE ContextUseWrappers (context: Context; READONLY function_names: ARRAY OF TEXT) RAISES {Error} =
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.context_use_wrappers(Runtime.Lend(call, context), PutTextArray(call, function_names),
          NUMBER(function_names), call.error));
    FINALLY Runtime.End(call) END;
  END ContextUseWrappers;

PROCEDURE ContextParseC (context: Context; source: TEXT; file_name: TEXT := NIL) RAISES {Error} =
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.context_parse_c(Runtime.Lend(call, context), Runtime.Bytes(call, source),
          Runtime.Length(source), Runtime.String(call, file_name), call.error));
    FINALLY Runtime.End(call) END;
  END ContextParseC;

PROCEDURE ContextPreprocessAndParseC (
    context: Context;
    source: TEXT;
    file_name: TEXT := NIL;
    READONLY options: PreprocessorOptions := PreprocessorOptions{}) RAISES {Error} =
  VAR raw_options := Raw.PreprocessorOptions{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      raw_options := PutPreprocessorOptions(call, options);
      Runtime.Check(call, Raw.context_preprocess_and_parse_c(Runtime.Lend(call, context), Runtime.Bytes(call, source),
          Runtime.Length(source), Runtime.String(call, file_name), raw_options, call.error));
    FINALLY Runtime.End(call) END;
  END ContextPreprocessAndParseC;

PROCEDURE TargetReadC (source: TEXT; file_name: TEXT := NIL): TEXT RAISES {Error} =
  VAR raw_triple: Raw.Text := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.target_read_c(Runtime.Bytes(call, source), Runtime.Length(source), Runtime.String(call,
          file_name), raw_triple, call.error));
      RETURN Runtime.TakeText(raw_triple);
    FINALLY Runtime.End(call) END;
  END TargetReadC;

PROCEDURE ContextWriteLlvm (context: Context): TEXT RAISES {Error} =
  VAR raw_ir: Raw.Text := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.context_write_llvm(Runtime.Lend(call, context), raw_ir, call.error));
      RETURN Runtime.TakeText(raw_ir);
    FINALLY Runtime.End(call) END;
  END ContextWriteLlvm;

PROCEDURE EmitLoad (
    context: Context;
    fragment: Fragment;
    READONLY place: Place;
    READONLY base: Address;
    READONLY indices: ARRAY OF Operand := ARRAY OF Operand{}): Operand RAISES {Error} =
  VAR raw_place := Raw.Place{};
  VAR raw_base := Raw.Address{};
  VAR raw_loaded: Raw.Operand := 0;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      raw_place := PutPlace(call, place);
      raw_base := PutAddress(call, base);
      Runtime.Check(call, Raw.emit_load(Runtime.Lend(call, context), Runtime.Lend(call, fragment), raw_place, raw_base,
          PutOperandArray(call, indices), NUMBER(indices), raw_loaded, call.error));
      RETURN Operand{Runtime.Widen(raw_loaded)};
    FINALLY Runtime.End(call) END;
  END EmitLoad;

PROCEDURE EmitStore (
    context: Context;
    fragment: Fragment;
    READONLY place: Place;
    READONLY base: Address;
    READONLY indices: ARRAY OF Operand := ARRAY OF Operand{};
    stored: Operand) RAISES {Error} =
  VAR raw_place := Raw.Place{};
  VAR raw_base := Raw.Address{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      raw_place := PutPlace(call, place);
      raw_base := PutAddress(call, base);
      Runtime.Check(call, Raw.emit_store(Runtime.Lend(call, context), Runtime.Lend(call, fragment), raw_place, raw_base,
          PutOperandArray(call, indices), NUMBER(indices), Runtime.Narrow(stored.number), call.error));
    FINALLY Runtime.End(call) END;
  END EmitStore;

PROCEDURE EmitVirtualBase (
    context: Context;
    fragment: Fragment;
    class_type: Type;
    base_class: Type;
    READONLY derived: Address): Address RAISES {Error} =
  VAR raw_derived := Raw.Address{};
  VAR raw_address := Raw.Address{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      raw_derived := PutAddress(call, derived);
      Runtime.Check(call, Raw.emit_virtual_base(Runtime.Lend(call, context), Runtime.Lend(call, fragment),
          Runtime.Narrow(class_type.id), Runtime.Narrow(base_class.id), raw_derived, raw_address, call.error));
      RETURN GetAddress(raw_address);
    FINALLY Runtime.End(call) END;
  END EmitVirtualBase;

PROCEDURE EmitAddress (
    context: Context;
    fragment: Fragment;
    READONLY place: Place;
    READONLY base: Address;
    READONLY indices: ARRAY OF Operand := ARRAY OF Operand{}): Address RAISES {Error} =
  VAR raw_place := Raw.Place{};
  VAR raw_base := Raw.Address{};
  VAR raw_address := Raw.Address{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      raw_place := PutPlace(call, place);
      raw_base := PutAddress(call, base);
      Runtime.Check(call, Raw.emit_address(Runtime.Lend(call, context), Runtime.Lend(call, fragment), raw_place,
          raw_base, PutOperandArray(call, indices), NUMBER(indices), raw_address, call.error));
      RETURN GetAddress(raw_address);
    FINALLY Runtime.End(call) END;
  END EmitAddress;

PROCEDURE EmitCopyFrom (
    context: Context;
    fragment: Fragment;
    READONLY place: Place;
    READONLY base: Address;
    READONLY indices: ARRAY OF Operand := ARRAY OF Operand{};
    READONLY destination: Address) RAISES {Error} =
  VAR raw_place := Raw.Place{};
  VAR raw_base := Raw.Address{};
  VAR raw_destination := Raw.Address{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      raw_place := PutPlace(call, place);
      raw_base := PutAddress(call, base);
      raw_destination := PutAddress(call, destination);
      Runtime.Check(call, Raw.emit_copy_from(Runtime.Lend(call, context), Runtime.Lend(call, fragment), raw_place,
          raw_base, PutOperandArray(call, indices), NUMBER(indices), raw_destination, call.error));
    FINALLY Runtime.End(call) END;
  END EmitCopyFrom;

PROCEDURE EmitCopyTo (
    context: Context;
    fragment: Fragment;
    READONLY place: Place;
    READONLY base: Address;
    READONLY indices: ARRAY OF Operand := ARRAY OF Operand{};
    READONLY source: Address) RAISES {Error} =
  VAR raw_place := Raw.Place{};
  VAR raw_base := Raw.Address{};
  VAR raw_source := Raw.Address{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      raw_place := PutPlace(call, place);
      raw_base := PutAddress(call, base);
      raw_source := PutAddress(call, source);
      Runtime.Check(call, Raw.emit_copy_to(Runtime.Lend(call, context), Runtime.Lend(call, fragment), raw_place,
          raw_base, PutOperandArray(call, indices), NUMBER(indices), raw_source, call.error));
    FINALLY Runtime.End(call) END;
  END EmitCopyTo;

PROCEDURE EmitConstant (
    context: Context;
    fragment: Fragment;
    type_id: Type;
    READONLY initializers: ARRAY OF Initializer): Operand RAISES {Error} =
  VAR raw_made: Raw.Operand := 0;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.emit_constant(Runtime.Lend(call, context), Runtime.Lend(call, fragment),
          Runtime.Narrow(type_id.id), PutInitializerArray(call, initializers), NUMBER(initializers), raw_made,
          call.error));
      RETURN Operand{Runtime.Widen(raw_made)};
    FINALLY Runtime.End(call) END;
  END EmitConstant;

PROCEDURE ContextWriteAccessors (context: Context; READONLY record_types: ARRAY OF Type): TEXT RAISES {Error} =
  VAR raw_ir: Raw.Text := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.context_write_accessors(Runtime.Lend(call, context), PutTypeArray(call, record_types),
          NUMBER(record_types), raw_ir, call.error));
      RETURN Runtime.TakeText(raw_ir);
    FINALLY Runtime.End(call) END;
  END ContextWriteAccessors;

PROCEDURE EmitCall (context: Context; fragment: Fragment; READONLY site: CallSite) RAISES {Error} =
  VAR raw_site := Raw.CallSite{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      raw_site := PutCallSite(call, site);
      Runtime.Check(call, Raw.emit_call(Runtime.Lend(call, context), Runtime.Lend(call, fragment), raw_site,
          call.error));
      IF site.returned # NIL THEN site.returned^ := GetAddress(raw_site.returned^) END;
      IF site.returned_value # NIL THEN site.returned_value^ := Operand{Runtime.Widen(raw_site.returned_value^)} END;
    FINALLY Runtime.End(call) END;
  END EmitCall;

PROCEDURE EmitPrologue (
    context: Context;
    fragment: Fragment;
    function_type: Type;
    READONLY ir_arguments: ARRAY OF Operand;
    VAR pointers: ARRAY OF Operand) RAISES {Error} =
  VAR raw_pointers: ADDRESS;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      raw_pointers := Runtime.Allocate(call, NUMBER(pointers), BYTESIZE(Raw.Operand));
      Runtime.Check(call, Raw.emit_prologue(Runtime.Lend(call, context), Runtime.Lend(call, fragment),
          Runtime.Narrow(function_type.id), PutOperandArray(call, ir_arguments), NUMBER(ir_arguments), raw_pointers,
          NUMBER(pointers), call.error));
      GetOperandArray(raw_pointers, pointers);
    FINALLY Runtime.End(call) END;
  END EmitPrologue;

PROCEDURE EmitReturn (
    context: Context;
    fragment: Fragment;
    function_type: Type;
    first_ir_argument: Operand;
    source: REF Address) RAISES {Error} =
  VAR raw_source: ADDRESS := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      IF source # NIL THEN raw_source := PutAddressArray(call, ARRAY OF Address{source^}) END;
      Runtime.Check(call, Raw.emit_return(Runtime.Lend(call, context), Runtime.Lend(call, fragment),
          Runtime.Narrow(function_type.id), Runtime.Narrow(first_ir_argument.number), raw_source, call.error));
    FINALLY Runtime.End(call) END;
  END EmitReturn;

PROCEDURE EmitVaArg (
    context: Context;
    fragment: Fragment;
    type_id: Type;
    convention: Convention := Convention.C;
    READONLY list: Address): Address RAISES {Error} =
  VAR raw_list := Raw.Address{};
  VAR raw_fetched := Raw.Address{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      raw_list := PutAddress(call, list);
      Runtime.Check(call, Raw.emit_va_arg(Runtime.Lend(call, context), Runtime.Lend(call, fragment),
          Runtime.Narrow(type_id.id), Runtime.Narrow(ConventionCodes[convention]), raw_list, raw_fetched, call.error));
      RETURN GetAddress(raw_fetched);
    FINALLY Runtime.End(call) END;
  END EmitVaArg;

PROCEDURE TypeWriteCallTypes (
    context: Context;
    function_type: Type;
    READONLY variadic_types: ARRAY OF Type := ARRAY OF Type{}): TEXT RAISES {Error} =
  VAR raw_ir: Raw.Text := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.type_write_call_types(Runtime.Lend(call, context), Runtime.Narrow(function_type.id),
          PutTypeArray(call, variadic_types), NUMBER(variadic_types), raw_ir, call.error));
      RETURN Runtime.TakeText(raw_ir);
    FINALLY Runtime.End(call) END;
  END TypeWriteCallTypes;

PROCEDURE ContextWriteSetting (context: Context; setting: Setting; symbol: TEXT := NIL): TEXT RAISES {Error} =
  VAR raw_ir: Raw.Text := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.context_write_setting(Runtime.Lend(call, context), Runtime.Narrow(SettingCodes[setting]),
          Runtime.String(call, symbol), raw_ir, call.error));
      RETURN Runtime.TakeText(raw_ir);
    FINALLY Runtime.End(call) END;
  END ContextWriteSetting;

PROCEDURE ContextWriteGlue (
    context: Context;
    READONLY function_names: ARRAY OF TEXT;
    flags: GlueFlags): TEXT RAISES {Error} =
  VAR raw_ir: Raw.Text := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.context_write_glue(Runtime.Lend(call, context), PutTextArray(call, function_names),
          NUMBER(function_names), PutGlueFlags(flags), raw_ir, call.error));
      RETURN Runtime.TakeText(raw_ir);
    FINALLY Runtime.End(call) END;
  END ContextWriteGlue;

PROCEDURE EmitPrologueValues (
    context: Context;
    fragment: Fragment;
    function_type: Type;
    READONLY ir_arguments: ARRAY OF Operand;
    VAR parameter_values: ARRAY OF Operand) RAISES {Error} =
  VAR raw_parameter_values: ADDRESS;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      raw_parameter_values := Runtime.Allocate(call, NUMBER(parameter_values), BYTESIZE(Raw.Operand));
      Runtime.Check(call, Raw.emit_prologue_values(Runtime.Lend(call, context), Runtime.Lend(call, fragment),
          Runtime.Narrow(function_type.id), PutOperandArray(call, ir_arguments), NUMBER(ir_arguments),
          raw_parameter_values, NUMBER(parameter_values), call.error));
      GetOperandArray(raw_parameter_values, parameter_values);
    FINALLY Runtime.End(call) END;
  END EmitPrologueValues;

PROCEDURE EmitReturnValue (
    context: Context;
    fragment: Fragment;
    function_type: Type;
    READONLY ir_arguments: ARRAY OF Operand;
    returned: Operand) RAISES {Error} =
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.emit_return_value(Runtime.Lend(call, context), Runtime.Lend(call, fragment),
          Runtime.Narrow(function_type.id), PutOperandArray(call, ir_arguments), NUMBER(ir_arguments),
          Runtime.Narrow(returned.number), call.error));
    FINALLY Runtime.End(call) END;
  END EmitReturnValue;

PROCEDURE EmitExtract (
    context: Context;
    fragment: Fragment;
    READONLY place: Place;
    whole: Operand;
    READONLY indices: ARRAY OF Operand := ARRAY OF Operand{}): Operand RAISES {Error} =
  VAR raw_place := Raw.Place{};
  VAR raw_extracted: Raw.Operand := 0;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      raw_place := PutPlace(call, place);
      Runtime.Check(call, Raw.emit_extract(Runtime.Lend(call, context), Runtime.Lend(call, fragment), raw_place,
          Runtime.Narrow(whole.number), PutOperandArray(call, indices), NUMBER(indices), raw_extracted, call.error));
      RETURN Operand{Runtime.Widen(raw_extracted)};
    FINALLY Runtime.End(call) END;
  END EmitExtract;

PROCEDURE EmitInsert (
    context: Context;
    fragment: Fragment;
    READONLY place: Place;
    whole: Operand;
    READONLY indices: ARRAY OF Operand := ARRAY OF Operand{};
    stored: Operand): Operand RAISES {Error} =
  VAR raw_place := Raw.Place{};
  VAR raw_changed: Raw.Operand := 0;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      raw_place := PutPlace(call, place);
      Runtime.Check(call, Raw.emit_insert(Runtime.Lend(call, context), Runtime.Lend(call, fragment), raw_place,
          Runtime.Narrow(whole.number), PutOperandArray(call, indices), NUMBER(indices), Runtime.Narrow(stored.number),
          raw_changed, call.error));
      RETURN Operand{Runtime.Widen(raw_changed)};
    FINALLY Runtime.End(call) END;
  END EmitInsert;

PROCEDURE FragmentNew (prefix: TEXT := NIL): Fragment RAISES {Error} =
  VAR raw_fragment: Raw.Fragment := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.fragment_new(Runtime.String(call, prefix), raw_fragment, call.error));
      RETURN Runtime.Adopt(call, NEW(Fragment), raw_fragment, Raw.fragment_free);
    FINALLY Runtime.End(call) END;
  END FragmentNew;

PROCEDURE FragmentAddInput (fragment: Fragment; spelling: TEXT): Operand RAISES {Error} =
  VAR raw_operand: Raw.Operand := 0;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.fragment_add_input(Runtime.Lend(call, fragment), Runtime.String(call, spelling),
          raw_operand, call.error));
      RETURN Operand{Runtime.Widen(raw_operand)};
    FINALLY Runtime.End(call) END;
  END FragmentAddInput;

PROCEDURE FragmentGetInstruction (fragment: Fragment; index: INTEGER): Operand RAISES {Error} =
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      RETURN Operand{Runtime.Widen(Raw.fragment_get_instruction(Runtime.Lend(call, fragment), Runtime.Narrow(index)))};
    FINALLY Runtime.End(call) END;
  END FragmentGetInstruction;

PROCEDURE FragmentAddAttributes (fragment: Fragment; position: Call; attributes: TEXT) RAISES {Error} =
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.fragment_add_attributes(Runtime.Lend(call, fragment), Runtime.Narrow(CallCodes[position]),
          Runtime.String(call, attributes), call.error));
    FINALLY Runtime.End(call) END;
  END FragmentAddAttributes;

PROCEDURE FragmentAddMetadata (fragment: Fragment; attachment: TEXT) RAISES {Error} =
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.fragment_add_metadata(Runtime.Lend(call, fragment), Runtime.String(call, attachment),
          call.error));
    FINALLY Runtime.End(call) END;
  END FragmentAddMetadata;

PROCEDURE FragmentWrite (fragment: Fragment; section: Section): TEXT RAISES {Error} =
  VAR raw_ir: Raw.Text := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.fragment_write(Runtime.Lend(call, fragment), Runtime.Narrow(SectionCodes[section]),
          raw_ir, call.error));
      RETURN Runtime.TakeText(raw_ir);
    FINALLY Runtime.End(call) END;
  END FragmentWrite;

PROCEDURE FragmentWriteOperand (fragment: Fragment; operand: Operand; with_type: BOOLEAN := FALSE): TEXT RAISES {Error} =
  VAR raw_ir: Raw.Text := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.fragment_write_operand(Runtime.Lend(call, fragment), Runtime.Narrow(operand.number),
          ORD(with_type), raw_ir, call.error));
      RETURN Runtime.TakeText(raw_ir);
    FINALLY Runtime.End(call) END;
  END FragmentWriteOperand;

PROCEDURE FunctionDeclare (context: Context; name: TEXT; function_type: Type; asm_label: TEXT := NIL) RAISES {Error} =
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.function_declare(Runtime.Lend(call, context), Runtime.String(call, name),
          Runtime.Narrow(function_type.id), Runtime.String(call, asm_label), call.error));
    FINALLY Runtime.End(call) END;
  END FunctionDeclare;

PROCEDURE FunctionSetFlags (context: Context; name: TEXT; flags: FunctionFlags) RAISES {Error} =
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.function_set_flags(Runtime.Lend(call, context), Runtime.String(call, name),
          PutFunctionFlags(flags), call.error));
    FINALLY Runtime.End(call) END;
  END FunctionSetFlags;

PROCEDURE FunctionSetImport (context: Context; name: TEXT; import_module: TEXT; import_name: TEXT) RAISES {Error} =
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.function_set_import(Runtime.Lend(call, context), Runtime.String(call, name),
          Runtime.String(call, import_module), Runtime.String(call, import_name), call.error));
    FINALLY Runtime.End(call) END;
  END FunctionSetImport;

PROCEDURE ContextGetFunctionCount (context: Context): INTEGER RAISES {Error} =
  VAR raw_count: Ctypes.unsigned_int := 0;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.context_get_function_count(Runtime.Lend(call, context), raw_count, call.error));
      RETURN Runtime.Widen(raw_count);
    FINALLY Runtime.End(call) END;
  END ContextGetFunctionCount;

PROCEDURE ContextGetFunction (context: Context; index: INTEGER): FunctionInfo RAISES {Error} =
  VAR raw_info := Raw.FunctionInfo{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.context_get_function(Runtime.Lend(call, context), Runtime.Narrow(index), raw_info,
          call.error));
      RETURN GetFunctionInfo(raw_info);
    FINALLY Runtime.End(call) END;
  END ContextGetFunction;

PROCEDURE FunctionFind (context: Context; name: TEXT): FunctionInfo RAISES {Error} =
  VAR raw_info := Raw.FunctionInfo{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.function_find(Runtime.Lend(call, context), Runtime.String(call, name), raw_info,
          call.error));
      RETURN GetFunctionInfo(raw_info);
    FINALLY Runtime.End(call) END;
  END FunctionFind;

PROCEDURE FunctionGetParameterName (context: Context; function_name: TEXT; index: INTEGER): TEXT RAISES {Error} =
  VAR raw_name: Ctypes.const_char_star := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.function_get_parameter_name(Runtime.Lend(call, context), Runtime.String(call,
          function_name), Runtime.Narrow(index), raw_name, call.error));
      RETURN Runtime.ToText(raw_name);
    FINALLY Runtime.End(call) END;
  END FunctionGetParameterName;

PROCEDURE ContextParseJson (context: Context; source: TEXT; file_name: TEXT := NIL) RAISES {Error} =
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.context_parse_json(Runtime.Lend(call, context), Runtime.Bytes(call, source),
          Runtime.Length(source), Runtime.String(call, file_name), call.error));
    FINALLY Runtime.End(call) END;
  END ContextParseJson;

PROCEDURE TargetReadJson (
    source: TEXT;
    file_name: TEXT := NIL;
    VAR triple: TEXT;
    VAR options: TargetOptions) RAISES {Error} =
  VAR raw_triple: Raw.Text := NIL;
  VAR raw_options := Raw.TargetOptions{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.target_read_json(Runtime.Bytes(call, source), Runtime.Length(source), Runtime.String(call,
          file_name), raw_triple, raw_options, call.error));
      triple := Runtime.TakeText(raw_triple);
      options := GetTargetOptions(raw_options);
    FINALLY Runtime.End(call) END;
  END TargetReadJson;

PROCEDURE ContextWriteJson (context: Context): TEXT RAISES {Error} =
  VAR raw_json: Raw.Text := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.context_write_json(Runtime.Lend(call, context), raw_json, call.error));
      RETURN Runtime.TakeText(raw_json);
    FINALLY Runtime.End(call) END;
  END ContextWriteJson;

PROCEDURE ContextWriteJsonOf (
    context: Context;
    READONLY record_types: ARRAY OF Type;
    READONLY function_names: ARRAY OF TEXT): TEXT RAISES {Error} =
  VAR raw_json: Raw.Text := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.context_write_json_of(Runtime.Lend(call, context), PutTypeArray(call, record_types),
          NUMBER(record_types), PutTextArray(call, function_names), NUMBER(function_names), raw_json, call.error));
      RETURN Runtime.TakeText(raw_json);
    FINALLY Runtime.End(call) END;
  END ContextWriteJsonOf;

PROCEDURE ContextDescribeJson (context: Context): TEXT RAISES {Error} =
  VAR raw_json: Raw.Text := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.context_describe_json(Runtime.Lend(call, context), raw_json, call.error));
      RETURN Runtime.TakeText(raw_json);
    FINALLY Runtime.End(call) END;
  END ContextDescribeJson;

PROCEDURE LlvmTypeNew (context: Context; type_id: Type): LlvmType RAISES {Error} =
  VAR raw_llvm_type: Raw.LlvmType := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.llvm_type_new(Runtime.Lend(call, context), Runtime.Narrow(type_id.id), raw_llvm_type,
          call.error));
      RETURN Runtime.Adopt(call, NEW(LlvmType), raw_llvm_type, Raw.llvm_type_free);
    FINALLY Runtime.End(call) END;
  END LlvmTypeNew;

PROCEDURE LlvmTypeNewBody (context: Context; record_type: Type): LlvmType RAISES {Error} =
  VAR raw_llvm_type: Raw.LlvmType := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.llvm_type_new_body(Runtime.Lend(call, context), Runtime.Narrow(record_type.id),
          raw_llvm_type, call.error));
      RETURN Runtime.Adopt(call, NEW(LlvmType), raw_llvm_type, Raw.llvm_type_free);
    FINALLY Runtime.End(call) END;
  END LlvmTypeNewBody;

PROCEDURE LlvmTypeGetSpelling (llvm_type: LlvmType): TEXT =
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      RETURN Runtime.ToText(Raw.llvm_type_get_spelling(Runtime.Lend(call, llvm_type)));
    FINALLY Runtime.End(call) END;
  END LlvmTypeGetSpelling;

PROCEDURE LlvmTypeGetNode (llvm_type: LlvmType; index: INTEGER): LlvmNode RAISES {Error} =
  VAR raw_node := Raw.LlvmNode{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.llvm_type_get_node(Runtime.Lend(call, llvm_type), Runtime.Narrow(index), raw_node,
          call.error));
      RETURN GetLlvmNode(raw_node);
    FINALLY Runtime.End(call) END;
  END LlvmTypeGetNode;

PROCEDURE PlaceFind (
    context: Context;
    READONLY place: Place;
    VAR info: PlaceInfo;
    VAR plan: Access;
    VAR gep_indices: ARRAY OF LONGINT) RAISES {Error} =
  VAR raw_place := Raw.Place{};
  VAR raw_info := Raw.PlaceInfo{};
  VAR raw_plan := Raw.Access{};
  VAR raw_gep_indices: ADDRESS;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      raw_place := PutPlace(call, place);
      raw_gep_indices := Runtime.Allocate(call, NUMBER(gep_indices), BYTESIZE(Ctypes.unsigned_long_long));
      Runtime.Check(call, Raw.place_find(Runtime.Lend(call, context), raw_place, raw_info, raw_plan, raw_gep_indices,
          NUMBER(gep_indices), call.error));
      info := GetPlaceInfo(raw_info);
      plan := GetAccess(raw_plan);
      GetLongintArray(raw_gep_indices, gep_indices);
    FINALLY Runtime.End(call) END;
  END PlaceFind;

PROCEDURE PlaceGetVolatileAccess (context: Context; READONLY place: Place): Access RAISES {Error} =
  VAR raw_place := Raw.Place{};
  VAR raw_plan := Raw.Access{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      raw_place := PutPlace(call, place);
      Runtime.Check(call, Raw.place_get_volatile_access(Runtime.Lend(call, context), raw_place, raw_plan, call.error));
      RETURN GetAccess(raw_plan);
    FINALLY Runtime.End(call) END;
  END PlaceGetVolatileAccess;

PROCEDURE CoverNew (context: Context; root_type: Type; offset_bits: LONGINT; size_bits: LONGINT): Cover RAISES {Error} =
  VAR raw_cover: Raw.Cover := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.cover_new(Runtime.Lend(call, context), Runtime.Narrow(root_type.id), offset_bits,
          size_bits, raw_cover, call.error));
      RETURN Runtime.Adopt(call, NEW(Cover), raw_cover, Raw.cover_free);
    FINALLY Runtime.End(call) END;
  END CoverNew;

PROCEDURE CoverNewHoles (context: Context; record_type: Type): Cover RAISES {Error} =
  VAR raw_cover: Raw.Cover := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.cover_new_holes(Runtime.Lend(call, context), Runtime.Narrow(record_type.id), raw_cover,
          call.error));
      RETURN Runtime.Adopt(call, NEW(Cover), raw_cover, Raw.cover_free);
    FINALLY Runtime.End(call) END;
  END CoverNewHoles;

PROCEDURE CoverGetCount (cover: Cover): INTEGER =
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      RETURN Runtime.Widen(Raw.cover_get_count(Runtime.Lend(call, cover)));
    FINALLY Runtime.End(call) END;
  END CoverGetCount;

PROCEDURE CoverGetItem (cover: Cover; index: INTEGER; VAR item: CoverItem; VAR plan: Access) RAISES {Error} =
  VAR raw_item := Raw.CoverItem{};
  VAR raw_plan := Raw.Access{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.cover_get_item(Runtime.Lend(call, cover), Runtime.Narrow(index), raw_item, raw_plan,
          call.error));
      item := GetCoverItem(raw_item);
      plan := GetAccess(raw_plan);
    FINALLY Runtime.End(call) END;
  END CoverGetItem;

PROCEDURE MetadataNew (context: Context; first_number: INTEGER): Metadata RAISES {Error} =
  VAR raw_metadata: Raw.Metadata := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.metadata_new(Runtime.Lend(call, context), Runtime.Narrow(first_number), raw_metadata,
          call.error));
      RETURN Runtime.Adopt(call, NEW(Metadata), raw_metadata, Raw.metadata_free);
    FINALLY Runtime.End(call) END;
  END MetadataNew;

PROCEDURE MetadataAddDebugType (metadata: Metadata; type_id: Type): INTEGER RAISES {Error} =
  VAR raw_number: Ctypes.unsigned_int := 0;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.metadata_add_debug_type(Runtime.Lend(call, metadata), Runtime.Narrow(type_id.id),
          raw_number, call.error));
      RETURN Runtime.Widen(raw_number);
    FINALLY Runtime.End(call) END;
  END MetadataAddDebugType;

PROCEDURE MetadataAddTbaaTag (metadata: Metadata; READONLY place: Place): INTEGER RAISES {Error} =
  VAR raw_place := Raw.Place{};
  VAR raw_number: Ctypes.unsigned_int := 0;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      raw_place := PutPlace(call, place);
      Runtime.Check(call, Raw.metadata_add_tbaa_tag(Runtime.Lend(call, metadata), raw_place, raw_number, call.error));
      RETURN Runtime.Widen(raw_number);
    FINALLY Runtime.End(call) END;
  END MetadataAddTbaaTag;

PROCEDURE MetadataWrite (metadata: Metadata): TEXT RAISES {Error} =
  VAR raw_ir: Raw.Text := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.metadata_write(Runtime.Lend(call, metadata), raw_ir, call.error));
      RETURN Runtime.TakeText(raw_ir);
    FINALLY Runtime.End(call) END;
  END MetadataWrite;

PROCEDURE LlvmNew (library_path: TEXT := NIL): Llvm RAISES {Error} =
  VAR raw_llvm: Raw.Llvm := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.llvm_new(Runtime.String(call, library_path), raw_llvm, call.error));
      RETURN Runtime.Adopt(call, NEW(Llvm), raw_llvm, Raw.llvm_free);
    FINALLY Runtime.End(call) END;
  END LlvmNew;

PROCEDURE LlvmNewWithLookup (lookup: Raw.SymbolLookup; user_data: ADDRESS): Llvm RAISES {Error} =
  VAR raw_llvm: Raw.Llvm := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.llvm_new_with_lookup(lookup, user_data, raw_llvm, call.error));
      RETURN Runtime.Adopt(call, NEW(Llvm), raw_llvm, Raw.llvm_free);
    FINALLY Runtime.End(call) END;
  END LlvmNewWithLookup;

PROCEDURE LlvmGetVersion (llvm: Llvm): INTEGER =
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      RETURN Runtime.Widen(Raw.llvm_get_version(Runtime.Lend(call, llvm)));
    FINALLY Runtime.End(call) END;
  END LlvmGetVersion;

PROCEDURE LlvmGetType (llvm: Llvm; context: Context; llvm_context: ADDRESS; type_id: Type): ADDRESS RAISES {Error} =
  VAR raw_llvm_type: ADDRESS := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.llvm_get_type(Runtime.Lend(call, llvm), Runtime.Lend(call, context), llvm_context,
          Runtime.Narrow(type_id.id), raw_llvm_type, call.error));
      RETURN raw_llvm_type;
    FINALLY Runtime.End(call) END;
  END LlvmGetType;

PROCEDURE LlvmConfigureModule (llvm: Llvm; context: Context; llvm_module: ADDRESS) RAISES {Error} =
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.llvm_configure_module(Runtime.Lend(call, llvm), Runtime.Lend(call, context), llvm_module,
          call.error));
    FINALLY Runtime.End(call) END;
  END LlvmConfigureModule;

PROCEDURE LlvmDeclareFunction (
    llvm: Llvm;
    context: Context;
    llvm_module: ADDRESS;
    symbol: TEXT;
    function_type: Type): ADDRESS RAISES {Error} =
  VAR raw_llvm_function: ADDRESS := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.llvm_declare_function(Runtime.Lend(call, llvm), Runtime.Lend(call, context), llvm_module,
          Runtime.String(call, symbol), Runtime.Narrow(function_type.id), raw_llvm_function, call.error));
      RETURN raw_llvm_function;
    FINALLY Runtime.End(call) END;
  END LlvmDeclareFunction;

PROCEDURE LlvmDeclareVariable (llvm: Llvm; context: Context; llvm_module: ADDRESS; name: TEXT): ADDRESS RAISES {Error} =
  VAR raw_llvm_global: ADDRESS := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.llvm_declare_variable(Runtime.Lend(call, llvm), Runtime.Lend(call, context), llvm_module,
          Runtime.String(call, name), raw_llvm_global, call.error));
      RETURN raw_llvm_global;
    FINALLY Runtime.End(call) END;
  END LlvmDeclareVariable;

PROCEDURE LlvmBuildFragment (
    llvm: Llvm;
    context: Context;
    llvm_context: ADDRESS;
    llvm_builder: ADDRESS;
    fragment: Fragment;
    READONLY inputs: ARRAY OF ADDRESS;
    READONLY wanted: ARRAY OF Operand;
    VAR llvm_values: ARRAY OF ADDRESS) RAISES {Error} =
  VAR raw_llvm_values: ADDRESS;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      EVAL Runtime.SharedLength(call, "wanted_count", NUMBER(wanted));
      raw_llvm_values := Runtime.Allocate(call, NUMBER(llvm_values), BYTESIZE(ADDRESS));
      EVAL Runtime.SharedLength(call, "wanted_count", NUMBER(llvm_values));
      Runtime.Check(call, Raw.llvm_build_fragment(Runtime.Lend(call, llvm), Runtime.Lend(call, context), llvm_context,
          llvm_builder, Runtime.Lend(call, fragment), PutAddressValueArray(call, inputs), NUMBER(inputs),
          PutOperandArray(call, wanted), raw_llvm_values, NUMBER(llvm_values), call.error));
      GetAddressValueArray(raw_llvm_values, llvm_values);
    FINALLY Runtime.End(call) END;
  END LlvmBuildFragment;

PROCEDURE LlvmRewriteModule (llvm: Llvm; context: Context; llvm_module: ADDRESS) RAISES {Error} =
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.llvm_rewrite_module(Runtime.Lend(call, llvm), Runtime.Lend(call, context), llvm_module,
          call.error));
    FINALLY Runtime.End(call) END;
  END LlvmRewriteModule;

PROCEDURE FragmentGetOperationCount (fragment: Fragment): INTEGER =
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      RETURN Runtime.Widen(Raw.fragment_get_operation_count(Runtime.Lend(call, fragment)));
    FINALLY Runtime.End(call) END;
  END FragmentGetOperationCount;

PROCEDURE FragmentGetOperandCount (fragment: Fragment): INTEGER =
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      RETURN Runtime.Widen(Raw.fragment_get_operand_count(Runtime.Lend(call, fragment)));
    FINALLY Runtime.End(call) END;
  END FragmentGetOperandCount;

PROCEDURE FragmentGetBlockCount (fragment: Fragment): INTEGER =
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      RETURN Runtime.Widen(Raw.fragment_get_block_count(Runtime.Lend(call, fragment)));
    FINALLY Runtime.End(call) END;
  END FragmentGetBlockCount;

PROCEDURE FragmentGetOperation (fragment: Fragment; index: INTEGER): Operation RAISES {Error} =
  VAR raw_operation := Raw.Operation{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.fragment_get_operation(Runtime.Lend(call, fragment), Runtime.Narrow(index), raw_operation,
          call.error));
      RETURN GetOperation(raw_operation);
    FINALLY Runtime.End(call) END;
  END FragmentGetOperation;

PROCEDURE FragmentGetItem (fragment: Fragment; operation_index: INTEGER; index: INTEGER): INTEGER RAISES {Error} =
  VAR raw_item: Ctypes.unsigned_int := 0;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.fragment_get_item(Runtime.Lend(call, fragment), Runtime.Narrow(operation_index),
          Runtime.Narrow(index), raw_item, call.error));
      RETURN Runtime.Widen(raw_item);
    FINALLY Runtime.End(call) END;
  END FragmentGetItem;

PROCEDURE FragmentGetAllocatedType (fragment: Fragment; operation_index: INTEGER): LlvmType RAISES {Error} =
  VAR raw_llvm_type: Raw.LlvmType := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.fragment_get_allocated_type(Runtime.Lend(call, fragment), Runtime.Narrow(operation_index),
          raw_llvm_type, call.error));
      RETURN Runtime.Adopt(call, NEW(LlvmType), raw_llvm_type, Raw.llvm_type_free);
    FINALLY Runtime.End(call) END;
  END FragmentGetAllocatedType;

PROCEDURE FragmentGetAttribute (
    fragment: Fragment;
    operation_index: INTEGER;
    index: INTEGER;
    VAR attribute: CallAttribute;
    VAR name: TEXT;
    VAR llvm_type: LlvmType) RAISES {Error} =
  VAR raw_attribute := Raw.CallAttribute{};
  VAR raw_name: Raw.Text := NIL;
  VAR raw_llvm_type: Raw.LlvmType := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.fragment_get_attribute(Runtime.Lend(call, fragment), Runtime.Narrow(operation_index),
          Runtime.Narrow(index), raw_attribute, raw_name, raw_llvm_type, call.error));
      name := Runtime.TakeText(raw_name);
      llvm_type := Runtime.Adopt(call, NEW(LlvmType), raw_llvm_type, Raw.llvm_type_free);
      attribute := GetCallAttribute(raw_attribute);
    FINALLY Runtime.End(call) END;
  END FragmentGetAttribute;

PROCEDURE FragmentGetOperand (fragment: Fragment; operand: Operand): OperandInfo RAISES {Error} =
  VAR raw_info := Raw.OperandInfo{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.fragment_get_operand(Runtime.Lend(call, fragment), Runtime.Narrow(operand.number),
          raw_info, call.error));
      RETURN GetOperandInfo(raw_info);
    FINALLY Runtime.End(call) END;
  END FragmentGetOperand;

PROCEDURE FragmentGetPart (fragment: Fragment; operand: Operand; index: INTEGER): Operand RAISES {Error} =
  VAR raw_part: Raw.Operand := 0;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.fragment_get_part(Runtime.Lend(call, fragment), Runtime.Narrow(operand.number),
          Runtime.Narrow(index), raw_part, call.error));
      RETURN Operand{Runtime.Widen(raw_part)};
    FINALLY Runtime.End(call) END;
  END FragmentGetPart;

PROCEDURE FragmentGetOperandType (fragment: Fragment; operand: Operand): LlvmType RAISES {Error} =
  VAR raw_llvm_type: Raw.LlvmType := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.fragment_get_operand_type(Runtime.Lend(call, fragment), Runtime.Narrow(operand.number),
          raw_llvm_type, call.error));
      RETURN Runtime.Adopt(call, NEW(LlvmType), raw_llvm_type, Raw.llvm_type_free);
    FINALLY Runtime.End(call) END;
  END FragmentGetOperandType;

PROCEDURE PlacementNew (
    context: Context;
    function_type: Type;
    READONLY extra_types: ARRAY OF Type := ARRAY OF Type{}): Placement RAISES {Error} =
  VAR raw_placement: Raw.Placement := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.placement_new(Runtime.Lend(call, context), Runtime.Narrow(function_type.id),
          PutTypeArray(call, extra_types), NUMBER(extra_types), raw_placement, call.error));
      RETURN Runtime.Adopt(call, NEW(Placement), raw_placement, Raw.placement_free);
    FINALLY Runtime.End(call) END;
  END PlacementNew;

PROCEDURE PlacementGetInfo (placement: Placement): PlacementInfo RAISES {Error} =
  VAR raw_info := Raw.PlacementInfo{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.placement_get_info(Runtime.Lend(call, placement), raw_info, call.error));
      RETURN GetPlacementInfo(raw_info);
    FINALLY Runtime.End(call) END;
  END PlacementGetInfo;

PROCEDURE PlacementGetValue (placement: Placement; position: INTEGER): PlacementValue RAISES {Error} =
  VAR raw_info := Raw.PlacementValue{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.placement_get_value(Runtime.Lend(call, placement), Runtime.Narrow(position), raw_info,
          call.error));
      RETURN GetPlacementValue(raw_info);
    FINALLY Runtime.End(call) END;
  END PlacementGetValue;

PROCEDURE PlacementGetLocation (placement: Placement; position: INTEGER; index: INTEGER): Location RAISES {Error} =
  VAR raw_info := Raw.Location{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.placement_get_location(Runtime.Lend(call, placement), Runtime.Narrow(position),
          Runtime.Narrow(index), raw_info, call.error));
      RETURN GetLocation(raw_info);
    FINALLY Runtime.End(call) END;
  END PlacementGetLocation;

PROCEDURE ContextWriteReport (
    context: Context;
    READONLY record_types: ARRAY OF Type;
    READONLY options: ReportOptions := ReportOptions{}): TEXT RAISES {Error} =
  VAR raw_options := Raw.ReportOptions{};
  VAR raw_report: Raw.Text := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      raw_options := PutReportOptions(call, options);
      Runtime.Check(call, Raw.context_write_report(Runtime.Lend(call, context), PutTypeArray(call, record_types),
          NUMBER(record_types), raw_options, raw_report, call.error));
      RETURN Runtime.TakeText(raw_report);
    FINALLY Runtime.End(call) END;
  END ContextWriteReport;

PROCEDURE RecordGetWaste (context: Context; record_type: Type): Waste RAISES {Error} =
  VAR raw_waste := Raw.Waste{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.record_get_waste(Runtime.Lend(call, context), Runtime.Narrow(record_type.id), raw_waste,
          call.error));
      RETURN GetWaste(raw_waste);
    FINALLY Runtime.End(call) END;
  END RecordGetWaste;

PROCEDURE RecordReorder (
    context: Context;
    record_type: Type;
    VAR field_indices: ARRAY OF INTEGER;
    VAR offsets_bits: ARRAY OF LONGINT;
    VAR size_bytes: LONGINT) RAISES {Error} =
  VAR raw_field_indices: ADDRESS;
  VAR raw_offsets_bits: ADDRESS;
  VAR raw_size_bytes: Ctypes.unsigned_long_long := 0L;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      raw_field_indices := Runtime.Allocate(call, NUMBER(field_indices), BYTESIZE(Ctypes.unsigned_int));
      EVAL Runtime.SharedLength(call, "field_count", NUMBER(field_indices));
      raw_offsets_bits := Runtime.Allocate(call, NUMBER(offsets_bits), BYTESIZE(Ctypes.unsigned_long_long));
      EVAL Runtime.SharedLength(call, "field_count", NUMBER(offsets_bits));
      Runtime.Check(call, Raw.record_reorder(Runtime.Lend(call, context), Runtime.Narrow(record_type.id),
          raw_field_indices, raw_offsets_bits, NUMBER(offsets_bits), raw_size_bytes, call.error));
      GetIntegerArray(raw_field_indices, field_indices);
      GetLongintArray(raw_offsets_bits, offsets_bits);
      size_bytes := raw_size_bytes;
    FINALLY Runtime.End(call) END;
  END RecordReorder;

PROCEDURE ListingNew (context: Context; READONLY options: ListingOptions := ListingOptions{}): Listing RAISES {Error} =
  VAR raw_options := Raw.ListingOptions{};
  VAR raw_listing: Raw.Listing := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      raw_options := PutListingOptions(call, options);
      Runtime.Check(call, Raw.listing_new(Runtime.Lend(call, context), raw_options, raw_listing, call.error));
      RETURN Runtime.Adopt(call, NEW(Listing), raw_listing, Raw.listing_free);
    FINALLY Runtime.End(call) END;
  END ListingNew;

PROCEDURE ListingGetCount (listing: Listing): INTEGER =
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      RETURN Runtime.Widen(Raw.listing_get_count(Runtime.Lend(call, listing)));
    FINALLY Runtime.End(call) END;
  END ListingGetCount;

PROCEDURE ListingGetRecord (listing: Listing; index: INTEGER): Type RAISES {Error} =
  VAR raw_record_type: Raw.Type := 0;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.listing_get_record(Runtime.Lend(call, listing), Runtime.Narrow(index), raw_record_type,
          call.error));
      RETURN Type{Runtime.Widen(raw_record_type)};
    FINALLY Runtime.End(call) END;
  END ListingGetRecord;

PROCEDURE ListingWrite (listing: Listing): TEXT RAISES {Error} =
  VAR raw_table: Raw.Text := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.listing_write(Runtime.Lend(call, listing), raw_table, call.error));
      RETURN Runtime.TakeText(raw_table);
    FINALLY Runtime.End(call) END;
  END ListingWrite;

PROCEDURE RecordDeclare (context: Context; kind: Kind; tag: TEXT): Type RAISES {Error} =
  VAR raw_made: Raw.Type := 0;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.record_declare(Runtime.Lend(call, context), Runtime.Narrow(KindCodes[kind]),
          Runtime.String(call, tag), raw_made, call.error));
      RETURN Type{Runtime.Widen(raw_made)};
    FINALLY Runtime.End(call) END;
  END RecordDeclare;

PROCEDURE RecordDefine (
    context: Context;
    record_type: Type;
    READONLY spec: RecordSpec := RecordSpec{};
    READONLY fields: ARRAY OF FieldSpec) RAISES {Error} =
  VAR raw_spec := Raw.RecordSpec{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      raw_spec := PutRecordSpec(call, spec);
      Runtime.Check(call, Raw.record_define(Runtime.Lend(call, context), Runtime.Narrow(record_type.id), raw_spec,
          PutFieldSpecArray(call, fields), NUMBER(fields), call.error));
    FINALLY Runtime.End(call) END;
  END RecordDefine;

PROCEDURE RecordDefineExplicit (
    context: Context;
    record_type: Type;
    READONLY spec: ExplicitRecord := ExplicitRecord{};
    READONLY fields: ARRAY OF ExplicitField) RAISES {Error} =
  VAR raw_spec := Raw.ExplicitRecord{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      raw_spec := PutExplicitRecord(call, spec);
      Runtime.Check(call, Raw.record_define_explicit(Runtime.Lend(call, context), Runtime.Narrow(record_type.id),
          raw_spec, PutExplicitFieldArray(call, fields), NUMBER(fields), call.error));
    FINALLY Runtime.End(call) END;
  END RecordDefineExplicit;

PROCEDURE RecordMake (
    context: Context;
    kind: Kind;
    tag: TEXT;
    READONLY spec: RecordSpec := RecordSpec{};
    READONLY fields: ARRAY OF FieldSpec): Type RAISES {Error} =
  VAR raw_spec := Raw.RecordSpec{};
  VAR raw_made: Raw.Type := 0;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      raw_spec := PutRecordSpec(call, spec);
      Runtime.Check(call, Raw.record_make(Runtime.Lend(call, context), Runtime.Narrow(KindCodes[kind]),
          Runtime.String(call, tag), raw_spec, PutFieldSpecArray(call, fields), NUMBER(fields), raw_made, call.error));
      RETURN Type{Runtime.Widen(raw_made)};
    FINALLY Runtime.End(call) END;
  END RecordMake;

PROCEDURE RecordMakeExplicit (
    context: Context;
    kind: Kind;
    tag: TEXT;
    READONLY spec: ExplicitRecord := ExplicitRecord{};
    READONLY fields: ARRAY OF ExplicitField): Type RAISES {Error} =
  VAR raw_spec := Raw.ExplicitRecord{};
  VAR raw_made: Raw.Type := 0;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      raw_spec := PutExplicitRecord(call, spec);
      Runtime.Check(call, Raw.record_make_explicit(Runtime.Lend(call, context), Runtime.Narrow(KindCodes[kind]),
          Runtime.String(call, tag), raw_spec, PutExplicitFieldArray(call, fields), NUMBER(fields), raw_made,
          call.error));
      RETURN Type{Runtime.Widen(raw_made)};
    FINALLY Runtime.End(call) END;
  END RecordMakeExplicit;

PROCEDURE RecordGetInfo (context: Context; record_type: Type): RecordInfo RAISES {Error} =
  VAR raw_info := Raw.RecordInfo{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.record_get_info(Runtime.Lend(call, context), Runtime.Narrow(record_type.id), raw_info,
          call.error));
      RETURN GetRecordInfo(raw_info);
    FINALLY Runtime.End(call) END;
  END RecordGetInfo;

PROCEDURE RecordGetField (
    context: Context;
    record_type: Type;
    index: INTEGER;
    VAR info: FieldInfo;
    VAR plan: Access) RAISES {Error} =
  VAR raw_info := Raw.FieldInfo{};
  VAR raw_plan := Raw.Access{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.record_get_field(Runtime.Lend(call, context), Runtime.Narrow(record_type.id),
          Runtime.Narrow(index), raw_info, raw_plan, call.error));
      info := GetFieldInfo(raw_info);
      plan := GetAccess(raw_plan);
    FINALLY Runtime.End(call) END;
  END RecordGetField;

PROCEDURE RecordGetVirtualBase (context: Context; record_type: Type; index: INTEGER): Type RAISES {Error} =
  VAR raw_found: Raw.Type := 0;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.record_get_virtual_base(Runtime.Lend(call, context), Runtime.Narrow(record_type.id),
          Runtime.Narrow(index), raw_found, call.error));
      RETURN Type{Runtime.Widen(raw_found)};
    FINALLY Runtime.End(call) END;
  END RecordGetVirtualBase;

PROCEDURE RecordGetElement (context: Context; record_type: Type; llvm_index: INTEGER): ElementInfo RAISES {Error} =
  VAR raw_info := Raw.ElementInfo{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.record_get_element(Runtime.Lend(call, context), Runtime.Narrow(record_type.id),
          Runtime.Narrow(llvm_index), raw_info, call.error));
      RETURN GetElementInfo(raw_info);
    FINALLY Runtime.End(call) END;
  END RecordGetElement;

PROCEDURE RecordGetElementField (
    context: Context;
    record_type: Type;
    llvm_index: INTEGER;
    index: INTEGER): INTEGER RAISES {Error} =
  VAR raw_field_index: Ctypes.unsigned_int := 0;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.record_get_element_field(Runtime.Lend(call, context), Runtime.Narrow(record_type.id),
          Runtime.Narrow(llvm_index), Runtime.Narrow(index), raw_field_index, call.error));
      RETURN Runtime.Widen(raw_field_index);
    FINALLY Runtime.End(call) END;
  END RecordGetElementField;

PROCEDURE RowsNew (context: Context; record_type: Type): Rows RAISES {Error} =
  VAR raw_rows: Raw.Rows := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.rows_new(Runtime.Lend(call, context), Runtime.Narrow(record_type.id), raw_rows,
          call.error));
      RETURN Runtime.Adopt(call, NEW(Rows), raw_rows, Raw.rows_free);
    FINALLY Runtime.End(call) END;
  END RowsNew;

PROCEDURE RowsNewAt (context: Context; root_type: Type; offset: TEXT): Rows RAISES {Error} =
  VAR raw_rows: Raw.Rows := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.rows_new_at(Runtime.Lend(call, context), Runtime.Narrow(root_type.id),
          Runtime.String(call, offset), raw_rows, call.error));
      RETURN Runtime.Adopt(call, NEW(Rows), raw_rows, Raw.rows_free);
    FINALLY Runtime.End(call) END;
  END RowsNewAt;

PROCEDURE RowsGetCount (rows: Rows): INTEGER =
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      RETURN Runtime.Widen(Raw.rows_get_count(Runtime.Lend(call, rows)));
    FINALLY Runtime.End(call) END;
  END RowsGetCount;

PROCEDURE RowsGetRow (rows: Rows; index: INTEGER): Row RAISES {Error} =
  VAR raw_row := Raw.Row{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.rows_get_row(Runtime.Lend(call, rows), Runtime.Narrow(index), raw_row, call.error));
      RETURN GetRow(raw_row);
    FINALLY Runtime.End(call) END;
  END RowsGetRow;

PROCEDURE TypeGetInteger (context: Context; width_bits: LONGINT; is_signed: BOOLEAN): Type RAISES {Error} =
  VAR raw_found: Raw.Type := 0;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.type_get_integer(Runtime.Lend(call, context), width_bits, ORD(is_signed), raw_found,
          call.error));
      RETURN Type{Runtime.Widen(raw_found)};
    FINALLY Runtime.End(call) END;
  END TypeGetInteger;

PROCEDURE TypeMakeBitInt (context: Context; width_bits: LONGINT; is_signed: BOOLEAN): Type RAISES {Error} =
  VAR raw_made: Raw.Type := 0;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.type_make_bit_int(Runtime.Lend(call, context), width_bits, ORD(is_signed), raw_made,
          call.error));
      RETURN Type{Runtime.Widen(raw_made)};
    FINALLY Runtime.End(call) END;
  END TypeMakeBitInt;

PROCEDURE TypeMakePointer (context: Context; pointee: Type): Type RAISES {Error} =
  VAR raw_made: Raw.Type := 0;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.type_make_pointer(Runtime.Lend(call, context), Runtime.Narrow(pointee.id), raw_made,
          call.error));
      RETURN Type{Runtime.Widen(raw_made)};
    FINALLY Runtime.End(call) END;
  END TypeMakePointer;

PROCEDURE TypeMakeComplex (context: Context; part: Type): Type RAISES {Error} =
  VAR raw_made: Raw.Type := 0;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.type_make_complex(Runtime.Lend(call, context), Runtime.Narrow(part.id), raw_made,
          call.error));
      RETURN Type{Runtime.Widen(raw_made)};
    FINALLY Runtime.End(call) END;
  END TypeMakeComplex;

PROCEDURE TypeMakeVector (context: Context; lane: Type; count: INTEGER): Type RAISES {Error} =
  VAR raw_made: Raw.Type := 0;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.type_make_vector(Runtime.Lend(call, context), Runtime.Narrow(lane.id),
          Runtime.Narrow(count), raw_made, call.error));
      RETURN Type{Runtime.Widen(raw_made)};
    FINALLY Runtime.End(call) END;
  END TypeMakeVector;

PROCEDURE TypeMakeAtomic (context: Context; inner: Type): Type RAISES {Error} =
  VAR raw_made: Raw.Type := 0;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.type_make_atomic(Runtime.Lend(call, context), Runtime.Narrow(inner.id), raw_made,
          call.error));
      RETURN Type{Runtime.Widen(raw_made)};
    FINALLY Runtime.End(call) END;
  END TypeMakeAtomic;

PROCEDURE TypeMakeArray (context: Context; element: Type; count: LONGINT): Type RAISES {Error} =
  VAR raw_made: Raw.Type := 0;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.type_make_array(Runtime.Lend(call, context), Runtime.Narrow(element.id), count, raw_made,
          call.error));
      RETURN Type{Runtime.Widen(raw_made)};
    FINALLY Runtime.End(call) END;
  END TypeMakeArray;

PROCEDURE TypeMakeStridedArray (
    context: Context;
    element: Type;
    count: LONGINT;
    stride_bits: LONGINT): Type RAISES {Error} =
  VAR raw_made: Raw.Type := 0;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.type_make_strided_array(Runtime.Lend(call, context), Runtime.Narrow(element.id), count,
          stride_bits, raw_made, call.error));
      RETURN Type{Runtime.Widen(raw_made)};
    FINALLY Runtime.End(call) END;
  END TypeMakeStridedArray;

PROCEDURE TypeMakeQualified (context: Context; inner: Type; traits: TraitFlags := TraitFlags{}): Type RAISES {Error} =
  VAR raw_made: Raw.Type := 0;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.type_make_qualified(Runtime.Lend(call, context), Runtime.Narrow(inner.id),
          PutTraitFlags(traits), raw_made, call.error));
      RETURN Type{Runtime.Widen(raw_made)};
    FINALLY Runtime.End(call) END;
  END TypeMakeQualified;

PROCEDURE TypeMakeTypedef (context: Context; name: TEXT; inner: Type; align_bytes: LONGINT): Type RAISES {Error} =
  VAR raw_made: Raw.Type := 0;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.type_make_typedef(Runtime.Lend(call, context), Runtime.String(call, name),
          Runtime.Narrow(inner.id), align_bytes, raw_made, call.error));
      RETURN Type{Runtime.Widen(raw_made)};
    FINALLY Runtime.End(call) END;
  END TypeMakeTypedef;

PROCEDURE TypeMakeEnum (
    context: Context;
    tag: TEXT;
    underlying: Type;
    READONLY enumerators: ARRAY OF Enumerator): Type RAISES {Error} =
  VAR raw_made: Raw.Type := 0;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.type_make_enum(Runtime.Lend(call, context), Runtime.String(call, tag),
          Runtime.Narrow(underlying.id), PutEnumeratorArray(call, enumerators), NUMBER(enumerators), raw_made,
          call.error));
      RETURN Type{Runtime.Widen(raw_made)};
    FINALLY Runtime.End(call) END;
  END TypeMakeEnum;

PROCEDURE TypeMakeFunction (
    context: Context;
    result_type: Type;
    READONLY parameters: ARRAY OF Type;
    traits: TraitFlags := TraitFlags{};
    convention: Convention := Convention.C): Type RAISES {Error} =
  VAR raw_made: Raw.Type := 0;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.type_make_function(Runtime.Lend(call, context), Runtime.Narrow(result_type.id),
          PutTypeArray(call, parameters), NUMBER(parameters), PutTraitFlags(traits),
          Runtime.Narrow(ConventionCodes[convention]), raw_made, call.error));
      RETURN Type{Runtime.Widen(raw_made)};
    FINALLY Runtime.End(call) END;
  END TypeMakeFunction;

PROCEDURE TypeMakeVaList (context: Context): Type RAISES {Error} =
  VAR raw_made: Raw.Type := 0;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.type_make_va_list(Runtime.Lend(call, context), raw_made, call.error));
      RETURN Type{Runtime.Widen(raw_made)};
    FINALLY Runtime.End(call) END;
  END TypeMakeVaList;

PROCEDURE TypeParse (context: Context; name: TEXT): Type RAISES {Error} =
  VAR raw_made: Raw.Type := 0;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.type_parse(Runtime.Lend(call, context), Runtime.String(call, name), raw_made,
          call.error));
      RETURN Type{Runtime.Widen(raw_made)};
    FINALLY Runtime.End(call) END;
  END TypeParse;

PROCEDURE TypeFind (context: Context; name: TEXT): Type RAISES {Error} =
  VAR raw_found: Raw.Type := 0;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.type_find(Runtime.Lend(call, context), Runtime.String(call, name), raw_found,
          call.error));
      RETURN Type{Runtime.Widen(raw_found)};
    FINALLY Runtime.End(call) END;
  END TypeFind;

PROCEDURE TypeGetName (context: Context; type_id: Type): TEXT RAISES {Error} =
  VAR raw_name: Raw.Text := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.type_get_name(Runtime.Lend(call, context), Runtime.Narrow(type_id.id), raw_name,
          call.error));
      RETURN Runtime.TakeText(raw_name);
    FINALLY Runtime.End(call) END;
  END TypeGetName;

PROCEDURE TypeGetInfo (context: Context; type_id: Type): TypeInfo RAISES {Error} =
  VAR raw_info := Raw.TypeInfo{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.type_get_info(Runtime.Lend(call, context), Runtime.Narrow(type_id.id), raw_info,
          call.error));
      RETURN GetTypeInfo(raw_info);
    FINALLY Runtime.End(call) END;
  END TypeGetInfo;

PROCEDURE TypeGetDeclaredLength (context: Context; type_id: Type): LONGINT RAISES {Error} =
  VAR raw_length: Ctypes.unsigned_long_long := 0L;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.type_get_declared_length(Runtime.Lend(call, context), Runtime.Narrow(type_id.id),
          raw_length, call.error));
      RETURN raw_length;
    FINALLY Runtime.End(call) END;
  END TypeGetDeclaredLength;

PROCEDURE TypeGetVariableAlign (context: Context; type_id: Type): LONGINT RAISES {Error} =
  VAR raw_align_bytes: Ctypes.unsigned_long_long := 0L;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.type_get_variable_align(Runtime.Lend(call, context), Runtime.Narrow(type_id.id),
          raw_align_bytes, call.error));
      RETURN raw_align_bytes;
    FINALLY Runtime.End(call) END;
  END TypeGetVariableAlign;

PROCEDURE TypeGetParameter (context: Context; function_type: Type; index: INTEGER): Type RAISES {Error} =
  VAR raw_found: Raw.Type := 0;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.type_get_parameter(Runtime.Lend(call, context), Runtime.Narrow(function_type.id),
          Runtime.Narrow(index), raw_found, call.error));
      RETURN Type{Runtime.Widen(raw_found)};
    FINALLY Runtime.End(call) END;
  END TypeGetParameter;

PROCEDURE TypeGetEnumerator (context: Context; enum_type: Type; index: INTEGER): Enumerator RAISES {Error} =
  VAR raw_enumerator := Raw.Enumerator{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.type_get_enumerator(Runtime.Lend(call, context), Runtime.Narrow(enum_type.id),
          Runtime.Narrow(index), raw_enumerator, call.error));
      RETURN GetEnumerator(raw_enumerator);
    FINALLY Runtime.End(call) END;
  END TypeGetEnumerator;

PROCEDURE VaArgPlanNew (
    context: Context;
    value_type: Type;
    convention: Convention := Convention.C): VaArgPlan RAISES {Error} =
  VAR raw_plan: Raw.VaArgPlan := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.va_arg_plan_new(Runtime.Lend(call, context), Runtime.Narrow(value_type.id),
          Runtime.Narrow(ConventionCodes[convention]), raw_plan, call.error));
      RETURN Runtime.Adopt(call, NEW(VaArgPlan), raw_plan, Raw.va_arg_plan_free);
    FINALLY Runtime.End(call) END;
  END VaArgPlanNew;

PROCEDURE VaArgPlanGetInfo (plan: VaArgPlan): VaArgInfo RAISES {Error} =
  VAR raw_info := Raw.VaArgInfo{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.va_arg_plan_get_info(Runtime.Lend(call, plan), raw_info, call.error));
      RETURN GetVaArgInfo(raw_info);
    FINALLY Runtime.End(call) END;
  END VaArgPlanGetInfo;

PROCEDURE VaArgPlanGetRegisters (plan: VaArgPlan; index: INTEGER): VaArgRegisters RAISES {Error} =
  VAR raw_info := Raw.VaArgRegisters{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.va_arg_plan_get_registers(Runtime.Lend(call, plan), Runtime.Narrow(index), raw_info,
          call.error));
      RETURN GetVaArgRegisters(raw_info);
    FINALLY Runtime.End(call) END;
  END VaArgPlanGetRegisters;

PROCEDURE VaArgPlanGetPart (plan: VaArgPlan; source_index: INTEGER; index: INTEGER): VaArgPart RAISES {Error} =
  VAR raw_info := Raw.VaArgPart{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.va_arg_plan_get_part(Runtime.Lend(call, plan), Runtime.Narrow(source_index),
          Runtime.Narrow(index), raw_info, call.error));
      RETURN GetVaArgPart(raw_info);
    FINALLY Runtime.End(call) END;
  END VaArgPlanGetPart;

PROCEDURE VariableDeclare (
    context: Context;
    name: TEXT;
    value_type: Type;
    asm_label: TEXT := NIL;
    flags: VariableFlags := VariableFlags{}) RAISES {Error} =
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.variable_declare(Runtime.Lend(call, context), Runtime.String(call, name),
          Runtime.Narrow(value_type.id), Runtime.String(call, asm_label), PutVariableFlags(flags), call.error));
    FINALLY Runtime.End(call) END;
  END VariableDeclare;

PROCEDURE VariableFind (context: Context; name: TEXT): VariableInfo RAISES {Error} =
  VAR raw_info := Raw.VariableInfo{};
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.variable_find(Runtime.Lend(call, context), Runtime.String(call, name), raw_info,
          call.error));
      RETURN GetVariableInfo(raw_info);
    FINALLY Runtime.End(call) END;
  END VariableFind;

PROCEDURE VariableGetSymbol (context: Context; name: TEXT): TEXT RAISES {Error} =
  VAR raw_symbol: Raw.Text := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.variable_get_symbol(Runtime.Lend(call, context), Runtime.String(call, name), raw_symbol,
          call.error));
      RETURN Runtime.TakeText(raw_symbol);
    FINALLY Runtime.End(call) END;
  END VariableGetSymbol;

PROCEDURE VariableWriteLlvm (context: Context; name: TEXT): TEXT RAISES {Error} =
  VAR raw_ir: Raw.Text := NIL;
  VAR call := Runtime.Begin();
  BEGIN
    TRY
      Runtime.Check(call, Raw.variable_write_llvm(Runtime.Lend(call, context), Runtime.String(call, name), raw_ir,
          call.error));
      RETURN Runtime.TakeText(raw_ir);
    FINALLY Runtime.End(call) END;
  END VariableWriteLlvm;

BEGIN
END Abl.
