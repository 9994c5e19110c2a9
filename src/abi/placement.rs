//! Placements: where the result and each argument of a call are, as data.

use std::fmt;

use crate::target::FloatFormat;
use crate::types::{Layout, TypeId};
use crate::units::{Align, Bits, Bytes};

/// Where the values of a function, or of one call of a variadic function, are at the call and at the return.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Placement {
    /// The result.
    pub result: ValuePlacement,
    /// The parameters, then any arguments that a call gives for `...`.
    pub arguments: Vec<ValuePlacement>,
    /// The bytes from the stack pointer on that the caller sets aside: the stack arguments, and any area that the ABI
    /// reserves for the callee.
    pub stack_size: Bytes,
    /// The alignment of the stack at the call.
    pub stack_align: Align,
    /// How many of those bytes the callee pops. The caller pops the rest.
    pub callee_pops: Bytes,
    /// What a variadic call must put in a register besides its arguments, such as the number of vector registers in
    /// x86-64's `rax`.
    pub variadic_register: Option<(&'static Register, u64)>,
    /// Where the callee hands back the address of a result in memory, if the ABI has it do so.
    pub returned_address: Option<&'static Register>,
}

/// Where one result or argument is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ValuePlacement {
    /// The type that travels. For an argument for `...` it is the promoted one, such as `double` for a `float`.
    pub ty: TypeId,
    /// That type's size and alignment. Those of `void` are 0 and 1.
    pub layout: Layout,
    /// Where its bytes are. Bytes that are in no location are padding. If some are in two, the caller fills both.
    pub locations: Vec<Location>,
    /// The rule that decided, in a few words.
    pub reason: &'static str,
}

/// Some bytes of a value, and the register or the place on the stack that has them.
///
/// It prints as `bytes 0..8 in xmm0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// Where the bytes start in the value.
    pub offset: Bytes,
    /// How many there are.
    pub size: Bytes,
    /// Where they are.
    pub site: Site,
    /// How they become a wider number there. Without this, the rest of the register or slot is undefined.
    pub widening: Option<Widening>,
    /// If the site holds the address of the bytes instead, the alignment that the caller gives them. For an argument
    /// they are a copy that the callee may change, unless they are a C++ class that cannot be copied.
    pub address_align: Option<Align>,
}

/// A register, or a place on the stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    /// The bytes, read as an integer in the target's byte order, are in this register and shifted left so far. Only
    /// big-endian targets have a shift.
    Register(&'static Register, Bits),
    /// The first of the bytes is this far from the stack pointer, as that is just before the call instruction.
    Stack(Bytes),
}

/// A register as the caller sees it.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Register {
    /// Its name in the psABI, in lower case.
    pub name: &'static str,
    /// Its number in DWARF.
    pub dwarf_number: u16,
    /// It is a general register, and not one for floats or vectors.
    pub is_general: bool,
}

/// How the bytes of a [`Location`] become a wider number. On the stack they stay where they are, and the number grows
/// towards its most significant end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Widening {
    /// They are sign-extended to this size.
    Sign(Bytes),
    /// They are zero-extended to this size.
    Zero(Bytes),
    /// They are extended to this size with ones, as RISC-V boxes a narrow float in a NaN.
    Ones(Bytes),
    /// They are a `float` or a `double`, which the register holds in this format.
    Float(FloatFormat),
}

impl Widening {
    /// The size of the wider number.
    pub fn size(self) -> Bytes {
        match self {
            Self::Sign(size) | Self::Zero(size) | Self::Ones(size) => size,
            Self::Float(format) => format.size(),
        }
    }
}

impl Register {
    pub(super) const fn general(name: &'static str, dwarf_number: u16) -> Self {
        Self { name, dwarf_number, is_general: true }
    }

    pub(super) const fn float(name: &'static str, dwarf_number: u16) -> Self {
        Self { name, dwarf_number, is_general: false }
    }
}

/// A table of registers of one kind whose DWARF numbers follow each other: `registers!(general 10: "a0" "a1")`.
macro_rules! registers {
    ($kind:ident $first:literal: $($name:literal)*) => {
        &{
            let mut table = [$($crate::abi::placement::Register::$kind($name, $first)),*];
            let mut index = 0;
            while index < table.len() {
                table[index].dwarf_number += index as u16;
                index += 1;
            }
            table
        }
    };
}
pub(super) use registers;

impl Location {
    pub(super) fn in_register(offset: Bytes, size: Bytes, register: &'static Register) -> Self {
        Self { offset, size, site: Site::Register(register, Bits::ZERO), widening: None, address_align: None }
    }

    pub(super) fn on_stack(offset: Bytes, size: Bytes, stack_offset: Bytes) -> Self {
        Self { offset, size, site: Site::Stack(stack_offset), widening: None, address_align: None }
    }

    /// In a register, with this many less significant bytes below it.
    pub(super) fn above(self, bytes: Bytes) -> Self {
        match self.site {
            Site::Register(register, _) => Self { site: Site::Register(register, bytes.bits()), ..self },
            Site::Stack(_) => self,
        }
    }

    pub(super) fn widened(self, widening: Option<Widening>) -> Self {
        Self { widening, ..self }
    }

    /// Its register, unless it is on the stack.
    pub fn register(&self) -> Option<&'static Register> {
        match self.site {
            Site::Register(register, _) => Some(register),
            Site::Stack(_) => None,
        }
    }

    /// How far it is shifted left in its register.
    pub fn shift(&self) -> Bits {
        match self.site {
            Site::Register(_, shift) => shift,
            Site::Stack(_) => Bits::ZERO,
        }
    }

    /// Its distance from the stack pointer, unless it is in a register.
    pub fn stack_offset(&self) -> Option<Bytes> {
        match self.site {
            Site::Register(..) => None,
            Site::Stack(offset) => Some(offset),
        }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.address_align {
            Some(_) => f.write_str("its address")?,
            None => write!(f, "bytes {}..{}", self.offset, self.offset + self.size)?,
        }
        match self.site {
            Site::Register(register, Bits::ZERO) => write!(f, " in {}", register.name)?,
            Site::Register(register, shift) => write!(f, " in {} << {shift}", register.name)?,
            Site::Stack(offset) => write!(f, " at sp+{offset}")?,
        }
        match self.widening {
            None => Ok(()),
            Some(Widening::Sign(_)) => f.write_str(", sign-extended"),
            Some(Widening::Zero(_)) => f.write_str(", zero-extended"),
            Some(Widening::Ones(_)) => f.write_str(", NaN-boxed"),
            Some(Widening::Float(FloatFormat::Double)) => f.write_str(", as a double"),
            Some(Widening::Float(_)) => f.write_str(", as a long double"),
        }
    }
}
