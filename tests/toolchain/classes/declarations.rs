//! Functions and methods that take and return classes, against clang++'s declarations of them.

use std::collections::HashMap;
use std::fmt::Write;

use abilayout::llvm::Module;
use abilayout::{Builtin, Convention, FieldRole, IndirectKind, Passing, RecordKind, Signature, TypeId};

use super::{check_random, clang, gcc_for};
use crate::common::classes::{HIERARCHY, Hierarchies, Purpose};
use crate::common::{X86_64, gcc_of_version, run, target};
use crate::declarations::{Declarations, keeps_data, split};
use crate::support::{all_triples, opt};

struct Prototype {
    text: String,
    /// The classes that it names.
    classes: Vec<usize>,
}

/// A type from the hierarchy that starts at `first`, or a scalar.
fn some_type(all: &mut Hierarchies, first: usize, used: &mut Vec<usize>) -> (TypeId, String) {
    let index = first + all.random.usize(..HIERARCHY);
    let builtin = match all.random.u32(..100) {
        ..10 => Builtin::Int,
        10..14 => Builtin::Double,
        14..16 => Builtin::Short,
        roll => {
            used.push(index);
            let class = &all.classes[index];
            return if roll < 20 { all.member_pointer(index) } else { (class.ty, class.name.clone()) };
        }
    };
    (all.context.builtin(builtin).unwrap(), builtin.name().to_owned())
}

/// Declares the function or the method `f{number}`.
fn declare(all: &mut Hierarchies, host: TypeId, first: usize, number: usize) -> Prototype {
    let (mut classes, triple) = (Vec::new(), all.context.target().triple().to_owned());
    let (types, names): (Vec<_>, Vec<_>) =
        (0..all.random.usize(1..6)).map(|_| some_type(all, first, &mut classes)).unzip();
    let mut signature = Signature::new(types[0], &types[1..]);
    let mut parameters = names[1..].join(", ");
    let mut attribute = String::new();
    if triple.starts_with("i686") && all.chance(40) {
        // `fastcall` is refused with a pointer to a data member.
        signature.convention =
            if all.chance(60) || parameters.contains("::*)") { Convention::Stdcall } else { Convention::Fastcall };
        attribute = format!("__attribute__(({})) ", signature.convention.name());
    } else if types.len() > 1 && all.chance(10) {
        signature.is_variadic = true;
        parameters += ", ...";
    }
    let (name, is_method) = (format!("f{number}"), all.chance(50));
    let head = format!("{attribute}{} {name}({parameters}) __asm__(\"{name}\");", names[0]);
    let (ty, text) = match is_method {
        true => (
            all.context.method_type(host, signature),
            format!("struct H{number} {{ {head} }}; auto u{number} = &H{number}::{name};\n"),
        ),
        false => (all.context.function_type(signature), format!("{head} auto u{number} = &{name};\n")),
    };
    all.context.declare_function(&name, ty.unwrap(), Some(&name)).unwrap();
    // Under Microsoft's rules, clang settles the size of a pointer to a member only when something needs it.
    let pointers = names.iter().filter(|name| name.contains("::*"));
    Prototype {
        text: pointers.map(|name| format!("static_assert(sizeof({name})); ")).collect::<String>() + &text,
        classes,
    }
}

/// Drops the hints that C++ adds to a pointer, and what the records in an `inalloca` struct are made of.
fn simplified(ir: &str) -> String {
    let slot = |slot: &str| {
        let mut words = split(slot, ' ');
        let is_hint =
            |word: &str| word == "nonnull" || word.starts_with("dereferenceable") || word.starts_with("dead_on_return");
        words.retain(|word| !is_hint(word));
        if let Some(at) =
            words.iter().position(|&word| word == "align").filter(|_| !slot.contains("sret") && !slot.contains("byval"))
        {
            words.drain(at..at + 2);
        }
        let word = |word: &str| match word.strip_prefix("inalloca(<{") {
            Some(list) => {
                let elements = split(list.strip_suffix("}>)").unwrap(), ',').into_iter();
                let elements = elements.map(|element| if element.starts_with(['%', '{']) { "record" } else { element });
                format!("inalloca({})", elements.collect::<Vec<_>>().join(", "))
            }
            None => word.to_owned(),
        };
        words.into_iter().map(word).collect::<Vec<_>>().join(" ")
    };
    let line = |line: &str| {
        let Some(start) = line.find('(').filter(|_| line.starts_with("declare ")) else { return format!("{line}\n") };
        let list = split(&line[start..], ' ')[0];
        let slots: Vec<_> = split(&list[1..list.len() - 1], ',').into_iter().map(slot).collect();
        format!("{}({})\n", &line[..start], slots.join(", "))
    };
    ir.lines().map(line).collect()
}

/// Passes over the refusals that docs/classes.md lists.
fn unless_in_doubt<T>(result: abilayout::Result<T>) -> Option<T> {
    let reasons =
        ["such a class of vectors", "its constructors forbid that", "a part of it cannot", "has several parts"];
    result.inspect_err(|error| assert!(reasons.iter().any(|it| error.message().contains(it)), "{error}")).ok()
}

/// On x86-64 clang looks for a class's data only up to such a member, though later ones can lie before it.
fn has_empty_member_in_second_eightbyte(all: &Hierarchies, classes: &[usize]) -> bool {
    let hierarchy = classes.iter().flat_map(|index| &all.classes[index - index % HIERARCHY..=*index]);
    let mut records = hierarchy.map(|class| all.context.record(class.ty).unwrap());
    records.any(|record| {
        let offsets = record.fields().filter(|field| field.role == FieldRole::Data).map(|field| field.bit_offset.0);
        record.layout().size.0 <= 16 && offsets.skip_while(|&offset| offset < 64).any(|offset| offset < 64)
    })
}

fn widens_first_integer(ours: &str, theirs: &str) -> bool {
    ["i8", "i16", "i32"].iter().any(|narrow| ours.replacen("i64", narrow, 1) == theirs)
}

fn differences(all: &mut Hierarchies) -> Vec<String> {
    let host = all.context.declare_record(RecordKind::Struct, Some("H")).unwrap();
    let count = all.classes.len();
    let prototypes: Vec<_> = (0..count).map(|number| declare(all, host, number - number % HIERARCHY, number)).collect();
    let mut source = all.source() + &prototypes.iter().map(|it| &*it.text).collect::<String>();
    for class in &all.classes {
        writeln!(source, "extern \"C\" void take_{0}({0}) {{}}", class.name).unwrap();
    }
    let (context, triple) = (&all.context, all.context.target().triple());
    let ir = run(clang(&context.target().name()).args(["-S", "-emit-llvm", "-o", "-", "-"]), source);
    let mut module = Module::new(context);
    let refused =
        context.functions().filter(|&function| unless_in_doubt(module.declare_function(function)).is_none()).count();
    let (ours, theirs) = (simplified(&opt("verify", &module.to_string())), simplified(&ir));
    let (ours, theirs) = (Declarations::new(&ours), Declarations::new(&theirs));
    assert_eq!(ours.functions.len() + refused, count);
    let mut found = Vec::new();
    for (symbol, ours) in &ours.functions {
        let (theirs, number) = (&theirs.functions[symbol], symbol.rsplit('f').next().unwrap().trim_end_matches('"'));
        let Prototype { text, classes } = &prototypes[number.parse::<usize>().unwrap()];
        let excerpt = all.excerpt_of(classes.iter().copied());
        let may_lose_data = triple.starts_with("x86_64") && excerpt.contains("union");
        let may_stop_early = triple.starts_with("x86_64") && has_empty_member_in_second_eightbyte(all, classes);
        let agree = |(a, b): (&String, &String)| {
            a == b || (may_lose_data && keeps_data(a, b)) || (may_stop_early && widens_first_integer(a, b))
        };
        if ours.len() != theirs.len() || !ours.iter().zip(theirs).all(agree) {
            found.push(format!("{excerpt}{text}  ours  {ours:?}\n  clang {theirs:?}"));
        }
    }
    let takers: HashMap<_, _> = ir.split("@take_").skip(1).map(|rest| rest.split_once('(').unwrap()).collect();
    for (index, class) in all.classes.iter().enumerate() {
        let body = takers[&*class.name].split("\n}").next().unwrap();
        let is_destroyed = body.lines().any(|line| line.contains(" call ") && !line.contains("@llvm."));
        let plan = context.call_plan(Signature::new(context.builtin(Builtin::Void).unwrap(), &[class.ty]));
        if unless_in_doubt(plan).is_some_and(|plan| plan.arguments()[0].callee_destroys != is_destroyed) {
            found.push(format!("{}  clang's callee destroys it: {is_destroyed}", all.excerpt(index)));
        }
    }
    found
}

#[test]
fn random_functions_and_methods_are_declared_as_clang_declares_them() {
    check_random(all_triples().map(|triple| (target(triple), ())), Purpose::Calls, 300, |all, ()| differences(all));
}

/// In GCC's dump, a parameter that goes by address is a reference.
#[test]
fn the_same_classes_go_by_address_as_with_gcc() {
    check_random([12, 16].map(|version| (gcc_of_version(X86_64, version), ())), Purpose::Calls, 500, |all, ()| {
        let takers: String = all.classes.iter().map(|class| format!("void take({} a) {{}}\n", class.name)).collect();
        let options = ["-S", "-fdump-tree-gimple=stdout", "-o", "/dev/null", "-"];
        let dump = run(gcc_for(all.context.target(), "x86_64-linux-gnu").args(options), all.source() + &takers);
        let heads: Vec<_> = dump.lines().filter(|line| line.starts_with("void take (")).collect();
        assert_eq!(heads.len(), all.classes.len());
        let (void, mut found) = (all.context.builtin(Builtin::Void).unwrap(), Vec::new());
        for head in heads {
            let index: usize = head.split_once(" C").unwrap().1.split(' ').next().unwrap().parse().unwrap();
            let plan = all.context.call_plan(Signature::new(void, &[all.classes[index].ty])).unwrap();
            let is_by_address =
                matches!(plan.arguments()[0].passing, Passing::Indirect(it) if it.kind == IndirectKind::Object);
            found.extend((is_by_address != head.contains('&')).then(|| format!("{}  {head}", all.excerpt(index))));
        }
        found
    });
}
