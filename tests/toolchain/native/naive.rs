//! Writes IR as a frontend does that knows no ABI.

use abilayout::{Builtin, Context, Convention, Function, IrType, Type, TypeId};

/// Naive IR has no way to tell `_Atomic`, `__fp16` or `_BitInt(32)` from the plain types, outside a record.
pub fn can_write(context: &Context, ty: TypeId) -> bool {
    match context.inspect(context.canonical(ty).unwrap()).unwrap() {
        Type::Atomic(_) | Type::Builtin(Builtin::Fp16) => false,
        Type::BitInt { width, .. } => !width.is_power_of_two(),
        Type::Vector { element, .. } => can_write(context, element),
        _ => true,
    }
}

/// Naive IR names a complex integer by a typedef.
pub const TYPEDEFS: &str = "typedef _Complex char complex_i8; typedef _Complex short complex_i16;
typedef _Complex int complex_i32; typedef _Complex long long complex_i64;\n";

/// The definitions of every type that [`ty`] may name.
pub fn definitions(context: &Context) -> String {
    let records = context.records().map(|record| format!("{} = type {}\n", record.llvm_name(), record.llvm_body()));
    records.chain([8, 16, 32, 64].map(|bits| format!("%complex_i{bits} = type {{ i{bits}, i{bits} }}\n"))).collect()
}

pub fn ty(context: &Context, ty: TypeId) -> String {
    match context.inspect(context.canonical(ty).unwrap()).unwrap() {
        Type::Builtin(Builtin::Void) => "void".into(),
        Type::Builtin(Builtin::Bool) => "i1".into(),
        Type::BitInt { width, .. } => format!("i{width}"),
        Type::Complex(part) if let Ok(IrType::Int(bits)) = context.llvm_type(part) => format!("%complex_i{bits}"),
        _ => context.llvm_type(ty).unwrap().to_string(),
    }
}

pub fn extension(context: &Context, ty: TypeId) -> &'static str {
    match context.llvm_type(ty) {
        Ok(IrType::Int(_)) if context.locate(ty, "").unwrap().access.is_signed() => "signext",
        Ok(IrType::Int(_)) => "zeroext",
        _ => "",
    }
}

pub fn convention(function: Function<'_>) -> &'static str {
    match function.signature().convention {
        Convention::Stdcall => "x86_stdcallcc",
        Convention::Fastcall => "x86_fastcallcc",
        Convention::Microsoft => "win64cc",
        Convention::SystemV => "x86_64_sysvcc",
        _ => "",
    }
}

/// Each type with its extension, and a name from `%v1` on.
pub fn arguments(context: &Context, types: &[TypeId]) -> Vec<String> {
    types
        .iter()
        .zip(1..)
        .map(|(&it, number)| format!("{} {} %v{number}", ty(context, it), extension(context, it)))
        .collect()
}

/// What stands before a function's name.
pub fn prefix(context: &Context, function: Function<'_>) -> String {
    let result = function.signature().result;
    format!("{} {} {}", convention(function), extension(context, result), ty(context, result))
}

/// What follows `declare` or `define`.
pub fn head(context: &Context, function: Function<'_>, symbol: &str) -> String {
    let mut parameters = arguments(context, function.signature().parameters);
    parameters.extend(function.signature().is_variadic.then(|| "...".into()));
    format!("{} @{symbol}({})", prefix(context, function), parameters.join(", "))
}
