//! Top-down search on ports, divided into units.
//!
//! A prelude, the same in every shard, scouts for a first answer and then spreads the root
//! into thousands of nodes. Each is a lane, searched depth first on its own. Lanes take turns in
//! slices, so that no unit is long and a search that is stopped has looked everywhere a little.

mod estimate;
mod expander;
mod node;
mod records;
mod stored;
#[cfg(test)]
mod tests;
mod tree;

use std::collections::{BTreeMap, VecDeque};

use super::segments::{PRELUDE, Segments};
use crate::quizmaster::findings::Findings;
use crate::quizmaster::holdouts::Holdouts;
use crate::quizmaster::scope::{Scope, Shard};
use crate::quizmaster::strategy::{Cancel, Strategy};
use crate::solver::deciders;
use expander::Expander;
pub use node::PackedStack;
pub(super) use records::Records;
use stored::{Lane, Ledger, Unit};
use tree::Tree;

/// Scouts and slices start with this many nodes and grow, so that a small `--max-mazes` is kept closely.
const FIRST_BUDGET: usize = 64;
const GROWTH: usize = 4;
/// For small nterm; nodes of many words get fewer.
const FULL_BUDGET: usize = 16_384;
const MAX_LANES: usize = 8192;

pub struct PortSearch<'a> {
    tree: Tree,
    shard: Shard,
    lanes: usize,
    full_budget: usize,
    segments: Option<&'a Segments>,
}

pub struct Remainder {
    next: Vec<Unit>,
    /// The lane of a slice.
    lane: Option<usize>,
    records: Option<Records>,
}

impl<'a> PortSearch<'a> {
    pub fn new(scope: Scope, shard: Shard, min_len: Option<u64>, segments: Option<&'a Segments>) -> PortSearch<'a> {
        let space = scope.space();
        let port_limit = scope.port_limit();
        let weight = space.size().div_ceil(320);
        // Spreading is serial, so a small search gets few lanes: 1,024 with six ports.
        let useful_lanes = port_limit.map_or(MAX_LANES, |limit| 1 << (2 * limit.clamp(1, 8) - 2));
        let (lanes, full_budget) = (useful_lanes.min(MAX_LANES / weight), FULL_BUDGET / weight);
        PortSearch {
            tree: Tree::new(scope, min_len),
            shard,
            lanes,
            full_budget,
            segments,
        }
    }

    /// Expands the children of the longest paths first, from priority stacks, and keeps only the best maze.
    fn scout(&self, budget: usize, expander: &mut Expander, cancel: &Cancel) -> Unit {
        let mut stacks = BTreeMap::from([(0, vec![self.tree.root()])]);
        let mut children = Vec::new();
        while expander.evaluator.findings.mazes < budget as u64
            && !expander.evaluator.reached_max_len()
            && !cancel.is_set()
        {
            let Some(mut longest) = stacks.last_entry() else { break };
            let Some(node) = longest.get_mut().pop() else {
                longest.remove();
                continue;
            };
            let length = expander.expand(&self.tree, node, &mut children);
            stacks.entry(length).or_default().append(&mut children);
        }
        // The search proper meets these mazes again.
        expander.evaluator.findings.holdouts = Holdouts::default();
        let best = expander.evaluator.best;
        // Scouting is serial and saves the lanes next to no work, so it stays short.
        if stacks.is_empty() || budget >= self.full_budget / 16 {
            Unit::Spread { best }
        } else {
            Unit::Scout {
                budget: GROWTH * budget,
                best,
            }
        }
    }

    /// Expands the nodes with the fewest forced ports, which have the largest trees, until there are enough.
    fn spread(&self, expander: &mut Expander, cancel: &Cancel) -> Vec<Unit> {
        // By forced ports, then by age, which is also the node's stack in a proof.
        let mut frontier = BTreeMap::from([((0, 0), self.tree.root())]);
        let (mut children, mut born) = (Vec::new(), 0);
        while frontier.len() < self.lanes
            && born < 8 * self.lanes
            && !expander.evaluator.reached_max_len()
            && !cancel.is_set()
        {
            let Some(((_, stack), node)) = frontier.pop_first() else {
                break;
            };
            expander.record(|records| records.switch(stack));
            expander.expand(&self.tree, node, &mut children);
            while let Some(child) = children.pop() {
                born += 1;
                expander.record(|records| records.defer(born));
                frontier.insert((child.forced.count(), born), child);
            }
        }
        let best = expander.evaluator.best;
        for &(_, stack) in frontier.keys() {
            expander.record(|records| {
                records.switch(stack);
                records.lane();
            });
        }
        let lanes = frontier.into_values().enumerate();
        let lane = |(number, node)| Lane {
            number,
            round: 0,
            best,
            pending: PackedStack::new(&[node]),
        };
        let own = lanes.filter(|(number, _)| self.shard.owns(*number as u64));
        own.map(lane).map(Unit::Slice).collect()
    }

    fn slice(&self, lane: Lane, expander: &mut Expander, cancel: &Cancel) -> Option<Unit> {
        let mut stack = lane.pending.nodes(self.tree.scope.space());
        for _ in 0..(FIRST_BUDGET * GROWTH.pow(lane.round.min(8) as u32)).min(self.full_budget) {
            expander.expand(&self.tree, stack.pop()?, &mut stack);
            if expander.evaluator.reached_max_len() || cancel.is_set() {
                break;
            }
        }
        let best = expander.evaluator.best;
        (!stack.is_empty()).then(|| {
            Unit::Slice(Lane {
                round: lane.round + 1,
                best,
                pending: PackedStack::new(&stack),
                ..lane
            })
        })
    }
}

impl Strategy for PortSearch<'_> {
    type Unit = Unit;
    type Ledger = Ledger;
    type Remainder = Remainder;
    type Worker = Expander;

    fn start(&self) -> (Ledger, VecDeque<Unit>) {
        let ledger = Ledger {
            segments: self.segments.and_then(Segments::mark),
        };
        let scout = Unit::Scout {
            budget: FIRST_BUDGET,
            best: 0,
        };
        (ledger, VecDeque::from([scout]))
    }

    fn worker(&self) -> Expander {
        Expander::new(&self.tree)
    }

    fn run(&self, unit: Unit, expander: &mut Expander, cancel: &Cancel) -> (Findings, Remainder) {
        let lane = match &unit {
            Unit::Slice(lane) => Some(lane.number),
            _ => None,
        };
        // A stronger decider could turn a split of the prelude into a leaf, and so change the division.
        expander.evaluator.judge.settle = match lane {
            Some(_) => deciders::settle,
            None => deciders::settle_with_frozen_ladder,
        };
        expander.records = (self.segments.is_some() && !matches!(unit, Unit::Scout { .. })).then(Records::default);
        let next = match unit {
            Unit::Scout { budget, best } => {
                expander.evaluator.begin(0, best);
                vec![self.scout(budget, expander, cancel)]
            }
            Unit::Spread { best } => {
                expander.evaluator.begin(0, best);
                self.spread(expander, cancel)
            }
            Unit::Slice(lane) => {
                expander
                    .evaluator
                    .begin(((lane.round + 1) << 32) + lane.number as u64, lane.best);
                Vec::from_iter(self.slice(lane, expander, cancel))
            }
        };
        let mut findings = expander.evaluator.finish();
        if lane.is_none() && self.shard.index > 0 {
            // The first shard answers for the prelude's holdouts.
            findings.holdouts = Holdouts::default();
        }
        let records = expander.records.take();
        (findings, Remainder { next, lane, records })
    }

    fn absorb(&self, ledger: &mut Ledger, Remainder { next, lane, records }: Remainder) -> anyhow::Result<Vec<Unit>> {
        match (self.segments, records) {
            (Some(file), Some(Records(bytes))) => {
                ledger.segments = file.append(lane.map_or(PRELUDE, |lane| lane as u64), &bytes.0);
            }
            (Some(_), None) => {}
            (None, _) => ledger.segments = None,
        }
        Ok(next)
    }

    fn mazes_left(&self, units: &[Unit]) -> Option<f64> {
        estimate::nodes_left(&self.tree, self.full_budget, units, estimate::PATIENCE)
    }
}
