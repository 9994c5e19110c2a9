//! Times a record's layout and a call's plan through the C API, beside the `repc` crate and libffi.

#[path = "../tests/common/mod.rs"]
mod common;

use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use common::{library_directory, root, run};
use repc::layout::BuiltinType::{Char, Double, Float, Int, LongLong, Short, UnsignedInt};
use repc::layout::{Record, RecordField, RecordKind, Type, TypeVariant};

/// Nanoseconds for the record of benches/capi.c.
fn repc_record() -> f64 {
    const ROUNDS: u32 = 100_000;
    let plain = |variant| Type { layout: (), annotations: Vec::new(), variant };
    let start = Instant::now();
    for _ in 0..ROUNDS {
        let fields = [Char, Int, UnsignedInt, UnsignedInt, Double, Short, LongLong, Float];
        let widths = [None, None, Some(3), Some(11), None, None, None, None];
        let fields = black_box(fields).into_iter().zip(widths).map(|(builtin, bit_width)| RecordField {
            layout: None,
            annotations: Vec::new(),
            named: true,
            bit_width,
            ty: plain(TypeVariant::Builtin(builtin)),
        });
        let record = plain(TypeVariant::Record(Record { kind: RecordKind::Struct, fields: fields.collect() }));
        let laid_out = repc::compute_layout(black_box(repc::Target::X86_64UnknownLinuxGnu), &record).unwrap();
        assert_eq!(black_box(laid_out).layout.size_bits, 48 * 8);
    }
    start.elapsed().as_secs_f64() * 1e9 / f64::from(ROUNDS)
}

fn main() {
    let scratch = tempfile::tempdir().unwrap();
    let (program, mut compiler) = (scratch.path().join("capi"), Command::new("cc"));
    compiler.args(["-O2", "-Wall", "-Wextra", "-Werror", "-Iinclude", "benches/capi.c", "-o"]).arg(&program);
    run(compiler.arg("-L").arg(library_directory()).args(["-labilayout", "-lffi"]).current_dir(root()), "");
    let in_c = |work: &str| -> f64 {
        let mut command = Command::new(&program);
        // Freed memory stays in the process, as repc's does, so that the kernel's page faults are not what is timed.
        command.env("GLIBC_TUNABLES", "glibc.malloc.trim_threshold=100000000:glibc.malloc.mmap_threshold=30000000");
        run(command.arg(work).env("LD_LIBRARY_PATH", library_directory()), "").parse().unwrap()
    };
    // The runs alternate, so that all see the same load.
    let jobs = ["record", "repc", "ffi-record", "first-plan", "repeated-plan", "ffi-plan"];
    let runs: Vec<_> = (0..31).map(|_| jobs.map(|job| if job == "repc" { repc_record() } else { in_c(job) })).collect();
    let [record, repc, ffi_record, first_plan, repeated_plan, ffi_plan] =
        std::array::from_fn(|column| common::median(runs.iter().map(|run| run[column])));
    println!("a record of 8 fields  {record:5.0} ns   repc {repc:5.0} ns   {:.1} times as fast", repc / record);
    println!("                                 libffi, without bit-fields {ffi_record:.0} ns");
    for (name, plan) in [("a first plan", first_plan), ("a repeated plan", repeated_plan)] {
        println!("{name:21} {plan:5.0} ns   libffi {ffi_plan:3.0} ns   {:.2} times its time", plan / ffi_plan);
    }
}
