//! The RISC-V ELF psABI's calling conventions: <https://riscv-non-isa.github.io/riscv-elf-psabi-doc/>.
//!
//! An argument tries the hardware floating-point convention (2.2), and otherwise follows the integer one (2.1).

use super::allocation::{Bank, Mode, Placed, Stack};
use super::flatten::{Flattened, float_register_size};
use super::placement::{Location, Register, Widening, registers};
use super::rules::{Abi, Frame};
use super::va_list::{Fetch, VaList};
use super::value::{Classifier, Value};
use crate::units::{Align, Bytes};

/// What differs between RISC-V and LoongArch, whose rules are otherwise the same.
pub(super) struct Dialect {
    pub integer_registers: &'static [Register],
    pub float_registers: &'static [Register],
    /// A real narrower than its register is extended with ones.
    pub boxes_reals: bool,
    /// The quirk `zero_width_bit_fields_stop_flattening` applies.
    pub minds_zero_width_bit_fields: bool,
}

/// 1.1 and 1.2, the register conventions: `a0` to `a7` are `x10` to `x17`, and `fa0` to `fa7` are `f10` to `f17`.
pub(super) const RISC_V: Dialect = Dialect {
    integer_registers: registers!(general 10: "a0" "a1" "a2" "a3" "a4" "a5" "a6" "a7"),
    float_registers: registers!(float 42: "fa0" "fa1" "fa2" "fa3" "fa4" "fa5" "fa6" "fa7"),
    boxes_reals: true,
    minds_zero_width_bit_fields: true,
};

/// 2.1: the stack pointer is aligned to 128 bits, and the first stack argument is at offset zero.
const STACK_ALIGN: Align = Align::of(16);

const MISCOUNTED: &str = "after an atomic real, clang counts on registers that are not free";

#[derive(Clone, Copy)]
pub(super) struct RiscV<'a> {
    cx: Classifier<'a>,
    dialect: &'static Dialect,
    /// The widths of an integer and of a floating-point register, as the ABI uses them.
    xlen: Bytes,
    flen: Bytes,
    integers: Bank,
    floats: Bank,
    stack: Stack,
    miscount: Miscount,
}

/// Quirk `atomics_have_their_own_rules`: an atomic real travels as a real, and is counted as an integer. These are how
/// many more registers than are free the compiler then takes to be, when it decides whether to flatten a struct.
#[derive(Clone, Copy, Default)]
struct Miscount {
    integers: i64,
    floats: i64,
}

/// The flattened fields of a struct or a complex value, with their offsets.
pub(crate) fn fields(cx: &Classifier<'_>, value: &Value) -> Vec<(Bytes, Value)> {
    let fields = flatten(cx, value).unwrap_or_default().fields;
    fields.iter().flatten().map(|field| (field.offset, cx.value(field.ty))).collect()
}

fn flatten(cx: &Classifier<'_>, value: &Value) -> Option<Flattened> {
    Flattened::of(cx, value).or_else(|| {
        // Quirk: a struct that cannot be flattened still counts as the aligned real or complex value that fills it.
        let member = cx.single_element(value).filter(|_| cx.quirks().structs_take_the_mode_of_their_one_member)?;
        Flattened::of(cx, &member).filter(|_| member.align <= value.align)
    })
}

impl<'a> RiscV<'a> {
    pub fn new(cx: Classifier<'a>, dialect: &'static Dialect) -> Self {
        let (xlen, flen) = (cx.pointer().size, float_register_size(&cx));
        let (integers, floats) = (Bank::new(dialect.integer_registers), Bank::new(dialect.float_registers));
        Self {
            cx,
            dialect,
            xlen,
            flen,
            integers,
            floats,
            stack: Stack::new(Bytes::ZERO, xlen, STACK_ALIGN),
            miscount: Miscount::default(),
        }
    }

    /// 2.2: a real no wider than FLEN takes a floating-point register, if one is free.
    fn real(&mut self, value: &Value) -> Option<Placed> {
        if value.size > self.flen {
            return None;
        }
        let is_counted_as_real = !value.is_atomic && self.counted_floats() > 0;
        let register = self.floats.take();
        let error = i64::from(register.is_some()) - i64::from(is_counted_as_real);
        self.miscount.floats += error;
        self.miscount.integers -= error * value.size.0.div_ceil(self.xlen.0) as i64;
        let location = Location::in_register(Bytes::ZERO, value.size, register?).widened(self.boxed(value.size));
        Some(Placed::new(value, Mode::Scalar, "a real takes a floating-point register").at(location))
    }

    /// 2.2: a real narrower than FLEN is NaN-boxed.
    fn boxed(&self, size: Bytes) -> Option<Widening> {
        (size < self.flen && self.dialect.boxes_reals).then_some(Widening::Ones(self.flen))
    }

    fn counted_floats(&self) -> u64 {
        self.floats.free().saturating_add_signed(self.miscount.floats)
    }

    fn counted_integers(&self) -> u64 {
        self.integers.free().saturating_add_signed(self.miscount.integers)
    }

    /// 2.2: these are flattened, if a floating-point register is free for each real and an integer register for the
    /// integer. Each real is no wider than FLEN, and the integer no wider than XLEN.
    ///
    /// - A struct of just one real.
    /// - A complex value, and a struct of two reals.
    /// - A struct of a real and an integer or bit-field, in either order. The integer is not extended.
    fn flattened(&mut self, value: &Value) -> Option<Placed> {
        let (cx, quirks) = (&self.cx, self.cx.quirks());
        let flattened = flatten(cx, value).filter(|_| !self.flen.is_zero())?;
        let fields = fields(cx, value);
        let reals = fields.iter().filter(|(_, field)| field.is_float()).count() as u64;
        let integers = fields.len() as u64 - reals;
        let reason = match (reals, integers) {
            (1, 0) => "a struct of one real travels as that real",
            (2, 0) => "two reals take two floating-point registers",
            (1, 1) => "a real and an integer take a register of each kind",
            (0, 2) if flattened.is_complex && value.is_record() && quirks.complex_integers_are_flattened => {
                "the two parts take two integer registers"
            }
            _ => return None,
        };
        let is_stopped = quirks.zero_width_bit_fields_stop_flattening
            && self.dialect.minds_zero_width_bit_fields
            && flattened.after_zero_width == Some(2);
        if is_stopped || reals > self.counted_floats() || integers > self.counted_integers() {
            return None;
        }
        let is_miscounted = reals > self.floats.free() || integers > self.integers.free();
        let mut placed = Placed::new(value, Mode::Parts, reason).unless(is_miscounted.then_some(MISCOUNTED));
        for ((offset, size), (_, field)) in self.field_bytes(value, &fields).into_iter().zip(&fields) {
            let (register, widening) = match field.is_float() {
                true => (self.floats.take(), self.boxed(size).filter(|_| size == field.size)),
                false => (self.integers.take(), None),
            };
            placed = placed.at(match register {
                Some(register) => Location::in_register(offset, size, register).widened(widening),
                None => Location::on_stack(offset, size, self.stack.end),
            });
        }
        Some(placed)
    }

    /// The offset and the size of the bytes that each field's register has. A bit-field's type can reach into the next
    /// field, or past the end.
    fn field_bytes(&self, value: &Value, fields: &[(Bytes, Value)]) -> Vec<(Bytes, Bytes)> {
        let mut bytes: Vec<_> = fields.iter().map(|(offset, field)| (*offset, field.size)).collect();
        if let [(first, first_size), (second, _)] = &mut bytes[..] {
            if self.cx.quirks().flattened_bit_fields_fill_their_type {
                *second = (*first + *first_size).clamp(*second, value.size.max(*second));
            } else if *second > *first {
                *first_size = (*first_size).min(*second - *first);
            }
        }
        bytes.into_iter().map(|(offset, size)| (offset, value.bytes_in(offset, size))).collect()
    }

    /// 2.1: scalars and aggregates follow the same rules, by their size.
    fn integer_convention(&mut self, value: &Value, is_named: bool) -> Placed {
        let (xlen, pair) = (self.xlen, self.xlen * 2);

        // A value wider than 2×XLEN is passed by reference, and its address takes its place.
        if value.size > pair {
            let pointer = self.integer_convention(&self.cx.pointer(), is_named);
            let align = self.cx.temporary_align(value, STACK_ALIGN);
            return Placed::by_address(value, pointer, align, "it is wider than two registers");
        }

        // On the stack it has the greater of its own alignment and XLEN. A wide `_BitInt` is aligned as its size.
        let own_align = if value.is_integer() { Align::of(value.size.0) } else { value.align };
        let align = if value.size > xlen && own_align.bytes() == pair { own_align } else { Align::of(xlen.0) };

        // A variadic argument with 2×XLEN alignment takes an aligned pair of registers.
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
                placed = placed.at(Location::on_stack(offset, size, start));
                break;
            };
            placed = placed.at(Location::in_register(offset, value.bytes_in(offset, xlen), register));
        }

        // A narrow integer is widened by its own sign to 32 bits, and from there sign-extended to XLEN.
        match value.is_narrower_than(xlen.bits().0 as u32) && value.size == Bytes(4) && xlen > Bytes(4) {
            true => placed.widened(Widening::Sign(xlen)).aligned(align),
            false => placed.extended_to(xlen).aligned(align),
        }
    }

    /// 2.1: C compilers ignore an empty struct or union.
    fn ignore(&mut self, value: &Value, is_named: bool) -> Option<Placed> {
        let quirks = self.cx.quirks();
        if !value.size.is_zero() || (self.cx.has_flexible_array(value) && !self.cx.is_empty(value)) {
            return None;
        }
        let is_aligned = is_named && quirks.arguments_of_no_size_are_aligned;
        let skipped = if is_aligned { self.stack.align_to(value.align.min(STACK_ALIGN)) } else { 0 };
        Some(Placed { skipped, ..Placed::ignored(value) })
    }
}

impl Abi for RiscV<'_> {
    /// 2.1 and 2.2: a value is returned as a first named argument would be passed.
    fn result(&mut self, value: &Value) -> Placed {
        match self.clone().argument(value, true) {
            Placed { mode: Mode::Address, reason, .. } => self.result_in_memory(value, reason),
            placed => placed,
        }
    }

    /// 2.1: if that is by reference, the caller passes the address of its memory as an implicit first argument.
    fn result_in_memory(&mut self, value: &Value, reason: &'static str) -> Placed {
        let pointer = self.integer_convention(&self.cx.pointer(), true);
        Placed::by_address(value, pointer, self.cx.temporary_align(value, STACK_ALIGN), reason)
    }

    /// 2.2: variadic arguments follow the integer convention.
    fn argument(&mut self, value: &Value, is_named: bool) -> Placed {
        let value = &self.cx.seen_through(value);
        let hardware_convention = match value.is_float() {
            _ if !is_named => None,
            true => self.real(value),
            false => self.flattened(value),
        };
        hardware_convention
            .or_else(|| self.ignore(value, is_named))
            .unwrap_or_else(|| self.integer_convention(value, is_named))
    }

    fn frame(&self) -> Frame {
        Frame::new(self.stack)
    }

    /// 4.3: `va_list` is a pointer. The callee saves the free integer registers just below the stack arguments.
    fn va_arg(&mut self, value: &Value) -> Fetch {
        self.integers.exhaust();
        VaList::pointer(self.xlen).fetch(&self.argument(value, false), &self.stack)
    }
}
