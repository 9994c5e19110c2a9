//! `abilayout describe`.

use std::io::Write;
use std::path::PathBuf;

use abilayout::llvm::Module;
use abilayout::{Context, Declared, Entity, Macro, Type, TypeId};
use clap::Args;
use clap::builder::styling::Style;

use crate::Output;
use crate::binary::Contents;
use crate::input::Options;
use crate::render::{self, Format, Table, counted};
use crate::report::{self, Failure};

#[derive(Args)]
pub struct Arguments {
    /// C, JSON, or a binary for its types; - is standard input
    file: PathBuf,
    /// Show what system headers declare too, as JSON and LLVM always do
    #[arg(long)]
    all: bool,
    /// Show only the type and the value of this constant expression
    #[arg(long = "evaluate", value_name = "EXPRESSION", allow_hyphen_values = true, conflicts_with = "all")]
    expressions: Vec<String>,
    /// What to print
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

pub fn run(options: &Options, arguments: &Arguments, out: &mut Output<'_>) -> Result<(), Failure> {
    let contents = options.open(&arguments.file)?;
    let (mut context, _) = options.types_in(&contents, &arguments.file, &[])?;
    if matches!(contents, Contents::Binary(_)) {
        report::warning("of a binary, only the records and the types in them are read", None);
    }
    match (arguments.format, &arguments.expressions[..]) {
        (Format::Text, []) => list(&mut context, arguments.all, out),
        (Format::Json, []) => Ok(context.describe_json(out)?),
        (Format::Llvm, []) => Ok(write!(out, "{}", declarations_in_ir(&context))?),
        (Format::Llvm, _) => Err(Failure::Usage("`--evaluate` prints text or JSON")),
        (format, expressions) => evaluate(&mut context, expressions, format, out),
    }
}

fn evaluate(
    context: &mut Context,
    expressions: &[String],
    format: Format,
    out: &mut Output<'_>,
) -> Result<(), Failure> {
    let mut constants = Vec::new();
    for expression in expressions {
        let failure = |error: abilayout::Error| Failure::Message(format!("`{expression}`: {}", error.message()));
        constants.push((expression.as_str(), context.evaluate(expression).map_err(failure)?));
    }
    if format == Format::Json {
        return Ok(context.write_constants_json(&constants, out)?);
    }
    for (_, constant) in constants {
        let line = format!("{} = {}", render::type_name(context, constant.ty()), context.spell_constant(&constant)?);
        writeln!(out, "{}", render::printable(&line))?;
    }
    Ok(())
}

/// What cannot be declared does not spoil the rest of a header.
fn declarations_in_ir(context: &Context) -> Module<'_> {
    let skip = |error: abilayout::Error| report::warning(&format!("skipped {}", error.message()), None);
    let mut module = Module::new(context);
    context.variables().for_each(|variable| module.declare_variable(variable).unwrap_or_else(skip));
    context.functions().for_each(|function| module.declare_function(function).unwrap_or_else(skip));
    module
}

fn list(context: &mut Context, shows_all: bool, out: &mut Output<'_>) -> Result<(), Failure> {
    let mut declarations = context.declarations();
    if !shows_all && declarations.iter().any(Declared::is_the_inputs_own) {
        declarations.retain(|declared| !declared.is_from_system_header);
    }
    let mut table = Table::new(&[false; 4]);
    for declared in &declarations {
        let place = declared.location.as_ref().map_or(String::new(), |(file, line)| format!("{file}:{line}"));
        let parameters = match &declared.entity {
            Entity::Macro(Macro { parameters: Some(names), .. }) => format!("({})", names.join(", ")),
            _ => String::new(),
        };
        let (kind, details) = kind_and_details(context, declared)?;
        table.push(Style::new(), &[place, kind.to_owned(), declared.name.clone() + &parameters, details]);
    }
    Ok(table.write(out, render::has_color())?)
}

fn kind_and_details(context: &Context, declared: &Declared) -> Result<(&'static str, String), Failure> {
    let name = |ty| render::type_name(context, ty);
    Ok(match &declared.entity {
        _ if let Some(constant) = declared.constant() => {
            ("constant", format!("{} = {}", name(constant.ty()), context.spell_constant(constant)?))
        }
        &Entity::Typedef(ty) if let Type::Typedef(target, _) = context.inspect(ty)? => ("typedef", name(target)),
        &Entity::Enum(ty) => ("enum", size_of(context, ty)),
        &Entity::Record(ty) => ("record", size_of(context, ty)),
        &Entity::Function(ty) => {
            let function = context.find_function(&declared.name)?;
            ("function", name(ty) + &symbol_note(function.has_symbol(), function.asm_label()))
        }
        &Entity::Variable(ty) => {
            let variable = context.find_variable(&declared.name)?;
            let storage = if variable.attributes().thread_local { ", thread-local" } else { "" };
            ("variable", name(ty) + storage + &symbol_note(!variable.is_static(), variable.asm_label()))
        }
        Entity::Macro(definition) => ("macro", definition.text.clone()),
        _ => ("", String::new()),
    })
}

fn size_of(context: &Context, ty: TypeId) -> String {
    let words = |layout: abilayout::Layout| format!("{}, align {}", counted(layout.size.0, "byte"), layout.align);
    context.layout(ty).map_or("incomplete".to_owned(), words)
}

fn symbol_note(has_symbol: bool, label: Option<&str>) -> String {
    match label {
        _ if !has_symbol => ", no symbol".to_owned(),
        Some(label) => format!(", symbol {label}"),
        None => String::new(),
    }
}
