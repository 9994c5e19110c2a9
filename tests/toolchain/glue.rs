//! What LLVM makes of the glue without running it.

use std::process::Command;

use abilayout::llvm::Module;

use crate::common::signatures::{Features, generate};
use crate::common::{X86_64, abilayout, parse, run, setting, target};
use crate::execution::exemptions::may_be_refused;
use crate::execution::program::{Program, with_variadic_twins};
use crate::support::{all_triples, clang, in_parallel, opt, principal_triples, sample_size};

#[test]
fn every_module_passes_the_verifier() {
    in_parallel(all_triples(), |triple| {
        let header = generate(
            &target(triple),
            setting("ABILAYOUT_SEED", 3),
            sample_size(&target(triple), "ABILAYOUT_CALLS", 100),
            Features::ALL,
        );
        let program = Program::new(target(triple), &with_variadic_twins(&header));
        let verified = opt("verify", &program.emitted());
        // Without SIMD, clang spreads a variadic vector over several arguments, which no plan can say.
        let is_exempt = |error: &&String| match triple.split('-').next().unwrap() {
            "wasm32" | "wasm64" => error.contains("each lane of a vector"),
            // Clang leaves these vectors to its back end, and has two places for a `_Complex float` on AIX.
            _ if ["aix", "arm64_32"].iter().any(|it| triple.contains(it)) => {
                ["no such vector", "at either end"].iter().any(|why| error.contains(why))
            }
            _ => may_be_refused(program.context.target(), error),
        };
        let refusals = program.refused.iter().map(|refused| &refused.1);
        assert_eq!(Vec::from_iter(refusals.filter(|error| !is_exempt(error))), [""; 0], "{triple}");
        assert_eq!(verified.matches("\ndefine ").count(), 4 * program.calls.len(), "{triple}");
    });
}

#[test]
fn awkward_names_pass_the_verifier() {
    let header = r#"void llvm(int, ...); int a$b(int) __asm__("with \"quotes\" and \\ and é");
                    int twin(void) __asm__("same"); float other(float) __asm__("same"); int old();"#;
    for triple in [X86_64, "arm64-apple-macosx", "i686-pc-windows-msvc"] {
        let ir = run(abilayout().args(["emit", "-", "--calls", "--entries", "--target", triple]), header);
        assert_eq!(opt("verify", &ir).matches("\ndefine ").count(), 10, "{ir}");
    }
}

/// LLVM inlines only a callee whose type is exactly the call's, and whose processor features the caller has.
#[test]
fn clangs_functions_inline_into_our_calls() {
    in_parallel(principal_triples(), |triple| {
        // For LoongArch, MIPS and BPF, clang puts `signext` on a transparent union's own type.
        // For AVR, it crashes on a parameter that is an empty record.
        let features = Features {
            rare_types: !["loongarch", "mips", "bpf"].iter().any(|it| triple.starts_with(it)),
            empties: !triple.starts_with("avr"),
            ..Features::ALL
        };
        let header = generate(&target(triple), setting("ABILAYOUT_SEED", 4), setting("ABILAYOUT_CALLS", 60), features);
        let (context, scratch) = (parse(triple, &header), tempfile::tempdir().unwrap());
        let (mut module, mut source, mut symbols) = (Module::new(&context), header.clone(), Vec::new());
        for function in context.functions().filter(|function| !function.signature().is_variadic) {
            module.define_call(function, &[]).unwrap();
            let prototype = header.lines().find(|line| line.contains(&format!(" {}(", function.name()))).unwrap();
            source += &prototype.replace(';', " { extern void marker(void); marker(); }\n");
            symbols.push(function.name());
        }
        let theirs = scratch.path().join("theirs.bc");
        let flags = [
            "-Wno-return-type",
            "-fbuiltin",
            "-O1",
            "-Xclang",
            "-disable-llvm-passes",
            "-c",
            "-emit-llvm",
            "-x",
            "c",
            "-",
        ];
        run(clang(triple).args(flags).arg("-o").arg(&theirs), &source);
        let linked = run(Command::new("llvm-link-22").arg("-S").arg(&theirs).arg("-"), module.to_string());
        // A frontend gives its functions the processor that it compiles for: here, the one that clang chose.
        let setting =
            |name: &str| linked.split_once(&format!("\"{name}\"=\"")).map(|(_, rest)| rest.split('"').next().unwrap());
        let options = [("target-cpu", "-mcpu"), ("target-features", "-mattr")];
        let options = options.iter().filter_map(|(name, option)| Some(format!("{option}={}", setting(name)?)));
        let inlined = run(Command::new("opt-22").args(["-S", "-passes=inline"]).args(options), &linked);
        for name in &symbols {
            let body = inlined.split_once(&format!(" @{name}.call(")).unwrap().1.split_once("\n}").unwrap().0;
            // Where clang's type for a union would drop the bytes under an unused lane, ours is a struct of whole vectors.
            let is_arm = ["arm", "aarch64", "thumb"].iter().any(|name| triple.starts_with(name));
            let is_widened = is_arm && body.contains("{ <");
            assert!(body.contains("@marker()") || is_widened, "{triple}: {name} was not inlined:\n{body}");
        }
        assert!(!symbols.is_empty(), "{triple}");
    });
}
