//! Computes something for a type from the results for its parts. The input decides the depth, so it keeps a work list.

use std::hash::Hash;

use hashbrown::{HashMap, HashSet};

use crate::error::{Error, Result};

/// The parts that failed, each with its error.
pub(super) type Lacking<Key> = HashMap<Key, Error>;

pub(super) trait Walk {
    type Key: Copy + Eq + Hash;
    /// What is kept about a type while its parts are worked on.
    type Pending;

    fn is_done(&self, key: Self::Key) -> bool;

    /// Reads a type that `user` needs, and says which parts it needs itself.
    fn begin(&mut self, key: Self::Key, user: Option<&Self::Pending>) -> Result<(Self::Pending, Vec<Self::Key>)>;

    /// Stores the result for a type whose parts are done, apart from those that it lacks.
    fn finish(&mut self, key: Self::Key, pending: Self::Pending, lacking: Lacking<Self::Key>) -> Result<()>;

    /// The error for a type that needs itself.
    fn cycle(&self, key: Self::Key) -> Error;

    /// Whether a type can do without a part that fails in this way.
    fn can_lack(pending: &Self::Pending, error: &Error) -> bool;

    fn walk(&mut self, root: Self::Key) -> Result<()> {
        if self.is_done(root) {
            return Ok(());
        }
        let (pending, parts) = self.begin(root, None)?;
        let mut stack = vec![(root, pending, parts.into_iter(), Lacking::new())];
        let mut open = HashSet::<_>::from([root]);
        // The part that has just failed.
        let mut failure = None;
        while let Some((key, pending, mut parts, mut lacking)) = stack.pop() {
            match failure.take() {
                Some((part, error)) if Self::can_lack(&pending, &error) => _ = lacking.insert(part, error),
                Some((_, error)) => {
                    open.remove(&key);
                    failure = Some((key, error));
                    continue;
                }
                None => {}
            }
            let Some(part) = parts.find(|part| !self.is_done(*part) && !lacking.contains_key(part)) else {
                open.remove(&key);
                failure = self.finish(key, pending, lacking).err().map(|error| (key, error));
                continue;
            };
            let begun = if open.contains(&part) { Err(self.cycle(part)) } else { self.begin(part, Some(&pending)) };
            stack.push((key, pending, parts, lacking));
            match begun {
                Ok((pending, parts)) => {
                    open.insert(part);
                    stack.push((part, pending, parts.into_iter(), Lacking::new()));
                }
                Err(error) => failure = Some((part, error)),
            }
        }
        failure.map_or(Ok(()), |(_, error)| Err(error))
    }
}
