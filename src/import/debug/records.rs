//! Defines a record at its recorded offsets, and works out the sizes of its members, which formats leave unsaid.

use std::borrow::Cow;

use hashbrown::{HashMap, HashSet};

use super::build::{Builder, Built, Need};
use super::node::{Aggregate, Copying, EntryId, Field};
use super::overlaps::{number_variants, share_padding};
use super::walk::Lacking;
use crate::context::{Recorded, RecordedClass};
use crate::error::{Error, ErrorKind, Result, bail, error};
use crate::types::{
    BaseSpec, Builtin, ClassSpec, ExplicitRecord, FieldRole, Member, Name, RecordKind, Special, Type, TypeId,
    VirtualFunction,
};
use crate::units::{Align, Bits, ByteOrder, Bytes};

/// A record that is being defined.
struct Holder<'r> {
    ty: TypeId,
    aggregate: &'r Aggregate<'r>,
    /// The type of each field, or why it has none.
    parts: Vec<Result<Built>>,
}

impl Builder<'_, '_> {
    pub(super) fn define_record(
        &mut self,
        record: TypeId,
        id: EntryId,
        aggregate: &Aggregate<'_>,
        lacking: &Lacking<(EntryId, Need)>,
    ) -> Result<()> {
        let part =
            |ty| lacking.get(&(ty, Need::Layout)).cloned().map_or_else(|| Ok(self.part(Some(ty), Need::Layout)), Err);
        let bases: Vec<_> = aggregate.virtual_bases.iter().filter_map(|&base| Some(part(base).ok()?.ty)).collect();
        let holder =
            Holder { ty: record, aggregate, parts: aggregate.fields.iter().map(|field| part(field.ty)).collect() };
        let members = (0..aggregate.fields.len()).map(|index| self.member(&holder, index));
        let (mut members, mut names) =
            (members.collect::<Result<Vec<_>>>()?, HashMap::with_capacity(aggregate.fields.len()));
        let copying = self.copying(record, id, aggregate, &members)?;
        let size = aggregate.size.unwrap_or_else(|| self.cx.size_to_hold(&members, aggregate.align));
        self.warn_of_run_time_layout(&holder);
        // A class's own fields keep their names, if a base has the same.
        for is_base in [false, true] {
            for member in members.iter_mut().filter(|member| (member.role == FieldRole::Base) == is_base) {
                self.name_apart(member, &mut names)?;
            }
        }
        if !self.cx.types().is_union(record) {
            if aggregate.hides_variants {
                number_variants(&mut members);
            }
            share_padding(self.cx.types(), size, &mut members);
        }
        let orders: Vec<_> = holder.parts.iter().map(|part| part.as_ref().ok()?.byte_order).collect();
        let byte_order = orders.iter().find_map(|&order| order);
        for (member, own) in members.iter_mut().zip(orders) {
            if let Some(own) = own.or(self.fixed_byte_order(member.ty))
                && byte_order.is_some_and(|order| order != own)
            {
                *member = self.in_byte_order(*member, own)?;
            }
        }
        let is_fixed = aggregate.size.is_some() && aggregate.unplaced.is_empty();
        let is_described =
            is_fixed && copying == Copying::AsBytes && !members.iter().any(|member| self.is_opaque(member.ty));
        // All units share the record, so the options of any count.
        let is_moved = self.has_value_among(members.iter().map(|member| member.ty), self.moved_anywhere);
        let has_other_convention = self.digests.info.other_convention(id.unit).is_some();
        let by_address = copying == Copying::ByAddress;
        // C++'s rules cannot be checked against a record that is shown without one of its bases.
        let shown_bases = aggregate.fields.iter().filter(|field| field.role == FieldRole::Base).map(|field| field.ty);
        let shown_bases: HashSet<_> = shown_bases.chain(aggregate.virtual_bases.iter().copied()).collect();
        let declarations = self.digests.reader.declarations(id)?;
        let declarations = declarations
            .filter(|it| !it.is_order_unknown && it.bases.iter().all(|base| shown_bases.contains(&base.ty)));
        let (mut class_bases, mut entry_offsets, mut functions) = (Vec::new(), Vec::new(), Vec::new());
        if let Some(declarations) = &declarations {
            for base in &declarations.bases {
                // `void` stands for one that cannot be described, and is refused as a base.
                let ty = lacking
                    .get(&(base.ty, Need::Layout))
                    .map_or_else(|| self.part(Some(base.ty), Need::Layout).ty, |_| Builtin::Void.id());
                class_bases.push(BaseSpec { ty, is_virtual: base.is_virtual });
                entry_offsets.extend(base.is_virtual.then_some(base.entry_offset));
            }
            let declared = declarations.virtual_functions.iter();
            functions.extend(declared.map(|(signature, is_pure)| VirtualFunction { signature, is_pure: *is_pure }));
            for member in members.iter_mut().filter(|member| member.role == FieldRole::Data) {
                let name = member.name.map_or("", |name| self.cx.types().names.text(name));
                member.protection = declarations.protections.get(name).copied().unwrap_or_default();
            }
        }
        let is_marked = self.digests.info.format.producer(id.unit).marks_defaulted_members;
        let class = declarations.as_ref().map(|declared| RecordedClass {
            spec: ClassSpec {
                traits: declared.traits(Special::Provided),
                ..ClassSpec::deriving(&class_bases).with_virtual_functions(&functions)
            },
            least_traits: declared.traits(if is_marked { Special::Provided } else { Special::Defaulted }),
            entry_offsets: &entry_offsets,
        });
        let recorded = Recorded {
            class,
            spec: ExplicitRecord { align: aggregate.align, byte_order, by_address, ..ExplicitRecord::new(size) },
            virtual_bases: &bases,
            location: self.digests.reader.location(id),
            passing_is_unknown: has_other_convention || !(by_address || (is_described && !is_moved)),
        };
        // The error keeps its kind, so that one inconsistent record does not stop the import of the others.
        self.cx.define_recorded(record, recorded, &mut members).map_err(|error| match error.kind() {
            ErrorKind::Invalid => error!(Invalid, "{}", self.digests.reader.damage(id, &error.to_string())),
            _ => error,
        })
    }

    fn warn_of_run_time_layout(&mut self, Holder { ty, aggregate, .. }: &Holder<'_>) {
        if aggregate.size.is_none() {
            let name = self.cx.types().spell(*ty);
            self.cx.warn(error!(
                Incomplete,
                "the size of `{name}` is known only at run time, so it has the size that holds its fixed members"
            ));
        }
        for reason in &aggregate.unplaced {
            let name = self.cx.types().spell(*ty);
            self.cx.warn(reason.clone().within(format_args!("`{name}` is shown without a member")));
        }
    }

    fn member(&mut self, holder: &Holder<'_>, index: usize) -> Result<Member> {
        let field = &holder.aggregate.fields[index];
        let (mut role, mut name) = (field.role, field.name.as_deref().map(Cow::from));
        if let (FieldRole::Base, Ok(base)) = (role, &holder.parts[index]) {
            let spelling = self.cx.types().spell(self.cx.types().canonical(base.ty));
            name = Some(spelling.strip_prefix("struct ").unwrap_or(&spelling).to_owned().into());
        }
        let ty = match self.type_of_field(holder, index) {
            Ok(ty) if role == FieldRole::Discriminant && self.cx.types().is_integer(ty) => {
                self.discriminant(holder.ty, holder.aggregate, ty)?
            }
            Ok(ty) => ty,
            Err(reason) => {
                role = FieldRole::Data;
                self.stand_in(holder, index, &reason)?
            }
        };
        let is_nameless = name.is_none() && field.width.is_none() && self.cx.types().record(ty).is_none();
        let name = if is_nameless { Some("unnamed") } else { name.as_deref() };
        let member =
            self.cx.member(name.map(str::as_bytes), ty, field.width.filter(|_| self.cx.types().is_integer(ty)))?;
        let size = field.width.map_or_else(|| self.cx.types().layout(ty).map(|layout| layout.size.bits()), Ok)?;
        let member = Member { offset: field.offset, size, role, variant: field.variant, align: field.align, ..member };
        if holder.aggregate.may_end_in_slice && holder.aggregate.size.is_some_and(|all| member.end() > all.bits()) {
            return Ok(Member { ty: self.array_of(ty, None, size)?, size: Bits::ZERO, ..member });
        }
        Ok(member)
    }

    /// An error says why the field cannot have its own type.
    fn type_of_field(&self, holder: &Holder<'_>, index: usize) -> Result<TypeId> {
        let (built, types) = (holder.parts[index].clone()?, self.cx.types());
        let size = types.layout(built.ty)?.size.bits();
        if built.is_missing {
            bail!(Incomplete, "`{}` is not defined", types.spell(built.ty));
        }
        if let Some(width) = holder.aggregate.fields[index].width.filter(|_| !types.is_integer(built.ty)) {
            types.check_bit_size(built.ty, width)?;
        }
        if built.is_variable
            && let Some(room) = self.room_for(holder, index)
            && (size > room || types.body(built.ty).is_none_or(|body| body.has_flexible_array))
        {
            bail!(Unsupported, "the size of `{}` is known only at run time", types.spell(built.ty));
        }
        Ok(built.ty)
    }

    /// The type of a parameter or a result. The table would make an array a pointer, so one goes in a record.
    pub(super) fn as_value(&mut self, ty: TypeId) -> Result<TypeId> {
        if !matches!(self.cx.types().get(ty), Type::Array { .. }) {
            return Ok(ty);
        }
        self.shared(("value", ty), |cx| {
            let (wrapper, size) = (cx.add_record(RecordKind::Struct, None)?, cx.types().size(ty));
            let mut members = [Member { size: size.bits(), ..cx.member(Some(b"value"), ty, None)? }];
            let spec = ExplicitRecord::new(size);
            let recorded = Recorded { spec, class: None, virtual_bases: &[], location: None, passing_is_unknown: true };
            cx.define_recorded(wrapper, recorded, &mut members)?;
            Ok(wrapper)
        })
    }

    /// GCC's `scalar_storage_order` leaves pointers and vectors in the target's order.
    fn fixed_byte_order(&self, ty: TypeId) -> Option<ByteOrder> {
        let element = self.cx.types().get(self.cx.types().base_element(ty));
        matches!(element, Type::Pointer(..) | Type::Vector { .. }).then(|| self.cx.target().byte_order())
    }

    /// A record has one byte order, so a member with the other goes in an anonymous record of its own.
    fn in_byte_order(&mut self, member: Member, order: ByteOrder) -> Result<Member> {
        let wrapper = self.cx.add_record(RecordKind::Struct, None)?;
        let spec = ExplicitRecord { byte_order: Some(order), ..ExplicitRecord::new(member.size.bytes_up()) };
        let inner = Member { offset: Bits::ZERO, variant: 0, ..member };
        self.cx.define_explicit_from(wrapper, &spec, &[inner], |_, &inner| Ok(inner))?;
        Ok(Member { name: None, ty: wrapper, is_bit_field: false, ..member })
    }

    /// The bits from a field up to the next one, or to the end. `None` if that end is known only at run time.
    fn room_for(&self, Holder { ty, aggregate, parts }: &Holder<'_>, index: usize) -> Option<Bits> {
        let (types, field) = (self.cx.types(), &aggregate.fields[index]);
        // Of the members at one offset only one has data: one that is known to, or else the last.
        let takes_over = |other: usize| match &parts[other] {
            Ok(built) if !built.is_missing && types.try_layout(built.ty).is_some() => {
                !aggregate.hides_variants && other != index && !types.data_size(built.ty).is_zero()
            }
            _ => other > index,
        };
        let follows = |&(number, other): &(usize, &Field<'_>)| {
            let is_beside = other.variant == field.variant || other.variant == 0 || field.variant == 0;
            is_beside && (other.offset > field.offset || (other.offset == field.offset && takes_over(number)))
        };
        let next = aggregate.fields.iter().enumerate().filter(follows).map(|(_, other)| other.offset).min();
        let end = next.filter(|_| !types.is_union(*ty)).or(aggregate.size.map(|size| size.bits()))?;
        Some(end.max(field.offset) - field.offset)
    }

    /// The type of a field that cannot have its own: its bits if their number is recorded, or else all that it has room for.
    fn stand_in(&mut self, holder: &Holder<'_>, index: usize, reason: &Error) -> Result<TypeId> {
        let (field, record) = (&holder.aggregate.fields[index], self.cx.types().spell(holder.ty));
        let (name, reason) = (field.name.as_deref().unwrap_or("unnamed"), reason.message());
        if let Some(width) = field.width {
            self.cx.warn(error!(Incomplete, "`{name}` in `{record}` is shown as its {width} bits: {reason}"));
            let size = width.bytes_up();
            return match self.integer(Bytes(size.0.next_power_of_two()), false) {
                Some(bits) => self.alias(&format!("({width} bits)"), bits, None),
                None => self.opaque(&format!("({size} bytes)"), size, Align::ONE),
            };
        }
        let class = holder.parts[index].as_ref().ok().filter(|built| built.is_missing);
        let class = class.map(|class| self.cx.types().spell(class.ty));
        self.cx.warn(match &class {
            Some(class) => error!(
                Incomplete,
                "`{record}` holds `{class}`, for which the debug information has no one definition, so it is shown as the \
                 bytes up to the next member; -fstandalone-debug (clang) or -femit-class-debug-always (GCC) describes it"
            ),
            None => error!(Incomplete, "`{name}` in `{record}` is shown as the bytes up to the next member: {reason}"),
        });
        let Some(size) = self.room_for(holder, index).map(Bits::bytes_down) else {
            return self.array_of(Builtin::UnsignedChar.id(), None, Bits(8));
        };
        let name = match &class {
            Some(class) => {
                let tag = ["struct ", "union ", "enum "].iter().find_map(|keyword| class.strip_prefix(keyword));
                format!("{} (undefined, up to {size} bytes)", tag.unwrap_or(class))
            }
            None => format!("(up to {size} bytes)"),
        };
        let bytes = self.opaque(&name, size, Align::ONE)?;
        self.shared(("stand-in", bytes), |_| Ok(bytes))
    }

    /// An enum whose constants name the variants that they select.
    fn discriminant(&mut self, record: TypeId, aggregate: &Aggregate<'_>, integer: TypeId) -> Result<TypeId> {
        let named =
            |&(index, value): &(usize, i128)| Some((aggregate.fields[index].name.as_deref()?.to_owned(), value));
        let constants: Vec<_> = aggregate.selectors.iter().filter_map(named).collect();
        let types = self.cx.types();
        let name = format!("{}::discriminant", types.naming(record).map_or("", |naming| types.names.text(naming.tag)));
        let Some(integer) = self.integer(types.size(integer), types.integer_traits(integer).is_some_and(|it| it.1))
        else {
            return Ok(integer);
        };
        self.define_enum(Some(&name), 0, integer, None, &constants)
    }

    /// Adds `~2` and so on to a name that an earlier member has, as the locals of a coroutine can.
    fn name_apart(&mut self, member: &mut Member, uses: &mut HashMap<Name, usize>) -> Result<()> {
        let Some(original) = member.name else { return Ok(()) };
        let mut name = original;
        while uses.contains_key(&name) {
            let number = uses.entry(original).and_modify(|number| *number += 1).or_default();
            name = self.cx.intern(&format!("{}~{number}", self.cx.types().names.text(original)))?;
        }
        uses.insert(name, 1);
        member.name = Some(name);
        Ok(())
    }
}
