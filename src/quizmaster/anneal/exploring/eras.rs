//! Exploring in eras. An archive settles on the families that it met first, so when it has stopped
//! rising it is emptied. Most eras are given little patience, and ever fewer are given ever more.

use super::archive::Archive;
use super::solved::Solved;

/// The units without a longer maze that end the least patient era.
const PATIENCE: u64 = 400;

pub struct Eras {
    /// What each era begins with.
    pub start: Option<Solved>,
    pub archive: Archive,
    /// The longest length of all eras.
    pub record: u64,
    /// From 1.
    pub era: u64,
    pub first_unit: u64,
    pub idle_units: u64,
}

impl Eras {
    pub fn new(start: Option<Solved>) -> Eras {
        let record = start.as_ref().map_or(0, |start| start.length);
        let mut eras = Eras {
            start,
            archive: Archive::default(),
            record,
            era: 0,
            first_unit: 0,
            idle_units: 0,
        };
        eras.begin_next(0);
        eras
    }

    /// Takes in what a unit found. If that ends the era, the next begins with `next_unit`.
    pub fn take_in(&mut self, unit: u64, found: &[Solved], next_unit: u64) {
        self.record = found.iter().map(|solved| solved.length).fold(self.record, u64::max);
        if unit < self.first_unit {
            return;
        }
        let before = self.archive.longest();
        found.iter().for_each(|solved| self.archive.offer(solved));
        self.idle_units = if self.archive.longest() > before {
            0
        } else {
            self.idle_units + 1
        };
        if self.idle_units >= PATIENCE * luby(self.era) {
            self.begin_next(next_unit);
        }
    }

    fn begin_next(&mut self, first_unit: u64) {
        (self.era, self.first_unit, self.idle_units) = (self.era + 1, first_unit, 0);
        self.archive = Archive::default();
        self.start.iter().for_each(|start| self.archive.offer(start));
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
    use crate::quizmaster::anneal::packed::moves_of;

    #[test]
    fn an_era_ends_after_its_patience_and_leaves_only_its_record() {
        let moves = moves_of(&"normal: W0->W1".parse().unwrap());
        let maze = |length| Solved {
            moves: moves.clone(),
            length,
            reach: 0,
            states: 2,
        };
        let mut eras = Eras::new(Some(maze(1)));
        for (patience, unit) in [1, 1, 2, 1, 1, 2, 4, 1].into_iter().zip(0..) {
            for _ in 0..patience * PATIENCE {
                eras.take_in(unit, &[maze(5)], unit + 1);
                assert_eq!(eras.archive.longest(), 5);
            }
            eras.take_in(unit, &[maze(5)], unit + 1);
            eras.take_in(unit, &[maze(7)], unit + 1);
            assert_eq!((eras.archive.longest(), eras.record), (1, 7));
        }
    }
}
