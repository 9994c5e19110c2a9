//! A comparison in words for people.

use std::io::{self, Write};

use abilayout::ByteOrder;
use abilayout::diff::{Change, Diff, Difference, Status, Value};

use super::tallies;
use crate::render::{BOLD, DIM, counted, position, printable, size_in_words, styled};

const COMPATIBLE: &str = " (compatible)";

pub fn value(value: &Value) -> String {
    match value {
        Value::Size(bits) => size_in_words(*bits),
        Value::Offset(bits) => position(*bits, false),
        Value::Number(number) => number.to_string(),
        Value::Flag(flag) => if *flag { "yes" } else { "no" }.to_owned(),
        Value::Order(order) => format!("{}-endian", order_name(*order)),
        Value::Field(ty, offset) => format!("{ty} at {}", position(*offset, false)),
        Value::Text(text) => text.clone(),
    }
}

pub fn order_name(order: ByteOrder) -> &'static str {
    if order == ByteOrder::Big { "big" } else { "little" }
}

fn change(change: &Change, [old, new]: &[String; 2]) -> String {
    let property = change.property.trim_start_matches("bit_").replace('_', " ");
    let prefix = if change.property == "field" { String::new() } else { format!("{property} ") };
    let what = match change.values.each_ref().map(|side| side.as_ref().map(value)) {
        [Some(old), Some(new)] if old == new && change.property == "contents" => format!("holds {old}, which differs"),
        [Some(old), Some(new)] => format!("{property} {old} -> {new}"),
        [Some(what), None] => format!("only in {old} ({prefix}{what})"),
        [None, Some(what)] => format!("only in {new} ({prefix}{what})"),
        [None, None] => property,
    };
    let (subject, mark) = (change.site.in_words(), if change.is_compatible { COMPATIBLE } else { "" });
    if subject.is_empty() { what + mark } else { format!("{subject}: {what}{mark}") }
}

fn write_difference(out: &mut impl Write, prefix: &str, it: &Difference, labels: &[String; 2]) -> io::Result<()> {
    write!(out, "\n{}", styled(BOLD, format_args!("{prefix}{}", printable(&it.name))))?;
    if let Some(name) = &it.source_name {
        write!(out, " ({})", printable(name))?;
    }
    if let Some(user) = &it.reached_from {
        write!(out, ", reached from {}", printable(user))?;
    }
    let mark = if it.is_compatible { COMPATIBLE } else { "" };
    match it.status {
        Status::Changed => writeln!(out)?,
        Status::OnlyOld => writeln!(out, ": only in {}{mark}", labels[0])?,
        Status::OnlyNew => writeln!(out, ": only in {}{mark}", labels[1])?,
    }
    it.changes.iter().try_for_each(|each| writeln!(out, "  {}", printable(&change(each, labels))))
}

/// `labels` name the two sides.
pub fn write(out: &mut impl Write, diff: &Diff, labels: &[String; 2]) -> io::Result<()> {
    writeln!(out, "{}", styled(DIM, format_args!("{} -> {}", labels[0], labels[1])))?;
    let mut totals = Vec::new();
    for (kind, tally) in tallies(diff) {
        // The name of a record or an enum has its keyword.
        let prefix = if matches!(kind, "record" | "enum") { String::new() } else { format!("{kind} ") };
        tally.differences.iter().try_for_each(|each| write_difference(out, &prefix, each, labels))?;
        let share = if diff.is_same() { String::new() } else { format!("{} of ", tally.differences.len()) };
        if tally.compared > 0 || matches!(kind, "record" | "function") {
            totals.push(share + &counted(tally.compared, kind));
        }
    }
    let last = totals.pop().unwrap_or_default();
    let totals = format!("{} and {last}", totals.join(", "));
    match (diff.is_same(), diff.is_compatible()) {
        (true, _) => writeln!(out, "No difference in {totals}.")?,
        (false, true) => writeln!(out, "\nDifferences in {totals}. None can break a caller.")?,
        (false, false) => writeln!(out, "\nDifferences in {totals}.")?,
    }
    for (heading, list, unit) in [("Not compared", &diff.not_compared, "part"), ("Not counted", &diff.notes, "change")]
    {
        if !list.is_empty() {
            writeln!(out, "{heading}: {}, which the warnings name.", counted(list.len() as u64, unit))?;
        }
    }
    Ok(())
}
