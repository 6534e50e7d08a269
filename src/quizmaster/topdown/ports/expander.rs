//! One step of top-down search: settling a node, or splitting it into children.
//!
//! Removing ports can only lengthen the shortest path, and only by removing a port on it. So of the
//! mazes of a node, those that keep a whole path are done, and the others divide by the first port
//! of that path that they lack.
//!
//! A list loses nothing by that. A maze that keeps a whole shortest path of the allowed ports is as long as that path,
//! so any other port that it has is spare.

use super::node::PortNode;
use super::records::Records;
use super::tree::Tree;
use crate::maze::{PortIndex, PortSet};
use crate::quizmaster::evaluator::Evaluator;
use crate::quizmaster::judge::{Evidence, Ruling};
use crate::quizmaster::symmetry::SymmetrySet;
use crate::solver::deciders::{self, Invariant};

/// A thread's means to expand nodes.
pub struct Expander {
    pub evaluator: Evaluator,
    /// Kept only while a proof is written.
    pub records: Option<Records>,
    steps: Vec<PortIndex>,
    cut: Vec<PortIndex>,
    split: Vec<(PortIndex, SymmetrySet)>,
    scratch: PortSet,
    /// Finished nodes, whose memory the next children take over.
    recycled: Vec<PortNode>,
}

const MAX_RECYCLED_NODES: usize = 64;

impl Expander {
    pub fn new(tree: &Tree) -> Expander {
        let (evaluator, scratch) = (
            Evaluator::new(&tree.scope, &tree.masks),
            PortSet::of(tree.scope.space(), []),
        );
        Expander {
            evaluator,
            records: None,
            steps: vec![],
            cut: vec![],
            split: vec![],
            scratch,
            recycled: vec![],
        }
    }

    pub fn record(&mut self, write: impl FnOnce(&mut Records)) {
        if let Some(records) = &mut self.records {
            write(records);
        }
    }

    fn record_leaf(&mut self, invariant: &Invariant) {
        self.record(|records| match (Evidence::of(invariant), invariant.cell_set()) {
            (_, Some(set)) => records.invariant_leaf(&set),
            (Evidence::Finite, None) => records.finite_leaf(),
            (_, None) => records.fan_leaf(),
        });
    }

    /// Pushes the node's children, and returns the length that its allowed ports have.
    pub fn expand(&mut self, tree: &Tree, node: PortNode, children: &mut Vec<PortNode>) -> u64 {
        let room = tree.port_limit.map_or(usize::MAX, |limit| limit - node.forced.count());
        self.evaluator.findings.mazes += 1;
        let ruling = self
            .evaluator
            .judge
            .rule(&node.allowed, tree.too_short(self.evaluator.best));
        match ruling {
            Ruling::NoPath(Evidence::Finite) => self.record(Records::finite_leaf),
            Ruling::NoPath(Evidence::Fan) => self.record(Records::fan_leaf),
            // The cache keeps no bounds, and a proof must not depend on what it holds.
            Ruling::NoPath(Evidence::LinearBounds) if self.records.is_some() => {
                let invariant = (self.evaluator.judge.settle)(tree.machine(&node).moves());
                self.record_leaf(&invariant.expect("a cached invariant promises that the deciders find one"));
            }
            Ruling::NoPath(Evidence::LinearBounds) => {}
            Ruling::Path(length) => {
                self.cut_along_path(tree, &node, length, room);
                self.split(tree, &node, children);
            }
            // Too many ports to be a holdout, but any ports that overflow the limit will do for a cut.
            Ruling::Undecided if !tree.admits(&node.allowed) => {
                self.cut.clear();
                self.cut.extend(
                    node.allowed
                        .iter()
                        .filter(|&port| !node.forced.contains(port))
                        .take(room + 1),
                );
                self.split(tree, &node, children);
            }
            // The prelude's judge has not tried all deciders.
            Ruling::Undecided => match deciders::settle(tree.machine(&node).moves()) {
                Some(invariant) => self.record_leaf(&invariant),
                None => self.evaluator.record_holdout(node.allowed.iter()),
            },
        }
        if self.recycled.len() < MAX_RECYCLED_NODES {
            self.recycled.push(node);
        }
        if let Ruling::Path(length) = ruling { length } else { 0 }
    }

    /// Chooses unforced ports such that a maze of the node with all of them is of no further interest,
    /// or has too many ports.
    fn cut_along_path(&mut self, tree: &Tree, node: &PortNode, length: u64, room: usize) {
        let Expander {
            evaluator,
            steps,
            cut,
            scratch,
            ..
        } = self;
        evaluator.judge.trace(length, &node.allowed, &node.forced, steps);
        if length > tree.too_short(evaluator.best) {
            scratch.clear();
            scratch.extend(steps.iter().copied());
            if tree.admits(scratch) {
                if length > evaluator.best {
                    evaluator.record_best(scratch.iter(), length);
                }
                if tree.min_len.is_some_and(|min_len| length >= min_len) {
                    evaluator
                        .findings
                        .list
                        .offer(&tree.scope.space().maze(scratch.iter()), length);
                }
            }
        }
        cut.clear();
        scratch.copy_from(&node.forced);
        // From both ends in turn, since ports near the start and the goal have the fewest substitutes.
        // The turn goes by all forced ports, so that a node and its first child work at the same end.
        let (mut rest, forced) = (steps.iter().copied(), node.forced.count());
        while cut.len() <= room {
            let unforced = |port: &PortIndex| !scratch.contains(*port);
            let next = if (forced + cut.len()).is_multiple_of(2) {
                rest.find(unforced)
            } else {
                rest.rfind(unforced)
            };
            let Some(port) = next else { break };
            scratch.insert(port);
            cut.push(port);
        }
        if tree.port_limit.is_none() {
            // A longer way round will do as well, as long as it is too short.
            for place in (0..cut.len()).rev() {
                scratch.remove(cut[place]);
                if evaluator
                    .judge
                    .sees_path_within(scratch, tree.too_short(evaluator.best))
                {
                    cut.remove(place);
                } else {
                    scratch.insert(cut[place]);
                }
            }
        }
    }

    /// Child i forces the ports of the cut before the i-th, and drops that one with its orbit.
    fn split(&mut self, tree: &Tree, node: &PortNode, children: &mut Vec<PortNode>) {
        self.split.clear();
        for (place, &port) in self.cut.iter().enumerate() {
            let mut child = self.recycled.pop().unwrap_or_else(|| node.clone());
            child.allowed.copy_from(&node.allowed);
            child.forced.copy_from(&node.forced);
            child.forced.extend(self.cut[..place].iter().copied());
            child.symmetries = tree.symmetries.fixing(node.symmetries, &self.cut[..place]);
            tree.symmetries.remove_orbit(child.symmetries, port, &mut child.allowed);
            if place > 0 {
                tree.drop_loose_ends(&mut child, &mut self.scratch);
            }
            self.split.push((port, child.symmetries));
            children.push(child);
        }
        if let Some(records) = &mut self.records {
            records.split(&self.split);
        }
    }
}
