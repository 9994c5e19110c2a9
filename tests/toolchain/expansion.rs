//! Our preprocessor against clang's and GCC's, token for token.
//!
//! `ABILAYOUT_MACROS` sets the number of random programs, and `ABILAYOUT_SEED` the seed.

use std::fmt::Write;
use std::fs;
use std::process::Command;

use abilayout::{Compiler, Preprocessor, Target};
use fastrand::Rng;

use crate::common::{X86_64, abilayout, attempt, root, run, setting, target};
use crate::gcc_layouts::{gcc, gcc_target};
use crate::predefined::has_known_macros;
use crate::support::{clang, in_parallel};

fn compilers() -> [(Target, Command); 2] {
    [(target(X86_64).with_compiler(Compiler::Clang).unwrap(), clang(X86_64)), (gcc_target(X86_64), gcc(X86_64))]
}

/// The output without directives, and with white space only in literals and between words.
fn tokens(output: &str) -> String {
    let (mut result, mut quote, mut is_escaped, mut owes_space) = (String::new(), None, false, false);
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    for letter in output.lines().filter(|line| !line.starts_with('#')).flat_map(|line| line.chars().chain(['\n'])) {
        if quote.is_none() && letter.is_whitespace() {
            owes_space = true;
            continue;
        }
        result.extend((std::mem::take(&mut owes_space) && is_word(letter) && result.ends_with(is_word)).then_some(' '));
        result.push(letter);
        match quote {
            None if matches!(letter, '"' | '\'') => quote = Some(letter),
            Some(open) if letter == open && !is_escaped => quote = None,
            _ => {}
        }
        is_escaped = letter == '\\' && !is_escaped;
    }
    result
}

/// The cases of a text are separated by `@`.
fn assert_same_cases(ours: &str, theirs: &str, about: &str) {
    let (ours, theirs) = (tokens(ours), tokens(theirs));
    ours.split('@').zip(theirs.split('@')).for_each(|(ours, theirs)| assert_eq!(ours, theirs, "{about}"));
    assert_eq!(ours.len(), theirs.len(), "{about}");
}

#[test]
fn the_examples_expand_as_with_the_compilers() {
    let folder = root().join("tests/toolchain/expansion");
    for name in ["standard.h", "extensions.h", "conditions.h", "includes.h", "embed.h"] {
        // GCC has `#embed` only from version 15.
        for (target, mut command) in compilers().into_iter().take(if name == "embed.h" { 1 } else { 2 }) {
            let path = folder.join(name);
            let flags = "-iquote quoted -I first -I first/ -isystem second -DONE -DTWO=2 -DF(x)=[x] -DGONE -UGONE -include forced.h";
            let flags = flags
                .replace("quoted", "@quoted")
                .replace("first", "@first")
                .replace("second", "@second")
                .replace("forced", "@forced");
            let flags: Vec<_> =
                flags.split(' ').map(|word| word.replace('@', &format!("{}/", folder.display()))).collect();
            let target =
                target.with_cflags(&flags.iter().map(|flag| format!("'{flag}' ")).collect::<String>()).unwrap();
            let theirs = run(command.args(&flags).args(["-E", "-P", "-x", "c"]).arg(&path), "");
            let ours = Preprocessor::default().own_output(
                &target,
                &fs::read_to_string(&path).unwrap(),
                path.to_str().unwrap(),
            );
            assert_same_cases(&ours.unwrap(), &theirs, &format!("{name} with {:?}", target.compiler()));
        }
    }
}

/// Random definitions of the macros `A` to `F`, and uses of them.
struct Generator(Rng);

impl Generator {
    fn pick(&mut self, words: &'static str) -> &'static str {
        let words: Vec<_> = words.split(' ').collect();
        words[self.0.usize(..words.len())]
    }

    fn space(&mut self) -> &'static str {
        if self.0.u8(..3) == 0 { "" } else { " " }
    }

    fn operand(&mut self, parameters: &[&'static str]) -> &'static str {
        if !parameters.is_empty() && self.0.bool() {
            parameters[self.0.usize(..parameters.len())]
        } else {
            self.pick("A B C D E F p 1")
        }
    }

    fn list(&mut self, parameters: &[&'static str], depth: u32, may_opt: bool) -> String {
        let mut text = String::new();
        for _ in 0..self.0.usize(..4) {
            let is_variadic = parameters.contains(&"__VA_ARGS__");
            let part = match self.0.u8(..16) {
                0..5 => self.operand(parameters).to_owned(),
                5..9 if depth > 0 => {
                    let arguments: Vec<_> =
                        (0..self.0.usize(1..3)).map(|_| self.list(parameters, depth - 1, may_opt)).collect();
                    format!("{}{}({})", self.operand(parameters), self.space(), arguments.join(","))
                }
                9 | 10 if !parameters.is_empty() => {
                    format!("{} ## {}", self.operand(parameters), self.operand(parameters))
                }
                11 if !parameters.is_empty() => format!("#{}", parameters[self.0.usize(..parameters.len())]),
                12 | 13 if is_variadic && may_opt => {
                    let [before, after] =
                        [self.pick("~ ~ ~ p## #"), self.pick("~ ~ ##p")].map(|word| word.trim_matches('~'));
                    format!("{before}__VA_OPT__({}){after}", self.list(parameters, depth.saturating_sub(1), false))
                }
                14 if is_variadic && may_opt => ", ## __VA_ARGS__".to_owned(),
                _ => self.pick(r#"+ () (p) (A,1) "s\n" '"' ; A B"#).to_owned(),
            };
            let needs_space = text.ends_with(|last: char| last.is_alphanumeric() || last == '_' || last == '+');
            text.extend([if needs_space { " " } else { self.space() }, &part]);
        }
        text
    }

    fn program(&mut self) -> String {
        let mut text = String::new();
        for name in ["A", "B", "C", "D", "E", "F"] {
            let (head, parameters): (_, &[_]) = match self.0.u8(..8) {
                0..3 => ("", &[]),
                3 => ("(x)", &["x"]),
                4 => ("(...)", &["__VA_ARGS__"]),
                _ => ("(x,...)", &["x", "__VA_ARGS__"]),
            };
            writeln!(text, "#undef {name}\n#define {name}{head} {}", self.list(parameters, 2, true)).unwrap();
        }
        let uses = (0..3).map(|_| {
            format!("{}({}) {}", self.pick("A B C D E F"), self.list(&[], 2, false), self.list(&[], 2, false))
        });
        text + &uses.collect::<Vec<_>>().join("\n")
    }

    fn condition(&mut self, depth: u32) -> String {
        match self.0.u8(..if depth == 0 { 1 } else { 8 }) {
            0 => self.pick(r"0 1 2 7u 63 0x7fffffffffffffff 0xffffffffffffffff 010 0b11 3LL 'a' '\377' L'\xff' u'a' none defined(A)").to_owned(),
            1 => format!("{} {}", self.pick("- ! ~ +"), self.condition(depth - 1)),
            2 => format!("({})", self.condition(depth - 1)),
            3 => format!("{} ? {} : {}", self.condition(depth - 1), self.condition(depth - 1), self.condition(depth - 1)),
            4 => format!("({} {} {})", self.condition(depth - 1), self.pick("<< >> / %"), self.pick("1 5u 63")),
            _ => {
                let operator = self.pick("+ - * & | ^ < > <= >= == != && ||");
                format!("{} {operator} {}", self.condition(depth - 1), self.condition(depth - 1))
            }
        }
    }
}

/// What the compiler makes of each program, or nothing for one that it refuses.
fn outcomes(command: &mut Command, programs: &[String]) -> Vec<Option<String>> {
    let numbered = programs.iter().enumerate().map(|(index, program)| format!("#line 1 \"p{index}.\"\n@\n{program}\n"));
    let output = attempt(command.args(["-E", "-P", "-x", "c", "-"]), numbered.collect::<String>());
    let (complaints, output) =
        (String::from_utf8_lossy(&output.stderr), tokens(&String::from_utf8_lossy(&output.stdout)));
    let errors = complaints.lines().filter(|line| line.contains("error"));
    let refused: Vec<usize> =
        errors.filter_map(|line| line.strip_prefix('p')?.split('.').next()?.parse().ok()).collect();
    let cases: Vec<_> = output.split('@').skip(1).collect();
    assert_eq!(cases.len(), programs.len(), "{complaints}");
    cases.iter().enumerate().map(|(index, case)| (!refused.contains(&index)).then(|| (*case).to_owned())).collect()
}

#[test]
fn random_macros_expand_as_with_the_compilers() {
    const BATCH: u64 = 250;
    in_parallel(0..setting("ABILAYOUT_MACROS", 1000).div_ceil(BATCH), |batch| {
        let mut generator = Generator(Rng::with_seed(setting("ABILAYOUT_SEED", 1) << 32 | batch));
        let programs: Vec<_> = (0..BATCH).map(|_| generator.program()).collect();
        let [(target, mut clang), (_, mut gcc)] = compilers();
        let theirs =
            outcomes(clang.args(["-ferror-limit=0"]), &programs).into_iter().zip(outcomes(&mut gcc, &programs));
        let mut accepted = 0;
        for (program, (by_clang, by_gcc)) in programs.iter().zip(theirs) {
            let ours =
                Preprocessor::default().own_output(&target, program, "test.h").ok().map(|output| tokens(&output));
            // Where C leaves a space in a string open, each space may be either compiler's.
            let unspaced = |text: &Option<String>| text.as_ref().map(|text| text.replace(' ', ""));
            let is_right = ours == by_clang
                || ours == by_gcc
                || (by_clang != by_gcc
                    && [&by_clang, &by_gcc].iter().any(|theirs| unspaced(theirs) == unspaced(&ours)));
            assert!(is_right, "{program}\n ours: {ours:?}\nclang: {by_clang:?}\n  GCC: {by_gcc:?}");
            accepted += u64::from(ours.is_some());
        }
        assert!(accepted > BATCH / 4, "only {accepted} of the programs are valid");
    });
}

#[test]
fn random_conditions_hold_as_with_the_compilers() {
    let mut generator = Generator(Rng::with_seed(setting("ABILAYOUT_SEED", 1)));
    let mut text = "#define A\n".to_owned();
    for _ in 0..setting("ABILAYOUT_MACROS", 1000) {
        let condition = generator.condition(4);
        writeln!(text, "@ \"{}\"", condition.replace('\\', "/")).unwrap();
        for test in ["< 0", "& 1", "> 5", "* 0 - 1 < 0"] {
            writeln!(text, "#if ({condition}) {test}\nyes\n#else\nno\n#endif").unwrap();
        }
    }
    for (target, mut command) in compilers() {
        let theirs = run(command.args(["-E", "-P", "-x", "c", "-"]), &text);
        let ours = Preprocessor::default().own_output(&target, &text, "test.h").unwrap();
        assert_same_cases(&ours, &theirs, target.compiler().name());
    }
}

/// What `describe` says of a library's own files. The standard headers that it includes have other names inside.
fn description(command: &mut Command) -> Vec<serde_json::Value> {
    let json: serde_json::Value = serde_json::from_str(&run(command, "")).unwrap();
    let lists = json.as_object().unwrap().values().filter_map(|list| list.as_array());
    let is_own = |entry: &&serde_json::Value| entry["file"].is_string() && entry["system"] != true;
    let mut entries: Vec<_> = lists.flatten().filter(is_own).cloned().collect();
    entries.sort_by_key(|entry| entry["order"].as_u64());
    entries.iter_mut().for_each(|entry| entry["order"] = ().into());
    entries
}

#[test]
fn real_headers_are_described_as_through_clang() {
    // Clang must not find the host's C library beside them.
    let folder = tempfile::tempdir().unwrap();
    for name in ["sqlite3.h", "vulkan", "vk_video"] {
        std::os::unix::fs::symlink(format!("/usr/include/{name}"), folder.path().join(name)).unwrap();
    }
    let triples: Vec<_> =
        Target::PRINCIPAL.iter().filter(|triple| has_known_macros(&Target::new(triple).unwrap())).collect();
    assert!(triples.len() >= 24);
    in_parallel(triples, |triple| {
        for (header, at_least) in [("sqlite3.h", 700), ("vulkan/vulkan_core.h", 5000)] {
            let describe = || {
                let mut command = abilayout();
                command.current_dir(&folder).args(["describe", header, "-I.", "--format", "json", "--target", triple]);
                command
            };
            let ours = description(describe().env("PATH", ""));
            let theirs = description(describe().args(["--preprocessor", "clang-22"]));
            ours.iter().zip(&theirs).for_each(|(ours, theirs)| assert_eq!(ours, theirs, "{triple}"));
            assert!(ours.len() == theirs.len() && ours.len() > at_least, "{triple}: {} in {header}", ours.len());
        }
    });
}
