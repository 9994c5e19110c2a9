//! `abilayout rewrite`.

#![allow(unsafe_code, reason = "it loads the LLVM that the user names")]

mod portable;

use std::collections::BTreeSet;
use std::ffi::CStr;
use std::io::Write;
use std::path::{Path, PathBuf};

use abilayout::llvm::{Llvm, NativeModule};
use abilayout::{Context, Target};
use clap::Args;
use libc::c_char;

use crate::Output;
use crate::binary::Contents;
use crate::input::{self, Options};
use crate::output_file::{self, is_same_file};
use crate::report::{self, Failure};

#[derive(Args)]
pub struct Arguments {
    /// Naive IR, as text or bitcode; - is standard input
    module: PathBuf,
    /// The types that the module names: C or JSON
    #[arg(long, value_name = "FILE")]
    types: PathBuf,
    /// LLVM's shared library [default: the system's newest, or that of --llvm-version]
    #[arg(long, value_name = "LIBRARY")]
    llvm: Option<PathBuf>,
    /// Where to write the module, as bitcode if it ends in .bc [default: text on standard output]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
}

pub fn run(options: &Options, arguments: &Arguments, out: &mut Output<'_>) -> Result<(), Failure> {
    let is_standard = |path: &Path| path == Path::new("-");
    if is_standard(&arguments.module) && is_standard(&arguments.types) {
        return Err(Failure::Message("the module and the types cannot both come from standard input".into()));
    }
    let (source, llvm) = (input::read(&arguments.module)?, load_llvm(options, arguments)?);
    unsafe { llvm.on_fatal_error(give_up) }?;
    let name = if is_standard(&arguments.module) { "<stdin>".into() } else { arguments.module.to_string_lossy() };
    let mut module = NativeModule::parse(&llvm, &source, &name)?;

    let mut options = options.clone();
    options.llvm_version = Some(llvm.version());
    options.targets.extend(module.triple().filter(|_| options.targets.is_empty()));
    let types = options.open(&arguments.types)?;
    let (mut context, _) = options.types_in(&types, &arguments.types, &[])?;
    let own = module.triple().and_then(|triple| Target::new(&triple).ok()?.with_llvm_version(llvm.version()).ok());
    let is_bitcode = source.starts_with(b"BC\xc0\xde") || source.starts_with(b"\xde\xc0\x17\x0b");
    if module.data_layout().is_none() && !is_bitcode && !contains(&source, b"target datalayout") {
        // The parser fills in each alignment that is left out, so it must know what the module was written for.
        let layout = format!("target datalayout = \"{}\" ", own.as_ref().unwrap_or(context.target()).data_layout());
        module = NativeModule::parse(&llvm, &[layout.as_bytes(), &source].concat(), &name)?;
    }
    let origin = own.filter(|own| own.triple() != context.target().triple()).map(|own| (own, module.to_string()));
    module.rewrite(&mut context)?;
    let mut original = None;
    if let (Some((own, naive)), Contents::Text(text)) = (origin, &types)
        && !portable::used_records(&context, &naive).is_empty()
    {
        portable::compare(&naive, &context, original.insert(options.for_other(&own).parse(text, &arguments.types)?))?;
    }

    let Some(path) = arguments.output.as_deref().filter(|path| !is_standard(path)) else {
        return Ok(write!(out, "{module}")?);
    };
    let contexts = [&context].into_iter().chain(&original);
    if let Some(input) = inputs(arguments, &types, contexts).into_iter().find(|input| is_same_file(input, path)) {
        let (path, input) = (path.display(), input.display());
        return Err(Failure::Message(format!("cannot write {path}: that would replace the input {input}")));
    }
    let wants_bitcode = path.extension().is_some_and(|extension| extension == "bc");
    let contents = if wants_bitcode { module.bitcode() } else { module.to_string().into_bytes() };
    output_file::write(path, &contents)
        .map_err(|cause| Failure::Message(format!("cannot write {}: {cause}", path.display())))
}

/// The files that were read, apart from the module, which may be lowered in place.
fn inputs<'a>(
    arguments: &'a Arguments,
    contents: &'a Contents,
    contexts: impl Iterator<Item = &'a Context>,
) -> BTreeSet<&'a Path> {
    let types = if arguments.types == Path::new("-") { Path::new("/dev/stdin") } else { &arguments.types };
    let mut files: BTreeSet<_> = contexts.flat_map(Context::source_files).map(Path::new).collect();
    files.extend([types].into_iter().chain(arguments.llvm.as_deref()));
    if let Contents::Binary(info) = contents {
        files.extend(info.files());
    }
    files
}

unsafe extern "C" fn give_up(reason: *const c_char) {
    report::failure(&Failure::Message(format!(
        "LLVM gave up: {}",
        unsafe { CStr::from_ptr(reason) }.to_string_lossy()
    )));
    std::process::exit(1);
}

fn contains(text: &[u8], word: &[u8]) -> bool {
    text.windows(word.len()).any(|window| window == word)
}

fn load_llvm(options: &Options, arguments: &Arguments) -> Result<Llvm, Failure> {
    let Some(path) = &arguments.llvm else { return Ok(Llvm::installed(options.llvm_version)?) };
    // The system would not look in the current directory for a bare name.
    let llvm = unsafe { Llvm::open(&path.canonicalize().unwrap_or_else(|_| path.clone())) }?;
    match options.llvm_version {
        Some(wanted) if wanted != llvm.version() => Err(Failure::Message(format!(
            "--llvm-version is {wanted}, and {} is LLVM {}",
            path.display(),
            llvm.version()
        ))),
        _ => Ok(llvm),
    }
}
