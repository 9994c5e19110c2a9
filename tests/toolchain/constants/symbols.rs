//! Variables in IR, and calls through the wrappers of inline functions.

use std::path::Path;
use std::process::Command;

use crate::common::{X86_64, abilayout, attempt, parse, run};
use crate::support::{MACHINES, clang, clang_ir, in_parallel, opt};

#[test]
fn variables_are_declared_as_clang_declares_them() {
    const SOURCE: &str = "struct point { char x; short y; }; extern int plain; extern const double fixed; \
        extern _Thread_local long own; extern char *missing __attribute__((weak)); extern const struct point origin; \
        extern short renamed __asm__(\"other name\"); extern const short rows[2][3]; extern short open[]; \
        extern int wide __attribute__((aligned(32))); extern _Bool imported __attribute__((dllimport));";
    in_parallel([X86_64, "armv7-linux-gnueabihf", "arm64-apple-macosx13", "i686-pc-windows-msvc"], |triple| {
        let context = parse(triple, SOURCE);
        let uses: String = context.variables().map(|variable| format!("(void *)&{}, ", variable.name())).collect();
        let theirs = clang_ir(triple, &format!("{SOURCE} void use(int, ...); void f(void) {{ use(0, {uses} 0); }}"));
        let theirs = theirs.replace(" dso_local", "");
        assert_eq!(context.variables().count(), 10);
        for declaration in context.variables().map(|variable| variable.llvm_declaration().unwrap()) {
            assert!(theirs.lines().any(|line| line == declaration), "{triple}: {declaration}\n{theirs}");
        }
        let ours = run(abilayout().args(["describe", "-", "--format", "llvm", "--target", triple]), SOURCE);
        assert_eq!(opt("verify", &ours).lines().filter(|line| line.starts_with('@')).count(), 10);
    });
}

#[test]
fn variables_have_clangs_address_spaces() {
    const SOURCE: &str = "extern int plain; extern const short rows[2];";
    in_parallel(["amdgcn-amd-amdhsa", "nvptx64-nvidia-cuda", "avr-unknown-unknown"], |triple| {
        let theirs = clang_ir(triple, &format!("{SOURCE} const void *uses[] = {{&plain, rows}};"));
        let theirs = theirs.replace(" dso_local", "").replace(" hidden", "");
        for declaration in parse(triple, SOURCE).variables().map(|variable| variable.llvm_declaration().unwrap()) {
            assert!(theirs.lines().any(|line| line == declaration), "{triple}: {declaration}\n{theirs}");
        }
    });
}

/// Builds the wrappers of `header` with GCC and the glue that calls them with LLVM, and runs `main` with both.
fn run_through_wrappers(header: &Path, main: &str, libraries: &[&str]) -> String {
    let (scratch, machine) = (tempfile::tempdir().unwrap(), MACHINES[0]);
    let [wrappers, glue, program] = ["wrappers.o", "glue.o", "program"].map(|name| scratch.path().join(name));
    let source = run(abilayout().arg("wrappers").arg(header), "");
    run(Command::new("gcc").args(["-Wall", "-Werror", "-c", "-x", "c", "-", "-o"]).arg(&wrappers), &source);
    run(clang(X86_64).args(["-fsyntax-only", "-x", "c", "-"]), &source);
    let called =
        main.split("CALL(").skip(1).filter_map(|rest| rest.split_once(',')).flat_map(|(name, _)| ["--function", name]);
    let ir = run(abilayout().args(["emit", "--calls", "--use-wrappers"]).args(called).arg(header), "");
    machine.compile("ir", &ir, "-O1", &glue);
    let head = format!(
        "#include <stdio.h>\n#include \"{}\"\n\
         #define CALL(f, ...) ({{ void f##_call() __asm__(#f \".call\"); f##_call(__VA_ARGS__); }})\n",
        header.display()
    );
    let mut link = machine.gcc();
    link.args(["-x", "c", "-", "-x", "none"]).args([&wrappers, &glue]).args(libraries).arg("-o").arg(&program);
    run(&mut link, head + main);
    run(&mut Command::new(program), "")
}

#[test]
fn chipmunks_inline_functions_are_called_through_their_wrappers() {
    let header = Path::new("/usr/include/chipmunk/chipmunk.h");
    let preprocessed = run(Command::new("gcc").args(["-E", "-P"]).arg(header), "");
    let wrappers = run(abilayout().arg("wrappers").arg(header), "").matches("__extern(").count();
    assert_eq!(
        wrappers,
        preprocessed.matches("static inline").count() + preprocessed.matches("static __inline").count()
    );
    let main = r#"int main(void) {
        cpVect a = {3, 4}, b = {0.5, -1}, sum, moved; cpFloat length, radians = 0; cpBB box; cpTransform shift;
        CALL(cpvadd, &sum, &a, &b); CALL(cpvlength, &length, &a); CALL(cpBBNewForCircle, &box, &a, &length);
        CALL(cpTransformRigid, &shift, &b, &radians); CALL(cpTransformPoint, &moved, &shift, &a);
        printf("%g %g, %g, %g %g, %g %g", sum.x, sum.y, length, box.l, box.t, moved.x, moved.y);
    }"#;
    assert_eq!(run_through_wrappers(header, main, &["-lchipmunk", "-lm"]), "3.5 3, 5, -2 9, 3.5 3");
}

#[test]
fn awkward_signatures_are_wrapped() {
    let header = crate::common::root().join("tests/toolchain/constants/inline.h");
    let main = r#"int main(void) {
        int two = 2, three = 3, grid[2][2] = {{1, 2}, {3, 4}}, corner, held, doubled, (*chosen)(int); void *rows = grid;
        handle one = {{7}}; void *pointer = one;
        CALL(last, &corner, &two, &rows); CALL(held_by, &held, &pointer); CALL(choose, &chosen); CALL(windows, &doubled, &three);
        printf("%d %d %d %d", corner, held, chosen(5), doubled);
    }"#;
    assert_eq!(run_through_wrappers(&header, main, &[]), "4 7 10 6");
    let source = run(abilayout().args(["wrappers", "--target", "i686-pc-windows-gnu"]).arg(&header), "");
    run(Command::new("i686-w64-mingw32-gcc").args(["-Wall", "-Werror", "-fsyntax-only", "-x", "c", "-"]), source);
}

#[test]
fn a_binary_is_described_by_its_records() {
    let object = tempfile::NamedTempFile::new().unwrap();
    run(Command::new("gcc").args(["-g", "-c", "-x", "c", "-", "-o"]).arg(object.path()), "struct s { int a[3]; } one;");
    let output = attempt(abilayout().arg("describe").arg(object.path()), "");
    assert!(String::from_utf8_lossy(&output.stdout).contains("record  struct s  12 bytes"));
    assert!(String::from_utf8_lossy(&output.stderr).contains("only the records"));
}
