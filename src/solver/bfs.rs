//! Breadth-first search on the endless grid, without deciders.
//!
//! States are expanded in the order they were found and moves are tried in the order that breaks
//! ties, so the first path to reach the goal is the first of the shortest.

mod edges;
mod queue;
mod recent;
mod search;
mod seen;
mod tiles;
mod trail;

use std::collections::TryReserveError;

use super::moves::Moves;
pub use super::path::Path;
use super::verdict::{Budget, Verdict};
pub use search::Search;

pub fn path(moves: &Moves, budget: Budget) -> Verdict<Path> {
    let mut search = Search::for_path(moves);
    search.advance(budget).and_then(|length| search.into_path(moves, length))
}

pub fn length(moves: &Moves, budget: Budget) -> Verdict<u64> {
    Search::for_length(moves).advance(budget)
}

#[derive(Debug)]
struct OutOfMemory;

impl From<TryReserveError> for OutOfMemory {
    fn from(_: TryReserveError) -> Self {
        OutOfMemory
    }
}

/// Makes room for `extra` more items. Near the end of memory, where doubling fails, an eighth may still fit.
fn reserve<T>(items: &mut Vec<T>, extra: usize) -> Result<(), OutOfMemory> {
    Ok(items.try_reserve(extra).or_else(|_| items.try_reserve_exact(extra.max(items.len() / 8)))?)
}

/// Lengthens `items` to at least `length`, so that a hot loop can fill them by index.
fn lengthen<T: Clone + Default>(items: &mut Vec<T>, length: usize) -> Result<(), OutOfMemory> {
    if let Some(extra) = length.checked_sub(items.len()) {
        reserve(items, extra)?;
        items.resize(length, T::default());
    }
    Ok(())
}
