//! What a solver is given to spend, and what it answers.

use std::ops::ControlFlow;

pub use super::deciders::{Argument, Certificate};
use super::memory::OutOfMemory;
use crate::machine::Direction;

pub const DEFAULT_MAX_STATES: u64 = 50_000_000;
/// The work, in states, after which leaping calls its watcher.
pub(super) const STRIDE: u64 = 1 << 15;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict<T> {
    Path(T),
    NoPath(Certificate),
    /// No path has up to `depth` steps; beyond that nothing is known.
    Undecided {
        depth: u64,
        limit: Limit,
    },
}

impl<T> Verdict<T> {
    /// A search has run out of states after seeing that many.
    pub(super) fn start_is_enclosed(states: u64) -> Self {
        Verdict::NoPath(Certificate {
            direction: Direction::Forward,
            argument: Argument::Finite { states },
        })
    }

    pub fn and_then<U>(self, next: impl FnOnce(T) -> Verdict<U>) -> Verdict<U> {
        match self {
            Verdict::Path(found) => next(found),
            Verdict::NoPath(certificate) => Verdict::NoPath(certificate),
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
    /// Any path is too long for the answer that was asked for, or even for a logarithm.
    Digits,
}

impl From<OutOfMemory> for Limit {
    fn from(_: OutOfMemory) -> Limit {
        Limit::Memory
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    pub depth: u64,
    pub states: u64,
    pub bytes: usize,
    /// Leaping has ruled out every length of fewer bits.
    pub leapt_bits: usize,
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

/// A watcher's answer.
pub fn stop_if(stop: bool) -> ControlFlow<()> {
    if stop {
        ControlFlow::Break(())
    } else {
        ControlFlow::Continue(())
    }
}
