//! `abilayout offsetof`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use crate::Output;
use crate::input::Options;
use crate::render::{self, BOLD, TextOrJson, printable, styled};
use crate::report::Failure;

#[derive(Args)]
pub struct Arguments {
    /// C, JSON or a binary with debug information; - is standard input
    file: PathBuf,
    /// The record: 'struct point', a typedef's name, or a tag
    #[arg(value_name = "TYPE")]
    ty: String,
    /// The member, such as a.b[3].c
    path: String,
    /// What to print
    #[arg(long, value_enum, default_value_t = TextOrJson::Text)]
    format: TextOrJson,
}

pub fn run(options: &Options, arguments: &Arguments, out: &mut Output<'_>) -> Result<(), Failure> {
    let (context, types) = options.load_types(&arguments.file, std::slice::from_ref(&arguments.ty))?;
    let root = types[0];
    let (place, path) = (context.locate(root, &arguments.path)?, &arguments.path);
    let ty = render::type_name(&context, place.ty.unwrap_or(root));
    let llvm_type = context.llvm_type(root)?;
    if arguments.format == TextOrJson::Json {
        let answer = json!({
            "path": path,
            "type": ty,
            "byte_offset": place.bit_offset.bytes_down().0,
            "bit_offset": place.bit_offset.0,
            "bit_size": place.bit_size.0,
            "access": place.access,
            "volatile": place.is_volatile,
            "volatile_access": place.volatile_access,
            "gep_type": llvm_type.to_string(),
            "gep_indices": place.gep_indices(),
            "gep_remainder": place.gep_remainder.0,
        });
        return Ok(writeln!(out, "{answer}")?);
    }
    let (byte, bit) = (place.bit_offset.bytes_down(), place.bit_offset.0 % 8);
    let bit = if place.access.is_plain() { String::new() } else { format!(", bit {bit}") };
    writeln!(out, "{} is at byte {byte} ({:#x}){bit}", styled(BOLD, printable(path)), byte.0)?;
    writeln!(out, "  type    {}, {}", printable(&ty), render::size_in_words(place.bit_size))?;
    writeln!(out, "  access  {}", render::access(&place.access))?;
    if place.is_volatile && place.volatile_access != place.access {
        writeln!(out, "          as volatile, {}", render::access(&place.volatile_access))?;
    }
    let indices: Vec<_> = place.gep_indices().iter().map(u64::to_string).collect();
    let remainder = if place.gep_remainder.0 > 0 {
        format!(", then {}", render::counted(place.gep_remainder.0, "byte"))
    } else {
        String::new()
    };
    writeln!(out, "  gep     {llvm_type}, {}{remainder}", indices.join(", "))?;
    Ok(writeln!(out, "{}", render::in_whose(&context, root))?)
}
