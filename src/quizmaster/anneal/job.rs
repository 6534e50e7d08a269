//! The terms of one unit's run, what it has spent, and the record that it has set.

use rand_chacha::ChaCha8Rng;

use super::confirm;
use super::packed::PackedMove;
use super::planes::PlaneSet;
use crate::machine::Natural;
use crate::quizmaster::strategy::{Cancel, Scope};
use crate::solver::memory::OutOfMemory;

pub struct Job<'a> {
    pub scope: &'a Scope,
    /// Counted in states visited, roughly.
    pub work_left: u64,
    pub mazes: u64,
    pub rng: ChaCha8Rng,
    pub cancel: &'a Cancel,
    /// The longest length that is confirmed.
    pub record: Natural,
    /// The maze of `record`, if this job found it.
    pub champion: Result<Option<Vec<PackedMove>>, OutOfMemory>,
}

impl Job<'_> {
    pub fn planes(&self) -> PlaneSet {
        PlaneSet::of_nterm(self.scope.nterm)
    }

    pub fn max_ports(&self) -> usize {
        self.scope.max_ports.unwrap_or(usize::MAX)
    }

    pub fn goes_on(&self) -> bool {
        self.work_left > 0 && !self.cancel.is_set()
    }

    pub fn count_maze(&mut self, work: u64) {
        self.mazes += 1;
        self.spend(work);
    }

    pub fn spend(&mut self, work: u64) {
        self.work_left = self.work_left.saturating_sub(work);
    }

    /// Whether a maze may be kept with this length: one above the record must be confirmed, and then is the record.
    pub fn admits(&mut self, moves: &[PackedMove], length: &Natural) -> bool {
        if *length <= self.record {
            return true;
        }
        let confirmed = confirm::length(moves, self.cancel);
        if self.unless_out_of_memory(confirmed).as_ref() != Some(length) {
            return false;
        }
        (self.record, self.champion) = (length.clone(), Ok(Some(moves.to_vec())));
        if self.scope.is_met_by(length) {
            self.work_left = 0;
        }
        true
    }

    /// A lack of memory ends the job and the hunt, which would otherwise differ between computers.
    pub fn unless_out_of_memory<T>(&mut self, result: Result<Option<T>, OutOfMemory>) -> Option<T> {
        result.unwrap_or_else(|lack| {
            (self.champion, self.work_left) = (Err(lack), 0);
            None
        })
    }
}
