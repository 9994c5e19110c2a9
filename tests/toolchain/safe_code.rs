//! The text that we print is right as it stands, under plain `llc` and under clang's driver.

use std::process::Command;

use abilayout::llvm::Module;

use crate::common::modules::OverPointers;
use crate::common::{X86_64, abilayout, attempt, parse, run};
use crate::support::{MACHINES, clang, clang_ir, in_parallel, opt};

const PACKED: &str = "struct __attribute__((packed)) s { char c; int x; }; int f(struct s);";

fn print(arguments: &str, triple: &str, source: &str) -> String {
    run(abilayout().args(arguments.split(' ')).args(["-", "--target", triple]), source)
}

/// The assembly of one function.
fn body<'a>(assembly: &'a str, name: &str) -> &'a str {
    assembly.split_once(&format!("\n{name}:")).unwrap().1.split_once(".Lfunc_end").unwrap().0
}

#[test]
fn packed_fields_are_read_by_bytes_where_clang_reads_them_so() {
    let triples = "armv4t-none-eabi armv5te-linux-gnueabi arm-linux-gnueabi armeb-linux-gnueabi armv6-none-eabihf \
        thumbv6-linux-gnueabihf armv6m-none-eabi thumbv8m.base-none-eabi aarch64-unknown-openbsd arm-linux-gnueabihf \
        aarch64-none-elf";
    in_parallel(triples.split(' '), |triple| {
        let compile =
            |language, source: &str| run(clang(triple).args(["-O2", "-S", "-o-", "-x", language, "-"]), source);
        let by_bytes = |assembly: &str, name| body(assembly, name).matches("ldrb").count() >= 4;
        let expected = by_bytes(&compile("c", &format!("{PACKED} int get(struct s *p) {{ return p->x; }}")), "get");
        let ir = print("emit --accessors --calls", triple, PACKED);
        for assembly in [run(&mut Command::new("llc-22"), &ir), compile("ir", &ir)] {
            assert_eq!(by_bytes(&assembly, "struct.s.x.get"), expected, "{triple}:\n{assembly}");
            assert_eq!(by_bytes(&assembly, "f.call"), expected, "{triple}:\n{assembly}");
        }
    });
}

#[test]
fn objects_are_marked_with_the_float_abi_as_clangs_are() {
    let cases = [
        ("riscv64-linux-gnu", "hard", "-mabi=lp64d"),
        ("riscv64-linux-gnu", "soft", "-mabi=lp64"),
        ("riscv32-none-elf", "single", "-mabi=ilp32f"),
        ("loongarch64-linux-gnu", "hard", "-mabi=lp64d"),
        ("loongarch64-linux-gnu", "single", "-mabi=lp64f"),
        ("loongarch64-linux-gnu", "soft", "-mabi=lp64s"),
    ];
    in_parallel(cases, |(triple, float_abi, flag)| {
        // The low bit of RISC-V's `e_flags` is about compressed instructions.
        let (offset, mask) =
            (if triple.contains("32") { 36 } else { 48 }, if triple.contains("riscv") { 6 } else { 7 });
        let theirs = attempt(clang(triple).args([flag, "-c", "-o-", "-xc", "-"]), "").stdout;
        let ir = print(&format!("emit --calls --entries --float-abi {float_abi}"), triple, "float f(float);");
        let ours = attempt(Command::new("llc-22").arg("-filetype=obj"), ir);
        let warnings = String::from_utf8_lossy(&ours.stderr);
        assert!(!warnings.contains("target-abi"), "{triple} {flag}: {warnings}");
        assert_eq!(ours.stdout[offset] & mask, theirs[offset] & mask, "{triple} {flag}");
    });
}

#[test]
fn entries_are_branch_targets_on_openbsd() {
    for (triple, mark) in [("x86_64-unknown-openbsd", "endbr64"), ("aarch64-unknown-openbsd", "hint\t#25")] {
        let source = "void g(void); int f(void) { g(); return 0; }";
        assert!(run(clang(triple).args(["-S", "-o-", "-xc", "-"]), source).contains(mark));
        let assembly = run(&mut Command::new("llc-22"), print("emit --entries", triple, "int f(void);"));
        assert!(body(&assembly, "f.entry").contains(mark), "{assembly}");
    }
}

pub const MARKED: &str = r#"int _setjmp(void *); __attribute__((returns_twice)) int again(void) __asm__("other");
    _Noreturn void die(void); __attribute__((weak)) void maybe(void); void plain(void);
    #ifdef _WIN32
    __declspec(dllimport) void __stdcall imported(void);
    #elif __wasm__
    __attribute__((import_module("a \"b\""), import_name("c"))) void imported(void);
    #else
    void imported(void);
    #endif
"#;

pub const MARKED_TRIPLES: [&str; 3] = [X86_64, "i686-pc-windows-msvc", "wasm32-unknown-unknown"];

/// Each declared symbol, with the words on it that a caller depends on.
pub fn marks(ir: &str) -> Vec<(String, Vec<&'static str>)> {
    const WORDS: [&str; 6] =
        ["returns_twice", "noreturn", "extern_weak", "dllimport", r#"-module"="a \22b\22""#, r#"-name"="c""#];
    let ir = opt("verify", ir);
    let declarations = ir.lines().filter(|line| line.starts_with("declare ")).map(|line| {
        let group = line.rsplit_once(" #").map(|(_, number)| format!("attributes #{number} "));
        let attributes = group.and_then(|group| ir.lines().find(|line| line.starts_with(&group))).unwrap_or_default();
        let symbol = line.split(['@', '(']).nth(1).unwrap().to_owned();
        (symbol, WORDS.into_iter().filter(|word| line.contains(word) || attributes.contains(word)).collect())
    });
    let mut declarations: Vec<_> = declarations.collect();
    declarations.sort();
    declarations
}

/// [`MARKED`] for one target, and clang's marks on its functions.
pub fn marked_by_clang(triple: &str) -> (String, Vec<(String, Vec<&'static str>)>) {
    let header = run(clang(triple).args(["-E", "-P", "-xc", "-"]), MARKED);
    // The tests' `-fno-builtin` keeps clang from knowing `_setjmp` by its name.
    let uses = "__attribute__((returns_twice)) int _setjmp(void *); void *all[] = {_setjmp, again, die, maybe, plain};
        void use(void) { imported(); }";
    let expected = marks(&clang_ir(triple, &format!("{header}{uses}")));
    assert_eq!(expected.len(), 6);
    (header, expected)
}

#[test]
fn declarations_have_the_attributes_that_clangs_have() {
    in_parallel(MARKED_TRIPLES, |triple| {
        let (header, expected) = marked_by_clang(triple);
        assert_eq!(marks(&print("lower --format llvm", triple, &header)), expected, "{triple}");
    });
}

#[test]
fn a_symbol_is_noreturn_only_if_all_its_names_are() {
    let mut context = parse(X86_64, r#"_Noreturn void fatal(int) __asm__("error");"#);
    let declaration = |context: &abilayout::Context| {
        context.find_function("fatal").unwrap().llvm_signature().unwrap().declaration("error")
    };
    assert_eq!(declaration(&context), "declare void @error(i32) noreturn");
    context.parse_c("void error(int);", "more.h").unwrap();
    assert_eq!(declaration(&context), "declare void @error(i32)");
}

#[test]
fn a_function_that_returns_twice_is_called_only_in_place() {
    let context = parse(X86_64, "int _setjmp(void *);");
    let (function, mut module) = (context.find_function("_setjmp").unwrap(), Module::new(&context));
    assert!(module.define_call(function, &[]).unwrap_err().message().contains("returns twice"));
    let plan = function.call_plan().unwrap();
    let defined = module.define_over_pointers("caller", 1, |emitter, pointers| {
        let argument = abilayout::llvm::Address::new(pointers[0], plan.arguments()[0].layout.align);
        let callee = emitter.builder().symbol("_setjmp");
        emitter.call(&plan, callee, None, &[argument]).map(drop)
    });
    defined.unwrap();
    let text = module.to_string();
    assert!(text.lines().any(|line| line.contains("call i32 @_setjmp(") && line.ends_with(" returns_twice")), "{text}");
}

/// Nothing in debug information says that `h` is packed, and an explicit record need not say so either.
#[test]
fn an_inferred_alignment_is_not_relied_on() {
    let types = "typedef float v4f __attribute__((vector_size(16))); struct __attribute__((packed)) h { v4f v; };
        struct __attribute__((packed)) rows { struct h one, two[2]; };";
    let description = r#"{"types": [{"name": "v4f", "kind": "typedef", "type": "float __attribute__((vector_size(16)))"}],
        "records": [
        {"name": "h", "kind": "struct", "size": 16, "fields": [
            {"name": "v", "type": "v4f", "bit_offset": 0, "bit_size": 128}]},
        {"name": "rows", "kind": "struct", "size": 48, "fields": [
            {"name": "one", "type": "h", "bit_offset": 0, "bit_size": 128},
            {"name": "two", "type": "h[2]", "bit_offset": 128, "bit_size": 256}]}],
        "functions": [{"name": "turn", "type": "rows (rows, h)"}]}"#;
    let main = r#"#include <stdio.h>
        void get(void *, void *) __asm__("struct.h.v.get"), copy(void *, void *) __asm__("struct.rows.copy");
        void one(void *, void *) __asm__("struct.rows.one.get"), two(void *, void *) __asm__("struct.rows.two.set");
        _Alignas(16) struct { char c; struct rows a, b; } odd = {0, {{{1, 2, 3, 4}}, {{{5}}, {{6}}}}};
        int main(void) {
            v4f v;
            copy(&odd.b, &odd.a), one(&odd.b, &odd.b.two[1]), two(&odd.a, odd.b.two), get(&odd.a.two[1], &v);
            printf("%g", v[3]);
        }"#;
    let (scratch, host) = (tempfile::tempdir().unwrap(), MACHINES[0]);
    let [theirs, ours, json, program] = ["c.o", "ours.o", "h.json", "program"].map(|name| scratch.path().join(name));
    run(host.gcc().args(["-g", "-c", "-xc", "-", "-o"]).arg(&theirs), format!("{types}\n{main}"));
    std::fs::write(&json, description).unwrap();
    for input in [&theirs, &json] {
        let ir = run(abilayout().args(["emit", "--accessors", "--type", "h", "--type", "rows"]).arg(input), "");
        host.compile("ir", &ir, "-O2", &ours);
        assert_eq!(host.link_and_run(&[&theirs, &ours], &program), "4");
    }

    // The glue allocates with the inferred alignment, and assumes none of others' memory.
    let glue = run(abilayout().args(["emit", "--calls", "--entries", "--target", X86_64]).arg(&json), "");
    let [call, entry] = ["call", "entry"].map(|it| glue.split_once(&format!("@turn.{it}(")).unwrap().1);
    let call = call.split_once("\n}").unwrap().0;
    assert!(
        call.contains("alloca [48 x i8], align 16") && entry.starts_with("ptr sret(%struct.rows) align 1 "),
        "{glue}"
    );
    assert!(call.contains("ptr %a2, align 1\n") && !call.contains("align 16 %a"), "{glue}");
}
