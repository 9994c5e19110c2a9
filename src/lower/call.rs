//! What all signatures share: the convention, the numbers of the IR arguments, promotions and symbols.

use super::plain::Plain;
use super::plan::{CallPlan, Conversion, IndirectKind, IrConvention, Passing, Piece, VaArgPlan, ValuePlan};
use super::route::{Route, Spelling};
use super::vectorcall::Vectorcall;
use super::{
    aarch64, aix, amdgcn, apcs, arm, arm64ec, avr, bpf, hexagon, i386, inalloca, m68k, mips, msp430, nvptx, powerpc32,
    powerpc64, riscv, s390x, sparc32, sparc64, wasm, win64, x86_64,
};
use crate::abi::{Classifier, Kind, Mode, Operand, PlacedCall, Promotion, within_position};
use crate::error::{Result, bail};
use crate::target::{CallRules, FloatAbi};
use crate::types::{Convention, Layout, Signature, TypeId};
use crate::units::Bytes;

/// Writes a call whose values have their places.
pub(crate) fn call_plan(cx: Classifier<'_>, call: &PlacedCall) -> Result<CallPlan> {
    use CallRules::*;
    let (selected, convention) = (call.selected, ir_convention(&cx, call)?);
    let spelling: &mut dyn Spelling = match selected.rules {
        Win64 if convention == IrConvention::X86Vectorcall => {
            &mut Vectorcall { cx, base: win64::Win64 { cx, selected } }
        }
        I386 if convention == IrConvention::X86Vectorcall => {
            &mut Vectorcall { cx, base: i386::I386::new(cx, selected, convention) }
        }
        SystemV => &mut x86_64::SystemV { cx, selected },
        Win64 => &mut win64::Win64 { cx, selected },
        I386 => &mut i386::I386::new(cx, selected, convention),
        WindowsArm64 if selected.is_variadic && cx.facts().variadics_follow_x64 => {
            &mut arm64ec::Arm64EcVariadic { cx, selected }
        }
        Aapcs64 | AppleArm64 | WindowsArm64 => &mut aarch64::AArch64 { cx, selected },
        Aapcs32 => &mut arm::Arm::new(cx),
        Apcs => &mut apcs::Apcs(cx),
        Aix => &mut aix::Aix(cx),
        RiscV | LoongArch => &mut riscv::RiscV(cx),
        PowerPcElfV1 | PowerPcElfV2 => &mut powerpc64::PowerPc64(cx),
        PowerPc32 => &mut powerpc32::PowerPc32(cx),
        SystemZ => &mut s390x::SystemZ(cx),
        Sparc64 => &mut sparc64::Sparc64::new(cx),
        Wasm => &mut wasm::Wasm(cx),
        Avr => &mut avr::Avr::new(cx, selected),
        MipsO32 | MipsN64 => &mut mips::Mips(cx),
        Sparc32 => &mut sparc32::Sparc32(Plain(cx)),
        M68k => &mut m68k::M68k(Plain(cx)),
        Hexagon => &mut hexagon::Hexagon(Plain(cx)),
        Xtensa => &mut Plain(cx),
        Msp430 => &mut msp430::Msp430(Plain(cx)),
        Bpf => &mut bpf::Bpf(Plain(cx)),
        Nvptx => &mut nvptx::Nvptx(Plain(cx)),
        Amdgcn => &mut amdgcn::Amdgcn { plain: Plain(cx), selected },
    };
    let is_unknown =
        |(_, operand): &(usize, &Operand)| operand.placed.is_undefined && operand.placed.mode == Mode::Ignored;
    if let Some((position, Operand { placed, .. })) = call.operands().enumerate().find(is_unknown) {
        return Err(within_position(cx.refuse(&placed.value, placed.reason), position));
    }
    let spell = |spelling: &mut dyn Spelling, (argument, position): (&Operand, usize)| -> Result<_> {
        let route = spelling.argument(argument).map_err(|error| within_position(error, position))?;
        Ok(ValuePlan { callee_destroys: cx.callee_destroys(argument.ty), ..value_plan(argument, route) })
    };
    let (mut waiting, mut arguments) = (call.arguments.iter().zip(1..), Vec::with_capacity(call.arguments.len()));
    if call.has_this_first
        && let Some(this) = waiting.next()
    {
        arguments.push(spell(spelling, this)?);
    }
    let result = value_plan(&call.result, spelling.result(&call.result).map_err(|error| within_position(error, 0))?);
    for argument in waiting {
        arguments.push(spell(spelling, argument)?);
    }
    let mut plan = CallPlan {
        convention,
        result,
        arguments,
        fixed_arguments: call.arguments.iter().filter(|argument| argument.is_named).count(),
        is_variadic: selected.is_variadic || (!selected.is_prototype && spelling.is_variadic_without_prototype()),
        argument_memory: None,
    };
    inalloca::gather(&cx, call, &mut plan)?;
    number_ir_arguments(&mut plan, call.has_this_first);
    Ok(plan)
}

/// The address of the result comes first, or after `this`. The argument memory comes last.
fn number_ir_arguments(plan: &mut CallPlan, has_this_first: bool) {
    let (this, others) = plan.arguments.split_at_mut(has_this_first.into());
    let address = matches!(plan.result.passing, Passing::Indirect(_)).then_some(&mut plan.result);
    let mut next = 0;
    for value in this.iter_mut().chain(address).chain(others) {
        value.first_ir_argument = next + value.padding.map_or(0, |padding| padding.count.into());
        next = value.first_ir_argument + value.passing.ir_arguments();
    }
    let values = [&mut plan.result].into_iter().chain(&mut plan.arguments);
    values.filter(|value| value.memory_offset().is_some()).for_each(|value| value.first_ir_argument = next);
}

fn value_plan(operand: &Operand, mut route: Route) -> ValuePlan {
    if let Some(promotion) = operand.promotion {
        route = route.with_each(|piece| promote(piece, promotion));
    }
    if let Passing::Indirect(indirect) = &mut route.passing
        && operand.is_pinned
        && indirect.kind != IndirectKind::Result
    {
        indirect.kind = IndirectKind::Object;
    }
    let (Route { passing, padding }, reason) = (route, operand.placed.reason);
    ValuePlan {
        ty: operand.ty,
        layout: operand.layout,
        passing,
        padding,
        first_ir_argument: 0,
        reason,
        callee_destroys: false,
    }
}

/// Makes the piece for a promoted value carry the object that it comes from.
fn promote(piece: &mut Piece, Promotion { from, to }: Promotion) {
    piece.size = from.size;
    piece.conversion = match from.kind {
        // A `double` may be no wider than a `float`.
        _ if from.size == to.size => Conversion::Bytes,
        Kind::Float(format) => Conversion::Float(format),
        kind => Conversion::Integer { is_signed: matches!(kind, Kind::Integer { is_signed: true, .. }) },
    };
}

fn ir_convention(cx: &Classifier<'_>, call: &PlacedCall) -> Result<IrConvention> {
    Ok(match call.selected.convention {
        Convention::Microsoft => IrConvention::Win64,
        Convention::SystemV => IrConvention::X86_64SystemV,
        Convention::Stdcall => IrConvention::X86Stdcall,
        Convention::Fastcall => IrConvention::X86Fastcall,
        Convention::Thiscall => i386::thiscall(cx, call)?,
        Convention::Vectorcall => IrConvention::X86Vectorcall,
        Convention::Kernel if call.selected.rules == CallRules::Nvptx => IrConvention::PtxKernel,
        Convention::Kernel => IrConvention::AmdgpuKernel,
        Convention::Aapcs => IrConvention::ArmAapcs,
        Convention::AapcsVfp => IrConvention::ArmAapcsVfp,
        Convention::PreserveMost => IrConvention::PreserveMost,
        Convention::PreserveAll => IrConvention::PreserveAll,
        Convention::PreserveNone if cx.types.target.llvm_version() < 19 => {
            bail!(Unsupported, "`preserve_none` needs LLVM 19 or later")
        }
        Convention::PreserveNone if call.arguments.iter().any(|argument| argument.placed.mode == Mode::Memory) => {
            bail!(Unsupported, "under `preserve_none`, LLVM makes no copy of an argument in memory")
        }
        Convention::PreserveNone => IrConvention::PreserveNone,
        _ if cx.facts().functions_name_their_variant => match cx.facts().float_abi {
            FloatAbi::Hard => IrConvention::ArmAapcsVfp,
            _ => IrConvention::ArmAapcs,
        },
        _ => IrConvention::C,
    })
}

pub(crate) fn va_arg_plan(cx: Classifier<'_>, ty: TypeId, convention: Convention) -> Result<VaArgPlan> {
    let placed = cx.place_va_arg(ty, convention)?;
    let promoted_piece = |promotion: Promotion| {
        let mut piece = Piece::natural(&cx, &promotion.to, Bytes::ZERO);
        promote(&mut piece, promotion);
        piece
    };
    Ok(VaArgPlan {
        ty,
        layout: placed.layout,
        list: Layout { size: placed.fetch.list_size, align: cx.pointer().align },
        fetched: Layout { size: placed.fetched.size, align: placed.fetched.align },
        is_indirect: placed.fetch.is_indirect,
        copy_align: placed.fetch.copy_align,
        promotion: placed.promotion.map(promoted_piece),
        registers: placed.fetch.registers,
        stack: placed.fetch.stack,
    })
}

/// The symbol of a function, as IR spells it. After `\x01` LLVM adds nothing to a name.
pub(crate) fn symbol(
    cx: Classifier<'_>,
    name: &str,
    asm_label: Option<&str>,
    signature: Signature<'_>,
) -> Result<String> {
    let facts = cx.facts();
    if let Some(label) = asm_label {
        return Ok([if facts.prefixes_symbols { "\x01" } else { "" }, label].concat());
    }
    let (prefix, separator) = match cx.select(&Signature { is_prototype: true, ..signature })?.convention {
        Convention::Stdcall if facts.decorates_symbols => ("_", "@"),
        Convention::Fastcall if facts.decorates_symbols => ("@", "@"),
        Convention::Vectorcall if facts.decorates_symbols => ("", "@@"),
        _ => return Ok(name.to_owned()),
    };
    let mut size = Bytes::ZERO;
    for &parameter in signature.parameters {
        size += cx.types.layout(parameter)?.size.align_up(cx.pointer().align);
    }
    Ok(format!("\x01{prefix}{name}{separator}{size}"))
}
