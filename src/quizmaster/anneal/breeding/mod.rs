//! Breeding: simulated annealing over automata that are run, not searched.

mod automaton;
mod counts;
mod exits;
mod leg;
mod mutation;
mod population;
mod pours;
mod run;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use rand::Rng;

use self::automaton::Automaton;
use self::population::digits;
pub use self::population::{AutomatonMaze, Member, Population};
use self::run::{Exit, Runner};
use super::job::Job;
use super::planes::PlaneSet;
use crate::machine::Natural;

/// The exponent of `accepts`; each run draws its own.
const COLDNESS: RangeInclusive<u32> = 4..=20;
/// A mutant may take half again as many tests as its parent, and this many more.
const SPARE_TESTS: u64 = 32;
/// Enough extra work that a giant gets some dozens of mutants too.
const WORK_PER_PARENT_TEST: u64 = 500;
/// About so many ports fill an E plane and an N plane, which tells how many planes a limit on ports can fill.
const PORTS_PER_NTERM: usize = 3;

/// Anneals the parent, or a random automaton. Returns the longest automaton met and the last, if they have exits.
pub fn breed(parent: Option<&AutomatonMaze>, job: &mut Job) -> Vec<AutomatonMaze> {
    let coldness = job.rng.random_range(COLDNESS);
    let (mut runner, mut best) = (Runner::new(), None::<AutomatonMaze>);
    let mut mutant = match parent {
        Some(parent) => Automaton::resembling(&parent.moves, job.planes(), &mut job.rng),
        None => {
            let nterm = job.scope.nterm.min(job.max_ports() / PORTS_PER_NTERM).max(2);
            Automaton::of_random_loops(PlaneSet::of_nterm(nterm), &mut job.rng)
        }
    };
    let (mut current, mut exit) = (mutant.clone(), Exit::default());
    let mut tests = parent.map_or(0, |parent| parent.tests);
    job.work_left += tests * WORK_PER_PARENT_TEST;
    while job.goes_on() {
        let mutant_exit = runner.last_exit(&mutant, tests + tests / 2 + SPARE_TESTS, job);
        let mut kept = accepts(&mutant_exit.length, &exit.length, coldness, &mut job.rng);
        if mutant_exit.length > *best.as_ref().map_or(&Natural::ZERO, |best| &best.length) {
            let maze = mutant_exit.maze(&mutant);
            kept = job.admits(&maze.moves, &maze.length);
            best = kept.then_some(maze).or(best);
        }
        if kept {
            current.clone_from(&mutant);
            (tests, exit) = (mutant_exit.tests, mutant_exit);
        } else {
            mutant.clone_from(&current);
        }
        mutant.mutate(
            if exit.length.is_zero() {
                mutant.planes
            } else {
                exit.visited()
            },
            &mut job.rng,
        );
    }
    best.into_iter()
        .chain((!exit.length.is_zero()).then(|| exit.maze(&current)))
        .collect()
}

/// True with probability r^coldness, where r is the ratio of the logarithms.
fn accepts(new: &Natural, old: &Natural, coldness: u32, rng: &mut impl Rng) -> bool {
    let (new, old) = (digits(new), digits(old));
    new >= old || (0..coldness).all(|_| rng.random::<f64>() * old < new)
}
