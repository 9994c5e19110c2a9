//! The calls that a program makes, and our half of it.

use abilayout::llvm::{Address, Module};
use abilayout::{Context, Function, Target, TypeId};

use crate::common::modules::OverPointers;
use crate::common::parse_for;

/// One call of a function that the header declares.
pub struct Call {
    pub name: String,
    /// The types of its arguments for `...`.
    pub extra: Vec<TypeId>,
}

pub struct Program {
    pub header: String,
    pub context: Context,
    pub calls: Vec<Call>,
    /// The calls that have no call plan, with the error. They are made only from their placements.
    pub refused: Vec<(Call, String)>,
    /// The calls that were taken out because the C compiler crashed on them.
    pub uncompiled: Vec<Call>,
}

/// What follows a variadic function's name in that of the typedef which lists its arguments for `...`.
const EXTRA: &str = "_extra";

/// Adds to a header from [`crate::common::signatures`] a variadic twin of every second function, which is given all
/// but its first argument for `...`.
pub fn with_variadic_twins(header: &str) -> String {
    let prototypes = header.lines().filter(|line| !line.contains('{') && !line.starts_with("typedef"));
    let twins = prototypes.step_by(2).filter_map(|line| {
        let (result, rest) = line.split_once(" f")?;
        let (number, rest) = rest.split_once('(').filter(|(number, _)| number.parse::<u32>().is_ok())?;
        let (parameters, attribute) = rest.split_once(" __attribute__").unwrap_or((rest, ""));
        let (first, extra) = parameters
            .trim_end_matches(';')
            .replace(", ...", "")
            .split_once(", ")
            .map(|(a, b)| (a.to_owned(), b.to_owned()))?;
        let is_kept = ["ms_abi", "regparm", "pcs"].iter().any(|name| attribute.contains(name));
        let attribute =
            if is_kept { format!(" __attribute__{}", attribute.trim_end_matches(';')) } else { String::new() };
        Some(format!("{result} g{number}({first}, ...){attribute};\ntypedef void g{number}{EXTRA}({extra};\n"))
    });
    twins.fold(header.to_owned(), |all, twin| all + &twin)
}

impl Program {
    /// Calls each function of a header once. A variadic `f` is also given the parameters of the function type
    /// `f_extra`, if the header has such a typedef.
    pub fn new(target: Target, header: &str) -> Self {
        let context = parse_for(target, header);
        let (mut calls, mut refused) = (Vec::new(), Vec::new());
        for function in context.functions() {
            let (name, signature) = (function.name().to_owned(), function.signature());
            let listed = context.find_type(&format!("{name}{EXTRA}")).ok();
            let extra = listed.map_or(Vec::new(), |ty| context.signature(ty).unwrap().parameters.to_vec());
            // The entry of a variadic function starts a list, whatever it is given.
            let any = context.builtin(abilayout::Builtin::Int).ok().filter(|_| signature.is_variadic);
            let unfetchable =
                extra.iter().chain(&any).find_map(|&ty| context.va_arg_plan(ty, signature.convention).err());
            match context.variadic_call_plan(signature, &extra).err().or(unfetchable) {
                Some(error) => refused.push((Call { name, extra }, error.message().to_owned())),
                None => calls.push(Call { name, extra }),
            }
        }
        Self { header: header.to_owned(), context, calls, refused, uncompiled: Vec::new() }
    }

    /// The calls that have plans, and then the others.
    pub fn all_calls(&self) -> impl Iterator<Item = &Call> {
        self.calls.iter().chain(self.refused.iter().map(|refused| &refused.0))
    }

    /// Takes out the call that has this place in [`Self::all_calls`], because the C compiler crashes on it.
    pub fn leave_out(&mut self, index: usize) {
        let call = match index.checked_sub(self.calls.len()) {
            Some(refused) => self.refused.remove(refused).0,
            None => self.calls.remove(index),
        };
        self.uncompiled.push(call);
    }

    pub fn function(&self, call: &Call) -> Function<'_> {
        self.context.find_function(&call.name).unwrap()
    }

    /// The types of a call's result and of all its arguments.
    pub fn values(&self, call: &Call) -> Vec<TypeId> {
        let signature = self.function(call).signature();
        [&[signature.result], signature.parameters, &call.extra].concat()
    }

    /// A call as `R f(named | extra)`.
    pub fn describe(&self, call: &Call) -> String {
        let names: Vec<_> = self.values(call).iter().map(|&ty| self.context.type_name(ty).unwrap()).collect();
        let (named, extra) = names[1..].split_at(names.len() - 1 - call.extra.len());
        let convention = self.function(call).signature().convention.name();
        format!("{} {convention} {}({} | {})", names[0], call.name, named.join(", "), extra.join(", "))
    }

    /// Our half of the program, from the text emitters. Any other way to make it must define, for each call of an `f`:
    ///
    /// - `void @f.call(ptr result, ptr argument...)`, with a pointer for each of [`Self::values`], which calls `@f`;
    /// - `@f.entry`, which calls `void @f.body(ptr result, ptr named..., ptr list)`, with the list if `f` is variadic;
    /// - if there are arguments for `...`, `void @f.fetch(ptr list, ptr extra...)`, which copies them out;
    /// - if it likes, `@f.loop`, which is as `@f.call` and calls `@f.entry`.
    ///
    /// With `ABILAYOUT_VALUES=1`, it is made through the SSA forms.
    pub fn emitted(&self) -> String {
        if crate::common::setting("ABILAYOUT_VALUES", 0) == 1 {
            return self.emitted_with_values();
        }
        let mut module = Module::new(&self.context);
        for call in &self.calls {
            let (function, name) = (self.function(call), &call.name);
            let (signature, context) = (function.signature(), &self.context);
            module.define_call(function, &call.extra).unwrap();
            module.define_entry(function).unwrap();

            let plan = context.variadic_call_plan(signature, &call.extra).unwrap();
            module
                .define_over_pointers(&format!("{name}.loop"), plan.arguments().len() + 1, |emitter, pointers| {
                    let values = [&plan.result].into_iter().chain(plan.arguments()).zip(pointers);
                    let objects: Vec<_> = values.map(|(value, &at)| Address::new(at, value.layout.align)).collect();
                    let callee = emitter.builder().symbol(&format!("{name}.entry"));
                    emitter.call(&plan, callee, Some(objects[0]), &objects[1..]).map(drop)
                })
                .unwrap();
            module
                .define_over_pointers(&format!("{name}.fetch"), call.extra.len() + 1, |emitter, pointers| {
                    for (&ty, &pointer) in call.extra.iter().zip(&pointers[1..]) {
                        let plan = context.va_arg_plan(ty, signature.convention)?;
                        let list = Address::new(pointers[0], plan.list.align);
                        emitter.va_arg_into(&plan, list, Address::new(pointer, plan.layout.align))?;
                    }
                    Ok(())
                })
                .unwrap();
        }
        module.to_string()
    }
}
