//! `abilayout emit`.

use std::io::Write;
use std::path::PathBuf;

use abilayout::llvm::Module;
use clap::Args;

use crate::Output;
use crate::input::{self, Options};
use crate::report::Failure;

#[derive(Args)]
#[command(group = clap::ArgGroup::new("what").required(true).multiple(true))]
pub struct Arguments {
    /// C or JSON; - is standard input
    file: PathBuf,
    /// Define inlinable functions that get, set and address each field
    #[arg(long, group = "what")]
    accessors: bool,
    /// Define accessors only for this record
    #[arg(long = "type", value_name = "NAME", requires = "accessors")]
    types: Vec<String>,
}

pub fn run(options: &Options, arguments: &Arguments, out: &mut Output<'_>) -> Result<(), Failure> {
    let mut context = options.load(&arguments.file)?;
    let mut records =
        arguments.types.iter().map(|name| input::find_type(&mut context, name)).collect::<Result<Vec<_>, _>>()?;
    let mut module = Module::new(&context);
    if arguments.accessors {
        if records.is_empty() {
            records = crate::layout::standalone_records(&context).iter().map(|record| record.ty()).collect();
        }
        let mut seen = std::collections::HashSet::new();
        records.retain(|&record| seen.insert(context.canonical(record).ok()));
        records.into_iter().try_for_each(|record| module.add_accessors(record))?;
    }
    Ok(write!(out, "{module}")?)
}
