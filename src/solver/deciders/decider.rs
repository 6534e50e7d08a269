//! What a decider is, and what it finds.

use super::certificate::Argument;
use crate::machine::{Move, Moves};
use crate::proof::format::{CellSet, Fan};

pub trait Decider: Sync {
    /// Roughly the bytes that one pass touches, given the number of planes and moves. Its tables are no larger.
    fn cost(&self, size: u64) -> u64;

    /// The least set of its kind that holds the start and is closed under the moves, if that misses the goal.
    fn find(&'static self, moves: &Moves) -> Option<Box<dyn StateSet>>;

    /// The fan whose backward flood finds the same set, if there is one.
    fn fan(&self) -> Option<Fan> {
        None
    }
}

pub trait StateSet {
    fn argument(&self) -> Argument;

    fn is_closed_under(&self, step: Move) -> bool;

    /// The set as a proof states it, if the checker cannot find it by a flood or a walk.
    fn cell_set(&self) -> Option<CellSet> {
        None
    }
}
