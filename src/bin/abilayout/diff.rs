//! `abilayout diff`: chooses the two sides, pairs their records and functions by name, and prints what differs.

mod calls;
mod change;
mod layouts;

use std::collections::HashMap;
use std::hash::Hash;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use abilayout::{Context, Record};
use clap::Args;
use serde::Serialize;
use serde_json::json;
use smallvec::SmallVec;

use self::change::Change;
use self::layouts::Comparison;
use crate::Output;
use crate::input::Options;
use crate::render::{BOLD, DIM, TextOrJson, counted, printable, styled};
use crate::report::{self, Failure};

#[derive(Args)]
#[command(override_usage = "abilayout diff [OPTIONS] FILE --target A --target B
       abilayout diff [OPTIONS] FILE --compiler clang --compiler gcc
       abilayout diff [OPTIONS] OLD NEW")]
pub struct Arguments {
    /// The file, or the older of two; - is standard input
    file: PathBuf,
    /// The newer file
    new: Option<PathBuf>,
    /// Compare what system headers declare too
    #[arg(long)]
    all: bool,
    /// What to print
    #[arg(long, value_enum, default_value_t = TextOrJson::Text)]
    format: TextOrJson,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Status {
    Changed,
    OnlyOld,
    OnlyNew,
}

#[derive(Serialize)]
struct Difference {
    name: String,
    status: Status,
    changes: Vec<Change>,
}

/// The outcome for all records, or for all functions.
#[derive(Default)]
struct Tally {
    compared: u64,
    differences: Vec<Difference>,
}

/// Pairs items by name, in the old side's order. Namesakes pair in the order of their definition.
fn pair<N: Clone + Eq + Hash, T>(old: Vec<(N, T)>, new: Vec<(N, T)>) -> Vec<(N, [Option<T>; 2])> {
    let mut waiting: HashMap<N, SmallVec<[usize; 2]>> = HashMap::with_capacity(old.len());
    for (index, (name, _)) in old.iter().enumerate().rev() {
        waiting.entry(name.clone()).or_default().push(index);
    }
    let mut pairs: Vec<_> = old.into_iter().map(|(name, item)| (name, [Some(item), None])).collect();
    for (name, item) in new {
        match waiting.get_mut(&name).and_then(SmallVec::pop) {
            Some(index) => pairs[index].1[1] = Some(item),
            None => pairs.push((name, [None, Some(item)])),
        }
    }
    pairs
}

fn tally<T>(
    [old, new]: [Vec<(String, T)>; 2],
    is_wanted: impl Fn(&T) -> bool,
    mut compare: impl FnMut([T; 2]) -> Vec<Change>,
) -> Tally {
    let mut tally = Tally::default();
    for (name, sides) in pair(old, new).into_iter().filter(|(_, sides)| sides.iter().flatten().any(&is_wanted)) {
        tally.compared += 1;
        let (status, changes) = match sides {
            [Some(old), Some(new)] => (Status::Changed, compare([old, new])),
            [Some(_), None] => (Status::OnlyOld, Vec::new()),
            [None, _] => (Status::OnlyNew, Vec::new()),
        };
        if status != Status::Changed || !changes.is_empty() {
            tally.differences.push(Difference { name, status, changes });
        }
    }
    tally
}

fn load(options: &Options, paths: [&Path; 2], is_one_file: bool) -> Result<[Context; 2], Failure> {
    let Some([old, new]) = options.sides() else {
        return Err(Failure::Usage("`diff` takes at most two targets and two compilers"));
    };
    if is_one_file && !options.has_two_sides() {
        return Err(Failure::Usage("`diff` needs two files, or `--target` or `--compiler` twice"));
    }
    if paths != [Path::new("-"); 2] {
        return Ok([old.load(paths[0])?, new.load(paths[1])?]);
    }
    if !is_one_file {
        return Err(Failure::Usage("only one of the two files can be standard input"));
    }
    let contents = options.open(paths[0])?;
    Ok([old.types_in(&contents, paths[0], &[])?.0, new.types_in(&contents, paths[0], &[])?.0])
}

pub fn run(options: &Options, arguments: &Arguments, out: &mut Output<'_>) -> Result<ExitCode, Failure> {
    let paths = [&arguments.file, arguments.new.as_ref().unwrap_or(&arguments.file)].map(PathBuf::as_path);
    let contexts = load(options, paths, arguments.new.is_none())?;
    let sides = contexts.each_ref();
    let records: [Vec<_>; 2] =
        sides.map(|side| side.records().filter(Record::is_named).map(|record| (record.name(), record)).collect());
    let functions: [Vec<_>; 2] =
        sides.map(|side| side.functions().map(|function| (function.name().to_owned(), function)).collect());
    // A file that only includes system headers is about them.
    let wants_all = arguments.all
        || (records.iter().flatten().all(|(_, record)| record.is_from_system_header())
            && functions.iter().flatten().all(|(_, function)| function.is_from_system_header()));

    let mut comparison = Comparison::new(sides);
    let records =
        tally(records, |record| wants_all || !record.is_from_system_header(), |pair| comparison.records(pair));
    let mut unplanned = Vec::new();
    let functions = tally(
        functions,
        |function| wants_all || !function.is_from_system_header(),
        |pair| calls::compare(&mut comparison, pair, &mut unplanned),
    );
    for (_, reason) in &unplanned {
        report::warning(&format!("passing is not compared: {reason}"), None);
    }

    let is_same = records.differences.is_empty() && functions.differences.is_empty();
    let written = if arguments.format == TextOrJson::Json {
        let [old, new] = [0, 1].map(|side| {
            let (file, target) = (paths[side].to_string_lossy(), sides[side].target().triple());
            json!({"file": file, "target": target, "compiler": sides[side].target().compiler().name()})
        });
        let unplanned: Vec<_> =
            unplanned.iter().map(|(name, reason)| json!({"name": name, "reason": reason})).collect();
        let answer = json!({
            "format_version": 1, "old": old, "new": new, "same": is_same,
            "records_compared": records.compared, "records": records.differences,
            "functions_compared": functions.compared, "functions": functions.differences, "not_compared": unplanned,
        });
        writeln!(out, "{answer}")
    } else {
        write_text(out, &labels(paths, sides), &records, &functions)
    };
    match written {
        // The verdict stands even if nobody reads the details.
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(cause.into()),
        _ => Ok(if is_same { ExitCode::SUCCESS } else { ExitCode::FAILURE }),
    }
}

/// Names each side by whatever sets it apart.
fn labels(paths: [&Path; 2], sides: [&Context; 2]) -> [String; 2] {
    let facets = [
        paths.map(|path| path.display().to_string()),
        sides.map(|side| side.target().triple().to_owned()),
        sides.map(|side| side.target().compiler().name().to_owned()),
    ];
    [0, 1].map(|side| {
        let apart: Vec<&str> = facets.iter().filter(|both| both[0] != both[1]).map(|both| &*both[side]).collect();
        printable(&if apart.is_empty() { facets[0][side].clone() } else { apart.join(", ") })
    })
}

fn write_text(out: &mut impl Write, [old, new]: &[String; 2], records: &Tally, functions: &Tally) -> io::Result<()> {
    writeln!(out, "{}", styled(DIM, format_args!("{old} -> {new}")))?;
    for (prefix, tally) in [("", records), ("function ", functions)] {
        for Difference { name, status, changes } in &tally.differences {
            write!(out, "\n{}", styled(BOLD, format_args!("{prefix}{}", printable(name))))?;
            match status {
                Status::Changed => writeln!(out)?,
                Status::OnlyOld => writeln!(out, ": only in {old}")?,
                Status::OnlyNew => writeln!(out, ": only in {new}")?,
            }
            for change in changes {
                writeln!(out, "  {}", printable(&change.in_words(old, new)))?;
            }
        }
    }
    let totals = [counted(records.compared, "record"), counted(functions.compared, "function")];
    match [records, functions].map(|tally| tally.differences.len()) {
        [0, 0] => writeln!(out, "No difference in {} and {}.", totals[0], totals[1]),
        [records, functions] => {
            writeln!(out, "\nDifferences in {records} of {} and {functions} of {}.", totals[0], totals[1])
        }
    }
}
