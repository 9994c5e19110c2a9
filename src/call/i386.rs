//! The System V i386 psABI 2.2.3, and Microsoft's `cdecl`, `stdcall` and `fastcall`: nearly everything is on the stack.

use super::Abi;
use super::carrier::{Scalar, Unit};
use super::eightbytes::widest_vector;
use super::plan::{Padding, Passing};
use super::route::Route;
use super::va_arg::{Fetch, Stack};
use super::value::{Kind, Planner, Value};
use crate::error::Result;
use crate::target::FloatFormat;
use crate::types::{Member, TypeId};
use crate::units::{Align, Bits, Bytes};

const ON_STACK: &str = "it is copied onto the stack";
const WORD: Align = Align::of(4);

pub(super) struct I386<'a> {
    planner: Planner<'a>,
    /// ECX and EDX, under `fastcall`.
    free_integer: u64,
    /// Microsoft passes the first three vectors in registers.
    free_vector: u64,
    is_fastcall: bool,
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
    pub fn new(planner: Planner<'a>, is_fastcall: bool) -> Self {
        let is_microsoft = planner.types.target.is_microsoft();
        Self { planner, free_integer: if is_fastcall { 2 } else { 0 }, free_vector: 3, is_fastcall, is_microsoft }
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
        let on_stack = Route::byval(value, WORD, ON_STACK);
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
        self.expand(value).map_or(on_stack, |route| Route { padding, ..route })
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
            Kind::Vector { .. } if let Some(route) = self.in_vector_register(value)? => return Ok(route),
            _ if value.size.is_zero() => return Ok(Route::empty()),
            Kind::Integer { .. } | Kind::Pointer if value.size.0 <= 4 => {
                return Ok(planner.extended(value, 32).in_register(self.take_registers(value.size)));
            }
            Kind::Integer { .. } | Kind::Float(_) if align == WORD => planner.natural(value),
            _ if !planner.types.is_union(value.ty)
                && let Some(route) = self.expand(value) =>
            {
                route
            }
            _ => Route::byval(value, align, ON_STACK),
        };
        let inner = planner.single_element(value).unwrap_or(*value);
        if inner.is_vector() && self.free_integer > 0 {
            return Err(planner.refuse(value, "which registers a vector uses up under `fastcall` is not known"));
        }
        let is_integers = !matches!(inner.kind, Kind::Float(_) | Kind::Complex(_));
        let skips_register = is_integers && self.take_registers(value.size) && self.free_integer > 0;
        Ok(Route { padding: skips_register.then_some(Padding { count: 1, bits: 32, in_register: true }), ..route })
    }

    /// For GCC, a vector that fills a register of the target's vector unit.
    fn in_vector_register(&self, vector: &Value) -> Result<Option<Route>> {
        let planner = &self.planner;
        match vector.size.0 {
            _ if planner.facts().vector_unit.is_none() => Ok(None),
            8 => Err(planner.refuse(vector, "GCC uses an MMX register, which LLVM cannot name")),
            size => Ok((16..=widest_vector(planner).0).contains(&size).then(|| planner.natural(vector))),
        }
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
            Kind::Vector { element, .. } if planner.is_gcc() => match self.in_vector_register(value)? {
                Some(route) => route,
                None if value.size.0 < 8 && planner.value(element).is_integer() => {
                    Route::integer(value, "it comes back in EAX")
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
            _ if !is_register_sized(planner, value) => Route::sret(value, "it or a member is not 1, 2, 4 or 8 bytes"),
            _ if let Some(element) = planner.single_element(value).filter(is_own_type) => {
                Route { reason: "a record of one scalar comes back as that scalar", ..planner.natural(&element) }
            }
            _ => Route::integer(value, "a small aggregate comes back in EAX and EDX"),
        };
        let is_in_ecx = route.is_indirect() && self.is_fastcall && planner.is_gcc();
        Ok(route.in_register(is_in_ecx))
    }

    fn reserve(&mut self, _: &Value, result: &Route) {
        self.free_integer -= u64::from(matches!(result.passing, Passing::Indirect(pointer) if pointer.in_register));
    }

    fn argument(&mut self, value: &Value, is_named: bool) -> Result<Route> {
        let value = &self.planner.seen_through(value);
        Ok(match value.kind {
            _ if self.planner.is_gcc() => self.for_gcc(value)?,
            _ if value.is_aggregate() => self.aggregate(value, is_named),
            Kind::Vector { .. } => self.vector(value),
            Kind::Integer { width: 65.., .. } => self.by_reference(value, "it is wider than 64 bits"),
            _ => {
                let is_word = !value.is_float() && !value.is_atomic && value.size.0 <= 4;
                self.planner.extended(value, 32).in_register(is_word && self.take_registers(value.size))
            }
        })
    }

    fn va_arg(&mut self, value: &Value) -> Result<Fetch> {
        let (route, planner) = (self.argument(value, false)?, &self.planner);
        let is_whole_vector = route.unit().is_some_and(|unit| unit.lanes > 1);
        let has_registers = planner.facts().vector_unit.is_some() && value.size.0 >= 16 && !self.is_microsoft;
        // Without vector registers LLVM passes each lane as a scalar.
        let align = match value.kind {
            _ if planner.is_gcc()
                && let Passing::Indirect(copy) = route.passing =>
            {
                copy.align
            }
            Kind::Vector { .. } if has_registers => value.align.min(Align::of(widest_vector(planner).0)),
            Kind::Vector { element, count } if is_whole_vector => {
                let lane = planner.value(element);
                let is_dense = lane.size.0 >= 4 && lane.size * count.into() == value.size;
                if !is_dense || planner.facts().vector_unit.is_some() || self.is_microsoft {
                    return Err(planner.refuse(value, "LLVM does not put such a vector on the stack as it is"));
                }
                WORD
            }
            Kind::Float(FloatFormat::Quad) => value.align,
            _ => WORD,
        };
        Ok(Stack::of_slots(4).fetch(planner, value, &route, align))
    }
}
