//! Our own preprocessor. It reads any text that needs no system header, and expands the macros that a context keeps.
//!
//! It never guesses. A header or a reserved name that only the platform's preprocessor knows is an obstacle, and the
//! text then goes to that one.

mod condition;
mod conditionals;
mod directives;
mod embed;
mod expander;
mod files;
mod include;
mod kept;
mod knowledge;
mod lexer;
mod operators;
mod output;
mod reader;
mod search;
mod standard_headers;
mod substitution;
mod table;
mod text;

pub(super) use self::kept::{Macro, Macros};
pub(super) use self::output::SourceMap;

use self::reader::Reader;
use super::preprocess::Preprocessor;
use crate::error::{Error, Result, bail};
use crate::target::Target;

/// The flags that change what a preprocessor knows in ways that we do not follow.
const FOREIGN_FLAGS: [&str; 2] = ["-nostdinc", "-undef"];

/// With this many bytes to spare, a large header is seldom moved for the sake of the small ones that it includes.
const ROOM_FOR_INCLUDES: usize = 128 << 10;

pub(super) struct Preprocessed {
    pub text: String,
    pub source_map: SourceMap,
    pub warnings: Vec<Error>,
}

pub(super) struct Attempt {
    pub result: Result<Preprocessed>,
    /// The result stands only if the platform has no preprocessor.
    pub prefers_platform: bool,
}

/// The directives that `-D`, `-U` and `-include` stand for.
fn command_line(target: &Target, options: &Preprocessor) -> String {
    let flags = target.flags.preprocessor.iter().map(|flag| (flag.option, flag.operand.as_str()));
    let all = flags.chain(options.definitions.iter().map(|definition| ("-D", definition.as_str())));
    let (mut macros, mut includes) = (String::new(), String::new());
    for (option, operand) in all {
        // As with the compilers, a definition ends with its line. The comment keeps a last backslash from joining the next.
        let operand = operand.split(['\n', '\r']).next().unwrap_or_default();
        let (name, value) = operand.split_once('=').unwrap_or((operand, "1"));
        match option {
            "-D" => macros.extend(["#define ", name, " ", value, " //\n"]),
            "-U" => macros.extend(["#undef ", operand, " //\n"]),
            "-include" => includes.extend(["#include \"", operand, "\"\n"]),
            _ => {}
        }
    }
    macros + &includes
}

fn check_flags(target: &Target) -> Result<()> {
    let imacros = target.flags.preprocessor.iter().map(|flag| flag.option).find(|&option| option == "-imacros");
    match target.last_flag(&FOREIGN_FLAGS).or(imacros) {
        Some(flag) => bail!(Io, "the flag `{flag}` is a compiler's own, so {}", super::driver::advice(target)),
        None => Ok(()),
    }
}

/// Preprocesses `text`, which is that of `file`.
pub(super) fn run(target: &Target, options: &Preprocessor, text: &str, file: &str) -> Attempt {
    if let Err(error) = check_flags(target) {
        return Attempt { result: Err(error), prefers_platform: true };
    }
    let predefined = target.predefined();
    let mut reader = Reader::new(target, &predefined, options);
    reader.table.text.reserve(text.len() + ROOM_FOR_INCLUDES);
    reader.output.text.reserve(text.len() + ROOM_FOR_INCLUDES);
    let (built_in, command_line) = (predefined.definitions(), command_line(target, options));
    let result = [("<built-in>", &*built_in), ("<command line>", &command_line), (file, text)]
        .into_iter()
        .try_for_each(|(name, text)| {
            let source = reader.add_source(name.into(), text);
            reader.first_own_definition = reader.table.definitions.len();
            reader.enter_file(source, false, None);
            reader.read_files()
        });
    match (result, reader.obstacle.take()) {
        // The platform's preprocessor would take much longer to fail.
        (Err(error), _) if reader.expander.allowance.is_exceeded => {
            Attempt { result: Err(error), prefers_platform: false }
        }
        (_, Some(obstacle)) => Attempt { result: Err(obstacle), prefers_platform: true },
        (Err(error), None) => Attempt { result: Err(error), prefers_platform: reader.has_doubt },
        (Ok(()), None) => {
            let prefers_platform = !reader.has_embedded && (reader.has_doubt || reader.may_lack_a_macro());
            let (text, source_map) = reader.output.finish(reader.table.text);
            Attempt { result: Ok(Preprocessed { text, source_map, warnings: reader.warnings }), prefers_platform }
        }
    }
}
