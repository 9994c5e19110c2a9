//! A call plan as an LLVM function type with attributes.

use std::fmt;

use super::plan::{CallPlan, Extension, Indirect, IndirectKind, IrConvention, Passing, Piece};
use crate::annotations::Annotations;
use crate::ir_type::IrType;
use crate::target::NEWEST_LLVM;
use crate::types::Types;
use crate::units::Align;

/// What a declaration, a definition and a call all say of a function, for the context's version of LLVM.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct IrSignature {
    /// The calling convention.
    pub convention: IrConvention,
    /// The result, which may be `void`.
    pub result: IrParameter,
    /// Every IR argument, in order.
    pub parameters: Vec<IrParameter>,
    /// How many of them the function type names. The others are a call's arguments for `...`.
    pub fixed_parameters: usize,
    /// The function type ends in `...`.
    pub is_variadic: bool,
    /// WebAssembly must be told that a declaration's `...` only stands for a missing prototype.
    pub(crate) is_marked_no_prototype: bool,
    /// What the target and the symbol add to a declaration, a definition or a call.
    pub(crate) annotations: Annotations,
}

/// An IR argument or result.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct IrParameter {
    /// Its type.
    pub ty: IrType,
    /// Its attributes, which the function and each call must both have.
    pub attributes: Vec<IrAttribute>,
}

/// An attribute of an IR argument or result. It prints as LLVM writes it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IrAttribute {
    /// One without a value, by its name in LLVM: `signext`, `zeroext`, `noext`, `inreg` or `dead_on_return`. From LLVM
    /// 23 on, `LLVMCreateEnumAttribute` needs the value `u64::MAX` for that last one.
    Flag(&'static str),
    /// One with an alignment: `align` or `alignstack`.
    Aligned(&'static str, Align),
    /// One with a type: `sret`, `byval`, `byref` or `inalloca`.
    Typed(&'static str, IrType),
}

impl fmt::Display for IrAttribute {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(name) => f.write_str(name),
            Self::Aligned("align", align) => write!(f, "align {align}"),
            Self::Aligned(name, align) => write!(f, "{name}({align})"),
            Self::Typed(name, ty) => write!(f, "{name}({ty})"),
        }
    }
}

impl fmt::Display for IrParameter {
    /// Prints an argument: the type, then the attributes.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.ty.fmt(f)?;
        self.attributes.iter().try_for_each(|attribute| write!(f, " {attribute}"))
    }
}

impl IrParameter {
    fn new(ty: IrType, in_register: bool) -> Self {
        Self { ty, attributes: in_register.then_some(IrAttribute::Flag("inreg")).into_iter().collect() }
    }

    fn of_piece(llvm_version: u32, piece: &Piece) -> Self {
        let mut parameter = Self::new(piece.llvm_type(), piece.in_register);
        let is_known = |&extension: &Extension| extension != Extension::Undefined || llvm_version >= 20;
        parameter.attributes.extend(piece.extension.filter(is_known).map(|known| IrAttribute::Flag(known.keyword())));
        parameter.attributes.extend(piece.stack_align.map(|align| IrAttribute::Aligned("alignstack", align)));
        parameter
    }

    fn of_pointer(llvm_version: u32, indirect: Indirect, pointees: &mut impl Iterator<Item = (IrType, Align)>) -> Self {
        let mut parameter = Self::new(IrType::Pointer(indirect.address_space), indirect.in_register);
        let mut with_type = |name| {
            let (pointee, align) = pointees.next().expect("each `sret` and `byval` has its type");
            [IrAttribute::Typed(name, pointee), IrAttribute::Aligned("align", align)]
        };
        match indirect.kind {
            IndirectKind::Result => parameter.attributes.extend(with_type("sret")),
            IndirectKind::ByValue => parameter.attributes.extend(with_type("byval")),
            IndirectKind::Copy if indirect.is_by_reference => parameter.attributes.extend(with_type("byref")),
            IndirectKind::Copy => {
                // It is only a hint, and its form has changed before, so an LLVM that is not tested does without.
                let is_known = (21..=NEWEST_LLVM).contains(&llvm_version);
                parameter.attributes.extend(is_known.then_some(IrAttribute::Flag("dead_on_return")));
                let (_, align) = pointees.next().expect("each copy has its alignment");
                parameter.attributes.extend((llvm_version >= 23).then_some(IrAttribute::Aligned("align", align)));
            }
            IndirectKind::Object | IndirectKind::InAlloca => {}
        }
        parameter
    }
}

/// The type and the alignment for each `sret`, `byval` and copy of a plan, in order.
fn pointees(types: &Types, plan: &CallPlan) -> impl Iterator<Item = (IrType, Align)> {
    [&plan.result].into_iter().chain(plan.arguments()).filter_map(|value| match value.passing {
        _ if value.memory_offset().is_some() => None,
        // LLVM takes this alignment as a promise about the caller's memory.
        Passing::Indirect(Indirect { kind: IndirectKind::Result, align, .. }) => {
            Some((IrType::in_memory(types, value.ty), types.trusted_align(value.ty, align)))
        }
        // A convention may ask more of a copy than its type does, but clang's callers do not give that.
        Passing::Indirect(Indirect { kind: IndirectKind::Copy, align, .. }) => {
            let own = types.known_layout(types.canonical(value.ty)).align;
            Some((IrType::in_memory(types, value.ty), types.trusted_align(value.ty, align.min(own))))
        }
        Passing::Indirect(Indirect { kind: IndirectKind::ByValue, align, .. }) => {
            Some(match IrType::in_memory(types, value.ty) {
                // LLVM looks at a wide scalar's type even behind `byval`, and then misplaces it or crashes.
                IrType::Int(_) | IrType::Float(_) => (IrType::bytes(value.layout.size), align),
                ty => (ty, align),
            })
        }
        _ => None,
    })
}

/// What a plan's signature needs of its context, for a plan that outlives the context and may never be asked for one.
#[cfg(feature = "capi")]
pub(crate) struct LazySignature {
    llvm_version: u32,
    pointees: Vec<(IrType, Align)>,
    annotations: Annotations,
    built: once_cell::race::OnceBox<IrSignature>,
}

#[cfg(feature = "capi")]
impl LazySignature {
    pub fn new(types: &Types, annotations: &Annotations, plan: &CallPlan) -> Self {
        let (llvm_version, pointees) = (types.target.llvm_version(), pointees(types, plan).collect());
        Self { llvm_version, pointees, annotations: annotations.clone(), built: Default::default() }
    }

    /// `plan` is the one that it was made for.
    pub fn get(&self, plan: &CallPlan) -> &IrSignature {
        self.built.get_or_init(|| {
            let built = IrSignature::build(self.llvm_version, plan, self.pointees.iter().cloned());
            Box::new(IrSignature { annotations: self.annotations.clone(), ..built })
        })
    }
}

impl IrSignature {
    /// Every attribute with its position, as LLVM-C counts: 0 for the result, and from 1 for the arguments.
    pub fn attributes(&self) -> impl Iterator<Item = (usize, &IrAttribute)> {
        let positions = [&self.result].into_iter().chain(&self.parameters).enumerate();
        positions.flat_map(|(position, parameter)| parameter.attributes.iter().map(move |each| (position, each)))
    }

    /// `void (ptr, ...)`, with `count` pointers.
    pub(crate) fn over_pointers(count: usize) -> Self {
        let [result, pointer] = [IrType::Void, IrType::POINTER].map(|ty| IrParameter::new(ty, false));
        let (convention, parameters) = (IrConvention::C, vec![pointer; count]);
        Self {
            convention,
            result,
            parameters,
            fixed_parameters: count,
            is_variadic: false,
            is_marked_no_prototype: false,
            annotations: Annotations::default(),
        }
    }

    pub(crate) fn new(types: &Types, plan: &CallPlan) -> Self {
        Self::build(types.target.llvm_version(), plan, pointees(types, plan))
    }

    fn build(llvm_version: u32, plan: &CallPlan, mut pointees: impl Iterator<Item = (IrType, Align)>) -> Self {
        let (mut parameters, mut address) = (Vec::new(), None);
        let result = match &plan.result.passing {
            _ if plan.result.memory_offset().is_some() => IrParameter::new(IrType::POINTER, false),
            Passing::Direct(pieces) if pieces.len() == 1 => IrParameter::of_piece(llvm_version, &pieces[0]),
            Passing::Direct(pieces) => {
                let elements = pieces.iter().map(Piece::llvm_type).collect();
                IrParameter::new(
                    IrType::Struct { is_packed: pieces.iter().any(|piece| piece.is_packed), elements },
                    pieces[0].in_register,
                )
            }
            Passing::Indirect(indirect) => {
                address = Some(IrParameter::of_pointer(llvm_version, *indirect, &mut pointees));
                IrParameter::new(IrType::Void, false)
            }
            Passing::Ignore => IrParameter::new(IrType::Void, false),
        };
        let mut fixed_parameters = 0;
        for (index, argument) in plan.arguments.iter().enumerate() {
            if let Some(padding) = argument.padding {
                let filler = IrParameter::new(IrType::Int(padding.bits.into()), padding.in_register);
                parameters.extend(std::iter::repeat_n(filler, padding.count.into()));
            }
            parameters.extend(argument.pieces().iter().map(|piece| IrParameter::of_piece(llvm_version, piece)));
            if let Passing::Indirect(indirect @ Indirect { memory_offset: None, .. }) = argument.passing {
                parameters.push(IrParameter::of_pointer(llvm_version, indirect, &mut pointees));
            }
            if index < plan.fixed_arguments {
                fixed_parameters = parameters.len();
            }
        }
        if let Some(address) = address {
            parameters.insert(plan.result.first_ir_argument as usize, address);
            fixed_parameters += 1;
        }
        if let Some(memory) = plan.argument_memory() {
            let attributes = vec![IrAttribute::Typed("inalloca", memory.llvm_type.clone())];
            parameters.push(IrParameter { ty: IrType::POINTER, attributes });
            fixed_parameters += 1;
        }
        Self {
            convention: plan.convention,
            result,
            parameters,
            fixed_parameters,
            is_variadic: plan.is_variadic,
            is_marked_no_prototype: false,
            annotations: Annotations::default(),
        }
    }
}
