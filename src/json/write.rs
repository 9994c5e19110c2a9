//! Writes the JSON description, one definition to a line.

use std::io::{self, Write};

use super::FORMAT_VERSION;
use super::describe::{Describer, is_first};
use super::list::write_list;
use super::object::object;
use crate::context::{Context, Function, Record, Variable};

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
        let records = records.iter().map(|record| self.types().complete_class(self.types().canonical(record.ty())));
        let records: Vec<_> = records.filter(|ty| is_first(&mut seen, ty.0 as usize)).collect();
        let declared = functions.iter().map(Function::ty).chain(variables.iter().map(Variable::ty));
        let mut describer = Describer::new(self);
        let named = describer.named_types(&records, &[], declared.collect());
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
        write!(out, "{{\"format_version\":{FORMAT_VERSION},\"target\":\"{}\"", self.target().name())?;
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
}
