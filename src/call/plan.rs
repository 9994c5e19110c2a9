//! Call plans: how the result and each argument cross a call, as data.

use std::mem::ManuallyDrop;

use super::arguments::Arguments;
use super::carrier::Carrier;
use crate::ir_type::IrType;
use crate::target::FloatFormat;
use crate::types::{Builtin, Layout, TypeId};
use crate::units::{Align, Bytes};

/// How a function, or one call of a variadic function, is written in LLVM.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CallPlan {
    /// The convention to write on the function and on each call.
    pub convention: IrConvention,
    /// The result.
    pub result: ValuePlan,
    pub(crate) arguments: Arguments,
    /// How many of the arguments the prototype names.
    pub fixed_arguments: usize,
    /// The LLVM function type ends in `...`.
    pub is_variadic: bool,
}

/// An LLVM calling convention. Each has its number in LLVM.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "`IrConvention::keyword` gives each one's name in IR")]
pub enum IrConvention {
    #[default]
    C = 0,
    X86Stdcall = 64,
    X86Fastcall = 65,
    X86_64SystemV = 78,
    Win64 = 79,
}

impl IrConvention {
    /// The name in IR.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::C => "ccc",
            Self::X86Stdcall => "x86_stdcallcc",
            Self::X86Fastcall => "x86_fastcallcc",
            Self::X86_64SystemV => "x86_64_sysvcc",
            Self::Win64 => "win64cc",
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
}

impl CallPlan {
    /// The parameters, then any arguments that a call gives for `...`.
    pub fn arguments(&self) -> &[ValuePlan] {
        &self.arguments
    }

    /// One to be filled in.
    #[inline(always)]
    pub(crate) fn blank() -> Self {
        Self {
            convention: IrConvention::C,
            result: ValuePlan::blank(),
            arguments: Arguments::none(),
            fixed_arguments: 0,
            is_variadic: false,
        }
    }
}

impl ValuePlan {
    #[inline(always)]
    pub(super) fn blank() -> Self {
        let layout = Layout { size: Bytes::ZERO, align: Align::ONE };
        Self {
            ty: Builtin::Void.id(),
            layout,
            passing: Passing::Ignore,
            padding: None,
            first_ir_argument: 0,
            reason: "",
        }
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
    /// Through one IR argument that points to it. A result's pointer is the first IR argument.
    Indirect(Indirect),
}

impl Passing {
    /// How many IR arguments an argument that travels so has, without its padding.
    pub(crate) fn ir_arguments(&self) -> u32 {
        self.pieces().len() as u32 + u32::from(matches!(self, Self::Indirect(_)))
    }

    /// Replaces [`Self::Ignore`] with a copy of `source`. For the usual pieces this is several times as fast as `clone`.
    #[inline(always)]
    pub(super) fn fill_from(&mut self, source: &Self) {
        let copy = |piece: &Piece| Piece { carrier: piece.carrier.plain_copy(), ..*piece };
        // Each case writes in place, and what it replaces owns nothing.
        let mut set = |list| std::mem::forget(std::mem::replace(self, Self::Direct(Pieces::of(list))));
        match source {
            Self::Direct(pieces) if let List::One([only]) = &*pieces.list => set(List::One([copy(only)])),
            Self::Direct(pieces) if let List::Two([a, b]) = &*pieces.list => set(List::Two([copy(a), copy(b)])),
            _ => self.clone_from(source),
        }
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
pub struct Pieces {
    /// Only [`List::Other`] owns memory, so dropping need not look at each piece.
    list: ManuallyDrop<List>,
}

/// Nearly every value is one or two scalars, which need no allocation and are quick to copy.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(u8)]
enum List {
    One([Piece; 1]),
    Two([Piece; 2]),
    Other(Box<[Piece]>),
}

impl Pieces {
    pub(super) fn new(pieces: &mut dyn Iterator<Item = Piece>) -> Self {
        let (mut rest, is_plain) = (pieces.fuse(), |piece: &Piece| piece.carrier.unit().is_some());
        let list = match [rest.next(), rest.next(), rest.next()] {
            [Some(only), None, _] if is_plain(&only) => List::One([only]),
            [Some(first), Some(second), None] if is_plain(&first) && is_plain(&second) => List::Two([first, second]),
            first => List::Other(first.into_iter().flatten().chain(rest).collect()),
        };
        Self::of(list)
    }

    fn of(list: List) -> Self {
        Self { list: ManuallyDrop::new(list) }
    }

    /// A piece's carrier must stay as it is.
    pub(super) fn as_mut_slice(&mut self) -> &mut [Piece] {
        match &mut *self.list {
            List::One(pieces) => pieces,
            List::Two(pieces) => pieces,
            List::Other(pieces) => pieces,
        }
    }
}

impl Drop for Pieces {
    #[inline]
    fn drop(&mut self) {
        if let List::Other(pieces) = &mut *self.list {
            *pieces = Box::default();
        }
    }
}

impl std::ops::Deref for Pieces {
    type Target = [Piece];

    fn deref(&self) -> &[Piece] {
        match &*self.list {
            List::One(pieces) => pieces,
            List::Two(pieces) => pieces,
            List::Other(pieces) => pieces,
        }
    }
}

/// One IR value, and the bytes of the object that it carries.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Piece {
    pub(super) carrier: Carrier,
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
        self.carrier.ir_type()
    }

    /// The bytes that a `load` or a `store` of the IR value touches.
    pub fn store_size(&self) -> Bytes {
        self.carrier.store_size()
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
    /// The alignment that the caller must give the memory, and that the callee may assume. If it is less than the
    /// type's, the callee works on an aligned copy.
    pub align: Align,
    /// `inreg`.
    pub in_register: bool,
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
    /// What is fetched is this piece's IR value, an `int` or a `double`, which C promoted the object to.
    pub promotion: Option<Piece>,
    /// What it needs of each class of registers.
    pub registers: Vec<RegisterDemand>,
    /// Where it is otherwise. `None` for a value that is not passed at all, which leaves the list as it is.
    pub stack: Option<StackSlot>,
}

/// What a variadic value needs of one class of saved registers.
///
/// Let `n` be the counter, a signed integer, rounded up to a multiple of `round_to`. There is room if `n <= limit`.
/// If every class has room, each part is read from `area + n * scale + part.source`, and the counter becomes
/// `n + step`. If not, the counter becomes `exhausted`, or stays as it was.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RegisterDemand {
    /// They are floating-point or vector registers.
    pub is_float: bool,
    /// How many registers the value takes.
    pub count: u32,
    /// Where the counter is in the list.
    pub counter_offset: Bytes,
    /// The counter's size, which is also its alignment.
    pub counter_size: Bytes,
    /// A power of two.
    pub round_to: i64,
    /// The last value of the counter at which there is room.
    pub limit: i64,
    /// What taking the registers adds to the counter.
    pub step: i64,
    /// What the counter becomes when the value is on the stack.
    pub exhausted: Option<i64>,
    /// Where the pointer `area` is in the list.
    pub area_offset: Bytes,
    /// The bytes of the area for each unit of the counter.
    pub scale: i64,
    /// The bytes to copy out.
    pub parts: Vec<SavedPart>,
}

/// Bytes of a variadic value in a register save area or a stack slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SavedPart {
    /// Where they are, from the place that the counter or the pointer selects.
    pub source: Bytes,
    /// Where they go in what is fetched.
    pub offset: Bytes,
    /// How many there are.
    pub size: Bytes,
}

/// Where a variadic value is among the stack arguments.
///
/// Let `p` be the list's pointer, rounded up to `round_to`. Each part is read from `p + part.source`, and the pointer
/// becomes `p + size`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StackSlot {
    /// Where the pointer is in the list.
    pub pointer_offset: Bytes,
    /// `None` if the pointer is always aligned well enough.
    pub round_to: Option<Align>,
    /// The alignment that `p` is known to have, which can be less than the type's.
    pub align: Align,
    /// The bytes to copy out: all of them at once, except for PowerPC64's complex values.
    pub parts: Vec<SavedPart>,
    /// The size of the slot.
    pub size: Bytes,
}
