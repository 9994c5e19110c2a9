//! `abilayout diff`: chooses the two sides, and prints what differs.

mod json;
mod text;

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use abilayout::diff::{self, Diff, Interface, Tally};
use abilayout::{Context, Exports, Pattern};
use clap::Args;
use serde_json::json;

use crate::Output;
use crate::binary::Contents;
use crate::input::Options;
use crate::render::{TextOrJson, printable};
use crate::report::{self, Failure};

/// How many of the things that were not compared, and how many notes, get a warning. JSON lists them all.
const WARNINGS: usize = 50;

#[derive(Args)]
#[command(override_usage = "abilayout diff [OPTIONS] FILE --target A --target B
       abilayout diff [OPTIONS] FILE --compiler clang --compiler gcc
       abilayout diff [OPTIONS] OLD NEW")]
pub struct Arguments {
    /// The file, or the older of two; - is standard input
    file: PathBuf,
    /// The newer file
    new: Option<PathBuf>,
    /// Compare what system headers declare too, and the records of a library that no export leads to
    #[arg(long)]
    all: bool,
    /// Compare only the declarations whose names match, such as 'png_*', and all that they lead to
    #[arg(long = "match", value_name = "GLOB")]
    patterns: Vec<Pattern>,
    /// Fail on any difference, even one that cannot break a caller
    #[arg(long)]
    strict: bool,
    /// Accept a binary without debug information, and compare only its symbols
    #[arg(long)]
    allow_stripped: bool,
    /// What to print
    #[arg(long, value_enum, default_value_t = TextOrJson::Text)]
    format: TextOrJson,
}

/// The types of a file, and for a binary its exports.
struct Side {
    context: Context,
    exports: Option<Exports>,
    /// Why a binary has no debug information.
    absence: Option<abilayout::Error>,
}

impl Side {
    fn read(options: &Options, contents: &Contents, path: &Path, wants_all_records: bool) -> Result<Self, Failure> {
        let Contents::Binary(info) = contents else {
            return Ok(Self { context: options.types_in(contents, path, &[])?.0, exports: None, absence: None });
        };
        let mut context = Context::new(options.target(Some(info.target().clone()))?);
        if wants_all_records {
            context.import_records(info)?;
            report::repetitive_warnings(context.warnings());
        }
        let exports = context.import_exports(info)?;
        Ok(Self { context, exports: Some(exports), absence: info.absence().cloned() })
    }

    fn interface(&self) -> Interface<'_> {
        self.exports.as_ref().map_or(Interface::declared(&self.context), |it| Interface::exported(&self.context, it))
    }
}

fn load(options: &Options, arguments: &Arguments, paths: [&Path; 2]) -> Result<[Side; 2], Failure> {
    let Some(options_by_side) = options.sides() else {
        return Err(Failure::Usage("`diff` takes at most two targets and two compilers"));
    };
    if arguments.new.is_none() && !options.has_two_sides() {
        return Err(Failure::Usage("`diff` needs two files, or `--target` or `--compiler` twice"));
    }
    if arguments.new.is_some() && paths == [Path::new("-"); 2] {
        return Err(Failure::Usage("only one of the two files can be standard input"));
    }
    let old = options.open_even_if_stripped(paths[0])?;
    let new = arguments.new.as_ref().map(|path| options.open_even_if_stripped(path)).transpose()?;
    let files = [&old, new.as_ref().unwrap_or(&old)];
    let is_library = |file: &Contents| match file {
        Contents::Binary(info) => info.is_library(),
        Contents::Text(_) => Ok(false),
    };
    let wants_all_records = arguments.all || !is_library(files[0])? || !is_library(files[1])?;
    let [old, new] = [0, 1].map(|side| Side::read(&options_by_side[side], files[side], paths[side], wants_all_records));
    Ok([old?, new?])
}

/// Each kind of declaration, by the word for one.
fn tallies(diff: &Diff) -> [(&'static str, &Tally); 6] {
    let Diff { records, enums, typedefs, functions, variables, sonames, .. } = diff;
    [
        ("record", records),
        ("enum", enums),
        ("typedef", typedefs),
        ("function", functions),
        ("variable", variables),
        ("soname", sonames),
    ]
}

pub fn run(options: &Options, arguments: &Arguments, out: &mut Output<'_>) -> Result<ExitCode, Failure> {
    let paths = [&arguments.file, arguments.new.as_ref().unwrap_or(&arguments.file)].map(PathBuf::as_path);
    let sides = load(options, arguments, paths)?;
    let [old, new] = sides.each_ref().map(Side::interface);
    let diff = match &arguments.patterns[..] {
        [] => diff::compare(old, new, arguments.all)?,
        patterns => {
            diff::compare_selected(old, new, arguments.all, &|name| patterns.iter().any(|it| it.matches(name)))?
        }
    };
    for (list, rest) in [(&diff.not_compared, "parts are not compared"), (&diff.notes, "changes do not count")] {
        for each in list.iter().take(WARNINGS) {
            report::warning(&printable(&format!("`{}`: {}", each.name, each.reason)), None);
        }
        if let more @ 1.. = list.len().saturating_sub(WARNINGS) {
            report::warning(&format!("{more} more {rest}: `--format json` lists them"), None);
        }
    }
    let contexts = sides.each_ref().map(|side| &side.context);
    let written = if arguments.format == TextOrJson::Json {
        let describe = |side: usize| {
            let (file, target) = (paths[side].to_string_lossy(), contexts[side].target());
            json!({"file": file, "target": target.triple(), "compiler": target.compiler().name(), "compiler_version": target.compiler_version()})
        };
        json::write(out, &diff, &[0, 1].map(describe))
    } else {
        text::write(out, &diff, &labels(paths, contexts))
    };
    // The verdict stands even if nobody reads the details.
    match written.and_then(|()| io::Write::flush(out)) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => return Err(cause.into()),
        _ => {}
    }
    if let Some(absence) = sides.iter().find_map(|side| side.absence.as_ref()).filter(|_| !arguments.allow_stripped) {
        let advice = "Only symbols were compared, which `--allow-stripped` accepts.";
        return Err(Failure::Message(format!("{}\n{advice}", absence.message())));
    }
    // Of one file on two targets, neither is the older.
    let is_strict = arguments.strict || arguments.new.is_none();
    let passes = if is_strict { diff.is_same() } else { diff.is_compatible() };
    Ok(if passes { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Names each side by whatever sets it apart.
fn labels(paths: [&Path; 2], sides: [&Context; 2]) -> [String; 2] {
    let facets = [
        paths.map(|path| path.display().to_string()),
        sides.map(|side| side.target().triple().to_owned()),
        sides.map(|side| side.target().compiler_name()),
    ];
    [0, 1].map(|side| {
        let apart: Vec<&str> = facets.iter().filter(|both| both[0] != both[1]).map(|both| &*both[side]).collect();
        printable(&if apart.is_empty() { facets[0][side].clone() } else { apart.join(", ") })
    })
}
