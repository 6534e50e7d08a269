//! Trying the neighbours of archived mazes, of any shape.

use std::collections::BTreeMap;

use super::archive::{Bars, Elite, Kind};
use super::gauge::{self, Gauge, SETUP_WORK};
use super::mutate::mutate;
use super::trial::Trial;
use super::tuning::TUNING;
use super::window::Solved;

/// Returns a maze of each kind that was met. A length that passed its bar is exact.
///
/// Parents take turns, but a mutant that is the longest of its niche and no shorter than its parent goes first.
pub fn explore(parents: &[Elite], mut bars: Bars, trial: &mut Trial) -> Vec<Solved> {
    let (mut gauge, mut rules) = (Gauge::default(), Vec::new());
    let (mut found, mut longest) = (BTreeMap::<Kind, Solved>::new(), 0);
    let (mut parents, mut climbers) = (parents.iter().cycle().map(Elite::solved), Vec::new());
    while trial.goes_on(longest)
        && let Some(parent) = climbers.pop().or_else(|| parents.next())
    {
        // Mazes with more ports than this are slow to measure, and no longer for it.
        let max_ports =
            trial.max_ports.min(parent.rules.len().max(2 * usize::from(trial.planes) + TUNING.extra as usize));
        let floor = parent.length * TUNING.floor / 100 + 1;
        let turn_ends = trial.work_left.saturating_sub(TUNING.sortie);
        while trial.work_left > turn_ends && trial.goes_on(longest) {
            rules.clone_from(&parent.rules);
            mutate(&mut rules, trial.planes, &mut trial.rng);
            if rules == parent.rules {
                trial.spend(SETUP_WORK / 2);
                continue;
            }
            let Some(mut mutant) = gauge.measure(&mut rules, &parent, floor, trial) else { continue };
            let mut kind = Kind::of(&mutant);
            if mutant.rules.len() > max_ports {
                continue;
            }
            if mutant.length > bars.of(kind.niche) {
                let max_states = gauge::MAX_STATES.min(16 * mutant.states + 1000);
                let Some(exact) = gauge::measure_exactly(&mutant.rules, max_states, trial) else { continue };
                (kind, mutant) = (Kind::of(&exact), exact);
            }
            let tops_niche = mutant.length > bars.of(kind.niche);
            if tops_niche {
                bars.raise(kind.niche, mutant.length);
                longest = longest.max(mutant.length);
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
    found.into_values().collect()
}
