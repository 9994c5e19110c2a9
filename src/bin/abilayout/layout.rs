//! `abilayout layout`.

use std::io::{self, Write};
use std::path::PathBuf;

use abilayout::llvm::Module;
use abilayout::{Bits, ByteOrder, Context, LayoutRow, Record, RowKind};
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
    writeln!(out, "{name}: {size}, align {}{inferred}{order} {}", layout.align, render::whose(context, record.ty()))?;
    if let Some((file, line)) = record.location().filter(|_| record.name().contains('#')) {
        writeln!(out, "  defined at {}:{line}", printable(file))?;
    }
    writeln!(out, "  {}\n", styled(DIM, format_args!("{} = type {}", record.llvm_name(), record.llvm_body())))?;

    let mut table = Table::new(&[false, true, true, false, false, true, false]);
    table.push(DIM, &["", "offset", "size", "field", "type", "llvm", "access"]);
    // The bits of each member that has a key.
    let mut mapped = Vec::new();
    for row in record.rows() {
        let (key, style) = match row.kind {
            RowKind::Member => {
                mapped.push(row.bit_offset..row.bit_offset + row.bit_size);
                byte_map::key(mapped.len() - 1)
            }
            RowKind::Hole => (' ', DIM),
            _ => (' ', Style::new()),
        };
        table.push(style, &cells(key, row));
    }
    table.write(out)?;
    writeln!(out)?;
    byte_map::write(out, layout.size, &mapped)
}

fn cells(key: char, row: LayoutRow) -> [String; 7] {
    let (offset, size) = match row.kind {
        RowKind::VirtualBase => ("dynamic".to_owned(), String::new()),
        RowKind::Hole => (render::position(row.bit_offset, !row.bit_size.is_whole_bytes()), size_cell(row.bit_size)),
        _ if row.is_bit_field => (render::position(row.bit_offset, true), render::counted(row.bit_size.0, "bit")),
        _ => (render::position(row.bit_offset, false), size_cell(row.bit_size)),
    };
    [
        key.to_string(),
        offset,
        size,
        "  ".repeat(row.depth as usize) + &row.label,
        row.type_name,
        row.llvm_index.map_or(String::new(), |index| index.to_string()),
        row.access.as_ref().map_or(String::new(), render::access),
    ]
}

fn size_cell(size: Bits) -> String {
    if size.is_whole_bytes() { size.bytes_down().to_string() } else { render::size_in_words(size) }
}
