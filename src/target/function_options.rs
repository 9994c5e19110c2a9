//! What it could change that some functions of a file are compiled with other options, as `target("avx")` asks.

use std::ops::{BitOr, BitOrAssign};

use super::triple::Arch;
use super::{Target, VectorUnit};
use crate::units::Bytes;

/// A set of kinds of values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ValueKinds(u8);

impl ValueKinds {
    pub const NONE: Self = Self(0);
    /// A bit each for vectors of up to 8, 16 and 32 bytes, and for wider ones.
    pub const VECTORS: Self = Self(0b1111);
    pub const FLOATS: Self = Self(1 << 4);
    /// Results that are records, complex values or vectors.
    pub const AGGREGATE_RESULTS: Self = Self(1 << 5);

    pub fn vector(size: Bytes) -> Self {
        Self(1 << (size.0.clamp(8, 64).ilog2() - 3))
    }

    pub fn vectors_wider_than(bytes: u64) -> Self {
        let wider = [8, 16, 32, 64].into_iter().filter(|&size| size > bytes);
        wider.fold(Self::NONE, |all, size| all | Self::vector(Bytes(size)))
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for ValueKinds {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for ValueKinds {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

/// x86's options that bring no vector registers with them.
pub(super) const X86_SCALAR_OPTIONS: &str = "abm adx align-stringops amx-bf16 amx-int8 amx-tile bmi bmi2 cld cldemote clflushopt clwb \
    clzero cmov crc32 cx16 cx8 enqcmd fancy-math-387 fsgsbase fxsr hle hreset ieee-fp inline-all-stringops \
    inline-stringops-dynamically invpcid lwp lzcnt movbe movdir64b movdiri mwait mwaitx pconfig pku popcnt prefetchwt1 \
    prfchw ptwrite rdpid rdrnd rdseed recip rtm sahf serialize sgx shstk tbm tsxldtrk uintr waitpkg wbnoinvd xsave xsavec \
    xsaveopt xsaves";

/// The width in bytes of the vector registers that an x86 feature implies. One that is not known may imply any.
fn x86_register_width(feature: &str) -> u64 {
    match feature {
        _ if X86_SCALAR_OPTIONS.split(' ').any(|scalar| scalar == feature) => 0,
        "mmx" | "3dnow" | "3dnowa" => 8,
        "ssse3" | "aes" | "pclmul" | "sha" | "gfni" | "kl" | "widekl" => 16,
        _ if feature.starts_with("sse") => 16,
        "avx" | "avx2" | "avxvnni" | "f16c" | "fma" | "fma4" | "vaes" | "vpclmulqdq" | "xop" => 32,
        _ => 64,
    }
}

fn removes_float_registers(option: &str) -> bool {
    let is_unit = |unit: &str| {
        matches!(unit, "sse" | "sse2" | "80387" | "x87" | "hard-float" | "neon" | "f" | "d")
            || ["fp", "vfp"].iter().any(|prefix| unit.starts_with(prefix))
    };
    matches!(option, "general-regs-only" | "soft-float" | "spe" | "+nothing" | "arch=lakemont")
        || option.strip_prefix("no-").is_some_and(is_unit)
        || option.split('+').any(|extension| extension == "nofp")
}

impl Target {
    /// The values that may travel another way under one of the options of `target("...")`.
    pub(crate) fn values_moved_by_feature(&self, option: &str) -> ValueKinds {
        let is_tuning = ["tune=", "fpmath=", "prefer-vector-width="].iter().any(|prefix| option.starts_with(prefix));
        match self.triple.arch {
            _ if is_tuning || matches!(option, "" | "default") => ValueKinds::NONE,
            _ if removes_float_registers(option) => ValueKinds::FLOATS | ValueKinds::VECTORS,
            Arch::X86 | Arch::X86_64 => self.x86_vectors_moved_by(option),
            // Little-endian PowerPC always has its vector unit, until an option takes it away.
            Arch::PowerPc64Le if !option.starts_with("no-") && !option.contains('=') => ValueKinds::NONE,
            Arch::PowerPc64Le | Arch::PowerPc64 | Arch::PowerPc | Arch::S390x | Arch::Wasm32 | Arch::Wasm64 => {
                ValueKinds::VECTORS
            }
            // The other ABIs do not depend on the processor's features.
            _ => ValueKinds::NONE,
        }
    }

    /// The bytes in a register of the vector unit, or zero.
    pub(crate) fn vector_register_size(&self) -> u64 {
        match self.calls.vector_unit {
            None => 0,
            Some(VectorUnit::Avx) => 32,
            Some(VectorUnit::Avx512) => 64,
            Some(_) => 16,
        }
    }

    fn x86_vectors_moved_by(&self, option: &str) -> ValueKinds {
        let present = self.vector_register_size();
        let least = if self.triple.arch == Arch::X86_64 { 16 } else { 0 };
        match option.strip_prefix("no-") {
            _ if option.starts_with("arch=") => ValueKinds::vectors_wider_than(least),
            Some(removed) if present > least && x86_register_width(removed) > 0 => {
                ValueKinds::vectors_wider_than(least)
            }
            None if x86_register_width(option) > present => ValueKinds::vectors_wider_than(present),
            _ => ValueKinds::NONE,
        }
    }

    /// The values that may travel another way under one of the options of `optimize("...")`, written without `-f`.
    pub(crate) fn values_moved_by_optimization(&self, option: &str) -> ValueKinds {
        let prefers_memory = matches!(self.triple.arch, Arch::X86 | Arch::PowerPc);
        match option {
            "pcc-struct-return" | "no-reg-struct-return" => ValueKinds::AGGREGATE_RESULTS,
            "reg-struct-return" | "no-pcc-struct-return" if prefers_memory => ValueKinds::AGGREGATE_RESULTS,
            _ => ValueKinds::NONE,
        }
    }

    /// Whether a vector type takes its alignment from the features that are in force where it is written.
    pub(crate) fn features_align_vector_types(&self) -> bool {
        self.triple.arch == Arch::S390x
    }
}
