//! What has been worked out about each record. An answer is found by its Rust type, so that each ABI owns its own.

use std::any::Any;

use once_cell::race::OnceBox;

/// A short list of answers for each defined record, in the order of definition.
#[derive(Default)]
pub(crate) struct Memo {
    rows: Vec<OnceBox<Link>>,
}

struct Link {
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
        links.find_map(|link| link.answer.downcast_ref())
    }

    /// Keeps an answer, unless another thread was quicker.
    pub(super) fn insert<T: Any + Copy + Send + Sync>(&self, row: u32, answer: T) {
        let mut next = &self.rows[row as usize];
        loop {
            let link = next.get_or_init(|| Box::new(Link { answer: Box::new(answer), next: OnceBox::new() }));
            if link.answer.is::<T>() {
                return;
            }
            next = &link.next;
        }
    }
}
