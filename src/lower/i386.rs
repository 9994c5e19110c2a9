//! i386: LLVM puts every IR argument on the stack, unless it is `inreg` or a vector.

use super::plan::{IrConvention, Padding, Piece};
use super::route::{Route, Spelling, vector_of};
use crate::abi::{Classifier, Kind, Mode, Operand, Placed, PlacedCall, Selected, Value, i386};
use crate::error::{Result, bail};
use crate::ir_type::IrType;
use crate::target::FloatFormat;
use crate::units::{Align, Bytes};

const WORD: Bytes = Bytes(4);

pub(super) struct I386<'a> {
    cx: Classifier<'a>,
    selected: Selected,
    convention: IrConvention,
    /// Where the stack arguments so far end.
    stack_end: Bytes,
}

impl<'a> I386<'a> {
    pub fn new(cx: Classifier<'a>, selected: Selected, convention: IrConvention) -> Self {
        Self { cx, selected, convention, stack_end: Bytes::ZERO }
    }

    fn is_thiscall(&self) -> bool {
        self.convention == IrConvention::X86Thiscall
    }

    /// Whether it needs `inreg` for its general register.
    fn is_marked(&self, placed: &Placed) -> bool {
        is_in_general_register(placed) && !self.is_thiscall()
    }

    /// Returns the bytes on the stack between the last value and this one.
    fn advance(&mut self, placed: &Placed) -> Bytes {
        if placed.mode == Mode::Ignored {
            self.stack_end += WORD * placed.skipped;
            return WORD * placed.skipped;
        }
        let Some(start) = placed.stack_offset() else { return Bytes::ZERO };
        let size = if placed.mode == Mode::Address { WORD } else { placed.locations[0].size.round_up(WORD) };
        start - std::mem::replace(&mut self.stack_end, start + size)
    }

    fn vector(&self, placed: &Placed) -> Result<Route> {
        if placed.value.size.0 == 8 && !placed.is_undefined {
            return Err(self.cx.refuse(&placed.value, "it is in an MMX register, which LLVM cannot name"));
        }
        Ok(Route::natural(&self.cx, &placed.value))
    }

    /// Whether it is a binary128, and LLVM is known to align one to 16 on the stack.
    fn aligns_quad_itself(&self, value: &Value) -> bool {
        value.kind == Kind::Float(FloatFormat::Quad)
            && !self.selected.callee_pops_arguments()
            && self.cx.types.target.llvm_version() >= 22
    }

    /// Where the callee pops the arguments, LLVM's caller and callee disagree on how much an aligned one adds. So there
    /// it is aligned by padding.
    fn in_memory(&self, placed: &Placed, gap: Bytes) -> Result<Route> {
        // On Apple's systems that is clang's own spelling, whoever pops.
        if !self.selected.callee_pops_arguments() || placed.align.bytes() == WORD || self.cx.facts().has_darwin_vectors
        {
            return Ok(Route::byval(placed.align));
        }
        self.after_gap(Route::byval(Align::of(4)), placed, gap)
    }

    fn after_gap(&self, route: Route, placed: &Placed, gap: Bytes) -> Result<Route> {
        // The stack itself is aligned only to 16, which is all that code without AVX counts on.
        let needs_more = placed.align > Align::of(16) && self.cx.facts().widest_vector().0 > 16;
        if needs_more || gap > WORD * u8::MAX.into() {
            return Err(self.cx.refuse(&placed.value, "LLVM cannot align the stack for it where the callee pops"));
        }
        Ok(route.after(gap.0 / WORD.0, WORD))
    }
}

fn is_in_general_register(placed: &Placed) -> bool {
    placed.register().is_some_and(|register| register.is_general)
}

/// LLVM's `thiscall` gives ECX the first word that is no float, and passes over a result's address except on MinGW. Where
/// the compiler does not, `fastcall` with at most one `inreg` has the same places, though on Windows another symbol.
pub(super) fn thiscall(cx: &Classifier<'_>, call: &PlacedCall) -> Result<IrConvention> {
    let (result, counts_address) = (&call.result.placed, cx.facts().thiscall_counts_result_address);
    let mut arguments = call.arguments.iter().map(|argument| &argument.placed);
    let is_absent = |it: &Placed| it.mode == Mode::Ignored && it.skipped == 0;
    let first = arguments.find(|it| !(is_absent(it) || (it.mode == Mode::Scalar && it.value.is_float())));
    let is_llvms = match result.mode == Mode::Address && is_in_general_register(result) {
        true => counts_address,
        false => first.is_none_or(is_in_general_register),
    };
    // Of a larger first argument, LLVM can put an address in ECX and make no copy.
    if first.is_some_and(|first| first.is_undefined) || (!is_llvms && cx.facts().decorates_symbols) {
        bail!(Unsupported, "LLVM's `thiscall` needs a first argument of one word");
    }
    Ok(if is_llvms { IrConvention::X86Thiscall } else { IrConvention::X86Fastcall })
}

impl Spelling for I386<'_> {
    fn result(&mut self, Operand { placed, .. }: &Operand) -> Result<Route> {
        let (cx, value) = (&self.cx.clone(), &placed.value);
        self.advance(placed);
        // In a variadic function, the mark only keeps the callee from popping the address.
        let is_inreg = self.is_marked(placed) || i386::has_regparm_address(cx, self.selected, value);
        Ok(match placed.mode {
            Mode::Ignored => Route::IGNORE,
            _ if placed.is_undefined && !value.is_vector() => return Err(cx.refuse(value, placed.reason)),
            Mode::Address
                if i386::callee_pops_result_address(cx, self.selected) != cx.facts().callee_pops_result_address =>
            {
                return Err(cx.refuse(value, "the attribute changes who pops its address, which LLVM cannot"));
            }
            // LLVM adds the pointer for this itself.
            Mode::Address if value.kind == Kind::Float(FloatFormat::Quad) && !is_inreg => Route::natural(cx, value),
            Mode::Address => Route::sret(placed).in_register(is_inreg),
            Mode::Homogeneous => Route::coerce(value, vector_of(2, IrType::Float(FloatFormat::Half))),
            Mode::Parts if value.is_vector() => Route::coerce(value, vector_of(2, IrType::Int(64))),
            Mode::Words if cx.is_wide_data_pointer(value) => Route::words(value, WORD),
            Mode::Words => Route::integer(value),
            _ if value.is_vector() => self.vector(placed)?,
            _ => Route::extended(cx, value, 32),
        })
    }

    fn argument(&mut self, Operand { placed, is_named, .. }: &Operand) -> Result<Route> {
        let (cx, value, gap) = (&self.cx.clone(), &placed.value, self.advance(placed));
        let route = match placed.mode {
            Mode::Ignored if gap > Bytes::ZERO => return self.after_gap(Route::IGNORE, placed, gap),
            Mode::Ignored => Route::IGNORE,
            Mode::Address => Route::copy(placed).in_register(self.is_marked(placed)),
            Mode::Memory if self.aligns_quad_itself(value) => Route::natural(cx, value),
            Mode::Memory => self.in_memory(placed, gap)?,
            Mode::Parts => {
                let words = i386::plain_words(cx, value, *is_named).unwrap_or_default();
                Route::pieces(words.iter().map(|(offset, word)| Piece::natural(cx, word, *offset)))
            }
            Mode::Words if (value.is_aggregate() || value.is_bit_int()) && self.selected.register_parameters > 0 => {
                Route::pieces(value.word_offsets(WORD).map(|offset| Piece::at(value, offset, IrType::Int(32))))
                    .in_register(true)
            }
            Mode::Words => Route::integer(value).in_register(self.is_marked(placed)),
            // Without SSE2, LLVM would make a `bfloat` into a `float`.
            _ if value.kind == Kind::Float(FloatFormat::BFloat) && cx.facts().vector_unit.is_none() => {
                Route::integer(value)
            }
            _ if value.is_vector() => self.vector(placed)?.in_register(cx.types.target.is_microsoft()),
            _ => Route::extended(cx, value, 32).in_register(placed.register().is_some() && !self.is_thiscall()),
        };
        let skips_register = (placed.skipped > 0).then_some(Padding { count: 1, bits: 32, in_register: true });
        Ok(Route { padding: skips_register.or(route.padding), ..route })
    }
}
