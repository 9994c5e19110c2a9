//! Builds and runs the programs in capi-tests/, and holds the header to its conventions.

use std::collections::HashSet;

use crate::common::{c_programs, root};

/// Builds a C program against the header and this build's library, and returns what it prints.
pub fn build_and_run(source: &std::path::Path) -> String {
    c_programs::build_and_run(source, &[])
}

#[test]
fn c_programs_pass() {
    for source in c_programs::all() {
        assert_eq!(build_and_run(&source), "ok\n", "{}", source.display());
    }
}

/// A header as C that needs no preprocessor.
pub fn declarations_of(header: &str) -> String {
    let code = without_comments(header).lines().filter(|line| !line.starts_with('#')).collect::<Vec<_>>().join("\n");
    code.replace("extern \"C\" {", "").replace("}  // extern \"C\"", "")
}

#[test]
fn header_structs_have_no_implicit_padding() {
    let declarations = declarations_of(&std::fs::read_to_string(root().join("include/abilayout.h")).unwrap());
    for triple in ["x86_64-linux-gnu", "i686-linux-gnu", "armv7-linux-gnueabihf"] {
        let context = crate::common::parse(triple, &declarations);
        assert!(context.records().len() > 10);
        for record in context.records() {
            assert_eq!(record.holes(), [], "{} on {triple}", record.name());
            assert_eq!(record.field(0).unwrap().name, Some("struct_size"));
        }
    }
}

#[test]
fn the_cpp_wrapper_covers_the_header() {
    // The wrapper does these jobs through `abl_emit_` functions and `abl_llvm_declare_function`.
    const DONE_OTHERWISE: [&str; 4] =
        ["abl_builder_address", "abl_builder_copy", "abl_builder_virtual_base", "abl_builder_declare"];
    let read = |path: std::path::PathBuf| without_comments(&std::fs::read_to_string(path).unwrap());
    let files = std::fs::read_dir(root().join("bindings/cpp")).unwrap();
    let wrapper: String = files.map(|entry| read(entry.unwrap().path())).collect();
    let is_separator = |c: char| !c.is_ascii_alphanumeric() && c != '_';
    let used: HashSet<_> = wrapper.split(is_separator).chain(DONE_OTHERWISE).collect();
    let header = read(root().join("include/abilayout.h"));
    let called = header.split('(').filter_map(|before| before.rsplit(is_separator).next());
    let functions: Vec<_> = called.filter(|name| name.starts_with("abl_")).collect();
    assert!(functions.len() > 100);
    assert_eq!(functions.into_iter().filter(|name| !used.contains(name)).collect::<Vec<_>>(), [""; 0]);
}

fn without_comments(header: &str) -> String {
    header.split("/*").map(|part| part.split_once("*/").map_or(part, |(_, code)| code)).collect()
}

#[test]
fn header_names_suit_pascal_ada_and_modula3() {
    const KEYWORDS: &str = "abort abs abstract accept access aliased all and any array as at begin bits body branded by case class \
        constant constructor declare delay delta destructor digits div do downto else elsif end entry eval except exception exit \
        exports file finally for from function generic goto if implementation import in inherited interface is label library \
        limited lock loop methods mod module new nil not null object of on or others out overrides package packed pragma private \
        procedure program property protected raise raises range readonly record ref rem renames repeat requeue result return reveal \
        reverse root select self separate set shl shr some string subtype synchronized tagged task terminate text then to try type \
        typecase unit unsafe until untraced use uses value var when while with xor bool long enum union float double";
    let code = without_comments(&std::fs::read_to_string(root().join("include/abilayout.h")).unwrap());
    let code = code
        .lines()
        .filter(|line| !line.starts_with('#') || line.starts_with("#define ABL_"))
        .collect::<Vec<_>>()
        .join("\n");
    let words: HashSet<&str> =
        code.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty()).collect();
    let mut folded = HashSet::new();
    for word in words {
        assert!(!KEYWORDS.split(' ').any(|keyword| keyword.eq_ignore_ascii_case(word)), "`{word}` is a keyword");
        assert!(!word.contains("__") && !word.ends_with('_'), "`{word}` has a stray underscore");
        assert!(folded.insert(word.to_ascii_lowercase()), "`{word}` differs from another name only in case");
    }
}
