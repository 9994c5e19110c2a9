//! Fetches a variadic argument. LLVM's own `va_arg` instruction is right only for some scalars on some targets.

use super::{Address, Builder, Cast, Emitter, Op, Operator, Predicate};
use crate::abi::{RegisterDemand, SavedPart, StackSlot};
use crate::error::{Result, bail};
use crate::ir_type::IrType;
use crate::lower::VaArgPlan;
use crate::types::Layout;
use crate::units::Align;

fn counter_bits(demand: &RegisterDemand) -> u32 {
    demand.counter_size.bits().0 as u32
}

impl<B: Builder> Emitter<'_, B> {
    /// Takes the next argument from the `va_list` object at `list`, and returns the address of an object that holds it.
    pub fn va_arg(&mut self, plan: &VaArgPlan, list: Address<B::Value>) -> Address<B::Value> {
        let Some(stack) = &plan.stack else { return self.temporary(plan.layout) };
        let is_object = !plan.is_indirect && plan.promotion.is_none();
        let (room, Layout { size, align }) = (if is_object { plan.layout } else { plan.fetched }, plan.fetched);
        let fetched = self.temporary(Layout { size: size.max(room.size), align: align.max(room.align) });
        match self.has_room(&plan.registers, list) {
            Some((condition, counters)) => {
                let [if_true, if_false, done] =
                    ["registers", "stack", "fetched"].map(|hint| self.builder.add_block(hint));
                self.builder.append(Op::Branch { condition, if_true, if_false });
                self.builder.enter_block(if_true);
                for (demand, counter) in plan.registers.iter().zip(counters.iter().copied()) {
                    self.take_registers(demand, counter, list, plan.list.align, fetched);
                }
                self.builder.append(Op::Jump { to: done });
                self.builder.enter_block(if_false);
                for (demand, counter) in plan.registers.iter().zip(counters) {
                    self.give_up_registers(demand, counter, list);
                }
                self.take_slot(stack, list, fetched);
                self.builder.append(Op::Jump { to: done });
                self.builder.enter_block(done);
            }
            None => self.take_slot(stack, list, fetched),
        }
        if let Some(piece) = &plan.promotion {
            let (promoted, object) = (self.load_as(piece.llvm_type(), fetched), self.temporary(plan.layout));
            self.store_piece(piece, promoted, object);
            return object;
        }
        if plan.is_indirect {
            let align = self.trusted_align(plan.ty, plan.layout.align.min(plan.copy_align));
            return Address::new(self.load_as(IrType::POINTER, fetched), align);
        }
        fetched
    }

    /// As [`Self::va_arg`], into the object at `to`.
    pub fn va_arg_into(&mut self, plan: &VaArgPlan, list: Address<B::Value>, to: Address<B::Value>) -> Result<()> {
        if self.is_pinned(plan.ty) {
            bail!(Invalid, "the argument cannot be copied: use it where it is");
        }
        let fetched = self.va_arg(plan, list);
        self.memcpy(to, fetched, plan.layout.size);
        Ok(())
    }

    /// As [`Self::va_arg`], as an SSA value.
    pub fn va_arg_value(&mut self, plan: &VaArgPlan, list: Address<B::Value>) -> Result<B::Value> {
        let shape = self.value_shape(plan.ty)?;
        let fetched = self.va_arg(plan, list);
        Ok(self.load_value(&shape, fetched))
    }

    /// Whether every class has registers left, and each one's rounded counter. `None` if no register is asked for.
    fn has_room(&mut self, demands: &[RegisterDemand], list: Address<B::Value>) -> Option<(B::Value, Vec<B::Value>)> {
        let (mut all_fit, mut counters) = (None, Vec::new());
        for demand in demands {
            let (bits, place) = (counter_bits(demand), self.offset(list, demand.counter_offset));
            let mut counter = self.load_as(IrType::Int(bits), place);
            if demand.round_to > 1 {
                counter = self.with_constant(Operator::Add, counter, bits, demand.round_to as u128 - 1);
                counter = self.with_constant(Operator::And, counter, bits, -demand.round_to as u128);
            }
            let (predicate, limit) = if demand.is_address {
                let place = self.offset(list, demand.area_offset);
                let end = self.load_as(IrType::Int(bits), place);
                (Predicate::Ule, self.with_constant(Operator::Add, end, bits, demand.limit as u128))
            } else {
                (Predicate::Sle, self.int(bits, demand.limit as u128))
            };
            let fits = self.builder.append(Op::Compare { predicate, left: counter, right: limit });
            all_fit = Some(all_fit.map_or(fits, |others| self.binary(Operator::And, others, fits)));
            counters.push(counter);
        }
        Some((all_fit?, counters))
    }

    fn take_registers(
        &mut self,
        demand: &RegisterDemand,
        counter: B::Value,
        list: Address<B::Value>,
        register_align: Align,
        fetched: Address<B::Value>,
    ) {
        let saved = match demand.is_address {
            true => self.cast(Cast::IntToPtr, counter, IrType::POINTER),
            false => self.saved_register(demand, counter, list),
        };
        self.gather(&demand.parts, Address::new(saved, register_align), fetched);
        let next = self.with_constant(Operator::Add, counter, counter_bits(demand), demand.step as u128);
        self.set_counter(demand, next, list);
    }

    fn saved_register(&mut self, demand: &RegisterDemand, counter: B::Value, list: Address<B::Value>) -> B::Value {
        let (bits, index_bits) = (counter_bits(demand), self.index_bits());
        let place = self.offset(list, demand.area_offset);
        let (pointer, mut offset) =
            (self.load_as(IrType::POINTER, place), self.resize(counter, bits, index_bits, true));
        if demand.scale != 1 {
            offset = self.with_constant(Operator::Mul, offset, index_bits, demand.scale as u128);
        }
        self.builder.append(Op::Offset { pointer, offset })
    }

    fn give_up_registers(&mut self, demand: &RegisterDemand, counter: B::Value, list: Address<B::Value>) {
        if demand.is_address {
            self.set_counter(demand, counter, list);
        } else if let Some(exhausted) = demand.exhausted {
            let exhausted = self.int(counter_bits(demand), exhausted as u128);
            self.set_counter(demand, exhausted, list);
        }
    }

    fn set_counter(&mut self, demand: &RegisterDemand, value: B::Value, list: Address<B::Value>) {
        let place = self.offset(list, demand.counter_offset);
        self.store_at(value, place);
    }

    fn take_slot(&mut self, stack: &StackSlot, list: Address<B::Value>, fetched: Address<B::Value>) {
        let (place, bits) = (self.offset(list, stack.pointer_offset), self.index_bits());
        let mut pointer = self.load_as(IrType::POINTER, place);
        if let Some(align) = stack.round_to {
            // A step from the pointer keeps its provenance, which `inttoptr` would lose.
            let (zero, address) = (self.int(bits, 0), self.cast(Cast::PtrToInt, pointer, IrType::Int(bits)));
            let negated = self.binary(Operator::Sub, zero, address);
            let offset = self.with_constant(Operator::And, negated, bits, (align.bytes().0 - 1).into());
            pointer = self.builder.append(Op::Offset { pointer, offset });
        }
        let slot = Address::new(pointer, stack.align);
        self.gather(&stack.parts, slot, fetched);
        let next = self.offset(slot, stack.size);
        self.store_at(next.pointer, place);
    }

    fn gather(&mut self, parts: &[SavedPart], saved: Address<B::Value>, fetched: Address<B::Value>) {
        for part in parts.iter().filter(|part| !part.size.is_zero()) {
            let (to, from) = (self.offset(fetched, part.offset), self.offset(saved, part.source));
            self.memcpy(to, from, part.size);
        }
    }
}
