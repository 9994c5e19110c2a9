//! Compares two records by their fields, and two enums by their constants.

use hashbrown::HashSet;

use super::graph::{Finding, Findings, Graph};
use super::outcome::{Site, Value};
use super::values::Setting;
use super::{Interface, pair_by_name};
use crate::types::{FieldRole, Member, Type, TypeId, Types};
use crate::units::{Bits, ByteOrder};

/// The findings in one record after which its other fields are left out, once one of them is a change.
const LISTED_CHANGES: usize = 1 << 16;

/// A field with a name, which may be that of an anonymous member.
#[derive(Clone, Copy)]
struct Named<'a> {
    member: &'a Member,
    /// From the start of the outermost record.
    offset: Bits,
    byte_order: ByteOrder,
    /// The nearest union around it, and which of that union's members it is or is in.
    alternative: Option<(TypeId, usize)>,
}

/// Compilers spell a template's arguments differently, so bases pair by their templates, and then by their order.
fn without_arguments(name: &str) -> &str {
    name.split_once('<').map_or(name, |(template, _)| template)
}

/// Unnamed bit-fields are padding.
fn named_fields(types: &Types, record: TypeId) -> Vec<(&str, Named<'_>)> {
    let enter = |ty, offset, alternative| {
        Some((types.members_of(ty).iter().enumerate(), ty, offset, types.body(ty)?.shape.byte_order, alternative))
    };
    let (mut pending, mut named) = (Vec::from_iter(enter(record, Bits::ZERO, None)), Vec::new());
    while let Some(&mut (ref mut members, holder, start, byte_order, outer)) = pending.last_mut() {
        let Some((index, member)) = members.next() else {
            pending.pop();
            continue;
        };
        let alternative = if types.is_union(holder) { Some((holder, index)) } else { outer };
        let offset = start + member.offset;
        match member.name {
            // Virtual bases are compared apart, since not every side knows their offsets.
            _ if matches!(member.role, FieldRole::VirtualBase | FieldRole::Vtordisp) => {}
            Some(name) => named
                .push((without_arguments(types.names.text(name)), Named { member, offset, byte_order, alternative })),
            None => pending.extend(enter(member.ty, offset, alternative)),
        }
    }
    named
}

impl Named<'_> {
    /// Whether its bytes or bits would be others in the other byte order.
    fn shows_byte_order(&self, types: &Types) -> bool {
        let mut ty = types.non_atomic(types.base_element(self.member.ty));
        if let Type::Vector { element: part, .. } | Type::Complex(part) = types.get(ty) {
            ty = part;
        }
        let is_one_byte = self.member.size == Bits(8) && self.offset.is_whole_bytes();
        (self.member.is_bit_field || (types.record(ty).is_none() && types.size(ty).0 > 1)) && !is_one_byte
    }

    /// Whether it is signed, if it is an integer that is extended when it is read.
    fn extension(&self, types: &Types) -> Option<bool> {
        let is_narrow = self.member.is_bit_field && self.member.size < types.size(self.member.ty).bits();
        Some(types.integer_traits(self.member.ty).filter(|_| is_narrow)?.1)
    }
}

impl Graph<'_> {
    pub(super) fn records(&mut self, types: [TypeId; 2], findings: &mut Findings) {
        let (whole, tables) = (Site::default(), self.sides.map(|side| side.context.types()));
        let records = [0, 1].map(|side| self.sides[side].context.own_view(types[side]));
        findings.note(&whole, "bit_size", records.map(|record| Value::Size(record.layout().size.bits())));
        // An inferred alignment is only a guess, so it counts only where it is below one that was asked for.
        let aligns = records.map(|record| record.layout().align);
        let is_certain = |side: usize| !records[side].align_is_inferred() && aligns[side] > aligns[1 - side];
        if is_certain(0) || is_certain(1) || !records.iter().any(|record| record.align_is_inferred()) {
            findings.note(&whole, "align", aligns.map(|align| Value::Number(align.bytes().0.into())));
        }
        let (first_field, mut orders) = (findings.list.len(), None);
        let mut changes = 0;
        let pairs = pair_by_name([0, 1].map(|side| named_fields(tables[side], types[side])));
        // No old caller uses a new member of a union. Any change to its passing shows in the functions that pass it.
        let kept: HashSet<_> = pairs.iter().filter_map(|(_, [old, new])| old.and(*new)?.alternative).collect();
        let kept_unions: HashSet<_> = kept.iter().map(|alternative| alternative.0).collect();
        let has_same_layout = findings.list.is_empty();
        let is_new_alternative = |it: (TypeId, usize)| kept_unions.contains(&it.0) && !kept.contains(&it);
        for (name, fields) in pairs {
            if changes >= LISTED_CHANGES {
                findings.omissions.push("only its first differences are listed".to_owned());
                break;
            }
            let whole_name = (0..2).find_map(|side| Some(tables[side].names.text(fields[side]?.member.name?)));
            let (site, earlier) = (Site::at(whole_name.unwrap_or(name)), findings.list.len());
            if let [Some(old), Some(new)] = fields {
                self.fields([old, new], &site, findings);
                if old.byte_order != new.byte_order && old.shows_byte_order(tables[0]) {
                    orders = Some([old, new].map(|field| Value::Order(field.byte_order)));
                }
            } else {
                let describe =
                    |side: usize| fields[side].map(|it| Value::Field(tables[side].spell(it.member.ty), it.offset));
                let is_compatible =
                    has_same_layout && fields[1].and_then(|it| it.alternative).is_some_and(is_new_alternative);
                findings.push(&site, "field", [0, 1].map(describe), is_compatible);
            }
            changes += findings.list[earlier..].iter().filter(|it| matches!(it, Finding::Change(_))).count();
        }
        if let Some(orders) = orders {
            findings.note(&whole, "byte_order", orders);
            findings.list[first_field..].rotate_right(1);
        }
        self.classes(types, findings);
    }

    fn fields(&mut self, fields: [Named<'_>; 2], site: &Site, findings: &mut Findings) {
        let (tables, types) = (self.sides.map(|side| side.context.types()), fields.map(|field| field.member.ty));
        findings.note(site, "bit_offset", fields.map(|field| Value::Offset(field.offset)));
        let stands_in = |side: Interface<'_>, ty| side.exports.is_some_and(|exports| exports.stand_ins.contains(&ty));
        if stands_in(self.sides[0], types[0]) || stands_in(self.sides[1], types[1]) {
            findings
                .omissions
                .push(format!("`{}` is not compared: the debug information only declares its class", site.path));
            return;
        }
        // How much of a base's padding it keeps shows in the offsets of what follows it.
        if fields.iter().all(|field| field.member.role == FieldRole::Base) {
            return self.sized_values(
                [0, 1].map(|side| tables[side].complete_class(types[side])),
                Setting::VALUE,
                site,
                findings,
            );
        }
        findings.note(site, "bit_size", fields.map(|field| Value::Size(field.member.size)));
        if let [Some(old), Some(new)] = [0, 1].map(|side| fields[side].extension(tables[side])) {
            findings.note(site, "signed", [old, new].map(Value::Flag));
        }
        // Of a bit-field's type, only the sign and an enum's constants count.
        let is_enum = |side: usize| tables[side].enumeration(types[side]).is_some();
        if !fields.iter().all(|field| field.member.is_bit_field) || (is_enum(0) && is_enum(1)) {
            self.values(types, Setting::VALUE, site, findings);
        }
    }

    /// What a C++ class has besides its fields.
    fn classes(&mut self, types: [TypeId; 2], findings: &mut Findings) {
        let bases = [0, 1].map(|side| {
            let table = self.sides[side].context.types();
            table
                .virtual_bases_of(types[side])
                .iter()
                .map(|&base| (without_arguments(&table.spell(base)).to_owned(), base))
                .collect()
        });
        for (name, bases) in pair_by_name(bases) {
            match bases {
                [Some(old), Some(new)] => self.sized_values([old, new], Setting::VALUE, &Site::at(&name), findings),
                _ => findings.note(&Site::at(&name), "virtual_base", bases.map(|base| Value::Flag(base.is_some()))),
            }
        }
        let [Some(old), Some(new)] = [0, 1].map(|side| self.sides[side].exports?.virtual_functions.get(&types[side]))
        else {
            return;
        };
        for (_, functions) in pair_by_name([old, new].map(|all| all.iter().map(|it| (&it.symbol, it)).collect())) {
            let site = Site::at(functions.iter().flatten().next().map_or("", |function| &function.name));
            let slots = functions.map(|function| function.map(|it| Value::Number(it.slot.into())));
            if slots[0] != slots[1] {
                findings.push(&site, "vtable_slot", slots, false);
            }
            if let [Some(old), Some(new)] = functions.map(|function| function?.ty) {
                self.values([old, new], Setting::POINTEE, &site, findings);
            }
        }
    }

    pub(super) fn enums(&mut self, types: [TypeId; 2], findings: &mut Findings) {
        let sizes = [0, 1].map(|side| self.sides[side].context.types().size(types[side]).bits());
        findings.note(&Site::default(), "bit_size", sizes.map(Value::Size));
        for (name, constants) in pair_by_name([0, 1].map(|side| self.sides[side].constants(types[side]))) {
            compare_constants(name, constants, findings);
        }
    }
}

/// An enumerator's value, and the size of its enum.
#[derive(Clone, Copy)]
pub(super) struct Constant(pub i128, pub Bits);

impl Constant {
    /// Compilers disagree on whether an enum is signed, so in enums of one size only the bits count.
    pub fn is_same(self, other: Self) -> bool {
        let spare = if self.1 == other.1 { 128u64.saturating_sub(self.1.0).min(127) } else { 0 };
        self.0 << spare == other.0 << spare
    }
}

pub(super) fn compare_constants(name: &str, constants: [Option<Constant>; 2], findings: &mut Findings) {
    if !matches!(constants, [Some(old), Some(new)] if old.is_same(new)) {
        let values = constants.map(|constant| constant.map(|it| Value::Number(it.0)));
        findings.push(&Site::at(name), "enumerator", values, constants[0].is_none());
    }
}
