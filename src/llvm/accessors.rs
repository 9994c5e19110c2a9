//! Whole functions that reach each field of a record.

use super::{Address, Builder, Emitter, Listing, Location, Module, Op, ValueId};
use crate::access::{Place, ValueKind, push_field_name};
use crate::error::{ErrorKind, Result, bail};
use crate::ir_type::{self, IrType};
use crate::limits;
use crate::lower::{IrAttribute, IrSignature};
use crate::types::{Type, TypeId};

const ATTRIBUTES: &str = "alwaysinline nounwind";

/// Emits a function's work on a place, given its last argument, and returns its result.
type Body<'a> = dyn Fn(&mut Emitter<'_, Listing>, Location<'_, ValueId>, ValueId) -> Result<Option<ValueId>> + 'a;

impl Module<'_> {
    /// Defines inlinable functions for a record whose LLVM name is `R`, and for each field `f` that it can name:
    ///
    /// | Function | For |
    /// |---|---|
    /// | `void @R.copy(ptr to, ptr from)` | the record |
    /// | `ptr @R.f.address(ptr object)` | a field that has an address |
    /// | `T @R.f.get(ptr object)`, `void @R.f.set(ptr object, T value)` | a scalar |
    /// | `void @R.f.get(ptr object, ptr to)`, `void @R.f.set(ptr object, ptr from)` | an aggregate |
    ///
    /// An array's elements have the same as `R.f[]`, with an index for each dimension after `object`.
    pub fn add_accessors(&mut self, record: TypeId) -> Result<()> {
        let (context, types) = (self.context, self.context.types());
        let align = context.access_align(context.record(record)?.ty())?;
        let name = ir_type::record_name(types, record);
        let two_pointers = IrSignature::plain(IrType::Void, [IrType::POINTER; 2]);
        self.define(&format!("{name}.copy"), &two_pointers, ATTRIBUTES, |emitter, arguments| {
            emitter.copy(record, Address::new(arguments[0], align), Address::new(arguments[1], align))?;
            emitter.builder.append(Op::Return { value: None });
            Ok(())
        })?;
        self.add_type(record)?;
        for (field, place) in context.tables().field_places(record)? {
            if self.body.len() > limits::ACCESSOR_BYTES {
                let (name, limit) = (types.spell(record), limits::ACCESSOR_BYTES >> 20);
                bail!(Limit, "the accessors of `{name}` take the module past the limit of {limit} MiB");
            }
            let mut path = String::new();
            push_field_name(&mut path, types.names.text(field));
            self.add_place(&format!("{name}.{path}"), record, &place)?;
            let mut ty = place.ty;
            while let Some(Type::Array { element, .. }) = ty.map(|ty| types.get(ty)) {
                path += "[]";
                ty = Some(element);
            }
            if ty != place.ty {
                self.add_place(&format!("{name}.{path}"), record, &context.locate(record, &path)?)?;
            }
        }
        Ok(())
    }

    fn add_place(&mut self, name: &str, record: TypeId, place: &Place) -> Result<()> {
        let (context, ty) = (self.context, place.ty.expect("a path leads to a member"));
        let (align, own_align) = (context.access_align(record)?, context.access_align(ty)?);
        let indices = vec![IrType::int_of_size(context.target().pointer_size()); place.run_time_strides().len()];
        let tag = if self.has_tbaa { self.metadata.tbaa_tag(context, record, place)? } else { None };
        let mut define = |job: &str, result: IrType, last: Option<IrType>, body: &Body<'_>| {
            let mut signature =
                IrSignature::plain(result, [IrType::POINTER].into_iter().chain(indices.clone()).chain(last));
            // With these, C can call the accessors of narrow integers too.
            for narrow in signature.parameters.iter_mut().chain([&mut signature.result]) {
                let extension = if place.access.is_signed() { "signext" } else { "zeroext" };
                narrow
                    .attributes
                    .extend(matches!(narrow.ty, IrType::Int(..32)).then_some(IrAttribute::Flag(extension)));
            }
            let defined = self.define(&format!("{name}.{job}"), &signature, ATTRIBUTES, |emitter, arguments| {
                let at = Location::new(Address::new(arguments[0], align), place).indexed(&arguments[1..=indices.len()]);
                let value = body(emitter, at, arguments[arguments.len() - 1])?;
                if let (Some(tag), &[access]) = (tag, &emitter.take_accesses()[..]) {
                    emitter.builder.add_metadata(access, &format!("!tbaa {tag}"));
                }
                emitter.builder.append(Op::Return { value });
                Ok(())
            });
            match defined {
                // An atomic aggregate, or a huge one in the middle of a byte, has no such function.
                Err(error) if matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::Limit) => Ok(()),
                defined => defined,
            }
        };
        if place.is_addressable(context) {
            define("address", IrType::POINTER, None, &|emitter, at, _| Ok(Some(emitter.address(at)?.pointer)))?;
        }
        if place.bit_size.is_zero() {
            return Ok(());
        }
        if place.access.kind == ValueKind::Aggregate {
            let own = |pointer| Address::new(pointer, own_align);
            define("get", IrType::Void, Some(IrType::POINTER), &|emitter, at, to| {
                emitter.copy_from(at, own(to)).map(|()| None)
            })?;
            return define("set", IrType::Void, Some(IrType::POINTER), &|emitter, at, from| {
                emitter.copy_to(at, own(from)).map(|()| None)
            });
        }
        let value = place.llvm_value_type(context)?;
        define("get", value.clone(), None, &|emitter, at, _| emitter.load(at).map(Some))?;
        define("set", IrType::Void, Some(value), &|emitter, at, value| emitter.store(at, value).map(|()| None))
    }
}
