//! The execution tests for calls, with our half built in memory, and written as naive IR and rewritten.

use std::fmt::Write;

use abilayout::llvm::{Address, Builder, Constant, Op};
use abilayout::{Align, Builtin, Compiler, Context, IrType, Type, TypeId};

use super::frontend::Frontend;
use super::{machines, naive, rewrite, versioned};
use crate::common::{parse_for, setting};
use crate::execution::platform::Platform;
use crate::execution::program::{Call, Program};
use crate::execution::verdict::Verdict;
use crate::execution::{freestanding, on_each, random_headers};
use crate::support::{MACHINES, Machine};

/// Runs the text tests' calls, but for those with a type that `can_write` names as exempt.
/// `ABILAYOUT_THOROUGH=1` adds the platforms that have no C library, LLVM 23 on every machine, and `-O0` on the
/// emulated ones.
fn check(can_write: fn(&Context, TypeId) -> bool, ours: fn(&Program) -> String) {
    let platform = |(machine, version): (Machine, u32)| Platform {
        target: versioned(machine.triple, version),
        newer_version: Some(version).filter(|&version| version > 22),
        ..Platform::new(machine, Compiler::Clang)
    };
    let is_thorough = setting("ABILAYOUT_THOROUGH", 0) > 0;
    let others = freestanding().into_iter().filter(|_| is_thorough);
    // LLVM 23 has another data layout for s390x.
    let newest = MACHINES[1..].iter().copied().filter(|machine| is_thorough || machine.qemu == Some("s390x"));
    let machines = machines().into_iter().chain(newest.map(|machine| (machine, 23)));
    let run = |platform: &Platform, random: String| -> String {
        let header = [naive::TYPEDEFS, include_str!("../execution/everyday.h"), &random].concat();
        let mut program = Program::new(platform.target.clone(), &header);
        let all = std::mem::take(&mut program.calls);
        let is_written = |call: &Call| program.values(call).iter().all(|&ty| can_write(&program.context, ty));
        program.calls = all.into_iter().filter(is_written).collect();
        assert!(program.calls.iter().any(|call| call.name == "spilled"));
        let levels = if is_thorough || platform.machine.qemu.is_none() { &["-O0", "-O2"][..] } else { &["-O2"] };
        let report = |level: &&str| {
            let outcome = platform.run(&mut program, ours, level);
            Verdict::new(platform, &program, &outcome).report(platform, &program)
        };
        levels.iter().map(report).collect()
    };
    on_each(machines.map(platform).chain(others).collect(), |platform| {
        random_headers(platform).map(|header| run(platform, header)).collect()
    });
}

#[test]
fn calls_built_in_memory_run() {
    check(|_, _| true, built_in_memory);
}

#[test]
fn rewritten_calls_run() {
    check(naive::can_write, |program| {
        let (context, mut text) = (&program.context, naive::definitions(&program.context));
        text.extend(program.calls.iter().map(|call| naive_glue(program, call)));
        writeln!(text, "declare void @llvm.va_start(ptr)\nattributes #0 = {{ nounwind }}").unwrap();
        rewrite(&mut parse_for(context.target().clone(), &program.header), &text)
    });
}

fn built_in_memory(program: &Program) -> String {
    let context = &program.context;
    let va_start = if context.target().llvm_version() >= 19 { "llvm.va_start.p0" } else { "llvm.va_start" };
    let mut frontend = Frontend::new(context, &format!("declare void @{va_start}(ptr)"));
    for call in &program.calls {
        let (function, name) = (program.function(call), &call.name);
        let (source, own) = (function.signature(), function.call_plan().unwrap());
        let plan = context.variadic_call_plan(source, &call.extra).unwrap();
        let [theirs, entry] = [function.symbol().unwrap(), format!("{name}.entry")]
            .map(|it| frontend.declare(&it, &context.llvm_signature(&own)));
        for (suffix, callee) in [("call", theirs), ("loop", entry)] {
            frontend.define_over_pointers(
                &format!("{name}.{suffix}"),
                plan.arguments().len() + 1,
                |frontend, pointers| {
                    let values = [&plan.result].into_iter().chain(plan.arguments()).zip(pointers);
                    let objects: Vec<_> = values.map(|(value, &at)| Address::new(at, value.layout.align)).collect();
                    frontend.emitter().call(&plan, callee, Some(objects[0]), &objects[1..]).unwrap();
                },
            );
        }
        frontend.define_over_pointers(&format!("{name}.fetch"), call.extra.len() + 1, |frontend, pointers| {
            for (&ty, &pointer) in call.extra.iter().zip(&pointers[1..]) {
                let plan = context.va_arg_plan(ty, source.convention).unwrap();
                let (list, object) =
                    (Address::new(pointers[0], plan.list.align), Address::new(pointer, plan.layout.align));
                frontend.emitter().va_arg_into(&plan, list, object).unwrap();
            }
        });

        let ir_arguments = frontend.enter(entry);
        let incoming = frontend.emitter().prologue(&own, &ir_arguments).unwrap();
        let null = frontend.builder.constant(Constant::Zero(IrType::POINTER));
        let mut arguments = vec![incoming.result.map_or(null, |result| result.pointer)];
        arguments.extend(incoming.arguments.iter().map(|argument| argument.pointer));
        if source.is_variadic {
            let size =
                context.va_arg_plan(context.builtin(Builtin::Int).unwrap(), source.convention).unwrap().list.size;
            let ty = IrType::Array(size.0, Box::new(IrType::Int(8)));
            let list = frontend.builder.append(Op::Alloca { ty, align: Align::new(8).unwrap() });
            let (callee, signature) = (frontend.global_named(va_start), super::over_pointers(1));
            frontend.builder.append(Op::Call { callee, signature, arguments: vec![list] });
            arguments.push(list);
        }
        let signature = super::over_pointers(arguments.len());
        let callee = frontend.declare(&format!("{name}.body"), &signature);
        frontend.builder.append(Op::Call { callee, signature, arguments });
        frontend.emitter().epilogue(&own, &incoming);
    }
    frontend.module.to_string()
}

/// The definitions that [`Program::emitted`] lists, with every value loaded, passed and stored whole.
fn naive_glue(program: &Program, call: &Call) -> String {
    let (context, function, name) = (&program.context, program.function(call), &call.name);
    let (source, values) = (function.signature(), program.values(call));
    let (named, all) = (source.parameters.len() + 1, values.len());
    let types: Vec<_> = values.iter().map(|&ty| naive::ty(context, ty)).collect();
    let align = |at: usize| context.layout(values[at]).map_or(1, |layout| layout.align.bytes().0);
    let each = |range: std::ops::Range<usize>, line: &dyn Fn(usize) -> String| range.map(line).collect::<String>();
    let pointers = |range| each(range, &|at| format!(", ptr %p{at}"));
    // In memory a `_BitInt` fills its whole size.
    let widened = |at: usize| match context.inspect(context.canonical(values[at]).unwrap()).unwrap() {
        Type::BitInt { is_signed, .. } => {
            Some((context.layout(values[at]).unwrap().size.bits(), if is_signed { "sext" } else { "zext" }))
        }
        _ => None,
    };
    let load = |at: usize| match (&types[at], align(at), widened(at)) {
        (ty, align, Some((bits, _))) => {
            format!("%in{at} = load i{bits}, ptr %p{at}, align {align}\n%v{at} = trunc i{bits} %in{at} to {ty}\n")
        }
        (ty, align, None) => format!("%v{at} = load {ty}, ptr %p{at}, align {align}\n"),
    };
    let store = |at: usize| match (&types[at], align(at), widened(at)) {
        (ty, align, Some((bits, cast))) => {
            format!("%out{at} = {cast} {ty} %v{at} to i{bits}\nstore i{bits} %out{at}, ptr %p{at}, align {align}\n")
        }
        (ty, align, None) => format!("store {ty} %v{at}, ptr %p{at}, align {align}\n"),
    };
    let has_result = usize::from(types[0] != "void");

    let symbol = format!("\"{}\"", function.symbol().unwrap().replace('\x01', "\\01"));
    let mut text = format!("declare {}\n", naive::head(context, function, &symbol));
    for (suffix, callee) in [("call", &symbol), ("loop", &format!("{name}.entry"))] {
        let list = if source.is_variadic { format!("({}, ...)", types[1..named].join(", ")) } else { String::new() };
        let (prefix, arguments) =
            (naive::prefix(context, function), naive::arguments(context, &values[1..]).join(", "));
        let (loads, result, stored) = (each(1..all, &load), "%v0 = ".repeat(has_result), each(0..has_result, &store));
        let body = format!("{loads}{result}call {prefix} {list} @{callee}({arguments})\n{stored}");
        writeln!(text, "define void @{name}.{suffix}(ptr %p0{}) #0 {{\n{body}ret void\n}}", pointers(1..all)).unwrap();
    }

    // The pass must align these, except where a typedef asks for more.
    let alloca =
        |at: usize| match context.canonical(values[at]).unwrap() == values[at] && context.record(values[at]).is_ok() {
            true => format!("%p{at} = alloca {}, align 1\n", types[at]),
            false => format!("%p{at} = alloca {}, align {}\n", types[at].replace("void", "i8"), align(at)),
        };
    let (start, list) = match source.is_variadic {
        true => ("%list = alloca [4 x i64], align 8\ncall void @llvm.va_start(ptr %list)\n", ", ptr %list"),
        false => ("", ""),
    };
    let body = format!("void @{name}.body(ptr %p0{}{list})", pointers(1..named));
    let (allocas, stores) = (each(0..named, &alloca), each(1..named, &store));
    let end = if has_result > 0 { format!("{}ret {} %v0", load(0), types[0]) } else { "ret void".into() };
    let head = naive::head(context, function, &format!("{name}.entry"));
    writeln!(text, "declare {body}\ndefine {head} #0 {{\n{allocas}{stores}{start}call {body}\n{end}\n}}").unwrap();

    // A list is of the kind that the function's own convention uses.
    let (convention, parameters) = (naive::convention(function), format!("ptr %list{}", pointers(named..all)));
    let fetches = each(named..all, &|at| format!("%v{at} = va_arg ptr %list, {}\n{}", types[at], store(at)));
    let inner = format!("{convention} void @{name}.inner({parameters})");
    writeln!(text, "define {inner} #0 {{\n{fetches}ret void\n}}").unwrap();
    text + &format!("define void @{name}.fetch({parameters}) #0 {{\ncall {inner}\nret void\n}}\n")
}
