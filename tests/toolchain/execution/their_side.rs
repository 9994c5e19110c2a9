//! The C half of a program: for each call a caller and a callee, and the table that the runtime walks.

use std::fmt::Write;

use abilayout::{Builtin, Context, Convention, Function, Type, TypeId};
use fastrand::Rng;

use super::image::{Image, inspect, literal};
use super::placed::PlacedWriter;
use super::program::{Call, Program};
use super::stub::Stub;

pub fn source(program: &Program) -> String {
    let (context, stub) = (&program.context, Stub::new(program.context.target()));
    let mut text = format!("{}\n{}{}\n", include_str!("runtime.c"), stub.source(), program.header);
    let arity = |call: &Call| program.values(call).len() + 1;
    text += &invoke(program.all_calls().map(arity).max().unwrap_or(1));
    let mut table = String::new();
    for (index, call) in program.all_calls().enumerate() {
        let writer = Writer { context, function: program.function(call), types: program.values(call) };
        let (name, count, named) = (&call.name, writer.types.len(), writer.named());
        let mut rng = Rng::with_seed(index as u64);
        let images: Vec<_> = writer.types.iter().map(|&ty| Image::random(context, ty, &mut rng)).collect();
        text += &[writer.values(&images), writer.callee(), writer.caller()].concat();
        let mut ours = "0, 0, 0, 0".to_owned();
        if index < program.calls.len() {
            text += &writer.ours();
            ours = ["call", "loop", "entry", "fetch"].map(|part| format!("{name}_{part}")).join(", ");
        }
        let placed = writer.placed(&stub, images).inspect(|source| text += source);
        let placed = placed.map_or("0".to_owned(), |_| format!("&{name}_placed"));
        writeln!(table, "{{{name}_values, {count}, {named}, {name}_caller, (function){name}, {ours}, {placed}}},")
            .unwrap();
    }
    format!("{text}struct call calls[] = {{\n{table}}};\nconst int call_count = {};\n", program.all_calls().count())
}

fn list(range: std::ops::Range<usize>, item: impl Fn(usize) -> String) -> String {
    range.map(item).collect::<Vec<_>>().join(", ")
}

/// `form` for each number below `count`, with that number for `#`.
fn numbered(count: usize, form: &str) -> String {
    list(0..count, |number| form.replace('#', &number.to_string()))
}

/// Spreads an array of up to `most` pointers over a call's arguments.
fn invoke(most: usize) -> String {
    let case = |count| {
        let (parameters, arguments) = (numbered(count, "void *"), numbered(count, "pointers[#]"));
        format!("case {count}: return ((void (ON_STACK *)({parameters}))callee)({arguments});\n")
    };
    let (head, cases) =
        ("void invoke(function callee, int count, void **pointers)", String::from_iter((1..=most).map(case)));
    format!("_Static_assert({most} <= MOST_VALUES, \"\");\n{head} {{ switch (count) {{\n{cases}}} }}\n")
}

struct Writer<'a> {
    context: &'a Context,
    function: Function<'a>,
    /// The result, then every argument.
    types: Vec<TypeId>,
}

impl Writer<'_> {
    fn named(&self) -> usize {
        self.function.signature().parameters.len() + 1
    }

    fn is_void(&self) -> bool {
        inspect(self.context, self.types[0]) == Type::Builtin(Builtin::Void)
    }

    fn spell(&self, ty: TypeId) -> String {
        format!("__typeof__({})", self.context.type_name(ty).unwrap())
    }

    /// A value's type without `_Atomic`, whose loads would need a library.
    fn plain(&self, index: usize) -> TypeId {
        if let Type::Atomic(plain) = inspect(self.context, self.types[index]) { plain } else { self.types[index] }
    }

    fn is_integer_below(&self, index: usize, size: u64) -> bool {
        use Builtin::*;
        let ty = self.plain(index);
        let is_integer = match inspect(self.context, ty) {
            Type::Builtin(builtin) => (Bool..=UnsignedInt128).contains(&builtin),
            other => matches!(other, Type::Enum(_)),
        };
        is_integer && self.context.layout(ty).unwrap().size.0 < size
    }

    /// What follows a value's name to give its integer of 64 bits or fewer, if a register could have bits above that.
    fn narrow_part(&self, index: usize) -> Option<String> {
        let (context, ty) = (self.context, self.types[index]);
        match inspect(context, ty) {
            Type::Atomic(_) => None,
            Type::BitInt { width, .. } => Some(format!(" >> {}", (width - 1) / 64 * 64)),
            Type::Record(_) if context.layout(ty).unwrap().size.0 == 4 && context.target().triple().contains("64") => {
                let is_int = |ty| inspect(context, ty) == Type::Builtin(Builtin::Int);
                let name = context.record(ty).unwrap().fields().find(|field| is_int(field.ty))?.name?;
                Some(format!(".{name}"))
            }
            _ => self.is_integer_below(index, 8).then(String::new),
        }
    }

    /// `None` if the call has no placement.
    fn placed(&self, stub: &Stub, mut images: Vec<Image>) -> Option<String> {
        let placement = self.context.variadic_placement(self.function.signature(), &self.types[self.named()..]).ok()?;
        let writer = PlacedWriter { context: self.context, stub };
        for (index, image) in images.iter_mut().enumerate().skip(self.named()) {
            *image = writer.promoted(image, self.types[index], placement.arguments[index - 1].ty);
        }
        Some(writer.source(&format!("{}_placed", self.function.name()), &placement, &images))
    }

    fn values(&self, images: &[Image]) -> String {
        let name = self.function.name();
        let (mut rows, mut assertions) = (String::new(), String::new());
        for (&ty, Image { bytes, data }) in self.types.iter().zip(images) {
            let (size, align) = (bytes.len(), self.context.layout(ty).map_or(1, |layout| layout.align.bytes().0));
            writeln!(rows, "{{{size}, {align}, \"{}\", \"{}\"}},", literal(bytes), literal(data)).unwrap();
            if size > 0 {
                writeln!(assertions, "_Static_assert(sizeof({}) == {size}, \"\");", self.spell(ty)).unwrap();
            }
        }
        format!("{assertions}static const struct value {name}_values[] = {{\n{rows}}};\n")
    }

    /// Checks the variable `value{index}`, with the runtime's `check` or `consume`.
    fn check(&self, index: usize, how: &str) -> String {
        let (ty, value) = (self.spell(self.types[index]), format!("value{index}"));
        let Some(part) = self.narrow_part(index) else { return format!("{how}({index}, &{value}); ") };
        let wide = format!("fill({index}, &wanted); check_wide({index}, {value}{part}, wanted{part});");
        // A copy takes the address, so that the variable can stay in its register.
        format!("{{ {ty} copy = {value}, wanted; {how}({index}, &copy); {wide} }} ")
    }

    fn callee(&self) -> String {
        let (name, signature, named) = (self.function.name(), self.function.signature(), self.named());
        let mut parameters = list(1..named, |index| format!("{} value{index}", self.spell(self.types[index])));
        let mut body = String::new();
        if signature.is_variadic {
            parameters += ", ...";
            let builtin = if signature.convention == Convention::Microsoft { "__builtin_ms" } else { "__builtin" };
            write!(body, "{builtin}_va_list list; {builtin}_va_start(list, value{}); ", named - 1).unwrap();
        }
        body.extend((1..named).map(|index| self.check(index, "consume")));
        for index in named..self.types.len() {
            let ty = self.spell(self.plain(index));
            let promoted = match inspect(self.context, self.plain(index)) {
                Type::Builtin(Builtin::Float | Builtin::Fp16) => "double",
                _ if self.is_integer_below(index, 4) => "int",
                _ => &ty,
            };
            write!(body, "{ty} value{index} = __builtin_va_arg(list, {promoted}); check({index}, &value{index}); ")
                .unwrap();
        }
        if !self.is_void() {
            write!(body, "{} value0; fill(0, &value0); return value0;", self.spell(self.plain(0))).unwrap();
        }
        let (result, convention) = (self.spell(self.types[0]), signature.convention.name());
        let attribute = if signature.convention == Convention::C { "" } else { convention };
        format!("__attribute__(({attribute})) {result} {name}({parameters}) {{ {body} }}\n")
    }

    fn caller(&self) -> String {
        let (name, count) = (self.function.name(), self.types.len());
        let declare = |index| format!("{} value{index}; fill({index}, &value{index}); ", self.spell(self.plain(index)));
        let call = format!("((__typeof__({name}) *)callee)({})", list(1..count, |index| format!("value{index}")));
        let rest = match self.is_void() {
            true => format!("{call}; check(0, 0);"),
            false => format!("{} value0 = {call}; {}", self.spell(self.types[0]), self.check(0, "check")),
        };
        format!(
            "OPAQUE static void {name}_caller(function callee) {{ {}{rest} }}\n",
            String::from_iter((1..count).map(declare))
        )
    }

    /// Declares our functions, and defines the body that our entry calls.
    fn ours(&self) -> String {
        let name = self.function.name();
        let declare = |(part, is_optional)| {
            let attribute = if is_optional { "weak" } else { "" };
            format!("void {name}_{part}(void) __asm__(\"{name}.{part}\") __attribute__(({attribute}));\n")
        };
        let parts = [("call", false), ("entry", false), ("loop", true), ("fetch", self.types.len() == self.named())];
        let count = self.named() + usize::from(self.function.signature().is_variadic);
        let (parameters, names) = (numbered(count, "void *p#"), numbered(count, "p#"));
        let head = format!("ON_STACK void {name}_body({parameters})");
        let body = format!("{head} __asm__(\"{name}.body\");\n{head} {{ body((void *[]){{{names}}}); }}\n");
        parts.map(declare).concat() + &body
    }
}
