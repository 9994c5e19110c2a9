//! The packed LLVM struct and the units of bit-fields.

use abilayout::{Context, ElementKind, Record, RecordKind, Target};

use crate::common::records::{Features, generate};
use crate::common::{X86_64, explicit, parse, target};

fn body(triple: &str, source: &str) -> String {
    let context = parse(triple, source);
    context.record(context.find_type("s").unwrap()).unwrap().llvm_body().to_string()
}

#[test]
fn padding_is_explicit_and_ordinary_fields_keep_their_types() {
    let source = "struct s { char c; double d; _Complex float z; void *p; long double x; _Bool b; short row[2][3]; };";
    assert_eq!(
        body(X86_64, source),
        "<{ i8, [7 x i8], double, { float, float }, ptr, x86_fp80, i8, [1 x i8], [2 x [3 x i16]], [2 x i8] }>"
    );
    assert_eq!(body(X86_64, "struct s {};"), "<{}>");
    assert_eq!(body(X86_64, "struct s { char c; int rest[]; };"), "<{ i8, [3 x i8], [0 x i32] }>");
}

#[test]
fn an_odd_unit_is_stored_as_bytes() {
    assert_eq!(body(X86_64, "struct s { int a : 20; char c; };"), "<{ [3 x i8], i8 }>");
    assert_eq!(body(X86_64, "struct s { int a : 20; int b; };"), "<{ i32, i32 }>");
}

#[test]
fn a_union_covers_the_data_of_every_member_and_no_more() {
    assert_eq!(body(X86_64, "union s { long double x; char c[16]; };"), "<{ i128 }>");
    assert_eq!(body(X86_64, "union s { long double x; char c; };"), "<{ [10 x i8], [6 x i8] }>");
    assert_eq!(body(X86_64, "union s { struct { char a; int b; } one; short two; };"), "<{ i16, [2 x i8], i32 }>");
}

#[test]
fn a_whole_byte_field_is_a_plain_access() {
    let context = parse(
        X86_64,
        "struct s { unsigned a : 8, b : 24; int c __attribute__((packed)); } __attribute__((aligned(4)));",
    );
    let access = context.locate(context.find_type("s").unwrap(), "b").unwrap().access;
    assert!(access.is_plain());
    assert_eq!((access.byte_offset.0, access.unit.0, access.align.bytes().0), (1, 24, 1));
}

fn check_record(record: Record<'_>) {
    let (name, size) = (record.name(), record.layout().size);
    let mut end = abilayout::Bytes(0);
    for (index, element) in (0..).zip(record.elements()) {
        assert_eq!(std::mem::replace(&mut end, element.offset + element.size), element.offset, "{name}");
        let own =
            record.fields().zip(0..).filter(|(field, _)| field.llvm_index == Some(index)).map(|(_, position)| position);
        let mut listed = element.fields.to_vec();
        listed.sort_unstable();
        assert_eq!(listed, own.collect::<Vec<u32>>(), "{name}");
        assert!(element.kind != ElementKind::Value || listed.len() == 1, "{name}");
    }
    assert_eq!(end, size, "{name}");
    for field in record.fields().filter(|field| field.bit_size.0 > 0) {
        let (access, start) = (field.access, field.access.byte_offset.bits());
        assert!(
            start <= field.bit_offset
                && field.bit_offset + field.bit_size <= start + access.unit
                && start + access.unit <= size.bits(),
            "{name}"
        );
        assert_eq!(access.align, record.layout().align.at(access.byte_offset), "{name}");
        let own_bytes = field.bit_offset.bytes_down().bits()..(field.bit_offset + field.bit_size).bytes_up().bits();
        for other in record
            .fields()
            .filter(|other| record.kind() == RecordKind::Struct && (!other.is_bit_field || other.bit_size.0 == 0))
        {
            let touches = |range: std::ops::Range<_>| {
                other.bit_offset < range.end && range.start < other.bit_offset + other.bit_size
            };
            assert!(
                !touches(start..start + access.unit) || touches(own_bytes.clone()),
                "{name}: {:?} touches {:?}",
                field.name,
                other.name
            );
        }
    }
}

#[test]
fn units_stay_clear_of_other_members_and_elements_cover_the_record() {
    for (triple, seed) in Target::PRINCIPAL.iter().zip(50..) {
        let mut context: Context = parse(triple, &generate(&target(triple), seed, 300, Features::ALL));
        explicit::generate(&mut context, seed, 100);
        context.records().for_each(check_record);
    }
}

#[test]
fn ms_struct_leaves_a_flexible_array_its_own_alignment() {
    // Clang's offset is 4, though a sized array of `double` would be at 8.
    let source = "struct __attribute__((ms_struct)) s { char c; double rest[]; };";
    assert_eq!(body("i686-linux-gnu", source), "<{ i8, [3 x i8], [0 x double] }>");
}
