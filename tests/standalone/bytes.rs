//! Reading and writing fields in byte buffers.

use abilayout::{ByteOrder, Context, ErrorKind, ValueKind};
use fastrand::Rng;

use crate::common::paths::random_path;
use crate::common::{X86_64, explicit, parse, target};

#[test]
fn bit_fields_fill_bytes_from_opposite_ends_in_the_two_orders() {
    // The bytes are those of clang's constant for { 1, -3, 5 }.
    let source = "struct s { unsigned short kind : 2; short delta : 11; unsigned short rest : 3; };";
    for (triple, expected) in [(X86_64, [0xf5, 0xbf]), ("sparc64-linux-gnu", [0x7f, 0xed])] {
        let (context, mut object) = (parse(triple, source), [0; 2]);
        for (path, value) in [("kind", 1), ("delta", -3i128), ("rest", 5)] {
            let access = context.locate(context.find_type("s").unwrap(), path).unwrap().access;
            access.write(&mut object, value as u128).unwrap();
            assert_eq!(access.read(&expected).unwrap() as i128, value);
        }
        assert_eq!(object, expected);
    }
}

#[test]
fn what_does_not_fit_is_refused_and_nothing_is_written() {
    let context = parse(X86_64, "struct s { _Bool flag; int small : 4; _BitInt(200) huge; };");
    let access = |path| context.locate(context.find_type("s").unwrap(), path).unwrap().access;
    let mut object = [0x55; 40];
    for (path, value) in [("flag", 2), ("small", 8), ("small", -9i128)] {
        assert_eq!(access(path).write(&mut object, value as u128).unwrap_err().kind(), ErrorKind::OutOfRange);
    }
    assert_eq!(access("small").read(&object[..1]).unwrap_err().kind(), ErrorKind::OutOfRange);
    assert!(access("huge").read(&object).unwrap_err().message().contains("as bytes"));
    assert_eq!(object, [0x55; 40]);
}

#[test]
fn floats_convert_as_the_hosts_do() {
    let (context, mut rng) =
        (parse(X86_64, "struct s { float single; long double extended; __float128 quad; };"), Rng::with_seed(1));
    let [single, extended, quad] = ["single", "extended", "quad"]
        .map(|path| context.locate(context.find_type("s").unwrap(), path).unwrap().access);
    let mut object = [0; 48];
    for _ in 0..20_000 {
        let near_single = f64::from_bits(f64::from(f32::from_bits(rng.u32(..))).to_bits() | rng.u64(..4) << 27);
        for value in [f64::from_bits(rng.u64(..)), f64::from_bits(rng.u64(..) >> 12), near_single]
            .into_iter()
            .filter(|value| !value.is_nan())
        {
            for (access, expected) in [(single, f64::from(value as f32)), (extended, value), (quad, value)] {
                access.write_float(&mut object, value).unwrap();
                assert_eq!(access.read_float(&object).unwrap().to_bits(), expected.to_bits(), "{value:e}");
            }
        }
    }
}

#[test]
fn plans_select_the_bits_that_the_offsets_name() {
    let (mut context, mut rng) = (Context::new(target(X86_64)), Rng::with_seed(2));
    for record in explicit::generate(&mut context, 2, 1000) {
        let place = context.locate(record, &random_path(&context, record, false, &mut rng).unwrap().fixed).unwrap();
        let (access, is_big) = (place.access, place.access.byte_order == ByteOrder::Big);
        let object: Vec<u8> =
            std::iter::repeat_with(|| rng.u8(..)).take(context.layout(record).unwrap().size.0 as usize).collect();
        let bit =
            |index: u64| u128::from(object[index as usize / 8] >> if is_big { 7 - index % 8 } else { index % 8 } & 1);
        let bits = (0..place.bit_size.0)
            .map(|index| bit(place.bit_offset.0 + if is_big { index } else { place.bit_size.0 - 1 - index }));
        let unused = 128 - access.value_width.0;
        let raised = bits.fold(0, |value, bit| value << 1 | bit) << unused;
        let expected =
            if access.kind == ValueKind::Signed { (raised as i128 >> unused) as u128 } else { raised >> unused };
        assert_eq!(access.read(&object).unwrap(), expected);
    }
}
