//! The names of types, as C writes them. The recursion is bounded by [`limits::NESTING`](crate::limits::NESTING).

use std::fmt::Write;

use super::*;

/// Keeps two words apart.
fn push_word(out: &mut String, word: &str) {
    if !out.is_empty() && !out.ends_with([' ', '*', '(']) {
        out.push(' ');
    }
    out.push_str(word);
}

fn push_qualifiers(out: &mut String, qualifiers: Qualifiers) {
    for (is_set, word) in [(qualifiers.is_const, "const"), (qualifiers.is_volatile, "volatile")] {
        if is_set {
            push_word(out, word);
        }
    }
}

fn push_attribute(out: &mut String, attribute: std::fmt::Arguments<'_>) {
    push_word(out, "__attribute__((");
    let _ = write!(out, "{attribute}))");
}

fn push_convention(out: &mut String, convention: Convention) {
    if convention != Convention::C {
        push_attribute(out, format_args!("{}", convention.name()));
    }
}

impl Types {
    pub fn spell(&self, id: TypeId) -> String {
        let mut out = String::with_capacity(48);
        self.spell_into(id, &mut out);
        out
    }

    pub fn spell_into(&self, id: TypeId, out: &mut String) {
        self.spell_before(id, out);
        self.spell_after(id, out);
    }

    /// Declares `name` as an `id`.
    pub fn spell_declaration(&self, id: TypeId, name: &str) -> String {
        let mut out = String::new();
        self.spell_before(id, &mut out);
        push_word(&mut out, name);
        self.spell_after(id, &mut out);
        out
    }

    /// The name of a type that is derived from `id` as a pointer is, by a symbol such as `&`.
    pub fn spell_declarator(&self, id: TypeId, symbol: &str) -> String {
        let (mut out, (open, close)) =
            (String::new(), if self.binds_tighter_than_pointer(id) { ("(", ")") } else { ("", "") });
        self.spell_before(id, &mut out);
        push_word(&mut out, &[open, symbol, close].concat());
        self.spell_after(id, &mut out);
        out
    }

    /// The part that stands before a declared name.
    fn spell_before(&self, id: TypeId, out: &mut String) {
        if let Some(name) = self.typedef_name(id) {
            return push_word(out, self.names.text(name));
        }
        match self.written(id) {
            Type::Builtin(builtin) => push_word(out, builtin.name()),
            Type::BitInt { width, is_signed } => {
                push_word(out, if is_signed { "_BitInt" } else { "unsigned _BitInt" });
                let _ = write!(out, "({width})");
            }
            Type::Pointer(pointee, width) => self.spell_pointer(pointee, width, out),
            Type::Complex(part) => {
                push_word(out, "_Complex");
                self.spell_before(part, out);
            }
            Type::Vector { element, count } => {
                self.spell_before(element, out);
                match self.get(element) == Type::Builtin(Builtin::Bool) || self.needs_stand_in(id) {
                    true => push_attribute(out, format_args!("ext_vector_type({count})")),
                    false => push_attribute(out, format_args!("vector_size({})", self.size(element) * count.into())),
                }
            }
            Type::Atomic(value) => {
                push_word(out, "_Atomic(");
                self.spell_into(value, out);
                out.push(')');
            }
            Type::Array { element, .. } => self.spell_before(element, out),
            Type::Record(row) => {
                let record = self.record(self.complete_class(id)).unwrap_or(&self.records[row.0 as usize]);
                self.spell_tagged(record.kind.keyword(), record.naming, out);
            }
            Type::Enum(row) => self.spell_tagged("enum", self.enums[row.0 as usize].naming, out),
            Type::Function(row) => {
                let function = &self.functions[row.0 as usize];
                // After the result, it would belong to a function that the result points to.
                push_convention(out, function.convention);
                self.spell_before(function.result, out);
            }
            Type::Typedef(..) if let Some(value) = self.under_atomic_qualifier(id) => {
                push_word(out, "_Atomic");
                self.spell_before(value, out);
            }
            Type::Typedef(target, align) => {
                push_word(out, "__typeof__(");
                self.spell_into(target, out);
                push_attribute(out, format_args!("aligned({})", align.unwrap_or_default()));
                out.push(')');
            }
            Type::Qualified(target, qualifiers) if matches!(self.written(target), Type::Pointer(..)) => {
                self.spell_before(target, out);
                push_qualifiers(out, qualifiers);
            }
            Type::Qualified(target, qualifiers) => {
                push_qualifiers(out, qualifiers);
                self.spell_before(target, out);
            }
        }
    }

    fn spell_pointer(&self, pointee: TypeId, width: PointerWidth, out: &mut String) {
        if let Type::Function(row) = self.written(pointee) {
            let function = &self.functions[row.0 as usize];
            self.spell_before(function.result, out);
            // Only here do all compilers give it to this function, whatever is derived from the pointer.
            push_word(out, "(");
            push_convention(out, function.convention);
            push_word(out, "*");
        } else {
            self.spell_before(pointee, out);
            push_word(out, if self.binds_tighter_than_pointer(pointee) { "(*" } else { "*" });
        }
        out.push_str(match width {
            PointerWidth::Native => "",
            PointerWidth::Signed32 => "__ptr32",
            PointerWidth::Unsigned32 => "__ptr32 __uptr",
            PointerWidth::Wide64 => "__ptr64",
        });
    }

    /// The typedef that names an untagged type, unless it adds an alignment or a qualifier.
    pub fn synonym(&self, naming: Naming) -> Option<TypeId> {
        naming.typedef.filter(|&ty| self.typedef_align(ty).is_none() && self.qualifiers(ty) == Qualifiers::default())
    }

    /// A record's or an enum's tag as its source has it: without the number of a namesake, and empty if there is none.
    pub fn written_tag(&self, id: TypeId) -> &str {
        let tag = self.naming(id).filter(|naming| !naming.is_untagged).map_or("", |naming| self.names.text(naming.tag));
        tag.rsplit_once('#').filter(|(_, number)| number.parse::<u32>().is_ok()).map_or(tag, |(written, _)| written)
    }

    fn spell_tagged(&self, keyword: &str, naming: Naming, out: &mut String) {
        match self.synonym(naming) {
            Some(typedef) => self.spell_before(typedef, out),
            None => {
                push_word(out, keyword);
                push_word(out, self.names.text(naming.tag));
            }
        }
    }

    fn binds_tighter_than_pointer(&self, id: TypeId) -> bool {
        matches!(self.written(id), Type::Array { .. } | Type::Function(_))
    }

    /// The part that stands after a declared name.
    fn spell_after(&self, id: TypeId, out: &mut String) {
        match self.written(id) {
            Type::Pointer(pointee, _) => {
                if self.binds_tighter_than_pointer(pointee) {
                    out.push(')');
                }
                self.spell_after(pointee, out);
            }
            Type::Array { element, count, stride } => {
                out.push('[');
                if let Some(count) = count {
                    out.push_str(itoa::Buffer::new().format(count));
                }
                if !self.is_natural_stride(element, stride) {
                    let _ = write!(out, ":{stride}");
                }
                out.push(']');
                self.spell_after(element, out);
            }
            Type::Function(_) if let Some(signature) = self.signature(id) => {
                if !out.ends_with([')', '*']) {
                    out.push(' ');
                }
                self.spell_parameters(signature, out);
                self.spell_after(signature.result, out);
            }
            Type::Qualified(target, _) => self.spell_after(target, out),
            _ => {}
        }
    }

    fn spell_parameters(&self, signature: Signature<'_>, out: &mut String) {
        out.push('(');
        for (index, &parameter) in signature.parameters.iter().enumerate() {
            out.push_str(if index > 0 { ", " } else { "" });
            self.spell_into(parameter, out);
        }
        out.push_str(match (signature.parameters.is_empty(), signature.is_variadic) {
            (true, true) => "...)",
            (false, true) => ", ...)",
            (true, false) if signature.is_prototype => "void)",
            (_, false) => ")",
        });
    }
}
