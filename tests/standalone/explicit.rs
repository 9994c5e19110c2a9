//! Records whose positions the frontend chose.

use abilayout::{Builtin, Context, Result};
use serde_json::{Value, json};

use crate::common::{X86_64, target};

fn field(name: &str, ty: &str, offset: u64, size: u64) -> Value {
    json!({"name": name, "type": ty, "bit_offset": offset, "bit_size": size})
}

fn in_variant(variant: u32, mut field: Value) -> Value {
    field["variant"] = variant.into();
    field
}

fn define(size: u64, fields: &[Value]) -> Result<Context> {
    let mut context = Context::new(target(X86_64));
    let inner = json!({"name": "Big", "kind": "struct", "size": 2, "byte_order": "big", "fields": [field("n", "uint16_t", 0, 16)]});
    let records = [json!({"name": "R", "kind": "struct", "size": size, "fields": fields}), inner];
    context.parse_json(&json!({"records": records}).to_string(), "r.json").map(|()| context)
}

fn body(context: &Context) -> String {
    context.record(context.find_type("R").unwrap()).unwrap().llvm_body().to_string()
}

#[test]
fn fields_stay_where_they_are_put() {
    let fields =
        [field("six", "int64_t", 72, 48), field("three", "uint32_t", 8, 24), field("five", "uint64_t", 32, 40)];
    let context = define(16, &fields).unwrap();
    assert_eq!(body(&context), "<{ [1 x i8], [3 x i8], [5 x i8], [6 x i8], [1 x i8] }>");
    let record = context.record(context.find_type("R").unwrap()).unwrap();
    assert!(record.fields().all(|field| field.access.is_plain()));
    assert_eq!(record.fields().map(|field| field.llvm_index.unwrap()).collect::<Vec<_>>(), [3, 1, 2]);
}

#[test]
fn a_double_at_an_odd_bit_needs_nine_bytes() {
    let context = define(9, &[field("flag", "_Bool", 0, 3), field("real", "double", 3, 64)]).unwrap();
    let access = context.locate(context.find_type("R").unwrap(), "real").unwrap().access;
    assert_eq!((access.unit.0, access.shift.0), (72, 3));
    let mut object = [0; 9];
    object.copy_from_slice(&(u128::from(1.5f64.to_bits()) << 3).to_le_bytes()[..9]);
    assert_eq!(access.read_float(&object).unwrap(), 1.5);
}

#[test]
fn variants_may_overlap_each_other() {
    let fields = [
        field("tag", "uint8_t", 0, 8),
        in_variant(1, field("a", "double", 64, 64)),
        in_variant(2, field("b", "int", 96, 32)),
    ];
    assert_eq!(body(&define(16, &fields).unwrap()), "<{ i8, [7 x i8], i32, i32 }>");
}

#[test]
fn an_alignment_that_is_left_out_is_what_the_offsets_allow() {
    for (size, offset, align) in [(16, 64, 8), (12, 32, 4), (20, 64, 4), (9, 8, 1)] {
        let context = define(size, &[field("real", "double", offset, 64)]).unwrap();
        let record = context.record(context.find_type("R").unwrap()).unwrap();
        assert!(record.align_is_inferred());
        assert_eq!(record.layout().align.bytes().0, align);
    }
}

#[test]
fn a_fault_names_its_fields() {
    let (a, b) = (field("a", "int", 0, 20), field("b", "int", 19, 5));
    for (fields, words) in [
        (vec![b.clone(), a.clone()], "field `b` (bits 19 to 23) overlaps field `a` (bits 0 to 19)"),
        (vec![in_variant(1, a.clone()), in_variant(1, b.clone())], "overlaps field `a`"),
        (vec![a.clone(), in_variant(1, b.clone())], "overlaps field `a`"),
        (vec![in_variant(1, a.clone()), b], "overlaps field `a`"),
        (vec![field("a", "int", 60, 5)], "field `a`: its 5 bits at bit 60 pass the record's end"),
        (vec![field("a", "int", u64::MAX, 5)], "pass the record's end"),
        (vec![field("a", "float", 0, 31)], "`float` does not fit in 31 bits"),
        (vec![field("a", "char[3]", 0, 20)], "`char[3]` does not fit in 20 bits"),
        (vec![field("a", "int", 0, 0)], "does not fit in 0 bits"),
        (vec![field("a", "Big", 3, 16)], "another byte order must start and end on a byte"),
        (vec![a, field("a", "int", 32, 32)], "two fields are named `a`"),
        (vec![field("a", "R", 0, 64)], "`R` contains itself"),
        (vec![field("a", "uint31_t", 0, 31)], "field `a`: unknown type name `uint31_t`"),
    ] {
        let error = define(8, &fields).unwrap_err();
        assert!(error.message().contains(words) && error.position().is_some(), "{error}");
    }
}

#[test]
fn an_enum_must_hold_its_values() {
    let mut context = Context::new(target(X86_64));
    for (builtin, least, most) in [(Builtin::SignedChar, -128, 127), (Builtin::UnsignedChar, 0, 255)] {
        let stored = context.builtin(builtin).unwrap();
        context.enumeration(None, stored, &[("least", least), ("most", most)]).unwrap();
        for value in [least - 1, most + 1] {
            let error = context.enumeration(Some("e"), stored, &[("beyond", value)]).unwrap_err();
            assert!(error.to_string().contains(&format!("`beyond` is {value}")), "{error}");
        }
    }
}

#[test]
fn an_inferred_alignment_serves_only_to_allocate() {
    let mut context = define(8, &[field("d", "double", 0, 64)]).unwrap();
    let source =
        "struct leans { char c; R r[2]; }; struct knows { long l; R r; }; typedef R said __attribute__((aligned(8)));";
    context.parse_c(source, "more.h").unwrap();
    for (name, path, known) in [
        ("R", "d", 1),
        ("R[3]", "[].d", 1),
        ("struct leans", "r[1].d", 1),
        ("struct knows", "r.d", 8),
        ("said", "d", 8),
    ] {
        let ty = context.parse_type(name).unwrap();
        let aligns = [
            context.layout(ty).unwrap().align,
            context.access_align(ty).unwrap(),
            context.locate(ty, path).unwrap().access.align,
        ];
        assert_eq!(aligns.map(|align| align.bytes().0), [8, known, known], "{name}");
    }
}
