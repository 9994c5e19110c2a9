//! Calls on which a compiler disagrees with itself. The other side is its sound half, or the other compiler's code.

use abilayout::Compiler;

use super::platform::Direction::{self, *};
use super::platform::Platform;
use super::program::Program;
use super::{freestanding, hosted};

/// Clang's `va_arg` does not find what its caller passed. We agree with the caller.
const WRONG_FETCH: &[Direction] = &[OursToTheirs, PlacedToTheirs, TheirsToTheirs];
/// Clang's caller does not put it where the ABI and its `va_arg` do. We agree with those.
const WRONG_CALLER: &[Direction] = &[TheirsToOurs, TheirsToTheirs];

/// The directions in which the header's one call loses a value, with our default plans and `compiler`'s C.
fn losses(triple: &str, compiler: Compiler, header: &str) -> Vec<Direction> {
    let mut platforms = hosted(Compiler::Clang).into_iter().chain(freestanding());
    losses_on(&Platform { compiler, ..platforms.find(|platform| platform.machine.triple == triple).unwrap() }, header)
}

fn losses_on(platform: &Platform, header: &str) -> Vec<Direction> {
    let mut program = Program::new(platform.target.clone(), header);
    let outcome = platform.run(&mut program, Program::emitted, "-O1");
    assert_eq!(outcome.calls, 1);
    outcome.faults.into_values().flat_map(|faults| faults.into_keys()).collect()
}

#[test]
fn a_union_keeps_data_where_its_largest_member_has_padding() {
    let header = "union either { struct { float head; double tail; } holey; float dense[3]; } relay(union either);";
    assert_eq!(losses("x86_64-unknown-linux-gnu", Compiler::Gcc, header), []);
    let with_clang = losses("x86_64-unknown-linux-gnu", Compiler::Clang, header);
    assert!(with_clang.contains(&TheirsToTheirs) && !with_clang.contains(&OursToOurs), "{with_clang:?}");
}

#[test]
fn i386_aligns_a_variadic_float128() {
    let header = "__float128 pick(int, ...); typedef void pick_extra(__float128, int, __float128);";
    assert_eq!(losses("i686-unknown-linux-gnu", Compiler::Gcc, header), []);
    assert_eq!(losses("i686-unknown-linux-gnu", Compiler::Clang, header), WRONG_FETCH);
}

#[test]
fn windows_on_arm64_aligns_a_variadic_int128() {
    let header = "__int128 pick(int, ...); typedef void pick_extra(__int128, int, __int128);";
    assert_eq!(losses("aarch64-pc-windows-msvc", Compiler::Clang, header), WRONG_FETCH);
}

#[test]
fn windows_on_arm64_splits_a_variadic_record_at_the_last_register() {
    let header = "void pick(int, int, int, int, int, int, int, ...); struct two { long long a, b; };
                  typedef void pick_extra(struct two);";
    assert_eq!(losses("aarch64-pc-windows-msvc", Compiler::Clang, header), WRONG_CALLER);
}

#[test]
fn sparc64_passes_variadic_floats_in_integer_registers() {
    let header = "struct point { float x, y; }; void pick(int, ...); typedef void pick_extra(struct point);";
    assert_eq!(losses("sparcv9-unknown-linux-gnu", Compiler::Gcc, header), []);
    assert_eq!(losses("sparcv9-unknown-linux-gnu", Compiler::Clang, header), WRONG_CALLER);
}

#[test]
fn arm_passes_a_variadic_vector_as_its_bytes() {
    let header =
        "typedef char lanes __attribute__((vector_size(8))); void pick(int, ...); typedef void pick_extra(lanes);";
    assert_eq!(losses("armv7-unknown-linux-gnueabihf", Compiler::Gcc, header), []);
    assert_eq!(losses("armv7-unknown-linux-gnueabihf", Compiler::Clang, header), WRONG_CALLER);
}

#[test]
fn apple_aligns_a_variadic_record_of_vectors() {
    let header = "struct one { float __attribute__((vector_size(16))) lanes; }; void pick(int, ...);
                  typedef void pick_extra(int, struct one);";
    assert_eq!(losses("arm64-apple-macosx", Compiler::Clang, header), WRONG_CALLER);
}

#[test]
fn macos_passes_a_variadic_vector_of_one_int128_in_a_vector_register() {
    let header = "typedef __int128 one __attribute__((vector_size(16))); struct held { one lane; };
                  void pick(int, ...); typedef void pick_extra(one, long, struct held, one, one, one, one, one, one, one);";
    assert_eq!(losses("x86_64-apple-macosx", Compiler::Clang, header), WRONG_CALLER);
}

#[test]
fn x86_64_counts_the_register_of_an_atomic_before_variadic_records() {
    let header = "struct two { long a, b; }; void pick(_Atomic long, long, long, long, long, ...);
                  typedef void pick_extra(struct two, long);";
    assert_eq!(losses("x86_64-unknown-linux-gnu", Compiler::Gcc, header), []);
    assert_eq!(losses("x86_64-unknown-linux-gnu", Compiler::Clang, header), WRONG_CALLER);
}

#[test]
fn windows_on_arm64_gives_a_variadic_empty_record_a_slot() {
    let header = "struct none {}; void pick(int, ...); typedef void pick_extra(struct none, int);";
    assert_eq!(losses("aarch64-pc-windows-msvc", Compiler::Clang, header), WRONG_CALLER);
}

#[test]
fn variadic_vectors_are_where_va_arg_looks() {
    let header = |lane: &str, size: u32, list: &str| {
        format!(
            "typedef {lane} lanes __attribute__((vector_size({size}))); void pick(int, ...); typedef void pick_extra({list});"
        )
    };
    assert_eq!(losses("i686-unknown-linux-gnu", Compiler::Gcc, &header("char", 16, "lanes, int")), []);
    for (triple, header) in [
        ("i686-unknown-linux-gnu", header("char", 16, "lanes, int")),
        ("i686-pc-windows-msvc", header("short", 8, "lanes, lanes, lanes, lanes, int")),
        ("x86_64-pc-windows-msvc", header("float", 32, "lanes, int")),
        ("x86_64-pc-windows-msvc", header("int", 8, "lanes, int")),
        ("aarch64-pc-windows-msvc", header("float", 8, "lanes, int")),
        ("powerpc-unknown-linux-gnu", header("float", 16, "int, lanes")),
        ("powerpc-unknown-linux-gnu", header("char", 2, "lanes, int")),
    ] {
        assert_eq!(losses(triple, Compiler::Clang, &header), WRONG_CALLER, "{triple}: {header}");
    }
}

#[test]
fn apple_does_not_align_a_packed_variadic_record_of_vectors() {
    let header = "struct __attribute__((packed)) two { float __attribute__((vector_size(16))) a, b; };
                  void pick(int, ...); typedef void pick_extra(int, struct two, int);";
    assert_eq!(losses("arm64-apple-macosx", Compiler::Clang, header), []);
}

#[test]
fn apple_widens_a_variadic_half() {
    let header = "void pick(int, ...); typedef void pick_extra(_Float16, __bf16);";
    assert_eq!(losses("arm64-apple-macosx", Compiler::Clang, header), []);
}

#[test]
fn variadic_values_that_llvm_would_spread_arrive_whole() {
    let vectors =
        "typedef char three __attribute__((ext_vector_type(3))); typedef char one __attribute__((vector_size(1)));
                   void pick(int, ...); typedef void pick_extra(_BitInt(100), three, one, _BitInt(128), int);";
    for triple in ["sparcv9-unknown-linux-gnu", "x86_64-pc-windows-msvc"] {
        assert!(!losses(triple, Compiler::Clang, vectors).contains(&OursToOurs), "{triple}");
    }
}

#[test]
fn gccs_sound_half_is_followed() {
    let types = "struct none {}; struct three { char c[3]; }; typedef float one __attribute__((vector_size(4)));";
    for (machine, attribute, extra, expected) in [
        ("x86_64", "ms_abi", "struct three", WRONG_FETCH),
        ("aarch64", "", "one, int", WRONG_CALLER),
        ("sparcv9", "", "int, int, int, int, int, struct none, int", WRONG_CALLER),
    ] {
        let header =
            format!("{types} __attribute__(({attribute})) void pick(int, ...); typedef void pick_extra({extra});");
        let platform = hosted(Compiler::Gcc).into_iter().find(|platform| platform.machine.triple.starts_with(machine));
        assert_eq!(losses_on(&platform.unwrap(), &header), expected, "{machine}");
    }
}

#[test]
fn gcc_repeats_the_classes_of_an_arrays_first_element() {
    for record in [
        "struct bits { unsigned a : 7; }; struct __attribute__((packed)) s { char c; struct bits x[2]; };",
        "struct s { struct { short i; _Float16 a, b; } x[2]; };",
        "struct s { float f; struct { float a; int b; } none[0]; };",
    ] {
        let header = format!("{record} struct s relay(struct s, long, double);");
        let mut platforms = hosted(Compiler::Gcc).into_iter();
        let host = platforms.find(|platform| platform.machine.triple == "x86_64-unknown-linux-gnu").unwrap();
        assert_eq!(losses_on(&host, &header), [], "{record}");
    }
}

#[test]
fn under_microsofts_convention_gcc_gives_an_empty_record_no_slot_on_the_stack() {
    for call in
        ["f(struct e, int, int, int, struct e, int)", "f(int, ...); typedef void f_extra(int, int, int, struct e, int)"]
    {
        let header = format!("struct e {{ _Bool : 1; }}; __attribute__((ms_abi)) void {call};");
        assert_eq!(losses_on(&hosted(Compiler::Gcc)[0], &header), []);
    }
}
