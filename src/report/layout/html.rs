//! Records for a browser: a byte map beside a table.

use std::fmt::{self, Display, Write as _};
use std::io::{self, Write};

use super::runs::{Run, runs};
use super::sheet::{Line, Sheet};
use crate::context::Record;
use crate::printable::printable;
use crate::report::rows::RowKind;
use crate::report::words::size_in_words;
use crate::units::{Bits, Bytes};

const STYLE: &str = include_str!("layout.css");
const SCRIPT: &str = include_str!("hover.js");

/// As many as layout.css has.
const COLORS: usize = 6;

/// Larger records get lines of 32 bytes, and not of 8, unless that is mostly one member.
const MEMBERS_IN_A_NARROW_MAP: usize = 64;

/// A name as text or as an attribute's value.
fn escaped(text: &str) -> impl Display {
    fmt::from_fn(move |f| {
        printable(text).chars().try_for_each(|character| match character {
            '&' | '<' | '>' | '"' | '\'' => write!(f, "&#{};", u32::from(character)),
            _ => f.write_char(character),
        })
    })
}

pub(super) fn write_page<'a>(
    out: &mut impl Write,
    records: &[Record<'a>],
    sheets: impl Iterator<Item = Sheet<'a>>,
) -> io::Result<()> {
    let title = if let [only] = records { only.name() } else { format!("{} records", records.len()) };
    writeln!(out, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">")?;
    writeln!(out, "<meta name=\"viewport\" content=\"width=device-width\">\n<title>{}</title>", escaped(&title))?;
    writeln!(out, "<style>\n{STYLE}</style>\n</head>\n<body class=\"abilayout page\">")?;
    if records.len() > 1 {
        writeln!(out, "<nav>")?;
        for (number, record) in records.iter().enumerate() {
            writeln!(out, "<a href=\"#record-{number}\">{}</a>", escaped(&record.name()))?;
        }
        writeln!(out, "</nav>")?;
    }
    sheets.enumerate().try_for_each(|(number, sheet)| write_record(out, &sheet, number))?;
    writeln!(out, "<footer id=\"hovered\">Point at the map or at a row.</footer>")?;
    writeln!(out, "<script>\n{SCRIPT}</script>\n</body>\n</html>")
}

pub(super) fn write_fragment<'a>(out: &mut impl Write, sheets: impl Iterator<Item = Sheet<'a>>) -> io::Result<()> {
    writeln!(out, "<div class=\"abilayout\">\n<style>\n{STYLE}</style>")?;
    sheets.enumerate().try_for_each(|(number, sheet)| write_record(out, &sheet, number))?;
    writeln!(out, "</div>")
}

fn write_record(out: &mut impl Write, sheet: &Sheet<'_>, number: usize) -> io::Result<()> {
    writeln!(out, "<section id=\"record-{number}\">\n<h2>{}</h2>", escaped(&sheet.record.name()))?;
    for text in [sheet.heading()].into_iter().chain(sheet.remarks()).chain([sheet.total()]) {
        writeln!(out, "<p>{}</p>", escaped(&text))?;
    }
    let lines: Vec<_> = sheet.lines().collect();
    writeln!(out, "<div class=\"panes\">")?;
    write_map(out, sheet, &lines)?;
    write_table(out, &lines)?;
    writeln!(out, "</div>\n</section>")
}

fn write_table(out: &mut impl Write, lines: &[Line]) -> io::Result<()> {
    writeln!(out, "<div class=\"rows\"><table>\n<tr><th>offset</th><th>size</th><th>field</th><th>type</th></tr>")?;
    let mut member = 0;
    for line in lines {
        if let Some(mark) = &line.mark {
            writeln!(out, "<tr class=\"mark\"><td colspan=\"4\">{mark}</td></tr>")?;
        }
        match line.row.kind {
            RowKind::Member => write!(out, "<tr class=\"c{}\" data-members=\"{member}\">", member % COLORS)?,
            RowKind::Hole => write!(out, "<tr class=\"hole\">")?,
            _ => write!(out, "<tr>")?,
        }
        member += usize::from(line.row.kind == RowKind::Member);
        let [offset, size, label, type_name] = line.cells();
        write!(out, "<td>{offset}</td><td>{size}</td><td>{}</td><td>{}", escaped(&label), escaped(&type_name))?;
        if !line.straddle.is_empty() {
            write!(out, " <em>{}</em>", line.straddle)?;
        }
        writeln!(out, "</td></tr>")?;
    }
    writeln!(out, "</table></div>")
}

/// Draws the runs in allocation order. Whole lines of one run are drawn as one.
fn write_map(out: &mut impl Write, sheet: &Sheet<'_>, lines: &[Line]) -> io::Result<()> {
    let members: Vec<_> = lines.iter().filter(|line| line.row.kind == RowKind::Member).collect();
    let cache_line = sheet.options.cache_line.bits().0;
    let width = Bytes(if members.len() > MEMBERS_IN_A_NARROW_MAP { 32 } else { 8 }).bits().0.min(cache_line);
    let end = sheet.layout.size.bits();
    writeln!(out, "<div class=\"map\">")?;
    for run in runs(sheet.members(), end) {
        let mut start = run.bits.start;
        while start < run.bits.end {
            let (column, left) = (start % width, run.bits.end - start);
            if column == 0 {
                let class = if start > 0 && start % cache_line == 0 { "line boundary" } else { "line" };
                write!(out, "<div class=\"{class}\"><b>{}</b><div>", start / 8)?;
            }
            let (bits, whole_lines) = (left.min(width - column), if column == 0 { left / width } else { 0 });
            let folded = (whole_lines > 1).then_some(Bits(whole_lines * width));
            write_cell(out, &run, &members, 100.0 * bits as f64 / width as f64, folded)?;
            start += bits.max(whole_lines * width);
            if start % width == 0 || start == end.0 {
                writeln!(out, "</div></div>")?;
            }
        }
    }
    writeln!(out, "</div>")
}

fn write_cell(
    out: &mut impl Write,
    run: &Run,
    members: &[&Line],
    percent: f64,
    folded: Option<Bits>,
) -> io::Result<()> {
    let owners = || run.owners.iter().map(|&owner| members[owner]);
    let describe = |line: &Line| {
        let ([offset, ..], row) = (line.cells(), &line.row);
        let text = format!("{}: {}, {} at {offset}", row.label, row.type_name, size_in_words(row.bit_size));
        escaped(&text).to_string()
    };
    let (class, tip) = match run.owners.first() {
        Some(first) => (format!("c{}", first % COLORS), owners().map(describe).collect::<Vec<_>>().join("&#10;")),
        None => ("hole".to_owned(), format!("unused: {}", size_in_words(Bits(run.bits.end - run.bits.start)))),
    };
    let numbers = run.owners.iter().map(usize::to_string).collect::<Vec<_>>().join(" ");
    let mut label = owners().map(|line| &*line.row.label).collect::<Vec<_>>().join(" | ");
    label.extend(folded.map(|size| format!(" ({})", size_in_words(size))));
    write!(out, "<span class=\"{class}\" style=\"width:{percent:?}%\" data-members=\"{numbers}\" title=\"{tip}\">")?;
    // A cell without any text would have no height.
    write!(out, "{}&#8203;</span>", escaped(&label))
}
