//! `abilayout at`.

use std::io::Write;
use std::path::PathBuf;

use abilayout::Offset;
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
    for member in &cover.members {
        let (start, size) =
            (render::position(member.bit_offset, !member.access.is_plain()), render::size_in_words(member.bit_size));
        table.push(
            Style::new(),
            &[start, size, member.path.clone(), render::type_name(&context, member.ty), render::access(&member.access)],
        );
    }
    for hole in &cover.holes {
        let kind = if hole.is_dynamic { "dynamic: a virtual base or padding" } else { "hole" };
        let name = if hole.path.is_empty() { format!("({kind})") } else { format!("({kind} in {})", hole.path) };
        table.push(DIM, &[render::position(hole.bit_offset, false), render::size_in_words(hole.bit_size), name]);
    }
    Ok(table.write(out)?)
}
