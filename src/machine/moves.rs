//! Planes, and the moves between them.

use std::ops::Range;

use super::Grouped;

pub type Plane = u32;
pub const START: Plane = 0;
pub const GOAL: Plane = 1;

/// A move only asks whether a counter is zero, so a plane has four *zones*. Here is a point of each.
pub const ZONES: [(u64, u64); 4] = [(0, 0), (0, 1), (1, 0), (1, 1)];

#[inline(always)]
pub fn zone(a: u64, b: u64) -> usize {
    2 * usize::from(a != 0) + usize::from(b != 0)
}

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

    /// The counter afterwards, if it is allowed.
    pub fn apply(self, counter: u64) -> Option<u64> {
        self.allows(counter).then(|| counter.wrapping_add_signed(self.delta()))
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
    pub fn ops(self) -> [Op; 2] {
        [self.a, self.b]
    }

    /// What it adds to a and to b.
    pub fn motion(self) -> [i64; 2] {
        self.ops().map(Op::delta)
    }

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
pub struct Moves(Grouped<Move>);

impl Moves {
    /// The moves that leave one plane keep their order.
    pub fn new(planes: usize, moves: impl Iterator<Item = Move> + Clone) -> Moves {
        Moves(Grouped::new(planes, moves.map(|step| (step.from as usize, step))))
    }

    /// The same machine walked from the goal.
    pub fn backward(&self) -> Moves {
        let turned = self.all().iter().map(|&step| Direction::Backward.orient(step));
        Moves::new(self.planes(), turned)
    }

    pub fn planes(&self) -> usize {
        self.0.groups()
    }

    #[inline]
    pub fn all(&self) -> &[Move] {
        self.0.all()
    }

    /// What the moves at these places add up to.
    pub fn motion(&self, places: &[u32]) -> [i64; 2] {
        let motions = places.iter().map(|&place| self.all()[place as usize].motion());
        motions.fold([0, 0], |[a, b], [da, db]| [a + da, b + db])
    }

    /// The places of the moves that leave `plane`.
    #[inline]
    pub fn places(&self, plane: Plane) -> Range<usize> {
        self.0.range(plane as usize)
    }

    #[inline]
    pub fn leaving(&self, plane: Plane) -> &[Move] {
        self.0.group(plane as usize)
    }
}
