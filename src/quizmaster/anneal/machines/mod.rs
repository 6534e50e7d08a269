//! Breeding: simulated annealing over machines that are run, not searched.

mod automaton;
mod counts;
mod mutation;
mod passage;
mod population;
mod run;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use dashu_int::ops::BitTest;
use rand::Rng;

use self::automaton::Automaton;
pub use self::population::{Member, Population};
use self::run::{Exit, Runner};
use super::job::Job;
use super::packed::PackedMove;
use super::planes::Planes;
use crate::machine::Natural;
use crate::solver::solve::DEFAULT_MAX_STATES;

/// The exponent of `accepts`; each run draws its own.
const COLDNESS: RangeInclusive<u32> = 4..=20;
/// A mutant may take half again as many tests as its parent, and this many more.
const SPARE_TESTS: u64 = 32;
/// Enough extra work that a giant gets some dozens of mutants too.
const WORK_PER_PARENT_TEST: u64 = 500;
/// About so many ports fill an E plane and an N plane, which tells how many planes a limit on ports can fill.
const PORTS_PER_NTERM: usize = 3;

/// The maze of a machine, with the length that its run gave.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bred {
    pub moves: Vec<PackedMove>,
    pub length: Natural,
    /// The successful tests for zero on its path.
    pub tests: u64,
}

impl Bred {
    fn of(
        automaton: &Automaton,
        Exit {
            length,
            plane,
            used,
            tests,
        }: Exit,
    ) -> Bred {
        Bred {
            moves: automaton.moves(used, plane),
            length,
            tests,
        }
    }
}

/// Anneals the parent, or a random machine. Returns the longest machine met and the last, if they have exits.
pub fn breed(parent: Option<&Bred>, job: &mut Job) -> Vec<Bred> {
    let coldness = job.rng.random_range(COLDNESS);
    let (mut runner, mut best) = (Runner::new(DEFAULT_MAX_STATES), None::<Bred>);
    let mut mutant = match parent {
        Some(parent) => Automaton::resembling(&parent.moves, job.planes(), &mut job.rng),
        None => {
            let nterm = job.scope.nterm.min(job.max_ports() / PORTS_PER_NTERM).max(2);
            Automaton::of_random_loops(Planes::of_nterm(nterm), &mut job.rng)
        }
    };
    let (mut current, mut exit) = (mutant.clone(), Exit::default());
    let mut tests = parent.map_or(0, |parent| parent.tests);
    job.work_left += tests * WORK_PER_PARENT_TEST;
    while job.goes_on() {
        let mutant_exit = runner.last_exit(&mutant, tests + tests / 2 + SPARE_TESTS, job);
        let mut kept = accepts(&mutant_exit.length, &exit.length, coldness, &mut job.rng);
        if mutant_exit.length > *best.as_ref().map_or(&Natural::ZERO, |best| &best.length) {
            let bred = Bred::of(&mutant, mutant_exit.clone());
            kept = job.admits(&bred.moves, &bred.length);
            best = kept.then_some(bred).or(best);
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
        .chain((!exit.length.is_zero()).then(|| Bred::of(&current, exit)))
        .collect()
}

/// The binary logarithm, straight between powers of two. Unlike the library's, it rounds alike on every system.
fn digits(length: &Natural) -> f64 {
    let bits = length.bit_len();
    let leading = match u64::try_from(length) {
        Ok(0) => return 0.0,
        Ok(word) => word << word.leading_zeros(),
        Err(_) => u64::try_from(length >> (bits - 64)).expect("64 bits are left"),
    };
    bits as f64 - 2.0 + leading as f64 / (1u64 << 63) as f64
}

/// True with probability r^coldness, where r is the ratio of the logarithms.
fn accepts(new: &Natural, old: &Natural, coldness: u32, rng: &mut impl Rng) -> bool {
    let (new, old) = (digits(new), digits(old));
    new >= old || (0..coldness).all(|_| rng.random::<f64>() * old < new)
}
