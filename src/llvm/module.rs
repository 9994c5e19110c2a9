//! A whole module of textual IR.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Write};

use hashbrown::HashSet;

use super::text::separated;
use super::{Emitter, Instruction, Listing, Metadata, NodeId, Op, ValueId};
use crate::context::Context;
use crate::error::{Result, bail};
use crate::ir_type::{IrName, IrType};
use crate::lower::{IrAttribute, IrConvention, IrParameter, IrSignature};
use crate::types::{Type, TypeId};

/// The number of the first flag's metadata node. A frontend that adds text to a module keeps its own numbers.
const FIRST_FLAG: u32 = 1_000_000_000;

/// That of the compile unit, which is followed by its file and its flags.
const UNIT: u32 = FIRST_FLAG + 100;
/// That of the first node about a type.
const FIRST_TYPE_NODE: u32 = FIRST_FLAG + 1000;

/// A module of LLVM IR for a context's target. It prints as text.
#[derive(Debug)]
pub struct Module<'a> {
    pub(super) context: &'a Context,
    /// The records whose LLVM types the module defines.
    records: HashSet<TypeId>,
    /// The bodies of its other named types.
    named: BTreeMap<String, IrType>,
    pub(super) symbols: HashSet<String>,
    /// Its globals and functions.
    pub(super) body: String,
    intrinsics: BTreeSet<String>,
    pub(super) metadata: Metadata,
    /// The types that its debug information keeps.
    retained: Vec<NodeId>,
    pub(super) has_tbaa: bool,
}

impl<'a> Module<'a> {
    /// A module with only the triple, the data layout and the flags that the target needs.
    pub fn new(context: &'a Context) -> Self {
        let (records, symbols, body) = (HashSet::new(), HashSet::new(), String::new());
        let (named, intrinsics, retained) = Default::default();
        let metadata = Metadata::new(FIRST_TYPE_NODE).expect("the number leaves room");
        Self { context, records, named, symbols, body, intrinsics, metadata, retained, has_tbaa: false }
    }

    /// Gives the accessors that are added from now on `!tbaa`, as [`Metadata::tbaa_tag`] describes it.
    pub fn with_tbaa(self) -> Self {
        Self { has_tbaa: true, ..self }
    }

    /// Describes a type in a compile unit of the module's own, so that its object file has DWARF for it.
    pub fn add_debug_type(&mut self, ty: TypeId) -> Result<()> {
        self.metadata.debug_type(self.context, ty).map(|node| self.retained.extend(node))
    }

    fn write_unit(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([file, dwarf, version], retained) = ([1, 2, 3].map(|it| UNIT + it), separated(self.retained.iter()));
        writeln!(f, "\n!llvm.dbg.cu = !{{!{UNIT}}}\n!llvm.module.flags = !{{!{dwarf}, !{version}}}")?;
        write!(f, "!{UNIT} = distinct !DICompileUnit(language: DW_LANG_C11, file: !{file}, producer: \"abilayout\"")?;
        writeln!(f, ", emissionKind: FullDebug, retainedTypes: !{{{retained}}})")?;
        writeln!(f, "!{file} = !DIFile(filename: \"types\", directory: \"\")")?;
        writeln!(f, "!{dwarf} = !{{i32 7, !\"Dwarf Version\", i32 5}}")?;
        writeln!(f, "!{version} = !{{i32 2, !\"Debug Info Version\", i32 3}}")
    }

    /// Defines the LLVM type of every record that a value of type `ty` holds.
    pub fn add_type(&mut self, ty: TypeId) -> Result<()> {
        self.context.layout(ty).map(|_| self.add_records(ty))
    }

    /// Declares a function, unless the module has that symbol already.
    pub fn declare(&mut self, symbol: &str, signature: &IrSignature) {
        self.declare_with(symbol, signature, "");
    }

    /// Declares a function that the module calls. It has the target's attributes too: `llc` holds even a declaration's
    /// features against RISC-V's `target-abi`, and warns.
    pub(super) fn declare_callee(&mut self, symbol: &str, signature: &IrSignature) {
        self.declare_with(symbol, signature, &self.context.annotations().target_text());
    }

    fn declare_with(&mut self, symbol: &str, signature: &IrSignature, attributes: &str) {
        if self.symbols.insert(symbol.to_owned()) {
            self.add_signature(signature);
            let _ = writeln!(self.body, "{}{attributes}", self.annotated(signature).declaration(symbol));
        }
    }

    /// Defines a function. `body` is given its IR arguments, and must end every block. `attributes` are the function's,
    /// as IR writes them, and follow those that the target needs.
    pub fn define(
        &mut self,
        symbol: &str,
        signature: &IrSignature,
        attributes: &str,
        body: impl FnOnce(&mut Emitter<'_, Listing>, &[ValueId]) -> Result<()>,
    ) -> Result<()> {
        let mut listing = Listing::new("t");
        let parameters = signature.parameters[..signature.fixed_parameters].iter().enumerate();
        let arguments: Vec<_> =
            parameters.map(|(index, parameter)| listing.input(parameter.ty.clone(), &format!("%a{index}"))).collect();
        body(&mut Emitter::new(self.context, &mut listing), &arguments)?;
        self.claim(symbol, &listing)?;
        self.add_signature(signature);
        let head = self.annotated(signature).definition_head(symbol);
        let (allocas, instructions) = (listing.text(listing.allocas()), listing.text(listing.instructions()));
        let _ =
            writeln!(self.body, "\ndefine {} {{\n{allocas}{instructions}}}", format!("{head} {attributes}").trim_end());
        Ok(())
    }

    /// Defines a global of type `ty`, with [`Context::variable_align`]'s alignment. `initializer` makes its constant.
    pub fn define_global(
        &mut self,
        symbol: &str,
        ty: TypeId,
        initializer: impl FnOnce(&mut Emitter<'_, Listing>) -> Result<ValueId>,
    ) -> Result<()> {
        let (mut listing, align) = (Listing::new("t"), self.context.variable_align(ty)?);
        let value = initializer(&mut Emitter::new(self.context, &mut listing))?;
        self.claim(symbol, &listing)?;
        let kind = super::variables::global_kind(self.context, ty);
        let _ = writeln!(self.body, "@{} = {kind} {}, align {align}", IrName(symbol), listing.typed(value));
        Ok(())
    }

    /// A signature may have been made without a context.
    fn annotated(&self, signature: &IrSignature) -> IrSignature {
        IrSignature { annotations: self.context.annotations().clone(), ..signature.clone() }
    }

    /// Takes a symbol for a definition, and adds the types and the intrinsics that its listing uses.
    fn claim(&mut self, symbol: &str, listing: &Listing) -> Result<()> {
        if !self.symbols.insert(symbol.to_owned()) {
            bail!(Invalid, "the module already has a symbol `{symbol}`");
        }
        listing.values().for_each(|value| self.add_ir_type(listing.type_of(value)));
        for instruction in listing.allocas().iter().chain(listing.instructions()) {
            match instruction {
                Instruction::Op(_, Op::Alloca { ty, .. } | Op::AllocaIn { ty, .. }) => self.add_ir_type(ty),
                Instruction::Op(_, Op::Call { signature, .. } | Op::Invoke { signature, .. }) => {
                    self.add_signature(signature)
                }
                _ => {}
            }
        }
        self.intrinsics.extend(listing.intrinsics());
        Ok(())
    }

    pub(crate) fn add_signature(&mut self, signature: &IrSignature) {
        for parameter in signature.parameters.iter().chain([&signature.result]) {
            self.add_ir_type(&parameter.ty);
            for attribute in &parameter.attributes {
                if let IrAttribute::Typed(_, ty) = attribute {
                    self.add_ir_type(ty);
                }
            }
        }
    }

    pub(crate) fn type_definitions(&self) -> impl fmt::Display {
        fmt::from_fn(|f| {
            let context = self.context;
            for record in
                context.llvm_records().filter(|record| self.records.contains(&context.types().canonical(record.ty())))
            {
                writeln!(f, "{} = type {}", record.llvm_name(), record.llvm_body())?;
            }
            self.named.iter().try_for_each(|(name, body)| writeln!(f, "%{} = type {body}", IrName(name)))
        })
    }

    pub(super) fn add_ir_type(&mut self, ty: &IrType) {
        let mut pending = smallvec::SmallVec::<[_; 8]>::from_slice(&[ty]);
        while let Some(ty) = pending.pop() {
            match ty {
                IrType::Array(_, element) => pending.push(element),
                IrType::Struct { elements, .. } => pending.extend(elements),
                IrType::Record { ty, .. } => self.add_records(*ty),
                IrType::Named { name, body } if !self.named.contains_key(name) => {
                    self.named.insert(name.clone(), (**body).clone());
                    pending.push(body);
                }
                _ => {}
            }
        }
    }

    fn add_records(&mut self, ty: TypeId) {
        let (types, mut pending) = (self.context.types(), vec![ty]);
        while let Some(ty) = pending.pop() {
            match types.get(ty) {
                Type::Array { element: part, .. } | Type::Atomic(part) => pending.push(part),
                Type::Record(_) if self.records.insert(types.canonical(ty)) => {
                    pending.extend(types.members_of(ty).iter().map(|member| member.ty));
                    pending.push(types.as_base(ty));
                }
                _ => {}
            }
        }
    }
}

impl IrSignature {
    /// A signature without attributes, for a function that only other IR calls.
    pub fn plain(result: IrType, parameters: impl IntoIterator<Item = IrType>) -> Self {
        let plain = |ty| IrParameter { ty, attributes: Vec::new() };
        let (result, parameters): (_, Vec<_>) = (plain(result), parameters.into_iter().map(plain).collect());
        Self {
            convention: IrConvention::C,
            result,
            fixed_parameters: parameters.len(),
            parameters,
            is_variadic: false,
            is_marked_no_prototype: false,
            annotations: Default::default(),
        }
    }
}

impl fmt::Display for Module<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let target = self.context.target();
        writeln!(f, "target datalayout = \"{}\"\ntarget triple = \"{}\"\n", target.data_layout(), target.triple())?;
        for (flag, number) in target.llvm_module_flags().iter().zip(FIRST_FLAG..) {
            writeln!(f, "!llvm.module.flags = !{{!{number}}}\n!{number} = {flag}\n")?;
        }
        self.type_definitions().fmt(f)?;
        if !self.body.is_empty() {
            writeln!(f, "\n{}", self.body.trim())?;
        }
        self.intrinsics.iter().try_for_each(|declaration| write!(f, "\n{declaration}\n"))?;
        if !self.retained.is_empty() {
            self.write_unit(f)?;
        }
        self.metadata.fmt(f)
    }
}
