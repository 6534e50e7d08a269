//! The terms of one unit's run, and what it has spent.

use rand_chacha::ChaCha8Rng;

use super::rule::Plane;
use crate::quizmaster::strategy::Cancel;

pub struct Trial<'a> {
    pub planes: Plane,
    pub max_ports: usize,
    /// The run ends at a maze this long.
    pub max_len: u64,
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
}
