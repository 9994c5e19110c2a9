//! The options that every subcommand takes, and reading FILE by them.

use std::io::Read;
use std::path::{Path, PathBuf};

use abilayout::{Compiler, Context, FloatAbi, Preprocessor, Target, TypeId, VectorUnit, decode_text, limits};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::report::{self, Failure};

#[derive(Args, Clone)]
#[command(next_help_heading = "Target and input")]
pub struct Options {
    /// The target [default: the file's own, else the host]
    #[arg(long = "target", global = true, value_name = "TRIPLE")]
    pub targets: Vec<String>,
    /// Whose answer to give where they differ: clang, gcc or msvc, or a version such as gcc-12 or clang-23 [default:
    /// platform, the one that builds the system's libraries]
    #[arg(long = "compiler", global = true, value_name = "COMPILER", value_parser = Compiler::from_versioned_name)]
    compilers: Vec<(Compiler, Option<u32>)>,
    /// The LLVM version to write IR for [default: 22]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u32).range(16..))]
    pub llvm_version: Option<u32>,
    /// Which floats travel in float registers on ARM, RISC-V and LoongArch [default: the triple's]
    #[arg(long, global = true, value_name = "ABI", value_parser = one_of(FloatAbi::ALL, FloatAbi::name))]
    float_abi: Option<FloatAbi>,
    /// The vector registers that code is compiled for on x86 and s390x [default: the triple's]
    #[arg(long, global = true, value_name = "UNIT", value_parser = one_of(VectorUnit::ALL, VectorUnit::name))]
    vector_unit: Option<VectorUnit>,
    /// A C compiler's flags, as pkg-config or a build prints them
    #[arg(long, global = true, value_name = "FLAGS", allow_hyphen_values = true)]
    cflags: Vec<String>,
    /// Add a directory to the preprocessor's search path
    #[arg(short = 'I', global = true, value_name = "DIRECTORY")]
    include_directories: Vec<PathBuf>,
    /// Define a macro
    #[arg(short = 'D', global = true, value_name = "NAME[=VALUE]")]
    definitions: Vec<String>,
    /// Where the target's system headers are
    #[arg(long, global = true, value_name = "DIRECTORY")]
    sysroot: Option<PathBuf>,
    /// The clang or GCC to preprocess with [default: our own, or one on PATH if the text needs it]
    #[arg(long, global = true, value_name = "PROGRAM")]
    preprocessor: Option<PathBuf>,
    /// Give static inline functions the symbols that `abilayout wrappers` defines
    #[arg(long, global = true)]
    use_wrappers: bool,
    /// Look here for a binary's separate debug files, before /usr/lib/debug
    #[arg(long = "debug-dir", global = true, value_name = "DIRECTORY")]
    pub debug_directories: Vec<PathBuf>,
}

fn one_of<T: Copy + Send + Sync>(all: &'static [T], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T> {
    let find = move |given: String| all.iter().copied().find(|&value| name(value) == given).ok_or("it is not known");
    PossibleValuesParser::new(all.iter().copied().map(name)).try_map(find)
}

fn with_compiler(target: Target, (compiler, version): (Compiler, Option<u32>)) -> abilayout::Result<Target> {
    version.into_iter().try_fold(target.with_compiler(compiler)?, Target::with_compiler_version)
}

impl Options {
    pub fn llvm_version(&self) -> u32 {
        self.llvm_version.unwrap_or(22)
    }

    pub fn has_two_sides(&self) -> bool {
        self.targets.len() > 1 || self.compilers.len() > 1
    }

    /// The options for each side of a comparison, unless there are more than two. What is given once holds for both.
    pub fn sides(&self) -> Option<[Self; 2]> {
        let side = |index: usize| Self {
            targets: self.targets.get(index).or(self.targets.first()).cloned().into_iter().collect(),
            compilers: self.compilers.get(index).or(self.compilers.first()).copied().into_iter().collect(),
            ..self.clone()
        };
        (self.targets.len() <= 2 && self.compilers.len() <= 2).then(|| [0, 1].map(side))
    }

    /// The options for reading the same text for another machine, without those that describe this one.
    #[cfg(feature = "llvm")]
    pub fn for_other(&self, other: &Target) -> Self {
        let is_known = |compiler: &_| with_compiler(other.clone(), *compiler).is_ok();
        let compilers = self.compilers.iter().copied().filter(is_known).collect();
        let targets = vec![other.name()];
        Self {
            targets,
            compilers,
            float_abi: None,
            vector_unit: None,
            sysroot: None,
            preprocessor: None,
            ..self.clone()
        }
    }

    /// The target that the options ask for, given the one that the file names.
    pub fn target(&self, own: Option<Target>) -> Result<Target, Failure> {
        let target = match (self.targets.first(), own) {
            (Some(triple), _) => Target::new(triple)?,
            (None, Some(own)) => own,
            (None, None) => Target::host()?,
        };
        let target = self.compilers.first().copied().into_iter().try_fold(target, with_compiler)?;
        let target = self.float_abi.into_iter().try_fold(target, Target::with_float_abi)?;
        let target = self.vector_unit.into_iter().try_fold(target, Target::with_vector_unit)?;
        let target = self.cflags.iter().try_fold(target, |target, cflags| target.with_cflags(cflags))?;
        Ok(target.with_llvm_version(self.llvm_version())?)
    }

    pub fn load(&self, path: &Path) -> Result<Context, Failure> {
        Ok(self.load_types(path, &[])?.0)
    }

    pub fn parse(&self, bytes: &[u8], path: &Path) -> Result<Context, Failure> {
        let file = if path == Path::new("-") { "<stdin>".into() } else { path.to_string_lossy() };
        let text = decode_text(bytes);
        let mut context;
        if text.trim_start().starts_with('{')
            || path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
        {
            let own = if !self.targets.is_empty() { None } else { Target::from_json(&text, &file)? };
            context = Context::new(self.target(own)?);
            context.parse_json(&text, &file)?;
        } else {
            let named = if !self.targets.is_empty() { None } else { Target::named_in_c(&text, &file)? };
            let own = named.map(Target::new).transpose()?;
            context = Context::new(self.target(own)?);
            context.preprocess_and_parse_c(&text, &file, &self.preprocessor())?;
        }
        if self.use_wrappers {
            context.use_wrappers(None)?;
        }
        for warning in context.warnings() {
            report::warning(warning.message(), warning.position());
        }
        Ok(context)
    }

    fn preprocessor(&self) -> Preprocessor {
        let mut preprocessor = Preprocessor::default();
        preprocessor.program = self.preprocessor.clone();
        preprocessor.include_directories = self.include_directories.clone();
        preprocessor.definitions = self.definitions.clone();
        preprocessor.sysroot = self.sysroot.clone();
        preprocessor
    }
}

/// Reads a file, or standard input for `-`, stopping just past the size limit.
pub fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    let read = || {
        let (source, size): (Box<dyn Read>, u64) = if path == Path::new("-") {
            (Box::new(std::io::stdin()), 0)
        } else {
            (Box::new(std::fs::File::open(path)?), path.metadata()?.len())
        };
        let (limit, mut bytes) = (limits::INPUT_BYTES as u64, Vec::new());
        if size <= limit {
            bytes.reserve(size as usize + 1);
            source.take(limit + 1).read_to_end(&mut bytes)?;
        }
        if size.max(bytes.len() as u64) > limit {
            return Err(std::io::Error::other(format!("it is larger than the limit of {} MiB", limit >> 20)));
        }
        Ok(bytes)
    };
    read().map_err(|cause| Failure::Message(format!("cannot read {}: {cause}", path.display())))
}

/// A type by its name, or by any C type name such as `struct point[4]`.
pub fn find_type(context: &mut Context, name: &str) -> Result<TypeId, Failure> {
    let found = context.find_type(name);
    let is_derived = name.contains(['[', '*']);
    Ok(found.or_else(|error| if is_derived { context.parse_type(name) } else { Err(error) })?)
}
