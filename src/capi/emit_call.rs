//! The emitters for calls, prologues, returns and `va_arg`.

use libc::c_char;

use super::boundary::*;
use super::context::{abl_context, reading};
use super::error::{abl_error, abl_status};
use super::fragment::{Handed, Session, abl_address, abl_fragment, abl_operand, emitting};
use super::record::ABL_INDEX_NONE;
use super::text::abl_text;
use super::types::{CONVENTIONS, abl_type};
use crate::error::{Result, bail};
use crate::llvm::{Address, Builder, CallSite, Destination, Module, Op, Operand, ValueId};
use crate::{Align, CallPlan, Context, IrType, Passing, TypeId, ValuePlan};

/// `void @f.call(ptr result, ptr a, ...)`, which calls the C function.
pub const ABL_GLUE_CALL: u32 = 1;
/// `@f.entry`, which has the C signature and calls the user's `void @f.body(ptr result, ptr a, ...)`.
pub const ABL_GLUE_ENTRY: u32 = 2;

/// The lines that every module has: the data layout, the triple and the module flags.
pub const ABL_SETTING_MODULE_HEAD: u32 = 0;
/// The metadata node of each module flag, one to a line.
pub const ABL_SETTING_MODULE_FLAGS: u32 = 1;
/// What follows the parameters of a definition, such as `"target-features"="+strict-align"`.
pub const ABL_SETTING_DEFINITION_ATTRIBUTES: u32 = 2;
/// What follows the parameters of a declaration, such as `returns_twice`.
pub const ABL_SETTING_DECLARATION_ATTRIBUTES: u32 = 3;
/// What follows `declare`, such as `extern_weak` or `dllimport`.
pub const ABL_SETTING_DECLARATION_LINKAGE: u32 = 4;
/// What follows the arguments of a direct call.
pub const ABL_SETTING_CALL_ATTRIBUTES: u32 = 5;

/// One call. Its arguments and its result are objects in memory, unless the last fields say that they are SSA values.
#[repr(C)]
pub struct abl_call_site {
    pub struct_size: u64,
    pub function_type: abl_type,
    /// A function such as `@f`, or a pointer to one.
    pub callee: abl_operand,
    /// The named arguments, then those for `...`. The call leaves them as they are.
    pub arguments: *const abl_address,
    pub argument_count: usize,
    /// The types of the arguments for `...`, before C's promotions.
    pub variadic_types: *const abl_type,
    pub variadic_count: usize,
    /// Where the result goes, or NULL for a new temporary. The callee may build it in place, so it must have no other
    /// way to reach this memory: for `x = f(&x)`, pass NULL and copy afterwards.
    pub destination: *const abl_address,
    /// Where to report the result's address, or NULL. Its `pointer` is `ABL_INDEX_NONE` for `void`.
    pub returned: *mut abl_address,
    /// NULL, or for each argument its SSA value, as `abl_emit_load` would give it, or `ABL_INDEX_NONE` for the object in
    /// `arguments`. That may be NULL if all are values.
    pub argument_values: *const abl_operand,
    /// If it is not NULL, the result is an SSA value and is reported here, `ABL_INDEX_NONE` for `void`. There is then no
    /// `destination`.
    pub returned_value: *mut abl_operand,
    /// The label of a block with a landing pad, without `%`, or NULL. It makes the call an `invoke`, after which the
    /// caller goes on in a new block.
    pub unwind_label: *const c_char,
    /// For a plan with argument memory: the caller's `alloca inalloca`, in which it has built each class that cannot be
    /// copied. Otherwise NULL.
    pub argument_memory: *const abl_address,
}

versioned!(abl_call_site, returned);

pub(super) unsafe fn plan(
    context: &Context,
    function_type: abl_type,
    extra: *const abl_type,
    count: usize,
) -> Result<CallPlan> {
    let extra: Vec<_> = array(extra, count)?.iter().map(|&ty| TypeId(ty)).collect();
    context.variadic_call_plan(context.signature(TypeId(function_type))?, &extra)
}

pub(super) fn describe(address: Option<Address<ValueId>>) -> abl_address {
    abl_address {
        struct_size: 0,
        align_bytes: address.map_or(0, |address| address.align.bytes().0),
        pointer: address.map_or(ABL_INDEX_NONE, |address| address.pointer.0),
        is_volatile: address.is_some_and(|address| address.is_volatile).into(),
    }
}

unsafe fn operands(session: &mut Session<'_>, site: &abl_call_site, plan: &CallPlan) -> Result<Vec<Operand<ValueId>>> {
    let count = check_argument_count(plan, site.argument_count)?;
    let values = if site.argument_values.is_null() { &[] } else { array(site.argument_values, count)? };
    let has_objects = values.is_empty() || values.contains(&ABL_INDEX_NONE);
    let objects = read_array(site.arguments, if has_objects { count } else { 0 })?;
    let operand = |(index, argument): (usize, &ValuePlan)| match values.get(index) {
        None | Some(&ABL_INDEX_NONE) => session.memory(&objects[index], argument.ty).map(Operand::Object),
        Some(&value) => session.value_of(value, argument.ty).map(Operand::Value),
    };
    plan.arguments.iter().enumerate().map(operand).collect()
}

pub(super) fn check_argument_count(plan: &CallPlan, count: usize) -> Result<usize> {
    if count != plan.arguments.len() {
        bail!(Invalid, "the call takes {} arguments, and {count} were given", plan.arguments.len());
    }
    Ok(count)
}

/// Checks all of a function's IR arguments.
pub(super) fn received(session: &mut Session<'_>, plan: &CallPlan, given: &[abl_operand]) -> Result<Vec<ValueId>> {
    let parameters = session.context.llvm_signature(plan).parameters;
    if given.len() != parameters.len() {
        bail!(Invalid, "the function has {} IR arguments, and {} were given", parameters.len(), given.len());
    }
    given.iter().zip(parameters).map(|(&operand, parameter)| session.operand(operand, parameter.ty)).collect()
}

/// Emits a call: the arguments' coercion, the instruction, and the result's way back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_emit_call(
    context: *const abl_context,
    fragment: *mut abl_fragment,
    site: *const abl_call_site,
    error: *mut *mut abl_error,
) -> abl_status {
    guard(error, || {
        let site = read(site)?;
        let returned = Out::optional(site.returned)?;
        let called = emitting(context, fragment, |session| {
            let plan = plan(session.context, site.function_type, site.variadic_types, site.variadic_count)?;
            let arguments = operands(session, &site, &plan)?;
            let destination = match (site.destination.is_null(), site.returned_value.is_null()) {
                (true, true) => Destination::Temporary,
                (true, false) => Destination::Value,
                (false, true) => Destination::Object(session.memory(&read(site.destination)?, plan.result.ty)?),
                (false, false) => bail!(Invalid, "the result is wanted both as a value and at a destination"),
            };
            let callee = session.operand(site.callee, IrType::function_pointer(session.context.types()))?;
            let memory =
                (!site.argument_memory.is_null()).then(|| session.memory_or(&read(site.argument_memory)?, Align::ONE));
            let (mut call, mut emitter) = (CallSite::new(&plan, callee, &arguments), session.emitter());
            call.argument_memory = memory.transpose()?.map(|memory| memory.pointer);
            call.unwind = match optional_string(site.unwind_label)? {
                Some("") => bail!(Invalid, "the label to unwind to is empty"),
                label => label.map(|label| emitter.builder().input_block(label)),
            };
            let called = emitter.call_site(call.returning(destination))?;
            session.handed = Handed::Call(called.clone());
            Ok(called)
        })?;
        returned.write(&describe(called.object()));
        if let Some(output) = site.returned_value.as_mut() {
            *output = called.value().map_or(ABL_INDEX_NONE, |value| value.0);
        }
        Ok(())
    })
}

/// Emits a function's prologue, which turns all its IR arguments into objects that it may change.
///
/// `pointers` has room for one more than the function has named parameters. It gets first where to build the result,
/// which is `ABL_INDEX_NONE` for `void`, and then each parameter's address. All have their type's alignment,
/// unless that was only inferred.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_emit_prologue(
    context: *const abl_context,
    fragment: *mut abl_fragment,
    function_type: abl_type,
    ir_arguments: *const abl_operand,
    ir_argument_count: usize,
    pointers: *mut abl_operand,
    pointer_count: usize,
    error: *mut *mut abl_error,
) -> abl_status {
    guard(error, || {
        emitting(context, fragment, |session| {
            let plan = plan(session.context, function_type, std::ptr::null(), 0)?;
            let (values, named) =
                (received(session, &plan, array(ir_arguments, ir_argument_count)?)?, plan.arguments.len());
            if pointer_count != named + 1 {
                bail!(Invalid, "the result and the parameters need {} pointers, not {pointer_count}", named + 1);
            }
            let pointers = array_mut(pointers, pointer_count)?;
            let incoming = session.emitter().prologue(&plan, &values)?;
            let addresses = [incoming.result].into_iter().chain(incoming.arguments.into_iter().map(Some));
            pointers.iter_mut().zip(addresses).for_each(|(pointer, address)| *pointer = describe(address).pointer);
            Ok(())
        })
    })
}

/// Emits the return of the object at `source`, which is NULL for `void`. This ends the block.
///
/// `first_ir_argument` is read only if the result is indirect. In a method, give the IR argument at the result's
/// `llvm_position`, which may not be the first. If `source` is that operand, nothing is copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_emit_return(
    context: *const abl_context,
    fragment: *mut abl_fragment,
    function_type: abl_type,
    first_ir_argument: abl_operand,
    source: *const abl_address,
    error: *mut *mut abl_error,
) -> abl_status {
    guard(error, || {
        emitting(context, fragment, |session| {
            let plan = plan(session.context, function_type, std::ptr::null(), 0)?;
            if plan.result.passing != Passing::Ignore {
                let source = session.memory(&read(source)?, plan.result.ty)?;
                let is_indirect = plan.result.pieces().is_empty();
                let given = is_indirect.then(|| session.operand(first_ir_argument, IrType::POINTER)).transpose()?;
                if given != Some(source.pointer) {
                    let ir_arguments =
                        given.map_or(Vec::new(), |it| vec![it; plan.result.first_ir_argument as usize + 1]);
                    return session.emitter().return_object(&plan, &ir_arguments, source);
                }
            }
            session.emitter().builder().append(Op::Return { value: None });
            Ok(())
        })
    })
}

/// Emits `va_arg` on the `va_list` object at `list`, in a function whose `ABL_CONVENTION_` is `convention`. `type_id`
/// is the argument's type before C's promotions. `fetched` gets the address of an object that holds it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_emit_va_arg(
    context: *const abl_context,
    fragment: *mut abl_fragment,
    type_id: abl_type,
    convention: u32,
    list: *const abl_address,
    fetched: *mut abl_address,
    error: *mut *mut abl_error,
) -> abl_status {
    fill(fetched, error, || {
        emitting(context, fragment, |session| {
            let convention = from_constant(CONVENTIONS, convention, "convention")?;
            let plan = session.context.va_arg_plan(TypeId(type_id), convention)?;
            let list = session.memory_or(&read(list)?, plan.list.align)?;
            Ok(describe(Some(session.emitter().va_arg(&plan, list))))
        })
    })
}

/// The lines that define the named LLVM types which a function of this type, or a call of it, mentions. A module must
/// have each line once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_type_write_call_types(
    context: *const abl_context,
    function_type: abl_type,
    variadic_types: *const abl_type,
    variadic_count: usize,
    ir: *mut *mut abl_text,
    error: *mut *mut abl_error,
) -> abl_status {
    create(ir, error, || {
        let context = reading(context)?;
        let mut module = Module::new(context);
        module.add_signature(&context.llvm_signature(&plan(context, function_type, variadic_types, variadic_count)?));
        Ok(abl_text::new(&module.type_definitions().to_string()))
    })
}

/// The IR for an `ABL_SETTING_`, which may be empty. It is for what a frontend writes itself: the declarations, heads,
/// calls and modules that this library prints have it already. `symbol` is the function's, or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_context_write_setting(
    context: *const abl_context,
    setting: u32,
    symbol: *const c_char,
    ir: *mut *mut abl_text,
    error: *mut *mut abl_error,
) -> abl_status {
    create(ir, error, || {
        let (context, symbol) = (reading(context)?, optional_string(symbol)?.unwrap_or_default());
        let declared = || context.annotations().of_symbol(symbol);
        let text = match setting {
            ABL_SETTING_MODULE_HEAD => return Ok(abl_text::new(&Module::new(context).to_string())),
            ABL_SETTING_MODULE_FLAGS => {
                context.target().llvm_module_flags().iter().map(|flag| format!("{flag}\n")).collect()
            }
            ABL_SETTING_DEFINITION_ATTRIBUTES => context.annotations().definition_text(symbol),
            ABL_SETTING_DECLARATION_ATTRIBUTES => declared().declaration_text(),
            ABL_SETTING_DECLARATION_LINKAGE => declared().linkage_text(),
            ABL_SETTING_CALL_ATTRIBUTES => declared().call_text(),
            _ => bail!(Invalid, "{setting} is not a known setting"),
        };
        Ok(abl_text::new(text.trim()))
    })
}

/// A module with the `ABL_GLUE_` definitions that `flags` selects for each of these declared functions, as `abilayout
/// emit --calls --entries` prints it. `flags` cannot be 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_context_write_glue(
    context: *const abl_context,
    function_names: *const *const c_char,
    count: usize,
    flags: u32,
    ir: *mut *mut abl_text,
    error: *mut *mut abl_error,
) -> abl_status {
    create(ir, error, || {
        let (context, [calls, entries]) = (reading(context)?, from_flags(flags, [ABL_GLUE_CALL, ABL_GLUE_ENTRY])?);
        if flags == 0 {
            bail!(Invalid, "the flags select no definition");
        }
        let mut module = Module::new(context);
        for &name in array(function_names, count)? {
            let function = context.find_function(string(name, "a function's name")?)?;
            if calls {
                module.define_call(function, &[])?;
            }
            if entries {
                module.define_entry(function)?;
            }
        }
        Ok(abl_text::new(&module.to_string()))
    })
}
