//! `abilayout diff` on binaries: their exports, and what those lead to.

use super::Workshop;
use crate::common::diff::{remarks, summary};
use crate::support::in_parallel;

const SAME: [&str; 0] = [];
const LIBRARY: &str = "gcc-12 -g -shared -fPIC -w -xc SOURCE";

/// Builds each side with its command, in which `SOURCE` is the file.
fn built(commands: [&str; 2], sources: [&str; 2]) -> Workshop {
    let workshop = Workshop::with(&[("old.in", sources[0]), ("new.in", sources[1])]);
    for (side, command) in ["old", "new"].into_iter().zip(commands) {
        workshop.shell(&format!("{} -o {side}", command.replace("SOURCE", &format!("{side}.in"))));
    }
    workshop
}

fn changes(workshop: &Workshop, options: &[&str]) -> Vec<String> {
    let [old, new] = ["old", "new"].map(|side| workshop.path(side).display().to_string());
    summary(&[&[&*old, &*new], options].concat(), "")
}

fn not_compared(workshop: &Workshop) -> Vec<String> {
    let [old, new] = ["old", "new"].map(|side| workshop.path(side).display().to_string());
    remarks("not_compared", &[&old, &new], "")
}

fn libraries(old: &str, new: &str) -> Vec<String> {
    changes(&built([LIBRARY; 2], [old, new]), &[])
}

#[test]
fn exports_are_compared_in_every_format() {
    let old =
        "int f(int a) { return a; } void g(void) {} int table[4]; static void own(void) {} void h(int *p) { own(); }";
    let new = "double f(double a, int b) { return a; } int table[8]; void h(long *p) {} void added(void) {}";
    let commands = [
        LIBRARY,
        "gcc-12 -gdwarf-2 -O2 -c -xc SOURCE",
        "gcc-12 -g -O2 -flto -shared -fPIC -xc SOURCE",
        "clang-22 -g -O2 -gsplit-dwarf -shared -fPIC -xc SOURCE",
        "powerpc64-linux-gnu-gcc-12 -g -nostdlib -shared -fPIC -xc SOURCE",
        "clang-22 --target=arm64-apple-macosx -g -c -xc SOURCE",
        "clang-22 --target=wasm32 -g -c -Dlong=short -xc SOURCE",
        "i686-w64-mingw32-gcc -g -c -Dlong=short -xc SOURCE",
        "x86_64-w64-mingw32-gcc -g -nostdlib -shared -Dlong=short -xc SOURCE -o dll.dll 2> /dev/null; moved() { mv dll.dll $2; }; moved",
    ];
    in_parallel(commands, |command| {
        let lines = changes(&built([command; 2], [old, new]), &[]);
        let expected = [
            "f: -: parameters 1 -> 2",
            "f: #0: type integer -> binary64",
            "g: only_old",
            "h: #1: type pointer to 32-bit integer",
            "added: only_new (compatible)",
            "table: -: bit_size 128 -> 256",
        ];
        for words in expected {
            assert!(lines.iter().any(|line| line.starts_with(words)), "{command}: {words}: {lines:#?}");
        }
        assert!(!lines.iter().any(|line| line.starts_with("own")), "{command}");
    });
}

#[test]
fn a_filter_keeps_what_matches_and_what_that_leads_to() {
    let source = |ty| {
        format!(
            "struct a {{ {ty} x; }}; struct b {{ {ty} x; }}; void png_f(struct a *p) {{}} void other(struct b *p, {ty} y) {{}} void png_same(void) {{}}"
        )
    };
    let workshop = built([LIBRARY; 2], [&source("int"), &source("long")]);
    let names = |options: &[&str]| {
        let mut names: Vec<_> =
            changes(&workshop, options).iter().map(|line| line.split(':').next().unwrap().to_owned()).collect();
        names.dedup();
        names
    };
    assert_eq!(names(&["--match", "png_*"]), ["struct a"]);
    assert_eq!(names(&["--match", "png_same", "--match", "b"]), ["struct b"]);
    assert_eq!(names(&["--match", "png_same"]), SAME);
    assert!(workshop.shell("! abilayout diff old new --match jpeg_* 2>&1").contains("selects nothing"));
}

#[test]
fn a_library_is_what_its_exports_lead_to() {
    let source = |seen, unseen| {
        format!(
            "struct far {{ {seen} x; }}; struct near {{ struct near *next; void (*visit)(struct far *); }}; void f(struct near *n) {{}}
             static struct private {{ {unseen} x; }} state; __attribute__((visibility(\"hidden\"))) void hidden({unseen} x) {{}}"
        )
    };
    assert_eq!(libraries(&source("int", "int"), &source("float", "int")), ["struct far: x: type integer -> binary32"]);
    let workshop = built([LIBRARY; 2], [&source("int", "int"), &source("int", "float")]);
    assert_eq!(changes(&workshop, &[]), SAME);
    assert_eq!(changes(&workshop, &["--all"]), ["struct private: x: type integer -> binary32"]);
}

#[test]
fn what_counts_in_a_header_counts_in_a_library() {
    let source = "typedef struct { int a; MORE } *H; enum mode { CONSTANTS }; struct s { SIGN a : 3; };
                  void f(H h, enum mode m, struct s *p) {} STORAGE int v;";
    let old = format!("{LIBRARY} -DMORE= -DCONSTANTS=OFF,ON -DSIGN=int -DSTORAGE=");
    let new = format!("{LIBRARY} '-DMORE=int b;' -DCONSTANTS=ON,OFF -DSIGN=unsigned -DSTORAGE=__thread");
    let expected = [
        "struct s: a: signed true -> false",
        "enum mode: OFF: enumerator 0 -> 1",
        "enum mode: ON: enumerator 1 -> 0",
        "f: #1[]: bit_size 32 -> 64",
        "f: #1[].b: field - -> int at 4",
        "f: #2: contents enum mode -> enum mode",
        "v: -: thread_local false -> true",
    ];
    assert_eq!(changes(&built([&old, &new], [source; 2]), &[]), expected);
}

#[test]
fn the_size_of_time_counts() {
    let (source, command) = ("#include <time.h>\nint f(struct timespec *);", "i686-linux-gnu-gcc-12 -E -xc SOURCE");
    let workshop = built([command, &format!("{command} -D_TIME_BITS=64 -D_FILE_OFFSET_BITS=64")], [source; 2]);
    assert_eq!(changes(&workshop, &["--target", "i686-linux-gnu"])[0], "struct timespec: -: bit_size 64 -> 128");
}

#[test]
fn another_compiler_or_level_changes_nothing() {
    let source = "#include <stdio.h>
        #include <stdarg.h>
        struct point { float x; double y; }; typedef struct { char tag; union { int i; long double d; }; _Bool on : 1; } box;
        enum e { A = -1, B }; extern const char *const names[]; const char *const names[] = {\"a\", \"b\"}; __thread box last;
        int twice(int a, int unused) { return 2 * a; } int same(int a, int unused) { return 2 * a; }
        struct point at(FILE *f, box b, enum e e, va_list list, int (*each)(const box *, ...)) { return (struct point){twice(e, 0)}; }
        static long own(long a) { return a; } long alias(long) __attribute__((alias(\"own\")));";
    let workshop = built([LIBRARY, "clang-22 -g -O2 -shared -fPIC -xc SOURCE"], [source; 2]);
    assert_eq!(changes(&workshop, &[]), SAME);
    assert!(!workshop.shell("abilayout diff old new 2>&1").contains("its type is not compared"));
}

#[test]
fn a_header_is_held_against_its_library() {
    let header = "struct unused { int a; }; struct s { int a; }; int f(struct s) __asm__(\"f2\"); extern long v; void gone(void);";
    let workshop = built(
        ["copy() { cp $1 $3; }; copy SOURCE", LIBRARY],
        [header, "struct s { int a; }; int f2(struct s s) {} int v;"],
    );
    assert_eq!(changes(&workshop, &[]), ["gone: only_old", "v: -: bit_size 64 -> 32"]);
}

#[test]
fn each_version_of_a_symbol_is_compared_with_its_own() {
    let versioned = |script| format!("echo '{script}' > map; {LIBRARY} -Wl,--version-script=map");
    let [first, both, second] =
        ["V1 { global: f; local: *; };", "V1 { global: f; local: *; }; V2 { f; } V1;", "V2 { global: f; local: *; };"]
            .map(versioned);
    let plain = "int f(int a) { return a; }";
    let evolved = |ty| {
        format!(
            r#"__attribute__((symver("f@V1"))) int f1({ty} a) {{ return 1; }} __attribute__((symver("f@@V2"))) int f2(double a) {{ return 2; }}"#
        )
    };
    let compare = |commands, sources| changes(&built(commands, sources), &[]);
    let (kept, broken) = (evolved("int"), evolved("long"));
    assert_eq!(compare([&first, &both], [plain, &kept]), ["f@V2: only_new (compatible)"]);
    assert_eq!(compare([&first, &both], [plain, &broken])[0], "f: #1: bit_size 32 -> 64");
    assert_eq!(compare([&both, &second], [&kept, "int f(double a) { return 2; }"]), ["f@V1: only_old"]);
    assert_eq!(compare([&first, &second], [plain; 2]), ["f: -: version V1 -> V2"]);
    assert_eq!(compare([LIBRARY, &first], [plain; 2]), ["f: -: version - -> V1 (compatible)"]);
}

#[test]
fn symbols_without_debug_information_count_and_are_named() {
    let stripped = format!("{LIBRARY} -s");
    let workshop = built(
        [&stripped; 2].map(String::as_str),
        ["int table[4]; void f() {} void g() {}", "int table[8]; void f() {}"],
    );
    assert_eq!(changes(&workshop, &["--allow-stripped"]), ["g: only_old", "table: -: bit_size 128 -> 256"]);
    let text =
        workshop.shell("abilayout diff old old --allow-stripped 2>&1; abilayout diff old old 2>&1 || echo status $?");
    assert!(text.contains("`f`: its type is not compared") && text.ends_with("accepts.\nstatus 1\n"), "{text}");

    // `-g1` gives every function the look of `void f(void)`.
    let mixed = format!("echo 'int described;' > more.c; gcc-12 -g -c more.c; {LIBRARY} -g1 -xnone more.o");
    let workshop = built([&mixed; 2].map(String::as_str), ["int f(int a) { return a; }"; 2]);
    assert!(workshop.shell("abilayout diff old new 2>&1").contains("`f`: its type is not compared"));
}

#[test]
fn classes_differ_in_their_vtables_and_in_how_they_are_copied() {
    let source = |virtuals, copy| {
        format!(
            "struct V {{ {virtuals} int own(); }}; void V::a() {{}} int V::own() {{ return 0; }} struct S {{ int a; {copy} }}; extern \"C\" void use(S) {{}}"
        )
    };
    let old = source("virtual void a(); virtual int b() = 0;", "");
    let new = source("virtual long b() = 0; virtual void a();", "S(const S &);");
    for compiler in ["g++", "clang++-22 -fstandalone-debug"] {
        let command = format!("{compiler} -g -shared -fPIC -xc++ SOURCE");
        let expected = [
            "struct V: a: vtable_slot 0 -> 1",
            "struct V: b: vtable_slot 1 -> 0",
            "struct V: b(result): bit_size 32 -> 64",
        ];
        let lines = changes(&built([&command; 2].map(String::as_str), [&old, &new]), &[]);
        assert_eq!(lines[..3], expected, "{compiler}");
        assert!(lines.last().unwrap().starts_with("use: #1: passing"), "{compiler}: {lines:#?}");
    }
}

const CPP_LIBRARY: &str = "g++ -g -shared -fPIC -xc++ SOURCE";

#[test]
fn a_class_that_both_sides_only_declare_is_named() {
    let source = |first, second| {
        format!(
            "struct I {{ virtual int {first}() = 0; virtual int {second}() = 0; }}; int f(I *i) {{ return i->a(); }}"
        )
    };
    let omitted = not_compared(&built([CPP_LIBRARY; 2], [&source("a", "b"), &source("b", "a")]));
    assert!(omitted[0].starts_with("_Z1fP1I: `struct I` is not compared"), "{omitted:?}");
    assert_eq!(not_compared(&built([LIBRARY; 2], ["struct opaque; void f(struct opaque *p) {}"; 2])), SAME);
}

#[test]
fn an_old_style_definition_takes_promoted_arguments() {
    let old = "int f(a, b) float a; char b; { return a + b; }";
    in_parallel([LIBRARY, "clang-22 -g -O2 -shared -fPIC -w -xc SOURCE"], |command| {
        let against = |new| changes(&built([command; 2], [old, new]), &[]);
        assert!(
            against("int f(float a, int b) { return a; }").contains(&"f: #1: type binary64 -> binary32".to_owned())
        );
        assert_eq!(against("int f(double a, int b) { return a; }"), SAME);
    });
}

#[test]
fn a_library_keeps_its_name() {
    let [first, second] = [1, 2].map(|number| format!("{LIBRARY} -Wl,-soname,l.so.{number}"));
    let compare = |commands| changes(&built(commands, ["int v;"; 2]), &[]);
    assert_eq!(compare([&first, &second]), ["l.so.1: -: name l.so.1 -> l.so.2"]);
    assert_eq!(compare([LIBRARY, &first]), ["l.so.1: -: name - -> l.so.1 (compatible)"]);
    assert_eq!(compare([&first, &first]), SAME);
}

#[test]
fn a_variable_may_not_become_protected() {
    let protected = format!("{LIBRARY} -fvisibility=protected");
    let workshop = built([LIBRARY, &protected], ["int v = 1; void f(void) {}"; 2]);
    assert_eq!(changes(&workshop, &[]), ["v: -: visibility default -> protected"]);
}

#[test]
fn atomics_count_where_both_sides_record_them() {
    assert_eq!(libraries("_Atomic int v;", "int v;"), ["v: -: atomic true -> false"]);
    assert_eq!(changes(&built([LIBRARY, &format!("{LIBRARY} -gdwarf-4")], ["_Atomic int v;"; 2]), &[]), SAME);
}

#[test]
fn a_declared_instance_is_known_however_its_arguments_are_spelt() {
    let source = |size| {
        format!(
            "#include <cstdarg>
            #include <map>
            template <class T, unsigned long N, short S = -1, char C = 'a'> struct Opaque;
            enum class Mode {{ A, B }}; template <Mode> struct With; template <class> struct Of;
            struct Holder {{ Opaque<const unsigned long *, {size}> *a; Opaque<std::map<long, short>, 1> *b; With<Mode::B> *c;
                Of<void (long long, unsigned short const &)> *d; Of<signed char[3]> *e; }};
            int f(Holder *holder, va_list list) {{ return !holder->a + va_arg(list, int); }}"
        )
    };
    let compilers = [CPP_LIBRARY, "clang++-22 -g -shared -fPIC -xc++ SOURCE"];
    assert_eq!(changes(&built(compilers, [&source(4); 2]), &[]), SAME);
    assert_eq!(changes(&built(compilers, [&source(4), &source(5)]), &[]).len(), 1);
}

#[test]
fn a_construction_vtable_may_come_and_go() {
    let source = "struct V { int v; }; struct L : virtual V { L(); }; struct D : L { D(); virtual void k(); };
                  void D::k() {} L::L() {} D::D() {}";
    assert_eq!(changes(&built(["clang++-22 -g -shared -fPIC -xc++ SOURCE", CPP_LIBRARY], [source; 2]), &[]), SAME);
}

#[test]
fn what_a_function_leads_to_is_compared_though_the_library_does_not_list_it() {
    let source = "#include <stdarg.h>\nenum color { R, G }; int f(enum color c, va_list list) { return c; }";
    let workshop = built(["cp SOURCE old; echo", LIBRARY], [source; 2]);
    assert_eq!((changes(&workshop, &[]), not_compared(&workshop)), (vec![], vec![]));
}

#[test]
fn instances_and_the_spelling_of_bases_do_not_set_two_builds_apart() {
    let source = "#include <memory>
                  struct Impl { unsigned long count; };
                  struct Api { virtual long f(long); std::unique_ptr<Impl> impl; };
                  long Api::f(long key) { return impl->count + key; }";
    in_parallel(["g++ -O2", "clang++-22 -O2"], |other| {
        let other = format!("{other} -g -shared -fPIC -xc++ SOURCE");
        assert_eq!(changes(&built([CPP_LIBRARY, &other], [source; 2]), &[]), SAME, "{other}");
    });
}

#[test]
fn instances_that_callers_have_too_may_come_and_go() {
    let source = "template <class T> T twice(T a) { return a + a; } inline int next() { static int n; return ++n; }
                  int f(int a) { return twice(a) + next(); }";
    let workshop = built([CPP_LIBRARY; 2], [source, "int f(int a) { return a + a; }"]);
    let gone = ["_Z4nextv", "_Z5twiceIiET_S0_", "_ZZ4nextvE1n"];
    assert_eq!(changes(&workshop, &[]), SAME);
    assert_eq!(changes(&workshop, &["--all"]), gone.map(|name| format!("{name}: only_old (compatible)")));
    assert!(not_compared(&workshop)[0].contains("extern template"));
    assert_eq!(changes(&built([CPP_LIBRARY; 2], ["int v; void g() {}", "int v;"]), &[]), ["_Z1gv: only_old"]);
    assert_eq!(libraries("int v; __attribute__((weak)) void g(void) {}", "int v;"), ["g: only_old"]);
}

#[test]
fn options_that_move_a_value_are_a_break() {
    let source =
        "typedef float v __attribute__((vector_size(32))); float f(v a) { return a[0]; } int g(int a) { return a; }";
    let avx = format!("{LIBRARY} -mavx");
    let workshop = built([LIBRARY, &avx], [source; 2]);
    assert_eq!(changes(&workshop, &[]).len(), 1);
    assert!(changes(&workshop, &[])[0].ends_with("in ymm0"));
    assert!(changes(&workshop, &["--target", "x86_64-linux-gnu"])[0].starts_with("f: -: passing known -> refused"));

    // A unit has its own options, and those of clang's are not known.
    let mixed = format!("echo 'static int more;' > more.c; gcc-12 -g -mavx -c more.c; {LIBRARY} -xnone more.o");
    assert!(changes(&built([&avx, &mixed], [source; 2]), &[])[0].starts_with("f: -: passing known -> refused"));
    let workshop = built([&avx, "clang-22 -g -mavx -shared -fPIC -xc SOURCE"], [source; 2]);
    assert_eq!(changes(&workshop, &[]), SAME);
    assert!(matches!(&not_compared(&workshop)[..], [only] if only.starts_with("f: passing is not compared")));

    for (compiler, option) in [("s390x", "-msoft-float"), ("sparc64", "-msoft-float"), ("i686", "-mno-fp-ret-in-387")] {
        let plain = format!("{compiler}-linux-gnu-gcc-12 -g -c -xc SOURCE");
        let workshop = built([&plain, &format!("{plain} {option}")], ["double f(double a) { return a; }"; 2]);
        assert!(changes(&workshop, &[])[0].starts_with("f: -: passing known -> refused"), "{compiler}");
    }
}
