//! Following the alternating paths of Lemma 6 through cells. The point (a,b) stands for the normal block at (a+1, b+1),
//! with the `nx` block beside it if a = 0, and the `ny` block below it if b = 0.

use super::relation::{FIRST_OF_NX, FIRST_OF_NY, MAX_NTERM, Relation, Terminals, first_of, members};
use crate::maze::Side;
use crate::proof::fan::{Cells, ORIGIN};
use crate::proof::format::Direction;
use crate::proof::transition::State;

/// The start and the goal each lie between the first normal block and its `nx` block.
fn terminals_at(end: State) -> Terminals {
    1 << (first_of(Side::W) + end.plane) | 1 << (FIRST_OF_NX + end.plane)
}

/// Takes the group of terminals that begins at `from`, and renumbers it as the one that begins at `to`.
fn across(terminals: Terminals, from: usize, to: usize) -> Terminals {
    (terminals >> from & ((1 << MAX_NTERM) - 1)) << to
}

#[derive(Default)]
pub struct Flood {
    /// For each cell, the terminals by which its blocks are entered.
    pub entered: Vec<Terminals>,
    pending: Vec<(usize, Terminals)>,
}

impl Flood {
    /// Floods from one end, through the cells that are `open`. Returns whether that reaches the other end.
    pub fn run(&mut self, cells: &Cells, open: impl Fn(usize) -> bool, links: &Relation, direction: Direction) -> bool {
        let links = match direction {
            Direction::Forward => *links,
            Direction::Backward => links.turned_round(),
        };
        self.entered.clear();
        self.entered.resize(cells.0.len(), 0);
        self.enter(ORIGIN, terminals_at(direction.source()));
        while let Some((number, entries)) = self.pending.pop() {
            let cell = &cells.0[number];
            let exits = members(entries).fold(0, |exits, entry| exits | links.0[entry]);
            for side in Side::OUTER {
                let facing = across(exits, first_of(side), first_of(side.facing()));
                if facing != 0 {
                    for &neighbour in cell.neighbours(side).iter().filter(|&&neighbour| open(neighbour)) {
                        self.enter(neighbour, facing);
                    }
                }
            }
            let walls = [
                (cell.a_is_zero, first_of(Side::W), FIRST_OF_NX),
                (cell.b_is_zero, first_of(Side::S), FIRST_OF_NY),
            ];
            for (is_at_wall, inner, outer) in walls {
                if is_at_wall {
                    self.enter(number, across(exits, inner, outer) | across(exits, outer, inner));
                }
            }
        }
        self.entered[ORIGIN] & terminals_at(direction.target()) != 0
    }

    fn enter(&mut self, cell: usize, terminals: Terminals) {
        let new = terminals & !self.entered[cell];
        if new != 0 {
            self.entered[cell] |= new;
            self.pending.push((cell, new));
        }
    }
}
