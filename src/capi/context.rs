//! Contexts and their targets.

use std::ffi::CString;
use std::sync::OnceLock;

use libc::c_char;

use super::boundary::*;
use super::error::{abl_error, abl_status};
use super::text::abl_text;
use super::types::abl_type;
use crate::error::Result;
use crate::{ByteOrder, Compiler, Context, FloatAbi, Target, TypeId, VectorUnit};

/// The answers of the compiler that builds the system's own libraries: GCC on Linux and on MinGW for x86, MSVC on
/// `*-windows-msvc`, and clang elsewhere. A type that it lacks follows clang, and so does whatever holds or passes one.
pub const ABL_COMPILER_PLATFORM: u32 = 0;
/// GCC's answers: those of 16, unless `compiler_version` is given.
pub const ABL_COMPILER_GCC: u32 = 1;
/// MSVC's answers, on `*-windows-msvc`. What it lacks follows clang.
pub const ABL_COMPILER_MSVC: u32 = 2;
/// Clang's answers: those of `llvm_version` but at least 22, unless `compiler_version` is given.
pub const ABL_COMPILER_CLANG: u32 = 3;

/// As an input: the target's own order.
pub const ABL_ORDER_NATIVE: u32 = 0;
/// Least significant byte first. Bit offset 0 is a byte's least significant bit.
pub const ABL_ORDER_LITTLE: u32 = 1;
/// Most significant byte first. Bit offset 0 is a byte's most significant bit.
pub const ABL_ORDER_BIG: u32 = 2;

/// No value travels in a floating-point register: ARM's `soft` and `softfp`, `ilp32`, `lp64`, `lp64s`.
pub const ABL_FLOAT_ABI_SOFT: u32 = 1;
/// Those of up to 32 bits do: `ilp32f`, `lp64f`.
pub const ABL_FLOAT_ABI_SINGLE: u32 = 2;
/// `double` does too: ARM's `hard`, `ilp32d`, `lp64d`.
pub const ABL_FLOAT_ABI_HARD: u32 = 3;

/// As `-msse2`.
pub const ABL_VECTOR_UNIT_SSE2: u32 = 1;
/// As `-mavx`.
pub const ABL_VECTOR_UNIT_AVX: u32 = 2;
/// As `-mavx512f`.
pub const ABL_VECTOR_UNIT_AVX512: u32 = 3;
/// As `-march=z13`.
pub const ABL_VECTOR_UNIT_Z13: u32 = 4;

const FLOAT_ABIS: &[(u32, FloatAbi)] = &[
    (ABL_FLOAT_ABI_SOFT, FloatAbi::Soft),
    (ABL_FLOAT_ABI_SINGLE, FloatAbi::Single),
    (ABL_FLOAT_ABI_HARD, FloatAbi::Hard),
];
const VECTOR_UNITS: &[(u32, VectorUnit)] = &[
    (ABL_VECTOR_UNIT_SSE2, VectorUnit::Sse2),
    (ABL_VECTOR_UNIT_AVX, VectorUnit::Avx),
    (ABL_VECTOR_UNIT_AVX512, VectorUnit::Avx512),
    (ABL_VECTOR_UNIT_Z13, VectorUnit::Z13),
];
const COMPILERS: &[(u32, Compiler)] = &[
    (ABL_COMPILER_PLATFORM, Compiler::Platform),
    (ABL_COMPILER_CLANG, Compiler::Clang),
    (ABL_COMPILER_GCC, Compiler::Gcc),
    (ABL_COMPILER_MSVC, Compiler::Msvc),
];
pub(super) const ORDERS: &[(u32, ByteOrder)] =
    &[(ABL_ORDER_LITTLE, ByteOrder::Little), (ABL_ORDER_BIG, ByteOrder::Big)];

/// One target, and an append-only table of types with their layouts.
pub struct abl_context {
    inner: Context,
    triple: CString,
    data_layout: CString,
    features: CString,
    abi_name: Option<CString>,
    /// The rows of the functions that are not `static`, so that a walk through them is not quadratic.
    external_functions: OnceLock<Vec<u32>>,
}

impl abl_context {
    pub(super) fn external_functions(&self) -> &[u32] {
        let rows = (0..).zip(self.inner.scope().functions.iter());
        self.external_functions.get_or_init(|| rows.filter(|row| row.1.has_symbol()).map(|row| row.0).collect())
    }
}

pub(super) unsafe fn reading<'a>(context: *const abl_context) -> Result<&'a Context> {
    context.as_ref().map(|context| &context.inner).ok_or_else(|| null("the context"))
}

pub(super) unsafe fn changing<'a>(context: *mut abl_context) -> Result<&'a mut Context> {
    let context = context.as_mut().ok_or_else(|| null("the context"))?;
    context.external_functions.take();
    Ok(&mut context.inner)
}

/// What changes the answers for a triple.
#[repr(C)]
pub struct abl_target_options {
    pub struct_size: u64,
    /// An `ABL_COMPILER_` constant.
    pub compiler: u32,
    /// The major version to write IR for, from 16 on. 0 means 22.
    pub llvm_version: u32,
    /// An `ABL_FLOAT_ABI_` constant, or 0 for the triple's.
    pub float_abi: u32,
    /// An `ABL_VECTOR_UNIT_` constant, or 0 for the triple's.
    pub vector_unit: u32,
    /// A C compiler's flags, split as a shell splits them, or NULL. Where the library fills this in, it stays valid.
    pub cflags: *const c_char,
    /// Must be 0.
    pub reserved: usize,
    /// The compiler's major version, or 0 for its default: 12 to 16 for GCC, and 22 or 23 for clang.
    pub compiler_version: u64,
}

#[cfg(any(feature = "json", feature = "dwarf"))]
impl abl_target_options {
    pub(super) fn of(target: &Target) -> Self {
        let (float_abi, vector_unit) = target.departures();
        Self {
            compiler: to_constant(COMPILERS, &target.chosen_compiler()),
            float_abi: float_abi.map_or(0, |float_abi| to_constant(FLOAT_ABIS, &float_abi)),
            vector_unit: vector_unit.map_or(0, |unit| to_constant(VECTOR_UNITS, &unit)),
            cflags: lasting_cflags(target),
            compiler_version: target.named_version().unwrap_or(0).into(),
            ..Self::zeroed()
        }
    }
}

/// Options have no function that frees them, so each set of flags that they have named is kept, once.
#[cfg(any(feature = "json", feature = "dwarf"))]
fn lasting_cflags(target: &Target) -> *const c_char {
    use std::collections::BTreeSet;
    use std::sync::{Mutex, PoisonError};
    static KEPT: Mutex<BTreeSet<CString>> = Mutex::new(BTreeSet::new());
    let (cflags, mut kept) = (c_string(&target.cflags()), KEPT.lock().unwrap_or_else(PoisonError::into_inner));
    kept.extend((!cflags.is_empty()).then(|| cflags.clone()));
    kept.get(&cflags).map_or(std::ptr::null(), |lasting| lasting.as_ptr())
}

/// A context's target.
#[repr(C)]
pub struct abl_target_info {
    pub struct_size: u64,
    pub pointer_size_bytes: u64,
    /// `ABL_ORDER_LITTLE` or `ABL_ORDER_BIG`.
    pub byte_order: u32,
    pub llvm_version: u32,
    /// Spelt as LLVM understands it.
    pub triple: *const c_char,
    /// LLVM's data layout string.
    pub data_layout: *const c_char,
    /// The `target-features` of a function that is defined for the target. It is empty where LLVM's defaults are right.
    pub llvm_features: *const c_char,
    /// The module flag `target-abi`, or NULL if the triple says enough.
    pub llvm_abi_name: *const c_char,
    /// The `ABL_COMPILER_` constant of the compiler that is followed, never `ABL_COMPILER_PLATFORM`.
    pub compiler: u32,
    /// Its major version, or 0 for MSVC.
    pub compiler_version: u32,
}

versioned!(abl_target_options, vector_unit);
versioned!(abl_target_info, llvm_abi_name);

/// The library's version, such as "0.2.0".
#[unsafe(no_mangle)]
pub extern "C" fn abl_library_get_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// The number of triples that `abl_target_get_triple` lists.
#[unsafe(no_mangle)]
pub extern "C" fn abl_target_get_count() -> u32 {
    (Target::PRINCIPAL.len() + Target::VARIANTS.len()) as u32
}

/// A supported triple.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_target_get_triple(
    index: u32,
    triple: *mut *mut abl_text,
    error: *mut *mut abl_error,
) -> abl_status {
    create(triple, error, || Ok(abl_text::new(nth(Target::PRINCIPAL.iter().chain(Target::VARIANTS), index as usize)?)))
}

/// Makes a context. A NULL `triple` is the host, and NULL `options` are the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_context_new(
    triple: *const c_char,
    options: *const abl_target_options,
    context: *mut *mut abl_context,
    error: *mut *mut abl_error,
) -> abl_status {
    create(context, error, || {
        let options = read_or_default(options)?;
        from_flags(u32::from(options.reserved != 0), [])?;
        let mut target = optional_string(triple)?.map_or_else(Target::host, Target::new)?;
        target = target.with_compiler(from_constant(COMPILERS, options.compiler, "compiler")?)?;
        if options.compiler_version != 0 {
            target = target.with_compiler_version(options.compiler_version.try_into().unwrap_or(u32::MAX))?;
        }
        if options.float_abi != 0 {
            target = target.with_float_abi(from_constant(FLOAT_ABIS, options.float_abi, "float ABI")?)?;
        }
        if options.vector_unit != 0 {
            target = target.with_vector_unit(from_constant(VECTOR_UNITS, options.vector_unit, "vector unit")?)?;
        }
        target = optional_string(options.cflags)?.into_iter().try_fold(target, Target::with_cflags)?;
        if options.llvm_version != 0 {
            target = target.with_llvm_version(options.llvm_version)?;
        }
        Ok(abl_context {
            triple: c_string(target.triple()),
            data_layout: c_string(&target.data_layout()),
            features: c_string(&target.llvm_features()),
            abi_name: target.llvm_abi_name().map(c_string),
            external_functions: OnceLock::new(),
            inner: Context::new(target),
        })
    })
}

/// Frees a context, and with it its types and their names.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_context_free(context: *mut abl_context) {
    free(context);
}

/// Describes the context's target.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_context_get_target(
    context: *const abl_context,
    info: *mut abl_target_info,
    error: *mut *mut abl_error,
) -> abl_status {
    fill(info, error, || {
        let abl_context { inner, triple, data_layout, features, abi_name, .. } = handle(context)?;
        Ok(abl_target_info {
            struct_size: 0,
            pointer_size_bytes: inner.target().pointer_size().0,
            byte_order: to_constant(ORDERS, &inner.target().byte_order()),
            llvm_version: inner.target().llvm_version(),
            triple: triple.as_ptr(),
            data_layout: data_layout.as_ptr(),
            llvm_features: features.as_ptr(),
            llvm_abi_name: abi_name.as_ref().map_or(std::ptr::null(), |name| name.as_ptr()),
            compiler: to_constant(COMPILERS, &inner.target().compiler()),
            compiler_version: inner.target().compiler_version().unwrap_or(0),
        })
    })
}

/// The `ABL_COMPILER_` constant of the compiler whose rules lay a type out, or place a function type's values. It is the
/// target's, unless that is the platform's GCC and lacks a type that is held or passed: then it is clang.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_type_get_compiler(
    context: *const abl_context,
    of_type: abl_type,
    compiler: *mut u32,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(compiler, error, || {
        let context = reading(context)?;
        Ok(to_constant(COMPILERS, &context.compiler_of(context.canonical(TypeId(of_type))?)))
    })
}

/// The number of warnings so far: what the input said that was ignored, as the compiler ignores it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_context_get_warning_count(
    context: *const abl_context,
    count: *mut u32,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(count, error, || Ok(reading(context)?.warnings().len() as u32))
}

/// A copy of a warning.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_context_get_warning(
    context: *const abl_context,
    index: u32,
    warning: *mut *mut abl_error,
    error: *mut *mut abl_error,
) -> abl_status {
    create(warning, error, || Ok(abl_error::new(nth(reading(context)?.warnings().iter(), index as usize)?)))
}

/// The number of defined records, unnamed ones included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_context_get_record_count(
    context: *const abl_context,
    count: *mut u32,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(count, error, || Ok(reading(context)?.records().len() as u32))
}

/// A defined record. Each comes after those that it holds, and one without a tag comes as its typedef.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_context_get_record(
    context: *const abl_context,
    index: u32,
    record_type: *mut abl_type,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(record_type, error, || {
        let context = reading(context)?;
        Ok(context.own_view(*nth(context.scope().records.iter(), index as usize)?).ty().0)
    })
}
