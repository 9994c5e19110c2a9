//! All that text and a page say of one record.

use std::ops::Range;

use super::LayoutOptions;
use crate::context::Record;
use crate::report::reorder::Reordering;
use crate::report::rows::{LayoutRow, RowKind, Walk};
use crate::report::terminal::Table;
use crate::report::waste::Waste;
use crate::report::words::{abbreviated, counted, position, size_in_words, whose};
use crate::types::Layout;
use crate::units::{Bits, ByteOrder};

/// Deeper rows are indented no further.
const DEEPEST_INDENT: u32 = 64;

/// A type's name is abbreviated to this many bytes.
const WIDEST_TYPE: usize = 80;

pub(super) struct Sheet<'a> {
    pub record: Record<'a>,
    pub options: LayoutOptions,
    pub layout: Layout,
    reordering: Option<Reordering>,
    /// What came of the search for a smaller order.
    verdict: Option<String>,
}

/// A row, with what it has to do with cache lines.
pub(super) struct Line {
    pub row: LayoutRow,
    /// The words to put above it, if it starts in another cache line than the row before it.
    pub mark: Option<String>,
    /// Empty, unless it is a member that lies in several.
    pub straddle: String,
}

impl<'a> Sheet<'a> {
    pub fn new(record: Record<'a>, options: LayoutOptions) -> Self {
        let (mut layout, mut reordering) = (record.layout(), None);
        let verdict = options.reorders.then(|| match record.reorder() {
            Ok(Some(smaller)) => {
                let (before, after) = (layout.size, smaller.layout.size);
                (layout.size, reordering) = (after, Some(smaller));
                format!("reordered from {before} to {}, which saves {}", counted(after.0, "byte"), before - after)
            }
            Ok(None) => "no smaller order was found".to_owned(),
            Err(error) => format!("not reordered: {}", error.message()),
        });
        // The LLVM type and the plans are those of the record as it is.
        let options = LayoutOptions { shows_llvm: options.shows_llvm && reordering.is_none(), ..options };
        Self { record, options, layout, reordering, verdict }
    }

    fn walk(&self) -> Walk<'a> {
        let expands = self.options.expands;
        match &self.reordering {
            Some(smaller) => Walk::new(self.record, &smaller.members, Bits::ZERO..self.layout.size.bits(), expands),
            None => self.record.walk(expands),
        }
    }

    /// What follows the record's name.
    pub fn heading(&self) -> String {
        let (record, context) = (self.record, self.record.context);
        let inferred = if record.align_is_inferred() { " (inferred)" } else { "" };
        let order = match record.byte_order() {
            order if order == context.target().byte_order() => "",
            ByteOrder::Big => ", big-endian",
            ByteOrder::Little => ", little-endian",
        };
        let Layout { size, align } = self.layout;
        format!("{}, align {align}{inferred}{order} {}", counted(size.0, "byte"), whose(context, record.ty()))
    }

    /// The lines under the heading.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        let location = self.record.location().filter(|_| self.record.name().contains('#'));
        location.map(|(file, line)| format!("defined at {file}:{line}")).into_iter().chain(self.verdict.clone())
    }

    /// The bits of each row that is a member.
    pub fn members(&self) -> impl Iterator<Item = Range<Bits>> {
        self.walk().filter(|step| step.0 == RowKind::Member).map(|step| step.2.bits)
    }

    pub fn lines(&self) -> impl Iterator<Item = Line> {
        let (size, mut current) = (self.options.cache_line.bits(), 0);
        self.walk().rows().chain(self.record.virtual_base_rows()).map(move |row| {
            let (first, end) = (row.bit_offset.0 / size.0, (row.bit_offset + row.bit_size).0.div_ceil(size.0));
            let is_placed = row.kind != RowKind::VirtualBase && row.bit_offset < self.layout.size.bits();
            let mark = (is_placed && first != current).then(|| {
                current = first;
                format!("cache line {first}, from byte {}", (size * first).bytes_down())
            });
            let straddle = match end.saturating_sub(first) {
                _ if row.kind != RowKind::Member => String::new(),
                0 | 1 => String::new(),
                2 => format!("straddles lines {first} and {}", end - 1),
                _ => format!("straddles lines {first} to {}", end - 1),
            };
            Line { row, mark, straddle }
        })
    }

    pub fn total(&self) -> String {
        let (waste, line) = (Waste::of(self.record, self.layout.size, self.walk()), self.options.cache_line.bytes());
        match self.layout.size.0.div_ceil(line.0) {
            0 | 1 => waste.to_string(),
            lines => format!("{lines} cache lines of {}; {waste}", counted(line.0, "byte")),
        }
    }
}

impl Line {
    /// The offset, the size, the indented name and the type.
    pub fn cells(&self) -> [String; 4] {
        let LayoutRow { kind, bit_offset, bit_size, .. } = self.row;
        let size = if bit_size.is_whole_bytes() { bit_size.bytes_down().to_string() } else { size_in_words(bit_size) };
        let (offset, size) = match kind {
            RowKind::VirtualBase => ("dynamic".to_owned(), String::new()),
            RowKind::Hole => (position(bit_offset, !bit_size.is_whole_bytes()), size),
            _ if self.row.is_bit_field => (position(bit_offset, true), counted(bit_size.0, "bit")),
            _ => (position(bit_offset, false), size),
        };
        let indent = "  ".repeat(self.row.depth.min(DEEPEST_INDENT) as usize);
        let label = abbreviated(&self.row.label, Table::WIDEST.saturating_sub(indent.len()));
        [offset, size, indent + &label, abbreviated(&self.row.type_name, WIDEST_TYPE).into_owned()]
    }
}
