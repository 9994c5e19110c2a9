//! Whole functions that reach each field of a record.

use super::{Address, Builder, Emitter, Listing, Location, Module, Op, ValueId};
use crate::access::{Place, ValueKind, push_field_name};
use crate::call::{IrAttribute, IrConvention, IrParameter, IrSignature};
use crate::error::{ErrorKind, Result};
use crate::ir_type::{self, IrType};
use crate::types::{Type, TypeId};

const ATTRIBUTES: &str = "alwaysinline nounwind";

/// Emits a function's work on a place, given its last argument, and returns its result.
type Body<'a> = dyn Fn(&mut Emitter<'_, Listing>, Location<'_, ValueId>, ValueId) -> Result<Option<ValueId>> + 'a;

fn plain(ty: IrType) -> IrParameter {
    IrParameter { ty, attributes: Vec::new() }
}

fn signature(result: IrParameter, parameters: Vec<IrParameter>) -> IrSignature {
    IrSignature {
        convention: IrConvention::C,
        result,
        fixed_parameters: parameters.len(),
        parameters,
        is_variadic: false,
    }
}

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
        let (context, types) = (self.context, &self.context.types);
        let (align, name) = (context.record(record)?.layout().align, ir_type::record_name(types, record));
        let two_pointers = signature(plain(IrType::Void), vec![plain(IrType::POINTER); 2]);
        self.define(&format!("{name}.copy"), &two_pointers, ATTRIBUTES, |emitter, arguments| {
            emitter.copy(record, Address::new(arguments[0], align), Address::new(arguments[1], align))?;
            emitter.builder.append(Op::Return { value: None });
            Ok(())
        })?;
        self.add_type(record)?;
        for (field, place) in context.tables().field_places(record)? {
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
        let (void, pointer) = (|| plain(IrType::Void), || plain(IrType::POINTER));
        let (align, own_align) = (context.layout(record)?.align, context.layout(ty)?.align);
        let index = plain(IrType::int_of_size(context.target().pointer_size()));
        let count = place.run_time_strides().len();
        let mut define = |job: &str, result, extra: Option<IrParameter>, body: &Body<'_>| {
            let parameters =
                [pointer()].into_iter().chain(std::iter::repeat_n(index.clone(), count)).chain(extra).collect();
            let defined = self.define(
                &format!("{name}.{job}"),
                &signature(result, parameters),
                ATTRIBUTES,
                |emitter, arguments| {
                    let at = Location::new(Address::new(arguments[0], align), place).indexed(&arguments[1..=count]);
                    let value = body(emitter, at, arguments[arguments.len() - 1])?;
                    emitter.builder.append(Op::Return { value });
                    Ok(())
                },
            );
            // An atomic aggregate, or a huge one in the middle of a byte, has no such function.
            defined.or_else(|error| {
                if matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::Limit) { Ok(()) } else { Err(error) }
            })
        };
        if place.is_addressable(context) {
            define("address", pointer(), None, &|emitter, at, _| Ok(Some(emitter.address(at)?.pointer)))?;
        }
        if place.bit_size.is_zero() {
            return Ok(());
        }
        if place.access.kind == ValueKind::Aggregate {
            define("get", void(), Some(pointer()), &|emitter, at, to| {
                emitter.copy_from(at, Address::new(to, own_align)).map(|()| None)
            })?;
            return define("set", void(), Some(pointer()), &|emitter, at, from| {
                emitter.copy_to(at, Address::new(from, own_align)).map(|()| None)
            });
        }
        let mut value = plain(place.llvm_value_type(context)?);
        if let IrType::Int(..32) = value.ty {
            value.attributes.push(IrAttribute::Flag(if place.access.is_signed() { "signext" } else { "zeroext" }));
        }
        define("get", value.clone(), None, &|emitter, at, _| emitter.load(at).map(Some))?;
        define("set", void(), Some(value), &|emitter, at, value| emitter.store(at, value).map(|()| None))
    }
}
