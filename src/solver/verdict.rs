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

impl<T> Verdict<T> {
    /// A search has run out of states after seeing that many.
    pub(super) fn start_is_enclosed(states: u64) -> Self {
        Verdict::NoPath(format!(
            "the goal is not among the states that the start reaches, which are finite ({states} in all)"
        ))
    }

    pub fn and_then<U>(self, next: impl FnOnce(T) -> Verdict<U>) -> Verdict<U> {
        match self {
            Verdict::Path(found) => next(found),
            Verdict::NoPath(reason) => Verdict::NoPath(reason),
            Verdict::Undecided { depth, limit } => Verdict::Undecided { depth, limit },
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    States,
    /// The budget's watcher said to stop.
    Stopped,
    Memory,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    pub depth: u64,
    pub states: u64,
    pub bytes: usize,
}

#[derive(Clone, Copy)]
pub struct Budget<'a> {
    pub max_states: u64,
    /// Called at least every few milliseconds of work, and often far more: keep it cheap.
    pub watch: &'a dyn Fn(Progress) -> ControlFlow<()>,
}

impl Budget<'_> {
    pub fn states(max_states: u64) -> Self {
        Budget {
            max_states,
            watch: &|_| ControlFlow::Continue(()),
        }
    }
}
