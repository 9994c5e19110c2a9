//! The LLVM types of pieces, in a form that needs no allocation for the usual ones.

use crate::ir_type::IrType;
use crate::target::FloatFormat;
use crate::units::{Bits, Bytes};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scalar {
    Int(u32),
    Float(FloatFormat),
    Pointer { space: u16, size: u8 },
}

/// A scalar or a vector: what one register can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Unit {
    pub scalar: Scalar,
    /// Zero for a scalar.
    pub lanes: u32,
}

/// A unit, an array of units, or a struct. It is no enum so that the first two are quick to copy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Carrier {
    unit: Unit,
    /// Zero if it is no array.
    count: u32,
    /// A struct, with its size. The other fields then mean nothing.
    whole: Option<Box<(IrType, Bytes)>>,
}

impl Unit {
    pub const fn int(bits: u32) -> Self {
        Self { scalar: Scalar::Int(bits), lanes: 0 }
    }

    pub const fn int_of_size(size: Bytes) -> Self {
        Self::int(size.bits().0 as u32)
    }

    pub const fn float(format: FloatFormat) -> Self {
        Self { scalar: Scalar::Float(format), lanes: 0 }
    }

    pub const fn times(self, lanes: u32) -> Self {
        Self { lanes, ..self }
    }

    /// Whether it is a floating-point scalar.
    pub fn is_float(self) -> bool {
        matches!(self.scalar, Scalar::Float(_)) && self.lanes == 0
    }

    pub fn ir_type(self) -> IrType {
        let scalar = match self.scalar {
            Scalar::Int(bits) => IrType::Int(bits),
            Scalar::Float(format) => IrType::Float(format),
            Scalar::Pointer { space, .. } => IrType::Pointer(space.into()),
        };
        if self.lanes == 0 { scalar } else { IrType::Vector(self.lanes, Box::new(scalar)) }
    }

    #[inline(never)]
    pub fn store_size(self) -> Bytes {
        let lane = match self.scalar {
            Scalar::Int(bits) => Bits(bits.into()),
            Scalar::Float(format) => format.size().bits(),
            Scalar::Pointer { size, .. } => Bytes(size.into()).bits(),
        };
        (lane * self.lanes.max(1).into()).bytes_up()
    }
}

impl From<Unit> for Carrier {
    fn from(unit: Unit) -> Self {
        Self::array(0, unit)
    }
}

impl Carrier {
    pub fn array(count: u32, unit: Unit) -> Self {
        Self { unit, count, whole: None }
    }

    pub fn whole(ty: IrType, size: Bytes) -> Self {
        Self { whole: Some(Box::new((ty, size))), ..Unit::int(0).into() }
    }

    /// Its type, or that of its array's elements.
    pub fn unit(&self) -> Option<Unit> {
        self.whole.is_none().then_some(self.unit)
    }

    /// A copy of one that has a unit.
    #[inline(always)]
    pub fn plain_copy(&self) -> Self {
        Self::array(self.count, self.unit)
    }

    pub fn ir_type(&self) -> IrType {
        match (&self.whole, self.count) {
            (Some(whole), _) => whole.0.clone(),
            (None, 0) => self.unit.ir_type(),
            (None, count) => IrType::Array(count.into(), Box::new(self.unit.ir_type())),
        }
    }

    #[inline(never)]
    pub fn store_size(&self) -> Bytes {
        match (&self.whole, self.count) {
            (Some(whole), _) => whole.1,
            (None, 0) => self.unit.store_size(),
            (None, count) => self.unit.store_size().next_power_of_two() * count.into(),
        }
    }
}
