//! Writes call plans, one function to a line.

use std::io::{self, Write};

use serde::Serialize;

use super::list::{List, write_lists};
use crate::call::{Conversion, Extension, IndirectKind, Passing, Piece, ValuePlan};
use crate::context::{Context, Function};
use crate::error::Result;

#[derive(Serialize)]
struct Entry<'a> {
    name: &'a str,
    #[serde(rename = "type")]
    ty: String,
    #[serde(flatten)]
    plan: Option<Plan<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

#[derive(Serialize)]
struct Plan<'a> {
    llvm_symbol: String,
    llvm_convention: u32,
    variadic: bool,
    llvm_declaration: String,
    result: Value<'a>,
    arguments: Vec<Value<'a>>,
}

#[derive(Serialize)]
struct Value<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    #[serde(rename = "type")]
    ty: String,
    size: u64,
    align: u64,
    #[serde(flatten)]
    passing: Way,
    #[serde(skip_serializing_if = "Option::is_none")]
    padding: Option<Filler>,
    #[serde(skip_serializing_if = "Option::is_none")]
    llvm_argument: Option<u32>,
    reason: &'static str,
}

#[derive(Serialize)]
#[serde(tag = "passing", rename_all = "lowercase")]
enum Way {
    Ignore,
    Direct { pieces: Vec<Part> },
    Sret(Pointer),
    Byval(Pointer),
    Copy(Pointer),
    Object(Pointer),
}

#[derive(Serialize)]
struct Pointer {
    memory_align: u64,
    inreg: bool,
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

impl Context {
    /// Writes the call plans of some of this context's functions. One that has no plan has an `error` instead.
    pub fn write_call_plans_json(&self, functions: &[Function<'_>], mut out: impl Write) -> io::Result<()> {
        self.write_head(&mut out)?;
        let write_item = &|line: &mut Vec<u8>, index: usize| {
            let function = &functions[index];
            let plan = self.describe_call(function);
            let error = plan.as_ref().err().map(|error| error.message().to_owned());
            let entry = Entry { name: function.name(), ty: self.types.spell(function.ty()), plan: plan.ok(), error };
            serde_json::to_writer(line, &entry).expect("plans have only text keys");
        };
        write_lists(&mut out, &[List { key: "functions", len: functions.len(), write_item }])?;
        out.write_all(b"}\n")
    }

    fn describe_call<'a>(&self, function: &Function<'a>) -> Result<Plan<'a>> {
        let (plan, symbol) = (function.call_plan()?, function.symbol()?);
        let mut result = self.describe_value(&plan.result, None);
        result.llvm_argument.take_if(|_| !matches!(plan.result.passing, Passing::Indirect(_)));
        let arguments = plan.arguments.iter().enumerate();
        Ok(Plan {
            llvm_declaration: function.llvm_signature()?.declaration(&symbol),
            llvm_symbol: symbol,
            llvm_convention: plan.convention as u32,
            variadic: plan.is_variadic,
            result,
            arguments: arguments
                .map(|(index, value)| self.describe_value(value, function.parameter_name(index)))
                .collect(),
        })
    }

    fn describe_value<'a>(&self, value: &ValuePlan, name: Option<&'a str>) -> Value<'a> {
        let passing = match &value.passing {
            Passing::Ignore => Way::Ignore,
            Passing::Direct(pieces) => Way::Direct { pieces: pieces.iter().map(Part::new).collect() },
            Passing::Indirect(indirect) => {
                let pointer = Pointer { memory_align: indirect.align.bytes().0, inreg: indirect.in_register };
                match indirect.kind {
                    IndirectKind::Result => Way::Sret(pointer),
                    IndirectKind::ByValue => Way::Byval(pointer),
                    IndirectKind::Copy => Way::Copy(pointer),
                    IndirectKind::Object => Way::Object(pointer),
                }
            }
        };
        Value {
            name,
            ty: self.types.spell(value.ty),
            size: value.layout.size.0,
            align: value.layout.align.bytes().0,
            passing,
            padding: value.padding.map(|filler| Filler {
                count: filler.count,
                bits: filler.bits,
                inreg: filler.in_register,
            }),
            llvm_argument: (value.passing != Passing::Ignore).then_some(value.first_ir_argument),
            reason: value.reason,
        }
    }
}
