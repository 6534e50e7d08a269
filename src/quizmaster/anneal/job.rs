//! The terms of one unit's run, what it has spent, and the record that it has set.

use std::collections::BTreeMap;

use dashu_int::ops::BitTest;
use rand_chacha::ChaCha8Rng;

use super::packed::{PackedMove, maze_of};
use super::planes::PlaneSet;
use crate::machine::Natural;
use crate::quizmaster::confirm::{self, SolverLimits};
use crate::quizmaster::scope::Scope;
use crate::quizmaster::strategy::Cancel;
use crate::solver::memory::OutOfMemory;

pub struct Job<'a> {
    pub scope: &'a Scope,
    pub limits: SolverLimits,
    /// Counted in states visited, roughly.
    pub work_left: u64,
    pub mazes: u64,
    pub rng: ChaCha8Rng,
    pub cancel: &'a Cancel,
    /// The longest length that is confirmed.
    pub record: Natural,
    /// The maze of `record`, if this job found it.
    pub champion: Result<Option<Vec<PackedMove>>, OutOfMemory>,
    /// The mazes that were given up beyond the record, with the bits of the steps that each had run.
    pub holdouts: BTreeMap<Vec<PackedMove>, usize>,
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
        let confirmed = confirm::length(&maze_of(moves), self.limits, self.cancel);
        let confirmed = self.unless_out_of_memory(confirmed);
        let Some(confirmed) = confirmed.filter(|confirmed| confirmed.exact() == Some(length)) else {
            self.hold_out(moves.to_vec(), length.bit_len());
            return false;
        };
        (self.record, self.champion) = (length.clone(), Ok(Some(moves.to_vec())));
        if self.scope.is_met_by(&confirmed) {
            self.work_left = 0;
        }
        true
    }

    /// Whether every length of so many bits is above the record.
    pub fn is_passed_by(&self, bits: usize) -> bool {
        bits > self.record.bit_len()
    }

    pub fn hold_out(&mut self, moves: Vec<PackedMove>, bits: usize) {
        if moves.len() <= self.max_ports() {
            self.holdouts.insert(moves, bits);
        }
    }

    /// A lack of memory ends the job and the hunt, which would otherwise differ between computers.
    pub fn unless_out_of_memory<T>(&mut self, result: Result<Option<T>, OutOfMemory>) -> Option<T> {
        result.unwrap_or_else(|lack| {
            (self.champion, self.work_left) = (Err(lack), 0);
            None
        })
    }
}
