//! Writes placements and call plans, one function to a line.

use std::io::{self, Write};

use serde::Serialize;

use super::list::write_list;
use crate::abi::{Location, Placement, Register, ValuePlacement, Widening};
use crate::context::{Context, Function};
use crate::error::Result;
use crate::lower::{CallPlan, Conversion, Extension, IndirectKind, Passing, Piece, ValuePlan};

#[derive(Serialize)]
struct Entry<'a> {
    name: &'a str,
    #[serde(rename = "type")]
    ty: String,
    #[serde(flatten)]
    signature: Option<IrSignature>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    #[serde(flatten)]
    frame: Option<Frame>,
    #[serde(skip_serializing_if = "Option::is_none")]
    placement_error: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<Value<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    arguments: Option<Vec<Value<'a>>>,
}

#[derive(Serialize)]
struct IrSignature {
    llvm_symbol: String,
    llvm_convention: u32,
    variadic: bool,
    llvm_declaration: String,
}

#[derive(Serialize)]
struct Frame {
    stack_size: u64,
    stack_align: u64,
    callee_pops: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    variadic_register: Option<VariadicRegister>,
    #[serde(skip_serializing_if = "Option::is_none")]
    returned_address: Option<NamedRegister>,
}

#[derive(Serialize)]
struct NamedRegister {
    register: &'static str,
    dwarf_register: u16,
}

#[derive(Serialize)]
struct VariadicRegister {
    #[serde(flatten)]
    register: NamedRegister,
    value: u64,
}

#[derive(Serialize)]
struct Value<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    #[serde(rename = "type")]
    ty: String,
    size: u64,
    align: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    locations: Option<Vec<Place>>,
    #[serde(flatten)]
    ir: Option<IrValue>,
    reason: &'static str,
}

#[derive(Serialize)]
struct Place {
    offset: u64,
    size: u64,
    #[serde(flatten)]
    register: Option<NamedRegister>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shift: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stack_offset: Option<u64>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    address: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    address_align: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    widening: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    widened_size: Option<u64>,
}

#[derive(Serialize)]
struct IrValue {
    #[serde(flatten)]
    passing: IrPassing,
    #[serde(skip_serializing_if = "Option::is_none")]
    padding: Option<Filler>,
    #[serde(skip_serializing_if = "Option::is_none")]
    llvm_argument: Option<u32>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    callee_destroys: bool,
}

#[derive(Serialize)]
#[serde(tag = "passing", rename_all = "lowercase")]
enum IrPassing {
    Ignore,
    Direct { pieces: Vec<Part> },
    Sret(Pointer),
    Byval(Pointer),
    Copy(Pointer),
    Object(Pointer),
    Inalloca(Pointer),
}

#[derive(Serialize)]
struct Pointer {
    memory_align: u64,
    inreg: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    memory_offset: Option<u64>,
}

#[derive(Serialize)]
struct Filler {
    count: u8,
    bits: u8,
    inreg: bool,
}

#[derive(Serialize)]
struct Part {
    llvm_type: String,
    offset: u64,
    size: u64,
    conversion: &'static str,
    extension: &'static str,
    inreg: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    stack_align: Option<u64>,
}

impl Part {
    fn new(piece: &Piece) -> Self {
        Self {
            llvm_type: piece.llvm_type().to_string(),
            offset: piece.offset.0,
            size: piece.size.0,
            conversion: match piece.conversion {
                Conversion::Bytes => "bytes",
                Conversion::Integer { is_signed: true } => "signed",
                Conversion::Integer { is_signed: false } => "unsigned",
                Conversion::Float(_) => "float",
            },
            extension: match piece.extension {
                None => "none",
                Some(Extension::Sign) => "sign",
                Some(Extension::Zero) => "zero",
                Some(Extension::Undefined) => "undefined",
            },
            inreg: piece.in_register,
            stack_align: piece.stack_align.map(|align| align.bytes().0),
        }
    }
}

impl NamedRegister {
    fn new(register: &Register) -> Self {
        Self { register: register.name, dwarf_register: register.dwarf_number }
    }
}

impl Frame {
    fn new(placement: &Placement) -> Self {
        let variadic = |(register, value)| VariadicRegister { register: NamedRegister::new(register), value };
        Self {
            stack_size: placement.stack_size.0,
            stack_align: placement.stack_align.bytes().0,
            callee_pops: placement.callee_pops.0,
            variadic_register: placement.variadic_register.map(variadic),
            returned_address: placement.returned_address.map(NamedRegister::new),
        }
    }
}

impl Place {
    fn new(location: &Location) -> Self {
        Self {
            offset: location.offset.0,
            size: location.size.0,
            register: location.register().map(NamedRegister::new),
            shift: Some(location.shift().0).filter(|&shift| shift > 0),
            stack_offset: location.stack_offset().map(|offset| offset.0),
            address: location.address_align.is_some(),
            address_align: location.address_align.map(|align| align.bytes().0),
            widening: location.widening.map(|widening| match widening {
                Widening::Sign(_) => "sign",
                Widening::Zero(_) => "zero",
                Widening::Ones(_) => "ones",
                Widening::Float(_) => "float",
            }),
            widened_size: location.widening.map(|widening| widening.size().0),
        }
    }
}

impl IrValue {
    fn new(value: &ValuePlan, is_result: bool) -> Self {
        let (passing, has_argument) = match &value.passing {
            Passing::Ignore => (IrPassing::Ignore, false),
            Passing::Direct(pieces) => {
                (IrPassing::Direct { pieces: pieces.iter().map(Part::new).collect() }, !is_result)
            }
            Passing::Indirect(indirect) => {
                let kind = match indirect.kind {
                    IndirectKind::Result => IrPassing::Sret,
                    IndirectKind::ByValue => IrPassing::Byval,
                    IndirectKind::Copy => IrPassing::Copy,
                    IndirectKind::Object => IrPassing::Object,
                    IndirectKind::InAlloca => IrPassing::Inalloca,
                };
                let memory_offset = indirect.memory_offset.map(|offset| offset.0);
                (
                    kind(Pointer {
                        memory_align: indirect.align.bytes().0,
                        inreg: indirect.in_register,
                        memory_offset,
                    }),
                    true,
                )
            }
        };
        Self {
            passing,
            padding: value.padding.map(|filler| Filler {
                count: filler.count,
                bits: filler.bits,
                inreg: filler.in_register,
            }),
            llvm_argument: has_argument.then_some(value.first_ir_argument),
            callee_destroys: value.callee_destroys,
        }
    }
}

impl IrSignature {
    fn new(function: &Function<'_>, plan: &CallPlan) -> Result<Self> {
        let symbol = function.symbol()?;
        Ok(Self {
            llvm_declaration: function.llvm_signature()?.declaration(&symbol),
            llvm_symbol: symbol,
            llvm_convention: plan.convention as u32,
            variadic: plan.is_variadic,
        })
    }
}

impl Context {
    /// Writes the placements and the call plans of some of this context's functions. One that has no call plan has an
    /// `error` instead, and one that has no placement a `placement_error`.
    pub fn write_call_plans_json(&self, functions: &[Function<'_>], mut out: impl Write) -> io::Result<()> {
        self.write_head(&mut out)?;
        write_list(&mut out, "functions", functions, |line, function| {
            serde_json::to_writer(line, &self.describe_call(function)).expect("plans have only text keys");
        })?;
        out.write_all(b"}\n")
    }

    fn describe_call<'a>(&self, function: &Function<'a>) -> Entry<'a> {
        let lowered = function.call_plan().and_then(|plan| Ok((IrSignature::new(function, &plan)?, plan)));
        let placement = function.placement();
        let (plan, placed) = (lowered.as_ref().ok().map(|lowered| &lowered.1), placement.as_ref().ok());
        let result = self.describe_value(placed.map(|placed| &placed.result), plan.map(|plan| &plan.result), None);
        let argument = |index: usize| {
            let (placed, plan) =
                (placed.map(|placed| &placed.arguments[index]), plan.map(|plan| &plan.arguments[index]));
            Some(Value { name: function.parameter_name(index), ..self.describe_value(placed, plan, Some(index))? })
        };
        Entry {
            name: function.name(),
            ty: self.types().spell(function.ty()),
            arguments: result.as_ref().and_then(|_| (0..function.signature().parameters.len()).map(argument).collect()),
            result,
            frame: placed.map(Frame::new),
            placement_error: placement.err().map(|error| error.message().to_owned()),
            error: lowered.as_ref().err().map(|error| error.message().to_owned()),
            signature: lowered.ok().map(|lowered| lowered.0),
        }
    }

    /// The result, or the argument of this index. `None` if it has neither a placement nor a plan.
    fn describe_value(
        &self,
        placed: Option<&ValuePlacement>,
        plan: Option<&ValuePlan>,
        index: Option<usize>,
    ) -> Option<Value<'static>> {
        let of_plan = plan.map(|plan| (plan.ty, plan.layout, plan.reason));
        let (ty, layout, reason) = of_plan.or(placed.map(|placed| (placed.ty, placed.layout, placed.reason)))?;
        Some(Value {
            name: None,
            ty: self.types().spell(ty),
            size: layout.size.0,
            align: layout.align.bytes().0,
            locations: placed.map(|placed| placed.locations.iter().map(Place::new).collect()),
            ir: plan.map(|plan| IrValue::new(plan, index.is_none())),
            reason,
        })
    }
}
