//! The callee's side of a call: the prologue and the return.

use super::{Address, Builder, Constant, Emitter, Op};
use crate::error::{Result, bail};
use crate::ir_type::IrType;
use crate::lower::{CallPlan, IndirectKind, IrSignature, Passing, ValuePlan};
use crate::units::Align;

/// A function's parameters and result as objects, each with its type's alignment. The function may change them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Incoming<V> {
    /// The named parameters.
    pub arguments: Vec<Address<V>>,
    /// Where to build the result, unless it is `void`.
    pub result: Option<Address<V>>,
    /// The caller's memory for the result, if that is not aligned well enough to be `result`.
    unaligned_result: Option<Address<V>>,
}

/// A function returns the address of its result if that came in the argument memory, where LLVM does not see it.
fn returned_pointer<V>(plan: &CallPlan, memory: Option<Address<V>>) -> Option<V> {
    plan.result.memory_offset().and(memory).map(|memory| memory.pointer)
}

impl<B: Builder> Emitter<'_, B> {
    /// Turns all of a function's IR arguments into objects, and finds a place for its result.
    pub fn prologue(&mut self, plan: &CallPlan, ir_arguments: &[B::Value]) -> Result<Incoming<B::Value>> {
        self.check_ir_arguments(plan, ir_arguments)?;
        let named = plan.arguments[..plan.fixed_arguments].iter();
        let arguments = named.map(|argument| self.receive_argument(argument, ir_arguments)).collect::<Result<_>>()?;
        Ok(Incoming { arguments, ..self.place_result(plan, ir_arguments) })
    }

    /// Turns all of a function's IR arguments into an SSA value for each named parameter.
    pub fn prologue_with_values(&mut self, plan: &CallPlan, ir_arguments: &[B::Value]) -> Result<Vec<B::Value>> {
        self.receive_parameters(plan, ir_arguments, |_| false)
    }

    /// As [`Self::prologue_with_values`], but with the address of each parameter for which `is_object` holds.
    pub(crate) fn receive_parameters(
        &mut self,
        plan: &CallPlan,
        ir_arguments: &[B::Value],
        is_object: impl Fn(&ValuePlan) -> bool,
    ) -> Result<Vec<B::Value>> {
        self.check_ir_arguments(plan, ir_arguments)?;
        let named = &plan.arguments[..plan.fixed_arguments];
        let shapes = named.iter().map(|it| (!is_object(it)).then(|| self.value_shape(it.ty)).transpose());
        let shapes = shapes.collect::<Result<Vec<_>>>()?;
        let receive = |(argument, shape): (&ValuePlan, _)| {
            Ok(match shape {
                None => self.receive_argument(argument, ir_arguments)?.pointer,
                Some(shape) if let Some(given) = self.pointee(argument, ir_arguments) => self.load_value(&shape, given),
                Some(shape) => {
                    let own = ir_arguments.get(argument.first_ir_argument as usize..).unwrap_or_default();
                    self.join_value(argument, &shape, own)
                }
            })
        };
        named.iter().zip(shapes).map(receive).collect()
    }

    /// The part of a prologue that finds a place for the result.
    pub(crate) fn place_result(&mut self, plan: &CallPlan, ir_arguments: &[B::Value]) -> Incoming<B::Value> {
        let given = self.pointee(&plan.result, ir_arguments);
        let (result, unaligned_result) = match given {
            Some(given) if self.can_stay(&plan.result, given) => (Some(given), None),
            _ if self.is_void(&plan.result) => (None, None),
            _ => (Some(self.temporary(plan.result.layout)), given),
        };
        Incoming { arguments: Vec::new(), result, unaligned_result }
    }

    fn check_ir_arguments(&self, plan: &CallPlan, ir_arguments: &[B::Value]) -> Result<()> {
        self.check_registers_exist(plan)?;
        let count = IrSignature::new(self.context.types(), plan).fixed_parameters;
        if ir_arguments.len() != count {
            bail!(Invalid, "the function has {count} IR arguments, and {} were given", ir_arguments.len());
        }
        Ok(())
    }

    /// Returns the object that the function built at [`Incoming::result`]. This ends the block.
    pub fn epilogue(&mut self, plan: &CallPlan, incoming: &Incoming<B::Value>) {
        if let (Some(to), Some(from)) = (incoming.unaligned_result, incoming.result) {
            self.memcpy(to, from, plan.result.layout.size);
        }
        let value = incoming.result.and_then(|object| self.pass_result(plan, object));
        let value = value.or(returned_pointer(plan, incoming.unaligned_result.or(incoming.result)));
        self.builder.append(Op::Return { value });
    }

    /// Returns the object at `object`, in a function with these IR arguments. This ends the block.
    pub fn return_object(
        &mut self,
        plan: &CallPlan,
        ir_arguments: &[B::Value],
        object: Address<B::Value>,
    ) -> Result<()> {
        // An address that was loaded from the argument memory cannot be told from another, so it is trusted.
        let is_pinned = self.is_pinned(plan.result.ty);
        if is_pinned && plan.result.memory_offset().is_none() {
            bail!(Invalid, "the result cannot be copied: build it in place");
        }
        let unaligned_result = self.result_memory(plan, ir_arguments)?.filter(|_| !is_pinned);
        self.epilogue(plan, &Incoming { arguments: Vec::new(), result: Some(object), unaligned_result });
        Ok(())
    }

    /// Returns an SSA value, or for `void` none, in a function with these IR arguments. This ends the block.
    pub fn return_value(&mut self, plan: &CallPlan, ir_arguments: &[B::Value], value: Option<B::Value>) -> Result<()> {
        let (result, mut memory) = (&plan.result, None);
        let values = match (value, self.is_void(result)) {
            (None, true) => Vec::new(),
            (Some(value), false) => {
                let shape = self.value_shape(result.ty)?;
                memory = self.result_memory(plan, ir_arguments)?;
                if let Some(memory) = memory {
                    self.store_value(&shape, value, memory, &[]);
                }
                self.split_value(result, &shape, value)
            }
            (None, false) => bail!(Invalid, "the function has a result, and none was given"),
            (Some(_), true) => bail!(Invalid, "the function returns `void`, and a result was given"),
        };
        let value = self.gather_result(plan, &values).or(returned_pointer(plan, memory));
        self.builder.append(Op::Return { value });
        Ok(())
    }

    /// The caller's memory for a result that is indirect.
    fn result_memory(&mut self, plan: &CallPlan, ir_arguments: &[B::Value]) -> Result<Option<Address<B::Value>>> {
        let memory = self.pointee(&plan.result, ir_arguments);
        if memory.is_none() && matches!(plan.result.passing, Passing::Indirect(_)) {
            bail!(Invalid, "the result goes through an IR argument, which was not given");
        }
        Ok(memory)
    }

    /// One parameter as an object, from all of the function's IR arguments.
    pub(super) fn receive_argument(
        &mut self,
        argument: &ValuePlan,
        ir_arguments: &[B::Value],
    ) -> Result<Address<B::Value>> {
        let first = argument.first_ir_argument as usize;
        let end = first + argument.passing.ir_arguments() as usize;
        let Some(values) = ir_arguments.get(first..end) else {
            bail!(Invalid, "the parameter needs {end} IR arguments, and {} were given", ir_arguments.len());
        };
        Ok(match self.pointee(argument, ir_arguments) {
            Some(given) if self.can_stay(argument, given) => given,
            Some(given) => self.temporary_copy(given, argument.layout.size, argument.layout.align),
            None => {
                let object = self.temporary(argument.layout);
                argument.pieces().iter().zip(values).for_each(|(piece, &value)| self.store_piece(piece, value, object));
                object
            }
        })
    }

    /// The operand of `ret` for the result at `object`. A result that is ignored or indirect has none.
    pub(super) fn pass_result(&mut self, plan: &CallPlan, object: Address<B::Value>) -> Option<B::Value> {
        let values: Vec<_> = plan.result.pieces().iter().map(|piece| self.load_piece(piece, object)).collect();
        self.gather_result(plan, &values)
    }

    /// The operand of `ret`, from the IR values of the result's pieces.
    fn gather_result(&mut self, plan: &CallPlan, values: &[B::Value]) -> Option<B::Value> {
        if values.len() < 2 {
            return values.first().copied();
        }
        let empty = self.builder.constant(Constant::Poison(IrSignature::new(self.context.types(), plan).result.ty));
        Some(values.iter().zip(0..).fold(empty, |aggregate, (&element, index)| {
            self.builder.append(Op::Insert { aggregate, element, indices: vec![index] })
        }))
    }

    /// The memory that the caller gave for an indirect value.
    pub(super) fn pointee(&mut self, value: &ValuePlan, ir_arguments: &[B::Value]) -> Option<Address<B::Value>> {
        let Passing::Indirect(indirect) = value.passing else { return None };
        let types = self.context.types();
        let align = match indirect.kind {
            // LLVM may make no copy of nothing, and pass any address.
            IndirectKind::ByValue if value.layout.size.is_zero() => Align::ONE,
            IndirectKind::ByValue => indirect.align.min(types.target.calls.most_byval_align),
            IndirectKind::InAlloca => indirect.align,
            // Not every caller gives a copy more than its type's alignment.
            _ => self.trusted_align(value.ty, indirect.align.min(types.known_layout(types.canonical(value.ty)).align)),
        };
        let given = *ir_arguments.get(value.first_ir_argument as usize)?;
        let pointer = match self.memory_slot(value, Some(given)) {
            Some(slot) if indirect.kind == IndirectKind::InAlloca => slot.pointer,
            Some(slot) => self.load_as(IrType::POINTER, slot),
            None => self.change_space(given, indirect.address_space, 0),
        };
        Some(Address::new(pointer, align))
    }

    fn can_stay(&self, value: &ValuePlan, given: Address<B::Value>) -> bool {
        let is_read_only = matches!(value.passing, Passing::Indirect(indirect) if indirect.is_by_reference);
        (given.align >= value.layout.align && !is_read_only) || self.is_pinned(value.ty)
    }
}
