//! Refines the target that a binary's headers give by what its units say: their compiler, its options, and `long double`.

use super::Dwarf;
use super::index::UnitIndex;
use super::options::Options;
use crate::import::debug::binary::Machine;
use crate::target::{Arch, Target};
use crate::units::Bytes;

/// The value that all have.
fn unanimous<T: PartialEq>(mut values: impl Iterator<Item = T>) -> Option<T> {
    values.next().filter(|first| values.all(|other| other == *first))
}

impl Dwarf {
    pub fn refine_target(&mut self, machine: &mut Machine) {
        let producers = || self.indices.iter().filter_map(|index| index.producer);
        self.usual_producer = producers().next().unwrap_or_default();
        let compiler = unanimous(producers().map(|producer| producer.compiler)).unwrap_or_default();
        let long_double_size = unanimous(self.indices.iter().filter_map(|index| index.long_double_size));
        // The start-up code and libgcc are usually older than the rest.
        let version = self.compiled_units().filter_map(|index| index.producer?.version).max();
        machine.follow(compiler, version, long_double_size);
        for recorded in self.indices.iter().filter_map(|index| index.options.as_ref()) {
            if !self.unit_options.contains_key(recorded) {
                self.unit_options.insert(recorded.clone(), Options::read(recorded, &machine.target));
            }
        }
        self.usual_options = self.indices.iter().find_map(|index| index.options.clone());
        let mut target = machine.target.clone();
        // A library may have a few units for better processors. Only those pass its widest vectors in registers.
        let widest = self.unit_options.values().filter_map(|it| target.clone().with_vector_unit(it.vector_unit?).ok());
        let widest = widest.filter(|it| it.vector_register_size() > target.vector_register_size());
        target = widest.max_by_key(Target::vector_register_size).unwrap_or(target);
        let type_flags = unanimous(self.compiled_units().map(|index| Some(&self.options_in(index)?.type_flags)));
        let flags = type_flags.flatten().into_iter().flatten().copied().chain(self.long_double_flags(machine));
        // Sizes are recorded, so a binary is still read where its target has no such flag.
        machine.target = flags.fold(target, |target, flag| target.clone().with_cflags(flag).unwrap_or(target));
    }

    /// Those that a compiler wrote, without an assembler's.
    pub(super) fn compiled_units(&self) -> impl Iterator<Item = &UnitIndex> {
        self.indices.iter().filter(|index| index.producer.is_some() && (index.has_types || !index.imports.is_empty()))
    }

    /// A type unit or a partial unit names no producer of its own.
    pub(super) fn options_in(&self, index: &UnitIndex) -> Option<&Options> {
        self.unit_options.get(if index.producer.is_some() { &index.options } else { &self.usual_options }.as_ref()?)
    }

    /// The flags that give `long double` what it is in all the units that have one.
    fn long_double_flags(&self, machine: &Machine) -> Vec<&'static str> {
        let is_used = self.indices.iter().any(|index| index.long_double_size.is_some());
        let is_x86 = matches!(machine.target.triple.arch, Arch::X86 | Arch::X86_64);
        let of_unit = |index: &UnitIndex| match (self.options_in(index), index.long_double_size) {
            (Some(options), _) if !options.long_double_flags.is_empty() => options.long_double_flags.clone(),
            (_, Some(Bytes(8))) if machine.target.long_double().size() != Bytes(8) => vec!["-mlong-double-64"],
            // Arithmetic in binary128 needs a type to do it in.
            (_, Some(Bytes(16)))
                if is_x86
                    && index.producer.is_some_and(|producer| {
                        !producer.can_pad_x87 && producer.compiler == machine.target.compiler()
                    })
                    && (machine.target.triple.arch == Arch::X86
                        || (machine.calls_quad_arithmetic && !index.has_float128)) =>
            {
                vec!["-mlong-double-128"]
            }
            _ => Vec::new(),
        };
        let flags = match is_used {
            true => unanimous(self.indices.iter().filter(|index| index.long_double_size.is_some()).map(of_unit)),
            false => unanimous(self.compiled_units().map(of_unit)),
        };
        flags.unwrap_or_default()
    }
}
