//! Every scalar and small vector in every simple wrapper, early and late in a call and for `...`. Random signatures
//! would take very long to meet them all.

use abilayout::{Compiler, Context};

use super::platform::Platform;
use super::verdict::check;
use super::{freestanding, hosted, on_each};
use crate::common::setting;

const LANES: [(&str, u32); 9] = [
    ("char", 1),
    ("short", 2),
    ("int", 4),
    ("long long", 8),
    ("__int128", 16),
    ("_Float16", 2),
    ("float", 4),
    ("double", 8),
    ("__float128", 16),
];

const OTHER_SCALARS: [&str; 8] = [
    "long double",
    "void *",
    "_Complex char",
    "_Complex int",
    "_Complex _Float16",
    "_Complex float",
    "_Complex double",
    "_Complex long double",
];

const WRAPPERS: [(&str, &str); 17] = [
    ("bare", "T"),
    ("lone", "struct { T a; }"),
    ("pair", "struct { T a, b; }"),
    ("array", "struct { T a[1]; }"),
    ("either", "union { T a, b; }"),
    ("or_int", "union { T a; int b; }"),
    ("and_float", "struct { T a; float b; }"),
    ("after_gap", "struct { struct { int : 0; } gap; T a; }"),
    ("or_gap", "union { T a; int : 0; }"),
    ("before_gaps", "struct { T a, b; union { int : 0; } gaps; }"),
    ("under_gap", "union { struct { long long : 64; } gap; T a[2]; }"),
    ("none", "struct { T none[0]; float b; }"),
    ("before_none", "struct { T a; int none[0]; }"),
    ("before_flexible", "struct { T a; char rest[]; }"),
    ("packed", "struct __attribute__((packed)) { char b; T a; }"),
    ("aligned", "struct __attribute__((aligned(16))) { T a; }"),
    ("aligned_either", "union __attribute__((aligned(8))) { T a, b; }"),
];

/// The name of each shape, and the typedefs that make it.
fn shapes() -> impl Iterator<Item = (String, String)> {
    let scalars = LANES.map(|lane| lane.0).into_iter().chain(OTHER_SCALARS);
    let scalars = scalars.map(|name| (name.to_owned(), name.to_owned()));
    let vectors = LANES.into_iter().flat_map(|(lane, size)| {
        let sizes = [1, 2, 4, 8, 16, 32].into_iter().filter(move |&bytes| bytes >= size);
        sizes.map(move |bytes| {
            (format!("{lane} x{}", bytes / size), format!("{lane} __attribute__((vector_size({bytes})))"))
        })
    });
    scalars.chain(vectors).flat_map(|(name, ty)| {
        WRAPPERS.map(|(wrapper, definition)| {
            let name = format!("{wrapper} {name}").replace([' ', '*'], "_");
            let definition = definition.replace('T', &format!("{name}_part"));
            let typedefs = format!("typedef {ty} {name}_part; typedef {definition} {name};\n");
            (name, typedefs)
        })
    })
}

fn calls((name, typedefs): &(String, String)) -> String {
    let fillers = "long, double, ".repeat(7);
    format!(
        "{typedefs}{name} early_{name}(int, {name}, int, float);\nvoid late_{name}({fillers}{name}, {name}, int, float);
         void listed_{name}(int, ...); typedef void listed_{name}_extra({name}, int, {fillers}{name}, int);\n"
    )
}

/// On i686 only these conventions show whether a value takes a general register, or uses one up.
fn calls_in_registers((name, _): &(String, String)) -> String {
    format!(
        "void fast_{name}({name}, int, int) __attribute__((fastcall));
         void regparm_{name}({name}, int, int) __attribute__((regparm(3)));\n"
    )
}

/// Runs one shape in `ABILAYOUT_EVERY`, and `ABILAYOUT_SEED` picks which.
fn run(platform: &Platform) -> String {
    let (every, seed) = (setting("ABILAYOUT_EVERY", 83), setting("ABILAYOUT_SEED", 1));
    let exists = |shape: &(String, String)| Context::new(platform.target.clone()).parse_c(&shape.1, "").is_ok();
    let chosen: Vec<_> = shapes().skip((seed % every) as usize).step_by(every as usize).filter(exists).collect();
    let is_i686 = platform.machine.triple.starts_with("i686");
    let header = |shape| if is_i686 { calls(shape) + &calls_in_registers(shape) } else { calls(shape) };
    let report = |batch| check(platform, &String::from_iter(<[_]>::iter(batch).map(header)), "-O1");
    assert!(!chosen.is_empty());
    chosen.chunks(24).map(report).collect()
}

#[test]
fn the_catalogue_runs_against_clang() {
    on_each([hosted(Compiler::Clang), freestanding()].concat(), run);
}

#[test]
fn the_catalogue_runs_against_gcc() {
    on_each(hosted(Compiler::Gcc), run);
}
