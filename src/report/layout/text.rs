//! A record for a terminal: a table, a byte map and the total.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use super::runs::{Run, runs};
use super::sheet::Sheet;
use crate::printable::printable;
use crate::report::rows::RowKind;
use crate::report::terminal::{BOLD, DIM, Table, styled};
use crate::report::words;

const KEYS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const COLORS: [AnsiColor; 6] =
    [AnsiColor::Cyan, AnsiColor::Yellow, AnsiColor::Green, AnsiColor::Magenta, AnsiColor::Blue, AnsiColor::Red];

const BITS_IN_A_LINE: u64 = 64;

/// A longer map does not fit on a screen with its table.
const MAP_LINES: usize = 16;

/// The letter and the style that stand for the nth member, in the table and in the map.
fn key(member: usize) -> (char, Style) {
    (KEYS[member].into(), COLORS[member % COLORS.len()].on_default())
}

pub(super) fn write(out: &mut impl Write, sheet: &Sheet<'_>) -> io::Result<()> {
    let (record, has_color) = (sheet.record, sheet.options.has_color);
    writeln!(out, "{}: {}", styled(has_color, BOLD, printable(&record.name())), sheet.heading())?;
    sheet.remarks().try_for_each(|remark| writeln!(out, "  {}", printable(&remark)))?;
    if sheet.options.shows_llvm {
        let definition = format!("{} = type {}", record.llvm_name(), record.llvm_body());
        writeln!(out, "  {}", styled(has_color, DIM, definition))?;
    }
    let map = byte_map(sheet);
    writeln!(out)?;
    table(sheet, map.is_some()).write(out, has_color)?;
    if let Some(map) = map {
        writeln!(out, "\n{}", map.join("\n"))?;
    }
    writeln!(out, "\n  {}", sheet.total())
}

fn table(sheet: &Sheet<'_>, has_keys: bool) -> Table {
    let shows_llvm = sheet.options.shows_llvm;
    let mut table = Table::new(&[false, true, true, false, false, true, false, false]);
    let [llvm, access] = if shows_llvm { ["llvm", "access"] } else { ["", ""] };
    table.push(DIM, &["", "offset", "size", "field", "type", llvm, access, ""]);
    let mut keys = (0..).map(key);
    for line in sheet.lines() {
        let (letter, style) = match line.row.kind {
            RowKind::Member if has_keys => {
                keys.next().map(|(letter, style)| (letter.to_string(), style)).unwrap_or_default()
            }
            RowKind::Hole => (String::new(), DIM),
            _ => Default::default(),
        };
        if let Some(mark) = &line.mark {
            table.push_rule(DIM, &format!("--- {mark} ---"));
        }
        let [offset, size, label, type_name] = line.cells();
        let llvm = line.row.llvm_index.filter(|_| shows_llvm).map_or(String::new(), |index| index.to_string());
        let access = line.row.access.as_ref().filter(|_| shows_llvm).map_or(String::new(), words::access);
        table.push(style, &[letter, offset, size, label, type_name, llvm, access, line.straddle]);
    }
    table
}

/// Eight bytes to a line and a character for each bit, in allocation order, if that is short and each member has a letter.
fn byte_map(sheet: &Sheet<'_>) -> Option<Vec<String>> {
    if sheet.members().nth(KEYS.len()).is_some() {
        return None;
    }
    let (size, has_color) = (sheet.layout.size, sheet.options.has_color);
    let (runs, end, width) = (runs(sheet.members(), size.bits()), size.bits().0, size.to_string().len().max(4));
    let run_at = |bit: u64| &runs[runs.partition_point(|run| run.bits.start <= bit) - 1];
    let (mut lines, mut start) = (Vec::new(), 0);
    while start < end && lines.len() <= MAP_LINES {
        let mut line = format!("  {} ", styled(has_color, DIM, format_args!("{:>width$}", start / 8)));
        line.reserve(2 * BITS_IN_A_LINE as usize);
        let (mut bit, line_end) = (start, end.min(start.saturating_add(BITS_IN_A_LINE)));
        while bit < line_end {
            let ((symbol, style), next) = (symbol(run_at(bit)), run_at(bit).bits.end.min(bit / 8 * 8 + 8));
            line.extend((bit % 8 == 0).then_some(' '));
            let symbols = std::iter::repeat_n(symbol, (next - bit) as usize);
            match has_color {
                true => line += &styled(has_color, style, String::from_iter(symbols)).to_string(),
                false => line.extend(symbols),
            }
            bit = next;
        }
        lines.push(line);
        let alike = (run_at(start).bits.end - start) / BITS_IN_A_LINE;
        if alike > 2 {
            let rest = format!("{:>width$}  the same for {} more bytes", "", (alike - 1) * 8);
            lines.push(format!("  {}", styled(has_color, DIM, rest)));
        }
        start = if alike > 2 { start + alike * BITS_IN_A_LINE } else { line_end };
    }
    Some(lines).filter(|lines| (1..=MAP_LINES).contains(&lines.len()))
}

fn symbol(run: &Run) -> (char, Style) {
    match run.owners[..] {
        [] => ('.', DIM),
        [member] => key(member),
        _ => ('*', Style::new()),
    }
}
