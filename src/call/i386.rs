//! The System V i386 psABI 2.2.3, and Microsoft's `cdecl`, `stdcall` and `fastcall`: nearly everything is on the stack.

use super::Abi;
use super::carrier::{Scalar, Unit};
use super::eightbytes::widest_vector;
use super::plan::{IrConvention, Padding, Passing};
use super::route::Route;
use super::va_arg::{Fetch, Stack};
use super::value::{Kind, Planner, Value};
use crate::error::Result;
use crate::target::FloatFormat;
use crate::types::{Member, TypeId};
use crate::units::{Align, Bits, Bytes};

const ON_STACK: &str = "its place is on the stack";
const WORD: Align = Align::of(4);

pub(super) struct I386<'a> {
    planner: Planner<'a>,
    /// ECX and EDX, under `fastcall`.
    free_integer: u64,
    /// Microsoft and GCC pass the first three vectors in registers.
    free_vector: u64,
    /// The bytes on the stack so far. Only GCC's aligned arguments need them counted.
    stack_size: Bytes,
    is_fastcall: bool,
    callee_pops: bool,
    is_variadic: bool,
    is_microsoft: bool,
}

/// Whether every member of a record could come back in registers by itself.
pub(super) fn has_register_sized_members(planner: &Planner<'_>, record: &Value) -> bool {
    planner.filled_members(record).all(|member| is_register_sized(planner, &planner.value(member.ty)))
}

/// Recurses only through the dimensions of an array.
fn is_register_sized(planner: &Planner<'_>, value: &Value) -> bool {
    let is_simple = || match value.kind {
        Kind::Vector { .. } => value.size.0 < 8,
        Kind::Array { element, .. } => is_register_sized(planner, &planner.value(element)),
        _ if let Some(summary) = planner.summary(value) => summary.has_register_sized_members,
        _ => !value.is_bit_int() && !value.is_atomic,
    };
    value.has_integer_size() && is_simple()
}

/// Whether a type is aligned to 16 or more because a scalar or a vector in it is.
pub(super) fn holds_aligned_scalar(planner: &Planner<'_>, ty: TypeId) -> bool {
    let ty = planner.types.base_element(ty);
    let is_aligned = planner.types.known_layout(ty).align >= Align::of(16);
    is_aligned && planner.summary(&planner.value(ty)).is_none_or(|summary| summary.has_aligned_scalar)
}

impl<'a> I386<'a> {
    pub fn new(planner: Planner<'a>, convention: IrConvention, is_variadic: bool) -> Self {
        let (is_fastcall, callee_pops) = (convention == IrConvention::X86Fastcall, convention != IrConvention::C);
        let is_microsoft = planner.types.target.is_microsoft();
        Self {
            planner,
            free_integer: if is_fastcall { 2 } else { 0 },
            free_vector: 3,
            stack_size: Bytes::ZERO,
            is_fastcall,
            callee_pops,
            is_variadic,
            is_microsoft,
        }
    }

    /// Takes a register for each word of a value. One that does not fit leaves none for later arguments.
    fn take_registers(&mut self, size: Bytes) -> bool {
        let words = size.0.div_ceil(4);
        let fits = words <= self.free_integer;
        self.free_integer = self.free_integer.saturating_sub(words);
        fits
    }

    fn by_reference(&mut self, value: &Value, reason: &'static str) -> Route {
        Route::by_reference(value, reason).in_register(self.take_registers(Bytes(4)))
    }

    fn aggregate(&mut self, value: &Value, is_named: bool) -> Route {
        let planner = self.planner;
        let on_stack = Route::byval(WORD, ON_STACK);
        if planner.has_flexible_array(value) {
            return on_stack;
        }
        if value.size.is_zero() || (planner.is_empty(value) && !self.is_microsoft) {
            return Route::empty();
        }
        let required_align = planner.body(value).and_then(|body| body.shape.required_align);
        if self.is_microsoft && is_named && required_align > Some(WORD) {
            return self.by_reference(value, "the stack cannot give it the alignment that it asks for");
        }
        // Outside Microsoft's own `fastcall`, an aggregate uses up registers, though it is on the stack.
        let is_float = planner.single_element(value).is_some_and(|element| {
            matches!(element.kind, Kind::Float(_)) && matches!(element.size.0, 4 | 8) && !element.is_atomic
        });
        let skips_register =
            !self.is_microsoft && !is_float && self.take_registers(value.size) && self.free_integer > 0;
        let padding = skips_register.then_some(Padding { count: 1, bits: 32, in_register: self.is_fastcall });
        // Clang's caller may shorten a union, but `va_arg` steps over all of it.
        let may_expand = is_named || !planner.types.is_union(value.ty) || planner.members(value).len() == 1;
        self.expand(value).filter(|_| may_expand).map_or(on_stack, |route| Route { padding, ..route })
    }

    /// A small record of words and doublewords lies on the stack just as its members would.
    fn expand(&self, record: &Value) -> Option<Route> {
        let planner = &self.planner;
        let scalars = |member: &Member| match planner.value(member.ty) {
            Value { kind: Kind::Complex(part), .. } => (planner.value(part), 2),
            value => (value, 1),
        };
        let is_plain = |member: &Member| {
            let (part, _) = scalars(member);
            let is_basic = !(part.is_aggregate() || part.is_vector() || part.is_bit_int() || part.is_atomic);
            is_basic && matches!(part.size.0, 4 | 8) && !member.is_bit_field && member.variant == 0
        };
        let mut members = planner.members(record);
        let total = || members.iter().fold(Bits::ZERO, |total, member| total + member.size);
        if record.size.0 > 16 || total() != record.size.bits() || !members.iter().all(is_plain) {
            return None;
        }
        // Clang adds up the sizes of a union's members too, and then passes only the largest.
        if planner.types.is_union(record.ty) {
            members = std::slice::from_ref(members.iter().rev().max_by_key(|member| member.size)?);
        }
        if !members.is_sorted_by_key(|member| member.offset) {
            return None;
        }
        let pieces = members.iter().flat_map(|member| {
            let (part, count) = scalars(member);
            (0..count).map(move |index| planner.natural_piece(&part, member.offset.bytes_down() + part.size * index))
        });
        Some(Route::pieces(pieces, "its members lie on the stack as the record would"))
    }

    /// GCC copies anything but a scalar onto the stack, aligned if it holds an aligned scalar. Under `fastcall`,
    /// whatever it sees as integers uses up registers, though only a lone word travels in one.
    fn for_gcc(&mut self, value: &Value) -> Result<Route> {
        let planner = self.planner;
        let align = if holds_aligned_scalar(&planner, value.ty) { value.align } else { WORD };
        let route = match value.kind {
            Kind::Vector { .. } if let Some(route) = self.in_vector_register(value)? => {
                let is_on_stack = self.is_variadic || self.free_vector == 0;
                self.free_vector = self.free_vector.saturating_sub(1);
                if !is_on_stack {
                    return Ok(route);
                }
                Route::byval(align, ON_STACK)
            }
            _ if value.size.is_zero() => return Ok(Route::empty()),
            Kind::Integer { .. } | Kind::Pointer if value.size.0 <= 4 => {
                return Ok(self.word(planner.extended(value, 32)));
            }
            Kind::Vector { element, .. }
                if value.size.0 <= 4 && planner.value(element).is_integer() && self.is_integers(value) =>
            {
                return Ok(self.word(Route::integer(value, "a short vector travels as an integer")));
            }
            Kind::Integer { .. } | Kind::Float(_) if align == WORD => planner.natural(value),
            _ if !planner.types.is_union(value.ty)
                && let Some(route) = self.expand(value) =>
            {
                route
            }
            _ => Route::byval(align, ON_STACK),
        };
        let skips_register = self.is_integers(value) && self.take_registers(value.size) && self.free_integer > 0;
        let route = route.after(skips_register.then_some(Padding { count: 1, bits: 32, in_register: true }));
        self.push(value, align, route)
    }

    /// For GCC, a value that takes a register if one is free.
    fn word(&mut self, route: Route) -> Route {
        let in_register = self.take_registers(Bytes(4));
        self.stack_size += Bytes(if in_register { 0 } else { 4 });
        route.in_register(in_register)
    }

    /// Whether GCC sees a value as integers, and not as a float or a vector.
    fn is_integers(&self, value: &Value) -> bool {
        let inner = self.planner.single_element(value).unwrap_or(*value);
        match inner.kind {
            Kind::Vector { .. } if self.fills_vector_register(&inner) => false,
            Kind::Vector { count: 2.., .. }
                if inner.size.0 == 2 || (inner.size.0 == 4 && self.planner.facts().vector_unit.is_some()) =>
            {
                false
            }
            Kind::Vector { count: 2.., .. } if value.is_vector() => !matches!(value.size.0, 8 | 16),
            kind => !matches!(kind, Kind::Float(_) | Kind::Complex(_)),
        }
    }

    /// Counts a value on GCC's stack. Where the callee pops the arguments, LLVM's caller and callee disagree on how much
    /// an aligned one adds, so there it is aligned by padding.
    fn push(&mut self, value: &Value, align: Align, route: Route) -> Result<Route> {
        let gap = self.stack_size.align_up(align) - self.stack_size;
        self.stack_size += gap + Bytes(value.size.align_up(WORD).0 % (1 << 32));
        if align == WORD || !self.callee_pops {
            return Ok(route);
        }
        // The stack itself is aligned only to 16, which is all that code without AVX counts on.
        let needs_more = align > Align::of(16) && widest_vector(&self.planner).0 > 16;
        let Some(count) = u8::try_from(gap.0 / 4).ok().filter(|_| !needs_more) else {
            return Err(self.planner.refuse(value, "LLVM cannot align the stack as GCC does for it"));
        };
        Ok(Route::byval(WORD, ON_STACK).after(Padding::words(count, 32)))
    }

    fn fills_vector_register(&self, vector: &Value) -> bool {
        self.planner.facts().vector_unit.is_some() && (16..=widest_vector(&self.planner).0).contains(&vector.size.0)
    }

    /// For GCC, a vector that fills a register of the target's vector unit.
    fn in_vector_register(&self, vector: &Value) -> Result<Option<Route>> {
        let planner = &self.planner;
        if vector.size.0 == 8 && planner.facts().vector_unit.is_some() {
            return Err(planner.refuse(vector, "GCC uses an MMX register, which LLVM cannot name"));
        }
        Ok(self.fills_vector_register(vector).then(|| planner.natural(vector)))
    }

    /// LLVM would give each lane of a vector for `...` a slot, or widen the vector. `va_arg` looks for its bytes.
    fn variadic_vector(&self, value: &Value) -> Route {
        let is_aligned = match self.planner.facts().aligns_variadic_vectors {
            true => matches!(value.align.bytes().0, 16 | 32 | 64),
            false => self.fills_vector_register(value) && !self.is_microsoft,
        };
        Route::byval(if is_aligned { value.align } else { WORD }, ON_STACK)
    }

    fn vector(&mut self, value: &Value) -> Route {
        let unit = self.planner.unit(value);
        if !self.is_microsoft {
            let is_mmx = matches!(unit.scalar, Scalar::Int(..64)) && unit.store_size().0 == 8;
            return if is_mmx {
                Route::integer(value, "an `__m64` is on the stack")
            } else {
                self.planner.natural(value)
            };
        }
        if self.free_vector == 0 || value.size.0 > 64 {
            return self.by_reference(value, "only three vectors have registers");
        }
        self.free_vector -= 1;
        self.planner.natural(value).in_register(true)
    }
}

impl Abi for I386<'_> {
    fn result(&self, value: &Value) -> Result<Route> {
        let planner = &self.planner;
        let may_use_registers = planner.facts().returns_small_records || matches!(value.kind, Kind::Complex(_));
        let is_own_type = |element: &Value| {
            !element.is_atomic && (element.kind == Kind::Pointer || (element.is_float() && !self.is_microsoft))
        };
        let route = match value.kind {
            Kind::Vector { element, count } if planner.is_gcc() => match self.in_vector_register(value)? {
                Some(route) => route,
                None if (value.size.0 < 8 || count == 1) && planner.value(element).is_integer() => {
                    Route::integer(value, "it comes back as an integer would")
                }
                None => Route::sret(value, "no register holds such a vector"),
            },
            Kind::Float(FloatFormat::Quad) if planner.is_gcc() => Route::sret(value, "no register holds it"),
            Kind::Integer { width: 65.., .. } => Route::sret(value, "it is wider than EDX and EAX"),
            _ if !value.is_aggregate() => planner.extended(value, 32),
            _ if !may_use_registers || planner.has_flexible_array(value) => {
                Route::sret(value, "an aggregate comes back in memory")
            }
            _ if planner.is_empty(value) => Route::empty(),
            Kind::Complex(part) if planner.value(part).kind == Kind::Float(FloatFormat::Half) => {
                Route::coerce(value, Unit::float(FloatFormat::Half).times(2), "it comes back in XMM0")
            }
            _ if !is_register_sized(planner, value) => {
                Route::sret(value, "its size, or a member's, is not 1, 2, 4 or 8 bytes")
            }
            _ if let Some(element) = planner.single_element(value).filter(is_own_type) => {
                Route { reason: "a record of one scalar comes back as that scalar", ..planner.natural(&element) }
            }
            _ => Route::integer(value, "a small aggregate comes back in EAX and EDX"),
        };
        let is_in_ecx = route.is_indirect() && self.is_fastcall && planner.is_gcc();
        Ok(route.in_register(is_in_ecx))
    }

    fn reserve(&mut self, _: &Value, result: &Route) {
        match result.passing {
            Passing::Indirect(pointer) if pointer.in_register => self.free_integer -= 1,
            Passing::Indirect(_) => self.stack_size = Bytes(4),
            _ => {}
        }
    }

    fn argument(&mut self, value: &Value, is_named: bool) -> Result<Route> {
        let value = &self.planner.seen_through(value);
        Ok(match value.kind {
            _ if self.planner.is_gcc() => self.for_gcc(value)?,
            _ if value.is_aggregate() => self.aggregate(value, is_named),
            Kind::Vector { .. } if is_named || (self.is_microsoft && value.size.0 > 64) => self.vector(value),
            Kind::Vector { .. } => self.variadic_vector(value),
            Kind::Integer { width: 65.., .. } => self.by_reference(value, "it is wider than 64 bits"),
            _ => {
                let is_word = !value.is_float() && !value.is_atomic && value.size.0 <= 4;
                self.planner.extended(value, 32).in_register(is_word && self.take_registers(value.size))
            }
        })
    }

    fn va_arg(&mut self, value: &Value) -> Result<Fetch> {
        let route = self.argument(value, false)?;
        let align = match (&route.passing, value.kind) {
            (Passing::Indirect(copy), _) => copy.align,
            (_, Kind::Float(FloatFormat::Quad)) => value.align,
            _ => WORD,
        };
        Ok(Stack::of_slots(4).fetch(&self.planner, value, &route, align))
    }
}
