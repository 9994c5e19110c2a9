//! Triples as compilers and people spell them.

use abilayout::Target;

#[test]
fn listed_triples_keep_their_spelling() {
    for triple in Target::PRINCIPAL.iter().chain(Target::VARIANTS) {
        assert_eq!(Target::new(triple).unwrap().name(), *triple);
    }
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
        ("armv7a-hardfloat-linux-gnueabi", "armv7a-hardfloat-linux-gnueabihf"),
        ("aarch64-apple-ios-sim", "aarch64-apple-ios-simulator"),
    ] {
        assert_eq!(Target::new(spelling).unwrap().triple(), triple);
    }
}

#[test]
fn what_has_not_been_checked_is_refused_by_name() {
    for (triple, words) in [
        ("powerpc64-ibm-aix", "`aix`"),
        ("x86_64-unknown-linux-gnux32", "`gnux32`"),
        ("aarch64-unknown-linux-gnu_ilp32", "`gnu_ilp32`"),
        ("x86_64-scei-ps4", "`scei`"),
        ("x86_64-pc-cygwin", "`cygwin`"),
        ("wasm32-unknown-emscripten", "`emscripten`"),
        ("arm64_32-apple-watchos", "`arm64_32`"),
        ("riscv32e-unknown-none-elf", "`riscv32e`"),
        ("armv7-apple-ios", "not supported on this architecture"),
        ("powerpc64-unknown-linux-musl", "not supported on this architecture"),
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
    let names = "m68k mips64 s390 sparc arc64 ia64 arm64e arm64ec loongarch32 riscv32e powerpcle spirv64 x32 armv9";
    for name in names.split(' ') {
        let error = Target::new(&format!("{name}-unknown-linux-gnu")).unwrap_err();
        assert!(error.message().ends_with(&format!("unknown architecture `{name}`")), "{error}");
    }
}
