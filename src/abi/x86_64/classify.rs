//! 3.2.3, Classification: each eightbyte of a value gets a class.

use crate::abi::outline::Leaf;
use crate::abi::value::{Classifier, Kind, Value};
use crate::target::FloatFormat;
use crate::types::Member;
use crate::units::{Align, Bits, Bytes};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Class {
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
pub(crate) struct Eightbytes {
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

/// A bit for each offset below 32 that has this alignment.
fn aligned_offsets(align: Align) -> u32 {
    (0..32).step_by(align.bytes().0.min(32) as usize).fold(0, |offsets, offset| offsets | 1 << offset)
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
            Some(Obstacle::Atomic) => "whatever holds an atomic type has the class MEMORY",
            Some(Obstacle::FlexibleArray) => "a record with a flexible array has the class MEMORY",
            Some(Obstacle::Other) => "it has the class MEMORY",
            None if self.classes()[0] == Class::X87 => "an x87 number is passed on the stack",
            None => "a member is not at its type's alignment",
        }
    }

    /// The classes of a whole argument or result.
    pub fn classes(&self) -> [Class; 2] {
        if self.offsets & 1 == 0 { [Class::Memory; 2] } else { self.classes[0] }
    }

    /// Those of a whole argument or result. Where its bit-fields share an integer of 16 bytes, clang passes all of that, though
    /// only unnamed ones reach into the second half.
    pub fn of_whole(cx: &Classifier<'_>, value: &Value) -> Self {
        let own = Self::of(cx, value);
        let is_wide = value.size.0 == 16
            && own.classes() == [Class::Integer, Class::None]
            && !cx.quirks().unnamed_bit_fields_are_data
            && matches!(cx.leaf_at(value, Bytes::ZERO), Some(Leaf::Integer(Bytes(16))));
        if is_wide { own.with_class(Class::Integer, u16::MAX) } else { own }
    }

    /// Recurses only through the dimensions of an array.
    pub fn of(cx: &Classifier<'_>, value: &Value) -> Self {
        let bytes = mask(Bits::ZERO, value.size.bits());
        let scalar = Self { data: bytes, declared: bytes, ..Self::NOTHING };
        let (integer, sse) = (|| scalar.with_class(Class::Integer, bytes), || scalar.with_class(Class::Sse, bytes));
        match value.kind {
            _ if let Some(eightbytes) = cx.recall(value, |record| Self::of_record(cx, record)) => *eightbytes,
            _ if value.is_atomic => Self::blocked_by(Obstacle::Atomic),
            _ if value.size > cx.facts().widest_vector() => Self::MEMORY,
            Kind::Float(FloatFormat::X87) => Self { classes: [[Class::X87, Class::X87Up]; 8], ..scalar },
            Kind::Float(FloatFormat::Quad) => Self { classes: [[Class::Sse, Class::SseUp]; 8], ..scalar },
            Kind::Float(_) => sse(),
            Kind::Vector { element, .. } => match Self::vector_class(cx, value, &cx.value(element)) {
                Class::Integer => integer(),
                Class::Sse => sse(),
                Class::SseUp => Self { classes: [[Class::Sse, Class::SseUp]; 8], ..scalar },
                _ => Self::MEMORY,
            },
            Kind::Array { element, count } => Self::of_array(cx, value, &cx.value(element), count.unwrap_or(0)),
            _ if value.size.0 > 16 => Self::MEMORY,
            Kind::Complex(part) if cx.value(part).is_float() => sse(),
            _ => integer(),
        }
    }

    /// The class of a vector's last eightbyte. The psABI knows only `__m64` and larger; the rest is the compilers'.
    fn vector_class(cx: &Classifier<'_>, vector: &Value, lane: &Value) -> Class {
        let (facts, quirks) = (cx.facts(), cx.quirks());
        match (vector.size.0, lane.size.0) {
            _ if lane.is_float() && vector.size == lane.size && quirks.vectors_of_one_float_need_memory => {
                Class::Memory
            }
            (..=4, _) if lane.is_float() && quirks.short_vectors_of_floats_are_not_integers => Class::Sse,
            (..=4, _) => Class::Integer,
            (8, 8) if lane.is_float() => Class::Memory,
            (8, 8) if facts.lone_lane_is_integer => Class::Integer,
            (8, _) => Class::Sse,
            (32.., 16) if lane.is_integer() && facts.int128_vectors_are_memory => Class::Memory,
            _ => Class::SseUp,
        }
    }

    fn of_array(cx: &Classifier<'_>, array: &Value, element: &Value, count: u64) -> Self {
        if array.size.0 > 16 && count > 1 {
            return if cx.quirks().wide_arrays_have_no_class { Self::NOTHING } else { Self::MEMORY };
        }
        let (mut whole, part) = (Self::NOTHING, Self::of(cx, element));
        for index in 0..if element.size.is_zero() { count.min(1) } else { count } {
            whole.add(&part, element.size * index);
        }
        if cx.quirks().arrays_repeat_their_first_element && !cx.types.is_flexible_array(array.ty) {
            whole = whole.repeating(cx, array, element, &part);
        }
        whole.cleaned_up(cx, array)
    }

    /// Quirk: only the first element is classified and must be aligned, and its classes are repeated over the
    /// eightbytes that the array reaches into.
    fn repeating(self, cx: &Classifier<'_>, array: &Value, element: &Value, part: &Self) -> Self {
        let mut whole = Self { offsets: part.offsets, ..self };
        // A vector of one lane has one class, even if that lane is an `__int128`.
        let has_two = |start| start + element.size.0 > 8 && !matches!(element.kind, Kind::Vector { count: 1, .. });
        for (start, [first, second]) in (0..).zip(part.classes) {
            whole.classes[start as usize] = match (start + array.size.0).div_ceil(8) {
                0 => [Class::None; 2],
                1 => [first, Class::None],
                _ => [first, if has_two(start) { second } else { first }],
            };
        }
        if array.size.is_zero() {
            // Inside an eightbyte, even the element that it does not have must be aligned, and end in the next one.
            let innermost = cx.value(cx.types.base_element(array.ty));
            let align = if innermost.is_record() { Align::ONE } else { innermost.align };
            let fitting = (0..32).filter(|at| at % 8 + element.size.0 <= 16).fold(0, |offsets, at| offsets | 1 << at);
            whole.offsets = (part.offsets & aligned_offsets(align) & fitting) | aligned_offsets(Align::of(8));
        }
        whole
    }

    fn of_record(cx: &Classifier<'_>, record: &Value) -> Self {
        // Step 1: an aggregate that is too large, or has an unaligned field, has the class MEMORY.
        if record.size > cx.facts().widest_vector() {
            return Self::MEMORY;
        }
        if cx.has_flexible_array(record) {
            return Self::blocked_by(Obstacle::FlexibleArray);
        }
        // Steps 3 and 4: each eightbyte starts as NO_CLASS, and merges the classes of the fields in it.
        let (mut whole, quirks) = (Self::NOTHING, cx.quirks());
        let mut is_filled = false;
        // An empty part has no class, but its fields may still have to be aligned.
        let counts = |it: &&Member| !it.is_overlaid || !quirks.only_scalars_must_be_aligned;
        for member in cx.members(record).iter().filter(counts) {
            let value = cx.value(member.ty);
            let is_beside_vector = record.size.0 > 16 && value.size != record.size && !cx.types.is_union(record.ty);
            let is_padding =
                if quirks.unnamed_bit_fields_are_data { member.size.is_zero() } else { member.is_unnamed_bit_field() };
            if is_beside_vector && !is_padding && !(member.is_overlaid && member.role.is_base()) {
                return Self::MEMORY;
            }
            if member.is_bit_field || !member.offset.is_whole_bytes() {
                whole.add(&Self::of_bit_field(cx, record, member), Bytes::ZERO);
            } else {
                let mut part = Self::of(cx, &value);
                let innermost = cx.value(cx.types.base_element(value.ty));
                let is_spared = quirks.only_scalars_must_be_aligned && (innermost.is_record() || value.size.is_zero());
                if !is_spared && !member.role.is_base() {
                    part.offsets &= aligned_offsets(innermost.align);
                }
                is_filled |= value.size == record.size && part.classes[0][0] != Class::None;
                whole.add(&part, member.offset.bytes_down());
            }
        }
        // Step 5c: above two eightbytes, each but the first must be SSEUP.
        if record.size.0 > 16 && !is_filled && !quirks.padding_continues_a_vector {
            return Self::MEMORY;
        }
        let size = cx.types.size(cx.types.complete_class(record.ty));
        let inside = mask(Bits::ZERO, size.bits());
        if whole.declared > inside && !size.0.is_multiple_of(8) {
            whole.declared |= 1 << (size.0 - 1);
        }
        whole.declared &= inside;
        whole.cleaned_up(cx, record)
    }

    /// A bit-field is an integer. Where an unnamed one counts, it does so in a union even if it has no width.
    fn of_bit_field(cx: &Classifier<'_>, record: &Value, member: &Member) -> Self {
        let data = if member.is_unnamed_bit_field() { 0 } else { mask(member.offset, member.size) };
        let declared = mask(member.offset, member.size.max(cx.types.size(member.ty).bits()));
        let least = Bits(cx.types.is_union(record.ty).into());
        let integer =
            if cx.quirks().unnamed_bit_fields_are_data { mask(member.offset, member.size.max(least)) } else { data };
        let mut field = Self { data, declared, ..Self::NOTHING }.with_class(Class::Integer, integer);
        // One that is a whole, aligned integer in its own record counts as that, and so must stay aligned.
        let is_whole =
            member.size.0 >= 16 && member.size.0.is_power_of_two() && member.offset.0.is_multiple_of(member.size.0);
        let is_integer = cx.types.size(member.ty).0 <= 16;
        if is_whole && is_integer && !member.packed && cx.quirks().only_scalars_must_be_aligned {
            field.offsets = aligned_offsets(Align::of(member.size.bytes_down().0));
        }
        if record.size.is_zero() {
            // Such a union counts only where it stands inside an eightbyte.
            field.classes[0] = [Class::None; 2];
        }
        field
    }

    /// Gives a class to each eightbyte that has one of these bytes.
    fn with_class(self, class: Class, bytes: u16) -> Self {
        let mut classes = [[Class::None; 2]; 8];
        for (start, [low, high]) in classes.iter_mut().enumerate() {
            let [in_low, in_high] = (bytes << start).to_le_bytes();
            (*low, *high) =
                (if in_low != 0 { class } else { Class::None }, if in_high != 0 { class } else { Class::None });
        }
        Self { classes, ..self }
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

    /// Step 5, the post merger cleanup: MEMORY spreads to the whole, only one vector may pass two eightbytes, X87UP needs
    /// its X87, and an SSEUP without its SSE becomes one.
    fn cleaned_up(mut self, cx: &Classifier<'_>, value: &Value) -> Self {
        use Class::*;
        match self.classes[0] {
            [Memory, _] | [_, Memory] => return Self::MEMORY,
            [Sse, SseUp] => {}
            _ if value.size.0 > 16 => return Self::MEMORY,
            [X87, X87Up] => {}
            [_, X87Up] if !cx.facts().lone_x87_up_is_sse => return Self::MEMORY,
            [_, SseUp] => self.classes[0][1] = Sse,
            _ => {}
        }
        self
    }
}
