//! `abilayout layout`.

use std::io::{self, Write};
use std::ops::Range;
use std::path::PathBuf;

use abilayout::llvm::Module;
use abilayout::{Bits, ByteOrder, Context, FieldRole, Record};
use clap::Args;
use clap::builder::styling::Style;

use crate::input::Options;
use crate::render::{self, BOLD, DIM, Format, Table, printable, styled};
use crate::report::{self, Failure};
use crate::{Output, byte_map};

#[derive(Args)]
pub struct Arguments {
    /// C, JSON or a binary with debug information; - is standard input
    file: PathBuf,
    /// Show only this record: 'struct point', a typedef's name, or a tag
    #[arg(long = "type", value_name = "NAME")]
    types: Vec<String>,
    /// What to print
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

pub fn run(options: &Options, arguments: &Arguments, out: &mut Output<'_>) -> Result<(), Failure> {
    let (context, types) = options.load_types(&arguments.file, &arguments.types)?;
    let mut records = types.iter().map(|&ty| context.record(ty)).collect::<Result<Vec<_>, _>>()?;
    match arguments.format {
        Format::Json if types.is_empty() => context.write_json(out)?,
        Format::Json => context.write_json_of(&records, &[], out)?,
        Format::Llvm => {
            let mut module = Module::new(&context);
            records.extend(context.records().filter(|_| types.is_empty()));
            records.iter().try_for_each(|record| module.add_type(record.ty()))?;
            write!(out, "{module}")?;
        }
        Format::Text => {
            if types.is_empty() {
                records = own_records(&context);
            }
            if records.is_empty() {
                report::warning("the input defines no struct or union", None);
            }
            for (index, &record) in records.iter().enumerate() {
                out.write_all(if index > 0 { b"\n" } else { b"" })?;
                write_record(out, &context, record)?;
            }
        }
    }
    Ok(())
}

/// Every record but the anonymous members, whose fields belong to their holders, and the compiler's own.
pub fn standalone_records(context: &Context) -> Vec<Record<'_>> {
    let mut held = std::collections::HashSet::new();
    for field in context.records().flat_map(|record| record.fields()).filter(|field| field.name.is_none()) {
        held.extend(context.canonical(field.ty));
    }
    let is_built_in = |record: &Record<'_>| record.name().starts_with("struct __va_list");
    context
        .records()
        .filter(|record| record.is_named() || !(held.contains(&record.ty()) || is_built_in(record)))
        .collect()
}

/// The file's own records, or all of them if it only includes others.
fn own_records(context: &Context) -> Vec<Record<'_>> {
    let (included, own): (Vec<_>, Vec<_>) = standalone_records(context).into_iter().partition(Record::is_included);
    if own.is_empty() { included } else { own }
}

fn write_record(out: &mut impl Write, context: &Context, record: Record<'_>) -> io::Result<()> {
    let layout = record.layout();
    let inferred = if record.align_is_inferred() { " (inferred)" } else { "" };
    let order = match record.byte_order() {
        order if order == context.target().byte_order() => "",
        ByteOrder::Big => ", big-endian",
        ByteOrder::Little => ", little-endian",
    };
    let (name, size) = (styled(BOLD, printable(&record.name())), render::counted(layout.size.0, "byte"));
    writeln!(out, "{name}: {size}, align {}{inferred}{order} on {}", layout.align, context.target().triple())?;
    if let Some((file, line)) = record.location().filter(|_| record.name().contains('#')) {
        writeln!(out, "  defined at {}:{line}", printable(file))?;
    }
    writeln!(out, "  {}\n", styled(DIM, format_args!("{} = type {}", record.llvm_name(), record.llvm_body())))?;

    let mut listing =
        Listing { context, table: Table::new(&[false, true, true, false, false, true, false]), mapped: Vec::new() };
    listing.table.push(DIM, &["", "offset", "size", "field", "type", "llvm", "access"]);
    listing.add(record, 0);
    for &base in record.virtual_bases() {
        listing.table.push(Style::new(), &["", "dynamic", "", "(virtual base)", &render::type_name(context, base)]);
    }
    listing.table.write(out)?;
    writeln!(out)?;
    byte_map::write(out, layout.size, &listing.mapped)
}

struct Listing<'a> {
    context: &'a Context,
    table: Table,
    /// The bits of each field that has a key.
    mapped: Vec<Range<Bits>>,
}

impl Listing<'_> {
    fn add(&mut self, record: Record<'_>, depth: usize) {
        let indent = "  ".repeat(depth);
        let mut holes = record.holes().into_iter().peekable();
        let shown = record.fields().enumerate().filter(|(_, field)| field.name.is_some() || !field.is_bit_field);
        let mut order: Vec<_> = shown.map(|(index, field)| (field.bit_offset, index)).collect();
        order.sort_unstable();
        for field in order.into_iter().flat_map(|(_, index)| record.field(index)) {
            while let Some(hole) = holes.next_if(|hole| hole.start < field.bit_offset) {
                self.add_hole(hole, &indent, "hole");
            }
            let inner = field.inner_record();
            let (key, style) = if inner.is_some() { (' ', Style::new()) } else { byte_map::key(self.mapped.len()) };
            let variant = match field.role {
                FieldRole::Base => " (base)".to_owned(),
                _ if field.variant > 0 => format!(" (variant {})", field.variant),
                _ => String::new(),
            };
            let cells = [
                key.to_string(),
                render::position(field.bit_offset, field.is_bit_field),
                if field.is_bit_field { render::counted(field.bit_size.0, "bit") } else { size_cell(field.bit_size) },
                format!("{indent}{}{variant}", field.name.unwrap_or("(anonymous)")),
                inner.map_or_else(
                    || render::type_name(self.context, field.ty),
                    |inner| inner.kind().keyword().to_owned(),
                ),
                field.llvm_index.map_or(String::new(), |index| index.to_string()),
                render::access(&field.access),
            ];
            self.table.push(style, &cells);
            match inner {
                Some(inner) => self.add(inner, depth + 1),
                None => self.mapped.push(field.bit_offset..field.bit_offset + field.bit_size),
            }
        }
        let tail = if record.virtual_bases().is_empty() { "padding" } else { "virtual bases and padding" };
        holes.for_each(|hole| self.add_hole(hole, &indent, tail));
    }

    /// Shows the odd bits at either end apart from the whole bytes.
    fn add_hole(&mut self, hole: Range<Bits>, indent: &str, kind: &str) {
        let first_byte = hole.start.bytes_up().bits().min(hole.end);
        let last_byte = hole.end.bytes_down().bits().max(first_byte);
        for part in [hole.start..first_byte, first_byte..last_byte, last_byte..hole.end]
            .into_iter()
            .filter(|part| !part.is_empty())
        {
            let size = part.end - part.start;
            let cells = [
                String::new(),
                render::position(part.start, !size.is_whole_bytes()),
                size_cell(size),
                format!("{indent}({kind})"),
            ];
            self.table.push(DIM, &cells);
        }
    }
}

fn size_cell(size: Bits) -> String {
    if size.is_whole_bytes() { size.bytes_down().to_string() } else { render::size_in_words(size) }
}
