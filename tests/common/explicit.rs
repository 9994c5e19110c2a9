//! A seeded generator of records with explicit positions, as a Modula-3, Ada or Pascal frontend might give them.

use abilayout::{Align, Bits, Builtin, ByteOrder, Context, ExplicitField, ExplicitRecord, RecordKind, TypeId};
use fastrand::Rng;

/// A type, and the bits that it takes as a field.
type Sized = (TypeId, u64);

fn scalar(context: &mut Context, rng: &mut Rng) -> Sized {
    let ty = match rng.u32(..12) {
        0 => context.builtin(Builtin::Float).unwrap(),
        1 => context.builtin(Builtin::Double).unwrap(),
        2 => context.pointer(context.builtin(Builtin::Void).unwrap()).unwrap(),
        3 => return (context.builtin(Builtin::Bool).unwrap(), rng.u64(1..=8)),
        _ => {
            let width = if context.builtin(Builtin::Int128).is_ok() { 8 << rng.u32(..5) } else { 8 << rng.u32(..4) };
            let size =
                [width, rng.u64(1..=width), rng.u64(1..=width).next_multiple_of(8), rng.u64(1..=128.min(width + 4))]
                    [rng.usize(..4)];
            return (context.integer(Bits(width), rng.bool()).unwrap(), size);
        }
    };
    (ty, context.layout(ty).unwrap().size.bits().0)
}

/// Defines records named `e0`, `e1` and so on.
pub fn generate(context: &mut Context, seed: u64, count: u64) -> Vec<TypeId> {
    let mut rng = Rng::with_seed(seed);
    let (mut records, mut nestable) = (Vec::new(), Vec::<(Sized, ByteOrder)>::new());
    for index in 0..count {
        let order = if rng.u32(..3) == 0 {
            [ByteOrder::Little, ByteOrder::Big][rng.usize(..2)]
        } else {
            context.target().byte_order()
        };
        let names: Vec<_> = (0..rng.u32(1..8)).map(|field| format!("f{field}")).collect();
        let (mut fields, mut next, mut end) = (Vec::new(), 0, 0);
        let (variants_from, mut variant, mut variants_start) = (rng.usize(..2 * names.len() + 4), 0, 0);
        for (position, name) in names.iter().enumerate() {
            let inner = rng.choice(&nestable).filter(|inner| inner.1 == order && rng.u32(..3) == 0);
            let (mut ty, mut size) = inner.map_or_else(|| scalar(context, &mut rng), |inner| inner.0);
            while size < 200 && rng.u32(..4) == 0 {
                let count = rng.u64(1..6);
                (ty, size) = (context.strided_array(ty, Some(count), Bits(size)).unwrap(), size * count);
            }
            if position == variants_from {
                (variant, variants_start) = (1, next);
            } else if variant > 0 && rng.bool() {
                (variant, next) = (variant + 1, variants_start);
            }
            next =
                [next, next, next + rng.u64(..11), next.next_multiple_of(8), next.next_multiple_of(32)][rng.usize(..5)];
            let mut field = ExplicitField::new(name, ty, Bits(next), Bits(size));
            field.variant = variant;
            fields.push(field);
            next += size;
            end = end.max(next);
        }
        rng.shuffle(&mut fields);
        let align = 1 << rng.u32(..4);
        let mut spec = ExplicitRecord::new(abilayout::Bytes(end.div_ceil(8).next_multiple_of(align)));
        (spec.align, spec.byte_order) = (Some(Align::new(align).unwrap()), Some(order));
        let record = context.declare_record(RecordKind::Struct, Some(&format!("e{index}"))).unwrap();
        context.define_explicit_record(record, &spec, &fields).unwrap();
        records.push(record);
        if end < 300 {
            nestable.push(((record, if rng.bool() { end } else { spec.size.bits().0 }), order));
        }
    }
    records
}
