//! The terms of one unit's run, what it has spent, and the record that it has set.

use std::collections::BTreeMap;

use dashu_int::ops::BitTest;
use rand_chacha::ChaCha8Rng;

use super::breeding::bits;
use super::packed::{PackedMove, maze_of};
use super::planes::PlaneSet;
use super::record::Record;
use crate::machine::Natural;
use crate::quizmaster::confirm::{self, SolverLimits};
use crate::quizmaster::scope::Scope;
use crate::quizmaster::strategy::Cancel;
use crate::solver::memory::OutOfMemory;

/// About what the solver spends on a bit of a long run, in states.
const STATES_PER_BIT: u64 = 32;

pub struct Job<'a> {
    pub scope: &'a Scope,
    pub limits: SolverLimits,
    /// Counted in states visited, roughly.
    pub work_left: u64,
    pub mazes: u64,
    pub rng: ChaCha8Rng,
    pub cancel: &'a Cancel,
    /// The longest length that is confirmed.
    pub record: Record,
    /// The maze of `record` with its length, if this job found it.
    pub champion: Result<Option<(Vec<PackedMove>, Natural)>, OutOfMemory>,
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

    /// A length of more bits has too many digits, each of which has fewer than 10/3.
    pub fn max_bits(&self) -> usize {
        self.limits.max_digits.saturating_mul(10).div_ceil(3)
    }

    /// What a run promises that is forecast to get so many bits. Past the limits it must end early by luck, so the
    /// promise falls again, slowly: a forecast that is 2ⁿ times too long has about the chances of one n times too short.
    pub fn promise_of(&self, forecast: f64) -> f64 {
        let ceiling = (self.limits.max_states / STATES_PER_BIT).min(self.max_bits() as u64) as f64;
        if forecast <= ceiling {
            return forecast;
        }
        ceiling / (1.0 + bits(&((forecast / ceiling) as u64).into()))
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
        if !self.record.is_beaten_by(length) {
            return true;
        }
        let confirmed = confirm::length(&maze_of(moves), self.limits, self.cancel);
        let confirmed = self.unless_out_of_memory(confirmed);
        let Some(confirmed) = confirmed.filter(|confirmed| confirmed.exact() == Some(length)) else {
            self.hold_out(moves.to_vec(), length.bit_len());
            return false;
        };
        (self.record, self.champion) = (Record::of(length), Ok(Some((moves.to_vec(), length.clone()))));
        if self.scope.is_met_by(&confirmed) {
            self.work_left = 0;
        }
        true
    }

    /// The hunt drops it again unless it has run longer than the best.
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
