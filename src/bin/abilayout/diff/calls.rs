//! Compares functions by their call plans, in words that leave the names of LLVM's types out.

use abilayout::{
    ByteOrder, Bytes, CallPlan, Context, Conversion, Extension, Function, IndirectKind, Passing, Piece, ValuePlan,
};

use super::change::{Change, Changes, Value};
use super::layouts::Comparison;
use crate::render::structure;

/// A function that neither side can plan goes into `unplanned`, with the reason. Its types are still compared.
pub fn compare<'a>(
    comparison: &mut Comparison<'a>,
    functions: [Function<'a>; 2],
    unplanned: &mut Vec<(&'a str, String)>,
) -> Vec<Change> {
    let (mut changes, sides) = (Changes::default(), comparison.sides);
    let signatures = functions.map(|function| function.signature());
    changes.note("", "symbol", functions.map(|function| Value::text(function.asm_label().unwrap_or(function.name()))));
    changes.note("", "parameters", signatures.map(|signature| Value::Number(signature.parameters.len() as u64)));
    changes.note("", "variadic", signatures.map(|signature| Value::Flag(signature.is_variadic)));
    let plans = match functions.map(|function| function.call_plan()) {
        [Ok(old), Ok(new)] => Some([old, new]),
        [Err(reason), Err(_)] => {
            unplanned.push((functions[0].name(), reason.message().to_owned()));
            changes.note("", "convention", signatures.map(|signature| Value::text(signature.convention.name())));
            None
        }
        either => {
            let words = either.map(|plan| plan.map_or_else(|error| format!("refused ({error})"), |_| "known".into()));
            changes.note("", "passing", words.map(Value::Text));
            None
        }
    };
    if let Some(plans) = &plans {
        changes.note("", "convention", plans.each_ref().map(|plan| Value::text(plan.convention.keyword())));
    }
    let shared = signatures[0].parameters.len().min(signatures[1].parameters.len());
    for index in [None].into_iter().chain((0..shared).map(Some)) {
        let first = changes.0.len();
        let types = signatures.map(|signature| index.map_or(signature.result, |index| signature.parameters[index]));
        comparison.values(types, &mut changes);
        if let Some(plans) = &plans {
            let words = [0, 1].map(|side| passing(sides[side], value(&plans[side], index)));
            changes.note("", "passing", words.map(Value::Text));
        }
        for change in &mut changes.0[first..] {
            change.position = Some(index.map_or(0, |index| index + 1));
            change.parameter_name = index.and_then(|index| functions[0].parameter_name(index)).map(str::to_owned);
        }
    }
    changes.0
}

fn value(plan: &CallPlan, index: Option<usize>) -> &ValuePlan {
    index.map_or(&plan.result, |index| &plan.arguments()[index])
}

fn passing(context: &Context, value: &ValuePlan) -> String {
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
    let words = [structure(context, &piece.llvm_type())].into_iter().chain(notes.into_iter().flatten());
    words.collect::<Vec<_>>().join(" ")
}
