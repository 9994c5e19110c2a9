//! The words for sizes, positions and accesses in output for people. A release may change them.

use std::borrow::Cow;

use hashbrown::{HashMap, HashSet};

use crate::access::Access;
use crate::context::Context;
use crate::types::TypeId;
use crate::units::Bits;

/// `1 byte` or `2 bytes`.
pub fn counted(count: u64, unit: &str) -> String {
    format!("{count} {unit}{}", if count == 1 { "" } else { "s" })
}

/// `4 bytes`, or `3 bits` if it is not whole bytes.
pub fn size_in_words(size: Bits) -> String {
    if size.is_whole_bytes() { counted(size.bytes_down().0, "byte") } else { counted(size.0, "bit") }
}

/// `12` for a byte, and `12:3` for a bit within it.
pub fn position(offset: Bits, shows_bit: bool) -> String {
    let byte = offset.bytes_down();
    if shows_bit || !offset.is_whole_bytes() { format!("{byte}:{}", offset.0 % 8) } else { byte.to_string() }
}

/// The load, the shift and the mask, or just the alignment of a plain member.
pub fn access(access: &Access) -> String {
    let swap = if access.is_swapped { ", swapped" } else { "" };
    if access.is_plain() {
        return format!("align {}{swap}", access.align);
    }
    let Access { unit, byte_offset, align, shift, width, .. } = access;
    let mask = if width.0 <= 128 { format!("& {:#x}", access.mask()) } else { format!("keep {width} bits") };
    let sign = if access.is_signed() { ", signed" } else { "" };
    format!("i{unit} at {byte_offset}, align {align}{swap}: >> {shift} {mask}{sign}")
}

/// Says for which target an answer about a type holds, and whose rules gave it.
pub fn whose(context: &Context, ty: TypeId) -> String {
    format!("on {} ({})", context.target().triple(), context.target_of(ty).compiler_name())
}

/// Leaves out a name's template arguments, from the innermost, until it has at most `width` bytes or none are left.
pub(super) fn abbreviated(name: &str, width: usize) -> Cow<'_, str> {
    if name.len() <= width {
        return name.into();
    }
    // Each character with the number of lists that it is in. A list's own brackets are outside it.
    let nested = name.char_indices().scan(0usize, |open, (at, character)| {
        *open = open.saturating_sub((character == '>' && !name[..at].ends_with('-')).into());
        let depth = *open;
        *open += usize::from(character == '<');
        Some((depth, character))
    });
    let without_lists_below = |deepest: usize| {
        let mut short = String::new();
        for (depth, character) in nested.clone().filter(|&(depth, _)| depth <= deepest) {
            short.push(character);
            short += if depth == deepest && character == '<' { "..." } else { "" };
        }
        short
    };
    let fitting = (1..name.len()).map(without_lists_below).take_while(|short| short.len() <= width).take(width).last();
    fitting.unwrap_or_else(|| without_lists_below(0)).into()
}

/// Joins the messages that differ only in their `quoted` names: the first is kept, and lists what the others are about.
pub fn once_each<'a>(messages: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    const LISTED: usize = 10;
    let (mut groups, mut by_wording, mut seen) = (Vec::<(&str, Vec<&str>)>::new(), HashMap::new(), HashSet::new());
    for message in messages {
        let wording: Vec<_> = message.split('`').step_by(2).collect();
        let subject = message.split('`').nth(1).unwrap_or_default();
        let group = *by_wording.entry(wording).or_insert(groups.len());
        match groups.get_mut(group) {
            _ if !seen.insert((group, subject)) => {}
            Some((_, others)) => others.push(subject),
            None => groups.push((message, Vec::new())),
        }
    }
    let joined = groups.into_iter().map(|(first, others)| {
        let names: Vec<_> = others.iter().take(LISTED).map(|name| format!("`{}`", abbreviated(name, 60))).collect();
        match others.len() {
            0 => first.to_owned(),
            1..=LISTED => format!("{first}\nLikewise for {}.", names.join(", ")),
            count => format!("{first}\nLikewise for {} and {} more.", names.join(", "), count - LISTED),
        }
    });
    joined.collect()
}
