//! Builds a program for a machine, runs it, and says which calls lost a value.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::sync::Once;

use abilayout::{Compiler, Target};

use super::program::Program;
use super::{embedded, simulated, their_side};
use crate::common::{attempt, debians, run};
use crate::support::{Machine, clang_of_version, newer_gcc};

/// A machine, and the compiler that builds the C half of its programs.
#[derive(Clone)]
pub struct Platform {
    pub machine: Machine,
    pub target: Target,
    /// It is the target's, except to hold our default plans against GCC.
    pub compiler: Compiler,
    /// The version of that compiler, if it is newer than Debian's.
    pub newer_version: Option<u32>,
    /// For clang, on both halves.
    pub clang_flags: &'static [&'static str],
    /// For GCC.
    pub gcc_flags: &'static [&'static str],
}

/// Who calls whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Direction {
    OursToTheirs,
    TheirsToOurs,
    OursToOurs,
    /// A stub loads the registers and the stack as the placement says.
    PlacedToTheirs,
    /// The control: a compiler that fails this disagrees with itself.
    TheirsToTheirs,
}

use Direction::*;

/// In the runtime's order.
const DIRECTIONS: [Direction; 5] = [TheirsToTheirs, OursToTheirs, TheirsToOurs, OursToOurs, PlacedToTheirs];

#[derive(Default)]
pub struct Outcome {
    /// How many calls ran.
    pub calls: usize,
    /// What went wrong, by call and direction.
    pub faults: BTreeMap<usize, BTreeMap<Direction, String>>,
}

/// Where Debian's `wine64` has it.
pub const WINE: &str = "/usr/lib/wine/wine64";

/// Gives Wine a folder of its own, which it fills on the first call, and keeps it from fetching Mono and Gecko.
pub fn wine_environment() -> [(&'static str, &'static str); 3] {
    static STARTED: Once = Once::new();
    let prefix = concat!(env!("CARGO_TARGET_TMPDIR"), "/wine");
    let environment = [("WINEPREFIX", prefix), ("WINEDEBUG", "-all"), ("WINEDLLOVERRIDES", "mscoree,mshtml=")];
    // Wine's services outlive the program that starts them, and would hold its pipes open. These stay for a minute
    // after the last program.
    STARTED.call_once(|| {
        std::fs::create_dir_all(prefix).unwrap();
        let quietly = |program, argument| {
            let mut command = Command::new(program);
            command.arg(argument).envs(environment).stdout(Stdio::null()).stderr(Stdio::null());
            command
                .status()
                .unwrap_or_else(|cause| panic!("cannot run {program} (scripts/test-long installs it): {cause}"))
        };
        // This fails if the last run's server is still there.
        quietly("/usr/lib/wine/wineserver64", "-p60");
        assert!(quietly(WINE, "wineboot").success());
    });
    environment
}

fn succeed(output: &Output) {
    assert!(output.status.success(), "{:.2000}", String::from_utf8_lossy(&output.stderr));
}

/// Takes each call that crashes a compiler out of the program.
fn without_crashes(program: &mut Program, compile: impl Fn(&Program) -> Output) {
    loop {
        let output = compile(program);
        if output.status.success() {
            return;
        }
        let errors = String::from_utf8_lossy(&output.stderr);
        let is_crash = errors.contains("internal compiler error") || errors.contains("Stack dump");
        let quoted = errors.split(['\'', '.']).map(|name| name.trim_start_matches('@').trim_end_matches("_caller"));
        let mut culprits = quoted.filter_map(|name| program.all_calls().position(|call| call.name == name));
        let culprit = culprits.next().filter(|_| is_crash).unwrap_or_else(|| panic!("{errors:.2000}"));
        program.leave_out(culprit);
    }
}

impl Platform {
    pub fn new(machine: Machine, compiler: Compiler) -> Self {
        let target = debians(machine.triple, compiler);
        // Debian's linker does not know the names of RISC-V's newer extensions.
        let clang_flags: &[_] = if machine.gnu.starts_with("riscv") { &["-march=rv64gc", "-mno-relax"] } else { &[] };
        Self { machine, target, compiler, newer_version: None, clang_flags, gcc_flags: &[] }
    }

    /// The same with a newer version of its compiler. A newer clang brings its LLVM.
    pub fn with_version(self, version: u32) -> Self {
        let target = match self.compiler {
            Compiler::Gcc => self.target.with_compiler_version(version),
            _ => self.target.with_llvm_version(version),
        };
        // Only Debian's clang leaves NEON out by default, and our half is compiled without it.
        let is_armhf = self.machine.triple == "armv7-unknown-linux-gnueabihf";
        let clang_flags = if is_armhf { &["-mfpu=vfpv3-d16"] } else { self.clang_flags };
        Self { target: target.unwrap(), newer_version: Some(version), clang_flags, ..self }
    }

    /// The same with these flags, for the compilers and for us.
    pub fn with_cflags(self, flags: &'static [&'static str]) -> Self {
        let target = self.target.with_cflags(&flags.join(" ")).unwrap();
        Self { target, clang_flags: flags, gcc_flags: flags, ..self }
    }

    /// A target without a C library here. Clang builds all of its programs, which run on Linux whatever system they are
    /// for.
    pub fn freestanding(triple: &'static str, qemu: &'static str, clang_flags: &'static [&'static str]) -> Self {
        Self { clang_flags, ..Self::new(Machine { triple, gnu: "", qemu: Some(qemu) }, Compiler::Clang) }
    }

    pub fn name(&self) -> String {
        let version = self.newer_version.map(|version| format!(" {version}")).unwrap_or_default();
        format!("{} {:?}{version}", self.machine.triple, self.compiler)
    }

    fn clang(&self, version: u32, directory: &Path) -> Command {
        let mut command = clang_of_version(self.machine.triple, version);
        command.args(self.clang_flags).current_dir(directory);
        // Where registers run out, this pass of LLVM 22 takes `lr` for an address while it holds a value.
        let is_arm = ["armv", "armeb", "thumb"].iter().any(|start| self.machine.triple.starts_with(start));
        command.args(["-mllvm", "-arm-load-store-opt=false"].iter().filter(|_| is_arm));
        command.args(["-fintegrated-as", "-fno-crash-diagnostics"]).env("LLVM_DISABLE_SYMBOLIZATION", "1");
        command
    }

    fn gcc(&self) -> Command {
        if self.machine.gnu == "avr" {
            return simulated::avr_gcc();
        }
        let Some(version) = self.newer_version else { return self.machine.gcc() };
        let gnu =
            if self.machine.gnu.is_empty() { &self.machine.triple.replace("-unknown", "") } else { self.machine.gnu };
        let mut command = newer_gcc(gnu, version);
        command.args(self.machine.gcc().get_args());
        command
    }

    fn needs_wine(&self) -> bool {
        self.machine.gnu.ends_with("mingw32")
    }

    /// Its system's objects are not ELF, and its programs run on Linux all the same.
    pub fn is_foreign(&self) -> bool {
        !self.needs_wine() && ["windows", "apple"].iter().any(|system| self.machine.triple.contains(system))
    }

    /// Compiles a file of C or IR with clang, to the object `{file}.o`.
    fn compile(&self, version: u32, directory: &Path, file: &str, level: &str) -> Output {
        let (mut command, object) = (self.clang(version, directory), format!("{file}.o"));
        // LLVM's assembler misplaces Xtensa's literals, and GNU's has no unwind tables.
        if self.machine.triple.starts_with("xtensa") {
            let output = attempt(command.args(["-S", level, file, "-o", "-"]), "");
            let mut assembler = Command::new("xtensa-lx106-elf-as");
            assembler.args(["--text-section-literals", "-o", &object]).current_dir(directory);
            let text = String::from_utf8_lossy(&output.stdout);
            let text: String = text.split_inclusive('\n').filter(|line| !line.contains(".cfi_")).collect();
            return if output.status.success() { attempt(&mut assembler, text) } else { output };
        }
        if !self.is_foreign() {
            return attempt(command.args(["-c", level, file, "-o", &object]), "");
        }
        // LLVM can write ELF for any system, and keeps to that system's conventions.
        command.args(["-fno-stack-protector", "-mno-stack-arg-probe", "-fno-asynchronous-unwind-tables"]);
        let output = attempt(command.args(["-S", "-emit-llvm", level, file, "-o", "-"]), "");
        if !output.status.success() {
            return output;
        }
        let ir = String::from_utf8_lossy(&output.stdout);
        let ir: String = ir.split_inclusive('\n').filter(|line| !line.starts_with("target ")).collect();
        // In ELF, the `@` of a `stdcall` symbol would start a version. Data can start as such a symbol does.
        let parts = ir.split('"').zip([""].into_iter().chain(ir.split('"'))).map(|(part, before)| {
            if before.ends_with('@') && part.starts_with("\\01") { part.replace('@', "$") } else { part.into() }
        });
        let mut llc = Command::new("llc-22");
        match self.machine.triple {
            // For 32-bit iOS it would still name symbols as Mach-O does.
            "armv7-apple-ios" => llc.args(["-mtriple=armv7-unknown-linux-gnu", "-target-abi=apcs-gnu"]),
            triple => llc.arg(format!("-mtriple={triple}-elf")),
        };
        llc.current_dir(directory);
        attempt(llc.args([level, "-filetype=obj", "-o", &object]), parts.collect::<Vec<_>>().join("\""))
    }

    /// Runs a program. `ours` makes our half as textual IR, as [`Program::emitted`] does, and that is compiled at a
    /// level such as `-O2`.
    pub fn run(&self, program: &mut Program, ours: impl Fn(&Program) -> String, level: &str) -> Outcome {
        let directory = self.directory();
        let directory = directory.path();
        without_crashes(program, |program| {
            let theirs = self.compile_c(&their_side::source(program), directory);
            if !theirs.status.success() {
                return theirs;
            }
            std::fs::write(directory.join("ours.ll"), ours(program)).unwrap();
            self.compile(self.target.llvm_version(), directory, "ours.ll", level)
        });
        self.link(directory);
        let (mut outcome, mut next) = (Outcome::default(), Some(0));
        while let Some(first) = next {
            next = self.execute(&directory.join("a.out"), first, &mut outcome);
        }
        assert_eq!(outcome.calls, program.all_calls().count(), "{}", self.machine.triple);
        outcome
    }

    fn directory(&self) -> tempfile::TempDir {
        let kept = std::env::var_os("ABILAYOUT_KEEP");
        let parent = kept.clone().unwrap_or(std::env::temp_dir().into());
        let mut directory = tempfile::TempDir::with_prefix_in(self.name().replace(' ', "-"), parent).unwrap();
        directory.disable_cleanup(kept.is_some());
        directory
    }

    /// Runs a program of any C and IR, and returns what it printed.
    pub fn output_of(&self, c: &str, ir: &str) -> String {
        let directory = self.directory();
        let directory = directory.path();
        succeed(&self.compile_c(c, directory));
        std::fs::write(directory.join("ours.ll"), ir).unwrap();
        succeed(&self.compile(self.target.llvm_version(), directory, "ours.ll", "-O1"));
        self.link(directory);
        String::from_utf8_lossy(&self.launch(&directory.join("a.out"), 0).stdout).into_owned()
    }

    fn compile_c(&self, source: &str, directory: &Path) -> Output {
        std::fs::write(directory.join("theirs.c"), source).unwrap();
        if self.compiler != Compiler::Gcc {
            return self.compile(self.newer_version.unwrap_or(22), directory, "theirs.c", "-O1");
        }
        let mut command = self.gcc();
        command.args(self.gcc_flags).env("LC_ALL", "C").current_dir(directory);
        attempt(command.args(["-c", "-O1", "theirs.c", "-o", "theirs.c.o"]), "")
    }

    fn link(&self, directory: &Path) {
        let (mut command, triple) = (self.machine.gcc(), self.machine.triple);
        if simulated::launcher(triple).is_some() {
            return;
        }
        let own_linker = self.machine.qemu.and_then(embedded::linker);
        let lacks_library = self.machine.gnu.is_empty()
            || own_linker.is_some()
            || triple.ends_with("x32")
            || triple.starts_with("powerpc64-");
        // The C library does not take its arguments in registers.
        if lacks_library || self.target.cflags().contains("-mregparm") {
            std::fs::write(directory.join("system.c"), include_str!("freestanding.c")).unwrap();
            succeed(&self.compile(22, directory, "system.c", "-O1"));
            for object in ["system.c.o", "ours.ll.o", "theirs.c.o"].iter().filter(|_| triple.ends_with("x32")) {
                run(Command::new("objcopy").args(["-O", "elf64-x86-64", object]).current_dir(directory), "");
            }
            // lld does not know the first version of PowerPC64's ABI.
            let (linker, flags): (_, &[&str]) = match self.machine.qemu {
                Some("ppc64") => ("powerpc64le-linux-gnu-ld", &["-m", "elf64ppc"]),
                Some("armeb") => ("ld.lld-22", &["--be8"]),
                _ => own_linker.unwrap_or(("ld.lld-22", &[])),
            };
            command = Command::new(linker);
            command.args(flags).arg("system.c.o");
        } else if self.needs_wine() {
            std::fs::write(directory.join("system.c"), include_str!("windows.c")).unwrap();
            command.args(["system.c", "-o", "a.out"]);
        }
        run(command.current_dir(directory).args(["-static", "ours.ll.o", "theirs.c.o"]), "");
    }

    fn launch(&self, executable: &Path, first: u32) -> Output {
        if let Some(launch) = simulated::launcher(self.machine.triple) {
            return launch(self.machine.triple, executable.parent().unwrap(), first);
        }
        let mut command = Command::new("sh");
        command.args(["-c", "ulimit -c 0; exec timeout 60 \"$@\"", "sh"]);
        if self.needs_wine() {
            command.arg(WINE).envs(wine_environment());
        }
        // Debian's qemu does not know the number of a newer Hexagon.
        command.envs((self.machine.qemu == Some("hexagon")).then_some(("QEMU_CPU", "v67")));
        command.args(self.machine.qemu.map(|qemu| format!("qemu-{qemu}"))).arg(executable);
        attempt(&mut command, first.to_le_bytes())
    }

    /// Makes the runs from number `first` on. If one has a fault, returns the number of the next.
    fn execute(&self, executable: &Path, first: u32, outcome: &mut Outcome) -> Option<u32> {
        let output = self.launch(executable, first);
        let mut current = None;
        let mut note = |run: Option<u32>, fault: String| {
            let run = run.unwrap_or_else(|| panic!("{}: {fault} before any call", self.machine.triple)) as usize;
            *outcome
                .faults
                .entry(run / DIRECTIONS.len())
                .or_default()
                .entry(DIRECTIONS[run % DIRECTIONS.len()])
                .or_default() += &(fault + "; ");
        };
        let printed = String::from_utf8_lossy(&output.stdout);
        for line in printed.lines() {
            let [first, second] = [&line[2..10], &line[11..]].map(|hex| u32::from_str_radix(hex, 16).unwrap());
            match &line[..1] {
                "r" => {
                    (current, outcome.calls) =
                        (Some(first), outcome.calls + usize::from((first as usize).is_multiple_of(DIRECTIONS.len())))
                }
                "v" => note(current, format!("value {first} is wrong at byte {second}")),
                "x" => note(current, format!("value {first} is not extended")),
                "a" => note(current, format!("value {first} is misaligned")),
                "f" => note(current, format!("memory before value {first} was written")),
                "p" => note(current, format!("the callee popped {first} bytes, not {second}")),
                "s" => note(current, "the callee wrote past the stack area".to_owned()),
                "l" => note(current, format!("location {first} of the result is wrong")),
                _ => note(current, format!("{first} of {second} values were checked")),
            }
        }
        if !output.status.success() {
            note(current, format!("crashed ({})", output.status));
        } else if printed.lines().all(|line| line.starts_with('r')) {
            return None;
        }
        current.map(|run| run + 1)
    }
}

impl Outcome {
    /// Some calls with their faults, in which value 0 is the result.
    pub fn describe(&self, program: &Program, calls: impl Iterator<Item = usize>) -> String {
        let (mut text, target) = (String::new(), program.context.target());
        for index in calls {
            writeln!(
                text,
                "{} {:?}: {}",
                target.triple(),
                target.compiler(),
                program.describe(program.all_calls().nth(index).unwrap())
            )
            .unwrap();
            self.faults[&index]
                .iter()
                .for_each(|(direction, fault)| writeln!(text, "    {direction:?}: {fault:.200}").unwrap());
        }
        text
    }
}
