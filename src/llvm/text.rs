//! Prints a [`Listing`] as textual IR.

use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter, Write};

use super::{BlockId, Constant, Definition, Instruction, Listing, Op, ValueId};
use crate::access::float;
use crate::ir_type::{IrName, IrType};
use crate::lower::{IrConvention, IrSignature};
use crate::target::FloatFormat;
use crate::units::ByteOrder;

/// What is left to print of a constant. They nest as deeply as types do, so the printer keeps its own stack.
enum Pending {
    Operand(ValueId),
    Typed(ValueId),
    Text(String),
}

pub(super) fn separated<T: Display>(items: impl Iterator<Item = T> + Clone) -> impl Display {
    fmt::from_fn(move |f| {
        items.clone().enumerate().try_for_each(|(index, item)| write!(f, "{}{item}", if index > 0 { ", " } else { "" }))
    })
}

/// The convention and the result's attributes, as they stand before the result's type.
pub(super) fn signature_prefix(signature: &IrSignature) -> impl Display {
    fmt::from_fn(|f| {
        if signature.convention != IrConvention::C {
            write!(f, "{} ", signature.convention.keyword())?;
        }
        signature.result.attributes.iter().try_for_each(|attribute| write!(f, "{attribute} "))
    })
}

/// LLVM's hexadecimal forms. A `float` is written as the `double` of the same value.
fn write_float(f: &mut Formatter<'_>, format: FloatFormat, bits: u128) -> fmt::Result {
    let (high, low) = ((bits >> 64) as u64, bits as u64);
    match format {
        FloatFormat::Half => write!(f, "0xH{low:04X}"),
        FloatFormat::BFloat => write!(f, "0xR{low:04X}"),
        FloatFormat::Single if f32::from_bits(low as u32).is_nan() => {
            write!(f, "0x{:016X}", low >> 31 << 63 | 0x7ff << 52 | (low & 0x7f_ffff) << 29)
        }
        FloatFormat::Single => write!(f, "0x{:016X}", float::decode(format, bits, ByteOrder::Little).to_bits()),
        FloatFormat::Double => write!(f, "0x{low:016X}"),
        FloatFormat::X87 => write!(f, "0xK{high:04X}{low:016X}"),
        FloatFormat::Quad => write!(f, "0xL{low:016X}{high:016X}"),
        FloatFormat::DoubleDouble => write!(f, "0xM{low:016X}{high:016X}"),
        FloatFormat::M68881 => write!(f, "{bits}"),
    }
}

impl Listing {
    /// A value as an operand, without its type.
    pub fn operand(&self, value: ValueId) -> impl Display {
        fmt::from_fn(move |f| self.write_value(f, Pending::Operand(value)))
    }

    /// A value after its type.
    pub fn typed(&self, value: ValueId) -> impl Display {
        fmt::from_fn(move |f| self.write_value(f, Pending::Typed(value)))
    }

    /// A block's name, without `%`.
    pub fn label(&self, block: BlockId) -> String {
        if let Some(input) = block.0.checked_sub(BlockId::FIRST_INPUT) {
            return self.input_blocks[input as usize].clone();
        }
        IrName(&format!("{}{}.{}", self.prefix, self.block_hints[block.0 as usize], block.0)).to_string()
    }

    /// Some of this listing's instructions, one to a line.
    pub fn text<'a>(&'a self, instructions: &'a [Instruction]) -> impl Display {
        fmt::from_fn(move |f| {
            instructions.iter().try_for_each(|instruction| match instruction {
                Instruction::Label(block) => writeln!(f, "{}:", self.label(*block)),
                Instruction::Op(result, op) => {
                    f.write_str("  ")?;
                    if *self.type_of(*result) != IrType::Void {
                        write!(f, "{} = ", self.operand(*result))?;
                    }
                    self.write_op(f, *result, op)?;
                    writeln!(f, "{}", self.additions.get(&result.0).map_or("", |added| &added.metadata))
                }
            })
        })
    }

    /// The `declare` lines of the intrinsics that the text calls. A module must have each of them once.
    pub fn intrinsics(&self) -> BTreeSet<String> {
        let declarations = self.instructions().iter().filter_map(|instruction| match instruction {
            Instruction::Op(result, Op::ByteSwap { .. }) => {
                Some(format!("declare {0} @llvm.bswap.{0}({0})", self.type_of(*result)))
            }
            Instruction::Op(_, Op::Memcpy { .. }) => {
                Some("declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)".to_owned())
            }
            _ => None,
        });
        // `collect` would add a sort to the library, for a handful of lines.
        let mut lines = BTreeSet::new();
        lines.extend(declarations);
        lines
    }

    fn write_value(&self, f: &mut Formatter<'_>, first: Pending) -> fmt::Result {
        let mut pending = smallvec::SmallVec::<[_; 2]>::from_iter([first]);
        while let Some(next) = pending.pop() {
            match next {
                Pending::Text(text) => f.write_str(&text)?,
                Pending::Typed(value) => {
                    write!(f, "{} ", self.type_of(value))?;
                    pending.push(Pending::Operand(value));
                }
                Pending::Operand(value) => match self.definition(value) {
                    Definition::Input(spelling) => f.write_str(spelling)?,
                    Definition::Result => write!(f, "%{}", IrName(&format!("{}{}", self.prefix, value.0)))?,
                    Definition::Constant(constant) => write_constant(f, constant, &mut pending)?,
                },
            }
        }
        Ok(())
    }

    /// What follows `call` or `invoke`, up to any labels.
    fn write_call(
        &self,
        f: &mut Formatter<'_>,
        call: ValueId,
        (callee, signature, arguments): (ValueId, &IrSignature, &[ValueId]),
    ) -> fmt::Result {
        let attributes = self.additions.get(&call.0).map_or(&[][..], |added| &added.attributes);
        let added = |index: u32| -> String {
            attributes.iter().filter(|(at, _)| *at == index).flat_map(|(_, text)| [" ", text]).collect()
        };
        let on_result = format!("{} {}", added(0), signature.result.ty);
        write!(f, "{}{} ", signature_prefix(signature), on_result.trim_start())?;
        if signature.is_variadic {
            let fixed = signature.parameters[..signature.fixed_parameters].iter().map(|it| it.ty.to_string());
            write!(f, "({}) ", separated(fixed.chain(["...".to_owned()])))?;
        }
        let arguments = (signature.parameters.iter().zip(arguments).zip(1..))
            .map(|((parameter, &value), index)| format!("{parameter}{} {}", added(index), self.operand(value)));
        let callee = self.operand(callee).to_string();
        let declared = signature.annotations.of_operand(&callee).call_text();
        write!(f, "{callee}({}){declared}{}", separated(arguments), added(u32::MAX))
    }

    fn write_op(&self, f: &mut Formatter<'_>, result: ValueId, op: &Op<ValueId, BlockId>) -> fmt::Result {
        let (typed, operand) = (|value: &ValueId| self.typed(*value), |value: &ValueId| self.operand(*value));
        let volatile = |is_volatile: &bool| if *is_volatile { "volatile " } else { "" };
        match op {
            Op::Alloca { ty, align } => write!(f, "alloca {ty}, align {align}"),
            Op::AllocaIn { ty, align, space } => write!(f, "alloca {ty}, align {align}, addrspace({space})"),
            Op::Load { ty, pointer, align, is_volatile } => {
                write!(f, "load {}{ty}, {}, align {align}", volatile(is_volatile), typed(pointer))
            }
            Op::Store { value, pointer, align, is_volatile } => {
                write!(f, "store {}{}, {}, align {align}", volatile(is_volatile), typed(value), typed(pointer))
            }
            Op::AtomicLoad { ty, pointer, align, is_volatile } => {
                write!(f, "load atomic {}{ty}, {} seq_cst, align {align}", volatile(is_volatile), typed(pointer))
            }
            Op::AtomicStore { value, pointer, align, is_volatile } => {
                write!(
                    f,
                    "store atomic {}{}, {} seq_cst, align {align}",
                    volatile(is_volatile),
                    typed(value),
                    typed(pointer)
                )
            }
            Op::Offset { pointer, offset } => {
                write!(f, "getelementptr inbounds i8, {}, {}", typed(pointer), typed(offset))
            }
            Op::Binary { operator, left, right } => {
                write!(f, "{} {}, {}", operator.keyword(), typed(left), operand(right))
            }
            Op::Cast { cast, value, to } => write!(f, "{} {} to {to}", cast.keyword(), typed(value)),
            Op::Compare { predicate, left, right } => {
                write!(f, "icmp {} {}, {}", predicate.keyword(), typed(left), operand(right))
            }
            Op::Select { condition, if_true, if_false } => {
                write!(f, "select {}, {}, {}", typed(condition), typed(if_true), typed(if_false))
            }
            Op::Extract { aggregate, indices, .. } => {
                write!(f, "extractvalue {}, {}", typed(aggregate), separated(indices.iter()))
            }
            Op::Insert { aggregate, element, indices } => {
                write!(f, "insertvalue {}, {}, {}", typed(aggregate), typed(element), separated(indices.iter()))
            }
            Op::ByteSwap { value } => write!(f, "call {0} @llvm.bswap.{0}({1})", self.type_of(result), typed(value)),
            Op::Memcpy { to, to_align, from, from_align, size, is_volatile } => {
                let (to, from) = (operand(to), operand(from));
                write!(
                    f,
                    "call void @llvm.memcpy.p0.p0.i64(ptr align {to_align} {to}, ptr align {from_align} {from}, i64 {size}, i1 {is_volatile})"
                )
            }
            Op::Call { callee, signature, arguments } => {
                f.write_str("call ")?;
                self.write_call(f, result, (*callee, signature, arguments))
            }
            Op::Invoke { callee, signature, arguments, normal, unwind } => {
                f.write_str("invoke ")?;
                self.write_call(f, result, (*callee, signature, arguments))?;
                write!(f, " to label %{} unwind label %{}", self.label(*normal), self.label(*unwind))
            }
            Op::Freeze { value } => write!(f, "freeze {}", typed(value)),
            Op::Phi { incoming } => {
                let incoming =
                    incoming.iter().map(|(value, block)| format!("[ {}, %{} ]", operand(value), self.label(*block)));
                write!(f, "phi {} {}", self.type_of(result), separated(incoming))
            }
            Op::Jump { to } => write!(f, "br label %{}", self.label(*to)),
            Op::Branch { condition, if_true, if_false } => {
                write!(f, "br {}, label %{}, label %{}", typed(condition), self.label(*if_true), self.label(*if_false))
            }
            Op::Return { value: Some(value) } => write!(f, "ret {}", typed(value)),
            Op::Return { value: None } => f.write_str("ret void"),
        }
    }
}

/// Writes the start of a constant, and leaves its parts and its end to be written.
fn write_constant(
    f: &mut Formatter<'_>,
    constant: &Constant<ValueId>,
    pending: &mut impl Extend<Pending>,
) -> fmt::Result {
    match constant {
        Constant::Int(1, value) => (*value != 0).fmt(f),
        &Constant::Int(bits @ ..=128, value) => ((value << (128 - bits)) as i128 >> (128 - bits)).fmt(f),
        Constant::Int(_, value) => value.fmt(f),
        Constant::Float(format, bits) => write_float(f, *format, *bits),
        Constant::Zero(IrType::Pointer(_)) => f.write_str("null"),
        Constant::Zero(IrType::Int(2..)) => f.write_str("0"),
        Constant::Zero(_) => f.write_str("zeroinitializer"),
        Constant::Poison(_) => f.write_str("poison"),
        Constant::Bytes(bytes) => {
            f.write_str("c\"")?;
            bytes.iter().try_for_each(|byte| write!(f, "\\{byte:02X}"))?;
            f.write_char('"')
        }
        Constant::Aggregate(ty, parts) => {
            let (open, close) = brackets(ty);
            pending.extend([Pending::Text(close.into())]);
            for (index, &part) in parts.iter().enumerate().rev() {
                pending
                    .extend([Pending::Typed(part)].into_iter().chain((index > 0).then(|| Pending::Text(", ".into()))));
            }
            f.write_str(open)
        }
        Constant::Offset(base, offset) => {
            pending.extend([Pending::Text(format!(", i64 {offset})")), Pending::Typed(*base)]);
            f.write_str("getelementptr (i8, ")
        }
        Constant::Cast(cast, value, to) => {
            pending.extend([Pending::Text(format!(" to {to})")), Pending::Typed(*value)]);
            write!(f, "{} (", cast.keyword())
        }
    }
}

fn brackets(ty: &IrType) -> (&'static str, &'static str) {
    match ty {
        IrType::Array(..) => ("[", "]"),
        IrType::Vector(..) => ("<", ">"),
        IrType::Struct { is_packed: false, .. } => ("{ ", " }"),
        IrType::Named { body, .. } => brackets(body),
        _ => ("<{ ", " }>"),
    }
}
