//! Declarations of C functions.

use super::Module;
use super::text::{separated, signature_prefix};
use crate::context::Function;
use crate::error::Result;
use crate::ir_type::IrName;
use crate::lower::IrSignature;

impl IrSignature {
    /// The line that declares a function of this signature, such as `declare i16 @swap(i16)`. It has what the context's
    /// declarations say of the symbol, such as `returns_twice` or `extern_weak`.
    pub fn declaration(&self, symbol: &str) -> String {
        let (declared, head) = (self.annotations.of_symbol(symbol), self.head(symbol, |_| String::new()));
        let mark = if self.is_marked_no_prototype { " \"no-prototype\"" } else { "" };
        format!("declare {}{head}{}{mark}", declared.linkage_text(), declared.declaration_text())
    }

    /// What stands between `define` and `{`, with the attributes that the target needs. The IR arguments are `%a0`,
    /// `%a1` and so on.
    pub fn definition_head(&self, symbol: &str) -> String {
        self.head(symbol, |index| format!(" %a{index}")) + &self.annotations.definition_text(symbol)
    }

    /// What follows `declare` or `define`. `name` gives the text after each parameter.
    fn head(&self, symbol: &str, name: impl Fn(usize) -> String) -> String {
        let fixed = self.parameters[..self.fixed_parameters].iter().enumerate();
        let parameters = fixed.map(|(index, parameter)| format!("{parameter}{}", name(index)));
        let parameters = separated(parameters.chain(self.is_variadic.then(|| "...".to_owned())));
        format!("{}{} @{}({parameters})", signature_prefix(self), self.result.ty, IrName(symbol))
    }
}

impl Module<'_> {
    /// Declares a function of the module's context under its symbol, with the types that its signature names.
    pub fn declare_function(&mut self, function: Function<'_>) -> Result<()> {
        let signature = function.llvm_signature()?;
        self.declare(&function.symbol()?, &signature);
        Ok(())
    }
}
