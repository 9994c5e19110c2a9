//! Variadic functions on Arm64EC: <https://learn.microsoft.com/windows/arm/arm64ec-abi#variadic-calling-convention>.
//!
//! Their arguments follow the x64 convention, with `x0` to `x3` for its four registers. Their results, and all other
//! functions, follow ARM64's.

use super::aarch64::AArch64;
use super::allocation::Placed;
use super::rules::{Abi, Frame, Selected};
use super::va_list::Fetch;
use super::value::{Classifier, Value};
use super::win64::Win64;

pub(super) struct Arm64EcVariadic<'a> {
    cx: Classifier<'a>,
    results: AArch64<'a>,
    arguments: Win64<'a>,
}

impl<'a> Arm64EcVariadic<'a> {
    pub fn new(cx: Classifier<'a>, selected: Selected) -> Self {
        Self { cx, results: AArch64::new(cx, selected), arguments: Win64::new(cx, selected) }
    }
}

impl Abi for Arm64EcVariadic<'_> {
    fn result(&mut self, value: &Value) -> Placed {
        self.results.result(value)
    }

    fn result_in_memory(&mut self, value: &Value, reason: &'static str) -> Placed {
        self.results.result_in_memory(value, reason)
    }

    fn pinned_result(&mut self, value: &Value, reason: &'static str) -> Placed {
        self.results.pinned_result(value, reason)
    }

    fn argument(&mut self, value: &Value, is_named: bool) -> Placed {
        self.arguments.argument(&self.cx.seen_through(value), is_named)
    }

    fn frame(&self) -> Frame {
        let why = "on Arm64EC a variadic call has the address of its stack arguments in x4, which no placement can say";
        Frame { undefined: Some(why), ..self.arguments.frame() }
    }

    fn va_arg(&mut self, value: &Value) -> Fetch {
        self.arguments.va_arg(&self.cx.seen_through(value))
    }
}
