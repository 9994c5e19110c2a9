//! The IR for one value, and the spellings that all ABIs share.

use super::plan::{Conversion, Extension, Indirect, IndirectKind, Padding, Passing, Piece, Pieces};
use crate::abi::{Classifier, Kind, Operand, Placed, Value};
use crate::error::Result;
use crate::ir_type::IrType;
use crate::target::FloatFormat;
use crate::types::Type;
use crate::units::{Align, Bits, Bytes};

pub(super) const FLOAT: IrType = IrType::Float(FloatFormat::Single);
pub(super) const DOUBLE: IrType = IrType::Float(FloatFormat::Double);

/// How one ABI's placements are written in LLVM. It is given the result, and then each argument in order.
pub(super) trait Spelling {
    fn result(&mut self, result: &Operand) -> Result<Route>;

    fn argument(&mut self, argument: &Operand) -> Result<Route>;

    /// Whether a call without a prototype is written as a variadic one.
    fn is_variadic_without_prototype(&self) -> bool {
        false
    }
}

#[derive(Clone)]
pub(super) struct Route {
    pub passing: Passing,
    pub padding: Option<Padding>,
}

pub(super) fn vector_of(count: u64, lane: IrType) -> IrType {
    IrType::Vector(count as u32, Box::new(lane))
}

pub(super) fn array_of(count: u64, element: IrType) -> IrType {
    IrType::Array(count, Box::new(element))
}

/// A vector of 32-bit integers that is as large as a value.
pub(super) fn vector_of_words(value: &Value) -> IrType {
    vector_of(value.size.0 / 4, IrType::Int(32))
}

/// The type of a scalar or a vector in a register.
pub(super) fn register_type(cx: &Classifier<'_>, value: &Value) -> IrType {
    match value.kind {
        Kind::Integer { width, .. } => IrType::Int(width),
        Kind::Float(format) => IrType::float(format),
        Kind::Vector { element, count } => vector_of(count.into(), register_type(cx, &cx.value(element))),
        Kind::Pointer => match cx.types.get(cx.types.non_atomic(value.ty)) {
            Type::Pointer(pointee, width) => IrType::pointer_to(cx.types, pointee, width),
            _ => IrType::POINTER,
        },
        _ => unreachable!("an aggregate has no type of its own in a register"),
    }
}

/// The bits of a number, or of a vector or an array of numbers.
fn bit_size(ty: &IrType) -> Option<Bits> {
    Some(match ty {
        IrType::Int(bits) => Bits((*bits).into()),
        IrType::Float(format) => format.size().bits(),
        IrType::Vector(count, lane) => bit_size(lane)? * (*count).into(),
        IrType::Array(count, element) => bit_size(element)?.bytes_up().next_power_of_two().bits() * *count,
        _ => return None,
    })
}

impl Piece {
    /// Carries as much of `value` from `offset` on as the type holds. A struct or a pointer holds all the rest.
    pub(super) fn at(value: &Value, offset: Bytes, ty: IrType) -> Self {
        let store_size = bit_size(&ty).map_or(value.size - offset, Bits::bytes_up);
        Self {
            ty,
            store_size,
            is_packed: false,
            offset,
            size: value.bytes_in(offset, store_size),
            conversion: Conversion::Bytes,
            extension: None,
            in_register: false,
            stack_align: None,
        }
    }

    /// A scalar or a vector at `offset` in an object, in its own type.
    pub(super) fn natural(cx: &Classifier<'_>, value: &Value, offset: Bytes) -> Self {
        let piece = Self { offset, ..Self::at(value, Bytes::ZERO, register_type(cx, value)) };
        match value.kind {
            Kind::Integer { width, is_signed, .. } if u64::from(width) != value.size.bits().0 => {
                Self { size: value.size, conversion: Conversion::Integer { is_signed }, ..piece }
            }
            _ => piece,
        }
    }

    /// The same, where no attribute extends it. LLVM leaves any bits above an `i1` or an `i20`, so an integer whose
    /// padding the other side reads is as wide as its bytes.
    pub(super) fn unextended(cx: &Classifier<'_>, value: &Value, offset: Bytes) -> Self {
        let is_bool = value.is_narrower_than(2) && !value.is_bit_int();
        match cx.has_extended_padding(value) || (is_bool && cx.quirks().bools_fill_their_byte) {
            true => Self { offset, ..Self::at(value, Bytes::ZERO, IrType::int_of_size(value.size)) },
            false => Self::natural(cx, value, offset),
        }
    }

    /// `size` bytes at the least significant end of a type that may be wider.
    pub(super) fn right_justified(offset: Bytes, size: Bytes, ty: IrType) -> Self {
        let piece = Self { offset, ..Self::at(&Value { size, ..Value::VOID }, Bytes::ZERO, ty) };
        let is_whole = size == piece.store_size;
        Self {
            conversion: if is_whole { Conversion::Bytes } else { Conversion::Integer { is_signed: false } },
            ..piece
        }
    }
}

impl Route {
    pub const IGNORE: Self = Self { passing: Passing::Ignore, padding: None };

    pub fn pieces(pieces: impl IntoIterator<Item = Piece>) -> Self {
        Self { passing: Passing::Direct(Pieces(pieces.into_iter().collect())), padding: None }
    }

    /// The object's bytes, as a value of another type.
    pub fn coerce(value: &Value, ty: IrType) -> Self {
        Self::pieces([Piece::at(value, Bytes::ZERO, ty)])
    }

    /// The object's bytes, as an integer of their size.
    pub fn integer(value: &Value) -> Self {
        Self::coerce(value, IrType::int_of_size(value.size))
    }

    /// The object's bytes, as an array of integers of `word` bytes.
    pub fn array_of_words(value: &Value, word: Bytes) -> Self {
        Self::coerce(value, array_of(value.size.0.div_ceil(word.0), IrType::int_of_size(word)))
    }

    /// The object's bytes, as a piece for each integer of `word` bytes.
    pub fn words(value: &Value, word: Bytes) -> Self {
        Self::pieces(value.word_offsets(word).map(|offset| Piece::at(value, offset, IrType::int_of_size(word))))
    }

    /// A scalar or a vector in its own type.
    pub fn natural(cx: &Classifier<'_>, value: &Value) -> Self {
        Self::pieces([Piece::natural(cx, value, Bytes::ZERO)])
    }

    /// The same, as [`Piece::unextended`] has it.
    pub fn unextended(cx: &Classifier<'_>, value: &Value) -> Self {
        Self::pieces([Piece::unextended(cx, value, Bytes::ZERO)])
    }

    /// The same, with `signext` or `zeroext` on an integer of fewer than `bits` bits.
    pub fn extended(cx: &Classifier<'_>, value: &Value, bits: u32) -> Self {
        let is_narrow = value.is_narrower_than(bits);
        let extension = match value.kind {
            // The attribute would have LLVM count on the extension. A whole word only gives it.
            Kind::Integer { is_signed, .. } if is_narrow && cx.may_arrive_unextended(value) => {
                let conversion = if value.size.0 < 4 { Conversion::Integer { is_signed } } else { Conversion::Bytes };
                return Self::pieces([Piece { conversion, ..Piece::at(value, Bytes::ZERO, IrType::Int(32)) }]);
            }
            Kind::Integer { is_signed, .. } if is_narrow || cx.has_extended_padding(value) => {
                Some(if is_signed { Extension::Sign } else { Extension::Zero })
            }
            _ => None,
        };
        Self::pieces([Piece { extension, ..Piece::natural(cx, value, Bytes::ZERO) }])
    }

    /// A complex value as two scalars.
    pub fn halves(cx: &Classifier<'_>, complex: &Value) -> Self {
        let Kind::Complex(part) = complex.kind else { unreachable!("only a complex value has halves") };
        let part = cx.value(part);
        Self::pieces([Bytes::ZERO, part.size].map(|offset| Piece::natural(cx, &part, offset)))
    }

    fn indirect(kind: IndirectKind, align: Align) -> Self {
        Self {
            passing: Passing::Indirect(Indirect {
                kind,
                align,
                in_register: false,
                address_space: 0,
                is_by_reference: false,
                memory_offset: None,
            }),
            padding: None,
        }
    }

    pub fn sret(placed: &Placed) -> Self {
        Self::indirect(IndirectKind::Result, placed.align)
    }

    pub fn byval(align: Align) -> Self {
        Self::indirect(IndirectKind::ByValue, align)
    }

    /// The address of a copy that the frontend makes.
    pub fn copy(placed: &Placed) -> Self {
        Self::indirect(IndirectKind::Copy, placed.align)
    }

    /// After so many integers of `word` bytes, if that is any.
    pub fn after(self, count: u64, word: Bytes) -> Self {
        let padding =
            (count > 0).then_some(Padding { count: count as u8, bits: word.bits().0 as u8, in_register: false });
        Self { padding, ..self }
    }

    pub fn with_each(mut self, change: impl FnMut(&mut Piece)) -> Self {
        if let Passing::Direct(pieces) = &mut self.passing {
            pieces.0.iter_mut().for_each(change);
        }
        self
    }

    pub fn in_register(mut self, in_register: bool) -> Self {
        if let Passing::Indirect(indirect) = &mut self.passing {
            indirect.in_register = in_register;
        }
        self.with_each(|piece| piece.in_register = in_register)
    }
}
