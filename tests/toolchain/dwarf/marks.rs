//! What a binary's headers, attributes and languages say of how to read it.

use abilayout::{Bits, ByteOrder, Context, DebugInfo, ErrorKind, FloatAbi, FloatFormat, Target, ValueKind, VectorUnit};

use super::{Workshop, check_json_round_trip, import};
use crate::support::in_parallel;

/// An object whose `struct t` has one member, `m`. Its type is the last of these entries, at the label `type`.
fn with_member(size: u32, entries: &str) -> Workshop {
    let source = format!(
        r#".section .debug_abbrev
        .byte 1, 0x11, 1, 0, 0                                  # the unit
        .byte 2, 0x13, 1, 3, 8, 0x0b, 6, 0, 0                   # a struct: name, size
        .byte 3, 0x0d, 0, 3, 8, 0x49, 0x13, 0, 0                # a member: name, type
        .byte 4, 0x24, 0, 0x0b, 0x0b, 0x3e, 0x0b, 0, 0          # a base type: size, encoding
        .byte 5, 0x01, 1, 0x49, 0x13, 0x09, 0x0b, 0, 0          # an array: type, ordering
        .byte 6, 0x21, 0, 0x37, 0x0b, 0, 0                      # a dimension: count
        .byte 7, 0x21, 0, 0x37, 0x0b, 0x51, 0x0b, 0, 0          # a dimension: count, stride
        .byte 8, 0x04, 0, 0x49, 0x13, 0x0b, 0x0b, 0x65, 0x0b, 0, 0, 0 # an enum: type, size, endianity
        .section .debug_info
        unit: .long end - unit - 4; .short 4; .long 0; .byte 8, 1
        word: .byte 4, 4, 5
        .byte 2; .asciz "t"; .long {size}; .byte 3; .asciz "m"; .long type - unit; .byte 0
        type: {entries}
        .byte 0
        end:
        "#
    );
    let workshop = Workshop::with(&[("a.s", &source)]);
    workshop.shell("clang-22 --target=x86_64-linux-gnu -c a.s");
    workshop
}

#[test]
fn the_first_index_of_a_column_major_array_varies_fastest() {
    let workshop = with_member(96, ".byte 5; .long word - unit; .byte 1, 6, 2, 6, 3, 6, 4, 0");
    let (context, t) = import(&workshop.path("a.o"), "t").unwrap();
    // Fortran 2018, 9.5.3.2: array element order.
    for (position, [i, j, k]) in (0..24).map(|at| (at, [at % 2, at / 2 % 3, at / 6])) {
        let (path, offset) = (format!("m[{i}][{j}][{k}]"), Bits(32 * position));
        let place = context.locate(t, &path).unwrap();
        assert_eq!((place.bit_offset, place.bit_size), (offset, Bits(32)));
        assert_eq!(place.gep_indices().len(), 2);
        assert_eq!(place.gep_remainder, offset.bytes_down());
        assert_eq!(context.cover(t, offset, Bits(8)).unwrap().members[0].path, path);
        assert_eq!(context.locate_bits(t, offset, Bits(32)).unwrap().access, place.access);
    }
    assert_eq!(context.locate(t, "m[][2][]").unwrap().run_time_strides(), [Bits(32), Bits(192)]);
    assert_eq!(context.locate(t, "m[2][0][0]").unwrap_err().kind(), ErrorKind::OutOfRange);
    assert!(context.locate(t, "m[1]").unwrap_err().message().contains("all 3 indices"));
    assert_eq!(context.record(t).unwrap().holes(), []);
    check_json_round_trip(&context);
}

#[test]
fn no_stride_is_ignored() {
    let rows = |stride| with_member(24, &format!(".byte 5; .long word - unit; .byte 0, 7, 2, {stride}, 7, 2, 4, 0"));
    let (context, t) = import(&rows(8).path("a.o"), "t").unwrap();
    assert_eq!(context.locate(t, "m[1][1]").unwrap().bit_offset, Bits(96));
    let (context, t) = import(&rows(12).path("a.o"), "t").unwrap();
    assert!(context.locate(t, "m[1][1]").is_err());
    assert!(context.warnings()[0].message().contains("strides of their own"));
}

#[test]
fn fortran_is_column_major_by_default_and_has_binary128() {
    let workshop = Workshop::with(&[("a.c", "struct t { int m[2][3]; long double q; } v;")]);
    workshop.shell(
        "clang-22 --target=x86_64-linux-gnu -g -S -emit-llvm a.c
         sed -i 's/DW_LANG_C11/DW_LANG_Fortran95/; s/\"long double\"/\"real(kind=16)\"/' a.ll; llc-22 -filetype=obj a.ll",
    );
    let (context, t) = import(&workshop.path("a.o"), "t").unwrap();
    assert_eq!(context.locate(t, "m[1][0]").unwrap().bit_offset, Bits(32));
    assert_eq!(context.locate(t, "q").unwrap().access.kind, ValueKind::Float(FloatFormat::Quad));
}

#[test]
fn an_enum_has_its_own_byte_order() {
    let workshop = with_member(4, ".byte 8; .long word - unit; .byte 4, 1");
    let (context, t) = import(&workshop.path("a.o"), "t").unwrap();
    assert_eq!(context.locate(t, "m").unwrap().access.read(&[0, 0, 0, 2]).unwrap(), 2);
}

#[test]
fn a_pointer_keeps_the_targets_byte_order() {
    let source = "struct __attribute__((scalar_storage_order(\"big-endian\"))) wire { long n; void *p, *q[2]; } w;
                  int write(int, void *, long);
                  int main(void) { w.n = 1, w.p = (void *)2, w.q[1] = (void *)3; write(1, (void *)&w, sizeof w); }";
    let workshop = Workshop::with(&[("a.c", source)]);
    workshop.shell("gcc-12 -w -g a.c -o out; ./out > bytes");
    let (context, wire) = import(&workshop.path("out"), "wire").unwrap();
    let bytes = std::fs::read(workshop.path("bytes")).unwrap();
    assert_eq!(
        ["n", "p", "q[1]"].map(|path| context.locate(wire, path).unwrap().access.read(&bytes).unwrap()),
        [1, 2, 3]
    );
    assert_eq!(context.record(wire).unwrap().byte_order(), ByteOrder::Big);
    check_json_round_trip(&context);
}

const WIDE: &str = "struct s { long double x; void *p; } v; long double f(long double x) { return x + x; }";

fn built(script: &str) -> Workshop {
    let workshop = Workshop::with(&[("a.c", WIDE)]);
    workshop.shell(script);
    workshop
}

#[test]
fn long_double_is_as_marked() {
    use FloatFormat::*;
    let cases = [
        ("powerpc64le-linux-gnu-gcc-12", DoubleDouble),
        ("powerpc64le-linux-gnu-gcc-12 -mabi=ieeelongdouble -gno-record-gcc-switches", Quad),
        ("powerpc64le-linux-gnu-gcc-12 -mabi=ieeelongdouble -mno-gnu-attribute", Quad),
        ("powerpc64le-linux-gnu-gcc-12 -mlong-double-128", DoubleDouble),
        ("clang-22 --target=powerpc64le-linux-gnu -mabi=ieeelongdouble", Quad),
        ("gcc-12 -mlong-double-128", Quad),
        ("gcc-12 -mlong-double-64", Double),
        ("gcc-12", X87),
        ("i686-linux-gnu-gcc-12 -mlong-double-128", Quad),
        ("s390x-linux-gnu-gcc-12 -mlong-double-64", Double),
        ("clang-22 --target=x86_64-linux-gnu", X87),
        ("clang-22 --target=x86_64-linux-gnu -mlong-double-64", Double),
        ("clang-22 --target=x86_64-linux-android", Quad),
        ("clang-22 --target=i686-linux-android", Double),
        ("clang-22 --target=i686-linux-gnu -mlong-double-128", Quad),
        ("clang-22 --target=i686-windows-msvc -gdwarf -o a.o", Double),
        ("clang-22 --target=x86_64-w64-mingw32", X87),
    ];
    in_parallel(cases, |(compiler, format)| {
        let (context, s) = import(&built(&format!("{compiler} -g -c a.c")).path("a.o"), "s").unwrap();
        assert_eq!(context.locate(s, "x").unwrap().access.kind, ValueKind::Float(format), "{compiler}");
        assert_eq!(context.target().long_double(), format, "{compiler}");
    });
}

#[test]
fn an_object_shows_its_system_without_any_code() {
    let triple = |source: &str, options: &str| {
        let workshop = Workshop::with(&[("a.c", &format!("long double v; {source}"))]);
        workshop.shell(&format!("clang-22 {options} -gdwarf -c a.c -o a.o"));
        DebugInfo::open(workshop.path("a.o")).unwrap().target().triple().to_owned()
    };
    assert_eq!(triple("", "--target=x86_64-windows-msvc"), "x86_64-pc-windows-msvc");
    let ndk = r#"__asm__(".ident \"Android (8490178, based on r450784d) clang version 14.0.6\"");"#;
    assert_eq!(triple(ndk, "--target=x86_64-linux-android"), "x86_64-unknown-linux-android");
}

#[test]
fn arithmetic_in_float128_says_nothing_of_long_double() {
    let workshop = Workshop::with(&[("a.c", "long double v; __float128 f(__float128 x) { return x + x; }")]);
    workshop.shell("clang-22 --target=x86_64-linux-gnu -g -c a.c");
    assert_eq!(DebugInfo::open(workshop.path("a.o")).unwrap().target().long_double(), FloatFormat::X87);
}

#[test]
fn recorded_options_choose_the_vector_unit() {
    let cases = [
        ("gcc-12 -march=haswell", VectorUnit::Avx),
        ("gcc-12 -march=skylake-avx512 -mno-avx512f -mno-xop -mbmi", VectorUnit::Avx),
        ("gcc-12 -mavx512vl", VectorUnit::Avx512),
        ("i686-linux-gnu-gcc-12 -msse2", VectorUnit::Sse2),
        ("s390x-linux-gnu-gcc-12 -march=z14", VectorUnit::Z13),
        ("clang-22 --target=x86_64-linux-gnu -mavx2 -grecord-command-line", VectorUnit::Avx),
    ];
    in_parallel(cases, |(compiler, unit)| {
        let info = DebugInfo::open(built(&format!("{compiler} -g -c a.c")).path("a.o")).unwrap();
        assert_eq!(info.target().vector_unit(), Some(unit), "{compiler}");
    });
}

#[test]
fn a_build_without_float_registers_still_passes_integers() {
    let workshop =
        Workshop::with(&[("a.c", "struct i { long a; } i; struct f { double a; } f; struct o { struct f f; } o;")]);
    workshop.shell("gcc-12 -mno-sse -mno-mmx -mno-80387 -g -c a.c");
    let has_plan = |name| {
        let (context, ty) = import(&workshop.path("a.o"), name).unwrap();
        context.call_plan(abilayout::Signature::new(ty, &[])).is_ok()
    };
    assert_eq!(["struct i", "struct f", "struct o"].map(has_plan), [true, false, false]);
}

#[test]
fn the_target_is_as_marked() {
    use FloatAbi::*;
    let target = |options: &str| Target::of_binary(built(&format!("clang-22 {options} -c a.c")).path("a.o")).unwrap();
    for (options, float_abi) in [
        ("--target=riscv64-linux-gnu -mabi=lp64", Soft),
        ("--target=riscv64-linux-gnu -mabi=lp64f", Single),
        ("--target=riscv64-linux-gnu", Hard),
        ("--target=riscv32-none-elf", Soft),
        ("--target=loongarch64-linux-gnu -mabi=lp64s", Soft),
    ] {
        assert_eq!(target(options).float_abi(), float_abi, "{options}");
    }
    for triple in ["armv5te-unknown-linux-gnueabi", "thumbv6m-unknown-none-eabi", "thumbv7em-unknown-none-eabihf"] {
        assert_eq!(target(&format!("--target={triple}")).triple(), triple);
    }
    let source = "typedef int v __attribute__((vector_size(16))); v f(v x) { return x; }";
    let workshop = Workshop::with(&[("a.c", source)]);
    workshop.shell("s390x-linux-gnu-gcc-12 -march=z13 -c a.c");
    assert_eq!(Target::of_binary(workshop.path("a.o")).unwrap().vector_unit(), Some(VectorUnit::Z13));
}

#[test]
fn a_convention_that_no_target_has_leaves_only_layouts() {
    let compilers = [
        "powerpc-linux-gnu-gcc-12 -msoft-float",
        "i686-linux-gnu-gcc-12 -mregparm=3",
        "s390x-linux-gnu-gcc-12 -msoft-float",
        "sparc64-linux-gnu-gcc-12 -msoft-float",
        "x86_64-w64-mingw32-gcc -mabi=sysv",
    ];
    in_parallel(compilers, |compiler| {
        let (context, s) = import(&built(&format!("{compiler} -g -c a.c")).path("a.o"), "s").unwrap();
        let error = context.call_plan(abilayout::Signature::new(s, &[])).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unsupported, "{compiler}");
    });
}

#[test]
fn a_file_that_cannot_be_read_is_called_what_it_is() {
    let patch =
        |offset: &str, byte| format!("printf '\\{byte}' | dd of=out bs=1 seek={offset} conv=notrunc status=none");
    let version = "$((0x$(objdump -h out | awk '$2 == \".debug_info\" { print $6 }') + 4))";
    let cases = [
        ("gcc-12 -g -flto -c a.c -o out".into(), "slim LTO object"),
        ("clang-22 --target=arm64-apple-macosx -g -flto -c a.c -o out".into(), "LLVM bitcode"),
        (format!("gcc-12 -shared a.c -o out; {}", patch("16", 4)), "core file"),
        ("gcc-12 -gctf -c a.c -o out; objcopy -R '.debug*' out".into(), "CTF"),
        (format!("gcc-12 -g -c a.c -o out; {}", patch(version, 6)), "DWARF 6"),
    ];
    in_parallel(cases, |(script, words)| {
        let opened = DebugInfo::open(built(&script).path("out"));
        let error = opened.and_then(|info| Context::new(info.target().clone()).import_type(&info, "s")).unwrap_err();
        assert!(error.kind() == ErrorKind::Unsupported && error.message().contains(words), "{script}: {error}");
    });
}

#[test]
fn an_offset_past_the_end_is_repeated_as_typed() {
    let workshop = built("gcc-12 -g -c a.c");
    for byte in ["0xffff888004a3c1a8", "18446744073709551615", "32"] {
        let text = workshop.shell(&format!("! abilayout at a.o s {byte} 2>&1; ! abilayout at a.o s {byte}:3 2>&1"));
        assert_eq!(text.matches(&format!("byte {byte} is past the end of `struct s`, which has 32 bytes")).count(), 2);
    }
}

#[test]
fn a_callback_of_another_convention_is_described_in_json() {
    let workshop = Workshop::with(&[("a.c", "struct ops { int (*open)(int); } ops;")]);
    workshop.shell("i686-linux-gnu-gcc-12 -g -mregparm=3 -c a.c");
    check_json_round_trip(&super::import_all(&workshop.path("a.o")));
}
