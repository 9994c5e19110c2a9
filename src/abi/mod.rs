//! The calling conventions: which bytes of each argument and result go in which register or stack slot.
//!
//! Each ABI's file classifies a value, then gives out its registers and stack, and says where `va_arg` looks. Where a
//! compiler departs from the document, a quirk from `target/quirks/calls.rs` stands beside the rule that it breaks.

// The answers.
mod placement;

// The questions that several ABIs ask of a type.
mod memo;
mod value;

mod classes;
mod contents;
mod homogeneous;
pub(crate) mod hva;
pub(crate) mod outline;

// What an ABI is made of.
mod allocation;
mod va_list;

mod rules;

pub(crate) mod aarch64;
mod aix;
mod amdgcn;
mod apcs;
pub(crate) mod arm;
mod arm64ec;
mod avr;
mod bpf;
mod hexagon;
pub(crate) mod i386;
pub(crate) mod m68k;
pub(crate) mod mips;
mod msp430;
mod nvptx;
mod powerpc32;
pub(crate) mod powerpc64;
pub(crate) mod riscv;
mod s390x;
mod sparc32;
pub(crate) mod sparc64;
mod wasm;
pub(crate) mod win64;
pub(crate) mod x86_64;
mod xtensa;

mod loongarch;
mod vectorcall;

mod select;

mod call;

pub(crate) use allocation::{Mode, Placed};
pub(crate) use call::{Operand, PlacedCall, Promotion, within_position};
pub(crate) use homogeneous::Homogeneous;
pub(crate) use memo::Memo;
pub use placement::{Location, Placement, Register, Site, ValuePlacement, Widening};
pub(crate) use rules::Selected;
pub use va_list::{RegisterDemand, SavedPart, StackSlot};
pub(crate) use value::{Classifier, Kind, Value};
