//! BTF: raw, in an object, and split.

use abilayout::{Bits, Context, DebugInfo, ErrorKind, Target};

use super::random::{check_named_members, source_for};
use super::{Workshop, check_json_round_trip, import, import_all};
use crate::common::{run, target};
use crate::support::{clang, in_parallel};

const KERNEL: &str = "
    struct list { struct list *next, *prev; };
    enum state { IDLE, BUSY = 7 };
    typedef struct { int counter; } atomic;
    struct task { char name[5]; unsigned low : 3, high : 11; enum state state; struct list queue; atomic users;
                  union { long word; struct { short a, b; }; }; void (*run)(struct task *, ...); char tail[]; } *task;
    _Static_assert(__builtin_offsetof(struct task, queue.prev) == 24 && __builtin_offsetof(struct task, b) == 42, \"\");
";

/// Builds `vmlinux` and `fs/module.ko` with BTF alone, as Linux's build does.
fn kernel_and_module() -> Workshop {
    let module = format!("{KERNEL} struct mount {{ char id; struct list peers; atomic users; }} mount;");
    let other = format!("struct extra {{ float f; }} extra; {KERNEL}");
    let workshop = Workshop::with(&[("k.c", KERNEL), ("m.c", &module), ("other.c", &other)]);
    workshop.shell(
        "export LLVM_OBJCOPY=llvm-objcopy-22; mkdir fs
         gcc-12 -g -c k.c -o vmlinux; gcc-12 -g -c other.c -o other; gcc-12 -g -c m.c -o fs/module.ko
         pahole -J vmlinux; pahole -J other; pahole -J --btf_base vmlinux fs/module.ko
         objcopy --strip-debug vmlinux; objcopy --strip-debug other; objcopy --strip-debug fs/module.ko",
    );
    workshop
}

#[test]
fn records_from_clang_are_those_of_the_source() {
    // BPF has the sizes and the rules of this target, and offsets count in the order of allocation.
    const ALIKE: &str = "arm64-apple-macosx";
    in_parallel([("bpfel", 1), ("bpfeb", 2)], |(bpf, seed)| {
        let (workshop, source) = (Workshop::with(&[]), source_for(&target(ALIKE), seed));
        run(clang(bpf).args(["-g", "-c", "-x", "c", "-", "-o"]).arg(workshop.path("a.o")), &source);
        workshop.shell("llvm-objcopy-22 --dump-section .BTF=raw a.o; llvm-objcopy-22 --wildcard -R '*.debug_*' a.o");
        for file in ["a.o", "raw"] {
            check_named_members(target(ALIKE), &source, &import_all(&workshop.path(file)));
        }
    });
}

#[test]
fn each_producer_and_container_gives_the_same_answer() {
    const STRIP: &str = "objcopy --strip-debug out";
    let scripts = [
        format!("gcc-12 -g -c k.c -o out; LLVM_OBJCOPY=llvm-objcopy-22 pahole -J out; {STRIP}"),
        "gcc-12 -g -c k.c; pahole --btf_encode_detached out k.o".to_owned(),
        "s390x-linux-gnu-gcc-12 -g -c k.c; pahole --btf_encode_detached out k.o".to_owned(),
        "gcc-12 -gbtf -c k.c -o out".to_owned(),
        "gcc-12 -gbtf -c a.c k.c; ld -r a.o k.o -o out".to_owned(),
        "gcc-12 -gbtf -c a.c k.c; ar rc out a.o k.o".to_owned(),
    ];
    in_parallel(scripts, |script| {
        let workshop = Workshop::with(&[("k.c", KERNEL), ("a.c", "struct first { char c; } first;")]);
        workshop.shell(&script);
        let (context, task) = import(&workshop.path("out"), "task").unwrap_or_else(|error| panic!("{script}: {error}"));
        let place = |path| context.locate(task, path).map(|it| (it.bit_offset.0, it.bit_size.0)).unwrap();
        let expected = [(43, 11), (24 * 8, 64), (42 * 8, 16), (59 * 8, 8)];
        assert_eq!(["high", "queue.prev", "b", "tail[3]"].map(place), expected, "{script}");
        let state = context.locate(task, "state").unwrap().ty.unwrap();
        assert_eq!(context.enumerators(state).unwrap().collect::<Vec<_>>(), [("IDLE", 0), ("BUSY", 7)]);
        check_json_round_trip(&import_all(&workshop.path("out")));
    });
}

#[test]
fn a_module_continues_its_own_kernel_and_no_other() {
    let workshop = kernel_and_module();
    workshop.shell(
        "mkdir sys moved; cp fs/module.ko moved
         for file in vmlinux fs/module.ko; do objcopy --dump-section .BTF=sys/$(basename $file .ko) $file; done",
    );
    for module in ["fs/module.ko", "sys/module"] {
        let (context, mount) = import(&workshop.path(module), "struct mount").unwrap();
        assert_eq!(context.locate(mount, "peers.prev").unwrap().bit_offset, Bits(16 * 8));
        assert!(import(&workshop.path(module), "struct task").is_ok());
        assert!(import_all(&workshop.path(module)).find_type("struct task").is_err(), "the kernel's are not listed");
    }
    workshop.shell("mv vmlinux kernel; cp other moved/vmlinux");
    let error = import(&workshop.path("moved/module.ko"), "struct mount").unwrap_err();
    assert!(
        error.kind() == ErrorKind::NoDebugInfo && error.message().contains("vmlinux is from another build"),
        "{error}"
    );
    let text = workshop.shell("abilayout offsetof --debug-dir kernel moved/module.ko mount users.counter");
    assert!(text.starts_with("users.counter is at byte 24 "), "{text}");
}

#[test]
fn raw_btf_has_the_machine_that_it_shows() {
    let workshop = Workshop::with(&[
        ("a.c", "struct pt_regs { union { struct { long orig_x0; }; }; } regs;"),
        ("b.c", "struct pair { void *first, *second; } pair;"),
    ]);
    workshop.shell(
        "aarch64-linux-gnu-gcc-12 -g -c a.c; powerpc-linux-gnu-gcc-12 -g -c b.c
         for name in a b; do pahole --btf_encode_detached $name $name.o; done",
    );
    assert!(Target::of_binary(workshop.path("a")).unwrap().triple().starts_with("aarch64-"));
    let info = DebugInfo::open(workshop.path("b")).unwrap();
    let fits = |triple| Context::new(target(triple)).import_type(&info, "pair").is_ok();
    assert_eq!(["armeb-linux-gnueabi", "i686-linux-gnu", "s390x-linux-gnu"].map(fits), [true, false, false]);
}

#[test]
fn a_member_that_btf_cannot_describe_is_bytes() {
    let workshop = Workshop::with(&[("a.c", "struct s { char c; _Complex float z; int last; } s;")]);
    workshop.shell("clang-22 --target=bpfel -g -c a.c; llvm-objcopy-22 --dump-section .BTF=raw a.o");
    let (context, s) = import(&workshop.path("raw"), "s").unwrap();
    assert_eq!(["z", "last"].map(|path| context.locate(s, path).unwrap().bit_size), [Bits(64), Bits(32)]);
    assert!(context.warnings()[0].message().contains("`z` in `struct s`"), "{:?}", context.warnings());
}

/// Raw BTF, with its header.
fn table(types: &[u32], strings: &[u8]) -> Vec<u8> {
    let header = [0x0001_eb9f, 24, 0, 4 * types.len() as u32, 4 * types.len() as u32, strings.len() as u32];
    header.iter().chain(types).flat_map(|word| word.to_le_bytes()).chain(strings.iter().copied()).collect()
}

/// Bit-fields as they were before Linux 5.0, by the kernel's description of `BTF_KIND_INT`.
#[test]
fn a_bit_field_may_have_its_width_in_its_type() {
    let (int, record) = ([1, 1 << 24, 4, 2 << 16 | 5], [5, 4 << 24 | 1, 4, 7, 1, 8]);
    let bytes = table(&[&int[..], &record].concat(), b"\0int\0s\0m\0");
    let info = DebugInfo::from_bytes(bytes, "old", Default::default()).unwrap();
    let mut context = Context::new(info.target().clone());
    let place = context.import_type(&info, "s").and_then(|s| context.locate(s, "m")).unwrap();
    assert_eq!((place.bit_offset, place.bit_size), (Bits(10), Bits(5)));
}

#[test]
fn damage_gives_an_answer_or_an_error() {
    let workshop = Workshop::with(&[("k.c", KERNEL)]);
    workshop.shell("gcc-12 -g -c k.c; pahole --btf_encode_detached out k.o");
    super::damage::change_bytes(&std::fs::read(workshop.path("out")).unwrap(), "task");
}

/// From Linux 6.11, a module that is built apart has a base of its own, with the kernel's records but not their members.
#[test]
fn a_module_with_a_distilled_base_needs_no_kernel() {
    let workshop = kernel_and_module();
    let base = table(&[1, 4 << 24, 16], b"\0list\0");
    let module = table(&[6, 4 << 24 | 1, 24, 12, 1, 64], b"mount\0peers\0");
    std::fs::write(workshop.path("base"), base).and_then(|()| std::fs::write(workshop.path("own"), module)).unwrap();
    workshop
        .shell("objcopy -R .BTF other bare; objcopy --add-section .BTF=own --add-section .BTF.base=base bare apart.ko");
    let (context, mount) = import(&workshop.path("apart.ko"), "mount").unwrap();
    assert_eq!(context.locate(mount, "peers").unwrap().bit_size, Bits(128));
    assert!(context.warnings()[0].message().contains("struct list"));
    assert!(workshop.shell("abilayout offsetof --debug-dir . apart.ko mount peers.prev").contains("at byte 16 "));
}
