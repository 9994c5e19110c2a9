//! A fragment as lists, for a frontend with a builder of its own.

use libc::c_void;

use super::boundary::*;
use super::error::{abl_error, abl_status};
use super::fragment::{abl_fragment, abl_operand};
use super::llvm_type::abl_llvm_type;
use super::record::ABL_INDEX_NONE;
use super::text::abl_text;
use crate::error::{Result, bail};
use crate::llvm::{BlockId, Cast, Constant, Definition, Instruction, Op, Operator, Predicate, ValueId};
use crate::{IrAttribute, IrType};

/// What follows goes in the block that is its one item.
pub const ABL_OP_LABEL: u32 = 0;
/// Of the type that `abl_fragment_get_allocated_type` gives. It belongs in the entry block.
pub const ABL_OP_ALLOCA: u32 = 1;
/// Operands: the pointer.
pub const ABL_OP_LOAD: u32 = 2;
/// Operands: the value, the pointer.
pub const ABL_OP_STORE: u32 = 3;
/// `getelementptr inbounds i8`. Operands: the pointer, the offset.
pub const ABL_OP_OFFSET: u32 = 4;
/// Operands: the condition, the value if true, the value if false.
pub const ABL_OP_SELECT: u32 = 5;
/// `extractvalue`. Operands: the aggregate. It has indices.
pub const ABL_OP_EXTRACT: u32 = 6;
/// `insertvalue`. Operands: the aggregate, the element. It has indices.
pub const ABL_OP_INSERT: u32 = 7;
/// `llvm.bswap`.
pub const ABL_OP_BYTE_SWAP: u32 = 8;
/// `llvm.memcpy` of `size_bytes`. Operands: the destination, the source.
pub const ABL_OP_MEMCPY: u32 = 9;
/// Operands: the callee, the arguments.
pub const ABL_OP_CALL: u32 = 10;
/// It has a block for each operand.
pub const ABL_OP_PHI: u32 = 11;
/// `br` to its one block.
pub const ABL_OP_JUMP: u32 = 12;
/// Operands: the condition. Blocks: if true, if false.
pub const ABL_OP_BRANCH: u32 = 13;
/// Operands: the result, if there is one.
pub const ABL_OP_RETURN: u32 = 14;
/// As `ABL_OP_LOAD`, `atomic` and `seq_cst`.
pub const ABL_OP_ATOMIC_LOAD: u32 = 15;
/// As `ABL_OP_STORE`, `atomic` and `seq_cst`.
pub const ABL_OP_ATOMIC_STORE: u32 = 16;
/// As `ABL_OP_CALL`. Its one block is where it returns to, and it unwinds to the site's `unwind_label`.
pub const ABL_OP_INVOKE: u32 = 17;
/// Operands: the value.
pub const ABL_OP_FREEZE: u32 = 18;
/// This and the next eight are LLVM's instructions of the same names, on two operands.
pub const ABL_OP_ADD: u32 = 32;
pub const ABL_OP_SUB: u32 = 33;
pub const ABL_OP_MUL: u32 = 34;
pub const ABL_OP_AND: u32 = 35;
pub const ABL_OP_OR: u32 = 36;
pub const ABL_OP_XOR: u32 = 37;
pub const ABL_OP_SHL: u32 = 38;
pub const ABL_OP_LSHR: u32 = 39;
pub const ABL_OP_ASHR: u32 = 40;
/// This and the next eight convert their operand to the type of their result.
pub const ABL_OP_TRUNC: u32 = 64;
pub const ABL_OP_ZEXT: u32 = 65;
pub const ABL_OP_SEXT: u32 = 66;
pub const ABL_OP_FPTRUNC: u32 = 67;
pub const ABL_OP_FPEXT: u32 = 68;
pub const ABL_OP_PTRTOINT: u32 = 69;
pub const ABL_OP_INTTOPTR: u32 = 70;
pub const ABL_OP_BITCAST: u32 = 71;
pub const ABL_OP_ADDRSPACECAST: u32 = 72;
/// This and the next three are `icmp` of two operands.
pub const ABL_OP_ICMP_EQ: u32 = 96;
pub const ABL_OP_ICMP_NE: u32 = 97;
pub const ABL_OP_ICMP_ULE: u32 = 98;
pub const ABL_OP_ICMP_SLE: u32 = 99;

const OPERATORS: &[(u32, Operator)] = &[
    (ABL_OP_ADD, Operator::Add),
    (ABL_OP_SUB, Operator::Sub),
    (ABL_OP_MUL, Operator::Mul),
    (ABL_OP_AND, Operator::And),
    (ABL_OP_OR, Operator::Or),
    (ABL_OP_XOR, Operator::Xor),
    (ABL_OP_SHL, Operator::Shl),
    (ABL_OP_LSHR, Operator::LShr),
    (ABL_OP_ASHR, Operator::AShr),
];
const CASTS: &[(u32, Cast)] = &[
    (ABL_OP_TRUNC, Cast::Trunc),
    (ABL_OP_ZEXT, Cast::ZExt),
    (ABL_OP_SEXT, Cast::SExt),
    (ABL_OP_FPTRUNC, Cast::FpTrunc),
    (ABL_OP_FPEXT, Cast::FpExt),
    (ABL_OP_PTRTOINT, Cast::PtrToInt),
    (ABL_OP_INTTOPTR, Cast::IntToPtr),
    (ABL_OP_BITCAST, Cast::BitCast),
    (ABL_OP_ADDRSPACECAST, Cast::AddrSpaceCast),
];
const PREDICATES: &[(u32, Predicate)] = &[
    (ABL_OP_ICMP_EQ, Predicate::Eq),
    (ABL_OP_ICMP_NE, Predicate::Ne),
    (ABL_OP_ICMP_ULE, Predicate::Ule),
    (ABL_OP_ICMP_SLE, Predicate::Sle),
];

/// The caller's own value.
pub const ABL_OPERAND_INPUT: u32 = 0;
/// An operation's result.
pub const ABL_OPERAND_RESULT: u32 = 1;
/// An integer constant: `low` and `high`, with zeros above.
pub const ABL_OPERAND_INTEGER: u32 = 2;
/// A floating-point constant: `low` and `high` are the integer that `bitcast` would make it from.
pub const ABL_OPERAND_FLOAT: u32 = 3;
/// `zeroinitializer` or `null`.
pub const ABL_OPERAND_ZERO: u32 = 4;
pub const ABL_OPERAND_POISON: u32 = 5;
/// An array of `i8`: `data`.
pub const ABL_OPERAND_BYTES: u32 = 6;
/// A constant struct, array or vector of its parts.
pub const ABL_OPERAND_AGGREGATE: u32 = 7;
/// A constant `getelementptr i8` from its one part by `low` bytes, which is signed.
pub const ABL_OPERAND_OFFSET: u32 = 8;
/// A constant conversion of its one part: `low` is the `ABL_OP_` constant.
pub const ABL_OPERAND_CAST: u32 = 9;

/// An instruction or a label. Its items, for `abl_fragment_get_item`, are its operands, then its blocks, then its
/// indices.
#[repr(C)]
pub struct abl_operation {
    pub struct_size: u64,
    /// Of the pointer, the `alloca` or the destination.
    pub align_bytes: u64,
    pub source_align_bytes: u64,
    pub size_bytes: u64,
    /// An `ABL_OP_` constant.
    pub opcode: u32,
    /// The value that it defines, or `ABL_INDEX_NONE`.
    pub defined: abl_operand,
    pub operand_count: u32,
    pub block_count: u32,
    pub index_count: u32,
    pub is_volatile: u32,
    /// A call's convention, by its number in LLVM.
    pub llvm_convention: u32,
    /// For a variadic call, how many arguments the function type names; otherwise `ABL_INDEX_NONE`.
    pub fixed_argument_count: u32,
    /// A call's attributes, for `abl_fragment_get_attribute`.
    pub attribute_count: u32,
    /// Always 0.
    pub reserved: u32,
}

/// Where a value comes from.
#[repr(C)]
pub struct abl_operand_info {
    pub struct_size: u64,
    pub low: u64,
    pub high: u64,
    /// An `ABL_OPERAND_` constant.
    pub kind: u32,
    /// A constant's parts, for `abl_fragment_get_part`. Each has a lower number than the constant.
    pub part_count: u32,
    pub data: *const c_void,
    pub data_bytes: usize,
}

/// An attribute on a call.
#[repr(C)]
pub struct abl_call_attribute {
    pub struct_size: u64,
    /// The value of `align` or `alignstack`, or 0. From LLVM 23 on, `LLVMCreateEnumAttribute` needs the value
    /// `UINT64_MAX` for `dead_on_return`.
    pub align_bytes: u64,
    /// 0 for the result, and from 1 for the arguments, as LLVM-C counts.
    pub position: u32,
    /// 1 for `sret` and `byval`.
    pub has_type: u32,
}

versioned!(abl_operation, reserved);
versioned!(abl_operand_info, data_bytes);
versioned!(abl_call_attribute, has_type);

unsafe fn instruction<'a>(fragment: *const abl_fragment, index: u32) -> Result<&'a Instruction> {
    let listing = &handle(fragment)?.listing;
    nth(listing.allocas().iter().chain(listing.instructions()), index as usize)
}

fn attributes(instruction: &Instruction) -> impl Iterator<Item = (usize, &IrAttribute)> {
    let signature = match instruction {
        Instruction::Op(_, Op::Call { signature, .. } | Op::Invoke { signature, .. }) => Some(signature),
        _ => None,
    };
    signature.into_iter().flat_map(|signature| signature.attributes())
}

/// An instruction's description, apart from what it defines, and its items.
fn flatten(instruction: &Instruction) -> (abl_operation, Vec<u32>) {
    let mut flat = abl_operation {
        fixed_argument_count: ABL_INDEX_NONE,
        attribute_count: attributes(instruction).count() as u32,
        ..abl_operation::zeroed()
    };
    let op = match instruction {
        Instruction::Label(block) => {
            return (abl_operation { opcode: ABL_OP_LABEL, block_count: 1, ..flat }, vec![block.0]);
        }
        Instruction::Op(_, op) => op,
    };
    let (mut blocks, mut path): (Vec<BlockId>, &[u32]) = Default::default();
    if let Op::Load { align, is_volatile, .. }
    | Op::Store { align, is_volatile, .. }
    | Op::AtomicLoad { align, is_volatile, .. }
    | Op::AtomicStore { align, is_volatile, .. }
    | Op::Memcpy { to_align: align, is_volatile, .. } = *op
    {
        (flat.align_bytes, flat.is_volatile) = (align.bytes().0, is_volatile.into());
    }
    match op {
        Op::Alloca { align, .. } | Op::AllocaIn { align, .. } => flat.align_bytes = align.bytes().0,
        Op::Memcpy { from_align, size, .. } => {
            (flat.source_align_bytes, flat.size_bytes) = (from_align.bytes().0, size.0)
        }
        Op::Extract { indices, .. } | Op::Insert { indices, .. } => path = indices,
        Op::Call { signature, .. } | Op::Invoke { signature, .. } => {
            blocks.extend(if let Op::Invoke { normal, .. } = op { Some(*normal) } else { None });
            flat.llvm_convention = signature.convention as u32;
            flat.fixed_argument_count =
                if signature.is_variadic { signature.fixed_parameters as u32 } else { ABL_INDEX_NONE };
        }
        Op::Phi { incoming } => blocks.extend(incoming.iter().map(|entry| entry.1)),
        Op::Jump { to } => blocks.push(*to),
        Op::Branch { if_true, if_false, .. } => blocks.extend([if_true, if_false]),
        _ => {}
    }
    let (opcode, operands) = operands(op);
    (flat.opcode, flat.operand_count) = (opcode, operands.len() as u32);
    (flat.block_count, flat.index_count) = (blocks.len() as u32, path.len() as u32);
    (
        flat,
        operands
            .iter()
            .map(|value| value.0)
            .chain(blocks.iter().map(|block| block.0))
            .chain(path.iter().copied())
            .collect(),
    )
}

fn operands(op: &Op<ValueId, BlockId>) -> (u32, Vec<ValueId>) {
    match *op {
        Op::Alloca { .. } | Op::AllocaIn { .. } => (ABL_OP_ALLOCA, vec![]),
        Op::Load { pointer, .. } => (ABL_OP_LOAD, vec![pointer]),
        Op::Store { value, pointer, .. } => (ABL_OP_STORE, vec![value, pointer]),
        Op::AtomicLoad { pointer, .. } => (ABL_OP_ATOMIC_LOAD, vec![pointer]),
        Op::AtomicStore { value, pointer, .. } => (ABL_OP_ATOMIC_STORE, vec![value, pointer]),
        Op::Offset { pointer, offset } => (ABL_OP_OFFSET, vec![pointer, offset]),
        Op::Binary { operator, left, right } => (to_constant(OPERATORS, &operator), vec![left, right]),
        Op::Cast { cast, value, .. } => (to_constant(CASTS, &cast), vec![value]),
        Op::Compare { predicate, left, right } => (to_constant(PREDICATES, &predicate), vec![left, right]),
        Op::Select { condition, if_true, if_false } => (ABL_OP_SELECT, vec![condition, if_true, if_false]),
        Op::Extract { aggregate, .. } => (ABL_OP_EXTRACT, vec![aggregate]),
        Op::Insert { aggregate, element, .. } => (ABL_OP_INSERT, vec![aggregate, element]),
        Op::ByteSwap { value } => (ABL_OP_BYTE_SWAP, vec![value]),
        Op::Memcpy { to, from, .. } => (ABL_OP_MEMCPY, vec![to, from]),
        Op::Call { callee, ref arguments, .. } => (ABL_OP_CALL, [&[callee], &arguments[..]].concat()),
        Op::Invoke { callee, ref arguments, .. } => (ABL_OP_INVOKE, [&[callee], &arguments[..]].concat()),
        Op::Freeze { value } => (ABL_OP_FREEZE, vec![value]),
        Op::Phi { ref incoming } => (ABL_OP_PHI, incoming.iter().map(|entry| entry.0).collect()),
        Op::Jump { .. } => (ABL_OP_JUMP, vec![]),
        Op::Branch { condition, .. } => (ABL_OP_BRANCH, vec![condition]),
        Op::Return { value } => (ABL_OP_RETURN, value.into_iter().collect()),
    }
}

/// The number of operations: the `alloca`s, then the rest in order. NULL gives 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_fragment_get_operation_count(fragment: *const abl_fragment) -> u32 {
    fragment
        .as_ref()
        .map_or(0, |fragment| (fragment.listing.allocas().len() + fragment.listing.instructions().len()) as u32)
}

/// The number of values. NULL gives 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_fragment_get_operand_count(fragment: *const abl_fragment) -> u32 {
    fragment.as_ref().map_or(0, |fragment| fragment.listing.values().len() as u32)
}

/// The number of blocks that the fragment adds to the function. NULL gives 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_fragment_get_block_count(fragment: *const abl_fragment) -> u32 {
    fragment.as_ref().map_or(0, |fragment| fragment.listing.blocks().len() as u32)
}

/// Describes an operation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_fragment_get_operation(
    fragment: *const abl_fragment,
    index: u32,
    operation: *mut abl_operation,
    error: *mut *mut abl_error,
) -> abl_status {
    fill(operation, error, || {
        let (instruction, listing) = (instruction(fragment, index)?, &handle(fragment)?.listing);
        let defined = match instruction {
            Instruction::Op(result, _) if *listing.type_of(*result) != IrType::Void => result.0,
            _ => ABL_INDEX_NONE,
        };
        Ok(abl_operation { defined, ..flatten(instruction).0 })
    })
}

/// One of an operation's operands, blocks and indices.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_fragment_get_item(
    fragment: *const abl_fragment,
    operation_index: u32,
    index: u32,
    item: *mut u32,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(item, error, || nth(flatten(instruction(fragment, operation_index)?).1.into_iter(), index as usize))
}

/// The type that an `ABL_OP_ALLOCA` allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_fragment_get_allocated_type(
    fragment: *const abl_fragment,
    operation_index: u32,
    llvm_type: *mut *mut abl_llvm_type,
    error: *mut *mut abl_error,
) -> abl_status {
    create(llvm_type, error, || match instruction(fragment, operation_index)? {
        Instruction::Op(_, Op::Alloca { ty, .. } | Op::AllocaIn { ty, .. }) => Ok(abl_llvm_type::new(ty)),
        _ => bail!(Invalid, "operation {operation_index} is not an `alloca`"),
    })
}

/// An attribute of a call or an invoke, with its name in LLVM. `llvm_type` may be NULL, and is written only if the
/// attribute has a type.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_fragment_get_attribute(
    fragment: *const abl_fragment,
    operation_index: u32,
    index: u32,
    attribute: *mut abl_call_attribute,
    name: *mut *mut abl_text,
    llvm_type: *mut *mut abl_llvm_type,
    error: *mut *mut abl_error,
) -> abl_status {
    let status = create(name, error, || {
        let found = nth(attributes(instruction(fragment, operation_index)?), index as usize)?;
        write_attribute(found, attribute, llvm_type)
    });
    clear_if_failed(llvm_type, error, status)
}

/// Writes an attribute and its type, and returns its name.
pub(super) unsafe fn write_attribute(
    (position, attribute): (usize, &IrAttribute),
    output: *mut abl_call_attribute,
    llvm_type: *mut *mut abl_llvm_type,
) -> Result<abl_text> {
    let output = Out::required(output)?;
    let (name, align, ty) = match attribute {
        IrAttribute::Flag(name) => (name, 0, None),
        IrAttribute::Aligned(name, align) => (name, align.bytes().0, None),
        IrAttribute::Typed(name, ty) => (name, 0, Some(ty)),
    };
    output.write(&abl_call_attribute {
        struct_size: 0,
        align_bytes: align,
        position: position as u32,
        has_type: ty.is_some().into(),
    });
    if let Some(ty) = ty.filter(|_| !llvm_type.is_null()) {
        llvm_type.write(owned(abl_llvm_type::new(ty)));
    }
    Ok(abl_text::new(name))
}

fn parts(definition: &Definition) -> &[ValueId] {
    match definition {
        Definition::Constant(Constant::Aggregate(_, parts)) => parts,
        Definition::Constant(Constant::Offset(part, _) | Constant::Cast(_, part, _)) => std::slice::from_ref(part),
        _ => &[],
    }
}

/// Describes a value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_fragment_get_operand(
    fragment: *const abl_fragment,
    operand: abl_operand,
    info: *mut abl_operand_info,
    error: *mut *mut abl_error,
) -> abl_status {
    fill(info, error, || {
        let fragment = handle(fragment)?;
        let (definition, mut info) =
            (fragment.listing.definition(fragment.value(operand)?), abl_operand_info::zeroed());
        let (kind, number) = match definition {
            Definition::Input(_) => (ABL_OPERAND_INPUT, 0),
            Definition::Result => (ABL_OPERAND_RESULT, 0),
            Definition::Constant(Constant::Int(_, value)) => (ABL_OPERAND_INTEGER, *value),
            Definition::Constant(Constant::Float(_, bits)) => (ABL_OPERAND_FLOAT, *bits),
            Definition::Constant(Constant::Zero(_)) => (ABL_OPERAND_ZERO, 0),
            Definition::Constant(Constant::Poison(_)) => (ABL_OPERAND_POISON, 0),
            Definition::Constant(Constant::Aggregate(..)) => (ABL_OPERAND_AGGREGATE, 0),
            Definition::Constant(Constant::Offset(_, offset)) => (ABL_OPERAND_OFFSET, *offset as u128),
            Definition::Constant(Constant::Cast(cast, ..)) => (ABL_OPERAND_CAST, to_constant(CASTS, cast).into()),
            Definition::Constant(Constant::Bytes(bytes)) => {
                (info.data, info.data_bytes) = (bytes.as_ptr().cast(), bytes.len());
                (ABL_OPERAND_BYTES, 0)
            }
        };
        Ok(abl_operand_info {
            kind,
            low: number as u64,
            high: (number >> 64) as u64,
            part_count: parts(definition).len() as u32,
            ..info
        })
    })
}

/// A part of a constant.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_fragment_get_part(
    fragment: *const abl_fragment,
    operand: abl_operand,
    index: u32,
    part: *mut abl_operand,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(part, error, || {
        let fragment = handle(fragment)?;
        Ok(nth(parts(fragment.listing.definition(fragment.value(operand)?)).iter(), index as usize)?.0)
    })
}

/// A value's type. An input that was never used has `void`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_fragment_get_operand_type(
    fragment: *const abl_fragment,
    operand: abl_operand,
    llvm_type: *mut *mut abl_llvm_type,
    error: *mut *mut abl_error,
) -> abl_status {
    create(llvm_type, error, || {
        let fragment = handle(fragment)?;
        Ok(abl_llvm_type::new(fragment.listing.type_of(fragment.value(operand)?)))
    })
}
