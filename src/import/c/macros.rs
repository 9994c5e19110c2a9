//! The macros of `<limits.h>` and `<stdint.h>`, and the compilers' `__SIZEOF_*__`, for text that is not preprocessed.

use super::parser::{Parser, Span};
use super::value::{self, Value};
use crate::error::Result;
use crate::types::{Builtin, TypeId};

const KEYWORD_TYPES: [(&str, Builtin); 15] = [
    ("CHAR", Builtin::Char),
    ("SCHAR", Builtin::SignedChar),
    ("UCHAR", Builtin::UnsignedChar),
    ("SHRT", Builtin::Short),
    ("SHORT", Builtin::Short),
    ("USHRT", Builtin::UnsignedShort),
    ("INT", Builtin::Int),
    ("UINT", Builtin::UnsignedInt),
    ("LONG", Builtin::Long),
    ("ULONG", Builtin::UnsignedLong),
    ("LLONG", Builtin::LongLong),
    ("LONG_LONG", Builtin::LongLong),
    ("ULLONG", Builtin::UnsignedLongLong),
    ("DOUBLE", Builtin::Double),
    ("LONG_DOUBLE", Builtin::LongDouble),
];

impl Parser<'_> {
    /// The type that a macro's name mentions: `UINT` is `unsigned int`, and `SIZE` is `size_t`.
    fn type_of_stem(&mut self, stem: &str, span: Span) -> Result<Option<TypeId>> {
        if let Some(&(_, builtin)) = KEYWORD_TYPES.iter().find(|row| row.0 == stem) {
            return self.build(span, |cx| cx.builtin(builtin)).map(Some);
        }
        let name = match stem.trim_end_matches("_T") {
            "POINTER" => "intptr_t".to_owned(),
            stem => stem.to_ascii_lowercase() + "_t",
        };
        let meaning = self.cx.standard(&name).filter(|_| !stem.contains(|c: char| c.is_ascii_lowercase()));
        meaning.map(|meaning| self.build(span, |cx| cx.standard_type(&name, meaning))).transpose()
    }

    /// The value of the macro whose name, at `span`, was just read.
    pub(super) fn standard_macro(&mut self, span: Span) -> Result<Option<Value>> {
        let name = self.text_of(span);
        let name = name.strip_prefix("__").and_then(|rest| rest.strip_suffix("__")).unwrap_or(name);
        if let Some(stem) = name.strip_prefix("SIZEOF_") {
            let ty = self.type_of_stem(stem, span)?;
            return Ok(ty.map(|ty| Value::int(Builtin::Int.id(), self.cx.types().size(ty).0.into())));
        }
        let Some((stem, which @ ("MIN" | "MAX" | "C"))) = name.rsplit_once('_') else { return Ok(None) };
        let Some(ty) = self.type_of_stem(stem, span)? else { return Ok(None) };
        let Some((width, is_signed)) = self.cx.types().integer_traits(ty) else { return Ok(None) };
        let max = (1i128 << (width.0 - u64::from(is_signed))) - 1;
        let promoted = value::promote(self.cx.types(), Value::int(ty, 0)).ty;
        Ok(Some(match which {
            "MAX" => Value::int(promoted, max),
            "MIN" => Value::int(promoted, if is_signed { -max - 1 } else { 0 }),
            _ => {
                let operand = self.in_parentheses(|parser| parser.rvalue_of(Self::conditional))?;
                let types = self.cx.types();
                value::convert(types, operand, value::common_type(types, promoted, operand.ty), span)
            }
        }))
    }
}
