//! Initialisers are skipped, apart from what a later constant expression can learn from them.

use super::parser::{Kind, Parser};
use super::scanner::Lexeme;
use crate::error::Result;
use crate::types::{Type, TypeId};

impl Parser<'_> {
    /// Gives an array without a size the one that the coming initialiser implies, and consumes nothing. The type stays
    /// as it is if records are filled without their braces.
    pub(super) fn sized_by_initializer(&mut self, ty: TypeId) -> Result<TypeId> {
        let Type::Array { element, count: None, .. } = self.cx.types().get(ty) else { return Ok(ty) };
        match self.look_ahead(|parser| parser.element_count(element)).flatten() {
            Some(count) => self.build(self.span, |cx| cx.array(element, Some(count))),
            None => Ok(ty),
        }
    }

    fn is_string(&self) -> bool {
        self.kind == Kind::Other(Lexeme::String)
    }

    /// `initializer = string | "{" ([designator+ "="] initializer ",")* "}"`
    fn element_count(&mut self, element: TypeId) -> Result<Option<u64>> {
        let is_braced = self.eat(b'{')?;
        while !is_braced && self.eat(b'(')? {}
        if self.is_string() && self.cx.types().is_integer(element) {
            let string = self.string()?.ty;
            let Type::Array { count, .. } = self.cx.types().get(string) else { unreachable!("a string is an array") };
            return Ok(count.filter(|_| !self.is(b'[')));
        }
        let (types, leaf) = (self.cx.types(), self.cx.types().base_element(element));
        let is_scalar = types.record(leaf).is_none() && !matches!(types.get(leaf), Type::Vector { .. });
        let holds_text = types.is_integer(leaf);
        let (size, leaf_size) = (u128::from(types.size(element).0), u128::from(types.size(leaf).0));
        let is_row = matches!(types.get(element), Type::Array { element, .. } if element == leaf);
        if !is_braced || size == 0 {
            return Ok(None);
        }
        // Positions are in bytes. After a designator that reaches inside an element, the next one is not known.
        let (mut next, mut end) = (Some(0), 0);
        while !self.is(b'}') {
            let mut is_inside = false;
            if self.eat(b'[')? {
                let mut index = self.count("the index")?;
                if self.eat_kind(Kind::Other(Lexeme::Ellipsis))? {
                    index = self.count("the index")?;
                }
                self.expect(b']')?;
                (next, is_inside) = (Some(u128::from(index) * size), self.is(b'[') || self.is(b'.'));
                self.eat(b'=')?;
            }
            let is_text = holds_text && self.is_string();
            let Some(start) = next else { return Ok(None) };
            let filled = match () {
                _ if is_inside => size,
                _ if (self.is(b'{') || (is_text && is_row)) && start % size == 0 => size,
                _ if is_scalar && !is_text && !self.is(b'{') => leaf_size,
                _ => return Ok(None),
            };
            (next, end) = (Some(start + filled).filter(|_| !is_inside), end.max(start + filled));
            self.skip_until(b"},")?;
            self.eat(b',')?;
        }
        Ok(u64::try_from(end.div_ceil(size)).ok())
    }
}
