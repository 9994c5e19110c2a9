(* The rest of "Abl": the procedures that work with LLVM-C. scripts/header generates this file.

   They are unsafe because nothing can check an ADDRESS that stands for one of LLVM-C's handles. *)

UNSAFE INTERFACE AblLlvm;

IMPORT Abilayout AS Raw;
FROM Abl IMPORT AccessOptions, Builder, Call, CallOptions, Context, Convention, Error, Fragment, Initializer, Llvm,
    Operand, PrologueFlags, Type;

PROCEDURE BuilderNew (
    llvm: Llvm;
    context: Context;
    llvm_context: ADDRESS;
    llvm_builder: ADDRESS): Builder RAISES {Error};

PROCEDURE BuilderGetType (builder: Builder; type_id: Type): ADDRESS RAISES {Error};

PROCEDURE BuilderGetDebugType (builder: Builder; llvm_debug_builder: ADDRESS; type_id: Type): ADDRESS RAISES {Error};

PROCEDURE BuilderGetTbaaTag (builder: Builder; root_type: Type; path: TEXT): ADDRESS RAISES {Error};

PROCEDURE BuilderDeclare (
    builder: Builder;
    llvm_module: ADDRESS;
    symbol: TEXT;
    function_type: Type): ADDRESS RAISES {Error};

PROCEDURE BuilderAllocate (builder: Builder; type_id: Type): ADDRESS RAISES {Error};

PROCEDURE BuilderGetInstruction (builder: Builder; index: INTEGER): ADDRESS RAISES {Error};

PROCEDURE BuilderCall (
    builder: Builder;
    function_type: Type;
    callee: ADDRESS;
    READONLY argument_values: ARRAY OF ADDRESS;
    READONLY options: CallOptions := CallOptions{}): ADDRESS RAISES {Error};

PROCEDURE BuilderAddAttribute (builder: Builder; position: Call; llvm_attribute: ADDRESS) RAISES {Error};

PROCEDURE BuilderPrologue (
    builder: Builder;
    function_type: Type;
    flags: PrologueFlags;
    VAR parameter_values: ARRAY OF ADDRESS) RAISES {Error};

PROCEDURE BuilderAllocateResult (builder: Builder; function_type: Type): ADDRESS RAISES {Error};

PROCEDURE BuilderReturn (builder: Builder; function_type: Type; returned: ADDRESS) RAISES {Error};

PROCEDURE BuilderVaArg (
    builder: Builder;
    type_id: Type;
    convention: Convention := Convention.C;
    list: ADDRESS): ADDRESS RAISES {Error};

PROCEDURE BuilderVaStart (builder: Builder; list: ADDRESS) RAISES {Error};

PROCEDURE BuilderVaEnd (builder: Builder; list: ADDRESS) RAISES {Error};

PROCEDURE BuilderToArgument (builder: Builder; type_id: Type; address: ADDRESS): ADDRESS RAISES {Error};

PROCEDURE BuilderToObject (builder: Builder; type_id: Type; parameter: ADDRESS): ADDRESS RAISES {Error};

PROCEDURE BuilderConstant (
    builder: Builder;
    type_id: Type;
    READONLY initializers: ARRAY OF Initializer;
    READONLY symbol_values: ARRAY OF ADDRESS := ARRAY OF ADDRESS{}): ADDRESS RAISES {Error};

PROCEDURE BuilderDefineVariable (
    builder: Builder;
    llvm_module: ADDRESS;
    variable_symbol: TEXT;
    type_id: Type;
    READONLY initializers: ARRAY OF Initializer;
    READONLY symbol_values: ARRAY OF ADDRESS := ARRAY OF ADDRESS{}): ADDRESS RAISES {Error};

PROCEDURE BuilderLoad (
    builder: Builder;
    root_type: Type;
    path: TEXT;
    base: ADDRESS;
    READONLY options: AccessOptions := AccessOptions{}): ADDRESS RAISES {Error};

PROCEDURE BuilderStore (
    builder: Builder;
    root_type: Type;
    path: TEXT;
    base: ADDRESS;
    READONLY options: AccessOptions := AccessOptions{};
    stored: ADDRESS) RAISES {Error};

PROCEDURE BuilderAddress (
    builder: Builder;
    root_type: Type;
    path: TEXT;
    base: ADDRESS;
    READONLY options: AccessOptions := AccessOptions{};
    VAR address: ADDRESS;
    VAR align_bytes: LONGINT) RAISES {Error};

PROCEDURE BuilderVirtualBase (
    builder: Builder;
    class_type: Type;
    base_class: Type;
    derived: ADDRESS;
    VAR address: ADDRESS;
    VAR align_bytes: LONGINT) RAISES {Error};

PROCEDURE BuilderCopy (
    builder: Builder;
    root_type: Type;
    path: TEXT;
    base: ADDRESS;
    READONLY options: AccessOptions := AccessOptions{};
    source: ADDRESS;
    source_align_bytes: LONGINT) RAISES {Error};

PROCEDURE BuilderExtract (
    builder: Builder;
    root_type: Type;
    path: TEXT;
    whole: ADDRESS;
    READONLY options: AccessOptions := AccessOptions{}): ADDRESS RAISES {Error};

PROCEDURE BuilderInsert (
    builder: Builder;
    root_type: Type;
    path: TEXT;
    whole: ADDRESS;
    READONLY options: AccessOptions := AccessOptions{};
    stored: ADDRESS): ADDRESS RAISES {Error};

PROCEDURE LlvmNew (library_path: TEXT := NIL): Llvm RAISES {Error};

PROCEDURE LlvmNewWithLookup (lookup: Raw.SymbolLookup; user_data: ADDRESS): Llvm RAISES {Error};

PROCEDURE LlvmGetVersion (llvm: Llvm): INTEGER;

PROCEDURE LlvmGetType (llvm: Llvm; context: Context; llvm_context: ADDRESS; type_id: Type): ADDRESS RAISES {Error};

PROCEDURE LlvmConfigureModule (llvm: Llvm; context: Context; llvm_module: ADDRESS) RAISES {Error};

PROCEDURE LlvmDeclareFunction (
    llvm: Llvm;
    context: Context;
    llvm_module: ADDRESS;
    symbol: TEXT;
    function_type: Type): ADDRESS RAISES {Error};

PROCEDURE LlvmDeclareVariable (llvm: Llvm; context: Context; llvm_module: ADDRESS; name: TEXT): ADDRESS RAISES {Error};

PROCEDURE LlvmBuildFragment (
    llvm: Llvm;
    context: Context;
    llvm_context: ADDRESS;
    llvm_builder: ADDRESS;
    fragment: Fragment;
    READONLY inputs: ARRAY OF ADDRESS;
    READONLY wanted: ARRAY OF Operand;
    VAR llvm_values: ARRAY OF ADDRESS) RAISES {Error};

PROCEDURE LlvmRewriteModule (llvm: Llvm; context: Context; llvm_module: ADDRESS) RAISES {Error};

END AblLlvm.
