//! Sizes, offsets and the way to each virtual base, against what the compilers dump.

use std::collections::HashMap;
use std::fmt::Write;

use abilayout::{Context, FieldRole, Record};

use super::{check_random, clang, gcc_for};
use crate::common::classes::{Hierarchies, Purpose};
use crate::common::{attempt, gcc_of_version, run, target};
use crate::support::{MACHINES, all_triples};
use crate::versions::newer_gcc_versions;

fn between<'a>(text: &'a str, start: &str, ends: &[char]) -> &'a str {
    text.split_once(start).unwrap_or_else(|| panic!("no `{start}` in {text}")).1.split(ends).next().unwrap()
}

/// The bit offset of each direct part that has bits, by its name.
type Parts = Vec<(String, u64)>;

fn our_parts(record: Record<'_>) -> Parts {
    let has_virtual_primary = record.class().unwrap().primary_base().is_some_and(|base| base.is_virtual);
    let mut parts = Parts::new();
    for field in record.fields() {
        let name = field.name.unwrap_or_default().split('~').next().unwrap();
        let name = match field.role {
            FieldRole::Data if name.is_empty() => continue,
            // Clang shows it in that base.
            FieldRole::VtablePointer if has_virtual_primary => continue,
            FieldRole::Data | FieldRole::Base => name.to_owned(),
            FieldRole::VirtualBase => format!("virtual {name}"),
            role => format!("{role:?}"),
        };
        parts.push((name, field.bit_offset.0));
    }
    parts.sort();
    parts
}

/// From lines such as `  8:3-5 |   int m1` and `  16 |   struct C2 (virtual base) (empty)`.
fn clangs_parts(dump: &str) -> Parts {
    let mut parts = Parts::new();
    for (place, text) in dump.lines().filter_map(|line| line.split_once(" |   ")) {
        let text = text.trim_end_matches(" (empty)");
        let name = match text {
            _ if text.starts_with(' ') || text.ends_with(' ') => continue,
            _ if text.ends_with("vbtable pointer)") => "VbtablePointer".to_owned(),
            _ if text.ends_with("table pointer)") => "VtablePointer".to_owned(),
            _ if text.starts_with("(vtordisp") => "Vtordisp".to_owned(),
            _ if text.ends_with("virtual base)") => format!("virtual {}", between(text, " ", &[' '])),
            _ if text.ends_with("base)") => between(text, " ", &[' ']).to_owned(),
            _ => text.rsplit(' ').next().unwrap().to_owned(),
        };
        let mut numbers = place.trim().split([':', '-']).map(|number| number.parse::<u64>().unwrap());
        parts.push((name, numbers.next().unwrap() * 8 + numbers.next().unwrap_or(0)));
    }
    parts.sort();
    parts
}

/// The size and the alignment, then those as a base. Compilers give an empty class some size there, and never use it.
fn our_sizes(context: &Context, record: Record<'_>) -> [u64; 4] {
    let [whole, base] = [record.ty(), record.class().unwrap().base_type()].map(|ty| context.layout(ty).unwrap());
    let base_size = if record.class().unwrap().is_empty() { 0 } else { base.size.0 };
    [whole.size.0, whole.align.bytes().0, base_size, base.align.bytes().0]
}

fn their_sizes(record: Record<'_>, text: &str, keys: [&str; 4]) -> [u64; 4] {
    let mut sizes = keys.map(|key| between(text, key, &[',', ']', ' ', '\n']).parse().unwrap());
    if record.class().unwrap().is_empty() {
        sizes[2] = 0;
    }
    sizes
}

fn differences_from_clang(all: &Hierarchies) -> Vec<String> {
    let (context, triple, mut source) = (&all.context, all.context.target().triple(), all.source());
    let (mut found, mut casts) = (Vec::new(), Vec::new());
    for (index, class) in all.classes.iter().enumerate() {
        writeln!(source, "static_assert(sizeof({}));", class.name).unwrap();
        for base in context.record(class.ty).unwrap().class().unwrap().virtual_bases() {
            let inner = all.classes[..index].iter().rposition(|it| it.ty == base.ty).unwrap();
            if all.is_unambiguous(class, inner) {
                let (from, to, number) = (&class.name, &all.classes[inner].name, casts.len());
                writeln!(source, "extern \"C\" {to} *cast{number}({from} &object) {{ return &({to} &)object; }}")
                    .unwrap();
                casts.push((index, base.lookup.unwrap()));
            }
        }
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut command = clang(&all.context.target().name());
    command.args(["-Xclang", "-fdump-record-layouts", "-fno-discard-value-names", "-S", "-emit-llvm", "-", "-o"]);
    let dump = run(command.arg(file.path()), source);
    let dumps = dump.split("*** Dumping ").filter_map(|each| each.strip_prefix("AST Record Layout\n"));
    let dumps: HashMap<_, _> = dumps.map(|each| (between(between(each, "| ", &['\n']), " ", &[' ']), each)).collect();
    for (index, class) in all.classes.iter().enumerate() {
        let (record, dump) = (context.record(class.ty).unwrap(), dumps[&*class.name]);
        let (ours, theirs) =
            (our_sizes(context, record), their_sizes(record, dump, ["sizeof=", " align=", "nvsize=", "nvalign="]));
        let (ours, theirs) = ((ours, our_parts(record)), (theirs, clangs_parts(dump)));
        if ours != theirs {
            found.push(format!("{}  ours  {ours:?}\n  clang {theirs:?}", all.excerpt(index)));
        }
        found.extend(overreach(record).map(|what| format!("{}  {what}", all.excerpt(index))));
    }
    let ir = std::fs::read_to_string(file.path()).unwrap();
    let bodies: Vec<_> = ir.split("\ndefine ").skip(1).collect();
    assert_eq!(bodies.len(), casts.len());
    for (body, (index, lookup)) in bodies.into_iter().zip(casts) {
        let step = |name: &str| {
            body.lines().find(|line| line.contains(name)).unwrap().rsplit(' ').next().unwrap().parse::<i64>().unwrap()
        };
        let theirs = match triple.ends_with("msvc") {
            true => (step("%vbptr = "), 4 * step("ptr %vbtable, ")),
            false => (0, step("%vbase.offset.ptr = ")),
        };
        if (lookup.pointer_offset.0.cast_signed(), lookup.entry_offset) != theirs {
            found.push(format!("{}  ours {lookup:?}; clang {theirs:?}", all.excerpt(index)));
        }
    }
    found
}

/// Describes a field of a complete object whose store would rewrite a byte that another class of the object has data in.
fn overreach(record: Record<'_>) -> Option<String> {
    let (mut pending, mut fields) = (vec![record], Vec::new());
    while let Some(holder) = pending.pop() {
        for field in holder.fields() {
            match field.inner_record() {
                Some(base) => pending.push(base),
                None if field.role == FieldRole::Data && field.name.is_some() => fields.push((holder.ty(), field)),
                None => {}
            }
        }
    }
    fields.iter().find_map(|(owner, field)| {
        let unit = field.access.byte_offset.bits()..field.access.byte_offset.bits() + field.access.unit;
        let (_, victim) = fields.iter().find(|(other_owner, other)| {
            other_owner != owner && other.bit_offset.max(unit.start) < (other.bit_offset + other.bit_size).min(unit.end)
        })?;
        Some(format!(
            "a store to {:?} at {} rewrites {:?} at {}",
            field.name, field.bit_offset, victim.name, victim.bit_offset
        ))
    })
}

/// GCC dumps the sizes and the bases, and checks the offsets of the fields that are not bit-fields.
fn differences_from_gcc(all: &Hierarchies, gnu: &str) -> Vec<String> {
    let (context, mut source) = (&all.context, all.source());
    for (index, class) in all.classes.iter().enumerate() {
        let fields = context.record(class.ty).unwrap().fields();
        for field in fields.filter(|field| field.role == FieldRole::Data && !field.is_bit_field) {
            let (class, name, offset) = (&class.name, field.name.unwrap(), field.bit_offset.0 / 8);
            writeln!(
                source,
                "static_assert(__builtin_offsetof({class}, {name}) == {offset}, \"#{index} {name} {offset}\");"
            )
            .unwrap();
        }
    }
    let output = attempt(
        gcc_for(context.target(), gnu).args([
            "-fsyntax-only",
            "-fdump-lang-class=stdout",
            "-fno-diagnostics-show-caret",
            "-",
        ]),
        source,
    );
    let [dump, complaints] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    let mut found = Vec::new();
    for complaint in complaints.lines().filter(|line| line.contains("error")) {
        let index = between(complaint, "failed: #", &[' ']).parse().unwrap();
        found.push(format!("{}  {complaint}", all.excerpt(index)));
    }
    let dumps = dump.split("\n\n").filter_map(|each| each.trim_start().strip_prefix("Class ")?.split_once('\n'));
    let dumps: HashMap<_, _> = dumps.collect();
    for (index, class) in all.classes.iter().enumerate() {
        let (record, dump) = (context.record(class.ty).unwrap(), dumps[&*class.name]);
        let theirs = their_sizes(record, dump, [" size=", " align=", "base size=", "base align="]);
        let ours = our_sizes(context, record);
        let (ours, theirs) = ((ours, our_bases(context, record)), (theirs, gccs_bases(dump)));
        if ours != theirs {
            found.push(format!("{}  ours {ours:?}\n  GCC  {theirs:?}", all.excerpt(index)));
        }
    }
    found
}

/// Each base at any depth, with its offset, and for a virtual one where the vtable has that.
type Bases = Vec<(String, u64, Option<i64>)>;

fn our_bases(context: &Context, record: Record<'_>) -> Bases {
    let (class, mut bases) = (record.class().unwrap(), Bases::new());
    let mut pending: Vec<_> =
        class.bases().iter().filter(|base| !base.is_virtual()).chain(class.virtual_bases()).copied().collect();
    while let Some(base) = pending.pop() {
        let record = context.record(base.ty).unwrap();
        bases.push((
            record.name().replace("struct ", ""),
            base.offset.0,
            base.lookup.map(|lookup| lookup.entry_offset),
        ));
        for mut inner in record.class().unwrap().bases().iter().copied().filter(|inner| !inner.is_virtual()) {
            inner.offset += base.offset;
            pending.push(inner);
        }
    }
    bases.sort();
    bases
}

/// From entries such as `C2 (0x7f00) 16 nearly-empty virtual`, each followed by lines that may have `vbaseoffset=-24`.
fn gccs_bases(dump: &str) -> Bases {
    let mut bases = Bases::new();
    for line in dump.lines() {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [name, address, offset, ..]
                if address.starts_with("(0x")
                    && let Ok(offset) = offset.parse() =>
            {
                bases.push((name.to_owned(), offset, None));
            }
            _ if line.contains("vbaseoffset=") => {
                bases.last_mut().unwrap().2 = between(line, "vbaseoffset=", &[' ']).parse().ok()
            }
            _ => {}
        }
    }
    bases.remove(0);
    bases.sort();
    bases
}

#[test]
fn random_hierarchies_agree_with_clang() {
    check_random(all_triples().map(|triple| (target(triple), ())), Purpose::Layout, 400, |all, ()| {
        differences_from_clang(all)
    });
}

const MINGW: [(&str, &str); 2] =
    [("x86_64-pc-windows-gnu", "x86_64-w64-mingw32"), ("i686-pc-windows-gnu", "i686-w64-mingw32")];

fn linux() -> impl Iterator<Item = (&'static str, &'static str)> {
    MACHINES.iter().map(|machine| (machine.triple, machine.gnu))
}

fn check_against_gcc(cases: impl Iterator<Item = ((&'static str, &'static str), u32)>) {
    let cases = cases.map(|((triple, gnu), version)| (gcc_of_version(triple, version), gnu));
    check_random(cases, Purpose::Layout, 100, |all, gnu| differences_from_gcc(all, gnu));
}

#[test]
fn random_hierarchies_agree_with_gcc() {
    check_against_gcc(linux().chain(MINGW).map(|row| (row, 12)).chain(linux().take(1).map(|row| (row, 16))));
}

#[test]
#[ignore = "needs scripts/newer-compilers"]
fn hierarchies_agree_with_every_gcc() {
    let of_linux = newer_gcc_versions().flat_map(|version| linux().map(move |row| (row, version)));
    check_against_gcc(of_linux.chain(MINGW.map(|row| (row, 16))));
}

#[test]
fn llvm_puts_each_element_where_the_class_has_it() {
    check_random(super::CHIEF.map(|triple| (target(triple), ())), Purpose::Layout, 40, |all, ()| {
        crate::layouts::check_against_llvm(&all.context);
        Vec::new()
    });
}
