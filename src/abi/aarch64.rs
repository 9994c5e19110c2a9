//! AAPCS64, 6.8 and 6.9 (<https://github.com/ARM-software/abi-aa/blob/main/aapcs64/aapcs64.rst>), with the departures
//! of Apple (<https://developer.apple.com/documentation/xcode/writing-arm64-code-for-apple-platforms>) and Microsoft
//! (<https://learn.microsoft.com/cpp/build/arm64-windows-abi-conventions>).

use super::allocation::{Bank, Mode, NO_SUCH_VECTOR, Placed, Stack};
use super::homogeneous::{Homogeneous, HomogeneousRules};
use super::placement::{Location, Register, registers};
use super::rules::{Abi, Frame, Selected};
use super::va_list::{Fetch, RegisterDemand, SaveArea, SavedPart, VaList};
use super::value::{Classifier, Kind, Value};
use crate::target::{CallRules, FloatAbi, FloatFormat};
use crate::units::{Align, Bytes};

const GENERAL: &[Register] = registers!(general 0: "x0" "x1" "x2" "x3" "x4" "x5" "x6" "x7");
const SIMD: &[Register] = registers!(float 64: "v0" "v1" "v2" "v3" "v4" "v5" "v6" "v7");
const INDIRECT_RESULT: &Register = &Register::general("x8", 8);

const DOUBLEWORD: Bytes = Bytes(8);
const QUADWORD: Align = Align::of(16);
const LARGE: &str = "it is larger than 16 bytes";

/// 5.10.5: an HFA or an HVA has at most four members.
const HOMOGENEOUS: HomogeneousRules = HomogeneousRules {
    most_members: |cx, base| match base.kind {
        Kind::Float(FloatFormat::BFloat) if cx.quirks().aarch64_bfloats_are_not_homogeneous => 0,
        Kind::Vector { .. } if !matches!(base.size.0, 8 | 16) => 0,
        _ => 4,
    },
    ignores_zero_width_bit_fields: true,
};

#[derive(Clone, Copy)]
pub(super) struct AArch64<'a> {
    cx: Classifier<'a>,
    selected: Selected,
    /// NGRN, NSRN and NSAA.
    general: Bank,
    simd: Bank,
    stack: Stack,
    returned_address: Option<&'static Register>,
}

/// The members of an HFA or an HVA. A float or a short vector is its own one member.
pub(crate) fn homogeneous(cx: &Classifier<'_>, value: &Value) -> Option<Homogeneous> {
    HOMOGENEOUS.members(cx, value).or_else(|| {
        // Quirk: a struct that a member of no size keeps from being one still counts as its complex value or vector.
        let member = cx.single_element(value).filter(|_| cx.quirks().structs_take_the_mode_of_their_one_member)?;
        let is_vector = cx.lane(&member).is_some_and(|lane| lane.size < member.size || lane.is_float());
        HOMOGENEOUS.members(cx, &member).filter(|_| member.is_complex() || is_vector)
    })
}

/// Whether it is or holds a record without any member, which MSVC's C lacks.
fn lacks_members(cx: &Classifier<'_>, value: &Value) -> bool {
    #[derive(Clone, Copy)]
    struct LacksMembers(bool);
    let answer = |record: &Value| {
        let mut members = cx.members(record).iter().map(|member| cx.value(cx.types.base_element(member.ty)));
        LacksMembers(members.len() == 0 || members.any(|member| lacks_members(cx, &member)))
    };
    cx.recall(value, answer).is_some_and(|answer| answer.0)
}

impl<'a> AArch64<'a> {
    /// Stage A.
    pub fn new(cx: Classifier<'a>, selected: Selected) -> Self {
        let stack = Stack::new(Bytes::ZERO, DOUBLEWORD, QUADWORD);
        Self { cx, selected, general: Bank::new(GENERAL), simd: Bank::new(SIMD), stack, returned_address: None }
    }

    fn is_apple(&self) -> bool {
        self.selected.rules == CallRules::AppleArm64
    }

    /// The least that an argument is rounded up to. On Apple's `arm64_32` it has 4 bytes.
    fn word(&self) -> Align {
        self.cx.pointer().align
    }

    /// The soft-float variant has none.
    fn has_simd_registers(&self) -> bool {
        self.cx.facts().float_abi != FloatAbi::Soft
    }

    /// Microsoft's variadic functions have no floats in SIMD registers, even named ones.
    fn is_microsoft_variadic(&self) -> bool {
        self.selected.rules == CallRules::WindowsArm64 && self.selected.is_variadic
    }

    /// Microsoft's addendum puts every argument of a variadic function on an imaginary stack, whose first 64 bytes are
    /// x0 to x7. Clang keeps to that only for those for `...`.
    fn is_on_imaginary_stack(&self, is_named: bool) -> bool {
        self.is_microsoft_variadic() && (!is_named || self.cx.quirks().named_arguments_follow_the_variadic_rules)
    }

    fn is_ignored(&self, value: &Value, is_named: bool) -> bool {
        // Microsoft's `va_arg` steps over an empty record, which has a size there.
        let is_stepped_over = self.is_microsoft_variadic() && !is_named;
        let is_composite = || self.cx.quirks().empty_records_take_registers && !lacks_members(&self.cx, value);
        // An empty class of C++ is a composite like any other, except for Apple.
        let is_class = self.cx.is_empty_class(value) && !self.is_apple();
        value.size.is_zero() || (self.cx.is_ignored(value) && !is_stepped_over && !is_composite() && !is_class)
    }

    /// Microsoft's C.4. An alignment that is written as an attribute follows clang, which ignores it.
    fn keeps_natural_align(&self, value: &Value) -> bool {
        self.cx.quirks().homogeneous_aggregates_keep_their_natural_alignment
            && self.cx.body(value).is_some_and(|body| body.shape.msvc.gnu_required_align < Some(QUADWORD))
    }

    /// B.6: the alignment of an argument is 8 or 16. Apple, Microsoft and the soft-float variant count any that is
    /// written on the record.
    fn argument_align(&self, value: &Value) -> Align {
        let align = match value.kind {
            Kind::Integer { .. } => Align::of(value.size.0),
            _ if self.selected.rules == CallRules::Aapcs64 && self.has_simd_registers() => self.cx.natural_align(value),
            _ => value.align,
        };
        align.clamp(self.word(), QUADWORD)
    }

    /// C.4 to C.6 and C.14 to C.17: on the stack a value fills doublewords, and a scalar is at the least significant end
    /// of its own. Apple packs named ones at their own size, which is `packed` bytes.
    fn on_stack(&mut self, placed: Placed, packed: Bytes, align: Align, is_named: bool) -> Placed {
        let is_packed = self.is_apple() && is_named;
        self.stack.slot = if is_packed { Bytes(1) } else { self.word().bytes() };
        let lead = if placed.value.is_aggregate() { Bytes::ZERO } else { self.cx.lead(packed, DOUBLEWORD) };
        let start = self.stack.take(packed, align);
        placed.on_stack(start + lead).aligned(align)
    }

    /// C.1 and C.2: a float, a short vector and each member of an HFA or an HVA take a SIMD register.
    fn in_simd_registers(&mut self, value: &Value, members: Option<Homogeneous>, is_named: bool) -> Placed {
        let (mut placed, each) = match members {
            Some(members) => {
                let reason = "a homogeneous aggregate has a floating-point register for each member";
                (Placed::new(value, Mode::Homogeneous, reason), members.base.size)
            }
            None => (Placed::new(value, Mode::Scalar, "it takes a floating-point register"), value.size),
        };
        let align = match self.selected.rules {
            CallRules::Aapcs64 => self.argument_align(value),
            CallRules::AppleArm64 if is_named => Align::of(each.0),
            CallRules::AppleArm64 if value.align < QUADWORD => Align::of(each.0).clamp(self.word(), Align::of(8)),
            _ if self.keeps_natural_align(value) => {
                self.cx.natural_align(value).clamp(Align::of(each.0.max(8)), QUADWORD)
            }
            _ => Align::of(each.0.max(8)),
        };
        // C.3: if they do not all fit, no later argument has one.
        if value.size.0 / each.0 > self.simd.free() {
            self.simd.exhaust();
            return self.on_stack(placed, value.size, align, is_named);
        }
        for offset in value.word_offsets(each) {
            placed.locations.extend(self.simd.take().map(|register| Location::in_register(offset, each, register)));
        }
        placed.aligned(align)
    }

    /// C.9 to C.13: integers, pointers and composites of up to 16 bytes take general registers.
    fn in_general_registers(&mut self, value: &Value, is_named: bool) -> Placed {
        let (cx, words) = (self.cx, value.size.0.div_ceil(8));
        // One register is never aligned, so on the imaginary stack neither is its slot.
        let align =
            if words == 1 && self.is_on_imaginary_stack(is_named) { Align::of(8) } else { self.argument_align(value) };
        let (mut placed, size) = match value.kind {
            // The ABI has no vector of under 8 bytes. It is the start of a word, or on Android of a halfword.
            Kind::Vector { .. } if value.size < DOUBLEWORD => {
                let size = if value.size.0 <= 2 && cx.facts().has_android_vectors { 2 } else { 4 };
                (Placed::new(value, Mode::Words, "a vector of under 8 bytes travels as an integer"), Bytes(size))
            }
            Kind::Integer { .. } | Kind::Float(_) | Kind::Pointer => {
                (Placed::new(value, Mode::Scalar, "it takes general registers"), value.size)
            }
            // B.5: a composite is rounded up to doublewords.
            _ => {
                let reason = "a composite of up to 16 bytes travels in general registers";
                (Placed::new(value, Mode::Words, reason), value.size.align_up(self.word()))
            }
        };
        // C.10: two words that are aligned to 16 start in an even register, except for Apple.
        if align == QUADWORD && words == 2 && !self.is_apple() {
            self.general.align_to_pair();
        }
        let may_straddle = self.is_on_imaginary_stack(is_named) && self.general.free() == 1;
        // C.13: if it does not fit, no later argument has a general register.
        if words > self.general.free() && !may_straddle {
            self.general.exhaust();
            // Apple packs the stack, but clang extends an integer of an odd width to 32 bits first.
            if value.is_padded_bit_int() && self.is_apple() && size.0 < 4 {
                return self.on_stack(placed, Bytes(4), Align::of(4), is_named).extended_to(Bytes(4));
            }
            let align = if self.is_apple() && size < DOUBLEWORD { Align::of(size.0) } else { align };
            // Only a packed bit-field gives one word more than its own alignment.
            placed.skipped = if words == 1 && align == QUADWORD { self.stack.align_to(align) } else { 0 };
            return self.on_stack(placed, size, align, is_named);
        }
        // C.12: as if it were loaded from memory.
        for offset in value.word_offsets(DOUBLEWORD) {
            placed.locations.push(match self.general.take() {
                Some(register) => cx.as_if_loaded(value, offset, size.min(DOUBLEWORD), register),
                None => Location::on_stack(offset, value.size - offset, self.stack.take(DOUBLEWORD, Align::ONE)),
            });
        }
        // Apple has narrow integers extended to 32 bits.
        placed.extended_to(Bytes(if self.is_apple() { 4 } else { 0 })).with_whole_pointer(&cx).aligned(align)
    }

    /// Quirk `short_vectors_of_floats_are_not_integers`: it is on the stack, as is every later integer.
    fn short_vector_of_floats(&mut self, value: &Value) -> Placed {
        let skipped = self.general.exhaust();
        let reason = "a vector of floats of under 8 bytes has no register";
        Placed { skipped, reason, ..self.in_general_registers(value, true) }
    }

    /// Stage B, and then stage C for the kind of register that it chooses.
    fn place(&mut self, value: &Value, is_named: bool) -> Placed {
        let (cx, quirks) = (self.cx, self.cx.quirks());
        // MSVC has only the vectors of the intrinsics.
        let is_intrinsic =
            || cx.is_regular_vector(value) || cx.lone_lane(value).is_some_and(|lane| lane.size == DOUBLEWORD);
        let avoids_simd = || self.is_on_imaginary_stack(is_named) && (!is_named || is_intrinsic());
        let floats_have_simd = self.has_simd_registers() && !self.is_microsoft_variadic();
        let members = homogeneous(&cx, value).filter(|_| value.is_aggregate() && floats_have_simd);
        match value.kind {
            _ if self.is_ignored(value, is_named) => Placed::ignored(value),
            // B.3: an HFA or an HVA is used as it is.
            _ if let Some(Homogeneous { base, .. }) = members => {
                let has_wide_lane = cx.lone_lane(&base).is_some_and(|lane| lane.size.0 == 16);
                let is_odd = has_wide_lane && is_named && quirks.odd_vectors_have_no_abi;
                self.in_simd_registers(value, members, is_named).unless(is_odd.then_some(NO_SUCH_VECTOR))
            }
            // On `arm64_32`, clang leaves a larger vector to its back end.
            Kind::Vector { count, .. }
                if value.size.0 > 16 && count.is_power_of_two() && self.word() < Align::of(8) =>
            {
                Placed::undefined(value, Mode::Scalar, NO_SUCH_VECTOR)
            }
            // B.4: the caller copies a larger composite, and passes the address.
            _ if value.size.0 > 16 => {
                let pointer = self.in_general_registers(&cx.pointer(), is_named);
                Placed::by_address(value, pointer, cx.temporary_align(value, QUADWORD), LARGE)
            }
            Kind::Float(_) if floats_have_simd => self.in_simd_registers(value, None, is_named),
            Kind::Vector { .. } if value.size >= DOUBLEWORD && !self.has_simd_registers() => {
                Placed::undefined(value, Mode::Scalar, NO_SUCH_VECTOR)
            }
            Kind::Vector { .. } if value.size >= DOUBLEWORD && !avoids_simd() => {
                let has_wide_lane = cx.lone_lane(value).is_some_and(|lane| lane.size.0 == 16);
                let is_odd = has_wide_lane && self.word() < Align::of(8);
                self.in_simd_registers(value, None, is_named).unless(is_odd.then_some(NO_SUCH_VECTOR))
            }
            Kind::Vector { element, .. }
                if is_named && quirks.short_vectors_of_floats_are_not_integers && cx.value(element).is_float() =>
            {
                self.short_vector_of_floats(value)
            }
            _ => self.in_general_registers(value, is_named),
        }
    }

    /// Appendix 14.4: `__gr_offs` and `__vr_offs` count up to zero, from the tops of the save areas.
    fn saved_registers(&self, early: &Placed, size: Bytes) -> Option<RegisterDemand> {
        const GR: SaveArea = SaveArea {
            is_float: false,
            counter_offset: 24,
            counter_size: 4,
            step: 8,
            end: 0,
            area_offset: 8,
            scale: 1,
        };
        const VR: SaveArea = SaveArea { is_float: true, counter_offset: 28, step: 16, area_offset: 16, ..GR };
        let (area, round_to) = match early.register()?.is_general {
            true => (GR, if size > DOUBLEWORD && early.align == QUADWORD { 16 } else { 8 }),
            false => (VR, 1),
        };
        let width = Bytes(area.step as u64);
        let part = |(location, index): (&Location, u64)| {
            let size = if early.mode == Mode::Address { size } else { location.size };
            SavedPart {
                source: width * index + self.cx.lead(size + location.shift().bytes_down(), width),
                offset: location.offset,
                size,
            }
        };
        let parts: Vec<_> = early.locations.iter().zip(0..).map(part).collect();
        Some(RegisterDemand { round_to, exhausted: Some(0), ..area.demand(parts.len() as u64, parts) })
    }
}

impl Abi for AArch64<'_> {
    /// 6.9: a result comes back in the registers that it would have as a function's only argument.
    fn result(&mut self, value: &Value) -> Placed {
        let cx = self.cx;
        let is_short_vector = value.size.0 >= 8
            && (cx.is_regular_vector(value) || cx.lone_lane(value).is_some_and(|lane| lane.size.0 == 8));
        let mut only = Self::new(cx, self.selected.for_result());
        match value.kind {
            Kind::Vector { .. } if value.size.0 <= 16 && !is_short_vector && cx.quirks().odd_vectors_have_no_abi => {
                Placed::undefined(value, Mode::Scalar, NO_SUCH_VECTOR)
            }
            _ if cx.is_empty_class(value) && cx.is_ignored(value) => Placed::ignored(value),
            Kind::Vector { .. } if value.size.0 > 16 => self.result_in_memory(value, LARGE),
            // On `arm64_32` a variadic function returns a homogeneous aggregate as any other.
            _ if value.is_aggregate()
                && self.selected.is_variadic
                && self.word() < Align::of(8)
                && !cx.is_ignored(value) =>
            {
                if value.size.0 > 16 {
                    self.result_in_memory(value, LARGE)
                } else {
                    only.in_general_registers(value, true)
                }
            }
            Kind::Vector { .. } if value.size < DOUBLEWORD => only.in_general_registers(value, true),
            _ => match only.place(value, true) {
                Placed { mode: Mode::Address, reason, .. } => self.result_in_memory(value, reason),
                placed @ Placed { mode: Mode::Homogeneous, is_undefined: false, .. } => {
                    placed.unless(cx.why_hidden(value))
                }
                placed => placed,
            },
        }
    }

    /// 6.9: otherwise the caller passes the address of its memory in x8.
    fn result_in_memory(&mut self, value: &Value, reason: &'static str) -> Placed {
        Placed::at_address_in(value, INDIRECT_RESULT, self.cx.temporary_align(value, QUADWORD), reason)
    }

    /// Microsoft passes this address as the first argument, and has it back.
    fn pinned_result(&mut self, value: &Value, reason: &'static str) -> Placed {
        if !self.cx.types.target.is_microsoft() {
            return self.result_in_memory(value, reason);
        }
        self.returned_address = Some(&GENERAL[0]);
        Placed::by_address(value, self.in_general_registers(&self.cx.pointer(), true), value.align, reason)
    }

    fn argument(&mut self, value: &Value, is_named: bool) -> Placed {
        // Apple has every argument for `...` on the stack.
        if self.is_apple() && !is_named {
            self.general.exhaust();
            self.simd.exhaust();
        }
        self.place(&self.cx.seen_through(value), is_named)
    }

    fn doubt_about_class(&self, value: &Value, is_result: bool, is_pinned: bool) -> Option<&'static str> {
        let (cx, types) = (&self.cx, self.cx.types);
        let members = HOMOGENEOUS.members(cx, value).filter(|_| types.target.is_microsoft() && !cx.is_pinned(value))?;
        match is_pinned {
            true => (is_result && members.base.is_vector())
                .then_some("Microsoft may return such a class of vectors in registers"),
            false => types.properties(value.ty).may_have_initializers.then_some(
                "Microsoft's homogeneous aggregates depend on whether a class that is not POD has a default member initializer",
            ),
        }
    }

    fn refusal(&self, placed: &Placed) -> Option<&'static str> {
        (self.selected.rules == CallRules::WindowsArm64 && self.cx.is_wide_data_pointer(&placed.value))
            .then_some("on AArch64, a pointer to a data member that has several parts cannot go by value")
    }

    fn widens_to_double(&self, value: &Value) -> bool {
        self.is_apple() && value.is_float() && value.size < DOUBLEWORD
    }

    fn frame(&self) -> Frame {
        let stack = Stack { end: self.stack.end.align_up(self.word()), ..self.stack };
        Frame { returned_address: self.returned_address, ..Frame::new(stack) }
    }

    /// Apple's list is a pointer, and so is Microsoft's, whose callee saves the registers just below the stack arguments.
    fn va_arg(&mut self, value: &Value) -> Fetch {
        let early = self.clone().argument(value, false);
        self.general.exhaust();
        self.simd.exhaust();
        let mut fetch = VaList::pointer(self.word().bytes()).fetch(&self.argument(value, false), &self.stack);
        if self.selected.rules == CallRules::Aapcs64 {
            fetch.list_size = Bytes(32);
            fetch.registers.extend(self.saved_registers(&early, fetch.size()));
        }
        fetch
    }
}
