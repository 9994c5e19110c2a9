//! Where MSVC's facts differ from clang's. What MSVC lacks, such as `_BitInt`, is as clang has it.

use super::facts::Facts;
use super::triple::{System, Triple};

impl Facts {
    /// MSVC's row for a triple, if it compiles for that.
    pub(super) fn of_msvc(triple: &Triple) -> Option<Self> {
        Self::of(triple).filter(|_| triple.system == System::Msvc)
    }
}
