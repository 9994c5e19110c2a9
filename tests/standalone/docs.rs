//! Runs the examples in the README and in docs/.
//!
//! In a `console` block, each `$ ` line is run from the repository's root and must print the lines after it, where `...`
//! stands for any lines. A `c` block with a `main` is compiled and run.
//! `shell-session` blocks need more tools, so the toolchain tests run those.

use std::process::Command;

use crate::capi::build_and_run;
use crate::common::{attempt, root};

fn pages() -> impl Iterator<Item = std::path::PathBuf> {
    let files = std::fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    files.filter(|path| path.extension().is_some_and(|extension| extension == "md")).chain([root().join("README.md")])
}

/// The fenced blocks in this language, in all the pages.
fn blocks(language: &str) -> Vec<String> {
    let pages = pages().map(|path| std::fs::read_to_string(path).unwrap());
    let fence = format!("\n```{language}\n");
    pages
        .flat_map(|page| {
            page.split(&fence).skip(1).map(|block| block.split("```").next().unwrap().to_owned()).collect::<Vec<_>>()
        })
        .collect()
}

fn matches(expected: &str, actual: &str) -> bool {
    match expected.split_once("...\n").filter(|(before, _)| before.is_empty() || before.ends_with('\n')) {
        Some((before, after)) => actual
            .strip_prefix(before)
            .is_some_and(|rest| (0..=rest.len()).any(|at| rest.get(at..).is_some_and(|rest| matches(after, rest)))),
        None => expected == actual,
    }
}

#[test]
fn console_examples_print_what_they_show() {
    let programs = std::path::Path::new(env!("CARGO_BIN_EXE_abilayout")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let sessions = blocks("console");
    assert!(sessions.len() > 3);
    for example in sessions.iter().flat_map(|session| session.strip_prefix("$ ").unwrap().split("\n$ ")) {
        let (line, expected) = example.split_once('\n').unwrap_or((example, ""));
        let script = format!("exec 2>&1; {}", line.replace("cargo run -q --", "abilayout"));
        let printed =
            attempt(Command::new("sh").args(["-c", &script]).current_dir(root()).env("PATH", &path), "").stdout;
        let (expected, printed) =
            (format!("{}\n", expected.trim_end()), format!("{}\n", String::from_utf8(printed).unwrap().trim_end()));
        assert!(matches(&expected, &printed), "$ {line}\n{printed}");
    }
}

#[test]
fn c_examples_run() {
    let programs: Vec<_> = blocks("c").into_iter().filter(|block| block.contains("int main(")).collect();
    assert!(!programs.is_empty());
    for program in programs {
        let scratch = tempfile::tempdir().unwrap();
        std::fs::write(scratch.path().join("example.c"), &program).unwrap();
        let printed = build_and_run(&scratch.path().join("example.c"));
        assert!(
            printed.lines().count() > 0 && printed.lines().all(|line| program.contains(line.trim())),
            "it does not show its output:\n{printed}"
        );
    }
}

#[test]
fn links_lead_to_files() {
    for page in pages() {
        let text = std::fs::read_to_string(&page).unwrap();
        let prose: String = text.split("```").step_by(2).flat_map(|part| part.split('`').step_by(2)).collect();
        let links = prose.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap());
        for link in links.filter(|link| !link.contains("://")) {
            assert!(page.parent().unwrap().join(link).exists(), "{}: {link}", page.display());
        }
    }
}
