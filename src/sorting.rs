//! One sort for the whole engine. The standard library's is compiled anew for each type of item and each key, at about
//! 7 KB a time, which the minimal C library cannot afford.

/// A stable sort. Only pairs of a key and an index are compared, so all callers share that code.
pub(crate) fn sort_by_number<T, K: Into<u128>>(items: &mut [T], key: impl Fn(&T) -> K) {
    items.sort_by_cached_key(|item| key(item).into());
}
