//! Annealing over all mazes, each measured by a search in a window that follows the current path.

use rand::Rng;

use super::bridge::Bridges;
use super::confirm;
use super::mutate::mutate;
use super::rule::{Action, GOAL, Rule, START, maze_of};
use super::trial::Trial;
use super::tuning::TUNING;
use super::window::{self, Layout, Solved, Window};
use crate::solver::verdict::Verdict;

/// What mutating and loading a maze costs, in states.
const SETUP_WORK: u64 = 40;
/// What a state of the unbounded solver costs, in states of a window.
const SOLVER_WORK: u64 = 3;

pub struct Walker {
    forward: Window,
    backward: Window,
    bridges: Bridges,
}

impl Walker {
    pub fn new() -> Walker {
        Walker { forward: Window::new(), backward: Window::new(), bridges: Bridges::default() }
    }

    /// Returns the longest maze met and the last one. The length of the first is exact.
    pub fn walk(&mut self, start: Option<Solved>, trial: &mut Trial) -> (Solved, Vec<Rule>) {
        let mut current = start.unwrap_or_else(|| Solved {
            rules: vec![Rule { from: START, to: GOAL, action: Action::Keep }],
            length: 1,
            reach: 0,
            states: 2,
        });
        let mut best = current.clone();
        let mut rules = Vec::new();
        while trial.goes_on(best.length) {
            rules.clone_from(&current.rules);
            mutate(&mut rules, trial.planes, &mut trial.rng);
            let threshold = trial.threshold(current.length);
            let Some(mut next) = self.measure(&mut rules, &current, threshold, trial) else { continue };
            if next.length > best.length && next.rules.len() <= trial.max_ports {
                let Some(exact) = measure_exactly(&next.rules, 16 * next.states + 1000, trial) else { continue };
                next = Solved { states: next.states, ..exact };
            }
            if next.rules.len() <= trial.max_ports && next.length >= threshold {
                current = next;
                if current.length > best.length {
                    best.clone_from(&current);
                }
            }
        }
        (best, current.rules)
    }

    /// The mutant, mended if need be, if it is at least `threshold` long.
    fn measure(&mut self, rules: &mut Vec<Rule>, parent: &Solved, threshold: u64, trial: &mut Trial) -> Option<Solved> {
        let max_states = parent.states * TUNING.budget / 10 + TUNING.slack;
        let layout = Layout::holding(trial.planes, parent.reach * TUNING.reach / 10 + 4);
        let Some(layout) = layout.filter(|_| parent.states < window::MAX_STATES as u64 / 2) else {
            return measure_exactly(rules, max_states, trial).filter(|solved| solved.length >= threshold);
        };
        let max_states = max_states as usize;
        self.forward.resize(layout);
        if self.search(rules, max_states, trial) {
            return (self.forward.length() >= threshold).then(|| self.forward.solved(rules));
        }
        if !trial.rng.random_ratio(TUNING.bridge as u32, 100) {
            return None;
        }
        self.backward.resize(layout);
        self.backward.backward(rules, max_states);
        trial.spend(3 * SETUP_WORK + (self.forward.visits().len() + 2 * self.backward.visits().len()) as u64);
        let bridges = self.bridges.between(&self.forward, &self.backward, trial.planes, threshold);
        // A port that the mutation removed would only undo it.
        let new = bridges.iter().rev().filter(|(_, rule)| !parent.rules.contains(rule));
        let promising: Vec<(u64, Rule)> = new.take(TUNING.tries as usize).copied().collect();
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
    let max_states = max_states.min(confirm::MAX_STATES);
    let verdict =
        confirm::solve_gradually(&maze_of(rules), max_states / 16 + 64, max_states, &|| trial.cancel.is_set());
    let (solved, states) = match verdict {
        Verdict::Path(solved) => (Some(solved.clone()), solved.states),
        Verdict::NoPath(_) => (None, max_states / 16),
        Verdict::Undecided { .. } => (None, max_states),
    };
    trial.count_maze(10 * SETUP_WORK + SOLVER_WORK * states);
    solved
}
