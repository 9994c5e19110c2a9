//! The sources keep the rules of docs/architecture.md.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// The folders whose files form no circle, with the folders inside them.
const ORDERED_FOLDERS: [&str; 4] = ["abi", "json", "layout", "lower"];

/// These name compilers for another reason than to choose between their rules.
const MAY_NAME_COMPILERS: [&str; 6] = [
    // They turn what a user asks for into a target.
    "bin/",
    "capi/context.rs",
    // They find a compiler's program, and write its command line.
    "import/c/driver.rs",
    "import/c/preprocess.rs",
    // They recognise which compiler built a binary, and make that the target's.
    "import/debug/binary/machine.rs",
    "import/debug/producer.rs",
];

/// A module or an item by the names that lead to it from the crate's root.
type ItemPath = Vec<String>;

struct Source {
    /// From `src/`.
    file: String,
    module: ItemPath,
    text: String,
}

impl Source {
    fn code(&self) -> String {
        self.text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
    }

    /// What the file's `use` lines name, and every other path that starts at `crate` or `super`.
    fn imports(&self) -> Vec<ItemPath> {
        let (code, mut paths) = (self.code().replace("pub(in crate::", "pub(in "), Vec::new());
        for start in ["use ", "crate::", "super::"] {
            for (at, _) in code.match_indices(start).filter(|&(at, _)| !code[..at].ends_with("::")) {
                read_use_tree(code[at..].trim_start_matches("use "), self.module.clone(), &mut paths);
            }
        }
        paths
    }
}

/// Adds the paths of the tree that `text` begins with, and returns the text after it.
fn read_use_tree<'a>(text: &'a str, mut path: ItemPath, paths: &mut Vec<ItemPath>) -> &'a str {
    if let Some(mut rest) = text.strip_prefix('{') {
        while !rest.trim_start().starts_with('}') {
            rest = read_use_tree(rest.trim_start(), path.clone(), paths);
            rest = rest.trim_start_matches(|c| c != ',' && c != '}').trim_start_matches(',');
        }
        return &rest.trim_start()[1..];
    }
    let rest = text.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
    match &text[..text.len() - rest.len()] {
        "crate" => path.clear(),
        "super" => drop(path.pop()),
        "self" => {}
        name => path.push(name.to_owned()),
    }
    if let Some(rest) = rest.strip_prefix("::") {
        return read_use_tree(rest, path, paths);
    }
    paths.push(path);
    rest
}

fn sources() -> Vec<Source> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut pending, mut sources) = (vec![root.clone()], Vec::new());
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
            continue;
        }
        let file = path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
        let Some(stem) = file.strip_suffix(".rs") else { continue };
        let module = stem.split('/').filter(|name| !["mod", "lib"].contains(name)).map(String::from).collect();
        sources.push(Source { file, module, text: std::fs::read_to_string(path).unwrap() });
    }
    sources
}

#[test]
fn a_module_imports_only_from_those_above_it() {
    let sources = sources();
    let root = sources.iter().find(|source| source.file == "lib.rs").unwrap();
    let declared = root.text.lines().filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod "));
    let mut ranks: BTreeMap<_, _> = declared.map(|name| name.trim_end_matches(';').to_owned()).zip(0..).collect();
    for exported in root.imports() {
        ranks.insert(exported.last().unwrap().clone(), ranks[&exported[0]]);
    }
    let mut upward = BTreeSet::new();
    for source in sources.iter().filter(|source| source.file != "lib.rs" && !source.file.starts_with("bin/")) {
        let is_below = |path: &ItemPath| path.first().is_some_and(|name| ranks[name] > ranks[&source.module[0]]);
        upward.extend(source.imports().into_iter().filter(is_below).map(|path| (&source.file, path.join("::"))));
    }
    assert!(upward.is_empty(), "these files import from a module that comes later in lib.rs: {upward:#?}");
}

#[test]
fn the_files_of_a_folder_form_no_circle() {
    let mut sources = sources();
    sources.retain(|source| ORDERED_FOLDERS.iter().any(|folder| source.file.starts_with(&format!("{folder}/"))));
    let file_of = |path: &ItemPath| {
        let holders = sources.iter().filter(|source| path.starts_with(&source.module));
        holders.max_by_key(|source| source.module.len()).map(|source| &source.file)
    };
    let mut uses = BTreeMap::new();
    for source in &sources {
        let used: BTreeSet<_> = source.imports().iter().filter_map(file_of).filter(|&it| *it != source.file).collect();
        uses.insert(&source.file, used);
    }
    assert!(uses.values().any(|used| !used.is_empty()), "the imports were not found");
    // Only a circle, and what leads to one, outlasts taking away the files that use no other.
    while let Some(leaf) = uses.iter().find(|(_, used)| used.is_empty()).map(|(&file, _)| file) {
        uses.remove(leaf);
        uses.values_mut().for_each(|used| used.retain(|&file| file != leaf));
    }
    assert!(uses.is_empty(), "there is a circle among these files: {uses:#?}");
}

#[test]
fn placements_never_mention_llvm() {
    for source in sources().iter().filter(|source| source.file.starts_with("abi/")) {
        assert!(!source.text.to_lowercase().contains("llvm"), "{} mentions LLVM", source.file);
    }
}

#[test]
fn only_targets_ask_which_compiler_they_follow() {
    let mut asking = Vec::new();
    for source in sources().iter().filter(|source| !source.file.starts_with("target/")) {
        let (code, may_name) = (source.code(), MAY_NAME_COMPILERS.iter().any(|it| source.file.starts_with(it)));
        let names_one = ["Compiler::Gcc", "Compiler::Clang", "Compiler::Msvc"].iter().any(|name| code.contains(name));
        if code.contains("is_gcc") || (names_one && !may_name) {
            asking.push(source.file.clone());
        }
    }
    assert!(asking.is_empty(), "these files must ask for a quirk, and not for the compiler: {asking:#?}");
}
