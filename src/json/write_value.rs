//! Writes the value of a constant. The recursion is bounded by [`limits::CONSTANT_DEPTH`](crate::limits::CONSTANT_DEPTH)
//! and [`limits::LITERAL_DEPTH`](crate::limits::LITERAL_DEPTH).

use super::object::{Keys, Value, object};
use crate::access::{Cursor, Real};
use crate::context::{Constant, Contents, Context, Referent, Relocation};
use crate::target::FloatFormat;
use crate::types::{Type, TypeId};

/// Puts the keys `type` and `value`, and for a string that is no valid text, `string_length`.
pub(super) fn put_constant(keys: &mut Keys<'_>, context: &Context, constant: &Constant) {
    keys.put("type", &*context.types().spell(constant.ty()));
    match constant.text().filter(|_| constant.is_string()) {
        Some(text) => keys.put("value", &*text),
        None => {
            keys.with("value", |out| write_part(out, context, constant, &constant.whole(context.tables())));
            let units = constant.code_units().filter(|_| constant.is_string());
            keys.maybe("string_length", units.map(|units| units.len() as u64))
        }
    };
}

fn write_part(out: &mut Vec<u8>, context: &Context, constant: &Constant, part: &Cursor) {
    // At the top, text would read back as a string, which this array is not.
    let is_inner = part.ty != constant.ty();
    if let Some(text) = constant.text_at(context.tables(), part).filter(|_| is_inner) {
        return text.write(out);
    }
    match constant.contents(context.tables(), part) {
        Ok(Contents::Integer { value, is_signed: true }) => value.write(out),
        Ok(Contents::Integer { value, .. }) => {
            out.extend_from_slice(itoa::Buffer::new().format(value as u128).as_bytes())
        }
        Ok(Contents::Float(real, format)) => write_float(out, real, format),
        Ok(Contents::Address(address)) => write_address(out, context, address, part.ty),
        Ok(Contents::Elements(elements)) => {
            out.push(b'[');
            for element in elements {
                write_part(out, context, constant, &element);
                out.push(b',');
            }
            out.pop_if(|last| *last == b',');
            out.push(b']');
        }
        Ok(Contents::Members(members)) => {
            out.push(b'{');
            for (name, member) in members {
                context.types().names.text(name).write(out);
                out.push(b':');
                write_part(out, context, constant, &member);
                out.push(b',');
            }
            out.pop_if(|last| *last == b',');
            out.push(b'}');
        }
        Err(_) => None::<u64>.write(out),
    }
}

/// Most readers take a number as a `double`. A narrower value is written so that they get it exactly, and one that
/// they would take as infinite or zero is a string.
fn write_float(out: &mut Vec<u8>, real: Real, format: FloatFormat) {
    let text = real.spell(if format.size().0 < 8 && real.is_finite() { FloatFormat::Double } else { format });
    let nearest = real.to_f64();
    if nearest.is_finite() && (nearest != 0.0 || real.is_zero()) {
        out.extend_from_slice(text.as_bytes());
    } else {
        text.as_str().write(out);
    }
}

fn write_address(out: &mut Vec<u8>, context: &Context, address: &Relocation, pointer: TypeId) {
    // The text alone gives the literal back if the pointer's type has its elements, and it ends at its first added zero.
    let types = context.types();
    let plain_text = |string: &Constant| match (types.get(pointer), types.get(string.ty())) {
        (Type::Pointer(pointee, _), Type::Array { element, count, .. }) if types.canonical(pointee) == element => {
            string.text().filter(|_| count == string.code_units().map(|units| units.len() as u64 + 1))
        }
        _ => None,
    };
    if let Some(text) = address.string().and_then(plain_text) {
        return text.as_str().write(out);
    }
    object(out, |keys| {
        match &address.referent {
            Referent::Named(name) => _ = keys.put("address_of", name.as_str()),
            Referent::Literal(literal) => put_constant(keys, context, literal),
        }
        keys.maybe("addend", Some(i128::from(address.addend)).filter(|&addend| addend != 0));
    });
}
