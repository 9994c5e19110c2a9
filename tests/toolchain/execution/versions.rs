//! Calls against the compilers that are newer than Debian 12's. `ABILAYOUT_VERSION` picks one version.

use abilayout::Compiler;

use super::platform::Platform;
use super::values::check_values;
use super::verdict::check;
use super::{everyday, freestanding, hosted, on_each, random, with_options};
use crate::common::has_gcc_bit_ints;
use crate::common::versions::examples;
use crate::support::MACHINES;
use crate::versions::newer_gcc_versions;

fn everyday_and_random(platform: &Platform) -> String {
    everyday(platform) + &random(platform)
}

/// Debian 12 has neither this compiler nor its C library.
fn loongarch_gcc() -> Platform {
    let clang = freestanding().into_iter().find(|it| it.machine.triple.starts_with("loong")).unwrap();
    let gcc_flags = &["-ffreestanding", "-march=loongarch64", "-fno-pic"];
    Platform { clang_flags: clang.clang_flags, gcc_flags, ..Platform::new(clang.machine, Compiler::Gcc) }
}

#[test]
fn calls_run_against_the_newest_compilers() {
    let gcc = Platform::new(MACHINES[0], Compiler::Gcc).with_version(16);
    // Clang 23 has other IR for RISC-V, and LLVM 23 another data layout for s390x.
    let [riscv, s390x] = [4, 7].map(|index| Platform::new(MACHINES[index], Compiler::Clang).with_version(23));
    on_each(vec![gcc, riscv, s390x], random);
}

#[test]
fn sixteen_bit_floats_arrive_under_microsofts_convention() {
    let header = "__attribute__((ms_abi)) _Float16 f(_Float16, __bf16, int, int, _Float16, __bf16);
        __attribute__((ms_abi)) __bf16 g(__bf16, _Float16);";
    assert_eq!(check(&Platform::new(MACHINES[0], Compiler::Gcc).with_version(16), header, "-O1"), "");
}

/// Each `_BitInt` by itself, beside a real, and in a transparent union: in registers, on the stack and for `...`.
fn bit_int_calls() -> String {
    let widths = [7, 8, 12, 16, 20, 32, 40, 64, 65, 100, 128, 129, 200];
    let types =
        widths.iter().flat_map(|width| ["", "unsigned "].map(|sign| (width, format!("{sign}_BitInt({width})"))));
    let cases = types.enumerate().map(|(at, (&width, ty))| {
        let fillers = "long, ".repeat(8);
        let alone = format!(
            "{ty} f{at}({ty}, int, {ty}, {fillers} {ty});\nvoid v{at}(int, ...);\ntypedef void v{at}_extra({ty}, {ty});\n"
        );
        let held = format!(
            "struct s{at} {{ {ty} a; float b; }};\nunion __attribute__((transparent_union)) u{at} {{ {ty} a; }};\n\
             struct s{at} g{at}(struct s{at}, union u{at});\n"
        );
        if width <= 64 { alone + &held } else { alone }
    });
    cases.collect()
}

#[test]
#[ignore = "needs scripts/newer-compilers"]
fn the_bits_above_a_bit_int_are_as_each_gcc_needs_them() {
    let platforms = [hosted(Compiler::Gcc), vec![loongarch_gcc()]].concat();
    let of_version = |version| platforms.iter().map(move |platform| platform.clone().with_version(version));
    let platforms = newer_gcc_versions().flat_map(of_version).filter(|platform| has_gcc_bit_ints(&platform.target));
    let header = bit_int_calls();
    on_each(platforms.collect(), |platform| check(platform, &header, "-O2") + &check_values(platform, &header, "-O2"));
}

#[test]
#[ignore = "needs scripts/newer-compilers"]
fn calls_run_against_every_gcc() {
    let platforms = [hosted(Compiler::Gcc), with_options(), vec![loongarch_gcc()]].concat();
    let of_version = |version| {
        let gccs = platforms.iter().filter(|platform| platform.compiler == Compiler::Gcc);
        gccs.map(move |platform| platform.clone().with_version(version))
    };
    on_each(newer_gcc_versions().flat_map(of_version).collect(), everyday_and_random);
}

#[test]
#[ignore = "takes long"]
fn calls_run_against_clang_23_everywhere() {
    let platforms = [hosted(Compiler::Clang), freestanding(), with_options()].concat().into_iter();
    // There is no `llc` of that version to make ELF objects for other systems.
    let clangs = platforms.filter(|platform| platform.compiler == Compiler::Clang && !platform.is_foreign());
    on_each(clangs.map(|platform| platform.with_version(23)).collect(), everyday_and_random);
}

/// The manual's examples and their neighbours, in a register and on the stack.
#[test]
#[ignore = "needs scripts/newer-compilers"]
fn the_values_that_versions_dispute_arrive_with_each() {
    let neighbours = include_str!("versions.h").lines().skip(1).map(str::to_owned);
    let mut sources =
        Vec::from_iter(examples("Calls by version").into_iter().map(|example| example.source).chain(neighbours));
    sources.dedup();
    let cases = sources.iter().enumerate().map(|(index, source)| {
        let own = source.replace(" s {", &format!(" s{index} {{")).replace(" t ", &format!(" t{index} "));
        let (value, fillers) = (format!("struct s{index}"), "long, ".repeat(8));
        format!(
            "{own} _Pragma(\"pack()\")\n{value} f{index}(int, {value}, int);\nvoid g{index}({fillers} int, {value}, int);\n"
        )
    });
    let header = String::from_iter(cases);
    let [aarch64, riscv] = [2, 4].map(|index| Platform::new(MACHINES[index], Compiler::Gcc));
    let loongarch = freestanding().into_iter().find(|it| it.machine.triple.starts_with("loong")).unwrap();
    let mut platforms = vec![aarch64.clone(), riscv.clone(), loongarch.clone(), loongarch.with_version(23)];
    let gccs = [aarch64, riscv, loongarch_gcc()];
    platforms.extend(newer_gcc_versions().flat_map(|version| gccs.clone().map(|gcc| gcc.with_version(version))));
    on_each(platforms, |platform| check(platform, &header, "-O1"));
}
