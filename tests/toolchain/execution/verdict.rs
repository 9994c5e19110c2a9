//! Judges a run. A call passes if it arrives whole in every direction, or if a named exemption says why it cannot.

use std::collections::BTreeMap;
use std::fmt::Write;

use abilayout::{Builtin, Compiler, Context};

use super::exemptions::{Symptom, compilers_fault, may_be_refused};
use super::platform::Direction::{OursToOurs, TheirsToOurs, TheirsToTheirs};
use super::platform::{Outcome, Platform};
use super::program::{Call, Program};
use super::shrink::Case;
use crate::common::setting;

/// How many of a run's failures are cut down, since each takes some seconds.
const MOST_SHRUNK: usize = 3;

/// The conventions and values whose registers no document gives, by their errors.
const LEFT_TO_LLVM: [&str; 6] = [
    "its `va_arg` can step over one",
    "a homogeneous union for its empty member",
    "a stack of its own choice",
    "the registers of `preserve_none`",
    "clang leaves `vectorcall` to its back end",
    "does not promise the VFP registers",
];

#[derive(Default)]
pub struct Verdict<'a> {
    /// Each call that fails, and how.
    pub failures: Vec<(&'a Call, String)>,
    /// How many calls each exemption was needed for.
    pub exempt: BTreeMap<&'a str, usize>,
}

impl<'a> Verdict<'a> {
    pub fn new(platform: &Platform, program: &'a Program, outcome: &Outcome) -> Self {
        let mut verdict = Self::default();
        for (index, call) in program.all_calls().enumerate() {
            // Nobody can agree with both halves of a compiler that disagrees with itself. We must still agree with ourselves.
            if let Some(faults) = outcome.faults.get(&index) {
                let has_bool = || program.values(call).contains(&program.context.builtin(Builtin::Bool).unwrap());
                let symptom =
                    match [TheirsToTheirs, OursToOurs, TheirsToOurs].map(|direction| faults.contains_key(&direction)) {
                        [true, true, _] => Symptom::DisagreesForUsToo,
                        [true, false, _] => Symptom::Disagrees,
                        [false, false, false] => Symptom::MissesOurs,
                        [false, true, false] => Symptom::InOurCaller,
                        _ => Symptom::InOurCallee,
                    };
                // The one bit of a `_Bool` can come right from the wrong place, and so hide a disagreement.
                let may_be_hidden = faults.keys().eq([&TheirsToOurs]) && has_bool();
                let exemption = compilers_fault(platform, program, call, symptom)
                    .or_else(|| compilers_fault(platform, program, call, Symptom::Disagrees).filter(|_| may_be_hidden));
                verdict.add(
                    call,
                    exemption,
                    faults.iter().map(|(way, fault)| format!("{way:?}: {fault:.60} ")).collect(),
                );
            }
            // A value may lack a place only where the compiler gives it none.
            if let Err(error) = program.context.variadic_placement(program.function(call).signature(), &call.extra) {
                let is_odd_vector =
                    ["no such vector", "only with NEON"].iter().any(|why| error.message().contains(why));
                let exemption = match platform.target.compiler() {
                    _ if error.message().contains("WebAssembly has") => Some("no placement: WebAssembly"),
                    Compiler::Clang
                        if ["more room", "padding inside"].iter().any(|why| error.message().contains(why)) =>
                    {
                        Some("no placement: clang stretches it")
                    }
                    _ if let Some(why) = LEFT_TO_LLVM.into_iter().find(|why| error.message().contains(why)) => {
                        Some(why)
                    }
                    _ if error.message().contains("as if it had a sign") => {
                        Some("no placement: clang extends it wrongly")
                    }
                    Compiler::Gcc if error.message().contains("place for a vector") => {
                        Some("no placement: GCC's vector")
                    }
                    Compiler::Clang if error.message().contains("atomic real") => Some("no placement: clang miscounts"),
                    Compiler::Clang => is_odd_vector.then_some("no placement: a vector without an ABI"),
                    _ => error.message().contains("one register").then_some("no placement: a float shares a word"),
                };
                verdict.add(call, exemption, error.to_string());
            }
        }
        for (call, error) in &program.refused {
            let why = error.rsplit(": ").next().filter(|_| may_be_refused(&platform.target, error));
            verdict.add(call, why, format!("refused: {error}"));
        }
        for call in &program.uncompiled {
            verdict.add(
                call,
                compilers_fault(platform, program, call, Symptom::Crashes),
                "the C compiler crashes".to_owned(),
            );
        }
        verdict
    }

    fn add(&mut self, call: &'a Call, exemption: Option<&'a str>, fault: String) {
        match exemption {
            Some(name) => *self.exempt.entry(name).or_default() += 1,
            None => self.failures.push((call, fault)),
        }
    }

    /// It is empty if no call fails.
    pub fn report(&self, platform: &Platform, program: &Program) -> String {
        let line =
            |(call, fault): &(&Call, String)| format!("{}: {}\n    {fault}\n", platform.name(), program.describe(call));
        self.failures.iter().map(line).collect()
    }
}

/// Runs a header's calls with our half from the text emitters, and reports those that fail.
pub fn check(platform: &Platform, header: &str, level: &str) -> String {
    let mut program = Program::new(platform.target.clone(), header);
    let outcome = platform.run(&mut program, Program::emitted, level);
    Verdict::new(platform, &program, &outcome).report(platform, &program)
}

/// How far our half of a random call is optimised. At 0, LLVM has other instruction selectors.
pub fn level() -> u64 {
    setting("ABILAYOUT_LEVEL", 1)
}

/// As [`check`], for a generated header. It prints the counts, and reports each failure as a small header of its own.
pub fn check_random(platform: &Platform, header: &str) -> String {
    let level = &format!("-O{}", level());
    let mut program = Program::new(platform.target.clone(), header);
    let outcome = platform.run(&mut program, Program::emitted, level);
    let verdict = Verdict::new(platform, &program, &outcome);
    println!(
        "{}: {} calls, {} fail; exempt: {:?}",
        platform.name(),
        outcome.calls,
        verdict.failures.len(),
        verdict.exempt
    );

    let is_valid = |header: &str| Context::new(platform.target.clone()).parse_c(header, "").is_ok();
    let failing = |header: &str| {
        let mut program = Program::new(platform.target.clone(), header);
        let outcome = platform.run(&mut program, Program::emitted, level);
        Verdict::new(platform, &program, &outcome).failures.iter().map(|(call, _)| call.name.clone()).collect()
    };
    let mut report = String::new();
    for (index, (call, fault)) in verdict.failures.iter().enumerate() {
        let case = Case::new(&program, call);
        let header = if index < MOST_SHRUNK { case.shrink(is_valid, failing) } else { case }.header("");
        let again = if index < MOST_SHRUNK { check(platform, &header, level) } else { String::new() };
        let fault = if again.is_empty() { format!("{}: {}\n    {fault}\n", platform.name(), call.name) } else { again };
        writeln!(report, "{fault}{header}").unwrap();
    }
    // A long run shows what it finds as it goes.
    print!("{report}");
    report
}
