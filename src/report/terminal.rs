//! Styles and tables for a terminal.

use std::fmt::{self, Display, Write as _};
use std::io::{self, Write};

use anstyle::Style;

use crate::printable::printable;

/// For the name of what is shown.
pub const BOLD: Style = Style::new().bold();
/// For headings and holes.
pub const DIM: Style = Style::new().dimmed();

/// Text in a style, or plain if colour is not wanted.
pub fn styled(has_color: bool, style: Style, text: impl Display) -> impl Display {
    let style = if has_color { style } else { Style::new() };
    fmt::from_fn(move |f| write!(f, "{style}{text}{style:#}"))
}

/// Rows of cells, in columns as wide as their contents.
#[derive(Debug)]
pub struct Table {
    /// For each column, whether it is set flush right.
    is_numeric: Vec<bool>,
    styles: Vec<Style>,
    /// A line for each row, with a tab after each cell. A record may have a million rows, so this is one string.
    cells: String,
}

impl Table {
    /// A longer cell does not widen its column. The rest of its row goes on the next line.
    pub(super) const WIDEST: usize = 44;

    /// A table with a column for each item, which says whether it is set flush right.
    pub fn new(is_numeric: &[bool]) -> Self {
        Self { is_numeric: is_numeric.to_vec(), styles: Vec::new(), cells: String::new() }
    }

    /// Adds a row, and makes its cells printable.
    pub fn push<S: AsRef<str>>(&mut self, style: Style, cells: &[S]) {
        self.styles.push(style);
        cells.iter().for_each(|cell| self.cells.extend([&printable(cell.as_ref()), "\t"]));
        self.cells.push('\n');
    }

    /// Adds a line that has no columns.
    pub(super) fn push_rule(&mut self, style: Style, text: &str) {
        self.styles.push(style);
        self.cells.extend([&printable(text), "\n"]);
    }

    /// Writes the rows. A column with nothing in it takes no room.
    pub fn write(&self, out: &mut impl Write, has_color: bool) -> io::Result<()> {
        let mut widths = vec![None; self.is_numeric.len()];
        for row in self.cells.lines().filter(|row| row.ends_with('\t')) {
            for (cell, width) in row.split('\t').zip(&mut widths).filter(|(cell, _)| !cell.is_empty()) {
                *width = (*width).max(Some(Some(cell.chars().count()).filter(|&own| own <= Self::WIDEST).unwrap_or(0)));
            }
        }
        for (&style, row) in self.styles.iter().zip(self.cells.lines()) {
            let text = if row.ends_with('\t') { self.in_columns(row, &widths) } else { format!("  {row}") };
            writeln!(out, "{}", styled(has_color, style, text.trim_end()))?;
        }
        Ok(())
    }

    fn in_columns(&self, row: &str, widths: &[Option<usize>]) -> String {
        let (mut text, mut column) = (String::with_capacity(2 * row.len() + Self::WIDEST), 0);
        let spaces = " ".repeat(Self::WIDEST);
        for ((cell, width), &is_numeric) in row.split('\t').zip(widths).zip(&self.is_numeric) {
            let Some(width) = *width else { continue };
            let length = cell.chars().count();
            let padding = &spaces[..width.saturating_sub(length)];
            text.extend(if is_numeric { ["  ", padding, cell] } else { ["  ", cell, padding] });
            column += 2 + width;
            if length > width {
                let _ = write!(text, "\n{:column$}", "");
            }
        }
        text
    }
}
