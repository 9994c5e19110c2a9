//! Macros that pasted text uses and does not define. In `struct s { ... } __packed;` C's grammar sees a variable, and
//! the record would silently lose its attribute.
//!
//! A name is suspect only where a macro could stand, and where the declaration would still make sense without it.

use hashbrown::HashSet;

use super::declarator::Declarator;
use super::parser::{Parser, Span};
use super::scanner::{Lexeme, Scanner};
use super::specifiers::Specifiers;
use crate::error::{Result, error};

/// By custom, the name of a macro is in capitals or starts with an underscore.
pub(super) fn looks_like_macro(name: &str) -> bool {
    name.len() > 2 && (name.starts_with('_') || !name.contains(char::is_lowercase))
}

/// The words of a name in lower case, without digits.
fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut follows_lowercase) = (String::new(), false);
    for letter in name.chars() {
        spaced.extend((follows_lowercase && letter.is_uppercase()).then_some(' '));
        spaced.push(if letter.is_alphabetic() { letter.to_ascii_lowercase() } else { ' ' });
        follows_lowercase = letter.is_lowercase();
    }
    let joined = spaced.replace("cache line", "cacheline").replace("no pad", "nopad");
    joined.split_whitespace().map(str::to_owned).collect()
}

/// A word that says that its macro stands for an attribute.
fn is_marker(word: &str) -> bool {
    matches!(word, "attr" | "attrib" | "attribute" | "clang" | "compiler" | "declspec" | "gcc" | "gnu" | "gnuc")
}

/// A word that such macros have besides the attribute's name.
fn is_filler(word: &str) -> bool {
    is_marker(word)
        || matches!(
            word,
            "begin" | "cacheline" | "end" | "in" | "largest" | "layout" | "post" | "pre" | "smp" | "struct"
        )
}

fn is_attribute(word: &str) -> bool {
    matches!(word, "aligned" | "cachealign" | "cachealigned" | "nopad" | "nopadding" | "packed" | "randomize")
}

/// How much a name looks like that of a macro for an attribute.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Suspicion {
    None,
    /// It speaks of layout: `packed`, `CACHE_LINE`, `ALIGN_AS`.
    Mentions,
    /// It ends in an attribute, as `QEMU_PACKED` does. So does the name of a type, `RGB_PACKED`.
    Ends,
    /// It says nothing else: `__packed`, `PACKED_STRUCT`, `ALIGN16`, `attribute_packed`.
    Only,
}

fn suspicion(name: &str) -> Suspicion {
    let all = words(name);
    let telling: Vec<_> = all.iter().map(String::as_str).filter(|word| !is_filler(word)).collect();
    let is_macro = looks_like_macro(name) || (all.len() > 1 && all.iter().any(|word| is_marker(word)));
    // Alone, `ALIGN` and `PACK` are nouns.
    let is_qualified = all.len() > 1 || name.contains(|letter: char| letter.is_ascii_digit());
    let mentions = |word: &String| {
        let is_part = ["packed", "align", "cacheline", "nopad", "randomize"].iter().any(|part| word.contains(part));
        is_part || matches!(&**word, "attr" | "attribute" | "declspec" | "pack" | "packing" | "transparent")
    };
    match telling[..] {
        [word] if is_macro && is_attribute(word) => Suspicion::Only,
        ["align" | "pack"] if is_macro && is_qualified => Suspicion::Only,
        [.., last] if is_attribute(last) && is_macro => Suspicion::Ends,
        [.., last] if is_attribute(last) => Suspicion::Mentions,
        _ if is_macro && all.iter().any(mentions) => Suspicion::Mentions,
        _ => Suspicion::None,
    }
}

/// Whether a tag and a declared name are one name, as in `typedef struct _RGB_PACKED { ... } RGB_PACKED`.
fn are_namesakes(tag: &str, name: &str) -> bool {
    let stem = |name| {
        let mut words = words(name);
        words.retain(|word| !matches!(&**word, "e" | "p" | "s" | "t" | "tag" | "type" | "u"));
        words.concat()
    };
    // `typedef struct __packed { ... } packed_t` does mean the attribute.
    stem(tag) == stem(name) && (suspicion(tag) < Suspicion::Only || looks_like_macro(name))
}

/// The tags that a text uses apart from their definitions.
fn used_tags(text: &str) -> HashSet<&str> {
    let (mut scanner, mut last, mut tags) = (Scanner::new(text), ["", ""], HashSet::new());
    while scanner.next() != Lexeme::End {
        let token = &text[scanner.start..scanner.end];
        if matches!(last[0], "struct" | "union" | "enum") && !matches!(token, "{" | ":") {
            tags.insert(last[1]);
        }
        last = [last[1], token];
    }
    tags
}

impl Parser<'_> {
    /// A system header has the definitions of its own macros, and text that came preprocessed has no macros.
    fn may_have_macros(&self) -> bool {
        !self.directives.is_system && !self.came_preprocessed()
    }

    fn macro_error(&self, span: Span) -> Result<()> {
        let name = self.text_of(span);
        let error = error!(
            Syntax,
            "`{name}` looks like a macro that the text does not define: define it, or write out its attribute"
        );
        Err(self.locate(error, span))
    }

    /// For the tag of a definition that would declare something without it: `name`, or else an anonymous member.
    pub(super) fn check_tag(&mut self, specifiers: &Specifiers, name: Option<&str>) -> Result<()> {
        let Some(span) = specifiers.defined_tag.filter(|_| self.may_have_macros()) else { return Ok(()) };
        let (tag, source) = (self.text_of(span), self.source);
        let is_suspect = may_be_attribute(tag)
            && suspicion(tag) >= Suspicion::Ends
            && !name.is_some_and(|name| are_namesakes(tag, name))
            && !self.used_tags.get_or_insert_with(|| used_tags(source)).contains(tag);
        if is_suspect { self.macro_error(span) } else { Ok(()) }
    }

    /// For a declarator that began at `start`, straight after the definition of a type.
    pub(super) fn check_names_beside_body(
        &mut self,
        specifiers: &Specifiers,
        found: &Declarator,
        start: Span,
        is_member: bool,
    ) -> Result<()> {
        if found.name.is_none() {
            return Ok(());
        }
        let name = self.text_of(found.span);
        self.check_tag(specifiers, Some(name))?;
        let is_alone = found.span.start == start.start
            && (self.is(b';') || self.is(b'}'))
            && (found.ty == specifiers.ty || self.cx.types().signature(found.ty).is_some());
        if !is_alone || !self.may_have_macros() || !may_be_attribute(name) {
            return Ok(());
        }
        let least = match specifiers.defined_tag {
            _ if is_member => Suspicion::Ends,
            // Without the name, nothing could ever have the type.
            None => return Ok(()),
            _ if specifiers.is_extern => return Ok(()),
            Some(tag) if specifiers.is_typedef && are_namesakes(self.text_of(tag), name) => return Ok(()),
            _ if specifiers.is_typedef || specifiers.is_static => Suspicion::Only,
            // A header hardly ever defines a variable, so less makes one suspect.
            _ => Suspicion::Mentions,
        };
        if suspicion(name) >= least { self.macro_error(found.span) } else { Ok(()) }
    }
}

/// A quick test that clears most names, since every definition has some.
fn may_be_attribute(name: &str) -> bool {
    name.as_bytes().array_windows::<4>().any(|window| {
        matches!(
            &window.map(|letter| letter | 0x20),
            b"pack" | b"alig" | b"attr" | b"cach" | b"decl" | b"rand" | b"tran" | [_, b'p', b'a', b'd']
        )
    })
}
