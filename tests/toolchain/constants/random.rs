//! Random arithmetic and random initialisers.

use std::fmt::Write;

use abilayout::{Compiler, Context, FloatFormat, Type, TypeId};
use fastrand::Rng;

use super::oracle::Trial;
use super::{check_description_reads_back, varied_compilers};
use crate::common::setting;
use crate::support::in_parallel;

fn pick<'a>(rng: &mut Rng, words: &'a str) -> &'a str {
    rng.choice(words.split('|').collect::<Vec<_>>()).unwrap()
}

/// Any digits, with exponents that reach each format's subnormal values and its overflow.
fn float(rng: &mut Rng) -> String {
    let (suffix, limit) = rng.choice([("f", 46), ("", 325), ("L", 325), ("L", 4970)]).unwrap();
    let exponent = if rng.bool() { rng.i32(-20..20) } else { rng.i32(-limit..limit) };
    let radix = if rng.u8(..4) == 0 { 16 } else { 10 };
    let digits: String = (0..rng.usize(..45)).map(|_| rng.digit(radix)).collect();
    let first = rng.u8(1..10);
    if radix == 16 {
        format!("0x{first}.{digits}p{}{suffix}", exponent * 10 / 3)
    } else {
        format!("{first}.{digits}e{exponent}{suffix}")
    }
}

fn integer(rng: &mut Rng, depth: u32) -> String {
    const TYPES: &str =
        "_Bool|char|signed char|unsigned char|short|unsigned short|int|unsigned|long|unsigned long|long long";
    let operand = |rng: &mut Rng| integer(rng, depth - 1);
    match rng.u8(..if depth == 0 { 2 } else { 9 }) {
        0 => format!("{}{}", rng.u64(..) >> rng.u32(1..64), pick(rng, "|||u|l|ul|ll|ull")),
        1 => format!("{:#x}{}", rng.u64(..) >> rng.u32(..64), pick(rng, "|||u|l|ull")),
        2 => format!("(({}){})", pick(rng, TYPES), operand(rng)),
        3 => format!("({} {})", pick(rng, "-|+|~|!"), operand(rng)),
        4 => format!("({} {} {})", operand(rng), pick(rng, "<<|>>"), rng.u8(..32)),
        5 => format!("({} ? {} : {})", operand(rng), operand(rng), operand(rng)),
        6 => format!("({} {} {})", operand(rng), pick(rng, "/|%"), rng.u32(2..)),
        _ => format!(
            "({} {} {})",
            operand(rng),
            rng.choice(["+", "-", "*", "&", "|", "^", "<", ">=", "==", "&&", "||"]).unwrap(),
            operand(rng)
        ),
    }
}

fn real(rng: &mut Rng, depth: u32) -> String {
    let operand = |rng: &mut Rng| real(rng, depth - 1);
    match rng.u8(..if depth == 0 { 1 } else { 6 }) {
        0 => float(rng),
        1 => format!("(({}){})", pick(rng, "float|double|long double"), operand(rng)),
        2 => format!("(({}){})", pick(rng, "float|double|long double"), integer(rng, 1)),
        3 => format!("(-{})", operand(rng)),
        _ => format!("({} {} {})", operand(rng), pick(rng, "+|-|*|/"), operand(rng)),
    }
}

#[test]
fn random_arithmetic_is_the_compilers() {
    in_parallel(varied_compilers().zip(0..), |((triple, compiler), number)| {
        let (mut rng, mut source) = (Rng::with_seed(setting("ABILAYOUT_SEED", 1) * 100 + number), String::new());
        for index in 0..setting("ABILAYOUT_CONSTANTS", 200) {
            let depth = rng.u32(..3);
            writeln!(source, "#define I{index} {}\n#define R{index} {}", integer(&mut rng, 3), real(&mut rng, depth))
                .unwrap();
        }
        let mut trial = Trial::new(triple, compiler, &source);
        let mut declarations = trial.context.declarations();
        check_description_reads_back(&mut trial.context, &declarations);
        for missed in declarations.iter().filter(|each| each.constant().is_none()) {
            let error = trial.context.find_constant(&missed.name).unwrap_err();
            let is_pair = trial.context.target().long_double() == FloatFormat::DoubleDouble;
            assert!(is_pair && error.message().contains("is not exact in this type"), "{triple}: {error}");
        }
        // C leaves open which NaN an invalid operation gives.
        declarations.retain(|each| !each.constant().and_then(|it| it.float()).is_some_and(f64::is_nan));
        trial.check_values(&declarations);
    });
}

/// The designator of each member or element of an aggregate, with its type.
fn parts(context: &Context, ty: TypeId) -> Vec<(String, TypeId)> {
    match context.inspect(context.canonical(ty).unwrap()).unwrap() {
        Type::Array { element, count, .. } => {
            (0..count.unwrap()).map(|index| (format!("[{index}]"), element)).collect()
        }
        Type::Record(_) => {
            let fields = context.record(ty).unwrap().fields();
            fields.filter_map(|field| Some((format!(".{}", field.name?), field.ty))).collect()
        }
        _ => Vec::new(),
    }
}

/// Values for every part of `ty`, whose own braces the caller may leave out. Only the first of a union has one.
fn in_order(rng: &mut Rng, context: &Context, ty: TypeId) -> String {
    let mut parts = parts(context, ty);
    if parts.is_empty() {
        return rng.i8(..).to_string();
    }
    parts.truncate(if context.type_name(ty).unwrap().starts_with("union") && context.record(ty).is_ok() {
        1
    } else {
        usize::MAX
    });
    // A brace at the start would be taken for that of an aggregate whose own is left out.
    let value = |(index, (_, part)): (usize, &(String, TypeId))| match index > 0 && rng.bool() {
        true => braced(rng, context, *part),
        false => in_order(rng, context, *part),
    };
    parts.iter().enumerate().map(value).collect::<Vec<_>>().join(", ")
}

fn braced(rng: &mut Rng, context: &Context, ty: TypeId) -> String {
    if parts(context, ty).is_empty() || rng.u8(..3) == 0 {
        return format!("{{{}}}", in_order(rng, context, ty));
    }
    let designated = |rng: &mut Rng| {
        let (mut path, mut part) = rng.choice(parts(context, ty)).unwrap();
        while let Some((step, inner)) = rng.choice(parts(context, part)).filter(|_| rng.bool()) {
            (path, part) = (path + &step, inner);
        }
        format!("{path} = {}", if rng.bool() { braced(rng, context, part) } else { in_order(rng, context, part) })
    };
    format!("{{{}}}", (0..rng.usize(1..4)).map(|_| designated(rng)).collect::<Vec<_>>().join(", "))
}

fn records(rng: &mut Rng) -> (String, Vec<String>) {
    let (mut source, mut names) = (String::new(), Vec::<String>::new());
    for index in 0..6 {
        let name = format!("{} r{index}", pick(rng, "struct|struct|union"));
        write!(source, "{name} {{").unwrap();
        for member in 0..rng.usize(1..4) {
            let held = rng.choice(&names[..index.min(3)]).filter(|_| rng.bool()).map(String::as_str);
            let ty = held.unwrap_or(pick(rng, "signed char|short|int|long long|float|double|_Bool"));
            let suffix = if ty == "int" { pick(rng, "| : 5| : 17, : 3") } else { pick(rng, "||[2]|[2][1]") };
            write!(source, " {ty} m{member}{suffix};").unwrap();
        }
        source += " };\n";
        names.push(name);
    }
    (source, names)
}

/// Clang gives up on a few valid initializers that override parts of earlier ones. It does not always say which.
fn compilable(types: &Trial, objects: &[String]) -> Vec<String> {
    let output = types.compile(&objects.concat(), &["-S", "-o", "-"]);
    if output.status.success() {
        return objects.to_vec();
    }
    let [object] = objects else {
        return objects.chunks(objects.len().div_ceil(2)).flat_map(|half| compilable(types, half)).collect();
    };
    let error = String::from_utf8_lossy(&output.stderr);
    let faults = ["cannot compile this static initializer yet", "is not a compile-time constant"];
    assert!(types.compiler == Compiler::Clang && faults.iter().any(|fault| error.contains(fault)), "{object}{error}");
    println!("clang cannot compile {object}");
    Vec::new()
}

#[test]
fn random_initializers_are_the_compilers() {
    in_parallel(varied_compilers().zip(0..), |((triple, compiler), number)| {
        let mut rng = Rng::with_seed(setting("ABILAYOUT_SEED", 1) * 100 + number);
        let (mut source, names) = records(&mut rng);
        let (types, count) = (crate::common::parse(triple, &source), setting("ABILAYOUT_CONSTANTS", 200) / 4);
        let object = |index| {
            let name = rng.choice(&names).unwrap();
            let value = braced(&mut rng, &types, types.find_type(name).unwrap());
            format!("static const {name} v{index} __attribute__((used)) = {value};\n")
        };
        let objects = compilable(&Trial::new(triple, compiler, &source), &Vec::from_iter((0..count).map(object)));
        source += &objects.concat();
        let mut trial = Trial::new(triple, compiler, &source);
        let declarations = trial.context.declarations();
        assert_eq!(trial.check_values(&declarations), objects.len(), "{source}");
        check_description_reads_back(&mut trial.context, &declarations);
    });
}
