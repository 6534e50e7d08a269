//! What a unit, a shard or a whole search has found.

use super::list::List;
use super::scope::Scope;
use super::search::Ending;
use crate::machine::Natural;
use crate::maze::Maze;

/// Holdouts are counted without end, but listed only up to this many ports in all, to keep memory flat.
const MAX_HOLDOUT_PORTS: usize = 1_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Champion {
    pub maze: Maze,
    /// Exact on the endless grid.
    pub length: Natural,
    /// The place of its unit in the whole search, shards aside. The lowest wins a tie.
    pub unit: u64,
}

/// The mazes that stayed undecided.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Holdouts {
    count: u64,
    listed: Vec<Maze>,
    listed_ports: usize,
}

impl Holdouts {
    /// `count` holdouts, of which `listed` are the first.
    pub fn new(count: u64, listed: Vec<Maze>) -> Holdouts {
        Holdouts {
            count,
            listed_ports: listed.iter().map(|maze| maze.ports().len()).sum(),
            listed,
        }
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    pub fn listed(&self) -> &[Maze] {
        &self.listed
    }

    pub fn push(&mut self, maze: Maze) {
        self.count += 1;
        self.list(maze);
    }

    fn append(&mut self, later: Holdouts) {
        self.count += later.count;
        later.listed.into_iter().for_each(|maze| self.list(maze));
    }

    fn list(&mut self, maze: Maze) {
        if self.listed_ports < MAX_HOLDOUT_PORTS {
            self.listed_ports += maze.ports().len();
            self.listed.push(maze);
        }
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
    pub fn best_length(&self) -> Option<&Natural> {
        self.best.as_ref().map(|best| &best.length)
    }

    /// Whether a search that has got this far has proved its maximum, or can still do so.
    pub fn may_prove(&self, ending: Ending) -> bool {
        ending != Ending::MaxLen && self.holdouts.count() == 0
    }

    /// Returns whether `later` holds a new best. Among equals the earlier one stays.
    pub fn add(&mut self, later: Findings) -> bool {
        let better = later.best_length() > self.best_length();
        if better {
            self.best = later.best;
        }
        self.mazes += later.mazes;
        self.holdouts.append(later.holdouts);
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
