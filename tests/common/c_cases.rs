//! The files in tests/standalone/c_input/. Each states its facts as static assertions, which both the parser and the
//! real compilers must pass. Its first lines list the targets for each compiler, and any flags that compilers need.

use std::fs;

use abilayout::{Compiler, Target};

use super::{debians, root};

pub struct Case {
    pub name: String,
    pub source: String,
    pub target: Target,
    pub flags: Vec<String>,
}

pub fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for entry in fs::read_dir(root().join("tests/standalone/c_input")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "h") {
            let (name, source) = (path.display().to_string(), fs::read_to_string(&path).unwrap());
            let words =
                |key| source.lines().filter_map(move |line| line.strip_prefix(key)).flat_map(str::split_whitespace);
            let (before, flags) = (cases.len(), words("// flags:").map(str::to_owned).collect::<Vec<_>>());
            for (key, compiler) in [("// clang:", Compiler::Clang), ("// gcc:", Compiler::Gcc)] {
                cases.extend(words(key).map(|triple| Case {
                    name: name.clone(),
                    source: source.clone(),
                    target: debians(triple, compiler),
                    flags: flags.clone(),
                }));
            }
            assert!(cases.len() > before, "{name} names no target");
        }
    }
    cases.sort_by(|a, b| a.name.cmp(&b.name));
    cases
}
