//! The byte-buffer reader and writer against records that GNAT and Free Pascal laid out.

use std::fmt::Write;
use std::process::Command;

use abilayout::Context;
use fastrand::Rng;
use serde_json::{Value, json};

use crate::common::{X86_64, run, target};

/// A record's description, and the value that the program gives each path.
struct Sample {
    name: String,
    values: Vec<(String, i128)>,
}

/// Each line of `printed` has the bytes of one sample, which was zero before its fields were set.
fn check(records: &[Value], samples: &[Sample], printed: &str) {
    let mut context = Context::new(target(X86_64));
    context.parse_json(&json!({"records": records}).to_string(), "records.json").unwrap();
    assert_eq!(printed.lines().count(), samples.len());
    for (sample, line) in samples.iter().zip(printed.lines()) {
        let theirs: Vec<u8> = line.split_whitespace().map(|byte| byte.parse().unwrap()).collect();
        let (record, mut ours) = (context.find_type(&sample.name).unwrap(), vec![0; theirs.len()]);
        for (path, value) in &sample.values {
            let access = context.locate(record, path).unwrap().access;
            assert_eq!(access.read(&theirs).unwrap() as i128, *value, "{}.{path}", sample.name);
            access.write(&mut ours, *value as u128).unwrap();
        }
        assert_eq!(ours, theirs, "{}", sample.name);
    }
}

/// A width, a C type of that signedness, the bounds, and a value between them.
fn random_range(rng: &mut Rng, widest: u32) -> (u32, &'static str, i128, i128, i128) {
    let (width, is_signed) = (rng.u32(2..=widest), rng.bool());
    let (low, high) = if is_signed { (-1 << (width - 1), (1 << (width - 1)) - 1) } else { (0, (1 << width) - 1) };
    (width, if is_signed { "int64_t" } else { "uint64_t" }, low, high, rng.i128(low..=high))
}

fn field(name: &str, ty: &str, offset: u32, size: u32) -> Value {
    json!({"name": name, "type": ty, "bit_offset": offset, "bit_size": size})
}

#[test]
fn gnat_records_in_either_byte_order_are_read_and_written() {
    let (mut rng, mut types, mut body) = (Rng::with_seed(3), String::new(), String::new());
    let (mut records, mut samples) = (Vec::new(), Vec::new());
    for index in 0..30 {
        let (order, ada_order) = [("little", "System.Low_Order_First"), ("big", "System.High_Order_First")][index % 2];
        let aspects = format!("Bit_Order => {ada_order}, Scalar_Storage_Order => {ada_order}");
        writeln!(
            types,
            "type Row{index} is array (0 .. 4) of Three with Component_Size => 3, Scalar_Storage_Order => {ada_order};"
        )
        .unwrap();
        writeln!(types, "type Pair{index} is record A : Three; B : Byte; end record with Size => 11, {aspects};")
            .unwrap();
        writeln!(types, "for Pair{index} use record A at 0 range 0 .. 2; B at 0 range 3 .. 10; end record;").unwrap();
        let pair = [field("a", "uint8_t", 0, 3), field("b", "uint8_t", 3, 8)];
        records.push(
            json!({"name": format!("Pair{index}"), "kind": "struct", "size": 2, "byte_order": order, "fields": pair}),
        );

        // The Ada type, the C type and the width of each component.
        let mut components = vec![
            ("row".to_owned(), format!("Row{index}"), "uint8_t[5:3]".to_owned(), 15),
            ("pair".to_owned(), format!("Pair{index}"), format!("Pair{index}"), 11),
            ("real".to_owned(), "Float".to_owned(), "float".to_owned(), 32),
        ];
        let mut values: Vec<_> =
            ["row[0]", "row[2]", "row[4]", "pair.a", "pair.b"].map(|path| (path.to_owned(), rng.i128(1..8))).into();
        for number in 0..rng.u32(1..5) {
            let (width, c_type, low, high, value) = random_range(&mut rng, 62);
            writeln!(types, "type T{index}_{number} is range {low} .. {high};").unwrap();
            components.push((format!("f{number}"), format!("T{index}_{number}"), c_type.to_owned(), width));
            values.push((format!("f{number}"), value));
        }
        let declared: String = components.iter().map(|(name, ada, ..)| format!("{name} : {ada}; ")).collect();
        rng.shuffle(&mut components);
        let (mut next, mut clauses, mut fields) = (0, String::new(), Vec::new());
        for (name, _, c_type, width) in &components {
            next += rng.u32(..6);
            write!(clauses, "{name} at {} range {} .. {}; ", next / 8, next % 8, next % 8 + width - 1).unwrap();
            fields.push(field(name, c_type, next, *width));
            next += width;
        }
        let size = next.div_ceil(8);
        writeln!(
            types,
            "type R{index} is record {declared}end record with Alignment => 1, Size => {}, {aspects};",
            8 * size
        )
        .unwrap();
        writeln!(types, "for R{index} use record {clauses}end record;").unwrap();
        records.push(
            json!({"name": format!("R{index}"), "kind": "struct", "size": size, "byte_order": order, "fields": fields}),
        );

        let assignments: String = values
            .iter()
            .map(|(path, value)| format!("X.{} := {value}; ", path.replace('[', "(").replace(']', ")")))
            .collect();
        writeln!(body, "declare X : R{index} with Volatile; begin Clear (X'Address, {size}); {assignments}X.real := -2.625; Show (X'Address, {size}); end;").unwrap();
        values.push(("real".to_owned(), (-2.625f32).to_bits().into()));
        samples.push(Sample { name: format!("R{index}"), values });
    }
    let source = format!(
        "with Ada.Text_IO; with System;
        procedure Sample is
           type Three is mod 8; type Byte is mod 256; type Bytes is array (Positive range <>) of Byte;
           {types}
           procedure Clear (Where : System.Address; Size : Positive) is
              Data : Bytes (1 .. Size) with Import, Address => Where;
           begin Data := (others => 0); end;
           procedure Show (Where : System.Address; Size : Positive) is
              Data : Bytes (1 .. Size) with Import, Address => Where;
           begin for B of Data loop Ada.Text_IO.Put (B'Image); end loop; Ada.Text_IO.New_Line; end;
        begin {body} end Sample;"
    );
    let scratch = tempfile::tempdir().unwrap();
    std::fs::write(scratch.path().join("sample.adb"), source).unwrap();
    run(Command::new("gnatmake").args(["-q", "-gnatws", "sample.adb"]).current_dir(&scratch), "");
    check(&records, &samples, &run(&mut Command::new(scratch.path().join("sample")), ""));
}

#[test]
fn free_pascal_bitpacked_records_are_read_and_written() {
    let (mut rng, mut declarations, mut body) = (Rng::with_seed(4), String::new(), String::new());
    let (mut records, mut samples) = (Vec::new(), Vec::new());
    for index in 0..30 {
        let (mut next, mut members, mut fields, mut values) = (0, String::new(), Vec::new(), Vec::new());
        for number in 0..rng.u32(2..8) {
            let ((width, c_type, low, high, value), name) = (random_range(&mut rng, 56), format!("f{number}"));
            write!(members, "{name}: {low}..{high}; ").unwrap();
            fields.push(field(&name, c_type, next, width));
            values.push((name, value));
            next += width;
        }
        // An array starts on a byte.
        next = next.next_multiple_of(8);
        fields.push(json!({"name": "row", "type": "uint8_t[8]", "bit_stride": 5, "bit_offset": next, "bit_size": 40}));
        values.extend([1, 3, 7].map(|element| (format!("row[{element}]"), rng.i128(1..32))));
        writeln!(declarations, "x{index}: bitpacked record {members}row: bitpacked array [0..7] of 0..31; end;")
            .unwrap();
        records.push(json!({"name": format!("R{index}"), "kind": "struct", "size": next / 8 + 5, "fields": fields}));
        let assignments: String = values.iter().map(|(path, value)| format!("x{index}.{path} := {value}; ")).collect();
        writeln!(body, "{assignments}Show(@x{index}, SizeOf(x{index}));").unwrap();
        samples.push(Sample { name: format!("R{index}"), values });
    }
    let source = format!(
        "program Sample; var {declarations}
        procedure Show(data: PByte; size: Integer); var i: Integer;
        begin for i := 0 to size - 1 do Write(data[i], ' '); WriteLn; end;
        begin {body} end."
    );
    let scratch = tempfile::tempdir().unwrap();
    std::fs::write(scratch.path().join("sample.pas"), source).unwrap();
    run(Command::new("fpc").arg("sample.pas").current_dir(&scratch), "");
    check(&records, &samples, &run(&mut Command::new(scratch.path().join("sample")), ""));
}
