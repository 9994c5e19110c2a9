//! Homogeneous aggregates, as AAPCS32 4.3.5, AAPCS64 5.10.5 and PowerPC's ELFv2 2.2.4 define them: a few floats of one
//! size, or vectors of one size, and nothing else, not even padding.

use super::carrier::{Carrier, Scalar, Unit};
use super::value::{Kind, Planner, Value};
use crate::target::{CallRules, FloatFormat};
use crate::units::{Align, Bytes};

#[derive(Clone, Copy, Debug)]
pub(super) struct Homogeneous {
    /// The type of the first member.
    pub base: Unit,
    /// Its alignment, which a typedef can change.
    pub base_align: Align,
    pub count: u8,
    /// Some member is a vector of 16-bit floats.
    pub has_half_lanes: bool,
}

impl Homogeneous {
    /// An aggregate's members, if it is homogeneous.
    pub fn of(planner: &Planner<'_>, value: &Value) -> Option<Self> {
        if value.is_aggregate() { Self::of_part(planner, value) } else { None }
    }

    pub fn of_record(planner: &Planner<'_>, record: &Value) -> Option<Self> {
        let is_arm = !matches!(planner.facts().rules, CallRules::PowerPcElfV1 | CallRules::PowerPcElfV2);
        let mut found: Option<Self> = None;
        // One bit for each two bytes that a member fills.
        let mut filled = 0u128;
        for member in planner.members(record) {
            let value = planner.value(member.ty);
            let (mut innermost, mut has_elements) = (value, true);
            while let Kind::Array { element, count } = innermost.kind {
                has_elements &= count.is_some_and(|count| count > 0);
                innermost = planner.value(element);
            }
            let is_skipped = match () {
                _ if planner.is_gcc() => planner.is_blank_member(record, member),
                _ if member.is_zero_width() => is_arm,
                _ => has_elements && planner.is_empty(&innermost),
            };
            if is_skipped {
                continue;
            }
            let mut part = Self::of_part(planner, &value)?;
            if innermost.is_float() {
                part.base_align = planner.types.known_layout(planner.types.base_element(member.ty)).align;
            }
            let first = found.get_or_insert(part);
            let is_alike = part.base_size() == first.base_size() && (part.base.lanes == 0) == (first.base.lanes == 0);
            if !is_alike || record.size.0 > 128 || member.offset.0 % part.base_size().bits().0 != 0 {
                return None;
            }
            first.has_half_lanes |= part.has_half_lanes;
            filled |= ((1 << (value.size.0 / 2)) - 1) << (member.offset.0 / 16);
        }
        let found = found.filter(|_| u64::from(filled.count_ones()) * 2 == record.size.0)?;
        found.with_size(planner, record.size)
    }

    /// As [`Self::of`], with a lone float or vector as its one member. Recurses only through the dimensions of an array.
    pub fn of_part(planner: &Planner<'_>, value: &Value) -> Option<Self> {
        let rules = planner.facts().rules;
        let is_base = match value.kind {
            _ if value.is_atomic => false,
            Kind::Record(_) => return planner.summary(value)?.homogeneous,
            Kind::Array { element, .. } | Kind::Complex(element) => {
                return Self::of_part(planner, &planner.value(element))?.with_size(planner, value.size);
            }
            Kind::Float(_) => value.size.0 > 2 || rules != CallRules::Aapcs32,
            Kind::Vector { .. } if matches!(rules, CallRules::PowerPcElfV1 | CallRules::PowerPcElfV2) => {
                value.size.0 == 16
            }
            Kind::Vector { .. } => matches!(value.size.0, 8 | 16),
            _ => false,
        };
        let unit = is_base.then(|| planner.unit(value))?;
        let base = unit.times(if unit.lanes == 0 { 0 } else { unit.lanes.next_power_of_two() });
        let has_half_lanes = unit.lanes > 0 && matches!(unit.scalar, Scalar::Float(format) if format.size().0 == 2);
        Some(Self { base, base_align: value.align, count: 1, has_half_lanes })
    }

    /// As many members as fill `size`, if the registers for one value can hold them.
    fn with_size(self, planner: &Planner<'_>, size: Bytes) -> Option<Self> {
        let most = match planner.facts().rules {
            _ if self.base == Unit::float(FloatFormat::DoubleDouble) => 4,
            CallRules::PowerPcElfV1 | CallRules::PowerPcElfV2 => 8,
            _ => 4,
        };
        let count = size.0 / self.base_size().0;
        (1..=most).contains(&count).then_some(Self { count: count as u8, ..self })
    }

    pub fn base_size(&self) -> Bytes {
        self.base.store_size()
    }

    /// The same with 64-bit lanes for 128-bit ones, which LLVM would put in general registers.
    pub fn with_narrow_lanes(self) -> Self {
        let is_wide = self.base == Unit::int(128).times(1);
        Self { base: if is_wide { Unit::int(64).times(2) } else { self.base }, ..self }
    }

    pub fn array(&self) -> Carrier {
        Carrier::array(self.count.into(), self.base)
    }

    pub fn whole(&self, planner: &Planner<'_>, value: &Value) -> Carrier {
        planner.whole(value, std::iter::repeat_n(self.base, self.count.into()))
    }
}
