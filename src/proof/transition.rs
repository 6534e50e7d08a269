//! The rules of the maze, as the checker takes them.
//!
//! A state is a point (a,b) ≥ 0 of a plane. (x,y,Ei) is the point (x, y−1) of plane i, and (x,y,Ni) is the point
//! (x−1, y) of plane nterm + i. So in the normal block at (a+1, b+1), Wi and Si are at the point (a,b), Ei is at
//! (a+1, b) and Ni at (a, b+1). The start is the origin of plane 0, and the goal that of plane 1.

use super::format::Direction;
use crate::maze::{Block, Port, Side, Terminal};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct State {
    pub plane: usize,
    pub a: i64,
    pub b: i64,
}

pub const START: State = State { plane: 0, a: 0, b: 0 };
pub const GOAL: State = State { plane: 1, a: 0, b: 0 };

impl Direction {
    pub const BOTH: [Direction; 2] = [Direction::Forward, Direction::Backward];

    /// Where a walk in this direction begins.
    pub fn source(self) -> State {
        match self {
            Direction::Forward => START,
            Direction::Backward => GOAL,
        }
    }

    /// What it reaches exactly if there is a path.
    pub fn target(self) -> State {
        match self {
            Direction::Forward => GOAL,
            Direction::Backward => START,
        }
    }

    pub fn orient(self, port: Port) -> Port {
        match self {
            Direction::Forward => port,
            Direction::Backward => Port {
                block: port.block,
                from: port.to,
                to: port.from,
            },
        }
    }
}

/// What a port does to one coordinate: it applies from `least` to `most`, and adds `change`.
#[derive(Clone, Copy)]
pub struct Shift {
    pub least: i64,
    pub most: i64,
    pub change: i64,
}

impl Shift {
    /// `far_side` is where a normal block has this coordinate raised, and `wall` is the block that holds it at 0.
    fn of(port: Port, far_side: Side, wall: Block) -> Shift {
        if port.block == wall {
            return Shift {
                least: 0,
                most: 0,
                change: 0,
            };
        }
        let from = i64::from(port.from.side == far_side);
        let to = i64::from(port.to.side == far_side);
        Shift {
            least: from,
            most: i64::MAX,
            change: to - from,
        }
    }

    pub fn applies_at(self, value: i64) -> bool {
        self.least <= value && value <= self.most
    }
}

/// What a port does to a state.
#[derive(Clone, Copy)]
pub struct Transition {
    pub from: usize,
    pub to: usize,
    pub a: Shift,
    pub b: Shift,
}

impl Transition {
    pub fn of(port: Port, nterm: usize) -> Transition {
        let plane = |end: Terminal| match end.side {
            Side::N | Side::S => nterm + usize::from(end.index),
            _ => usize::from(end.index),
        };
        Transition {
            from: plane(port.from),
            to: plane(port.to),
            a: Shift::of(port, Side::E, Block::Nx),
            b: Shift::of(port, Side::N, Block::Ny),
        }
    }

    /// Where it leads from `state`, if it applies there.
    pub fn apply(&self, state: State) -> Option<State> {
        let applies = state.plane == self.from && self.a.applies_at(state.a) && self.b.applies_at(state.b);
        applies.then_some(State {
            plane: self.to,
            a: state.a + self.a.change,
            b: state.b + self.b.change,
        })
    }
}

/// The transitions of a maze, by the plane that they leave.
#[derive(Default)]
pub struct Transitions(Vec<Vec<Transition>>);

impl Transitions {
    pub fn replace(&mut self, nterm: usize, transitions: impl Iterator<Item = Transition>) {
        self.0.resize_with(2 * nterm, Vec::new);
        self.0.iter_mut().for_each(Vec::clear);
        for transition in transitions {
            self.0[transition.from].push(transition);
        }
    }

    pub fn planes(&self) -> usize {
        self.0.len()
    }

    pub fn leaving(&self, plane: usize) -> &[Transition] {
        &self.0[plane]
    }
}
