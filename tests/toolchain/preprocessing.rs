//! Text is read for the machine that was asked for, with all its options.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::net::UnixListener;
use std::process::Command;

use crate::common::{X86_64, abilayout, attempt, run};
use crate::gcc_layouts::gcc;
use crate::support::{clang, in_parallel};

/// It sends a text to the platform's preprocessor, and needs no C library.
const TO_THE_PLATFORM: &str = "#include <stdatomic.h>\n";

/// The size of `struct s`, or the error.
fn outcome(command: &mut Command, text: &str) -> Result<u64, String> {
    let output = attempt(command.args(["--type", "s", "--format", "json"]), text);
    let json: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap_or_default();
    json["records"][0]["size"].as_u64().ok_or_else(|| String::from_utf8(output.stderr).unwrap())
}

fn layout(options: &str) -> Command {
    let mut command = abilayout();
    command.args(["layout", "-", "--target"]).args(options.split(' '));
    command
}

fn assert_refused(outcome: Result<u64, String>, words: &str) {
    assert!(outcome.as_ref().is_err_and(|message| message.contains(words)), "{outcome:?} lacks {words}");
}

#[test]
fn options_reach_every_preprocessor() {
    let rows = [
        ("x86_64-linux-gnu --vector-unit avx", "__AVX__"),
        ("x86_64-w64-mingw32 --vector-unit avx512", "__AVX512F__"),
        ("i686-linux-gnu --vector-unit sse2", "__SSE2__"),
        ("s390x-linux-gnu --vector-unit z13", "__VX__"),
        ("riscv64gc-unknown-none-elf", "__riscv_float_abi_double"),
        ("riscv32imafc-unknown-none-elf", "__riscv_float_abi_single && __riscv_xlen == 32"),
        ("arm-linux-gnueabi --float-abi hard", "__ARM_PCS_VFP"),
        ("thumbv7em-none-eabihf", "__ARM_PCS_VFP && __ARM_ARCH_7EM__"),
    ];
    in_parallel(rows, |(options, condition)| {
        for (compiler, own) in [("clang", "__clang__"), ("gcc", "!__clang__")] {
            let text = format!("#if {condition} && {own}\nstruct s {{ char a[7]; }};\n#endif");
            for text in [[TO_THE_PLATFORM, &text].concat(), text] {
                assert_eq!(
                    outcome(layout(options).args(["--compiler", compiler]), &text),
                    Ok(7),
                    "{options} {compiler}"
                );
            }
        }
    });
    // The psABI saves ra, sp and s0 to s11, and with hardware floats fs0 to fs11 too.
    let text = "#include <setjmp.h>\nstruct s { __jmp_buf b; };";
    for (options, size) in [("soft", 14 * 8), ("soft --compiler gcc", 14 * 8), ("hard", 26 * 8)] {
        assert_eq!(outcome(&mut layout(&format!("riscv64-linux-gnu --float-abi {options}")), text), Ok(size));
    }
}

#[test]
fn the_compilers_own_headers_do_not_stand_in_for_a_c_library() {
    let size =
        |triple, text| outcome(&mut layout(triple), &format!("#include <stdatomic.h>\n#include <limits.h>\n{text}"));
    let absent = "loongarch64-linux-gnu";
    assert_eq!(size(absent, "struct s { int_least16_t a; atomic_int b; };"), Ok(8));
    assert_refused(size(absent, "struct s { char a[MB_LEN_MAX]; };"), "`MB_LEN_MAX`");
    let unsettled = "x86_64-unknown-freebsd";
    assert_refused(size(unsettled, "struct s { int_fast16_t a; };"), "depends on the C library");
    assert_refused(size(unsettled, "struct s { atomic_uint_fast8_t a; };"), "depends on the C library");
    assert_refused(size(unsettled, "#if INT_FAST16_MAX > 40000\n#endif"), "tests `INT_FAST16_MAX`");
    assert_eq!(size(unsettled, "typedef int_fast16_t t; t f(t); struct s { t *a; };"), Ok(8));
    let bare = outcome(
        &mut layout("thumbv7em-none-eabihf --compiler gcc"),
        "#include <stdint.h>\nstruct s { int_fast16_t a; };",
    );
    assert_eq!(bare, Ok(4));
    assert_eq!(size(X86_64, "#include <stdint.h>\nstruct s { int_fast16_t a; };"), Ok(8));
    assert_eq!(size("thumbv7em-none-eabi", "struct s { int_fast16_t a; };"), Ok(2));
}

#[test]
fn a_missing_c_library_has_its_own_fast_integers() {
    // From each library's <stdint.h>. glibc's is the same on every machine, so the installed ones speak for it.
    let text = "#include <stdint.h>\nstruct s { char a[sizeof(int_fast8_t) + 10 * sizeof(uint_fast16_t)
        + 100 * sizeof(int_fast32_t) + 1000 * sizeof(int_fast64_t)]; };
        _Static_assert(UINT_FAST16_MAX == (uint_fast16_t)-1 && INT_FAST32_MAX == (uint_fast32_t)-1 / 2, \"\");";
    let glibc = |triple| outcome(&mut layout(triple), text).unwrap();
    let rows = [
        ("x86_64-pc-windows-msvc", 8441),
        ("arm64-apple-macosx", 8421),
        ("riscv64-linux-musl", 8441),
        ("loongarch64-linux-gnu", glibc(X86_64)),
        ("riscv32-linux-gnu", glibc("i686-linux-gnu")),
    ];
    in_parallel(rows, |(triple, size)| {
        for start in ["", TO_THE_PLATFORM] {
            assert_eq!(outcome(&mut layout(triple), &[start, text].concat()), Ok(size), "{triple}");
        }
    });
    let empty = tempfile::tempdir().unwrap();
    let by_gcc = outcome(layout("aarch64-linux-gnu --compiler gcc --sysroot").arg(empty.path()), text);
    assert_eq!(by_gcc, Ok(glibc("aarch64-linux-gnu")));
}

#[test]
fn a_test_of_a_missing_c_library_is_answered_rightly_or_refused() {
    let (glibc, musl, msvc) = ("loongarch64-linux-gnu", "riscv64-linux-musl", "x86_64-pc-windows-msvc");
    let either = |condition| format!("#if {condition}\n#define N 1\n#else\n#define N 2\n#endif");
    let path = "#include <limits.h>\n#ifndef PATH_MAX\n#define PATH_MAX 1024\n#endif\n";
    let rows = [
        (glibc, format!("#include <stdint.h>\n{}", either("__WORDSIZE == 64 && defined __GLIBC__")), Ok(1)),
        (glibc, format!("#include <stdint.h>\n{}", either("__GLIBC_MINOR__ > 30")), Err("`__GLIBC_MINOR__`")),
        (musl, format!("#include <stdint.h>\n{}", either("__BYTE_ORDER == __BIG_ENDIAN")), Err("`__BYTE_ORDER`")),
        (musl, format!("{path}#define N PATH_MAX"), Err("tests `PATH_MAX`")),
        (glibc, format!("{path}#define N PATH_MAX"), Err("tests `PATH_MAX`")),
        (msvc, format!("{path}#define N PATH_MAX"), Ok(1024)),
        (glibc, format!("{path}#define N 3"), Ok(3)),
        (glibc, either("defined PATH_MAX"), Ok(2)),
        (glibc, either("__has_include(<sys/types.h>)"), Err("tests `<sys/types.h>`")),
        (glibc, either("__has_include(<my/config.h>)"), Ok(2)),
        (msvc, either("__has_include(<unistd.h>)"), Ok(2)),
    ];
    in_parallel(rows, |(triple, inner, expected)| {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("inner.h"), &inner).unwrap();
        let found =
            outcome(layout(triple).arg("-I").arg(folder.path()), "#include <inner.h>\nstruct s { char a[N]; };");
        match expected {
            Ok(size) => assert_eq!(found, Ok(size), "{triple}: {inner}"),
            Err(words) => assert_refused(found, words),
        }
    });
}

#[test]
fn what_only_a_compiler_accepts_goes_to_it() {
    let text = "#define \\u00e9 3\nstruct s { char a[\\u00e9]; };";
    assert_eq!(outcome(&mut layout(X86_64), text), Ok(3));
    let pasted = "#define JOIN(a, b) a ## b\nstruct s { char a JOIN([, 5)]; };";
    assert_refused(outcome(&mut layout(X86_64), pasted), "pasting `[` and `5` gives no token");
}

/// A socket stands in for `/dev/zero`, which a compiler would read until memory ran out.
#[test]
fn what_is_no_file_never_reaches_a_compiler() {
    let folder = tempfile::tempdir().unwrap();
    let socket = folder.path().join("endless.h");
    let _listener = UnixListener::bind(&socket).unwrap();
    for start in ["", TO_THE_PLATFORM] {
        let text = format!("{start}#include \"{}\"\n", socket.display());
        assert_refused(outcome(&mut layout(X86_64), &text), "only a file can be included");
        let text = format!("{start}#include \"/dev/null\"\nstruct s {{ int a; }};");
        assert_eq!(outcome(&mut layout(X86_64), &text), Ok(4));
    }
}

#[test]
fn a_compiler_stops_after_a_few_errors() {
    for compiler in ["gcc", "clang"] {
        let text = TO_THE_PLATFORM.to_owned() + &"#if 1\n".repeat(1000);
        let message = outcome(&mut layout(&format!("{X86_64} --compiler {compiler}")), &text).unwrap_err();
        assert!((1..=20).contains(&message.matches("unterminated").count()), "{message}");
    }
}

#[test]
fn a_sysroot_is_the_only_source_of_system_headers() {
    let root = tempfile::tempdir().unwrap();
    fs::create_dir_all(root.path().join("usr/include/sys")).unwrap();
    fs::write(root.path().join("usr/include/sys/stat.h"), "#include <stdbool.h>\nstruct stat { bool a[24]; };")
        .unwrap();
    let targets = [
        "aarch64-linux-gnu --compiler gcc",
        "aarch64-linux-gnu",
        "x86_64-w64-mingw32 --compiler gcc",
        "x86_64-pc-windows-msvc",
    ];
    in_parallel(targets, |options| {
        let size = |root: &std::path::Path, header| {
            outcome(
                layout(options).arg("--sysroot").arg(root),
                &format!("#include <{header}>\nstruct s {{ struct stat a; }};"),
            )
        };
        assert_eq!(size(root.path(), "sys/stat.h"), Ok(24), "{options}");
        assert_refused(size(root.path(), "fcntl.h"), "could not preprocess");
        assert_refused(size(&root.path().join("missing"), "sys/stat.h"), "is not a directory");
    });
}

#[test]
fn text_that_was_preprocessed_for_another_machine_is_refused() {
    let text = "#include <sys/stat.h>\nstruct s { struct stat a; };";
    let (i686, aarch64) = ("i686-unknown-linux-gnu", "aarch64-unknown-linux-gnu");
    let expand = |triple, flags: &[&str]| run(gcc(triple).args(flags).args(["-E", "-"]), text);
    assert_refused(outcome(&mut layout(i686), &expand(X86_64, &[])), "`__int64_t` has 4 bytes");
    assert_refused(outcome(&mut layout(i686), &expand(X86_64, &["-P"])), "`__int64_t` has 4 bytes");
    assert_refused(outcome(&mut layout(X86_64), &expand(i686, &["-P"])), "for another machine");
    assert_refused(outcome(&mut layout(aarch64), &expand(X86_64, &[])), "is a header for x86_64");
    assert_refused(outcome(&mut layout(X86_64), &expand(aarch64, &["-dD"])), "for another machine");
    assert_eq!(outcome(&mut layout(aarch64), &expand(aarch64, &[])), Ok(128));
    let by_clang = run(clang(X86_64).args(["-E", "-x", "c", "-"]), text);
    assert_refused(outcome(&mut layout("x86_64-apple-macosx"), &by_clang), "is a header for x86_64-unknown-linux-gnu");
}

#[test]
fn a_preprocessor_is_known_by_what_it_does_and_not_by_its_name() {
    let folder = tempfile::tempdir().unwrap();
    symlink(run(Command::new("which").arg("clang-22"), "").trim(), folder.path().join("cc")).unwrap();
    let text = &[TO_THE_PLATFORM, "#ifdef __s390x__\nstruct s { long a; };\n#endif"].concat();
    assert_eq!(outcome(layout("s390x-linux-gnu").env("PATH", folder.path()), text), Ok(8));

    // As Fedora builds it.
    let script = folder.path().join("not-clang");
    fs::write(&script, "#!/bin/sh\nexec powerpc64le-linux-gnu-gcc-12 -mabi=ieeelongdouble \"$@\"").unwrap();
    fs::set_permissions(&script, fs::Permissions::from_mode(0o755)).unwrap();
    let refused = outcome(layout("powerpc64le-linux-gnu").arg("--preprocessor").arg(&script), "#define A\nstruct s;");
    assert_refused(refused, "`__LDBL_MANT_DIG__` is 113, not 106");
}

#[test]
fn a_header_in_utf16_finds_the_files_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("api")).unwrap();
    let header = "\u{feff}#include \"item.h\"\r\nstruct s { item a; };".encode_utf16().flat_map(u16::to_le_bytes);
    fs::write(folder.path().join("api/main.h"), Vec::from_iter(header)).unwrap();
    fs::write(folder.path().join("api/item.h"), "typedef short item;").unwrap();
    fs::write(folder.path().join("item.h"), "typedef char item;").unwrap();
    for options in [&[][..], &["--preprocessor", "clang-22"]] {
        assert_eq!(outcome(abilayout().current_dir(&folder).args(["layout", "api/main.h"]).args(options), ""), Ok(2));
    }
}
