//! The seen states of a two-way maze: only the last three layers.
//!
//! Where every move can be undone, the depths of neighbours differ by at most one, so a move from
//! layer d meets nothing older than layer d−1. The states stay in the queue; hash chains run through
//! it from newer to older, and a walk stops at the first link that is too old. Nothing is ever removed.

use super::queued_state::QueuedState;
use super::seen::{Heads, Seen};
use crate::solver::memory::{OutOfMemory, lengthen};

/// While they fit the cache, chains are kept so sparse that a new state nearly always finds its own empty.
const CHAINS_PER_STATE: usize = 16;
const FEWEST_CHAINS: usize = 1 << 11;
const CACHED_CHAINS: usize = 1 << 17;

#[derive(Default)]
pub struct Recent {
    heads: Heads,
    /// For each state of the queue, the next link of its chain.
    older: Vec<u32>,
    /// How many states are in the chains.
    linked: usize,
}

impl Seen for Recent {
    const TWO_WAY: bool = true;

    fn prepare(&mut self, queue: &[QueuedState], oldest: usize, extra: usize) -> Result<(), OutOfMemory> {
        u32::try_from(queue.len() + extra).map_err(|_| OutOfMemory)?;
        let live = queue.len() - oldest;
        let chains = (live * CHAINS_PER_STATE)
            .clamp(FEWEST_CHAINS, CACHED_CHAINS)
            .max(live / 2)
            .next_power_of_two();
        lengthen(&mut self.older, queue.len() + extra)?;
        let queue_moved = self.linked != queue.len();
        if queue_moved || chains > self.heads.links.len() {
            self.heads.reset(chains)?;
            for (index, &state) in queue.iter().enumerate().skip(oldest) {
                self.older[index] = self.heads.push(self.chain(state), index);
            }
            self.linked = queue.len();
        }
        Ok(())
    }

    #[inline(always)]
    fn chain(&self, state: QueuedState) -> u32 {
        self.heads.chain(state.plane, state.a, state.b)
    }

    #[inline(always)]
    fn insert(&mut self, queue: &[QueuedState], oldest: usize, state: QueuedState, chain: u32) -> bool {
        let mut link = self.heads.links[chain as usize] as usize;
        while link > oldest {
            let other = &queue[link - 1];
            if (other.a ^ state.a) | (other.b ^ state.b) | u64::from(other.plane ^ state.plane) == 0 {
                return false;
            }
            link = self.older[link - 1] as usize;
        }
        self.older[queue.len()] = self.heads.push(chain, queue.len());
        self.linked = queue.len() + 1;
        true
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.heads.links[..]) + size_of_val(&self.older[..])
    }
}
