//! The caller's side of a call.

use super::value::ValueShape;
use super::{Address, Builder, Constant, Emitter, Op, Operand};
use crate::error::{Result, bail};
use crate::ir_type::IrType;
use crate::lower::{CallPlan, Indirect, IndirectKind, IrConvention, IrSignature, Passing, Piece, ValuePlan};
use crate::types::{Layout, TypeId};
use crate::units::Align;

/// One call, over values `V` and blocks `B`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct CallSite<'a, V, B> {
    /// The plan, which has the types of any arguments for `...`.
    pub plan: &'a CallPlan,
    /// A function, or a pointer to one.
    pub callee: V,
    /// The named arguments, then those for `...` before C's promotions. The call leaves objects as they are.
    pub arguments: &'a [Operand<V>],
    /// How the result is wanted.
    pub destination: Destination<V>,
    /// A block with a landing pad, which makes the call an `invoke`. The emitter then goes on in a new block.
    pub unwind: Option<B>,
    /// The caller's `alloca inalloca`, if the plan has an [`ArgumentMemory`](crate::ArgumentMemory).
    pub argument_memory: Option<V>,
}

impl<'a, V, B> CallSite<'a, V, B> {
    /// A plain call whose result is a value.
    pub fn new(plan: &'a CallPlan, callee: V, arguments: &'a [Operand<V>]) -> Self {
        Self { plan, callee, arguments, destination: Destination::Value, unwind: None, argument_memory: None }
    }

    /// Says how the result is wanted.
    pub fn returning(self, destination: Destination<V>) -> Self {
        Self { destination, ..self }
    }

    /// Gives the `alloca inalloca` in which the caller has built each class that cannot be copied, at its
    /// [`ValuePlan::memory_offset`]. The call stores the other arguments there.
    pub fn with_argument_memory(self, memory: V) -> Self {
        Self { argument_memory: Some(memory), ..self }
    }

    /// Makes it an `invoke`.
    pub fn unwinding_to(self, block: B) -> Self {
        Self { unwind: Some(block), ..self }
    }
}

/// How the result of a call is wanted.
#[derive(Clone, Copy, Debug)]
pub enum Destination<V> {
    /// As an SSA value.
    Value,
    /// In a new temporary.
    Temporary,
    /// In this object. The callee may build its result in place, so it must have no other way to reach the object: for
    /// `x = f(&x)`, take a value or a temporary. The object may be one of the arguments.
    Object(Address<V>),
}

/// A call that was built.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Called<V> {
    /// The `call` or the `invoke`.
    pub instruction: V,
    /// The result in the form that was asked for, unless it is `void`.
    pub result: Option<Operand<V>>,
    /// For the result and each argument, if it travels as the IR value that it is.
    attribute_indices: Vec<Option<u32>>,
}

impl<V: Copy> Called<V> {
    /// The result, if it is a value.
    pub fn value(&self) -> Option<V> {
        if let Some(Operand::Value(value)) = self.result { Some(value) } else { None }
    }

    /// The result, if it is an object.
    pub fn object(&self) -> Option<Address<V>> {
        if let Some(Operand::Object(address)) = self.result { Some(address) } else { None }
    }

    /// The index at which the instruction takes the attributes of a C value. Both count as LLVM-C does: 0 is the result,
    /// the arguments are from 1, and `u32::MAX` is the function. A value that is converted on its way has none, since
    /// what `noundef` or `nonnull` says of it is not true of its pieces.
    pub fn attribute_index(&self, position: u32) -> Result<u32> {
        match self.attribute_indices.get(position as usize) {
            _ if position == u32::MAX => Ok(position),
            Some(Some(index)) => Ok(*index),
            Some(None) => bail!(Unsupported, "the value at position {position} does not cross the call as itself"),
            None => bail!(OutOfRange, "the call has no argument {position}"),
        }
    }
}

/// A call whose arguments are ready: all that is missing is the `call` or `invoke` instruction.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outgoing<V> {
    /// The function type, the convention and the attributes to write on the instruction.
    pub signature: IrSignature,
    /// The IR arguments.
    pub arguments: Vec<V>,
    /// The memory for the result, if it needs any.
    result: Option<Address<V>>,
    /// Where the callee writes it, if that has to be somewhere else.
    detour: Option<Address<V>>,
}

fn in_memory<V>(result: Option<Address<V>>) -> Destination<V> {
    result.map_or(Destination::Temporary, Destination::Object)
}

impl<B: Builder> Emitter<'_, B> {
    /// Calls `callee`, a function or a pointer to one, with the objects at `arguments`. It leaves them as they are.
    ///
    /// Returns the address of the result, unless that is `void`. This is `result` if one is given, and else a new
    /// temporary. The callee may build its result in place, so give no `result` that it can reach in another way: for
    /// `x = f(&x)`, give `None` and copy afterwards. `result` may be one of `arguments`.
    pub fn call(
        &mut self,
        plan: &CallPlan,
        callee: B::Value,
        result: Option<Address<B::Value>>,
        arguments: &[Address<B::Value>],
    ) -> Result<Option<Address<B::Value>>> {
        let arguments: Vec<_> = arguments.iter().copied().map(Operand::Object).collect();
        let site = CallSite::new(plan, callee, &arguments).returning(in_memory(result));
        Ok(self.call_site(site)?.object())
    }

    /// Calls `callee` with SSA values, and gives the result as one. Records are first-class values of their LLVM types.
    pub fn call_with_values(
        &mut self,
        plan: &CallPlan,
        callee: B::Value,
        arguments: &[B::Value],
    ) -> Result<Called<B::Value>> {
        let arguments: Vec<_> = arguments.iter().copied().map(Operand::Value).collect();
        self.call_site(CallSite::new(plan, callee, &arguments))
    }

    /// Builds a `call` or an `invoke` in which each argument, and the result, is a value or an object.
    pub fn call_site(&mut self, site: CallSite<'_, B::Value, B::Block>) -> Result<Called<B::Value>> {
        let CallSite { plan, callee, destination, .. } = site;
        if self.context.target().signs_pointers() && !self.builder.is_symbol(callee) {
            bail!(
                Unsupported,
                "on arm64e a call through a pointer needs pointer authentication: write that call yourself"
            );
        }
        let is_value = matches!(destination, Destination::Value) && !self.is_void(&plan.result);
        let shape = is_value.then(|| self.value_shape(plan.result.ty)).transpose()?;
        let outgoing = self.prepare(plan, destination, site.arguments, site.argument_memory)?;
        let (signature, arguments) = (outgoing.signature.clone(), outgoing.arguments.clone());
        let instruction = match site.unwind {
            None => self.builder.append(Op::Call { callee, signature, arguments }),
            Some(unwind) => {
                let normal = self.builder.add_block("returned");
                let invoke = self.builder.append(Op::Invoke { callee, signature, arguments, normal, unwind });
                self.builder.enter_block(normal);
                invoke
            }
        };
        let result = match (shape, outgoing.result) {
            (None, _) => self.end_call(plan, &outgoing, instruction).map(Operand::Object),
            (Some(shape), Some(memory)) => Some(Operand::Value(self.load_value(&shape, memory))),
            (Some(shape), None) => {
                let values = self.result_pieces(plan, instruction);
                Some(Operand::Value(self.join_value(&plan.result, &shape, &values)))
            }
        };
        Ok(Called { instruction, result, attribute_indices: self.attribute_indices(plan) })
    }

    fn attribute_indices(&self, plan: &CallPlan) -> Vec<Option<u32>> {
        let is_itself = |value: &ValuePlan| match value.pieces() {
            [piece] => self.context.llvm_value_type(value.ty).is_ok_and(|ty| ty == piece.llvm_type()),
            _ => false,
        };
        let arguments = plan.arguments.iter().map(|value| is_itself(value).then_some(value.first_ir_argument + 1));
        [is_itself(&plan.result).then_some(0)].into_iter().chain(arguments).collect()
    }

    /// The part of [`Self::call`] before the instruction, for a caller that writes its own: objects to IR arguments.
    pub fn begin_call(
        &mut self,
        plan: &CallPlan,
        result: Option<Address<B::Value>>,
        arguments: &[Address<B::Value>],
    ) -> Result<Outgoing<B::Value>> {
        let arguments: Vec<_> = arguments.iter().copied().map(Operand::Object).collect();
        self.prepare(plan, in_memory(result), &arguments, None)
    }

    fn prepare(
        &mut self,
        plan: &CallPlan,
        destination: Destination<B::Value>,
        arguments: &[Operand<B::Value>],
        argument_memory: Option<B::Value>,
    ) -> Result<Outgoing<B::Value>> {
        self.check_registers_exist(plan)?;
        match (plan.argument_memory(), argument_memory) {
            (Some(_), None) => {
                bail!(Unsupported, "a C++ class is built among the arguments: give their `inalloca` memory")
            }
            (None, Some(_)) => bail!(Invalid, "the call has no use for `inalloca` memory"),
            _ => {}
        }
        if arguments.len() != plan.arguments.len() {
            bail!(Invalid, "the call takes {} arguments, and {} were given", plan.arguments.len(), arguments.len());
        }
        if matches!(plan.convention, IrConvention::PtxKernel | IrConvention::AmdgpuKernel) {
            bail!(Invalid, "a kernel is launched by the host, and cannot be called");
        }
        let shapes = plan.arguments.iter().zip(arguments).map(|(argument, operand)| {
            matches!(operand, Operand::Value(_)).then(|| self.value_shape(argument.ty)).transpose()
        });
        let shapes = shapes.collect::<Result<Vec<_>>>()?;
        let result = if let Destination::Object(address) = destination { Some(address) } else { None };
        let signature = self.context.llvm_signature(plan);
        let mut outgoing = Outgoing { signature, arguments: Vec::new(), result: None, detour: None };
        let Layout { size, mut align } = plan.result.layout;
        if let Passing::Indirect(indirect) = plan.result.passing {
            align = align.max(self.given_align(&plan.result, indirect));
            let is_pinned = self.is_pinned(plan.result.ty);
            let needed = if is_pinned {
                self.trusted_align(plan.result.ty, indirect.align)
            } else {
                self.given_align(&plan.result, indirect)
            };
            let is_unfit = result.is_some_and(|result| {
                result.align < needed || result.is_volatile || (indirect.address_space != 0 && !is_pinned)
            });
            if is_unfit && is_pinned {
                bail!(Invalid, "the result cannot be copied, so it needs memory aligned to {needed} and not volatile");
            }
            outgoing.detour = is_unfit.then(|| self.temporary(Layout { size, align }));
        }
        let is_indirect = matches!(plan.result.passing, Passing::Indirect(_));
        if !self.is_void(&plan.result) && (is_indirect || !matches!(destination, Destination::Value)) {
            outgoing.result = Some(result.unwrap_or_else(|| self.temporary(Layout { size, align })));
        }
        for ((argument, &operand), shape) in plan.arguments.iter().zip(arguments).zip(&shapes) {
            if let Some(slot) = self.memory_slot(argument, argument_memory) {
                self.pass_in_memory(argument, operand, shape.as_ref(), slot);
                continue;
            }
            outgoing.arguments.extend(match operand {
                Operand::Object(object) => self.pass_argument(argument, object),
                Operand::Value(value) => self.pass_value(argument, shape.as_ref().expect("a value has one"), value),
            });
        }
        if let (Passing::Indirect(indirect), Some(memory)) = (&plan.result.passing, outgoing.detour.or(outgoing.result))
        {
            let pointer = self.change_space(memory.pointer, 0, indirect.address_space);
            match self.memory_slot(&plan.result, argument_memory) {
                Some(slot) => self.store_at(pointer, slot),
                None => outgoing.arguments.insert(plan.result.first_ir_argument as usize, pointer),
            }
        }
        outgoing.arguments.extend(argument_memory);
        Ok(outgoing)
    }

    /// Where a value or its address lies in the argument memory, if it does.
    pub(super) fn memory_slot(&mut self, value: &ValuePlan, memory: Option<B::Value>) -> Option<Address<B::Value>> {
        Some(self.offset(Address::new(memory?, Align::of(4)), value.memory_offset()?))
    }

    fn pass_in_memory(
        &mut self,
        argument: &ValuePlan,
        operand: Operand<B::Value>,
        shape: Option<&ValueShape>,
        slot: Address<B::Value>,
    ) {
        let is_whole = matches!(argument.passing, Passing::Indirect(Indirect { kind: IndirectKind::InAlloca, .. }));
        let pointer = match (operand, shape) {
            (Operand::Value(value), Some(shape)) if is_whole => return self.store_value(shape, value, slot, &[]),
            (Operand::Value(value), shape) => self.pass_value(argument, shape.expect("a value has one"), value),
            // The caller has built it there.
            _ if is_whole && self.is_pinned(argument.ty) => return,
            (Operand::Object(object), _) if is_whole => return self.memcpy(slot, object, argument.layout.size),
            (Operand::Object(object), _) => self.pass_argument(argument, object),
        };
        self.store_at(pointer[0], slot);
    }

    /// The part of [`Self::call`] after the instruction, whose value is `returned`: the IR result to an object.
    pub fn end_call(
        &mut self,
        plan: &CallPlan,
        outgoing: &Outgoing<B::Value>,
        returned: B::Value,
    ) -> Option<Address<B::Value>> {
        let result = outgoing.result?;
        if let Some(detour) = outgoing.detour {
            self.memcpy(result, detour, plan.result.layout.size);
        }
        for (piece, value) in plan.result.pieces().iter().zip(self.result_pieces(plan, returned)) {
            self.store_piece(piece, value, result);
        }
        Some(result)
    }

    /// The IR value of each of the result's pieces, from the instruction's.
    fn result_pieces(&mut self, plan: &CallPlan, returned: B::Value) -> Vec<B::Value> {
        let pieces = plan.result.pieces();
        if pieces.len() == 1 {
            return vec![returned];
        }
        let extract = |(piece, index): (&Piece, u32)| {
            self.builder.append(Op::Extract { aggregate: returned, indices: vec![index], ty: piece.llvm_type() })
        };
        pieces.iter().zip(0..).map(extract).collect()
    }

    fn padding_before(&mut self, argument: &ValuePlan) -> Vec<B::Value> {
        let Some(padding) = argument.padding else { return Vec::new() };
        vec![self.builder.constant(Constant::Poison(IrType::Int(padding.bits.into()))); padding.count.into()]
    }

    /// The IR arguments for one value, with any padding before them.
    fn pass_value(&mut self, argument: &ValuePlan, shape: &ValueShape, value: B::Value) -> Vec<B::Value> {
        let mut values = self.padding_before(argument);
        values.extend(self.split_value(argument, shape, value));
        if let Passing::Indirect(indirect) = argument.passing {
            let copy = self.temporary(Layout { align: self.given_align(argument, indirect), ..argument.layout });
            self.store_value(shape, value, copy, &[]);
            values.push(self.change_space(copy.pointer, 0, indirect.address_space));
        }
        values
    }

    /// The IR arguments for one object, with any padding before them.
    pub(super) fn pass_argument(&mut self, argument: &ValuePlan, object: Address<B::Value>) -> Vec<B::Value> {
        let mut values = self.padding_before(argument);
        values.extend(argument.pieces().iter().map(|piece| self.load_piece(piece, object)));
        if let Passing::Indirect(indirect) = argument.passing {
            let is_usable = match indirect.kind {
                IndirectKind::Object => true,
                IndirectKind::ByValue => {
                    object.align >= indirect.align && !object.is_volatile && indirect.address_space == 0
                }
                IndirectKind::Copy | IndirectKind::Result | IndirectKind::InAlloca => false,
            };
            let size = argument.layout.size;
            let align = self.given_align(argument, indirect);
            let passed = if is_usable { object } else { self.temporary_copy(object, size, align) };
            values.push(self.change_space(passed.pointer, 0, indirect.address_space));
        }
        values
    }

    /// How much of `align` someone else's object of a type is known to have.
    pub(super) fn trusted_align(&self, ty: TypeId, align: Align) -> Align {
        self.context.types().trusted_align(ty, align)
    }

    /// GCC's callees can count on a type's alignment, though its callers give less.
    fn given_align(&self, value: &ValuePlan, indirect: Indirect) -> Align {
        let types = self.context.types();
        match indirect.kind {
            IndirectKind::ByValue => indirect.align,
            _ => indirect.align.max(types.known_layout(types.canonical(value.ty)).align),
        }
    }

    /// Without SSE, LLVM silently puts on the stack what `vectorcall` has in registers.
    pub(super) fn check_registers_exist(&self, plan: &CallPlan) -> Result<()> {
        if plan.convention == IrConvention::X86Vectorcall && self.context.target().vector_unit().is_none() {
            bail!(Unsupported, "code for `vectorcall` needs SSE2: give the target that vector unit");
        }
        Ok(())
    }

    pub(super) fn is_void(&self, value: &ValuePlan) -> bool {
        self.context.types().is_void(value.ty)
    }

    /// Whether a type is a C++ class whose bytes must not be copied.
    pub(super) fn is_pinned(&self, ty: TypeId) -> bool {
        self.context.is_pinned(ty)
    }
}
