//! Each target's facts against clang's.

use std::fmt::Write;

use abilayout::{Builtin, Context};

use crate::common::{attempt, target};
use crate::support::{all_triples, clang, clang_ir, in_parallel};

/// Other ways in which compilers and people write triples.
const SPELLINGS: &str = "x86_64-w64-mingw32 x86_64-linux-gnu amd64-unknown-freebsd14.0 x86_64-pc-windows-msvc19.33.0 x86_64-apple-darwin23.1.0 \
    x86_64-alpine-linux-musl x86_64-redhat-linux i386-pc-linux-gnu i686-w64-windows-gnu aarch64-linux-android21 arm64-apple-ios17.0 \
    aarch64-apple-darwin arm-linux-gnueabihf armv7a-linux-androideabi24 arm-none-eabi thumbv8m.main-none-eabihf thumbv7m-none-eabi \
    armv6-linux-musleabi ppc64le-linux-gnu sparc64-linux-gnu riscv64-unknown-elf wasm32-wasip1 wasm32";

#[test]
fn data_layouts_and_standard_types_are_clangs() {
    in_parallel(all_triples().chain(SPELLINGS.split_whitespace()), |triple| {
        let mut context = Context::new(target(triple));
        let mut source = String::new();
        let names = [
            "size_t",
            "ptrdiff_t",
            "wchar_t",
            "wint_t",
            "intptr_t",
            "uintmax_t",
            "int64_t",
            "uint32_t",
            "int_least16_t",
            "char16_t",
        ];
        for name in names {
            let ty = context.parse_type(name).unwrap();
            let (own, is_signed) = (context.layout(ty).unwrap(), context.locate(ty, "").unwrap().access.is_signed());
            let theirs = format!("__{}_TYPE__", name.trim_end_matches("_t").to_uppercase());
            writeln!(
                source,
                "_Static_assert(sizeof({theirs}) == {} && (({theirs})-1 < 0) == {}, \"{name}\");",
                own.size,
                u8::from(is_signed)
            )
            .unwrap();
        }
        let is_signed = context.locate(context.builtin(Builtin::Char).unwrap(), "").unwrap().access.is_signed();
        writeln!(source, "_Static_assert(((char)-1 < 0) == {}, \"char\");", u8::from(is_signed)).unwrap();
        let long_double = context.llvm_type(context.builtin(Builtin::LongDouble).unwrap()).unwrap();
        let ir = clang_ir(triple, &(source + "long double real;"));
        assert!(ir.contains(&format!("target datalayout = \"{}\"", context.target().data_layout())), "{triple}: {ir}");
        assert!(ir.contains(&format!("global {long_double} ")), "{triple}: {ir}");
    });
}

#[test]
fn a_target_has_the_types_that_clang_gives_it() {
    let names = ["__int128", "_Float16", "__bf16", "__float128", "_BitInt(128)", "_BitInt(129)"];
    let source: String = names.iter().zip(1..).map(|(name, line)| format!("{name} v{line};\n")).collect();
    in_parallel(all_triples(), |triple| {
        let complaints = attempt(clang(triple).args(["-fsyntax-only", "-x", "c", "-"]), &source).stderr;
        for (name, line) in names.iter().zip(1..) {
            let is_refused = String::from_utf8_lossy(&complaints).contains(&format!("<stdin>:{line}:"));
            assert_eq!(Context::new(target(triple)).parse_type(name).is_err(), is_refused, "{name} on {triple}");
        }
    });
}
