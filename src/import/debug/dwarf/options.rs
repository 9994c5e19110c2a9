//! What the options that a compiler recorded in a unit do to its calls and its types, by GCC's manual.

use crate::target::{Arch, Target, ValueKinds, VectorUnit};

const POWERPC: &[Arch] = &[Arch::PowerPc, Arch::PowerPc64, Arch::PowerPc64Le];
const ARM: &[Arch] = &[Arch::Arm, Arch::ArmBe];

/// Each option that gives all functions another convention: where it does, its name, and the start of any that undoes it.
/// No architecture stands for all.
const CONVENTIONS: &[(&[Arch], &str, &str)] = &[
    (&[], "-freg-struct-return", "-fpcc-struct-return"),
    (&[], "-fpcc-struct-return", "-freg-struct-return"),
    (&[Arch::X86], "-mregparm=1", "-mregparm="),
    (&[Arch::X86], "-mregparm=2", "-mregparm="),
    (&[Arch::X86], "-mregparm=3", "-mregparm="),
    (&[Arch::X86], "-msseregparm", "-mno-sseregparm"),
    (&[Arch::X86], "-mrtd", "-mno-rtd"),
    (&[Arch::S390x, Arch::Sparc64], "-msoft-float", "-mhard-float"),
    (&[Arch::Sparc64], "-mno-fpu", "-mfpu"),
    (POWERPC, "-msoft-float", "-mhard-float"),
    (&[Arch::PowerPc], "-msvr4-struct-return", "-maix-struct-return"),
    (&[Arch::PowerPc64], "-mcompat-align-parm", "-mno-compat-align-parm"),
    (ARM, "-mabi=apcs-gnu", "-mabi="),
    (ARM, "-mabi=atpcs", "-mabi="),
    (ARM, "-mabi=iwmmxt", "-mabi="),
    (&[Arch::AArch64, Arch::AArch64Be], "-mabi=aapcs-soft", "-mabi="),
];

/// The choices about types that a target can follow. Of the options in one row, the last that is given holds.
const TYPE_CHOICES: [&[&str]; 4] = [
    &["-fshort-enums", "-fno-short-enums"],
    &["-fshort-wchar", "-fno-short-wchar"],
    &["-fsigned-char", "-funsigned-char", "-fno-signed-char", "-fno-unsigned-char"],
    &["-malign-double", "-mno-align-double"],
];

const LONG_DOUBLE_CHOICES: [&[&str]; 2] =
    [&["-mlong-double-64", "-mlong-double-80", "-mlong-double-128"], &["-mabi=ibmlongdouble", "-mabi=ieeelongdouble"]];

pub(super) struct Options {
    /// The name of a calling convention that all the unit's functions have, and that is not the target's.
    pub other_convention: Option<&'static str>,
    /// The values that they may move in a way that no target has.
    moved: ValueKinds,
    pub vector_unit: Option<VectorUnit>,
    vector_register_size: u64,
    pub type_flags: Vec<&'static str>,
    pub long_double_flags: Vec<&'static str>,
}

/// The words of a `DW_AT_producer` that can bear on the ABI, if it has options at all.
pub(super) fn recorded_in(producer: &str) -> Option<Box<str>> {
    let has_options = (producer.starts_with("GNU ") || producer.contains("clang version")) && producer.contains(" -");
    let is_wanted = |word: &&str| {
        word.starts_with("-m")
            || word.ends_with("-struct-return")
            || TYPE_CHOICES.iter().any(|choice| choice.contains(word))
    };
    has_options.then(|| producer.split(' ').filter(is_wanted).collect::<Vec<_>>().join(" ").into())
}

impl Options {
    /// `recorded` is from [`recorded_in`].
    pub fn read(recorded: &str, target: &Target) -> Self {
        let words: Vec<_> = recorded.split(' ').collect();
        let last =
            |choice: &&[&'static str]| words.iter().rev().find_map(|word| choice.iter().copied().find(|it| it == word));
        let mut moved = words.iter().fold(ValueKinds::NONE, |all, word| all | values_moved_by(word, target));
        let flags: Vec<_> =
            words.iter().copied().filter(|word| chooses_vector_unit(word, target.triple.arch)).collect();
        let own = target.clone().with_cflags(&flags.join(" ")).unwrap_or_else(|_| {
            moved |= target.values_moved_by_feature("arch=");
            target.clone()
        });
        Self {
            other_convention: other_convention(&words, target),
            moved,
            vector_unit: own.vector_unit(),
            vector_register_size: own.vector_register_size(),
            type_flags: TYPE_CHOICES.iter().filter_map(last).collect(),
            long_double_flags: LONG_DOUBLE_CHOICES.iter().filter_map(last).collect(),
        }
    }

    /// The values that the unit may pass in another way than `target` does.
    pub fn values_moved_from(&self, target: &Target) -> ValueKinds {
        let (own, theirs) = (self.vector_register_size, target.vector_register_size());
        self.moved | if own == theirs { ValueKinds::NONE } else { ValueKinds::vectors_wider_than(own.min(theirs)) }
    }
}

fn other_convention(words: &[&str], target: &Target) -> Option<&'static str> {
    let other_abi = (&[Arch::X86_64][..], if target.has_dlls() { "-mabi=sysv" } else { "-mabi=ms" }, "-mabi=");
    let holds = |&(architectures, option, undoing): &(&[Arch], &str, &str)| {
        let last = words.iter().rfind(|&&word| word == option || word.starts_with(undoing));
        last == Some(&option) && (architectures.is_empty() || architectures.contains(&target.triple.arch))
    };
    CONVENTIONS.iter().copied().chain([other_abi]).find(holds).map(|row| &row.1[2..])
}

/// Kernels are built without floating-point registers, and their other calls are as usual.
fn values_moved_by(option: &str, target: &Target) -> ValueKinds {
    use Arch::*;
    let (name, floats) = (option.strip_prefix("-m").unwrap_or_default(), ValueKinds::FLOATS | ValueKinds::VECTORS);
    match (target.triple.arch, name) {
        (X86 | X86_64, "soft-float" | "no-80387" | "no-fp-ret-in-387" | "general-regs-only")
        | (X86_64, "no-sse" | "no-sse2")
        | (Arm | ArmBe, "fp16-format=alternative") => floats,
        (AArch64 | AArch64Be, _) => target.values_moved_by_feature(name),
        (X86 | X86_64, "vect8-ret-in-mem")
        | (PowerPc | PowerPc64 | PowerPc64Le, "no-altivec" | "abi=no-altivec")
        | (PowerPc | PowerPc64, "altivec" | "vsx" | "abi=altivec") => ValueKinds::VECTORS,
        (PowerPc | PowerPc64, _) if name.starts_with("cpu=") => ValueKinds::VECTORS,
        _ => ValueKinds::NONE,
    }
}

/// `-march=native` is recorded with every feature that the processor has or lacks, most of which choose nothing.
fn chooses_vector_unit(option: &str, architecture: Arch) -> bool {
    let name = option.strip_prefix("-m").unwrap_or_default();
    match (architecture, name.strip_prefix("no-")) {
        (Arch::S390x, _) => name.starts_with("arch=") || matches!(name, "vx" | "no-vx"),
        (Arch::X86 | Arch::X86_64, Some(lacked)) => {
            "mmx sse sse2 sse3 ssse3 sse4 sse4.1 sse4.2 avx avx2 avx512f".split(' ').any(|feature| feature == lacked)
        }
        (Arch::X86 | Arch::X86_64, None) => {
            let starts = "arch= 3dnow aes avx f16c fma mmx pclmul sha sse ssse3 xop";
            let is_tuning = matches!(name, "sse2avx" | "sseregparm") || name.starts_with("avx256-split-");
            starts.split(' ').any(|start| name.starts_with(start)) && !is_tuning
        }
        _ => false,
    }
}
