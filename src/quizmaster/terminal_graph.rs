//! Mazes with the counters forgotten: which plane leads to which. A path needs a walk in this graph.

use crate::maze::{PortIndex, PortSpace};
use crate::solver::moves::{GOAL, Move, START};

/// A set of planes; a search has at most 128.
type Planes = u128;

pub struct TerminalGraph {
    /// The source and the target of each port.
    ends: Vec<[Planes; 2]>,
}

impl TerminalGraph {
    pub fn new(space: PortSpace) -> TerminalGraph {
        let moves = (0..space.size() as PortIndex).map(|port| Move::in_space(space, port));
        TerminalGraph { ends: moves.map(|step| [1 << step.from, 1 << step.to]).collect() }
    }

    /// The planes that `seed` reaches along the ports (`from` 0) or against them (`from` 1).
    fn closure(&self, ports: &[PortIndex], seed: Planes, from: usize) -> Planes {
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
        let (sources, targets) = self.sources_and_targets(ports);
        sources & !self.closure(ports, 1 << START, 0) == 0 && targets & !self.closure(ports, 1 << GOAL, 1) == 0
    }

    /// How many more ports it takes at least until `uses_all` can hold: one for each dead end, or for
    /// each plane that nothing enters.
    pub fn ports_lacking(&self, ports: &[PortIndex]) -> usize {
        let (sources, targets) = self.sources_and_targets(ports);
        let (left, entered) = (sources | 1 << GOAL, targets | 1 << START);
        (entered & !left).count_ones().max((left & !entered).count_ones()) as usize
    }

    fn sources_and_targets(&self, ports: &[PortIndex]) -> (Planes, Planes) {
        let ends = ports.iter().map(|&port| self.ends[port as usize]);
        ends.fold((0, 0), |(sources, targets), [from, to]| (sources | from, targets | to))
    }
}
