//! Real headers against the real compilers, and the runs of a preprocessor.

use std::fs;
use std::process::Command;

use abilayout::{Compiler, Context, Preprocessor, Target};

use crate::common::c_cases::cases;
use crate::common::{X86_64, abilayout, attempt, parse, parse_for, run, target};
use crate::gcc_layouts::{check_against_gcc, gcc, gcc_target};
use crate::layouts::{clang_layouts, measures};
use crate::support::{MACHINES, clang, in_parallel};

pub const GLIBC: &str = "stdio.h stdlib.h math.h complex.h signal.h pthread.h fenv.h wchar.h elf.h link.h regex.h dirent.h \
    setjmp.h ucontext.h utmp.h aio.h stdatomic.h sys/stat.h sys/socket.h sys/epoll.h sys/timex.h sys/procfs.h sys/shm.h \
    netinet/ip.h netinet/tcp.h netinet/icmp6.h arpa/nameser.h";

pub const LINUX: &str = "linux/bpf.h linux/perf_event.h linux/videodev2.h linux/io_uring.h linux/btrfs_tree.h linux/ethtool.h \
    linux/usb/ch9.h linux/usb/video.h linux/cdrom.h linux/cciss_ioctl.h linux/batadv_packet.h linux/can.h linux/ip.h \
    linux/ipv6.h linux/tcp.h linux/fuse.h linux/vfio.h linux/input.h linux/virtio_net.h linux/xfrm.h";

pub fn includes(headers: &str) -> String {
    headers.split_whitespace().fold("#define _GNU_SOURCE\n".to_owned(), |text, name| text + "#include <" + name + ">\n")
}

/// Preprocesses the headers with both compilers, and holds each reading against its compiler.
fn check(triple: &str, gnu: &str, headers: &str, at_least: usize) {
    let mut command = clang(triple);
    if triple != X86_64 {
        command.args(["-nostdlibinc", "-isystem", &format!("/usr/{gnu}/include")]);
    }
    let source = run(command.args(["-E", "-x", "c", "-"]), includes(headers));
    let context = parse(triple, &source);
    let (theirs, mut checked) = (clang_layouts(&context, &source), 0);
    for record in context.records().filter(|record| record.is_named()) {
        // A typedef may align a record without a tag, which clang lists as it is.
        let bare = context.record(context.canonical(record.ty()).unwrap()).unwrap();
        assert_eq!(Some(&measures(bare)), theirs.get(&record.name()), "{triple}: {}", record.name());
        checked += 1;
    }
    assert!(checked >= at_least, "{triple}: only {checked} records");
    let source = run(gcc(triple).args(["-E", "-"]), includes(headers));
    check_against_gcc(&parse_for(gcc_target(triple), &source), &source);
}

#[test]
fn glibc_and_linux_agree_with_both_compilers() {
    in_parallel(MACHINES, |machine| {
        check(machine.triple, machine.gnu, GLIBC, 150);
        check(machine.triple, machine.gnu, LINUX, 400);
    });
}

#[test]
fn windows_h_agrees_with_both_compilers() {
    let targets = [("x86_64-pc-windows-gnu", "x86_64-w64-mingw32"), ("i686-pc-windows-gnu", "i686-w64-mingw32")];
    in_parallel(targets, |(triple, gnu)| check(triple, gnu, "windows.h", 2000));
}

#[test]
fn intrinsics_headers_are_read() {
    let rows = [
        (X86_64, "immintrin.h", "-mavx", "__m256", 32),
        ("aarch64-unknown-linux-gnu", "arm_neon.h", "-O2", "float32x4x3_t", 48),
        ("armv7-unknown-linux-gnueabihf", "arm_neon.h", "-mfpu=neon", "int8x8x2_t", 16),
        ("powerpc64le-unknown-linux-gnu", "altivec.h", "-maltivec", "__vector __bool int", 16),
    ];
    in_parallel(rows, |(triple, header, flag, ty, size)| {
        let text = format!("#include <{header}>\n_Static_assert(sizeof({ty}) == {size}, \"\");");
        for (mut compiler, target) in [(clang(triple), target(triple)), (gcc(triple), gcc_target(triple))] {
            parse_for(target, &run(compiler.args([flag, "-ffreestanding", "-E", "-x", "c", "-"]), &text));
        }
    });
}

#[test]
fn the_compilers_confirm_what_the_feature_files_assert() {
    in_parallel(cases(), |case| {
        let triple = case.target.triple();
        let mut compiler = if case.target.compiler() == Compiler::Gcc { gcc(triple) } else { clang(triple) };
        let output = attempt(compiler.args(&case.flags).args(["-fbuiltin", "-fsyntax-only", &case.name]), "");
        assert!(output.status.success(), "{compiler:?}: {}", String::from_utf8_lossy(&output.stderr));
    });
}

fn size_of_s(target: Target, text: &str, preprocessor: &Preprocessor) -> abilayout::Result<u64> {
    let mut context = Context::new(target);
    context.preprocess_and_parse_c(text, "test.h", preprocessor)?;
    Ok(context.layout(context.find_type("struct s")?)?.size.0)
}

#[test]
fn the_preprocessor_has_the_targets_macros_and_headers() {
    let size = |target, text| size_of_s(target, text, &Preprocessor::default()).unwrap();
    let guarded = "#include <stdint.h>\n#ifdef __cplusplus\nextern \"C\" {\n#endif\n\
        #ifdef _WIN32\nstruct s { char c[3]; };\n#else\nstruct s { uintptr_t p; };\n#endif";
    for (triple, expected) in [(X86_64, 8), ("x86_64-pc-windows-msvc", 3), ("wasm32", 4), ("arm64-apple-macosx", 8)] {
        assert_eq!(size(target(triple), guarded), expected, "{triple}");
    }
    let stat = "#include <sys/stat.h>\nstruct s { struct stat s; };";
    assert_eq!(
        [X86_64, "aarch64-linux-gnu", "i686-linux-gnu"].map(|triple| size(target(triple), stat)),
        [144, 128, 88]
    );
    // Each compiler has its own <stddef.h>.
    let (i686, max_align) = ("i686-linux-gnu", "#include <stddef.h>\nstruct s { max_align_t m; };");
    assert_eq!([target(i686), gcc_target(i686)].map(|target| size(target, max_align)), [24, 48]);
    assert_eq!(size(target(X86_64), "#define N 2\n#pragma pack(push, N)\nstruct s { char c; int i; };"), 6);
}

#[test]
fn the_hosts_headers_and_compiler_never_stand_in() {
    let text = "#include <stdio.h>\nstruct s { FILE f; };";
    let error = size_of_s(target("arm64-apple-macosx"), text, &Preprocessor::default()).unwrap_err();
    assert!(error.message().contains("'stdio.h' file not found") && error.message().contains("--sysroot"), "{error}");
    let mut native = Preprocessor::default();
    native.program = Some("x86_64-linux-gnu-gcc-12".into());
    let error = size_of_s(target("s390x-linux-gnu"), text, &native).unwrap_err();
    assert!(error.message().contains("does not compile for s390x"), "{error}");
}

fn complaint(command: &mut Command, input: &str) -> String {
    let output = attempt(command, input);
    assert_eq!(output.status.code(), Some(1));
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn without_a_preprocessor_the_command_says_what_to_install() {
    let arguments = ["layout", "-", "--target", "aarch64-linux-gnu"];
    let message = complaint(abilayout().env("PATH", "/nonexistent").args(arguments), "#include <stdio.h>\n");
    assert!(message.contains("install clang or aarch64-linux-gnu-gcc"), "{message}");
    run(abilayout().env("PATH", "/nonexistent").args(arguments), "#pragma once\nstruct s { uint32_t a; }; // #1");
}

#[test]
pub fn includes_are_found_beside_the_file_and_errors_are_shown_in_them() {
    let directory = tempfile::tempdir().unwrap();
    fs::create_dir(directory.path().join("api")).unwrap();
    for (name, text) in [
        ("types.h", "typedef char item;"),
        ("api/types.h", "\ntypedef ITEM item;"),
        ("api/main.h", "#include \"types.h\"\nstruct s { item a, b; };"),
    ] {
        fs::write(directory.path().join(name), text).unwrap();
    }
    let offset = || {
        let mut command = abilayout();
        command.current_dir(&directory).args(["offsetof", "api/main.h", "s", "b"]);
        command
    };
    assert!(run(offset().arg("-DITEM=int"), "").starts_with("b is at byte 4 "));
    assert!(complaint(&mut offset(), "").contains("api/types.h:2:9"));
}
