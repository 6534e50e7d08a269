//! The seen states of a two-way maze: only the last three layers.
//!
//! Where every move can be undone, the depths of neighbours differ by at most one, so a move from
//! layer d meets nothing older than layer d−1. The states stay in the queue; hash chains run through
//! it from newer to older, and a walk stops at the first link that is too old. Nothing is ever removed.

use super::search::{Node, Seen};
use super::{Heads, OutOfMemory, reserve};

/// While they fit the cache, chains are kept so sparse that a new state nearly always finds its own empty.
const CHAINS_PER_STATE: usize = 16;
const FEWEST_CHAINS: usize = 1 << 11;
const CACHED_CHAINS: usize = 1 << 17;

#[derive(Default)]
pub struct Recent {
    heads: Heads,
    /// For each node of the queue, the next link of its chain.
    older: Vec<u32>,
}

impl Seen for Recent {
    const TWO_WAY: bool = true;

    fn prepare(&mut self, queue: &[Node], oldest: usize, extra: usize) -> Result<(), OutOfMemory> {
        u32::try_from(queue.len() + extra).map_err(|_| OutOfMemory)?;
        let live = queue.len() - oldest;
        let chains = (live * CHAINS_PER_STATE).clamp(FEWEST_CHAINS, CACHED_CHAINS).max(live / 2).next_power_of_two();
        let queue_moved = self.older.len() != queue.len();
        if queue_moved || chains > self.heads.links.len() {
            self.heads.reset(chains)?;
            self.older.clear();
            reserve(&mut self.older, queue.len())?;
            for (node, link) in queue.iter().zip(1..) {
                self.older.push(std::mem::replace(self.heads.of(node.plane, node.a, node.b), link));
            }
        }
        reserve(&mut self.older, extra)
    }

    #[inline(always)]
    fn insert(&mut self, queue: &[Node], oldest: usize, node: Node) -> bool {
        let head = self.heads.of(node.plane, node.a, node.b);
        let mut link = *head as usize;
        while link > oldest {
            let other = &queue[link - 1];
            if (other.a ^ node.a) | (other.b ^ node.b) | u64::from(other.plane ^ node.plane) == 0 {
                return false;
            }
            link = self.older[link - 1] as usize;
        }
        self.older.push(std::mem::replace(head, queue.len() as u32 + 1));
        true
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.heads.links[..]) + size_of_val(&self.older[..])
    }
}
