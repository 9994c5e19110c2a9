//! What all ABIs share: the order of the values, C's promotions, and C++ classes that cannot be copied.

use super::allocation::{Mode, Placed};
use super::classes::PINNED;
use super::placement::{Placement, ValuePlacement};
use super::rules::{Abi, Frame, Selected};
use super::va_list::Fetch;
use super::value::{Classifier, Kind, Value};
use super::vectorcall::Vectorcall;
use super::{
    aarch64, aix, amdgcn, apcs, arm, arm64ec, avr, bpf, hexagon, i386, loongarch, m68k, mips, msp430, nvptx, powerpc32,
    powerpc64, riscv, s390x, sparc32, sparc64, wasm, win64, x86_64, xtensa,
};
use crate::error::{Error, Result, bail};
use crate::target::CallRules;
use crate::types::{Builtin, Convention, Layout, Signature, Type, TypeId};
use crate::units::{Align, Bytes};

/// A call whose values all have their places.
pub(crate) struct PlacedCall {
    pub selected: Selected,
    pub result: Operand,
    pub arguments: Vec<Operand>,
    /// The first argument is `this`, and comes before the address of the result.
    pub has_this_first: bool,
    frame: Frame,
}

/// The result or an argument of a call.
pub(crate) struct Operand {
    /// The type in the source.
    pub ty: TypeId,
    pub layout: Layout,
    /// It is not for `...`. Without a prototype, every argument is promoted and then placed as a named one.
    pub is_named: bool,
    /// It is in memory by a rule of C++.
    pub is_pinned: bool,
    pub promotion: Option<Promotion>,
    pub placed: Placed,
}

/// What an argument becomes where no parameter gives it a type.
#[derive(Clone, Copy)]
pub(crate) struct Promotion {
    pub from: Value,
    pub to: Value,
}

/// Where `va_arg` finds a value, and what it finds there.
pub(crate) struct PlacedVaArg {
    pub layout: Layout,
    pub promotion: Option<Promotion>,
    /// The value, its promotion or its address.
    pub fetched: Value,
    pub fetch: Fetch,
}

impl Classifier<'_> {
    fn with_abi<T>(self, selected: Selected, parameters: &[TypeId], work: impl FnOnce(&mut dyn Abi) -> T) -> T {
        use CallRules::*;
        let abi: &mut dyn Abi = match selected.rules {
            Win64 if selected.convention == Convention::Vectorcall => {
                &mut Vectorcall::new(self, win64::Win64::new(self, selected), parameters)
            }
            I386 if selected.convention == Convention::Vectorcall => {
                &mut Vectorcall::new(self, i386::I386::new(self, selected), parameters)
            }
            SystemV => &mut x86_64::SystemV::new(self, selected),
            Win64 => &mut win64::Win64::new(self, selected),
            I386 => &mut i386::I386::new(self, selected),
            WindowsArm64 if selected.is_variadic && self.facts().variadics_follow_x64 => {
                &mut arm64ec::Arm64EcVariadic::new(self, selected)
            }
            Aapcs64 | AppleArm64 | WindowsArm64 => &mut aarch64::AArch64::new(self, selected),
            Aapcs32 => &mut arm::Arm::new(self, selected),
            Apcs => &mut apcs::Apcs::new(self),
            Aix => &mut aix::Aix::new(self, selected),
            RiscV => &mut riscv::RiscV::new(self, &riscv::RISC_V),
            LoongArch => &mut riscv::RiscV::new(self, &loongarch::LOONGARCH),
            PowerPcElfV1 | PowerPcElfV2 => &mut powerpc64::PowerPc64::new(self, selected),
            PowerPc32 => &mut powerpc32::PowerPc32::new(self, selected),
            SystemZ => &mut s390x::SystemZ::new(self),
            Sparc64 => &mut sparc64::Sparc64::new(self),
            Wasm => &mut wasm::Wasm(self),
            Avr => &mut avr::Avr::new(self, selected),
            MipsO32 => &mut mips::O32::new(self, selected),
            MipsN64 => &mut mips::N64::new(self),
            Sparc32 => &mut sparc32::Sparc32::new(self),
            M68k => &mut m68k::M68k::new(self),
            Hexagon => &mut hexagon::Hexagon::new(self),
            Xtensa => &mut xtensa::Xtensa::new(self),
            Msp430 => &mut msp430::Msp430::new(self, selected),
            Bpf => &mut bpf::Bpf::new(self, selected),
            Nvptx => &mut nvptx::Nvptx(self),
            Amdgcn => &mut amdgcn::Amdgcn::new(self, selected),
        };
        work(abi)
    }

    /// Places the values of a function, or with `extra` those of one call of it.
    pub fn place(&self, selected: Selected, signature: &Signature<'_>, extra: &[TypeId]) -> Result<PlacedCall> {
        if !extra.is_empty() && signature.is_prototype && !signature.is_variadic {
            bail!(Invalid, "the function is not variadic, so a call cannot have more arguments");
        }
        self.check_convention(selected.convention, signature)?;
        self.with_abi(selected, signature.parameters, |abi| {
            let place_argument = |abi: &mut dyn Abi, (index, &ty): (usize, _)| {
                let is_extra = index >= signature.parameters.len();
                let argument = self.place_argument(abi, ty, is_extra, !(is_extra && signature.is_prototype));
                argument.map_err(|error| within_position(error, index + 1))
            };
            let (mut waiting, has_this_first) =
                (signature.parameters.iter().chain(extra).enumerate(), self.has_this_first(signature));
            let mut arguments = Vec::with_capacity(signature.parameters.len() + extra.len());
            if has_this_first && let Some(this) = waiting.next() {
                arguments.push(place_argument(abi, this)?);
            }
            let result =
                self.place_result(abi, signature.result, has_this_first).map_err(|error| within_position(error, 0))?;
            for argument in waiting {
                arguments.push(place_argument(abi, argument)?);
            }
            let call = PlacedCall { selected, result, arguments, has_this_first, frame: abi.frame() };
            self.check_operands(abi, &call).map(|()| call)
        })
    }

    /// Refuses the values that an ABI has no rule for, and the classes that it is in doubt about.
    fn check_operands(&self, abi: &dyn Abi, call: &PlacedCall) -> Result<()> {
        for (position, operand) in call.operands().enumerate().skip(call.has_this_first.into()) {
            let doubt = || {
                let class = self.types.class(operand.ty).map(|_| self.value(operand.ty))?;
                abi.doubt_about_class(&class, position == 0, operand.is_pinned)
                    .or_else(|| self.doubt_about_parts(&class))
            };
            if let Some(why) = abi.refusal(&operand.placed).or_else(doubt) {
                return Err(within_position(self.refuse(&self.value(operand.ty), why), position));
            }
        }
        Ok(())
    }

    fn place_result(&self, abi: &mut dyn Abi, ty: TypeId, follows_this: bool) -> Result<Operand> {
        let operand =
            |layout, is_pinned, placed| Operand { ty, layout, is_named: true, is_pinned, promotion: None, placed };
        if self.types.is_void(self.types.check(ty)?) {
            let layout = Layout { size: Bytes::ZERO, align: Align::ONE };
            return Ok(operand(layout, false, Placed::new(&Value::VOID, Mode::Ignored, "there is no value")));
        }
        let (layout, value) = self.checked(ty)?;
        if let Some(reason) = self.why_result_in_memory(&value, follows_this) {
            return Ok(operand(layout, true, pinned(abi.pinned_result(&value, reason))));
        }
        let mut placed = abi.result(&value);
        if value.size.is_zero() && self.quirks().temporaries_are_aligned_as_the_stack {
            placed.align = Align::ONE;
        }
        Ok(operand(layout, false, placed))
    }

    fn place_argument(&self, abi: &mut dyn Abi, ty: TypeId, is_extra: bool, is_named: bool) -> Result<Operand> {
        let (layout, mut value) = self.checked(ty)?;
        let mut promotion = None;
        if is_extra {
            value = self.value(self.types.non_atomic(ty));
            promotion = self.promotion(abi, &value, is_named);
        }
        let is_pinned = self.is_pinned(&value);
        let placed = match promotion {
            _ if is_pinned => abi.pinned_argument(&value).unwrap_or_else(|| {
                Placed::by_address(&value, abi.argument(&self.pointer(), is_named), value.align, PINNED)
            }),
            Some(promotion) => abi.argument(&promotion.to, is_named),
            None => abi.argument(&value, is_named),
        };
        Ok(Operand { ty, layout, is_named, is_pinned, promotion, placed })
    }

    /// Where a variadic function of this convention finds an argument to which the caller gave the type `ty`.
    pub fn place_va_arg(&self, ty: TypeId, convention: Convention) -> Result<PlacedVaArg> {
        let selected = self.select(&Signature { convention, ..Signature::new(Builtin::Void.id(), &[]).variadic() })?;
        let (layout, _) = self.checked(ty)?;
        let value = self.value(self.types.non_atomic(ty));
        let is_by_address =
            self.is_pinned(&value) && self.with_abi(selected, &[], |abi| abi.pinned_argument(&value).is_none());
        if self.is_pinned(&value) && !is_by_address {
            return Err(self.refuse(&value, "it is built among the arguments, and cannot be copied out of them"));
        }
        self.with_abi(selected, &[], |abi| {
            let promotion = self.promotion(abi, &value, false);
            let passed = if is_by_address { self.pointer() } else { promotion.map_or(value, |promotion| promotion.to) };
            let mut fetch = abi.va_arg(&passed);
            if let Some(why) = fetch.undefined {
                return Err(self.refuse(&value, why));
            }
            if is_by_address {
                (fetch.is_indirect, fetch.copy_align) = (true, value.align);
            }
            Ok(PlacedVaArg {
                layout,
                promotion,
                fetched: if fetch.is_indirect { self.pointer() } else { passed },
                fetch,
            })
        })
    }

    /// Checks that a type from outside can cross a call.
    fn checked(&self, ty: TypeId) -> Result<(Layout, Value)> {
        let types = self.types;
        let layout = types.layout(types.check_whole(ty)?)?;
        types.check_passing_is_known(ty)?;
        let value = self.value(ty);
        match types.get(ty) {
            Type::Array { .. } => bail!(Invalid, "`{}` is an array: pass a pointer", types.spell(ty)),
            Type::Atomic(plain) if matches!(types.get(plain), Type::Vector { .. }) && value.is_atomic => {
                Err(self.refuse(&value, "no ABI says how an atomic vector travels"))
            }
            _ => Ok((layout, value)),
        }
    }

    /// C17 6.5.2.2: narrow integers become `int`, and `float` becomes `double`.
    fn promotion(&self, abi: &dyn Abi, value: &Value, is_named: bool) -> Option<Promotion> {
        let to = match value.kind {
            Kind::Integer { is_bit_int: false, .. } if value.size < self.types.facts().int => Builtin::Int,
            _ if matches!(self.types.get(value.ty), Type::Builtin(Builtin::Float | Builtin::Fp16)) => Builtin::Double,
            _ if !is_named && abi.widens_to_double(value) => Builtin::Double,
            _ => return None,
        };
        Some(Promotion { from: *value, to: self.value(to.id()) })
    }
}

/// The object itself always has its type's alignment.
fn pinned(result: Placed) -> Placed {
    let (value, reason) = (result.value, result.reason);
    Placed::by_address(&value, result, value.align, reason)
}

/// Position 0 is the result, and the arguments count from 1.
pub(crate) fn within_position(error: Error, position: usize) -> Error {
    if position == 0 { error.within("the result") } else { error.within(format_args!("argument {position}")) }
}

impl PlacedCall {
    /// The result, then the arguments.
    pub fn operands(&self) -> impl Iterator<Item = &Operand> {
        [&self.result].into_iter().chain(&self.arguments)
    }

    /// Fails if some value has no place in any ABI.
    pub fn placement(&self, cx: &Classifier<'_>) -> Result<Placement> {
        let Frame { stack, callee_pops, variadic_register, returned_address, undefined } = self.frame;
        if let Some(why) = undefined.or(self.selected.why_undefined()) {
            bail!(Unsupported, "{why}");
        }
        if let Some((position, Operand { placed, .. })) =
            self.operands().enumerate().find(|each| each.1.placed.is_undefined)
        {
            return Err(within_position(cx.refuse(&placed.value, placed.reason), position));
        }
        Ok(Placement {
            result: self.result.placement(),
            arguments: self.arguments.iter().map(Operand::placement).collect(),
            stack_size: stack.end,
            stack_align: stack.align,
            callee_pops,
            variadic_register,
            returned_address: returned_address
                .filter(|_| self.result.placed.mode == Mode::Address && !self.selected.preserves_result_register()),
        })
    }
}

impl Operand {
    fn placement(&self) -> ValuePlacement {
        let (ty, layout) = match self.promotion {
            Some(Promotion { to, .. }) => (to.ty, Layout { size: to.size, align: to.align }),
            None => (self.ty, self.layout),
        };
        let mut locations = self.placed.locations.to_vec();
        locations.retain(|location| !location.size.is_zero() || location.address_align.is_some());
        ValuePlacement { ty, layout, locations, reason: self.placed.reason }
    }
}
