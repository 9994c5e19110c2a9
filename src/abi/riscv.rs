//! The RISC-V ELF psABI's calling conventions: <https://riscv-non-isa.github.io/riscv-elf-psabi-doc/>.
//!
//! An argument tries the hardware floating-point convention (2.2), and otherwise follows the integer one (2.1). This
//! covers ILP32 and LP64 with their F and D variants, and ILP32E (2.4). It covers neither the Q variant nor the vector convention.

use super::allocation::{Bank, Mode, Placed, Stack};
use super::placement::{Location, Register, Widening, registers};
use super::rules::{Abi, Frame};
use super::va_list::{Fetch, VaList};
use super::value::{Classifier, Kind, Value};
use crate::target::{CallRules, FloatAbi};
use crate::types::{Builtin, Member};
use crate::units::{Align, Bits, Bytes};

/// What differs between RISC-V and LoongArch, whose rules are otherwise the same.
pub(super) struct Dialect {
    pub integer_registers: &'static [Register],
    pub float_registers: &'static [Register],
    /// A real narrower than its register is extended with ones.
    pub boxes_reals: bool,
    /// The quirk `zero_width_bit_fields_stop_flattening` applies.
    pub minds_zero_width_bit_fields: bool,
}

/// The register conventions: `a0` to `a7` are `x10` to `x17`, and `fa0` to `fa7` are `f10` to `f17`.
pub(super) const RISC_V: Dialect = Dialect {
    integer_registers: registers!(general 10: "a0" "a1" "a2" "a3" "a4" "a5" "a6" "a7"),
    float_registers: registers!(float 42: "fa0" "fa1" "fa2" "fa3" "fa4" "fa5" "fa6" "fa7"),
    boxes_reals: true,
    minds_zero_width_bit_fields: true,
};

/// 2.1: the stack pointer is aligned to 128 bits, and the first stack argument is at offset zero.
const STACK_ALIGN: Align = Align::of(16);

#[derive(Clone, Copy)]
pub(super) struct RiscV<'a> {
    cx: Classifier<'a>,
    dialect: &'static Dialect,
    xlen: Bytes,
    abi_flen: Bytes,
    integers: Bank,
    floats: Bank,
    stack: Stack,
    miscount: Miscount,
}

/// ABI_FLEN: the widest real that travels in a floating-point register.
fn abi_flen(cx: &Classifier<'_>) -> Bytes {
    Bytes(match cx.facts().float_abi {
        FloatAbi::Soft => 0,
        FloatAbi::Single => 4,
        FloatAbi::Hard => 8,
    })
}

/// Whether a `_BitInt` is extended by its own sign. On LoongArch, clang copies the top bit of an unsigned one that is
/// stored in a word.
pub(crate) fn widens_bit_ints(cx: &Classifier<'_>) -> bool {
    cx.facts().rules == CallRules::RiscV || cx.quirks().bit_ints_are_always_extended
}

impl<'a> RiscV<'a> {
    pub fn new(cx: Classifier<'a>, dialect: &'static Dialect) -> Self {
        let (xlen, abi_flen, miscount) = (cx.pointer().size, abi_flen(&cx), Miscount::default());
        // 2.4: ILP32E has `a0` to `a5`, and aligns nothing on the stack beyond a word.
        let (count, align) = if cx.facts().has_few_registers { (6, Align::of(4)) } else { (8, STACK_ALIGN) };
        let (integers, floats) = (Bank::new(&dialect.integer_registers[..count]), Bank::new(dialect.float_registers));
        Self { cx, dialect, xlen, abi_flen, integers, floats, stack: Stack::new(Bytes::ZERO, xlen, align), miscount }
    }

    /// 2.2: named arguments try the floating-point registers first. Variadic ones follow the integer convention.
    fn place(&mut self, value: &Value, is_named: bool) -> Placed {
        let in_float_registers = match value.kind {
            _ if !is_named => None,
            Kind::Float(_) => self.real(value),
            _ => self.struct_with_reals(value),
        };
        in_float_registers
            .or_else(|| self.ignore(value, is_named))
            .unwrap_or_else(|| self.integer_convention(value, is_named))
    }
}

impl Abi for RiscV<'_> {
    fn argument(&mut self, value: &Value, is_named: bool) -> Placed {
        self.place(&self.cx.seen_through(value), is_named)
    }

    /// 2.1 and 2.2: a value is returned as a first named argument would be passed.
    fn result(&mut self, value: &Value) -> Placed {
        let is_seen_through = self.cx.quirks().results_see_through_transparent_unions;
        match self.clone().place(&if is_seen_through { self.cx.seen_through(value) } else { *value }, true) {
            Placed { mode: Mode::Address, reason, .. } => self.result_in_memory(value, reason),
            placed => placed,
        }
    }

    /// 2.1: if that is by reference, the caller passes the address of its memory as an implicit first argument.
    fn result_in_memory(&mut self, value: &Value, reason: &'static str) -> Placed {
        self.by_reference(value, reason)
    }

    fn frame(&self) -> Frame {
        Frame::new(self.stack)
    }

    /// "va_list, va_start, and va_arg": the list is a pointer. The callee saves the free integer registers just below
    /// the stack arguments.
    fn va_arg(&mut self, value: &Value) -> Fetch {
        self.integers.exhaust();
        VaList::pointer(self.xlen).fetch(&self.argument(value, false), &self.stack)
    }
}

// 2.1, the integer calling convention.
impl RiscV<'_> {
    /// Scalars and aggregates follow the same rules, by their size. Complex values and vectors are aggregates.
    fn integer_convention(&mut self, value: &Value, is_named: bool) -> Placed {
        let (xlen, pair) = (self.xlen, self.xlen * 2);

        // A value wider than 2×XLEN is passed by reference. So is a C++ class that cannot be copied, in every ABI.
        if value.size > pair {
            return self.by_reference(value, "it is wider than two registers");
        }

        // On the stack it has the greater of its own alignment and XLEN, but never more than the stack's. A
        // wide `_BitInt` is aligned as its size.
        let own_align = if value.is_integer() { Align::of(value.size.0) } else { value.align }.min(self.stack.align);
        let align = if value.size > xlen && own_align.bytes() == pair { own_align } else { Align::of(xlen.0) };

        // A variadic argument with 2×XLEN alignment takes an aligned pair of registers. If that passes over `a7`, it
        // is on the stack, and so are all later ones.
        if !is_named && align.bytes() == pair {
            self.integers.align_to_pair();
        }

        // Up to XLEN it takes a register, and up to 2×XLEN a pair, with the low bits first. If none is free, it is on
        // the stack. If exactly one is, the high bits are on the stack.
        let mut placed = match value.is_aggregate() || value.is_vector() {
            true => Placed::new(value, Mode::Words, "an aggregate of up to two registers travels as integers"),
            false => Placed::new(value, Mode::Scalar, "a scalar takes integer registers, and then the stack"),
        };
        for offset in [Bytes::ZERO].into_iter().chain((value.size > xlen).then_some(xlen)) {
            let Some(register) = self.integers.take() else {
                let size = value.size - offset;
                let start = self.stack.take(size.max(xlen), if offset.is_zero() { align } else { Align::ONE });
                placed.locations.push(Location::on_stack(offset, size, start));
                break;
            };
            placed.locations.push(Location::in_register(offset, value.bytes_in(offset, xlen), register));
        }
        self.widen(placed).aligned(align)
    }

    /// A narrow integer is widened by its own sign to 32 bits, and from there sign-extended to XLEN. The bits above a
    /// narrow real or an aggregate are undefined.
    fn widen(&self, placed: Placed) -> Placed {
        let is_word = placed.value.size == Bytes(4) && !placed.value.is_atomic;
        match placed.value.kind {
            Kind::Integer { width: ..32, is_signed: false, .. } if is_word && !widens_bit_ints(&self.cx) => placed,
            Kind::Integer { .. } if is_word && self.xlen > Bytes(4) => placed.widened(Widening::Sign(self.xlen)),
            _ => placed.extended_to(self.xlen),
        }
    }

    /// The address of a copy takes the value's place. The callee may change the copy.
    fn by_reference(&mut self, value: &Value, reason: &'static str) -> Placed {
        let pointer = self.integer_convention(&self.cx.pointer(), true);
        Placed::by_address(value, pointer, self.cx.temporary_align(value, self.stack.align), reason)
    }

    /// C compilers ignore an empty struct or union.
    fn ignore(&mut self, value: &Value, is_named: bool) -> Option<Placed> {
        // Quirk: a struct of nothing but a flexible array still uses up a register.
        if !value.size.is_zero() || (self.cx.has_flexible_array(value) && !self.cx.is_empty(value)) {
            return None;
        }
        let is_aligned = is_named && self.cx.quirks().arguments_of_no_size_are_aligned;
        let skipped = if is_aligned { self.stack.align_to(value.align.min(self.stack.align)) } else { 0 };
        Some(Placed { skipped, ..Placed::ignored(value) })
    }
}

// 2.2, the hardware floating-point calling convention. What it turns down follows the integer convention.
impl RiscV<'_> {
    /// A real no wider than ABI_FLEN takes a floating-point register, if one is free.
    fn real(&mut self, value: &Value) -> Option<Placed> {
        if value.size > self.abi_flen {
            return None;
        }
        self.miscount.add_real(value, self.floats.free(), self.xlen);
        let location =
            Location::in_register(Bytes::ZERO, value.size, self.floats.take()?).widened(self.nan_box(value.size));
        Some(Placed::new(value, Mode::Scalar, "a real takes a floating-point register").at(location))
    }

    /// A real narrower than its register is NaN-boxed. Past ABI_FLEN, loading the register does that.
    fn nan_box(&self, size: Bytes) -> Option<Widening> {
        (size < self.abi_flen && self.dialect.boxes_reals).then_some(Widening::Ones(self.abi_flen))
    }

    /// These take a floating-point register for each real and an integer register for the integer, if all are free:
    ///
    /// - a struct of just one real;
    /// - a struct of two reals, or a complex value;
    /// - a struct of a real and an integer or a bit-field, in either order. The integer is not extended.
    fn struct_with_reals(&mut self, value: &Value) -> Option<Placed> {
        let (cx, quirks) = (&self.cx, self.cx.quirks());
        let flat = Flattened::of_argument(cx, value).filter(|_| !self.abi_flen.is_zero())?;
        let reals = flat.fields().filter(|(_, field)| field.is_float()).count() as u64;
        let integers = flat.fields().count() as u64 - reals;
        let reason = match (reals, integers) {
            (1, 0) => "a struct of one real travels as that real",
            (2, 0) => "two reals take two floating-point registers",
            (1, 1) => "a real and an integer take a register of each kind",
            (0, 2) if flat.is_complex && value.is_record() && quirks.complex_integers_are_flattened => {
                "the two parts take two integer registers"
            }
            _ => return None,
        };
        if quirks.zero_width_bit_fields_stop_flattening
            && self.dialect.minds_zero_width_bit_fields
            && flat.fills_up_after_gap()
        {
            return None;
        }
        let (free_floats, free_integers) = self.miscount.applied_to(self.floats.free(), self.integers.free());
        if reals > free_floats || integers > free_integers {
            return None;
        }
        let is_miscounted = reals > self.floats.free() || integers > self.integers.free();
        let mut placed = Placed::new(value, Mode::Parts, reason).unless(is_miscounted.then_some(MISCOUNTED));
        for ((offset, size), (_, field)) in flat.field_bytes(cx, value).into_iter().zip(flat.fields()) {
            let (register, widening) = match field.is_float() {
                true => (self.floats.take(), self.nan_box(size).filter(|_| size == field.size)),
                false => (self.integers.take(), None),
            };
            if register.is_none() {
                self.miscount.take_missing(&field);
            }
            let location = register.map(|register| Location::in_register(offset, size, register).widened(widening));
            placed.locations.push(location.unwrap_or(Location::on_stack(offset, size, self.stack.end)));
        }
        Some(placed)
    }
}

/// 2.2: a struct is flattened. It is seen as the list of its fields, through all nested structs and arrays, and whatever
/// `aligned` and `packed` do to their offsets. That matters only if there are one or two.
#[derive(Clone, Copy, Default)]
pub(crate) struct Flattened {
    fields: [Option<(Bytes, Value)>; 2],
    /// They are the parts of a complex value.
    is_complex: bool,
    /// How many fields there are up to the end of the last member that follows a zero-width bit-field, if one does.
    fields_to_gap: Option<u8>,
}

impl Flattened {
    pub fn of_argument(cx: &Classifier<'_>, value: &Value) -> Option<Self> {
        Self::of(cx, value).or_else(|| {
            // Quirk: a struct that cannot be flattened still counts as the aligned real or complex value that fills it.
            let member = cx.single_element(value).filter(|_| cx.quirks().structs_take_the_mode_of_their_one_member)?;
            Self::of(cx, &member)
        })
    }

    /// Each field, with its offset.
    pub fn fields(&self) -> impl Iterator<Item = (Bytes, Value)> + use<> {
        self.fields.into_iter().flatten()
    }

    /// A field is a real no wider than ABI_FLEN, or an integer no wider than XLEN. A pointer is neither.
    fn of(cx: &Classifier<'_>, value: &Value) -> Option<Self> {
        let alone = Self { fields: [Some((Bytes::ZERO, *value)), None], ..Self::default() };
        match value.kind {
            _ if value.is_atomic => None,
            _ if Self::is_ignored_for_its_size(cx, value) => Some(Self::default()),
            Kind::Float(_) => (value.size <= abi_flen(cx)).then_some(alone),
            Kind::Integer { .. } => (value.size <= cx.pointer().size).then_some(alone),
            Kind::Record(_) => *cx.recall(value, |record| Self::of_record(cx, record))?,
            Kind::Array { element, count } => Self::of_array(cx, &cx.value(element), count?),
            Kind::Complex(part) if value.size <= abi_flen(cx) * 2 => {
                Some(Self { is_complex: true, ..Self::of_array(cx, &cx.value(part), 2)? })
            }
            _ => None,
        }
    }

    fn is_ignored_for_its_size(cx: &Classifier<'_>, value: &Value) -> bool {
        if cx.quirks().members_of_no_size_are_ignored {
            return value.size.is_zero() && !matches!(value.kind, Kind::Array { count: None, .. });
        }
        cx.quirks().unions_and_elements_of_no_size_are_ignored
            && match value.kind {
                Kind::Array { element, .. } => cx.value(element).size.is_zero(),
                _ => value.size.is_zero() && cx.is_union(value),
            }
    }

    /// Each element is a field, so an array of no elements or of empty structs is ignored.
    fn of_array(cx: &Classifier<'_>, element: &Value, count: u64) -> Option<Self> {
        let mut whole = Self::default();
        for index in 0..count.min(3) {
            whole.append(&Self::of(cx, element)?, element.size * index)?;
        }
        // An array of C++'s empty classes is never ignored.
        let stops =
            cx.quirks().empty_unions_and_arrays_stop_flattening || (count > 0 && cx.types.class(element.ty).is_some());
        (whole.len() > 0 || !stops).then_some(whole)
    }

    /// Empty structs and unions are ignored, and so are zero-width bit-fields. Any other union is never flattened.
    fn of_record(cx: &Classifier<'_>, record: &Value) -> Option<Self> {
        let (quirks, is_union_of_cpp) = (cx.quirks(), cx.is_union(record) && cx.types.class(record.ty).is_some());
        if is_union_of_cpp && quirks.empty_unions_of_cpp_stop_flattening {
            return None;
        }
        if !quirks.empty_unions_and_arrays_stop_flattening && cx.holds_only_empty_records(record) {
            return Some(Self::default());
        }
        if cx.overlaps(record) {
            let is_nothing = |member| Self::of_member(cx, member).is_some_and(|part| part.len() == 0);
            return (is_union_of_cpp && cx.members(record).iter().all(is_nothing)).then(Self::default);
        }
        let (mut whole, mut follows_gap) = (Self::default(), false);
        for member in cx.members(record) {
            if member.is_zero_width() {
                follows_gap = true;
                continue;
            }
            let mut part = Self::of_member(cx, member)?;
            if follows_gap {
                part.fields_to_gap = Some(part.len());
            }
            whole.append(&part, member.offset.bytes_down())?;
        }
        // Explicit positions can be in any order.
        if let [Some((first, _)), Some((second, _))] = whole.fields
            && first > second
        {
            whole.fields.reverse();
        }
        Some(whole)
    }

    /// A bit-field counts by its width, not by its type. A pointer to a member is no integer.
    fn of_member(cx: &Classifier<'_>, member: &Member) -> Option<Self> {
        if cx.types.has_member_pointer_elements(member.ty) {
            return None;
        }
        if member.is_overlaid && cx.quirks().members_of_no_size_are_ignored {
            return Some(Self::default());
        }
        let (mut value, xlen) = (cx.value(member.ty), cx.pointer().size);
        if member.is_bit_field && member.size <= xlen.bits() {
            if value.size > xlen {
                value = cx.value(Builtin::Long.id());
            } else if cx.quirks().flattened_bit_fields_shrink_to_their_width {
                let width = member.size.bytes_up().next_power_of_two().bits();
                value = cx.value(cx.types.integer(width, false).ok()?);
            }
        }
        let first_bit = Bits(member.offset.0 % 8);
        Self::of(cx, &value).filter(|_| first_bit + member.size <= value.size.bits())
    }

    fn len(&self) -> u8 {
        self.fields().count() as u8
    }

    /// Fails if that makes more than two.
    fn append(&mut self, part: &Self, start: Bytes) -> Option<()> {
        self.fields_to_gap = part.fields_to_gap.map(|count| self.len() + count).max(self.fields_to_gap);
        self.is_complex |= part.is_complex;
        for (offset, field) in part.fields() {
            *self.fields.iter_mut().find(|free| free.is_none())? = Some((start + offset, field));
        }
        Some(())
    }

    /// Whether it has both fields by the end of some member that follows a zero-width bit-field.
    fn fills_up_after_gap(&self) -> bool {
        self.fields_to_gap == Some(2)
    }

    /// The offset and the size of the bytes in each field's register. A bit-field's type can reach into the real after
    /// it, and then its register has only the bytes before that real.
    fn field_bytes(&self, cx: &Classifier<'_>, value: &Value) -> Vec<(Bytes, Bytes)> {
        let mut bytes: Vec<_> = self.fields().map(|(offset, field)| (offset, field.size)).collect();
        if let [(first, first_size), (second, _)] = &mut bytes[..] {
            if cx.quirks().flattened_bit_fields_fill_their_type {
                *second = (*first + *first_size).clamp(*second, value.size.max(*second));
            } else if *second > *first {
                *first_size = (*first_size).min(*second - *first);
            }
        }
        bytes.into_iter().map(|(offset, size)| (offset, value.bytes_in(offset, size))).collect()
    }
}

const MISCOUNTED: &str = "after an atomic real, clang counts on registers that are not free";

/// Quirk `atomics_have_their_own_rules`: an atomic real travels as a real, and is counted as an integer. These are how
/// many more registers than are free the compiler then takes to be, when it decides whether a struct has them.
#[derive(Clone, Copy, Default)]
struct Miscount {
    floats: i64,
    integers: i64,
}

impl Miscount {
    fn add_real(&mut self, real: &Value, free_floats: u64, xlen: Bytes) {
        let is_counted_as_real = !real.is_atomic && self.applied_to(free_floats, 0).0 > 0;
        let error = i64::from(free_floats > 0) - i64::from(is_counted_as_real);
        self.floats += error;
        self.integers -= error * real.size.0.div_ceil(xlen.0) as i64;
    }

    /// A field uses up a register that only the compiler took to be free.
    fn take_missing(&mut self, field: &Value) {
        *(if field.is_float() { &mut self.floats } else { &mut self.integers }) -= 1;
    }

    fn applied_to(self, free_floats: u64, free_integers: u64) -> (u64, u64) {
        (free_floats.saturating_add_signed(self.floats), free_integers.saturating_add_signed(self.integers))
    }
}
