//! A picture of a record: eight bytes to a line, and one character for each bit, in allocation order.

use std::io::{self, Write};
use std::ops::Range;

use abilayout::{Bits, Bytes};
use clap::builder::styling::{AnsiColor, Style};

use crate::render::{DIM, styled};

const LINE: u64 = 64;
const KEYS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const COLORS: [AnsiColor; 6] =
    [AnsiColor::Cyan, AnsiColor::Yellow, AnsiColor::Green, AnsiColor::Magenta, AnsiColor::Blue, AnsiColor::Red];

/// The letter and the style that stand for the nth field, in the table and in the map.
pub fn key(field: usize) -> (char, Style) {
    (KEYS[field % KEYS.len()].into(), COLORS[field % COLORS.len()].on_default())
}

#[derive(Clone, Copy, PartialEq)]
enum Owner {
    Nobody,
    Field(usize),
    Several,
}

/// Cuts the record into runs of bits that have one owner, and returns where each begins.
fn runs(fields: &[Range<Bits>]) -> Vec<(u64, Owner)> {
    let edges = fields.iter().enumerate().filter(|(_, bits)| !bits.is_empty());
    let mut edges: Vec<_> =
        edges.flat_map(|(field, bits)| [(bits.start.0, 1, field), (bits.end.0, -1, field)]).collect();
    edges.sort_unstable();
    // While one field is open, the exclusive or of all that have opened and closed is that field.
    let (mut open, mut which, mut runs) = (0i64, 0, vec![(0, Owner::Nobody)]);
    for (bit, change, field) in edges {
        (open, which) = (open + change, which ^ field);
        let owner = [Owner::Nobody, Owner::Field(which)].get(open as usize).copied().unwrap_or(Owner::Several);
        runs.pop_if(|last| last.0 == bit);
        if runs.last().is_none_or(|last| last.1 != owner) {
            runs.push((bit, owner));
        }
    }
    runs
}

pub fn write(out: &mut impl Write, size: Bytes, fields: &[Range<Bits>]) -> io::Result<()> {
    let (runs, end, width) = (runs(fields), size.bits().0, size.to_string().len().max(4));
    let run_at = |bit: u64| runs.partition_point(|run| run.0 <= bit) - 1;
    let run_end = |run: usize| runs.get(run + 1).map_or(end, |next| next.0);
    let mut start = 0;
    while start < end {
        write!(out, "  {} ", styled(DIM, format_args!("{:>width$}", start / 8)))?;
        let (mut bit, line_end) = (start, end.min(start.saturating_add(LINE)));
        while bit < line_end {
            let (run, gap) = (run_at(bit), if bit % 8 == 0 { " " } else { "" });
            let (symbol, style) = match runs[run].1 {
                Owner::Nobody => ('.', DIM),
                Owner::Field(field) => key(field),
                Owner::Several => ('*', Style::new()),
            };
            let next = run_end(run).min(bit / 8 * 8 + 8);
            write!(out, "{gap}{}", styled(style, String::from(symbol).repeat((next - bit) as usize)))?;
            bit = next;
        }
        writeln!(out)?;
        let alike = (run_end(run_at(start)) - start) / LINE;
        if alike > 2 {
            writeln!(
                out,
                "  {}",
                styled(DIM, format_args!("{:>width$}  the same for {} more bytes", "", (alike - 1) * 8))
            )?;
        }
        start = if alike > 2 { start + alike * LINE } else { line_end };
    }
    Ok(())
}
