//! Our own preprocessor, and the macros that a context keeps.
#![allow(dead_code, unused_imports)]

mod expander;
mod kept;
mod lexer;
mod substitution;
mod table;
mod text;

pub(super) use kept::{Macro, Macros};
