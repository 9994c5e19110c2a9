//! `abilayout emit`.

use std::io::Write;
use std::path::PathBuf;

use abilayout::Context;
use abilayout::llvm::Module;
use clap::Args;

use crate::Output;
use crate::input::{self, Options};
use crate::report::{self, Failure};

#[derive(Args)]
#[command(group = clap::ArgGroup::new("what").required(true).multiple(true))]
#[command(group = clap::ArgGroup::new("glue").multiple(true))]
#[command(group = clap::ArgGroup::new("records").multiple(true))]
pub struct Arguments {
    /// C or JSON; - is standard input
    file: PathBuf,
    /// Define inlinable functions that get, set and address each field
    #[arg(long, groups = ["what", "records"])]
    accessors: bool,
    /// Give their loads and stores clang's type-based alias information
    #[arg(long, requires = "accessors")]
    tbaa: bool,
    /// Describe each record, and all that it mentions, in debug information
    #[arg(long, groups = ["what", "records"])]
    debug_info: bool,
    /// Define accessors and debug information only for this type
    #[arg(long = "type", value_name = "NAME", requires = "records")]
    types: Vec<String>,
    /// Define void @f.call(ptr result, ptr a, ...), which calls the C function f
    #[arg(long, groups = ["what", "glue"])]
    calls: bool,
    /// Define @f.entry, which has f's C signature and calls your void @f.body(ptr result, ptr a, ...)
    #[arg(long, groups = ["what", "glue"])]
    entries: bool,
    /// Define those only for this function
    #[arg(long = "function", value_name = "NAME", requires = "glue")]
    functions: Vec<String>,
}

pub fn run(options: &Options, arguments: &Arguments, out: &mut Output<'_>) -> Result<(), Failure> {
    let mut context = options.load(&arguments.file)?;
    let mut records =
        arguments.types.iter().map(|name| input::find_type(&mut context, name)).collect::<Result<Vec<_>, _>>()?;
    let mut module = if arguments.tbaa { Module::new(&context).with_tbaa() } else { Module::new(&context) };
    if (arguments.accessors || arguments.debug_info) && records.is_empty() {
        records = context.standalone_records().iter().map(|record| record.ty()).collect();
    }
    if arguments.debug_info {
        records.iter().try_for_each(|&ty| module.add_debug_type(ty))?;
    }
    if arguments.accessors {
        let mut seen = std::collections::HashSet::new();
        records.retain(|&record| seen.insert(context.canonical(record).ok()));
        records.into_iter().try_for_each(|record| module.add_accessors(record))?;
    }
    if arguments.calls || arguments.entries {
        add_glue(&context, &mut module, arguments)?;
    }
    Ok(write!(out, "{module}")?)
}

fn add_glue(context: &Context, module: &mut Module<'_>, arguments: &Arguments) -> Result<(), Failure> {
    let (names, mut seen) = (&arguments.functions, std::collections::HashSet::new());
    let named = names.iter().filter(|&name| seen.insert(name)).map(|name| context.find_function(name));
    let mut functions = named.collect::<Result<Vec<_>, _>>()?;
    if names.is_empty() {
        functions.extend(context.functions());
    }
    if functions.is_empty() {
        report::warning("the input declares no external function", None);
    }
    for function in functions {
        let called = if arguments.calls { module.define_call(function, &[]) } else { Ok(()) };
        match called.and_then(|()| if arguments.entries { module.define_entry(function) } else { Ok(()) }) {
            // A function that cannot be lowered does not spoil the rest of a header.
            Err(error) if names.is_empty() => report::warning(&format!("skipped {}", error.message()), None),
            outcome => outcome?,
        }
    }
    Ok(())
}
