//! Look-ups by path, by bits and by position. The offsets are clang's.

use abilayout::{Bits, Bytes, Context, ErrorKind, TypeId};
use fastrand::Rng;

use crate::common::paths::random_path;
use crate::common::records::{Features, generate};
use crate::common::{X86_64, explicit, parse};

fn sample() -> (Context, TypeId) {
    let source = "struct point { char tag; int xy[2]; };
        struct s {
            unsigned low : 3; int high : 6;
            struct point points[4];
            union { struct { short lo, hi; } half; int whole; };
            _Complex float z;
            char count;
            short rest[];
        };";
    let context = parse(X86_64, source);
    let ty = context.find_type("s").unwrap();
    (context, ty)
}

#[test]
fn a_path_gives_its_gep() {
    let (context, s) = sample();
    let found = |path| {
        context
            .locate(s, path)
            .map(|place| (place.bit_offset.bytes_down().0, place.gep_indices().to_vec(), place.gep_remainder.0))
            .unwrap()
    };
    assert_eq!(found("points[3].xy[1]"), (48, vec![0, 2, 3, 2, 1], 0));
    assert_eq!(found(" .points[ 0x1 ] . tag"), (16, vec![0, 2, 1, 0], 0));
    assert_eq!(found("half.hi"), (54, vec![0, 3, 0], 2));
    assert_eq!(found("z.imag"), (60, vec![0, 4, 1], 0));
    assert_eq!(found("rest[100]"), (266, vec![0, 7, 100], 0));
    assert_eq!(found(""), (0, vec![0], 0));
}

#[test]
fn a_run_time_index_lowers_the_alignment_to_what_every_element_has() {
    let context = parse(X86_64, "struct s { long first; struct { int a, b, c; } row[4]; };");
    let place = context.locate(context.find_type("s").unwrap(), "row[].a").unwrap();
    assert_eq!((place.run_time_strides(), place.access.align.bytes()), (&[Bits(96)][..], Bytes(4)));
}

#[test]
fn a_bad_path_is_explained() {
    let (context, s) = sample();
    for (path, kind, words) in [
        ("pionts", ErrorKind::NotFound, "did you mean `points`?"),
        ("points[4]", ErrorKind::OutOfRange, "index 4 is past the end of `struct point[4]`"),
        ("points[-1]", ErrorKind::Syntax, "a whole number"),
        ("points[1", ErrorKind::Syntax, "a closing `]`"),
        ("points.", ErrorKind::Syntax, "a field's name"),
        ("points[0]tag", ErrorKind::Syntax, "`.` or `[`"),
        ("whole.x", ErrorKind::Invalid, "`int` is not a struct"),
        ("count[0]", ErrorKind::Invalid, "`char` is not an array"),
        ("rest[18446744073709551615]", ErrorKind::OutOfRange, "any object"),
    ] {
        let error = context.locate(s, path).unwrap_err();
        assert!(error.kind() == kind && error.message().contains(words), "{path}: {error}");
    }
}

#[test]
fn bits_find_their_member_or_get_a_plan_of_their_own() {
    let (context, s) = sample();
    let found = |offset, size| context.locate_bits(s, Bits(offset), Bits(size)).unwrap();
    assert_eq!(found(3, 6).access, context.locate(s, "high").unwrap().access);
    assert_eq!(found(8 * 52, 32).ty, context.locate(s, "whole").unwrap().ty);
    assert_eq!(found(8 * 16, 96).gep_indices(), [0, 2, 1]);
    let part = found(8 * 8 + 4, 9);
    assert_eq!((part.ty, part.access.byte_offset.0, part.access.unit.0, part.access.shift.0), (None, 8, 16, 4));
    assert_eq!(part.gep_indices(), [0, 2, 0, 2, 0]);
    let point = context.find_type("point").unwrap();
    assert_eq!(context.locate_bits(point, Bits(90), Bits(7)).unwrap_err().kind(), ErrorKind::OutOfRange);
}

#[test]
fn a_position_gives_every_member_or_the_hole() {
    let (context, s) = sample();
    let at = |byte: u64| {
        let cover = context.cover(s, Bits(8 * byte), Bits(8)).unwrap();
        let holes =
            cover.holes.iter().map(|hole| format!("hole {}+{} in `{}`", hole.bit_offset, hole.bit_size, hole.path));
        cover.members.iter().map(|member| member.path.clone()).chain(holes).collect::<Vec<_>>()
    };
    assert_eq!(at(0), ["low", "high"]);
    assert_eq!(at(1), ["high", "hole 9+23 in ``"]);
    assert_eq!(at(18), ["hole 136+24 in `points[1]`"]);
    assert_eq!(at(55), ["half.hi", "whole"]);
    assert_eq!(at(67), ["rest[0]"]);
    assert_eq!(at(1000), ["rest[467]"]);
    assert_eq!(
        context.cover(context.find_type("point").unwrap(), Bits(96), Bits(8)).unwrap_err().kind(),
        ErrorKind::OutOfRange
    );
}

#[test]
fn unions_that_double_sixty_times_are_refused_quickly() {
    let levels: String = (1..=60).map(|level| format!("union u{level} {{ union u{0} a, b; }};", level - 1)).collect();
    let context = parse(X86_64, &format!("union u0 {{ char c; int i; }}; {levels}"));
    let top = context.find_type("u60").unwrap();
    assert_eq!(context.cover(top, Bits(0), Bits(8)).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(context.locate_bits(top, Bits(0), Bits(8)).unwrap().bit_size, Bits(8));
}

#[test]
fn the_three_look_ups_agree_on_random_records() {
    for (triple, seed) in [(X86_64, 1), ("powerpc-unknown-linux-gnu", 2), ("i686-pc-windows-msvc", 3)] {
        let mut context = parse(triple, &generate(&crate::common::target(triple), seed, 300, Features::COMMON));
        explicit::generate(&mut context, seed, 300);
        let mut rng = Rng::with_seed(seed);
        for record in context.records() {
            let Some(path) = random_path(&context, record.ty(), false, &mut rng) else { continue };
            let place = context.locate(record.ty(), &path.fixed).unwrap();
            let by_bits = context.locate_bits(record.ty(), place.bit_offset, place.bit_size).unwrap();
            assert!(
                by_bits.ty.is_some() && (by_bits.bit_offset, by_bits.bit_size) == (place.bit_offset, place.bit_size)
            );
            let cover = context.cover(record.ty(), place.bit_offset + place.bit_size - Bits(1), Bits(1)).unwrap();
            assert!(
                cover.members.iter().any(|member| member.path == path.fixed && member.access == place.access),
                "{}",
                path.fixed
            );
        }
    }
}

/// A wide record has an index of its members, and a narrow one is searched.
#[test]
fn a_wide_record_gives_the_answers_of_the_narrow_one_that_it_repeats() {
    let row =
        |n| format!("int a{n} : 5, b{n} : 9; char c{n}; union {{ short d{n}[2]; int e{n}; }}; int f{n} : 3, : 0;");
    let rows: String = (0..40).map(row).collect();
    let source = format!("struct narrow {{ {} }}; struct wide {{ {rows} char rest[]; }};", row(0));
    let mut context = parse("aarch64-linux-gnu", "");
    assert!(context.parse_c(&format!("struct gone {{ {rows} }}; !"), "rolled-back.h").is_err());
    context.parse_c(&source, "test.h").unwrap();
    let [narrow, wide] = ["narrow", "wide"].map(|name| context.find_type(name).unwrap());
    let size = context.layout(narrow).unwrap().size;
    for (n, path) in (0..40).flat_map(|n| ["a#", "b#", "c#", "d#[1]", "e#", "f#"].map(|path| (n, path))) {
        let first = context.locate(narrow, &path.replace('#', "0")).unwrap();
        let by_path = context.locate(wide, &path.replace('#', &n.to_string())).unwrap();
        let by_bits = context.locate_bits(wide, first.bit_offset + size.bits() * n, first.bit_size).unwrap();
        for place in [by_path, by_bits] {
            let mut access = place.volatile_access;
            access.byte_offset = access.byte_offset - size * n;
            assert_eq!((place.ty.is_some(), access), (true, first.volatile_access), "{path} of row {n}");
        }
    }
    assert!(context.locate_bits(wide, size.bits() * 50, Bits(8)).unwrap().ty.is_some());
    assert_eq!(context.locate(wide, "narrow").unwrap_err().kind(), ErrorKind::NotFound);
}
