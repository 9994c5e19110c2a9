//! What can be checked of the Modula-3 files without a compiler, which Debian lacks.

use std::collections::{BTreeSet, HashSet};

const RAW: &str = include_str!("../../bindings/modula3/m3abilayout/src/Abilayout.i3");
const SAFE: &str = include_str!("../../bindings/modula3/m3abilayout/src/Abl.i3");
const WITH_LLVM: &str = include_str!("../../bindings/modula3/m3abilayout/src/AblLlvm.i3");
const EXAMPLE: &str = include_str!("../../bindings/modula3/example/src/Main.m3");
const TEST: &str = include_str!("../../bindings/modula3/test/src/Main.m3");
const PASCAL_EXAMPLE: &str = include_str!("../../capi-tests/pascal/alarm.pas");

/// Modula-3's keywords, then its reserved identifiers. Neither can be declared.
const RESERVED: &str = "AND ANY ARRAY AS BEGIN BITS BRANDED BY CASE CONST DIV DO ELSE ELSIF END EVAL EXCEPT \
    EXCEPTION EXIT EXPORTS FINALLY FOR FROM GENERIC IF IMPORT IN INTERFACE LOCK LOOP METHODS MOD MODULE NOT OBJECT OF OR \
    OVERRIDES PROCEDURE RAISE RAISES READONLY RECORD REF REPEAT RETURN REVEAL SET THEN TO TRY TYPE TYPECASE UNSAFE UNTIL \
    UNTRACED VALUE VAR WHILE WITH \
    ABS ADDRESS ADR ADRSIZE BITSIZE BOOLEAN BYTESIZE CARDINAL CEILING CHAR DEC DISPOSE EXTENDED FALSE FIRST FLOAT FLOOR \
    INC INTEGER ISTYPE LAST LONGCARD LONGINT LONGREAL LOOPHOLE MAX MIN MUTEX NARROW NEW NIL NULL NUMBER ORD REAL REFANY \
    ROOT ROUND SUBARRAY TEXT TRUE TRUNC TYPECODE VAL WIDECHAR";

fn names_after<'a>(text: &'a str, prefix: &str) -> impl Iterator<Item = &'a str> {
    text.split(prefix).skip(1).filter_map(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next())
}

fn procedures(interface: &str) -> impl Iterator<Item = &str> {
    names_after(interface, "\nPROCEDURE ")
}

/// An interface's constants, types and procedures.
fn declared(interface: &str) -> impl Iterator<Item = &str> {
    let lines = interface.lines().filter_map(|line| line.strip_prefix("TYPE ").or(line.strip_prefix("  ")));
    let definitions = lines.filter_map(|line| line.split_once(" = ").or(line.split_once(" <: ")));
    definitions.map(|(name, _)| name).filter(|name| !name.contains(' ')).chain(procedures(interface))
}

/// A function's name, as it is in both `type_get_info` and `TypeGetInfo`.
fn folded(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}

/// The collector, `TEXT` and the exception stand in for the other functions.
fn is_in_safe_interface(function: &&str) -> bool {
    !function.ends_with("_free") && !function.starts_with("text_") && !function.starts_with("error_")
}

#[test]
fn each_name_is_declared_once_and_none_is_reserved() {
    let safe = format!("{SAFE}{WITH_LLVM}");
    for (interface, imported) in [(RAW, "Cstddef Ctypes"), (&safe, "Ctypes Error Raw Runtime Word")] {
        let mut taken: HashSet<_> = RESERVED.split(' ').chain(imported.split(' ')).collect();
        for name in declared(interface) {
            assert!(name.starts_with(char::is_alphabetic) && taken.insert(name), "`{name}`");
        }
        assert!(taken.contains("CallPlan") && taken.contains("TargetOptions"));
    }
}

#[test]
fn the_safe_interface_has_no_address_in_a_procedure_and_with_its_twin_covers_the_raw_one() {
    assert!(!SAFE.contains("UNSAFE") && !SAFE.split_once("\nPROCEDURE ").unwrap().1.contains("ADDRESS"));
    let wrapped: BTreeSet<_> = procedures(SAFE).chain(procedures(WITH_LLVM)).map(folded).collect();
    assert_eq!(wrapped, procedures(RAW).filter(is_in_safe_interface).map(folded).collect());
}

#[test]
fn the_programs_are_safe_and_use_declared_names() {
    let known: HashSet<_> = declared(SAFE).chain(["Error"]).collect();
    for program in [EXAMPLE, TEST] {
        assert!(!program.contains("UNSAFE"));
        names_after(program, "Abl.").for_each(|name| assert!(known.contains(name), "`{name}`"));
    }
}

#[test]
fn the_manual_quotes_the_example() {
    let quoted =
        include_str!("../../docs/modula3.md").split_once("```modula3\n").unwrap().1.split_once("```").unwrap().0;
    quoted.lines().for_each(|line| assert!(EXAMPLE.contains(line.trim()), "{line}"));
}

#[test]
fn the_example_makes_the_calls_of_its_twin_in_pascal() {
    let called = |text, prefix, interface| -> BTreeSet<_> {
        let is_procedure = |name: &&str| procedures(interface).any(|it| it == *name);
        names_after(text, prefix).filter(is_procedure).filter(is_in_safe_interface).map(folded).collect()
    };
    let pascal = called(PASCAL_EXAMPLE, "abl_", RAW);
    assert!(pascal.len() > 10);
    assert_eq!(called(EXAMPLE, "Abl.", SAFE), pascal);
}
