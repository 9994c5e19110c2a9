//! `abilayout lower`.

use std::io::{self, Write};
use std::path::PathBuf;

use abilayout::llvm::Module;
use abilayout::{
    Builtin, CallPlan, Context, Conversion, Extension, Function, IndirectKind, IrConvention, Passing, Piece, Type,
    ValuePlan,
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
        functions.push(function.symbol().and(function.call_plan()).map(|_| function)?);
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
    writeln!(out, "  {}", styled(DIM, declaration))?;

    let mut table = Table::new(&[false; 4]);
    table.push(DIM, &["value", "type", "travels", "because"]);
    let names = (0..).map(|index| function.parameter_name(index).map_or(format!("#{}", index + 1), str::to_owned));
    let is_void = context
        .inspect(context.canonical(plan.result.ty).unwrap_or(plan.result.ty))
        .is_ok_and(|ty| ty == Type::Builtin(Builtin::Void));
    let result = (!is_void).then(|| ("result".to_owned(), &plan.result));
    let mut has_rows = false;
    for (name, value) in result.into_iter().chain(names.zip(plan.arguments())) {
        // Only a value's first line names it.
        let (mut head, ways) =
            ([name, render::type_name(context, value.ty), value.reason.to_owned()], travels(context, value));
        for way in ways {
            let [name, ty, reason] = std::mem::take(&mut head);
            table.push(Style::new(), &[name, ty, way, reason]);
        }
        has_rows = true;
    }
    let source = function.signature();
    if source.is_variadic || !source.is_prototype {
        let reason = if source.is_prototype { "it is variadic" } else { "it has no prototype" };
        table.push(Style::new(), &["...", "", "as each call's plan says", reason]);
    } else if !has_rows {
        return Ok(());
    }
    writeln!(out)?;
    table.write(out)
}

/// A line for each IR value.
fn travels(context: &Context, value: &ValuePlan) -> Vec<String> {
    let mut lines =
        Vec::from_iter(value.padding.map(|padding| format!("after {} x i{} of padding", padding.count, padding.bits)));
    match &value.passing {
        Passing::Ignore => lines.push("not at all".to_owned()),
        Passing::Direct(pieces) => lines.extend(pieces.iter().map(|piece| carried(context, value, piece))),
        Passing::Indirect(indirect) => {
            let how = match indirect.kind {
                IndirectKind::Result => "in the caller's memory (sret)",
                IndirectKind::ByValue => "in a copy that LLVM makes (byval)",
                IndirectKind::Copy => "by the address of a copy",
                _ => "by its own address",
            };
            lines.push(how.to_owned());
        }
    }
    lines
}

fn carried(context: &Context, value: &ValuePlan, piece: &Piece) -> String {
    let ty = context.llvm_structure(&piece.llvm_type());
    let extension = match piece.extension {
        Some(Extension::Sign) => ", sign-extended",
        Some(Extension::Zero) => ", zero-extended",
        _ => "",
    };
    let is_whole = piece.size == value.layout.size && piece.size == piece.store_size();
    match piece.conversion {
        _ if piece.size.0 == 0 => format!("no bytes as {ty}"),
        Conversion::Integer { .. } if piece.size == value.layout.size => format!("as {ty}{extension}"),
        _ if is_whole => format!("as {ty}{extension}"),
        _ => format!("bytes {}..{} as {ty}{extension}", piece.offset, piece.offset + piece.size),
    }
}
