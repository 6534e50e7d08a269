//! Residues.
//!
//! Replace each counter by its class (see `Classes`), which leaves finitely many cells (plane, class, class). A move
//! leads from a cell to every cell in which one of its states can land. Sound because a path of states is then
//! also a path of cells: if no path of cells reaches the goal's cell, no path of states reaches the goal.

use super::certificate::Argument;
use super::classes::Classes;
use super::decider::{Decider, StateSet};
use super::worklist::Worklist;
use crate::machine::{GOAL, Move, Moves, Op, Plane, START};
use crate::proof::format::Fan;

const MAX_CLASSES: usize = 16;

/// The cells of one plane: a row for each class of b, in it a bit for each class of a.
type Board = [u16; MAX_CLASSES];

pub struct Residues(Classes);

struct Boards {
    classes: Classes,
    boards: Vec<Board>,
}

/// `Classes::after` for both counters and a whole board at once.
fn image(board: &Board, step: Move, classes: Classes) -> Board {
    let (threshold, last) = (classes.threshold, classes.count() - 1);
    let mut moved = *board;
    match step.a {
        Op::Keep => {}
        Op::IfZero => moved.iter_mut().for_each(|row| *row &= 1),
        Op::IfPositive => moved.iter_mut().for_each(|row| *row &= !1),
        Op::Up => moved
            .iter_mut()
            .for_each(|row| *row = (*row & !(1 << last)) << 1 | (*row >> last) << threshold),
        Op::Down => moved
            .iter_mut()
            .for_each(|row| *row = *row >> 1 | (*row >> threshold & 1) << last),
    }
    let mut rows = [0; MAX_CLASSES];
    match step.b {
        Op::Keep => rows = moved,
        Op::IfZero => rows[0] = moved[0],
        Op::IfPositive => rows[1..].copy_from_slice(&moved[1..]),
        Op::Up => {
            rows[1..].copy_from_slice(&moved[..MAX_CLASSES - 1]);
            if let Some(beyond) = rows.get_mut(last + 1) {
                *beyond = 0;
            }
            rows[threshold] |= moved[last];
        }
        Op::Down => {
            rows[..MAX_CLASSES - 1].copy_from_slice(&moved[1..]);
            rows[last] = moved[threshold];
        }
    }
    rows
}

fn union(one: &Board, other: &Board) -> Board {
    let mut rows = *one;
    rows.iter_mut().zip(other).for_each(|(row, other)| *row |= other);
    rows
}

impl Residues {
    pub const fn new(threshold: usize, modulus: usize) -> Residues {
        assert!(threshold + modulus <= MAX_CLASSES);
        Residues(Classes { threshold, modulus })
    }
}

impl Decider for Residues {
    fn cost(&self, size: u64) -> u64 {
        48 * size
    }

    fn find(&self, moves: &Moves) -> Option<Box<dyn StateSet>> {
        let classes = self.0;
        let mut boards = vec![[0; MAX_CLASSES]; moves.planes()];
        boards[START as usize][0] = 1;
        let mut grown = Worklist::new(moves.planes(), START as usize);
        while let Some(plane) = grown.pop() {
            for &step in moves.leaving(plane as Plane) {
                let to = step.to as usize;
                let joined = union(&boards[to], &image(&boards[plane], step, classes));
                if joined != boards[to] {
                    boards[to] = joined;
                    grown.push(to);
                }
            }
            if boards[GOAL as usize][0] & 1 != 0 {
                return None;
            }
        }
        Some(Box::new(Boards { classes, boards }))
    }

    fn fan(&self) -> Option<Fan> {
        Some(Fan {
            steepest: 0,
            threshold: self.0.threshold,
            modulus: self.0.modulus,
        })
    }
}

impl StateSet for Boards {
    fn argument(&self) -> Argument {
        Argument::Residues(self.classes)
    }

    fn is_closed_under(&self, step: Move) -> bool {
        let to = &self.boards[step.to as usize];
        union(to, &image(&self.boards[step.from as usize], step, self.classes)) == *to
    }
}

#[cfg(test)]
mod tests {
    use std::array;

    use super::*;

    const OPS: [Op; 5] = [Op::Keep, Op::IfZero, Op::IfPositive, Op::Up, Op::Down];

    #[test]
    fn a_board_moves_as_its_values_do() {
        for (threshold, modulus) in [(1, 1), (2, 2), (3, 5), (15, 1), (14, 2), (4, 12), (1, 15)] {
            let classes = Classes { threshold, modulus };
            let class = |value: usize| {
                if value < threshold {
                    value
                } else {
                    threshold + (value - threshold) % modulus
                }
            };
            let landings = |from: usize, op: Op| {
                let values = (0..40).filter(|&value| class(value) == from && op.allows(value as u64));
                let bits = values.fold(0u16, |bits, value| {
                    bits | 1 << class((value as i64 + op.delta()) as usize)
                });
                assert_eq!(
                    classes.after(from, op).fold(0, |bits, landing| bits | 1 << landing),
                    bits
                );
                bits
            };
            for cell in 0..classes.count().pow(2) {
                let (a, b) = (cell / classes.count(), cell % classes.count());
                let board = array::from_fn(|row| u16::from(row == b) << a);
                for step in OPS.into_iter().flat_map(|a| OPS.map(|b| Move { from: 0, to: 0, a, b })) {
                    let (columns, rows) = (landings(a, step.a), landings(b, step.b));
                    assert_eq!(
                        image(&board, step, classes),
                        array::from_fn(|row| columns * (rows >> row & 1))
                    );
                }
            }
        }
    }
}
