//! What the emitters ask of whatever builds the IR.

use crate::ir_type::IrType;
use crate::lower::IrSignature;
use crate::target::FloatFormat;
use crate::units::{Align, Bytes};

/// Builds LLVM IR at an insertion point.
pub trait Builder {
    /// An instruction's result, an argument, a global or a constant.
    type Value: Copy;
    /// A basic block.
    type Block: Copy;

    /// Makes a constant.
    fn constant(&mut self, constant: Constant<Self::Value>) -> Self::Value;

    /// Appends an instruction. The value of one that has no result is never used.
    fn append(&mut self, op: Op<Self::Value, Self::Block>) -> Self::Value;

    /// Adds an empty block to the function. `hint` is a word for its name.
    fn add_block(&mut self, hint: &'static str) -> Self::Block;

    /// Moves the insertion point to the end of a block. Emitters enter each of their blocks once, just after ending
    /// the one before, and leave the insertion point in the last.
    fn enter_block(&mut self, block: Self::Block);

    /// Whether a value is a symbol itself, and no pointer that was loaded or passed. On `arm64e`, only that can be called.
    fn is_symbol(&self, _: Self::Value) -> bool {
        false
    }
}

/// A constant, whose parts are constants that were made before it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Constant<V> {
    /// An integer of this many bits. The value has no bit set above them.
    Int(u32, u128),
    /// A floating-point value, by the bits that LLVM's `bitcast` from an integer would take.
    Float(FloatFormat, u128),
    /// `zeroinitializer`, which for a pointer is `null`.
    Zero(IrType),
    /// `poison`.
    Poison(IrType),
    /// An array of `i8`.
    Bytes(Vec<u8>),
    /// A struct, an array or a vector of this type.
    Aggregate(IrType, Vec<V>),
    /// `getelementptr (i8, ptr base, i64 offset)`.
    Offset(V, i64),
    /// `ptrtoint`, `inttoptr` or `addrspacecast` of a constant.
    Cast(Cast, V, IrType),
}

macro_rules! keywords {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $keyword:literal),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum $name {
            $(#[doc = concat!("`", $keyword, "`.")] $variant),*
        }

        impl $name {
            /// The word in IR.
            pub fn keyword(self) -> &'static str {
                match self {
                    $(Self::$variant => $keyword),*
                }
            }
        }
    };
}

keywords! {
    /// An operation on two integers of one type.
    Operator { Add = "add", Sub = "sub", Mul = "mul", And = "and", Or = "or", Xor = "xor", Shl = "shl", LShr = "lshr", AShr = "ashr" }
}

keywords! {
    /// A conversion.
    Cast {
        Trunc = "trunc", ZExt = "zext", SExt = "sext", FpTrunc = "fptrunc", FpExt = "fpext", PtrToInt = "ptrtoint",
        IntToPtr = "inttoptr", BitCast = "bitcast", AddrSpaceCast = "addrspacecast",
    }
}

keywords! {
    /// A comparison of two integers.
    Predicate { Eq = "eq", Ne = "ne", Ule = "ule", Sle = "sle" }
}

/// An instruction over values `V` and blocks `B`. Those that only the emitters make may gain fields.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the operands have the names that LLVM's manual gives them")]
pub enum Op<V, B> {
    /// `alloca`. The builder puts it in the function's entry block.
    Alloca { ty: IrType, align: Align },
    /// The same in an address space other than 0, which is that of the data layout.
    #[non_exhaustive]
    AllocaIn { ty: IrType, align: Align, space: u32 },
    /// `load`.
    Load { ty: IrType, pointer: V, align: Align, is_volatile: bool },
    /// `store`.
    Store { value: V, pointer: V, align: Align, is_volatile: bool },
    /// `load atomic ... seq_cst`.
    #[non_exhaustive]
    AtomicLoad { ty: IrType, pointer: V, align: Align, is_volatile: bool },
    /// `store atomic ... seq_cst`.
    #[non_exhaustive]
    AtomicStore { value: V, pointer: V, align: Align, is_volatile: bool },
    /// `getelementptr inbounds i8, ptr pointer, offset`.
    Offset { pointer: V, offset: V },
    /// An arithmetic or bitwise instruction.
    #[non_exhaustive]
    Binary { operator: Operator, left: V, right: V },
    /// A conversion.
    Cast { cast: Cast, value: V, to: IrType },
    /// `icmp`.
    #[non_exhaustive]
    Compare { predicate: Predicate, left: V, right: V },
    /// `select`.
    #[non_exhaustive]
    Select { condition: V, if_true: V, if_false: V },
    /// `extractvalue`, of an element of type `ty`.
    #[non_exhaustive]
    Extract { aggregate: V, indices: Vec<u32>, ty: IrType },
    /// `insertvalue`.
    #[non_exhaustive]
    Insert { aggregate: V, element: V, indices: Vec<u32> },
    /// `llvm.bswap`, of an integer with an even number of bytes.
    #[non_exhaustive]
    ByteSwap { value: V },
    /// `llvm.memcpy`.
    #[non_exhaustive]
    Memcpy { to: V, to_align: Align, from: V, from_align: Align, size: Bytes, is_volatile: bool },
    /// `call`, with the signature's convention and attributes.
    Call { callee: V, signature: IrSignature, arguments: Vec<V> },
    /// `invoke`, which is otherwise as [`Op::Call`].
    #[non_exhaustive]
    Invoke { callee: V, signature: IrSignature, arguments: Vec<V>, normal: B, unwind: B },
    /// `freeze`.
    #[non_exhaustive]
    Freeze { value: V },
    /// `phi`.
    #[non_exhaustive]
    Phi { incoming: Vec<(V, B)> },
    /// `br`.
    #[non_exhaustive]
    Jump { to: B },
    /// A conditional `br`.
    #[non_exhaustive]
    Branch { condition: V, if_true: B, if_false: B },
    /// `ret`.
    Return { value: Option<V> },
}
