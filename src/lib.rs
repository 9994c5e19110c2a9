//! Record layouts, LLVM types and field access for compiler frontends, for any target from any host.
//!
//! ```
//! use abilayout::{Context, Target};
//!
//! let mut context = Context::new(Target::new("x86_64-linux-gnu")?);
//! context.parse_c("struct header { unsigned version : 4; uint32_t length; };", "example.h")?;
//! let header = context.find_type("struct header")?;
//! assert_eq!(context.record(header)?.llvm_body().to_string(), "<{ i8, [3 x i8], i32 }>");
//!
//! let length = context.locate(header, "length")?;
//! assert_eq!(length.gep_indices(), [0, 2]);
//! assert_eq!(length.access.read(&[0, 0, 0, 0, 1, 2, 0, 0])?, 0x201);
//! # Ok::<(), abilayout::Error>(())
//! ```
//!
//! A [`Context`] owns one [`Target`] and a table of types. It decides each answer once, as plain data:
//!
//! | Plan | Answers |
//! |---|---|
//! | [`Layout`], [`Record`], [`Field`] | sizes, alignments, offsets and holes |
//! | [`Element`], [`IrType`] | the packed LLVM struct, and each field's number in it |
//! | [`Access`], [`Place`], [`Cover`] | how to reach a field, a path or a range of bits |
//! | [`Placement`], [`VaArgPlan`] | which register or stack slot each value of a call is in |
//! | [`CallPlan`] | the LLVM signature that puts them there |

// Each module uses only those above it.
mod hints;
mod printable;
mod sorting;

mod error;
pub mod limits;

mod journal;
mod units;

mod target;

mod types;

mod layout;

mod abi;

mod ir_type;

mod access;
mod annotations;

mod lower;

mod context;

pub mod llvm;

mod import;

#[cfg(feature = "json")]
mod json;

mod report;

#[cfg(feature = "capi")]
mod capi;

pub use abi::{Location, Placement, Register, RegisterDemand, SavedPart, Site, StackSlot, ValuePlacement, Widening};
pub use access::{Access, Cover, Hole, Occupant, Place, ValueKind};
pub use context::{
    Class, Constant, Context, Declared, Element, ElementKind, Entity, Field, Function, Macro, Record, Referent,
    Relocation, Variable,
};
pub use error::{Error, ErrorKind, Position, Result};
#[cfg(feature = "dwarf")]
pub use import::{DebugInfo, DebugOptions, Namesake, Progress};
pub use import::{Exports, Preprocessor, decode_text};
pub use ir_type::IrType;
pub use lower::{
    ArgumentMemory, CallPlan, Conversion, Extension, Indirect, IndirectKind, IrAttribute, IrConvention, IrParameter,
    IrSignature, Padding, Passing, Piece, Pieces, VaArgPlan, ValuePlan,
};
pub use printable::{printable, printable_message};
#[cfg(feature = "report")]
pub use report::{
    LayoutOptions, LayoutReport, ListOptions, ListOrder, Listed, Listing, Pattern, Reordering, Waste, terminal, words,
};
pub use report::{LayoutRow, Offset, RowKind, diff};
pub use target::{Compiler, FlagValue, FloatAbi, FloatFormat, ModuleFlag, Target, VectorUnit};
pub use types::{
    Base, BaseLookup, BaseSpec, BitFieldRules, Builtin, ClassSpec, ClassTraits, Convention, ExplicitField,
    ExplicitRecord, FieldRole, FieldSpec, FunctionAttributes, Inheritance, Layout, MemberPointer, PointerWidth,
    Protection, Qualifiers, RecordKind, RecordSpec, ReferenceKind, Signature, Special, Type, TypeId,
    VariableAttributes, VirtualFunction, Vtordisp,
};
pub use units::{Align, Bits, ByteOrder, Bytes};
