//! The arguments by which a maze has no path.

use super::classes::Classes;
use crate::machine::Direction;
use crate::proof::format::Fan;

/// Why there is no path: a set of states holds one end, is closed in that direction, and misses the other end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Certificate {
    pub direction: Direction,
    pub argument: Argument,
}

/// The kind of that set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument {
    Finite {
        states: u64,
    },
    Residues(Classes),
    LinearBounds(Classes),
    Fan(Fan),
    /// All that leaping finds before it runs out of ways, with the number of states at which runs began.
    Leaps {
        runs: u64,
    },
    /// Likewise, where a way ends in a row of so many pours that is run for ever.
    EndlessRepeat {
        pours: usize,
        runs: u64,
    },
}
