//! Every pragma of GCC, clang and MSVC is followed, known to be harmless, or an error. They ignore any other, and so do
//! we, unless it speaks of layout.

use hashbrown::{HashMap, HashSet};

use super::attribute_names::{Effect, is_listed, without_underscores};
use super::directive::{all_tokens, is_number};
use super::literal;
use super::options::Moved;
use super::parser::Parser;
use super::scanner::Lexeme;
use super::symbols::SymbolAttributes;
use crate::error::{Result, bail, error};
use crate::limits;
use crate::target::RecordRules;
use crate::types::{Name, Visibility};
use crate::units::Align;

/// The pragmas that change no layout and no call, by their first word.
const HARMLESS: &str = "acc alloc_text auto_inline bss_seg check_stack code_seg comment component conform const_seg coverity \
    data_seg deprecated detect_mismatch diag_default diag_error diag_remark diag_suppress diag_warning endregion error \
    execution_character_set export fenv_access fini float_control fp_contract function hdrstop ident implementation \
    include_alias init init_seg inline_depth inline_recursion interface intrinsic ivdep long_calls long_calls_off longcall \
    loop make_public managed mark message no_long_calls nounroll nounroll_and_jam nv_diag_default nv_diag_suppress \
    nv_diagnostic omp once OPENCL optimize pointers_to_members poison pop_macro prefast push_macro region riscv \
    runtime_checks section setlocale STDC strict_gs_check system_header unmanaged unroll unroll_and_jam unused vtordisp \
    warning";

/// The same, by the word after `GCC` or `clang`.
const HARMLESS_IN_NAMESPACE: &str = "__debug aarch64 abi_ptr_attr arc_cf_code_audited arm assume_nonnull dependency \
    deprecated diagnostic error final force_cuda_host_device fp include_instead ivdep loop max_tokens_here \
    max_tokens_total module novector optimize pch_preprocess poison restrict_expansion riscv section system_header unroll \
    unsafe_buffer_usage visibility warning";

/// Other tools' pragmas that are followed by prose, or by names of the user's, which may say anything.
const WITH_FREE_WORDS: &str = "CODE_SECTION DATA_SECTION FIXME FUNC_ALWAYS_INLINE FUNC_CANNOT_INLINE INTERRUPT MARK \
    NOINIT PERSISTENT RETAIN SET_CODE_SECTION SET_DATA_SECTION TODO location required segment vector";

/// Whether a pragma that is not known may be how another compiler is told of a layout.
fn speaks_of_layout(words: &[&str]) -> bool {
    const SIGNS: &str = "align bitfield bitorder byteorder endian enum pack padding storageorder";
    let words = if is_listed(WITH_FREE_WORDS, words[0]) { &[] } else { words };
    let text = words.join(" ").to_ascii_lowercase().replace("packet", " ").replace("package", " ");
    let text = text.replace(" - ", "").replace('_', "");
    SIGNS.split(' ').any(|sign| text.contains(sign))
}

/// What the pragmas so far have set.
#[derive(Default)]
pub(super) struct Pragmas {
    pub pack: Option<Align>,
    pack_stack: Vec<(Option<String>, Option<Align>)>,
    pub ms_struct: bool,
    /// The symbols that `#pragma redefine_extname` gives to functions and variables.
    pub symbols: HashMap<Name, Name>,
    /// The names in `#pragma weak`.
    pub weak_names: HashSet<Name>,
    /// The stack of `#pragma GCC visibility`.
    pub visibilities: Vec<Visibility>,
    /// By `#pragma GCC target` and `#pragma GCC optimize`.
    pub moved: Moved,
    pushed_options: Vec<Moved>,
    /// For each namespace of `#pragma clang attribute`, what holds inside each of its open groups.
    attribute_groups: HashMap<String, Vec<PushedAttributes>>,
}

/// What `#pragma clang attribute` gives to each declaration.
#[derive(Clone, Copy, Default)]
pub(super) struct PushedAttributes {
    pub moved: Moved,
    pub functions: Linkage,
    pub variables: Linkage,
    pub thread_locals: Linkage,
}

impl PushedAttributes {
    fn with(self, other: Self) -> Self {
        Self {
            moved: self.moved.with(other.moved),
            functions: self.functions.with(other.functions),
            variables: self.variables.with(other.variables),
            thread_locals: self.thread_locals.with(other.thread_locals),
        }
    }

    /// `subjects` are the rules after `apply_to`. Each rule for variables but these two takes in those of a file.
    fn for_subjects(moved: Moved, linkage: Linkage, subjects: &[&str]) -> Self {
        let mut pushed = Self { moved, ..Self::default() };
        for (index, &subject) in subjects.iter().enumerate() {
            match (subject, &subjects[index + 1..]) {
                ("function", ["(", "is_member", ..]) | ("variable", ["(", "is_local" | "is_parameter", ..]) => {}
                ("function" | "functionType", _) => pushed.functions = linkage,
                ("variable", ["(", "is_thread_local", ..]) => pushed.thread_locals = linkage,
                ("variable", _) => (pushed.variables, pushed.thread_locals) = (linkage, linkage),
                _ => {}
            }
        }
        pushed
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Linkage {
    weak: bool,
    dllimport: bool,
    dllexport: bool,
    internal: bool,
    visibility: Option<Visibility>,
}

impl Linkage {
    fn with(self, other: Self) -> Self {
        Self {
            weak: self.weak || other.weak,
            dllimport: self.dllimport || other.dllimport,
            dllexport: self.dllexport || other.dllexport,
            internal: self.internal || other.internal,
            visibility: other.visibility.or(self.visibility),
        }
    }

    pub fn added_to(self, own: SymbolAttributes) -> SymbolAttributes {
        SymbolAttributes {
            weak: own.weak || self.weak,
            dllimport: own.dllimport || self.dllimport,
            dllexport: own.dllexport || self.dllexport,
            internal_linkage: own.internal_linkage || self.internal,
            visibility: own.visibility.or(self.visibility),
            ..own
        }
    }
}

impl Pragmas {
    pub fn pushed_attributes(&self) -> PushedAttributes {
        let innermost = self.attribute_groups.values().filter_map(|groups| groups.last().copied());
        innermost.fold(PushedAttributes::default(), PushedAttributes::with)
    }
}

/// How many of `tokens` are in the parentheses that they start with.
fn bracketed_length(tokens: &[&str]) -> usize {
    let mut depth = 0usize;
    for (index, &token) in tokens.iter().enumerate() {
        match token {
            "(" => depth += 1,
            _ if depth == 0 => return 0,
            ")" if depth == 1 => return index + 1,
            ")" => depth -= 1,
            _ => {}
        }
    }
    tokens.len()
}

impl<'a> Parser<'a> {
    /// `"_Pragma" "(" string ")" | "__pragma" "(" token* ")"`
    #[cold]
    pub(super) fn pragma_operator(&mut self) -> Result<()> {
        let (mut words, mut depth) = (Vec::new(), 0usize);
        while words.is_empty() || depth > 0 {
            match self.scanner.next() {
                Lexeme::Punct(b'(') => depth += 1,
                Lexeme::Punct(b')') if depth > 0 => depth -= 1,
                lexeme if depth == 0 || lexeme == Lexeme::End => {
                    return Err(self.here(error!(Syntax, "expected a pragma in parentheses")));
                }
                _ => {}
            }
            words.push(&self.source[self.scanner.start..self.scanner.end]);
        }
        let result = match words[1..words.len() - 1] {
            [string] if let Some((_, quoted)) = string.split_once('"') => {
                let inner = quoted.strip_suffix('"').unwrap_or(quoted).replace("\\\"", "\"");
                self.pragma(&all_tokens(&inner))
            }
            ref inner => self.pragma(inner),
        };
        result.map_err(|error| self.here(error))
    }

    pub(super) fn pragma(&mut self, words: &[&str]) -> Result<()> {
        let (quirks, is_aix) = (*self.quirks(), self.cx.types().facts().records == RecordRules::Aix);
        match *words {
            _ if self.is_looking_ahead => {}
            // On AIX every packing is pushed, and an empty one pops.
            ["pack", "(", ")"] if is_aix => return self.pragma_pack(&["pop"]),
            ["pack", "(", number, ")"] if is_aix && !matches!(number, "push" | "pop" | "show") => {
                return self.pragma_pack(&["push", ",", number]);
            }
            ["align", ..] | ["options", "align", ..] if is_aix => {
                bail!(Unsupported, "only the alignment mode `power` is supported on AIX, and no pragma that changes it")
            }
            ["pack", "(", ref arguments @ .., ")"] => return self.pragma_pack(arguments),
            ["pack", "(", ref arguments @ .., ")", ";"] if quirks.pack_allows_semicolon => {
                return self.pragma_pack(arguments);
            }
            ["pack", "(", .., ")", ";"] => {
                self.warn(
                    self.span,
                    format_args!("clang ignores this `#pragma pack` because of the `;`, and GCC obeys it"),
                );
            }
            ["ms_struct" | "options" | "align", ..] if !quirks.knows_darwin_pragmas => {
                self.warn(self.span, format_args!("GCC ignores `#pragma {}`", words[0]));
            }
            ["redefine_extname", function, symbol] => {
                let [function, symbol] = [function, symbol].map(|word| self.cx.intern_word(word));
                self.pragmas.symbols.insert(function, symbol);
                self.cx.offer_label(function, symbol);
            }
            ["weak", name] | ["weak", name, "=", _] => {
                let name = self.cx.intern_word(name);
                self.pragmas.weak_names.insert(name);
                self.cx.weaken(name);
            }
            ["ms_struct", state @ ("on" | "off" | "reset")] => self.pragmas.ms_struct = state == "on",
            ["options", "align", "=", mode] | ["align", "=", mode] => match mode {
                "packed" => return self.pragma_pack(&["push", ",", "1"]),
                "natural" | "native" | "power" => return self.pragma_pack(&["push", ",", "0"]),
                "reset" => return self.pragma_pack(&["pop"]),
                _ => bail!(Unsupported, "the alignment mode `{mode}` is not supported"),
            },
            ["scalar_storage_order", "default"] => {}
            ["pack"] => self.ignore_pack("it has no parentheses"),
            ["pack", first, ..] if is_number(first) => self.ignore_pack("it has no parentheses"),
            ["pack" | "ms_struct" | "redefine_extname" | "weak", ..] => {
                bail!(Syntax, "this `#pragma {}` is malformed", words[0])
            }
            ["scalar_storage_order", ..] => bail!(Unsupported, "`#pragma scalar_storage_order` is not supported"),
            ["GCC", name @ ("target" | "optimize"), ref arguments @ ..] => return self.options_pragma(name, arguments),
            ["GCC", "visibility", "push", "(", name, ")"] => {
                self.pragmas.visibilities.push(Visibility::from_name(name))
            }
            ["GCC", "visibility", "pop"] => _ = self.pragmas.visibilities.pop(),
            ["GCC", "push_options", ..] => self.pragmas.pushed_options.push(self.pragmas.moved),
            ["GCC", "pop_options", ..] => {
                self.pragmas.moved = self.pragmas.pushed_options.pop().unwrap_or(self.pragmas.moved)
            }
            ["GCC", "reset_options", ..] => self.pragmas.moved = Moved::default(),
            ["clang", "attribute", ..] if !quirks.knows_clang_extensions => {}
            ["clang", "attribute", namespace, ".", ref rest @ ..] => return self.pragma_attribute(namespace, rest),
            ["clang", "attribute", ref rest @ ..] => return self.pragma_attribute("", rest),
            ["GCC" | "clang", name, ..] if is_listed(HARMLESS_IN_NAMESPACE, name) => {}
            [name, ..] if is_listed(HARMLESS, name) => {}
            // What only tunes the code of a body cannot matter.
            [_, ..] if self.is_skipping => {}
            [] => {}
            [first, ..] => {
                let name = if let ["GCC" | "clang", _, ..] = words { words[..2].join(" ") } else { first.to_owned() };
                if speaks_of_layout(words) {
                    bail!(
                        Unsupported,
                        "`#pragma {name}` is not known, and may change a layout: if it does not, remove it"
                    );
                }
                self.warn(self.span, format_args!("`#pragma {name}` is not known to the compiler, which ignores it"));
            }
        }
        Ok(())
    }

    /// `"pop" | ["push"] ["(" attribute "," "apply_to" "=" subjects ")"]`
    fn pragma_attribute(&mut self, namespace: &str, words: &[&str]) -> Result<()> {
        let (mut rest, subjects) =
            words.split_at(words.iter().position(|&word| word == "apply_to").unwrap_or(words.len()));
        let (mut moved, mut linkage) = (Moved::default(), Linkage::default());
        while let [word, after @ ..] = rest {
            rest = after;
            let is_syntax = is_listed("push pop __attribute__ __attribute __declspec gnu clang ( ) [ ] : ,", word);
            if is_syntax {
                continue;
            }
            let arguments;
            (arguments, rest) = rest.split_at(bracketed_length(rest));
            let name = without_underscores(word);
            match (Effect::of(name), name) {
                (Effect::Options, _) => moved = moved.with(self.moved_by(name, arguments)?),
                (Effect::Harmless, _) | (_, "always_inline" | "gnu_inline") => {}
                (_, "availability") => linkage.weak |= self.may_be_unavailable(arguments),
                (_, "weak" | "weak_import") => linkage.weak = true,
                (_, "dllimport") => linkage.dllimport = true,
                (_, "dllexport") => linkage.dllexport = true,
                (_, "visibility") => {
                    linkage.visibility = arguments.get(1).map(|word| Visibility::from_name(word.trim_matches('"')));
                }
                (_, "internal_linkage") => linkage.internal = true,
                _ => bail!(Unsupported, "`#pragma clang attribute` with `{name}` is not supported"),
            }
        }
        let pushed = PushedAttributes::for_subjects(moved, linkage, subjects);
        let groups = self.pragmas.attribute_groups.entry_ref(namespace).or_default();
        let inner = groups.last().map_or(pushed, |outer| outer.with(pushed));
        if words.first() != Some(&"push") {
            groups.pop();
        }
        groups.extend((words.first() != Some(&"pop")).then_some(inner));
        if groups.is_empty() {
            self.pragmas.attribute_groups.remove(namespace);
        }
        if self.pragmas.attribute_groups.len() > usize::from(limits::NESTING) {
            bail!(Limit, "`#pragma clang attribute` nests deeper than the limit of {}", limits::NESTING);
        }
        Ok(())
    }

    /// `[number] | ("push" | "pop") ["," label] ["," number] | "show"`
    fn pragma_pack(&mut self, arguments: &[&str]) -> Result<()> {
        let expanded = self.expand_pack_arguments(arguments)?;
        let mut words = expanded.as_deref().map_or(arguments.to_vec(), all_tokens);
        // A macro may have its number in parentheses.
        words.retain(|word| expanded.is_none() || !matches!(*word, "(" | ")"));
        let mut value = None;
        if let Some(number) = words.pop_if(|word| is_number(word)) {
            words.pop_if(|word| *word == ",");
            value = Some(match literal::integer(number)?.value {
                // GCC would lift the flag's packing, where clang returns to it.
                0 if self.cx.types().facts().pack_of_flags.is_some() && !self.quirks().pack_zero_is_default => {
                    bail!(Unsupported, "`#pragma pack(0)` is not supported under `-fpack-struct=N`")
                }
                0 => None,
                bytes @ (1 | 2 | 4 | 8 | 16) => Some(Align::of(bytes as u64)),
                _ => {
                    self.ignore_pack(&format!("it takes 1, 2, 4, 8 or 16, not {number}"));
                    return Ok(());
                }
            });
        }
        let quirks = *self.quirks();
        let Pragmas { pack, pack_stack, .. } = &mut self.pragmas;
        match words[..] {
            [] => *pack = None,
            ["show"] => {}
            ["push"] | ["push", ",", _] => pack_stack.push((words.get(2).map(|&label| label.to_owned()), *pack)),
            ["pop", ..] if !quirks.pack_pop_takes_number && value.is_some() => {
                self.ignore_pack("GCC takes no number after `pop`");
                return Ok(());
            }
            ["pop"] | ["pop", ",", _] => {
                let label = words.get(2).copied();
                let found = pack_stack.iter().rposition(|entry| label.is_none() || entry.0.as_deref() == label);
                match found.or(pack_stack.len().checked_sub(1).filter(|_| quirks.pack_pops_for_unknown_label)) {
                    Some(position) => {
                        *pack = pack_stack[position].1;
                        pack_stack.truncate(position);
                    }
                    None => {
                        self.warn(self.span, format_args!("this `#pragma pack(pop)` has no `push`, and is ignored"))
                    }
                }
            }
            // For the other compilers, it may be a macro whose definition a preprocessor has removed.
            [name] if !quirks.pack_expands_macros && value.is_none() => {
                self.ignore_pack(&format!("GCC does not expand `{name}` here"));
            }
            _ => bail!(Syntax, "`#pragma pack` takes a number, `push` or `pop`, not `{}`", arguments.concat()),
        }
        self.pragmas.pack = value.unwrap_or(self.pragmas.pack);
        Ok(())
    }

    fn ignore_pack(&mut self, why: &str) {
        self.warn(self.span, format_args!("this `#pragma pack` is ignored, as the compiler ignores it: {why}"));
    }
}
