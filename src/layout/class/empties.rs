//! Two empty subobjects of one type must not have one address. This keeps track of those that a class has so far.

use std::ops::Range;

use hashbrown::{HashMap, HashSet};

use crate::error::{Result, bail};
use crate::limits;
use crate::types::{Base, Member, Type, TypeId, Types};
use crate::units::Bytes;

/// An object of some type at an offset.
pub(super) type Subobject = (TypeId, Bytes);

pub(super) struct Empties<'a> {
    types: &'a Types,
    /// Each with whether the compiler is sure to remember it.
    taken: HashMap<Subobject, bool>,
    /// They all start before this.
    end: Bytes,
    /// The size of the largest empty part, which is how far one at offset 0 reaches.
    pub largest: Bytes,
    steps: usize,
}

/// No empty class in an object starts this far from it. That can be past its end, in the tail of a base's last field.
fn reach(types: &Types, ty: TypeId) -> Bytes {
    types.size(ty) + types.geometry(types.base_element(ty)).overhang
}

/// How far that is past the end of a class with these parts.
pub(super) fn overhang<'a>(
    types: &Types,
    bases: impl Iterator<Item = &'a Base>,
    fields: &[Member],
    size: Bytes,
) -> Bytes {
    let bases = bases.map(|base| (base.offset, base.ty));
    let parts = bases.chain(fields.iter().map(|field| (field.offset.bytes_down(), field.ty)));
    let holders = parts.filter(|part| types.properties(part.1).holds_empty);
    holders.map(|(offset, ty)| offset + reach(types, ty)).max().unwrap_or_default() - size
}

impl<'a> Empties<'a> {
    pub fn new(types: &'a Types, parts: impl Iterator<Item = TypeId>) -> Self {
        let largest_in = |part| match types.properties(part).is_empty {
            true => types.size(types.base_element(part)),
            false => types.geometry(types.base_element(part)).largest_empty,
        };
        let largest = parts.map(largest_in).max().unwrap_or_default();
        Self { types, taken: HashMap::new(), end: Bytes::ZERO, largest, steps: 0 }
    }

    /// Whether these objects, moved to `offset`, would put an empty class where one of its type is.
    pub fn conflict(&mut self, objects: &[Subobject], offset: Bytes) -> Result<bool> {
        let found = self.find(objects, offset, offset..self.end)?;
        match found.iter().filter_map(|empty| self.taken.get(empty)).max() {
            Some(false) => bail!(
                Unsupported,
                "two empty classes of one type meet in the tail of a `[[no_unique_address]]` field, where GCC's layout \
                 depends on the other classes in the source file"
            ),
            met => Ok(met.is_some()),
        }
    }

    /// Later parts go at offset 0 if they are empty, or else after the data. So what lies between is not kept.
    /// Nor, as with the compilers, is what lies after the data in a part that has no `data_size`.
    pub fn add(&mut self, objects: &[Subobject], offset: Bytes, data_size: Option<Bytes>) -> Result<()> {
        let after_data = data_size.map(|start| start..Bytes(u64::MAX));
        for window in std::iter::once(Bytes::ZERO..self.largest).chain(after_data) {
            for empty in self.find(objects, offset, window)? {
                self.end = self.end.max(empty.1 + Bytes(1));
                self.taken.insert(empty, true);
            }
        }
        Ok(())
    }

    /// Quirk `far_empty_classes_may_be_forgotten`: adds a part that has data, and whose tail is open from `data_size` on.
    pub fn add_forgettable(&mut self, objects: &[Subobject], offset: Bytes, data_size: Bytes) -> Result<()> {
        self.add(objects, offset, None)?;
        for empty in self.find(objects, offset, data_size..Bytes(u64::MAX))? {
            self.end = self.end.max(empty.1 + Bytes(1));
            *self.taken.entry(empty).or_default() |= empty.1 <= self.largest;
        }
        Ok(())
    }

    /// The empty classes that start within `window`.
    fn find(&mut self, objects: &[Subobject], offset: Bytes, window: Range<Bytes>) -> Result<Vec<Subobject>> {
        let types = self.types;
        let mut pending: Vec<_> = objects.iter().map(|&(ty, start)| (ty, offset + start)).collect();
        let (mut found, mut seen) = (Vec::new(), HashSet::new());
        while let Some((ty, start)) = pending.pop() {
            let (properties, class) = (types.properties(ty), types.canonical(types.complete_class(ty)));
            let is_outside = start >= window.end || start + reach(types, class) <= window.start;
            if !properties.holds_empty || is_outside || !seen.insert((ty, start)) {
                continue;
            }
            let before = pending.len();
            if let Type::Array { element, count, .. } = types.get(ty) {
                let stride = types.size(element).max(Bytes(1));
                let indices = (window.start - start - types.geometry(types.base_element(ty)).overhang).0 / stride.0
                    ..count.unwrap_or(0);
                let starts = indices.map(|index| start + stride * index).take_while(|&start| start < window.end);
                pending.extend(starts.take(limits::EMPTY_SUBOBJECTS).map(|start| (element, start)));
            } else {
                found.extend((properties.is_empty && window.contains(&start)).then_some((class, start)));
                pending.extend(types.members_of(ty).iter().map(|it| (it.ty, start + it.offset.bytes_down())));
            }
            self.steps += 1 + pending.len() - before;
            if self.steps > limits::EMPTY_SUBOBJECTS {
                bail!(Limit, "keeping its empty classes apart takes more than {} steps", limits::EMPTY_SUBOBJECTS);
            }
        }
        Ok(found)
    }
}
