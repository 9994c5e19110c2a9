//! AAPCS32, 6.4 and 6.5, and its VFP variant, 7.1: <https://github.com/ARM-software/abi-aa/blob/main/aapcs32/aapcs32.rst>.

use std::ops::Range;

use super::allocation::{Bank, Mode, NO_SUCH_VECTOR, Placed, Stack};
use super::homogeneous::{Homogeneous, HomogeneousRules};
use super::outline::Part;
use super::placement::{Location, Register, registers};
use super::rules::{Abi, Frame, Selected};
use super::va_list::{Fetch, VaList};
use super::value::{Classifier, Kind, Value};
use crate::target::{FloatAbi, FloatFormat};
use crate::types::Builtin;
use crate::types::Convention;
use crate::units::{Align, Bytes};

pub(super) const CORE: &[Register] = registers!(general 0: "r0" "r1" "r2" "r3");
const SINGLES: &[Register] =
    registers!(float 64: "s0" "s1" "s2" "s3" "s4" "s5" "s6" "s7" "s8" "s9" "s10" "s11" "s12" "s13" "s14" "s15");
/// DWARF has no number for a quadword register, so one is named as its two doubleword registers.
const DOUBLES: &[Register] = registers!(float 256: "d0" "d1" "d2" "d3" "d4" "d5" "d6" "d7");

const WORD: Bytes = Bytes(4);
const DOUBLEWORD: Align = Align::of(8);
const NEEDS_NEON: &str = "clang follows the ABI for vectors only with NEON, which the triple does not promise";

/// 7.1.2.1: a homogeneous aggregate has at most four floats, doubles, or vectors of 8 or 16 bytes.
const HOMOGENEOUS: HomogeneousRules = HomogeneousRules {
    most_members: |cx, base| match base.kind {
        Kind::Float(FloatFormat::BFloat) if cx.quirks().arm_bfloats_are_homogeneous => 4,
        Kind::Float(_) if base.size >= WORD => 4,
        Kind::Vector { .. } if matches!(base.size.0, 8 | 16) => 4,
        _ => 0,
    },
    ignores_zero_width_bit_fields: true,
};

/// Some of `s0` to `s15`, a bit for each.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Singles(u16);

impl Singles {
    pub const ALL: Self = Self(u16::MAX);

    /// The registers that these locations are in.
    pub fn of(locations: &[Location]) -> Self {
        let number =
            |table: &[Register], register| table.iter().position(|each| each == register).map(|index| index as u64);
        let runs = locations.iter().filter_map(Location::register).filter_map(|register| {
            number(SINGLES, register)
                .map(|first| first..first + 1)
                .or(number(DOUBLES, register).map(|pair| 2 * pair..2 * pair + 2))
        });
        runs.fold(Self::default(), |all, run| all.with(Self::run(run)))
    }

    pub fn run(run: Range<u64>) -> Self {
        Self(run.fold(0, |bits, single| bits | 1 << single))
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn contains(self, other: Self) -> bool {
        self.with(other) == self
    }

    /// Whether they all come before any of `other`.
    pub fn is_below(self, other: Self) -> bool {
        self.0.checked_ilog2().is_none_or(|highest| highest < other.0.trailing_zeros())
    }

    /// The lowest run of `count` others that starts at a multiple of `step`.
    pub fn first_free(self, count: u64, step: u64) -> Option<Range<u64>> {
        let starts = (0..=SINGLES.len() as u64 - count).step_by(step as usize);
        starts.map(|start| start..start + count).find(|run| !self.meets(Self::run(run.clone())))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Arm<'a> {
    cx: Classifier<'a>,
    /// 7.1.2: a variadic function follows the base standard, for its named arguments and its result too.
    uses_vfp: bool,
    /// NCRN and NSAA.
    core: Bank,
    stack: Stack,
    allocated: Singles,
}

/// The members of a homogeneous aggregate. A float or a containerized vector is its own one member.
pub(crate) fn homogeneous(cx: &Classifier<'_>, value: &Value) -> Option<Homogeneous> {
    HOMOGENEOUS.members(cx, value)
}

/// 5.3: it leaves out an alignment that is written on the record itself, except under Microsoft's layout.
pub(crate) fn natural_align(cx: &Classifier<'_>, value: &Value) -> Align {
    if cx.types.target.is_microsoft() { value.align } else { cx.natural_align(value) }
}

/// Whether a record's outline has an array of empty records in it, at any depth.
pub(crate) fn has_empty_array(cx: &Classifier<'_>, value: &Value) -> bool {
    #[derive(Clone, Copy)]
    struct HasEmptyArray(bool);
    let is_or_has_one = |(_, part)| match part {
        Part::Member(ty) => cx.types.size(ty).is_zero() || has_empty_array(cx, &cx.value(cx.types.base_element(ty))),
        Part::BitFields(_) => false,
    };
    cx.recall(value, |record| HasEmptyArray(cx.parts(record).any(is_or_has_one))).is_some_and(|answer| answer.0)
}

/// Whether clang passes a vector in its own type. It passes others as words, or by address.
pub(crate) fn is_legal_vector(cx: &Classifier<'_>, value: &Value) -> bool {
    let Kind::Vector { element, count } = value.kind else { return false };
    let is_legal = match cx.facts().has_android_vectors {
        true => count.is_power_of_two() || count == 3,
        false => count.is_power_of_two() && value.size > WORD,
    };
    is_legal && cx.value(element).kind != Kind::Float(FloatFormat::Half)
}

impl<'a> Arm<'a> {
    /// Stage A.
    pub fn new(cx: Classifier<'a>, selected: Selected) -> Self {
        let has_vfp = cx.facts().float_abi == FloatAbi::Hard;
        let uses_vfp = !selected.is_variadic
            && (selected.convention == Convention::AapcsVfp || (has_vfp && selected.convention != Convention::Aapcs));
        let stack = Stack::new(Bytes::ZERO, WORD, DOUBLEWORD);
        Self { cx, uses_vfp, core: Bank::new(CORE), stack, allocated: Singles::default() }
    }

    /// B.5: the alignment of an argument is 4 or 8.
    fn argument_align(&self, value: &Value) -> Align {
        natural_align(&self.cx, value).clamp(Align::of(4), DOUBLEWORD)
    }

    /// 7.1.2.1: a float, a containerized vector and a homogeneous aggregate are candidates for the VFP registers.
    fn candidate(&self, value: &Value) -> Option<Homogeneous> {
        let alone = Homogeneous::alone(value);
        if value.is_float() { Some(alone) } else { homogeneous(&self.cx, value) }.filter(|_| self.uses_vfp)
    }

    /// C.1.vfp: a candidate takes the lowest run of free registers of its members' size, even below some that are taken.
    fn vfp_locations(&mut self, offset: Bytes, base: &Value, count: u64) -> Option<Vec<Location>> {
        let singles = base.size.0.div_ceil(4);
        let run = self.allocated.first_free(singles * count, singles)?;
        self.allocated = self.allocated.with(Singles::run(run.clone()));
        let (width, registers) = match base.size > WORD {
            true => (Bytes(8), &DOUBLES[run.start as usize / 2..run.end as usize / 2]),
            false => (base.size, &SINGLES[run.start as usize..run.end as usize]),
        };
        Some(
            registers
                .iter()
                .zip(0..)
                .map(|(register, index)| Location::in_register(offset + width * index, width, register))
                .collect(),
        )
    }

    /// C.2.vfp: if there is no such run it is on the stack, and no later argument has a VFP register.
    fn vfp_or_stack(&mut self, offset: Bytes, base: &Value, count: u64, align: Align, lead: Bytes) -> Vec<Location> {
        self.vfp_locations(offset, base, count).unwrap_or_else(|| {
            self.allocated = Singles::ALL;
            let size = base.size * count;
            vec![Location::on_stack(offset, size, self.stack.take(size, align) + lead)]
        })
    }

    fn in_vfp_registers(&mut self, value: &Value, members: Homogeneous) -> Placed {
        const AGGREGATE: &str = "a homogeneous aggregate has a floating-point register for each member";
        let (cx, quirks, base) = (self.cx, self.cx.quirks(), &members.base);
        let mut align = self.argument_align(value);
        if quirks.homogeneous_aggregates_align_as_their_members {
            let can_rise = cx.facts().obeys_stack_align || quirks.homogeneous_aggregates_keep_their_natural_alignment;
            let is_raised = can_rise && natural_align(&cx, value) > members.base_align.max(Align::of(4));
            align = if is_raised || base.size > WORD { DOUBLEWORD } else { Align::of(4) };
        }
        if quirks.empty_arrays_take_homogeneous_aggregates_apart && has_empty_array(&cx, value) {
            let mut placed = Placed::new(value, Mode::Parts, AGGREGATE).aligned(align);
            for offset in members.offsets() {
                let align = if offset.is_zero() { align } else { Align::of(base.size.0).min(DOUBLEWORD) };
                placed.locations.extend(self.vfp_or_stack(offset, base, 1, align, Bytes::ZERO));
            }
            return placed;
        }
        let placed = match value.is_aggregate() {
            true => Placed::new(value, Mode::Homogeneous, AGGREGATE),
            false => Placed::new(value, Mode::Scalar, "it takes floating-point registers"),
        };
        let lead = if value.is_aggregate() { Bytes::ZERO } else { cx.lead(value.size, WORD) };
        Placed {
            locations: self.vfp_or_stack(Bytes::ZERO, base, members.count.into(), align, lead).into(),
            align,
            ..placed
        }
    }

    /// C.3 to C.8.
    fn in_core_registers(&mut self, value: &Value) -> Placed {
        let (cx, align, words) = (self.cx, self.argument_align(value), value.size.0.div_ceil(4));
        let is_scalar = !value.is_aggregate() && !value.is_vector();
        let mut placed = match is_scalar {
            true => Placed::new(value, Mode::Scalar, "a scalar fills core registers, or else the stack"),
            false => Placed::new(value, Mode::Words, "a composite fills core registers, and then the stack"),
        };
        // C.3: what is aligned to 8 starts in an even register.
        placed.skipped = if align == DOUBLEWORD { self.core.align_to_pair() } else { 0 };
        // C.5 and C.6: it can be split between the registers and the stack only while the stack is empty.
        if words > self.core.free() && !self.stack.end.is_zero() {
            placed.skipped += self.core.exhaust();
        }
        // C.7.
        if self.core.free() == 0 {
            placed.skipped += self.stack.align_to(align);
        }
        // B.2 and C.4: a narrow scalar is widened to a word, and a composite is as if loaded from memory.
        let width = if is_scalar { value.size.min(WORD) } else { WORD };
        for offset in value.word_offsets(WORD) {
            let Some(register) = self.core.take() else {
                // C.8: the rest is on the stack.
                let (size, lead) = (value.size - offset, cx.lead(width, WORD));
                placed.locations.push(Location::on_stack(offset, size, self.stack.take(size, Align::ONE) + lead));
                break;
            };
            placed.locations.push(cx.as_if_loaded(value, offset, width, register));
        }
        placed.extended_to(WORD).aligned(align)
    }

    /// Why no place is known for a named vector, or an aggregate of them.
    fn why_undefined(&self, vector: &Value) -> Option<&'static str> {
        let cx = &self.cx;
        if !vector.is_vector() || !cx.quirks().odd_vectors_have_no_abi {
            return None;
        }
        match vector.size.0 {
            8 | 16 => Some(NEEDS_NEON),
            ..=4 if !is_legal_vector(cx, vector) => None,
            _ => Some(NO_SUCH_VECTOR),
        }
    }

    fn place(&mut self, value: &Value, is_named: bool) -> Placed {
        let candidate = self.candidate(value);
        let placed = match candidate {
            Some(members) => self.in_vfp_registers(value, members),
            None => self.in_core_registers(value),
        };
        let why = self.why_undefined(&candidate.map_or(*value, |members| members.base)).filter(|_| is_named);
        placed.unless(why.or_else(|| candidate.and(self.cx.why_hidden(value))))
    }
}

impl Abi for Arm<'_> {
    /// 6.4 and 7.1.2.2: a result starts in `r0`, or in the first VFP register.
    fn result(&mut self, value: &Value) -> Placed {
        let cx = self.cx;
        match value.kind {
            Kind::Vector { .. } if value.size.0 > 16 => self.result_in_memory(value, "it is larger than 16 bytes"),
            Kind::Vector { .. } if cx.quirks().odd_vectors_have_no_abi && value.size <= WORD => {
                Placed::undefined(value, Mode::Words, NO_SUCH_VECTOR)
            }
            Kind::Integer { width: 65.., .. } => self.result_in_memory(value, "it is wider than 64 bits"),
            _ if cx.is_ignored(value) && !cx.has_flexible_array(value) => Placed::ignored(value),
            _ if value.is_aggregate() && value.size > WORD && self.candidate(value).is_none() => {
                self.result_in_memory(value, "a composite of more than 4 bytes comes back in memory")
            }
            _ => self.clone().place(value, true),
        }
    }

    /// A.4: the address is in `r0`.
    fn result_in_memory(&mut self, value: &Value, reason: &'static str) -> Placed {
        let pointer = self.in_core_registers(&self.cx.pointer());
        Placed::by_address(value, pointer, self.cx.temporary_align(value, DOUBLEWORD), reason)
    }

    fn argument(&mut self, value: &Value, is_named: bool) -> Placed {
        let (cx, value) = (self.cx, &self.cx.seen_through(value));
        // Where an empty struct of C is left out, an empty class of any size is passed as one byte.
        if cx.is_ignored(value) && cx.is_empty_class(value) {
            let byte = self.in_core_registers(&cx.value(Builtin::UnsignedChar.id()));
            return Placed { mode: Mode::Element, reason: "an empty class takes the place of a byte", ..byte };
        }
        if cx.is_ignored(value) {
            let is_aligned = is_named && cx.quirks().arguments_of_no_size_are_aligned;
            let skipped = if is_aligned { self.in_core_registers(value).skipped } else { 0 };
            return Placed { skipped, ..Placed::ignored(value) };
        }
        if value.is_vector() && value.size.0 > 16 && cx.quirks().odd_vectors_have_no_abi && !is_legal_vector(&cx, value)
        {
            let pointer = self.in_core_registers(&cx.pointer());
            return Placed::by_address(value, pointer, value.align, "the ABI has no such vector");
        }
        self.place(value, is_named)
    }

    fn frame(&self) -> Frame {
        let may_lack_vfp = self.uses_vfp && self.cx.facts().float_abi == FloatAbi::Soft;
        let why = "the triple does not promise the VFP registers, without which clang uses the core ones";
        Frame { undefined: may_lack_vfp.then_some(why), ..Frame::new(self.stack) }
    }

    /// 8.1.4: the list is a pointer. The callee saves the free core registers just below the stack arguments.
    fn va_arg(&mut self, value: &Value) -> Fetch {
        self.core.exhaust();
        VaList::pointer(WORD).fetch(&self.argument(value, false), &self.stack)
    }
}
