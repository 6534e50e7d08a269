//! A maze's moves as a decider walks them: forward from the start, or backward from the goal.

use crate::solver::moves::{GOAL, Move, Plane, START};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Backward,
}

impl Direction {
    pub fn orient(self, step: Move) -> Move {
        match self {
            Direction::Forward => step,
            Direction::Backward => step.reversed(),
        }
    }

    /// The plane whose origin an invariant must hold, and the plane whose origin it must miss.
    pub fn ends(self) -> (Plane, Plane) {
        match self {
            Direction::Forward => (START, GOAL),
            Direction::Backward => (GOAL, START),
        }
    }
}

pub struct Machine {
    pub source: Plane,
    pub target: Plane,
    moves: Vec<Move>,
    /// Where each plane's moves begin, and one entry more.
    first: Vec<u32>,
}

impl Machine {
    pub fn new(planes: usize, forward: &[Move], direction: Direction) -> Machine {
        let oriented = || forward.iter().map(|&step| direction.orient(step));
        let mut first = vec![0; planes + 1];
        oriented().for_each(|step| first[step.from as usize] += 1);
        for plane in 0..planes {
            first[plane + 1] += first[plane];
        }
        let mut moves = forward.to_vec();
        for step in oriented() {
            first[step.from as usize] -= 1;
            moves[first[step.from as usize] as usize] = step;
        }
        let (source, target) = direction.ends();
        Machine {
            source,
            target,
            moves,
            first,
        }
    }

    pub fn planes(&self) -> usize {
        self.first.len() - 1
    }

    pub fn leaving(&self, plane: Plane) -> &[Move] {
        &self.moves[self.first[plane as usize] as usize..self.first[plane as usize + 1] as usize]
    }
}
