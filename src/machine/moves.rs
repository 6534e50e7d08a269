//! Planes, and the moves between them.

use std::ops::Range;

pub type Plane = u32;
pub const START: Plane = 0;
pub const GOAL: Plane = 1;

/// What a move asks of one counter and does to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Op {
    Keep,
    IfZero,
    IfPositive,
    Up,
    Down,
}

impl Op {
    #[inline]
    pub fn allows(self, counter: u64) -> bool {
        match self {
            Op::Keep | Op::Up => true,
            Op::IfZero => counter == 0,
            Op::IfPositive | Op::Down => counter > 0,
        }
    }

    #[inline]
    pub fn delta(self) -> i64 {
        i64::from(self == Op::Up) - i64::from(self == Op::Down)
    }

    pub fn reversed(self) -> Op {
        match self {
            Op::Up => Op::Down,
            Op::Down => Op::Up,
            test => test,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    pub from: Plane,
    pub to: Plane,
    pub a: Op,
    pub b: Op,
}

impl Move {
    pub fn reversed(self) -> Move {
        Move {
            from: self.to,
            to: self.from,
            a: self.a.reversed(),
            b: self.b.reversed(),
        }
    }
}

/// A backward walk is a forward one in another machine: every move reversed, and the planes of start and goal swapped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Backward,
}

impl Direction {
    /// What the plane is called in this direction. Applied twice, it changes nothing.
    pub fn plane(self, plane: Plane) -> Plane {
        match (self, plane) {
            (Direction::Backward, START) => GOAL,
            (Direction::Backward, GOAL) => START,
            _ => plane,
        }
    }

    /// What the move is in this direction. Applied twice, it changes nothing.
    pub fn orient(self, step: Move) -> Move {
        let renamed = Move {
            from: self.plane(step.from),
            to: self.plane(step.to),
            ..step
        };
        match self {
            Direction::Forward => renamed,
            Direction::Backward => renamed.reversed(),
        }
    }
}

/// Moves by source plane, and within a plane in the order that breaks ties. A move's *place* is its index in `all`.
#[derive(Clone, Debug)]
pub struct Moves {
    moves: Vec<Move>,
    /// Where each plane's moves begin, and one entry more.
    first: Vec<u32>,
}

impl Moves {
    /// The moves that leave one plane keep their order.
    pub fn new(planes: usize, moves: impl Iterator<Item = Move> + Clone) -> Moves {
        let mut first = vec![0; planes + 2];
        moves.clone().for_each(|step| first[step.from as usize + 2] += 1);
        for plane in 2..first.len() {
            first[plane] += first[plane - 1];
        }
        let mut sorted: Vec<Move> = moves.clone().collect();
        for step in moves {
            let next = &mut first[step.from as usize + 1];
            sorted[*next as usize] = step;
            *next += 1;
        }
        first.pop();
        Moves { moves: sorted, first }
    }

    /// The same machine walked from the goal.
    pub fn backward(&self) -> Moves {
        let turned = self.moves.iter().map(|&step| Direction::Backward.orient(step));
        Moves::new(self.planes(), turned)
    }

    pub fn planes(&self) -> usize {
        self.first.len() - 1
    }

    #[inline]
    pub fn all(&self) -> &[Move] {
        &self.moves
    }

    /// The places of the moves that leave `plane`.
    #[inline]
    pub fn places(&self, plane: Plane) -> Range<usize> {
        self.first[plane as usize] as usize..self.first[plane as usize + 1] as usize
    }

    #[inline]
    pub fn leaving(&self, plane: Plane) -> &[Move] {
        &self.moves[self.places(plane)]
    }
}
