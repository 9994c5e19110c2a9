//! `abilayout targets`.

use std::io::Write;

use abilayout::Target;
use clap::Args;
use serde_json::json;

use crate::Output;
use crate::input::Options;
use crate::render::TextOrJson;
use crate::report::Failure;

#[derive(Args)]
pub struct Arguments {
    /// Also list the other systems that are supported on these architectures
    #[arg(long)]
    all: bool,
    /// What to print; JSON has each target's pointer size, byte order and data layout
    #[arg(long, value_enum, default_value_t = TextOrJson::Text)]
    format: TextOrJson,
}

pub fn run(options: &Options, arguments: &Arguments, out: &mut Output<'_>) -> Result<(), Failure> {
    let mut triples = [Target::PRINCIPAL, if arguments.all { Target::VARIANTS } else { &[] }].concat().into_iter();
    if arguments.format == TextOrJson::Text {
        return Ok(triples.try_for_each(|triple| writeln!(out, "{triple}"))?);
    }
    let described = triples.map(|triple| {
        let target = Target::new(triple)?.with_llvm_version(options.llvm_version())?;
        Ok(json!({
            "triple": triple,
            "pointer_size": target.pointer_size().0,
            "byte_order": format!("{:?}", target.byte_order()).to_lowercase(),
            "data_layout": target.data_layout(),
        }))
    });
    Ok(writeln!(out, "{}", json!({"targets": described.collect::<Result<Vec<_>, Failure>>()?}))?)
}
