//! `abilayout lower`.

use std::io::{self, Write};
use std::path::PathBuf;

use abilayout::llvm::Module;
use abilayout::{
    Builtin, Bytes, CallPlan, Context, Function, IndirectKind, IrConvention, Passing, Placement, Type, ValuePlacement,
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
        function.symbol()?;
        if arguments.format == Format::Llvm || function.placement().is_err() {
            function.call_plan()?;
        }
        functions.push(function);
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
            let described = functions.iter().filter_map(|&function| Call::new(function).map_err(skip).ok());
            for (index, call) in described.enumerate() {
                out.write_all(if index > 0 { b"\n" } else { b"" })?;
                call.write(out, &context)?;
            }
        }
    }
    Ok(())
}

/// A function that has a placement, a call plan, or both.
struct Call<'a> {
    function: Function<'a>,
    placement: abilayout::Result<Placement>,
    /// With the line that declares it.
    plan: abilayout::Result<(CallPlan, String)>,
}

impl<'a> Call<'a> {
    fn new(function: Function<'a>) -> abilayout::Result<Self> {
        let plan = function
            .call_plan()
            .and_then(|plan| Ok((plan, function.llvm_signature()?.declaration(&function.symbol()?))));
        match (function.placement(), plan) {
            (Err(_), Err(error)) => Err(error),
            (placement, plan) => Ok(Self { function, placement, plan }),
        }
    }

    fn write(&self, out: &mut impl Write, context: &Context) -> io::Result<()> {
        let function = self.function;
        let (name, ty) =
            (styled(BOLD, printable(function.name())), printable(&render::type_name(context, function.ty())));
        let convention = match &self.plan {
            Ok((plan, _)) if plan.convention != IrConvention::C => format!(", as {}", plan.convention.keyword()),
            _ => String::new(),
        };
        writeln!(out, "{name}: {ty} {}{convention}", render::whose(context, function.ty()))?;
        match &self.plan {
            Ok((_, declaration)) => writeln!(out, "  {}", styled(DIM, declaration))?,
            Err(error) => writeln!(out, "  no LLVM signature: {}", printable(error.message()))?,
        }
        if let Some(table) = self.table(context) {
            writeln!(out)?;
            table.write(out, render::has_color())?;
        }
        match &self.placement {
            Ok(placement) => frame(placement).map_or(Ok(()), |frame| writeln!(out, "\n  {frame}")),
            Err(error) => writeln!(out, "\n  no locations: {}", printable(error.message())),
        }
    }

    /// `None` if there is no value.
    fn table(&self, context: &Context) -> Option<Table> {
        let source = self.function.signature();
        let is_void = context
            .canonical(source.result)
            .and_then(|ty| context.inspect(ty))
            .is_ok_and(|ty| ty == Type::Builtin(Builtin::Void));
        let is_open = source.is_variadic || !source.is_prototype;
        let (placement, plan) = (self.placement.as_ref().ok(), self.plan.as_ref().ok().map(|plan| &plan.0));
        let mut table = Table::new(&[false; 5]);
        table.push(DIM, &["value", "type", "where", "in LLVM", "because"]);
        if !is_void {
            push_value(
                &mut table,
                context,
                "result".to_owned(),
                placement.map(|all| &all.result),
                plan.map(|all| &all.result),
            );
        }
        for index in 0..source.parameters.len() {
            let name = self.function.parameter_name(index).map_or(format!("#{}", index + 1), str::to_owned);
            push_value(
                &mut table,
                context,
                name,
                placement.map(|all| &all.arguments[index]),
                plan.map(|all| &all.arguments()[index]),
            );
        }
        if is_open {
            let reason = if source.is_prototype { "it is variadic" } else { "it has no prototype" };
            table.push(Style::new(), &["...", "", "as each call's plan says", "", reason]);
        }
        (!is_void || is_open || !source.parameters.is_empty()).then_some(table)
    }
}

/// A line for each location and each IR value. Only the first names the value.
fn push_value(
    table: &mut Table,
    context: &Context,
    name: String,
    placed: Option<&ValuePlacement>,
    plan: Option<&ValuePlan>,
) {
    let Some((ty, reason)) =
        plan.map(|plan| (plan.ty, plan.reason)).or(placed.map(|placed| (placed.ty, placed.reason)))
    else {
        return;
    };
    let locations: Vec<_> = match placed {
        Some(placed) if placed.locations.is_empty() => vec!["nowhere".to_owned()],
        _ => placed.iter().flat_map(|placed| &placed.locations).map(ToString::to_string).collect(),
    };
    let ir_values = plan.map_or(Vec::new(), |plan| ir_values(context, plan));
    let mut head = [name, render::type_name(context, ty), reason.to_owned()];
    for line in 0..locations.len().max(ir_values.len()).max(1) {
        let [name, ty, reason] = std::mem::take(&mut head);
        let [location, ir_value] = [&locations, &ir_values].map(|lines| lines.get(line).cloned().unwrap_or_default());
        table.push(Style::new(), &[name, ty, location, ir_value, reason]);
    }
}

/// What the call needs besides its values, if anything.
fn frame(placement: &Placement) -> Option<String> {
    let popper = match placement.callee_pops {
        Bytes::ZERO => "the caller pops them".to_owned(),
        all if all == placement.stack_size => "the callee pops them".to_owned(),
        some => format!("the callee pops {some}"),
    };
    let stack =
        (placement.stack_size != Bytes::ZERO).then(|| format!("{} bytes of stack, and {popper}", placement.stack_size));
    let variadic = placement
        .variadic_register
        .map(|(register, value)| format!("{value:#x} in {} with no more arguments", register.name));
    let returned =
        placement.returned_address.map(|register| format!("the result's address comes back in {}", register.name));
    let parts: Vec<_> = [stack, variadic, returned].into_iter().flatten().collect();
    (!parts.is_empty()).then(|| parts.join("; "))
}

fn ir_values(context: &Context, value: &ValuePlan) -> Vec<String> {
    let mut lines =
        Vec::from_iter(value.padding.map(|padding| format!("{} x i{} of padding", padding.count, padding.bits)));
    lines.extend(value.pieces().iter().map(|piece| {
        let extension = piece.extension.map_or(String::new(), |extension| format!(" {}", extension.keyword()));
        let role = if piece.size == Bytes::ZERO { " of padding" } else { "" };
        format!("{}{extension}{role}", context.llvm_structure(&piece.llvm_type()))
    }));
    if let Passing::Indirect(indirect) = &value.passing {
        lines.push(
            match indirect.kind {
                IndirectKind::InAlloca => "inalloca",
                _ if indirect.memory_offset.is_some() => "ptr in inalloca",
                IndirectKind::Result => "sret",
                IndirectKind::ByValue => "byval",
                IndirectKind::Copy => "ptr to a copy",
                _ => "ptr to the object",
            }
            .to_owned(),
        );
    }
    lines.extend(value.callee_destroys.then(|| "the callee destroys it".to_owned()));
    lines
}
