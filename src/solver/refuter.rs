//! The attempts to prove that a maze has no path: the deciders, and a search from the goal.
//!
//! Their means are measured in the states of the main search, never in time, and in whole numbers. So a verdict is the
//! same in every run and on every platform.

use super::bfs::Bfs;
use super::deciders::LADDER;
use super::memory::{can_allocate, can_compile};
use super::verdict::{Budget, Certificate, Limit, Progress, Verdict};
use crate::machine::{Direction, Moves};

/// While the main search goes on, this many of its states pay for one from the goal.
const STATES_PER_BACKWARD_STATE: u64 = 64;
/// That search waits until the main one has cost more than turning the maze round.
const STATES_PER_TURNED_MOVE: u64 = 16;
/// One state pays for a byte of a decider's tables, in a maze of up to this many moves. Beyond that the passes
/// over the tables grow with the maze, up to a point.
const MOVES_AT_PAR: u128 = 64;
const MOST_STATES_PER_BYTE: u128 = 32;
/// The coarsest rung is done in a pass or two, whatever the maze.
const COARSEST_STATES_PER_HUNDRED_BYTES: u128 = 3;
/// The others wait until the main search is past the size at which most paths are found.
const STATES_BEFORE_FINER_RUNGS: u64 = 1 << 12;
/// Once the main search has given up, a decider may cost this much for each of its states, and this much in any case.
const LAST_BYTES_PER_STATE: u64 = 4;
const LAST_BYTES: u64 = 32 << 20;

/// Why the solver need not go on.
pub enum Halt {
    NoPath(Certificate),
    /// The watcher said so.
    Stopped,
}

pub struct Refuter<'a> {
    moves: &'a Moves,
    /// The cost and number of each rung not tried yet, the cheapest first.
    untried: Vec<(u64, usize)>,
    backward: Option<Bfs>,
    /// The search from the goal has met the start, so no attempt can succeed.
    solvable: bool,
}

impl<'a> Refuter<'a> {
    pub fn new(moves: &'a Moves) -> Self {
        let mut untried: Vec<_> = LADDER.iter().map(|rung| rung.cost(moves)).zip(0..).collect();
        untried.sort_unstable();
        Refuter {
            moves,
            untried,
            backward: None,
            solvable: false,
        }
    }

    /// Spends a small share of the main search's `work`. The watcher keeps being shown its `progress`.
    pub fn between(&mut self, work: u64, progress: Progress, budget: Budget) -> Result<(), Halt> {
        let moves = self.moves.all().len() as u64;
        if work >= STATES_PER_TURNED_MOVE * moves {
            self.search_backward(work / STATES_PER_BACKWARD_STATE, progress, budget)?;
        }
        let par = MOVES_AT_PAR.pow(2);
        let rate = u128::from(moves).pow(2).clamp(par, MOST_STATES_PER_BYTE * par);
        let affordable = |cost: u64, rung| match rung {
            0 => u128::from(cost) * COARSEST_STATES_PER_HUNDRED_BYTES <= 100 * u128::from(work),
            _ => work >= STATES_BEFORE_FINER_RUNGS && u128::from(cost) * rate <= par * u128::from(work),
        };
        self.climb(affordable, progress, budget)
    }

    /// The main search has given up and freed its memory: the search from the goal gets as many states.
    pub fn last(&mut self, work: u64, progress: Progress, budget: Budget) -> Result<(), Halt> {
        let bytes = LAST_BYTES.max(work.saturating_mul(LAST_BYTES_PER_STATE));
        self.climb(|cost, _| cost <= bytes, progress, budget)?;
        self.search_backward(work, progress, budget)
    }

    /// Tries the rungs that are `affordable`, by cost and number.
    fn climb(
        &mut self,
        affordable: impl Fn(u64, usize) -> bool,
        progress: Progress,
        budget: Budget,
    ) -> Result<(), Halt> {
        while !self.solvable {
            if (budget.watch)(progress).is_break() {
                return Err(Halt::Stopped);
            }
            let fits = |&(cost, rung): &(u64, usize)| affordable(cost, rung) && can_allocate(2 * cost);
            let Some(next) = self.untried.iter().position(fits) else {
                break;
            };
            let (_, rung) = self.untried.remove(next);
            if let Some(invariant) = LADDER[rung].attempt(self.moves) {
                return Err(Halt::NoPath(invariant.certificate()));
            }
        }
        Ok(())
    }

    /// Goes on from the goal until it has seen `max_states`.
    fn search_backward(&mut self, max_states: u64, progress: Progress, budget: Budget) -> Result<(), Halt> {
        if self.solvable || self.backward.is_none() && !can_compile(self.moves.all().len()) {
            return Ok(());
        }
        let search = self
            .backward
            .get_or_insert_with(|| Bfs::for_length(&self.moves.backward()));
        match search.advance(Budget {
            max_states,
            watch: &|_| (budget.watch)(progress),
        }) {
            Verdict::NoPath(certificate) => {
                let direction = Direction::Backward;
                return Err(Halt::NoPath(Certificate {
                    direction,
                    ..certificate
                }));
            }
            Verdict::Path(_) => (self.solvable, self.backward) = (true, None),
            Verdict::Undecided { limit, .. } => match limit {
                Limit::Stopped => return Err(Halt::Stopped),
                Limit::Memory => self.backward = None,
                _ => {}
            },
        }
        Ok(())
    }
}
