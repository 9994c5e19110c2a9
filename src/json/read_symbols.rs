//! Reads the functions and the variables of a description.

use serde_json::value::RawValue;

use super::read_value::Names;
use super::schema::{Function, Variable};
use crate::context::{Context, FunctionBody, Inlining};
use crate::error::Result;
use crate::types::{FunctionAttributes, Origin, TypeId, VariableAttributes};
use crate::units::Align;

pub(super) fn read_function<'a>(
    names: &mut dyn Names<'a>,
    raw: &'a RawValue,
    origin: Option<Origin>,
    has_symbol: bool,
) -> Result<()> {
    let function: Function<'_> = names.source().parse(raw.get())?;
    let declared = names.declared_type(&function.ty).and_then(|ty| declare_function(names.context(), &function, ty));
    declared.map_err(|error| error.within(format_args!("function `{}`", function.name)))?;
    names.context().restore_function(&function.name, |stored| {
        stored.origin = origin.unwrap_or(stored.origin);
        if !has_symbol {
            (stored.is_static, stored.inlining) = (function.is_static, Inlining::Always);
            stored.body = if function.defined { FunctionBody::Callable } else { FunctionBody::Missing };
        }
    })
}

fn declare_function(cx: &mut Context, function: &Function<'_>, ty: TypeId) -> Result<()> {
    let names: Vec<_> = function.parameter_names.iter().map(Option::as_deref).collect();
    cx.declare_function_with_names(&function.name, ty, function.asm_label.as_deref(), &names)?;
    let Function { returns_twice, noreturn, weak, dllimport, .. } = *function;
    let earlier = cx.find_function(&function.name)?.attributes();
    let attributes = earlier.with(FunctionAttributes { returns_twice, noreturn, weak, dllimport });
    cx.set_function_attributes(&function.name, attributes)?;
    match (function.import_module.as_deref(), function.import_name.as_deref()) {
        (None, None) => Ok(()),
        (module, name) => cx.set_function_import(&function.name, module, name),
    }
}

pub(super) fn read_variable<'a>(
    names: &mut dyn Names<'a>,
    raw: &'a RawValue,
    origin: Option<Origin>,
    has_symbol: bool,
) -> Result<()> {
    let Variable { name, ty, asm_label, requested_align, thread_local, weak, dllimport } =
        names.source().parse(raw.get())?;
    let attributes = VariableAttributes { thread_local, weak, dllimport };
    let declared = names.declared_type(&ty).and_then(|ty| {
        names.context().declare_variable(&name, ty, asm_label.as_deref(), attributes)?;
        requested_align.map(Align::new).transpose()
    });
    let align = declared.map_err(|error| error.within(format_args!("variable `{name}`")))?;
    names.context().restore_variable(&name, |stored| {
        (stored.origin, stored.align) = (origin.unwrap_or(stored.origin), stored.align.max(align));
        stored.is_static = !has_symbol;
    });
    Ok(())
}
