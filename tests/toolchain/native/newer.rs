//! An LLVM after 23. This is 23 with another number, whose parser may also make other data layouts.

use std::cell::Cell;
use std::ffi::{CStr, c_char, c_uint, c_void};
use std::sync::LazyLock;

use abilayout::llvm::{Llvm, NativeModule};
use abilayout::{Context, ErrorKind};
use libloading::Library;

use super::{library, llvm, rewrite, versioned};
use crate::common::{X86_64, parse_for};

const HEADER: &str = "struct big { long a[9]; }; struct big f(struct big);";
const NAIVE: &str = "%struct.big = type { [9 x i64] }\ndeclare %struct.big @f(%struct.big)\n";

type Raw = *mut c_void;

static REAL: LazyLock<Library> = LazyLock::new(|| unsafe { Library::new(library(llvm(23).version())) }.unwrap());

thread_local! {
    /// What the parser makes of any data layout.
    static UPGRADED: Cell<Option<&'static CStr>> = const { Cell::new(None) };
}

unsafe extern "C" fn get_version(major: *mut c_uint, _minor: *mut c_uint, _patch: *mut c_uint) {
    unsafe { *major = 24 };
}

unsafe extern "C" fn parse(context: Raw, buffer: Raw, module: *mut Raw, message: Raw) -> i32 {
    unsafe {
        let parse = REAL.get::<unsafe extern "C" fn(Raw, Raw, *mut Raw, Raw) -> i32>("LLVMParseIRInContext").unwrap();
        let get = REAL.get::<unsafe extern "C" fn(Raw) -> *const c_char>("LLVMGetDataLayoutStr").unwrap();
        let set = REAL.get::<unsafe extern "C" fn(Raw, *const c_char)>("LLVMSetDataLayout").unwrap();
        let status = parse(context, buffer, module, message);
        if let Some(layout) = UPGRADED.get().filter(|_| status == 0 && *get(*module) != 0) {
            set(*module, layout.as_ptr());
        }
        status
    }
}

fn llvm_24(without: &CStr) -> abilayout::Result<Llvm> {
    let lookup = |name: &CStr| match name.to_bytes() {
        _ if name == without => std::ptr::null(),
        b"LLVMGetVersion" => get_version as *const c_void,
        b"LLVMParseIRInContext" => parse as *const c_void,
        _ => unsafe { REAL.get(name) }.map_or(std::ptr::null(), |symbol| *symbol),
    };
    unsafe { Llvm::with_lookup(lookup) }
}

fn context(triple: &str, version: u32) -> Context {
    parse_for(versioned(triple, version), HEADER)
}

#[test]
fn a_newer_llvm_gets_the_ir_of_23() {
    let newer = llvm_24(c"").unwrap();
    for triple in [X86_64, "s390x-linux-gnu", "riscv64-linux-gnu"] {
        let mut module = NativeModule::parse(&newer, NAIVE.as_bytes(), "naive.ll").unwrap();
        module.rewrite(&mut context(triple, newer.version())).unwrap();
        assert_eq!(module.to_string(), rewrite(&mut context(triple, 23), NAIVE).replace(" dead_on_return", ""));
    }
    assert!(llvm_24(c"LLVMBuildLoad2").unwrap_err().message().contains("LLVMBuildLoad2"));
}

/// The policy rests on this, which LLVM has done for each of these changes.
#[test]
fn llvms_bitcode_reader_brings_an_older_data_layout_up_to_date() {
    for (triple, older) in [("s390x-linux-gnu", 22), ("sparcv9-linux-gnu", 19), (X86_64, 16)] {
        let [older, newest] = [older, 23].map(|version| versioned(triple, version));
        let head = format!("target datalayout = \"{}\" target triple = \"{}\"", older.data_layout(), older.triple());
        assert_ne!(older.data_layout(), newest.data_layout());
        let bitcode = NativeModule::parse(llvm(23), head.as_bytes(), "old.ll").unwrap().bitcode();
        let module = NativeModule::parse(llvm(23), &bitcode, "old.bc").unwrap();
        assert_eq!(module.data_layout(), Some(newest.data_layout()));
    }
}

#[test]
fn a_newer_data_layout_is_taken_unless_it_changes_a_type() {
    let newer = llvm_24(c"").unwrap();
    for (layout, changed) in [
        (c"e-m:e-p:64:64-p9:32:32-i64:64-i128:128-n8:32:64-S256-Fn32", None),
        (c"e-m:e-p:64:64-i64:64-i128:64-n32:64-S128", Some("`i128:64`")),
        (c"e-m:e-p:64:64-i64:64-n32:64-S128", Some("`i128:128`")),
        (c"e-m:e-p:64:64-i64:64-i128:128-v256:128-n32:64-S128", Some("`v256:128`")),
    ] {
        UPGRADED.set(Some(layout));
        // The module has that layout already, or the library must ask for it.
        let starts = ["target datalayout = \"e\"\n", ""];
        for (start, is_rewritten) in starts.into_iter().flat_map(|start| [(start, false), (start, true)]) {
            let mut module = NativeModule::parse(&newer, [start, NAIVE].concat().as_bytes(), "naive.ll").unwrap();
            let (mut context, before) = (context("riscv64-linux-gnu", 24), module.to_string());
            match (if is_rewritten { module.rewrite(&mut context) } else { module.configure(&context) }, changed) {
                (Ok(()), None) => assert_eq!(module.data_layout().as_deref(), layout.to_str().ok()),
                (Err(error), Some(item)) => {
                    assert!(error.kind() == ErrorKind::Unsupported && error.message().contains(item), "{error}");
                    assert_eq!(module.to_string(), before);
                }
                (outcome, _) => panic!("{layout:?}: {outcome:?}"),
            }
        }
    }
}

#[test]
fn a_newer_llvm_without_a_parser_needs_the_modules_own_data_layout() {
    let (newer, context) = (llvm_24(c"LLVMParseIRInContext").unwrap(), context(X86_64, 24));
    let configure = |source: &str| {
        let module = NativeModule::parse(llvm(23), source.as_bytes(), "a.ll").unwrap();
        unsafe { newer.configure(&context, module.module_ref()) }
    };
    assert!(configure("").unwrap_err().message().contains("give the module its data layout"));
    configure(&format!("target datalayout = \"{}\"", context.target().data_layout())).unwrap();
}
