//! From a naive signature to its C meaning, and on to its plan.

use std::rc::Rc;

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::shapes::Shapes;
use crate::context::{Context, Record};
use crate::error::{Result, bail};
use crate::ir_type::IrType;
use crate::limits;
use crate::llvm::native::{Api, RESULT, Site, TypeKind};
use crate::llvm::{TypeRef, ValueRef};
use crate::lower::{CallPlan, IrSignature, Passing, VaArgPlan, ValuePlan};
use crate::types::{Builtin, Convention, FieldSpec, RecordKind, RecordSpec, Signature, TypeId};
use crate::units::Bits;

/// The attributes by which a frontend says for itself where an argument goes.
const PLACEMENTS: [&str; 11] = [
    "byval",
    "byref",
    "sret",
    "inreg",
    "inalloca",
    "preallocated",
    "alignstack",
    "nest",
    "swiftself",
    "swiftasync",
    "swifterror",
];

/// `fastcc`, `coldcc`, `ghccc`, `cc 11` and `tailcc`: no C compiler is on the other side of these.
const LLVMS_OWN_CONVENTIONS: [u32; 5] = [8, 9, 10, 11, 18];

/// The scalars in a literal struct, each of which is moved by itself.
const LITERAL_SCALARS: u64 = 1 << 16;

/// A result or an argument of a naive signature.
#[derive(Debug)]
pub(super) struct Naive {
    pub ty: TypeRef,
    /// It travels as the IR value that it is, so only its attributes may change.
    pub is_kept: bool,
}

/// What becomes of every function or call with one naive signature.
#[derive(Debug)]
pub(super) struct Lowering {
    pub plan: CallPlan,
    pub signature: IrSignature,
    pub result: Naive,
    pub arguments: Vec<Naive>,
}

impl Lowering {
    /// Whether the function type stays as it is.
    pub fn keeps_type(&self) -> bool {
        self.result.is_kept
            && self.arguments.iter().all(|argument| argument.is_kept)
            && self.arguments.len() == self.signature.parameters.len()
    }

    /// Whether something that was a value is now in memory that the callee reaches through an argument.
    pub fn adds_pointers(&self) -> bool {
        self.plan.arguments.iter().chain([&self.plan.result]).any(|it| matches!(it.passing, Passing::Indirect(_)))
    }
}

/// A type, and whether `signext` or `zeroext` says that it is signed.
type Typed = (TypeRef, Option<bool>);

/// The function type, the convention, and the result followed by the arguments.
type Key = (TypeRef, u32, SmallVec<[Typed; 8]>);

pub(super) struct Lowerer<'a, 'c> {
    api: &'a Api,
    pub context: &'c mut Context,
    pub shapes: Shapes<'a>,
    /// The kinds of `zeroext` and `signext`.
    extensions: [u32; 2],
    placements: [u32; PLACEMENTS.len()],
    /// How many records the context had before any was made for a literal struct.
    described: usize,
    c_types: HashMap<Typed, TypeId>,
    lowerings: HashMap<Key, Option<Rc<Lowering>>>,
    va_args: HashMap<(TypeRef, u32), Rc<VaArgPlan>>,
}

fn c_convention(number: u32) -> Option<Convention> {
    Some(match number {
        0 => Convention::C,
        14 => Convention::PreserveMost,
        15 => Convention::PreserveAll,
        21 => Convention::PreserveNone,
        64 => Convention::Stdcall,
        65 => Convention::Fastcall,
        67 => Convention::Aapcs,
        68 => Convention::AapcsVfp,
        70 => Convention::Thiscall,
        78 => Convention::SystemV,
        79 => Convention::Microsoft,
        80 => Convention::Vectorcall,
        _ => return None,
    })
}

fn position(index: usize) -> String {
    if index == 0 { "the result".into() } else { format!("argument {index}") }
}

impl<'a, 'c> Lowerer<'a, 'c> {
    pub fn new(api: &'a Api, context: &'c mut Context, shapes: Shapes<'a>) -> Self {
        let kind = |name| api.attribute_kind(name);
        let (extensions, placements) = (["zeroext", "signext"].map(kind), PLACEMENTS.map(kind));
        let (c_types, lowerings, va_args) = Default::default();
        let described = context.records().len();
        Self { api, described, context, shapes, extensions, placements, c_types, lowerings, va_args }
    }

    /// What becomes of a function or a call, or `None` if it is to be left alone. A direct call takes the attributes
    /// that it lacks from `callee`.
    pub fn lower(&mut self, site: Site, callee: Option<ValueRef>) -> Result<Option<Rc<Lowering>>> {
        let (api, ty, convention) = (self.api, self.api.function_type(site), self.api.convention(site));
        let types = [api.GetReturnType(ty)].into_iter().chain(api.arguments(site).into_iter().map(|it| api.TypeOf(it)));
        let (mut values, mut placement) = (SmallVec::<[Typed; 8]>::new(), None);
        for (ty, index) in types.zip(RESULT..) {
            self.shapes.learn(self.context, ty)?;
            let mut is_signed = None;
            let sources = callee.map(Site::Function).into_iter().chain([site]);
            for kind in sources.flat_map(|source| api.attributes(source, index)).filter_map(|it| api.kind_of(it)) {
                is_signed = self.extensions.iter().position(|&it| it == kind).map(|at| at == 1).or(is_signed);
                placement = self.placements.iter().position(|&it| it == kind).or(placement);
            }
            values.push((ty, is_signed));
        }
        if LLVMS_OWN_CONVENTIONS.contains(&convention) {
            return Ok(None);
        }
        if let Some(placement) = placement {
            return self.pass_over(&values, &format!("the attribute `{}`", PLACEMENTS[placement]));
        }
        let key = (ty, convention, values);
        if let Some(known) = self.lowerings.get(&key) {
            return Ok(known.clone());
        }
        let lowering = self.plan(&key)?;
        Ok(self.lowerings.entry(key).or_insert(lowering).clone())
    }

    /// The plan for a `va_arg` in a function with LLVM's convention of this number.
    pub fn va_arg(&mut self, ty: TypeRef, convention: u32) -> Result<Rc<VaArgPlan>> {
        if let Some(known) = self.va_args.get(&(ty, convention)) {
            return Ok(known.clone());
        }
        self.shapes.learn(self.context, ty)?;
        // Whatever the sign, a promoted integer is cut back to its own bits.
        let c_type = self.c_type((ty, Some(true)))?;
        let plan = self.context.va_arg_plan(c_type, c_convention(convention).unwrap_or_default())?;
        Ok(self.va_args.entry((ty, convention)).or_insert(Rc::new(plan)).clone())
    }

    /// A signature with something that C lacks is the frontend's own business, unless an aggregate needs lowering.
    fn pass_over(&self, values: &[Typed], obstacle: &str) -> Result<Option<Rc<Lowering>>> {
        match values.iter().find(|value| self.api.is_aggregate(value.0)) {
            Some(value) => {
                bail!(Unsupported, "`{}` cannot be lowered in a signature with {obstacle}", self.api.spelling(value.0))
            }
            None => Ok(None),
        }
    }

    fn plan(&mut self, (ty, number, values): &Key) -> Result<Option<Rc<Lowering>>> {
        let (api, other_convention) = (self.api, format!("the calling convention `cc {number}`"));
        let Some(convention) = c_convention(*number).filter(|&it| self.context.has_convention(it)) else {
            return self.pass_over(values, &other_convention);
        };
        if let Some(value) = values.iter().find(|value| api.kind(value.0) == TypeKind::Other) {
            return self.pass_over(values, &format!("the type `{}`", api.spelling(value.0)));
        }
        let c_types = values.iter().enumerate().map(|(at, &it)| self.c_type(it).map_err(|e| e.within(position(at))));
        let c_types = c_types.collect::<Result<Vec<_>>>()?;
        let (parameters, extra) = c_types[1..].split_at(api.CountParamTypes(*ty) as usize);
        let is_variadic = api.IsFunctionVarArg(*ty) != 0;
        let signature = Signature { is_variadic, convention, ..Signature::new(c_types[0], parameters) };
        let plan = self.context.variadic_call_plan(signature, extra)?;

        let mut signature = self.context.llvm_signature(&plan);
        let mut naive = |index: usize, plan: &ValuePlan| {
            let ty = values[index].0;
            let is_kept = match (api.kind(ty), plan.pieces()) {
                (TypeKind::Void, _) => true,
                (TypeKind::Pointer, [piece]) if piece.llvm_type() == IrType::POINTER => {
                    let first = plan.first_ir_argument as usize;
                    let parameter = if index == 0 { &mut signature.result } else { &mut signature.parameters[first] };
                    parameter.ty = IrType::Pointer(api.GetPointerAddressSpace(ty));
                    true
                }
                (_, [piece]) => !api.is_aggregate(ty) && self.shapes.is_same(&piece.llvm_type(), ty),
                _ => false,
            };
            Naive { ty, is_kept }
        };
        let result = naive(0, &plan.result);
        let arguments = plan.arguments.iter().enumerate().map(|(number, plan)| naive(number + 1, plan)).collect();
        Ok(Some(Rc::new(Lowering { plan, signature, result, arguments })))
    }

    fn c_type(&mut self, typed: Typed) -> Result<TypeId> {
        if let Some(&known) = self.c_types.get(&typed) {
            return Ok(known);
        }
        let (api, (ty, is_signed)) = (self.api, typed);
        let c_type = match api.kind(ty) {
            TypeKind::Void => Builtin::Void.id(),
            TypeKind::Integer => self.integer(api.GetIntTypeWidth(ty), is_signed)?,
            TypeKind::Pointer => self.context.pointer(Builtin::Void.id())?,
            TypeKind::Vector if api.kind(api.GetElementType(ty)) != TypeKind::Pointer => {
                let lane = self.c_type((api.GetElementType(ty), Some(true)))?;
                self.context.vector(lane, api.GetVectorSize(ty))?
            }
            TypeKind::Float(format) if let Some(float) = self.float(format) => float,
            _ if let Some(meaning) = self.shapes.get(ty).and_then(|shape| shape.meaning) => {
                if self.context.is_pinned(meaning) {
                    bail!(Unsupported, "`{}` cannot be copied, so it cannot be a value", api.spelling(ty));
                }
                meaning
            }
            _ if let Some(part) = self.shapes.complex_part(ty) => {
                let part = self.c_type((part, None))?;
                self.context.complex(part)?
            }
            TypeKind::Struct if api.struct_name(ty).is_none() => self.literal_struct(ty)?,
            TypeKind::Struct | TypeKind::Array => bail!(
                NotFound,
                "`{}` is not a record or a complex type of the context: describe it there, or use `fastcc`",
                api.spelling(ty)
            ),
            _ => bail!(Unsupported, "C has no type for `{}` on {}", api.spelling(ty), self.context.target().triple()),
        };
        Ok(*self.c_types.entry(typed).or_insert(c_type))
    }

    /// The C struct of a literal struct's members.
    fn literal_struct(&mut self, ty: TypeRef) -> Result<TypeId> {
        let (api, packed) = (self.api, self.api.IsPackedStruct(ty) != 0);
        let Some(shape) = self.shapes.get(ty) else { bail!(Unsupported, "`{}` has no size", api.spelling(ty)) };
        if shape.scalars > LITERAL_SCALARS || shape.depth > limits::NESTING.into() {
            bail!(
                Limit,
                "a literal struct has over {LITERAL_SCALARS} scalars or nests too deeply: describe it as a record"
            );
        }
        // A record whose name is taken has such a type, and is not the packed struct of those elements.
        let is_twin = |it: &Record<'_>| it.layout().size == shape.size && self.shapes.is_same(&it.llvm_body(), ty);
        if let Some(twin) = packed.then(|| self.context.records().take(self.described).find(is_twin)).flatten() {
            bail!(Ambiguous, "`{}` may stand for `{}`: give it a name", api.spelling(ty), twin.name());
        }
        let members = api.elements(ty).map(|element| self.member(element)).collect::<Result<Vec<_>>>()?;
        let names: Vec<_> = (0..members.len()).map(|index| format!("m{index}")).collect();
        let fields: Vec<_> = names.iter().zip(members).map(|(name, ty)| FieldSpec::new(name, ty)).collect();
        let record = self.context.declare_record(RecordKind::Struct, Some("literal"))?;
        self.context.define_record(record, &RecordSpec { packed, ..RecordSpec::default() }, &fields).map(|()| record)
    }

    /// The C type of a literal struct's element. No convention asks for a member's sign.
    fn member(&mut self, ty: TypeRef) -> Result<TypeId> {
        let api = self.api;
        match api.kind(ty) {
            TypeKind::Array => {
                let element = self.member(api.GetElementType(ty))?;
                self.context.array(element, Some(self.shapes.length(ty)))
            }
            TypeKind::Pointer if self.shapes.size(ty) != self.context.target().pointer_size() => {
                bail!(Unsupported, "`{}` does not have the size of C's pointers", api.spelling(ty))
            }
            _ => self.c_type((ty, Some(true))),
        }
    }

    fn integer(&mut self, bits: u32, is_signed: Option<bool>) -> Result<TypeId> {
        let is_signed = match (bits, is_signed) {
            (1, _) => return Ok(Builtin::Bool.id()),
            (..32, None) => bail!(Invalid, "`i{bits}` needs `signext` or `zeroext`, to say whether it is signed"),
            _ => is_signed.unwrap_or(true),
        };
        let width = Bits(bits.into());
        self.context.integer(width, is_signed).or_else(|_| self.context.bit_int(width, is_signed))
    }

    fn float(&self, format: crate::target::FloatFormat) -> Option<TypeId> {
        use Builtin::*;
        let floats = [Float, Double, LongDouble, Float128, Float16, BFloat16, Fp16].into_iter();
        floats
            .filter_map(|it| self.context.builtin(it).ok())
            .find(|&it| self.context.types().float_format(it) == Some(format))
    }
}
