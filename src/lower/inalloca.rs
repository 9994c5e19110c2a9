//! `inalloca`: a call that builds a C++ class among its stack arguments has all of those in one struct.

use super::plan::{ArgumentMemory, CallPlan, Indirect, IndirectKind, Passing, ValuePlan};
use crate::abi::{Classifier, Mode, Operand, PlacedCall, within_position};
use crate::error::Result;
use crate::ir_type::IrType;
use crate::sorting::sort_by_number;
use crate::units::{Align, Bytes};

const SLOT: Align = Align::of(4);

/// Moves each value that is on the stack, or whose address is, into the struct, if the call needs one.
pub(super) fn gather(cx: &Classifier<'_>, call: &PlacedCall, plan: &mut CallPlan) -> Result<()> {
    if !call.arguments.iter().any(|argument| argument.is_pinned && argument.placed.mode == Mode::Memory) {
        return Ok(());
    }
    let (values, mut slots) = ([&mut plan.result].into_iter().chain(&mut plan.arguments), Vec::new());
    for (position, (operand, value)) in call.operands().zip(values).enumerate() {
        let slot = move_in(cx, operand, value).map_err(|error| within_position(error, position))?;
        slots.extend(slot);
    }
    sort_by_number(&mut slots, |(offset, ..)| offset.0);
    let (mut elements, mut size) = (Vec::new(), Bytes::ZERO);
    for (offset, own_size, ty) in slots {
        size = offset + own_size.align_up(SLOT);
        elements.push(ty);
        elements.extend((!own_size.is_aligned(SLOT)).then(|| IrType::bytes(size - offset - own_size)));
    }
    let llvm_type = IrType::Struct { is_packed: true, elements };
    plan.argument_memory = Some(Box::new(ArgumentMemory { size, llvm_type }));
    Ok(())
}

/// The offset, the size and the type of a value's slot, if it has one.
fn move_in(cx: &Classifier<'_>, operand: &Operand, value: &mut ValuePlan) -> Result<Option<(Bytes, Bytes, IrType)>> {
    let placed = &operand.placed;
    if placed.is_undefined || !operand.is_named {
        return Err(
            cx.refuse(&placed.value, "it has no known place beside a C++ class that is built among the arguments")
        );
    }
    let Some(offset) = placed.stack_offset() else { return Ok(None) };
    let whole = Indirect {
        kind: IndirectKind::InAlloca,
        align: SLOT,
        in_register: false,
        address_space: 0,
        is_by_reference: false,
        memory_offset: Some(offset),
    };
    let (indirect, size, ty) = match value.passing {
        Passing::Indirect(own) if placed.mode == Mode::Address => {
            (Indirect { memory_offset: Some(offset), ..own }, cx.pointer().size, IrType::POINTER)
        }
        _ if let [only] = cx.types.members_of(value.ty)
            && cx.types.is_member_pointer(value.ty) =>
        {
            (whole, value.layout.size, IrType::in_memory(cx.types, only.ty))
        }
        _ => (whole, value.layout.size, IrType::in_memory(cx.types, value.ty)),
    };
    value.passing = Passing::Indirect(indirect);
    Ok(Some((offset, size, ty)))
}
