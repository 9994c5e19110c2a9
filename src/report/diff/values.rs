//! Compares two types by what their bytes mean, down to the records, enums and functions that they hold or point to.

use std::fmt::Write;

use super::graph::{Finding, Findings, Graph, Link, plain_name};
use super::outcome::{Site, Value};
use crate::target::FloatFormat;
use crate::types::{Builtin, PointerWidth, Type, TypeId, Types};

/// What is known of a type from where it stands.
#[derive(Clone, Copy)]
pub(super) struct Setting {
    /// It is there by value, and not behind a pointer.
    is_held: bool,
    /// It is all of a member or a value, whose size the caller compares.
    is_whole: bool,
    /// An array without a length stands for one of any.
    is_open: bool,
}

impl Setting {
    pub const VALUE: Self = Self { is_held: true, is_whole: true, is_open: false };
    pub const VARIABLE: Self = Self { is_open: true, ..Self::VALUE };
    pub const POINTEE: Self = Self { is_held: false, is_whole: false, is_open: true };
}

/// What a type that has no parts is, apart from its size.
fn scalar_name(types: &Types, ty: TypeId) -> &'static str {
    match (types.get(ty), types.float_format(ty)) {
        (Type::Builtin(Builtin::Void), _) => "void",
        (Type::Builtin(Builtin::Bool), _) => "boolean",
        (_, Some(FloatFormat::Half)) => "binary16",
        (_, Some(FloatFormat::BFloat)) => "bfloat16",
        (_, Some(FloatFormat::Single)) => "binary32",
        (_, Some(FloatFormat::Double)) => "binary64",
        (_, Some(FloatFormat::X87)) => "x87 extended",
        (_, Some(FloatFormat::Quad)) => "binary128",
        (_, Some(FloatFormat::DoubleDouble)) => "double-double",
        (Type::Builtin(_) | Type::Enum(_) | Type::BitInt { .. }, None) => "integer",
        _ => "",
    }
}

/// The bits of a scalar's value, where its size alone does not say or is not compared.
fn width(types: &Types, ty: TypeId, setting: Setting) -> Option<u64> {
    match types.get(ty) {
        Type::BitInt { width, .. } if u64::from(width) != types.size(ty).bits().0 => Some(width.into()),
        _ => Some(types.try_layout(ty).filter(|_| !setting.is_whole)?.size.bits().0),
    }
}

/// The stride of an array, unless it follows from a record's size.
fn own_stride(types: &Types, element: TypeId, stride: crate::Bits) -> Option<u64> {
    let is_plain = types.record(element).is_some() && types.is_natural_stride(element, stride);
    (!is_plain).then_some(stride.0)
}

/// Such as `[4] of 32-bit integer` or `pointer to binary64`.
fn in_words(types: &Types, mut ty: TypeId) -> String {
    let (mut words, mut setting) = (String::new(), Setting::VALUE);
    loop {
        ty = types.non_atomic(ty);
        let _ = match types.get(ty) {
            Type::Array { element, count, stride } => {
                let count = count.map_or(String::new(), |count| count.to_string());
                let stride = own_stride(types, element, stride).map_or(String::new(), |bits| format!("{bits}-bit "));
                (ty, setting.is_whole) = (element, true);
                write!(words, "[{count}] of {stride}")
            }
            Type::Vector { element, count } => {
                (ty, setting.is_whole) = (element, false);
                write!(words, "vector of {count} ")
            }
            Type::Complex(part) => {
                ty = part;
                write!(words, "complex ")
            }
            Type::Pointer(pointee, own) => {
                let size =
                    if own == PointerWidth::Native { String::new() } else { format!("{}-bit ", types.size(ty).bits()) };
                (ty, setting) = (pointee, Setting::POINTEE);
                write!(words, "{size}pointer to ")
            }
            Type::Record(_) if setting.is_held => return words + "record",
            Type::Record(_) | Type::Function(_) => return words + &types.spell(types.canonical(ty)),
            _ => {
                let bits = width(types, ty, setting).filter(|_| scalar_name(types, ty) == "integer");
                return words + &bits.map_or(String::new(), |bits| format!("{bits}-bit ")) + scalar_name(types, ty);
            }
        };
    }
}

impl Graph<'_> {
    /// Compares two types that stand on their own, as parameters do.
    pub(super) fn sized_values(&mut self, types: [TypeId; 2], site: &Site, findings: &mut Findings) {
        if let [Some(old), Some(new)] = [0, 1].map(|side| self.sides[side].size_of(types[side])) {
            findings.note(site, "bit_size", [old, new].map(|size| Value::Size(size.bits())));
        }
        self.values(types, Setting::VALUE, site, findings);
    }

    /// Goes down both types together. The names of types do not count, nor do qualifiers and the signs of integers.
    pub(super) fn values(&mut self, whole: [TypeId; 2], mut setting: Setting, site: &Site, findings: &mut Findings) {
        let tables = self.sides.map(|side| side.context.types());
        let (mut pair, mut steps, mut is_same) = (whole, 0, true);
        let is_linked = loop {
            pair = [0, 1].map(|side| tables[side].canonical(tables[side].non_atomic(pair[side])));
            let is_void = [0, 1].map(|side| tables[side].is_void(pair[side]));
            match [0, 1].map(|side| tables[side].get(pair[side])) {
                [Type::Array { element: a, count: m, stride: s }, Type::Array { element: b, count: n, stride: t }] => {
                    is_same &= m == n || (setting.is_open && (m.is_none() || n.is_none()));
                    is_same &= own_stride(tables[0], a, s) == own_stride(tables[1], b, t);
                    (pair, steps, setting) =
                        ([a, b], steps + 1, Setting { is_whole: false, is_open: false, ..setting });
                }
                [Type::Vector { element: a, count: m }, Type::Vector { element: b, count: n }] => {
                    (pair, is_same, setting.is_whole) = ([a, b], is_same && m == n, false);
                }
                [Type::Complex(a), Type::Complex(b)] => pair = [a, b],
                [Type::Pointer(a, m), Type::Pointer(b, n)] => {
                    // A pointer to a function is written as the function.
                    steps += usize::from(tables[0].signature(a).is_none());
                    (pair, is_same, setting) = ([a, b], is_same && m == n, Setting::POINTEE);
                }
                _ if !setting.is_held && is_void[0] != is_void[1] => {
                    let subject = Some(site.in_words()).filter(|words| !words.is_empty()).unwrap_or("it".to_owned());
                    findings.omissions.push(format!("what {subject} points to is not compared: one side has `void`"));
                    break false;
                }
                [Type::Function(_), Type::Function(_)] => break true,
                [Type::Record(_), Type::Record(_)] | [Type::Enum(_), Type::Enum(_)] => {
                    let is_complete = [0, 1].map(|side| tables[side].try_layout(pair[side]).is_some());
                    if is_complete == [true; 2] {
                        break true;
                    }
                    // All that is known of an opaque type is its name.
                    let [old, new] = [0, 1].map(|side| tables[side].spell(pair[side]));
                    is_same &= plain_name(&old) == plain_name(&new);
                    if is_complete[0] != is_complete[1] {
                        findings.omissions.push(format!("`{old}` is not compared: one side only declares it"));
                    }
                    break false;
                }
                _ => {
                    let [old, new] = [0, 1].map(|side| scalar_name(tables[side], pair[side]));
                    let widths = [0, 1].map(|side| width(tables[side], pair[side], setting));
                    is_same &= old == new && !old.is_empty() && (widths[0] == widths[1] || old != "integer");
                    break false;
                }
            }
        };
        if !is_same {
            let words = [0, 1].map(|side| Some(Value::Text(in_words(tables[side], whole[side]))));
            findings.push(site, "type", words, false);
        }
        if is_linked {
            let (site, Setting { is_held, is_whole, .. }) = (site.then(&Site::at(&"[]".repeat(steps))), setting);
            findings.list.push(Finding::Link(Link { site, to: self.node_for(pair), is_held, is_whole }));
        }
    }
}
