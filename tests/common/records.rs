//! A seeded generator of C records, named `r0`, `r1` and so on.

use std::fmt::Write;

use abilayout::{Builtin, Compiler, Context, Target};
use fastrand::Rng;

/// What the records may have besides standard scalars, arrays, bit-fields, nesting, `packed`, `aligned` and
/// `#pragma pack`.
#[derive(Clone, Copy)]
pub struct Features {
    /// Vectors, complex and atomic types, `_BitInt`, half and quadruple precision, `va_list`.
    pub rare_types: bool,
    /// Empty records, and zero-length and flexible arrays.
    pub empties: bool,
    /// `ms_struct` and `gcc_struct`.
    pub rule_attributes: bool,
}

impl Features {
    pub const ALL: Self = Self { rare_types: true, empties: true, rule_attributes: true };
    pub const COMMON: Self = Self { rare_types: false, empties: false, rule_attributes: false };
}

#[derive(Clone)]
struct Candidate {
    name: String,
    /// Its size is a multiple of its alignment, as an array's element needs.
    tiles: bool,
    /// A rough bound on its size, which keeps nested records small.
    weight: u64,
}

struct Generator {
    rng: Rng,
    features: Features,
    is_msvc: bool,
    /// Under Microsoft's rules a record without data has 4 bytes, whatever its members' alignment.
    empties_tile: bool,
    is_gcc: bool,
    integers: Vec<(String, u64)>,
    scalars: Vec<Candidate>,
    records: Vec<Candidate>,
    fields: usize,
    out: String,
}

const PRELUDE: &str = "\
enum small { SMALL = 1 };
enum negative { NEGATIVE = -5 };
enum __attribute__((packed)) tiny { TINY = 200 };
typedef int loose_int __attribute__((aligned(2)));
typedef long long loose_long __attribute__((aligned(1)));
typedef long long strict_long __attribute__((aligned(8)));
typedef short strict_short __attribute__((aligned(8)));
";

const RARE_PRELUDE: &str = "\
enum wide { WIDE = 1LL << 40 };
enum __attribute__((aligned(8))) roomy { ROOMY };
typedef char v2 __attribute__((vector_size(2)));
typedef short v8 __attribute__((vector_size(8)));
typedef float v16 __attribute__((vector_size(16)));
typedef double v32 __attribute__((vector_size(32)));
typedef struct { char c[3]; } three;
typedef struct { short s[5]; } ten;
typedef struct { char c[17]; } seventeen;
";

const CLANG_PRELUDE: &str = "\
typedef float ext3 __attribute__((ext_vector_type(3)));
typedef _Bool flags __attribute__((ext_vector_type(19)));
enum fixed : short { FIXED };
";

pub fn generate(target: &Target, seed: u64, count: u64, features: Features) -> String {
    let mut generator = Generator::new(target, seed, features);
    for index in 0..count {
        generator.record(index);
    }
    generator.out
}

impl Generator {
    fn new(target: &Target, seed: u64, features: Features) -> Self {
        let (context, is_gcc) = (Context::new(target.clone()), target.compiler() == Compiler::Gcc);
        let is_msvc = target.triple().ends_with("msvc");
        // Clang for AIX obeys `ms_struct`, which we refuse there. For UEFI it has only Microsoft's layouts.
        let has_one_rule = ["aix", "uefi"].iter().any(|system| target.triple().ends_with(system));
        let features = Features { rule_attributes: features.rule_attributes && !has_one_rule, ..features };
        let has = |builtin| context.builtin(builtin).is_ok();
        let bits = |builtin| context.layout(context.builtin(builtin).unwrap()).unwrap().size.bits().0;
        let (int, long) = (bits(Builtin::Int), bits(Builtin::Long));
        let mut out = PRELUDE.to_owned();
        let mut integers =
            vec![("_Bool", 1), ("enum small", int), ("enum negative", int), ("enum tiny", 8), ("loose_int", int)];
        integers.extend([("char", 8), ("signed char", 8), ("unsigned char", 8), ("short", 16), ("unsigned short", 16)]);
        integers.extend([
            ("int", int),
            ("unsigned", int),
            ("long", long),
            ("long long", 64),
            ("unsigned long long", 64),
        ]);
        integers.extend([("loose_long", 64), ("strict_long", 64), ("strict_short", 16)]);
        let has_short_enums =
            (is_gcc && target.triple().contains("none-eabi")) || target.triple().starts_with("hexagon");
        if has_short_enums || target.cflags().contains("-fshort-enums") {
            integers.retain(|integer| !integer.0.starts_with("enum"));
        }
        if has(Builtin::Int128) {
            integers.extend([("__int128", 128), ("unsigned __int128", 128)]);
        }
        let mut others = vec!["float", "double", "long double", "void *"];
        if features.rare_types {
            out += RARE_PRELUDE;
            others.extend(["enum wide", "enum roomy", "v2", "v8", "v16", "v32", "__builtin_va_list"]);
            others.extend(["_Complex float", "_Complex double", "_Complex long double", "_Complex short"]);
            others.extend(["_Atomic int", "_Atomic long long", "_Atomic(long double)", "_Atomic(_Complex float)"]);
            others.extend(["_Atomic(three)", "_Atomic(ten)", "_Atomic(seventeen)", "_Atomic(loose_int)"]);
        }
        if features.rare_types && !is_gcc {
            out += CLANG_PRELUDE;
            others.extend(["ext3", "flags", "__fp16"]);
            others.extend(
                [Builtin::Float16, Builtin::BFloat16, Builtin::Float128]
                    .into_iter()
                    .filter(|&each| has(each))
                    .map(Builtin::name),
            );
            integers.push(("enum fixed", 16));
            let bit_ints =
                [("_BitInt(7)", 7), ("unsigned _BitInt(24)", 24), ("_BitInt(64)", 64), ("_BitInt(100)", 100)];
            integers.extend(bit_ints.into_iter().filter(|_| super::has_bit_ints(target)));
        }
        if features.rare_types && is_gcc && target.compiler_version() > Some(12) {
            out += "typedef const loose_int fixed_int;\n";
            others.extend(["fixed_int", "_Atomic loose_int", "_Atomic _Complex float", "_Atomic fixed_int"]);
            let floats = [Builtin::Fp16, Builtin::Float16, Builtin::BFloat16].into_iter().filter(|&each| has(each));
            others.extend(floats.map(Builtin::name));
        }
        if features.rare_types && super::has_gcc_bit_ints(target) {
            integers.extend([
                ("_BitInt(7)", 7),
                ("unsigned _BitInt(24)", 24),
                ("_BitInt(40)", 40),
                ("_BitInt(64)", 64),
            ]);
            integers.extend([("_BitInt(65)", 65), ("unsigned _BitInt(128)", 128), ("_BitInt(200)", 200)]);
            others.extend(["_Atomic(_BitInt(40))", "_Atomic(_BitInt(100))"]);
        }
        // Debian's GCC for AVR is version 5. It obeys `aligned` on an enum, and drops it from qualified elements.
        if is_gcc && target.triple().starts_with("avr") {
            others.retain(|&name| name != "enum roomy" && !name.contains("loose_int") && !name.contains("fixed_int"));
        }
        let scalars = integers.iter().map(|integer| integer.0).chain(others);
        let long_double = context.layout(context.builtin(Builtin::LongDouble).unwrap()).unwrap();
        let long_double_tiles = long_double.size.0.is_multiple_of(long_double.align.bytes().0);
        let scalars = scalars.map(|name| Candidate {
            name: name.into(),
            tiles: !matches!(name, "strict_short" | "enum roomy")
                && (!name.contains("long double") || long_double_tiles),
            weight: 8,
        });
        let (scalars, integers) =
            (scalars.collect(), integers.into_iter().map(|(name, bits)| (name.to_owned(), bits)).collect());
        Self {
            rng: Rng::with_seed(seed),
            features,
            is_msvc,
            empties_tile: !is_msvc && !target.triple().ends_with("uefi"),
            is_gcc,
            integers,
            scalars,
            records: Vec::new(),
            fields: 0,
            out,
        }
    }

    fn one_in(&mut self, odds: u32) -> bool {
        self.rng.u32(..odds) == 0
    }

    fn power_of_two(&mut self, largest_log: u32) -> u32 {
        1 << self.rng.u32(..=largest_log)
    }

    fn record(&mut self, index: u64) {
        let pack = self.one_in(5).then(|| self.power_of_two(4));
        if let Some(pack) = pack {
            writeln!(self.out, "#pragma pack(push, {pack})").unwrap();
        }
        self.fields = 0;
        let (text, candidate) = self.definition(&format!("r{index}"), 0);
        writeln!(self.out, "{text};{}", if pack.is_some() { "\n#pragma pack(pop)" } else { "" }).unwrap();
        self.records.extend(candidate.filter(|candidate| candidate.weight < 200));
    }

    /// Returns the text, and the record as a candidate unless it cannot be a member.
    fn definition(&mut self, tag: &str, depth: u32) -> (String, Option<Candidate>) {
        let keyword = if self.one_in(5) { "union" } else { "struct" };
        let rules = match self.rng.u32(..12) {
            0 if self.features.rule_attributes => " __attribute__((ms_struct))",
            1 if self.features.rule_attributes && !self.is_msvc => " __attribute__((gcc_struct))",
            _ => "",
        };
        let declspec = if self.is_msvc && self.one_in(10) {
            format!(" __declspec(align({}))", self.power_of_two(5))
        } else {
            String::new()
        };
        let mut text = format!("{keyword}{rules}{declspec} {tag} {{");
        let (mut weight, bit_field_odds) = (0, [1, 2, 2, 6][self.rng.usize(..4)]);
        for _ in 0..self.rng.u32(u32::from(!self.features.empties)..8) {
            let is_bit_field = self.rng.u32(..=bit_field_odds) <= 1 && !self.one_in(8);
            let (member, member_weight) =
                if is_bit_field { self.bit_field() } else { self.member(depth, rules.contains("ms_")) };
            write!(text, " {member};").unwrap();
            weight += member_weight;
        }
        if weight == 0 && !self.features.empties {
            write!(text, " char {};", self.name()).unwrap();
            weight = 1;
        }
        let is_flexible = self.features.empties && depth == 0 && keyword == "struct" && weight > 0 && self.one_in(15);
        if is_flexible {
            write!(
                text,
                " char {}; {} {}[];",
                self.name(),
                ["char", "int", "double"][self.rng.usize(..3)],
                self.name()
            )
            .unwrap();
        }
        text = format!("{text} }}{}", self.attributes(5, 8));
        (
            text,
            (!is_flexible).then(|| Candidate {
                name: format!("{keyword} {tag}"),
                tiles: weight > 0 || self.empties_tile,
                weight,
            }),
        )
    }

    fn name(&mut self) -> String {
        self.fields += 1;
        format!("f{}", self.fields)
    }

    fn attributes(&mut self, packed_odds: u32, aligned_odds: u32) -> String {
        let packed = if self.one_in(packed_odds) { " __attribute__((packed))" } else { "" };
        match self.rng.u32(..aligned_odds * 8) {
            0 => format!("{packed} __attribute__((aligned))"),
            1..8 => format!("{packed} __attribute__((aligned({})))", self.power_of_two(5)),
            _ => packed.to_owned(),
        }
    }

    fn bit_field(&mut self) -> (String, u64) {
        let (ty, bits) = self.integers[self.rng.usize(..self.integers.len())].clone();
        let width = match self.rng.u32(..10) {
            0 => 0,
            1 => bits,
            2 => self.rng.u64(1..=bits).next_multiple_of(8).min(bits),
            3..7 => self.rng.u64(1..=bits.min(9)),
            _ => self.rng.u64(1..=bits),
        };
        let name = if width == 0 || self.one_in(8) { String::new() } else { self.name() };
        (format!("{ty} {name} : {width}{}", self.attributes(14, 16)), if name.is_empty() { 0 } else { 4 })
    }

    fn member(&mut self, depth: u32, is_ms_struct: bool) -> (String, u64) {
        if depth < 2 && self.one_in(10) {
            let (text, candidate) = self.definition("", depth + 1);
            let name = if self.one_in(3) { self.name() } else { String::new() };
            return (format!("{text} {name}"), candidate.unwrap().weight);
        }
        let pool = if !self.records.is_empty() && self.one_in(4) { &self.records } else { &self.scalars };
        let Candidate { name: mut ty, tiles, mut weight } =
            pool[self.rng.usize(pool.len().saturating_sub(60)..pool.len())].clone();
        // Clang refuses i386's twelve-byte `long double` under `ms_struct`.
        if is_ms_struct && ty == "long double" && !self.is_gcc {
            ty = "double".into();
        }
        let mut declarator = self.name();
        while tiles && self.one_in(5) {
            let count = self.rng.u64(u64::from(!self.features.empties)..4);
            write!(declarator, "[{count}]").unwrap();
            weight *= count;
        }
        // An array can be more aligned than its elements' typedef.
        let own = if declarator.ends_with(']') { format!("{ty}[1]") } else { ty.clone() };
        let alignas = if self.one_in(20) {
            format!("_Alignas({own}) _Alignas({}) ", self.power_of_two(5))
        } else {
            String::new()
        };
        (format!("{alignas}{ty} {declarator}{}", self.attributes(14, 12)), weight)
    }
}
