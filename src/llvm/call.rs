//! The caller's side of a call.

use super::{Address, Builder, Constant, Emitter, Op};
use crate::error::{Result, bail};
use crate::ir_type::IrType;
use crate::lower::{CallPlan, Indirect, IndirectKind, IrSignature, Passing, ValuePlan};
use crate::types::{Layout, TypeId};
use crate::units::Align;

/// A call whose arguments are ready: all that is missing is the `call` or `invoke` instruction.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outgoing<V> {
    /// The function type, the convention and the attributes to write on the instruction.
    pub signature: IrSignature,
    /// The IR arguments.
    pub arguments: Vec<V>,
    /// Where the result is wanted, unless it is `void`.
    result: Option<Address<V>>,
    /// Where the callee writes it, if that has to be somewhere else.
    detour: Option<Address<V>>,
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
        let outgoing = self.begin_call(plan, result, arguments)?;
        let (signature, arguments) = (outgoing.signature.clone(), outgoing.arguments.clone());
        let returned = self.builder.append(Op::Call { callee, signature, arguments });
        Ok(self.end_call(plan, &outgoing, returned))
    }

    /// The part of [`Self::call`] before the instruction, for a caller that writes its own: objects to IR arguments.
    pub fn begin_call(
        &mut self,
        plan: &CallPlan,
        result: Option<Address<B::Value>>,
        arguments: &[Address<B::Value>],
    ) -> Result<Outgoing<B::Value>> {
        if arguments.len() != plan.arguments.len() {
            bail!(Invalid, "the call takes {} arguments, and {} were given", plan.arguments.len(), arguments.len());
        }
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
            let is_unfit = result.is_some_and(|result| result.align < needed || result.is_volatile);
            if is_unfit && is_pinned {
                bail!(Invalid, "the result cannot be copied, so it needs memory aligned to {needed} and not volatile");
            }
            outgoing.detour = is_unfit.then(|| self.temporary(Layout { size, align }));
        }
        if !self.is_void(&plan.result) {
            outgoing.result = Some(result.unwrap_or_else(|| self.temporary(Layout { size, align })));
        }
        if let (Passing::Indirect(_), Some(memory)) = (&plan.result.passing, outgoing.detour.or(outgoing.result)) {
            outgoing.arguments.push(memory.pointer);
        }
        for (argument, &object) in plan.arguments.iter().zip(arguments) {
            outgoing.arguments.extend(self.pass_argument(argument, object));
        }
        Ok(outgoing)
    }

    /// The part of [`Self::call`] after the instruction, whose value is `returned`: the IR result to an object.
    pub fn end_call(
        &mut self,
        plan: &CallPlan,
        outgoing: &Outgoing<B::Value>,
        returned: B::Value,
    ) -> Option<Address<B::Value>> {
        let result = outgoing.result?;
        match (plan.result.pieces(), outgoing.detour) {
            (_, Some(detour)) => self.memcpy(result, detour, plan.result.layout.size),
            ([piece], _) => self.store_piece(piece, returned, result),
            (pieces, _) => {
                for (piece, index) in pieces.iter().zip(0..) {
                    let extract = Op::Extract { aggregate: returned, indices: vec![index], ty: piece.llvm_type() };
                    let value = self.builder.append(extract);
                    self.store_piece(piece, value, result);
                }
            }
        }
        Some(result)
    }

    /// The IR arguments for one object, with any padding before them.
    pub(super) fn pass_argument(&mut self, argument: &ValuePlan, object: Address<B::Value>) -> Vec<B::Value> {
        let mut values = Vec::new();
        if let Some(padding) = argument.padding {
            let filler = self.builder.constant(Constant::Poison(IrType::Int(padding.bits.into())));
            values.resize(padding.count.into(), filler);
        }
        values.extend(argument.pieces().iter().map(|piece| self.load_piece(piece, object)));
        if let Passing::Indirect(indirect) = argument.passing {
            let is_usable = match indirect.kind {
                IndirectKind::Object => true,
                IndirectKind::ByValue => object.align >= indirect.align && !object.is_volatile,
                IndirectKind::Copy | IndirectKind::Result => false,
            };
            let size = argument.layout.size;
            values.push(
                if is_usable {
                    object
                } else {
                    self.temporary_copy(object, size, self.given_align(argument, indirect))
                }
                .pointer,
            );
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

    pub(super) fn is_void(&self, value: &ValuePlan) -> bool {
        self.context.types().is_void(value.ty)
    }

    /// Whether a type is a C++ class whose bytes must not be copied.
    pub(super) fn is_pinned(&self, ty: TypeId) -> bool {
        self.context.is_pinned(ty)
    }
}
