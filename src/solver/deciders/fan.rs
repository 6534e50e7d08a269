//! Fans.
//!
//! The states that a maze reaches often fill wedges and rays from the origin. A fan has a cell for each: two points
//! share one if they agree on a and b modulo m, and on every form pa − qb of small coefficients, clamped to ±t. A move
//! leads from a cell to every cell that a step along a and then one along b can reach. Sound because a path of states
//! is then also a path of cells.

use std::slice;
use std::sync::OnceLock;

use super::certificate::Argument;
use super::decider::{Decider, StateSet};
use super::fan_cells::{FanCells, window};
use crate::machine::{GOAL, Move, Moves, Op, Plane, START};
use crate::maze::Side;
use crate::proof::format::Fan;

/// Numbering one point of the window costs about as much as this many planes or moves do there.
const SIZE_OF_SETUP: u64 = 32;

pub struct FanFlood {
    fan: Fan,
    cells: OnceLock<FanCells>,
}

struct Flooded {
    fan: Fan,
    cells: &'static FanCells,
    /// By plane, then cell.
    held: Vec<bool>,
    /// For each plane, the cells that it holds.
    listed: Vec<Vec<u32>>,
}

impl FanFlood {
    pub const fn new(steepest: usize, threshold: usize, modulus: usize) -> FanFlood {
        FanFlood {
            fan: Fan {
                steepest,
                threshold,
                modulus,
            },
            cells: OnceLock::new(),
        }
    }
}

/// The cells in which one counter's operation can land. `axis` is 0 for a and 1 for b.
#[inline]
fn after<'a>(cells: &'a FanCells, cell: &'a u32, axis: usize, op: Op) -> &'a [u32] {
    let up = [Side::E, Side::N][axis];
    match op {
        Op::Up => cells.neighbours(*cell, up),
        Op::Down => cells.neighbours(*cell, up.facing()),
        _ if op.allows((!cells.zero(*cell)[axis]).into()) => slice::from_ref(cell),
        _ => &[],
    }
}

#[inline]
fn landings<'a>(cells: &'a FanCells, cell: &'a u32, step: Move) -> impl Iterator<Item = &'a u32> {
    let along_a = after(cells, cell, 0, step.a).iter();
    along_a.flat_map(move |between| after(cells, between, 1, step.b))
}

impl Flooded {
    fn place(&self, plane: Plane, cell: u32) -> usize {
        plane as usize * self.cells.count() + cell as usize
    }
}

impl Decider for FanFlood {
    fn cost(&self, size: u64) -> u64 {
        window(self.fan).pow(2) as u64 * (size + SIZE_OF_SETUP)
    }

    fn find(&'static self, moves: &Moves) -> Option<Box<dyn StateSet>> {
        let cells = self.cells.get_or_init(|| FanCells::new(self.fan));
        let mut set = Flooded {
            fan: self.fan,
            cells,
            held: vec![false; moves.planes() * cells.count()],
            listed: vec![Vec::new(); moves.planes()],
        };
        let (start, goal) = (set.place(START, 0), set.place(GOAL, 0));
        set.held[start] = true;
        let (mut queue, mut head) = (vec![(START, 0)], 0);
        while let Some(&(plane, cell)) = queue.get(head) {
            head += 1;
            for &step in moves.leaving(plane) {
                landings(cells, &cell, step).for_each(|&next| {
                    let place = set.place(step.to, next);
                    if !std::mem::replace(&mut set.held[place], true) {
                        queue.push((step.to, next));
                    }
                });
            }
            if set.held[goal] {
                return None;
            }
        }
        for (plane, cell) in queue {
            set.listed[plane as usize].push(cell);
        }
        Some(Box::new(set))
    }

    fn fan(&self) -> Option<Fan> {
        Some(self.fan)
    }
}

impl StateSet for Flooded {
    fn argument(&self) -> Argument {
        Argument::Fan(self.fan)
    }

    fn is_closed_under(&self, step: Move) -> bool {
        let stays = |cell| landings(self.cells, cell, step).all(|&next| self.held[self.place(step.to, next)]);
        self.listed[step.from as usize].iter().all(stays)
    }
}
