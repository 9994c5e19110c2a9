//! Our predefined macros and standard headers against the compilers' and the C libraries'. Each macro that either side
//! has is the same on both, or a text that tests it is refused.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Write;
use std::process::Command;
use std::sync::Mutex;

use abilayout::{Compiler, FloatAbi, Preprocessor, Target, VectorUnit};

use crate::common::{X86_64, attempt, gcc_of_version, run, target};
use crate::gcc_layouts::{GCCS, all_gccs, gcc_command, gcc_target};
use crate::support::{MACHINES, all_triples, clang_for, in_parallel};
use crate::versions::newer_gccs;

const UNKNOWN: &str = "__abilayout_unknown";
const UNCERTAIN: &str = "__abilayout_uncertain";

const HEADERS: &str = "float.h iso646.h limits.h stdalign.h stdarg.h stdbool.h stddef.h stdint.h";

const TYPES: &str = "int8_t uint16_t int32_t uint32_t int64_t uint64_t int_least8_t uint_least16_t int_least32_t \
    uint_least64_t int_fast8_t uint_fast16_t int_fast32_t uint_fast64_t intptr_t uintptr_t intmax_t uintmax_t size_t \
    ptrdiff_t wchar_t va_list max_align_t";

/// Those whose macros differ from those of the listed triple with the same ABI.
const OTHER_TRIPLES: &str = "i386-linux-gnu i586-pc-windows-msvc armv4t-none-eabi armv5te-linux-gnueabi armv6-linux-gnueabihf \
    armv6k-linux-musleabi thumbv7-linux-androideabi thumbv7m-none-eabi thumbv8m.main-none-eabihf armv8-linux-gnueabihf \
    riscv32i-none-elf riscv32imafc-none-elf riscv64gc-none-elf loongarch64-linux-gnusf loongarch64-linux-gnuf32 \
    loongarch64-linux-muslsf aarch64-linux-android21 arm64-apple-ios14.0-macabi arm64-apple-ios-simulator x86_64-apple-darwin \
    x86_64-apple-tvos-simulator arm64-apple-watchos-simulator arm64-apple-xros-simulator x86_64-apple-watchos-simulator \
    arm64e-apple-macosx i386-apple-darwin powerpc64-ibm-aix7.2 x86_64-unknown-illumos armv6-unknown-netbsd-eabihf \
    riscv32emc-none-elf wasm32-wasip1 wasm32-wasip2";

const FLAGS: &[(&str, &str)] = &[
    ("x86_64-unknown-linux-gnu", "-O2 -std=c11 -pthread -march=haswell -funsigned-char"),
    ("x86_64-unknown-linux-gnu", "-Os -std=gnu2x -msse4.2 -fshort-wchar -mlong-double-64 -ffast-math"),
    ("x86_64-unknown-linux-gnu", "-ansi -ffreestanding -march=skylake-avx512 -fsanitize=address -fopenmp"),
    ("i686-unknown-linux-gnu", "-std=gnu99 -fgnu89-inline -march=pentium4 -mlong-double-128 -malign-double"),
    ("x86_64-pc-windows-gnu", "-std=c99 -municode -mthreads"),
    ("i686-pc-windows-gnu", "-fms-extensions"),
    ("aarch64-unknown-linux-gnu", "-march=armv9-a -fsigned-char"),
    ("armv7-unknown-linux-gnueabihf", "-mthumb -mfpu=neon -fshort-enums"),
    ("armv7-unknown-linux-gnueabi", "-mfloat-abi=softfp -mfpu=vfpv3"),
    ("armv7-unknown-linux-gnueabi", "-march=armv6kz"),
    ("armv7a-unknown-none-eabi", "-mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16"),
    ("armv7a-unknown-none-eabi", "-mcpu=cortex-m3 -mthumb -ffreestanding"),
    ("armv7a-unknown-none-eabi", "-mcpu=cortex-m23 -mthumb"),
    ("armv7a-unknown-none-eabi", "-mcpu=cortex-m33 -mthumb"),
    ("armv7a-unknown-none-eabi", "-mcpu=cortex-m55 -mthumb"),
    ("armv7a-unknown-none-eabi", "-mcpu=arm7tdmi"),
    ("armv7a-unknown-none-eabi", "-mcpu=cortex-r52"),
    ("armv7a-unknown-none-eabi", "-mcpu=cortex-a53"),
    ("riscv32-unknown-none-elf", "-march=rv32imafc -mabi=ilp32f"),
    ("powerpc64le-unknown-linux-gnu", "-mabi=ieeelongdouble -std=c17"),
    ("powerpc-unknown-linux-gnu", "-mlong-double-64 -std=c17"),
    ("s390x-unknown-linux-gnu", "-march=z14"),
];

/// A target, and the compiler that it follows.
struct Pair {
    triple: &'static str,
    target: Target,
    /// A target that names no version must be right for each.
    gcc_version: u32,
    names_version: bool,
}

impl Pair {
    fn has_c23_by_default(&self) -> bool {
        self.gcc_version >= 15 && self.names_version
    }

    fn command(&self) -> Command {
        let is_gcc = self.target.compiler() == Compiler::Gcc;
        let mut command = if is_gcc { gcc_command(self.triple, self.gcc_version) } else { clang_for(&self.target) };
        command.args(self.has_c23_by_default().then_some("-std=gnu2x"));
        command.args(if is_gcc { self.target.gcc_flags() } else { self.target.clang_flags() }).args(["-x", "c"]);
        command.args((self.target.compiler() == Compiler::Msvc).then_some("-U__clang__"));
        // Debian has each cross C library in a folder of its own.
        let headers =
            MACHINES.iter().find(|machine| machine.triple == self.triple && machine.qemu.is_some() && !is_gcc);
        command.args(
            headers
                .iter()
                .flat_map(|machine| ["-nostdlibinc".to_owned(), format!("-idirafter/usr/{}/include", machine.gnu)]),
        );
        command
    }

    fn name(&self) -> String {
        format!("{} for {} {}", self.target.compiler_name(), self.target.triple(), self.target.cflags())
    }
}

pub fn has_known_macros(target: &Target) -> bool {
    own_output(target, "#if __SIZEOF_INT__\n#endif").is_ok()
}

/// Of a target whose macros are not known, clang alone shows that each is refused.
fn pairs(triple: &'static str) -> impl Iterator<Item = Pair> {
    let follow = |compiler| target(triple).with_compiler(compiler).ok();
    let gcc = follow(Compiler::Gcc).filter(|_| GCCS.iter().any(|row| row.0 == triple)).filter(has_known_macros);
    let targets = [follow(Compiler::Clang), follow(Compiler::Msvc), gcc.map(|_| gcc_target(triple))];
    targets.into_iter().flatten().map(move |target| Pair { triple, target, gcc_version: 12, names_version: true })
}

/// One version of GCC, for the target that names it and for the one that names none.
fn gcc_pairs(triple: &'static str, gcc_version: u32) -> [Pair; 2] {
    let targets =
        [(gcc_of_version(triple, gcc_version), true), (target(triple).with_compiler(Compiler::Gcc).unwrap(), false)];
    targets.map(|(target, names_version)| Pair { triple, target, gcc_version, names_version })
}

/// The versions that CI has, beside Debian 12's.
fn newest_pairs() -> impl Iterator<Item = Pair> {
    let clangs =
        pairs(X86_64).take(1).map(|pair| Pair { target: pair.target.with_compiler_version(23).unwrap(), ..pair });
    gcc_pairs(X86_64, 16).into_iter().chain(gcc_pairs(X86_64, 12).into_iter().skip(1)).chain(clangs)
}

fn changed(triple: &'static str, change: impl Fn(Target) -> abilayout::Result<Target>) -> impl Iterator<Item = Pair> {
    pairs(triple).map(move |pair| Pair { target: change(pair.target).unwrap(), ..pair })
}

/// Each macro's name, with what follows that.
fn macros(output: &str) -> BTreeMap<&str, &str> {
    let mut macros = BTreeMap::new();
    for line in output.lines() {
        if let Some(rest) = line.strip_prefix("#define ") {
            let (name, body) = rest.split_at(rest.find([' ', '(']).unwrap_or(rest.len()));
            macros.insert(name, body);
        } else if let Some(name) = line.strip_prefix("#undef ") {
            macros.remove(name);
        }
    }
    macros
}

fn own_output(target: &Target, text: &str) -> abilayout::Result<String> {
    Preprocessor::default().own_output(target, text, "test.h")
}

/// C that the compiler accepts only if its `name` is our `body`.
fn assertion(name: &str, body: &str, ours: &str) -> Option<String> {
    let used = if body.starts_with('(') { format!("{name}(1)") } else { name.to_owned() };
    let same_type = format!("__builtin_types_compatible_p(__typeof__({used}), __typeof__({ours}))");
    let condition = match body.trim().strip_prefix(UNKNOWN).map(|bounds| bounds.trim().split_once(' ')) {
        Some(Some((least, greatest))) => format!("{name} >= {least} && {name} <= {greatest}"),
        Some(None) => return None,
        None if name.ends_with("_TYPE__") => same_type,
        None => format!("{same_type} && {used} == ({ours})"),
    };
    Some(format!("__extension__ _Static_assert({condition}, \"{name}\");\n"))
}

/// Returns what differs after `prelude`. A name in `refused` was tried before on the same system.
fn differences(pair: &Pair, prelude: &str, refused: &Mutex<HashSet<String>>) -> Vec<String> {
    let (real, own) =
        (run(pair.command().args(["-dM", "-E", "-"]), prelude), own_output(&pair.target, prelude).unwrap());
    let (real, own, mut found) = (macros(&real), macros(&own), Vec::new());
    let system = if prelude.is_empty() { &pair.triple[..2] } else { pair.triple.split_once('-').unwrap().1 };
    let system = if has_known_macros(&pair.target) { system } else { "unknown" };
    for (name, body) in real.iter().filter(|(name, body)| !own.contains_key(*name) && body.trim() != **name) {
        // This is the most trusting of our answers.
        let test = format!("{prelude};\n#ifndef {name}\n#define {name}\n#endif");
        if refused.lock().unwrap().insert(format!("{system} {name}")) && own_output(&pair.target, &test).is_ok() {
            found.push(format!("{name}{body} is taken for undefined"));
        }
    }
    let unspaced = |text: &str| text.replace(' ', "");
    let (mut program, mut to_compare) = (prelude.to_owned(), Vec::new());
    for (&name, &body) in own.iter().filter(|(_, body)| body.trim() != UNCERTAIN) {
        // `-dM` leaves out the built-in ones. Those for `#embed` we have with every compiler.
        if !name.starts_with("__STDC_EMBED_") && !real.contains_key(name) {
            writeln!(program, "#ifndef {name}\n#error {name} is not defined\n#endif").unwrap();
        }
        let is_value = !name.starts_with("va_") && !matches!(name, "offsetof" | "__declspec" | "NULL" | "unreachable");
        if is_value && real.get(name).is_some_and(|real| unspaced(real) != unspaced(body)) {
            to_compare.push((name, body));
        }
    }
    let probe = |&(name, body): &(&str, &str)| match body {
        _ if body.contains(UNKNOWN) => "@ 0 @\n".to_owned(),
        _ => format!("@ {name}{} @\n", if body.starts_with('(') { "(1)" } else { "" }),
    };
    let probes =
        own_output(&pair.target, &(prelude.to_owned() + &to_compare.iter().map(probe).collect::<String>())).unwrap();
    for ((name, body), ours) in to_compare.iter().zip(probes.split('@').skip(1).step_by(2)) {
        program.extend(assertion(name, body, ours));
    }
    if prelude.contains("stddef.h") {
        for ty in TYPES.split(' ').filter(|ty| !own.contains_key(ty) && prelude.contains("stdint.h")) {
            program += &type_assertion(&probes, ty);
        }
    }
    let output = attempt(pair.command().args(["-fsyntax-only", "-"]), program);
    let complaints = String::from_utf8_lossy(&output.stderr);
    found.extend(complaints.lines().filter(|line| line.contains("error:")).map(str::to_owned));
    assert!(output.status.success() || !found.is_empty(), "{complaints}");
    found
}

/// Declares our typedef of `ty` under another name, and compares the two.
fn type_assertion(output: &str, ty: &str) -> String {
    let is_it = |line: &&str| {
        line.contains("typedef")
            && line.replace(' ', "").ends_with(&format!("{ty};"))
            && line.contains(&format!(" {ty}"))
    };
    let Some(line) = output.lines().find(is_it) else {
        return format!("#if __STDC_VERSION__ > 201100\n#error no {ty}\n#endif\n");
    };
    let condition = match ty {
        "max_align_t" => format!("sizeof({ty}) == sizeof(our_{ty}) && __alignof__({ty}) == __alignof__(our_{ty})"),
        _ => format!("__builtin_types_compatible_p({ty}, our_{ty})"),
    };
    format!(
        "{}\n__extension__ _Static_assert({condition}, \"{ty}\");\n",
        line.replace(&format!(" {ty}"), &format!(" our_{ty}"))
    )
}

fn check(cases: impl IntoIterator<Item = (Pair, String)>) {
    let (refused, report) = (Mutex::default(), Mutex::new(String::new()));
    in_parallel(cases, |(pair, prelude)| {
        for difference in differences(&pair, &prelude, &refused) {
            writeln!(report.lock().unwrap(), "{}: {difference}", pair.name()).unwrap();
        }
    });
    let report = report.into_inner().unwrap();
    assert!(report.is_empty(), "\n{report}");
}

#[test]
fn predefined_macros_are_the_compilers() {
    // That unknown macros are refused is the same on every system, so the principal targets show it.
    let is_worth_asking = |triple: &&str| Target::PRINCIPAL.contains(triple) || has_known_macros(&target(triple));
    let mut all: Vec<_> =
        all_triples().filter(is_worth_asking).chain(OTHER_TRIPLES.split(' ')).flat_map(pairs).collect();
    all.extend(newest_pairs());
    for &(triple, flags) in FLAGS {
        all.extend(changed(triple, |target| target.with_cflags(flags)));
    }
    for unit in [VectorUnit::Sse2, VectorUnit::Avx, VectorUnit::Avx512] {
        all.extend(changed("i686-unknown-linux-gnu", |target| target.with_vector_unit(unit)));
    }
    for triple in ["riscv64-unknown-linux-gnu", "loongarch64-unknown-linux-gnu"] {
        for abi in [FloatAbi::Soft, FloatAbi::Single] {
            all.extend(changed(triple, |target| target.with_float_abi(abi)));
        }
    }
    check(all.into_iter().map(|pair| (pair, String::new())));
}

#[test]
#[ignore = "needs scripts/newer-compilers"]
fn predefined_macros_are_those_of_every_version() {
    let triple_of = |gcc: &Target| all_gccs().find(|row| target(row.0).name() == gcc.name()).unwrap().0;
    let gccs = newer_gccs().into_iter().filter(has_known_macros);
    let gccs = gccs.flat_map(|target| gcc_pairs(triple_of(&target), target.compiler_version().unwrap()));
    let clangs = all_triples().flat_map(|triple| pairs(triple).take(1));
    let all: Vec<_> = gccs
        .chain(clangs.map(|pair| Pair { target: pair.target.with_compiler_version(23).unwrap(), ..pair }))
        .collect();
    check(all.into_iter().map(|pair| (pair, String::new())));
}

#[test]
fn standard_headers_are_the_platforms() {
    let includes = |names: &str| names.split(' ').map(|name| format!("#include <{name}>\n")).collect::<String>();
    let hosted = MACHINES.iter().map(|machine| machine.triple).chain(["x86_64-pc-windows-gnu", "i686-pc-windows-gnu"]);
    let bare = all_triples().filter(|triple| triple.contains("-none-") || triple.ends_with("unknown-unknown"));
    let bare = bare.filter(|triple| has_known_macros(&target(triple)));
    let mut all: Vec<_> = hosted.flat_map(pairs).collect();
    all.extend(bare.flat_map(|triple| changed(triple, |target| target.with_cflags("-ffreestanding"))));
    for flags in ["-std=gnu2x", "-std=c99"] {
        all.extend(changed("x86_64-unknown-linux-gnu", |target| target.with_cflags(flags)));
    }
    let mut cases: Vec<_> = all.into_iter().map(|pair| (pair, includes(HEADERS))).collect();
    for prelude in
        [includes("stdint.h"), includes("stdnoreturn.h"), format!("#define _GNU_SOURCE\n{}", includes(HEADERS))]
    {
        cases.extend(pairs("x86_64-unknown-linux-gnu").map(|pair| (pair, prelude.clone())));
    }
    check(cases);
}

/// Conditions that we answer without a compiler.
const QUERIES: &[(&str, &str)] = &[
    (
        "__has_attribute(@)",
        "aligned __packed__ vector_size visibility weak section nonstring unavailable no_sanitize hot",
    ),
    (
        "__has_attribute(@)",
        "deprecated fallthrough noreturn availability ext_vector_type overloadable access noipa optimize",
    ),
    ("__has_c_attribute(@)", "gnu::packed __gnu__::__aligned__ packed no_such_attribute"),
    (
        "__has_c_attribute(@) / 100 % 2",
        "deprecated fallthrough maybe_unused __nodiscard__ noreturn _Noreturn unsequenced",
    ),
    (
        "__has_c_attribute(@) % 100 > 4",
        "deprecated fallthrough maybe_unused __nodiscard__ noreturn _Noreturn reproducible",
    ),
    (
        "__has_builtin(@)",
        "__builtin_expect __builtin_offsetof __builtin_types_compatible_p __builtin_assume __builtin_trap",
    ),
    ("HAS_FEATURE(@)", "c_atomic c_static_assert address_sanitizer nullability modules enumerator_attributes"),
    (
        "defined @",
        "__has_feature __has_extension __has_embed __has_cpp_attribute __has_warning __has_include_next _Pragma",
    ),
    ("defined @", "__FILE_NAME__ __COUNTER__ __TIMESTAMP__ __cplusplus __BORLANDC__ _LIBRARY_H_ __inline __mips__"),
    ("__GNUC__ * 10000 + __GNUC_MINOR__ * 100 + __GNUC_PATCHLEVEL__ >= @", "30400 40201 40800 110000 990000"),
    ("(__GNUC__ << 16 | __GNUC_MINOR__) > @ || _MSC_VER >= 1600", "0x30004 0x50000"),
    ("defined __UNHEARD_OF__ && @", "0"),
];

#[test]
fn queries_are_answered_as_the_compilers_answer_them() {
    let mut text =
        "#ifdef __has_feature\n#define HAS_FEATURE __has_feature\n#else\n#define HAS_FEATURE(x) 0\n#endif\n".to_owned();
    let conditions = QUERIES.iter().flat_map(|(form, names)| names.split(' ').map(|name| form.replace('@', name)));
    conditions.for_each(|condition| writeln!(text, "#if {condition}\n@ \"{condition}\"\n#endif").unwrap());
    let holding =
        |output: &str| output.lines().filter_map(|line| Some(line.split_once('@')?.1.to_owned())).collect::<Vec<_>>();
    let triples = ["x86_64-unknown-linux-gnu", "i686-pc-windows-gnu", "arm64-apple-macosx", "aarch64-pc-windows-msvc"];
    in_parallel(triples.into_iter().flat_map(pairs).chain(newest_pairs().filter(|pair| pair.names_version)), |pair| {
        let real = run(pair.command().args(["-fbuiltin", "-E", "-"]), &text);
        assert_eq!(holding(&own_output(&pair.target, &text).unwrap()), holding(&real), "{}", pair.name());
    });
}
