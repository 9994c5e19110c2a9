//! Each flag that is followed, against the compilers that are given it: on random records, prototypes and calls.
//!
//! The counts and the seed are those of `layouts`, `declarations` and `execution`.

use std::fmt::Write;
use std::process::Command;

use abilayout::Compiler::{self, Clang, Gcc};
use abilayout::{Context, Preprocessor, Target, VectorUnit};

use crate::common::records::{Features, generate};
use crate::common::{attempt, debians, parse_for, run, setting, signatures, target};
use crate::execution::platform::Platform;
use crate::execution::{on_each, random};
use crate::gcc_layouts::{check_against_gcc, gcc};
use crate::layouts::{check_against_clang, check_against_llvm};
use crate::support::{MACHINES, clang, in_parallel};

const X86_64: &str = "x86_64-unknown-linux-gnu";
const I686: &str = "i686-unknown-linux-gnu";
const ARM: &str = "armv7-unknown-linux-gnueabihf";
const BARE_ARM: &str = "armv7a-unknown-none-eabi";
const AARCH64: &str = "aarch64-unknown-linux-gnu";
const RISCV: &str = "riscv64-unknown-linux-gnu";
const POWER: &str = "powerpc64le-unknown-linux-gnu";
const S390X: &str = "s390x-unknown-linux-gnu";
const MINGW: &str = "x86_64-pc-windows-gnu";
const BOTH: &[Compiler] = &[Clang, Gcc];

fn flagged(triple: &str, compiler: Compiler, cflags: &str) -> Target {
    debians(triple, compiler).with_cflags(cflags).unwrap()
}

fn real(triple: &str, compiler: Compiler, cflags: &str) -> Command {
    let mut command = if compiler == Gcc { gcc(triple) } else { clang(triple) };
    command.args(cflags.split_whitespace()).args(["-x", "c"]);
    command
}

fn each<Flags: Copy>(rows: &[(&'static str, &[Compiler], Flags)]) -> Vec<(&'static str, Compiler, Flags)> {
    rows.iter().flat_map(|&(triple, compilers, flags)| compilers.iter().map(move |&it| (triple, it, flags))).collect()
}

const RECORD_FLAGS: &[(&str, &[Compiler], &str)] = &[
    (X86_64, BOTH, "-fshort-enums"),
    (BARE_ARM, BOTH, "-fno-short-enums"),
    (X86_64, BOTH, "-fpack-struct"),
    (ARM, BOTH, "-fpack-struct"),
    (X86_64, BOTH, "-fpack-struct=2"),
    (I686, BOTH, "-fpack-struct=4"),
    (AARCH64, BOTH, "-fpack-struct=1"),
    (MINGW, BOTH, "-fpack-struct=8 -fpack-struct"),
    (X86_64, BOTH, "-funsigned-bitfields"),
    (X86_64, BOTH, "-mms-bitfields"),
    (ARM, &[Clang], "-mms-bitfields"),
    (MINGW, BOTH, "-mno-ms-bitfields"),
    (I686, BOTH, "-malign-double"),
    (X86_64, BOTH, "-malign-double"),
    (I686, BOTH, "-mlong-double-64"),
    (I686, BOTH, "-mlong-double-128 -malign-double"),
    (X86_64, BOTH, "-mlong-double-64"),
    (MINGW, BOTH, "-mlong-double-64"),
    ("powerpc-unknown-linux-gnu", BOTH, "-mlong-double-64"),
    (S390X, &[Gcc], "-mlong-double-64"),
    (S390X, BOTH, "-march=z14"),
    (X86_64, BOTH, "-m32 -march=haswell"),
    (X86_64, BOTH, "-mavx512vl"),
    (BARE_ARM, &[Clang], "-mcpu=cortex-m0"),
    ("i686-pc-windows-msvc", &[Clang], "-fpack-struct=2"),
    ("i686-pc-windows-msvc", &[Clang], "-fpack-struct=8"),
    ("x86_64-pc-windows-msvc", &[Clang], "-fpack-struct=16"),
];

#[test]
fn random_records_follow_each_flag() {
    let (count, seed) = (setting("ABILAYOUT_RECORDS", 100), setting("ABILAYOUT_SEED", 1));
    in_parallel(each(RECORD_FLAGS).into_iter().enumerate(), |(index, (triple, compiler, cflags))| {
        let target = flagged(triple, compiler, cflags);
        let source = generate(&target, seed * 1000 + index as u64, count, Features::ALL);
        let check = || {
            let context = parse_for(target.clone(), &source);
            if compiler == Gcc {
                check_against_gcc(&context, &source)
            } else {
                check_against_clang(&context, &source)
            }
            check_against_llvm(&context);
        };
        assert!(std::panic::catch_unwind(check).is_ok(), "{triple} {compiler:?} {cflags}");
    });
}

#[test]
fn random_prototypes_follow_each_flag() {
    let rows: [(&str, &[&str]); 15] = [
        (X86_64, &["-funsigned-char", "-fshort-enums"]),
        (X86_64, &["-fpack-struct=2"]),
        (X86_64, &["-mlong-double-64", "-march=x86-64-v4"]),
        (X86_64, &["-mlong-double-128", "-mavx2"]),
        (X86_64, &["-m32", "-malign-double"]),
        (I686, &["-freg-struct-return"]),
        ("i686-unknown-freebsd", &["-fpcc-struct-return"]),
        (ARM, &["-mfloat-abi=softfp", "-fsigned-char"]),
        (BARE_ARM, &["-march=armv7e-m", "-mfloat-abi=hard", "-fshort-enums"]),
        (RISCV, &["-mabi=lp64f"]),
        ("riscv64-unknown-none-elf", &["-march=rv32imafc_zicsr"]),
        ("loongarch64-unknown-linux-gnu", &["-mabi=lp64s"]),
        (POWER, &["-mabi=ieeelongdouble"]),
        (POWER, &["-mlong-double-64"]),
        (S390X, &["-march=arch12"]),
    ];
    crate::declarations::check_random(rows.map(|(triple, flags)| (flagged(triple, Clang, &flags.join(" ")), flags)));
}

#[test]
fn random_calls_run_with_each_flag() {
    let rows: &[(&str, &[Compiler], &'static [&'static str])] = &[
        (I686, BOTH, &["-mregparm=3", "-freg-struct-return"]),
        (I686, BOTH, &["-mregparm=2", "-msse2"]),
        (I686, BOTH, &["-mregparm=1", "-malign-double"]),
        (I686, BOTH, &["-mlong-double-64", "-freg-struct-return"]),
        (I686, BOTH, &["-mlong-double-128"]),
        (X86_64, BOTH, &["-mlong-double-128", "-fshort-enums", "-funsigned-char"]),
        (X86_64, BOTH, &["-malign-double", "-mms-bitfields"]),
        (X86_64, BOTH, &["-fpack-struct=4"]),
        (ARM, &[Gcc], &["-fpack-struct", "-fsigned-char"]),
        (POWER, BOTH, &["-mabi=ieeelongdouble"]),
        (POWER, BOTH, &["-mlong-double-64"]),
    ];
    let platforms = each(rows).into_iter().map(|(triple, compiler, flags)| {
        Platform::new(*MACHINES.iter().find(|machine| machine.triple == triple).unwrap(), compiler).with_cflags(flags)
    });
    on_each(platforms.collect(), random);
}

/// The values that the compiler gives to some integer constant expressions, and ours.
fn assert_same_values(triple: &str, compiler: Compiler, cflags: &str, source: &str, expressions: &[&str]) {
    let mut text = format!("{source}\n");
    expressions.iter().enumerate().for_each(|(n, it)| writeln!(text, "typedef char value{n}[{it}];").unwrap());
    let mut context = Context::new(flagged(triple, compiler, cflags));
    context.preprocess_and_parse_c(&text, "test.h", &Preprocessor::default()).unwrap();
    for (index, expression) in expressions.iter().enumerate() {
        let ours = context.layout(context.find_type(&format!("value{index}")).unwrap()).unwrap().size;
        writeln!(text, "_Static_assert(({expression}) == {ours}, \"\");").unwrap();
    }
    run(real(triple, compiler, cflags).args(["-fsyntax-only", "-"]), text);
}

/// The attributes' calls are run elsewhere.
#[test]
fn the_other_convention_of_x86_64_is_its_attribute_on_every_function() {
    for (triple, name) in [(X86_64, "ms"), (MINGW, "sysv")] {
        let (cflags, attribute) = (format!("-mabi={name}"), format!("__attribute__(({name}_abi))"));
        let (plain, flagged) = (flagged(triple, Gcc, ""), flagged(triple, Gcc, &cflags));
        let source = signatures::generate(&plain, setting("ABILAYOUT_SEED", 1), 200, signatures::Features::ALL);
        let with_attribute = |line: &str| match line.strip_suffix(");") {
            Some(_) if !line.contains("__attribute__") => format!("{attribute} {line}\n"),
            _ => format!("{line}\n"),
        };
        let marked: String = source.lines().map(with_attribute).collect();
        assert_ne!(marked, source);
        // GCC refuses to declare a function again with another convention.
        let again: String = marked.split_inclusive('\n').filter(|line| line.starts_with(&attribute)).collect();
        let compiles =
            |cflags| attempt(real(triple, Gcc, cflags).args(["-fsyntax-only", "-"]), source.clone() + &again);
        assert!(compiles(&cflags).status.success() && !compiles("").status.success());

        let (ours, expected) = (parse_for(flagged, &source), parse_for(plain, &marked));
        for (function, twin) in ours.functions().zip(expected.functions()) {
            let [own, twin] = [function, twin].map(|it| it.llvm_signature().ok().map(|it| it.declaration("f")));
            assert_eq!(own, twin, "{triple} {}", function.name());
        }
        assert_same_values(triple, Gcc, &cflags, "", &["sizeof(__builtin_va_list)", "sizeof(long double)"]);
    }
}

#[test]
fn scalar_types_and_anonymous_members_follow_the_flags() {
    const SOURCE: &str = "enum e { E }; struct in { int a[2]; }; typedef union { short s[3]; } named;
        struct out { char c; struct in; named; struct tagged { long long l; }; char d; };";
    let expressions = [
        "sizeof(enum e)",
        "sizeof(L'a')",
        "(__typeof__(L'a'))-1 < 0",
        "sizeof(__WINT_TYPE__)",
        "(char)-1 < 0",
        "sizeof(long double)",
        "_Alignof(long double)",
        "__alignof__(long double)",
        "_Alignof(__builtin_va_list)",
        "sizeof(struct out)",
    ];
    let others: &[(&str, &[Compiler], &str)] = &[
        (X86_64, BOTH, "-fshort-wchar -funsigned-char -fms-extensions"),
        (ARM, BOTH, "-fshort-wchar -fsigned-char -fshort-enums -fno-short-enums"),
        (MINGW, BOTH, "-fms-extensions"),
        (MINGW, BOTH, "-fno-ms-extensions"),
        (I686, BOTH, "-mlong-double-64 -malign-double"),
        (I686, BOTH, "-mlong-double-80 -malign-double"),
        (X86_64, BOTH, "-mlong-double-80 -malign-double"),
        ("i686-pc-windows-gnu", BOTH, "-malign-double"),
    ];
    in_parallel(each(&[RECORD_FLAGS, others].concat()), |(triple, compiler, cflags)| {
        assert_same_values(triple, compiler, cflags, SOURCE, &expressions);
    });
}

#[test]
fn a_pack_pragma_that_the_compiler_ignores_is_ignored() {
    let both = ["pack(3)", "pack(32)", "pack(push, 3)", "pack(push, a, 5)", "pack(pop, 3)", "pack", "pack 1"];
    let cases = both.iter().flat_map(|&pragma| [(Clang, pragma), (Gcc, pragma)]);
    in_parallel(cases.chain([(Gcc, "pack(pop, 1)"), (Gcc, "pack(N)")]), |(compiler, pragma)| {
        let source = format!(
            "#pragma pack(4)\n#pragma pack(push, 2)\n#pragma {pragma}\nstruct a {{ char c; long l; }};\n\
             #pragma pack(pop)\nstruct b {{ char c; long l; }};"
        );
        assert_same_values(X86_64, compiler, "", &source, &["sizeof(struct a)", "sizeof(struct b)"]);
        assert_eq!(parse_for(flagged(X86_64, compiler, ""), &source).warnings().len(), 1, "{pragma}");
    });
}

#[test]
fn bit_fields_have_the_compilers_signs() {
    const SOURCE: &str = "typedef int P; typedef signed int S; typedef P PP; typedef S SS; enum e { N = -1 };
        struct s { int a : 3; P b : 3; S c : 3; PP d : 3; SS e : 3; char f : 3; signed char g : 3; long h : 3; enum e i : 3;
        signed j : 3; __typeof__(signed) k : 3; __typeof__(S) l : 3; const S m : 3; const P n : 3; int o : 32; };";
    for (compiler, cflags) in
        [(Gcc, "-funsigned-bitfields"), (Clang, "-funsigned-bitfields"), (Gcc, "-fsigned-bitfields")]
    {
        let context = parse_for(flagged(X86_64, compiler, cflags), SOURCE);
        let mut program = format!("{SOURCE} int puts(const char *); int main(void) {{\n");
        for field in context.record(context.find_type("struct s").unwrap()).unwrap().fields() {
            let (name, ours) = (field.name.unwrap(), u8::from(field.access.is_signed()));
            writeln!(program, "if (((struct s){{ .{name} = -1 }}.{name} < 0) != {ours}) puts(\"{name}\");").unwrap();
        }
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("signs");
        run(real(X86_64, compiler, cflags).args(["-", "-o"]).arg(&path), program + "}");
        assert_eq!(run(&mut Command::new(path), ""), "", "{compiler:?} {cflags}");
    }
}

#[test]
fn the_standard_decides_what_empty_parentheses_mean() {
    for (compiler, cflags) in [(Clang, "-std=gnu23"), (Clang, "-std=c2x -std=c11"), (Clang, "-ansi"), (Gcc, "-std=c17")]
    {
        let takes_arguments =
            attempt(real(X86_64, compiler, cflags).args(["-fsyntax-only", "-"]), "int f(); int a = sizeof f(1);");
        let context = parse_for(flagged(X86_64, compiler, cflags), "int f();");
        assert_ne!(context.find_function("f").unwrap().signature().is_prototype, takes_arguments.status.success());
        let source = "#if __STDC_VERSION__ > 201710\n#define N 3\n#elif __STDC_VERSION__\n#define N 2\n#else\n#define N 1\n#endif";
        assert_same_values(X86_64, compiler, cflags, source, &["N"]);
    }
}

/// Every processor that clang lists and we accept, and the features alone and together.
#[test]
fn x86_flags_give_the_compilers_vector_unit() {
    let listed = attempt(clang(I686).arg("--print-supported-cpus"), "").stderr;
    let processors = String::from_utf8(listed).unwrap();
    let processors = processors.lines().filter_map(|line| Some(format!("-march={}", line.strip_prefix('\t')?)));
    let features = "-msse2,-msse3,-mssse3,-msse4.1,-msse4a,-maes,-msha,-mpclmul,-mavx,-mavx2,-mfma,-mf16c,-mxop,-mavxvnni,\
        -mavx512f,-mavx10.1,-mavx10.2,-mavx512bw,-mavx -march=i686,-mno-avx -march=haswell,-march=x86-64-v4 -mno-avx512f,-mavx2 -mno-avx,\
        -march=x86-64-v4 -mno-avx2,-march=haswell -mno-sse4.2,-mno-avx -mavx512vl,-mno-sse -mno-mmx -mno-sse2 -mno-avx";
    let all = processors.chain(features.split(',').map(str::to_owned));
    let accepted: Vec<_> = all.filter_map(|flags| Some((target(I686).with_cflags(&flags).ok()?, flags))).collect();
    assert!(accepted.len() > 80, "{}", accepted.len());
    in_parallel(accepted, |(target, flags)| {
        let macros = "__MMX__ __SSE2__ __AVX__ __AVX512F__";
        // Debian's clang is patched to deny these their SSE2.
        let compiler = if flags.contains("pentium") || flags.contains("x86-64") { Gcc } else { Clang };
        let theirs = run(real(I686, compiler, &flags).args(["-E", "-P", "-"]), macros);
        let ours = match target.vector_unit() {
            None => macros,
            Some(VectorUnit::Sse2) => "1 1 __AVX__ __AVX512F__",
            Some(VectorUnit::Avx) => "1 1 1 __AVX512F__",
            Some(_) => "1 1 1 1",
        };
        assert_eq!(theirs.trim(), ours, "{flags}");
    });
}

#[test]
fn modules_have_the_flags_that_clang_gives_them() {
    for (triple, cflags, count) in
        [(I686, "-mregparm=3", 1), (ARM, "-fshort-enums -fshort-wchar", 2), (POWER, "-mabi=ieeelongdouble", 1)]
    {
        let ir = run(real(triple, Clang, cflags).args(["-S", "-emit-llvm", "-o", "-", "-"]), "long double a;");
        let ours = flagged(triple, Clang, cflags).llvm_module_flags();
        assert_eq!(ours.iter().filter(|flag| ir.contains(&flag.to_string())).count(), count, "{ours:?}: {ir}");
    }
}

#[test]
fn the_preprocessor_gets_the_flags() {
    let directory = tempfile::tempdir().unwrap();
    let root = directory.path().display();
    for (folder, file, text) in
        [("a b", "a.h", "#define A 1"), ("sys", "b.h", "#define B 2"), ("", "c.h", "#define C 4")]
    {
        std::fs::create_dir_all(directory.path().join(folder)).unwrap();
        std::fs::write(directory.path().join(folder).join(file), text).unwrap();
    }
    let cflags = format!(
        "-pthread '-I{root}/a b' -isystem {root}/sys -include {root}/c.h -DD=8 -D GONE -UGONE -Wp,-DE=16 -O2 -g -Wall \
         -fshort-wchar -funsigned-char -m32 -fno-strict-aliasing -lm"
    );
    let source = "#include <a.h>\n#include <b.h>\n#include <stdlib.h>\n#include <wchar.h>\n\
        #if _REENTRANT && __OPTIMIZE__ && __CHAR_UNSIGNED__ && __i386__ && !GONE\n\
        struct s { wchar_t text[A + B + C + D + E]; };\n#endif";
    for &compiler in BOTH {
        let mut context = Context::new(flagged(X86_64, compiler, &cflags));
        context.preprocess_and_parse_c(source, "test.h", &Preprocessor::default()).unwrap();
        assert_eq!(context.layout(context.find_type("struct s").unwrap()).unwrap().size.0, 62);
    }
    let microcontrollers = [
        (
            "arm-none-eabi",
            "-mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16",
            "__ARM_PCS_VFP + __ARM_ARCH_7EM__",
        ),
        ("arm-none-eabi", "-march=armv8-m.main+fp -mfloat-abi=softfp", "__ARM_PCS + __thumb2__"),
        ("riscv64-unknown-elf", "-march=rv32imafc -mabi=ilp32f", "__riscv_float_abi_single + (__riscv_xlen == 32)"),
    ];
    for ((triple, cflags, two), &compiler) in
        microcontrollers.iter().flat_map(|row| BOTH.iter().map(move |it| (row, it)))
    {
        let mut context = Context::new(flagged(triple, compiler, cflags));
        let source = format!("#if {two} != 2\n#error\n#endif");
        context.preprocess_and_parse_c(&source, "test.h", &Preprocessor::default()).unwrap();
    }
}
