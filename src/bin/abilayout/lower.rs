//! `abilayout lower`.

use std::io::{self, Write};
use std::path::PathBuf;

use abilayout::llvm::Module;
use abilayout::{
    CallPlan, Context, Conversion, Extension, Function, IndirectKind, IrConvention, Passing, Piece, ValuePlan,
};
use clap::Args;
use clap::builder::styling::Style;

use crate::Output;
use crate::input::Options;
use crate::render::{self, BOLD, DIM, Format, Table, printable, styled};
use crate::report::{self, Failure};

#[derive(Args)]
pub struct Arguments {
    /// C or JSON; - is standard input
    file: PathBuf,
    /// Show only this function
    #[arg(long = "function", value_name = "NAME")]
    functions: Vec<String>,
    /// What to print
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

pub fn run(options: &Options, arguments: &Arguments, out: &mut Output<'_>) -> Result<(), Failure> {
    let context = options.load_functions(&arguments.file)?;
    let mut functions = Vec::new();
    for name in &arguments.functions {
        let function = context.find_function(name)?;
        functions.push(function.call_plan().map(|_| function)?);
    }
    if functions.is_empty() {
        let has_own = arguments.format == Format::Text && context.functions().any(|function| !function.is_included());
        functions.extend(context.functions().filter(|function| !(has_own && function.is_included())));
    }
    if functions.is_empty() {
        report::warning("the input declares no external function", None);
    }
    // A function that cannot be lowered does not spoil the rest of a header.
    let skip = |error: abilayout::Error| report::warning(&format!("skipped {}", error.message()), None);
    match arguments.format {
        Format::Json => context.write_call_plans_json(&functions, out)?,
        Format::Llvm => {
            let mut module = Module::new(&context);
            functions.iter().for_each(|&function| module.declare_function(function).unwrap_or_else(skip));
            write!(out, "{module}")?;
        }
        Format::Text => {
            let planned = functions.iter().filter_map(|&function| {
                function
                    .call_plan()
                    .and_then(|plan| Ok((function, plan, function.llvm_signature()?.declaration(&function.symbol()?))))
                    .map_err(skip)
                    .ok()
            });
            for (index, (function, plan, declaration)) in planned.enumerate() {
                out.write_all(if index > 0 { b"\n" } else { b"" })?;
                write_function(out, &context, function, &plan, &declaration)?;
            }
        }
    }
    Ok(())
}

fn write_function(
    out: &mut impl Write,
    context: &Context,
    function: Function<'_>,
    plan: &CallPlan,
    declaration: &str,
) -> io::Result<()> {
    let (name, ty) = (styled(BOLD, printable(function.name())), printable(&render::type_name(context, function.ty())));
    let convention = match plan.convention {
        IrConvention::C => String::new(),
        convention => format!(", as {}", convention.keyword()),
    };
    writeln!(out, "{name}: {ty} on {}{convention}", context.target().triple())?;
    writeln!(out, "  {}\n", styled(DIM, declaration))?;

    let mut table = Table::new(&[false; 4]);
    table.push(DIM, &["value", "type", "travels", "because"]);
    let names = (0..).map(|index| function.parameter_name(index).map_or(format!("#{}", index + 1), str::to_owned));
    for (name, value) in [("result".to_owned(), &plan.result)].into_iter().chain(names.zip(&plan.arguments)) {
        table
            .push(Style::new(), &[name, render::type_name(context, value.ty), travels(value), value.reason.to_owned()]);
    }
    table.write(out)
}

fn travels(value: &ValuePlan) -> String {
    let how = match &value.passing {
        Passing::Ignore => "not at all".to_owned(),
        Passing::Direct(pieces) => pieces.iter().map(|piece| carried(value, piece)).collect::<Vec<_>>().join(", "),
        Passing::Indirect(indirect) => {
            let how = match indirect.kind {
                IndirectKind::Result => "in the caller's memory",
                IndirectKind::ByValue => "copied by the call",
                IndirectKind::Copy => "by the address of a copy",
                IndirectKind::Object => "by its own address",
            };
            format!("{how}, align {}", indirect.align)
        }
    };
    if value.padding.is_some() { format!("{how}, after padding") } else { how }
}

fn carried(value: &ValuePlan, piece: &Piece) -> String {
    let ty = piece.llvm_type();
    let extension = match piece.extension {
        Some(Extension::Sign) => ", sign-extended",
        Some(Extension::Zero) => ", zero-extended",
        _ => "",
    };
    match piece.conversion {
        _ if piece.size.0 == 0 => format!("an undefined {ty}"),
        Conversion::Bytes if piece.size < value.layout.size || piece.size < piece.store_size() => {
            format!("bytes {}..{} as {ty}{extension}", piece.offset, piece.offset + piece.size)
        }
        _ => format!("as {ty}{extension}"),
    }
}
