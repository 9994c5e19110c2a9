//! With no option, against the system's real libraries and against clang's IR.

use abilayout::Target;
use abilayout::llvm::Module;

use crate::common::parse_for;
use crate::declarations::differences;
use crate::support::{MACHINES, all_triples, in_parallel};

#[test]
fn cabs_and_div_of_each_real_glibc_give_the_right_values() {
    const HEADER: &str =
        "double cabs(_Complex double); float cabsf(_Complex float); _Complex double conj(_Complex double);
        typedef struct { int quot, rem; } div_t; div_t div(int, int);";
    const MAIN: &str = r#"
        int printf(const char *, ...);
        #define CALL(f, ...) ({ void f##_call() __asm__(#f ".call"); f##_call(__VA_ARGS__); })
        int main(void) {
            _Complex double z = 3 + 4i, mirrored; _Complex float small = z;
            double length; float short_length; int seven = 7, two = 2; div_t parts;
            CALL(cabs, &length, &z); CALL(cabsf, &short_length, &small);
            CALL(conj, &mirrored, &z); CALL(div, &parts, &seven, &two);
            printf("%g %g %g %g %d %d", length, short_length, __real__ mirrored, __imag__ mirrored, parts.quot, parts.rem);
        }"#;
    in_parallel(MACHINES, |machine| {
        let context = parse_for(Target::new(machine.triple).unwrap(), HEADER);
        let (mut module, scratch) = (Module::new(&context), tempfile::tempdir().unwrap());
        context.functions().for_each(|function| module.define_call(function, &[]).unwrap());
        let [ours, main, program] = ["ours.o", "main.o", "a.out"].map(|name| scratch.path().join(name));
        machine.compile("ir", &module.to_string(), "-O1", &ours);
        machine.compile("c", &[HEADER, MAIN].concat(), "-O1", &main);
        assert_eq!(machine.link_and_run(&[&ours, &main], &program), "5 5 3 -4 3 1", "{}", machine.triple);
    });
}

/// An `i1` that is cut from a wider number keeps that number's other bits in its register.
#[test]
fn a_computed_bool_reaches_gcc_as_a_whole_byte() {
    const HEADER: &str = "struct maybe { _Bool is_set; float value; }; int take(struct maybe, _Bool);";
    const CALLER: &str = "define i32 @take_lowest_bit(i32 %number) {
        %result = alloca i32, align 4
        %maybe = alloca [8 x i8], align 4
        %bit = trunc i32 %number to i1
        %byte = zext i1 %bit to i8
        store i8 %byte, ptr %maybe
        call void @take.call(ptr %result, ptr %maybe, ptr %maybe)
        %taken = load i32, ptr %result
        ret i32 %taken
    }";
    const MAIN: &str = r#"
        int printf(const char *, ...), take_lowest_bit(int);
        int take(struct maybe maybe, _Bool alone) { return maybe.is_set + alone; }
        int main(void) { printf("%d %d", take_lowest_bit(0x7e), take_lowest_bit(0x7f)); }"#;
    in_parallel(MACHINES, |machine| {
        let context = parse_for(Target::new(machine.triple).unwrap(), HEADER);
        let (mut module, scratch) = (Module::new(&context), tempfile::tempdir().unwrap());
        module.define_call(context.find_function("take").unwrap(), &[]).unwrap();
        let [ours, main, program] = ["ours.o", "main.c", "a.out"].map(|name| scratch.path().join(name));
        machine.compile("ir", &format!("{module}{CALLER}"), "-O2", &ours);
        std::fs::write(&main, [HEADER, MAIN].concat()).unwrap();
        assert_eq!(machine.link_and_run(&[&ours, &main], &program), "0 2", "{}", machine.triple);
    });
}

#[test]
fn everyday_signatures_are_clangs_on_every_target() {
    in_parallel(all_triples(), |triple| {
        let is_prototype = |line: &str| line.ends_with(");\n") && !line.starts_with(' ');
        // Here the platform's compiler and clang put a value in different places, as docs/ has it.
        let is_disputed = |line: &&str| match triple {
            "powerpc-unknown-linux-musl" => line.starts_with("_Complex"),
            // GCC also aligns the memory for this result only to 8.
            "powerpc-unknown-linux-gnu" => line.starts_with("_Complex") || line.starts_with("struct extended widest"),
            "i686-pc-windows-msvc" => line.starts_with("union number either"),
            "i686-pc-windows-gnu" | "i686-pc-cygwin" => line.starts_with("struct extended widest"),
            // The two share only the words on the stack, and the results that are integers or pointers.
            "m68k-unknown-linux-gnu" => is_prototype(line) && !line.starts_with("void nothing"),
            // Clang leaves any bits above a record of 4 bytes.
            _ if triple.starts_with("mips64el") => line.contains("struct flags") && is_prototype(line),
            // Clang takes every record and complex value apart, and returns only the lowest bit of a `_Bool`.
            "avr-unknown-unknown" => {
                ["struct", "union", "_Complex", "_Bool"].iter().any(|it| line.contains(it)) && is_prototype(line)
            }
            _ => false,
        };
        let lines = include_str!("execution/everyday.h").split_inclusive('\n');
        let source: String = lines.filter(|line| !is_disputed(line)).collect();
        assert_eq!(differences(&Target::new(triple).unwrap(), &[], &source), [""; 0], "{triple}");
    });
}
