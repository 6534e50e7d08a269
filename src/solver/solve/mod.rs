//! The whole solver: BFS, leaping in both directions and the attempts to refute take turns, in rounds that double.
//!
//! The search that has ruled out the most lengths gets a round's full work, and the others a small share. So leaping
//! adds little to a maze that really branches, nor BFS to one that loops. In the last round each gets all that is
//! left of its limit. Work is counted in states, never in time, so verdicts repeat.

use dashu_int::ops::BitTest;

use super::bfs::Search;
use super::iddfs;
use super::leap::{Answer, Leaper};
use super::refuter::{Halt, Refuter};
use super::verdict::{Budget, Certificate, Limit, Progress, Verdict};
use crate::machine::{Direction, Moves, Natural, Path};

pub const DEFAULT_MAX_STATES: u64 = 50_000_000;
/// The moves that IDDFS may try before BFS takes over.
const IDDFS_TRIES: u64 = 1 << 13;
const FIRST_ROUND: u64 = 1 << 8;
/// A search that trails gets one part in this many.
const TRAILING: u64 = 32;
/// Leaping waits for a round that costs more than building its tables.
const STATES_PER_TABLED_MOVE: u64 = 8;
const FIRST_LEAPING_ROUND: u64 = 1 << 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solver {
    Iddfs,
    Bfs,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub length: Natural,
    pub path: Option<Path>,
}

/// Both solvers give the same verdict, and the same path.
pub fn shortest_path(moves: &Moves, solver: Solver, budget: Budget) -> Verdict<Path> {
    let with_path = |solution: Solution| Verdict::Path(solution.path.expect("every path is wanted"));
    shortest_path_if(moves, solver, budget, &|_| true).and_then(with_path)
}

pub fn shortest_length(moves: &Moves, budget: Budget) -> Verdict<Natural> {
    let rounds = Rounds::new(moves, Search::for_length(moves), budget);
    rounds
        .settle(&|_| false)
        .and_then(|solution| Verdict::Path(solution.length))
}

/// The shortest length, with its path if that length is `wanted`.
pub fn shortest_path_if(
    moves: &Moves,
    solver: Solver,
    budget: Budget,
    wanted: &dyn Fn(&Natural) -> bool,
) -> Verdict<Solution> {
    if solver == Solver::Iddfs
        && let Some(verdict) = iddfs::path(moves, IDDFS_TRIES, budget.max_states)
    {
        return verdict.and_then(|path| {
            let length = path.length();
            Verdict::Path(Solution {
                path: wanted(&length).then_some(path),
                length,
            })
        });
    }
    Rounds::new(moves, Search::for_path(moves), budget).settle(wanted)
}

/// What ends the rounds before the last is over.
enum End {
    Bfs(Box<Search>, u64),
    Leap(Box<Leaper>, Natural),
    NoPath(Certificate),
    Stopped,
}

impl From<Halt> for End {
    fn from(halt: Halt) -> End {
        match halt {
            Halt::NoPath(certificate) => End::NoPath(certificate),
            Halt::Stopped => End::Stopped,
        }
    }
}

struct Rounds<'a> {
    moves: &'a Moves,
    budget: Budget<'a>,
    /// Dropped when it can go no further, to free its memory.
    bfs: Option<Search>,
    /// How far BFS has got.
    progress: Progress,
    leapers: Option<Vec<Leaper>>,
    refuter: Refuter<'a>,
    /// A limit other than that on states. It makes the next round the last.
    obstacle: Option<Limit>,
}

impl<'a> Rounds<'a> {
    fn new(moves: &'a Moves, bfs: Search, budget: Budget<'a>) -> Rounds<'a> {
        Rounds {
            moves,
            budget,
            progress: bfs.progress(),
            bfs: Some(bfs),
            leapers: None,
            refuter: Refuter::new(moves),
            obstacle: None,
        }
    }

    fn settle(mut self, wanted: &dyn Fn(&Natural) -> bool) -> Verdict<Solution> {
        let end = self.play().err();
        let (progress, watch) = (self.progress, self.budget.watch);
        let undecided = |limit| Verdict::Undecided {
            depth: progress.depth,
            limit,
        };
        drop((self.bfs, self.leapers, self.refuter));
        let solution = |length, path| Verdict::Path(Solution { length, path });
        match end {
            Some(End::Bfs(search, length)) if wanted(&length.into()) => search
                .into_path(self.moves, length)
                .and_then(|path| solution(length.into(), Some(path))),
            Some(End::Leap(leaper, length)) if wanted(&length) => leaper
                .into_path(&|| watch(progress))
                .map_or_else(undecided, |path| solution(length, Some(path))),
            Some(End::Bfs(_, length)) => solution(length.into(), None),
            Some(End::Leap(_, length)) => solution(length, None),
            Some(End::NoPath(certificate)) => Verdict::NoPath(certificate),
            Some(End::Stopped) => undecided(Limit::Stopped),
            None => undecided(self.obstacle.unwrap_or(Limit::States)),
        }
    }

    fn play(&mut self) -> Result<(), End> {
        let mut work = FIRST_ROUND;
        while work < self.budget.max_states && self.obstacle.is_none() {
            let leader = self.leading_leaper();
            let share = |leads: bool| if leads { work } else { work / TRAILING };
            self.walk(share(leader.is_none()))?;
            self.refuter.between(work, self.progress, self.budget)?;
            if work >= FIRST_LEAPING_ROUND.max(STATES_PER_TABLED_MOVE * self.moves.all().len() as u64) {
                self.leap(&|number| share(leader == Some(number)))?;
            }
            work = work.saturating_mul(2);
        }
        if self.obstacle.is_none() {
            self.walk(self.budget.max_states)?;
        }
        self.bfs = None;
        let work = match self.obstacle {
            // There is no path left to find, and getting here took far more than the other methods are worth.
            Some(Limit::Digits) => work.min(DEFAULT_MAX_STATES),
            _ => work,
        };
        let work = work.min(self.budget.max_states);
        self.leap(&|_| work)?;
        self.leapers = None;
        Ok(self.refuter.last(work, self.progress, self.budget)?)
    }

    /// The one that is furthest, if it is ahead of BFS or sure to get there.
    fn leading_leaper(&self) -> Option<usize> {
        let leapers = self.leapers.iter().flatten().enumerate();
        let (number, leaper) = leapers.max_by_key(|(_, leaper)| leaper.distance())?;
        (leaper.outruns_walking() || *leaper.distance() > self.progress.depth.into()).then_some(number)
    }

    /// Lets BFS go on until it has seen `max_states` in all.
    fn walk(&mut self, max_states: u64) -> Result<(), End> {
        let Some(mut search) = self.bfs.take() else {
            return Ok(());
        };
        let verdict = search.advance(Budget {
            max_states,
            ..self.budget
        });
        self.progress = search.progress();
        match verdict {
            Verdict::Path(length) => Err(End::Bfs(Box::new(search), length)),
            Verdict::NoPath(certificate) => Err(End::NoPath(certificate)),
            Verdict::Undecided {
                limit: Limit::States, ..
            } => {
                self.bfs = Some(search);
                Ok(())
            }
            Verdict::Undecided { limit, .. } => self.give_up(limit),
        }
    }

    /// Lets each leaper go on until it has done `max_work` in all, or half of the limit on states.
    fn leap(&mut self, max_work: &dyn Fn(usize) -> u64) -> Result<(), End> {
        let leapers = match self.leapers.take() {
            Some(leapers) => leapers.into_iter().map(Ok).collect(),
            None => Vec::from([Direction::Forward, Direction::Backward].map(|way| Leaper::new(self.moves, way))),
        };
        let (budget, progress, mut going) = (self.budget, self.progress, Vec::new());
        let watch = |leaper: &Leaper| {
            (budget.watch)(Progress {
                bytes: progress.bytes + leaper.bytes(),
                leapt_exponent: progress
                    .leapt_exponent
                    .max(leaper.distance().bit_len().saturating_sub(1) * 3 / 10),
                ..progress
            })
        };
        for (number, leaper) in leapers.into_iter().enumerate() {
            let Ok(mut leaper) = leaper else {
                self.give_up(Limit::Memory)?;
                continue;
            };
            match leaper.advance(max_work(number).min(budget.max_states / 2), &watch) {
                Ok(Answer::Length(length)) => return Err(End::Leap(Box::new(leaper), length)),
                Ok(Answer::NoPath(certificate)) => return Err(End::NoPath(certificate)),
                Err(Limit::States) => going.push(leaper),
                Err(limit) => self.give_up(limit)?,
            }
        }
        self.leapers = Some(going);
        Ok(())
    }

    fn give_up(&mut self, limit: Limit) -> Result<(), End> {
        if limit == Limit::Stopped {
            return Err(End::Stopped);
        }
        self.obstacle.get_or_insert(limit);
        Ok(())
    }
}

#[cfg(test)]
mod tests;
