//! `target` and `optimize`, as attributes and as pragmas. They are not followed, so what they could change is refused.

use super::directive::all_tokens;
use super::literal;
use super::parser::{Parser, Span};
use crate::error::{Result, bail, error};
use crate::target::ValueKinds;
use crate::types::{Builtin, Convention, Type, TypeId};

/// The values that the options in force may move.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Moved {
    pub by_target: ValueKinds,
    pub by_optimize: ValueKinds,
    /// There is a `target` option, whatever it moves.
    pub has_target: bool,
}

impl Moved {
    pub fn with(self, other: Self) -> Self {
        Self {
            by_target: self.by_target | other.by_target,
            by_optimize: self.by_optimize | other.by_optimize,
            has_target: self.has_target || other.has_target,
        }
    }
}

/// The options in the tokens of `("a,b", "c" "d")`.
fn split_options(tokens: &[&str]) -> Result<Vec<String>> {
    let text = |token: &&str| if token.starts_with('"') { literal::text(token) } else { Ok(",".to_owned()) };
    let joined = tokens.iter().map(text).collect::<Result<String>>()?;
    Ok(joined.split(',').map(|option| option.trim().to_owned()).filter(|option| !option.is_empty()).collect())
}

fn optimization(option: &str) -> &str {
    option.strip_prefix("-f").unwrap_or(option)
}

impl<'a> Parser<'a> {
    /// Reads the arguments of the attribute `name`. Intrinsics headers repeat a few of them thousands of times.
    pub(super) fn options_attribute(&mut self, name: &'a str, span: Span) -> Result<Moved> {
        let arguments = self.bracketed_text()?;
        if let Some(&moved) = self.moved_by_attributes.get(&(name, arguments)) {
            return Ok(moved);
        }
        let moved = self.moved_by(name, &all_tokens(arguments)).map_err(|error| self.locate(error, span))?;
        self.moved_by_attributes.insert((name, arguments), moved);
        Ok(moved)
    }

    /// What the attribute or the pragma `name` may move, given the tokens of its arguments.
    pub(super) fn moved_by(&self, name: &str, arguments: &[&str]) -> Result<Moved> {
        let (target, options, mut moved) = (self.cx.target(), split_options(arguments)?, Moved::default());
        if name != "optimize" {
            moved.has_target = true;
            options.iter().for_each(|option| moved.by_target |= target.values_moved_by_feature(option));
            // A processor's name, or a macro that was not expanded.
            if arguments.iter().any(|token| token.starts_with(|first: char| first.is_alphabetic() || first == '_')) {
                moved.by_target |= target.values_moved_by_feature("arch=");
            }
        } else if self.quirks().options_change_within_a_file {
            let options = options.iter().map(|option| optimization(option));
            options.for_each(|option| moved.by_optimize |= target.values_moved_by_optimization(option));
        }
        Ok(moved)
    }

    /// `"#pragma GCC" ("target" | "optimize") arguments`
    pub(super) fn options_pragma(&mut self, name: &str, arguments: &[&str]) -> Result<()> {
        const CHANGING_TYPES: [&str; 4] = ["pack-struct", "short-enums", "short-wchar", "single-precision-constant"];
        for option in split_options(arguments)? {
            let bare = optimization(&option).trim_start_matches("no-");
            if !CHANGING_TYPES.iter().any(|changing| bare.starts_with(changing)) {
                continue;
            }
            if self.quirks().options_change_within_a_file {
                bail!(Unsupported, "`#pragma GCC optimize` with `{option}` changes types, and is not supported");
            }
            self.warn(
                self.span,
                format_args!("clang ignores `#pragma GCC optimize` with `{option}`, and GCC obeys it"),
            );
        }
        if self.quirks().options_change_within_a_file {
            self.pragmas.moved = self.pragmas.moved.with(self.moved_by(name, arguments)?);
        }
        Ok(())
    }

    /// A function's own options, with those of the pragmas.
    pub(super) fn options_in_force(&self, own: Moved) -> Moved {
        own.with(self.pragmas.moved).with(self.pragmas.pushed_attributes().moved)
    }

    /// The convention that refuses the plan of a function of type `ty`, if the options may move one of its values.
    pub(super) fn refusal_for_options(&mut self, ty: TypeId, own: Moved) -> Option<Convention> {
        let Moved { by_target, by_optimize, .. } = self.options_in_force(own);
        if by_target | by_optimize == ValueKinds::NONE {
            return None;
        }
        let signature = self.cx.types().signature(ty)?;
        let mut kinds = match (signature.is_prototype, signature.is_variadic) {
            (false, _) => ValueKinds::FLOATS | ValueKinds::VECTORS,
            (true, true) => ValueKinds::FLOATS,
            (true, false) => ValueKinds::NONE,
        };
        let result = self.cx.types().non_atomic(signature.result);
        if let Type::Record(_) | Type::Complex(_) | Type::Vector { .. } = self.cx.types().get(result) {
            kinds |= ValueKinds::AGGREGATE_RESULTS;
        }
        for value in [signature.parameters, &[result]].concat() {
            kinds |= self.kinds_in(value);
        }
        let refusals = [(by_target, Convention::TARGET), (by_optimize, Convention::OPTIMIZE)];
        refusals.into_iter().find(|(moved, _)| moved.meets(kinds)).map(|(_, refusal)| refusal)
    }

    fn kinds_in(&mut self, ty: TypeId) -> ValueKinds {
        self.cx.types().kinds_in(ty, &mut self.value_kinds)
    }

    fn refuse_under_target_pragma<T>(&self, what: &str, span: Span) -> Result<T> {
        let error = error!(Unsupported, "`#pragma GCC target` may change {what} here, which is not supported");
        Err(self.locate(error, span))
    }

    pub(super) fn check_vector_under_options(&self, span: Span) -> Result<()> {
        if self.pragmas.moved.by_target.meets(ValueKinds::VECTORS) && self.cx.target().features_align_vector_types() {
            return self.refuse_under_target_pragma("the alignment of a vector", span);
        }
        Ok(())
    }

    /// On i386, whether a small vector has a register decides its alignment as a member.
    pub(super) fn check_record_under_options(&mut self, ty: TypeId, span: Span) -> Result<()> {
        let small = ValueKinds::vector(self.cx.types().size(Builtin::LongLong.id()));
        let is_moved = self.pragmas.moved.by_target.meets(small) && self.cx.types().facts().lowers_eight_byte_members();
        if is_moved && self.kinds_in(ty).meets(small) {
            return self.refuse_under_target_pragma("the alignment of a vector in a record", span);
        }
        Ok(())
    }

    /// The widest vector register may limit `_Alignof`.
    pub(super) fn check_alignof_under_options(&mut self, ty: TypeId, span: Span) -> Result<()> {
        let moved = self.pragmas.moved.by_target;
        if moved.meets(ValueKinds::VECTORS) && self.kinds_in(ty).meets(moved) {
            return self.refuse_under_target_pragma("`_Alignof` of a vector", span);
        }
        Ok(())
    }
}
