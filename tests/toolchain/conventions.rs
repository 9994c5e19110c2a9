//! Which function gets a calling convention, wherever that stands in a declaration.

use std::fmt::Write;

use abilayout::{Compiler, Context};

use crate::common::{debians, parse_for, run};
use crate::support::{MACHINES, clang};

/// Declarators of up to `steps` more derivations around `inner`, with a `#` wherever an attribute can stand.
fn declarators(inner: &str, last: char, steps: u32, found: &mut Vec<String>) {
    found.push(inner.to_owned());
    let grouped = if last == '*' { format!("(#{inner})") } else { inner.to_owned() };
    let outer = [('*', format!("*#{inner}")), ('[', format!("{grouped}[2]")), ('(', format!("{grouped}(int)"))];
    for (step, outer) in outer {
        if steps > 0 && !matches!((last, step), ('(', '(' | '[') | ('[', '(')) {
            declarators(&outer, step, steps - 1, found);
        }
    }
}

/// Typedefs of `NAME`, each with one attribute.
fn declarations() -> Vec<String> {
    let mut found = Vec::new();
    declarators("NAME", ' ', 5, &mut found);
    let typedefs = ["int", "handler"].map(|base| found.iter().map(move |it| format!("typedef {base} #{it}#;")));
    let placed = typedefs.into_iter().flatten().flat_map(|typedef| {
        let place = |(at, _)| [&typedef[..at], " __attribute__((stdcall)) ", &typedef[at..]].concat().replace('#', "");
        typedef.match_indices('#').map(place).collect::<Vec<_>>()
    });
    placed.collect()
}

#[test]
fn a_convention_goes_to_the_function_that_the_compiler_gives_it() {
    let (i686, declarations) = (MACHINES[1], declarations());
    let mut source = String::from("typedef void (*handler)(char);\n");
    for (number, declaration) in declarations.iter().enumerate() {
        writeln!(source, "{}", declaration.replace("NAME", &format!("t{number}"))).unwrap();
    }
    for (compiler, mut command) in [(Compiler::Clang, clang(i686.triple)), (Compiler::Gcc, i686.gcc())] {
        let mut context = parse_for(debians(i686.triple, compiler), &source);
        let spell = |context: &Context, ty| context.type_name(context.canonical(ty).unwrap()).unwrap();
        let mut checks = source.clone();
        for (number, declaration) in declarations.iter().enumerate() {
            let ours = spell(&context, context.find_type(&format!("t{number}")).unwrap());
            writeln!(checks, "_Static_assert(__builtin_types_compatible_p(t{number}, {ours}), \"{declaration}\");")
                .unwrap();
            let again = context.parse_type(&ours).unwrap();
            assert_eq!(spell(&context, again), ours);
        }
        run(command.args(["-fsyntax-only", "-x", "c", "-"]), checks);
    }
}
