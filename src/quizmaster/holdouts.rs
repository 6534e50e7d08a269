//! The mazes that a search has left undecided.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::machine::Length;
use crate::maze::Maze;

/// Holdouts are counted without end, but listed only up to this many ports in all, to keep memory flat.
const MAX_PORTS: usize = 1_000_000;
const MAX_LONG_RUNS: usize = 4096;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Holdouts {
    /// Of the mazes of which nothing is known.
    pub(super) unknown_count: u64,
    /// The first of those.
    pub(super) unknown: Vec<Maze>,
    unknown_ports: usize,
    /// The mazes that a hunt gave up on after a run longer than the best, with the bits of that run's steps.
    pub(super) long_runs: BTreeMap<Maze, usize>,
}

impl Holdouts {
    pub(super) fn new(unknown_count: u64, unknown: Vec<Maze>, long_runs: BTreeMap<Maze, usize>) -> Holdouts {
        Holdouts {
            unknown_count,
            unknown_ports: unknown.iter().map(|maze| maze.ports().len()).sum(),
            unknown,
            long_runs,
        }
    }

    pub fn count(&self) -> u64 {
        self.unknown_count + self.long_runs.len() as u64
    }

    /// The longest runs come first.
    pub fn listed(&self) -> Vec<&Maze> {
        let mut runs = Vec::from_iter(&self.long_runs);
        runs.sort_by_key(|&(_, bits)| Reverse(bits));
        runs.into_iter().map(|(maze, _)| maze).chain(&self.unknown).collect()
    }

    pub fn push(&mut self, maze: Maze) {
        self.unknown_count += 1;
        self.list(maze);
    }

    /// Runs that are no longer than `best` are dropped.
    pub(super) fn append(&mut self, later: Holdouts, best: Option<&Length>) {
        self.unknown_count += later.unknown_count;
        later.unknown.into_iter().for_each(|maze| self.list(maze));
        for (maze, bits) in later.long_runs {
            let known = self.long_runs.entry(maze).or_default();
            *known = bits.max(*known);
        }
        let (mut dropped_bits, mut ties_kept) = (best.map_or(0, Length::bits), 0);
        if self.long_runs.len() > MAX_LONG_RUNS {
            let mut bits = Vec::from_iter(self.long_runs.values().copied());
            let (longer, &mut first_dropped, _) = bits.select_nth_unstable_by_key(MAX_LONG_RUNS, |&bits| Reverse(bits));
            if first_dropped > dropped_bits {
                (dropped_bits, ties_kept) = (
                    first_dropped,
                    longer.iter().filter(|&&bits| bits == first_dropped).count(),
                );
            }
        }
        self.long_runs.retain(|_, &mut bits| {
            let is_kept_tie = bits == dropped_bits && ties_kept > 0;
            ties_kept -= usize::from(is_kept_tie);
            bits > dropped_bits || is_kept_tie
        });
    }

    fn list(&mut self, maze: Maze) {
        if self.unknown_ports < MAX_PORTS {
            self.unknown_ports += maze.ports().len();
            self.unknown.push(maze);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_longest_runs_beyond_the_best_are_kept() {
        let maze = |index: usize| format!("W0->E{index}").parse::<Maze>().unwrap();
        let runs = (0..2 * MAX_LONG_RUNS).map(|index| (maze(index), 10 + index / 3));
        let mut holdouts = Holdouts::default();
        holdouts.append(Holdouts::new(0, Vec::new(), runs.collect()), None);
        assert_eq!(holdouts.count(), MAX_LONG_RUNS as u64);
        assert_eq!(holdouts.long_runs.values().min(), Some(&(10 + MAX_LONG_RUNS / 3)));

        let best = Length::from(crate::machine::Natural::ONE << (8 + 2 * MAX_LONG_RUNS / 3));
        holdouts.append(Holdouts::new(1, vec![maze(0)], BTreeMap::new()), Some(&best));
        assert_eq!(holdouts.listed(), [&maze(8190), &maze(8191), &maze(0)]);
    }
}
