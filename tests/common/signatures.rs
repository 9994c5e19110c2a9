//! A seeded generator of C prototypes, named `f0`, `f1` and so on, over records named `s0`, `s1` and so on.
//!
//! Most records are small and of few kinds of member, because those are the ones that conventions tell apart.

use std::fmt::Write;

use abilayout::{Builtin, Compiler, Context, Target};
use fastrand::Rng;

/// What the prototypes may have besides standard scalars, and structs, unions and arrays of them.
#[derive(Clone, Copy)]
pub struct Features {
    pub bit_fields: bool,
    /// `packed`, and alignment on members, records and typedefs.
    pub attributes: bool,
    /// Empty records, unnamed bit-fields, and zero-length and flexible arrays.
    pub empties: bool,
    pub complex: bool,
    pub vectors: bool,
    /// Atomic types, `_BitInt`, half and quadruple precision, and transparent unions.
    pub rare_types: bool,
    /// `...`, and the calling conventions of x86.
    pub conventions: bool,
}

impl Features {
    pub const ALL: Self = Self {
        bit_fields: true,
        attributes: true,
        empties: true,
        complex: true,
        vectors: true,
        rare_types: true,
        conventions: true,
    };
}

const INTEGERS: &[(&str, u32)] = &[
    ("_Bool", 1),
    ("char", 8),
    ("signed char", 8),
    ("unsigned char", 8),
    ("short", 16),
    ("unsigned short", 16),
    ("int", 32),
    ("unsigned", 32),
    ("long", 32),
    ("long long", 64),
    ("unsigned long long", 64),
];

/// Each lane type, with the sizes of its vectors.
const VECTORS: &[(&str, &[u32])] = &[
    ("char", &[1, 2, 4, 8, 16]),
    ("short", &[4, 8, 32]),
    ("int", &[4, 8, 16]),
    ("long long", &[8, 16]),
    ("float", &[4, 8, 16, 32, 64]),
    ("double", &[8, 16, 32]),
];

struct Generator {
    rng: Rng,
    features: Features,
    /// Scalars and vectors, in families. A record draws most of its members from one type of one family.
    families: Vec<Vec<String>>,
    /// The records so far, each with whether it can be an array's element.
    records: Vec<(String, bool)>,
    conventions: &'static [&'static str],
    is_msvc: bool,
    /// On i386 they need SSE2.
    lacks_half_results: bool,
    int_bits: u32,
    fields: usize,
    out: String,
}

pub fn generate(target: &Target, seed: u64, count: u64, features: Features) -> String {
    let mut generator = Generator::new(target, seed, features);
    for index in 0..count {
        generator.record(2 * index);
        generator.record(2 * index + 1);
        generator.function(index);
    }
    generator.out
}

impl Generator {
    fn new(target: &Target, seed: u64, features: Features) -> Self {
        let triple = target.triple();
        let conventions: &[&str] = match triple.split('-').next().unwrap() {
            "i686" => &["stdcall", "fastcall"],
            "x86_64" if !triple.ends_with("x32") => &["ms_abi", "sysv_abi"],
            _ => &["cdecl"],
        };
        let context = Context::new(target.clone());
        let int = context.layout(context.builtin(Builtin::Int).unwrap()).unwrap();
        let mut generator = Self {
            rng: Rng::with_seed(seed),
            features,
            families: Vec::new(),
            records: Vec::new(),
            conventions,
            is_msvc: triple.ends_with("msvc") || triple.ends_with("uefi"),
            lacks_half_results: triple.starts_with("i686") && target.vector_unit().is_none(),
            int_bits: int.size.bits().0 as u32,
            fields: 0,
            out: "enum plain { PLAIN = -1 };\nenum __attribute__((packed)) tiny { TINY = 200 };\n".to_owned(),
        };
        generator.add_families(target);
        generator
    }

    fn add_family(&mut self, names: &[&str]) {
        self.families.push(names.iter().map(|&name| name.to_owned()).collect());
    }

    /// Adds a family of typedefs of each type with its attribute.
    fn add_typedefs(&mut self, prefix: &str, types: impl Iterator<Item = (&'static str, String)>) {
        let mut family = Vec::new();
        for (ty, attribute) in types {
            family.push(format!("{prefix}{}", family.len()));
            writeln!(self.out, "typedef {ty} {} __attribute__(({attribute}));", family.last().unwrap()).unwrap();
        }
        self.families.push(family);
    }

    fn add_families(&mut self, target: &Target) {
        let (context, features) = (Context::new(target.clone()), self.features);
        let has = |builtin: &Builtin| context.builtin(*builtin).is_ok();
        let is_clang = target.compiler() == Compiler::Clang;
        let mut integers: Vec<_> = INTEGERS.iter().map(|integer| integer.0).collect();
        integers.extend(["enum plain", "enum tiny"]);
        integers.extend([Builtin::Int128].into_iter().filter(has).map(Builtin::name));
        self.add_family(&integers);
        self.add_family(&["char", "short", "int", "long", "void *", "void *"]);
        self.add_family(&["float", "float", "double"]);
        // Under `-malign-double`, clang for i386 has no arrays of it.
        let long_double = context.layout(context.builtin(Builtin::LongDouble).unwrap()).unwrap();
        let tiles = long_double.size.0.is_multiple_of(long_double.align.bytes().0);
        self.add_family(&["float", "double", "double", if tiles { "long double" } else { "double" }]);
        if features.complex {
            let mut complex = vec!["_Complex float", "_Complex double", "_Complex long double", "float", "double"];
            complex.extend(["_Complex char", "_Complex int"].iter().filter(|_| features.rare_types));
            self.add_family(&complex);
        }
        if features.attributes {
            let types =
                [("int", "1"), ("long long", "4"), ("float", "2"), ("double", "4"), ("double", "sizeof(double)")];
            self.add_typedefs("a", types.into_iter().map(|(ty, align)| (ty, format!("aligned({align})"))));
        }
        let rare_floats = [Builtin::Float16, Builtin::BFloat16, Builtin::Float128].into_iter().filter(has);
        let mut rare_floats: Vec<_> = rare_floats.filter(|_| features.rare_types).map(Builtin::name).collect();
        // GCC 12, and any for ARM, can store a `__bf16`, but not pass one for `...`.
        let computes_bfloats = target.compiler_version() > Some(12) && !target.triple().starts_with("arm");
        rare_floats.retain(|&name| is_clang || computes_bfloats || name != "__bf16");
        if features.vectors {
            let mut vectors = VECTORS.to_vec();
            vectors.extend(rare_floats.iter().filter(|&&name| name != "__float128").map(|&name| (name, &[8, 16][..])));
            vectors.extend([Builtin::Int128].into_iter().filter(has).map(|lane| (lane.name(), &[16, 32][..])));
            let sized = vectors
                .iter()
                .flat_map(|&(ty, sizes)| sizes.iter().map(move |size| (ty, format!("vector_size({size})"))));
            let odd = [("char", 3), ("short", 3), ("float", 3), ("long long", 3), ("char", 5)];
            let odd = odd.into_iter().filter(|_| is_clang).map(|(ty, lanes)| (ty, format!("ext_vector_type({lanes})")));
            self.add_typedefs("v", sized.chain(odd));
        }
        if features.rare_types {
            let mut rare = [rare_floats.clone(), rare_floats].concat();
            rare.extend(["_Atomic char", "_Atomic int", "_Atomic float", "_Atomic double", "_Atomic(void *)"]);
            let has_gcc_bit_ints = super::has_gcc_bit_ints(target);
            let is_newer_clang = is_clang && target.compiler_version() > Some(22);
            let has_wide =
                has_gcc_bit_ints || (is_newer_clang && Context::new(target.clone()).parse_type("_BitInt(200)").is_ok());
            rare.extend(
                ["_BitInt(129)", "unsigned _BitInt(200)", "_BitInt(65)", "_BitInt(12)"].iter().filter(|_| has_wide),
            );
            if (is_clang && super::has_bit_ints(target)) || has_gcc_bit_ints {
                rare.extend(["_BitInt(7)", "unsigned _BitInt(17)", "unsigned _BitInt(32)", "_BitInt(40)"]);
                rare.extend(["_BitInt(64)", "unsigned _BitInt(100)", "_BitInt(128)"]);
            }
            rare.extend(["_Complex _Float16"].iter().filter(|_| has(&Builtin::Float16)));
            self.add_family(&rare);
        }
    }

    fn one_in(&mut self, odds: u32) -> bool {
        self.rng.u32(..odds) == 0
    }

    fn scalar(&mut self) -> String {
        let family = self.rng.choice(&self.families).unwrap();
        self.rng.choice(family).unwrap().clone()
    }

    fn recent_record(&mut self) -> Option<(String, bool)> {
        self.rng.choice(&self.records[self.records.len().saturating_sub(12)..]).cloned()
    }

    fn name(&mut self) -> String {
        self.fields += 1;
        format!("m{}", self.fields)
    }

    fn attributes(&mut self, odds: u32) -> String {
        match self.rng.u32(..odds) {
            0 if self.features.attributes => " __attribute__((packed))".to_owned(),
            1 if self.features.attributes => format!(" __attribute__((aligned({})))", 2 << self.rng.u32(..5)),
            _ => String::new(),
        }
    }

    fn record(&mut self, index: u64) {
        self.fields = 0;
        if self.features.rare_types && self.one_in(60) {
            let members = self.rng.choice([
                "int *a; long *b",
                "short a; unsigned short b",
                "struct { int a, b; } a; long long b",
            ]);
            writeln!(self.out, "union __attribute__((transparent_union)) s{index} {{ {}; }};", members.unwrap())
                .unwrap();
            return self.records.push((format!("union s{index}"), true));
        }
        let (keyword, theme) = (if self.one_in(6) { "union" } else { "struct" }, self.scalar());
        let count = self.rng.choice([0, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 3, 3, 3, 4, 5]).unwrap();
        let count = count.max(u32::from(!self.features.empties));
        let mut members: String = (0..count).map(|_| self.member(&theme) + "; ").collect();
        if self.features.empties && keyword == "struct" && self.one_in(50) {
            write!(members, "{theme} {}; {} {}[]; ", self.name(), self.scalar(), self.name()).unwrap();
        }
        let attributes = self.attributes(12);
        writeln!(self.out, "{keyword} s{index} {{ {members}}}{attributes};").unwrap();
        // Microsoft's empty records are four bytes, whatever their alignment.
        self.records.push((format!("{keyword} s{index}"), !self.is_msvc));
    }

    fn member(&mut self, theme: &str) -> String {
        let empties = self.features.empties;
        let (ty, tiles) = match self.rng.u32(..20) {
            0 | 1 if self.features.bit_fields => return self.bit_field(),
            2 if empties => {
                (self.rng.choice(["struct {}", "union {}", "struct { int : 0; }"]).unwrap().to_owned(), true)
            }
            3 | 4 if let Some(record) = self.recent_record() => record,
            5 => (format!("struct {{ {theme} a; }}"), true),
            6..13 => (theme.to_owned(), true),
            _ => (self.scalar(), true),
        };
        let mut declarator = self.name();
        while tiles && self.one_in(6) {
            write!(declarator, "[{}]", self.rng.choice([u32::from(!empties), 1, 1, 2, 2, 2, 3, 4]).unwrap()).unwrap();
        }
        format!("{ty} {declarator}{}", self.attributes(40))
    }

    fn bit_field(&mut self) -> String {
        let &(ty, bits) = self.rng.choice(INTEGERS).unwrap();
        let bits = if matches!(ty, "int" | "unsigned") { self.int_bits } else { bits };
        let width = if self.one_in(4) { bits } else { self.rng.u32(1..=bits) };
        match self.rng.u32(..5) {
            0 if self.features.empties => format!("{ty} : 0"),
            1 if self.features.empties => format!("{ty} : {width}"),
            _ => format!("{ty} {} : {width}", self.name()),
        }
    }

    fn value(&mut self) -> String {
        if self.one_in(3) { self.scalar() } else { self.recent_record().unwrap().0 }
    }

    fn function(&mut self, index: u64) {
        let result = if self.one_in(10) { "void".to_owned() } else { self.value() };
        let is_half = ["_Float16", "__bf16", "_Complex _Float16"].contains(&&*result);
        let result = if is_half && self.lacks_half_results { "void".to_owned() } else { result };
        let mut parameters = Vec::new();
        // Some calls come near the end of one class of registers.
        for filler in ["long", "double"] {
            if self.one_in(4) {
                parameters.extend(vec![filler.to_owned(); self.rng.usize(3..9)]);
            }
        }
        parameters.extend((0..self.rng.u32(1..7)).map(|_| self.value()));
        let mut convention = String::new();
        if self.features.conventions && self.one_in(5) {
            convention = format!(" __attribute__(({}))", self.rng.choice(self.conventions).unwrap());
        } else if self.features.conventions && self.one_in(8) {
            parameters.push("...".to_owned());
        }
        writeln!(self.out, "{result} f{index}({}){convention};", parameters.join(", ")).unwrap();
    }
}
