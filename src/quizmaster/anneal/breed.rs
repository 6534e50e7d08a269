//! Annealing over machines.

use rand::Rng;

use super::machine::{Exit, Machine};
use super::rule::Rule;
use super::trial::Trial;
use super::tuning::TUNING;

/// What copying and mutating a machine costs, in states.
const SETUP_WORK: u64 = 25;

/// Returns the longest maze met with its exit, and the last maze; nothing if no machine had an exit.
pub fn breed(start: &[Rule], trial: &mut Trial) -> Option<(Vec<Rule>, Exit, Vec<Rule>)> {
    let mut current = Machine::resembling(start, trial.planes, &mut trial.rng);
    let (mut current_exit, _) = current.best_exit(trial.max_ports);
    let (mut best, mut best_exit) = (current.clone(), current_exit);
    let mut mutant = current.clone();
    while trial.goes_on(best_exit.length) {
        mutant.0.copy_from_slice(&current.0);
        mutant.mutate(current_exit.visited(), &mut trial.rng);
        while trial.rng.random_ratio(TUNING.mmore as u32, 100) {
            mutant.mutate(current_exit.visited(), &mut trial.rng);
        }
        let (exit, work) = mutant.best_exit(trial.max_ports);
        trial.count_maze(SETUP_WORK + work);
        if exit.length >= current_exit.length || exit.length >= trial.threshold(current_exit.length) {
            std::mem::swap(&mut current, &mut mutant);
            current_exit = exit;
            if exit.length > best_exit.length {
                (best, best_exit) = (current.clone(), exit);
            }
        }
    }
    (best_exit.length > 0).then(|| (best.rules(&best_exit), best_exit, current.rules(&current_exit)))
}
