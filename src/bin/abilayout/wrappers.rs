//! `abilayout wrappers`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;

use crate::Output;
use crate::input::Options;
use crate::report::{self, Failure};

#[derive(Args)]
pub struct Arguments {
    /// C or JSON; - is standard input
    file: PathBuf,
    /// Wrap only this function
    #[arg(long = "function", value_name = "NAME")]
    functions: Vec<String>,
    /// What the C file includes: a path, or a name in angle brackets [default: FILE]
    #[arg(long = "include", value_name = "HEADER")]
    headers: Vec<String>,
}

pub fn run(options: &Options, arguments: &Arguments, out: &mut Output<'_>) -> Result<(), Failure> {
    let Arguments { file, functions, headers } = arguments;
    if headers.is_empty()
        && (file == Path::new("-") || file.extension().is_some_and(|it| it.eq_ignore_ascii_case("json")))
    {
        return Err(Failure::Usage("C cannot include this input, so name its header with `--include`"));
    }
    let (context, path) = (options.load_functions(file)?, file.to_string_lossy());
    let headers: Vec<_> = if headers.is_empty() { vec![&*path] } else { headers.iter().map(String::as_str).collect() };
    let names: Vec<_> = functions.iter().map(String::as_str).collect();
    if names.is_empty() {
        for error in context.inline_functions().filter_map(|function| function.check_wrappable().err()) {
            report::warning(&format!("skipped {}", error.message()), None);
        }
        if context.inline_functions().next().is_none() {
            report::warning("the input defines no function that lacks a symbol", None);
        }
    }
    let source = context.wrapper_source(&headers, (!names.is_empty()).then_some(&names))?;
    Ok(out.write_all(source.as_bytes())?)
}
