//! A breadth-first search that can be paused and resumed.
//!
//! It works in strides. Between two it makes room for all that the next can add, so that the inner loop
//! never allocates, and a failed allocation is a verdict.

use super::edges::Edges;
use super::queue::{End, Queue};
use super::recent::Recent;
use super::seen::Seen;
use super::tiles::Tiles;
use super::trail::Trail;
use crate::machine::Moves;
use crate::machine::Path;
use crate::solver::memory::OutOfMemory;
use crate::solver::verdict::{Budget, Limit, Progress, Verdict};

/// The states that a stride may add: few at first, for small mazes, and never more than suit the cache.
const FIRST_STRIDE: u64 = 128;
const LONGEST_STRIDE: u64 = 1024;

enum Store {
    Recent(Recent),
    Tiles(Tiles),
    /// Not even the tables could be allocated.
    Lost,
}

pub struct Bfs {
    edges: Edges,
    store: Store,
    queue: Queue,
    trail: Option<Trail>,
}

impl Bfs {
    pub fn for_length(moves: &Moves) -> Bfs {
        let (store, edges) = match Edges::of(moves) {
            Ok(edges) if edges.two_way => (Store::Recent(Recent::default()), edges),
            Ok(edges) => (Tiles::new(moves).map_or(Store::Lost, Store::Tiles), edges),
            Err(OutOfMemory) => (Store::Lost, Edges::default()),
        };
        Bfs {
            edges,
            store,
            queue: Queue::at_start(),
            trail: None,
        }
    }

    pub fn for_path(moves: &Moves) -> Bfs {
        let search = Bfs::for_length(moves);
        Bfs {
            trail: Some(Trail::new(search.edges.widest)),
            ..search
        }
    }

    /// Goes on until it has seen `budget.max_states` in all. Only an undecided search may be advanced again.
    pub fn advance(&mut self, budget: Budget) -> Verdict<u64> {
        let limit = loop {
            let states = self.queue.states();
            if states >= budget.max_states {
                break Limit::States;
            }
            let stride = states
                .clamp(FIRST_STRIDE, LONGEST_STRIDE)
                .min(budget.max_states - states) as usize;
            let end = match &mut self.store {
                Store::Recent(seen) => self.queue.stride(&self.edges, seen, &mut self.trail, stride),
                Store::Tiles(seen) => self.queue.stride(&self.edges, seen, &mut self.trail, stride),
                Store::Lost => break Limit::Memory,
            };
            match end {
                Ok(Some(End::Goal)) => return Verdict::Path(self.queue.depth() + 1),
                Ok(Some(End::Exhausted)) => return Verdict::start_is_enclosed(self.queue.states()),
                Ok(None) if (budget.watch)(self.progress()).is_break() => break Limit::Stopped,
                Ok(None) => {}
                Err(OutOfMemory) => break Limit::Memory,
            }
        };
        Verdict::Undecided {
            depth: self.queue.depth(),
            limit,
        }
    }

    pub fn progress(&self) -> Progress {
        let seen = match &self.store {
            Store::Recent(seen) => seen.bytes(),
            Store::Tiles(seen) => seen.bytes(),
            Store::Lost => 0,
        };
        let bytes = seen + self.queue.bytes() + self.trail.as_ref().map_or(0, Trail::bytes);
        Progress {
            depth: self.queue.depth(),
            states: self.queue.states(),
            bytes,
            ..Progress::default()
        }
    }

    /// The path, once a search made by `for_path` has found its `length`.
    pub fn into_path(self, moves: &Moves, length: u64) -> Verdict<Path> {
        let goal = self.queue.states() - 1;
        drop((self.store, self.queue));
        match self
            .trail
            .expect("the search keeps a trail")
            .into_path(moves, goal, length)
        {
            Ok(path) => Verdict::Path(path),
            Err(OutOfMemory) => Verdict::Undecided {
                depth: length - 1,
                limit: Limit::Memory,
            },
        }
    }
}
