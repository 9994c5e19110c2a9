//! Look-ups by path and by position in fixed types, with the reads, writes and IR that follow from them.
//!
//! An input is a path, a NUL, and then bytes that pick the target and a range of bits.

#![no_main]

use std::sync::LazyLock;

use abilayout::llvm::{Address, Emitter, Listing, Location};
use abilayout::{Align, Bits, Context, IrType, Place, Target};
use abilayout_fuzz::{look_up_bits, read_and_write};
use libfuzzer_sys::arbitrary::Unstructured;

const EXPLICIT: &str = r#"{"records": [{"name": "odd", "kind": "struct", "size": 24, "byte_order": "big", "fields": [
    {"name": "a.b", "type": "int", "bit_offset": 3, "bit_size": 17},
    {"name": "n", "type": "unsigned char[3:13][4:3]", "bit_offset": 21, "bit_size": 39},
    {"name": " \"[é", "type": "float", "bit_offset": 61, "bit_size": 32, "variant": 1},
    {"name": "s", "type": "short[2]", "bit_offset": 67, "bit_size": 32, "variant": 2},
    {"name": "w", "type": "long long", "bit_offset": 100, "bit_size": 90}]}]}"#;

const SOURCE: &str = "
    struct point { char c; short x : 5, : 2, y : 9; _Bool b : 1; double d; };
    struct __attribute__((packed)) tight { char c : 3; long long l : 63; long double d; void *p; };
    struct root {
        struct point p[2][2]; volatile struct tight t; odd o;
        union { int i; float f; struct { char c, z[0]; short s; }; } u;
        _Complex float z; _Atomic struct { char c[3]; } a; int v __attribute__((vector_size(8)));
        struct {} e[9]; char h[sizeof(void *) > 2 ? 1L << 30 : 99];
        struct { int n; struct point m[]; } f;
    };";

static CONTEXTS: LazyLock<Vec<Context>> = LazyLock::new(|| {
    let context = |triple: &&str| {
        let mut context = Context::new(Target::new(triple).unwrap());
        context.parse_json(EXPLICIT, "odd.json").and_then(|()| context.parse_c(SOURCE, "root.h")).unwrap();
        context
    };
    Target::PRINCIPAL.iter().map(context).collect()
});

libfuzzer_sys::fuzz_target!(init: LazyLock::force(&CONTEXTS), |data: &[u8]| test(data));

fn test(data: &[u8]) {
    let (path, rest) = data.split_at(data.iter().position(|&byte| byte == 0).unwrap_or(data.len()));
    let (_, target, size, offset, more): (u8, u8, u8, u64, u64) = Unstructured::new(rest).arbitrary().unwrap();
    let context = &CONTEXTS[usize::from(target) % CONTEXTS.len()];
    let root = context.find_type("struct root").unwrap();
    if let Ok(place) = context.locate(root, &String::from_utf8_lossy(path)) {
        read_and_write(&place.access);
        emit(context, &place);
        look_up_bits(context, root, place.bit_offset, place.bit_size.min(Bits(256)));
    }
    let (offset, size) = (Bits(offset), Bits(if size == u8::MAX { !(more >> 4) } else { size.into() }));
    look_up_bits(context, root, offset, size);
    if let Ok(place) = context.locate_bits(root, offset, size) {
        emit(context, &place);
    }
}

fn emit(context: &Context, place: &Place) {
    let mut listing = Listing::new("t");
    let object = Address::new(listing.symbol("object"), Align::new(4).unwrap());
    let indices = vec![listing.input(IrType::Int(32), "%index"); place.run_time_strides().len()];
    let (at, mut emitter) = (Location::new(object, place).indexed(&indices), Emitter::new(context, &mut listing));
    if let Ok(value) = emitter.load(at) {
        emitter.store(at, value).unwrap();
    }
    let _ = (emitter.address(at), emitter.copy_from(at, object), emitter.copy_to(at, object));
    std::hint::black_box(listing.text(listing.instructions()).to_string());
}
