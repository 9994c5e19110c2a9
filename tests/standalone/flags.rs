//! C flags that need no compiler to check: the errors, and what a description records.

use abilayout::{Compiler, Context, FloatAbi, FloatFormat, Target, VectorUnit};

use crate::common::{parse_for, target};

#[test]
fn a_flag_that_is_not_followed_is_named() {
    for (triple, cflags, culprit) in [
        ("x86_64-linux-gnu", "-O2 -fplan9-extensions -g", "-fplan9-extensions"),
        ("x86_64-linux-gnu", "-fsso-struct=big-endian", "-fsso-struct=big-endian"),
        ("x86_64-linux-gnu", "-fplugin=a.so", "-fplugin=a.so"),
        ("x86_64-linux-gnu", "-mx32", "-mx32"),
        ("x86_64-linux-gnu", "-mabi=ms", "-mabi=ms"),
        ("x86_64-linux-gnu", "-mno-sse", "-mno-sse"),
        ("x86_64-linux-gnu", "-march=native", "-march=native"),
        ("x86_64-linux-gnu", "-march=i686", "-march=i686"),
        ("x86_64-linux-gnu", "-mavx2 -mno-avx2", "-mno-avx2"),
        ("x86_64-linux-gnu", "-mregparm=3", "-mregparm=3"),
        ("x86_64-linux-gnu", "-fpcc-struct-return", "-fpcc-struct-return"),
        ("x86_64-linux-gnu", "-fpack-struct=3", "-fpack-struct=3"),
        ("x86_64-linux-gnu", "-std=c++17", "-std=c++17"),
        ("x86_64-linux-gnu", "-Wp,-fshort-enums", "-Wp,-fshort-enums"),
        ("x86_64-linux-gnu", "-Xclang -fshort-enums", "-Xclang"),
        ("x86_64-linux-gnu", "-include-pch a.pch", "-include-pch"),
        ("x86_64-linux-gnu", "@flags", "@flags"),
        ("x86_64-linux-gnu", "/Zp2", "/Zp2"),
        ("x86_64-linux-gnu", "-DA -I", "-I"),
        ("x86_64-linux-gnu", "-D'A", "quote"),
        ("x86_64-linux-gnu", "-DA # -fshort-enums", "#"),
        ("x86_64-linux-gnu", "-", "`-`"),
        ("x86_64-linux-gnu", "é", "é"),
        ("x86_64-unknown-linux-ohos", "-m32", "-m32"),
        ("x86_64-windows-msvc", "-mno-ms-bitfields", "-mno-ms-bitfields"),
        ("x86_64-windows-msvc", "/Gv", "/Gv"),
        ("i686-linux-gnu", "-mregparm=4", "-mregparm=4"),
        ("i686-linux-gnu", "-march=pentium3", "-march=pentium3"),
        ("aarch64-linux-gnu", "-m32", "-m32"),
        ("aarch64-linux-gnu", "-mavx", "-mavx"),
        ("aarch64-linux-gnu", "-march=armv8-a+nofp", "+nofp"),
        ("aarch64-linux-gnu", "-mlong-double-64", "-mlong-double-64"),
        ("aarch64-linux-gnu", "-mbig-endian", "-mbig-endian"),
        ("riscv32-none-elf", "-march=rv32ec", "-march=rv32ec"),
        ("riscv32-none-elf", "-march=rv32ime", "-march=rv32ime"),
        ("riscv64-linux-gnu", "-march=rv64imac -mabi=lp64d", "-mabi"),
        ("powerpc-linux-gnu", "-freg-struct-return", "-freg-struct-return"),
    ] {
        let error = target(triple).with_cflags(cflags).expect_err(cflags).to_string();
        assert!(error.contains(culprit), "{cflags}: {error}");
    }
    assert!(target("x86_64-linux-gnu").with_cflags("-mavx").unwrap().with_vector_unit(VectorUnit::Sse2).is_err());
    assert!(target("riscv64-linux-gnu").with_cflags("-mabi=lp64").unwrap().with_float_abi(FloatAbi::Hard).is_err());
}

#[test]
fn msvcs_flags_and_old_processors_give_their_vector_units() {
    for (triple, cflags, unit) in [
        ("x86_64-windows-msvc", "/arch:AVX", VectorUnit::Avx),
        ("i686-windows-msvc", "-arch:AVX2", VectorUnit::Avx),
        ("x86_64-windows-msvc", "/arch:AVX512", VectorUnit::Avx512),
        ("x86_64-linux-gnu", "-march=k8 -mavx256-split-unaligned-load", VectorUnit::Sse2),
    ] {
        assert_eq!(Target::new(triple).unwrap().with_cflags(cflags).unwrap().vector_unit(), Some(unit), "{cflags}");
    }
}

#[test]
fn harmless_flags_change_nothing() {
    let cflags = "-g3 -Wall -Werror=format-security -pipe -fno-omit-frame-pointer -fvisibility=hidden -flto=auto -mtune=generic \
        -fcf-protection -ffile-prefix-map=/a=. -MD -MF a.d -c -o a.o -L /lib -lm -Wl,-z,now";
    assert_eq!(target("x86_64-linux-gnu").with_cflags(cflags).unwrap(), target("x86_64-linux-gnu"));
}

#[test]
fn an_operand_is_never_taken_for_a_flag() {
    for cflags in ["-I -m32", "-o -m32", "-m64 -MF -m32"] {
        assert_eq!(target("x86_64-linux-gnu").with_cflags(cflags).unwrap().pointer_size().0, 8, "{cflags}");
    }
}

#[test]
fn a_description_records_its_flags() {
    const SOURCE: &str =
        "enum e { E }; struct s { char c; enum e e; int b : 3; long double d; }; struct s f(char, struct s);";
    for (triple, compiler, cflags) in [
        ("x86_64-linux-gnu", Compiler::Gcc, "-m32 -mregparm=3 -mavx -fshort-enums -funsigned-bitfields -fpack-struct"),
        ("x86_64-linux-gnu", Compiler::Clang, "-mlong-double-64 -funsigned-char -fpack-struct=2 -mms-bitfields"),
        ("riscv64-none-elf", Compiler::Clang, "-march=rv32imafdc -mabi=ilp32"),
        ("riscv32e-none-elf", Compiler::Clang, "-march=rv32ec"),
        ("riscv32emc-none-elf", Compiler::Gcc, "-march=rv32eac_zicsr -mabi=ilp32e"),
        ("arm-none-eabi", Compiler::Gcc, "-mcpu=cortex-m4 -mfloat-abi=hard"),
        ("ppc64le-redhat-linux", Compiler::Gcc, "-mabi=ieeelongdouble"),
    ] {
        let describe = |context: &Context| {
            let mut json = Vec::new();
            context.write_json(&mut json).unwrap();
            let mut module = abilayout::llvm::Module::new(context);
            module.declare_function(context.find_function("f").unwrap()).unwrap();
            (String::from_utf8(json).unwrap(), module.to_string())
        };
        let first =
            describe(&parse_for(target(triple).with_compiler(compiler).unwrap().with_cflags(cflags).unwrap(), SOURCE));
        let mut context = Context::new(Target::from_json(&first.0, "a.json").unwrap().unwrap());
        context.parse_json(&first.0, "a.json").unwrap();
        assert_eq!(context.target().cflags(), cflags);
        assert_eq!(describe(&context), first);
    }
}

/// Microsoft's manual: `/Zp` sets the packing that `#pragma pack` overrules, and to which `#pragma pack()` returns.
#[test]
fn zp_is_the_default_packing() {
    const SOURCE: &str = "struct a { char c; double d; };\n#pragma pack(8)\nstruct b { char c; double d; };\n\
        #pragma pack()\nstruct c { char c; double d; };";
    for triple in ["i686-windows-msvc", "x86_64-windows-msvc", "aarch64-windows-msvc"] {
        for (cflags, size) in [("/Zp", 9), ("/nologo /Zp2 /W4", 10), ("-Zp4", 12), ("/Zp16", 16)] {
            let target = target(triple).with_compiler(Compiler::Msvc).unwrap().with_cflags(cflags).unwrap();
            let sizes: Vec<_> = parse_for(target, SOURCE).records().map(|record| record.layout().size.0).collect();
            assert_eq!(sizes, [size, 16, size], "{triple} {cflags}");
        }
    }
}

#[test]
fn a_description_for_red_hat_without_flags_has_ibms_long_double() {
    let text = r#"{"format_version": 1, "target": "powerpc64le-redhat-linux", "records": [{"name": "struct s", "kind": "struct",
        "size": 16, "align": 16, "fields": [{"name": "a", "type": "long double", "bit_offset": 0, "bit_size": 128}]}]}"#;
    let module = crate::common::run(crate::common::abilayout().args(["layout", "-", "--format", "llvm"]), text);
    assert!(module.contains("<{ ppc_fp128 }>"), "{module}");
}

#[test]
fn red_hats_long_double_must_be_named() {
    let plain = target("ppc64le-redhat-linux");
    parse_for(plain.clone(), "struct s { double d; };");
    for source in [
        "long double f(void);",
        "_Complex long double a;",
        "char a[sizeof 1.0L];",
        "typedef float t __attribute__((mode(TF)));",
        "__ibm128 a;",
    ] {
        let error = Context::new(plain.clone()).parse_c(source, "a.h").expect_err(source);
        assert!(error.to_string().contains("-mabi=ieeelongdouble"), "{error}");
    }
    for (flag, format) in
        [("-mabi=ieeelongdouble", FloatFormat::Quad), ("-mabi=ibmlongdouble", FloatFormat::DoubleDouble)]
    {
        assert_eq!(
            parse_for(plain.clone().with_cflags(flag).unwrap(), "long double a;").target().long_double(),
            format
        );
    }
}

#[test]
fn a_bit_field_of_an_unseen_typedef_has_no_guessed_sign() {
    let gcc = target("x86_64-linux-gnu").with_compiler(Compiler::Gcc).unwrap();
    let mut context = Context::new(gcc.with_cflags("-funsigned-bitfields").unwrap());
    let error = context.parse_c("struct s { uint32_t a : 3; int32_t b : 3; };", "a.h").unwrap_err().to_string();
    assert!(error.contains("`int32_t`") && error.contains("-funsigned-bitfields"), "{error}");
}
