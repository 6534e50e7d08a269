//! The terms of one short annealing run, and what it has spent.

use rand::Rng;
use rand_chacha::ChaCha8Rng;

use super::rule::Plane;
use crate::quizmaster::strategy::Cancel;

pub struct Trial<'a> {
    pub planes: Plane,
    pub max_ports: usize,
    /// The run ends at a maze this long.
    pub max_len: u64,
    /// The exponent β: a maze shorter by the ratio r is accepted with probability r^β.
    pub coldness: u32,
    /// Counted in states visited, roughly.
    pub work_left: u64,
    pub mazes: u64,
    pub rng: ChaCha8Rng,
    pub cancel: &'a Cancel,
}

impl Trial<'_> {
    pub fn goes_on(&self, best_length: u64) -> bool {
        self.work_left > 0 && best_length < self.max_len && !self.cancel.is_set()
    }

    pub fn count_maze(&mut self, work: u64) {
        self.mazes += 1;
        self.spend(work);
    }

    pub fn spend(&mut self, work: u64) {
        self.work_left = self.work_left.saturating_sub(work);
    }

    /// The least length to accept next. The largest of β uniform draws is below r with probability
    /// r^β, so no floating point is needed, whose powers differ between systems.
    pub fn threshold(&mut self, length: u64) -> u64 {
        let largest = (0..self.coldness).map(|_| self.rng.random::<u32>()).max().unwrap_or(0);
        ((length * u64::from(largest)) >> 32) + 1
    }
}
