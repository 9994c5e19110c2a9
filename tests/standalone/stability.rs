//! Holds this build to each release, whose header, client and description are kept in capi-tests/frozen/.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::capi::{build_and_run, declarations_of};
use crate::common::{X86_64, abilayout, library_directory, parse, root, run};

fn releases() -> Vec<PathBuf> {
    let folders: Vec<_> = root().join("capi-tests/frozen").read_dir().unwrap().map(|it| it.unwrap().path()).collect();
    assert!(!folders.is_empty());
    folders
}

fn header(folder: &Path) -> String {
    std::fs::read_to_string(folder.join("abilayout.h")).unwrap()
}

/// Each thing that a header promises, by name. A struct's size is not one: it may grow at the end.
fn promises(header: &str) -> BTreeMap<String, String> {
    let constants = header.lines().filter_map(|line| line.strip_prefix("#define ")?.split_once(' '));
    let mut promises: BTreeMap<_, _> = constants.map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
    let declarations = declarations_of(header);
    let context = parse(X86_64, &declarations);
    let name = |ty| context.type_name(ty).unwrap();
    promises.extend(context.functions().map(|function| (function.name().to_owned(), name(function.ty()))));
    for record in context.records() {
        for field in record.fields() {
            let place = format!("{} at bit {}", name(field.ty), field.bit_offset);
            promises.insert(format!("{}.{}", record.name(), field.name.unwrap()), place);
        }
    }
    for word in declarations.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| word.starts_with("abl_")) {
        promises.extend(context.find_type(word).map(|ty| (word.to_owned(), name(context.canonical(ty).unwrap()))));
    }
    promises
}

fn broken(released: &str, current: &str) -> Vec<String> {
    let current = promises(current);
    promises(released).into_iter().filter(|(name, was)| current.get(name) != Some(was)).map(|it| it.0).collect()
}

#[test]
fn no_released_symbol_struct_or_constant_has_changed() {
    for release in releases() {
        // Zero is every option's default, and since 0.1 the default compiler is the platform's.
        let announced: &[_] = if release.ends_with("0.1") { &["ABL_COMPILER_CLANG"] } else { &[] };
        assert_eq!(broken(&header(&release), &header(&root().join("include"))), announced, "{}", release.display());
    }
}

#[test]
fn each_kind_of_change_is_seen_and_additions_are_not() {
    let released = header(&releases()[0]);
    for (old, new, expected) in [
        ("ABL_STATUS_IO 8", "ABL_STATUS_IO 80", &["ABL_STATUS_IO"][..]),
        ("void abl_text_free(", "void abl_text_drop(", &["abl_text_free"]),
        ("uint32_t abl_target_get_count(", "size_t abl_target_get_count(", &["abl_target_get_count"]),
        ("const char *excerpt;", "const char *added, *excerpt;", &["struct abl_position.excerpt"]),
        ("typedef uint32_t abl_status;", "typedef uint64_t abl_status;", &["abl_status"]),
        ("const char *excerpt;", "const char *excerpt, *added;", &[]),
    ] {
        assert!(released.contains(old));
        assert_eq!(broken(&released, &released.replace(old, new)), expected);
    }
}

#[test]
fn the_library_exports_just_the_headers_functions() {
    let context = parse(X86_64, &declarations_of(&header(&root().join("include"))));
    let symbols = run(
        Command::new("nm").args(["-D", "--defined-only", "-j"]).arg(library_directory().join("libabilayout.so")),
        "",
    );
    let declared: BTreeSet<_> = context.functions().map(|function| function.name()).collect();
    assert_eq!(symbols.lines().collect::<BTreeSet<_>>(), declared);
}

#[test]
fn the_header_is_strict_c99_and_cpp11() {
    for language in [["-xc", "-std=c99"], ["-xc++", "-std=c++11"]] {
        let strict = ["-fsyntax-only", "-pedantic-errors", "-Wall", "-Wextra", "-Wshadow", "-Wundef", "-Werror", "-"];
        let source = "#include <abilayout.h>\n#include <abilayout.h>\nuint64_t flexible = ABL_COUNT_FLEXIBLE;\n";
        run(Command::new("cc").args(language).args(strict).arg("-I").arg(root().join("include")), source);
    }
}

#[test]
fn released_clients_run() {
    for release in releases() {
        assert_eq!(build_and_run(&release.join("client.c")), "ok\n");
    }
}

/// Whether `new` has all that `old` has. Keys may be added, and so may whole definitions.
fn holds(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| holds(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| holds(new, old))
        }
        _ => new == old,
    }
}

/// Release 0.1 wrongly let an access rely on an alignment that was only inferred. It also gave less than 16 to the copy
/// of an argument under Microsoft's x64 convention, which is the only one with copies in these files.
fn correct_alignments(value: &mut Value, is_inferred: bool) {
    let is_inferred = is_inferred || value["align_inferred"] == true;
    if let Some(align) = value.pointer_mut("/access/align").filter(|_| is_inferred) {
        *align = 1.into();
    }
    if value["passing"] == "copy" {
        value["memory_align"] = 16.into();
    }
    match value {
        Value::Object(keys) => keys.values_mut().for_each(|part| correct_alignments(part, is_inferred)),
        Value::Array(items) => items.iter_mut().for_each(|part| correct_alignments(part, is_inferred)),
        _ => {}
    }
}

#[test]
fn released_descriptions_open_whole() {
    for release in releases() {
        let is_first = release.ends_with("0.1");
        let of_all = [
            ("layout", "written.json", "written.json"),
            ("layout", "minimal.json", "minimal-layouts.json"),
            ("lower", "written.json", "written-calls.json"),
        ];
        let of_later = (!is_first).then_some(("describe", "described.json", "described.json"));
        for (command, input, output) in of_all.into_iter().chain(of_later) {
            let new = run(abilayout().args([command, "--format", "json"]).arg(release.join(input)), "");
            let old = std::fs::read_to_string(release.join(output)).unwrap();
            let [new, mut old] = [new, old].map(|text| serde_json::from_str::<Value>(&text).unwrap());
            if is_first {
                correct_alignments(&mut old, false);
            }
            assert!(holds(&new, &old), "{command} {input} gives\n{new}");
        }
    }
}
