//! Breadth-first search on the endless grid, without deciders.
//!
//! States are expanded in the order they were found and moves are tried in the order that breaks
//! ties, so the first path to reach the goal is the first of the shortest.

mod edges;
mod queue;
mod queued_state;
mod recent;
mod search;
mod seen;
mod tiles;
mod trail;

use super::verdict::{Budget, Verdict};
use crate::machine::Moves;
use crate::machine::Path;
pub use search::Bfs;

pub fn path(moves: &Moves, budget: Budget) -> Verdict<Path> {
    let mut search = Bfs::for_path(moves);
    search
        .advance(budget)
        .and_then(|length| search.into_path(moves, length))
}

#[cfg(test)]
pub fn length(moves: &Moves, budget: Budget) -> Verdict<u64> {
    Bfs::for_length(moves).advance(budget)
}
