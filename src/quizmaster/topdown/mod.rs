//! Top-down search, divided into units.
//!
//! A prelude, the same in every shard, scouts for a first answer and then spreads the root
//! into thousands of nodes. Each is a lane, searched depth first on its own. Lanes take turns in
//! slices, so that no unit is long and a search that is stopped has looked everywhere a little.

mod expander;
mod node;
mod proof_log;

use std::collections::{BTreeMap, VecDeque};

use anyhow::Context;
use serde::{Deserialize, Serialize};

use super::findings::{Champion, Findings, Holdouts};
use super::strategy::{Cancel, Scope, Shard, Strategy};
use super::symmetry::{self, Symmetries};
use super::terminal_graph::TerminalGraph;
use crate::maze::{PortSet, Side};
use crate::proof::{Claim, Records};
use crate::solver::deciders::Invariant;
use crate::solver::judge::SharedMasks;
use expander::Expander;
use node::Node;
pub use node::Parked;
pub use proof_log::ProofLog;

/// Scouts and slices start with this many nodes and grow, so that a small `--max-mazes` is kept closely.
const FIRST_BUDGET: usize = 64;
const GROWTH: usize = 4;
/// For small nterm; nodes of many words get fewer.
const FULL_BUDGET: usize = 16_384;
const MAX_LANES: usize = 8192;

pub struct Topdown<'a> {
    scope: Scope,
    shard: Shard,
    port_limit: Option<usize>,
    symmetries: Symmetries,
    graph: TerminalGraph,
    masks: SharedMasks,
    lanes: usize,
    full_budget: usize,
    log: Option<ProofLog<'a>>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Unit {
    Scout { budget: usize, best: u64 },
    Spread { best: u64 },
    Slice(Lane),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Lane {
    number: usize,
    round: u64,
    best: u64,
    pending: Parked,
    /// Its stack in a proof, which is never resumed.
    #[serde(skip)]
    proof_stack: usize,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Lanes {
    open: usize,
    most: usize,
}

pub struct Remainder {
    next: Vec<Unit>,
    was_slice: bool,
    records: Option<Records>,
}

/// What the records prove, once the search has covered its space without holdouts.
pub fn claim(scope: &Scope, best: Option<&Champion>) -> Claim {
    let max_ports = port_limit(scope);
    Claim {
        nterm: scope.nterm,
        max_ports,
        without_redundant_ports: max_ports.is_none(),
        symmetries: symmetry::listed(scope.nterm as u16),
        champion: best.map(|best| {
            let length = u64::try_from(&best.length).expect("top-down search counts in 64 bits");
            (best.maze.clone(), length)
        }),
    }
}

/// A limit that every maze keeps is none.
fn port_limit(scope: &Scope) -> Option<usize> {
    scope
        .max_ports
        .filter(|&limit| limit < scope.space().candidates().count())
}

impl<'a> Topdown<'a> {
    pub fn new(scope: Scope, shard: Shard, log: Option<ProofLog<'a>>) -> Topdown<'a> {
        let space = scope.space();
        let port_limit = port_limit(&scope);
        let weight = space.size().div_ceil(320);
        // Spreading is serial, so a small search gets few lanes: 1,024 with six ports.
        let useful_lanes = port_limit.map_or(MAX_LANES, |limit| 1 << (2 * limit.clamp(1, 8) - 2));
        let (lanes, full_budget) = (useful_lanes.min(MAX_LANES / weight), FULL_BUDGET / weight);
        Topdown {
            scope,
            shard,
            port_limit,
            symmetries: Symmetries::new(space),
            graph: TerminalGraph::new(space),
            masks: SharedMasks::default(),
            lanes,
            full_budget,
            log,
        }
    }

    fn admits(&self, maze: &PortSet) -> bool {
        self.port_limit.is_none_or(|limit| maze.count() <= limit)
    }

    fn enrol(&self, invariant: &Invariant) -> usize {
        self.log
            .as_ref()
            .and_then(|log| Some(log.state(&invariant.cell_set()?)))
            .unwrap_or(0)
    }

    fn root(&self) -> Node {
        let space = self.scope.space();
        // Where ports are free, E→E with its `nx` twin does the work of W→W, and likewise for S→S.
        let needed = |&port: &_| {
            let sides = (space.port(port).from.side, space.port(port).to.side);
            self.port_limit.is_some() || !matches!(sides, (Side::W, Side::W) | (Side::S, Side::S))
        };
        let allowed = PortSet::of(space, space.candidates().filter(needed));
        let mut root = Node {
            allowed,
            forced: PortSet::of(space, []),
            symmetries: self.symmetries.all(),
        };
        root.narrow(self, &mut PortSet::of(space, []));
        root
    }

    /// Expands the children of the longest paths first, from priority stacks, and keeps only the best maze.
    fn scout(&self, budget: usize, expander: &mut Expander, cancel: &Cancel) -> Unit {
        let mut stacks = BTreeMap::from([(0, vec![self.root()])]);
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
            let length = expander.expand(self, node, &mut children);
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
        let mut frontier = BTreeMap::from([((0, 0), self.root())]);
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
            expander.expand(self, node, &mut children);
            while let Some(child) = children.pop() {
                born += 1;
                expander.record(|records| records.defer(born));
                frontier.insert((child.forced.count(), born), child);
            }
        }
        let best = expander.evaluator.best;
        let lanes = frontier
            .into_iter()
            .enumerate()
            .filter(|(number, _)| self.shard.owns(*number as u64));
        let lane = |(number, ((_, proof_stack), node))| Lane {
            number,
            round: 0,
            best,
            pending: Parked::new(&[node]),
            proof_stack,
        };
        lanes.map(lane).map(Unit::Slice).collect()
    }

    fn slice(&self, lane: Lane, expander: &mut Expander, cancel: &Cancel) -> Option<Unit> {
        expander.record(|records| records.switch(lane.proof_stack));
        let mut stack = lane.pending.nodes(self.scope.space());
        for _ in 0..(FIRST_BUDGET * GROWTH.pow(lane.round.min(8) as u32)).min(self.full_budget) {
            expander.expand(self, stack.pop()?, &mut stack);
            if expander.evaluator.reached_max_len() || cancel.is_set() {
                break;
            }
        }
        let best = expander.evaluator.best;
        (!stack.is_empty()).then(|| {
            Unit::Slice(Lane {
                round: lane.round + 1,
                best,
                pending: Parked::new(&stack),
                ..lane
            })
        })
    }
}

impl Strategy for Topdown<'_> {
    type Unit = Unit;
    type Ledger = Lanes;
    type Remainder = Remainder;
    type Worker = Expander;

    fn start(&self) -> (Lanes, VecDeque<Unit>) {
        (
            Lanes::default(),
            VecDeque::from([Unit::Scout {
                budget: FIRST_BUDGET,
                best: 0,
            }]),
        )
    }

    fn worker(&self) -> Expander {
        Expander::new(self)
    }

    fn run(&self, unit: Unit, expander: &mut Expander, cancel: &Cancel) -> (Findings, Remainder) {
        let was_slice = matches!(unit, Unit::Slice(_));
        expander.records = (self.log.is_some() && !matches!(unit, Unit::Scout { .. })).then(Records::default);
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
        if !was_slice && self.shard.index > 0 {
            // The first shard answers for the prelude's holdouts.
            findings.holdouts = Holdouts::default();
        }
        (
            findings,
            Remainder {
                next,
                was_slice,
                records: expander.records.take(),
            },
        )
    }

    fn absorb(
        &self,
        lanes: &mut Lanes,
        Remainder {
            next,
            was_slice,
            records,
        }: Remainder,
    ) -> anyhow::Result<Vec<Unit>> {
        if let (Some(log), Some(records)) = (&self.log, records) {
            log.append(&records).context("cannot write the proof")?;
        }
        let slices = next.iter().filter(|unit| matches!(unit, Unit::Slice(_))).count();
        lanes.open = lanes.open + slices - usize::from(was_slice);
        lanes.most = lanes.most.max(lanes.open);
        Ok(next)
    }

    fn share_done(&self, lanes: &Lanes, _: &VecDeque<Unit>) -> Option<f64> {
        (lanes.most > 0).then(|| 1.0 - lanes.open as f64 / lanes.most as f64)
    }
}
