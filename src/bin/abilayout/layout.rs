//! `abilayout layout`.

use std::io::Write;
use std::path::PathBuf;

use abilayout::llvm::Module;
use abilayout::{Align, Context, LayoutOptions, LayoutReport, Record};
use clap::{Args, ValueEnum};
use serde_json::json;

use crate::Output;
use crate::binary::Contents;
use crate::input::Options;
use crate::render;
use crate::report::{self, Failure};

#[derive(Args)]
pub struct Arguments {
    /// C, JSON or a binary with debug information; - is standard input
    file: PathBuf,
    /// Show only this record: 'struct point', a typedef's name, or a tag
    #[arg(long = "type", value_name = "NAME")]
    types: Vec<String>,
    /// Show the members of members too
    #[arg(long)]
    expand: bool,
    /// Show each struct in an order that makes it smaller
    #[arg(long)]
    reorder: bool,
    /// The size of the cache lines that are marked, in bytes
    #[arg(long, value_name = "N", default_value = "64", value_parser = power_of_two)]
    cache_line: Align,
    /// Show the LLVM type and the access plans for a binary too
    #[arg(long)]
    show_llvm: bool,
    /// What to print
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Json,
    Llvm,
    C,
    Html,
}

fn power_of_two(text: &str) -> Result<Align, &'static str> {
    text.parse().ok().and_then(|bytes| Align::new(bytes).ok()).ok_or("expected a power of two, such as 128")
}

pub fn run(options: &Options, arguments: &Arguments, out: &mut Output<'_>) -> Result<(), Failure> {
    if arguments.reorder && arguments.format == Format::Llvm {
        return Err(Failure::Usage("`--reorder` has no LLVM form: lay out what `--reorder --format c` prints"));
    }
    let contents = options.open(&arguments.file)?;
    let (context, types) = options.types_in(&contents, &arguments.file, &arguments.types)?;
    let chosen = types.iter().map(|&ty| context.record(ty)).collect::<Result<Vec<_>, _>>()?;
    let shown = || if chosen.is_empty() { context.own_records() } else { chosen.clone() };
    let report = || {
        let mut wanted = LayoutOptions::default();
        (wanted.expands, wanted.reorders, wanted.cache_line) =
            (arguments.expand, arguments.reorder, arguments.cache_line);
        wanted.shows_llvm = arguments.show_llvm || matches!(contents, Contents::Text(_));
        wanted.has_color = render::has_color();
        if context.records().len() == 0 {
            report::warning("the input defines no struct or union", None);
        }
        LayoutReport::new(&context, shown(), wanted)
    };
    match arguments.format {
        Format::Text => report()?.write_text(out)?,
        Format::C => report()?.write_c(out)?,
        Format::Html => report()?.write_html(out)?,
        Format::Json if arguments.reorder => {
            let records: Vec<_> = shown().into_iter().map(|record| reordering(&context, record)).collect();
            writeln!(out, "{}", json!({"records": records}))?;
        }
        Format::Json if chosen.is_empty() => context.write_json(out)?,
        Format::Json => context.write_json_of(&chosen, &[], out)?,
        Format::Llvm => {
            let mut module = Module::new(&context);
            let all = context.records().filter(|_| chosen.is_empty());
            chosen.iter().copied().chain(all).try_for_each(|record| module.add_type(record.ty()))?;
            write!(out, "{module}")?;
        }
    }
    Ok(())
}

/// A record in its smaller order, or as it is.
fn reordering(context: &Context, record: Record<'_>) -> serde_json::Value {
    let (outcome, declared) = (record.reorder(), record.fields().collect::<Vec<_>>());
    let (size, placed): (_, Vec<_>) = match &outcome {
        Ok(Some(smaller)) => {
            (smaller.layout().size, smaller.fields().map(|(index, at)| (&declared[index], at)).collect())
        }
        _ => (record.layout().size, declared.iter().map(|field| (field, field.bit_offset)).collect()),
    };
    let fields = placed.into_iter().map(|(field, offset)| {
        let ty = render::type_name(context, field.ty);
        json!({"name": field.name, "type": ty, "bit_offset": offset.0, "bit_size": field.bit_size.0})
    });
    json!({
        "name": record.name(),
        "size": size.0,
        "align": record.layout().align.bytes().0,
        "original_size": record.layout().size.0,
        "error": outcome.as_ref().err().map(abilayout::Error::message),
        "fields": fields.collect::<Vec<_>>(),
    })
}
