//! The part of LLVM-C that is used, under its own names less the `LLVM`.
//!
//! bindings/cpp/abilayout_llvm_functions.def lists them for programs that link LLVM statically.
//!
//! The methods are as unsafe as LLVM-C is. They are private to `llvm`, where a handle comes either from LLVM or from a
//! caller who vouched for it in an `unsafe` call.

#![allow(non_snake_case, clippy::too_many_arguments)]

use std::ffi::CStr;
use std::ptr::NonNull;

use libc::{c_char, c_int, c_uint, c_void, size_t};

use crate::error::{Result, error};
use crate::target::OLDEST_LLVM;

macro_rules! handles {
    ($($visibility:vis $name:ident = $c_name:literal),* $(,)?) => {$(
        #[doc = concat!("An `", $c_name, "` that is not NULL.")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[repr(transparent)]
        $visibility struct $name(NonNull<c_void>);
    )*};
}

handles! {
    pub ContextRef = "LLVMContextRef", pub ModuleRef = "LLVMModuleRef", pub BuilderRef = "LLVMBuilderRef",
    pub TypeRef = "LLVMTypeRef", pub ValueRef = "LLVMValueRef", pub BlockRef = "LLVMBasicBlockRef",
    pub AttributeRef = "LLVMAttributeRef", pub MetadataRef = "LLVMMetadataRef", pub DebugBuilderRef = "LLVMDIBuilderRef",
    pub(in crate::llvm) UseRef = "LLVMUseRef", pub(in crate::llvm) LayoutRef = "LLVMTargetDataRef",
    pub(in crate::llvm) BufferRef = "LLVMMemoryBufferRef", pub(in crate::llvm) ComdatRef = "LLVMComdatRef",
    pub(in crate::llvm) BundleRef = "LLVMOperandBundleRef",
}

macro_rules! convertible {
    ($($name:ident),*) => {$(
        impl $name {
            /// Wraps a pointer from LLVM-C. NULL gives `None`.
            ///
            /// # Safety
            ///
            /// It is a handle of this kind, and it is used only while its object lives.
            pub unsafe fn from_raw(raw: *mut c_void) -> Option<Self> {
                NonNull::new(raw).map(Self)
            }

            /// The pointer for LLVM-C.
            pub fn as_raw(self) -> *mut c_void {
                self.0.as_ptr()
            }
        }
    )*};
}

convertible!(
    ContextRef,
    ModuleRef,
    BuilderRef,
    TypeRef,
    ValueRef,
    BlockRef,
    AttributeRef,
    MetadataRef,
    DebugBuilderRef
);

/// What `LLVMTypeKind` says of a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::llvm) enum TypeKind {
    Void,
    Float(crate::target::FloatFormat),
    Integer,
    Struct,
    Array,
    Pointer,
    Vector,
    Other,
}

/// Values of `LLVMOpcode`.
pub(in crate::llvm) mod opcode {
    pub const RET: u32 = 1;
    pub const INVOKE: u32 = 5;
    pub const ALLOCA: u32 = 26;
    pub const LOAD: u32 = 27;
    pub const STORE: u32 = 28;
    pub const GET_ELEMENT_PTR: u32 = 29;
    pub const PHI: u32 = 44;
    pub const CALL: u32 = 45;
    pub const VA_ARG: u32 = 49;
    pub const EXTRACT_VALUE: u32 = 53;
    pub const INSERT_VALUE: u32 = 54;
}

type Bool = c_int;
type Text = *const c_char;
type Value = ValueRef;
type Type = TypeRef;
type Block = BlockRef;
type Builder = BuilderRef;
type Debug = DebugBuilderRef;
type Node = MetadataRef;
type Link = Option<MetadataRef>;

/// Finds a function by its full name.
pub(super) type Lookup<'a> = &'a mut dyn FnMut(&CStr) -> *const c_void;

/// A table of functions. `load` fails with the name of the first that is missing.
macro_rules! functions {
    ($(#[$doc:meta])* $table:ident { $(fn $name:ident($($argument:ident: $ty:ty),*) $(-> $result:ty)?;)* }) => {
        $(#[$doc])*
        pub(in crate::llvm) struct $table {
            $($name: unsafe extern "C" fn($($ty),*) $(-> $result)?,)*
        }

        impl $table {
            unsafe fn load(lookup: Lookup<'_>) -> Result<Self, &'static CStr> {
                Ok(Self {
                    $($name: unsafe { function(lookup, concat!("LLVM", stringify!($name), "\0"))? },)*
                })
            }

            $(pub fn $name(&self, $($argument: $ty),*) $(-> $result)? {
                unsafe { (self.$name)($($argument),*) }
            })*
        }
    };
}

unsafe fn function<F>(lookup: Lookup<'_>, name: &'static str) -> Result<F, &'static CStr> {
    let name = CStr::from_bytes_with_nul(name.as_bytes()).expect("the macro adds the NUL");
    NonNull::new(lookup(name).cast_mut()).map(|address| unsafe { std::mem::transmute_copy(&address) }).ok_or(name)
}

/// Every function that one LLVM has, of those that are used.
pub(in crate::llvm) struct Api {
    pub version: u32,
    core: Core,
    pub since_17: Option<Since17>,
    pub since_18: Option<Since18>,
    pub since_19: Option<Since19>,
    pub since_22: Option<Since22>,
    /// A statically linked LLVM may well lack these, and only [`NativeModule`](super::NativeModule) needs them.
    pub(super) files: Result<Files>,
    /// Only metadata, and the targets that have module flags, need these.
    pub(super) flags: Result<Flags>,
    /// Only a context that declares a thread-local variable needs these.
    pub(super) thread_locals: Result<ThreadLocals>,
    /// Only declaring or defining a variable needs these.
    pub(super) global_variables: Result<GlobalVariables>,
    pub(super) debug_info: Result<DebugInfo>,
}

impl Api {
    pub(super) unsafe fn load(lookup: Lookup<'_>) -> Result<Self> {
        let lacks = |name: &CStr| error!(NotFound, "its LLVM lacks the function `{}`", name.to_string_lossy());
        let Ok(identity) = (unsafe { Identity::load(lookup) }) else {
            return Err(match lookup(c"LLVMContextCreate").is_null() {
                true => error!(NotFound, "there is no LLVM in it: `LLVMContextCreate` was not found"),
                false => error!(Unsupported, "its LLVM is too old: 16 and later are supported"),
            });
        };
        let [mut version, mut minor, mut patch] = [0; 3];
        identity.GetVersion(&mut version, &mut minor, &mut patch);
        if version < OLDEST_LLVM {
            return Err(error!(
                Unsupported,
                "its LLVM is version {version}, and {OLDEST_LLVM} and later are supported"
            ));
        }
        unsafe {
            Ok(Self {
                version,
                core: Core::load(lookup).map_err(lacks)?,
                since_17: (version >= 17).then(|| Since17::load(lookup)).transpose().map_err(lacks)?,
                since_18: (version >= 18).then(|| Since18::load(lookup)).transpose().map_err(lacks)?,
                since_19: (version >= 19).then(|| Since19::load(lookup)).transpose().map_err(lacks)?,
                since_22: (version >= 22).then(|| Since22::load(lookup)).transpose().map_err(lacks)?,
                files: Files::load(lookup).map_err(lacks),
                flags: Flags::load(lookup).map_err(lacks),
                thread_locals: ThreadLocals::load(lookup).map_err(lacks),
                global_variables: GlobalVariables::load(lookup).map_err(lacks),
                debug_info: DebugInfo::load(lookup).map_err(lacks),
            })
        }
    }
}

impl std::ops::Deref for Api {
    type Target = Core;

    fn deref(&self) -> &Core {
        &self.core
    }
}

functions!(Identity {
    fn GetVersion(major: &mut c_uint, minor: &mut c_uint, patch: &mut c_uint);
});

functions!(Since17 {
    fn ArrayType2(element: Type, count: u64) -> Type;
});

functions!(Since18 {
    fn GetTailCallKind(call: Value) -> c_uint;
    fn SetTailCallKind(call: Value, kind: c_uint);
    fn CanValueUseFastMathFlags(value: Value) -> Bool;
    fn GetFastMathFlags(value: Value) -> c_uint;
    fn SetFastMathFlags(value: Value, flags: c_uint);
    fn GetNumOperandBundles(call: Value) -> c_uint;
    fn GetOperandBundleAtIndex(call: Value, index: c_uint) -> BundleRef;
    fn DisposeOperandBundle(bundle: BundleRef);
    fn BuildCallWithOperandBundles(
        builder: Builder, ty: Type, callee: Value, arguments: *const Value, count: c_uint,
        bundles: *const BundleRef, bundle_count: c_uint, name: Text
    ) -> Value;
    fn BuildInvokeWithOperandBundles(
        builder: Builder, ty: Type, callee: Value, arguments: *const Value, count: c_uint, normal: Block, unwind: Block,
        bundles: *const BundleRef, bundle_count: c_uint, name: Text
    ) -> Value;
});

functions!(Since19 {
    fn PositionBuilderBeforeInstrAndDbgRecords(builder: Builder, instruction: Value);
});

functions!(Since22 {
    fn GlobalAddMetadata(global: Value, kind: c_uint, node: MetadataRef);
});

functions!(Files {
    fn InstallFatalErrorHandler(handler: unsafe extern "C" fn(reason: Text));
    fn ContextCreate() -> ContextRef;
    fn ContextDispose(context: ContextRef);
    fn CreateMemoryBufferWithMemoryRangeCopy(data: *const u8, length: size_t, name: Text) -> BufferRef;
    fn ParseIRInContext(
        context: ContextRef, buffer: BufferRef, module: &mut Option<ModuleRef>, message: &mut Text
    ) -> Bool;
    fn WriteBitcodeToMemoryBuffer(module: ModuleRef) -> BufferRef;
    fn GetBufferStart(buffer: BufferRef) -> Text;
    fn GetBufferSize(buffer: BufferRef) -> size_t;
    fn DisposeMemoryBuffer(buffer: BufferRef);
});

functions!(ThreadLocals {
    fn IsThreadLocal(variable: Value) -> Bool;
    fn SetThreadLocal(variable: Value, is_thread_local: Bool);
});

functions!(GlobalVariables {
    fn AddGlobalInAddressSpace(module: ModuleRef, ty: Type, name: Text, space: c_uint) -> Value;
    fn GetNamedGlobal(module: ModuleRef, name: Text) -> Option<Value>;
    fn SetInitializer(variable: Value, value: Value);
    fn DeleteGlobal(variable: Value);
    fn SetGlobalConstant(variable: Value, is_constant: Bool);
});

functions!(Flags {
    fn GetModuleFlag(module: ModuleRef, name: *const u8, length: size_t) -> Option<MetadataRef>;
    fn GetMDString(value: Value, length: &mut c_uint) -> Text;
    fn ValueAsMetadata(value: Value) -> MetadataRef;
    fn MDStringInContext2(context: ContextRef, text: *const u8, length: size_t) -> MetadataRef;
    fn MDNodeInContext2(context: ContextRef, parts: *const MetadataRef, count: size_t) -> MetadataRef;
    fn AddNamedMetadataOperand(module: ModuleRef, name: Text, node: Value);
});

functions!(DebugInfo {
    fn TemporaryMDNode(context: ContextRef, parts: *const Node, count: size_t) -> Node;
    fn DisposeTemporaryMDNode(node: Node);
    fn MetadataReplaceAllUsesWith(temporary: Node, replacement: Node);
    fn GetMDNodeOperands(node: Value, operands: &mut Option<Value>);
    fn DIBuilderCreateFile(debug: Debug, name: *const u8, length: size_t, folder: *const u8, folder_length: size_t) -> Node;
    fn DIBuilderCreateBasicType(
        debug: Debug, name: *const u8, length: size_t, size: u64, encoding: c_uint, flags: c_uint
    ) -> Node;
    fn DIBuilderCreatePointerType(
        debug: Debug, to: Link, size: u64, align: u32, space: c_uint, name: *const u8, length: size_t
    ) -> Node;
    fn DIBuilderCreateQualifiedType(debug: Debug, tag: c_uint, to: Link) -> Node;
    fn DIBuilderCreateTypedef(
        debug: Debug, to: Link, name: *const u8, length: size_t, file: Link, line: c_uint, scope: Link, align: u32
    ) -> Node;
    fn DIBuilderGetOrCreateSubrange(debug: Debug, first: i64, count: i64) -> Node;
    fn DIBuilderCreateArrayType(
        debug: Debug, size: u64, align: u32, element: Link, ranges: *const Node, count: c_uint
    ) -> Node;
    fn DIBuilderCreateVectorType(
        debug: Debug, size: u64, align: u32, element: Link, ranges: *const Node, count: c_uint
    ) -> Node;
    fn DIBuilderCreateEnumerator(debug: Debug, name: *const u8, length: size_t, value: i64, is_unsigned: Bool) -> Node;
    fn DIBuilderCreateEnumerationType(
        debug: Debug, scope: Link, name: *const u8, length: size_t, file: Link, line: c_uint, size: u64, align: u32,
        constants: *const Node, count: c_uint, underlying: Link
    ) -> Node;
    fn DIBuilderCreateSubroutineType(debug: Debug, file: Link, types: *const Link, count: c_uint, flags: c_uint) -> Node;
    fn DIBuilderCreateForwardDecl(
        debug: Debug, tag: c_uint, name: *const u8, length: size_t, scope: Link, file: Link, line: c_uint,
        language: c_uint, size: u64, align: u32, identifier: *const u8, identifier_length: size_t
    ) -> Node;
    fn DIBuilderCreateReplaceableCompositeType(
        debug: Debug, tag: c_uint, name: *const u8, length: size_t, scope: Link, file: Link, line: c_uint,
        language: c_uint, size: u64, align: u32, flags: c_uint, identifier: *const u8, identifier_length: size_t
    ) -> Node;
    fn DIBuilderCreateStructType(
        debug: Debug, scope: Link, name: *const u8, length: size_t, file: Link, line: c_uint, size: u64, align: u32,
        flags: c_uint, base: Link, parts: *const Node, count: c_uint, language: c_uint, table_holder: Link,
        identifier: *const u8, identifier_length: size_t
    ) -> Node;
    fn DIBuilderCreateUnionType(
        debug: Debug, scope: Link, name: *const u8, length: size_t, file: Link, line: c_uint, size: u64, align: u32,
        flags: c_uint, parts: *const Node, count: c_uint, language: c_uint, identifier: *const u8,
        identifier_length: size_t
    ) -> Node;
    fn DIBuilderCreateMemberType(
        debug: Debug, scope: Link, name: *const u8, length: size_t, file: Link, line: c_uint, size: u64, align: u32,
        offset: u64, flags: c_uint, ty: Link
    ) -> Node;
    fn DIBuilderCreateBitFieldMemberType(
        debug: Debug, scope: Link, name: *const u8, length: size_t, file: Link, line: c_uint, size: u64, offset: u64,
        storage_offset: u64, flags: c_uint, ty: Link
    ) -> Node;
    fn DIBuilderCreateInheritance(debug: Debug, class: Node, base: Link, offset: u64, pointer: u32, flags: c_uint) -> Node;
});

functions!(Core {
    fn DisposeMessage(message: Text);

    fn GetModuleContext(module: ModuleRef) -> ContextRef;
    fn GetTarget(module: ModuleRef) -> Text;
    fn SetTarget(module: ModuleRef, triple: Text);
    fn GetDataLayoutStr(module: ModuleRef) -> Text;
    fn SetDataLayout(module: ModuleRef, layout: Text);
    fn PrintModuleToString(module: ModuleRef) -> Text;
    fn VerifyModule(module: ModuleRef, action: c_uint, message: &mut Text) -> Bool;
    fn GetFirstFunction(module: ModuleRef) -> Option<Value>;
    fn GetNextFunction(function: Value) -> Option<Value>;
    fn GetFirstGlobal(module: ModuleRef) -> Option<Value>;
    fn GetNextGlobal(global: Value) -> Option<Value>;
    fn GetNamedFunction(module: ModuleRef, name: Text) -> Option<Value>;
    fn AddFunction(module: ModuleRef, name: Text, ty: Type) -> Value;
    fn DeleteFunction(function: Value);
    fn LookupIntrinsicID(name: *const u8, length: size_t) -> c_uint;
    fn GetIntrinsicDeclaration(module: ModuleRef, id: c_uint, types: *const Type, count: size_t) -> Value;

    fn CreateTargetData(layout: Text) -> LayoutRef;
    fn DisposeTargetData(layout: LayoutRef);
    fn ByteOrder(layout: LayoutRef) -> c_uint;
    fn ABISizeOfType(layout: LayoutRef, ty: Type) -> u64;
    fn ABIAlignmentOfType(layout: LayoutRef, ty: Type) -> c_uint;
    fn OffsetOfElement(layout: LayoutRef, ty: Type, index: c_uint) -> u64;

    fn VoidTypeInContext(context: ContextRef) -> Type;
    fn IntTypeInContext(context: ContextRef, bits: c_uint) -> Type;
    fn HalfTypeInContext(context: ContextRef) -> Type;
    fn BFloatTypeInContext(context: ContextRef) -> Type;
    fn FloatTypeInContext(context: ContextRef) -> Type;
    fn DoubleTypeInContext(context: ContextRef) -> Type;
    fn X86FP80TypeInContext(context: ContextRef) -> Type;
    fn FP128TypeInContext(context: ContextRef) -> Type;
    fn PPCFP128TypeInContext(context: ContextRef) -> Type;
    fn PointerTypeInContext(context: ContextRef, space: c_uint) -> Type;
    fn VectorType(element: Type, count: c_uint) -> Type;
    fn ArrayType(element: Type, count: c_uint) -> Type;
    fn StructTypeInContext(context: ContextRef, elements: *const Type, count: c_uint, is_packed: Bool) -> Type;
    fn StructCreateNamed(context: ContextRef, name: Text) -> Type;
    fn StructSetBody(ty: Type, elements: *const Type, count: c_uint, is_packed: Bool);
    fn FunctionType(result: Type, parameters: *const Type, count: c_uint, is_variadic: Bool) -> Type;
    fn GetTypeByName2(context: ContextRef, name: Text) -> Option<Type>;
    fn GetTypeKind(ty: Type) -> c_uint;
    fn GetTypeContext(ty: Type) -> ContextRef;
    fn GetIntTypeWidth(ty: Type) -> c_uint;
    fn GetPointerAddressSpace(ty: Type) -> c_uint;
    fn GetElementType(ty: Type) -> Type;
    fn GetArrayLength(ty: Type) -> c_uint;
    fn GetVectorSize(ty: Type) -> c_uint;
    fn GetStructName(ty: Type) -> Text;
    fn IsOpaqueStruct(ty: Type) -> Bool;
    fn IsPackedStruct(ty: Type) -> Bool;
    fn CountStructElementTypes(ty: Type) -> c_uint;
    fn StructGetTypeAtIndex(ty: Type, index: c_uint) -> Type;
    fn GetReturnType(ty: Type) -> Type;
    fn CountParamTypes(ty: Type) -> c_uint;
    fn IsFunctionVarArg(ty: Type) -> Bool;
    fn PrintTypeToString(ty: Type) -> Text;

    fn ConstIntOfArbitraryPrecision(ty: Type, count: c_uint, words: *const u64) -> Value;
    fn ConstNull(ty: Type) -> Value;
    fn GetPoison(ty: Type) -> Value;
    fn ConstStringInContext(context: ContextRef, bytes: *const u8, length: c_uint, has_no_nul: Bool) -> Value;
    fn ConstNamedStruct(ty: Type, parts: *const Value, count: c_uint) -> Value;
    fn ConstArray(element: Type, parts: *const Value, count: c_uint) -> Value;
    fn ConstVector(parts: *const Value, count: c_uint) -> Value;
    fn ConstGEP2(ty: Type, base: Value, indices: *const Value, count: c_uint) -> Value;
    fn ConstBitCast(value: Value, to: Type) -> Value;
    fn ConstPtrToInt(value: Value, to: Type) -> Value;
    fn ConstIntToPtr(value: Value, to: Type) -> Value;
    fn ConstAddrSpaceCast(value: Value, to: Type) -> Value;
    fn IsConstant(value: Value) -> Bool;
    fn IsNull(value: Value) -> Bool;
    fn IsUndef(value: Value) -> Bool;

    fn TypeOf(value: Value) -> Type;
    fn GetValueName2(value: Value, length: &mut size_t) -> Text;
    fn SetValueName2(value: Value, name: *const u8, length: size_t);
    fn PrintValueToString(value: Value) -> Text;
    fn ReplaceAllUsesWith(old: Value, new: Value);
    fn GetFirstUse(value: Value) -> Option<UseRef>;
    fn GetNextUse(used: UseRef) -> Option<UseRef>;
    fn GetUser(used: UseRef) -> Value;
    fn GetNumOperands(value: Value) -> c_int;
    fn GetOperand(value: Value, index: c_uint) -> Value;
    fn SetOperand(value: Value, index: c_uint, operand: Value);
    fn IsAFunction(value: Value) -> Option<Value>;
    fn IsAInlineAsm(value: Value) -> Option<Value>;
    fn GetAlignment(value: Value) -> c_uint;
    fn SetAlignment(value: Value, bytes: c_uint);

    fn GetGlobalParent(global: Value) -> ModuleRef;
    fn GlobalGetValueType(global: Value) -> Type;
    fn GetLinkage(global: Value) -> c_uint;
    fn SetLinkage(global: Value, linkage: c_uint);
    fn GetVisibility(global: Value) -> c_uint;
    fn SetVisibility(global: Value, visibility: c_uint);
    fn GetDLLStorageClass(global: Value) -> c_uint;
    fn SetDLLStorageClass(global: Value, class: c_uint);
    fn GetUnnamedAddress(global: Value) -> c_uint;
    fn SetUnnamedAddress(global: Value, unnamed: c_uint);
    fn GetSection(global: Value) -> Text;
    fn SetSection(global: Value, section: Text);
    fn GetComdat(global: Value) -> Option<ComdatRef>;
    fn SetComdat(global: Value, comdat: Option<ComdatRef>);
    fn GetGC(function: Value) -> Text;
    fn SetGC(function: Value, name: Text);
    fn HasPersonalityFn(function: Value) -> Bool;
    fn GetPersonalityFn(function: Value) -> Value;
    fn SetPersonalityFn(function: Value, personality: Value);
    fn GetFunctionCallConv(function: Value) -> c_uint;
    fn SetFunctionCallConv(function: Value, convention: c_uint);
    fn GetFirstParam(function: Value) -> Option<Value>;
    fn GetNextParam(parameter: Value) -> Option<Value>;

    fn GetEnumAttributeKindForName(name: *const u8, length: size_t) -> c_uint;
    fn CreateEnumAttribute(context: ContextRef, kind: c_uint, value: u64) -> AttributeRef;
    fn CreateTypeAttribute(context: ContextRef, kind: c_uint, ty: Type) -> AttributeRef;
    fn CreateStringAttribute(
        context: ContextRef, key: *const u8, key_length: c_uint, value: *const u8, length: c_uint
    ) -> AttributeRef;
    fn IsStringAttribute(attribute: AttributeRef) -> Bool;
    fn GetEnumAttributeKind(attribute: AttributeRef) -> c_uint;
    fn GetEnumAttributeValue(attribute: AttributeRef) -> u64;
    fn GetStringAttributeValue(attribute: AttributeRef, length: &mut c_uint) -> Text;
    fn AddAttributeAtIndex(function: Value, index: c_uint, attribute: AttributeRef);
    fn AddCallSiteAttribute(call: Value, index: c_uint, attribute: AttributeRef);
    fn GetAttributeCountAtIndex(function: Value, index: c_uint) -> c_uint;
    fn GetCallSiteAttributeCount(call: Value, index: c_uint) -> c_uint;
    fn GetAttributesAtIndex(function: Value, index: c_uint, attributes: *mut AttributeRef);
    fn GetCallSiteAttributes(call: Value, index: c_uint, attributes: *mut AttributeRef);
    fn GetStringAttributeAtIndex(function: Value, index: c_uint, key: *const u8, length: c_uint) -> Option<AttributeRef>;
    fn GetCallSiteStringAttribute(call: Value, index: c_uint, key: *const u8, length: c_uint) -> Option<AttributeRef>;
    fn RemoveEnumAttributeAtIndex(function: Value, index: c_uint, kind: c_uint);
    fn RemoveCallSiteEnumAttribute(call: Value, index: c_uint, kind: c_uint);

    fn GetMDKindIDInContext(context: ContextRef, name: *const u8, length: c_uint) -> c_uint;
    fn GlobalCopyAllMetadata(global: Value, count: &mut size_t) -> *mut c_void;
    fn InstructionGetAllMetadataOtherThanDebugLoc(instruction: Value, count: &mut size_t) -> *mut c_void;
    fn ValueMetadataEntriesGetKind(entries: *mut c_void, index: c_uint) -> c_uint;
    fn ValueMetadataEntriesGetMetadata(entries: *mut c_void, index: c_uint) -> MetadataRef;
    fn DisposeValueMetadataEntries(entries: *mut c_void);
    fn GlobalSetMetadata(global: Value, kind: c_uint, node: MetadataRef);
    fn MetadataAsValue(context: ContextRef, node: MetadataRef) -> Value;
    fn SetMetadata(instruction: Value, kind: c_uint, node: Value);
    fn GetSubprogram(function: Value) -> Option<MetadataRef>;

    fn GetFirstBasicBlock(function: Value) -> Option<Block>;
    fn GetNextBasicBlock(block: Block) -> Option<Block>;
    fn GetBasicBlockParent(block: Block) -> Option<Value>;
    fn GetBasicBlockTerminator(block: Block) -> Option<Value>;
    fn AppendBasicBlockInContext(context: ContextRef, function: Value, name: Text) -> Block;
    fn AppendExistingBasicBlock(function: Value, block: Block);
    fn RemoveBasicBlockFromParent(block: Block);
    fn MoveBasicBlockAfter(block: Block, position: Block);

    fn GetFirstInstruction(block: Block) -> Option<Value>;
    fn GetNextInstruction(instruction: Value) -> Option<Value>;
    fn GetInstructionParent(instruction: Value) -> Block;
    fn GetInstructionOpcode(value: Value) -> c_uint;
    fn InstructionClone(instruction: Value) -> Value;
    fn InstructionEraseFromParent(instruction: Value);
    fn DeleteInstruction(instruction: Value);
    fn GetAllocatedType(alloca: Value) -> Type;
    fn GetGEPSourceElementType(gep: Value) -> Type;
    fn GetNumIndices(instruction: Value) -> c_uint;
    fn GetIndices(instruction: Value) -> *const c_uint;
    fn GetVolatile(access: Value) -> Bool;
    fn SetVolatile(access: Value, is_volatile: Bool);
    fn GetOrdering(access: Value) -> c_uint;
    fn SetOrdering(access: Value, ordering: c_uint);
    fn GetCalledValue(call: Value) -> Value;
    fn GetCalledFunctionType(call: Value) -> Type;
    fn GetNumArgOperands(call: Value) -> c_uint;
    fn GetInstructionCallConv(call: Value) -> c_uint;
    fn SetInstructionCallConv(call: Value, convention: c_uint);
    fn IsTailCall(call: Value) -> Bool;
    fn SetTailCall(call: Value, is_tail: Bool);
    fn GetNormalDest(invoke: Value) -> Block;
    fn GetUnwindDest(invoke: Value) -> Block;
    fn CountIncoming(phi: Value) -> c_uint;
    fn GetIncomingValue(phi: Value, index: c_uint) -> Value;
    fn GetIncomingBlock(phi: Value, index: c_uint) -> Block;
    fn AddIncoming(phi: Value, values: *const Value, blocks: *const Block, count: c_uint);

    fn CreateBuilderInContext(context: ContextRef) -> Builder;
    fn DisposeBuilder(builder: Builder);
    fn GetInsertBlock(builder: Builder) -> Option<Block>;
    fn PositionBuilderBefore(builder: Builder, instruction: Value);
    fn PositionBuilderAtEnd(builder: Builder, block: Block);
    fn SetCurrentDebugLocation2(builder: Builder, location: Option<MetadataRef>);
    fn BuildAlloca(builder: Builder, ty: Type, name: Text) -> Value;
    fn BuildLoad2(builder: Builder, ty: Type, pointer: Value, name: Text) -> Value;
    fn BuildStore(builder: Builder, value: Value, pointer: Value) -> Value;
    fn BuildInBoundsGEP2(builder: Builder, ty: Type, base: Value, steps: *const Value, count: c_uint, name: Text) -> Value;
    fn BuildBinOp(builder: Builder, opcode: c_uint, left: Value, right: Value, name: Text) -> Value;
    fn BuildCast(builder: Builder, opcode: c_uint, value: Value, to: Type, name: Text) -> Value;
    fn BuildICmp(builder: Builder, predicate: c_uint, left: Value, right: Value, name: Text) -> Value;
    fn BuildSelect(builder: Builder, condition: Value, if_true: Value, if_false: Value, name: Text) -> Value;
    fn BuildExtractValue(builder: Builder, aggregate: Value, index: c_uint, name: Text) -> Value;
    fn BuildInsertValue(builder: Builder, aggregate: Value, element: Value, index: c_uint, name: Text) -> Value;
    fn BuildFreeze(builder: Builder, value: Value, name: Text) -> Value;
    fn BuildMemCpy(builder: Builder, to: Value, to_align: c_uint, from: Value, from_align: c_uint, size: Value) -> Value;
    fn BuildMemMove(builder: Builder, to: Value, to_align: c_uint, from: Value, from_align: c_uint, size: Value) -> Value;
    fn BuildMemSet(builder: Builder, to: Value, byte: Value, size: Value, align: c_uint) -> Value;
    fn BuildCall2(builder: Builder, ty: Type, callee: Value, arguments: *const Value, count: c_uint, name: Text) -> Value;
    fn BuildInvoke2(
        builder: Builder, ty: Type, callee: Value, arguments: *const Value, count: c_uint, normal: Block, unwind: Block,
        name: Text
    ) -> Value;
    fn BuildPhi(builder: Builder, ty: Type, name: Text) -> Value;
    fn BuildBr(builder: Builder, to: Block) -> Value;
    fn BuildCondBr(builder: Builder, condition: Value, if_true: Block, if_false: Block) -> Value;
    fn BuildRet(builder: Builder, value: Value) -> Value;
    fn BuildRetVoid(builder: Builder) -> Value;
});
