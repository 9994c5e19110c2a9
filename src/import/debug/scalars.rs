//! The types of the table that recorded scalars and enums become. The recorded size decides, not the name.

use super::build::Builder;
use super::node::{Encoding, EntryId, Enumeration, Scalar};
use super::producer::Producer;
use crate::error::Result;
use crate::target::{Arch, FloatFormat};
use crate::types::{Builtin, Type, TypeId};
use crate::units::{Align, Bits, Bytes};

/// The built-in type that a compiler means by a name, whatever the order of its words.
fn named_builtin(name: &str) -> Option<Builtin> {
    fn words(name: &str) -> Vec<&str> {
        let is_implied = |word: &str| word == "int" || (word == "signed" && !name.contains("char"));
        let mut words: Vec<_> = name.split(' ').filter(|word| !is_implied(word)).collect();
        words.sort_unstable();
        words
    }
    let wanted = words(name);
    Builtin::ALL.iter().find(|(_, spelling)| words(spelling) == wanted).map(|row| row.0)
}

impl Builder<'_, '_> {
    pub(super) fn scalar(&mut self, scalar: &Scalar<'_>, producer: Producer) -> Result<TypeId> {
        let Scalar { ref name, encoding, size, width, .. } = *scalar;
        let is_signed = encoding == Encoding::Signed;
        if name.contains("_BitInt") {
            let written = name.split(['(', ')']).nth(1).and_then(|digits| digits.parse().ok()).map(Bits);
            let width = written.or(width).unwrap_or(size.bits());
            let made = self.shared(("_BitInt", width, is_signed), |cx| cx.bit_int(width, is_signed));
            if let Some(ty) = made.ok().filter(|&ty| self.cx.types().size(ty) == size) {
                return Ok(ty);
            }
        }
        let half = Bytes(size.0 / 2);
        let part = match encoding {
            Encoding::ComplexFloat => self.float(name.trim_start_matches("complex "), half, producer),
            Encoding::ComplexInteger => self.integer(half, !name.contains("unsigned")),
            _ => None,
        };
        if let Some(part) = part.filter(|_| half * 2 == size) {
            return self.shared(("complex", part), |cx| cx.complex(part));
        }
        let named = named_builtin(name).filter(|&builtin| self.has_size(builtin, size));
        let found = match encoding {
            Encoding::Float => self.float(name, size, producer),
            Encoding::Boolean if size == Bytes(1) => Some(Builtin::Bool.id()),
            Encoding::Signed | Encoding::Unsigned | Encoding::Boolean => {
                let fits =
                    |builtin: &Builtin| builtin.is_integer() && builtin.is_signed(self.cx.types().facts()) == is_signed;
                named.filter(fits).map(Builtin::id).or_else(|| self.integer(size, is_signed))
            }
            _ => None,
        };
        let is_c_name = named_builtin(name).is_some();
        match found {
            // Rust's `char`.
            Some(ty) if name == "char" && size == Bytes(4) => self.alias("char32_t", ty, None),
            Some(ty) if is_c_name => Ok(ty),
            Some(ty) => self.alias(name, ty, None),
            None if is_c_name => self.opaque(&format!("{name} ({size} bytes)"), size, Align::of(16).at(size)),
            None => self.opaque(name, size, if size.is_zero() { Align::ONE } else { Align::of(16).at(size) }),
        }
    }

    /// Bytes with a name, for a value that the type table has no type for.
    pub(super) fn opaque(&mut self, name: &str, size: Bytes, align: Align) -> Result<TypeId> {
        let bytes = self.array_of(Builtin::UnsignedChar.id(), Some(size.0), Bits(8))?;
        let ty = self.alias(name, bytes, Some(align).filter(|&align| align > Align::ONE))?;
        self.shared(("opaque", ty), |_| Ok(ty))
    }

    /// C17 6.5.2.2: the default argument promotions.
    pub(super) fn promoted(&self, ty: TypeId) -> TypeId {
        let (types, int) = (self.cx.types(), Builtin::Int.id());
        match types.get(ty) {
            Type::Builtin(Builtin::Float) => Builtin::Double.id(),
            Type::Builtin(_) | Type::Enum(_) if types.is_integer(ty) && types.size(ty) < types.size(int) => int,
            _ => ty,
        }
    }

    fn has_size(&self, builtin: Builtin, size: Bytes) -> bool {
        self.cx.types().try_layout(builtin.id()).is_some_and(|layout| layout.size == size)
    }

    pub(super) fn integer(&self, size: Bytes, is_signed: bool) -> Option<TypeId> {
        self.cx.integer(size.bits(), is_signed).ok()
    }

    fn float(&self, name: &str, size: Bytes, producer: Producer) -> Option<TypeId> {
        let named = named_builtin(name).filter(|builtin| builtin.float_format(self.cx.types().facts()).is_some());
        let is_bfloat = name == "__bf16" || name.ends_with("(kind=3)");
        let half = if is_bfloat { [Builtin::BFloat16; 2] } else { [Builtin::Fp16, Builtin::Float16] };
        let candidates = named.into_iter().chain(half).chain([Builtin::Float, Builtin::Double]);
        let format = self.wide_format(name, producer);
        let fits =
            |builtin: &Builtin| size <= Bytes(8) || builtin.float_format(self.cx.types().facts()) == Some(format);
        let mut candidates = candidates.chain([Builtin::LongDouble, Builtin::Float128]).filter(fits);
        candidates.find(|&builtin| self.has_size(builtin, size)).map(Builtin::id)
    }

    /// The encoding of a float of more than 8 bytes, which debug information leaves to its name.
    fn wide_format(&self, name: &str, producer: Producer) -> FloatFormat {
        let machine = &self.digests.info.machine;
        let is_fortran_quad = name.ends_with("(kind=16)") || name == "real*16" || name == "complex*32";
        match self.cx.target().long_double() {
            _ if name == "__ibm128" => FloatFormat::DoubleDouble,
            _ if matches!(name, "__float80" | "f80") || name.ends_with("(kind=10)") => FloatFormat::X87,
            _ if name == "_Float64x" && matches!(self.cx.target().triple.arch, Arch::X86 | Arch::X86_64) => {
                FloatFormat::X87
            }
            _ if name.contains("128") => FloatFormat::Quad,
            FloatFormat::X87 if is_fortran_quad || producer.replaces_x87 => FloatFormat::Quad,
            FloatFormat::DoubleDouble
                if machine.long_double_is_quad || producer.replaces_double_double || name == "_Float64x" =>
            {
                FloatFormat::Quad
            }
            own => own,
        }
    }

    pub(super) fn enumeration(
        &mut self,
        id: EntryId,
        enumeration: &Enumeration,
        underlying: TypeId,
        owner: u64,
    ) -> Result<TypeId> {
        let constants = self.digests.reader.enumerators(id)?;
        let is_signed = match self.cx.types().integer_traits(underlying) {
            Some((_, is_signed)) => is_signed,
            None => enumeration.is_signed.unwrap_or(constants.iter().any(|constant| constant.1 < 0)),
        };
        let own_size = self.cx.types().try_layout(underlying).map(|layout| layout.size);
        let size =
            enumeration.size.or(own_size).ok_or_else(|| self.digests.reader.damage(id, "an enum has no size"))?;
        let is_usable = matches!(self.cx.types().get(underlying), Type::Builtin(builtin) if builtin.is_integer());
        let integer =
            if is_usable && own_size == Some(size) { Some(underlying) } else { self.integer(size, is_signed) };
        let name = self.digests.reader.full_name(id)?;
        match integer {
            Some(integer) => self.define_enum(name.as_deref(), owner, integer, enumeration.align, &constants),
            None => self.opaque(name.as_deref().unwrap_or("enum"), size, enumeration.align.unwrap_or_default()),
        }
    }

    pub(super) fn define_enum(
        &mut self,
        name: Option<&str>,
        owner: u64,
        integer: TypeId,
        align: Option<Align>,
        constants: &[(String, i128)],
    ) -> Result<TypeId> {
        let (size, is_signed) =
            (self.cx.types().size(integer), self.cx.types().integer_traits(integer).is_some_and(|it| it.1));
        // A fixed-size form does not say whether its value is signed.
        let spare = 128 - size.bits().0.min(128) as u32;
        let extend =
            |value: i128| if is_signed { value << spare >> spare } else { ((value as u128) << spare >> spare) as i128 };
        let identity = ("enum", name.ok_or(owner), size, constants);
        if let Some(ty) = self.known(identity) {
            return Ok(ty);
        }
        let ty = self.declare(super::names::Kind::Enum, name, identity)?;
        self.cx.set_underlying(ty, integer, align, true)?;
        let named = constants.iter().map(|(name, value)| Ok((self.cx.intern(name)?, extend(*value))));
        let named = named.collect::<Result<Vec<_>>>()?;
        self.cx.set_enumerators(ty, &named);
        Ok(ty)
    }
}
