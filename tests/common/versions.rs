//! The tables of docs/differences.md that compare a compiler's versions.

use abilayout::{Compiler, Target};

use super::{root, target};

/// One side of a row: the last version before a change, or the first with it.
pub struct Example {
    pub target: Target,
    pub source: String,
    pub expected: String,
}

pub fn examples(heading: &str) -> Vec<Example> {
    let manual = std::fs::read_to_string(root().join("docs/differences.md")).unwrap();
    let section = manual.split("\n## ").find(|section| section.starts_with(heading)).unwrap();
    let mut examples = Vec::new();
    for line in section.lines().filter(|line| line.starts_with('|')).skip(2) {
        let [name, _, triple, source, before, after] = Vec::from_iter(line.trim_matches(['|', ' ']).split(" | "))[..]
        else {
            panic!("{line}");
        };
        assert_ne!(before, after);
        let (compiler, Some(version)) = Compiler::from_versioned_name(name).unwrap() else { panic!("{line}") };
        let source = source.trim_matches('`').split("ATTR(").enumerate().map(|(index, part)| match index {
            0 => part.to_owned(),
            _ => with_attribute(part),
        });
        let source = String::from_iter(source);
        for (version, expected) in [(version - 1, before), (version, after)] {
            let target = target(triple).with_compiler(compiler).unwrap().with_compiler_version(version).unwrap();
            examples.push(Example { target, source: source.clone(), expected: expected.to_owned() });
        }
    }
    assert!(examples.len() > 4);
    examples
}

/// Spells out the text that follows `ATTR(`.
fn with_attribute(rest: &str) -> String {
    let mut depth = 1;
    let end = rest.find(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0
    });
    let (inside, after) = rest.split_at(end.unwrap());
    format!("__attribute__(({inside}){after}")
}

impl Example {
    /// The source, with an assertion of the size and the alignment that are expected.
    pub fn asserting_layout(&self) -> String {
        let (size, align) = self.expected.split_once(", ").unwrap();
        let name = self.target.compiler_name();
        let offset = "__builtin_offsetof(struct { char c; struct s s; }, s)";
        format!("{} _Static_assert(sizeof(struct s) == {size} && {offset} == {align}, \"{name}\");", self.source)
    }

    pub fn with_function(&self) -> String {
        format!("{} struct s f(int, struct s);", self.source)
    }
}
