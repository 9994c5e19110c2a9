//! Records' layouts, shown as text, as a page or as C.

mod html;
mod runs;
mod sheet;
mod text;

use std::io::{self, Write};

use hashbrown::HashMap;

use self::sheet::Sheet;
use super::c;
use crate::context::{Context, Record};
use crate::error::{Result, bail};
use crate::limits;
use crate::types::TypeId;
use crate::units::Align;

/// What a [`LayoutReport`] shows.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct LayoutOptions {
    /// The members of named members are listed too, and those of an array's first element.
    pub expands: bool,
    /// Each struct is shown in [a smaller order](Record::reorder), if there is one.
    pub reorders: bool,
    /// The size of the lines that are marked. The default is 64 bytes.
    pub cache_line: Align,
    /// Text has the LLVM type, and each member's number in it and access plan.
    pub shows_llvm: bool,
    /// Text has a terminal's colours.
    pub has_color: bool,
}

impl Default for LayoutOptions {
    fn default() -> Self {
        Self { expands: false, reorders: false, cache_line: Align::of(64), shows_llvm: false, has_color: false }
    }
}

/// Some records of one context, ready to be shown.
///
/// ```
/// use abilayout::{Context, LayoutOptions, LayoutReport, Target};
///
/// let mut context = Context::new(Target::new("x86_64-linux-gnu")?);
/// context.parse_c("struct s { char a; long b; char c; };", "s.h")?;
/// let mut text = Vec::new();
/// LayoutReport::new(&context, context.own_records(), LayoutOptions::default())?.write_text(&mut text)?;
/// assert!(text.ends_with(b"14 bytes wasted\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct LayoutReport<'a> {
    context: &'a Context,
    records: Vec<Record<'a>>,
    options: LayoutOptions,
}

impl<'a> LayoutReport<'a> {
    /// Checks that the records can be shown, so that writing fails only if the output does.
    pub fn new(context: &'a Context, records: Vec<Record<'a>>, options: LayoutOptions) -> Result<Self> {
        let expanded = if options.expands { expanded_members(context) } else { HashMap::new() };
        for record in &records {
            if !std::ptr::eq(record.context, context) {
                bail!(Invalid, "`{}` is of another context", record.name());
            }
            if expanded.get(&context.types().canonical(record.ty())).is_some_and(|&count| count > limits::FIELDS) {
                bail!(Limit, "`{}` expands to more than {} fields, which is the limit", record.name(), limits::FIELDS);
            }
        }
        Ok(Self { context, records, options })
    }

    fn sheets(&self) -> impl Iterator<Item = Sheet<'a>> {
        self.records.iter().map(|&record| Sheet::new(record, self.options))
    }

    /// Writes a table for each record, with a byte map if it is small.
    pub fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        for (index, sheet) in self.sheets().enumerate() {
            out.write_all(if index > 0 { b"\n" } else { b"" })?;
            text::write(out, &sheet)?;
        }
        Ok(())
    }

    /// Writes one page that needs no other file, with a table and a byte map for each record.
    pub fn write_html(&self, out: &mut impl Write) -> io::Result<()> {
        html::write_page(out, &self.records, self.sheets())
    }

    /// Writes the same without a script, for another page or a notebook to hold.
    pub fn write_html_fragment(&self, out: &mut impl Write) -> io::Result<()> {
        html::write_fragment(out, self.sheets())
    }

    /// Writes C that gives the records the same layouts under the target's compiler, with the types that they need.
    pub fn write_c(&self, out: &mut impl Write) -> io::Result<()> {
        out.write_all(c::declarations(self.context, &self.records, self.options.reorders).as_bytes())
    }
}

/// How many members each record has at all depths. Records that hold another twice double that with each level.
fn expanded_members(context: &Context) -> HashMap<TypeId, u32> {
    let (types, mut counts) = (context.types(), HashMap::new());
    for record in context.records() {
        let inner = record.members().iter().filter_map(|it| counts.get(&types.canonical(types.base_element(it.ty))));
        let count = inner.copied().fold(record.members().len() as u32, u32::saturating_add);
        counts.insert(types.canonical(record.ty()), count);
    }
    counts
}
