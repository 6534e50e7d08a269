//! Breadth-first search on the endless grid, without deciders.
//!
//! States are expanded in the order they were found and moves are tried in the order that breaks
//! ties, so the first path to reach the goal is the first of the shortest.

mod edges;
mod recent;
mod search;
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

/// The heads of hash chains. A link is an item's index plus one, and 0 ends a chain.
#[derive(Default)]
struct Heads {
    links: Vec<u32>,
    shift: u32,
}

impl Heads {
    /// Leaves `size` empty chains, a power of two.
    fn reset(&mut self, size: usize) -> Result<(), OutOfMemory> {
        self.links.clear();
        self.links.try_reserve_exact(size)?;
        self.links.resize(size, 0);
        self.shift = u64::BITS - size.ilog2();
        Ok(())
    }

    #[inline(always)]
    fn of(&mut self, plane: u32, a: u64, b: u64) -> &mut u32 {
        let hash = a.wrapping_mul(0x9e37_79b9_7f4a_7c15)
            ^ b.wrapping_mul(0xc2b2_ae3d_27d4_eb4f)
            ^ u64::from(plane).wrapping_mul(0xd6e8_feb8_6659_fd93);
        &mut self.links[(hash >> self.shift) as usize]
    }
}
