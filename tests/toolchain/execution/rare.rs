//! Shapes that random signatures seldom have. Every call must be planned, and arrive whole in all directions.

use abilayout::{Compiler, VectorUnit};

use super::platform::Platform;
use super::program::Program;
use super::verdict::check;
use super::{freestanding, hosted, on_each};

fn all_arrive(platforms: Vec<Platform>, header: &str) {
    on_each(platforms, |platform| {
        let mut program = Program::new(platform.target.clone(), header);
        let outcome = platform.run(&mut program, Program::emitted, "-O1");
        let uncompiled = program.uncompiled.iter().map(|call| program.describe(call));
        let left_out = program.refused.iter().map(|refused| refused.1.clone()).chain(uncompiled);
        let left_out: String = left_out.map(|what| format!("{}: {what}\n", platform.name())).collect();
        left_out + &outcome.describe(&program, outcome.faults.keys().copied())
    });
}

fn only(mut platforms: Vec<Platform>, architectures: &[&str]) -> Vec<Platform> {
    platforms.retain(|platform| architectures.iter().any(|name| platform.machine.triple.starts_with(name)));
    assert_eq!(platforms.len(), architectures.len());
    platforms
}

fn gcc(architectures: &[&str]) -> Vec<Platform> {
    only(hosted(Compiler::Gcc), architectures)
}

fn with_avx() -> Vec<Platform> {
    let mut platforms = super::with_options();
    platforms.retain(|platform| platform.target.vector_unit() == Some(VectorUnit::Avx));
    platforms
}

fn gcc_with_sse() -> Vec<Platform> {
    only(super::with_options().into_iter().filter(|platform| platform.compiler == Compiler::Gcc).collect(), &["i686"])
}

const VECTORS: &str = "
    typedef char c1 __attribute__((vector_size(1))), c2 __attribute__((vector_size(2)));
    typedef char c4 __attribute__((vector_size(4)));
    typedef int i8 __attribute__((vector_size(8)));
    typedef long long l8 __attribute__((vector_size(8)));
    typedef float f4 __attribute__((vector_size(4))), f16 __attribute__((vector_size(16)));
    typedef float f32 __attribute__((vector_size(32)));";

/// `void NAME0(last)`, `void NAME1(filler, last)` and so on, so that `last` starts in every register and beyond.
fn in_every_position(name: &str, filler: &str, most: usize, last: &str) -> String {
    (0..=most).map(|count| format!("void {name}{count}({}{last});\n", format!("{filler}, ").repeat(count))).collect()
}

#[test]
fn a_bit_field_whose_type_reaches_into_a_real_keeps_both() {
    let header = "typedef double loose __attribute__((aligned(4)));
                  struct a { long bits : 20; loose real; } fa(struct a);
                  struct b { long bits : 20; float real; } fb(struct b);
                  struct c { loose real; long bits : 20; } fc(struct c);
                  struct __attribute__((packed)) d { long bits : 8; float real; } fd(struct d);
                  struct __attribute__((packed)) e { int bits : 8; double real; } fe(struct e);";
    let clang = only([hosted(Compiler::Clang), freestanding()].concat(), &["riscv64", "loongarch64"]);
    all_arrive([clang, gcc(&["riscv64"])].concat(), header);
}

#[test]
fn gccs_departures_from_microsoft_and_powerpc_are_followed() {
    all_arrive(gcc(&["powerpc64le"]), "struct pair { float x, y; struct { int : 0; } end; } barrier(struct pair);");
    let header = "struct wide { char c; } __attribute__((aligned(64)));
                  __attribute__((ms_abi)) void aligned(struct wide, struct wide);
                  __attribute__((ms_abi)) _Float16 half(_Float16, int, int, int, _Float16);";
    all_arrive(gcc(&["x86_64"]), header);
}

#[test]
fn gcc_minds_the_alignment_of_members_of_no_size_and_not_of_results() {
    let header = "struct odd { short a[3]; double none[0] __attribute__((packed)); } odd(struct odd, int);
                  struct __attribute__((aligned(32))) nothing {} nothing(int);";
    all_arrive(gcc(&["x86_64", "i686"]), header);
}

#[test]
fn vectors_of_one_int128_stay_in_vector_registers_on_aarch64() {
    let header = "typedef __int128 one __attribute__((vector_size(16))); struct three { one a, b, c; };
                  struct three relay(struct three, ...); typedef void relay_extra(struct three, long, struct three);";
    all_arrive(gcc(&["aarch64"]), header);
}

#[test]
fn gcc_aligns_an_argument_of_no_size() {
    let mut header = format!("{VECTORS} struct none {{ f16 lanes[0]; }}; struct three {{ int a[3]; }};");
    header += &in_every_position("words", "long", 11, "struct none, long, long");
    header += &in_every_position("split", "long", 4, "struct three, struct none, long");
    header += &in_every_position("reals", "float", 19, "struct none, long, long, long, long, struct none, long");
    all_arrive(gcc(&["i686", "aarch64", "armv7", "riscv64", "powerpc64le"]), &header);
}

#[test]
fn gcc_puts_short_values_where_sparc64_wants_them() {
    let mut header = format!(
        "{VECTORS} struct one {{ c2 a; }}; struct tail {{ int a; c2 b; }}; struct none {{}};
         c1 r0(void); c2 r1(void); c4 r2(void); f4 r3(void); _Complex char r4(void); struct tail r5(void);
         void listed(int, ...); typedef void listed_extra(c1, c2, c4, f4, _Complex char, _Complex short, c2);"
    );
    header += &in_every_position("vectors", "long", 16, "c1, c2, c4, f4");
    header += &in_every_position("others", "long", 16, "_Complex char, _Complex short, struct one, struct tail");
    header += "struct wide { f16 a; }; struct lone { f4 a; };";
    header += &in_every_position("wrapped", "long", 16, "struct wide, struct lone");
    header += &in_every_position("empty", "long", 8, "struct none, long, long");
    header += &in_every_position("late", "long", 17, "struct none, double");
    all_arrive(gcc(&["sparcv9"]), &header);
}

#[test]
fn gccs_vectors_leave_registers_unused_on_arm() {
    let mut header = format!("{VECTORS} struct two {{ f16 a, b; }};");
    header += &in_every_position("quad", "double", 8, "f16, long");
    header += &in_every_position("pair", "float", 12, "struct two, f16");
    header += "struct three { f16 a[3]; }; typedef double loose __attribute__((aligned(4)));
               struct holed { loose a[4]; union {} none; }; struct five { int a[5]; };";
    header += &in_every_position("long", "float", 7, "struct three, long, struct three, float");
    header += &in_every_position("holed", "double", 8, "struct five, struct holed, long");
    header += &in_every_position("short", "long", 9, "f4, long, float");
    all_arrive(gcc(&["armv7", "aarch64"]), &header);
}

#[test]
fn gccs_vectors_cross_calls_whose_callee_pops() {
    let header = |types: &[&str]| {
        let prototypes = ["stdcall", "fastcall"].into_iter().flat_map(|convention| {
            types.iter().zip(0..).map(move |(ty, n)| {
                format!("__attribute__(({convention})) int {convention}{n}({ty}, int, {ty}, {ty}, char, {ty}, int);\n")
            })
        });
        format!(
            "{VECTORS} struct s2 {{ c2 a; }}; struct s4 {{ c4 a; }}; struct s16 {{ f16 a; }};\n{}",
            String::from_iter(prototypes)
        )
    };
    let types =
        ["c1", "c2", "c4", "f4", "f16", "f32", "struct s2", "struct s4", "struct s16", "__float128", "i8", "l8"];
    all_arrive(gcc(&["i686"]), &header(&types));
    all_arrive(gcc_with_sse(), &header(&types[..10]));
    let one = "typedef int one __attribute__((vector_size(4))); struct held { one a; };".to_owned();
    all_arrive(gcc_with_sse(), &(one + &header(&["one", "struct held"])));
}

#[test]
fn a_flexible_array_keeps_a_struct_from_travelling_as_its_float_for_gcc() {
    let header = "struct real { float a; char rest[]; }; struct pair { _Complex float a; char rest[]; };
                  __attribute__((fastcall)) struct real fast(struct real, int, int);
                  __attribute__((regparm(3))) struct pair words(struct pair, int, int);
                  struct real relay(struct real);";
    let in_registers = |platform: Platform| platform.with_cflags(&["-freg-struct-return"]);
    all_arrive([gcc(&["i686"]), gcc(&["i686"]).into_iter().map(in_registers).collect()].concat(), header);
}

#[test]
fn a_record_of_no_size_aligns_the_stack_only_where_gcc_has_no_register_for_it() {
    let mut header = "struct none { __float128 a[0]; }; struct asked {} __attribute__((aligned(16)));".to_owned();
    for (n, convention) in ["cdecl", "stdcall", "regparm(1)", "fastcall", "thiscall"].iter().enumerate() {
        let calls = in_every_position(&format!("last{n}_"), "float", 4, "struct asked, struct none")
            + &in_every_position(&format!("early{n}_"), "float", 4, "struct none, int, int, int, __float128");
        header += &calls.replace(");", &format!(") __attribute__(({convention}));"));
    }
    all_arrive(gcc(&["i686"]), &header);
}

#[test]
fn a_long_double_is_aligned_on_the_stack_under_clangs_align_double() {
    let with_flag = |platform: Platform| platform.with_cflags(&["-malign-double"]);
    let header = "struct held { long double a; };".to_owned()
        + &in_every_position("real", "long", 8, "long double, long, struct held, long, _Complex long double, long");
    all_arrive(only(hosted(Compiler::Clang), &["x86_64"]).into_iter().map(with_flag).collect(), &header);
}

#[test]
fn a_struct_of_an_mmx_vector_leaves_the_general_registers_free_for_gcc() {
    let mut header = String::new();
    for (n, lane) in ["char", "int", "long long", "_Float16", "float", "double"].iter().enumerate() {
        header += &format!("typedef {lane} v{n} __attribute__((vector_size(8)));");
        for (m, wrapper) in ["struct { V a; }", "struct { struct { V a[1]; } b; }", "union { V a; }"].iter().enumerate()
        {
            header += &format!(
                "typedef {} t{n}{m};
                 __attribute__((fastcall)) void fast{n}{m}(t{n}{m}, int, int);
                 __attribute__((regparm(3))) void regparm{n}{m}(t{n}{m}, int, int);\n",
                wrapper.replace('V', &format!("v{n}"))
            );
        }
    }
    all_arrive(gcc_with_sse(), &header);
}

#[test]
fn sparc64_starts_named_vectors_and_wide_integers_in_even_slots() {
    let header = format!(
        "{VECTORS} struct wide {{ __int128 i; }}; void a(long, c4, ...); void b(long, __int128, ...); void c(long, i8, long);
         typedef void a_extra(long, long, struct wide), b_extra(long, long, struct wide);"
    );
    let sparc = only(hosted(Compiler::Clang), &["sparcv9"]).remove(0);
    let with_llvm =
        |version| Platform { target: sparc.target.clone().with_llvm_version(version).unwrap(), ..sparc.clone() };
    on_each([19, 22].map(with_llvm).into(), |platform| check(platform, &header, "-O1"));
}

#[test]
fn powerpc32_aligns_a_variadic_vector_on_the_stack() {
    let header = format!(
        "{VECTORS} void a(long, long, long, long, long, long, long, long, ...); typedef void a_extra(long, i8, long, i8);"
    );
    all_arrive(only(hosted(Compiler::Clang), &["powerpc-"]), &header);
}

#[test]
fn powerpc32_gives_no_register_to_the_unused_lane_of_a_variadic_vector() {
    let header = "typedef long long three __attribute__((ext_vector_type(3)));
                  void a(long, long, ...); typedef void a_extra(three);";
    all_arrive(only(hosted(Compiler::Clang), &["powerpc-"]), header);
}

/// Clang's own caller can split such an argument, so only the glue's two halves are compared.
#[test]
fn powerpc32_finds_a_variadic_vector_after_a_named_one() {
    let mut header = format!(
        "{VECTORS} typedef int i4 __attribute__((vector_size(4))), i16 __attribute__((vector_size(16)));
         typedef int i12 __attribute__((ext_vector_type(3))); typedef long long l16 __attribute__((vector_size(16)));"
    );
    for named in ["i4", "i8", "i12", "i16", "l8", "l16", "c2", "f16"] {
        for (before, after) in (0..3).flat_map(|before| (0..5).map(move |after| (before, after))) {
            let name = format!("after_{named}_{before}_{after}");
            let (before, after) = ("int, ".repeat(before), "int, ".repeat(after));
            header += &format!("void {name}({before}{named}, ...); typedef void {name}_extra({after}l16, int);\n");
        }
    }
    on_each(only(hosted(Compiler::Clang), &["powerpc-"]), |platform| check(platform, &header, "-O1"));
}

#[test]
fn gcc_aligns_a_packed_record_as_its_bit_fields_type_on_arm() {
    let header = |wide: &str, most: usize| {
        let records = format!(
            "struct __attribute__((packed)) two {{ {wide} bits : 40; float real; }}; struct outer {{ struct two in; }};
             union __attribute__((packed)) one {{ {wide} bits : 8; }};
             void listed(int, ...); typedef void listed_extra(struct two, long, struct two, struct two, long, struct two);"
        );
        records
            + &in_every_position("two", "long", 10, "struct two, long, struct outer, long")
            + &in_every_position("one", "long", most, "union one, long")
    };
    all_arrive(gcc(&["armv7"]), &header("long long", 6));
    all_arrive(gcc(&["aarch64"]), &header("__int128", 10));
}

#[test]
fn an_array_of_no_size_changes_how_gcc_holds_a_record() {
    let header = format!(
        "{VECTORS} struct a {{ void *none[0]; f16 lanes; }} a(struct a); struct b {{ void *none[0]; __float128 real; }} b(struct b);
         struct c {{ void *none[0]; double real; }} c(struct c); struct d {{ void *none[0]; long double real; }} d(struct d);"
    );
    all_arrive(gcc(&["powerpc64le"]), &header);
    let open = "struct open { float real; void *rest[]; };".to_owned();
    all_arrive(gcc(&["sparcv9"]), &(open + &in_every_position("open", "long", 7, "struct open")));
}

#[test]
fn aarch64_keeps_all_of_an_odd_homogeneous_aggregate() {
    let header = "struct one { float real; }; struct two { _Float16 a, b; };
                  void listed(double, double, double, double, double, double, double, ...);
                  typedef void listed_extra(struct one, struct one, struct two, _Complex _Float16, struct one);";
    all_arrive(only(freestanding(), &["aarch64_be"]), header);
    let header = "typedef short three __attribute__((ext_vector_type(3))); typedef long long one __attribute__((vector_size(8)));
                  union both { one a; three b[2]; } both(void);";
    on_each(only(freestanding(), &["aarch64_be", "aarch64-pc-windows"]), |platform| check(platform, header, "-O1"));
}

#[test]
fn gcc_treats_vectors_of_one_lane_apart() {
    let header =
        "typedef __int128 one __attribute__((vector_size(16))); struct s { void *none[0]; one lane; } f(void);";
    all_arrive(gcc(&["powerpc64le"]), header);
    let function = |(lane, size), n| {
        format!(
            "typedef {lane} v{n} __attribute__((vector_size({size}))); __attribute__((ms_abi)) v{n} f{n}(v{n}, int);\n"
        )
    };
    let lanes = [("_Float16", 2), ("float", 4), ("double", 8), ("__float128", 16), ("long", 8)];
    all_arrive(gcc(&["x86_64"]), &String::from_iter(lanes.into_iter().zip(0..).map(|(lane, n)| function(lane, n))));
}

#[test]
fn gcc_has_other_places_for_one_wide_lane() {
    all_arrive(gcc(&["i686"]), "typedef long long one __attribute__((vector_size(8))); one f(int, one);");
    let header = "typedef __float128 quad __attribute__((vector_size(16))); quad f(int);
                  struct a { quad lane; } a(int, struct a); struct b { struct { int : 0; } gap; quad lane; } b(int, struct b);
                  typedef __int128 one __attribute__((vector_size(16))); struct c { one lane[1]; } c(struct c, float);";
    all_arrive(gcc(&["x86_64", "powerpc64le"]), header);
}

#[test]
fn variadic_unions_are_found_where_they_were_put() {
    let header = "union __attribute__((aligned(8))) loose { float a, b; };
                  union __attribute__((transparent_union)) clear { short a; unsigned short b; };
                  void listed(long, long, long, long, long, long, long, long, ...);
                  typedef void listed_extra(union loose, int, union clear, int);";
    on_each(only([hosted(Compiler::Clang), freestanding()].concat(), &["i686-unknown", "aarch64_be"]), |platform| {
        check(platform, header, "-O1")
    });
}

#[test]
fn gcc_counts_a_zero_width_bit_field_in_a_union() {
    let header = "union a { double real; int : 0; } a(union a); union b { float real[2]; struct { int : 0; } gap; } b(union b);
                  struct c { double real; union { int : 0; } gap; } c(struct c); struct d { float x, y; int : 0; } d(struct d);";
    all_arrive(gcc(&["armv7", "aarch64", "powerpc64le"]), header);
    let header = "typedef union { int : 0; } gap; struct a { float x; gap g; } a(struct a); struct b { double x; gap g; } b(struct b);
                  struct c { _Float16 x; gap g; } c(struct c); struct d { double x; float y; gap g[2]; float z; } d(struct d);";
    all_arrive(gcc(&["x86_64"]), header);
}

#[test]
fn gcc_12_has_other_registers_for_bfloats() {
    let mut header = "struct one { __bf16 a; } r1(void); struct two { __bf16 a, b; } r2(void); struct three { __bf16 a[3]; } r3(void);".to_owned();
    header += &in_every_position("pair", "float", 17, "struct two, struct one, struct three, long");
    header += "void hole(float, double, struct two, double);";
    on_each(gcc(&["armv7", "aarch64"]), |platform| check(platform, &header, "-O1"));
}

#[test]
fn an_atomic_real_has_a_register_that_clang_does_not_count() {
    let mut header = "struct mixed { float a; int b; }; struct real { double a; };".to_owned();
    header += &in_every_position("words", "long", 8, "_Atomic float, struct mixed, long");
    header += &in_every_position("reals", "double", 8, "_Atomic double, double, struct real, long");
    on_each(only([hosted(Compiler::Clang), freestanding()].concat(), &["riscv64", "loongarch64"]), |platform| {
        check(platform, &header, "-O1")
    });
}

#[test]
fn gcc_lets_an_attribute_choose_who_pops_on_i386() {
    let header =
        "struct s { int a[3]; }; __attribute__((ms_abi)) struct s f(int); __attribute__((sysv_abi)) struct s g(int);";
    on_each(gcc(&["i686"]), |platform| check(platform, header, "-O1"));
}

#[test]
fn powerpc64_runs_out_of_floating_point_registers_within_a_value() {
    let mut header =
        "struct floats { float a[8]; }; struct three { float a[3]; }; struct longs { long double a[2]; };".to_owned();
    header += &in_every_position("packed", "float", 6, "struct floats, struct three, struct three, float, long");
    header += &in_every_position("wide", "double", 13, "long double, struct longs, _Complex float, long");
    all_arrive([gcc(&["powerpc64le"]), only(hosted(Compiler::Clang), &["powerpc64le"])].concat(), &header);
}

#[test]
fn clang_returns_no_x87_number_in_a_register_on_windows() {
    let header = "struct one { long double a; }; struct two { long long a, b; };
                  __attribute__((sysv_abi)) long double a(int), b(int, int, int, int, struct two, int);
                  __attribute__((sysv_abi)) _Complex long double c(int); __attribute__((sysv_abi)) struct one d(int);";
    all_arrive(only(freestanding(), &["x86_64-pc-windows-gnu"]), header);
}

#[test]
fn sparc64_counts_the_pointer_that_llvm_adds_for_a_vector_result() {
    let header = "typedef char bytes __attribute__((vector_size(8))); struct wide { __int128 a; };
                  bytes f(long, ...); typedef void f_extra(struct wide, long, struct wide);";
    on_each(only(hosted(Compiler::Clang), &["sparcv9"]), |platform| check(platform, header, "-O1"));
}

#[test]
fn gccs_va_arg_finds_a_register_for_an_empty_record_on_x86_64() {
    let header = "struct bits { int : 3; }; void f(long, ...);
                  typedef void f_extra(struct bits, long, long, long, long, struct bits, long);";
    all_arrive(gcc(&["x86_64"]), header);
}

#[test]
fn gcc_keeps_a_record_of_one_aligned_slot_whole_on_sparc64() {
    let header = "struct __attribute__((aligned(8))) a { int i; float f; } a(struct a); struct b { long i : 32; float f; } b(struct b);
                  struct __attribute__((aligned(8))) c { float f; int i; } c(struct c);";
    all_arrive(gcc(&["sparcv9"]), header);
}

#[test]
fn gcc_holds_a_struct_as_its_complex_value_or_vector_on_aarch64() {
    let mut header = VECTORS.to_owned();
    for (ty, n) in ["_Complex float", "_Complex long double", "i8", "l8", "f16", "f4", "double"].iter().zip(0..) {
        header += &format!("struct s{n} {{ {ty} a; int none[0]; }} relay{n}(struct s{n}, long, double);");
    }
    all_arrive(gcc(&["aarch64", "armv7"]), &header);
}

#[test]
fn wide_vectors_keep_their_places_and_alignment_with_avx() {
    let header = format!(
        "{VECTORS} struct one {{ f32 a; }}; f32 named(f32, struct one, double, ...); typedef void named_extra(double, f32);
         typedef __int128 two __attribute__((vector_size(32))); __attribute__((ms_abi)) two result(struct one);
         __attribute__((ms_abi)) void listed(long, ...); typedef void listed_extra(struct one);"
    );
    on_each(with_avx(), |platform| check(platform, &header, "-O1"));
}

#[test]
fn only_clang_extends_a_transparent_union_that_comes_back_on_riscv() {
    let header = "union __attribute__((transparent_union)) narrow { short a; } f(union narrow);";
    all_arrive([gcc(&["riscv64"]), only(hosted(Compiler::Clang), &["riscv64"])].concat(), header);
}

#[test]
fn windows_on_arm64_does_not_align_one_variadic_word() {
    let header = format!(
        "{VECTORS} struct none {{ f16 lanes[0]; }}; void f(long, ...);
         typedef void f_extra(struct none, long, long, long, long, long, long, long, struct none, long);"
    );
    on_each(only(freestanding(), &["aarch64-pc-windows"]), |platform| check(platform, &header, "-O1"));
}

#[test]
fn only_clang_keeps_a_union_of_a_wide_vector_and_an_array_in_a_register() {
    let header = format!(
        "{VECTORS} union a {{ f32 v; float f[8]; }} a(union a); union b {{ f16 v, w[2]; }} b(union b);
         union c {{ f32 v; struct {{ float f[8]; }} s; }} c(union c); struct d {{ float f[8]; }} d(struct d);"
    );
    all_arrive(with_avx(), &header);
}

#[test]
fn gcc_wants_a_whole_bit_field_aligned_on_x86_64() {
    let header = "struct unnamed { long long : 64; }; struct named { int bits : 32; }; struct odd { int bits : 24; };
                  struct a { float x; struct unnamed none[0]; } a(struct a); struct b { char x; struct unnamed y; } b(struct b);
                  struct __attribute__((packed)) c { char x; struct named y; } c(struct c);
                  struct __attribute__((packed)) d { char x; struct odd y; } d(struct d);
                  struct e { char x; struct __attribute__((packed)) { int bits : 32; } y; } e(struct e);";
    all_arrive(gcc(&["x86_64"]), header);
}

#[test]
fn an_element_that_is_not_there_can_reach_a_third_eightbyte_under_gcc() {
    let header =
        "struct wide { char c[10]; }; struct a { float a; float b[0][4]; }; struct b { float a; float b[0][3]; };
        struct c { char a[7]; struct wide b[0]; }; struct d { char a[6]; struct wide b[0]; };
        struct e { long a; float b[0][4]; }; struct f { long a; int b; float c[0][4]; };
        struct a fa(struct a); struct b fb(struct b); struct c fc(struct c);
        struct d fd(struct d); struct e fe(struct e); struct f ff(struct f);";
    all_arrive(gcc(&["x86_64"]), header);
}

#[test]
fn aligned_floats_keep_their_place_on_arms_stack() {
    let types =
        "struct pair { float x __attribute__((aligned(8))), y; }; struct four { _Alignas(16) float lanes[4]; };";
    let calls = ["pair", "four"].map(|name| in_every_position(name, "float", 19, &format!("struct {name}, float")));
    let is_arm = |platform: &Platform| ["arm", "thumb"].iter().any(|it| platform.machine.triple.starts_with(it));
    let platforms = [hosted(Compiler::Gcc), hosted(Compiler::Clang), freestanding()].concat();
    all_arrive(platforms.into_iter().filter(is_arm).collect(), &format!("{types}\n{}", calls.concat()));
}

#[test]
fn a_member_that_gcc_holds_in_memory_leaves_a_double_its_register_on_sparc64() {
    let types = "struct __attribute__((aligned(16))) once { struct { float a[2]; } b[1]; double c; };
        struct __attribute__((aligned(16))) odd { struct { char a[3], b[5]; } c; double d; };\n";
    let calls = ["once", "odd"].map(|name| in_every_position(name, "long", 8, &format!("struct {name}")));
    all_arrive(gcc(&["sparcv9"]), &[types, &calls.concat()].concat());
}

#[test]
fn an_odd_bit_int_takes_a_word_of_apples_stack() {
    let fillers = "long, ".repeat(8);
    let header = format!("void f({fillers} char, _BitInt(7), char, unsigned _BitInt(12), char, _BitInt(8), char);");
    all_arrive(only(freestanding(), &["arm64-apple"]), &header);
}

#[test]
fn a_union_of_vectors_that_use_the_same_lanes_is_clangs_on_arm() {
    let header = "typedef char five __attribute__((ext_vector_type(5)));
        union u { five one; struct { five a; } two[2]; }; union u f(union u, float);";
    all_arrive(only(hosted(Compiler::Clang), &["armv7"]), header);
}

#[test]
fn a_packed_quadword_is_in_its_place_on_aarch64s_stack_without_optimising() {
    let types = format!(
        "{VECTORS} struct __attribute__((packed)) real {{ long double a; }};
        struct __attribute__((packed)) vector {{ f16 a; }};\n"
    );
    let calls = ["real", "vector"].map(|name| in_every_position(name, "double", 10, &format!("struct {name}, float")));
    let platforms = [gcc(&["aarch64-"]), only(hosted(Compiler::Clang), &["aarch64-"])].concat();
    on_each(platforms, |platform| check(platform, &[types.clone(), calls.concat()].concat(), "-O0"));
}

#[test]
fn gcc_keeps_an_aligned_record_of_two_slots_whole_past_sparc64s_sixth() {
    let types =
        "struct __attribute__((aligned(16))) pair { long a; double b; }; struct lone { _Alignas(16) float a; };\n";
    let calls = ["pair", "lone"].map(|name| in_every_position(name, "long", 8, &format!("struct {name}")));
    all_arrive(gcc(&["sparcv9"]), &[types, &calls.concat()].concat());
}

#[test]
fn gcc_aligns_memory_for_an_empty_record_only_to_16_on_sparc64() {
    let mut header =
        "struct __attribute__((aligned(16))) some {}; struct __attribute__((aligned(32))) more {};".to_owned();
    header += &in_every_position("some", "long", 18, "struct some, long");
    header += &in_every_position("more", "long", 18, "struct more, long");
    on_each(gcc(&["sparcv9"]), |platform| check(platform, &header, "-O1"));
}

#[test]
fn a_misaligned_double_gives_gcc_no_mode_for_the_struct_around_it() {
    let mut header = "typedef double loose __attribute__((aligned(4))); struct one { loose a; };
                      struct outer { struct one a; double none[0]; } outer(void); struct late { int a; loose b; } late(struct late);
                      typedef int bytes __attribute__((aligned(1)));
                      struct unpacked { double a; bytes b __attribute__((packed)); } unpacked(struct unpacked);"
        .to_owned();
    header += &in_every_position("wrapped", "long", 7, "struct outer, struct one, double");
    on_each(gcc(&["riscv64", "sparcv9"]), |platform| check(platform, &header, "-O1"));
}

#[test]
fn an_empty_record_past_powerpc64s_registers_brings_the_save_area() {
    let header = "struct none {}; struct __attribute__((aligned(16))) wide {};\n".to_owned()
        + &in_every_position("f", "long", 9, "struct none")
        + &in_every_position("g", "long", 9, "struct wide");
    all_arrive([gcc(&["powerpc64le"]), only(hosted(Compiler::Clang), &["powerpc64le"])].concat(), &header);
}
