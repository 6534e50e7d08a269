//! Proofs that a maze has no path.
//!
//! Each decider looks for an invariant: a set of states that holds the start, is closed under the moves and misses
//! the goal. A decider only walks forward; a backward rung of the ladder hands it the machine turned round.
//!
//! Every rung computes a least fixed point. So an invariant found for one maze that is closed under the moves of
//! another promises that the same rung settles the other too, and a search may cache invariants without its results
//! depending on what the cache happens to hold.

mod certificate;
mod classes;
mod decider;
mod fan;
mod fan_cells;
mod finite;
mod linear;
mod residues;
#[cfg(test)]
mod tests;
mod worklist;

use crate::machine::Direction::{self, Backward, Forward};
use crate::machine::{Move, Moves};
pub use crate::proof::format::Fan;
use crate::proof::format::{self, CellSet};
pub use certificate::{Argument, Certificate};
pub use classes::Classes;
use decider::{Decider, StateSet};
use fan::FanFlood;
pub use fan_cells::FanCells;
use finite::Finite;
use linear::LinearBounds;
use residues::Residues;

pub struct Rung(&'static dyn Decider, Direction);

// Each keeps its tables for both of its rungs.
static COARSE_BOUNDS: LinearBounds = LinearBounds::new(1, 1, 1);
static PARITY_BOUNDS: LinearBounds = LinearBounds::new(2, 2, 2);
static STEEP_BOUNDS: LinearBounds = LinearBounds::new(3, 2, 4);
static FINE_BOUNDS: LinearBounds = LinearBounds::new(4, 6, 4);

static FANS: [FanFlood; 14] = [
    FanFlood::new(1, 2, 1),
    FanFlood::new(2, 4, 1),
    FanFlood::new(2, 4, 2),
    FanFlood::new(2, 6, 4),
    FanFlood::new(3, 6, 6),
    FanFlood::new(3, 8, 12),
    FanFlood::new(2, 6, 5),
    FanFlood::new(2, 6, 7),
    FanFlood::new(2, 6, 9),
    FanFlood::new(2, 6, 10),
    FanFlood::new(2, 12, 6),
    FanFlood::new(4, 10, 8),
    FanFlood::new(4, 10, 6),
    FanFlood::new(3, 8, 5),
];

/// Coarse rungs come first: they are cheap, and their invariants hold for many mazes. Residues and fans come before
/// the rest, since a proof need not spell out their sets. They flood a graph of cells, for which one direction will do.
pub static LADDER: &[Rung] = &[
    Rung(&Residues::new(1, 1), Backward),
    Rung(&Residues::new(2, 2), Backward),
    Rung(&FANS[0], Backward),
    Rung(&Residues::new(14, 2), Backward),
    Rung(&Residues::new(10, 6), Backward),
    Rung(&Residues::new(4, 12), Backward),
    Rung(&FANS[1], Backward),
    Rung(&FANS[2], Backward),
    // With those above, every modulus below 16 divides one of these.
    Rung(&Residues::new(6, 10), Backward),
    Rung(&Residues::new(8, 8), Backward),
    Rung(&Residues::new(7, 9), Backward),
    Rung(&Residues::new(2, 14), Backward),
    Rung(&Residues::new(5, 11), Backward),
    Rung(&Residues::new(3, 13), Backward),
    Rung(&Residues::new(1, 15), Backward),
    Rung(&FANS[3], Backward),
    Rung(&FANS[4], Backward),
    Rung(&FANS[5], Backward),
    Rung(&FANS[6], Backward),
    Rung(&FANS[7], Backward),
    Rung(&FANS[8], Backward),
    Rung(&FANS[9], Backward),
    Rung(&FANS[10], Backward),
    Rung(&FANS[11], Backward),
    Rung(&FANS[12], Backward),
    Rung(&FANS[13], Backward),
    Rung(&Finite { max_states: 1 << 11 }, Forward),
    Rung(&Finite { max_states: 1 << 11 }, Backward),
    Rung(&COARSE_BOUNDS, Forward),
    Rung(&COARSE_BOUNDS, Backward),
    Rung(&PARITY_BOUNDS, Forward),
    Rung(&PARITY_BOUNDS, Backward),
    Rung(&STEEP_BOUNDS, Forward),
    Rung(&STEEP_BOUNDS, Backward),
    Rung(&FINE_BOUNDS, Forward),
    Rung(&FINE_BOUNDS, Backward),
];

/// The invariant of the first rung that finds one.
pub fn settle(moves: &Moves) -> Option<Invariant> {
    LADDER.iter().find_map(|rung| rung.attempt(moves))
}

/// The rungs with which the search on ports divides its tree into lanes. Another rung could turn a split into a leaf, and
/// so change which mazes a shard gets. So a new decider goes into `LADDER` alone, and this list never changes.
static FROZEN_LADDER: [Rung; 22] = [
    Rung(&Residues::new(1, 1), Backward),
    Rung(&Residues::new(2, 2), Backward),
    Rung(&Residues::new(14, 2), Backward),
    Rung(&Residues::new(10, 6), Backward),
    Rung(&Residues::new(4, 12), Backward),
    Rung(&Residues::new(6, 10), Backward),
    Rung(&Residues::new(8, 8), Backward),
    Rung(&Residues::new(7, 9), Backward),
    Rung(&Residues::new(2, 14), Backward),
    Rung(&Residues::new(5, 11), Backward),
    Rung(&Residues::new(3, 13), Backward),
    Rung(&Residues::new(1, 15), Backward),
    Rung(&Finite { max_states: 1 << 11 }, Forward),
    Rung(&Finite { max_states: 1 << 11 }, Backward),
    Rung(&COARSE_BOUNDS, Forward),
    Rung(&COARSE_BOUNDS, Backward),
    Rung(&PARITY_BOUNDS, Forward),
    Rung(&PARITY_BOUNDS, Backward),
    Rung(&STEEP_BOUNDS, Forward),
    Rung(&STEEP_BOUNDS, Backward),
    Rung(&FINE_BOUNDS, Forward),
    Rung(&FINE_BOUNDS, Backward),
];

/// Like `settle`, but the same in every release.
pub fn settle_with_frozen_ladder(moves: &Moves) -> Option<Invariant> {
    FROZEN_LADDER.iter().find_map(|rung| rung.attempt(moves))
}

/// The fans of the ladder, residues included, in its order.
pub fn fans() -> Vec<Fan> {
    LADDER.iter().filter_map(|rung| rung.0.fan()).collect()
}

impl Rung {
    pub fn attempt(&self, moves: &Moves) -> Option<Invariant> {
        let Rung(decider, direction) = *self;
        let set = match direction {
            Forward => decider.find(moves),
            Backward => decider.find(&moves.backward()),
        };
        set.map(|set| Invariant { direction, set })
    }

    /// Roughly the bytes that one pass touches. Its tables are no larger.
    pub fn cost(&self, moves: &Moves) -> u64 {
        self.0.cost((moves.planes() + moves.all().len()) as u64)
    }
}

pub struct Invariant {
    direction: Direction,
    set: Box<dyn StateSet>,
}

impl Invariant {
    pub fn certificate(&self) -> Certificate {
        Certificate {
            direction: self.direction,
            argument: self.set.argument(),
        }
    }

    /// Whether the set is still closed with this move added.
    pub fn survives(&self, step: Move) -> bool {
        self.set.is_closed_under(self.direction.orient(step))
    }

    /// The set as a proof states it: there the planes keep their numbers in either direction.
    pub fn cell_set(&self) -> Option<CellSet> {
        let mut set = self.set.cell_set()?;
        if self.direction == Backward {
            let per_plane = (set.threshold + set.modulus).pow(2);
            // The planes of start and goal come first.
            set.cells[..2 * per_plane].rotate_left(per_plane);
            set.direction = format::Direction::Backward;
        }
        Some(set)
    }
}
