//! Compares how a value crosses a call, in words that leave the names of LLVM's types out.

use crate::call::{Conversion, Extension, IndirectKind, Passing, Piece, ValuePlan};
use crate::context::Context;
use crate::units::{ByteOrder, Bytes};

/// How it travels on each side, if that differs.
pub(super) fn difference(contexts: [&Context; 2], values: [&ValuePlan; 2]) -> Option<[String; 2]> {
    let words = [0, 1].map(|side| in_words(contexts[side], values[side]));
    (words[0] != words[1]).then_some(words)
}

fn in_words(context: &Context, value: &ValuePlan) -> String {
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
