//! Compares two types by what their bytes mean, down to the records, enums and functions that they hold or point to.

use std::fmt::Write;

use super::graph::{Finding, Findings, Graph, Link};
use super::names::may_be_one_type;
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
    /// Who is handed it, if it is all of a parameter or a result.
    receiver: Option<Receiver>,
}

/// Who is handed a value in a call.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Receiver {
    Library,
    Caller,
    Either,
}

impl Setting {
    pub const VALUE: Self = Self { is_held: true, is_whole: true, is_open: false, receiver: None };
    pub const VARIABLE: Self = Self { is_open: true, ..Self::VALUE };
    pub const POINTEE: Self = Self { is_held: false, is_whole: false, is_open: true, receiver: None };

    pub fn passed_to(receiver: Receiver) -> Self {
        Self { receiver: Some(receiver), ..Self::VALUE }
    }
}

/// Whether a type, or the elements of an array, are `const`.
pub(super) fn is_const(types: &Types, ty: TypeId) -> bool {
    types.qualifiers(ty).is_const || types.qualifiers(types.base_element(ty)).is_const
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
        (_, Some(FloatFormat::M68881)) => "68881 extended",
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
    pub(super) fn sized_values(&mut self, types: [TypeId; 2], setting: Setting, site: &Site, findings: &mut Findings) {
        if let [Some(old), Some(new)] = [0, 1].map(|side| self.sides[side].size_of(types[side])) {
            findings.note(site, "bit_size", [old, new].map(|size| Value::Size(size.bits())));
        }
        self.values(types, setting, site, findings);
    }

    /// Whoever is handed a pointer may write through it, unless it is to `const`.
    fn constness(&self, pointees: [TypeId; 2], setting: Setting, site: &Site, findings: &mut Findings) {
        let [old, new] = [0, 1].map(|side| is_const(self.sides[side].context.types(), pointees[side]));
        match setting.receiver {
            _ if old == new => {}
            Some(Receiver::Library) if new => {}
            Some(Receiver::Caller) if old => {}
            Some(Receiver::Library | Receiver::Caller) => {
                findings.note(&site.then(&Site::at("[]")), "const", [old, new].map(Value::Flag));
            }
            Some(Receiver::Either) | None => {
                let change = if new { "has become" } else { "is no longer" };
                findings.notes.push(format!("what {} points to {change} `const`", site.subject()));
            }
        }
    }

    /// Only the sign that the source chose is of note, and not one that a target or a compiler did.
    fn signs(&self, types: [TypeId; 2], site: &Site, findings: &mut Findings) {
        let contexts = self.sides.map(|side| side.context);
        let traits = |side: usize| {
            let (table, ty) = (contexts[side].types(), types[side]);
            table.integer_traits(ty).filter(|_| table.enumeration(ty).is_none())
        };
        if let [Some((old_width, was_signed)), Some((new_width, is_signed))] = [0, 1].map(traits)
            && old_width == new_width
            && was_signed != is_signed
            && contexts[0].target().triple() == contexts[1].target().triple()
        {
            let sign = if is_signed { "signed" } else { "unsigned" };
            findings.notes.push(format!("{} has become {sign}, so some values read as others", site.subject()));
        }
    }

    /// Goes down both types together. The names of types do not count.
    pub(super) fn values(&mut self, whole: [TypeId; 2], mut setting: Setting, site: &Site, findings: &mut Findings) {
        let tables = self.sides.map(|side| side.context.types());
        let (mut pair, mut steps, mut is_same) = (whole, 0, true);
        let is_linked = loop {
            // An argument is a copy, which no other thread has.
            if setting.receiver.is_none() && self.sides.iter().all(|side| side.marks_atomics()) {
                let is_atomic = [0, 1].map(|side| matches!(tables[side].get(pair[side]), Type::Atomic(_)));
                if is_atomic[0] != is_atomic[1] {
                    findings.note(&site.then(&Site::at(&"[]".repeat(steps))), "atomic", is_atomic.map(Value::Flag));
                }
            }
            pair = [0, 1].map(|side| tables[side].canonical(tables[side].non_atomic(pair[side])));
            let is_void = [0, 1].map(|side| tables[side].is_void(pair[side]));
            match [0, 1].map(|side| tables[side].get(pair[side])) {
                [Type::Array { element: a, count: m, stride: s }, Type::Array { element: b, count: n, stride: t }] => {
                    // Before C99, a flexible array was written with a length of zero.
                    is_same &= m.unwrap_or(0) == n.unwrap_or(0) || (setting.is_open && (m.is_none() || n.is_none()));
                    is_same &= own_stride(tables[0], a, s) == own_stride(tables[1], b, t);
                    (pair, steps, setting) =
                        ([a, b], steps + 1, Setting { is_whole: false, is_open: false, ..setting });
                }
                [Type::Vector { element: a, count: m }, Type::Vector { element: b, count: n }] => {
                    (pair, is_same, setting.is_whole) = ([a, b], is_same && m == n, false);
                }
                [Type::Complex(a), Type::Complex(b)] => pair = [a, b],
                [Type::Pointer(a, m), Type::Pointer(b, n)] => {
                    self.constness([a, b], setting, site, findings);
                    // A pointer to a function is written as the function.
                    steps += usize::from(tables[0].signature(a).is_none());
                    (pair, is_same, setting) = ([a, b], is_same && m == n, Setting::POINTEE);
                }
                _ if !setting.is_held && is_void[0] != is_void[1] => {
                    let subject = site.subject();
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
                    is_same &= may_be_one_type(&old, &new);
                    if is_complete[0] != is_complete[1] {
                        findings.omissions.push(format!("`{old}` is not compared: one side only declares it"));
                    } else if [0, 1].iter().any(|&side| self.sides[side].lacks_definition(pair[side])) {
                        findings.omissions.push(format!(
                            "`{old}` is not compared: the debug information only declares it; \
                             -femit-class-debug-always (GCC) or -fstandalone-debug (clang) may define it"
                        ));
                    }
                    break false;
                }
                _ => {
                    let [old, new] = [0, 1].map(|side| scalar_name(tables[side], pair[side]));
                    let widths = [0, 1].map(|side| width(tables[side], pair[side], setting));
                    is_same &= old == new && !old.is_empty() && (widths[0] == widths[1] || old != "integer");
                    if setting.is_held {
                        self.signs(pair, site, findings);
                    }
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
