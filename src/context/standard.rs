//! The type names that need no `#include`: those of `<stdint.h>` and its kin, and the compilers' own.

use super::Context;
use crate::error::Result;
use crate::target::{FloatFormat, VaListShape};
use crate::types::{Builtin, FieldSpec, PointerWidth, RecordKind, RecordSpec, TypeId};
use crate::units::Bits;

/// What a standard name stands for.
#[derive(Clone, Copy)]
pub(crate) enum Standard {
    Builtin(Builtin),
    Integer(Bits, bool),
    VaList,
    CharPointer,
}

impl Context {
    /// `va_list`, as the target's ABI defines it.
    pub fn va_list(&mut self) -> Result<TypeId> {
        self.transaction(|cx| cx.standard_type("__builtin_va_list", Standard::VaList))
    }

    /// The meaning of `name` in a text that has not declared it. The `int_fast` types are left out: C libraries for
    /// one triple disagree on them.
    pub(crate) fn standard(&self, name: &str) -> Option<Standard> {
        let facts = self.types.facts();
        let ranked = |rank, signed| Standard::Builtin(Builtin::of_rank(rank, signed));
        let quad = if facts.long_double == FloatFormat::Quad { Builtin::LongDouble } else { Builtin::Float128 };
        Some(match name {
            "bool" => Standard::Builtin(Builtin::Bool),
            "size_t" | "uintptr_t" => ranked(facts.size_type, false),
            "ptrdiff_t" => ranked(facts.ptrdiff_type.unwrap_or(facts.size_type), true),
            "ssize_t" | "intptr_t" => ranked(facts.size_type, true),
            "intmax_t" | "uintmax_t" => Standard::Integer(Bits(64), name == "intmax_t"),
            "wchar_t" | "__wchar_t" => ranked(self.target().wchar_type(), facts.wchar_is_signed),
            "wint_t" => ranked(facts.wint_type, facts.wint_is_signed),
            "char8_t" => Standard::Builtin(Builtin::UnsignedChar),
            "char16_t" => ranked(facts.int16_type, false),
            "char32_t" => ranked(self.target().char32_type(), false),
            "__int128_t" => Standard::Builtin(Builtin::Int128),
            "__uint128_t" => Standard::Builtin(Builtin::UnsignedInt128),
            "_Float32" => Standard::Builtin(Builtin::Float),
            "_Float64" | "_Float32x" if facts.double != FloatFormat::Double => return None,
            "_Float64" | "_Float32x" => Standard::Builtin(Builtin::Double),
            "_Float64x" | "__float80" if facts.long_double == FloatFormat::X87 => {
                Standard::Builtin(Builtin::LongDouble)
            }
            "__ibm128" if facts.long_double == FloatFormat::DoubleDouble => Standard::Builtin(Builtin::LongDouble),
            "__ieee128" if matches!(facts.long_double, FloatFormat::DoubleDouble | FloatFormat::Quad) => {
                Standard::Builtin(quad)
            }
            "_Float64x" if facts.lacks_float64x => return None,
            "_Float64x" | "_Float128" => Standard::Builtin(quad),
            "va_list" | "__gnuc_va_list" | "__builtin_va_list" => Standard::VaList,
            "__builtin_ms_va_list" => Standard::CharPointer,
            "__builtin_sysv_va_list" if facts.va_list == VaListShape::SystemV => Standard::VaList,
            // The compilers' macros, such as `__SIZE_TYPE__`.
            _ if let Some(stem) = name.strip_prefix("__").and_then(|rest| rest.strip_suffix("_TYPE__")) => {
                return self.standard(&(stem.to_ascii_lowercase() + "_t"));
            }
            _ => {
                let rest = name.strip_prefix('u').unwrap_or(name).strip_prefix("int")?.strip_suffix("_t")?;
                let width =
                    ["8", "16", "32", "64"].iter().position(|&width| width == rest.trim_start_matches("_least"))?;
                Standard::Integer(Bits(8 << width), !name.starts_with('u'))
            }
        })
    }

    /// The typedef for a standard name. The name stays free, so that a header can declare it its own way.
    pub(crate) fn standard_type(&mut self, name: &str, meaning: Standard) -> Result<TypeId> {
        let name = self.types.names.intern(name);
        if let Some(ty) = self.scope.standard(name) {
            return Ok(ty);
        }
        let target = match meaning {
            Standard::Builtin(builtin) => self.builtin(builtin)?,
            Standard::Integer(width, is_signed) => self.integer(width, is_signed)?,
            Standard::CharPointer => self.pointer(Builtin::Char.id())?,
            Standard::VaList if self.types.names.text(name) != "__builtin_va_list" => self.va_list()?,
            Standard::VaList => self.build_va_list()?,
        };
        let ty = self.types.typedef(Some(name), target, None, false)?;
        self.scope.bind_standard(name, ty);
        Ok(ty)
    }

    fn build_va_list(&mut self) -> Result<TypeId> {
        use Builtin::{Char, Int, Long, UnsignedChar, UnsignedInt, UnsignedShort, Void};
        let shape = self.types.facts().va_list;
        let pointee = if shape == VaListShape::CharPointer { Char } else { Void };
        let address = self.types.pointer(pointee.id(), PointerWidth::Native)?;
        let words =
            if shape == VaListShape::Xtensa { self.types.pointer(Int.id(), PointerWidth::Native)? } else { address };
        let fields: &[(&str, TypeId)] = match shape {
            VaListShape::CharPointer | VaListShape::VoidPointer => return Ok(address),
            VaListShape::SystemV => &[
                ("gp_offset", UnsignedInt.id()),
                ("fp_offset", UnsignedInt.id()),
                ("overflow_arg_area", address),
                ("reg_save_area", address),
            ],
            VaListShape::Aapcs64 => &[
                ("__stack", address),
                ("__gr_top", address),
                ("__vr_top", address),
                ("__gr_offs", Int.id()),
                ("__vr_offs", Int.id()),
            ],
            VaListShape::Aapcs32 => &[("__ap", address)],
            VaListShape::PowerPc32 => &[
                ("gpr", UnsignedChar.id()),
                ("fpr", UnsignedChar.id()),
                ("reserved", UnsignedShort.id()),
                ("overflow_arg_area", address),
                ("reg_save_area", address),
            ],
            VaListShape::Hexagon => &[
                ("__current_saved_reg_area_pointer", address),
                ("__saved_reg_area_end_pointer", address),
                ("__overflow_area_pointer", address),
            ],
            VaListShape::Xtensa => &[("__va_stk", words), ("__va_reg", words), ("__va_ndx", Int.id())],
            VaListShape::SystemZ => &[
                ("__gpr", Long.id()),
                ("__fpr", Long.id()),
                ("__overflow_arg_area", address),
                ("__reg_save_area", address),
            ],
        };
        let is_arms = matches!(shape, VaListShape::Aapcs64 | VaListShape::Aapcs32);
        let is_array = !is_arms && shape != VaListShape::Xtensa;
        let record =
            self.declare_record(RecordKind::Struct, Some(if is_arms { "__va_list" } else { "__va_list_tag" }))?;
        let fields: Vec<_> = fields.iter().map(|&(name, ty)| FieldSpec::new(name, ty)).collect();
        self.record_data(record).origin.is_unlisted = true;
        self.define_record(record, &RecordSpec::default(), &fields)?;
        if is_array { self.array(record, Some(1)) } else { Ok(record) }
    }
}
