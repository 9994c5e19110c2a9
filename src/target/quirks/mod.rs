//! Where compilers differ on one target. Each is a row of behaviours, so that no algorithm asks which compiler it follows.

mod calls;
mod layout;
mod reader;

pub(crate) use calls::CallQuirks;
pub(crate) use reader::ReaderQuirks;

use self::layout::LayoutQuirks;
use super::Compiler;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Quirks {
    pub layout: LayoutQuirks,
    pub calls: CallQuirks,
    pub reader: ReaderQuirks,
}

impl Quirks {
    pub(super) fn of(compiler: Compiler) -> Self {
        match compiler {
            Compiler::Platform | Compiler::Clang => {
                Self { layout: LayoutQuirks::CLANG, calls: CallQuirks::CLANG, reader: ReaderQuirks::CLANG }
            }
            Compiler::Gcc => Self { layout: LayoutQuirks::GCC, calls: CallQuirks::GCC, reader: ReaderQuirks::GCC },
            Compiler::Msvc => Self { layout: LayoutQuirks::MSVC, calls: CallQuirks::MSVC, reader: ReaderQuirks::MSVC },
        }
    }
}
