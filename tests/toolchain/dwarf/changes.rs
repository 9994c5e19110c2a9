//! Files that change while they are open.

use abilayout::{Context, DebugInfo, ErrorKind};

use super::Workshop;

/// The larger object is mapped, and the smaller one copied.
const SIZES: [u32; 2] = [1, 20 << 20];

fn workshop(filler_bytes: u32) -> Workshop {
    let source = format!("struct s {{ int a; }} s; const char filler[{filler_bytes}] = {{ 1 }};");
    let workshop = Workshop::with(&[("a.c", &source), ("short", "short")]);
    workshop.shell("gcc-12 -g -c a.c");
    workshop
}

fn check_refused(info: &DebugInfo) {
    let mut context = Context::new(info.target().clone());
    let errors = [context.import_type(info, "s").err(), context.import_records(info).err(), info.namesakes("s").err()];
    for error in errors.map(Option::unwrap) {
        assert!(error.kind() == ErrorKind::Io && error.message().contains("has changed"), "{error}");
    }
}

#[test]
fn a_look_up_fails_once_the_file_is_overwritten() {
    for workshop in SIZES.map(workshop) {
        let info = DebugInfo::open(workshop.path("a.o")).unwrap();
        workshop.shell("mv a.o moved.o; cp short moved.o");
        check_refused(&info);
    }
}

#[test]
fn a_look_up_fails_once_a_mapped_debug_file_is_overwritten() {
    let workshop = workshop(SIZES[1]);
    workshop.shell("objcopy --strip-debug --add-gnu-debuglink=a.o a.o stripped.o");
    let info = DebugInfo::open(workshop.path("stripped.o")).unwrap();
    workshop.shell("cp short a.o");
    check_refused(&info);
}

#[test]
fn a_file_that_is_replaced_is_still_read() {
    for workshop in SIZES.map(workshop) {
        let info = DebugInfo::open(workshop.path("a.o")).unwrap();
        workshop.shell("mv short a.o");
        assert_eq!(info.namesakes("s").unwrap()[0].size.unwrap().0, 4);
    }
}
