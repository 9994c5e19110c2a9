//! Constants as C writes them. The recursion is bounded by [`limits::CONSTANT_DEPTH`](crate::limits::CONSTANT_DEPTH)
//! and [`limits::LITERAL_DEPTH`](crate::limits::LITERAL_DEPTH).

use std::fmt::Write;

use crate::access::{Cursor, ValueKind};
use crate::context::{Constant, Contents, Context, Referent, Relocation};
use crate::error::Result;
use crate::types::{Name, Type, TypeId};

/// Everything but printable ASCII is escaped, in a way that no following character can extend.
fn push_string(out: &mut String, prefix: &str, units: &[u32]) {
    out.extend([prefix, "\""]);
    for &unit in units {
        let _ = match char::from_u32(unit) {
            Some(letter @ ('"' | '\\' | '\n' | '\t' | '\r')) => write!(out, "{}", letter.escape_default()),
            Some(letter @ ' '..='~') => write!(out, "{letter}"),
            _ if unit <= 0xff => write!(out, "\\{unit:03o}"),
            Some(_) => write!(out, "\\U{unit:08x}"),
            None => write!(out, "\\x{unit:x}\"\""),
        };
    }
    out.push('"');
}

impl Context {
    /// The value of one of this context's constants in the form of an initialiser, such as `{.x = 1.5, .name = "a"}`.
    pub fn spell_constant(&self, constant: &Constant) -> Result<String> {
        let mut out = String::new();
        self.check_constant(constant)?;
        self.push_constant(&mut out, constant).map(|()| out)
    }

    fn push_constant(&self, out: &mut String, constant: &Constant) -> Result<()> {
        match constant.code_units().zip(constant.code_unit_size()) {
            Some((units, size)) => push_string(out, self.string_prefix(constant.ty(), size), &units),
            None => self.push_part(out, constant, &constant.whole(self.tables()))?,
        }
        Ok(())
    }

    /// `u` and `U` are unsigned, so the strings of a `wchar_t` that has a sign need `L`.
    fn string_prefix(&self, array: TypeId, unit_size: usize) -> &'static str {
        let is_signed = self.types().integer_traits(self.types().base_element(array)).is_some_and(|traits| traits.1);
        match unit_size {
            1 => "",
            _ if is_signed => "L",
            2 => "u",
            _ => "U",
        }
    }

    fn push_part(&self, out: &mut String, constant: &Constant, part: &Cursor) -> Result<()> {
        if let Some(text) = constant.text_at(self.tables(), part) {
            push_string(out, "", &text.bytes().map(u32::from).collect::<Vec<_>>());
            return Ok(());
        }
        let is_pointer = part.access(self.tables()).kind == ValueKind::Pointer;
        match constant.contents(self.tables(), part)? {
            Contents::Elements(elements) => self.push_list(out, constant, elements.map(|element| (None, element)))?,
            Contents::Members(members) => {
                self.push_list(out, constant, members.into_iter().map(|(name, member)| (Some(name), member)))?
            }
            Contents::Address(address) => self.push_address(out, part.ty, address)?,
            Contents::Float(real, format) => out.push_str(&real.spell(format)),
            Contents::Integer { value, is_signed: true } => out.push_str(&value.to_string()),
            Contents::Integer { value, .. } if is_pointer => out.push_str(&format!("{value:#x}")),
            Contents::Integer { value, .. } => out.push_str(&(value as u128).to_string()),
        }
        Ok(())
    }

    fn push_list(
        &self,
        out: &mut String,
        constant: &Constant,
        parts: impl Iterator<Item = (Option<Name>, Cursor)>,
    ) -> Result<()> {
        out.push('{');
        for (index, (name, inner)) in parts.enumerate() {
            out.push_str(if index > 0 { ", " } else { "" });
            out.extend(name.into_iter().flat_map(|name| [".", self.types().names.text(name), " = "]));
            self.push_part(out, constant, &inner)?;
        }
        out.push('}');
        Ok(())
    }

    /// Whether `&name` may be given to a value of the type `ty` without a cast.
    fn points_to(&self, ty: TypeId, name: &str) -> bool {
        let (types, Type::Pointer(pointee, _)) = (self.types(), self.types().get(ty)) else { return false };
        let own = self.find_variable(name).map(|it| it.ty()).or_else(|_| self.find_function(name).map(|it| it.ty()));
        types.is_void(pointee) || own.is_ok_and(|own| types.canonical(own) == types.canonical(pointee))
    }

    fn push_address(&self, out: &mut String, ty: TypeId, address: &Relocation) -> Result<()> {
        if address.addend != 0 || matches!(&address.referent, Referent::Named(name) if !self.points_to(ty, name)) {
            out.extend(["(", &self.types().spell(ty), ")"]);
        }
        out.push_str(if address.addend == 0 { "" } else { "((char *)" });
        match &address.referent {
            Referent::Named(name) => out.extend(["&", name]),
            Referent::Literal(string) if string.is_string() => self.push_constant(out, string)?,
            Referent::Literal(literal) => {
                let is_braced = literal.kind() == ValueKind::Aggregate;
                out.extend(["&(", &self.types().spell(literal.ty()), if is_braced { ")" } else { "){" }]);
                self.push_constant(out, literal)?;
                out.push_str(if is_braced { "" } else { "}" });
            }
        }
        if address.addend != 0 {
            let _ = write!(out, " {} {})", if address.addend < 0 { '-' } else { '+' }, address.addend.unsigned_abs());
        }
        Ok(())
    }
}
