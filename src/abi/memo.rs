//! What has been worked out about each record. An answer is found by its Rust type, so that each ABI owns its own.

use std::any::{Any, TypeId};

use once_cell::race::OnceBox;

/// A short list of answers for each defined record, in the order of definition.
#[derive(Default)]
pub(crate) struct Memo {
    rows: Vec<OnceBox<Link>>,
}

struct Link {
    question: TypeId,
    answer: Box<dyn Any + Send + Sync>,
    next: OnceBox<Link>,
}

impl Memo {
    /// Keeps a row for each of `count` records.
    pub fn resize(&mut self, count: usize) {
        self.rows.resize_with(count, OnceBox::new);
    }

    pub(super) fn get<T: Any>(&self, row: u32) -> Option<&T> {
        let mut links = std::iter::successors(self.rows[row as usize].get(), |link| link.next.get());
        links.find(|link| link.question == TypeId::of::<T>())?.answer.downcast_ref()
    }

    /// Keeps an answer, unless another thread was quicker. Returns the one that is kept.
    pub(super) fn insert<T: Any + Clone + Send + Sync>(&self, row: u32, answer: T) -> &T {
        let mut next = &self.rows[row as usize];
        loop {
            let new = || Link { question: TypeId::of::<T>(), answer: Box::new(answer.clone()), next: OnceBox::new() };
            let link = next.get_or_init(|| Box::new(new()));
            if let Some(kept) = link.answer.downcast_ref() {
                return kept;
            }
            next = &link.next;
        }
    }
}
