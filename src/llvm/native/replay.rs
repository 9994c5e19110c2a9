//! Builds a [`Listing`] in memory.

use super::{BlockRef, NativeBuilder, ValueRef};
use crate::error::{Result, bail};
use crate::ir_type::IrType;
use crate::llvm::{BlockId, Builder, Constant, Definition, Instruction, Listing, Op, ValueId};

impl NativeBuilder<'_> {
    /// Builds a listing at the insertion point, with `inputs` for its inputs in their order, and returns what became of
    /// each of `outputs`. It checks the inputs and the insertion point first, and builds nothing if it fails.
    pub fn replay(&mut self, listing: &Listing, inputs: &[ValueRef], outputs: &[ValueId]) -> Result<Vec<ValueRef>> {
        if !listing.input_blocks.is_empty() || !listing.additions.is_empty() {
            bail!(Unsupported, "labels, attributes and metadata that were given as text can only be printed");
        }
        let mut values = self.bind(listing, inputs)?;
        if !listing.allocas().is_empty() || !listing.instructions().is_empty() {
            let ends_block = |it: &Instruction| {
                matches!(it, Instruction::Op(_, Op::Jump { .. } | Op::Branch { .. } | Op::Return { .. }))
            };
            self.check_position(listing.instructions().iter().any(ends_block))?;
        }
        let value = |values: &[Option<ValueRef>], id: ValueId| values[id.0 as usize].expect("operands come first");
        for id in listing.values() {
            if let Definition::Constant(constant) = listing.definition(id) {
                values[id.0 as usize] = Some(self.constant(map_constant(constant, |part| value(&values, part))));
            }
        }
        let blocks: Vec<_> = listing.block_hints.iter().map(|hint| self.add_block(hint)).collect();
        let block = |id: BlockId| blocks[id.0 as usize];
        for instruction in listing.allocas().iter().chain(listing.instructions()) {
            match instruction {
                Instruction::Label(id) => self.enter_block(block(*id)),
                Instruction::Op(id, op) => {
                    values[id.0 as usize] = Some(self.append(map_op(op, |operand| value(&values, operand), block)));
                }
            }
        }
        Ok(outputs.iter().map(|&id| value(&values, id)).collect())
    }

    /// A place for each of a listing's values, with the inputs filled in.
    fn bind(&mut self, listing: &Listing, inputs: &[ValueRef]) -> Result<Vec<Option<ValueRef>>> {
        let is_input = |id: &ValueId| matches!(listing.definition(*id), Definition::Input(_));
        let (wanted, api) = (listing.values().filter(is_input).collect::<Vec<_>>(), self.api);
        if wanted.len() != inputs.len() {
            bail!(Invalid, "{} inputs are needed, and {} were given", wanted.len(), inputs.len());
        }
        let mut values = vec![None; listing.values().len()];
        for (number, (&id, &input)) in wanted.iter().zip(inputs).enumerate() {
            // An input that was never used has no type.
            let ty = Some(listing.type_of(id)).filter(|&ty| *ty != IrType::Void);
            self.check_value(input, ty, format_args!("input {number}"))?;
            values[id.0 as usize] = Some(input);
        }
        let mut is_constant = true;
        for id in listing.values() {
            if let Definition::Constant(constant) = listing.definition(id) {
                let is_fit = |part: ValueId| values[part.0 as usize].is_none_or(|input| api.IsConstant(input) != 0);
                map_constant(constant, |part| is_constant &= is_fit(part));
            }
        }
        if !is_constant {
            bail!(Invalid, "an input that goes into a constant is not a constant itself");
        }
        Ok(values)
    }
}

fn map_constant<V>(constant: &Constant<ValueId>, mut value: impl FnMut(ValueId) -> V) -> Constant<V> {
    match constant.clone() {
        Constant::Int(bits, number) => Constant::Int(bits, number),
        Constant::Float(format, bits) => Constant::Float(format, bits),
        Constant::Zero(ty) => Constant::Zero(ty),
        Constant::Poison(ty) => Constant::Poison(ty),
        Constant::Bytes(bytes) => Constant::Bytes(bytes),
        Constant::Aggregate(ty, parts) => Constant::Aggregate(ty, parts.into_iter().map(value).collect()),
        Constant::Offset(base, offset) => Constant::Offset(value(base), offset),
        Constant::Cast(cast, operand, to) => Constant::Cast(cast, value(operand), to),
    }
}

fn map_op(
    op: &Op<ValueId, BlockId>,
    v: impl Fn(ValueId) -> ValueRef,
    b: impl Fn(BlockId) -> BlockRef,
) -> Op<ValueRef, BlockRef> {
    use Op::*;
    match op.clone() {
        Alloca { ty, align } => Alloca { ty, align },
        AllocaIn { ty, align, space } => AllocaIn { ty, align, space },
        Load { ty, pointer, align, is_volatile } => Load { ty, pointer: v(pointer), align, is_volatile },
        Store { value, pointer, align, is_volatile } => {
            Store { value: v(value), pointer: v(pointer), align, is_volatile }
        }
        AtomicLoad { ty, pointer, align, is_volatile } => AtomicLoad { ty, pointer: v(pointer), align, is_volatile },
        AtomicStore { value, pointer, align, is_volatile } => {
            AtomicStore { value: v(value), pointer: v(pointer), align, is_volatile }
        }
        Offset { pointer, offset } => Offset { pointer: v(pointer), offset: v(offset) },
        Binary { operator, left, right } => Binary { operator, left: v(left), right: v(right) },
        Cast { cast, value, to } => Cast { cast, value: v(value), to },
        Compare { predicate, left, right } => Compare { predicate, left: v(left), right: v(right) },
        Select { condition, if_true, if_false } => {
            Select { condition: v(condition), if_true: v(if_true), if_false: v(if_false) }
        }
        Extract { aggregate, indices, ty } => Extract { aggregate: v(aggregate), indices, ty },
        Insert { aggregate, element, indices } => Insert { aggregate: v(aggregate), element: v(element), indices },
        ByteSwap { value } => ByteSwap { value: v(value) },
        Memcpy { to, to_align, from, from_align, size, is_volatile } => {
            Memcpy { to: v(to), to_align, from: v(from), from_align, size, is_volatile }
        }
        Call { callee, signature, arguments } => {
            Call { callee: v(callee), signature, arguments: arguments.into_iter().map(v).collect() }
        }
        Invoke { callee, signature, arguments, normal, unwind } => {
            let arguments = arguments.into_iter().map(&v).collect();
            Invoke { callee: v(callee), signature, arguments, normal: b(normal), unwind: b(unwind) }
        }
        Freeze { value } => Freeze { value: v(value) },
        Phi { incoming } => Phi { incoming: incoming.into_iter().map(|(value, from)| (v(value), b(from))).collect() },
        Jump { to } => Jump { to: b(to) },
        Branch { condition, if_true, if_false } => {
            Branch { condition: v(condition), if_true: b(if_true), if_false: b(if_false) }
        }
        Return { value } => Return { value: value.map(v) },
    }
}
