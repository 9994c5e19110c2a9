//! Compares all that a caller depends on in two interfaces. docs/diff.md says what counts.
//!
//! ```
//! use abilayout::diff::{Interface, compare};
//! use abilayout::{Context, Target};
//!
//! let [mut old, mut new] = [(); 2].map(|()| Context::new(Target::new("x86_64-linux-gnu").unwrap()));
//! old.parse_c("void f(int *);", "old.h")?;
//! new.parse_c("void f(long *), g(void);", "new.h")?;
//! let diff = compare(Interface::declared(&old), Interface::declared(&new), false)?;
//! let [f, g] = &diff.functions.differences[..] else { panic!() };
//! assert!(!f.is_compatible && g.is_compatible);
//! # Ok::<(), abilayout::Error>(())
//! ```

mod calls;
mod entries;
mod graph;
mod interface;
mod names;
mod outcome;
mod passing;
mod records;
mod symbols;
mod values;

use std::hash::Hash;

use hashbrown::HashMap;
use smallvec::SmallVec;

pub use self::interface::Interface;
pub use self::outcome::{Change, Diff, Difference, Omission, Site, Status, Tally, Value};
use crate::error::Result;

/// Compares two interfaces. What system headers declare and the records of two shared libraries count only where
/// something else leads to them, unless `wants_all` is set.
pub fn compare(old: Interface<'_>, new: Interface<'_>, wants_all: bool) -> Result<Diff> {
    entries::Entries::compare([old, new], wants_all, None)
}

/// As [`compare`], for only the declarations whose names `selects` accepts, and all that those lead to.
///
/// It is an error if there are none, since such a comparison could never fail.
pub fn compare_selected(
    old: Interface<'_>,
    new: Interface<'_>,
    wants_all: bool,
    selects: &dyn Fn(&str) -> bool,
) -> Result<Diff> {
    entries::Entries::compare([old, new], wants_all, Some(selects))
}

/// Pairs items by name, in the old side's order. Namesakes pair in the order of their definition.
fn pair_by_name<N: Clone + Eq + Hash, T>([old, new]: [Vec<(N, T)>; 2]) -> Vec<(N, [Option<T>; 2])> {
    let mut waiting: HashMap<N, SmallVec<[usize; 2]>> = HashMap::with_capacity(old.len());
    for (index, (name, _)) in old.iter().enumerate().rev() {
        waiting.entry(name.clone()).or_default().push(index);
    }
    let mut pairs: Vec<_> = old.into_iter().map(|(name, item)| (name, [Some(item), None])).collect();
    for (name, item) in new {
        match waiting.get_mut(&name).and_then(SmallVec::pop) {
            Some(index) => pairs[index].1[1] = Some(item),
            None => pairs.push((name, [None, Some(item)])),
        }
    }
    pairs
}
