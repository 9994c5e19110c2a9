//! The header's functions, with the shape of each parameter, as abilayout itself reads them.

use std::sync::LazyLock;

use abilayout::{Context, Target, TypeId};

const HEADER: &str = include_str!("../../../../include/abilayout.h");
const SYMBOLS: &[(&str, unsafe extern "C" fn())] = include!(concat!(env!("OUT_DIR"), "/symbols.rs"));

/// These would open the files and run the programs that the fuzzer names.
const LEFT_OUT: [&str; 3] = ["abl_context_preprocess_and_parse_c", "abl_debug_", "abl_namesakes_"];

pub enum Shape {
    Integer,
    TypeId,
    /// The number of items at a pointer beside it.
    Length,
    Handle(String),
    Pointer(Box<Variable>),
    Character,
    Struct(Vec<Variable>),
}

pub struct Variable {
    pub name: String,
    pub shape: Shape,
    pub is_const: bool,
    pub size: usize,
    /// In bytes, from the start of its struct or of the arguments.
    pub offset: usize,
    /// For a pointer to several items, the offset of their number.
    pub length_at: Option<usize>,
}

pub struct Function {
    pub name: &'static str,
    pub address: unsafe extern "C" fn(),
    pub returns_status: bool,
    pub parameters: Vec<Variable>,
}

pub static FUNCTIONS: LazyLock<Vec<Function>> = LazyLock::new(|| {
    let mut context = Context::new(Target::host().unwrap());
    let declarations: Vec<_> = HEADER.lines().filter(|line| !line.starts_with('#')).collect();
    context.parse_c(&declarations.join("\n"), "abilayout.h").unwrap();
    let symbols = SYMBOLS.iter().filter(|(name, _)| !LEFT_OUT.iter().any(|start| name.starts_with(start)));
    let describe = |&(name, address): &(&'static str, _)| {
        let function = context.find_function(name).unwrap();
        let (signature, name_of) = (function.signature(), |index| function.parameter_name(index).unwrap());
        let parameters = signature.parameters.iter().enumerate().map(|(index, &ty)| (name_of(index), ty, 8 * index));
        let returns_status = context.type_name(signature.result).unwrap() == "abl_status";
        Function { name, address, returns_status, parameters: variables(&context, parameters) }
    };
    symbols.map(describe).collect()
});

fn variables<'a>(context: &Context, list: impl Iterator<Item = (&'a str, TypeId, usize)>) -> Vec<Variable> {
    let describe = |(name, ty, offset)| Variable { offset, ..variable(context, name, &context.type_name(ty).unwrap()) };
    let mut list: Vec<_> = list.map(describe).collect();
    for index in (0..list.len()).filter(|&index| matches!(list[index].shape, Shape::Pointer(_))).collect::<Vec<_>>() {
        let is_length = |next: &Variable| ["count", "_bytes", "_capacity"].iter().any(|end| next.name.ends_with(end));
        let named = list.iter().position(|other| other.name == format!("{}_bytes", list[index].name));
        if let Some(length) = named.or(list.get(index + 1).filter(|next| is_length(next)).map(|_| index + 1)) {
            (list[index].length_at, list[length].shape) = (Some(list[length].offset), Shape::Length);
        }
    }
    list
}

fn variable(context: &Context, name: &str, spelling: &str) -> Variable {
    let spelling = spelling.trim();
    let base = spelling.trim_start_matches("const ");
    let (shape, size, is_const) = match spelling.rsplit_once('*') {
        Some((pointee, qualifier)) => match variable(context, name, pointee) {
            Variable { size: 0, shape, is_const, .. } => (shape, 8, is_const),
            pointee => (Shape::Pointer(pointee.into()), 8, qualifier.contains("const")),
        },
        None => {
            let (shape, size) = plain(context, base);
            (shape, size, base != spelling)
        }
    };
    Variable { name: name.to_owned(), shape, is_const, size, offset: 0, length_at: None }
}

fn plain(context: &Context, name: &str) -> (Shape, usize) {
    match name {
        "char" => return (Shape::Character, 1),
        "void" => return (Shape::Integer, 1),
        "abl_type" => return (Shape::TypeId, 4),
        "uint32_t" => return (Shape::Integer, 4),
        "uint64_t" | "int64_t" | "size_t" => return (Shape::Integer, 8),
        _ => {}
    }
    let ty = context.find_type(name).unwrap();
    let Ok(layout) = context.layout(ty) else { return (Shape::Handle(name.replace("struct ", "")), 0) };
    let shape = context.record(ty).map_or(Shape::Integer, |record| {
        let fields = record.fields().map(|field| (field.name.unwrap(), field.ty, field.bit_offset.0 as usize / 8));
        Shape::Struct(variables(context, fields))
    });
    (shape, layout.size.0 as usize)
}
