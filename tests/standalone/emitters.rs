//! The shape of what the emitters write. The toolchain tests run it.

use abilayout::llvm::{Address, Emitter, Initializer, Listing, Location, Module, ValueId};
use abilayout::{
    Align, Builtin, Context, ErrorKind, FieldSpec, IrType, RecordKind, RecordSpec, Result, TypeId, limits,
};

use crate::common::{X86_64, parse, target};

/// The text of what `emit` writes, given the type `s` and two pointers.
fn emitted(
    source: &str,
    emit: impl FnOnce(&mut Emitter<'_, Listing>, &Context, TypeId, [Address<ValueId>; 2]) -> Result<()>,
) -> Result<String> {
    let (context, mut listing) = (parse(X86_64, source), Listing::new("t"));
    let ty = context.find_type("s").unwrap();
    let pointers = ["%to", "%my source"]
        .map(|name| Address::new(listing.input(IrType::POINTER, name), context.layout(ty).unwrap().align));
    let result = emit(&mut Emitter::new(&context, &mut listing), &context, ty, pointers);
    assert!(result.is_ok() || listing.instructions().is_empty());
    result.map(|()| listing.text(listing.instructions()).to_string())
}

fn stores(text: &str) -> Vec<String> {
    let stores = text.lines().filter_map(|line| line.strip_prefix("  store "));
    stores.map(|store| format!("{} {}", store.split(' ').next().unwrap(), store.rsplit(' ').next().unwrap())).collect()
}

#[test]
fn aggregates_move_as_scalars_without_their_padding() {
    let source = "struct s { char c; void *p; struct { short a; float b; } in; };";
    let copied = emitted(source, |emitter, _, ty, [to, from]| emitter.copy(ty, to, from)).unwrap();
    assert_eq!(stores(&copied), ["i8 8", "ptr 8", "i16 8", "i32 4"]);
    assert!(copied.contains("ptr %\"my source\""));
    let moved = emitted(source, |emitter, _, ty, [to, from]| {
        emitter.load_aggregate(ty, from).and_then(|value| emitter.store_aggregate(ty, to, value))
    });
    assert_eq!(stores(&moved.unwrap()), ["i8 8", "ptr 8", "i16 8", "float 4"]);
}

#[test]
fn a_copy_above_the_stated_size_is_a_memcpy() {
    let copy = |size| {
        emitted(&format!("struct s {{ char c[{size}]; }};"), |emitter, _, ty, [to, from]| emitter.copy(ty, to, from))
            .unwrap()
    };
    assert_eq!(stores(&copy(64)).len(), 8);
    assert!(copy(65).starts_with("  call void @llvm.memcpy"));
}

#[test]
fn a_volatile_member_and_a_weaker_alignment_reach_the_instruction() {
    let text = emitted("struct s { long a; volatile int b; };", |emitter, context, ty, [to, _]| {
        emitter.load(Location::new(Address::new(to.pointer, Align::new(2)?), &context.locate(ty, "b")?)).map(drop)
    });
    assert!(text.unwrap().ends_with("load volatile i32, ptr %t3, align 2\n"));
}

#[test]
fn what_cannot_be_emitted_writes_nothing() {
    let source = "struct s { int bits : 3; char row[2]; char big[5000]; _Atomic(struct { char c[17]; }) shared; };";
    for (path, kind) in [("row[]", ErrorKind::Invalid), ("big", ErrorKind::Limit), ("shared", ErrorKind::Unsupported)] {
        let loaded = emitted(source, |emitter, context, ty, [to, _]| {
            emitter.load(Location::new(to, &context.locate(ty, path)?)).map(drop)
        });
        assert_eq!(loaded.unwrap_err().kind(), kind, "{path}");
    }
    let address = emitted(source, |emitter, context, ty, [to, _]| {
        emitter.address(Location::new(to, &context.locate(ty, "bits")?)).map(drop)
    });
    assert!(address.unwrap_err().message().contains("has no address"));
}

/// `None` stands for the address of `@g`.
fn constant(source: &str, values: &[(&str, Option<Initializer<'_, ValueId>>)]) -> Result<String> {
    let (context, mut listing) = (parse(X86_64, source), Listing::new("t"));
    let (ty, address) = (context.find_type("s").unwrap(), Initializer::Address(listing.symbol("g"), 0));
    let values: Vec<_> =
        values.iter().map(|(path, value)| (context.locate(ty, path).unwrap(), value.unwrap_or(address))).collect();
    Emitter::new(&context, &mut listing).constant(ty, &values).map(|value| listing.typed(value).to_string())
}

#[test]
fn a_constant_has_the_records_type_wherever_that_can_express_it() {
    let (one, text) = (Some(Initializer::Integer(1)), Some(Initializer::Bytes(b"hi")));
    let source = "struct s { char name[4]; int a : 4, b : 4; union { void *p; long n; }; };";
    let expected = r#"%struct.s <{ [4 x i8] c"\68\69\00\00", i8 16, [3 x i8] zeroinitializer, %union.anon$1 <{ i64 ptrtoint (ptr @g to i64) }> }>"#;
    assert_eq!(constant(source, &[("name", text), ("b", one), ("p", None)]).unwrap(), expected);
    assert_eq!(constant("struct s { char n; char rest[]; };", &[("rest", text)]).unwrap(), r#"[3 x i8] c"\00\68\69""#);
    let sparse = constant("struct s { char huge[1L << 40]; void *p; };", &[("p", None)]).unwrap();
    assert_eq!(sparse, "%struct.s <{ [1099511627776 x i8] zeroinitializer, ptr @g }>");
    assert!(constant("struct s { int huge[1L << 40]; };", &[("huge[1099511627775]", one)]).unwrap().len() < 200);
}

#[test]
fn a_bad_value_in_a_constant_is_refused() {
    let source = "union s { void *p; int a : 4; char c[3]; };";
    for (values, words) in [
        (vec![("a", Some(Initializer::Integer(8)))], "value 0: 8 does not fit"),
        (vec![("a", None)], "a pointer's size"),
        (vec![("p", None), ("c[1]", Some(Initializer::Integer(1)))], "value 1: it overlaps an address"),
        (vec![("c", Some(Initializer::Bytes(b"long")))], "it has 4 bytes"),
    ] {
        assert!(constant(source, &values).unwrap_err().message().contains(words), "{words}");
    }
}

#[test]
fn a_record_nested_to_the_limit_works_on_a_small_stack() {
    let work = || {
        let mut context = Context::new(target(X86_64));
        let mut ty = context.builtin(Builtin::Int).unwrap();
        let mut wrap = |inner| {
            let record = context.declare_record(RecordKind::Struct, None)?;
            context.define_record(record, &RecordSpec::default(), &[FieldSpec::new("a", inner)]).map(|()| record)
        };
        for _ in 0..limits::TYPE_DEPTH {
            ty = wrap(ty).unwrap();
        }
        assert_eq!(wrap(ty).unwrap_err().kind(), ErrorKind::Limit);
        let place = context.locate(ty, &".a".repeat(limits::TYPE_DEPTH.into())).unwrap();
        assert_eq!(context.cover(ty, place.bit_offset, place.bit_size).unwrap().members.len(), 1);
        let mut module = Module::new(&context);
        module.add_accessors(ty).unwrap();
        module.define_global("deep", ty, |emitter| emitter.constant(ty, &[(place, Initializer::Integer(7))])).unwrap();
        assert!(module.to_string().contains("<{ i32 7 }>"));
        let mut listing = Listing::new("t");
        let address = Address::new(listing.symbol("deep"), Align::ONE);
        let mut emitter = Emitter::new(&context, &mut listing);
        emitter.load_aggregate(ty, address).and_then(|value| emitter.store_aggregate(ty, address, value)).unwrap();
        assert_eq!(listing.text(listing.instructions()).to_string().lines().count(), 4);
        context.write_json_of(&[context.record(ty).unwrap()], &[], std::io::sink()).unwrap();
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
}
