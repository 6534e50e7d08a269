//! The queue of a breadth-first search, and its inner loops.
//!
//! Nodes are expanded in batches: first all their successors are listed, then each is looked up. The
//! look-ups of a batch do not wait for one another's arithmetic, which makes them far faster than one at a time.

use super::edges::Edges;
use super::queued_state::QueuedState;
use super::seen::Seen;
use super::trail::Trail;
use crate::machine::{GOAL, START};
use crate::solver::memory::{OutOfMemory, lengthen};

/// The successors of a batch, which should stay in the fastest cache.
const BATCH: usize = 128;
/// The moves that a stride may try, which bounds its time.
const MOVES_PER_STRIDE: usize = 1 << 18;
/// Spent nodes are dropped once there are at least this many.
const FEWEST_DROPPED: usize = 512;

#[derive(Clone, Copy, Default)]
struct Successor {
    state: QueuedState,
    chain: u32,
    /// Its parent's place in the batch, and the rank of its move.
    parent: u32,
    rank: u32,
}

pub enum End {
    Goal,
    Exhausted,
}

pub struct Queue {
    /// Only those before `tail` count.
    nodes: Vec<QueuedState>,
    tail: usize,
    /// How many nodes have been dropped from the front.
    dropped: u64,
    /// The next state to expand, which lies in layer `depth`.
    head: usize,
    depth: u64,
    /// Where the layers `depth − 1`, `depth` and `depth + 1` begin.
    layers: [usize; 3],
    batch: Vec<Successor>,
}

impl Queue {
    pub fn at_start() -> Queue {
        let nodes = vec![QueuedState {
            a: 0,
            b: 0,
            plane: START,
            exits: START,
        }];
        Queue {
            nodes,
            tail: 1,
            dropped: 0,
            head: 0,
            depth: 0,
            layers: [0, 0, 1],
            batch: Vec::new(),
        }
    }

    /// The states found so far.
    pub fn states(&self) -> u64 {
        self.dropped + self.tail as u64
    }

    /// Every state within this many steps has been found.
    pub fn depth(&self) -> u64 {
        self.depth
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..])
    }

    /// Makes room, then expands nodes until `stride` new ones are found, or a while has passed.
    pub fn stride<S: Seen>(
        &mut self,
        edges: &Edges,
        seen: &mut S,
        trail: &mut Option<Trail>,
        stride: usize,
    ) -> Result<Option<End>, OutOfMemory> {
        self.drop_front(if S::TWO_WAY { self.layers[0] } else { self.head });
        let extra = stride + edges.widest;
        lengthen(&mut self.nodes, self.tail + extra)?;
        lengthen(&mut self.batch, stride.min(BATCH) + edges.widest)?;
        seen.prepare(&self.nodes[..self.tail], self.layers[0], extra)?;
        Ok(match trail {
            Some(trail) => {
                trail.prepare(extra)?;
                self.expand::<S, true>(edges, seen, trail, stride)
            }
            None => self.expand::<S, false>(edges, seen, &mut Trail::new(1), stride),
        })
    }

    /// Drops `spent` nodes if that is worth moving the others.
    fn drop_front(&mut self, spent: usize) {
        let kept = self.tail - spent;
        // A small queue waits longer, since its memory does not matter.
        if spent >= (8 * kept).clamp(FEWEST_DROPPED, 1 << 16).max(kept / 2) {
            self.nodes.copy_within(spent..self.tail, 0);
            self.dropped += spent as u64;
            (self.head, self.tail) = (self.head - spent, kept);
            self.layers = self.layers.map(|begin| begin.saturating_sub(spent));
        }
    }

    #[inline(never)]
    fn expand<S: Seen, const TRAIL: bool>(
        &mut self,
        edges: &Edges,
        seen: &mut S,
        trail: &mut Trail,
        stride: usize,
    ) -> Option<End> {
        let full = self.tail + stride;
        let last_head = self.head + (MOVES_PER_STRIDE / edges.widest).max(1);
        while self.head < last_head && self.tail < full {
            let parents = &self.nodes[self.head..self.layers[2].min(last_head)];
            let (expanded, listed) = list(parents, edges, seen, &mut self.batch, BATCH.min(full - self.tail));
            let (first_parent, mut tail) = (self.dropped + self.head as u64, self.tail);
            for &Successor {
                state,
                chain,
                parent,
                rank,
            } in &self.batch[..listed]
            {
                if seen.insert(&self.nodes[..tail], self.layers[0], state, chain) {
                    self.nodes[tail] = state;
                    tail += 1;
                    if TRAIL {
                        trail.push(first_parent + u64::from(parent), rank);
                    }
                    if state.plane == GOAL && state.a | state.b == 0 {
                        self.tail = tail;
                        return Some(End::Goal);
                    }
                }
            }
            (self.head, self.tail) = (self.head + expanded, tail);
            if self.head == self.layers[2] {
                if self.head == self.tail {
                    return Some(End::Exhausted);
                }
                self.layers = [self.layers[1], self.head, self.tail];
                self.depth += 1;
            }
        }
        None
    }
}

/// Lists the successors of `parents` until there are `enough`. Returns how many parents and successors that took.
#[inline(always)]
fn list<S: Seen>(
    parents: &[QueuedState],
    edges: &Edges,
    seen: &S,
    batch: &mut [Successor],
    enough: usize,
) -> (usize, usize) {
    let mut listed = 0;
    for (parent, from) in parents.iter().enumerate() {
        for edge in edges.leaving(from.exits, from.a, from.b) {
            let (a, b) = (
                from.a.wrapping_add_signed(edge.da.into()),
                from.b.wrapping_add_signed(edge.db.into()),
            );
            let state = QueuedState {
                a,
                b,
                plane: edge.to,
                exits: edge.onward,
            };
            batch[listed] = Successor {
                state,
                chain: seen.chain(state),
                parent: parent as u32,
                rank: edge.rank,
            };
            listed += 1;
        }
        if listed >= enough {
            return (parent + 1, listed);
        }
    }
    (parents.len(), listed)
}
