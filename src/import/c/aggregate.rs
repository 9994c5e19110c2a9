//! Reads an initialiser in full, and makes the object's value. C17 6.7.9 has the rules.

use super::parser::{Kind, Parser};
use super::scanner::Lexeme;
use super::value::Value;
use crate::access::Cursor;
use crate::context::{Constant, Image};
use crate::error::{Result, error};
use crate::limits;
use crate::types::{Type, TypeId};

/// The bytes that one text may store or read again. A range of indices reads its initialiser once for each.
const MOST_WORK: u64 = 16 * limits::CONSTANT_BYTES;

/// An aggregate that is being filled, and the index of its next member or element.
#[derive(Clone, Copy)]
struct Level {
    holder: Cursor,
    index: u64,
}

/// The object that an initialiser fills.
struct Filling {
    image: Image,
    /// For an array without a size, the elements that it has so far.
    count: Option<u64>,
    /// That of the last string that filled an array in it.
    string_length: Option<usize>,
}

impl Parser<'_> {
    /// `initializer = assignment | "{" (designator* initializer ",")* "}"`
    pub(super) fn initializer(&mut self, mut ty: TypeId) -> Result<Constant> {
        let span = self.span;
        let (image, whole) = self.build(span, |cx| Image::new(cx.tables(), ty))?;
        let mut object =
            Filling { image, count: self.cx.types().is_flexible_array(ty).then_some(0), string_length: None };
        if self.is(b'{') {
            self.braced(&mut object, whole)?;
        } else {
            let value = self.assignment()?;
            if !self.try_assign(&mut object, &whole, value)? {
                return Err(self.locate(error!(Invalid, "`{}` needs braces here", self.cx.types().spell(ty)), span));
            }
        }
        if let (Type::Array { element, .. }, Some(count)) = (self.cx.types().get(ty), object.count) {
            let qualifiers = self.cx.types().qualifiers(ty);
            ty = self
                .build(span, |cx| cx.array(element, Some(count)).and_then(|array| cx.qualified(array, qualifiers)))?;
        }
        let types = self.cx.types();
        let is_flat = matches!(types.get(ty), Type::Array { element, .. } if types.is_integer(element));
        self.build(span, |cx| object.image.finish(cx.tables(), ty, object.string_length.filter(|_| is_flat)))
    }

    fn spend(&mut self, work: u64) -> Result<()> {
        self.initializer_work += work;
        if self.initializer_work > MOST_WORK {
            return Err(self.here(error!(
                Limit,
                "this initialiser repeats more than the limit of {} MiB",
                MOST_WORK >> 20
            )));
        }
        Ok(())
    }

    fn is_aggregate(&self, ty: TypeId) -> bool {
        matches!(self.cx.types().get(ty), Type::Array { .. } | Type::Record(_) | Type::Vector { .. })
    }

    fn braced(&mut self, object: &mut Filling, part: Cursor) -> Result<()> {
        self.expect(b'{')?;
        if self.is_aggregate(part.ty) {
            self.spend(part.unit_size.0)?;
            object.image.clear(self.cx.tables(), &part);
        } else {
            self.try_assign(object, &part, Value::boolean(false))?;
        }
        let mut path = vec![Level { holder: part, index: 0 }];
        while !self.is(b'}') {
            if self.is(b'[') || self.is(b'.') {
                path.truncate(1);
                self.designation(object, &mut path)?;
            } else {
                self.next_initializer(object, &mut path)?;
            }
            if !self.eat(b',')? {
                break;
            }
        }
        self.expect(b'}')
    }

    /// `designator = "[" constant ["..." constant] "]" | "." name`, in the last aggregate of `path`.
    fn designation(&mut self, object: &mut Filling, path: &mut Vec<Level>) -> Result<()> {
        let (span, last) = (self.span, path.len() - 1);
        let holder = path[last].holder.ty;
        if self.eat(b'.')? {
            let name = self.expect_name()?;
            let route = self.build(span, |cx| {
                let missing = || cx.tables().no_such_field(holder, cx.types().names.text(name));
                cx.record(holder).and_then(|_| cx.tables().route_to(holder, name).ok_or_else(missing))
            })?;
            for (step, index) in route.into_iter().enumerate() {
                if step > 0 {
                    self.descend(object, path)?;
                }
                path[last + step].index = index as u64;
            }
            return self.after_designator(object, path);
        }
        self.advance()?;
        let first = self.count("the index")?;
        let end = if self.eat_kind(Kind::Other(Lexeme::Ellipsis))? { self.count("the index")? } else { first };
        self.expect(b']')?;
        path[last].index = end;
        let is_array = matches!(self.cx.types().get(holder), Type::Array { .. });
        if !is_array || first > end || self.part_at(object, &mut path[last])?.is_none() {
            let holder = self.cx.types().spell(holder);
            return Err(self.locate(error!(Invalid, "`{holder}` has no such element"), span));
        }
        for index in first..end {
            let (mut own, start) = (path.clone(), self.span.start);
            own[last].index = index;
            let read = self.look_ahead(|parser| parser.after_designator(object, &mut own).map(|()| parser.span.start));
            // The last element then meets the same error.
            let Some(stop) = read else { break };
            self.spend(16 * u64::from(1 + stop - start))?;
        }
        self.after_designator(object, path)
    }

    fn after_designator(&mut self, object: &mut Filling, path: &mut Vec<Level>) -> Result<()> {
        if self.is(b'[') || self.is(b'.') {
            self.descend(object, path)?;
            return self.nested(|parser| parser.designation(object, path));
        }
        self.eat(b'=')?;
        self.next_initializer(object, path)
    }

    /// Opens the part that `path` is at.
    fn descend(&mut self, object: &mut Filling, path: &mut Vec<Level>) -> Result<()> {
        let holder = self.current_part(object, path)?;
        path.push(Level { holder, index: 0 });
        Ok(())
    }

    fn current_part(&mut self, object: &mut Filling, path: &mut [Level]) -> Result<Cursor> {
        let level = path.last_mut().expect("a path starts at its braces");
        let (part, holder) = (self.part_at(object, level)?, level.holder.ty);
        part.ok_or_else(|| self.here(error!(Invalid, "`{}` has no room for this value", self.cx.types().spell(holder))))
    }

    /// The member or the element that a level is at, once it has passed over unnamed bit-fields. A scalar in braces
    /// is its own only part.
    fn part_at(&mut self, object: &mut Filling, level: &mut Level) -> Result<Option<Cursor>> {
        let (tables, types, holder) = (self.cx.tables(), self.cx.types(), level.holder);
        if !self.is_aggregate(holder.ty) {
            return Ok((level.index == 0).then_some(holder));
        }
        if let Some(sequence) = holder.sequence(tables) {
            let has_room = sequence.count.is_some_and(|count| level.index < count)
                || self.extend(object, &holder, level.index.saturating_add(1))?;
            return Ok(has_room.then(|| holder.element(self.cx.tables(), sequence, level.index)));
        }
        let members = types.members_of(holder.ty).iter().enumerate().skip(level.index as usize);
        let mut taking = members.filter(|(_, member)| member.name.is_some() || member.is_anonymous_record());
        let Some((index, _)) = taking.next() else { return Ok(None) };
        level.index = index as u64;
        let part = object.image.enter_member(tables, &holder, index);
        self.spend(if types.is_union(holder.ty) { holder.unit_size.0 } else { 0 }).map(|()| Some(part))
    }

    /// Gives the outermost array at least `count` elements. Returns whether its size was left open.
    fn extend(&self, object: &mut Filling, array: &Cursor, count: u64) -> Result<bool> {
        let Type::Array { count: None, stride, .. } = self.cx.types().get(array.ty) else { return Ok(false) };
        let Some(so_far) = &mut object.count else {
            return Err(self.here(error!(Unsupported, "the elements of a flexible array member are not read")));
        };
        *so_far = count.max(*so_far);
        object.image.grow_to((stride * count).bytes_up()).map_err(|error| self.here(error)).map(|()| true)
    }

    /// Passes the part that has just been filled. A union takes only one.
    fn pass(&self, level: &mut Level) {
        let members = self.cx.types().members_of(level.holder.ty).len() as u64;
        level.index = if self.cx.types().is_union(level.holder.ty) { members } else { level.index.saturating_add(1) };
    }

    /// Gives the next initialiser to the next part that takes it, through the aggregates whose braces are left out.
    fn next_initializer(&mut self, object: &mut Filling, path: &mut Vec<Level>) -> Result<()> {
        while let [.., outer, inner] = &mut path[..]
            && self.part_at(object, inner)?.is_none()
        {
            self.pass(outer);
            path.pop();
        }
        if self.is(b'{') {
            let part = self.current_part(object, path)?;
            self.nested(|parser| parser.braced(object, part))?;
        } else {
            let (objects, value) = (self.objects.len(), self.assignment()?);
            // A string may have braces around it.
            if let [Level { holder, index: index @ 0 }] = &mut path[..]
                && self.is_string_for(holder, value)
            {
                *index = u64::MAX;
                return self.try_assign(object, holder, value).map(drop);
            }
            let mut part = self.current_part(object, path)?;
            while !self.try_assign(object, &part, value)? {
                path.push(Level { holder: part, index: 0 });
                part = self.current_part(object, path)?;
            }
            self.objects.truncate(objects);
        }
        path.last_mut().into_iter().for_each(|level| self.pass(level));
        Ok(())
    }

    fn is_string_for(&self, array: &Cursor, value: Value) -> bool {
        let types = self.cx.types();
        let Type::Array { element, .. } = types.get(array.ty) else { return false };
        let unit = self.string_of(value).and_then(|string| string.code_unit_size());
        types.is_integer(element) && unit == Some(types.size(element).0 as usize)
    }

    /// Returns whether the value is for the whole of this part, and not for its first member or element.
    fn try_assign(&mut self, object: &mut Filling, part: &Cursor, value: Value) -> Result<bool> {
        let (span, is_string) = (self.span, self.is_string_for(part, value));
        if self.is_aggregate(part.ty) && !is_string && !self.cx.types().are_compatible(part.ty, value.ty) {
            return Ok(false);
        }
        self.spend(part.unit_size.0)?;
        let Some(units) = self.string_of(value).filter(|_| is_string).and_then(|string| string.code_units()) else {
            let value = self.rvalue(value, span)?;
            return self.store(&mut object.image, part, value, span).map(|()| true);
        };
        self.extend(object, part, units.len() as u64 + 1)?;
        let size = if self.cx.types().is_flexible_array(part.ty) { object.image.size().bits() } else { part.size };
        let array = part.part(self.cx.tables(), part.ty, Default::default(), size);
        object.image.set_code_units(self.cx.tables(), &array, &units);
        object.string_length = Some(units.len());
        Ok(true)
    }
}
