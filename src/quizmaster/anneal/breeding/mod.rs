//! Breeding: simulated annealing over automata, toward those that promise the longest runs.

mod automaton;
mod class;
mod contenders;
mod exits;
mod forecast;
mod leg;
mod mutation;
mod outlook;
mod population;
mod run;
#[cfg(test)]
mod tests;
mod trial;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use rand::Rng;

use self::automaton::Automaton;
use self::contenders::LUCK;
pub use self::contenders::{Contender, Contenders};
use self::outlook::Outlook;
pub use self::population::{AutomatonMaze, Member, Population, bits};
use self::run::Runner;
pub use self::trial::try_out;
use super::job::Job;
use super::planes::PlaneSet;
use super::record::Record;

/// The exponent of `accepts`; each unit draws its own.
const COLDNESS: RangeInclusive<u32> = 4..=20;
/// A forecast is believed if it promises at most so many times the unit's best.
const PLAUSIBLE_GAIN: f64 = 1.2;
/// About so many ports fill an E plane and an N plane, which tells how many planes a limit on ports can fill.
const PORTS_PER_NTERM: usize = 3;

/// What a unit of breeding has found.
#[derive(Default)]
pub struct Brood {
    /// The most promising automaton met and the last, if they have exits.
    pub parents: Vec<AutomatonMaze>,
    pub contenders: Vec<Contender>,
    /// Of the runs that ended.
    pub longest: Record,
}

/// Anneals the parent, or a random automaton.
pub fn breed(parent: Option<&AutomatonMaze>, job: &mut Job) -> Brood {
    let coldness = job.rng.random_range(COLDNESS);
    let mut mutant = match parent {
        Some(parent) => Automaton::resembling(&parent.moves, job.planes(), &mut job.rng),
        None => {
            let nterm = job.scope.nterm.min(job.max_ports() / PORTS_PER_NTERM).max(2);
            Automaton::of_random_loops(PlaneSet::of_nterm(nterm), &mut job.rng)
        }
    };
    let (mut runner, mut current, mut outlook) = (Runner::new(), mutant.clone(), Outlook::default());
    let (mut best, mut longest, mut contenders) = (None::<AutomatonMaze>, 0, BTreeMap::new());
    while job.goes_on() {
        let best_promise = best.as_ref().map_or(0.0, |best| best.promise);
        let plausible = PLAUSIBLE_GAIN * parent.map_or(best_promise, |parent| parent.promise.max(best_promise));
        let mut mutant_outlook = runner.run(&mutant, plausible, job);
        if let Some((exit, length)) = mutant_outlook.passed.filter(|&(_, length)| length > longest) {
            if job.admits(&exit.moves(&mutant), &length.into()) {
                longest = length;
            } else {
                mutant_outlook.passed = None;
            }
        }
        if let Some(ahead) = mutant_outlook
            .ahead
            .filter(|ahead| ahead.promise * LUCK > job.record.bits())
        {
            (contenders.entry(ahead.fingerprint)).or_insert_with(|| AutomatonMaze {
                moves: ahead.exit.moves(&mutant),
                promise: ahead.promise,
            });
        }
        let promise = mutant_outlook.promise();
        if promise > best_promise {
            best = mutant_outlook.maze(&mutant);
        }
        if accepts(promise, outlook.promise(), coldness, &mut job.rng) {
            current.clone_from(&mutant);
            outlook = mutant_outlook;
        } else {
            mutant.clone_from(&current);
        }
        let visited = outlook.best().map_or(mutant.planes, |(exit, _)| exit.visited());
        mutant.mutate(visited, &mut job.rng);
    }
    let contender = |(fingerprint, maze)| Contender { maze, fingerprint };
    Brood {
        parents: best.into_iter().chain(outlook.maze(&current)).collect(),
        contenders: contenders.into_iter().map(contender).collect(),
        longest: Record::of(&longest.into()),
    }
}

/// True with probability (new/old)^coldness.
fn accepts(new: f64, old: f64, coldness: u32, rng: &mut impl Rng) -> bool {
    new >= old || (0..coldness).all(|_| rng.random::<f64>() * old < new)
}
