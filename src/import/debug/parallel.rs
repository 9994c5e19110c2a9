//! Shares work on units among the cores.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::error::Result;

/// Returns `work`'s result for each number below `count`, in order. Each thread has a state that `start` makes, and
/// only the caller's thread tells `report` how many items are done. A thread is worth starting for `share` items.
pub(super) fn map<S, T: Send>(
    count: usize,
    share: usize,
    report: impl Fn(usize),
    start: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, usize) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let next = AtomicUsize::new(0);
    let run = |report: &dyn Fn(usize)| {
        let (mut state, mut done) = (start(), Vec::new());
        while let Some(index) = Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&index| index < count) {
            report(index);
            let result = work(&mut state, index);
            if result.is_err() {
                next.store(count, Ordering::Relaxed);
            }
            done.push((index, result));
        }
        done
    };
    let wanted = count / share;
    let threads = if wanted > 1 { std::thread::available_parallelism().map_or(1, usize::from).min(wanted) } else { 1 };
    let share_out = || {
        std::thread::scope(|scope| {
            let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, || run(&|_| {})).ok();
            let others: Vec<_> = (1..threads).filter_map(spawn).collect();
            let mut done = run(&report);
            for thread in others {
                done.extend(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            done
        })
    };
    // A scope leaves a handle to the caller's thread behind, which valgrind calls "possibly lost".
    let mut done = if threads > 1 { share_out() } else { run(&report) };
    report(count);
    done.sort_unstable_by_key(|item| item.0);
    done.into_iter().map(|item| item.1).collect()
}
