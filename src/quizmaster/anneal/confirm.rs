//! Measuring a maze on the endless grid, with the solvers of `solve`.

use std::cell::OnceCell;
use std::sync::{Mutex, PoisonError};

use super::packed::{PackedMove, maze_of, moves_of};
use crate::machine::{Machine, Natural, Path};
use crate::maze::{Format, Maze};
use crate::quizmaster::strategy::Cancel;
use crate::solver::memory::OutOfMemory;
use crate::solver::solve::{DEFAULT_MAX_STATES, shortest_length};
use crate::solver::verdict::{Budget, Limit, Progress, Verdict, stop_if};

/// Searches up to this size may run on all threads at once.
const SMALL_BYTES: usize = 32_000_000;

static ONE_LARGE_SEARCH: Mutex<()> = Mutex::new(());

pub fn found<T>(verdict: Verdict<T>) -> Result<Option<T>, OutOfMemory> {
    match verdict {
        Verdict::Path(found) => Ok(Some(found)),
        Verdict::Undecided {
            limit: Limit::Memory, ..
        } => Err(OutOfMemory),
        Verdict::NoPath(_) | Verdict::Undecided { .. } => Ok(None),
    }
}

/// The length that `solve` gives at its default limit.
pub fn length(moves: &[PackedMove], cancel: &Cancel) -> Result<Option<Natural>, OutOfMemory> {
    let turn = OnceCell::new();
    let watch = |progress: Progress| {
        if progress.bytes > SMALL_BYTES {
            turn.get_or_init(|| ONE_LARGE_SEARCH.lock().unwrap_or_else(PoisonError::into_inner));
        }
        stop_if(cancel.is_set())
    };
    let budget = Budget {
        max_states: DEFAULT_MAX_STATES,
        watch: &watch,
    };
    found(shortest_length(Machine::of(&maze_of(moves)).moves(), budget))
}

/// The moves that a path uses.
pub fn moves_on(path: &Path, machine: &Machine) -> Vec<PackedMove> {
    moves_of(&Maze::new(Format::ThreeBlock, path.ports(machine)))
}
