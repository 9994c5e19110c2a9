//! Random prototypes against clang's declarations of them, on every target and with every option.
//!
//! `ABILAYOUT_SIGNATURES` sets the number of prototypes for each target, and `ABILAYOUT_SEED` the seed.
//! `ABILAYOUT_ONLY=TEXT` picks the targets whose triple has that text.

use std::collections::{BTreeSet, HashMap};
use std::process::Command;
use std::sync::Mutex;

use abilayout::llvm::Module;
use abilayout::{Context, FloatAbi, Function, Record, RecordKind, Target, Type, TypeId, VectorUnit};

use crate::common::signatures::{Features, generate};
use crate::common::{attempt, parse_for, run, setting, target};
use crate::support::{
    clang_for, in_parallel, is_picked, opt, principal_triples, sample_size, variant_triples, with_older_llvm,
};

/// Splits at the separators that stand outside all brackets.
pub fn split(text: &str, separator: char) -> Vec<&str> {
    let mut depth = 0;
    let parts = text.split(|c: char| {
        depth += i32::from("([{<".contains(c)) - i32::from(")]}>".contains(c));
        c == separator && depth == 0
    });
    parts.map(str::trim).filter(|part| !part.is_empty()).collect()
}

/// A module's declarations, reduced to what decides a call: the result, then each parameter.
pub struct Declarations<'a> {
    types: HashMap<&'a str, &'a str>,
    pub functions: HashMap<&'a str, Vec<String>>,
}

impl<'a> Declarations<'a> {
    pub fn new(ir: &'a str) -> Self {
        let types = ir.lines().filter_map(|line| line.split_once(" = type ")).collect();
        let mut module = Self { types, functions: HashMap::new() };
        for (result, rest) in ir.lines().filter_map(|line| line.strip_prefix("declare ")?.split_once('@')) {
            let (symbol, rest) = rest.split_at(rest.find('(').unwrap());
            let list = split(rest, ' ')[0];
            let slots = [result].into_iter().chain(split(&list[1..list.len() - 1], ','));
            module.functions.insert(symbol, slots.map(|slot| module.reduce(slot)).collect());
        }
        module
    }

    /// Drops hints to the optimizer and the types of pointees, and puts each named type's body in its place.
    fn reduce(&self, slot: &str) -> String {
        const HINTS: &[&str] = &["noundef", "dso_local", "hidden", "protected", "dead_on_unwind", "writable"];
        let words = split(slot, ' ').into_iter().filter(|word| !HINTS.contains(word));
        let mut words: Vec<String> = words
            .map(|word| match word.split_once('(') {
                Some((name @ ("sret" | "byval" | "byref"), _)) => name.to_owned(),
                _ => self.expand(word),
            })
            .collect();
        words.sort();
        words.join(" ")
    }

    fn expand(&self, ty: &str) -> String {
        let Some(start) = ty.find('%') else { return ty.to_owned() };
        let end = ty[start..].find([' ', ',', ']']).map_or(ty.len(), |length| start + length);
        format!("{}%{}{}", &ty[..start], self.expand(self.types[&ty[start..end]]), self.expand(&ty[end..]))
    }
}

/// Whether a function passes or returns a type that passes a test, or that holds one which does.
fn passes(context: &Context, function: Function<'_>, test: &dyn Fn(TypeId) -> bool) -> bool {
    let signature = function.signature();
    let mut pending = [&[signature.result], signature.parameters].concat();
    while let Some(ty) = pending.pop().map(|ty| context.canonical(ty).unwrap()) {
        match context.inspect(ty).unwrap() {
            _ if test(ty) => return true,
            Type::Array { element, .. } => pending.push(element),
            _ => pending.extend(context.record(ty).iter().flat_map(|record| record.fields()).map(|field| field.ty)),
        }
    }
    false
}

/// Whether ours is clang's x86-64 type, with `double` for floats that would leave some data behind.
pub fn keeps_data(ours: &str, theirs: &str) -> bool {
    const CONVENTION: &str = "x86_64_sysvcc";
    if ours.contains(CONVENTION) && theirs.contains(CONVENTION) {
        return keeps_data(ours.replace(CONVENTION, "").trim(), theirs.replace(CONVENTION, "").trim());
    }
    let pieces = |slot| split(str::trim_matches(slot, ['{', '}']), ',');
    let is_narrow = |piece: &str| ["float", "half", "bfloat", "<2 x half>", "<2 x bfloat>"].contains(&piece);
    let (ours, theirs) = (pieces(ours), pieces(theirs));
    ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(&a, b)| a == b || (a == "double" && is_narrow(b)))
}

/// Whether clang extends a transparent union's first member in the union's type, as it does on LoongArch, MIPS and BPF. LLVM's
/// verifier rejects that.
fn unwraps_extended_union(ours: &str, theirs: &str) -> bool {
    ours.contains("ext")
        && split(&theirs.replace("%{ ", "").replace(" }", ""), ' ').into_iter().collect::<BTreeSet<_>>()
            == ours.split(' ').collect()
}

/// On MIPS we write the end of a very large record as one array, where clang has an argument for each word.
fn word_by_word(slots: &[String]) -> Vec<String> {
    let words = |slot: &String| match slot.strip_prefix('[').and_then(|array| array.split_once(" x ")) {
        Some((count, word)) => vec![word.replace(']', ""); count.parse().unwrap()],
        None => vec![slot.clone()],
    };
    slots.iter().flat_map(words).collect()
}

fn our_module(context: &Context) -> String {
    let mut module = Module::new(context);
    context.functions().for_each(|function| module.declare_function(function).unwrap());
    module.to_string()
}

/// Whether ours is a struct of whole vectors, where clang's type for a union leaves out a lane that another member may use.
fn keeps_unused_lanes(ours: &str, theirs: &str) -> bool {
    ours.contains("{ <") && !ours.contains('%') && ["<3 x", "<5 x"].iter().any(|lanes| theirs.contains(lanes))
}

/// Clang's module, and the number of functions in it. On x86-64, clang divides by the size of an array's element, and so
/// crashes on some records with an array of elements of no size. Those functions are left out.
fn clang_module(context: &Context, flags: &[&str], source: &str) -> (String, usize) {
    let (mut functions, triple) = (Vec::from_iter(context.functions()), context.target().triple());
    let has_empty_elements = |ty| match context.inspect(ty).unwrap() {
        Type::Array { element, .. } => context.layout(element).unwrap().size.0 == 0,
        _ => false,
    };
    loop {
        let uses: String = functions.iter().map(|it| format!("void *use_{0} = {0};\n", it.name())).collect();
        let mut command = clang_for(context.target());
        command.args(flags).args(["-fno-crash-diagnostics", "-S", "-emit-llvm", "-o", "-", "-x", "c", "-"]);
        let output = attempt(command.env("LLVM_DISABLE_SYMBOLIZATION", "1"), [source, &uses].concat());
        if output.status.success() {
            return (String::from_utf8(output.stdout).unwrap(), functions.len());
        }
        let complaint = String::from_utf8(output.stderr).unwrap();
        let is_exempt = |function: &Function<'_>| {
            complaint.contains(&format!("Generating code for declaration 'use_{}'", function.name()))
                && triple.starts_with("x86_64")
                && passes(context, *function, &has_empty_elements)
        };
        functions.remove(functions.iter().position(is_exempt).unwrap_or_else(|| panic!("{triple}: {complaint:.900}")));
    }
}

/// Describes each function of `source` whose declaration is not clang's.
pub fn differences(target: &Target, flags: &[&str], source: &str) -> Vec<String> {
    let context = parse_for(target.clone(), source);
    let (theirs, count) = clang_module(&context, flags, source);
    let ours = match target.llvm_version() {
        ..=22 => opt("verify", &our_module(&context)),
        _ => run(
            clang_for(target).args(["-fverify-intermediate-code", "-S", "-emit-llvm", "-o", "-", "-x", "ir", "-"]),
            our_module(&context),
        ),
    };
    let (ours, theirs) = (Declarations::new(&ours), Declarations::new(&theirs));
    assert_eq!(theirs.functions.len(), count);
    let mut found = Vec::new();
    for (symbol, theirs) in &theirs.functions {
        let ours = ours.functions.get(symbol).unwrap_or_else(|| panic!("{}: {symbol} is missing", target.triple()));
        let ours = &if target.triple().starts_with("mips") { word_by_word(ours) } else { ours.clone() };
        if ours == theirs {
            continue;
        }
        let function =
            context.functions().find(|f| f.symbol().unwrap().replace('\x01', "\\01") == symbol.trim_matches('"'));
        let is_on = |architectures: &[&str]| architectures.iter().any(|name| target.triple().starts_with(name));
        let has_record = |test: fn(Record<'_>) -> bool| {
            passes(&context, function.unwrap(), &|ty| context.record(ty).is_ok_and(test))
        };
        let has_union = has_record(|record| record.kind() == RecordKind::Union);
        let has_gap = has_record(|record| record.fields().any(|field| field.is_bit_field && field.name.is_none()));
        let agree = |(a, b): &(&String, &String)| {
            a == b
                || ((has_union || has_gap) && is_on(&["x86_64"]) && keeps_data(a, b))
                || (has_union && is_on(&["arm", "thumb", "aarch64"]) && keeps_unused_lanes(a, b))
                || (is_on(&["aarch64"])
                    && *a == "[2 x double]"
                    && b.starts_with("[1 x ")
                    && b.ends_with("alignstack(8)"))
                || (has_union && is_on(&["loong", "mips", "bpf"]) && unwraps_extended_union(a, b))
        };
        let slot = ours.iter().zip(theirs).take_while(agree).count();
        if slot < ours.len().max(theirs.len()) {
            let plan = function.unwrap().call_plan().unwrap();
            let culprit = plan.arguments().iter().rfind(|value| (value.first_ir_argument as usize) < slot);
            let name = context.type_name(culprit.unwrap_or(&plan.result).ty).unwrap();
            let definition = source.lines().find(|line| line.starts_with(&format!("{name} {{"))).unwrap_or(&name);
            let from_slot = |slots: &[String]| slots[slot..slots.len().min(slot + 2)].join(", ");
            found.push(format!(
                "{symbol} slot {slot}: {definition}\n  ours {}; clang {}",
                from_slot(ours),
                from_slot(theirs)
            ));
        }
    }
    found
}

/// The differences in the first batch that has any.
fn random_differences(target: &Target, flags: &[&str]) -> Option<String> {
    const BATCH: u64 = 500;
    let (count, seed) = (sample_size(target, "ABILAYOUT_SIGNATURES", BATCH), setting("ABILAYOUT_SEED", 1));
    (0..count.div_ceil(BATCH)).find_map(|batch| {
        let seed = target.triple().bytes().fold(seed + batch, |seed, byte| seed.wrapping_mul(31) ^ u64::from(byte));
        let source = generate(target, seed, count.min(BATCH), Features::ALL);
        let found = Some(differences(target, flags, &source)).filter(|found| !found.is_empty())?;
        let path = format!("{}/{}{}.h", env!("CARGO_TARGET_TMPDIR"), target.triple(), flags.concat());
        std::fs::write(&path, source).unwrap();
        Some(format!("{path}: {} differ\n{}\n", found.len(), found[..found.len().min(5)].join("\n")))
    })
}

pub fn check_random<'a>(cases: impl IntoIterator<Item = (Target, &'a [&'a str])>) {
    let report = Mutex::new(String::new());
    in_parallel(cases.into_iter().filter(|case| is_picked(case.0.triple())), |(target, flags)| {
        let found = random_differences(&target, flags);
        report.lock().unwrap().extend(found);
    });
    let report = report.into_inner().unwrap();
    assert!(report.is_empty(), "{report}");
}

#[test]
fn random_prototypes_are_declared_as_clang_declares_them() {
    check_random(principal_triples().map(|triple| (target(triple), &[][..])));
}

#[test]
fn other_systems_declare_them_as_clang_does_too() {
    check_random(variant_triples().map(|triple| (target(triple), &[][..])));
}

#[test]
fn options_change_declarations_as_clangs_flags_do() {
    let float = |triple, abi| target(triple).with_float_abi(abi).unwrap();
    let vector = |triple, unit| target(triple).with_vector_unit(unit).unwrap();
    let cases: [(Target, &[&str]); 17] = [
        (target("aarch64-unknown-none-softfloat"), &["-march=armv8-a+nofp", "-mabi=aapcs-soft"]),
        (target("s390x-unknown-none-softfloat"), &["-msoft-float"]),
        (target("loongarch64-unknown-none-softfloat"), &["-mabi=lp64s"]),
        (vector("x86_64-linux-gnu", VectorUnit::Avx), &["-mavx"]),
        (vector("x86_64-linux-gnu", VectorUnit::Avx512), &["-mavx512f"]),
        (vector("x86_64-apple-macosx", VectorUnit::Avx), &["-mavx"]),
        (target("x86_64h-apple-macosx"), &[]),
        (vector("i686-linux-gnu", VectorUnit::Sse2), &["-msse2"]),
        (vector("s390x-linux-gnu", VectorUnit::Z13), &["-march=z13"]),
        (float("armv7-linux-gnueabi", FloatAbi::Hard), &["-mfloat-abi=hard"]),
        (float("armv7-linux-gnueabihf", FloatAbi::Soft), &["-mfloat-abi=softfp"]),
        (float("riscv64-linux-gnu", FloatAbi::Soft), &["-mabi=lp64"]),
        (float("riscv64-linux-gnu", FloatAbi::Single), &["-mabi=lp64f"]),
        (target("riscv64gc-unknown-none-elf"), &["-march=rv64gc"]),
        (target("riscv32imafc-unknown-none-elf"), &["-march=rv32imafc"]),
        (float("loongarch64-linux-gnu", FloatAbi::Soft), &["-mabi=lp64s"]),
        (float("loongarch64-linux-gnu", FloatAbi::Single), &["-mabi=lp64f"]),
    ];
    check_random(cases);
}

#[test]
fn transparent_unions_and_functions_without_prototypes_are_declared_as_clang_declares_them() {
    const SOURCE: &str = "
        union __attribute__((transparent_union)) pointer { int *a; long *b; } f0(union pointer);
        union __attribute__((transparent_union)) word { long a; struct { char c[sizeof(long)]; } b; } f1(union word);
        union __attribute__((transparent_union)) narrow { short a; unsigned short b; } f2(union narrow);
        int f3(); struct big { long a[9]; } f4(); struct pair { float x, y; } f5();
        __attribute__((stdcall)) int f6();";
    in_parallel(principal_triples(), |triple| {
        assert_eq!(differences(&target(triple), &[], SOURCE), [""; 0], "{triple}")
    });
    // Without this mark, WebAssembly would import a variadic function.
    assert!(our_module(&parse_for(target("wasm32-unknown-unknown"), SOURCE)).contains("@f3(...) \"no-prototype\""));
}

/// Clang counts no register for an atomic scalar, so it goes on as if one more were free.
#[test]
fn arguments_after_an_atomic_in_the_last_register_are_declared_as_clang_declares_them() {
    const SOURCE: &str = "
        struct real { double d; };
        void f0(double, double, double, double, double, double, double, _Atomic float, struct real, struct real);
        void f1(long, long, long, long, _Atomic char, unsigned _BitInt(100), long);
        union __attribute__((transparent_union)) pointer { int *a; long *b; };
        void f2(long, long, long, long, long, _Atomic char, union pointer, union pointer);
        union wide { unsigned _BitInt(100) a; float b; };
        void f3(long, long, long, long, _Atomic char, union wide, long), f4(long, long, long, long, _Atomic char, _BitInt(128));";
    let triples = ["x86_64-linux-gnu", "riscv32-linux-gnu", "riscv64-linux-gnu", "loongarch64-linux-gnu"];
    in_parallel(triples, |triple| assert_eq!(differences(&target(triple), &[], SOURCE), [""; 0], "{triple}"));
}

#[test]
fn kernels_are_declared_as_clang_declares_them() {
    const SOURCE: &str = "struct three { int a, b, c; }; struct one { float a; }; struct none {};
        __attribute__((device_kernel)) void f0(struct three, struct one, struct none, char, int *, _Complex float);
        __attribute__((amdgpu_kernel)) void f1(void); __attribute__((nvptx_kernel)) void f2(_Bool, double);";
    for triple in ["nvptx64-nvidia-cuda", "amdgcn-amd-amdhsa"] {
        assert_eq!(differences(&target(triple), &[], SOURCE), [""; 0], "{triple}");
    }
}

#[test]
fn the_elements_of_an_empty_array_align_the_outline() {
    const SOURCE: &str = "struct none { double __attribute__((vector_size(32))) a[0]; };
        struct s { _Complex float a; struct { struct none b[0]; } c; }; void f(struct s);
        struct large { double a[9]; }; struct t { _Float16 a, b[0]; struct large c[0]; }; void g(struct t);";
    for triple in ["armv7-linux-gnueabihf", "x86_64-linux-gnu"] {
        assert_eq!(differences(&target(triple), &[], SOURCE), [""; 0], "{triple}");
    }
}

#[test]
fn an_empty_array_clips_a_bit_field_and_keeps_its_elements_padding() {
    const SOURCE: &str =
        "struct clipped { long a : 23; float b[0] __attribute__((packed)); long c[2]; } f(struct clipped);
        struct padded { char a; double b; }; struct none { struct padded a[0]; };
        struct wrapped { struct none a __attribute__((packed)); struct { float a; } b; } g(void);";
    for triple in ["nvptx64-nvidia-cuda", "amdgcn-amd-amdhsa", "arm64-apple-macosx"] {
        assert_eq!(differences(&target(triple), &[], SOURCE), [""; 0], "{triple}");
    }
}

/// LLVM puts the integers of clang's type in general registers or in memory, so the psABI's placement would be wrong.
#[test]
fn a_homogeneous_union_that_clang_takes_for_its_empty_member_has_its_signature_and_no_placement() {
    const SOURCE: &str = "struct none { double a[0]; }; union padded { float a[2]; struct none b; };
        union bits { struct { int : 32; } a; float b; }; struct outer { union padded a[1]; float b, c; };
        union padded f(union padded, float); union bits g(union bits, float); struct outer h(struct outer, float);";
    for triple in ["arm64-apple-macosx", "aarch64-linux-android", "armv7-linux-gnueabihf"] {
        assert_eq!(differences(&target(triple), &[], SOURCE), [""; 0], "{triple}");
        for function in parse_for(target(triple), SOURCE).functions() {
            assert!(function.placement().unwrap_err().message().contains("its empty member"), "{triple}");
        }
    }
    let source = "union bits { struct { int : 32; } a; float b; }; __attribute__((vectorcall)) union bits f(void);";
    let context = parse_for(target("x86_64-pc-windows-msvc"), source);
    assert!(context.find_function("f").unwrap().call_plan().unwrap_err().message().contains("its empty member"));
}

#[test]
fn rare_outlines_are_clangs() {
    let vectors =
        "typedef float three __attribute__((ext_vector_type(3))); typedef double two __attribute__((vector_size(16)));
        union u { two a; three b; }; struct wide { _BitInt(100) a; char b; }; union none { struct wide a[0]; };
        struct s { three a; union none b; three c; }; void f(union u), g(struct s);";
    for (triple, source) in [
        ("armv7-linux-gnueabihf", vectors),
        ("x86_64-pc-windows-gnu", "union u { long long a : 14; void *b; }; __attribute__((sysv_abi)) void f(union u);"),
        ("mips-linux-gnu", "struct s { char a[5001]; }; void f(struct s, int);"),
    ] {
        assert_eq!(differences(&target(triple), &[], source), [""; 0], "{triple}");
    }
}

#[test]
fn unnamed_bits_that_share_a_wide_integer_take_a_register() {
    let source = "#pragma pack(4)\nstruct __attribute__((aligned(16))) s { long a : 49, : 17; } f(struct s, int);";
    assert_eq!(differences(&target("x86_64-linux-gnu"), &[], source), [""; 0]);
}

#[test]
fn a_float_after_sparc64s_last_register_keeps_its_type() {
    let source = format!("struct s {{ long a; float b; }}; void f({}struct s);", "long, ".repeat(15));
    assert_eq!(differences(&target("sparcv9-linux-gnu"), &[], &source), [""; 0]);
}

#[test]
fn a_long_double_uses_up_fastcalls_registers_even_where_it_is_a_double() {
    let source = "struct s { long double a; }; __attribute__((fastcall)) void f(struct s, short);";
    assert_eq!(differences(&target("i686-linux-android"), &[], source), [""; 0]);
}

#[test]
fn older_versions_of_llvm_read_our_declarations() {
    in_parallel(with_older_llvm(), |target| {
        let version = target.llvm_version();
        let context = parse_for(target.clone(), &generate(&target, 1, 60, Features::ALL));
        run(Command::new(format!("llvm-as-{version}")).arg("--disable-output"), our_module(&context));
    });
}
