//! `abilayout list`.

use std::io::Write;
use std::path::PathBuf;

use abilayout::{ListOptions, ListOrder, Listed, Pattern};
use clap::{Args, ValueEnum};
use serde_json::json;

use crate::Output;
use crate::input::Options;
use crate::render::{self, TextOrJson};
use crate::report::{self, Failure};

#[derive(Args)]
pub struct Arguments {
    /// C, JSON or a binary with debug information; - is standard input
    file: PathBuf,
    /// What comes first: the largest, the most wasteful or the first name [default: the first defined]
    #[arg(long, value_enum)]
    sort: Option<Sort>,
    /// Only records whose name matches, such as 'tcp_*'
    #[arg(long = "match", value_name = "GLOB")]
    pattern: Option<Pattern>,
    /// Only records that hold this type by value, at any depth
    #[arg(long, value_name = "TYPE")]
    contains: Option<String>,
    /// Only records with a member that points to this type
    #[arg(long, value_name = "TYPE")]
    points_to: Option<String>,
    /// List the records of included files too
    #[arg(long)]
    all: bool,
    /// What to print
    #[arg(long, value_enum, default_value_t = TextOrJson::Text)]
    format: TextOrJson,
}

#[derive(Clone, Copy, ValueEnum)]
enum Sort {
    Size,
    Waste,
    Name,
}

pub fn run(options: &Options, arguments: &Arguments, out: &mut Output<'_>) -> Result<(), Failure> {
    let contents = options.open(&arguments.file)?;
    let mut context = options.types_in(&contents, &arguments.file, &[])?.0;
    let mut find =
        |name: &Option<String>| name.as_ref().map(|it| contents.mentioned_type(&mut context, it)).transpose();
    let mut wanted = ListOptions::default();
    (wanted.contains, wanted.points_to) = (find(&arguments.contains)?, find(&arguments.points_to)?);
    (wanted.pattern, wanted.wants_included) = (arguments.pattern.clone(), arguments.all);
    wanted.order = match arguments.sort {
        None => ListOrder::Definition,
        Some(Sort::Size) => ListOrder::Size,
        Some(Sort::Waste) => ListOrder::Waste,
        Some(Sort::Name) => ListOrder::Name,
    };
    let listing = context.list(&wanted)?;
    if arguments.format == TextOrJson::Json {
        write!(out, "{{\"records\":[")?;
        for (index, listed) in listing.records.iter().enumerate() {
            write!(out, "{}\n{}", if index > 0 { "," } else { "" }, describe(listed))?;
        }
        return Ok(writeln!(out, "\n]}}")?);
    }
    if listing.records.is_empty() {
        report::warning("no record is found", None);
        return Ok(());
    }
    Ok(listing.write_text(out, render::has_color())?)
}

fn describe(Listed { record, name, waste, members, .. }: &Listed<'_>) -> serde_json::Value {
    json!({
        "name": name,
        "size": record.layout().size.0,
        "align": record.layout().align.bytes().0,
        "waste": waste.bytes().0,
        "holes": waste.holes,
        "hole_bits": waste.hole_bits.0,
        "padding_bits": waste.padding_bits.0,
        "members": members,
    })
}
