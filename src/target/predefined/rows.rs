//! The macros that name an architecture or a system. A target whose rows are here is then listed in `known.rs`.

use super::Rows;
use crate::target::Target;
use crate::target::triple::Arch::{self, *};
use crate::target::triple::System::{self, *};

const LINUX: &[System] = &[Glibc, Musl, Uclibc, Android, Ohos];
const OTHER_UNIX: &[System] = &[FreeBsd, OpenBsd, DragonFly, Solaris, Haiku, Hurd, Aix, Emscripten];
const OTHER_ELF: &[System] = &[FreeBsd, NetBsd, OpenBsd, DragonFly, Solaris, Haiku, Hurd, Fuchsia, Bare];
const POWERPC: &[Arch] = &[PowerPc, PowerPc64, PowerPc64Le];

/// Each row is for these architectures on these systems. An empty list stands for all. A later row overrules an earlier.
const PLATFORMS: &[(&[Arch], &[System], &str)] = &[
    (&[X86_64], &[], "__x86_64__ __x86_64 __amd64__ __amd64"),
    (&[X86], &[], "__i386__ __i386 i386 __i486__? __i586__? __i686__?"),
    (&[X86, X86_64], &[], "gcc:__SIZEOF_FLOAT80__=?12~16 __SIZEOF_FLOAT128__? __FLOAT128__? __seg_fs? __seg_gs?"),
    (&[AArch64, AArch64Be], &[], "__aarch64__ __ARM_64BIT_STATE __ARM_ARCH_ISA_A64 __ARM_PCS_AAPCS64"),
    (&[AArch64], &[], "__AARCH64EL__"),
    (&[AArch64Be], &[], "__AARCH64EB__ __ARM_BIG_ENDIAN"),
    (&[Arm, ArmBe], &[], "__arm__ clang:__arm __ARM_EABI__ clang:__ARM_32BIT_STATE __APCS_32__ __VFP_FP__"),
    (&[Arm], &[], "__ARMEL__"),
    (&[ArmBe], &[], "__ARMEB__ __ARM_BIG_ENDIAN"),
    (&[RiscV64], &[], "__riscv __riscv_xlen=64"),
    (&[RiscV32], &[], "__riscv __riscv_xlen=32"),
    (&[LoongArch64], &[], "__loongarch__ __loongarch64 __loongarch_lp64 __loongarch_grlen=64"),
    (
        POWERPC,
        &[],
        "__powerpc__ __PPC__ _ARCH_PPC clang:__ppc__ clang:__POWERPC__ __SIZEOF_FLOAT128__? __FLOAT128__? gcc:__vector? \
        gcc:__bool? gcc:__pixel?",
    ),
    (&[PowerPc], &[], "_BIG_ENDIAN gcc:__BIG_ENDIAN__ _CALL_SYSV? gcc:PPC gcc:powerpc gcc:__PPC gcc:__powerpc"),
    (&[PowerPc64, PowerPc64Le], &[], "__powerpc64__ __PPC64__ _ARCH_PPC64"),
    (&[PowerPc64, PowerPc64Le], LINUX, "_CALL_LINUX"),
    (&[PowerPc64], &[], "_BIG_ENDIAN gcc:__BIG_ENDIAN__ _CALL_ELF=1"),
    (&[PowerPc64Le], &[], "_LITTLE_ENDIAN gcc:__LITTLE_ENDIAN__ _CALL_ELF=2"),
    (&[PowerPc64], &[Musl, OpenBsd], "_CALL_ELF=2"),
    (&[PowerPc64], &[FreeBsd], "_CALL_ELF=?1~2"),
    (POWERPC, &[NetBsd, OpenBsd], "!_BIG_ENDIAN"),
    (&[S390x], &[], "__s390__ __s390x__ __zarch__"),
    (
        &[Sparc64],
        &[],
        "__sparc__ __sparc sparc __sparc_v9__ __arch64__ clang:__sparc64__ clang:__sparcv9 clang:__sparcv9__ gcc:_LONGLONG",
    ),
    (&[Wasm32, Wasm64], &[], "__wasm__ __wasm __FLOAT128__"),
    (&[Wasm32], &[], "__wasm32__ __wasm32"),
    (&[Wasm64], &[], "__wasm64__ __wasm64"),
    (&[Avr], &[], "__AVR__ __AVR __AVR_ARCH__=?"),
    (
        &[Mips, MipsLe, Mips64, Mips64Le],
        &[],
        "__mips__ __mips=?1~64 _mips mips _MIPS_SZINT=32 __mips_hard_float? __mips_isa_rev? _ABIO32? _ABIN32? _ABI64? \
        gcc:LANGUAGE_C? gcc:_LANGUAGE_C gcc:__LANGUAGE_C",
    ),
    (&[Mips, Mips64], &[], "__MIPSEB__ __MIPSEB _MIPSEB MIPSEB"),
    (&[MipsLe, Mips64Le], &[], "__MIPSEL__ __MIPSEL _MIPSEL MIPSEL"),
    (&[Mips, MipsLe], &[], "_ABIO32=1 _MIPS_SIM=_ABIO32 _MIPS_SZLONG=32 gcc:__R3000 gcc:_R3000 gcc:R3000"),
    (
        &[Mips64, Mips64Le],
        &[],
        "__mips64 clang:__mips64__ _MIPS_SIM=?2~3 _MIPS_SZLONG=?32~64 gcc:__R4000 gcc:_R4000 gcc:R4000",
    ),
    (&[Sparc], &[], "__sparc__ __sparc sparc __sparc_v9__?"),
    (&[Hexagon], &[], "__hexagon__ __qdsp6__"),
    (&[Xtensa], &[], "__xtensa__ __XTENSA__ __XTENSA_EL__ __BIGGEST_ALIGNMENT__=4"),
    (&[Msp430], &[], "__MSP430__ __BIGGEST_ALIGNMENT__=2 __CHAR32_TYPE__=unsigned~int"),
    // An `unsigned short` is promoted to `unsigned` here.
    (&[BpfLe, BpfBe], &[], "__bpf__ __BPF__"),
    (&[Nvptx64], &[], "__NVPTX__ __PTX__ __ELF__"),
    (&[Amdgcn], &[], "__AMDGPU__ __AMDGCN__ __AMD__ __ELF__ FP_FAST_FMA? FP_FAST_FMAF? FP_FAST_FMA_HALF?"),
    (&[Mips, MipsLe, Sparc, Hexagon, BpfLe, BpfBe, Nvptx64, Amdgcn], &[], "__BIGGEST_ALIGNMENT__=8"),
    (&[], OTHER_ELF, "__ELF__"),
    (&[Wasm32, Wasm64], &[], "!__ELF__"),
    (&[], OTHER_UNIX, "__unix__ __unix unix"),
    (&[], LINUX, "__ELF__ __unix__ __unix unix __linux__ __linux linux"),
    (&[], &[Glibc], "__gnu_linux__"),
    (&[], &[Musl, Uclibc], "__gnu_linux__?"),
    (&[], &[Ohos], "__OHOS__"),
    (&[], &[Android], "__ANDROID__ __ANDROID_API__? __ANDROID_MIN_SDK_VERSION__?"),
    (&[], &[FreeBsd], "__FreeBSD__=?8~99"),
    (&[], &[NetBsd], "__NetBSD__ __unix__"),
    (&[], &[OpenBsd], "__OpenBSD__ __STDC_NO_THREADS__"),
    (&[], &[DragonFly], "__DragonFly__ __DragonFly_cc_version=? __STDC_NO_THREADS__"),
    (&[], &[Solaris], "__sun__ __sun sun __SVR4 __svr4__ _XOPEN_SOURCE? _LARGEFILE_SOURCE _LARGEFILE64_SOURCE"),
    (&[], &[Solaris], "__illumos__?"),
    (&[Sparc64], &[Solaris], "!__sparc64__ !__sparc_v9__ !__sparcv9__"),
    (&[], &[Haiku], "__HAIKU__"),
    (&[], &[Hurd], "__GNU__ __gnu_hurd__ __MACH__ __GLIBC__=?1~2"),
    (&[], &[Fuchsia], "__Fuchsia__"),
    (&[RiscV64], &[Android, Fuchsia], "__riscv_vector?"),
    (
        &[],
        &[Aix],
        "_AIX _IBMR2 _POWER _LONG_LONG _ARCH_PPC64 __PPC __powerpc __HOS_AIX__ __TOS_AIX__ __STDC_NO_ATOMICS__ \
        __STDC_NO_THREADS__ __ALTIVEC__? __VSX__? !_CALL_ELF !_CALL_SYSV",
    ),
    (&[PowerPc64], &[Aix], "__64BIT__"),
    (&[], &[Wasi], "__wasi__"),
    (&[], &[Emscripten], "__EMSCRIPTEN__"),
    (&[Arm], &[Darwin, Msvc, MinGw], "!__ARM_EABI__"),
    (&[Arm], &[Darwin, Fuchsia], "__thumb__? __thumb2__?"),
    (&[Arm], &[Darwin], "!__ARM_PCS __BIGGEST_ALIGNMENT__=4"),
    (
        &[],
        &[Darwin],
        "__APPLE__ __MACH__ __APPLE_CC__=6000 __STDC_NO_THREADS__ __BLOCKS__? __apple_build_version__? __block? __weak? \
        __strong= __unsafe_unretained= __nonnull=_Nonnull __nullable=_Nullable __null_unspecified=_Null_unspecified \
        __USER_LABEL_PREFIX__=_ TARGET_OS_MAC TARGET_OS_WIN32=0 TARGET_OS_WINDOWS=0 TARGET_OS_LINUX=0 TARGET_OS_UNIX=0 \
        TARGET_OS_UEFI=0 TARGET_OS_DRIVERKIT=0 TARGET_OS_FIRMWARE?",
    ),
    (&[X86], &[Darwin], "__MMX__? __SSE__? __SSE2__? __SSE3__? __SSSE3__?"),
    (&[AArch64], &[Darwin], "__arm64__ __arm64 __ARM_NEON__"),
    (&[], &[Msvc, MinGw], "_WIN32"),
    (&[X86_64, AArch64], &[Msvc, MinGw], "_WIN64"),
    (&[X86], &[Msvc, MinGw], "__USER_LABEL_PREFIX__=_"),
    (
        &[],
        &[Msvc],
        "_MSC_VER=?1920~1999 _MSC_FULL_VER=?192000000~199999999 _MSC_EXTENSIONS? _INTEGRAL_MAX_BITS=64 __STDC_NO_THREADS__?",
    ),
    (&[X86_64], &[Msvc], "_M_X64=100 _M_AMD64=100"),
    (&[X86], &[Msvc], "_M_IX86=?300~600 _M_IX86_FP=?0~2"),
    (&[AArch64], &[Msvc], "_M_ARM64"),
    (&[Arm], &[Msvc], "_M_ARM=7 _M_ARMT=7 _M_THUMB=7"),
    (&[], &[MinGw], "__MINGW32__ __MSVCRT__ __WIN32__ __WIN32 WIN32 __WINNT__ __WINNT WINNT gcc:_INTEGRAL_MAX_BITS=64"),
    (&[X86_64, AArch64], &[MinGw], "__MINGW64__ __WIN64__ __WIN64 WIN64 __SEH__"),
    (&[X86], &[MinGw], "_X86_"),
    (&[Arm], &[MinGw], "_ARM_ __SEH__"),
];

/// Its headers must take it for x86-64, whose layouts it shares.
const ARM64EC: &str =
    "__arm64ec__ _M_ARM64EC __x86_64__ __x86_64 __amd64__ __amd64 _M_X64=100 _M_AMD64=100 !__aarch64__ !_M_ARM64";

const MINGW_KEYWORDS: &str = "__declspec(a)=__attribute__((a)) __cdecl=__attribute__((__cdecl__)) \
    __stdcall=__attribute__((__stdcall__)) __fastcall=__attribute__((__fastcall__)) \
    __thiscall=__attribute__((__thiscall__)) clang:__pascal=__attribute__((__pascal__))";

const MINGW_GNU_KEYWORDS: &str = "_cdecl=__attribute__((__cdecl__)) _stdcall=__attribute__((__stdcall__)) \
    _fastcall=__attribute__((__fastcall__)) _thiscall=__attribute__((__thiscall__)) clang:_pascal=__attribute__((__pascal__))";

impl Target {
    pub(super) fn add_platform_rows(&self, rows: &mut Rows) {
        let (arch, system) = (self.triple.arch, self.triple.system);
        rows.add(true, "__USER_LABEL_PREFIX__=");
        for &(architectures, systems, words) in PLATFORMS {
            let applies = (architectures.is_empty() || architectures.contains(&arch))
                && (systems.is_empty() || systems.contains(&system));
            // Strict C leaves names such as `linux` to the program.
            if applies && self.is_strict_c() {
                let is_kept = |word: &&str| word.contains('_');
                rows.add(true, words.split(' ').filter(is_kept).collect::<Vec<_>>().join(" "));
            } else {
                rows.add(applies, words);
            }
        }
        // With Microsoft's extensions, clang has these as keywords.
        let has_keywords = !self.is_gcc() && self.facts.has_ms_extensions == Some(true);
        rows.add(system == MinGw && !has_keywords, MINGW_KEYWORDS);
        rows.add(system == MinGw && !has_keywords && !(self.is_gcc() && self.is_strict_c()), MINGW_GNU_KEYWORDS);
        rows.add(system == MinGw && has_keywords, "__declspec=__declspec _M_IX86_FP?");
        // Debian's GCC 13 and later give most 32-bit systems a 64-bit `time_t`.
        let is_32_bit_linux = system.is_linux() && self.pointer_size().0 == 4 && !matches!(arch, X86 | X86_64);
        let may_widen_time = is_32_bit_linux && self.has_since_gcc(13) != Some(false);
        rows.add(may_widen_time, "gcc:_FILE_OFFSET_BITS? gcc:_TIME_BITS?");
        // Even in strict C.
        rows.add(arch == Avr, "AVR");
        rows.add(arch == Msp430, "MSP430");
        let variant = self.triple.variant.as_str();
        rows.add(self.triple.signs_pointers(), "__arm64e__");
        rows.add(arch == AArch64 && self.triple.is_ilp32, "__ARM64_ARCH_8_32__");
        rows.add(arch == AArch64 && variant == "ec", ARM64EC);
        rows.add(self.triple.is_riscv_e(), "__riscv_32e __riscv_abi_rve");
        if system == Darwin {
            rows.add(true, self.apple_words());
        }
    }

    fn apple_words(&self) -> String {
        let is = |word: &str| u8::from(self.triple.normalized.contains(word));
        let [ios, tv, watch, vision, simulator, catalyst] =
            ["-ios", "-tvos", "-watchos", "-xros", "-simulator", "-macabi"].map(is);
        let phone = ios + tv + watch + vision;
        let (macos, device) = (1 - phone, phone - simulator - catalyst);
        format!(
            "TARGET_OS_OSX={macos} TARGET_OS_IPHONE={phone} TARGET_OS_IOS={ios} TARGET_OS_TV={tv} TARGET_OS_WATCH={watch} \
            TARGET_OS_NANO={watch} TARGET_OS_VISION={vision} TARGET_OS_EMBEDDED={device} TARGET_OS_SIMULATOR={simulator} \
            TARGET_IPHONE_SIMULATOR={simulator} TARGET_OS_MACCATALYST={catalyst} TARGET_OS_UIKITFORMAC={catalyst}"
        )
    }
}
