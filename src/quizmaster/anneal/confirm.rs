//! Measuring a maze with the unbounded solver, within the hunt's memory.

use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use super::rule::{Action, Rule, counter};
use super::window::Solved;
use crate::maze::Maze;
use crate::solver::bfs;
use crate::solver::moves::Moves;
use crate::solver::verdict::{Budget, Verdict};

/// The most states that confirming one maze may take, which also caps its length.
pub const MAX_STATES: u64 = 10_000_000;
/// Searches up to this size are quick, and small enough for all threads to run at once.
pub const SMALL_STATES: u64 = 100_000;

static ONE_LARGE_SEARCH: Mutex<()> = Mutex::new(());

/// The exact length, and the ports of the path. The count of states is only the limit that sufficed.
pub fn solve(maze: &Maze, max_states: u64, cancelled: &dyn Fn() -> bool) -> Verdict<Solved> {
    let _turn = (max_states > SMALL_STATES).then(|| ONE_LARGE_SEARCH.lock().unwrap_or_else(PoisonError::into_inner));
    let watch = |_| if cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    let moves = Moves::of(maze);
    let path = match bfs::path(&moves, Budget { max_states, watch: &watch }) {
        Verdict::Path(path) => path,
        Verdict::NoPath(reason) => return Verdict::NoPath(reason),
        Verdict::Undecided { depth, limit } => return Verdict::Undecided { depth, limit },
    };
    let mut used = vec![None; Action::ALL.len() << 14];
    let (mut rules, mut counters, mut reach) = (Vec::new(), [0; 2], 0);
    for rule in path.ports(&moves).map(Rule::of) {
        let place = (rule.action as usize) << 14 | usize::from(rule.from) << 7 | usize::from(rule.to);
        if used[place].replace(()).is_none() {
            rules.push(rule);
        }
        counters[counter(rule.from)] -= u64::from(rule.action.takes());
        counters[counter(rule.to)] += u64::from(rule.action.gives());
        reach = counters[counter(rule.to)].max(reach);
    }
    Verdict::Path(Solved { rules, length: path.length(), reach, states: max_states })
}

/// Like `solve`, but raises the limit by steps, so that the count of states is near the truth.
pub fn solve_gradually(
    maze: &Maze,
    first_limit: u64,
    last_limit: u64,
    cancelled: &dyn Fn() -> bool,
) -> Verdict<Solved> {
    let mut limit = first_limit.min(last_limit);
    loop {
        match solve(maze, limit, cancelled) {
            Verdict::Undecided { .. } if limit < last_limit && !cancelled() => limit = last_limit.min(4 * limit),
            verdict => return verdict,
        }
    }
}
