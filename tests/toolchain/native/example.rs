//! The example frontend, on each machine and with each LLVM.

use std::path::Path;
use std::process::Command;

use super::{VERSIONS, library};
use crate::common::{library_directory, root, run};
use crate::support::{MACHINES, Machine};

const FRONTENDS: [&str; 2] = ["frontend", "twin"];
const PRINTED: &str = "channel 5, level -10000, remainder -3, time 1999\ntotal -9999.75, count 42\n";
const IN_GDB: &str = "{channel = 5 '\\005', level = -10000, remainder = -3, time = 1999}";

/// Runs `make run`, for a machine by the triple that its users write, or else for the host.
fn make(frontend: &str, out: &Path, version: u32, machine: Option<Machine>) -> String {
    let mut make = Command::new("make");
    make.args(["-s", "run", "-C"]).arg(root().join("examples/frontend")).env_remove("LD_LIBRARY_PATH");
    make.env("OUT", out).env("ABILAYOUT_LIB", library_directory()).env("FRONTEND", frontend);
    make.env("LLVM_LIBS", format!("-l:{}", library(version))).env("LLC", format!("llc-{version}"));
    make.env("TARGET", machine.map_or("", |machine| machine.gnu));
    if let Some(machine) = machine {
        make.env("TARGET_CC", format!("{}-gcc-12", machine.gnu));
        make.envs(machine.qemu.map(|qemu| ("EMULATOR", format!("qemu-{qemu}"))));
    }
    run(&mut make, "")
}

#[test]
fn the_example_frontend_and_its_twin_run_on_six_machines_and_gdb_prints_the_bit_fields() {
    let scratch = tempfile::tempdir().unwrap();
    for version in VERSIONS {
        for frontend in FRONTENDS {
            assert_eq!(make(frontend, scratch.path(), version, None), PRINTED);
        }
        let mut gdb = Command::new("gdb");
        gdb.args(["-batch", "-nx", "-ex", "break exit", "-ex", "run", "-ex", "print last"]);
        let session = run(gdb.arg(scratch.path().join("frontend-host")), "");
        assert!(session.contains(IN_GDB), "{session}");
        // LLVM's defaults pass floats wrongly on ARM and RISC-V, so those run with every version.
        for machine in
            if version == 22 { &[0, 2, 3, 4, 5, 7][..] } else { &[3, 4] }.iter().map(|&index| MACHINES[index])
        {
            assert_eq!(make("frontend", scratch.path(), version, Some(machine)), PRINTED, "{}", machine.gnu);
            let ir = std::fs::read_to_string(scratch.path().join(format!("frontend-{}.ll", machine.gnu))).unwrap();
            let mut twin = Command::new(scratch.path().join("twin"));
            assert_eq!(run(twin.args(["--target", machine.gnu]).env_remove("LD_LIBRARY_PATH"), ""), ir);
            // Temporaries are arrays, and no record here has the size of `int`, which is the only scalar.
            let is_record = |line: &str| line.contains("alloca [") && !line.contains("[4 x i8]");
            assert!(ir.lines().filter(|line| line.contains("alloca")).all(is_record), "{ir}");
        }
        FRONTENDS.iter().for_each(|frontend| std::fs::remove_file(scratch.path().join(frontend)).unwrap());
    }
    let guide = std::fs::read_to_string(root().join("docs/frontends.md")).unwrap();
    assert!(guide.contains(PRINTED) && guide.contains(IN_GDB));
}
