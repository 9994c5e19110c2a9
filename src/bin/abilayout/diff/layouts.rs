//! Compares records by what their bytes mean. The names of types, and the signs of integers, do not count.

use std::collections::HashMap;

use abilayout::{Builtin, Context, Field, FloatFormat, Record, Type, TypeId, ValueKind};

use super::change::{Change, Changes, Value, join};
use super::pair;
use crate::render::{position, type_name};
use crate::report;

/// The changes that one member of an unnamed type passes up. Such types can double at every level.
const NESTED_CHANGES: usize = 16;

/// The changes in one record after which its other fields are left out.
const LISTED_CHANGES: usize = 1 << 16;

/// What the bits of a type stand for.
pub struct Meaning<'a> {
    /// Such as `array[4] of integer`.
    pub words: String,
    /// The record under any arrays, with the path to it.
    record: Option<(Record<'a>, String)>,
    has_byte_order: bool,
}

impl<'a> Meaning<'a> {
    pub fn of(context: &'a Context, mut ty: TypeId) -> Self {
        let (mut words, mut path) = (String::new(), String::new());
        loop {
            let (level, inner) = match context.canonical(ty).and_then(|ty| context.inspect(ty)) {
                Ok(Type::Array { element, count, stride, .. }) => {
                    path += "[]";
                    let count = count.map_or(String::new(), |count| count.to_string());
                    let is_record = context.record(element).is_ok();
                    let is_plain = is_record && context.layout(element).is_ok_and(|own| own.size.bits() == stride);
                    let stride = if is_plain { String::new() } else { format!("{}-bit ", stride.0) };
                    (format!("[{count}] of {stride}"), element)
                }
                Ok(Type::Vector { element, count, .. }) => (format!("vector of {count} "), element),
                Ok(Type::Complex(part)) => ("complex ".to_owned(), part),
                Ok(Type::Atomic(value)) => (String::new(), value),
                leaf => {
                    words += match leaf {
                        Ok(Type::Record(_)) => "record",
                        Ok(Type::Pointer(..)) => "pointer",
                        Ok(Type::Builtin(Builtin::Void)) => "void",
                        _ => scalar_name(context, ty),
                    };
                    let record = context.record(ty).ok().map(|record| (record, path));
                    let has_byte_order = record.is_none() && context.layout(ty).is_ok_and(|own| own.size.0 > 1);
                    return Self { words, record, has_byte_order };
                }
            };
            words += &level;
            ty = inner;
        }
    }
}

fn scalar_name(context: &Context, ty: TypeId) -> &'static str {
    match context.locate(ty, "").map(|place| place.access.kind) {
        Ok(ValueKind::Float(FloatFormat::Half)) => "binary16",
        Ok(ValueKind::Float(FloatFormat::BFloat)) => "bfloat16",
        Ok(ValueKind::Float(FloatFormat::Single)) => "binary32",
        Ok(ValueKind::Float(FloatFormat::Double)) => "binary64",
        Ok(ValueKind::Float(FloatFormat::X87)) => "x87 extended",
        Ok(ValueKind::Float(FloatFormat::Quad)) => "binary128",
        Ok(ValueKind::Float(_)) => "double-double",
        _ => "integer",
    }
}

/// The fields with names, those of anonymous members among them. Unnamed bit-fields are padding. A [`Field`] is large,
/// so each is given as its record's index in `holders`, and its own index there.
fn named_fields<'a>(record: Record<'a>, holders: &mut Vec<Record<'a>>) -> Vec<(&'a str, [u32; 2])> {
    let (mut pending, mut named) = (vec![[holders.len() as u32, 0]], Vec::new());
    holders.push(record);
    while let Some(place @ [holder, index]) = pending.pop() {
        let Some(field) = field_at(holders, place) else { continue };
        pending.push([holder, index + 1]);
        named.extend(field.name.map(|name| (name, place)));
        if let Some(inner) = field.anonymous_record() {
            pending.push([holders.len() as u32, 0]);
            holders.push(inner);
        }
    }
    named
}

fn field_at<'a>(holders: &[Record<'a>], [holder, index]: [u32; 2]) -> Option<Field<'a>> {
    let (record, index) = (holders[holder as usize], index as usize);
    (index < record.fields().len()).then(|| record.field(index).ok())?
}

pub struct Comparison<'a> {
    pub sides: [&'a Context; 2],
    /// Each pair of records is compared once, after those that it holds.
    known: HashMap<[TypeId; 2], Vec<Change>>,
    /// The pairs that are needed and not yet known. A work list, since the input decides how deeply records nest.
    pending: Vec<[Record<'a>; 2]>,
}

impl<'a> Comparison<'a> {
    pub fn new(sides: [&'a Context; 2]) -> Self {
        Self { sides, known: HashMap::new(), pending: Vec::new() }
    }

    pub fn records(&mut self, records: [Record<'a>; 2]) -> Vec<Change> {
        self.pending.push(records);
        while let Some(&next) = self.pending.last() {
            let (count, key) = (self.pending.len(), next.map(|record| record.ty()));
            if self.known.contains_key(&key) {
                self.pending.pop();
                continue;
            }
            let changes = self.direct(next);
            if self.pending.len() == count {
                if changes.0.len() >= LISTED_CHANGES {
                    report::warning(&format!("only the first differences in `{}` are listed", next[0].name()), None);
                }
                self.known.insert(key, changes.0);
            }
        }
        self.known[&records.map(|record| record.ty())].clone()
    }

    /// Compares two types that stand on their own, as parameters do.
    pub fn values(&mut self, types: [TypeId; 2], changes: &mut Changes) {
        let meanings = [0, 1].map(|side| Meaning::of(self.sides[side], types[side]));
        if let [Some((old, _)), Some((new, _))] = meanings.each_ref().map(|meaning| &meaning.record) {
            self.records([*old, *new]);
        }
        if let [Ok(old), Ok(new)] = [0, 1].map(|side| self.sides[side].layout(types[side])) {
            changes.note("", "bit_size", [old, new].map(|layout| Value::Size(layout.size.bits())));
        }
        self.meanings("", &meanings, changes);
    }

    /// The answer is whole only if this adds nothing to `pending`.
    fn direct(&mut self, records: [Record<'a>; 2]) -> Changes {
        let (mut changes, mut orders) = (Changes::default(), None);
        changes.note("", "bit_size", records.map(|record| Value::Size(record.layout().size.bits())));
        // An inferred alignment is only a guess.
        if !records.iter().any(Record::align_is_inferred) {
            changes.note("", "align", records.map(|record| Value::Number(record.layout().align.bytes().0)));
        }
        let mut holders = Vec::new();
        let [old, new] = records.map(|record| named_fields(record, &mut holders));
        for (name, places) in pair(old, new) {
            if changes.0.len() >= LISTED_CHANGES {
                break;
            }
            let fields = places.map(|place| field_at(&holders, place?));
            let [Some(old), Some(new)] = fields else {
                let describe = |side: usize, field: Field<'_>| {
                    format!("{} at {}", type_name(self.sides[side], field.ty), position(field.bit_offset, false))
                };
                changes.push(name, "field", [0, 1].map(|side| Some(Value::Text(describe(side, fields[side]?)))));
                continue;
            };
            let fields = [old, new];
            let meanings = [0, 1].map(|side| Meaning::of(self.sides[side], fields[side].ty));
            changes.note(name, "bit_offset", fields.map(|field| Value::Offset(field.bit_offset)));
            changes.note(name, "bit_size", fields.map(|field| Value::Size(field.bit_size)));
            self.meanings(name, &meanings, &mut changes);
            let is_one_byte = old.bit_size.0 == 8 && old.bit_offset.is_whole_bytes();
            let is_ordered = (meanings[0].has_byte_order || old.is_bit_field) && !is_one_byte;
            if is_ordered && old.access.byte_order != new.access.byte_order {
                orders = Some(fields.map(|field| Value::Order(field.access.byte_order)));
            }
        }
        if let Some(orders) = orders {
            changes.note("", "byte_order", orders);
        }
        changes.0.sort_by_key(|change| !change.path.is_empty());
        changes
    }

    fn meanings(&mut self, member: &str, meanings: &[Meaning<'a>; 2], changes: &mut Changes) {
        changes.note(member, "type", meanings.each_ref().map(|meaning| Value::text(&meaning.words)));
        let [Some((old, path)), Some((new, _))] = meanings.each_ref().map(|meaning| &meaning.record) else { return };
        match self.known.get(&[old.ty(), new.ty()]) {
            None => self.pending.push([*old, *new]),
            Some(inner) if inner.is_empty() => {}
            Some(_) if old.is_named() && new.is_named() => {
                changes.push(member, "contents", [old, new].map(|record| Some(Value::Text(record.name()))));
            }
            // A record without a name has no entry of its own in the report.
            Some(inner) => changes.0.extend(
                inner
                    .iter()
                    .take(NESTED_CHANGES)
                    .cloned()
                    .map(|mut change| {
                        change.path = join(&format!("{member}{path}"), &change.path);
                        change
                    })
                    .filter(|change| change.path != member || change.property != "bit_size"),
            ),
        }
    }
}
