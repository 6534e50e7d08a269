//! Sets of links, or of ports, as a relation between terminals.

use std::iter;

use crate::maze::{Block, Port, Side, Terminal};

pub const MAX_NTERM: usize = 3;

/// The terminals of all three types of block are numbered together, in groups of `MAX_NTERM`: the four sides of
/// `normal`, then `nx`, then `ny`.
pub const TERMINALS: usize = 6 * MAX_NTERM;
pub const FIRST_OF_NX: usize = 4 * MAX_NTERM;
pub const FIRST_OF_NY: usize = 5 * MAX_NTERM;

pub const fn first_of(side: Side) -> usize {
    side as usize * MAX_NTERM
}

/// A bit for each terminal.
pub type Terminals = u32;

pub fn members(mut set: Terminals) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}

pub fn number(block: Block, terminal: Terminal) -> usize {
    let first = match block {
        Block::Nx => FIRST_OF_NX,
        Block::Ny => FIRST_OF_NY,
        _ => first_of(terminal.side),
    };
    first + usize::from(terminal.index)
}

fn ends(port: Port) -> (usize, usize) {
    (number(port.block, port.from), number(port.block, port.to))
}

/// For each terminal, the others to which it leads. None leads to itself.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Relation(pub [Terminals; TERMINALS]);

impl Relation {
    pub fn contains(&self, port: Port) -> bool {
        let (from, to) = ends(port);
        self.0[from] >> to & 1 == 1
    }

    pub fn insert(&mut self, port: Port) {
        let (from, to) = ends(port);
        self.0[from] |= 1 << to;
    }

    pub fn without(mut self, other: &Relation) -> Relation {
        for from in 0..TERMINALS {
            self.0[from] &= !other.0[from];
        }
        self
    }

    pub fn is_within(&self, other: &Relation) -> bool {
        self.without(other) == Relation::default()
    }

    pub fn turned_round(&self) -> Relation {
        let mut turned = Relation::default();
        for to in 0..TERMINALS {
            for from in 0..TERMINALS {
                turned.0[from] |= (self.0[to] >> from & 1) << to;
            }
        }
        turned
    }

    /// All pairs of different terminals that a chain of its pairs joins.
    pub fn closure(mut self) -> Relation {
        for middle in 0..TERMINALS {
            let onward = self.0[middle];
            for targets in &mut self.0 {
                if *targets >> middle & 1 == 1 {
                    *targets |= onward;
                }
            }
        }
        for from in 0..TERMINALS {
            self.0[from] &= !(1 << from);
        }
        self
    }

    /// Adds the link, and joins all that lead to it with all that it leads to. A closed relation stays closed.
    pub fn insert_and_close(&mut self, link: Port) {
        let (from, to) = ends(link);
        let onward = self.reach(to);
        for before in 0..TERMINALS {
            if self.reach(before) & 1 << from != 0 {
                self.0[before] |= onward & !(1 << before);
            }
        }
    }

    /// The terminal itself, and those to which it leads. Of the forced links, these are the v with u ≤ v.
    fn reach(&self, u: usize) -> Terminals {
        self.0[u] | 1 << u
    }

    /// Lemma 7: keeps x⇒y only if it had u⇒v for all u ≠ v with u ≤ x and y ≤ v. For example, if W0⇒N0 is forced and
    /// W0⇒E1 is not allowed, then N0⇒E1 goes.
    pub fn narrow(&mut self, forced: &Relation) {
        // For each x, the v that some u ≤ x may not reach.
        let mut barred: [Terminals; TERMINALS] = [0; TERMINALS];
        for u in 0..TERMINALS {
            for (x, barred) in barred.iter_mut().enumerate() {
                if forced.reach(u) & 1 << x != 0 {
                    *barred |= !self.reach(u);
                }
            }
        }
        // x⇒y goes if one of those has y ≤ v.
        for y in 0..TERMINALS {
            for (targets, barred) in self.0.iter_mut().zip(barred) {
                if forced.reach(y) & barred != 0 {
                    *targets &= !(1 << y);
                }
            }
        }
    }
}
