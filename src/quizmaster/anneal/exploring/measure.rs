//! Measuring a mutant in a window that fits its parent, and mending it if it has no path.

use rand::Rng;

use super::bridge::Bridges;
use super::mutation::Mutant;
use super::solved::{self, Solved};
use super::window::{self, Layout, Window};
use crate::quizmaster::anneal::job::Job;
use crate::quizmaster::anneal::packed::PackedMove;

/// The most states that a mutant may take.
pub const MAX_STATES: u64 = 1_000_000;
/// Mazes that spread wider than this for their length are slow to measure, and seldom lead to records.
const STATES_PER_STEP: u64 = 12;
/// What mutating and loading a maze costs, in states.
pub const SETUP_WORK: u64 = 40;
/// What a state of the unbounded solver costs, in states of a window.
const SOLVER_WORK: u64 = 2;
/// One in this many mutants without a path is mended.
const MENDING_ODDS: u32 = 3;
const BRIDGES_TRIED: usize = 4;

#[derive(Default)]
pub struct Measurer {
    forward: Window,
    backward: Window,
    bridges: Bridges,
}

impl Measurer {
    /// The mutant, mended if need be, if it is at least `threshold` long.
    pub fn measure(&mut self, mutant: &mut Mutant, parent: &Solved, threshold: u64, job: &mut Job) -> Option<Solved> {
        let moves = &mutant.moves;
        let max_states = MAX_STATES.min(parent.states * 5 / 2 + 60);
        let layout = Layout::holding(job.scope.nterm, parent.reach * 3 / 2 + 4);
        let Some(layout) = layout.filter(|_| parent.states < window::MAX_STATES as u64 / 2) else {
            return measure_exactly(moves, max_states, job).filter(|solved| solved.length >= threshold);
        };
        let max_states = max_states.min(parent.states.max(STATES_PER_STEP * parent.length + 60)) as usize;
        self.forward.resize(layout);
        if self.search(moves, max_states, job) {
            return (self.forward.length() >= threshold).then(|| self.forward.solved(moves));
        }
        if !job.rng.random_ratio(1, MENDING_ODDS) {
            return None;
        }
        self.backward.resize(layout);
        self.backward.backward(moves, max_states);
        job.spend(3 * SETUP_WORK + (self.forward.visits().len() + 2 * self.backward.visits().len()) as u64);
        let bridges = self
            .bridges
            .between(&self.forward, &self.backward, job.scope.nterm, threshold);
        // A port that the mutation removed would only undo it.
        let new = bridges.iter().rev().filter(|(_, step)| !parent.moves.contains(step));
        let promising: Vec<(u64, PackedMove)> = new.take(BRIDGES_TRIED).copied().collect();
        let (mut best, mut threshold, unmended) = (None, threshold, moves.len());
        for (bound, bridge) in promising {
            if bound < threshold {
                break;
            }
            mutant.add(bridge);
            if self.search(&mutant.moves, 2 * max_states, job) && self.forward.length() >= threshold {
                threshold = best.insert(self.forward.solved(&mutant.moves)).length + 1;
            }
            mutant.moves.truncate(unmended);
        }
        best
    }

    fn search(&mut self, moves: &[PackedMove], max_states: usize, job: &mut Job) -> bool {
        let found = self.forward.forward(moves, max_states);
        job.count_maze(SETUP_WORK + self.forward.visits().len() as u64);
        found
    }
}

pub fn measure_exactly(moves: &[PackedMove], max_states: u64, job: &mut Job) -> Option<Solved> {
    let (solved, states) = solved::search(moves, max_states, job.cancel);
    job.count_maze(10 * SETUP_WORK + SOLVER_WORK * states);
    job.unless_out_of_memory(solved)
}
