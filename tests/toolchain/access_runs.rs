//! Runs our accessors, copies and constants on every machine: against a C compiler's code for C records, and against
//! the byte-buffer reader and writer for explicit ones. `ABILAYOUT_SEED` and `ABILAYOUT_RUN_RECORDS` vary the runs.

use std::fmt::Write;

use abilayout::llvm::{
    Address, Builder, Cast, Constant, Emitter, Initializer, Listing, Location, Module, Op, Selection, ValueId,
};
use abilayout::{Align, Bits, Bytes, Compiler, Context, IrSignature, IrType, Place, Target, Type, TypeId, ValueKind};
use fastrand::Rng;

use crate::common::paths::{Path, random_path};
use crate::common::records::{self, Features};
use crate::common::{debians, explicit, parse_for, run, setting, target};
use crate::support::{MACHINES, Machine, in_parallel};

/// Fills a listing, given its inputs.
pub type Body<'a> = dyn Fn(&mut Emitter<'_, Listing>, &[ValueId]) -> abilayout::Result<()> + 'a;
pub type Initial<'a> = dyn Fn(&mut Emitter<'_, Listing>) -> abilayout::Result<ValueId> + 'a;

/// Where our half of a program goes.
pub trait Sink {
    /// Defines `void name(ptr, ptr, ptr)`.
    fn function(&mut self, name: &str, body: &Body<'_>);
    /// Defines a global. Its initialiser may use `@symbol`.
    fn global(&mut self, name: &str, ty: TypeId, initializer: &Initial<'_>);
}

impl Sink for Module<'_> {
    fn function(&mut self, name: &str, body: &Body<'_>) {
        let signature = IrSignature::plain(IrType::Void, [IrType::POINTER; 3]);
        self.define(name, &signature, "nounwind", body).unwrap();
    }

    fn global(&mut self, name: &str, ty: TypeId, initializer: &Initial<'_>) {
        self.define_global(name, ty, initializer).unwrap();
    }
}

fn finish(emitter: &mut Emitter<'_, Listing>) -> abilayout::Result<()> {
    emitter.builder().append(Op::Return { value: None });
    Ok(())
}

/// Whether LLVM moves any bits unchanged in a value of a type. The x87 quiets a NaN, and `bfloat` may go through `float`.
fn keeps_bits(context: &Context, ty: TypeId) -> bool {
    let (mut module, is_x87) = (Module::new(context), context.target().triple().starts_with("i686"));
    module.add_type(ty).unwrap();
    let changed: &[_] = if is_x87 { &["float", "double", "half", "x86_fp80"] } else { &["bfloat"] };
    !changed.iter().any(|name| module.to_string().contains(name))
}

/// Defines `get_N` and `set_N`, which move a place's value to and from memory. The place is found by its path with
/// run-time indices, by its path with fixed ones, or by its bits.
fn define_access(sink: &mut impl Sink, context: &Context, root: TypeId, path: &Path, number: usize) {
    let fixed = context.locate(root, &path.fixed).unwrap();
    let by_bits = context.locate_bits(root, fixed.bit_offset, fixed.bit_size).unwrap();
    let place = match number % 4 {
        0 if by_bits.ty == fixed.ty => by_bits,
        1 => fixed,
        _ => context.locate(root, &path.open).unwrap(),
    };
    let (ty, pointer_size) = (place.ty.unwrap(), context.target().pointer_size());
    let (value_type, memory_type) = (place.llvm_value_type(context).unwrap(), context.llvm_type(ty).unwrap());
    let is_copied = place.access.kind == ValueKind::Aggregate && number.is_multiple_of(2);
    let has_flexible_array = context.record(root).is_ok_and(|it| it.fields().any(|field| field.bit_size == Bits(0)));
    let (whole, size) = (context.locate(root, "").unwrap(), context.layout(root).unwrap().size);
    // LLVM 22's back end for m68k drops a run-time index into an object on the stack, in clang's code too.
    let loses_index = context.target().triple().starts_with("m68k") && !place.run_time_strides().is_empty();
    // Some go through the whole record as an SSA value.
    let is_in_value = number % 3 == 1
        && !loses_index
        && size <= Bytes(256)
        && !has_flexible_array
        && !path.fixed.is_empty()
        && keeps_bits(context, root);
    for is_get in [true, false] {
        sink.function(&format!("{}_{number}", if is_get { "get" } else { "set" }), &|emitter, arguments| {
            let (builder, index_bits) = (emitter.builder(), pointer_size.bits().0 as u32);
            let mut index = |position: usize| {
                let offset = builder.constant(Constant::Int(index_bits, (pointer_size.0 * position as u64).into()));
                let pointer = builder.append(Op::Offset { pointer: arguments[2], offset });
                builder.append(Op::Load {
                    ty: IrType::Int(index_bits),
                    pointer,
                    align: Align::new(pointer_size.0).unwrap(),
                    is_volatile: false,
                })
            };
            let indices: Vec<_> = (0..place.run_time_strides().len()).map(&mut index).collect();
            let object = Address::new(arguments[0], context.layout(root)?.align);
            let at = Location::new(if number.is_multiple_of(5) { object.volatile() } else { object }, &place)
                .indexed(&indices);
            let (pointer, align, is_volatile) = (arguments[1], Align::new(16)?, false);
            let convert = |emitter: &mut Emitter<'_, Listing>, cast, value, to: &IrType| {
                if value_type == memory_type {
                    value
                } else {
                    emitter.builder().append(Op::Cast { cast, value, to: to.clone() })
                }
            };
            if is_copied && is_get {
                emitter.copy_from(at, Address::new(pointer, align))?;
            } else if is_copied {
                emitter.copy_to(at, Address::new(pointer, align))?;
            } else if is_get {
                let value = match is_in_value.then(|| emitter.load(Location::new(object, &whole))).transpose()? {
                    Some(record) => emitter.extract(Selection::new(root, record, &place).indexed(&indices))?,
                    None => emitter.load(at)?,
                };
                let value = convert(
                    emitter,
                    if place.access.is_signed() { Cast::SExt } else { Cast::ZExt },
                    value,
                    &memory_type,
                );
                emitter.builder().append(Op::Store { value, pointer, align, is_volatile });
            } else {
                let value = emitter.builder().append(Op::Load { ty: memory_type.clone(), pointer, align, is_volatile });
                let value = convert(emitter, Cast::Trunc, value, &value_type);
                if is_in_value {
                    let record = emitter.load(Location::new(object, &whole))?;
                    let changed = emitter.insert(Selection::new(root, record, &place).indexed(&indices), value)?;
                    emitter.store(Location::new(object, &whole), changed)?;
                } else {
                    emitter.store(at, value)?;
                }
            }
            finish(emitter)
        });
    }
}

fn list(indices: &[u64]) -> String {
    format!("{{{}0}}", indices.iter().map(|index| format!("{index}, ")).collect::<String>())
}

/// A value that fits an integer place, extended to 128 bits.
fn random_integer(place: &Place, rng: &mut Rng) -> u128 {
    let unused = if place.access.kind == ValueKind::Bool { 127 } else { 128 - place.access.value_width.0 };
    if place.access.is_signed() { (rng.i128(..) >> unused) as u128 } else { rng.u128(..) >> unused }
}

/// Whether C can assign a number to a value of this type, and our value of it is one scalar in memory too.
fn is_testable(context: &Context, place: &Place) -> bool {
    let ty = context.canonical(place.ty.unwrap()).unwrap();
    let is_wide_bit_int = matches!(context.llvm_type(ty).unwrap(), IrType::Array(..));
    // GCC 12's library cannot convert to the sixteen-bit formats on most machines.
    let is_short_float = matches!(place.access.kind, ValueKind::Float(format) if format.size() == Bytes(2));
    place.access.kind != ValueKind::Aggregate
        && !is_short_float
        && !matches!(context.inspect(ty).unwrap(), Type::Atomic(_))
        && !is_wide_bit_int
}

/// Writes our half for random C records, and returns the C half.
pub fn c_record_program(context: &Context, source: &str, seed: u64, sink: &mut impl Sink) -> String {
    let (mut rng, mut c, mut calls, mut number) = (Rng::with_seed(seed), source.to_owned(), String::new(), 0);
    let widest = if context.builtin(abilayout::Builtin::Int128).is_ok() { "unsigned __int128" } else { "uint64_t" };
    for (index, record) in
        context.records().filter(|record| record.is_named() && record.layout().size <= Bytes(1024)).enumerate()
    {
        let (root, name, align) = (record.ty(), record.name(), record.layout().align);
        let mut leaves: Vec<_> = (0..5)
            .filter_map(|_| random_path(context, root, false, &mut rng))
            .map(|path| (context.locate(root, &path.fixed).unwrap(), path))
            .collect();
        leaves.retain(|(place, _)| is_testable(context, place));
        sink.function(&format!("copy_{index}"), &|emitter, arguments| {
            emitter
                .copy(root, Address::new(arguments[0], align), Address::new(arguments[1], align))
                .and_then(|()| finish(emitter))
        });
        sink.function(&format!("move_{index}"), &|emitter, arguments| {
            let value = emitter.load_aggregate(root, Address::new(arguments[1], align))?;
            emitter.store_aggregate(root, Address::new(arguments[0], align), value).and_then(|()| finish(emitter))
        });
        writeln!(c, "accessor copy_{index}, move_{index};").unwrap();
        for (place, path) in &leaves {
            number += 1;
            define_access(sink, context, root, path, number);
            let (ty, member) =
                (context.type_name(place.ty.unwrap()).unwrap(), format!("(({name} *)o)->{}", path.fixed));
            let (made, size) = match place.access.kind {
                ValueKind::Float(format) => {
                    // Some targets have no library for arithmetic on floats.
                    let reals = [(); 4].map(|()| format!("{:?}", f64::from(rng.i16(..)) / 8.0)).join(", ");
                    (format!("(const {ty}[]){{{reals}}}[next_random() & 3]"), format.size().to_string())
                }
                ValueKind::Pointer => ("(void *)(uintptr_t)next_random()".to_owned(), format!("sizeof({ty})")),
                ValueKind::Bool => ("next_random() & 1".to_owned(), "1".to_owned()),
                _ => (format!("({widest})next_random() << 32 << 31 ^ next_random()"), format!("sizeof({ty})")),
            };
            let mark = if place.is_bit_field {
                format!("{member} = -1")
            } else {
                format!("memset(&{member}, 255, sizeof {member})")
            };
            writeln!(
                c,
                "accessor get_{number}, set_{number};
                static void make_{number}(void *v) {{ *({ty} *)v = {made}; }}
                static void c_get_{number}(void *o, void *v) {{ *({ty} *)v = {member}; }}
                static void c_set_{number}(void *o, void *v) {{ {member} = *({ty} *)v; }}
                static void mark_{number}(void *o) {{ {mark}; }}
                static const struct leaf leaf_{number} = {{\"{name} {}\", sizeof({name}), _Alignof({name}), {size}, make_{number},
                    c_get_{number}, c_set_{number}, mark_{number}, get_{number}, set_{number}, copy_{index}, move_{index}, {}}};",
                path.fixed,
                list(&path.indices),
            )
            .unwrap();
            writeln!(calls, "check_leaf(&leaf_{number});").unwrap();
        }
        let assignments = define_constant(sink, root, &leaves, index, &mut rng);
        writeln!(c, "extern {name} constant_{index}; static {name} assigned_{index};").unwrap();
        writeln!(calls, "{assignments} expect(!memcmp(&constant_{index}, &assigned_{index}, sizeof({name})), \"the constant differs\", \"{name}\");").unwrap();
    }
    format!("{c}\nvoid run_all(void) {{\n{calls}}}\n")
}

/// Defines `constant_N` from those of the leaves that do not overlap, and returns the same as C's assignments.
fn define_constant(
    sink: &mut impl Sink,
    root: TypeId,
    leaves: &[(Place, Path)],
    index: usize,
    rng: &mut Rng,
) -> String {
    let (mut values, mut assignments) = (Vec::<(Place, Option<Initializer<'_, ValueId>>)>::new(), String::new());
    for (place, path) in leaves {
        if values.iter().any(|(other, _)| {
            other.bit_offset < place.bit_offset + place.bit_size && place.bit_offset < other.bit_offset + other.bit_size
        }) {
            continue;
        }
        let (value, text) = match place.access.kind {
            ValueKind::Pointer => (None, "(void *)(symbol + 3)".to_owned()),
            ValueKind::Float(_) => {
                let real = f64::from(rng.i16(..)) / 3.0;
                (Some(Initializer::Float(real)), format!("{real:?}"))
            }
            _ => {
                let integer = random_integer(place, rng);
                let high = if place.bit_size > Bits(64) {
                    format!("(unsigned WIDE_INT){}u << 64 | ", (integer >> 64) as u64)
                } else {
                    String::new()
                };
                (Some(Initializer::Integer(integer)), format!("{high}{}u", integer as u64))
            }
        };
        write!(assignments, "assigned_{index}.{} = {text}; ", path.fixed).unwrap();
        values.push((place.clone(), value));
    }
    sink.global(&format!("constant_{index}"), root, &|emitter| {
        let address = Initializer::Address(emitter.builder().symbol("symbol"), 3);
        emitter.constant(
            root,
            &values.iter().map(|(place, value)| (place.clone(), value.unwrap_or(address))).collect::<Vec<_>>(),
        )
    });
    assignments
}

/// The bits of a type that some scalar has.
fn data_mask(context: &Context, ty: TypeId) -> Vec<u8> {
    let size = context.layout(ty).unwrap().size;
    let mut mask = vec![0; size.0 as usize];
    for member in context.cover(ty, Bits(0), size.bits().max(Bits(1))).unwrap().members {
        member.access.write_bytes(&mut mask, &vec![255; member.bit_size.bytes_up().0 as usize]).unwrap();
    }
    mask
}

/// Writes our half for random explicit records, and returns the C half, which holds only bytes to compare with.
pub fn explicit_record_program(context: &Context, records: &[TypeId], seed: u64, sink: &mut impl Sink) -> String {
    let (mut rng, mut c, mut calls) = (Rng::with_seed(seed), String::new(), String::new());
    let quoted = |bytes: &[u8]| format!("\"{}\"", bytes.iter().map(|byte| format!("\\{byte:o}")).collect::<String>());
    for (number, &root) in records.iter().flat_map(|root| [root; 5]).enumerate() {
        let (layout, path) = (context.layout(root).unwrap(), random_path(context, root, true, &mut rng).unwrap());
        let place = context.locate(root, &path.fixed).unwrap();
        let (ty, access) = (place.ty.unwrap(), place.access);
        let own = context.locate(ty, "").unwrap().access;
        let before: Vec<u8> = std::iter::repeat_with(|| rng.u8(..)).take(layout.size.0 as usize).collect();
        let (mut after, mut alone, mut object_mask) = (before.clone(), vec![0; before.len()], vec![255; before.len()]);
        let mut value: Vec<u8> = std::iter::repeat_with(|| rng.u8(..)).take(own.width.bytes_up().0 as usize).collect();
        let mut value_mask = vec![255; value.len()];
        let length = access.width.bytes_up().0 as usize;
        let initializer = match access.kind {
            // The bits of a float in an aggregate are kept from being a signalling NaN, which the x87 would change.
            ValueKind::Aggregate => {
                value.iter_mut().for_each(|byte| *byte &= 0xbd);
                let is_foreign_array = access.byte_order != own.byte_order && context.record(ty).is_err();
                value_mask = if is_foreign_array { vec![0; value.len()] } else { data_mask(context, ty) };
                access.write_bytes(&mut object_mask, &value_mask[..length]).unwrap();
                for object in [&mut after, &mut alone] {
                    access.write_bytes(object, &value[..length]).unwrap();
                }
                Initializer::Bytes(&value[..length])
            }
            kind => {
                let integer = random_integer(&place, &mut rng)
                    & if let ValueKind::Float(_) = kind { !(1 << (access.width.0 - 2)) } else { !0 };
                own.write(&mut value, integer).unwrap();
                for object in [&mut after, &mut alone] {
                    access.write(object, integer).unwrap();
                }
                Initializer::Integer(integer)
            }
        };
        define_access(sink, context, root, &path, number);
        sink.global(&format!("constant_{number}"), root, &|emitter| {
            emitter.constant(root, &[(place.clone(), initializer)])
        });
        let bytes = [&before, &after, &value, &value_mask, &object_mask].map(|bytes| quoted(bytes)).join(", ");
        writeln!(
            c,
            "accessor get_{number}, set_{number}; extern char constant_{number}[];
            static const struct trial trial_{number} = {{\"{} {} ({number})\", {}, {}, {}, {bytes}, get_{number}, set_{number}, constant_{number}, {}, {}}};",
            context.type_name(root).unwrap(),
            path.fixed,
            layout.size,
            layout.align,
            value.len(),
            quoted(&alone),
            list(&path.indices),
        )
        .unwrap();
        writeln!(calls, "check_trial(&trial_{number});").unwrap();
    }
    format!("{c}\nvoid run_all(void) {{\n{calls}}}\n")
}

/// Links our IR, at each level, with the C half as `compiler` builds it, and runs the program.
pub fn run_program(machine: Machine, compiler: Compiler, c: &str, ir: &str) {
    run_program_with(22, machine, compiler, c, ir);
}

pub fn run_program_with(llvm_version: u32, machine: Machine, compiler: Compiler, c: &str, ir: &str) {
    let scratch = tempfile::tempdir().unwrap();
    let [theirs, ours, program] = ["theirs.o", "ours.o", "program"].map(|name| scratch.path().join(name));
    let wide = if compiler == Compiler::Gcc { "__int128" } else { "_BitInt(128)" };
    let c = format!("#define WIDE_INT {wide}\n{}\n{c}", include_str!("access_runs.c"));
    if compiler == Compiler::Gcc {
        run(machine.gcc().args(["-c", "-x", "c", "-", "-o"]).arg(&theirs), &c);
    } else {
        machine.compile("c", &c, "-O0", &theirs);
    }
    for level in ["-O0", "-O2"] {
        machine.compile_with(llvm_version, "ir", ir, level, &ours);
        assert_eq!(
            machine.link_and_run(&[&theirs, &ours], &program),
            "ok\n",
            "{} {level} against {compiler:?}",
            machine.triple
        );
    }
}

/// The seeds for the machines, in their order.
pub fn seeds() -> std::ops::RangeFrom<u64> {
    100 * setting("ABILAYOUT_SEED", 1)..
}

fn record_count() -> u64 {
    setting("ABILAYOUT_RUN_RECORDS", 30)
}

pub fn c_records(target: Target, seed: u64) -> (Context, String) {
    let features = Features { rule_attributes: target.compiler() == Compiler::Clang, ..Features::ALL };
    let source = records::generate(&target, seed, record_count(), features);
    (parse_for(target, &source), source)
}

pub fn explicit_records(context: &mut Context, seed: u64) -> Vec<TypeId> {
    explicit::generate(context, seed, record_count())
}

#[test]
fn accessors_and_constants_agree_with_compiled_c() {
    let pairs = MACHINES
        .map(|machine| (machine, Compiler::Clang))
        .into_iter()
        .chain([0, 8].map(|index| (MACHINES[index], Compiler::Gcc)));
    in_parallel(pairs.zip(seeds()), |((machine, compiler), seed)| {
        let (context, source) = c_records(debians(machine.triple, compiler), seed);
        let mut module = Module::new(&context);
        let c = c_record_program(&context, &source, seed, &mut module);
        run_program(machine, compiler, &c, &format!("{module}\n@symbol = external global i8\n"));
    });
}

#[test]
fn accessors_and_constants_of_explicit_records_agree_with_the_byte_buffers() {
    in_parallel(MACHINES.into_iter().zip(seeds()), |(machine, seed)| {
        let mut context = Context::new(target(machine.triple));
        let records = explicit_records(&mut context, seed);
        let mut module = Module::new(&context);
        let c = explicit_record_program(&context, &records, seed, &mut module);
        run_program(machine, Compiler::Clang, &c, &module.to_string());
    });
}
