//! Random values of any type, as bytes.

use abilayout::{Builtin, ByteOrder, Context, Type, TypeId};
use fastrand::Rng;

use crate::common::has_gcc_bit_ints;

/// A value's bytes, and which of their bits hold data: those of every scalar, in every member of a union.
#[derive(Clone)]
pub struct Image {
    pub bytes: Vec<u8>,
    pub data: Vec<u8>,
}

impl Image {
    pub fn random(context: &Context, ty: TypeId, rng: &mut Rng) -> Self {
        let size = context.layout(ty).map_or(0, |layout| layout.size.0 as usize);
        // No float of any format is then a NaN, which the hardware may change, and few are subnormal.
        let bytes = std::iter::repeat_with(|| rng.u8(..)).filter(|byte| (4..0x7c).contains(&(byte & 0x7f)));
        let mut image = Self { bytes: bytes.take(size).collect(), data: vec![0; size] };
        if size > 0 {
            image.mark(context, ty, 0);
        }
        image
    }

    fn mark(&mut self, context: &Context, ty: TypeId, at: usize) {
        let size_of = |ty| context.layout(ty).map_or(0, |layout| layout.size.0 as usize);
        let is_big = context.target().byte_order() == ByteOrder::Big;
        let size = size_of(ty);
        let mut repeat =
            |part, count| (0..count).for_each(|index| self.mark(context, part, at + index * size_of(part)));
        match inspect(context, ty) {
            Type::Atomic(value) => repeat(value, 1),
            Type::Complex(part) => repeat(part, 2),
            Type::Array { element, count, .. } => repeat(element, count.unwrap_or(0) as usize),
            Type::Vector { element, count, .. } if inspect(context, element) == Type::Builtin(Builtin::Bool) => {
                self.data[at..][..count as usize / 8].fill(0xff);
            }
            Type::Vector { element, count, .. } => repeat(element, count as usize),
            Type::Record(_) => {
                for field in context.record(ty).unwrap().fields() {
                    let start = at * 8 + field.bit_offset.0 as usize;
                    if !field.is_bit_field {
                        self.mark(context, field.ty, start / 8);
                    } else if field.name.is_some() {
                        for bit in start..start + field.bit_size.0 as usize {
                            self.data[bit / 8] |= if is_big { 0x80 >> (bit % 8) } else { 1 << (bit % 8) };
                        }
                    }
                }
            }
            Type::Builtin(Builtin::Bool) => (self.bytes[at], self.data[at]) = (self.bytes[at] & 1, 0xff),
            Type::Builtin(Builtin::LongDouble) if context.target().long_double() == abilayout::FloatFormat::X87 => {
                self.bytes[at + 7] |= 0x80;
                self.data[at..][..10].fill(0xff);
            }
            Type::Builtin(Builtin::LongDouble) if context.target().long_double() == abilayout::FloatFormat::M68881 => {
                self.bytes[at + 4] |= 0x80;
                self.data[at..][..12].fill(0xff);
                self.data[at + 2..][..2].fill(0);
            }
            Type::BitInt { width, is_signed, .. } => {
                let place = |bit: usize| (at + if is_big { size - 1 - bit / 8 } else { bit / 8 }, 1u8 << (bit % 8));
                let (top, sign) = place(width as usize - 1);
                let is_negative = is_signed && self.bytes[top] & sign != 0;
                let (data, extended) = bit_int_reach(context, width as usize, size * 8);
                (0..data).map(place).for_each(|(byte, bit)| self.data[byte] |= bit);
                for (byte, bit) in (width as usize..extended).map(place) {
                    self.bytes[byte] = self.bytes[byte] & !bit | if is_negative { bit } else { 0 };
                }
            }
            _ => self.data[at..][..size].fill(0xff),
        }
    }
}

/// How many of a `_BitInt`'s stored bits must arrive, and up to which bit it is extended. GCC counts on the extension
/// where the psABI promises it, and elsewhere passes on whatever padding it finds.
fn bit_int_reach(context: &Context, width: usize, stored: usize) -> (usize, usize) {
    let is_on = |archs: &[&str]| archs.iter().any(|arch| context.target().triple().starts_with(arch));
    match has_gcc_bit_ints(context.target()) {
        false => (width, stored),
        true if is_on(&["x86_64", "i686", "aarch64"]) => (width, width),
        true if is_on(&["s390x"]) && width > 64 => (width, stored),
        true => (stored.min(width.next_multiple_of(context.target().pointer_size().bits().0 as usize)), stored),
    }
}

/// The inside of a C string literal.
pub fn literal(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("\\{byte:o}")).collect()
}

/// What a type is under its typedefs and qualifiers.
pub fn inspect(context: &Context, ty: TypeId) -> Type {
    context.inspect(context.canonical(ty).unwrap()).unwrap()
}
