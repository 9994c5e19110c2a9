//! The `abilayout` command.

mod at;
mod binary;
mod describe;
mod diff;
mod emit;
mod input;
mod layout;
mod list;
mod lower;
mod offsetof;
#[cfg(feature = "llvm")]
mod output_file;
mod render;
mod report;
#[cfg(feature = "llvm")]
mod rewrite;
mod targets;
mod wrappers;

use std::io::{BufWriter, ErrorKind, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::report::Failure;

/// It takes memory from the system in huge pages. With small ones, page faults are a fifth of a run on a large header.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Record layouts, LLVM types and field access for any target.
#[derive(Parser)]
#[command(version, after_help = "Exit status: 0 on success, 1 for bad input or a difference, 2 for bad usage.")]
struct Cli {
    #[command(flatten)]
    options: input::Options,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Show the layout of records
    Layout(layout::Arguments),
    /// List all that a header declares, with the values of its constants
    Describe(describe::Arguments),
    /// Print a C file of external wrappers for a header's static inline functions
    Wrappers(wrappers::Arguments),
    /// List records by size, waste, name, or what they hold or point to
    List(list::Arguments),
    /// Print an LLVM module of ready definitions
    Emit(emit::Arguments),
    /// Show how results and arguments cross calls
    Lower(lower::Arguments),
    /// Show where a member such as a.b[3].c is
    Offsetof(offsetof::Arguments),
    /// Show every member that covers a byte or a bit, or the hole there
    At(at::Arguments),
    /// Report the records and functions whose ABI differs between two targets, compilers or files
    Diff(diff::Arguments),
    /// Lower a module of naive IR to the target's ABI
    #[cfg(feature = "llvm")]
    Rewrite(rewrite::Arguments),
    /// List the supported targets
    Targets(targets::Arguments),
}

/// Where results go. Styles are written only if [`render::has_color`].
type Output<'a> = BufWriter<std::io::StdoutLock<'a>>;

fn run(Cli { options, command }: Cli, out: &mut Output<'_>) -> Result<ExitCode, Failure> {
    if options.has_two_sides() && !matches!(command, Command::Diff(_)) {
        return Err(Failure::Usage("only `diff` takes `--target` or `--compiler` more than once"));
    }
    match command {
        Command::Layout(arguments) => layout::run(&options, &arguments, out)?,
        Command::Describe(arguments) => describe::run(&options, &arguments, out)?,
        Command::Wrappers(arguments) => wrappers::run(&options, &arguments, out)?,
        Command::List(arguments) => list::run(&options, &arguments, out)?,
        Command::Emit(arguments) => emit::run(&options, &arguments, out)?,
        Command::Lower(arguments) => lower::run(&options, &arguments, out)?,
        Command::Offsetof(arguments) => offsetof::run(&options, &arguments, out)?,
        Command::At(arguments) => at::run(&options, &arguments, out)?,
        Command::Diff(arguments) => return diff::run(&options, &arguments, out),
        #[cfg(feature = "llvm")]
        Command::Rewrite(arguments) => rewrite::run(&options, &arguments, out)?,
        Command::Targets(arguments) => targets::run(&options, &arguments, out)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn main() -> ExitCode {
    let mut out = BufWriter::with_capacity(1 << 16, std::io::stdout().lock());
    let mut status = ExitCode::SUCCESS;
    match run(Cli::parse(), &mut out).and_then(|verdict| {
        status = verdict;
        Ok(out.flush()?)
    }) {
        Ok(()) => status,
        Err(Failure::Output(cause)) if cause.kind() == ErrorKind::BrokenPipe => status,
        Err(failure) => {
            report::failure(&failure);
            ExitCode::from(if matches!(failure, Failure::Usage(_)) { 2 } else { 1 })
        }
    }
}
