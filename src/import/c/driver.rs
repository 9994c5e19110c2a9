//! Finds a C compiler that can preprocess for the target.
//!
//! The host's `cc -E` would define the host's macros and find the host's headers, so a GCC serves only its own target.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::error::{Result, error};
use crate::target::{Compiler, NEWEST_LLVM, Target};

pub(super) struct Driver {
    pub program: PathBuf,
    pub compiler: Compiler,
    /// It compiles for the target's platform by default, so it knows where that platform's headers are.
    pub is_native: bool,
    /// It is a GCC before 8, as Debian's for AVR is.
    lacks_c17: bool,
}

/// The end of a message for a text that our own preprocessor cannot read.
pub(super) fn advice(target: &Target) -> String {
    let (triple, gnu) = (target.triple(), target.gnu_triple());
    format!("this input needs a preprocessor for {triple}: install clang or {gnu}-gcc, or preprocess it first")
}

impl Driver {
    pub fn named(target: &Target, program: &Path) -> Result<Self> {
        let (name, triple) = (program.display(), target.triple());
        Self::probe(program, target)
            .ok_or_else(|| error!(Io, "`{name}` cannot be run, or does not compile for {triple}"))
    }

    /// One on `PATH`, with the compiler whose answers are wanted first.
    pub fn find(target: &Target) -> Option<Self> {
        let gnu = target.gnu_triple();
        // The version whose answers are wanted is first, then the system's own, then the others from the newest on.
        let own = target.compiler_version();
        let named =
            |prefix: &str, compiler| own.filter(|_| target.compiler() == compiler).map(|it| format!("{prefix}-{it}"));
        let mut clangs = vec![named("clang", Compiler::Clang).unwrap_or("clang-22".to_owned()), "clang".to_owned()];
        clangs.extend((14..=NEWEST_LLVM).rev().map(|version| format!("clang-{version}")));
        // Without a version, the system's headers go with the system's GCC.
        let gcc = format!("{gnu}-gcc");
        let asked =
            [&*gcc, "gcc"].map(|prefix| named(prefix, Compiler::Gcc).filter(|_| target.named_version().is_some()));
        let mut gccs: Vec<_> = asked.into_iter().flatten().chain([gcc.clone()]).collect();
        gccs.extend(Compiler::Gcc.versions().into_iter().flatten().rev().map(|version| format!("{gcc}-{version}")));
        gccs.extend(["gcc", "cc"].map(String::from));
        let programs = match target.compiler() {
            Compiler::Gcc => [gccs, clangs],
            _ => [clangs, gccs],
        };
        programs.iter().flatten().find_map(|program| Self::probe(Path::new(program), target))
    }

    /// Asks a program what it is, since its name does not say: on many systems `cc` and even `gcc` are clang.
    fn probe(program: &Path, target: &Target) -> Option<Self> {
        let output = Command::new(program).arg("-v").env("LC_ALL", "C").stdin(Stdio::null()).output().ok()?;
        let report = String::from_utf8_lossy(&output.stderr);
        let own = Target::new(report.lines().find_map(|line| line.strip_prefix("Target:"))?);
        // With `-m32` a compiler uses its own system's headers, unless the target has a set of its own.
        let is_multilib =
            target.flags.changes_word_size && !Path::new(&format!("/usr/{}/include", target.gnu_triple())).is_dir();
        let word_size = format!("-m{}", target.pointer_size().bits());
        let own = if is_multilib { own.and_then(|own| own.with_cflags(&word_size)) } else { own };
        let is_native = own.is_ok_and(|own| own.has_toolchain_of(target));
        let gcc_version = report.lines().find_map(|line| line.strip_prefix("gcc version "));
        let major = gcc_version.and_then(|version| version.split('.').next()?.parse::<u32>().ok());
        let (is_gnu, lacks_c17) = (gcc_version.is_some(), major.is_some_and(|major| major < 8));
        let compiler = if is_gnu { Compiler::Gcc } else { Compiler::Clang };
        // The command may run in another directory.
        let is_path = program.components().count() > 1;
        let program = if is_path { std::path::absolute(program).ok()? } else { program.to_owned() };
        (is_native || !is_gnu).then_some(Self { program, compiler, is_native, lacks_c17 })
    }

    /// A command that compiles for the target, with its options and its flags.
    pub fn command(&self, target: &Target) -> Command {
        let mut command = Command::new(&self.program);
        // The target's own flags come later, and may name another.
        let standard = if target.defaults_to_c23() { "-std=gnu2x" } else { "-std=gnu17" };
        command.arg(if self.lacks_c17 { "-std=gnu11" } else { standard });
        match self.compiler {
            Compiler::Gcc => command.args(target.gcc_flags()),
            _ => command.arg(format!("--target={}", target.triple.normalized)).args(target.clang_flags()),
        };
        // Clang only stands in for MSVC, so headers must not take it for itself.
        if target.compiler() == Compiler::Msvc {
            command.arg("-U__clang__");
        }
        command
    }

    /// Makes a command search only the compiler's own headers, such as `<stddef.h>`, and no C library's.
    pub fn forget_system_headers(&self, command: &mut Command) {
        if self.compiler == Compiler::Clang {
            command.arg("-nostdlibinc");
            return;
        }
        command.arg("-nostdinc");
        for name in ["include", "include-fixed"] {
            let output = Command::new(&self.program).arg(format!("-print-file-name={name}")).output();
            let path = output.map(|output| PathBuf::from(String::from_utf8_lossy(&output.stdout).trim_end()));
            if let Some(path) = path.ok().filter(|path| path.is_absolute()) {
                command.arg("-isystem").arg(path);
            }
        }
    }
}
