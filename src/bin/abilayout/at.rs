//! `abilayout at`.

use std::io::Write;
use std::path::PathBuf;

use abilayout::{Offset, RowKind};
use clap::Args;
use clap::builder::styling::Style;
use serde_json::json;

use crate::Output;
use crate::input::Options;
use crate::render::{self, DIM, Table, TextOrJson};
use crate::report::Failure;

#[derive(Args)]
pub struct Arguments {
    /// C, JSON or a binary with debug information; - is standard input
    file: PathBuf,
    /// The record: 'struct point', a typedef's name, or a tag
    #[arg(value_name = "TYPE")]
    ty: String,
    /// A byte, such as 424 or 0x1a8, or one bit of it, such as 424:3
    offset: Offset,
    /// What to print
    #[arg(long, value_enum, default_value_t = TextOrJson::Text)]
    format: TextOrJson,
}

pub fn run(options: &Options, arguments: &Arguments, out: &mut Output<'_>) -> Result<(), Failure> {
    let (context, types) = options.load_types(&arguments.file, std::slice::from_ref(&arguments.ty))?;
    let (offset, size) = (arguments.offset.bit_offset(), arguments.offset.bit_size());
    let cover = context.cover_at(types[0], &arguments.offset)?;
    if arguments.format == TextOrJson::Json {
        let members = cover.members.iter().map(|member| {
            json!({
                "path": member.path,
                "type": render::type_name(&context, member.ty),
                "bit_offset": member.bit_offset.0,
                "bit_size": member.bit_size.0,
                "access": member.access,
            })
        });
        let holes = cover
            .holes
            .iter()
            .map(|hole| json!({"path": hole.path, "bit_offset": hole.bit_offset.0, "bit_size": hole.bit_size.0, "dynamic": hole.is_dynamic}));
        let (members, holes): (Vec<_>, Vec<_>) = (members.collect(), holes.collect());
        return Ok(writeln!(
            out,
            "{}",
            json!({"bit_offset": offset.0, "bit_size": size.0, "members": members, "holes": holes})
        )?);
    }
    let mut table = Table::new(&[true, true, false, false, false]);
    table.push(DIM, &["offset", "size", "member", "type", "access"]);
    for row in cover.rows(&context) {
        let (start, size) = (render::position(row.bit_offset, row.is_bit_field), render::size_in_words(row.bit_size));
        let style = if row.kind == RowKind::Hole { DIM } else { Style::new() };
        let access = row.access.as_ref().map_or(String::new(), render::access);
        table.push(style, &[start, size, row.label, row.type_name, access]);
    }
    table.write(out, render::has_color())?;
    Ok(writeln!(out, "{}", render::in_whose(&context, types[0]))?)
}
