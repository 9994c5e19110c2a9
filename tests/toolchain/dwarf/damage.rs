//! Files that are cut short, changed or built to be absurd. Each gives an answer or says what is wrong.

use abilayout::diff::{Interface, compare};
use abilayout::{Context, DebugInfo, DebugOptions, ErrorKind, Result};

use super::Workshop;
use crate::support::in_parallel;

const SOURCE: &str = "typedef struct { short x, y; } point; struct shape { char kind; point corners[3]; } shape;";

fn import(bytes: &[u8], name: &str) -> Result<()> {
    let info = DebugInfo::from_bytes(bytes.into(), "out", DebugOptions::default())?;
    Context::new(info.target().clone()).import_type(&info, name).map(drop)
}

fn built(script: &str) -> Vec<u8> {
    let workshop = Workshop::with(&[("a.c", SOURCE)]);
    workshop.shell(script);
    std::fs::read(workshop.path("out")).unwrap()
}

#[track_caller]
fn assert_damaged(bytes: &[u8], words: &str) {
    let error = import(bytes, "shape").unwrap_err();
    assert!(error.message().starts_with("out is damaged") && error.message().contains(words), "{error}");
}

#[test]
fn a_file_that_is_cut_short_is_called_damaged() {
    in_parallel(["x86_64-linux-gnu", "powerpc-linux-gnu", "arm64-apple-macosx", "x86_64-w64-mingw32"], |triple| {
        let whole = built(&format!("clang-22 --target={triple} -g -c a.c -o out"));
        for length in 4..whole.len() {
            // What follows the debug sections of a Mach-O file is not needed.
            if let Err(error) = import(&whole[..length], "shape") {
                assert!(error.message().starts_with("out is damaged"), "{triple}, {length} bytes: {error}");
            }
        }
    });
}

#[test]
fn a_compressed_section_is_held_to_the_size_that_it_claims() {
    for (format, code) in [("zlib-gabi", 1), ("zstd", 2)] {
        let script = "seq 200 | sed 's/.*/struct s& { int a; } v&;/' >> a.c; gcc-12 -g -c a.c -o out";
        let whole = built(&format!("{script}; objcopy --compress-debug-sections={format} out"));
        // An `Elf64_Chdr` is the format, the size and the alignment.
        let is_header =
            |it: &[u8]| it[..8] == u64::to_le_bytes(code) && it[9] > 0 && it[10..17] == [0, 0, 0, 0, 0, 0, 1];
        let size = whole.windows(24).position(is_header).unwrap() + 8;
        for (claim, words) in [(1u64 << 33, "the limit is"), (u64::MAX, "the limit is"), (1 << 25, "size"), (9, "")] {
            assert_damaged(&[&whole[..size], &claim.to_le_bytes(), &whole[size + 8..]].concat(), words);
        }
    }
}

/// An object with one C++ unit of these entries, in assembly. A `type` is a label less `unit`.
fn assembled(entries: &str) -> Vec<u8> {
    let source = format!(
        r#".section .debug_abbrev
        .byte 1, 0x11, 1, 0x13, 0x0b, 0, 0                  # the unit: language
        .byte 2, 0x13, 1, 3, 8, 0x0b, 7, 0, 0               # a struct: name, size
        .byte 3, 0x0d, 0, 3, 8, 0x49, 0x13, 0x38, 7, 0, 0   # a member: name, type, offset
        .byte 4, 0x16, 0, 3, 8, 0x49, 0x13, 0, 0            # a typedef: name, type
        .byte 5, 0x01, 1, 0x49, 0x13, 0, 0                  # an array: type
        .byte 6, 0x21, 0, 0x37, 7, 0, 0                     # a dimension: count
        .byte 7, 0x0f, 0, 0x49, 0x13, 0, 0                  # a pointer: type
        .byte 8, 0x24, 0, 0x0b, 0x0b, 0x3e, 0x0b, 0, 0      # a base type: size, encoding
        .byte 9, 0x1c, 0, 0x49, 0x13, 0x38, 0x18, 0, 0      # a base class: type, an expression for its offset
        .byte 10, 0x1c, 0, 0x49, 0x13, 0x3c, 0x19, 0, 0, 0  # a base class that is only declared: type
        .macro shape size, type, offset=0
        .byte 2; .asciz "shape"; .quad \size; .byte 3; .asciz "m"; .long \type - unit; .quad \offset; .byte 0
        .endm
        .section .debug_info
        unit: .long end - unit - 4; .short 4; .long 0; .byte 8, 1, 4
        word: .byte 8, 4, 5
        {entries}
        end:
        "#
    );
    built(&format!("clang-22 --target=x86_64-linux-gnu -c -x assembler - -o out <<'END'\n{source}\nEND"))
}

#[test]
fn absurd_types_are_refused() {
    import(&assembled("shape 4, word; .byte 0"), "shape").unwrap();
    for (entries, words) in [
        ("own: shape 4, own; .byte 0", "contains itself"),
        (r#"shape 4, own; own: .byte 4; .asciz "t"; .long own - unit; .byte 0"#, "contains itself"),
        ("shape 4, own; own: .byte 5; .long own - unit; .byte 6; .quad 1; .byte 0, 0", "contains itself"),
        ("shape 4, word, 4; .byte 0", "field `m`"),
        ("shape 4, word, -1; .byte 0", "outside its record"),
        ("shape 4, end; .byte 0", ""),
        (".byte 0; shape 4, word", "follows the end of its unit"),
        ("shape 4, word", "ends inside an entry"),
    ] {
        assert_damaged(&assembled(entries), words);
    }
    let huge_array = "shape 4, row; row: .byte 5; .long word - unit; .byte 6; .quad 1 << 62; .byte 0, 0";
    for entries in [huge_array, "shape -1, word; .byte 0"] {
        assert_eq!(import(&assembled(entries), "shape").unwrap_err().kind(), ErrorKind::Limit, "{entries}");
    }
    // A pointer's size does not depend on what it points to.
    import(&assembled("shape 8, own; own: .byte 7; .long own - unit; .byte 0"), "shape").unwrap();
}

#[test]
fn a_base_without_a_place_is_left_out() {
    // The expression is `DW_OP_deref`.
    for base in [".byte 9; .long base - unit; .byte 1, 6", ".byte 10; .long base - unit"] {
        let entries = format!(
            r#"base: .byte 2; .asciz "base"; .quad 4; .byte 0
            .byte 2; .asciz "shape"; .quad 8; {base}; .byte 3; .asciz "m"; .long word - unit; .quad 4; .byte 0, 0"#
        );
        let info = DebugInfo::from_bytes(assembled(&entries), "out", DebugOptions::default()).unwrap();
        let mut context = Context::new(info.target().clone());
        let shape = context.import_type(&info, "shape").unwrap();
        let fields = context.record(shape).unwrap().fields().map(|field| (field.name, field.bit_offset.0));
        assert_eq!(Vec::from_iter(fields), [(Some("m"), 32)], "{base}");
    }
}

#[test]
fn an_unknown_binary_is_not_taken_for_text() {
    let workshop = Workshop::with(&[("out", "\x7fELG\x02\x01\x01\0\0\0\0\0")]);
    assert!(workshop.shell("! abilayout layout out 2>&1").contains("out has an unsupported format"));
}

#[test]
fn a_changed_byte_gives_an_answer_or_an_error() {
    let workshop = Workshop::with(&[("a.cpp", super::languages::CLASSES)]);
    workshop.shell("clang++-22 -g -fstandalone-debug -DTYPES_ONLY -fno-eliminate-unused-debug-types -shared -nostdlib a.cpp -o out");
    change_bytes(&std::fs::read(workshop.path("out")).unwrap(), "shapes::Both");
}

/// Imports all of many changed copies of a file, and the type with this name.
pub fn change_bytes(whole: &[u8], name: &str) {
    let (mut rng, mut refused) = (fastrand::Rng::with_seed(1), 0);
    // Most of a PDB is the padding of its blocks.
    let places: Vec<_> =
        (0..whole.len()).filter(|&at| whole[at.saturating_sub(8)..=at].iter().any(|&it| it != 0)).collect();
    let rounds = crate::common::setting("ABILAYOUT_MUTATIONS", 1500);
    for _ in 0..rounds {
        let mut bytes = whole.to_vec();
        (0..rng.u32(1..8))
            .for_each(|_| bytes[places[rng.usize(..places.len())]] = if rng.bool() { rng.u8(..) } else { rng.u8(..8) });
        let outcome = DebugInfo::from_bytes(bytes, "out", DebugOptions::default()).and_then(|info| {
            let mut context = Context::new(info.target().clone());
            let imported = context.import_records(&info);
            assert!(imported.is_ok() || context.records().len() == 0, "a failed import left records behind");
            context.write_json(std::io::sink()).unwrap();
            let exports = context.import_exports(&info)?;
            let side = Interface::exported(&context, &exports);
            assert!(compare(side, side, false)?.is_same());
            imported.and_then(|()| context.import_type(&info, name))
        });
        refused += u64::from(outcome.is_err());
    }
    assert!((1..rounds).contains(&refused));
}
