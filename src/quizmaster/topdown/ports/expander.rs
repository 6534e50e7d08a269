//! One step of top-down search: settling a node, or splitting it into children.
//!
//! Removing ports can only lengthen the shortest path, and only by removing a port on it. So of the
//! mazes of a node, those that keep a whole path are done, and the others divide by the first port
//! of that path that they lack.
//!
//! A list loses nothing by that. A maze that keeps a whole shortest path of the allowed ports is as long as that path, so
//! any other port that it has is spare.

use super::PortSearch;
use super::node::Node;
use super::records::Records;
use crate::machine::Machine;
use crate::maze::{PortIndex, PortSet};
use crate::quizmaster::evaluator::Evaluator;
use crate::quizmaster::judge::{Evidence, Ruling};
use crate::quizmaster::symmetry::Choice;
use crate::solver::deciders::{self, Invariant};

/// A thread's means to expand nodes.
pub struct Expander {
    pub evaluator: Evaluator,
    /// Kept only while a proof is written.
    pub records: Option<Records>,
    steps: Vec<PortIndex>,
    cut: Vec<PortIndex>,
    split: Vec<(PortIndex, Choice)>,
    scratch: PortSet,
    /// Finished nodes, whose memory the next children take over.
    spare: Vec<Node>,
}

const MAX_SPARE_NODES: usize = 64;

impl Expander {
    pub fn new(search: &PortSearch) -> Expander {
        let (evaluator, scratch) = (
            Evaluator::new(&search.scope, &search.masks),
            PortSet::of(search.scope.space(), []),
        );
        Expander {
            evaluator,
            records: None,
            steps: vec![],
            cut: vec![],
            split: vec![],
            scratch,
            spare: vec![],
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
    pub fn expand(&mut self, search: &PortSearch, node: Node, children: &mut Vec<Node>) -> u64 {
        let room = search
            .port_limit
            .map_or(usize::MAX, |limit| limit - node.forced.count());
        self.evaluator.findings.mazes += 1;
        let ruling = self
            .evaluator
            .judge
            .rule(&node.allowed, search.too_short(self.evaluator.best));
        match ruling {
            Ruling::NoPath(Evidence::Finite) => self.record(Records::finite_leaf),
            Ruling::NoPath(Evidence::Fan) => self.record(Records::fan_leaf),
            // The cache keeps no bounds, and a proof must not depend on what it holds.
            Ruling::NoPath(Evidence::LinearBounds) if self.records.is_some() => {
                let invariant = (self.evaluator.judge.settle)(node.machine(search).moves());
                self.record_leaf(&invariant.expect("a cached invariant promises that the deciders find one"));
            }
            Ruling::NoPath(Evidence::LinearBounds) => {}
            Ruling::Path(length) => {
                self.cut_along_path(search, &node, length, room);
                self.split(search, &node, children);
            }
            // Too many ports to be a holdout, but any ports that overflow the limit will do for a cut.
            Ruling::Undecided if !search.admits(&node.allowed) => {
                self.cut.clear();
                self.cut.extend(
                    node.allowed
                        .iter()
                        .filter(|&port| !node.forced.contains(port))
                        .take(room + 1),
                );
                self.split(search, &node, children);
            }
            // The prelude's judge has not tried all deciders.
            Ruling::Undecided => match deciders::settle(node.machine(search).moves()) {
                Some(invariant) => self.record_leaf(&invariant),
                None => self.evaluator.record_holdout(node.allowed.iter()),
            },
        }
        if self.spare.len() < MAX_SPARE_NODES {
            self.spare.push(node);
        }
        if let Ruling::Path(length) = ruling { length } else { 0 }
    }

    /// Chooses unforced ports such that a maze of the node with all of them is of no further interest,
    /// or has too many ports.
    fn cut_along_path(&mut self, search: &PortSearch, node: &Node, length: u64, room: usize) {
        let Expander {
            evaluator,
            steps,
            cut,
            scratch,
            ..
        } = self;
        evaluator.judge.trace(length, &node.allowed, &node.forced, steps);
        if length > search.too_short(evaluator.best) {
            scratch.clear();
            scratch.extend(steps.iter().copied());
            if search.admits(scratch) {
                if length > evaluator.best {
                    evaluator.record_best(scratch.iter(), length);
                }
                if search.min_len.is_some_and(|min_len| length >= min_len) {
                    evaluator
                        .findings
                        .list
                        .offer(&search.scope.space().maze(scratch.iter()), length);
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
        if search.port_limit.is_none() {
            // A longer way round will do as well, as long as it is too short.
            for place in (0..cut.len()).rev() {
                scratch.remove(cut[place]);
                if evaluator
                    .judge
                    .sees_path_within(scratch, search.too_short(evaluator.best))
                {
                    cut.remove(place);
                } else {
                    scratch.insert(cut[place]);
                }
            }
        }
    }

    /// Child i forces the ports of the cut before the i-th, and drops that one with its orbit.
    fn split(&mut self, search: &PortSearch, node: &Node, children: &mut Vec<Node>) {
        self.split.clear();
        for (place, &port) in self.cut.iter().enumerate() {
            let mut child = self.spare.pop().unwrap_or_else(|| node.clone());
            child.allowed.copy_from(&node.allowed);
            child.forced.copy_from(&node.forced);
            child.forced.extend(self.cut[..place].iter().copied());
            child.symmetries = search.symmetries.fixing(node.symmetries, &self.cut[..place]);
            search
                .symmetries
                .remove_orbit(child.symmetries, port, &mut child.allowed);
            if place > 0 {
                child.narrow(search, &mut self.scratch);
            }
            self.split.push((port, child.symmetries));
            children.push(child);
        }
        if let Some(records) = &mut self.records {
            records.split(&self.split);
        }
    }
}

impl Node {
    fn machine(&self, search: &PortSearch) -> Machine {
        Machine::in_space(search.scope.space(), self.allowed.iter())
    }

    /// Disallows the ports that would leave more loose ends than the port limit has room to tie up.
    /// A maze with loose ends has a spare port, and the same maze without it is as long.
    pub fn narrow(&mut self, search: &PortSearch, scratch: &mut PortSet) {
        let Some(limit) = search.port_limit else { return };
        let room = limit - self.forced.count();
        let loose = search.graph.loose_ends(self.forced.iter());
        // One port changes what is lacking by one at most.
        if room >= 2 && loose.lack_at_most(room - 2) {
            return;
        }
        scratch.copy_from(&self.forced);
        if room > 0 && loose.lack_at_most(room) {
            scratch.extend(
                self.allowed
                    .iter()
                    .filter(|&port| search.graph.with(loose, port).lack_at_most(room - 1)),
            );
        }
        std::mem::swap(&mut self.allowed, scratch);
    }
}
