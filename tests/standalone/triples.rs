//! Triples as compilers and people spell them.

use abilayout::{Context, FloatAbi, Target};

use crate::common::modules::OverPointers;

#[test]
fn listed_triples_keep_their_spelling() {
    for triple in Target::PRINCIPAL.iter().chain(Target::VARIANTS) {
        assert_eq!(Target::new(triple).unwrap().name(), *triple);
    }
}

/// A description records the name, so one that read back as another target would change its answers.
#[test]
fn the_name_of_any_spelling_gives_the_same_target() {
    let architectures = "x86_64 i386 arm armv7hl thumbv7em armeb arm64 arm64_32 riscv32e riscv64gc loongarch64 ppc \
        ppc64le mips64 mipsel sparcv9 wasm32 bpfel nvptx64 avr";
    let systems = "linux none unknown elf eabi eabihf freebsd netbsd illumos gnu hurd l4re macos ios visionos win \
        windows mingw cygwin uefi wasi js aix cuda psp fuchsia";
    let environments = "gnu gnueabi gnueabihf eabi eabihf musl musleabi uclibc uclibceabi android androideabi ohos elf \
        gnux32 gnusf gnuabin32 msvc gnullvm sim macabi js threads";
    let words = |list: &str| {
        Vec::from_iter(
            list.split(' ').flat_map(|word| [format!("-{word}"), format!("-{word}6")]).chain([String::new()]),
        )
    };
    let (systems, environments, mut accepted, mut report) = (words(systems), words(environments), 0, String::new());
    for start in architectures.split(' ').flat_map(|arch| ["", "-none", "-hardfloat"].map(|it| format!("{arch}{it}"))) {
        for spelling in systems.iter().flat_map(|os| environments.iter().map(|end| [&*start, os, end].concat())) {
            let Ok(target) = Target::new(&spelling) else { continue };
            accepted += 1;
            let facts = |target: &Target| (target.name(), target.float_abi(), target.data_layout().to_owned());
            if !Target::new(&target.name()).is_ok_and(|again| facts(&again) == facts(&target)) {
                report += &format!("{spelling}: {}\n", target.name());
            }
        }
    }
    assert!(report.is_empty() && accepted > 1000, "{report}");
}

#[test]
fn other_spellings_become_llvms() {
    for (spelling, triple) in [
        ("x86_64-w64-mingw32", "x86_64-w64-windows-gnu"),
        ("X86-64-Linux", "x86_64-unknown-linux-gnu"),
        ("amd64-unknown-freebsd", "x86_64-unknown-freebsd"),
        ("aarch64-linux-android21", "aarch64-unknown-linux-android21"),
        ("riscv64gc-unknown-linux-gnu", "riscv64-unknown-linux-gnu"),
        ("armv7l-unknown-linux-gnueabihf", "armv7-unknown-linux-gnueabihf"),
        ("armv7hl-suse-linux-gnueabi", "armv7-suse-linux-gnueabihf"),
        ("armv7hl-redhat-linux-gnueabi", "armv7-redhat-linux-gnueabihf"),
        ("armv6hl-suse-linux-gnueabi", "armv6-suse-linux-gnueabihf"),
        ("arm-eabihf5", "arm-unknown-none-eabihf"),
        ("arm-linux-gnueabi5", "arm-unknown-linux-gnueabi"),
        ("armv7-linux-androideabi21", "armv7-unknown-linux-androideabi21"),
        ("armv7a-hardfloat-linux-gnueabi", "armv7a-hardfloat-linux-gnueabihf"),
        ("aarch64-apple-ios-sim", "aarch64-apple-ios-simulator"),
        ("aarch64-apple-visionos-sim", "aarch64-apple-xros-simulator"),
        ("x86_64-unknown-illumos", "x86_64-unknown-solaris"),
        ("armv5te-unknown-linux-uclibcgnueabi", "armv5te-unknown-linux-gnueabi"),
        ("armv7-pc-windows-msvc", "thumbv7-pc-windows-msvc"),
        ("aarch64-unknown-uefi", "aarch64-pc-windows-msvc"),
        ("riscv32emc-unknown-none-elf", "riscv32-unknown-none-elf"),
        // Odin's.
        ("x86_64-unknown-freebsd-elf", "x86_64-unknown-freebsd"),
        ("i386-unknown-freebsd-elf", "i386-unknown-freebsd"),
        ("aarch64-linux-elf", "aarch64-unknown-linux-gnu"),
        ("wasm32-js-js", "wasm32-unknown-unknown"),
        ("wasm32-wasi-js", "wasm32-unknown-wasi"),
        ("wasm32-freestanding-js", "wasm32-unknown-unknown"),
        ("x86_64-pc-none-gnu", "x86_64-pc-none-gnu"),
        ("riscv64-unknown-gnu", "riscv64-unknown-unknown-gnu"),
        ("arm-unknown-unknown-gnueabihf", "arm-unknown-unknown-gnueabihf"),
    ] {
        assert_eq!(Target::new(spelling).unwrap().triple(), triple);
    }
}

#[test]
fn what_has_not_been_checked_is_refused_by_name() {
    for (triple, words) in [
        ("aarch64-unknown-linux-gnu_ilp32", "`gnu_ilp32`"),
        ("powerpc-unknown-linux-gnuspe", "`gnuspe`"),
        ("x86_64-scei-ps4", "`scei`"),
        ("x86_64-unknown-freebsd-gnux32", "`gnux32`"),
        ("armv7-apple-watchos", "not supported on this architecture"),
        ("arm64e-unknown-linux-gnu", "not supported on this architecture"),
        ("arm64_32-apple-ios", "not supported on this architecture"),
        ("riscv64e-unknown-none-elf", "not supported on this architecture"),
        ("armv7-unknown-netbsd", "`eabi` or `eabihf`"),
        ("x86_64-unknown-myos", "write `=` and that target"),
        ("x86_64-acme-myos=x86_64-windows-msvc", "LLVM cannot give"),
        ("x86_64-acme-darwin9=x86_64-linux-gnu", "its own rules for `darwin9`"),
        ("x86_64-unknown-freebsd=x86_64-linux-gnu", "has its own ABI"),
        ("aarch64-acme-myos=x86_64-linux-gnu", "must start with `x86_64`"),
        ("x86_64-acme-myos=x86_64-linux-gnux32", "such as `gnux32`"),
        ("armv7-acme-myos-eabi=armv7-linux-gnueabihf", "such as `gnueabihf`"),
        ("powerpc64-acme-myos=powerpc64-freebsd", "LLVM cannot give"),
        ("x86_64-a\"b-myos=x86_64-linux-gnu", "before `=`"),
        ("arm-linux-gnu", "`eabi` or `eabihf`"),
        ("arch64-linux-gnu", "did you mean `aarch64`?"),
        ("powerpc-softfloat-linux-gnu", "float ABI"),
        ("x86_64", "names no system"),
        ("", "unknown architecture"),
    ] {
        let error = Target::new(triple).unwrap_err();
        assert!(error.message().contains(words), "{triple}: {error}");
    }
}

#[test]
fn no_other_abi_is_offered_for_a_real_architecture() {
    let names = "s390 sparcel arc64 ia64 loongarch32 powerpcle spirv64 x32 armv9";
    for name in names.split(' ') {
        let error = Target::new(&format!("{name}-unknown-linux-gnu")).unwrap_err();
        assert!(error.message().ends_with(&format!("unknown architecture `{name}`")), "{error}");
    }
}

/// All of tiers 1 and 2 in Rust 1.95.
const RUST: &str = include_str!("triples/rust.txt");

#[test]
fn rusts_names_are_accepted_and_survive_json() {
    for name in RUST.lines() {
        let target = Target::new(name).unwrap();
        let mut json = Vec::new();
        Context::new(target.clone()).write_json(&mut json).unwrap();
        let copy = Target::from_json(str::from_utf8(&json).unwrap(), "copy.json").unwrap().unwrap();
        assert_eq!((copy.name(), copy.float_abi()), (target.name(), target.float_abi()), "{name}");
        assert!(!name.ends_with("softfloat") || target.float_abi() == FloatAbi::Soft, "{name}");
    }
}

#[test]
fn repcs_triples_are_accepted() {
    // Clang 22 no longer knows this triple.
    let is_exempt = |triple: &str| triple == "powerpc-unknown-linux-gnuspe";
    let refused = repc::TARGETS.iter().map(|target| target.name()).filter(|triple| Target::new(triple).is_err());
    assert_eq!(Vec::from_iter(refused.filter(|triple| !is_exempt(triple))), [""; 0]);
}

#[test]
fn an_unknown_system_keeps_its_triple_and_has_a_known_ones_abi() {
    let target = Target::new("i686-acme-myos=i686-freebsd").unwrap();
    assert_eq!((target.triple(), target.name()), ("i686-acme-myos", "i686-acme-myos=i686-unknown-freebsd".into()));
    assert_eq!(Target::new(&target.name()).unwrap(), target);
    let mut context = Context::new(target);
    context.parse_c("struct pair { int a, b; } f(void);", "test.h").unwrap();
    let mut module = abilayout::llvm::Module::new(&context);
    module.declare_function(context.find_function("f").unwrap()).unwrap();
    // Only the BSDs return this in registers, and LLVM must be told how they align the stack.
    for text in ["target triple = \"i686-acme-myos\"", "declare i64 @f()", "\"override-stack-alignment\", i32 16"] {
        assert!(module.to_string().contains(text), "{text} is not in {module}");
    }
    assert_eq!(context.target().clone().with_cflags("-m64").unwrap().triple(), "x86_64-acme-myos");
}

#[test]
fn arm64e_refuses_what_needs_a_signed_pointer() {
    let mut context = Context::new(Target::new("arm64e-apple-ios").unwrap());
    context.parse_c("void f(void);", "test.h").unwrap();
    let (function, mut module) = (context.find_function("f").unwrap(), abilayout::llvm::Module::new(&context));
    module.define_call(function, &[]).unwrap();
    assert!(module.to_string().contains("\"ptrauth-returns\""), "{module}");
    let plan = function.call_plan().unwrap();
    let indirect =
        module.define_over_pointers("g", 1, |emitter, pointers| emitter.call(&plan, pointers[0], None, &[]).map(drop));
    assert!(indirect.unwrap_err().message().contains("pointer authentication"));
}

#[test]
fn a_target_needs_an_llvm_that_has_it() {
    let error = Target::new("arm64-apple-xros").unwrap().with_llvm_version(17).unwrap_err();
    assert!(error.message().contains("use version 18"), "{error}");
    let uefi = Target::new("x86_64-unknown-uefi").unwrap();
    assert_eq!(uefi.with_llvm_version(19).unwrap().triple(), "x86_64-unknown-windows-msvc");
}
