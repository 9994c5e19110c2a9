//! Emitted code copies each member of objects that g++ built, calls their methods, and is called as one.

use std::fmt::Write;
use std::process::Command;

use abilayout::llvm::{Address, Builder, Emitter, Listing, Location, Module, Op, ValueId};
use abilayout::{Builtin, Context, IrSignature, IrType, RecordKind, Signature, TypeId};

use super::{check_random, gcc, gcc_for};
use crate::common::classes::{Class, HIERARCHY, Hierarchies, Member, Purpose};
use crate::common::{attempt, gcc_of_version, run};
use crate::support::{MACHINES, Machine};
use crate::versions::newer_gcc_versions;

/// `visit` sets or checks each number in an object. `s` is the seed of a part, and `w` that of the whole object.
const PRELUDE: &str = r#"
extern "C" { void signal(int, void (*)(int)), exit(int); int printf(const char *, ...); }
void *operator new(__SIZE_TYPE__, void *place) { return place; }
static bool filling, wrong;
static unsigned long long bits(unsigned s) { return (s + 1) * 0x9e3779b97f4a7c15ull >> s % 7; }
template <class T> void visit(T &x, unsigned s, unsigned) { T v = T(bits(s)); if (filling) x = v; else wrong |= x != v; }
#define BITS(x, width, s) if (filling) x = bits(s); else wrong |= (x ^ bits(s)) << (64 - width) != 0;
template <class T> void fill(T &x, unsigned s) { filling = true; visit(x, s, s); }
template <class T> void check(T &x, unsigned s) { filling = false; visit(x, s, s); }
template <class T> T make(unsigned s) { T x; fill(x, s); return x; }
static const char *current;
static void begin(const char *what) { if (wrong) printf("%s\n", current); wrong = false, current = what; }
static void finish(int is_crash) { wrong |= is_crash; begin(""); printf("done\n"); exit(0); }
"#;

/// A union has only its first.
fn live_members(class: &Class) -> impl Iterator<Item = (String, &Member)> {
    let named = class.members.iter().filter(|member| member.name.is_some());
    named.take(if class.is_union { 1 } else { usize::MAX }).flat_map(|member| {
        let name = member.name.clone().unwrap();
        let paths =
            member.count.map_or(vec![name.clone()], |count| (0..count).map(|at| format!("{name}[{at}]")).collect());
        paths.into_iter().map(move |path| (path, member))
    })
}

fn visitor(all: &Hierarchies, index: usize) -> String {
    let (class, mut body) = (&all.classes[index], String::new());
    for &(base, is_virtual) in &class.bases {
        let seed = if is_virtual { "w" } else { "s * 3" };
        write!(body, "visit(({} &)o, {seed} + {base}, w); ", all.classes[base].name).unwrap();
    }
    for (number, (path, member)) in live_members(class).enumerate() {
        let seed = format!("(s * 13 + {number})");
        match member.width {
            Some(width) => write!(body, "BITS(o.{path}, {width}, {seed}) "),
            None => write!(body, "visit(o.{path}, {seed}, {seed}); "),
        }
        .unwrap();
    }
    format!("void visit({} &o, unsigned s, unsigned w) {{ {body}}}\n", class.name)
}

fn two_pointers() -> IrSignature {
    IrSignature::plain(IrType::Void, [IrType::POINTER; 2])
}

/// The body of `mirror(to, from)`, which copies each number between two objects that may be bases of others.
fn mirror(
    all: &Hierarchies,
    class: &Class,
    emitter: &mut Emitter<'_, Listing>,
    pointers: &[ValueId],
) -> abilayout::Result<()> {
    let (context, ty) = (&all.context, all.context.base_type(class.ty)?);
    let [to, from] = [0, 1].map(|at| Address::new(pointers[at], context.layout(ty).unwrap().align));
    let mut parts = Vec::new();
    for &(base, is_virtual) in &class.bases {
        let Class { ty: base_type, name, .. } = &all.classes[base];
        parts.push(match is_virtual {
            true => (
                base,
                emitter.virtual_base(class.ty, *base_type, to)?,
                emitter.virtual_base(class.ty, *base_type, from)?,
            ),
            false => {
                let place = context.locate(ty, name)?;
                (base, emitter.address(Location::new(to, &place))?, emitter.address(Location::new(from, &place))?)
            }
        });
    }
    for (path, member) in live_members(class) {
        let place = context.locate(ty, &path)?;
        let (to, from) = (Location::new(to, &place), Location::new(from, &place));
        match member.class {
            Some(held) => parts.push((held, emitter.address(to)?, emitter.address(from)?)),
            None => emitter.load(from).and_then(|value| emitter.store(to, value))?,
        }
    }
    for (part, to, from) in parts {
        let callee = emitter.builder().symbol(&format!("mirror{part}"));
        emitter.builder().append(Op::Call {
            callee,
            signature: two_pointers(),
            arguments: vec![to.pointer, from.pointer],
        });
    }
    emitter.builder().append(Op::Return { value: None });
    Ok(())
}

/// Declares the method `f{number}`. Returns the C++ that defines it and calls it both ways, and the classes that it names.
fn method(all: &mut Hierarchies, host: TypeId, number: usize) -> (String, Vec<usize>) {
    let (mut classes, first) = (Vec::new(), number - number % HIERARCHY);
    let mut some_type = || match all.random.usize(..HIERARCHY + 2) {
        HIERARCHY => (all.context.builtin(Builtin::Int).unwrap(), "int".to_owned()),
        index if index > HIERARCHY => (all.context.builtin(Builtin::Double).unwrap(), "double".to_owned()),
        index => {
            classes.push(first + index);
            (all.classes[first + index].ty, all.classes[first + index].name.clone())
        }
    };
    let (types, names): (Vec<TypeId>, Vec<String>) = (0..2 + number % 9).map(|_| some_type()).unzip();
    let (name, ty) =
        (format!("f{number}"), all.context.method_type(host, Signature::new(types[0], &types[1..])).unwrap());
    all.context.declare_function(&name, ty, None).unwrap();
    let each = |pattern: &str| -> String {
        (1..names.len()).map(|at| pattern.replace('@', &names[at]).replace('#', &at.to_string())).collect()
    };
    let (result, parameters) = (&names[0], &each(", @ a#")[2..]);
    let text = format!(
        r#"struct H{number} {{ {result} f({parameters}) __asm__("{name}"); {result} g({parameters}) __asm__("{name}.entry"); }} h{number};
        {result} H{number}::f({parameters}) {{ wrong |= this != &h{number}; {checks} return make<{result}>(0); }}
        void body{number}(void *, void **{references}) __asm__("{name}.body");
        void body{number}(void *r, void **self{references}) {{ wrong |= *self != &h{number}; {checks} fill(*new (r) {result}, 0); }}
        void call{number}(void *, void *{references}) __asm__("{name}.call");
        void test{number}() {{
            {objects} alignas({result}) char r[sizeof({result})] = {{}}; void *self = &h{number};
            begin("calling {number}"); call{number}(r, &self{arguments}); check(*({result} *)r, 0);
            begin("called {number}"); {result} s = h{number}.g({temporaries}); check(s, 0);
        }}
        "#,
        checks = each("check(a#, #); "),
        references = each(", @ &a#"),
        objects = each("@ a# = make<@>(#); "),
        arguments = each(", a#"),
        temporaries = &each(", make<@>(#)")[2..],
    );
    (text, classes)
}

fn our_module(all: &Hierarchies, context: &Context) -> String {
    let mut module = Module::new(context);
    for (index, class) in all.classes.iter().enumerate() {
        module
            .define(&format!("mirror{index}"), &two_pointers(), "", |emitter, it| mirror(all, class, emitter, it))
            .unwrap();
    }
    for function in context.functions() {
        module.define_call(function, &[]).unwrap();
        module.define_entry(function).unwrap();
    }
    module.to_string()
}

/// GCC for SPARC64 crashes on some small records of floats. Any other complaint is a failure.
fn crashing_method(complaint: &str) -> usize {
    assert!(complaint.contains("internal compiler error: in function_arg_record_value"), "{complaint:.2000}");
    let (_, after) = complaint.split_once(" H").or(complaint.split_once(" test")).unwrap();
    after.split([':', '(']).next().unwrap().parse().unwrap()
}

/// What stands in for a method that is not run, so that our half still links.
fn without_method(number: usize) -> String {
    format!(
        r#"extern "C" void f{number}() {{}} void body{number}() __asm__("f{number}.body");
        void body{number}() {{}} void test{number}() {{}}
        "#
    )
}

fn failures(all: &mut Hierarchies, machine: &Machine) -> Vec<String> {
    let (host, count) = (all.context.declare_record(RecordKind::Struct, Some("H")).unwrap(), all.classes.len());
    let mut methods: Vec<_> = (0..count).map(|number| method(all, host, number)).collect();
    let (mut source, mut main) = (all.source() + PRELUDE, String::new());
    for (index, Class { name, .. }) in all.classes.iter().enumerate() {
        source += &visitor(all, index);
        writeln!(source, "extern \"C\" void mirror{index}(void *, void *); {name} to{index}, from{index};").unwrap();
        writeln!(main, "begin(\"copying {index}\"); fill(from{index}, 1); mirror{index}(&to{index}, &from{index});")
            .unwrap();
        writeln!(main, "check(to{index}, 1); test{index}();").unwrap();
    }
    let scratch = tempfile::tempdir().unwrap();
    let [ours, theirs, program] = ["ours.o", "theirs.o", "program"].map(|name| scratch.path().join(name));
    machine.compile("ir", &our_module(all, &all.context), "-O0", &ours);
    // SIGBUS is 7, but 10 on SPARC, and SIGSEGV is 11.
    let main = format!("int main() {{ signal(7, finish); signal(10, finish); signal(11, finish); {main} finish(0); }}");
    loop {
        let mut compiler = gcc_for(all.context.target(), machine.gnu);
        compiler.args(["-fno-exceptions", "-fno-rtti", "-c", "-", "-o"]).arg(&theirs);
        let definitions = String::from_iter(methods.iter().map(|method| &*method.0));
        let output = attempt(&mut compiler, [&*source, &definitions, &main].concat());
        if output.status.success() {
            break;
        }
        let number = crashing_method(&String::from_utf8_lossy(&output.stderr));
        methods[number].0 = without_method(number);
    }
    run(gcc(machine.gnu).args(["-static", "-x", "none"]).args([&theirs, &ours]).arg("-o").arg(&program), "");
    let mut command = machine.qemu.map_or_else(|| Command::new("env"), |qemu| Command::new(format!("qemu-{qemu}")));
    let output = String::from_utf8(attempt(command.arg(&program), "").stdout).unwrap();
    let Some(reports) = output.strip_suffix("done\n") else { return vec![format!("it crashed after: {output}")] };
    let describe =
        |line: &str| match line.split_once(' ').map(|(what, number)| (what, number.parse::<usize>().unwrap())) {
            Some(("copying", index)) => format!("{}  copying", all.excerpt(index)),
            Some((what, number)) => {
                let (text, classes) = &methods[number];
                format!("{}  {what} {}", all.excerpt_of(classes.iter().copied()), text.split("__asm__").next().unwrap())
            }
            None => panic!("{line}"),
        };
    reports.lines().map(describe).collect()
}

fn check_versions(versions: impl Iterator<Item = u32>) {
    let cases = versions.flat_map(|version| MACHINES.map(|machine| (gcc_of_version(machine.triple, version), machine)));
    check_random(cases, Purpose::Running, 50, failures);
}

#[test]
fn emitted_code_works_on_gccs_objects() {
    check_versions([12].into_iter());
}

#[test]
#[ignore = "needs scripts/newer-compilers"]
fn emitted_code_works_on_the_objects_of_every_gcc() {
    check_versions(newer_gcc_versions());
}
