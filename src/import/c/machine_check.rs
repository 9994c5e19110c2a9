//! Signs that text was preprocessed for another machine than the target. Its sizes would then be nobody's.

use super::parser::{Parser, Span};
use crate::error::{Result, bail, error};
use crate::target::{FloatFormat, Target};
use crate::types::{Builtin, Type, TypeId};
use crate::units::{ByteOrder, Bytes};

const ADVICE: &str = "give the header itself, or name the target that the text is for";

/// The size that a typedef's name promises, and whether that is the size of a pointer.
fn promised_size(name: &str, target: &Target) -> Option<(Bytes, bool)> {
    let stem = name.strip_suffix("_t")?.trim_start_matches('_');
    let size = match stem.strip_prefix("u_").or(stem.strip_prefix('u')).unwrap_or(stem) {
        "int8" => 1,
        "int16" => 2,
        "int32" => 4,
        "int64" => 8,
        "intptr" | "ptrdiff" | "size" | "ssize" => return Some((target.pointer_size(), true)),
        _ => return None,
    };
    Some((Bytes(size), false))
}

impl Parser<'_> {
    /// A C library chooses the type of `int64_t` by the macros of the machine that it is preprocessed for.
    pub(super) fn check_standard_typedef(&mut self, ty: TypeId, span: Span) -> Result<()> {
        let (name, types) = (self.text_of(span), self.cx.types());
        let Some((promised, is_pointer_sized)) = promised_size(name, &types.target) else { return Ok(()) };
        let Some(size) = types.try_layout(ty).filter(|_| types.is_integer(ty)).map(|layout| layout.size) else {
            return Ok(());
        };
        // A user's text may give these names meanings of its own, but `long` for an exact width is meant for some machine.
        let is_long = matches!(types.get(ty), Type::Builtin(Builtin::Long | Builtin::UnsignedLong));
        let is_promised = self.directives.is_system || name.starts_with("__") || (is_long && !is_pointer_sized);
        if size == promised || !is_promised {
            return Ok(());
        }
        let triple = types.target.triple();
        let error = error!(
            Invalid,
            "`{name}` has {size} bytes on {triple}, not {promised}, so this text is for another machine: {ADVICE}"
        );
        Err(self.locate(error, span))
    }

    /// Compilers and cross toolchains keep their headers in `gcc/TRIPLE`, `include/TRIPLE` or `TRIPLE/include`.
    pub(super) fn check_system_header(&self, path: &str) -> Result<()> {
        let (target, folders): (_, Vec<&str>) = (self.cx.target(), path.split(['/', '\\']).collect());
        let owner = folders.windows(3).rev().find_map(|window| {
            let &[before, name, after] = window else { return None };
            let is_compilers = matches!(before, "gcc" | "gcc-cross");
            let is_owner = name.contains('-') && (is_compilers || before == "include" || after == "include");
            Some((Target::new(Some(name).filter(|_| is_owner)?).ok()?, is_compilers))
        });
        match owner {
            Some((owner, is_compilers)) if !target.can_use_headers_of(&owner, is_compilers) => {
                let (theirs, ours) = (owner.triple(), target.triple());
                bail!(Invalid, "{path} is a header for {theirs}, not for {ours}: {ADVICE}")
            }
            _ => Ok(()),
        }
    }

    /// A compiler can be built with other defaults than its triple has, such as another `long double`.
    pub(super) fn check_predefined_macro(&self, name: &str, value: &str) -> Result<()> {
        let (types, target) = (self.cx.types(), self.cx.target());
        let size = |builtin: Builtin| types.size(builtin.id()).to_string();
        let expected = match name {
            "__SIZEOF_LONG_DOUBLE__" | "__LDBL_MANT_DIG__" if types.facts().long_double_is_unknown => return Ok(()),
            "__SIZEOF_POINTER__" => target.pointer_size().to_string(),
            "__SIZEOF_LONG__" => size(Builtin::Long),
            "__SIZEOF_LONG_DOUBLE__" => size(Builtin::LongDouble),
            "__SIZEOF_WCHAR_T__" => size(Builtin::of_rank(types.facts().wchar_type, false)),
            "__LDBL_MANT_DIG__" => match target.long_double() {
                FloatFormat::Single => "24",
                FloatFormat::X87 | FloatFormat::M68881 => "64",
                FloatFormat::DoubleDouble => "106",
                FloatFormat::Quad => "113",
                _ => "53",
            }
            .to_owned(),
            "__BYTE_ORDER__" if target.byte_order() == ByteOrder::Big => "__ORDER_BIG_ENDIAN__".to_owned(),
            "__BYTE_ORDER__" => "__ORDER_LITTLE_ENDIAN__".to_owned(),
            _ => return Ok(()),
        };
        // Portable headers define these themselves where they think that the compiler does not.
        let file = types.names.text(self.directives.file);
        if value != expected && file == "<built-in>" {
            let triple = target.triple();
            bail!(
                Invalid,
                "this text was preprocessed for another machine than {triple}: its `{name}` is {value}, not {expected}"
            );
        }
        Ok(())
    }
}
