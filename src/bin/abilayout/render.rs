//! Pieces of the output for people: styles, tables and the words for positions and accesses.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::sync::LazyLock;

use abilayout::{Access, Bits, Context, TypeId};
use anstream::{AutoStream, ColorChoice};
use clap::ValueEnum;
use clap::builder::styling::Style;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum TextOrJson {
    Text,
    Json,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Llvm,
}

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();

pub fn has_color() -> bool {
    static HAS_COLOR: LazyLock<bool> = LazyLock::new(|| AutoStream::choice(&io::stdout()) != ColorChoice::Never);
    *HAS_COLOR
}

pub fn styled(style: Style, text: impl Display) -> impl Display {
    let style = if has_color() { style } else { Style::new() };
    fmt::from_fn(move |f| write!(f, "{style}{text}{style:#}"))
}

/// Keeps a user's name from driving the terminal.
pub fn printable(text: &str) -> String {
    abilayout::printable(text).into_owned()
}

pub fn type_name(context: &Context, ty: TypeId) -> String {
    context.type_name(ty).unwrap_or_default()
}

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

/// Rows of cells, in columns as wide as their contents.
pub struct Table {
    /// For each column, whether it is set flush right.
    is_numeric: &'static [bool],
    styles: Vec<Style>,
    /// A line for each row, with a tab after each cell. A record may have a million rows, so this is one string.
    cells: String,
}

impl Table {
    pub fn new(is_numeric: &'static [bool]) -> Self {
        Self { is_numeric, styles: Vec::new(), cells: String::new() }
    }

    pub fn push<S: AsRef<str>>(&mut self, style: Style, cells: &[S]) {
        self.styles.push(style);
        cells.iter().for_each(|cell| self.cells.extend([&printable(cell.as_ref()), "\t"]));
        self.cells.push('\n');
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        /// A longer cell pushes only its own row aside.
        const WIDEST: usize = 40;
        let rows = self.cells.lines().map(|row| row.split_terminator('\t'));
        let mut widths = vec![0; self.is_numeric.len()];
        for cells in rows.clone() {
            for (own, width) in cells.map(|cell| cell.chars().count()).zip(&mut widths) {
                *width = if own <= WIDEST { own.max(*width) } else { *width };
            }
        }
        for (style, cells) in self.styles.iter().zip(rows) {
            let padded = cells.zip(&widths).zip(self.is_numeric);
            let padded = padded.map(
                |((cell, &width), &is_numeric)| {
                    if is_numeric { format!("  {cell:>width$}") } else { format!("  {cell:width$}") }
                },
            );
            writeln!(out, "{}", styled(*style, padded.collect::<String>().trim_end()))?;
        }
        Ok(())
    }
}

/// Says for which target an answer about a type holds, and whose rules gave it.
pub fn whose(context: &Context, ty: TypeId) -> String {
    format!("on {} ({})", context.target().triple(), context.target_of(ty).compiler_name())
}
