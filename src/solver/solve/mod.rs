//! The whole solver: what can be asked of it, and what it answers.

mod rounds;
#[cfg(test)]
mod tests;

use super::bfs::Bfs;
use super::iddfs;
use super::leap::{Answer, Leaper, Route};
pub use super::verdict::DEFAULT_MAX_STATES;
use super::verdict::{Argument, Budget, Limit, Progress, Verdict};
use crate::machine::number::MAX_DIGITS;
use crate::machine::{Direction, Length, Moves, Natural};
use rounds::{End, Rounds, VAST_BITS, with_reach};

/// The moves that IDDFS may try before BFS takes over.
const IDDFS_TRIES: u64 = 1 << 13;
/// Writing out a length that was found by its logarithm may take this many times the limit on states, and besides so
/// many states for each of its bits.
const WRITING_SHARE: u64 = 4;
const WRITING_WORK_PER_BIT: u64 = 16;
/// The work for which a walker is followed to show its rules, unless leaping is known to come to an end.
const FOLLOWING_WORK: u64 = 1 << 17;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solver {
    Iddfs,
    Bfs,
}

/// The wish for a path as well as its length. Both solvers give the same verdict, and the same path.
#[derive(Clone, Copy)]
pub struct PathWish<'a> {
    pub solver: Solver,
    /// Whether a path of this length is wanted.
    pub suits: &'a dyn Fn(&Length) -> bool,
    /// How many vast episodes are kept at each end of a run.
    pub kept_episodes: usize,
}

#[derive(Clone, Debug)]
pub struct Found {
    /// Vast if it has more digits than were asked for, or if a limit came while they were worked out.
    pub length: Length,
    pub route: Option<Route>,
}

#[derive(Clone, Debug)]
pub struct Report {
    pub verdict: Verdict<Found>,
    /// Where the verdict is undecided, no path is shorter than this. It may be far beyond the depth of BFS.
    pub bound: Length,
}

/// The shortest length, with every digit if it has at most `max_digits`.
pub fn solve(moves: &Moves, budget: Budget, max_digits: usize, wish: Option<PathWish>) -> Report {
    let suited = |length: &Length| wish.filter(|wish| (wish.suits)(length));
    let found = |length: Length, route| {
        Verdict::Path(Found {
            length: length.within(max_digits),
            route,
        })
    };
    if wish.is_some_and(|wish| wish.solver == Solver::Iddfs)
        && let Some(verdict) = iddfs::path(moves, IDDFS_TRIES, budget.max_states)
    {
        let verdict = verdict.and_then(|path| {
            let length = path.length().into();
            let route = suited(&length).map(|_| path.into());
            found(length, route)
        });
        return Report::new(verdict, Length::ZERO);
    }
    let bfs = if wish.is_some() {
        Bfs::for_path(moves)
    } else {
        Bfs::for_length(moves)
    };
    let (end, progress, leapt) = Rounds::new(moves, bfs, budget).settle();
    let undecided = |limit| Verdict::Undecided {
        depth: progress.depth,
        limit,
    };
    let verdict = match end {
        End::Bfs(search, length) if suited(&length.into()).is_some() => search
            .into_path(moves, length)
            .and_then(|path| found(length.into(), Some(path.into()))),
        End::Bfs(_, length) => found(length.into(), None),
        End::Leap(leaper, length) => {
            let has_few_digits = matches!(&length, Length::Vast(logarithm) if logarithm.exponent() <= max_digits);
            let written = has_few_digits.then(|| written_out(moves, &leaper, &length, budget, progress));
            let (leaper, length) = written.flatten().unwrap_or((*leaper, length));
            let route = suited(&length).map(|wish| leaper.into_route(wish.kept_episodes, &|| (budget.watch)(progress)));
            match route.transpose() {
                Err(limit) if length.exact().is_some() => undecided(limit),
                // A rounded length is an answer without its path.
                route => found(length, route.unwrap_or_default()),
            }
        }
        End::NoPath(certificate) => Verdict::NoPath(certificate),
        End::Undecided(limit) => undecided(limit),
    };
    Report::new(verdict, leapt)
}

/// A length of more than `MAX_DIGITS` digits is undecided.
pub fn shortest_length(moves: &Moves, budget: Budget) -> Verdict<Natural> {
    solve(moves, budget, MAX_DIGITS, None)
        .exact()
        .and_then(|(length, _)| Verdict::Path(length))
}

/// A path whose length has more than `MAX_DIGITS` digits is undecided.
pub fn shortest_route(moves: &Moves, solver: Solver, budget: Budget) -> Verdict<(Natural, Route)> {
    let wish = PathWish {
        solver,
        suits: &|length| length.exact().is_some(),
        kept_episodes: 1,
    };
    let exact = solve(moves, budget, MAX_DIGITS, Some(wish)).exact();
    exact.and_then(|(length, route)| Verdict::Path((length, route.expect("it was wished for"))))
}

#[cfg(test)]
pub fn shortest_path(moves: &Moves, solver: Solver, budget: Budget) -> Verdict<crate::machine::Path> {
    shortest_route(moves, solver, budget).and_then(|(_, route)| Verdict::Path(route.into_path()))
}

/// Where the maze has this verdict and no path is known: how its walker goes, if it has few choices.
pub fn follow<T>(moves: &Moves, verdict: &Verdict<T>, budget: Budget, kept_episodes: usize) -> Option<Route> {
    let progress = Progress::default();
    let walked = |direction| {
        let ends = matches!(verdict, Verdict::NoPath(proof) if proof.direction == direction
            && matches!(proof.argument, Argument::Leaps { .. } | Argument::EndlessRepeat { .. }));
        let max_work = if ends {
            budget.max_states
        } else {
            FOLLOWING_WORK.min(budget.max_states / 2)
        };
        let mut leaper = Leaper::new(moves, direction, VAST_BITS).ok()?;
        let has_ended = match (
            leaper.advance(max_work, &|reach| (budget.watch)(with_reach(progress, reach))),
            verdict,
        ) {
            (Ok(Answer::NoPath(_)), Verdict::NoPath(_)) => true,
            // It has got further than the search that gave the verdict, and would contradict it.
            (Ok(_), _) => return None,
            (Err(_), _) => false,
        };
        (leaper.outruns_walking() || !leaper.has_forked()).then_some((has_ended, leaper))
    };
    let (_, leaper) = match walked(Direction::Forward) {
        Some((false, forward)) if forward.has_forked() => {
            let backward = walked(Direction::Backward);
            backward
                .filter(|(has_ended, backward)| *has_ended || backward.distance() > forward.distance())
                .unwrap_or((false, forward))
        }
        forward => forward.or_else(|| walked(Direction::Backward))?,
    };
    let route = leaper
        .into_partial_route(kept_episodes, &|| (budget.watch)(progress))
        .ok()?;
    // Walked again, it may likewise have got further.
    (matches!(verdict, Verdict::NoPath(_)) || !route.settles_the_maze()).then_some(route)
}

/// Leaps again, with every number written out that is no longer than this length.
fn written_out(
    moves: &Moves,
    first: &Leaper,
    length: &Length,
    budget: Budget,
    progress: Progress,
) -> Option<(Leaper, Length)> {
    let bits = length.bits().saturating_add(8);
    let max_work = budget
        .max_states
        .saturating_mul(WRITING_SHARE)
        .saturating_add(WRITING_WORK_PER_BIT.saturating_mul(bits as u64));
    let mut leaper = Leaper::new(moves, first.direction(), bits).ok()?;
    match leaper.advance(max_work, &|reach| (budget.watch)(with_reach(progress, reach))) {
        Ok(Answer::Length(length)) => Some((leaper, length)),
        _ => None,
    }
}

impl Report {
    fn new(verdict: Verdict<Found>, leapt: Length) -> Report {
        let bound = match verdict {
            Verdict::Undecided { depth, .. } => leapt.max(depth.into()),
            _ => leapt,
        };
        Report { verdict, bound }
    }

    /// Calls a vast length undecided.
    fn exact(self) -> Verdict<(Natural, Option<Route>)> {
        self.verdict.and_then(|found| match found.length {
            Length::Exact(length) => Verdict::Path((length, found.route)),
            Length::Vast(logarithm) => Verdict::Undecided {
                depth: (1 << logarithm.bits().saturating_sub(2).min(53)) - 1,
                limit: Limit::Digits,
            },
        })
    }
}
