//! Measuring a mutant in a window that fits its parent, and mending it if it has no path.

use rand::Rng;

use super::bridge::Bridges;
use super::confirm;
use super::rule::{Rule, maze_of};
use super::trial::Trial;
use super::window::{self, Layout, Solved, Window};
use crate::solver::verdict::Verdict;

/// The most states that a mutant may take.
pub const MAX_STATES: u64 = 1_000_000;
/// What mutating and loading a maze costs, in states.
pub const SETUP_WORK: u64 = 40;
/// What a state of the unbounded solver costs, in states of a window.
const SOLVER_WORK: u64 = 2;
/// One in this many mutants without a path is mended.
const MENDING_ODDS: u32 = 3;
const BRIDGES_TRIED: usize = 4;

#[derive(Default)]
pub struct Gauge {
    forward: Window,
    backward: Window,
    bridges: Bridges,
}

impl Gauge {
    /// The mutant, mended if need be, if it is at least `threshold` long.
    pub fn measure(
        &mut self,
        rules: &mut Vec<Rule>,
        parent: &Solved,
        threshold: u64,
        trial: &mut Trial,
    ) -> Option<Solved> {
        let max_states = MAX_STATES.min(parent.states * 5 / 2 + 60);
        let layout = Layout::holding(trial.planes, parent.reach * 3 / 2 + 4);
        let Some(layout) = layout.filter(|_| parent.states < window::MAX_STATES as u64 / 2) else {
            return measure_exactly(rules, max_states, trial).filter(|solved| solved.length >= threshold);
        };
        let max_states = max_states as usize;
        self.forward.resize(layout);
        if self.search(rules, max_states, trial) {
            return (self.forward.length() >= threshold).then(|| self.forward.solved(rules));
        }
        if !trial.rng.random_ratio(1, MENDING_ODDS) {
            return None;
        }
        self.backward.resize(layout);
        self.backward.backward(rules, max_states);
        trial.spend(3 * SETUP_WORK + (self.forward.visits().len() + 2 * self.backward.visits().len()) as u64);
        let bridges = self
            .bridges
            .between(&self.forward, &self.backward, trial.planes, threshold);
        // A port that the mutation removed would only undo it.
        let new = bridges.iter().rev().filter(|(_, rule)| !parent.rules.contains(rule));
        let promising: Vec<(u64, Rule)> = new.take(BRIDGES_TRIED).copied().collect();
        let (mut best, mut threshold) = (None, threshold);
        for (bound, bridge) in promising {
            if bound < threshold {
                break;
            }
            rules.push(bridge);
            if self.search(rules, 2 * max_states, trial) && self.forward.length() >= threshold {
                threshold = best.insert(self.forward.solved(rules)).length + 1;
            }
            rules.pop();
        }
        best
    }

    fn search(&mut self, rules: &[Rule], max_states: usize, trial: &mut Trial) -> bool {
        let found = self.forward.forward(rules, max_states);
        trial.count_maze(SETUP_WORK + self.forward.visits().len() as u64);
        found
    }
}

pub fn measure_exactly(rules: &[Rule], max_states: u64, trial: &mut Trial) -> Option<Solved> {
    let (verdict, states) = confirm::solve(&maze_of(rules), max_states, &|| trial.cancel.is_set());
    trial.count_maze(10 * SETUP_WORK + SOLVER_WORK * states);
    match verdict {
        Verdict::Path(solved) => Some(solved),
        _ => None,
    }
}
