//! Breadth-first search over the states themselves.

use anyhow::{Result, ensure};
use rustc_hash::FxHashSet;

use super::transition::{GOAL, START, State, Transition, Transitions};

/// No walk may hold more states.
const MAX_STATES: usize = 1 << 18;
/// Most walks are small, and clearing a table takes as long as it is large.
const STATES_KEPT: usize = 256;

#[derive(Default)]
pub struct Walk {
    transitions: Transitions,
    seen: FxHashSet<State>,
    queue: Vec<State>,
    /// Where in `queue` the states furthest from the source begin.
    frontier: usize,
}

impl Walk {
    pub fn begin(&mut self, source: State, nterm: usize, transitions: impl Iterator<Item = Transition>) {
        self.transitions.replace(nterm, transitions);
        self.seen.clear();
        self.seen.shrink_to(STATES_KEPT);
        self.seen.insert(source);
        self.queue.clear();
        self.queue.push(source);
        self.frontier = 0;
    }

    /// Takes one step from every state of the frontier. Returns whether that found new states.
    pub fn advance(&mut self) -> Result<bool> {
        let end = self.queue.len();
        for place in self.frontier..end {
            let state = self.queue[place];
            for transition in self.transitions.leaving(state.plane) {
                if let Some(next) = transition.apply(state)
                    && self.seen.insert(next)
                {
                    self.queue.push(next);
                }
            }
            ensure!(
                self.queue.len() <= MAX_STATES,
                "a walk passes the checker's limit of {MAX_STATES} states"
            );
        }
        self.frontier = end;
        Ok(self.queue.len() > end)
    }

    pub fn states(&self) -> usize {
        self.queue.len()
    }

    pub fn has_reached(&self, state: State) -> bool {
        self.seen.contains(&state)
    }

    /// The length of the shortest path, if that is at most `most`.
    pub fn shortest_path(
        &mut self,
        nterm: usize,
        transitions: impl Iterator<Item = Transition>,
        most: u64,
    ) -> Result<Option<u64>> {
        self.begin(START, nterm, transitions);
        for length in 1..=most {
            if !self.advance()? {
                break;
            }
            if self.has_reached(GOAL) {
                return Ok(Some(length));
            }
        }
        Ok(None)
    }
}
