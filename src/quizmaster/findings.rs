//! What a unit, a shard or a whole search has found.

use std::cmp::Reverse;

use super::holdouts::Holdouts;
use super::list::List;
use super::scope::Scope;
use super::search::Ending;
use crate::machine::Length;
use crate::maze::Maze;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Champion {
    pub maze: Maze,
    /// That of the shortest path on the endless grid.
    pub length: Length,
    /// The place of its unit in the whole search, shards aside. The lowest wins a tie.
    pub unit: u64,
}

impl Champion {
    /// Vast lengths that a logarithm cannot tell apart go by fewer ports.
    fn rank(&self) -> (&Length, Reverse<usize>) {
        let ports = self.length.exact().map_or(self.maze.ports().len(), |_| 0);
        (&self.length, Reverse(ports))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Findings {
    /// How many were solved.
    pub mazes: u64,
    pub best: Option<Champion>,
    pub holdouts: Holdouts,
    pub list: List,
}

impl Findings {
    pub fn best_length(&self) -> Option<&Length> {
        self.best.as_ref().map(|best| &best.length)
    }

    /// Whether a search that has got this far has proved its maximum, or can still do so.
    pub fn may_prove(&self, ending: Ending) -> bool {
        ending != Ending::MaxLen && self.holdouts.count() == 0
    }

    /// Returns whether `later` holds a new best. Among equals the earlier one stays.
    pub fn add(&mut self, later: Findings) -> bool {
        let better = later.best.as_ref().map(Champion::rank) > self.best.as_ref().map(Champion::rank);
        if better {
            self.best = later.best;
        }
        self.mazes += later.mazes;
        self.holdouts
            .append(later.holdouts, self.best.as_ref().map(|best| &best.length));
        self.list.append(later.list);
        better
    }

    /// What one search would have found in place of these shards.
    pub fn merged(scope: &Scope, mut shards: Vec<Findings>) -> Findings {
        shards.sort_by_key(|shard| shard.best.as_ref().map(|best| best.unit));
        let mut whole = Findings::default();
        for mut shard in shards {
            if whole.best_length().is_some_and(|length| scope.is_met_by(length)) {
                shard.best = None;
            }
            whole.add(shard);
        }
        whole
    }
}
