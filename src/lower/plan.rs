//! Call plans: the IR values that the result and each argument are, as data.

use smallvec::SmallVec;

use crate::abi::{RegisterDemand, StackSlot};
use crate::ir_type::IrType;
use crate::target::FloatFormat;
use crate::types::{Layout, TypeId};
use crate::units::{Align, Bytes};

/// How a function, or one call of a variadic function, is written in LLVM.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CallPlan {
    /// The convention to write on the function and on each call.
    pub convention: IrConvention,
    /// The result.
    pub result: ValuePlan,
    pub(crate) arguments: Vec<ValuePlan>,
    /// How many of the arguments the prototype names.
    pub fixed_arguments: usize,
    /// The LLVM function type ends in `...`.
    pub is_variadic: bool,
    pub(crate) argument_memory: Option<Box<ArgumentMemory>>,
}

/// The stack arguments of a call that builds a C++ class among them, as Microsoft's rules for x86 do. The caller makes it
/// with `alloca inalloca`, aligned to 4, and its address is the last IR argument.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ArgumentMemory {
    /// Its size.
    pub size: Bytes,
    /// A packed struct.
    pub llvm_type: IrType,
}

/// An LLVM calling convention. Each has its number in LLVM.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "`IrConvention::keyword` gives each one's name in IR")]
pub enum IrConvention {
    #[default]
    C = 0,
    PreserveMost = 14,
    PreserveAll = 15,
    PreserveNone = 21,
    X86Stdcall = 64,
    X86Fastcall = 65,
    ArmAapcs = 67,
    ArmAapcsVfp = 68,
    X86Thiscall = 70,
    PtxKernel = 71,
    X86_64SystemV = 78,
    Win64 = 79,
    X86Vectorcall = 80,
    AmdgpuKernel = 91,
}

impl IrConvention {
    /// The name in IR.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::C => "ccc",
            Self::PreserveMost => "preserve_mostcc",
            Self::PreserveAll => "preserve_allcc",
            Self::PreserveNone => "preserve_nonecc",
            Self::X86Stdcall => "x86_stdcallcc",
            Self::X86Fastcall => "x86_fastcallcc",
            Self::ArmAapcs => "arm_aapcscc",
            Self::ArmAapcsVfp => "arm_aapcs_vfpcc",
            Self::PtxKernel => "ptx_kernel",
            Self::AmdgpuKernel => "amdgpu_kernel",
            Self::X86Thiscall => "x86_thiscallcc",
            Self::X86_64SystemV => "x86_64_sysvcc",
            Self::Win64 => "win64cc",
            Self::X86Vectorcall => "x86_vectorcallcc",
        }
    }
}

/// How one result or argument travels.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ValuePlan {
    /// The type in the source.
    pub ty: TypeId,
    /// The object's size and alignment. Those of `void` are 0 and 1.
    pub layout: Layout,
    /// The way it travels.
    pub passing: Passing,
    /// IR arguments that come just before the value's own, only to use up registers or stack. Pass `poison`.
    pub padding: Option<Padding>,
    /// The number of its first IR argument, after any padding. Its pieces follow each other.
    pub first_ir_argument: u32,
    /// The rule that decided, in a few words.
    pub reason: &'static str,
    /// The argument is a C++ class whose destructor the callee runs. The caller runs that of any other.
    pub callee_destroys: bool,
}

impl CallPlan {
    /// The parameters, then any arguments that a call gives for `...`.
    pub fn arguments(&self) -> &[ValuePlan] {
        &self.arguments
    }

    /// The `inalloca` struct, if the call has one.
    pub fn argument_memory(&self) -> Option<&ArgumentMemory> {
        self.argument_memory.as_deref()
    }
}

impl ValuePlan {
    /// As [`Indirect::memory_offset`].
    pub fn memory_offset(&self) -> Option<Bytes> {
        if let Passing::Indirect(indirect) = self.passing { indirect.memory_offset } else { None }
    }

    /// The pieces of a direct value. Any other has none.
    pub fn pieces(&self) -> &[Piece] {
        self.passing.pieces()
    }
}

/// The ways in which a value can travel.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Passing {
    /// It has no IR argument, or the result is `void`.
    Ignore,
    /// As IR values. Each piece of an argument is an IR argument. A result of one piece is that piece, and a result of
    /// several is a struct with an element for each.
    Direct(Pieces),
    /// Through one IR argument that points to it. A result's pointer is the first IR argument, or in a method
    /// under Microsoft's rules the second.
    Indirect(Indirect),
}

impl Passing {
    /// How many IR arguments an argument that travels so has, without its padding.
    pub(crate) fn ir_arguments(&self) -> u32 {
        self.pieces().len() as u32 + u32::from(matches!(self, Self::Indirect(Indirect { memory_offset: None, .. })))
    }

    pub(super) fn pieces(&self) -> &[Piece] {
        match self {
            Self::Direct(pieces) => pieces,
            _ => &[],
        }
    }
}

/// The pieces of a direct value, as a slice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pieces(pub(super) SmallVec<[Piece; 2]>);

impl std::ops::Deref for Pieces {
    type Target = [Piece];

    fn deref(&self) -> &[Piece] {
        &self.0
    }
}

/// One IR value, and the bytes of the object that it carries.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Piece {
    pub(super) ty: IrType,
    pub(super) store_size: Bytes,
    /// As a result, it is an element of a packed struct.
    pub(super) is_packed: bool,
    /// Where its bytes start in the object.
    pub offset: Bytes,
    /// How many of the object's bytes it carries. They never pass the object's end, so they can be fewer than
    /// [`Self::store_size`].
    pub size: Bytes,
    /// How those bytes become the IR value.
    pub conversion: Conversion,
    /// How the back end fills the rest of a register.
    pub extension: Option<Extension>,
    /// `inreg`. On a result it is the same for all pieces.
    pub in_register: bool,
    /// `alignstack`: its alignment if it ends up on the stack.
    pub stack_align: Option<Align>,
}

impl Piece {
    /// The type of the IR value.
    pub fn llvm_type(&self) -> IrType {
        self.ty.clone()
    }

    /// The bytes that a `load` or a `store` of the IR value touches.
    pub fn store_size(&self) -> Bytes {
        self.store_size
    }
}

/// How the bytes that a [`Piece`] carries become its IR value. The way back is the inverse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Conversion {
    /// They are the first bytes of the value as it lies in memory, and any others are undefined. So on a big-endian
    /// target they fill an integer from its most significant end.
    Bytes,
    /// They are an integer in the target's byte order, which is truncated or extended to the piece's integer type:
    /// `_Bool` to `i1`, a promoted `char` to `i32`, a right-justified record. If the piece is a `float`, they are
    /// extended to 32 bits, and those are its bits.
    Integer {
        /// Extension, in either direction, copies the sign.
        is_signed: bool,
    },
    /// They are a number in this format, which is extended to the piece's floating-point type.
    Float(FloatFormat),
}

/// What fills the bits of a register above a narrow integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Extension {
    /// `signext`.
    Sign,
    /// `zeroext`.
    Zero,
    /// `noext`: nothing, where the back end wants that said.
    Undefined,
}

impl Extension {
    /// The name of the attribute.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Sign => "signext",
            Self::Zero => "zeroext",
            Self::Undefined => "noext",
        }
    }
}

/// IR arguments that carry nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Padding {
    /// How many there are.
    pub count: u8,
    /// The width of each one's integer type.
    pub bits: u8,
    /// `inreg`.
    pub in_register: bool,
}

/// A value that travels through a pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Indirect {
    /// Whose memory the pointer is to.
    pub kind: IndirectKind,
    /// The alignment that the caller must give the memory. The callee assumes no more than its type's, and works on an
    /// aligned copy if this is less.
    pub align: Align,
    /// `inreg`.
    pub in_register: bool,
    /// That of the pointer. Unless it is 0 or a kernel's, it is the stack's, and the memory must be an `alloca`.
    pub address_space: u32,
    /// `byref`: the callee only reads the copy.
    pub is_by_reference: bool,
    /// The IR argument is the [`ArgumentMemory`], which has the pointer at this offset, or for
    /// [`IndirectKind::InAlloca`] the value itself. A function whose result has this returns the pointer.
    pub memory_offset: Option<Bytes>,
}

/// Whose memory an [`Indirect`] value is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IndirectKind {
    /// `sret`: the caller's memory for the result, which nothing else may reach during the call.
    Result,
    /// `byval`: the caller points to the object, and LLVM copies it among the stack arguments.
    ByValue,
    /// The caller makes a copy, which the callee may change, and passes its address.
    Copy,
    /// The caller passes the address of the object itself: a C++ class that cannot be copied as bytes.
    Object,
    /// The value lies in the [`ArgumentMemory`]. A class that cannot be copied as bytes is built there.
    InAlloca,
}

/// How `va_arg` fetches the next value of one type.
///
/// If there are `registers` and each of them has room, the value is gathered from their parts. Otherwise it is in
/// `stack`'s slot.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct VaArgPlan {
    /// The type in the source.
    pub ty: TypeId,
    /// The object's size and alignment.
    pub layout: Layout,
    /// The size and alignment of the `va_list` object. Every offset "in the list" is from its address.
    pub list: Layout,
    /// The size and alignment of what is fetched: the object, its promoted value, or a pointer.
    pub fetched: Layout,
    /// What is fetched is a pointer to the object.
    pub is_indirect: bool,
    /// What that pointer is known to be aligned to.
    pub(crate) copy_align: Align,
    /// What is fetched is this piece's IR value, an `int` or a `double`, which C promoted the object to.
    pub promotion: Option<Piece>,
    /// What it needs of each class of registers.
    pub registers: Vec<RegisterDemand>,
    /// Where it is otherwise. `None` for a value that is not passed at all, which leaves the list as it is.
    pub stack: Option<StackSlot>,
}
