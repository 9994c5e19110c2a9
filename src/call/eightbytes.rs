//! The classification of the System V x86-64 psABI, 3.2.3.

use super::value::{Kind, Planner, Value};
use crate::target::{FloatFormat, VectorUnit};
use crate::types::Member;
use crate::units::{Align, Bits, Bytes};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Class {
    #[default]
    None,
    Integer,
    Sse,
    SseUp,
    X87,
    X87Up,
    Memory,
}

impl Class {
    /// Step 4: the class of an eightbyte that two fields share.
    fn merge(self, other: Self) -> Self {
        use Class::*;
        match (self, other) {
            _ if self == other => self,
            (None, class) | (class, None) => class,
            (Memory, _) | (_, Memory) => Memory,
            (Integer, _) | (_, Integer) => Integer,
            (X87 | X87Up, _) | (_, X87 | X87Up) => Memory,
            _ => Sse,
        }
    }
}

/// What gives a type the class MEMORY wherever it is, besides its size.
#[derive(Clone, Copy, Debug)]
enum Obstacle {
    Atomic,
    FlexibleArray,
    Other,
}

/// A type's classes at any offset in another type.
///
/// A mask has a bit for each of the first 16 bytes. A larger value is in registers only if it is one vector, and then
/// its second class stands for all the later ones.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Eightbytes {
    /// For each byte of an eightbyte at which it can start, alignment aside.
    classes: [[Class; 2]; 8],
    /// A bit for each offset at which no field is unaligned. With none, the type always has the class MEMORY.
    offsets: u32,
    obstacle: Option<Obstacle>,
    /// The bytes that hold data.
    pub data: u16,
    /// The same, with each bit-field as long as its type. One that so passes the end counts for the last byte.
    pub declared: u16,
}

/// The bytes that hold some of these bits.
fn mask(offset: Bits, size: Bits) -> u16 {
    let below = |end: Bytes| ((1u32 << end.0.min(16)) - 1) as u16;
    if size.is_zero() { 0 } else { below((offset + size).bytes_up()) & !below(offset.bytes_down()) }
}

/// The offsets that have this alignment.
fn aligned_offsets(align: Align) -> u32 {
    u32::MAX / ((1u64 << align.bytes().0.min(32)) - 1) as u32
}

pub(super) fn widest_vector(planner: &Planner<'_>) -> Bytes {
    Bytes(match planner.facts().vector_unit {
        Some(VectorUnit::Avx512) => 64,
        Some(VectorUnit::Avx) => 32,
        _ => 16,
    })
}

impl Eightbytes {
    const MEMORY: Self = Self::blocked_by(Obstacle::Other);
    const NOTHING: Self =
        Self { classes: [[Class::None; 2]; 8], offsets: u32::MAX, obstacle: None, data: 0, declared: 0 };

    const fn blocked_by(obstacle: Obstacle) -> Self {
        Self { offsets: 0, obstacle: Some(obstacle), ..Self::NOTHING }
    }

    /// Why a value with these classes is in memory, whatever registers are free.
    pub fn why_in_memory(&self, value: &Value) -> &'static str {
        match self.obstacle {
            _ if value.size.0 > 16 => "it is larger than 16 bytes",
            Some(Obstacle::Atomic) => "clang gives the class MEMORY to whatever is or holds an atomic type",
            Some(Obstacle::FlexibleArray) => "clang gives the class MEMORY to a record with a flexible array",
            Some(Obstacle::Other) => "it has the class MEMORY",
            None if self.classes()[0] == Class::X87 => "an x87 number is passed on the stack",
            None => "a member is not at its type's alignment",
        }
    }

    /// The classes of a whole argument or result.
    pub fn classes(&self) -> [Class; 2] {
        if self.offsets & 1 == 0 { [Class::Memory; 2] } else { self.classes[0] }
    }

    /// Recurses only through the dimensions of an array.
    pub fn of(planner: &Planner<'_>, value: &Value) -> Self {
        let bytes = mask(Bits::ZERO, value.size.bits());
        let scalar = Self { data: bytes, declared: bytes, ..Self::NOTHING };
        let (integer, sse) = (|| scalar.with_class(Class::Integer, bytes), || scalar.with_class(Class::Sse, bytes));
        match value.kind {
            Kind::Record(row) => planner.summaries[row as usize].eightbytes,
            _ if value.is_atomic => Self::blocked_by(Obstacle::Atomic),
            _ if value.size > widest_vector(planner) => Self::MEMORY,
            Kind::Float(FloatFormat::X87) => Self { classes: [[Class::X87, Class::X87Up]; 8], ..scalar },
            Kind::Float(FloatFormat::Quad) => Self { classes: [[Class::Sse, Class::SseUp]; 8], ..scalar },
            Kind::Float(_) => sse(),
            Kind::Vector { element, .. } => match Self::vector_class(planner, value, &planner.value(element)) {
                Class::Integer => integer(),
                Class::Sse => sse(),
                Class::SseUp => Self { classes: [[Class::Sse, Class::SseUp]; 8], ..scalar },
                _ => Self::MEMORY,
            },
            Kind::Array { element, count } => {
                Self::of_array(planner, value, &planner.value(element), count.unwrap_or(0))
            }
            _ if value.size.0 > 16 => Self::MEMORY,
            Kind::Complex(part) if planner.value(part).is_float() => sse(),
            Kind::Complex(_) | Kind::Integer { .. } | Kind::Pointer | Kind::Opaque => integer(),
        }
    }

    /// The class of a vector's last eightbyte. The psABI knows only `__m64` and larger; the rest is the compilers'.
    fn vector_class(planner: &Planner<'_>, vector: &Value, lane: &Value) -> Class {
        let facts = planner.facts();
        match (vector.size.0, lane.size.0) {
            (..=4, _) if planner.is_gcc() && lane.is_float() => {
                if vector.size == lane.size {
                    Class::Memory
                } else {
                    Class::Sse
                }
            }
            (..=4, _) => Class::Integer,
            (8, 8) if lane.is_float() => Class::Memory,
            (8, 8) if facts.lone_lane_is_integer => Class::Integer,
            (8, _) => Class::Sse,
            (16, 16) if planner.is_gcc() && lane.is_float() => Class::Memory,
            (32.., 16) if lane.is_integer() && facts.int128_vectors_are_memory => Class::Memory,
            _ => Class::SseUp,
        }
    }

    fn of_array(planner: &Planner<'_>, array: &Value, element: &Value, count: u64) -> Self {
        if array.size.0 > 16 && count > 1 {
            return Self::MEMORY;
        }
        let (mut whole, part) = (Self::NOTHING, Self::of(planner, element));
        for index in 0..if element.size.is_zero() { count.min(1) } else { count } {
            // GCC checks the alignment of the first element alone.
            let offsets = if planner.is_gcc() && index > 0 { u32::MAX } else { part.offsets };
            whole.add(&Self { offsets, ..part }, element.size * index);
        }
        if !planner.is_gcc() || planner.types.is_flexible_array(array.ty) {
            return whole.cleaned_up(planner, array);
        }
        // GCC classifies the first element, and repeats that over the eightbytes that the array reaches into.
        // To it, a vector of one lane has one class, even if that lane is an `__int128`.
        let has_two = |start| start + element.size.0 > 8 && !matches!(element.kind, Kind::Vector { count: 1, .. });
        for (start, [first, second]) in (0..).zip(part.classes) {
            whole.classes[start as usize] = match (start + array.size.0).div_ceil(8) {
                0 => [Class::None; 2],
                1 => [first, Class::None],
                _ => [first, if has_two(start) { second } else { first }],
            };
        }
        if array.size.is_zero() {
            // Inside an eightbyte, even the element that it does not have must be aligned.
            let innermost = planner.value(planner.types.base_element(array.ty));
            let align = if innermost.is_record() { Align::ONE } else { innermost.align };
            whole.offsets = (part.offsets & aligned_offsets(align)) | aligned_offsets(Align::of(8));
        }
        whole.cleaned_up(planner, array)
    }

    pub fn of_record(planner: &Planner<'_>, record: &Value) -> Self {
        // Step 1.
        if record.size > widest_vector(planner) {
            return Self::MEMORY;
        }
        if planner.has_flexible_array(record) {
            return Self::blocked_by(Obstacle::FlexibleArray);
        }
        let mut whole = Self::NOTHING;
        for member in planner.members(record) {
            let value = planner.value(member.ty);
            let is_beside_vector =
                record.size.0 > 16 && value.size != record.size && !planner.types.is_union(record.ty);
            let is_padding = if planner.is_gcc() { member.size.is_zero() } else { member.is_unnamed_bit_field() };
            if is_beside_vector && !is_padding {
                return Self::MEMORY;
            }
            if member.is_bit_field || !member.offset.is_whole_bytes() {
                whole.add(&Self::of_bit_field(planner, record, member), Bytes::ZERO);
            } else {
                let mut part = Self::of(planner, &value);
                let innermost = planner.value(planner.types.base_element(value.ty));
                // GCC minds only the alignment of scalars.
                if !(planner.is_gcc() && (innermost.is_record() || value.size.is_zero())) {
                    part.offsets &= aligned_offsets(innermost.align);
                }
                whole.add(&part, member.offset.bytes_down());
            }
        }
        let inside = mask(Bits::ZERO, record.size.bits());
        if whole.declared > inside && !record.size.0.is_multiple_of(8) {
            whole.declared |= 1 << (record.size.0 - 1);
        }
        whole.declared &= inside;
        whole.cleaned_up(planner, record)
    }

    /// Clang takes an unnamed bit-field for padding. GCC takes it for an integer, in a union even one of no width.
    fn of_bit_field(planner: &Planner<'_>, record: &Value, member: &Member) -> Self {
        let data = if member.is_unnamed_bit_field() { 0 } else { mask(member.offset, member.size) };
        let declared = mask(member.offset, member.size.max(planner.types.size(member.ty).bits()));
        let least = Bits(planner.types.is_union(record.ty).into());
        let integer = if planner.is_gcc() { mask(member.offset, member.size.max(least)) } else { data };
        let mut field = Self { data, declared, ..Self::NOTHING }.with_class(Class::Integer, integer);
        if record.size.is_zero() {
            // Such a union counts only where it stands inside an eightbyte.
            field.classes[0] = [Class::None; 2];
        }
        field
    }

    /// Gives a class to each eightbyte that has one of these bytes.
    fn with_class(self, class: Class, bytes: u16) -> Self {
        let at = |start| {
            [0x00ff, 0xff00].map(|eightbyte| if (bytes << start) & eightbyte != 0 { class } else { Class::None })
        };
        Self { classes: std::array::from_fn(at), ..self }
    }

    /// Step 4: merges a field in.
    fn add(&mut self, field: &Self, offset: Bytes) {
        let shift = |bytes: u16| (u32::from(bytes) << offset.0.min(16)) as u16;
        for (start, classes) in (offset.0..).zip(&mut self.classes) {
            let reached = classes.iter_mut().skip((start / 8).min(2) as usize);
            reached.zip(field.classes[start as usize % 8]).for_each(|(class, added)| *class = class.merge(added));
        }
        self.offsets &= field.offsets.rotate_right(offset.0 as u32);
        self.obstacle = self.obstacle.or(field.obstacle);
        self.data |= shift(field.data);
        self.declared |= shift(field.declared);
    }

    /// Step 5, the post merger cleanup.
    fn cleaned_up(mut self, planner: &Planner<'_>, value: &Value) -> Self {
        use Class::*;
        match self.classes[0] {
            [Memory, _] | [_, Memory] => return Self::MEMORY,
            [Sse, SseUp] => {}
            _ if value.size.0 > 16 => return Self::MEMORY,
            [X87, X87Up] => {}
            [_, X87Up] if !planner.facts().lone_x87_up_is_sse => return Self::MEMORY,
            [_, SseUp] => self.classes[0][1] = Sse,
            _ => {}
        }
        self
    }
}
