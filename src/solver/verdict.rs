//! What a solver is given to spend, and what it answers.

use std::ops::ControlFlow;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict<T> {
    Path(T),
    /// Proved, by the argument that the sentence gives.
    NoPath(String),
    /// No path has up to `depth` steps; beyond that nothing is known.
    Undecided {
        depth: u64,
        limit: Limit,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    States,
    /// The budget's watcher said to stop.
    Stopped,
    Memory,
}

#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub depth: u64,
    pub states: u64,
    pub bytes: usize,
}

#[derive(Clone, Copy)]
pub struct Budget<'a> {
    pub max_states: u64,
    /// Called every few milliseconds of work.
    pub watch: &'a dyn Fn(Progress) -> ControlFlow<()>,
}

impl Budget<'_> {
    pub fn states(max_states: u64) -> Self {
        Budget { max_states, watch: &|_| ControlFlow::Continue(()) }
    }
}
