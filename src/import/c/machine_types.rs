//! The types that compilers predeclare for their intrinsics headers.

use super::attributes::Lanes;
use super::keyword::Keyword;
use super::parser::Parser;
use crate::context::Context;
use crate::error::{Result, bail};
use crate::target::Arch;
use crate::types::{Builtin, FieldSpec, Name, RecordKind, RecordSpec, TypeId};

#[derive(Clone, Copy)]
pub(super) enum MachineType {
    Scalar(Builtin),
    Vector(Builtin, u32),
    /// NEON's `struct { vector val[N]; }`.
    Tuple(Builtin, u32, u64),
    /// It has no size, or travels in a way that is not known. As an incomplete struct it can be named, but not held.
    Opaque,
}

/// `int8`, `Uint16`, `float32`.
fn lane(name: &str) -> Option<(Builtin, u32)> {
    let kind = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let bits = name[kind.len()..].parse::<u32>().ok().filter(|bits| matches!(bits, 8 | 16 | 32 | 64 | 128))?;
    let rank = [0, 1, 2, 4, 5][bits.ilog2() as usize - 3];
    let builtin = match (kind.to_ascii_lowercase().as_str(), bits) {
        ("int", _) => Builtin::integers(true)[rank],
        ("uint" | "poly", _) => Builtin::integers(false)[rank],
        ("bfloat", 16) => Builtin::BFloat16,
        // Only the lanes' size matters to a vector, and 32-bit ARM has no `__fp16` by default.
        ("float", 16) => Builtin::UnsignedShort,
        ("float", 32) => Builtin::Float,
        ("float", 64) => Builtin::Double,
        _ => return None,
    };
    Some((builtin, bits))
}

/// `__Poly8_t`, `__Int8x8_t`, and the `int8x8x2_t` that a pragma in GCC's `arm_neon.h` declares.
fn aarch64(name: &str, has_neon_types: bool) -> Option<MachineType> {
    let parts: Vec<&str> = name.strip_suffix("_t")?.trim_start_matches("__").split('x').collect();
    let (builtin, _) = lane(parts[0])?;
    let builtin = if parts[0].eq_ignore_ascii_case("float16") { Builtin::Fp16 } else { builtin };
    Some(match (name.starts_with("__"), &parts[1..]) {
        (true, []) if name.starts_with("__Poly") => MachineType::Scalar(builtin),
        (true, [count]) => MachineType::Vector(builtin, count.parse().ok()?),
        (false, [count, vectors]) if has_neon_types => {
            MachineType::Tuple(builtin, count.parse().ok()?, vectors.parse().ok()?)
        }
        _ => return None,
    })
}

/// `__simd64_int8_t`, `__builtin_neon_poly8`.
fn arm(name: &str) -> Option<MachineType> {
    Some(match name.strip_prefix("__builtin_neon_") {
        Some("di") => MachineType::Scalar(Builtin::LongLong),
        Some("udi") => MachineType::Scalar(Builtin::UnsignedLongLong),
        Some("poly128") => MachineType::Opaque,
        Some(scalar) => MachineType::Scalar(lane(scalar)?.0),
        None => {
            let (size, scalar) = name.strip_prefix("__simd")?.strip_suffix("_t")?.split_once('_')?;
            let (builtin, bits) = lane(scalar)?;
            MachineType::Vector(builtin, size.parse::<u32>().ok()? / bits)
        }
    })
}

impl MachineType {
    pub fn named(context: &Context, name: &str) -> Option<Self> {
        let has_neon_types = context.target().quirks.reader.predeclares_neon_types;
        let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| name.starts_with(prefix));
        match context.target().triple.arch {
            _ if matches!(name, "_Decimal32" | "_Decimal64" | "_Decimal128") => Some(Self::Opaque),
            Arch::AArch64 | Arch::AArch64Be if starts(&["__mfp8", "__SV", "__clang_sv"]) => Some(Self::Opaque),
            Arch::AArch64 | Arch::AArch64Be => aarch64(name, has_neon_types),
            Arch::Arm | Arch::ArmBe if has_neon_types => arm(name),
            Arch::RiscV32 | Arch::RiscV64 if starts(&["__rvv_"]) => Some(Self::Opaque),
            Arch::PowerPc64 | Arch::PowerPc64Le if starts(&["__vector_pair", "__vector_quad"]) => Some(Self::Opaque),
            _ => None,
        }
    }

    /// Declares `name` as a typedef.
    pub fn declare(self, context: &mut Context, name: Name) -> Result<TypeId> {
        let ty = match self {
            Self::Scalar(builtin) => context.builtin(builtin)?,
            Self::Vector(lane, count) => context.vector(lane.id(), count)?,
            Self::Opaque => context.add_record(RecordKind::Struct, Some(name))?,
            Self::Tuple(..) if context.types().facts().pack_of_flags.is_some() => {
                bail!(Unsupported, "GCC's built-in tuples of vectors are not supported under `-fpack-struct=N`")
            }
            Self::Tuple(lane, count, vectors) => {
                let vector = context.vector(lane.id(), count)?;
                let field = FieldSpec::new("val", context.array(vector, Some(vectors))?);
                let record = context.add_record(RecordKind::Struct, Some(name))?;
                context.unlist_record(record);
                context.define_record(record, &RecordSpec::default(), &[field])?;
                record
            }
        };
        context.predeclare_typedef(name, ty)
    }
}

impl Parser<'_> {
    /// Whether `name` is AltiVec's `vector`, which is a keyword only where nothing else has the name.
    pub(super) fn is_altivec_keyword(&self, name: Name) -> bool {
        matches!(self.cx.target().triple.arch, Arch::PowerPc | Arch::PowerPc64 | Arch::PowerPc64Le)
            && matches!(self.cx.types().names.text(name), "vector" | "__vector")
            && self.cx.scope().ordinary(name).is_none()
    }

    /// `"vector" ["bool" | "pixel"]`. Returns the lanes, and the specifiers that the second word stands for.
    pub(super) fn altivec_specifier(&mut self) -> Result<(Lanes, &'static [Keyword])> {
        self.advance()?;
        let implied: &[Keyword] = match self.text() {
            "bool" | "__bool" | "_Bool" => &[Keyword::Unsigned],
            "pixel" | "__pixel" => &[Keyword::Unsigned, Keyword::Short],
            _ => &[],
        };
        if !implied.is_empty() {
            self.advance()?;
        }
        Ok((Lanes::Bytes(16), implied))
    }
}
