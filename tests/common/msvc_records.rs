//! Random types in the C that MSVC reads, each with the layout that the `repc` crate gives it. That crate was checked
//! against MSVC itself.

use std::fmt::Write;

use abilayout::{Compiler, Target};
use fastrand::Rng;
use repc::layout::{Annotation, Array, BuiltinType, Record, RecordField, RecordKind, Type, TypeLayout, TypeVariant};

pub const TARGETS: [(&str, repc::Target); 3] = [
    ("x86_64-pc-windows-msvc", repc::Target::X86_64PcWindowsMsvc),
    ("i686-pc-windows-msvc", repc::Target::I686PcWindowsMsvc),
    ("aarch64-pc-windows-msvc", repc::Target::Aarch64PcWindowsMsvc),
];

pub fn msvc(triple: &str) -> Target {
    super::target(triple).with_compiler(Compiler::Msvc).unwrap()
}

/// With the widest bit-field of each, if it can be one.
const SCALARS: [(&str, BuiltinType, Option<u64>); 12] = [
    ("_Bool", BuiltinType::Bool, Some(8)),
    ("char", BuiltinType::Char, Some(8)),
    ("unsigned char", BuiltinType::UnsignedChar, Some(8)),
    ("short", BuiltinType::Short, Some(16)),
    ("unsigned short", BuiltinType::UnsignedShort, Some(16)),
    ("int", BuiltinType::Int, Some(32)),
    ("unsigned long", BuiltinType::UnsignedLong, Some(32)),
    ("long long", BuiltinType::LongLong, Some(64)),
    ("unsigned __int64", BuiltinType::UnsignedLongLong, Some(64)),
    ("float", BuiltinType::Float, None),
    ("double", BuiltinType::Double, None),
    ("void *", BuiltinType::Pointer, None),
];

/// A larger type is not used in later ones.
const MOST_BITS: u64 = 8 * 512;

#[derive(Clone)]
pub struct Defined {
    pub name: String,
    /// Its definition, after those that it needs.
    pub source: String,
    pub expected: Type<TypeLayout>,
    widest_bit_field: Option<u64>,
}

struct Generator {
    rng: Rng,
    target: repc::Target,
    /// How many names have been given out.
    names: usize,
    /// What the type in the making needs.
    source: String,
}

/// Each record comes with the typedefs, enums and records in it, which no other shares.
pub fn generate(target: repc::Target, seed: u64, count: u64) -> Vec<Defined> {
    let mut generator = Generator { rng: Rng::with_seed(seed), target, names: 0, source: String::new() };
    let mut next = |_| {
        generator.source.clear();
        generator.record(2)
    };
    (0..count).map(&mut next).collect()
}

fn plain(variant: TypeVariant<()>) -> Type<()> {
    Type { layout: (), annotations: Vec::new(), variant }
}

impl Generator {
    fn one_in(&mut self, count: u32) -> bool {
        self.rng.u32(..count) == 0
    }

    fn name(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    fn maybe_align(&mut self, rarity: u32) -> (String, Vec<Annotation>) {
        let bytes = 1 << self.rng.u32(..7);
        match self.one_in(rarity) {
            true => (format!("__declspec(align({bytes})) "), vec![Annotation::Align(Some(8 * bytes))]),
            false => Default::default(),
        }
    }

    fn define(&mut self, name: String, text: &str, ty: Type<()>, widest_bit_field: Option<u64>) -> Defined {
        self.source += text;
        let expected = repc::compute_layout(self.target, &ty).unwrap();
        Defined { name, source: self.source.clone(), expected, widest_bit_field }
    }

    fn any(&mut self, depth: u32) -> Defined {
        match self.rng.u32(..12) {
            0..2 if depth > 0 => self.record(depth - 1),
            2..4 => self.typedef(depth),
            4 if self.one_in(2) => self.enumeration(),
            _ => {
                let (name, builtin, width) = self.rng.choice(SCALARS).unwrap();
                self.define(name.to_owned(), "", plain(TypeVariant::Builtin(builtin)), width)
            }
        }
    }

    fn enumeration(&mut self) -> Defined {
        let (name, value) = (self.name("e"), self.rng.choice([1, -1, 300, 1 << 31]).unwrap());
        let (align, annotations) = self.maybe_align(2);
        let text = format!("enum {align}{name} {{ {name}_value = {value} }};\n");
        let ty = Type { annotations, ..plain(TypeVariant::Enum(vec![value])) };
        self.define(format!("enum {name}"), &text, ty, Some(32))
    }

    /// The dimensions of an array of `element`, which may be none, and the type that they make.
    fn maybe_array(&mut self, element: &Defined, may_be_flexible: bool) -> (String, Type<()>) {
        let (mut text, mut ty) = (String::new(), element.expected.clone().into());
        while element.expected.layout.size_bits <= MOST_BITS && !text.starts_with("[]") && self.one_in(4) {
            let count = Some(self.rng.u64(..4)).filter(|_| !(may_be_flexible && self.one_in(3)));
            text.insert_str(0, &count.map_or("[]".to_owned(), |count| format!("[{count}]")));
            ty = plain(TypeVariant::Array(Array { element_type: Box::new(ty), num_elements: count }));
        }
        (text, ty)
    }

    fn typedef(&mut self, depth: u32) -> Defined {
        let (target, name) = (self.any(depth), self.name("t"));
        let ((align, annotations), (dimensions, ty)) = (self.maybe_align(2), self.maybe_array(&target, false));
        let text = format!("typedef {align}{} {name}{dimensions};\n", target.name);
        let ty = Type { annotations, ..plain(TypeVariant::Typedef(Box::new(ty))) };
        self.define(name, &text, ty, target.widest_bit_field.filter(|_| dimensions.is_empty()))
    }

    fn field(&mut self, index: usize, depth: u32, may_be_flexible: bool) -> (String, RecordField<()>) {
        let (declared, (align, mut annotations)) = (self.any(depth), self.maybe_align(5));
        let widest = declared.widest_bit_field.filter(|_| self.one_in(2));
        let bit_width = widest.map(|widest| if self.one_in(5) { 0 } else { self.rng.u64(1..=widest) });
        let named = bit_width.is_none_or(|width| width > 0 && !self.one_in(6));
        let (mut suffix, ty) = match bit_width {
            Some(width) => (format!(" : {width}"), declared.expected.into()),
            None => self.maybe_array(&declared, may_be_flexible),
        };
        if self.one_in(20) {
            suffix += " __attribute__((packed))";
            annotations.push(Annotation::AttrPacked);
        }
        let name = if named { format!(" f{index}") } else { String::new() };
        (
            format!("{align}{}{name}{suffix};", declared.name),
            RecordField { layout: None, annotations, named, bit_width, ty },
        )
    }

    fn record(&mut self, depth: u32) -> Defined {
        let is_union = self.one_in(4);
        let (keyword, kind) = if is_union { ("union", RecordKind::Union) } else { ("struct", RecordKind::Struct) };
        let count = self.rng.usize(1..7);
        let (members, fields): (Vec<_>, _) =
            (0..count).map(|index| self.field(index, depth, is_union || index + 1 == count)).unzip();
        let (name, (mut attributes, mut annotations)) = (self.name("r"), self.maybe_align(4));
        if self.one_in(20) {
            attributes += "__attribute__((packed)) ";
            annotations.push(Annotation::AttrPacked);
        }
        let mut text = format!("{keyword} {attributes}{name} {{ {} }};", members.join(" "));
        if self.one_in(2) {
            let pack = 1 << self.rng.u32(..5);
            text = format!("#pragma pack({pack})\n{text}\n#pragma pack()");
            annotations.push(Annotation::PragmaPack(8 * pack));
        }
        writeln!(text).unwrap();
        let ty = Type { annotations, ..plain(TypeVariant::Record(Record { kind, fields })) };
        self.define(format!("{keyword} {name}"), &text, ty, None)
    }
}
