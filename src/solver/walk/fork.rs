//! Telling a real fork from a false one, by a small breadth-first search from it.
//!
//! Each state is credited to the way that begins the first shortest route to it. Any part of the first shortest path
//! is such a route, so if that path comes through the fork, its way is credited with a state in every layer. A way
//! that has none is dropped: a dead end, a circle, a detour, or the later of two equally long ways round.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::ways::{AT_GOAL, Ways};
use crate::machine::{Direction, Plane, zone};

/// A fork whose ways are still apart after this many states is real.
const MOST_STATES: usize = 600;
/// No state that is looked at is more steps than this from the fork.
pub const FURTHEST_LOOK: u64 = MOST_STATES as u64;

#[derive(Clone, Copy)]
struct Visit {
    last_move: u32,
    way: u32,
    /// From the fork.
    offset: [i16; 2],
}

pub struct Lookahead {
    direction: Direction,
    queue: Vec<Visit>,
    /// The place of each state in the queue.
    seen: FxHashMap<u64, u32>,
}

fn key(plane: Plane, [a, b]: [i16; 2]) -> u64 {
    u64::from(plane) << 32 | u64::from(a as u16) << 16 | u64::from(b as u16)
}

impl Lookahead {
    pub fn new(direction: Direction) -> Lookahead {
        Lookahead {
            direction,
            queue: Vec::new(),
            seen: FxHashMap::default(),
        }
    }

    /// Lists the ways that are left, and returns the moves tried. `lowest` takes in every state that was looked at.
    pub fn explore(
        &mut self,
        ways: &Ways,
        last_move: u32,
        fork: [u64; 2],
        lowest: &mut [u64; 2],
        left: &mut Vec<u32>,
    ) -> u64 {
        self.queue.clear();
        self.seen.clear();
        self.queue.push(Visit {
            last_move,
            way: last_move,
            offset: [0, 0],
        });
        self.seen.insert(key(ways.effect(last_move).to, [0, 0]), 0);
        let (mut layer, mut tried) = (0..1, 0);
        'layers: loop {
            for index in layer.clone() {
                let visit = self.queue[index];
                let [a, b] = [0, 1].map(|axis| fork[axis].wrapping_add_signed(visit.offset[axis].into()));
                *lowest = [lowest[0].min(a), lowest[1].min(b)];
                if ways.next(visit.last_move, zone(a, b)) == AT_GOAL {
                    layer = index..index + 1;
                    break 'layers;
                }
                if self.queue.len() > MOST_STATES {
                    break 'layers;
                }
                for place in ways.onward(visit.last_move, zone(a, b)) {
                    let way = if index == 0 { place } else { visit.way };
                    self.reach(
                        ways,
                        Visit {
                            last_move: place,
                            way,
                            ..visit
                        },
                        layer.end,
                    );
                    tried += 1;
                }
            }
            layer = layer.end..self.queue.len();
            if self.queue[layer.clone()]
                .windows(2)
                .all(|pair| pair[0].way == pair[1].way)
            {
                break;
            }
        }
        left.clear();
        left.extend(self.queue[layer].iter().map(|visit| visit.way));
        left.sort_unstable();
        left.dedup();
        tried
    }

    /// Takes the visit's last move. The layer that is being filled begins at `newest_layer`.
    #[inline]
    fn reach(&mut self, ways: &Ways, mut visit: Visit, newest_layer: usize) {
        let effect = ways.effect(visit.last_move);
        visit.offset = [0, 1].map(|axis| visit.offset[axis] + effect.motion[axis]);
        match self.seen.entry(key(effect.to, visit.offset)) {
            Entry::Vacant(new) => {
                new.insert(self.queue.len() as u32);
                self.queue.push(visit);
            }
            // Forward, the first of equally short routes is found first. Backward, its first move is found last.
            Entry::Occupied(known) => {
                let index = *known.get() as usize;
                let is_tie = self.direction == Direction::Backward && index >= newest_layer;
                if is_tie && visit.last_move < self.queue[index].last_move {
                    self.queue[index] = visit;
                }
            }
        }
    }
}
