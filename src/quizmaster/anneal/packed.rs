//! Three-block moves in three bytes, the form that is easiest to mutate and to run.
//!
//! A move may take one from the counter of its source and may give one to that of its target, or it tests for zero.

use super::planes::{Axis, Plane};
use crate::machine::{Machine, Move, Op};
use crate::maze::{Format, MAX_SEARCH_NTERM, Maze, Port, PortSpace};
use crate::solver::leap::Route;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Action {
    Keep,
    Give,
    Take,
    TakeAndGive,
    /// Only between planes that own the same counter.
    IfZero,
}

impl Action {
    pub const ALL: [Action; 5] = [
        Action::Keep,
        Action::Give,
        Action::Take,
        Action::TakeAndGive,
        Action::IfZero,
    ];

    pub fn new(takes: bool, gives: bool) -> Action {
        Action::ALL[2 * usize::from(takes) + usize::from(gives)]
    }

    pub fn takes(self) -> bool {
        matches!(self, Action::Take | Action::TakeAndGive)
    }

    pub fn gives(self) -> bool {
        matches!(self, Action::Give | Action::TakeAndGive)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PackedMove {
    pub from: Plane,
    pub to: Plane,
    pub action: Action,
}

impl PackedMove {
    pub fn turns_a_corner(self) -> bool {
        Axis::of(self.from) != Axis::of(self.to)
    }

    /// True for just one move of each two-way pair among `moves`.
    pub fn is_second_of_a_pair(self, moves: &[PackedMove]) -> bool {
        self.reversed() < self && moves.contains(&self.reversed())
    }

    pub fn reversed(self) -> PackedMove {
        let action = match self.action {
            Action::Give => Action::Take,
            Action::Take => Action::Give,
            symmetric => symmetric,
        };
        PackedMove {
            from: self.to,
            to: self.from,
            action,
        }
    }

    pub fn of(port: Port) -> PackedMove {
        let space = PortSpace::new(MAX_SEARCH_NTERM);
        let Move { from, to, a, b } = Move::in_space(space, space.index(port));
        let (from, to) = (from as Plane, to as Plane);
        let op = |plane| [a, b][Axis::of(plane) as usize];
        let action = match (op(from), op(to)) {
            (Op::IfZero, _) => Action::IfZero,
            (Op::IfPositive, _) => Action::TakeAndGive,
            (source, target) => Action::new(source == Op::Down, target == Op::Up),
        };
        PackedMove { from, to, action }
    }

    pub fn unpacked(self) -> Move {
        let [a, b] = [Axis::A, Axis::B].map(|counter| {
            let [source, target] = [self.from, self.to].map(|plane| Axis::of(plane) == counter);
            match (source && self.action.takes(), target && self.action.gives()) {
                _ if source && self.action == Action::IfZero => Op::IfZero,
                (true, true) => Op::IfPositive,
                (true, false) => Op::Down,
                (false, true) => Op::Up,
                (false, false) => Op::Keep,
            }
        });
        Move {
            from: self.from.into(),
            to: self.to.into(),
            a,
            b,
        }
    }
}

/// In order. The maze must be three-block and fit a search.
pub fn moves_of(maze: &Maze) -> Vec<PackedMove> {
    let mut moves: Vec<PackedMove> = maze.ports().iter().map(|&port| PackedMove::of(port)).collect();
    moves.sort_unstable();
    moves
}

/// The moves that a route takes.
pub fn moves_on(route: &Route, machine: &Machine) -> Vec<PackedMove> {
    let ports = route.places().filter_map(|place| machine.port(place as usize));
    moves_of(&Maze::new(Format::ThreeBlock, ports))
}

pub fn maze_of(moves: &[PackedMove]) -> Maze {
    let port = |step: &PackedMove| step.unpacked().port_in_space(PortSpace::new(MAX_SEARCH_NTERM));
    let ports = moves
        .iter()
        .map(|step| port(step).expect("no test for zero turns a corner"));
    Maze::new(Format::ThreeBlock, ports)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packed_moves_and_ports_are_the_same_thing() {
        let space = PortSpace::new(MAX_SEARCH_NTERM);
        let maze = space.maze(space.candidates());
        assert_eq!(maze_of(&moves_of(&maze)), maze);
    }
}
