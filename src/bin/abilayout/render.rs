//! The formats of the output, and whether it has colour.

use std::fmt::Display;
use std::io;
use std::sync::LazyLock;

pub use abilayout::terminal::{BOLD, DIM, Table};
pub use abilayout::words::{access, counted, position, size_in_words, whose};
use abilayout::{Context, TypeId};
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

pub fn has_color() -> bool {
    static HAS_COLOR: LazyLock<bool> = LazyLock::new(|| AutoStream::choice(&io::stdout()) != ColorChoice::Never);
    *HAS_COLOR
}

pub fn styled(style: Style, text: impl Display) -> impl Display {
    abilayout::terminal::styled(has_color(), style, text)
}

/// Keeps a user's name from driving the terminal.
pub fn printable(text: &str) -> String {
    abilayout::printable(text).into_owned()
}

pub fn type_name(context: &Context, ty: TypeId) -> String {
    context.type_name(ty).unwrap_or_default()
}

/// The last line of an answer about a part of a record.
pub fn in_whose(context: &Context, record: TypeId) -> String {
    let name = type_name(context, record);
    styled(DIM, format_args!("  in {} {}", printable(&name), whose(context, record))).to_string()
}
