//! What the two sets of seen states have in common.

use super::queued_state::QueuedState;
use crate::machine::Plane;
use crate::solver::memory::OutOfMemory;

/// A set of states. It is shown the queue, of which the states from `oldest` on are there to stay.
pub trait Seen {
    /// Whether it is for two-way mazes only, and needs the last three layers kept in the queue.
    const TWO_WAY: bool;

    /// Takes in the queue's states if they are new or have moved, and makes room for `extra` more.
    fn prepare(&mut self, queue: &[QueuedState], oldest: usize, extra: usize) -> Result<(), OutOfMemory>;

    /// The chain in which `insert` will look for the state.
    fn chain(&self, state: QueuedState) -> u32;

    /// True if the state is new, in which case it must join the queue next.
    fn insert(&mut self, queue: &[QueuedState], oldest: usize, state: QueuedState, chain: u32) -> bool;

    fn bytes(&self) -> usize;
}

/// The heads of hash chains. A link is an item's index plus one, and 0 ends a chain.
#[derive(Default)]
pub struct Heads {
    pub links: Vec<u32>,
    shift: u32,
}

impl Heads {
    /// Leaves `size` empty chains, a power of two up to 2³².
    pub fn reset(&mut self, size: usize) -> Result<(), OutOfMemory> {
        self.links.clear();
        self.links.try_reserve_exact(size)?;
        self.links.resize(size, 0);
        self.shift = u64::BITS - size.ilog2();
        Ok(())
    }

    #[inline(always)]
    pub fn chain(&self, plane: Plane, a: u64, b: u64) -> u32 {
        let mixed = a.wrapping_add(b.rotate_left(21)).wrapping_add(u64::from(plane) << 42);
        (mixed.wrapping_mul(0xd6e8_feb8_6659_fd93) >> self.shift) as u32
    }

    /// Puts the item at `index` first in a chain, and returns the link that it must hold.
    #[inline(always)]
    pub fn push(&mut self, chain: u32, index: usize) -> u32 {
        std::mem::replace(&mut self.links[chain as usize], index as u32 + 1)
    }
}
