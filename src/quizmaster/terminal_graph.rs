//! Mazes with the counters forgotten: which plane leads to which. A path needs a walk in this graph.

use crate::machine::{GOAL, Move, START};
use crate::maze::{PortIndex, PortSpace};

/// A set of planes; a search has at most 128.
type PlaneSet = u128;

pub struct TerminalGraph {
    /// The source and the target of each port.
    ends: Vec<[PlaneSet; 2]>,
}

/// What some ports leave undone if a path is to use them all: it must leave each of their planes
/// but the goal's for another, and enter each but the start's from another.
#[derive(Clone, Copy)]
pub struct LooseEnds {
    touched: PlaneSet,
    left: PlaneSet,
    entered: PlaneSet,
}

impl LooseEnds {
    /// Whether `ports` more might do. Each ties up at most one loose end of either kind.
    #[inline]
    pub fn lack_at_most(self, ports: usize) -> bool {
        let (mut dead_ends, mut unentered) = (self.touched & !self.left, self.touched & !self.entered);
        for _ in 0..ports.min(PlaneSet::BITS as usize) {
            dead_ends &= dead_ends.wrapping_sub(1);
            unentered &= unentered.wrapping_sub(1);
        }
        dead_ends | unentered == 0
    }
}

impl TerminalGraph {
    pub fn new(space: PortSpace) -> TerminalGraph {
        let moves = (0..space.size() as PortIndex).map(|port| Move::in_space(space, port));
        TerminalGraph {
            ends: moves.map(|step| [1 << step.from, 1 << step.to]).collect(),
        }
    }

    /// The planes that `seed` reaches along the ports (`from` 0) or against them (`from` 1).
    fn closure(&self, ports: &[PortIndex], seed: PlaneSet, from: usize) -> PlaneSet {
        let mut reached = seed;
        loop {
            let before = reached;
            for &port in ports {
                let ends = &self.ends[port as usize];
                reached |= if reached & ends[from] != 0 { ends[1 - from] } else { 0 };
            }
            if reached == before {
                return reached;
            }
        }
    }

    pub fn connects(&self, ports: &[PortIndex]) -> bool {
        self.closure(ports, 1 << START, 0) & 1 << GOAL != 0
    }

    /// Whether every port lies on some walk from the start to the goal.
    pub fn uses_all(&self, ports: &[PortIndex]) -> bool {
        let touched = self.loose_ends(ports.iter().copied()).touched;
        touched == self.closure(ports, 1 << START, 0) && touched == self.closure(ports, 1 << GOAL, 1)
    }

    #[inline]
    pub fn loose_ends(&self, ports: impl Iterator<Item = PortIndex>) -> LooseEnds {
        let none = LooseEnds {
            touched: 1 << START | 1 << GOAL,
            left: 1 << GOAL,
            entered: 1 << START,
        };
        ports.fold(none, |loose, port| self.with(loose, port))
    }

    #[inline]
    pub fn with(&self, LooseEnds { touched, left, entered }: LooseEnds, port: PortIndex) -> LooseEnds {
        let [from, to] = self.ends[port as usize];
        LooseEnds {
            touched: touched | from | to,
            left: left | from & !to,
            entered: entered | to & !from,
        }
    }
}
