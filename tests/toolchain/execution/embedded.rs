//! Calls and accessors on MIPS, SPARC32, m68k, Hexagon and Xtensa, under qemu-user and without a C library.

use abilayout::Compiler;

use super::platform::Platform;
use super::verdict::check;
use super::{everyday, on_each, random, under_gcc};

fn mips() -> Vec<Platform> {
    let rows: [(_, _, &[&str]); 6] = [
        ("mips-unknown-linux-gnu", "mips", &["-fno-pic", "-mno-abicalls", "-G0"]),
        (
            "mips64el-unknown-linux-gnuabi64",
            "mips64el",
            &["-fno-pic", "-mno-abicalls", "-G0", "-EL", "-march=mips64r2", "-mabi=64"],
        ),
        (
            "mips64-unknown-linux-gnuabin32",
            "mipsn32",
            &["-fno-pic", "-mno-abicalls", "-G0", "-march=mips64r2", "-mabi=n32"],
        ),
        ("mipsel-unknown-linux-gnu", "mipsel", &["-fno-pic", "-mno-abicalls", "-G0", "-EL"]),
        (
            "mips64-unknown-linux-gnuabi64",
            "mips64",
            &["-fno-pic", "-mno-abicalls", "-G0", "-march=mips64r2", "-mabi=64"],
        ),
        (
            "mips64el-unknown-linux-gnuabin32",
            "mipsn32el",
            &["-fno-pic", "-mno-abicalls", "-G0", "-EL", "-march=mips64r2", "-mabi=n32"],
        ),
    ];
    let both = |(triple, qemu, flags)| under_both(Platform::freestanding(triple, qemu, flags), "mips-linux-gnu", flags);
    rows.into_iter().flat_map(both).collect()
}

fn under_both(platform: Platform, gnu: &'static str, gcc_flags: &'static [&'static str]) -> [Platform; 2] {
    [Platform { clang_flags: platform.clang_flags, ..under_gcc(&platform, gnu, gcc_flags) }, platform]
}

fn others() -> Vec<Platform> {
    const SPARC: &[&str] = &["-m32", "-mcpu=v8", "-fno-pic"];
    const XTENSA: &[&str] = &[
        "-Xclang",
        "-target-feature",
        "-Xclang",
        "+mul32,+exception",
        "-fomit-frame-pointer",
        "-fno-addrsig",
        "-fno-jump-tables",
    ];
    let sparc =
        under_both(Platform::freestanding("sparc-unknown-linux-gnu", "sparc", SPARC), "sparc64-linux-gnu", SPARC);
    // LLVM miscompiles the runtime for m68k, so only GCC builds that.
    const M68K: &[&str] = &["-fno-pic", "-mcpu=68020", "-Xclang", "-mcmodel=large"];
    let [m68k, _] = under_both(Platform::freestanding("m68k-unknown-linux-gnu", "m68k", M68K), "m68k-linux-gnu", &[]);
    let rest = [
        m68k,
        Platform::freestanding("hexagon-unknown-linux-musl", "hexagon", &["-fno-pic", "-G0"]),
        Platform::freestanding("hexagon-unknown-none-elf", "hexagon", &["-G0"]),
        Platform::freestanding("xtensa-unknown-none-elf", "xtensa", XTENSA),
    ];
    sparc.into_iter().chain(rest).collect()
}

pub fn platforms() -> Vec<Platform> {
    [mips(), others()].concat()
}

/// The linker of an architecture that lld lacks.
pub fn linker(qemu: &str) -> Option<(&'static str, &'static [&'static str])> {
    Some(match qemu {
        "sparc" => ("sparc64-linux-gnu-ld", &["-m", "elf32_sparc"]),
        "m68k" => ("m68k-linux-gnu-ld", &[]),
        "xtensa" => ("xtensa-lx106-elf-ld", &["-Ttext-segment=0x400000"]),
        _ if qemu.starts_with("mips") => ("ld.lld-22", &["-e", "_start"]),
        _ => return None,
    })
}

#[test]
fn everyday_calls_run_with_the_platforms_compiler() {
    let is_default =
        |platform: &Platform| platform.compiler == Compiler::Gcc || platform.machine.triple.contains("none");
    on_each(mips().into_iter().take(6).chain(others()).filter(is_default).collect(), everyday);
}

#[test]
fn a_record_of_one_word_fills_a_mips_register_as_gcc_needs_it() {
    let header = "struct handle { int id; }; union either { float real; int integer; }; struct halves { short a, b; };
        struct __attribute__((packed)) loose { int a; }; struct bits { int a : 20; }; struct one { char a; };
        struct handle f1(struct handle, struct handle, struct handle, struct handle, union either, union either);
        union either f2(struct halves, struct loose, struct bits, struct one, _Complex short, long, long, long, struct handle);
        struct halves f3(void); struct loose f4(void); struct bits f5(void); struct one f6(void); _Complex short f7(void);";
    let is_wide = |platform: &Platform| platform.compiler == Compiler::Gcc && platform.machine.triple.contains("64");
    on_each(mips().into_iter().filter(is_wide).collect(), |platform| check(platform, header, "-O1"));
}

#[test]
#[ignore = "takes long"]
fn random_calls_run_with_each_compiler() {
    on_each(platforms(), |platform| everyday(platform) + &random(platform));
}
