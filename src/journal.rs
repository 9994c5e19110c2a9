//! A table that can undo its changes, so that a failed import leaves a context as it was.

use std::ops::{Deref, Range};

/// A run of rows in a [`Journal`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rows {
    start: u32,
    end: u32,
}

impl Rows {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Step {
    Begin,
    Commit,
    RollBack,
}

pub(crate) struct Journal<T> {
    rows: Vec<T>,
    /// The number of rows when the open transaction began; zero outside one.
    mark: usize,
    overwritten: Vec<(usize, T)>,
}

impl<T> Default for Journal<T> {
    fn default() -> Self {
        Self { rows: Vec::new(), mark: 0, overwritten: Vec::new() }
    }
}

impl<T: Copy> Journal<T> {
    pub fn push(&mut self, row: T) -> u32 {
        self.rows.push(row);
        self.rows.len() as u32 - 1
    }

    #[inline]
    pub fn extend(&mut self, rows: &[T]) -> Rows {
        let start = self.rows.len();
        self.rows.extend_from_slice(rows);
        self.since(start)
    }

    /// Adds `count` copies of `row`.
    #[inline]
    pub fn repeat(&mut self, row: T, count: usize) {
        self.rows.extend(std::iter::repeat_n(row, count));
    }

    /// The rows from `start` to the present end.
    pub fn since(&self, start: usize) -> Rows {
        Rows { start: start as u32, end: self.rows.len() as u32 }
    }

    #[inline]
    pub fn edit(&mut self, index: usize) -> &mut T {
        if index < self.mark {
            self.remember(index);
        }
        &mut self.rows[index]
    }

    #[cold]
    fn remember(&mut self, index: usize) {
        self.overwritten.push((index, self.rows[index]));
    }

    /// As [`Self::edit`], for a sparse table whose missing rows read as the default.
    #[inline]
    pub fn entry(&mut self, index: usize) -> &mut T
    where
        T: Default,
    {
        if index >= self.rows.len() {
            self.repeat(T::default(), index + 1 - self.rows.len());
        }
        self.edit(index)
    }

    pub fn step(&mut self, step: Step) {
        if let Step::RollBack = step {
            self.rows.truncate(self.mark);
            for &(index, row) in self.overwritten.iter().rev() {
                self.rows[index] = row;
            }
        }
        self.overwritten.clear();
        self.mark = if let Step::Begin = step { self.rows.len() } else { 0 };
    }
}

impl<T> Deref for Journal<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.rows
    }
}
