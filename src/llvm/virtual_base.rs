//! Finding a virtual base at run time.

use super::{Address, Builder, Emitter, Op};
use crate::error::Result;
use crate::ir_type::IrType;
use crate::types::{BaseLookup, TypeId};
use crate::units::Align;

impl<B: Builder> Emitter<'_, B> {
    /// Finds the virtual base `base` in an object of `class`, which may itself be a base of another and must not be null.
    /// What is there has the type that [`Context::base_type`](crate::Context::base_type) gives for `base`.
    pub fn virtual_base(
        &mut self,
        class: TypeId,
        base: TypeId,
        object: Address<B::Value>,
    ) -> Result<Address<B::Value>> {
        let placed = self.context.class(class)?.virtual_base(base)?;
        let BaseLookup { pointer_offset, entry_offset, entry_size } = placed.lookup.expect("the base is virtual");
        let (index_bits, entry_bits) = (self.index_bits(), entry_size.bits().0 as u32);
        let pointer = self.offset(object, pointer_offset);
        let table = self.load_as(IrType::POINTER, Address { is_volatile: false, ..pointer });
        let step = self.int(index_bits, i128::from(entry_offset).cast_unsigned());
        let entry = self.builder.append(Op::Offset { pointer: table, offset: step });
        let distance = self.load_as(IrType::Int(entry_bits), Address::new(entry, Align::of(entry_size.0)));
        let offset = self.resize(distance, entry_bits, index_bits, true);
        // A class that is packed, or an object that is misaligned, may have its bases misaligned too.
        let own = self.context.access_align(self.context.base_type(placed.ty)?)?;
        let align = own.min(object.align).at(placed.offset);
        Ok(Address { pointer: self.builder.append(Op::Offset { pointer: pointer.pointer, offset }), align, ..object })
    }
}
