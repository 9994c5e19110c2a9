//! How a value crosses a call, in words that are the same if and only if it crosses in the same way.

use crate::abi::{Location, ValuePlacement};
use crate::context::Context;
use crate::lower::{Conversion, Extension, IndirectKind, Passing, Piece, ValuePlan};
use crate::types::TypeId;
use crate::units::{ByteOrder, Bytes};

/// Its registers and stack slots.
pub(super) fn locations(context: &Context, value: &ValuePlacement) -> String {
    let mut joined = value.locations.clone();
    joined.dedup_by(|next, run: &mut Location| {
        let end = run.stack_offset().map(|start| (start + run.size, run.offset + run.size));
        let follows = end.is_some() && end == next.stack_offset().map(|start| (start, next.offset));
        run.size += if follows { next.size } else { Bytes::ZERO };
        follows
    });
    let words =
        if joined.is_empty() { vec!["nothing".to_owned()] } else { joined.iter().map(Location::to_string).collect() };
    words.join(" and ") + if context.is_pinned(value.ty) { ", never copied" } else { "" }
}

/// All that is known without a placement or a plan.
pub(super) fn by_type(context: &Context, ty: TypeId) -> String {
    let is_pinned = context.types().body(ty).is_some_and(|body| body.shape.by_address);
    if is_pinned { "address of the object" } else { "by value" }.to_owned()
}

/// Its IR values, without the names of their types. They stand in where there are no registers to compare.
pub(super) fn ir_values(context: &Context, value: &ValuePlan) -> String {
    let own = match &value.passing {
        Passing::Ignore => "nothing".to_owned(),
        Passing::Direct(pieces) => {
            let ends = [Bytes::ZERO].into_iter().chain(pieces.iter().map(|piece| piece.offset + piece.store_size()));
            let words: Vec<_> = pieces.iter().zip(ends).map(|(each, end)| piece(context, each, end)).collect();
            if words.len() == 1 { words.concat() } else { format!("({})", words.join(", ")) }
        }
        Passing::Indirect(indirect) => {
            let how = match indirect.kind {
                // Only a copy among the arguments has a position for its alignment to move.
                IndirectKind::ByValue => format!("byval align {}", indirect.align),
                IndirectKind::Result => "sret".to_owned(),
                IndirectKind::InAlloca => "inalloca".to_owned(),
                IndirectKind::Copy => "address of a copy".to_owned(),
                _ => "address of the object".to_owned(),
            };
            how + if indirect.in_register { " inreg" } else { "" }
        }
    };
    match value.padding {
        Some(padding) => format!("{own} after {} x i{} of padding", padding.count, padding.bits),
        None => own,
    }
}

/// `end` is where the piece before it stops.
fn piece(context: &Context, piece: &Piece, end: Bytes) -> String {
    let is_partial = piece.size < piece.store_size() && context.target().byte_order() == ByteOrder::Big;
    let notes = [
        (piece.extension == Some(Extension::Sign)).then(|| "signext".to_owned()),
        (piece.extension == Some(Extension::Zero)).then(|| "zeroext".to_owned()),
        piece.in_register.then(|| "inreg".to_owned()),
        piece.stack_align.map(|align| format!("alignstack({align})")),
        (piece.offset != end).then(|| format!("from byte {}", piece.offset)),
        (is_partial && piece.conversion == Conversion::Bytes).then(|| "left-justified".to_owned()),
    ];
    let words = [context.llvm_structure(&piece.llvm_type())].into_iter().chain(notes.into_iter().flatten());
    words.collect::<Vec<_>>().join(" ")
}
