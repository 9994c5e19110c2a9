//! A whole module of textual IR.

use std::fmt;

use hashbrown::HashSet;

use crate::context::Context;
use crate::error::Result;
use crate::types::{Type, TypeId};

/// A module of LLVM IR for a context's target. It prints as text.
#[derive(Debug)]
pub struct Module<'a> {
    context: &'a Context,
    /// The records whose LLVM types the module defines.
    records: HashSet<TypeId>,
}

impl<'a> Module<'a> {
    /// A module with only the triple and the data layout.
    pub fn new(context: &'a Context) -> Self {
        Self { context, records: HashSet::new() }
    }

    /// Defines the LLVM type of every record that a value of type `ty` holds.
    pub fn add_type(&mut self, ty: TypeId) -> Result<()> {
        let types = &self.context.types;
        self.context.layout(ty)?;
        let mut pending = vec![ty];
        while let Some(ty) = pending.pop() {
            match types.get(ty) {
                Type::Array { element: part, .. } | Type::Atomic(part) => pending.push(part),
                Type::Record(_) if self.records.insert(types.canonical(ty)) => {
                    pending.extend(types.members_of(ty).iter().map(|member| member.ty));
                }
                _ => {}
            }
        }
        Ok(())
    }
}

impl fmt::Display for Module<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (context, target) = (self.context, self.context.target());
        writeln!(f, "target datalayout = \"{}\"\ntarget triple = \"{}\"\n", target.data_layout(), target.triple())?;
        for record in context.records().filter(|record| self.records.contains(&context.types.canonical(record.ty()))) {
            writeln!(f, "{} = type {}", record.llvm_name(), record.llvm_body())?;
        }
        Ok(())
    }
}
