//! The tree of a search on ports: its root, and the limits and tables that hold at every node.

use super::node::PortNode;
use crate::machine::Machine;
use crate::maze::{PortSet, Side};
use crate::quizmaster::judge::SharedMasks;
use crate::quizmaster::scope::Scope;
use crate::quizmaster::symmetry::Symmetries;
use crate::quizmaster::terminal_graph::TerminalGraph;

pub struct Tree {
    pub scope: Scope,
    pub port_limit: Option<usize>,
    /// Mazes of this length or more are listed.
    pub min_len: Option<u64>,
    pub symmetries: Symmetries,
    pub masks: SharedMasks,
    graph: TerminalGraph,
}

impl Tree {
    pub fn new(scope: Scope, min_len: Option<u64>) -> Tree {
        Tree {
            port_limit: scope.port_limit(),
            min_len,
            symmetries: Symmetries::new(scope.space()),
            masks: SharedMasks::default(),
            graph: TerminalGraph::new(scope.space()),
            scope,
        }
    }

    pub fn machine(&self, node: &PortNode) -> Machine {
        Machine::in_space(self.scope.space(), node.allowed.iter())
    }

    pub fn admits(&self, maze: &PortSet) -> bool {
        self.port_limit.is_none_or(|limit| maze.count() <= limit)
    }

    /// The greatest length that is of no interest, beside this best one.
    pub fn too_short(&self, best: u64) -> u64 {
        self.min_len.map_or(best, |min_len| best.min(min_len - 1))
    }

    pub fn root(&self) -> PortNode {
        let space = self.scope.space();
        // Where ports are free, E→E with its `nx` twin does the work of W→W, and likewise for S→S.
        // A list counts those as different mazes.
        let needed = |&port: &_| {
            let sides = (space.port(port).from.side, space.port(port).to.side);
            self.port_limit.is_some()
                || self.min_len.is_some()
                || !matches!(sides, (Side::W, Side::W) | (Side::S, Side::S))
        };
        let allowed = PortSet::of(space, space.candidates().filter(needed));
        let mut root = PortNode {
            allowed,
            forced: PortSet::of(space, []),
            symmetries: self.symmetries.all(),
        };
        self.drop_loose_ends(&mut root, &mut PortSet::of(space, []));
        root
    }

    /// Disallows the ports that would leave more loose ends than the port limit has room to tie up.
    /// A maze with loose ends has a spare port, and the same maze without it is as long.
    pub fn drop_loose_ends(&self, node: &mut PortNode, scratch: &mut PortSet) {
        let Some(limit) = self.port_limit else { return };
        let room = limit - node.forced.count();
        let loose = self.graph.loose_ends(node.forced.iter());
        // One port changes what is lacking by one at most.
        if room >= 2 && loose.lack_at_most(room - 2) {
            return;
        }
        scratch.copy_from(&node.forced);
        if room > 0 && loose.lack_at_most(room) {
            scratch.extend(
                node.allowed
                    .iter()
                    .filter(|&port| self.graph.with(loose, port).lack_at_most(room - 1)),
            );
        }
        std::mem::swap(&mut node.allowed, scratch);
    }
}
