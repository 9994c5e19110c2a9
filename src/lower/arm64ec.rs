//! Variadic functions on Arm64EC: the result is spelt as on ARM64, and the arguments as on x64.

use super::aarch64::AArch64;
use super::route::{Route, Spelling};
use super::win64::Win64;
use crate::abi::{Classifier, Operand, Selected};
use crate::error::Result;

pub(super) struct Arm64EcVariadic<'a> {
    pub cx: Classifier<'a>,
    pub selected: Selected,
}

impl Spelling for Arm64EcVariadic<'_> {
    fn result(&mut self, result: &Operand) -> Result<Route> {
        AArch64 { cx: self.cx, selected: self.selected }.result(result)
    }

    fn argument(&mut self, argument: &Operand) -> Result<Route> {
        Win64 { cx: self.cx, selected: self.selected }.argument(argument)
    }
}
