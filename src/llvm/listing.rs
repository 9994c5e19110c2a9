//! The builder that keeps its instructions as a list.

use hashbrown::HashMap;

use super::{Builder, Constant, Op};
use crate::ir_type::{IrName, IrType};

/// A value of a [`Listing`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ValueId(pub(crate) u32);

/// A block of a [`Listing`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlockId(pub(crate) u32);

impl BlockId {
    /// The number of the first of the caller's own blocks.
    pub(super) const FIRST_INPUT: u32 = 1 << 31;
}

/// What the caller has added to an instruction, as IR text.
#[derive(Clone, Debug, Default)]
pub(super) struct Additions {
    /// Each with its index, as LLVM-C counts.
    pub attributes: Vec<(u32, String)>,
    /// Each with a comma before it.
    pub metadata: String,
}

/// Where a value comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Definition {
    /// From the caller, spelt as in IR: `%p`, `@table` or `7`.
    Input(String),
    /// It is a constant.
    Constant(Constant<ValueId>),
    /// It is an instruction's result.
    Result,
}

/// An entry of a [`Listing`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Instruction {
    /// An operation, and the value that stands for its result.
    Op(ValueId, Op<ValueId, BlockId>),
    /// What follows goes in this block.
    Label(BlockId),
}

/// Instructions to walk, or to print as text. The first go in whatever block the caller is in.
#[derive(Clone, Debug)]
pub struct Listing {
    pub(super) prefix: String,
    values: Vec<(IrType, Definition)>,
    pub(super) block_hints: Vec<&'static str>,
    pub(super) input_blocks: Vec<String>,
    pub(super) additions: HashMap<u32, Additions>,
    allocas: Vec<Instruction>,
    instructions: Vec<Instruction>,
}

/// A name of the caller's, with quotes if it needs them and lacks them.
fn spell_name(name: &str) -> String {
    let quoted = name.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let is_ready = quoted.map_or(name.bytes().all(|byte| byte.is_ascii_digit()), |inner| !inner.contains('"'));
    if is_ready { name.to_owned() } else { IrName(name).to_string() }
}

impl Listing {
    /// An empty listing. The names that it gives to values and blocks begin with `prefix`.
    pub fn new(prefix: &str) -> Self {
        Self {
            prefix: prefix.to_owned(),
            values: Vec::new(),
            block_hints: Vec::new(),
            input_blocks: Vec::new(),
            additions: HashMap::new(),
            allocas: Vec::new(),
            instructions: Vec::new(),
        }
    }

    /// A value of the caller's, spelt as in IR: `%p`, `@table` or `7`. A name that needs quotes and lacks them gets them.
    pub fn input(&mut self, ty: IrType, spelling: &str) -> ValueId {
        let spelling = match spelling.split_at_checked(1) {
            Some((sigil @ ("%" | "@"), name)) => format!("{sigil}{}", spell_name(name)),
            _ => spelling.to_owned(),
        };
        self.add_value(ty, Definition::Input(spelling))
    }

    /// A block of the caller's, by its label without `%`, for an `invoke` to unwind to.
    pub fn input_block(&mut self, label: &str) -> BlockId {
        self.input_blocks.push(spell_name(label));
        BlockId(BlockId::FIRST_INPUT + self.input_blocks.len() as u32 - 1)
    }

    /// Adds attributes to the text of a call, as IR writes them, at an index from
    /// [`Called::attribute_index`](super::Called::attribute_index).
    pub fn add_attributes(&mut self, call: ValueId, index: u32, attributes: &str) {
        self.additions.entry(call.0).or_default().attributes.push((index, attributes.to_owned()));
    }

    /// Adds metadata to the text of an instruction, as IR writes it: `!tbaa !5`.
    pub fn add_metadata(&mut self, instruction: ValueId, attachment: &str) {
        self.additions.entry(instruction.0).or_default().metadata.extend([", ", attachment]);
    }

    /// The C API's inputs get their types when they are first used.
    #[cfg(feature = "capi")]
    pub(crate) fn set_type(&mut self, value: ValueId, ty: IrType) {
        self.values[value.0 as usize].0 = ty;
    }

    /// The address of a function or a global, whose name is quoted if it needs to be.
    pub fn symbol(&mut self, name: &str) -> ValueId {
        self.add_value(IrType::POINTER, Definition::Input(format!("@{}", IrName(name))))
    }

    /// A value's type.
    pub fn type_of(&self, value: ValueId) -> &IrType {
        &self.values[value.0 as usize].0
    }

    /// Where a value comes from.
    pub fn definition(&self, value: ValueId) -> &Definition {
        &self.values[value.0 as usize].1
    }

    /// Every value. A constant comes after its parts.
    pub fn values(&self) -> impl ExactSizeIterator<Item = ValueId> + use<> {
        (0..self.values.len() as u32).map(ValueId)
    }

    /// Every block that was added.
    pub fn blocks(&self) -> impl ExactSizeIterator<Item = BlockId> + use<> {
        (0..self.block_hints.len() as u32).map(BlockId)
    }

    /// The `alloca`s, which belong in the function's entry block.
    pub fn allocas(&self) -> &[Instruction] {
        &self.allocas
    }

    /// The other instructions, in order.
    pub fn instructions(&self) -> &[Instruction] {
        &self.instructions
    }

    fn add_value(&mut self, ty: IrType, definition: Definition) -> ValueId {
        self.values.push((ty, definition));
        ValueId(self.values.len() as u32 - 1)
    }
}

impl Builder for Listing {
    type Value = ValueId;
    type Block = BlockId;

    fn constant(&mut self, constant: Constant<ValueId>) -> ValueId {
        let ty = match &constant {
            Constant::Int(bits, _) => IrType::Int(*bits),
            Constant::Float(format, _) => IrType::Float(*format),
            Constant::Zero(ty) | Constant::Poison(ty) | Constant::Aggregate(ty, _) | Constant::Cast(_, _, ty) => {
                ty.clone()
            }
            Constant::Bytes(bytes) => IrType::bytes(crate::Bytes(bytes.len() as u64)),
            Constant::Offset(base, _) => self.type_of(*base).clone(),
        };
        self.add_value(ty, Definition::Constant(constant))
    }

    fn is_symbol(&self, value: ValueId) -> bool {
        matches!(&self.values[value.0 as usize].1, Definition::Input(text) if text.starts_with('@'))
    }

    fn append(&mut self, op: Op<ValueId, BlockId>) -> ValueId {
        let ty = match &op {
            Op::Alloca { .. } => IrType::POINTER,
            Op::AllocaIn { space, .. } => IrType::Pointer(*space),
            Op::Compare { .. } => IrType::Int(1),
            Op::Load { ty, .. } | Op::AtomicLoad { ty, .. } | Op::Cast { to: ty, .. } | Op::Extract { ty, .. } => {
                ty.clone()
            }
            Op::Offset { pointer: like, .. }
            | Op::Binary { left: like, .. }
            | Op::Select { if_true: like, .. }
            | Op::Insert { aggregate: like, .. }
            | Op::Freeze { value: like }
            | Op::ByteSwap { value: like } => self.type_of(*like).clone(),
            Op::Phi { incoming } => self.type_of(incoming[0].0).clone(),
            Op::Call { signature, .. } | Op::Invoke { signature, .. } => signature.result.ty.clone(),
            Op::Store { .. }
            | Op::AtomicStore { .. }
            | Op::Memcpy { .. }
            | Op::Jump { .. }
            | Op::Branch { .. }
            | Op::Return { .. } => IrType::Void,
        };
        let value = self.add_value(ty, Definition::Result);
        let list = if matches!(op, Op::Alloca { .. } | Op::AllocaIn { .. }) {
            &mut self.allocas
        } else {
            &mut self.instructions
        };
        list.push(Instruction::Op(value, op));
        value
    }

    fn add_block(&mut self, hint: &'static str) -> BlockId {
        self.block_hints.push(hint);
        BlockId(self.block_hints.len() as u32 - 1)
    }

    fn enter_block(&mut self, block: BlockId) {
        self.instructions.push(Instruction::Label(block));
    }
}
