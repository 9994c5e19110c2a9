//! Random C++ hierarchies against clang++ and g++.
//!
//! `ABILAYOUT_HIERARCHIES` sets the number of hierarchies for each target, and `ABILAYOUT_SEED` the seed.
//! `ABILAYOUT_ONLY=TEXT` picks the targets whose triple has that text.

mod debug_info;
mod declarations;
mod layouts;
mod microsoft;
mod running;

use std::process::Command;
use std::sync::Mutex;

use abilayout::Target;

use crate::common::classes::{Hierarchies, Purpose};
use crate::common::setting;
use crate::support::{in_parallel, is_picked, newer_gcc};

/// One target for each variant of the two C++ ABIs. The others get fewer hierarchies.
const CHIEF: [&str; 8] = [
    "x86_64-unknown-linux-gnu",
    "i686-unknown-linux-gnu",
    "aarch64-unknown-linux-gnu",
    "armv7-unknown-linux-gnueabihf",
    "arm64-apple-macosx",
    "x86_64-pc-windows-msvc",
    "i686-pc-windows-msvc",
    "aarch64-pc-windows-msvc",
];

const LANGUAGE: [&str; 5] = ["-std=gnu++17", "-w", "-fno-access-control", "-x", "c++"];

fn clang(triple: &str) -> Command {
    let mut command = Command::new("clang++-22");
    command.args(crate::support::clang(triple).get_args().filter(|&word| word != "-std=gnu17")).args(LANGUAGE);
    command
}

/// `gnu` is the prefix of Debian's GCC.
fn gcc(gnu: &str) -> Command {
    let mut command =
        Command::new(if gnu.ends_with("mingw32") { format!("{gnu}-g++-win32") } else { format!("{gnu}-g++-12") });
    command.args(["-Wno-psabi", "-Wno-packed-bitfield-compat"]).args(LANGUAGE);
    command
}

/// The version of that GCC which a target follows.
fn gcc_for(target: &Target, gnu: &str) -> Command {
    let Some(version) = target.compiler_version().filter(|&version| version > 12) else { return gcc(gnu) };
    let mut command = newer_gcc(gnu, version);
    command.args(gcc(gnu).get_args());
    command
}

/// The other targets refuse them by name.
fn has_classes(target: &Target) -> bool {
    let mut context = abilayout::Context::new(target.clone());
    let class = context.declare_record(abilayout::RecordKind::Struct, None).unwrap();
    let Err(error) = context.define_class(class, &Default::default(), &[]) else { return true };
    assert!(error.message().contains("not supported on") && !CHIEF.contains(&target.triple()), "{error}");
    false
}

/// Runs `differences` on batches of hierarchies for each target, and fails with the shortest that it reports.
fn check_random<T: Send>(
    cases: impl IntoIterator<Item = (Target, T)>,
    purpose: Purpose,
    default_count: u64,
    differences: impl Fn(&mut Hierarchies, &T) -> Vec<String> + Sync,
) {
    // GCC takes far longer over one large program than over several small ones.
    let batch_size = if purpose == Purpose::Running { 25 } else { 250 };
    let report = Mutex::new(String::new());
    in_parallel(
        cases.into_iter().filter(|case| is_picked(case.0.triple()) && has_classes(&case.0)),
        |(target, extra)| {
            let (triple, seed) = (target.triple(), setting("ABILAYOUT_SEED", 1));
            let count =
                setting("ABILAYOUT_HIERARCHIES", default_count).div_ceil(if CHIEF.contains(&triple) { 1 } else { 5 });
            let generate = |batch| Hierarchies::generate(&target, seed * 1000 + batch, count.min(batch_size), purpose);
            let mut found: Vec<_> =
                (0..count.div_ceil(batch_size)).flat_map(|batch| differences(&mut generate(batch), &extra)).collect();
            found.sort_by_key(String::len);
            if !found.is_empty() {
                let shortest = found[..found.len().min(3)].join("\n");
                let text = format!("{triple}, {}: {} differ\n{shortest}\n\n", target.compiler_name(), found.len());
                // A long run shows what it finds as it goes.
                print!("{text}");
                *report.lock().unwrap() += &text;
            }
        },
    );
    let report = report.into_inner().unwrap();
    assert!(report.is_empty(), "{report}");
}
