//! The mazes worth coming back to.
//!
//! Long mazes come in families, and the largest family is rarely the longest. So the archive keeps one
//! maze of each kind, on a shelf for each number of ports and wall ports, and counts how often each kind
//! was picked. A kind that has just turned up is picked until it has had as many turns as its peers.

use rand::Rng;

use super::solved::Solved;
use crate::quizmaster::anneal::packed::{Action, PackedMove};

const SHELVES: usize = 32;
const KINDS_PER_SHELF: usize = 96;
/// How much less often a shelf is picked from if its longest maze is under half the longest of all,
/// and if it is no longer than one with fewer ports.
const LAGGING_ODDS: u32 = 16;
const BLOATED_ODDS: u32 = 2;
/// Lengths that agree in this many leading bits are of one kind.
const LENGTH_BITS: u32 = 7;

/// The numbers of ports, a two-way pair counted as one, and of wall ports.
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
        let count = |test: fn(&&PackedMove) -> bool| solved.moves.iter().filter(test).count();
        let dropped = (solved.length.ilog2() + 1).saturating_sub(LENGTH_BITS);
        let corners = count(|step| step.turns_a_corner());
        let two_way = (solved.moves.iter())
            .filter(|step| step.is_second_of_a_pair(&solved.moves))
            .count();
        Kind {
            niche: (
                solved.moves.len() - two_way,
                count(|step| step.action == Action::IfZero),
            ),
            traits: (
                solved.length >> dropped << dropped,
                corners,
                count(|step| step.action == Action::TakeAndGive),
            ),
        }
    }
}

pub struct Entry {
    kind: Kind,
    pub maze: Solved,
    pub picks: u32,
    /// Until its first pick, a maze is not replaced by one as long.
    pub untried: bool,
}

impl Entry {
    pub fn new(maze: Solved, picks: u32, untried: bool) -> Entry {
        Entry {
            kind: Kind::of(&maze),
            maze,
            picks,
            untried,
        }
    }

    /// Over time, picks are shared in proportion to the fourth power of the length. Only `*` and `/` are used,
    /// which round alike on every processor.
    fn urgency(&self) -> f64 {
        (0..2).fold(self.maze.length as f64, |power, _| power * power) / (f64::from(self.picks) + 1.0)
    }
}

struct Shelf {
    niche: Niche,
    /// Longest first, and never empty.
    entries: Vec<Entry>,
}

impl Shelf {
    fn longest(&self) -> u64 {
        self.entries[0].maze.length
    }
}

/// The lengths that a maze must beat to be the longest of its niche.
#[derive(Clone)]
pub struct Thresholds {
    pub shelved: Vec<(Niche, u64)>,
    pub elsewhere: u64,
}

impl Thresholds {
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
#[derive(Default)]
pub struct Archive(Vec<Shelf>);

impl Archive {
    /// Undoes `shelves`.
    pub fn of_shelves(shelves: impl Iterator<Item = Vec<Entry>>) -> Archive {
        let shelf = |entries: Vec<Entry>| {
            Some(Shelf {
                niche: entries.first()?.kind.niche,
                entries,
            })
        };
        Archive(shelves.filter_map(shelf).collect())
    }

    pub fn shelves(&self) -> impl Iterator<Item = &[Entry]> {
        self.0.iter().map(|shelf| &shelf.entries[..])
    }

    pub fn longest(&self) -> u64 {
        self.0.first().map_or(0, Shelf::longest)
    }

    pub fn thresholds(&self) -> Thresholds {
        let shelved = self.0.iter().map(|shelf| (shelf.niche, shelf.longest())).collect();
        Thresholds {
            shelved,
            elsewhere: self.0.get(SHELVES - 1).map_or(0, Shelf::longest),
        }
    }

    pub fn offer(&mut self, solved: &Solved) {
        let kind @ Kind { niche, .. } = Kind::of(solved);
        let place = self.0.iter().position(|shelf| shelf.niche == niche).unwrap_or_else(|| {
            self.0.push(Shelf {
                niche,
                entries: Vec::new(),
            });
            self.0.len() - 1
        });
        let entries = &mut self.0[place].entries;
        if let Some(same) = entries.iter().position(|entry| entry.kind == kind) {
            let entry = &mut entries[same];
            if entry.maze.length == solved.length && !entry.untried {
                (entry.maze, entry.untried) = (solved.clone(), true);
            }
            if entry.maze.length >= solved.length {
                return;
            }
            entries.remove(same);
        }
        let rank = entries.partition_point(|entry| entry.maze.length >= solved.length);
        if rank < KINDS_PER_SHELF {
            entries.insert(rank, Entry::new(solved.clone(), 0, true));
            entries.truncate(KINDS_PER_SHELF);
        }
        if rank == 0 {
            self.0.sort_by_key(|shelf| std::cmp::Reverse(shelf.longest()));
            self.0.truncate(SHELVES);
        }
    }

    pub fn pick(&mut self, rng: &mut impl Rng) -> Option<Solved> {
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
        Some(entry.maze.clone())
    }
}
