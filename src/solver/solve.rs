//! The whole solver: a search that grows, with attempts to prove in between that there is no path.
//!
//! Each time the search has doubled, the attempts get a small share of the work done so far. So they add
//! little to a maze that has a path, and a large maze meets large tables only once its search is larger still.

use super::bfs::Search;
use super::iddfs;
use super::moves::Moves;
use super::path::Path;
use super::verdict::{Budget, Limit, Progress, Verdict};

/// The moves that IDDFS may try before BFS takes over.
const IDDFS_TRIES: u64 = 1 << 13;
const FIRST_PAUSE: u64 = 1 << 12;
/// The search from the goal sees one state for this many from the start.
const BACKWARD_SHARE: u64 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solver {
    Iddfs,
    Bfs,
}

/// Both solvers give the same verdict, and the same path.
pub fn shortest_path(moves: &Moves, solver: Solver, budget: Budget) -> Verdict<Path> {
    if solver == Solver::Iddfs
        && let Some(verdict) = iddfs::path(moves, IDDFS_TRIES, budget.max_states)
    {
        return verdict;
    }
    settle(moves, Search::for_path(moves), budget).and_then(|(search, length)| search.into_path(moves, length))
}

pub fn shortest_length(moves: &Moves, budget: Budget) -> Verdict<u64> {
    settle(moves, Search::for_length(moves), budget).and_then(|(_, length)| Verdict::Path(length))
}

fn settle(moves: &Moves, mut search: Search, budget: Budget) -> Verdict<(Search, u64)> {
    let mut refuter = Refuter::new(moves);
    // Before this the search has cost less than turning the maze round would.
    let mut pause = FIRST_PAUSE.max(16 * moves.all().len() as u64);
    let (depth, limit) = loop {
        match search.advance(Budget { max_states: pause.min(budget.max_states), ..budget }) {
            Verdict::Undecided { limit: Limit::States, .. } if pause < budget.max_states => {}
            Verdict::Undecided { depth, limit } => break (depth, limit),
            settled => return settled.and_then(|length| Verdict::Path((search, length))),
        }
        let progress = search.progress();
        if let Some(reason) = refuter.attempt(pause / BACKWARD_SHARE, budget, progress) {
            return Verdict::NoPath(reason);
        }
        pause = pause.saturating_mul(2);
    };
    // The last attempts have the search's memory, and as many states as it had.
    let progress = search.progress();
    drop(search);
    let reason = (limit != Limit::Stopped).then(|| refuter.attempt(progress.states, budget, progress));
    reason.flatten().map_or(Verdict::Undecided { depth, limit }, Verdict::NoPath)
}

/// The attempts to prove that there is no path.
struct Refuter<'a> {
    moves: &'a Moves,
    backward: Option<Search>,
    /// The search from the goal has met the start, so no attempt can succeed.
    solvable: bool,
}

impl<'a> Refuter<'a> {
    fn new(moves: &'a Moves) -> Self {
        Refuter { moves, backward: None, solvable: false }
    }

    /// Searches from the goal until it has seen `states`. The watcher is shown the main search's `progress`.
    fn attempt(&mut self, states: u64, budget: Budget, progress: Progress) -> Option<String> {
        if self.solvable {
            return None;
        }
        let backward = self.backward.get_or_insert_with(|| Search::for_length(&self.moves.backward()));
        match backward.advance(Budget { max_states: states, watch: &|_| (budget.watch)(progress) }) {
            Verdict::NoPath(_) => {
                let states = backward.progress().states;
                return Some(format!(
                    "the states that lead to the goal are finite ({states} in all), and the start is not among them"
                ));
            }
            Verdict::Path(_) => (self.solvable, self.backward) = (true, None),
            Verdict::Undecided { .. } => {}
        }
        None
    }
}
