//! Asking the solver of `solve` for the length of a maze that a hunt has found.

use std::cell::OnceCell;
use std::sync::{Mutex, PoisonError};

use super::strategy::Cancel;
use crate::machine::number::MAX_DIGITS;
use crate::machine::{Length, Machine};
use crate::maze::Maze;
use crate::solver::memory::OutOfMemory;
use crate::solver::solve::solve;
use crate::solver::verdict::{Budget, DEFAULT_MAX_STATES, Limit, Progress, Verdict, stop_if};

pub const OUT_OF_MEMORY: &str =
    "not enough memory to solve a maze; the hunt stops, since it would differ without that maze";

/// Searches up to this size may run on all threads at once.
const SMALL_BYTES: usize = 32_000_000;

static ONE_LARGE_SEARCH: Mutex<()> = Mutex::new(());

#[derive(Clone, Copy)]
pub struct SolverLimits {
    pub max_states: u64,
    /// A longer length is vast.
    pub max_digits: usize,
}

impl Default for SolverLimits {
    fn default() -> SolverLimits {
        SolverLimits {
            max_states: DEFAULT_MAX_STATES,
            max_digits: MAX_DIGITS,
        }
    }
}

pub fn found<T>(verdict: Verdict<T>) -> Result<Option<T>, OutOfMemory> {
    match verdict {
        Verdict::Path(found) => Ok(Some(found)),
        Verdict::Undecided {
            limit: Limit::Memory, ..
        } => Err(OutOfMemory),
        Verdict::NoPath(_) | Verdict::Undecided { .. } => Ok(None),
    }
}

pub fn length(maze: &Maze, limits: SolverLimits, cancel: &Cancel) -> Result<Option<Length>, OutOfMemory> {
    let turn = OnceCell::new();
    let watch = |progress: Progress| {
        if progress.bytes > SMALL_BYTES {
            turn.get_or_init(|| ONE_LARGE_SEARCH.lock().unwrap_or_else(PoisonError::into_inner));
        }
        stop_if(cancel.is_set())
    };
    let budget = Budget {
        max_states: limits.max_states,
        watch: &watch,
    };
    let report = solve(Machine::of(maze).moves(), budget, limits.max_digits, None);
    Ok(found(report.verdict)?.map(|found| found.length))
}
