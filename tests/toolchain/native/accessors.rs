//! The execution tests for accessors and constants, with our half built in memory, and through the rewrite pass.

use abilayout::llvm::{Builder, Definition, Emitter, Listing, Module, Op};
use abilayout::{Align, Compiler, Context, IrType, TypeId};

use super::frontend::Frontend;
use super::{machines, rewrite, versioned};
use crate::access_runs::{
    Body, Initial, Sink, c_record_program, c_records, explicit_record_program, explicit_records, run_program_with,
    seeds,
};
use crate::support::{MACHINES, in_parallel};

/// The listing of `void (ptr, ptr, ptr)` with this body.
fn listing_of(context: &Context, body: &Body<'_>) -> Listing {
    let mut listing = Listing::new("t");
    let arguments = ["%a", "%b", "%c"].map(|name| listing.input(IrType::POINTER, name));
    body(&mut Emitter::new(context, &mut listing), &arguments).unwrap();
    listing
}

impl Sink for Frontend<'_> {
    fn function(&mut self, name: &str, body: &Body<'_>) {
        let function = self.declare(name, &super::over_pointers(3));
        let arguments = self.enter(function);
        self.builder.replay(&listing_of(self.context, body), &arguments, &[]).unwrap();
    }

    fn global(&mut self, name: &str, ty: TypeId, initializer: &Initial<'_>) {
        let mut listing = Listing::new("t");
        let constant = initializer(&mut Emitter::new(self.context, &mut listing)).unwrap();
        let inputs = listing.values().filter(|&value| matches!(listing.definition(value), Definition::Input(_)));
        let symbols = vec![self.global_named("symbol"); inputs.count()];
        let constant = self.builder.replay(&listing, &symbols, &[constant]).unwrap()[0];
        self.define_global(name, constant, self.context.layout(ty).unwrap().align.bytes().0 as u32);
    }
}

/// Writes each `move_N` as one load and one store of the whole record, for the pass to split.
struct Naive<'a>(&'a Context, Module<'a>);

impl Sink for Naive<'_> {
    fn function(&mut self, name: &str, body: &Body<'_>) {
        let listing = listing_of(self.0, body);
        let mut types = listing.values().map(|value| listing.type_of(value));
        let Some(ty) = types.find(|ty| matches!(ty, IrType::Record { .. }) && name.starts_with("move_")) else {
            return self.1.function(name, body);
        };
        self.1.function(name, &|emitter, arguments| {
            let (builder, align, is_volatile) = (emitter.builder(), Align::new(1)?, false);
            let value = builder.append(Op::Load { ty: ty.clone(), pointer: arguments[1], align, is_volatile });
            builder.append(Op::Store { value, pointer: arguments[0], align, is_volatile });
            builder.append(Op::Return { value: None });
            Ok(())
        });
    }

    fn global(&mut self, name: &str, ty: TypeId, initializer: &Initial<'_>) {
        self.1.global(name, ty, initializer);
    }
}

const SYMBOL: &str = "\n@symbol = external global i8\n";

/// The C half of a text test's program, and ours in another way.
fn halves(triple: &str, version: u32, seed: u64, is_explicit: bool, is_naive: bool) -> (String, String) {
    let target = versioned(triple, version);
    let (mut context, source) =
        if is_explicit { (Context::new(target), String::new()) } else { c_records(target, seed) };
    let explicit = if is_explicit { explicit_records(&mut context, seed) } else { Vec::new() };
    macro_rules! fill {
        ($sink:expr) => {
            match is_explicit {
                true => explicit_record_program(&context, &explicit, seed, $sink),
                false => c_record_program(&context, &source, seed, $sink),
            }
        };
    }
    if !is_naive {
        let mut frontend = Frontend::new(&context, SYMBOL);
        return (fill!(&mut frontend), frontend.module.to_string());
    }
    let mut sink = Naive(&context, Module::new(&context));
    let (c, naive) = (fill!(&mut sink), sink.1.to_string() + SYMBOL);
    assert!(is_explicit || naive.contains("= load %"));
    (c, rewrite(&mut context, &naive))
}

fn check(is_naive: bool) {
    let runs = machines().into_iter().flat_map(|machine| [(machine, false), (machine, true)]);
    in_parallel(runs, |((machine, version), is_explicit)| {
        let seed = seeds().zip(MACHINES).find(|pair| pair.1.triple == machine.triple).unwrap().0;
        let (c, ours) = halves(machine.triple, version, seed, is_explicit, is_naive);
        run_program_with(version.max(22), machine, Compiler::Clang, &c, &ours);
    });
}

#[test]
fn accessors_built_in_memory_run() {
    check(false);
}

#[test]
fn rewritten_accessors_run() {
    check(true);
}
