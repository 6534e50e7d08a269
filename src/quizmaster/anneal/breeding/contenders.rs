//! The automata that may well beat the record, and wait for the solver to run them.

use std::collections::BTreeSet;

use super::population::AutomatonMaze;

/// Few runs get more than so many times the bits that they promise: about one in e to this power.
pub const LUCK: f64 = 9.0;
const MAX_WAITING: usize = 256;
/// With more fingerprints all are forgotten. That costs work done twice.
const MAX_SEEN: usize = 1 << 14;
/// What a trial is expected to cost, in states: to set up, and for each bit that it promises.
const TRIAL_WORK: u64 = 20_000;
const WORK_PER_BIT: u64 = 64;

pub struct Contender {
    pub maze: AutomatonMaze,
    pub fingerprint: u32,
}

#[derive(Default)]
pub struct Contenders {
    /// The most promising last.
    pub waiting: Vec<AutomatonMaze>,
    /// The fingerprints of all that were offered.
    pub seen: BTreeSet<u32>,
    /// The work by which trials are ahead of breeding. They share the time equally while any contender waits.
    pub debt: u64,
}

impl Contenders {
    pub fn offer(&mut self, Contender { maze, fingerprint }: Contender) {
        if self.seen.len() == MAX_SEEN {
            self.seen.clear();
        }
        if self.seen.insert(fingerprint) {
            let rank = self.waiting.partition_point(|other| other.promise < maze.promise);
            self.waiting.insert(rank, maze);
            self.waiting.drain(..self.waiting.len().saturating_sub(MAX_WAITING));
        }
    }

    /// The most promising, for about so much work. None while it is breeding's turn, which then gets that work.
    pub fn take(&mut self, work: u64, record_bits: f64) -> Option<Vec<AutomatonMaze>> {
        self.waiting.retain(|maze| maze.promise * LUCK > record_bits);
        if self.debt > 0 || self.waiting.is_empty() {
            self.debt = self.debt.saturating_sub(work);
            return None;
        }
        let mut taken = Vec::new();
        while self.debt <= work / 2
            && let Some(maze) = self.waiting.pop()
        {
            self.debt = WORK_PER_BIT
                .saturating_mul(maze.promise as u64)
                .saturating_add(TRIAL_WORK + self.debt);
            taken.push(maze);
        }
        Some(taken)
    }
}
