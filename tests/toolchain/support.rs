//! The compilers and emulators that the tests run.

#![allow(dead_code, reason = "each test uses its own part")]

use std::path::{Path, PathBuf};
use std::process::Command;

use abilayout::{Compiler, Target};

use crate::common::{root, run};

/// `ABILAYOUT_ONLY=avr,wasm` picks the triples that have one of those texts.
pub fn is_picked(triple: &str) -> bool {
    std::env::var("ABILAYOUT_ONLY").unwrap_or_default().split(',').any(|text| triple.contains(text))
}

pub fn principal_triples() -> impl Iterator<Item = &'static str> {
    Target::PRINCIPAL.iter().copied().filter(|triple| is_picked(triple))
}

pub fn variant_triples() -> impl Iterator<Item = &'static str> {
    Target::VARIANTS.iter().copied().filter(|triple| is_picked(triple))
}

/// The size of a sample: `full` for a principal target or where `variable` is set, and a fifth for a variant.
pub fn sample_size(target: &Target, variable: &str, full: u64) -> u64 {
    let is_variant = Target::VARIANTS.contains(&target.name().as_str());
    crate::common::setting(variable, if is_variant { full / 5 } else { full })
}

/// The principal targets for each older LLVM that is tested and that compiles for them.
pub fn with_older_llvm() -> impl Iterator<Item = Target> {
    let older =
        |version| principal_triples().filter_map(move |it| crate::common::target(it).with_llvm_version(version).ok());
    older(16).chain(older(19))
}

pub fn all_triples() -> impl Iterator<Item = &'static str> {
    principal_triples().chain(variant_triples())
}

/// A file from a compiler that is newer than Debian 12's. `scripts/test-packages` installs a few, and
/// `scripts/newer-compilers` the rest.
pub fn newer_tool(name: &str) -> PathBuf {
    root().join("target/tools/newer").join(name)
}

pub fn clang(triple: &str) -> Command {
    clang_of_version(triple, 22)
}

pub fn clang_of_version(triple: &str, version: u32) -> Command {
    let name = format!("clang-{version}");
    let mut command = Command::new(if version > 22 { newer_tool(&name) } else { name.into() });
    // Clang has no triple for what only our name says.
    let named = Target::new(triple).ok().filter(|it| it.name() != it.triple() || triple.ends_with("softfloat"));
    command.args(named.iter().flat_map(Target::clang_flags));
    command.args(triple.starts_with("amdgcn").then_some("-nogpulib"));
    // Debian's build forgets that every Mac had SSE2.
    command.args(triple.starts_with("i686-apple").then_some("-msse2"));
    let triple = named.as_ref().map_or(triple, Target::triple);
    command.arg(format!("--target={triple}")).args(["-std=gnu17", "-w", "-fno-builtin"]);
    // These are the defaults of Debian's build.
    if version > 22 && triple.starts_with("i686") && !["android", "apple", "haiku"].iter().any(|it| triple.contains(it))
    {
        command.arg("-march=i686");
    } else if version > 22 && triple.starts_with("arm") && triple.ends_with("eabi") {
        command.arg("-mfloat-abi=soft");
    }
    command
}

/// The clang that a target follows. For another compiler's target it is 22.
pub fn clang_for(target: &Target) -> Command {
    let version = target.compiler_version().filter(|_| target.compiler() == Compiler::Clang);
    clang_of_version(&target.name(), version.unwrap_or(22))
}

/// A GCC after 12, set up as Debian 12's is.
pub fn newer_gcc(gnu: &str, version: u32) -> Command {
    let mut command = Command::new(newer_tool(&format!("{gnu}-gcc-{version}")));
    command.args(gnu.starts_with("powerpc64le").then_some("-mabi=ibmlongdouble"));
    // Debian 12's linker does not know the names of RISC-V's newer extensions.
    command.args(["-mno-riscv-attribute", "-Wa,-mno-arch-attr"].iter().filter(|_| gnu.starts_with("riscv")));
    command
}

/// Clang's IR for some C.
pub fn clang_ir(triple: &str, source: &str) -> String {
    run(clang(triple).args(["-S", "-emit-llvm", "-o", "-", "-x", "c", "-"]), source)
}

/// Runs passes on textual IR, which LLVM verifies first.
pub fn opt(passes: &str, ir: &str) -> String {
    run(Command::new("opt-22").args(["-S", &format!("-passes={passes}")]), ir)
}

/// Checks every item, on all cores.
pub fn in_parallel<T: Send>(items: impl IntoIterator<Item = T>, check: impl Fn(T) + Sync) {
    let queue = std::sync::Mutex::new(items.into_iter().collect::<Vec<_>>().into_iter());
    let next = || queue.lock().unwrap().next();
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().unwrap().get() {
            scope.spawn(|| std::iter::from_fn(next).for_each(&check));
        }
    });
}

/// A Linux target whose programs can be built and run here.
#[derive(Clone, Copy)]
pub struct Machine {
    pub triple: &'static str,
    /// The prefix of Debian's GCC.
    pub gnu: &'static str,
    /// The suffix of its emulator, if it needs one.
    pub qemu: Option<&'static str>,
}

const fn emulated(triple: &'static str, gnu: &'static str, qemu: &'static str) -> Machine {
    Machine { triple, gnu, qemu: Some(qemu) }
}

pub const MACHINES: [Machine; 9] = [
    Machine { triple: "x86_64-unknown-linux-gnu", gnu: "x86_64-linux-gnu", qemu: None },
    emulated("i686-unknown-linux-gnu", "i686-linux-gnu", "i386"),
    emulated("aarch64-unknown-linux-gnu", "aarch64-linux-gnu", "aarch64"),
    emulated("armv7-unknown-linux-gnueabihf", "arm-linux-gnueabihf", "arm"),
    emulated("riscv64-unknown-linux-gnu", "riscv64-linux-gnu", "riscv64"),
    emulated("powerpc-unknown-linux-gnu", "powerpc-linux-gnu", "ppc"),
    emulated("powerpc64le-unknown-linux-gnu", "powerpc64le-linux-gnu", "ppc64le"),
    emulated("s390x-unknown-linux-gnu", "s390x-linux-gnu", "s390x"),
    emulated("sparcv9-unknown-linux-gnu", "sparc64-linux-gnu", "sparc64"),
];

impl Machine {
    pub fn gcc(&self) -> Command {
        let mut command = Command::new(format!("{}-gcc-12", self.gnu));
        command.args(["-std=gnu17", "-w", "-Wno-psabi", "-Wno-packed-bitfield-compat", "-fno-builtin"]);
        command
    }

    /// Compiles `language`, which is `c` or `ir`, with clang at an optimisation level such as `-O2`.
    pub fn compile(&self, language: &str, source: &str, level: &str, object: &Path) {
        self.compile_with(22, language, source, level, object);
    }

    pub fn compile_with(&self, clang_version: u32, language: &str, source: &str, level: &str, object: &Path) {
        let mut command = clang_of_version(self.triple, clang_version);
        if self.gnu.starts_with("riscv") {
            // Debian's linker does not know the newer extensions' names.
            command.args(["-march=rv64gc", "-mno-relax"]);
        }
        run(command.args(["-c", level, "-fintegrated-as", "-x", language, "-", "-o"]).arg(object), source);
    }

    /// Links objects with the C library, runs the program, and returns what it printed.
    pub fn link_and_run(&self, objects: &[&Path], program: &Path) -> String {
        run(self.gcc().arg("-static").args(objects).args(["-lm", "-o"]).arg(program), "");
        match self.qemu {
            Some(qemu) => run(Command::new(format!("qemu-{qemu}")).arg(program), ""),
            None => run(&mut Command::new(program), ""),
        }
    }
}
