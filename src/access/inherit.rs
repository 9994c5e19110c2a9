//! Finds the members that a C++ class inherits. The recursion is bounded by [`limits::NESTING`](crate::limits::NESTING).

use smallvec::{SmallVec, smallvec};

use super::Tables;
use crate::error::{Error, Result, bail, error};
use crate::types::{FieldRole, Member, TypeId};

/// The indices of the members that lead from a record to a field.
type Route = SmallVec<[usize; 4]>;

/// Whether `text` is `name`, with or without its namespaces.
fn is_short_for(text: &str, name: &str) -> bool {
    name.strip_suffix(text).is_some_and(|scope| scope.is_empty() || scope.ends_with("::"))
}

impl<'a> Tables<'a> {
    /// The route to a field that `class` does not declare itself: `x`, `Base`, or `Base::x`.
    pub(super) fn inherited_route(self, class: TypeId, text: &str) -> Result<Route> {
        if let Some(route) = self.only_route(class, text)? {
            return Ok(route);
        }
        if let Some((base, field)) = text.rsplit_once("::")
            && let Some(mut route) = self.only_route(class, base)?
        {
            let base = route.iter().fold(class, |holder, &index| self.types.members_of(holder)[index].ty);
            route.extend(self.only_route(base, field)?.ok_or_else(|| self.no_such_field(base, field))?);
            return Ok(route);
        }
        Err(self.no_such_field(class, text))
    }

    fn only_route(self, class: TypeId, text: &str) -> Result<Option<Route>> {
        let mut routes = self.routes(class, text);
        if let [first, second, ..] = &routes[..] {
            let (first, second) = (self.spell_route(class, first), self.spell_route(class, second));
            bail!(Ambiguous, "`{}` inherits `{text}` twice: write `{first}` or `{second}`", self.types.spell(class));
        }
        let has_it = |&&base: &&TypeId| {
            let names = self
                .types
                .naming(base)
                .into_iter()
                .flat_map(|naming| [Some(naming.tag), naming.typedef.and_then(|it| self.types.typedef_name(it))]);
            names.flatten().any(|name| is_short_for(text, self.types.names.text(name)))
                || !self.routes(base, text).is_empty()
        };
        match self.types.virtual_bases_of(class).iter().find(has_it).filter(|_| routes.is_empty()) {
            Some(&base) => Err(self.in_virtual_base(class, base, text)),
            None => Ok(routes.pop()),
        }
    }

    /// A pointer to a class may well point into a derived one, so only a path that names a virtual base enters it.
    fn in_virtual_base(self, class: TypeId, base: TypeId, text: &str) -> Error {
        let is_it = |member: &Member| member.role == FieldRole::VirtualBase && member.ty == self.types.as_base(base);
        let way = self.types.members_of(class).iter().position(is_it).map_or(String::new(), |index| {
            format!("; in a complete object, go through `{}`", self.spell_route(class, &smallvec![index]))
        });
        let (class, base) = (self.types.spell(class), self.types.spell(base));
        error!(
            Unsupported,
            "the offset of `{text}` in `{class}` is dynamic: only an object's vtable says where the virtual base \
             `{base}` is{way}"
        )
    }

    /// A class's own field hides those of its bases.
    fn routes(self, class: TypeId, text: &str) -> Vec<Route> {
        if let Some(own) = self.types.names.find(text).and_then(|name| self.route_to(class, name)) {
            return vec![own];
        }
        let mut routes = Vec::new();
        for (index, base) in self.types.members_of(class).iter().enumerate() {
            let is_it = base.role.is_base() && is_short_for(text, self.member_name(base));
            if base.role == FieldRole::Base || is_it {
                let inner = if is_it { vec![Route::new()] } else { self.routes(base.ty, text) };
                routes.extend(inner.into_iter().map(|rest| [index].into_iter().chain(rest).collect()));
            }
        }
        routes
    }

    fn member_name(self, member: &Member) -> &'a str {
        member.name.map_or("", |name| self.types.names.text(name))
    }

    fn spell_route(self, mut holder: TypeId, route: &Route) -> String {
        let mut path = String::new();
        for &index in route {
            let member = &self.types.members_of(holder)[index];
            if member.name.is_some() {
                super::push_field_name(&mut path, self.member_name(member));
            }
            holder = member.ty;
        }
        path
    }
}
