//! Trying the neighbours of archived mazes, of any shape.

use std::collections::BTreeMap;

use super::archive::{Bars, Elite, Kind};
use super::gauge::{self, Gauge, SETUP_WORK};
use super::mutate::mutate;
use super::trial::Trial;
use super::window::Solved;

/// A parent with few states gets more mutants for this.
pub const WORK_PER_TURN: u64 = 50_000;

/// Returns a maze of each kind that was met, and the longest that passed its bar. Only that length is surely exact.
///
/// Parents take turns, but a mutant that is the longest of its niche and no shorter than its parent goes first.
pub fn explore(parents: &[Elite], mut bars: Bars, trial: &mut Trial) -> (Vec<Solved>, Option<Solved>) {
    let (mut gauge, mut rules) = (Gauge::default(), Vec::new());
    let (mut found, mut best, mut longest) = (BTreeMap::<Kind, Solved>::new(), None, 0);
    let (mut parents, mut climbers) = (parents.iter().cycle().map(Elite::solved), Vec::new());
    while trial.goes_on(longest)
        && let Some(parent) = climbers.pop().or_else(|| parents.next())
    {
        // Mazes with more ports than this are slow to measure, and seldom longer.
        let max_ports = trial
            .max_ports
            .min(parent.rules.len().max(2 * usize::from(trial.planes) + 2));
        let floor = parent.length * 3 / 5 + 1;
        let turn_ends = trial.work_left.saturating_sub(WORK_PER_TURN);
        while trial.work_left > turn_ends && trial.goes_on(longest) {
            rules.clone_from(&parent.rules);
            mutate(&mut rules, trial.planes, &mut trial.rng);
            if rules == parent.rules {
                trial.spend(SETUP_WORK / 2);
                continue;
            }
            let Some(mut mutant) = gauge.measure(&mut rules, &parent, floor, trial) else {
                continue;
            };
            let mut kind = Kind::of(&mutant);
            if mutant.rules.len() > max_ports {
                continue;
            }
            if mutant.length > bars.of(kind.niche) {
                let max_states = gauge::MAX_STATES.min(16 * mutant.states + 1000);
                let Some(exact) = gauge::measure_exactly(&mutant.rules, max_states, trial) else {
                    continue;
                };
                (kind, mutant) = (Kind::of(&exact), exact);
            }
            if mutant.length > bars.of(kind.niche) {
                bars.raise(kind.niche, mutant.length);
                if mutant.length > longest {
                    (best, longest) = (Some(mutant.clone()), mutant.length);
                }
                if mutant.length >= parent.length {
                    climbers.insert(
                        climbers.partition_point(|other: &Solved| other.length <= mutant.length),
                        mutant.clone(),
                    );
                }
            }
            if found.get(&kind).is_none_or(|other| other.length <= mutant.length) {
                found.insert(kind, mutant);
            }
        }
    }
    (found.into_values().collect(), best)
}
