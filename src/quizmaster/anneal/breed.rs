//! Simulated annealing over machines.

use std::ops::RangeInclusive;

use rand::Rng;

use super::machine::Machine;
use super::rule::Rule;
use super::trial::Trial;
use super::window::Solved;

/// The exponent of `accepts`; each run draws its own.
const COLDNESS: RangeInclusive<u32> = 2..=6;
/// What copying and mutating a machine costs, in states.
const SETUP_WORK: u64 = 25;

/// Returns the longest maze met, if any machine had an exit.
pub fn breed(start: &[Rule], trial: &mut Trial) -> Option<Solved> {
    let coldness = trial.rng.random_range(COLDNESS);
    let mut current = Machine::resembling(start, trial.planes, &mut trial.rng);
    let (mut current_exit, _) = current.best_exit(trial.max_ports);
    let (mut best, mut best_exit) = (current.clone(), current_exit);
    let mut mutant = current.clone();
    while trial.goes_on(best_exit.length) {
        mutant.0.copy_from_slice(&current.0);
        mutant.mutate(current_exit.visited(), &mut trial.rng);
        while trial.rng.random_ratio(2, 5) {
            mutant.mutate(current_exit.visited(), &mut trial.rng);
        }
        let (exit, work) = mutant.best_exit(trial.max_ports);
        trial.count_maze(SETUP_WORK + work);
        if accepts(exit.length, current_exit.length, coldness, &mut trial.rng) {
            std::mem::swap(&mut current, &mut mutant);
            current_exit = exit;
            if exit.length > best_exit.length {
                (best, best_exit) = (current.clone(), exit);
            }
        }
    }
    let (length, reach, states) = (best_exit.length, best_exit.reach, best_exit.states);
    (length > 0).then(|| Solved {
        rules: best.rules(&best_exit),
        length,
        reach,
        states,
    })
}

/// True with probability (new / old)^coldness, without the floating-point powers that differ between systems.
fn accepts(new: u64, old: u64, coldness: u32, rng: &mut impl Rng) -> bool {
    new >= old || (0..coldness).all(|_| rng.random_ratio(new as u32, old as u32))
}
