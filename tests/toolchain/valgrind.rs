//! The C programs make no bad access to memory, and leak nothing.

use crate::common::c_programs;

#[test]
fn c_programs_are_clean() {
    let memcheck = ["valgrind", "--quiet", "--error-exitcode=1", "--leak-check=full", "--read-inline-info=no"];
    // That one caps its address space, which leaves valgrind no room.
    for source in c_programs::all().iter().filter(|source| !source.ends_with("extremes.c")) {
        assert_eq!(c_programs::build_and_run(source, &memcheck), "ok\n", "{}", source.display());
    }
}
