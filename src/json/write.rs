//! Writes the JSON description, one definition to a line.

use std::io::{self, Write};

use super::FORMAT_VERSION;
use super::describe::Describer;
use super::list::write_list;
use super::object::object;
use crate::context::{Context, Function, Record, Variable};
use crate::types::{Type, TypeId};

/// Marks a row, and returns whether it had no mark yet.
fn is_first(seen: &mut [bool], index: usize) -> bool {
    !std::mem::replace(&mut seen[index], true)
}

impl Context {
    /// Writes the description of every named record and every external function and variable, with the types that they name.
    pub fn write_json(&self, out: impl Write) -> io::Result<()> {
        let records: Vec<_> = self.records().filter(Record::is_named).collect();
        self.write_description(
            &records,
            &self.functions().collect::<Vec<_>>(),
            &self.variables().collect::<Vec<_>>(),
            out,
        )
    }

    /// Writes the description of some of this context's records and external functions, with the types that they name.
    pub fn write_json_of(&self, records: &[Record<'_>], functions: &[Function<'_>], out: impl Write) -> io::Result<()> {
        self.write_description(records, functions, &[], out)
    }

    fn write_description(
        &self,
        records: &[Record<'_>],
        functions: &[Function<'_>],
        variables: &[Variable<'_>],
        mut out: impl Write,
    ) -> io::Result<()> {
        functions.iter().try_for_each(|each| each.naming_errors(each.check_external())).map_err(io::Error::other)?;
        self.write_head(&mut out)?;
        let mut seen = vec![false; self.types().len() as usize];
        let records = records.iter().map(|record| self.types().canonical(record.ty()));
        let records: Vec<_> = records.filter(|ty| is_first(&mut seen, ty.0 as usize)).collect();
        let members = records.iter().flat_map(|&ty| self.types().members_of(ty)).map(|member| member.ty);
        let bases = records.iter().flat_map(|&ty| self.types().virtual_bases_of(ty)).copied();
        let declared = functions.iter().map(Function::ty).chain(variables.iter().map(Variable::ty));
        let named = self.named_types(members.chain(bases).chain(declared), seen);
        let mut describer = Describer::new(self);
        write_list(&mut out, "records", &records, |line, &ty| object(line, |keys| describer.record(keys, ty)))?;
        write_list(&mut out, "types", &named, |line, &ty| object(line, |keys| describer.named_type(keys, ty)))?;
        write_list(&mut out, "functions", functions, |line, each| object(line, |keys| describer.function(keys, each)))?;
        if !variables.is_empty() {
            write_list(&mut out, "variables", variables, |line, each| {
                object(line, |keys| describer.variable(keys, each))
            })?;
        }
        out.write_all(b"}\n")
    }

    /// Opens the outer object.
    pub(super) fn write_head(&self, out: &mut impl Write) -> io::Result<()> {
        write!(out, "{{\"format_version\":{FORMAT_VERSION},\"target\":\"{}\"", self.target().triple())?;
        write!(out, ",\"compiler\":\"{}\"", self.target().compiler().name())?;
        if let Some(version) = self.target().compiler_version() {
            write!(out, ",\"compiler_version\":{version}")?;
        }
        let (float_abi, vector_unit) = self.target().departures();
        if let Some(float_abi) = float_abi {
            write!(out, ",\"float_abi\":\"{}\"", float_abi.name())?;
        }
        if let Some(unit) = vector_unit {
            write!(out, ",\"vector_unit\":\"{}\"", unit.name())?;
        }
        let cflags = self.target().cflags();
        if !cflags.is_empty() {
            write!(out, ",\"cflags\":\"{cflags}\"")?;
        }
        Ok(())
    }

    /// The typedefs, enums and records that the names of `roots` lead to, apart from those already `seen`.
    fn named_types(&self, roots: impl Iterator<Item = TypeId>, mut seen: Vec<bool>) -> Vec<TypeId> {
        let (types, mut named, mut pending) = (self.types(), Vec::new(), Vec::new());
        let mut typedef_names = vec![false; types.names.len()];
        for root in roots {
            pending.push(root);
            while let Some(ty) = pending.pop() {
                if !is_first(&mut seen, ty.0 as usize) {
                    continue;
                }
                match types.written(ty) {
                    Type::Builtin(_) | Type::BitInt { .. } => {}
                    Type::Typedef(target, _) => {
                        // A record's own typedef is written with it, and so is a plain one of an enum.
                        let own = types
                            .naming(ty)
                            .and_then(|naming| types.record(ty).map_or(types.synonym(naming), |_| naming.typedef));
                        let name = types.typedef_name(ty).filter(|_| own != Some(ty));
                        named.extend(name.filter(|name| is_first(&mut typedef_names, name.index())).map(|_| ty));
                        pending.push(target);
                    }
                    Type::Record(_) | Type::Enum(_) => {
                        named.push(ty);
                        pending.extend(types.virtual_bases_of(ty));
                        pending.extend(types.members_of(ty).iter().rev().map(|member| member.ty));
                    }
                    Type::Function(_) => {
                        pending.extend(
                            types
                                .signature(ty)
                                .into_iter()
                                .flat_map(|f| f.parameters.iter().copied().chain([f.result])),
                        );
                    }
                    Type::Pointer(part, _) | Type::Complex(part) | Type::Atomic(part) | Type::Qualified(part, _) => {
                        pending.push(part)
                    }
                    Type::Vector { element, .. } | Type::Array { element, .. } => pending.push(element),
                }
            }
        }
        named
    }
}
