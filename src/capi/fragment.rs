//! Fragments: what the emitters fill, and their text.

use libc::c_char;

use super::boundary::*;
use super::context::{abl_context, reading};
use super::error::{abl_error, abl_status};
use super::record::ABL_INDEX_NONE;
use super::text::abl_text;
use crate::error::{Result, bail};
use crate::llvm::{Address, Called, Emitter, Listing, ValueId};
use crate::{Align, Context, IrType, TypeId};

/// Instructions and constants that the `abl_emit_` functions append to, over values that the caller names. Print them
/// with `abl_fragment_write`, or walk them with `abl_fragment_get_operation`.
pub struct abl_fragment {
    pub(super) listing: Listing,
    handed: Handed<ValueId>,
}

/// What the last emitter hands back.
pub(super) enum Handed<V> {
    Accesses(Vec<V>),
    Call(Called<V>),
}

impl<V: Copy> Handed<V> {
    pub fn instructions(&self) -> &[V] {
        match self {
            Self::Accesses(accesses) => accesses,
            Self::Call(called) => std::slice::from_ref(&called.instruction),
        }
    }

    /// The call, and the index at which it takes the attributes of a position.
    pub fn attribute_place(&self, position: u32) -> Result<(V, u32)> {
        match self {
            Self::Call(called) => Ok((called.instruction, called.attribute_index(position)?)),
            Self::Accesses(_) => bail!(Invalid, "the last thing that was built is not a call"),
        }
    }
}

/// The position of a call's own attributes. That of its result is 0, and those of its C arguments are from 1.
pub const ABL_CALL_POSITION_FUNCTION: u32 = 4294967295;
const _: () = assert!(ABL_CALL_POSITION_FUNCTION == u32::MAX, "`Called::attribute_index` takes it as it is");

/// A value of a fragment: an input, a constant or an instruction's result. They are numbered from 0.
pub type abl_operand = u32;

/// The instructions, and the labels of any blocks that they add. They go where the caller is; if there are labels, the
/// caller goes on in the last block.
pub const ABL_SECTION_BODY: u32 = 0;
/// The `alloca`s, which belong in the function's entry block.
pub const ABL_SECTION_ALLOCAS: u32 = 1;
/// The `declare` lines of the intrinsics that the body calls. A module must have each line once.
pub const ABL_SECTION_INTRINSICS: u32 = 2;

/// Memory that an emitter reads or writes.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct abl_address {
    pub struct_size: u64,
    /// The alignment that the pointer is known to have. 0 means that of the object's type, or 1 if that was only inferred.
    pub align_bytes: u64,
    pub pointer: abl_operand,
    /// 1 makes every access through it `volatile`.
    pub is_volatile: u32,
}

versioned!(abl_address, is_volatile);

impl abl_fragment {
    pub(super) fn value(&self, operand: abl_operand) -> Result<ValueId> {
        nth(0..self.listing.values().len(), operand as usize)
            .map(|_| ValueId(operand))
            .map_err(|error| error.within("the operand"))
    }
}

/// One call of an emitter.
pub(super) struct Session<'a> {
    pub context: &'a Context,
    fragment: &'a mut abl_fragment,
    /// The inputs that got their types in this call, and lose them again if it fails.
    adopted: Vec<ValueId>,
    pub handed: Handed<ValueId>,
}

impl Session<'_> {
    /// Checks an operand's type. An input takes the type that it is first used with.
    pub fn operand(&mut self, operand: abl_operand, ty: IrType) -> Result<ValueId> {
        let (value, listing) = (self.fragment.value(operand)?, &mut self.fragment.listing);
        match (listing.type_of(value), listing.definition(value)) {
            (IrType::Void, crate::llvm::Definition::Input(_)) => {
                listing.set_type(value, ty);
                self.adopted.push(value);
            }
            (actual, _) if *actual != ty => {
                bail!(Invalid, "operand {operand} has the type `{actual}`, and `{ty}` is needed")
            }
            _ => {}
        }
        Ok(value)
    }

    /// The address of an object of a type, which may be `void`.
    pub fn memory(&mut self, address: &abl_address, ty: TypeId) -> Result<Address<ValueId>> {
        let natural = if self.context.types().is_void(ty) { Align::ONE } else { self.context.access_align(ty)? };
        self.memory_or(address, natural)
    }

    /// `natural` is the alignment of an address that gives none.
    pub fn memory_or(&mut self, address: &abl_address, natural: Align) -> Result<Address<ValueId>> {
        let (pointer, align) = (self.operand(address.pointer, IrType::POINTER)?, optional_align(address.align_bytes)?);
        let memory = Address::new(pointer, align.unwrap_or(natural));
        Ok(if address.is_volatile != 0 { memory.volatile() } else { memory })
    }

    /// An SSA value of a C type.
    pub fn value_of(&mut self, operand: abl_operand, ty: TypeId) -> Result<ValueId> {
        self.operand(operand, self.context.llvm_value_type(ty)?)
    }

    /// The run-time indices of a place.
    pub fn indices(&mut self, operands: &[abl_operand]) -> Result<Vec<ValueId>> {
        let ty = IrType::int_of_size(self.context.target().pointer_size());
        operands.iter().map(|&index| self.operand(index, ty.clone())).collect()
    }

    /// Runs an emitter on a place, and keeps its accesses to hand back.
    pub fn accessing<T>(&mut self, job: impl FnOnce(&mut Emitter<'_, Listing>) -> Result<T>) -> Result<T> {
        let mut emitter = self.emitter();
        let outcome = job(&mut emitter);
        self.handed = Handed::Accesses(emitter.take_accesses());
        outcome
    }

    pub fn emitter(&mut self) -> Emitter<'_, Listing> {
        Emitter::new(self.context, &mut self.fragment.listing)
    }
}

pub(super) unsafe fn emitting<T>(
    context: *const abl_context,
    fragment: *mut abl_fragment,
    body: impl FnOnce(&mut Session<'_>) -> Result<T>,
) -> Result<T> {
    let (context, fragment, handed) = (reading(context)?, handle_mut(fragment)?, Handed::Accesses(Vec::new()));
    let mut session = Session { context, fragment, adopted: Vec::new(), handed };
    let result = body(&mut session);
    if result.is_err() {
        session.adopted.iter().for_each(|&value| session.fragment.listing.set_type(value, IrType::Void));
    } else {
        session.fragment.handed = session.handed;
    }
    result
}

/// Makes an empty fragment. The names that it gives to values and blocks begin with `prefix`, which must differ between
/// fragments that are printed into one function. NULL means "abl.".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_fragment_new(
    prefix: *const c_char,
    fragment: *mut *mut abl_fragment,
    error: *mut *mut abl_error,
) -> abl_status {
    create(fragment, error, || {
        let listing = Listing::new(optional_string(prefix)?.unwrap_or("abl."));
        Ok(abl_fragment { listing, handed: Handed::Accesses(Vec::new()) })
    })
}

/// Frees a fragment.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_fragment_free(fragment: *mut abl_fragment) {
    free(fragment);
}

/// Adds a value of the caller's, spelt as in IR: `%p`, `@table` or `7`. A name that needs quotes and lacks them gets
/// them. A caller that will not print the fragment may pass NULL. The value takes the type that it is first used with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_fragment_add_input(
    fragment: *mut abl_fragment,
    spelling: *const c_char,
    operand: *mut abl_operand,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(operand, error, || {
        let listing = &mut handle_mut(fragment)?.listing;
        let spelling =
            optional_string(spelling)?.map_or_else(|| format!("%input.{}", listing.values().len()), String::from);
        if matches!(spelling.as_str(), "" | "%" | "@") {
            bail!(Invalid, "the spelling of an input is empty");
        }
        Ok(listing.input(IrType::Void, &spelling).0)
    })
}

/// An instruction that the last `abl_emit_` function built, or `ABL_INDEX_NONE` past the last. They are its call, or each
/// load, store and `memcpy` that touches the object at `base`, in order. `abl_llvm_build_fragment` takes one as `wanted`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_fragment_get_instruction(fragment: *const abl_fragment, index: u32) -> abl_operand {
    let found = fragment.as_ref().and_then(|fragment| fragment.handed.instructions().get(index as usize));
    found.map_or(ABL_INDEX_NONE, |instruction| instruction.0)
}

/// Adds attributes, as IR writes them, to the text of the call that the last `abl_emit_` function built. `position` is
/// `ABL_CALL_POSITION_FUNCTION`, 0 for the result, or the number of a C argument from 1. A value that does not cross the
/// call as itself is refused with `ABL_STATUS_UNSUPPORTED`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_fragment_add_attributes(
    fragment: *mut abl_fragment,
    position: u32,
    attributes: *const c_char,
    error: *mut *mut abl_error,
) -> abl_status {
    guard(error, || {
        let fragment = handle_mut(fragment)?;
        let (call, index) = fragment.handed.attribute_place(position)?;
        fragment.listing.add_attributes(call, index, string(attributes, "the text of the attributes")?);
        Ok(())
    })
}

/// Adds metadata such as `!tbaa !5` to the text of each instruction that `abl_fragment_get_instruction` gives.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_fragment_add_metadata(
    fragment: *mut abl_fragment,
    attachment: *const c_char,
    error: *mut *mut abl_error,
) -> abl_status {
    guard(error, || {
        let (fragment, attachment) = (handle_mut(fragment)?, string(attachment, "the attachment")?);
        fragment.handed.instructions().iter().for_each(|&each| fragment.listing.add_metadata(each, attachment));
        Ok(())
    })
}

/// The text of an `ABL_SECTION_`, in whole lines.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_fragment_write(
    fragment: *const abl_fragment,
    section: u32,
    ir: *mut *mut abl_text,
    error: *mut *mut abl_error,
) -> abl_status {
    create(ir, error, || {
        let listing = &handle(fragment)?.listing;
        Ok(abl_text::new(&match section {
            ABL_SECTION_BODY => listing.text(listing.instructions()).to_string(),
            ABL_SECTION_ALLOCAS => listing.text(listing.allocas()).to_string(),
            ABL_SECTION_INTRINSICS => listing.intrinsics().into_iter().map(|line| line + "\n").collect(),
            _ => bail!(Invalid, "{section} is not a known section"),
        }))
    })
}

/// A value as an operand, such as `%abl.3`, or if `with_type` is 1, `i32 %abl.3`. A constant is written out in full.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_fragment_write_operand(
    fragment: *const abl_fragment,
    operand: abl_operand,
    with_type: u32,
    ir: *mut *mut abl_text,
    error: *mut *mut abl_error,
) -> abl_status {
    create(ir, error, || {
        let fragment = handle(fragment)?;
        let (listing, value) = (&fragment.listing, fragment.value(operand)?);
        Ok(abl_text::new(&if with_type != 0 {
            listing.typed(value).to_string()
        } else {
            listing.operand(value).to_string()
        }))
    })
}
