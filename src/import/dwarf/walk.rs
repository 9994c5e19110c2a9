//! Computes something for a type from the results for its parts. The input decides the depth, so it keeps a work list.

use std::hash::Hash;

use hashbrown::HashSet;

use crate::error::{Error, Result};

pub(super) trait Walk {
    type Key: Copy + Eq + Hash;
    /// What is kept about a type while its parts are worked on.
    type Pending;

    fn is_done(&self, key: Self::Key) -> bool;

    /// Reads a type that `user` needs, and says which parts it needs itself.
    fn begin(&mut self, key: Self::Key, user: Option<&Self::Pending>) -> Result<(Self::Pending, Vec<Self::Key>)>;

    /// Stores the result for a type whose parts are done.
    fn finish(&mut self, key: Self::Key, pending: Self::Pending) -> Result<()>;

    /// The error for a type that needs itself.
    fn cycle(&self, key: Self::Key) -> Error;

    /// Stores a result for a type one of whose parts failed, or passes the error on.
    fn recover(&mut self, _key: Self::Key, _pending: Self::Pending, error: Error) -> Result<()> {
        Err(error)
    }

    fn walk(&mut self, root: Self::Key) -> Result<()> {
        if self.is_done(root) {
            return Ok(());
        }
        let (pending, parts) = self.begin(root, None)?;
        let (mut stack, mut open) = (vec![(root, pending, parts.into_iter())], HashSet::<_>::from([root]));
        let mut outcome = Ok(());
        while let Some((key, pending, mut parts)) = stack.pop() {
            let part = parts.find(|&part| !self.is_done(part)).filter(|_| outcome.is_ok());
            let Some(part) = part else {
                open.remove(&key);
                outcome = match outcome {
                    Ok(()) => self.finish(key, pending),
                    Err(error) => self.recover(key, pending, error),
                };
                continue;
            };
            let begun = if open.contains(&part) { Err(self.cycle(part)) } else { self.begin(part, Some(&pending)) };
            stack.push((key, pending, parts));
            outcome = begun.map(|(pending, parts)| {
                open.insert(part);
                stack.push((part, pending, parts.into_iter()));
            });
        }
        outcome
    }
}
