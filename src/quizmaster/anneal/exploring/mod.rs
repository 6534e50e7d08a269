//! Exploring: trying the neighbours of archived mazes, of any shape.

mod archive;
mod bridge;
mod eras;
mod measure;
mod mutation;
mod solved;
#[cfg(test)]
mod tests;
mod window;

use std::collections::BTreeMap;

use self::archive::Kind;
pub use self::archive::{Archive, Entry, Thresholds};
pub use self::eras::Eras;
pub use self::measure::MAX_STATES;
use self::measure::{Measurer, SETUP_WORK, measure_exactly};
use self::mutation::Mutant;
pub use self::solved::{Solved, search};
use super::job::Job;

/// A parent with few states gets more mutants for this.
pub const WORK_PER_TURN: u64 = 50_000;

/// Returns a maze of each kind that was met. A length is surely exact only if it passed the threshold of its niche.
///
/// Parents take turns, but a mutant that is the longest of its niche and no shorter than its parent goes first.
pub fn explore(parents: &[Solved], mut thresholds: Thresholds, job: &mut Job) -> Vec<Solved> {
    let (mut measurer, mut draft) = (Measurer::default(), Mutant::default());
    let mut found = BTreeMap::<Kind, Solved>::new();
    let (mut parents, mut climbers) = (parents.iter().cycle().cloned(), Vec::new());
    while job.goes_on()
        && let Some(parent) = climbers.pop().or_else(|| parents.next())
    {
        // Mazes with more ports than this are slow to measure, and seldom longer.
        let max_ports = job.max_ports().min(parent.moves.len().max(4 * job.scope.nterm + 4));
        let floor = parent.length * 3 / 5 + 1;
        let turn_ends = job.work_left.saturating_sub(WORK_PER_TURN);
        while job.work_left > turn_ends && job.goes_on() {
            draft.renew(&parent.moves, job.planes(), &mut job.rng);
            if draft.moves == parent.moves {
                job.spend(SETUP_WORK / 2);
                continue;
            }
            let Some(mut mutant) = measurer.measure(&mut draft, &parent, floor, job) else {
                continue;
            };
            let mut kind = Kind::of(&mutant);
            if mutant.moves.len() > max_ports {
                continue;
            }
            if mutant.length > thresholds.of(kind.niche) {
                let max_states = MAX_STATES.min(16 * mutant.states + 1000);
                let Some(exact) = measure_exactly(&mutant.moves, max_states, job) else {
                    continue;
                };
                (kind, mutant) = (Kind::of(&exact), exact);
            }
            if mutant.length > thresholds.of(kind.niche) {
                if !job.admits(&mutant.moves, &mutant.length.into()) {
                    continue;
                }
                thresholds.raise(kind.niche, mutant.length);
                if mutant.length >= parent.length {
                    climbers.insert(
                        climbers.partition_point(|other: &Solved| other.length <= mutant.length),
                        mutant.clone(),
                    );
                }
            }
            if found.get(&kind).is_none_or(|other| other.length <= mutant.length) {
                // In one order, so that a maze is the same after a checkpoint.
                mutant.moves.sort_unstable();
                found.insert(kind, mutant);
            }
        }
    }
    found.into_values().collect()
}
