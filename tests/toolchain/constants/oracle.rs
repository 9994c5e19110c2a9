//! Asks a compiler for the types and the values of a text's constants, and which of its macros have any.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::process::{Command, Output};

use abilayout::{
    Compiler, Constant, Context, Declared, Entity, FloatFormat, Preprocessor, Referent, Target, ValueKind,
};
use object::{Object, ObjectSection, ObjectSymbol};

use crate::common::{attempt, run, target};
use crate::gcc_layouts::{gcc, gcc_target};
use crate::support::clang;

/// A compiler for one target, and a text that both it and we have read.
pub struct Trial {
    pub context: Context,
    triple: &'static str,
    pub compiler: Compiler,
    source: String,
}

impl Trial {
    pub fn new(triple: &'static str, compiler: Compiler, source: &str) -> Self {
        let target: Target = if compiler == Compiler::Gcc { gcc_target(triple) } else { target(triple) };
        let mut trial = Self { context: Context::new(target), triple, compiler, source: source.to_owned() + "\n" };
        let mut preprocessor = Preprocessor::default();
        preprocessor.program = Some(trial.command().get_program().into());
        trial.context.preprocess_and_parse_c(source, "test.h", &preprocessor).unwrap();
        trial
    }

    fn command(&self) -> Command {
        if self.compiler == Compiler::Gcc {
            let mut command = gcc(self.triple);
            command.args(["-ftrack-macro-expansion=0", "-fno-diagnostics-show-caret"]);
            return command;
        }
        let mut command = clang(self.triple);
        command.args(["-fbuiltin", "-ferror-limit=0", "-fno-caret-diagnostics", "-fno-spell-checking", "-x", "c"]);
        command
    }

    fn label(&self) -> String {
        format!("{} for {}", self.compiler.name(), self.triple)
    }

    /// Compiles the text, and these lines after it.
    pub fn compile(&self, lines: &str, flags: &[&str]) -> Output {
        attempt(self.command().args(flags).arg("-"), format!("{}#line 1 \"probes\"\n{lines}", self.source))
    }

    /// The complaints about each of those lines.
    pub fn errors(&self, lines: &str, flags: &[&str]) -> BTreeMap<usize, String> {
        let output = self.compile(lines, flags);
        let complaints = String::from_utf8_lossy(&output.stderr);
        let located = complaints.lines().filter(|line| line.contains("error: ")).map(|line| {
            let number = line.strip_prefix("probes:").and_then(|rest| rest.split(':').next()?.parse::<usize>().ok());
            (number.unwrap_or_else(|| panic!("{}: {line}", self.label())) - 1, line.to_owned())
        });
        let errors: BTreeMap<_, _> = located.collect();
        assert_eq!(output.status.success(), errors.is_empty(), "{}: {complaints}", self.label());
        errors
    }

    /// Holds the type and every byte of each constant against the compiler's. Returns how many there are.
    pub fn check_values(&self, declarations: &[Declared]) -> usize {
        let constants: Vec<_> = declarations.iter().filter_map(|it| Some((&*it.name, it.constant()?))).collect();
        let is_object = |each: &&Declared| matches!(each.entity, Entity::StaticConst(_));
        let objects: BTreeSet<_> = declarations.iter().filter(is_object).map(|each| &*each.name).collect();
        let mut probes = String::new();
        for (index, &(name, constant)) in constants.iter().enumerate() {
            let ty = self.context.type_name(constant.ty()).unwrap();
            if !ty.contains("anon$") {
                write!(probes, "_Static_assert(__builtin_types_compatible_p(__typeof__({name}), {ty}), \"type\");")
                    .unwrap();
            }
            let size = constant.bytes().len();
            write!(probes, "_Static_assert(sizeof({name}) == {size}, \"size\");").unwrap();
            // Not every compiler copies a `const` aggregate in an initialiser.
            if objects.contains(name) {
                writeln!(probes, "extern __typeof__({name}) probe_{index} __attribute__((alias(\"{name}\")));")
                    .unwrap();
            } else {
                writeln!(probes, "{}", self.value_probe(index, name, constant)).unwrap();
            }
        }
        let scratch = tempfile::tempdir().unwrap();
        let path = scratch.path().join("probes.o");
        let errors = self.errors(&probes, &["-c", "-fno-zero-initialized-in-bss", "-o", path.to_str().unwrap()]);
        let errors: Vec<_> = errors.iter().map(|(&line, error)| (self.shown(constants[line]), error)).collect();
        assert!(errors.is_empty(), "{}: {errors:#?}", self.label());
        let (theirs, mut wrong) = (probe_bytes(&std::fs::read(path).unwrap()), Vec::new());
        for (index, &(name, constant)) in constants.iter().enumerate().filter(|row| !row.1.1.bytes().is_empty()) {
            let theirs = self.normalized(constant, &theirs[&index][..constant.bytes().len()]);
            if theirs != self.normalized(constant, constant.bytes()) {
                wrong.push(format!("{}: {:02x?} for {theirs:02x?}", self.shown((name, constant)), constant.bytes()));
            }
        }
        assert!(wrong.is_empty(), "{}: {wrong:#?}", self.label());
        constants.len()
    }

    fn shown(&self, (name, constant): (&str, &Constant)) -> String {
        let (ty, value) =
            (self.context.type_name(constant.ty()).unwrap(), self.context.spell_constant(constant).unwrap());
        let definition = self.source.lines().find(|line| line.starts_with(&format!("#define {name} "))).unwrap_or(name);
        format!("{definition}: {ty} = {value}")
    }

    /// Puts the constant's bytes in the object file. Where it is an address, the compiler must fold a comparison too.
    fn value_probe(&self, index: usize, name: &str, constant: &Constant) -> String {
        let copy = format!("__typeof__({name}) probe_{index} = {name};");
        let condition = match constant.relocations() {
            [only] if constant.kind() == ValueKind::Pointer => match &only.referent {
                Referent::Named(symbol) => format!("(char *)({name}) == (char *)&{symbol} + {}", only.addend),
                Referent::Literal(string) if self.context.type_name(constant.ty()).unwrap().ends_with("char *") => {
                    let text = self.context.spell_constant(string).unwrap();
                    format!("!__builtin_strcmp((const char *)({name}), &{text}[{}])", only.addend)
                }
                _ => return copy,
            },
            _ => return copy,
        };
        format!("{copy} static const char same_{index} = 1 / ({condition});")
    }

    /// An object file may keep an addend where an address goes. The second of two doubles may be a zero of either sign.
    fn normalized(&self, constant: &Constant, bytes: &[u8]) -> Vec<u8> {
        let (mut bytes, pointer) = (bytes.to_vec(), self.context.target().pointer_size().0 as usize);
        constant.relocations().iter().for_each(|each| bytes[each.offset.0 as usize..][..pointer].fill(0));
        if constant.kind() == ValueKind::Float(FloatFormat::DoubleDouble)
            && [0x80, 0x80 << 56].contains(&u64::from_le_bytes(bytes[8..].try_into().unwrap()))
        {
            bytes[8..].fill(0);
        }
        bytes
    }

    /// The object-like macros that can initialise a static object of their own type, and that are not among `ours`,
    /// each with its expansion.
    pub fn missed_macros(&self, ours: &[Declared]) -> Vec<(String, String)> {
        let defined = |source: &str| -> BTreeSet<String> {
            let listing = run(self.command().args(["-E", "-dM", "-"]), source);
            let names = listing.lines().filter_map(|line| line.split(' ').nth(1));
            names.filter(|name| !name.contains('(')).map(str::to_owned).collect()
        };
        let mut names = &defined(&self.source) - &defined("");
        ours.iter().filter(|each| each.constant().is_some()).for_each(|each| _ = names.remove(&each.name));
        let lines: String = names.iter().map(|name| format!("@ \"{name}\" {name} ;\n")).collect();
        // Some macros are an error wherever they are used.
        let output = attempt(self.command().args(["-E", "-P", "-"]), format!("{}{lines}", self.source)).stdout;
        let output = String::from_utf8_lossy(&output).replace('\n', " ");
        let expansions =
            output.split("@ \"").skip(1).filter_map(|line| line.trim_end().strip_suffix(';')?.split_once('"'));
        let candidates: Vec<_> = expansions.filter(|(_, text)| may_be_expression(text)).collect();
        let probe = |(index, (_, text)): (usize, &(&str, &str))| {
            format!("void probe_{index}(void) {{ static __typeof__(({text})) copy = {text}; }}\n")
        };
        let refused = self.errors(&candidates.iter().enumerate().map(probe).collect::<String>(), &["-fsyntax-only"]);
        let accepted = candidates.iter().enumerate().filter(|(index, _)| !refused.contains_key(index));
        accepted.map(|(_, (name, text))| (name.to_string(), text.trim().to_owned())).collect()
    }
}

/// An error in any other text could take the compiler past the end of its line.
fn may_be_expression(text: &str) -> bool {
    let code: String =
        text.replace("\\\"", "").split('"').step_by(2).collect::<Vec<_>>().join("0").replace("'\\''", "0");
    let code: String = code.split('\'').step_by(2).collect::<Vec<_>>().join("0");
    let mut depth = 0;
    for letter in code.chars() {
        depth += i32::from("([{".contains(letter)) - i32::from(")]}".contains(letter));
        if depth < 0 || (letter == ';' && depth == 0) || letter == '#' {
            return false;
        }
    }
    depth == 0 && !code.trim().is_empty() && !code.trim().starts_with('{')
}

/// The bytes from each probe's symbol to the end of its section, by the probe's number.
fn probe_bytes(file: &[u8]) -> BTreeMap<usize, Vec<u8>> {
    const LARGEST_PROBE: usize = 1 << 12;
    let file = object::File::parse(file).unwrap();
    let contents = |symbol: object::Symbol<'_, '_>| {
        let index = symbol.name().ok()?.trim_start_matches('_').strip_prefix("probe_")?.parse().ok()?;
        let section = file.section_by_index(symbol.section_index()?).unwrap();
        let data = section.data().unwrap().get((symbol.address() - section.address()) as usize..).unwrap_or_default();
        Some((index, data.iter().copied().chain(std::iter::repeat(0)).take(LARGEST_PROBE).collect()))
    };
    file.symbols().filter_map(contents).collect()
}
