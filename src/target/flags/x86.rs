//! Which vector registers x86's `-march` and feature flags leave a build with.

use super::lists::is_listed;
use super::unknown;
use crate::error::{Result, bail};
use crate::target::VectorUnit;
use crate::target::function_options::X86_SCALAR_OPTIONS;

/// Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Scalar,
    /// MMX or the first SSE.
    Early,
    Sse2,
    Avx,
    Avx512,
}

/// The processors that lack the 64-bit mode.
const PROCESSORS_32: [(Level, &str); 3] = [
    (Level::Scalar, "i386 i486 i586 i686 pentium pentiumpro"),
    (
        Level::Early,
        "athlon athlon-4 athlon-mp athlon-tbird athlon-xp c3 c3-2 geode k6 k6-2 k6-3 pentium-mmx pentium2 pentium3",
    ),
    (Level::Sse2, "pentium-m pentium4 pentium4m prescott"),
];

const PROCESSORS_64: [(Level, &str); 3] = [
    (
        Level::Sse2,
        "atom bonnell btver1 core2 corei7 eden-x2 eden-x4 goldmont goldmont-plus lujiazui nano nano-* nehalem nocona \
        silvermont slm tremont westmere x86-64 x86-64-v2",
    ),
    (
        Level::Avx,
        "alderlake arrowlake arrowlake-s bdver1 bdver2 bdver3 bdver4 broadwell btver2 clearwaterforest core-avx-i core-avx2 \
        corei7-avx gracemont grandridge haswell ivybridge lunarlake meteorlake pantherlake raptorlake sandybridge \
        shijidadao sierraforest skylake wildcatlake x86-64-v3 yongfeng znver1 znver2 znver3",
    ),
    (
        Level::Avx512,
        "cannonlake cascadelake cooperlake diamondrapids emeraldrapids graniterapids graniterapids-d icelake-client \
        icelake-server novalake rocketlake sapphirerapids skylake-avx512 tigerlake x86-64-v4 znver4 znver5 znver6",
    ),
];

/// They have 3DNow! too, which changes the ABI only in the 32-bit mode.
const PROCESSORS_WITH_3DNOW: (Level, &str) =
    (Level::Sse2, "amdfam10 athlon-fx athlon64 athlon64-sse3 barcelona k8 k8-sse3 opteron opteron-sse3");

/// What each feature brings with it, and the most that can be left without it, if compilers agree on that.
const FEATURES: [(Level, Option<Level>, &str); 10] = [
    (Level::Early, Some(Level::Early), "mmx sse"),
    (Level::Sse2, Some(Level::Early), "sse2"),
    (Level::Sse2, Some(Level::Sse2), "sse3 ssse3 sse4 sse4.1 sse4.2"),
    (Level::Sse2, Some(Level::Avx512), "aes pclmul sha sse4a"),
    (Level::Avx, Some(Level::Sse2), "avx"),
    (Level::Avx, Some(Level::Avx), "avx2"),
    (Level::Avx, None, "avxifma avxneconvert avxvnni avxvnniint8 avxvnniint16 f16c fma fma4 xop"),
    (Level::Avx512, None, "avx10.1 avx10.2"),
    (Level::Avx512, Some(Level::Avx), "avx512f"),
    (
        Level::Avx512,
        Some(Level::Avx512),
        "avx512bf16 avx512bitalg avx512bw avx512cd avx512dq avx512fp16 avx512ifma avx512vbmi avx512vbmi2 avx512vl \
        avx512vnni avx512vp2intersect avx512vpopcntdq",
    ),
];

/// A feature flag overrules the processor, wherever the two stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Features {
    processor: Option<Level>,
    at_least: Option<Level>,
    at_most: Option<Level>,
    lacks_mmx: bool,
}

pub(super) fn is_scalar_feature(name: &str) -> bool {
    is_listed(X86_SCALAR_OPTIONS, name)
}

impl Features {
    pub fn set_processor(&mut self, name: &str, is_64_bit: bool) -> Result<()> {
        let only_in_this_mode = if is_64_bit { &[PROCESSORS_WITH_3DNOW][..] } else { &PROCESSORS_32 };
        let mut rows = PROCESSORS_64.iter().chain(only_in_this_mode);
        self.processor = Some(rows.find(|row| is_listed(row.1, name)).ok_or_else(unknown)?.0);
        Ok(())
    }

    /// Takes `avx2` or `no-avx2`.
    pub fn set(&mut self, flag: &str) -> Result<()> {
        let name = flag.strip_prefix("no-").unwrap_or(flag);
        // 3DNow! would give two `float`s a register. No processor that is accepted in the 32-bit mode has it with SSE2.
        if flag == "no-3dnow" {
            return Ok(());
        }
        let &(brings, leaves, _) = FEATURES.iter().find(|row| is_listed(row.2, name)).ok_or_else(unknown)?;
        if name == flag {
            self.at_least = self.at_least.max(Some(brings));
            self.lacks_mmx &= name != "mmx";
            self.at_most = self.at_most.map(|most| most.max(brings));
            return Ok(());
        }
        self.lacks_mmx |= name == "mmx";
        let leaves = leaves.ok_or_else(unknown)?;
        if self.at_least >= Some(brings) && leaves >= Level::Avx {
            bail!(
                Unsupported,
                "compilers differ in what it leaves of an earlier flag's features: remove one of the two"
            );
        }
        self.at_least = self.at_least.map(|least| least.min(leaves));
        self.at_most = Some(self.at_most.map_or(leaves, |most| most.min(leaves)));
        Ok(())
    }

    /// Whether a flag has a say in the vector unit.
    pub fn are_given(&self) -> bool {
        *self != Self::default()
    }

    /// The unit of a build for a triple that implies `implied`, where an option has asked for `asked`.
    pub fn unit(&self, implied: Option<VectorUnit>, asked: Option<VectorUnit>) -> Result<Option<VectorUnit>> {
        let level = |unit| match unit {
            None => Level::Scalar,
            Some(VectorUnit::Avx) => Level::Avx,
            Some(VectorUnit::Avx512) => Level::Avx512,
            Some(_) => Level::Sse2,
        };
        let base = self.processor.unwrap_or(level(implied)).max(level(asked));
        Ok(match base.min(self.at_most.unwrap_or(Level::Avx512)).max(self.at_least.unwrap_or(Level::Scalar)) {
            Level::Scalar => None,
            level if level == Level::Early || self.lacks_mmx => {
                bail!(Unsupported, "vector registers are supported only with both MMX and SSE2")
            }
            Level::Early | Level::Sse2 => Some(VectorUnit::Sse2),
            Level::Avx => Some(VectorUnit::Avx),
            Level::Avx512 => Some(VectorUnit::Avx512),
        })
    }
}
