//! The mazes worth coming back to.
//!
//! Long mazes come in families, and the largest family is rarely the longest. So the archive keeps one
//! maze of each kind, on a shelf for each number of ports and wall ports, and counts how often each kind
//! was picked. A kind that has just turned up is picked until it has had as many turns as its peers.

use rand::Rng;
use serde::{Deserialize, Serialize};

use super::rule::{Action, Rule, counter, maze_of, rules_of};
use super::window::Solved;
use crate::maze::Maze;

const SHELVES: usize = 32;
const KINDS_PER_SHELF: usize = 96;
/// How much less often a shelf is picked from if its longest maze is under half the longest of all,
/// and if it is no longer than one with fewer ports.
const LAGGING_ODDS: u32 = 16;
const BLOATED_ODDS: u32 = 2;
/// Lengths that agree in this many leading bits are of one kind.
const LENGTH_BITS: u32 = 7;

/// A `Solved` as it is stored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Elite {
    pub maze: Maze,
    pub length: u64,
    pub reach: u64,
    pub states: u64,
}

impl Elite {
    pub fn of(solved: &Solved) -> Elite {
        Elite {
            maze: maze_of(&solved.rules),
            length: solved.length,
            reach: solved.reach,
            states: solved.states,
        }
    }

    pub fn solved(&self) -> Solved {
        Solved {
            rules: rules_of(&self.maze),
            length: self.length,
            reach: self.reach,
            states: self.states,
        }
    }
}

/// The numbers of ports and of wall ports.
pub type Niche = (usize, usize);

/// The rounded length, the number of ports that turn a corner, and the number that both take and give.
type Traits = (u64, usize, usize);

/// What tells mazes apart in the archive. Renumbering a maze does not change it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Kind {
    pub niche: Niche,
    traits: Traits,
}

impl Kind {
    pub fn of(solved: &Solved) -> Kind {
        let count = |test: fn(&&Rule) -> bool| solved.rules.iter().filter(test).count();
        let dropped = (solved.length.ilog2() + 1).saturating_sub(LENGTH_BITS);
        let corners = count(|rule| counter(rule.from) != counter(rule.to));
        Kind {
            niche: (solved.rules.len(), count(|rule| rule.action == Action::IfZero)),
            traits: (
                solved.length >> dropped << dropped,
                corners,
                count(|rule| rule.action == Action::Pass),
            ),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Entry {
    traits: Traits,
    elite: Elite,
    picks: u32,
    /// Until its first pick, a maze is not replaced by one as long.
    untried: bool,
}

impl Entry {
    /// Over time, picks are shared in proportion to the eighth power of the length. Only `*` and `/` are used,
    /// which round alike on every processor.
    fn urgency(&self) -> f64 {
        (0..3).fold(self.elite.length as f64, |power, _| power * power) / (f64::from(self.picks) + 1.0)
    }
}

#[derive(Serialize, Deserialize)]
struct Shelf {
    niche: Niche,
    /// Longest first, and never empty.
    entries: Vec<Entry>,
}

impl Shelf {
    fn longest(&self) -> u64 {
        self.entries[0].elite.length
    }
}

/// The lengths that a maze must beat to be the longest of its niche.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bars {
    shelved: Vec<(Niche, u64)>,
    elsewhere: u64,
}

impl Bars {
    pub fn of(&self, niche: Niche) -> u64 {
        self.shelved
            .iter()
            .find(|(shelved, _)| *shelved == niche)
            .map_or(self.elsewhere, |&(_, length)| length)
    }

    pub fn raise(&mut self, niche: Niche, length: u64) {
        self.shelved.retain(|(shelved, _)| *shelved != niche);
        self.shelved.push((niche, length));
    }
}

/// Shelves are in order of their longest maze, longest first.
#[derive(Default, Serialize, Deserialize)]
pub struct Archive(Vec<Shelf>);

impl Archive {
    pub fn longest(&self) -> u64 {
        self.0.first().map_or(0, Shelf::longest)
    }

    pub fn bars(&self) -> Bars {
        let shelved = self.0.iter().map(|shelf| (shelf.niche, shelf.longest())).collect();
        Bars {
            shelved,
            elsewhere: self.0.get(SHELVES - 1).map_or(0, Shelf::longest),
        }
    }

    pub fn offer(&mut self, solved: &Solved) {
        let Kind { niche, traits } = Kind::of(solved);
        let place = self.0.iter().position(|shelf| shelf.niche == niche).unwrap_or_else(|| {
            self.0.push(Shelf {
                niche,
                entries: Vec::new(),
            });
            self.0.len() - 1
        });
        let entries = &mut self.0[place].entries;
        if let Some(same) = entries.iter().position(|entry| entry.traits == traits) {
            let entry = &mut entries[same];
            if entry.elite.length == solved.length && !entry.untried {
                (entry.elite, entry.untried) = (Elite::of(solved), true);
            }
            if entry.elite.length >= solved.length {
                return;
            }
            entries.remove(same);
        }
        let rank = entries.partition_point(|entry| entry.elite.length >= solved.length);
        if rank < KINDS_PER_SHELF {
            entries.insert(
                rank,
                Entry {
                    traits,
                    elite: Elite::of(solved),
                    picks: 0,
                    untried: true,
                },
            );
            entries.truncate(KINDS_PER_SHELF);
        }
        if rank == 0 {
            self.0.sort_by_key(|shelf| std::cmp::Reverse(shelf.longest()));
            self.0.truncate(SHELVES);
        }
    }

    pub fn pick(&mut self, rng: &mut impl Rng) -> Option<Elite> {
        let longest = self.longest();
        let place = loop {
            let place = rng.random_range(0..self.0.len().max(1) as u32) as usize;
            let shelf = self.0.get(place)?;
            let lags = 2 * shelf.longest() < longest;
            let (ports, walls) = shelf.niche;
            let bloated = self.0[..place]
                .iter()
                .any(|longer| longer.niche.0 < ports && longer.niche.1 == walls);
            let odds = if lags {
                LAGGING_ODDS
            } else if bloated {
                BLOATED_ODDS
            } else {
                1
            };
            if rng.random_ratio(1, odds) {
                break place;
            }
        };
        let entries = self.0[place].entries.iter_mut().map(|entry| (entry.urgency(), entry));
        let (_, entry) = entries.max_by(|(one, _), (other, _)| one.total_cmp(other))?;
        (entry.picks, entry.untried) = (entry.picks.saturating_add(1), false);
        Some(entry.elite.clone())
    }
}
