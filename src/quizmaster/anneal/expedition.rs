//! Exploring in eras. An archive settles on the families that it met first, so when it has stopped
//! rising it is emptied. Most eras are given little patience, and ever fewer are given ever more.

use serde::{Deserialize, Serialize};

use super::archive::Archive;
use super::window::Solved;

/// The units without a longer maze that end the least patient era.
const PATIENCE: u64 = 400;

#[derive(Default, Serialize, Deserialize)]
pub struct Expedition {
    pub archive: Archive,
    /// The longest length of all eras.
    record: u64,
    /// From 1.
    era: u64,
    first_unit: u64,
    idle_units: u64,
}

impl Expedition {
    pub fn record(&self) -> u64 {
        self.record
    }

    pub fn begin_again(&mut self, first_unit: u64, start: Option<&Solved>) {
        *self = Expedition {
            record: self.record,
            era: self.era + 1,
            first_unit,
            ..Expedition::default()
        };
        self.take_in(first_unit, start.cloned().as_slice());
    }

    pub fn take_in(&mut self, unit: u64, found: &[Solved]) {
        self.record = found.iter().map(|solved| solved.length).fold(self.record, u64::max);
        if unit >= self.first_unit {
            let before = self.archive.longest();
            found.iter().for_each(|solved| self.archive.offer(solved));
            self.idle_units = if self.archive.longest() > before {
                0
            } else {
                self.idle_units + 1
            };
        }
    }

    pub fn is_stuck(&self) -> bool {
        self.idle_units >= PATIENCE * luby(self.era)
    }
}

/// 1, 1, 2, 1, 1, 2, 4, …, which spends equal time on each degree of patience.
fn luby(era: u64) -> u64 {
    if (era + 1).is_power_of_two() {
        era.div_ceil(2)
    } else {
        luby(era + 1 - (1 << era.ilog2()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::quizmaster::anneal::rule::rules_of;

    #[test]
    fn an_era_ends_after_its_patience_and_leaves_only_its_record() {
        let rules = rules_of(&"normal: W0->W1".parse().unwrap());
        let maze = |length| Solved {
            rules: rules.clone(),
            length,
            reach: 0,
            states: 2,
        };
        let mut expedition = Expedition::default();
        for patience in [1, 1, 2, 1, 1, 2, 4, 1] {
            expedition.begin_again(10, Some(&maze(1)));
            expedition.take_in(9, &[maze(7)]);
            assert_eq!((expedition.archive.longest(), expedition.record()), (1, 7));
            expedition.take_in(10, &[maze(5)]);
            for _ in 0..patience * PATIENCE {
                assert!(!expedition.is_stuck());
                expedition.take_in(11, &[maze(5)]);
            }
            assert!(expedition.is_stuck());
        }
    }
}
