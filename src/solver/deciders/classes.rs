//! Finitely many classes for the endless values of a counter.

use crate::machine::Op;
use crate::proof::format::{CellSet, Direction};

/// A class c below the threshold holds the value c alone. From the threshold up, it holds c, c + modulus,
/// c + 2·modulus and so on. The threshold is at least 1, so all values of a class pass the same tests for zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Classes {
    pub threshold: usize,
    pub modulus: usize,
}

impl Classes {
    pub const fn count(self) -> usize {
        self.threshold + self.modulus
    }

    pub fn is_exact(self, class: usize) -> bool {
        class < self.threshold
    }

    /// A forward set with these classes, as a proof states it.
    pub fn cell_set(self, forms: Vec<[i64; 2]>, cells: Vec<Option<Vec<Option<i64>>>>) -> CellSet {
        CellSet {
            direction: Direction::Forward,
            threshold: self.threshold,
            modulus: self.modulus,
            forms,
            cells,
        }
    }

    /// The classes in which the values of `class` can land.
    pub fn after(self, class: usize, op: Op) -> impl Iterator<Item = usize> + Clone {
        let last = self.count() - 1;
        let (landings, count) = match op {
            _ if !op.allows(class as u64) => ([0, 0], 0),
            Op::Up if class == last => ([self.threshold, 0], 1),
            Op::Up => ([class + 1, 0], 1),
            Op::Down => ([class - 1, last], 1 + usize::from(class == self.threshold)),
            _ => ([class, 0], 1),
        };
        landings.into_iter().take(count)
    }
}
