//! The tree of combinations of ports: a node is a prefix in print order, and its children add one later port.
//!
//! Three kinds of maze are skipped, none of which can be the first of its length:
//! - one whose terminal graph does not connect start and goal, for it has no path;
//! - above `--min-aport`, one with a port that no path can use, for the maze without it came earlier;
//! - one that a symmetry turns into an earlier maze.

use std::ops::RangeInclusive;

use crate::maze::PortIndex;
use crate::quizmaster::scope::Scope;
use crate::quizmaster::symmetry::Symmetries;
use crate::quizmaster::terminal_graph::TerminalGraph;

pub struct Combinations {
    pub sizes: RangeInclusive<usize>,
    min_ports: usize,
    candidates: Vec<PortIndex>,
    /// For each port, how many candidates come up to and with it.
    passed: Vec<usize>,
    graph: TerminalGraph,
    symmetries: Symmetries,
}

fn binomial(n: usize, k: usize) -> f64 {
    (0..k).fold(1.0, |product, taken| {
        product * n.saturating_sub(taken) as f64 / (taken + 1) as f64
    })
}

impl Combinations {
    pub fn new(scope: &Scope) -> Combinations {
        let space = scope.space();
        let candidates: Vec<PortIndex> = space.candidates().collect();
        let passed = (0..space.size() as PortIndex).map(|port| candidates.partition_point(|&other| other <= port));
        Combinations {
            sizes: scope.sizes(candidates.len()),
            min_ports: scope.min_ports,
            passed: passed.collect(),
            candidates,
            graph: TerminalGraph::new(space),
            symmetries: Symmetries::new(space),
        }
    }

    /// The ways to add `more` ports to `prefix`, before pruning.
    pub fn extensions(&self, prefix: &[PortIndex], more: usize) -> f64 {
        binomial(self.after(prefix).len(), more)
    }

    /// The candidates that come after all ports of `prefix`.
    pub fn after(&self, prefix: &[PortIndex]) -> &[PortIndex] {
        &self.candidates[prefix.last().map_or(0, |&last| self.passed[last as usize])..]
    }

    /// Whether a maze of `size` ports that begins with `prefix` may have to be solved.
    pub fn admits(&self, prefix: &[PortIndex], size: usize) -> bool {
        let (free, spare_ports_matter) = (size - prefix.len(), size == self.min_ports);
        (spare_ports_matter || self.graph.loose_ends(prefix.iter().copied()).lack_at_most(free))
            && (free > 0 || self.graph.connects(prefix) && (spare_ports_matter || self.graph.uses_all(prefix)))
            && self.symmetries.leave_first(prefix)
    }

    /// Moves `cursor` on in print order, into its extensions if `deeper`. False once only its first `fixed` ports are left.
    pub fn advance(&self, cursor: &mut Vec<PortIndex>, deeper: bool, fixed: usize, size: usize) -> bool {
        let mut deeper = deeper;
        while deeper || cursor.len() > fixed {
            let later = self.after(cursor);
            if !std::mem::take(&mut deeper) {
                cursor.pop();
            }
            if later.len() >= size - cursor.len() {
                cursor.push(later[0]);
                return true;
            }
        }
        false
    }
}
