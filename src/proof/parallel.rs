//! The checker's threads. They need no trust: knowing nothing of the results, they can at worst lose one.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;

use anyhow::{Context, Result};
use rayon::prelude::*;

/// Works on all cores, while this thread reads ahead by one item for each. Of several errors it gives the earliest.
pub fn try_map<T: Send, U: Send>(
    items: impl Iterator<Item = Result<T>>,
    work: impl Fn(T) -> Result<U> + Sync,
) -> Result<Vec<U>> {
    // A pool of its own, since this thread waits for it and may itself belong to the global one.
    let pool = rayon::ThreadPoolBuilder::new()
        .build()
        .context("cannot start a thread")?;
    let (sender, receiver) = mpsc::sync_channel::<(usize, Result<T>)>(pool.current_num_threads());
    let (failed, mut results) = (AtomicBool::new(false), Vec::new());
    let attempt = |item: Result<T>| {
        item.and_then(&work)
            .inspect_err(|_| failed.store(true, Ordering::Relaxed))
    };
    pool.in_place_scope(|scope| {
        let queue = receiver.into_iter().par_bridge();
        scope.spawn(|_| results = queue.map(|(place, item)| (place, attempt(item))).collect());
        for (place, item) in items.enumerate() {
            let is_last = item.is_err() || failed.load(Ordering::Relaxed);
            if sender.send((place, item)).is_err() || is_last {
                break;
            }
        }
        drop(sender);
    });
    results.sort_unstable_by_key(|(place, _)| *place);
    results.into_iter().map(|(_, result)| result).collect()
}
