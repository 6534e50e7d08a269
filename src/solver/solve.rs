//! The whole solver: a search that grows, with attempts to prove in between that there is no path.
//!
//! Each time the search has doubled, the attempts get a small share of the work done so far. So they add
//! little to a maze that has a path, and a large maze meets large tables only once its search is larger still.

use super::bfs::Search;
use super::iddfs;
use super::refuter::Refuter;
use super::verdict::{Budget, Limit, Verdict};
use crate::machine::Moves;
use crate::machine::Path;

pub const DEFAULT_MAX_STATES: u64 = 50_000_000;
/// The moves that IDDFS may try before BFS takes over.
const IDDFS_TRIES: u64 = 1 << 13;
const FIRST_PAUSE: u64 = 1 << 12;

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
    let mut pause = FIRST_PAUSE;
    let (depth, limit) = loop {
        match search.advance(Budget {
            max_states: pause.min(budget.max_states),
            ..budget
        }) {
            Verdict::Undecided {
                limit: Limit::States, ..
            } if pause < budget.max_states => {}
            Verdict::Undecided { depth, limit } => break (depth, limit),
            settled => return settled.and_then(|length| Verdict::Path((search, length))),
        }
        if let Some(certificate) = refuter.between(search.progress(), budget) {
            return Verdict::NoPath(certificate);
        }
        pause = pause.saturating_mul(2);
    };
    let progress = search.progress();
    drop(search);
    let certificate = (limit != Limit::Stopped).then(|| refuter.last(progress, budget));
    certificate
        .flatten()
        .map_or(Verdict::Undecided { depth, limit }, Verdict::NoPath)
}

#[cfg(test)]
mod tests;
