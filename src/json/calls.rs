//! Writes call plans, one function to a line.

use std::io::{self, Write};

use serde::Serialize;

use super::list::write_list;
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
    symbol: String,
    convention: &'static str,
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
    Indirect { memory: &'static str, memory_align: u64, realign: bool, inreg: bool },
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
    #[serde(skip_serializing_if = "Option::is_none")]
    extension: Option<&'static str>,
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
            extension: piece.extension.map(Extension::keyword),
            inreg: piece.in_register,
            stack_align: piece.stack_align.map(|align| align.bytes().0),
        }
    }
}

impl Context {
    /// Writes the call plans of some of this context's functions. One that has no plan has an `error` instead.
    pub fn write_call_plans_json(&self, functions: &[Function<'_>], mut out: impl Write) -> io::Result<()> {
        self.write_head(&mut out)?;
        write_list(&mut out, "functions", functions, |line, function| {
            let plan = self.describe_call(function);
            let error = plan.as_ref().err().map(|error| error.message().to_owned());
            let entry = Entry { name: function.name(), ty: self.types.spell(function.ty()), plan: plan.ok(), error };
            serde_json::to_writer(line, &entry).expect("plans have only text keys");
        })?;
        out.write_all(b"}\n")
    }

    fn describe_call<'a>(&self, function: &Function<'a>) -> Result<Plan<'a>> {
        let (plan, symbol) = (function.call_plan()?, function.symbol()?);
        let mut result = self.describe_value(&plan.result, None);
        result.llvm_argument.take_if(|_| !matches!(plan.result.passing, Passing::Indirect(_)));
        let arguments = plan.arguments.iter().enumerate();
        Ok(Plan {
            llvm_declaration: function.llvm_signature()?.declaration(&symbol),
            symbol,
            convention: plan.convention.keyword(),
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
            Passing::Indirect(indirect) => Way::Indirect {
                memory: match indirect.kind {
                    IndirectKind::Result => "sret",
                    IndirectKind::ByValue => "byval",
                    IndirectKind::Copy => "copy",
                    IndirectKind::Object => "object",
                },
                memory_align: indirect.align.bytes().0,
                realign: indirect.align < value.layout.align,
                inreg: indirect.in_register,
            },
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
