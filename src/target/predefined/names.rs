//! What a name alone says of whether a compiler predefines it.

/// The reserved names that headers often test, and that no compiler of ours predefines for any target.
pub(super) const NEVER_PREDEFINED: &[&str] = &[
    // Other languages, and tools that read C.
    "__cplusplus __cplusplus_cli __cplusplus_winrt _MSVC_LANG __GNUG__ __GXX_EXPERIMENTAL_CXX0X__ __OBJC__ __OBJC2__ \
    __ASSEMBLER__ __ASSEMBLY__ __CUDACC__ __NVCC__ __HIP__ __HIPCC__ __OPENCL_VERSION__ __OPENCL_C_VERSION__ \
    __METAL_VERSION__ __midl __WIDL__ __CHECKER__ __DOXYGEN__ __COVERITY__ __clang_analyzer__ __INTELLISENSE__ \
    __CDT_PARSER__ _PREFAST_ _lint _MANAGED _M_CEE __GI_SCANNER__ __GTK_DOC_IGNORE__",
    // Other compilers.
    "__BORLANDC__ __TURBOC__ __CODEGEARC__ __WATCOMC__ __DMC__ __SC__ __MWERKS__ __INTEL_COMPILER __INTEL_LLVM_COMPILER \
    __ICC __ICL __ECC __SUNPRO_C __SUNPRO_CC __IBMC__ __IBMCPP__ __xlc__ __xlC__ __ibmxl__ __HP_cc __HP_aCC __DECC __PGI \
    __NVCOMPILER _CRAYC __TINYC__ __PCC__ __LCC__ __POCC__ __COMPCERT__ __CC_ARM __ARMCC_VERSION __ICCARM__ __ICCRISCV__ \
    __IAR_SYSTEMS_ICC__ __TI_ARM__ __TI_COMPILER_VERSION__ __ti__ __TASKING__ __CSMC__ __ghs__ __DCC__ __SDCC __XC8 \
    __XC16 __XC32 __C51__ __KEIL__ __RENESAS__ __EDG__ __VBCC__ __PGIC__ __DECCXX __digital__ __USLC__ __386__ __FLAT__ \
    __SUNPRO_CC_COMPAT __HIGHC__ __ZTC__",
    // Keywords, and other words that compilers know and that are no macros.
    "__FUNCTION__ __PRETTY_FUNCTION__ __FUNCSIG__ __func__ __VA_ARGS__ __VA_OPT__ __attribute__ __extension__ __inline \
    __inline__ __restrict __restrict__ __QI__ __HI__ __SI__ __DI__ __TI__ __SF__ __DF__",
];

/// Those that none predefines for a target whose macros we know.
pub(super) const OF_OTHER_TARGETS: &[&str] = &[
    // Other systems.
    "__CYGWIN__ __CYGWIN32__ __MSYS__ __FreeBSD_kernel__ __bsdi__ __hpux __hpux__ __sgi __osf__ __VMS __MVS__ __OS400__ \
    __OS2__ __EMX__ __MSDOS__ __DOS__ __DJGPP__ __BEOS__ __QNX__ __QNXNTO__ __vxworks __VXWORKS__ __minix __serenity__ \
    __redox__ __asmjs__ __native_client__ __SYMBIAN32__ __amigaos__ __amigaos4__ __MORPHOS__ __AROS__ __riscos__ \
    __rtems__ __ZEPHYR__ __NuttX__ __ORBIS__ __PROSPERO__ __SWITCH__ __PSP__ __vita__ __3DS__ _XBOX _XBOX_VER _WIN16 \
    _WIN32_WCE __WINDOWS__ __NT__ __TOS_WIN__ __SCO__ _SCO_DS _SVR4 __TANDEM __VOS__ __UNIXOS2__ __SCITECH_SNAP__ \
    __pnacl__ __MACOSX__ __UEFI__",
    // Other architectures.
    "__alpha __alpha__ __arc__ __bfin__ __csky__ __e2k__ __hppa __hppa__ __ia64 __ia64__ __IA64__ _IA64 __itanium__ \
    __m68k__ __mc68000__ __MICROBLAZE__ __nios2__ __or1k__ __sh__ __vax__ __ppc64__ __ppc __ppc64 __PPC64 __ppc64le__ \
    __riscv64 __riscv__ __aarch64 __X86__ __x86__ __LLP64__ __CHERI__ __CHERI_PURE_CAPABILITY__ _M_IA64 _M_PPC \
    _M_ALPHA _M_MRX000 _M_I86 __ARM_ARCH_4__ __ARM_ARCH_5__ __ARM_ARCH_5E__ __ARM_ARCH_6Z__ __ARM_ARCH_7__ \
    __ARM_ARCH_7S__ __ARM_ARCH_7K__ __CUDA_ARCH__ __HPPA__ __mcoldfire__",
    // What a build or a C library defines.
    "__KERNEL__ _KERNEL __EXPORTED_HEADERS__ _DEBUG _NDEBUG _DLL _WINDLL _USRDLL _LIB _WINDOWS _CONSOLE _UNICODE _MBCS \
    _GNU_SOURCE _ALL_SOURCE _DARWIN_C_SOURCE _FILE_OFFSET_BITS _TIME_BITS _POSIX_SOURCE _POSIX_C_SOURCE _BSD_SOURCE \
    _DEFAULT_SOURCE _CRT_SECURE_NO_WARNINGS _CRT_SECURE_NO_DEPRECATE __STDC_LIMIT_MACROS __STDC_CONSTANT_MACROS \
    __STDC_FORMAT_MACROS __STDC_WANT_LIB_EXT1__ __STDC_WANT_IEC_60559_BFP_EXT__ __STDC_WANT_IEC_60559_TYPES_EXT__ \
    __STDC_NO_COMPLEX__ __STDC_NO_VLA__ __GLIBC_MINOR__ __UCLIBC__ __BIONIC__ __NEWLIB__ __WORDSIZE __BYTE_ORDER \
    __BIG_ENDIAN __LITTLE_ENDIAN _BYTE_ORDER _WIN32_WINNT __bool_true_false_are_defined __alignas_is_defined \
    __alignof_is_defined",
];

/// How the names of the macros for features and options start.
const OPTIONS: [&str; 20] = [
    "__AES",
    "__ALTIVEC",
    "__ARM_",
    "__AVX",
    "__BIGGEST_",
    "__BMI",
    "__F16C",
    "__FAST_MATH",
    "__FMA",
    "__LZCNT",
    "__MMX",
    "__OPTIMIZE",
    "__PCLMUL",
    "__POPCNT",
    "__SHA",
    "__SSE",
    "__SSSE",
    "__VSX",
    "__VX",
    "__XOP",
];

/// How the other predefined names start, where they do not also end in two underscores.
const FAMILIES: &[&str] = &[
    "__AARCH",
    "__ATOMIC_",
    "__AVR_",
    "__BPF_",
    "__BUILTIN_",
    "__CLANG_",
    "__FP",
    "__FreeBSD",
    "__FUNCTION_MULTI",
    "__GCC_",
    "__GNUC",
    "__GXX_",
    "__HAVE_",
    "__LONGDOUBLE",
    "__MEMORY_SCOPE",
    "__NO_",
    "__OBJC_",
    "__OPENCL_",
    "__SEG_",
    "__SIZEOF_",
    "__STDC",
    "__XCHAL_",
    "__arm_",
    "__clang",
    "__code_model",
    "__core2",
    "__float128",
    "__has_",
    "__i486",
    "__i586",
    "__i686",
    "__is_",
    "__k8",
    "__loongarch",
    "__mips_",
    "__nocona",
    "__pentium",
    "__pic",
    "__pie",
    "__riscv",
    "__tune_",
    "__wasi",
    "__wasm",
    "_ABILP64",
    "_AIX",
    "_ARCH_",
    "_CALL_",
    "_CRT_USE_",
    "_ISO_VOLATILE",
    "_LOONGARCH_",
    "_M_",
    "_MIPS_",
    "_MSC_",
    "_MSVC_",
    "_STDC_",
];

/// C23 6.4.2: such a name is the implementation's.
pub(crate) fn is_reserved(name: &str) -> bool {
    matches!(name.as_bytes(), [b'_', b'_' | b'A'..=b'Z', ..])
}

/// Whether `#pragma GCC target` or `#pragma GCC optimize` may change the macro.
pub(crate) fn depends_on_options(name: &str) -> bool {
    OPTIONS.iter().any(|start| name.starts_with(start))
}

/// Whether a name is of a kind that compilers predefine.
#[inline]
pub(crate) fn looks_predefined(name: &str) -> bool {
    is_reserved(name) && has_predefined_shape(name)
}

fn has_predefined_shape(name: &str) -> bool {
    let is_dunder = name.starts_with("__") && name.ends_with("__");
    (is_dunder && name.bytes().any(|byte| byte.is_ascii_uppercase()))
        || depends_on_options(name)
        || FAMILIES.iter().any(|start| name.starts_with(start))
}
