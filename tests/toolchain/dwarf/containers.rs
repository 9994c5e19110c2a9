//! The places that debug information is kept in, and what is said when it is missing, damaged or ambiguous.

use abilayout::{Context, DebugInfo, ErrorKind};

use super::{Workshop, check_json_round_trip, import, import_all};
use crate::support::in_parallel;

const SHARED: &str = "\
#include <stddef.h>
typedef struct { short x, y; } point;
struct packet { char kind; unsigned char flags : 5; point corners[3]; struct packet *next; long a, b, c, d, e, f; };
_Static_assert(offsetof(struct packet, corners[2].y) == 12, \"\");
";
const FIRST: &str = "#include \"shared.h\"\nstruct packet one;\nstruct node { int a; } first;\nstruct hidden *hidden;
typedef struct node node_t; node_t *handle;\nstruct outer { struct { int p, q; } in; } outer_one;\nint main(void) { return 0; }\n";
const SECOND: &str = "#include \"shared.h\"\nstruct packet two;\n\nstruct node { char pad[8]; int a; } second;
struct outer { struct { int q, p; } in; } outer_two;\n";

fn build(script: &str) -> Workshop {
    let workshop = Workshop::with(&[("shared.h", SHARED), ("a.c", FIRST), ("b.c", SECOND)]);
    workshop.shell(script);
    workshop
}

#[test]
fn every_container_gives_the_same_answer() {
    const DETACH: &str = "objcopy --only-keep-debug out kept; objcopy --strip-debug --add-gnu-debuglink=kept out";
    const TWO: &str = "gcc-12 -g a.c b.c -o out; gcc-12 -g -O1 a.c b.c -o other";
    let mut scripts: Vec<String> = [
        "gcc-12 -g -shared -fPIC a.c b.c -o out",
        "gcc-12 -g -c a.c b.c; ld -r a.o b.o -o out",
        "gcc-12 -g -c a.c b.c; echo 'int plain;' | gcc-12 -c -xc - -o c.o; ar rc out c.o shared.h a.o b.o",
        "gcc-12 -g -c a.c b.c; ar rcT out a.o b.o",
        "clang-22 --target=arm64-apple-macosx11 -g -c a.c b.c; llvm-ar-22 --format=darwin rc lib a.o b.o
         llvm-lipo-22 -create lib -output out",
        "gcc-12 -g -gdwarf64 a.c b.c -o out",
        "gcc-12 -gdwarf-3 -gstrict-dwarf a.c b.c -o out",
        "gcc-12 -g -O2 -flto a.c b.c -shared -fPIC -o out",
        "gcc-12 -g -gz=zlib -c a.c -o out",
        "gcc-12 -g -gz=zlib-gnu a.c b.c -o out",
        "gcc-12 -g a.c b.c -o out; objcopy --compress-debug-sections=zstd out",
        "gcc-12 -gdwarf-4 -fdebug-types-section -c a.c -o out",
        "gcc-12 -gdwarf-5 -fdebug-types-section -c a.c -o out",
        "gcc-12 -gdwarf-4 -fdebug-types-section a.c b.c -o out",
        "gcc-12 -gdwarf-4 -gsplit-dwarf -fdebug-types-section a.c b.c -o out; dwp -e out; rm *.dwo",
        "gcc-12 -gdwarf-5 -gsplit-dwarf -fdebug-types-section a.c b.c -o out",
        "gcc-12 -g -gsplit-dwarf -c a.c; mv a.dwo out",
        "clang-22 -g -gsplit-dwarf=single -c a.c b.c; clang-22 a.o b.o -o out",
        "clang-22 -g -gsplit-dwarf -c a.c b.c; clang-22 a.o b.o -o out; llvm-dwp-22 -e out -o out.dwp; rm *.dwo",
        "clang-22 -g -gsplit-dwarf -fdebug-compilation-dir=/elsewhere -c a.c b.c; clang-22 a.o b.o -o out",
        "clang-22 --target=arm64-apple-macosx11 -g -c a.c; ld64.lld-22 -arch arm64 -platform_version macos 11 11 a.o -o out
         dsymutil-22 out",
        "clang-22 --target=x86_64-pc-windows-msvc -gdwarf -c a.c
         lld-link-22 /entry:main /subsystem:console /debug:dwarf a.o /out:out.exe; mv out.exe out",
    ]
    .map(String::from)
    .into();
    for (compiler, version) in [("gcc-12", 4), ("gcc-12", 5), ("clang-22", 4), ("clang-22", 5)] {
        scripts.push(format!("{compiler} -gdwarf-{version} -gsplit-dwarf -c a.c b.c; {compiler} a.o b.o -o out"));
    }
    scripts.push(format!("gcc-12 -g a.c b.c -o out; {DETACH}"));
    scripts.push(format!("gcc-12 -g a.c b.c -Wl,--build-id=none -o out; {DETACH}; mkdir .debug; mv kept .debug"));
    scripts.extend(
        ["dwz out", "dwz -m common out other", "dwz -5 -m common out other"].map(|dwz| format!("{TWO}; {dwz}")),
    );
    scripts.push(format!("{TWO}; dwz -m common out other; {DETACH}"));
    in_parallel(scripts, |script| {
        let workshop = build(&script);
        let path = &workshop.path("out");
        let (context, packet) = import(path, "struct packet").unwrap_or_else(|error| panic!("{script}: {error}"));
        assert_eq!(context.locate(packet, "corners[2].y").unwrap().bit_offset.0, 12 * 8, "{script}");
        let location = context.record(packet).unwrap().location();
        assert!(location.is_some_and(|(file, line)| file.ends_with("shared.h") && line == 3), "{script}: {location:?}");
        let names: Vec<_> = import_all(path).records().map(|record| record.name()).collect();
        for wanted in ["struct packet", "point"] {
            assert_eq!(names.iter().filter(|name| name.contains(wanted)).count(), 1, "{script}: {names:?}");
        }
    });
}

#[test]
fn the_target_chooses_a_slice_of_a_universal_binary() {
    let workshop = build(
        "echo 'struct wide { long double d; char last; } wide;' >> a.c
         for arch in x86_64 arm64; do clang-22 --target=$arch-apple-macosx11 -g -c a.c -o $arch; done
         llvm-lipo-22 -create x86_64 arm64 -output out",
    );
    let error = import(&workshop.path("out"), "packet").unwrap_err();
    assert!(error.kind() == ErrorKind::Ambiguous && error.message().contains("x86_64, arm64"), "{error}");
    let offset = |triple| workshop.shell(&format!("abilayout offsetof --target {triple} out wide last 2>&1 || true"));
    assert!(offset("x86_64-apple-macosx").starts_with("last is at byte 16 "));
    assert!(offset("aarch64-apple-darwin").starts_with("last is at byte 8 "));
    assert!(offset("i686-linux-gnu").contains("is for x86_64, arm64, not for i686"));
}

#[test]
fn a_build_id_finds_a_file_in_a_debug_directory() {
    let workshop = build(
        "gcc-12 -g a.c -Wl,--build-id=0xabcdef0123 -o out; mkdir -p debug/.build-id/ab
         objcopy --only-keep-debug out debug/.build-id/ab/cdef0123.debug; strip out",
    );
    let text = workshop.shell("abilayout offsetof --debug-dir debug out packet 'corners[2].y'");
    assert!(text.starts_with("corners[2].y is at byte 12 "), "{text}");
}

#[test]
fn what_is_wrong_with_a_file_is_named() {
    use ErrorKind::*;
    let cases = [
        ("gcc-12 a.c -o out", NoDebugInfo, "stripped"),
        ("gcc-12 -g1 a.c -o out", NoDebugInfo, "-g1"),
        ("gcc-12 -g -gsplit-dwarf a.c b.c -o out; rm *.dwo", NoDebugInfo, "a.dwo and 1 more are missing"),
        (
            "gcc-12 -g -gsplit-dwarf -c a.c; gcc-12 a.o -o out; gcc-12 -g -gsplit-dwarf -c b.c -o a.o",
            NoDebugInfo,
            "another build",
        ),
        ("gcc-12 -g a.c b.c -o out; cp out other; dwz -m common out other; rm common", NoDebugInfo, "dwz"),
        (
            "gcc-12 -g a.c -o out; cp out kept; objcopy -g --add-gnu-debuglink=kept out; gcc-12 -g a.c b.c -o kept",
            NoDebugInfo,
            "kept is from another build",
        ),
        ("gcc-12 -g a.c -o whole; head -c 3000 whole > out", Syntax, "damaged"),
        (
            "gcc-12 -g a.c -o out; echo nonsense > junk; objcopy --update-section .debug_abbrev=junk out",
            Syntax,
            "damaged",
        ),
        ("cp a.c out", Unsupported, "unsupported format"),
        ("ar rc out a.c", NoDebugInfo, "archive without object files"),
        ("gcc-12 -c a.c b.c; ar rc out a.o b.o", NoDebugInfo, "no debug information"),
        ("gcc-12 -g -c a.c; i686-linux-gnu-gcc-12 -g -c b.c; ar rc out a.o b.o", Unsupported, "out(b.o) is for i686"),
        ("clang-22 --target=powerpcle-linux-gnu -ffreestanding -g -c a.c -o out", Unsupported, "PowerPc"),
        ("true", Io, "cannot read"),
    ];
    in_parallel(cases, |(script, kind, words)| {
        let error = import(&build(script).path("out"), "struct packet").unwrap_err();
        assert!(error.kind() == kind && error.message().contains(words), "{script}: {error:?}");
    });
}

#[test]
fn what_is_wrong_with_a_name_is_named() {
    let workshop = build("gcc-12 -g -gsplit-dwarf a.c b.c -o out");
    let check = |name, kind, words| {
        let error = import(&workshop.path("out"), name).unwrap_err();
        assert!(error.kind() == kind && error.message().contains(words), "{error:?}");
    };
    check("struct pakcet", ErrorKind::NotFound, "did you mean `packet`?");
    check("union packet", ErrorKind::NotFound, "did you mean `struct packet`?");
    check("struct hidden", ErrorKind::Incomplete, "declared");
    check("struct node#3", ErrorKind::Ambiguous, "struct node#2");
    workshop.shell("rm *a.dwo");
    check("node_t", ErrorKind::NoDebugInfo, "a.dwo is missing");
}

#[test]
fn namesakes_are_listed_and_can_be_picked() {
    let workshop = build("gcc-12 -g a.c b.c -o out");
    let info = DebugInfo::open(workshop.path("out")).unwrap();
    let mut context = Context::new(info.target().clone());
    let error = context.import_type(&info, "struct node").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Ambiguous);
    assert_eq!(
        error.message().lines().skip(1).collect::<Vec<_>>(),
        ["  struct node#1: 4 bytes, defined at a.c:3, in a.c", "  struct node#2: 12 bytes, defined at b.c:4, in b.c"]
    );
    for (name, path, offset) in [("node#2", "a", 8), ("node#1", "a", 0), ("node_t", "a", 0), ("outer#2", "in.p", 4)] {
        let ty = context.import_type(&info, name).unwrap();
        assert_eq!(context.locate(ty, path).unwrap().bit_offset.0, offset * 8, "{name}");
        assert_eq!(context.import_type(&info, name).unwrap(), ty);
    }
    assert_eq!(info.namesakes("packet").unwrap().iter().map(|each| each.copies).collect::<Vec<_>>(), [2]);
    check_json_round_trip(&import_all(&workshop.path("out")));
}

#[test]
fn the_commands_take_a_binary() {
    let workshop = build("gcc-12 -g -c a.c; sed -i 's/long a, b/long b, a/' shared.h; gcc-12 -g -c a.c -o new.o");
    for command in
        ["offsetof FILE packet next", "at FILE 'struct packet[2]' 0x54", "layout FILE --type point --format llvm"]
    {
        // An access assumes none of the alignment that a binary leaves to be inferred. A header has the newest GCC.
        let script = format!("abilayout {command} < a.o > text; sed 's/align [0-9]*$//; s/gcc-12/gcc-16/' text");
        let from = |file| workshop.shell(&script.replace("FILE", file));
        assert_eq!(from("a.o"), from("shared.h"));
        assert_eq!(from("-"), from("shared.h"));
    }
    let text = workshop.shell("abilayout diff new.o new.o; abilayout diff a.o new.o || echo status $?");
    assert!(
        text.contains("No difference") && text.contains("a: offset 24 -> 32") && text.ends_with("status 1\n"),
        "{text}"
    );
}

#[test]
fn deep_types_need_no_deep_stack() {
    const DEPTH: usize = 3000;
    let level = |n: usize| format!("struct s{n} {{ char c; struct s{} in; }};\n", n - 1);
    let source = format!("struct s0 {{ char c; }};\n{}struct s{DEPTH} v;", (1..=DEPTH).map(level).collect::<String>());
    let workshop = Workshop::with(&[("a.c", &source)]);
    workshop.shell("gcc-12 -g -c a.c");
    let work =
        move || import(&workshop.path("a.o"), &format!("s{DEPTH}")).map(|(context, ty)| context.layout(ty).unwrap());
    let layout = std::thread::Builder::new().stack_size(128 << 10).spawn(work).unwrap().join().unwrap().unwrap();
    assert_eq!(layout.size.0, DEPTH as u64 + 1);
}

/// Copies that are stored alike are interpreted only once, so each thing that tells layouts apart must show there.
#[test]
fn one_odd_copy_among_many_is_found() {
    const USUAL: &str =
        "typedef int cell; struct inner { cell x, y; unsigned a : 3, b : 5; char row[2][3]; void *p; };";
    const OUTER: &str = "static struct outer { char c; const struct inner deep[2]; } v __attribute__((used));";
    let changes = [("int cell", "float cell"), ("x, y", "y, x"), ("3, b : 5", "5, b : 3"), ("[2][3]", "[3][2]")];
    in_parallel(["gcc-12 -gdwarf-5", "gcc-12 -gdwarf-2", "clang-22 -gdwarf-5"], |compiler| {
        let workshop = Workshop::with(&[("usual.c", &[USUAL, OUTER].concat())]);
        // A pointer's target and a place in the source are no part of a layout.
        for (number, (from, to)) in changes.into_iter().chain([("void *", "\nchar *")]).enumerate() {
            std::fs::write(workshop.path(&format!("odd{number}.c")), USUAL.replace(from, to) + OUTER).unwrap();
        }
        workshop
            .shell(&format!("{compiler} -fPIC -c *.c; ld -shared $(yes usual.o | head -150) odd?.o usual.o -o out"));
        let info = DebugInfo::open(workshop.path("out")).unwrap();
        // The later look-ups go by the table of names.
        (0..20).for_each(|number| assert!(info.namesakes(&format!("absent{number}")).unwrap().is_empty()));
        let copies: Vec<_> = info.namesakes("struct outer").unwrap().iter().map(|each| each.copies).collect();
        assert_eq!(copies, [152, 1, 1, 1, 1], "{compiler}");
    });
}
