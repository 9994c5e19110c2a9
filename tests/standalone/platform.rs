//! The default compiler: which it is, and what happens to the types that it lacks.

use abilayout::{Compiler, Context, Target};

use crate::common::signatures::{Features, generate};
use crate::common::{X86_64, abilayout, parse, parse_for, run, setting, target};

fn by_default(triple: &str, source: &str) -> Context {
    parse_for(Target::new(triple).unwrap(), source)
}

#[test]
fn each_system_has_the_compiler_that_builds_its_libraries() {
    use Compiler::{Clang, Gcc, Msvc};
    for (compiler, triples) in [
        (Gcc, "x86_64-linux-gnu aarch64-linux-musl powerpc-linux-gnu x86_64-w64-mingw32 i686-pc-windows-gnu"),
        (Msvc, "x86_64-pc-windows-msvc i686-pc-windows-msvc aarch64-pc-windows-msvc"),
        (Clang, "arm64-apple-macosx aarch64-linux-android x86_64-unknown-freebsd wasm32-wasi thumbv7em-none-eabihf"),
        (Clang, "x86_64-pc-windows-gnullvm aarch64-pc-windows-gnu riscv32-unknown-none-elf"),
    ] {
        for triple in triples.split(' ') {
            assert_eq!(Target::new(triple).unwrap().compiler(), compiler, "{triple}");
            assert_eq!(
                target(triple).with_compiler(Compiler::Platform).unwrap(),
                Target::new(triple).unwrap(),
                "{triple}"
            );
        }
    }
}

#[test]
fn text_names_whose_rules_it_followed() {
    let source = "typedef float v3 __attribute__((ext_vector_type(3)));
        struct plain { int a; }; struct odd { v3 a[2]; }; void f(struct plain), g(struct odd), h(struct odd *);";
    let print = |subcommand| run(abilayout().args([subcommand, "-", "--target", X86_64]), source);
    let text = print("layout") + &print("lower");
    let heads = text.lines().filter_map(|line| Some((line.split_once(':')?.0, line.split_once(X86_64)?.1)));
    let (gcc, clang) = (" (gcc-16)", " (clang-22)");
    let expected = [("struct plain", gcc), ("struct odd", clang), ("f", gcc), ("g", clang), ("h", gcc)];
    assert_eq!(Vec::from_iter(heads), expected);
    for (question, compiler) in [(["at", "-", "plain", "0"], gcc), (["offsetof", "-", "odd", "a"], clang)] {
        let text = run(abilayout().args(question).args(["--target", X86_64]), source);
        assert!(text.ends_with(&format!("  in struct {} on {X86_64}{compiler}\n", question[2])), "{text}");
    }
}

/// Linux's `vmlinux.h` has such functions. GCC ignores the attribute.
#[test]
fn an_address_space_costs_clang_only_the_function_that_has_it() {
    let source = "struct head { void *name; int count; }; struct file { struct head; char text[4]; };
        void __attribute__((address_space(1))) *arena(void __attribute__((address_space(1))) *); int plain(int);";
    for (compiler, has_plan) in [(Compiler::Platform, true), (Compiler::Clang, false)] {
        let target = target(X86_64).with_compiler(compiler).unwrap().with_cflags("-fms-extensions").unwrap();
        let context = parse_for(target, source);
        assert_eq!(context.locate(context.find_type("struct file").unwrap(), "text").unwrap().bit_offset.0, 128);
        assert_eq!(context.find_function("arena").unwrap().call_plan().is_ok(), has_plan);
        assert!(context.find_function("plain").unwrap().call_plan().is_ok());
    }
    let member = "struct s { int __attribute__((address_space(270))) *p; };";
    let error = Context::new(target(X86_64)).parse_c(member, "a.h").unwrap_err();
    assert!(error.message().contains("`address_space` is not supported"), "{error}");
}

/// Each is a type that GCC lacks on the target, in a record and a function for which the two compilers' rules differ.
#[test]
fn what_holds_or_passes_a_type_that_gcc_lacks_follows_clang() {
    for (triple, odd) in [
        ("powerpc-linux-gnu", "typedef _BitInt(37) odd;"),
        ("powerpc-linux-gnu", "typedef __fp16 odd[2];"),
        ("riscv64-linux-gnu", "typedef __fp16 odd;"),
        ("i686-linux-gnu", "typedef short odd __attribute__((ext_vector_type(4)));"),
        (X86_64, "typedef float odd [[clang::ext_vector_type(3)]];"),
        (X86_64, "typedef _Bool odd __attribute__((ext_vector_type(8)));"),
    ] {
        let source = format!(
            "{odd} struct three {{ char c[3]; }}; struct open {{ float a; int : 8; int rest[]; }};
            struct s {{ char a; int b : 20 __attribute__((aligned(2))); char c[2]; odd d; }};
            struct t {{ struct s inner[2]; }};
            void before(struct open, _Complex double), f(struct open, _Complex double, struct t);
            void after(struct open, _Complex double);"
        );
        let (ours, clang) = (by_default(triple, &source), parse(triple, &source));
        let gcc =
            parse_for(target(triple).with_compiler(Compiler::Gcc).unwrap(), &source.replace(odd, "typedef int odd;"));
        let mut written = Vec::new();
        ours.write_json(&mut written).unwrap();
        let written = String::from_utf8(written).unwrap();
        let mut read_back = Context::new(Target::from_json(&written, "a.json").unwrap().unwrap());
        read_back.parse_json(&written, "a.json").unwrap();

        let layout = |context: &Context| {
            let record = context.record(context.find_type("struct s").unwrap()).unwrap();
            (record.layout(), Vec::from_iter(record.fields().map(|field| field.bit_offset)))
        };
        let declaration =
            |context: &Context, name| context.find_function(name).unwrap().llvm_signature().unwrap().declaration("f");
        assert_ne!(layout(&gcc).1[1], layout(&clang).1[1], "{triple}: {odd}");
        for context in [&ours, &read_back] {
            assert_eq!(layout(context), layout(&clang), "{triple}: {odd}");
            for (name, reference) in [("before", &gcc), ("f", &clang), ("after", &gcc)] {
                assert_eq!(declaration(context, name), declaration(reference, name), "{triple}: {odd} {name}");
            }
        }
    }
}

#[test]
fn a_description_without_a_compiler_is_clangs_only_if_a_release_wrote_it() {
    let compiler = |text| Target::from_json(text, "a.json").unwrap().unwrap().compiler();
    assert_eq!(compiler(r#"{"format_version": 1, "target": "powerpc-linux-gnu"}"#), Compiler::Clang);
    assert_eq!(compiler(r#"{"target": "powerpc-linux-gnu"}"#), Compiler::Gcc);
}

#[test]
fn wherever_the_placement_is_clangs_so_is_the_signature() {
    // docs/differences.md has the exceptions, which all need one of these.
    let features =
        Features { attributes: false, empties: false, rare_types: false, conventions: false, ..Features::ALL };
    let (mut report, mut alike) = (String::new(), 0);
    for ours in Target::PRINCIPAL.iter().map(|triple| Target::new(triple).unwrap()) {
        if ours.compiler() == Compiler::Clang {
            continue;
        }
        let (clang, seed) = (target(ours.triple()), setting("ABILAYOUT_SEED", 5));
        let source = generate(&clang, seed, setting("ABILAYOUT_SIGNATURES", 300), features);
        let (ours, clang) = (parse_for(ours, &source), parse_for(clang, &source));
        // GCC reads all the byte of a `_Bool`. Where no attribute extends it, it is an `i8` for clang's `i1`.
        let widens_bools =
            ["riscv", "loongarch", "avr", "m68k"].iter().any(|arch| ours.target().triple().starts_with(arch));
        for (function, twin) in ours.functions().zip(clang.functions()) {
            let (Ok(placed), Ok(by_clang)) = (function.placement(), twin.placement()) else { continue };
            let places = |placement: &abilayout::Placement| {
                let values = [&placement.result].into_iter().chain(&placement.arguments);
                Vec::from_iter(values.map(|value| (value.layout, value.locations.clone())))
            };
            if places(&placed) != places(&by_clang) || placed.callee_pops != by_clang.callee_pops {
                continue;
            }
            let [own, clangs] = [function, twin].map(|function| {
                let signature = function.llvm_signature().ok()?;
                let values = [&signature.result].into_iter().chain(&signature.parameters);
                Some(Vec::from_iter(values.map(|value| value.ty.to_string())).join(", "))
            });
            // LLVM misplaces bytes far up AVR's stack, so there we write words where clang loses data.
            if ours.target().triple().starts_with("avr") && placed.stack_size.0 > 64 {
                continue;
            }
            alike += 1;
            let as_bytes = |types: &Option<String>| {
                let types = types.as_ref()?.split_inclusive([',', ' ']);
                Some(String::from_iter(types.map(|word| {
                    if word.trim_end_matches([',', ' ']) == "i1" { word.replace('1', "8") } else { word.to_owned() }
                })))
            };
            if own != clangs && !(widens_bools && as_bytes(&own) == as_bytes(&clangs)) {
                report += &format!("{} {}\n  {own:?}\n  {clangs:?}\n", ours.target().triple(), function.name());
            }
        }
    }
    assert!(report.is_empty() && alike > 0, "{report}");
}

/// avr-gcc copies all 8 bytes to the stack, where clang would pass each member.
#[test]
fn a_record_keeps_its_padding_on_avrs_stack() {
    let source = "struct s { char a; char b __attribute__((vector_size(4))); }; void f(struct s, ...);";
    assert_eq!(first_location(Target::new("avr").unwrap(), source, 0), "bytes 0..8 at sp+1");
}

/// With `-mavx`, GCC copies it to the stack, and clang loads it into `ymm0`.
#[test]
fn the_padding_of_a_wide_union_keeps_it_in_memory_under_gcc() {
    let source = "union __attribute__((aligned(32))) u { int v __attribute__((vector_size(16))); }; void f(union u);";
    for (compiler, expected) in [(Compiler::Gcc, "bytes 0..32 at sp+0"), (Compiler::Clang, "bytes 0..32 in ymm0")] {
        let target = target(X86_64).with_compiler(compiler).unwrap().with_cflags("-mavx").unwrap();
        assert_eq!(first_location(target, source, 0), expected);
    }
}

fn first_location(target: Target, source: &str, argument: usize) -> String {
    let placement = parse_for(target, source).find_function("f").unwrap().placement().unwrap();
    placement.arguments[argument].locations[0].to_string()
}

/// GCC 12 reads it from `$f12`.
#[test]
fn a_member_of_no_size_leaves_a_double_its_register_on_mips() {
    let source = "struct s { struct {} e; double d; }; void f(struct s);";
    assert_eq!(first_location(Target::new("mips64-linux-gnuabi64").unwrap(), source, 0), "bytes 0..8 in f12");
}

/// Clang passes an `i128` with `-mabi=aapcs-soft`, and otherwise a `[2 x i64]`.
#[test]
fn a_records_own_alignment_counts_on_aarch64_with_soft_floats() {
    let source = "struct __attribute__((aligned(16))) s { short a; }; void f(long, struct s);";
    assert_eq!(first_location(target("aarch64-unknown-none-softfloat"), source, 1), "bytes 0..8 in x2");
    assert_eq!(first_location(target("aarch64-unknown-none"), source, 1), "bytes 0..8 in x1");
}

/// Debian's GCC passes it in memory, and with `-maltivec` in `v2`.
#[test]
fn a_vector_is_refused_on_big_endian_powerpc64_under_gcc() {
    let source = "typedef int v __attribute__((vector_size(16))); struct s { v a; }; v f(void); void g(struct s);";
    for function in by_default("powerpc64-linux-gnu", source).functions() {
        assert!(function.placement().is_err() && function.call_plan().is_err());
    }
}

/// Clang stores the last argument with `memw(r29+#8)`.
#[test]
fn a_small_record_takes_eight_bytes_of_hexagons_stack() {
    let source = "struct s { char a[2]; }; void f(int, int, int, int, int, int, struct s, int);";
    assert_eq!(first_location(Target::new("hexagon-linux-musl").unwrap(), source, 7), "bytes 0..4 at sp+8");
}

/// Clang's default processor has it in general registers, and one with VSX in a vector register.
#[test]
fn a_vector_of_doublewords_has_no_place_on_big_endian_powerpc_under_clang() {
    let source = "void f(long long __attribute__((vector_size(16))));";
    let context = parse_for(target("powerpc64-linux-musl"), source);
    assert!(context.find_function("f").unwrap().placement().is_err());
}
