//! What we tell LLVM and the compilers' drivers, against what clang's driver passes.

use std::process::Command;

use abilayout::{FloatAbi, Target, VectorUnit};

use crate::common::{attempt, run, target};
use crate::support::{all_triples, clang, in_parallel};

const ARM_VERSIONS: &str = "v4t v5t v5te v6 v6k v6kz v6t2 v6m v7 v7ve v7r v7m v7em v8 v8r v8m.base v8m.main v8.1m.main";

/// Every kind of target, with the flags that a user would give clang for it.
fn targets() -> Vec<(Target, String)> {
    let arm = ARM_VERSIONS.split(' ').chain([""]);
    let arm = arm.flat_map(|version| [format!("arm{version}-linux-gnueabi"), format!("arm{version}-none-eabihf")]);
    let triples = all_triples().map(str::to_owned).chain(arm);
    let mut all: Vec<_> = triples.map(|triple| (target(&triple), String::new())).collect();
    for name in ["32i", "32imc", "32imafc", "64imac", "64gc"] {
        let abi = match name {
            "32imafc" => "ilp32f",
            "64gc" => "lp64d",
            "64imac" => "lp64",
            _ => "ilp32",
        };
        all.push((target(&format!("riscv{name}-none-elf")), format!("-march=rv{name} -mabi={abi}")));
    }
    for (triple, float_abi, flag) in [
        ("riscv64-linux-gnu", FloatAbi::Soft, "-mabi=lp64"),
        ("riscv32-none-elf", FloatAbi::Hard, "-mabi=ilp32d"),
        ("loongarch64-linux-gnu", FloatAbi::Soft, "-mabi=lp64s"),
        ("armv7-linux-gnueabi", FloatAbi::Hard, "-mfloat-abi=hard"),
    ] {
        all.push((target(triple).with_float_abi(float_abi).unwrap(), flag.to_owned()));
    }
    for (triple, unit, flag) in [
        ("i686-linux-gnu", VectorUnit::Sse2, "-msse2"),
        ("x86_64-linux-gnu", VectorUnit::Avx, "-mavx"),
        ("x86_64-linux-android", VectorUnit::Avx512, "-mavx512f"),
        ("s390x-linux-gnu", VectorUnit::Z13, "-march=z13"),
    ] {
        all.push((target(triple).with_vector_unit(unit).unwrap(), flag.to_owned()));
    }
    all
}

fn quoted_after<'a>(text: &'a str, start: &str) -> Option<&'a str> {
    text.split_once(start)?.1.split('"').next()
}

/// LLVM inlines a function only into one that has all its features, so a pair that inlines both ways has the same.
#[test]
fn our_features_are_the_drivers() {
    in_parallel(targets(), |(target, flags)| {
        let (triple, features) = (target.triple(), target.llvm_features());
        let name = if flags.is_empty() { target.name() } else { triple.to_owned() };
        let compile = |flags: Vec<String>| {
            let source =
                "int ours(int); int theirs(int a) { return a + 1; } int their_caller(int a) { return ours(a); }";
            let emit = ["-fbuiltin", "-O1", "-S", "-emit-llvm", "-o", "-", "-x", "c", "-"];
            let scalar = triple.starts_with("loongarch").then_some("-mno-lsx");
            // A shadow call stack and a stack protector are no features, but they keep LLVM from inlining.
            run(
                clang(&name).args(["-fno-sanitize=all", "-fno-stack-protector"]).args(scalar).args(flags).args(emit),
                source,
            )
        };
        let ir = compile(flags.split_whitespace().map(str::to_owned).collect());
        let drivers = quoted_after(&ir, "\"target-features\"=\"").unwrap_or_default();
        if target.clang_flags() != flags.split_whitespace().collect::<Vec<_>>() && !target.clang_flags().is_empty() {
            assert_eq!(compile(target.clang_flags()), ir, "{triple} {flags}");
        }
        assert_eq!(features.contains("+strict-align"), drivers.contains("+strict-align"), "{triple}");
        // The driver's default processor lacks the registers that this ABI needs.
        let lacks_fpu = triple.ends_with("hf") && drivers.contains("-fpregs");
        if features.is_empty() || lacks_fpu {
            return;
        }
        let attributes = target.llvm_function_attributes();
        let attributes: String = attributes.iter().map(|(key, value)| format!(" \"{key}\"=\"{value}\"")).collect();
        let mut module: String = ir.split_inclusive('\n').filter(|line| !line.starts_with("declare")).collect();
        module += &format!("define i32 @ours(i32 %a){attributes} {{\n ret i32 %a\n}}\n");
        module +=
            &format!("define i32 @our_caller(i32 %a){attributes} {{\n %r = call i32 @theirs(i32 %a)\n ret i32 %r\n}}");
        let cpu = quoted_after(&ir, "\"target-cpu\"=\"").map(|cpu| format!("-mcpu={cpu}"));
        let output = attempt(Command::new("opt-22").args(["-S", "-passes=inline"]).args(cpu), module);
        assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{triple}");
        let inlined = String::from_utf8_lossy(&output.stdout);
        let calls: Vec<_> = inlined.lines().filter(|line| line.contains(" call ")).collect();
        assert!(calls.is_empty(), "{triple}: {calls:?}\nours: {features}\nthe driver's: {drivers}");
    });
}

#[test]
fn older_versions_of_llvm_know_our_features() {
    let mut kinds = std::collections::BTreeMap::<_, String>::new();
    for (target, _) in targets() {
        for version in [16, 19] {
            let Ok(features) = target.clone().with_llvm_version(version).map(|it| it.llvm_features()) else { continue };
            let arch = target.triple().split(['v', '-']).next().unwrap().replace("risc", "riscv32");
            // E cannot stand beside D, so it is asked of another spelling of the architecture.
            let arch = if features.contains("+e,") { format!("{arch}-none-elf") } else { arch };
            if !features.is_empty() && !target.triple().starts_with("riscv64") {
                *kinds.entry((version, arch)).or_default() += &format!("{features},");
            }
        }
    }
    in_parallel(kinds, |((version, arch), features)| {
        let ir = format!("define void @f() \"target-features\"=\"{}\" {{ ret void }}", features.trim_end_matches(','));
        let mut opt = Command::new(format!("opt-{version}"));
        let output = attempt(opt.args(["-S", "-passes=instcombine", &format!("-mtriple={arch}")]), ir);
        assert_eq!(String::from_utf8_lossy(&output.stderr), "", "LLVM {version} for {arch}");
    });
}

#[test]
fn gccs_flags_define_the_macros_that_clangs_do() {
    const MACROS: &str = "__ARM_ARCH __ARM_PCS_VFP __ARMEB__ __ARM_SIZEOF_MINIMAL_ENUM __riscv_xlen __riscv_flen \
        __riscv_mul __riscv_compressed __riscv_float_abi_soft __riscv_float_abi_double __SSE2__ __AVX__ __VX__";
    in_parallel(targets(), |(target, _)| {
        let triple = target.triple();
        let gnu = match triple.split('-').next().unwrap() {
            // GCC refuses the hard-float ABI without an instruction set that can reach those registers.
            "armv6m" | "armv8m.base" if triple.ends_with("hf") => return,
            // These systems have NEON, and no such GCC.
            _ if ["apple", "bsd", "haiku", "windows"].iter().any(|it| triple.contains(it))
                && !triple.starts_with("i686") =>
            {
                return;
            }
            arch if arch.starts_with("arm") || arch.starts_with("thumb") => "arm-none-eabi-gcc",
            "riscv32" | "riscv64" => "riscv64-unknown-elf-gcc",
            "i686" => "i686-linux-gnu-gcc-12",
            "s390x" => "s390x-linux-gnu-gcc-12",
            "x86_64" if triple.ends_with("linux-gnu") => "x86_64-linux-gnu-gcc-12",
            _ => return,
        };
        let expand = |command: &mut Command| run(command.args(["-E", "-P", "-x", "c", "-"]), MACROS).trim().to_owned();
        let ours = expand(Command::new(gnu).args(target.gcc_flags()));
        assert_eq!(ours, expand(clang(triple).args(target.clang_flags())), "{triple}");
    });
}
