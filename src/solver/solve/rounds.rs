//! BFS, leaping in both directions and the attempts to refute take turns, in rounds that double.
//!
//! The search that has ruled out the most lengths gets a round's full work, and the others a small share. So leaping
//! adds little to a maze that really branches, nor BFS to one that loops. In the last round each gets all that is
//! left of its limit. Work is counted in states, never in time, so a verdict is the same in every run.

use crate::machine::{Direction, Length, Moves};
use crate::solver::bfs::Bfs;
use crate::solver::leap::{Answer, LeapProgress, Leaper};
use crate::solver::refuter::{Halt, Refuter};
use crate::solver::verdict::{Budget, Certificate, DEFAULT_MAX_STATES, Limit, Progress, Verdict};

const FIRST_ROUND: u64 = 1 << 8;
/// A search that trails gets one part in this many.
const TRAILING: u64 = 32;
/// Leaping waits for a round that costs more than building its tables.
const STATES_PER_TABLED_MOVE: u64 = 8;
const FIRST_LEAPING_ROUND: u64 = 1 << 12;
/// From here on a product is faster than its digits. Whether a length is found does not depend on how it is to be shown.
pub const VAST_BITS: usize = 2048;

/// What ends the rounds.
pub enum End {
    Bfs(Box<Bfs>, u64),
    Leap(Box<Leaper>, Length),
    NoPath(Certificate),
    Undecided(Limit),
}

impl From<Halt> for End {
    fn from(halt: Halt) -> End {
        match halt {
            Halt::NoPath(certificate) => End::NoPath(certificate),
            Halt::Stopped => End::Undecided(Limit::Stopped),
        }
    }
}

pub struct Rounds<'a> {
    moves: &'a Moves,
    budget: Budget<'a>,
    /// Dropped when it can go no further, to free its memory.
    bfs: Option<Bfs>,
    /// How far BFS has got.
    progress: Progress,
    leapers: Option<Vec<Leaper>>,
    /// How far leaping has got: no path is shorter.
    leapt: Length,
    refuter: Refuter<'a>,
    /// A limit other than that on states. It makes the next round the last.
    obstacle: Option<Limit>,
}

impl<'a> Rounds<'a> {
    pub fn new(moves: &'a Moves, bfs: Bfs, budget: Budget<'a>) -> Rounds<'a> {
        Rounds {
            moves,
            budget,
            progress: bfs.progress(),
            bfs: Some(bfs),
            leapers: None,
            leapt: Length::ZERO,
            refuter: Refuter::new(moves),
            obstacle: None,
        }
    }

    /// With how far BFS and leaping have got.
    pub fn settle(mut self) -> (End, Progress, Length) {
        let end = self.play().err();
        let limit = self.obstacle.unwrap_or(Limit::States);
        (end.unwrap_or(End::Undecided(limit)), self.progress, self.leapt)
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
            None => {
                Vec::from([Direction::Forward, Direction::Backward].map(|way| Leaper::new(self.moves, way, VAST_BITS)))
            }
        };
        let (budget, progress, mut going) = (self.budget, self.progress, Vec::new());
        let watch = |reach| (budget.watch)(with_reach(progress, reach));
        for (number, leaper) in leapers.into_iter().enumerate() {
            let Ok(mut leaper) = leaper else {
                self.give_up(Limit::Memory)?;
                continue;
            };
            let answer = leaper.advance(max_work(number).min(budget.max_states / 2), &watch);
            if *leaper.distance() > self.leapt {
                self.leapt = leaper.distance().clone();
            }
            match answer {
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
            return Err(End::Undecided(limit));
        }
        self.obstacle.get_or_insert(limit);
        Ok(())
    }
}

/// The progress of BFS, with that of a leaper.
pub fn with_reach(progress: Progress, reach: LeapProgress) -> Progress {
    Progress {
        bytes: progress.bytes + reach.bytes,
        leapt_bits: reach.bits,
        ..progress
    }
}
