//! Exhaustive search: all combinations of ports, by size and then in print order.
//!
//! Three kinds of maze are skipped, none of which can be the first of its length:
//! - one whose terminal graph does not connect start and goal, for it has no path;
//! - above `--min-aport`, one with a port that no path can use, for the maze without it came earlier;
//! - one that a symmetry turns into an earlier maze.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::evaluator::Evaluator;
use super::findings::Findings;
use super::strategy::{Cancel, Scope, Shard, Strategy};
use super::symmetry::Symmetries;
use super::terminal_graph::TerminalGraph;
use crate::maze::PortIndex;
use crate::solver::judge::SharedMasks;

const UNITS_PENDING: usize = 256;
/// Before pruning.
const COMBINATIONS_PER_UNIT: f64 = 1e5;
/// Planning is not shared among threads, so each unit gets only so much of it.
const PLANNING_STEPS: usize = 1024;

pub struct Exhaustive {
    scope: Scope,
    shard: Shard,
    candidates: Vec<PortIndex>,
    /// For each port, how many candidates come up to and with it.
    passed: Vec<usize>,
    sizes: RangeInclusive<usize>,
    /// How many of a maze's last ports a unit chooses; the planner chooses the others.
    tail: usize,
    graph: TerminalGraph,
    masks: SharedMasks,
    symmetries: Symmetries,
}

/// All mazes of `size` ports that begin with one of the prefixes. Checkpoints hold the names in quotes.
#[derive(Clone, Serialize, Deserialize)]
pub struct Batch {
    #[serde(rename = "number")]
    number: u64,
    #[serde(rename = "size")]
    size: usize,
    #[serde(rename = "prefixes")]
    prefixes: Vec<Vec<PortIndex>>,
}

#[derive(Serialize, Deserialize)]
pub struct Planner {
    #[serde(rename = "batches")]
    batches: u64,
    #[serde(rename = "pending")]
    pending: usize,
    #[serde(rename = "size")]
    size: usize,
    /// The next prefix to look at.
    #[serde(rename = "cursor")]
    cursor: Vec<PortIndex>,
}

fn binomial(n: usize, k: usize) -> f64 {
    (0..k).fold(1.0, |product, taken| {
        product * n.saturating_sub(taken) as f64 / (taken + 1) as f64
    })
}

impl Exhaustive {
    pub fn new(scope: Scope, shard: Shard) -> Exhaustive {
        let space = scope.space();
        let candidates: Vec<PortIndex> = space.candidates().collect();
        let passed = (0..space.size() as PortIndex).map(|port| candidates.partition_point(|&other| other <= port));
        Exhaustive {
            shard,
            passed: passed.collect(),
            sizes: scope.sizes(candidates.len()),
            tail: (1..)
                .take_while(|&tail| binomial(candidates.len(), tail) <= COMBINATIONS_PER_UNIT)
                .count(),
            candidates,
            graph: TerminalGraph::new(space),
            masks: SharedMasks::default(),
            symmetries: Symmetries::new(space),
            scope,
        }
    }

    /// The candidates that come after all ports of `prefix`.
    fn after(&self, prefix: &[PortIndex]) -> &[PortIndex] {
        &self.candidates[prefix.last().map_or(0, |&last| self.passed[last as usize])..]
    }

    /// Whether a maze of `size` ports that begins with `prefix` may have to be solved.
    fn admits(&self, prefix: &[PortIndex], size: usize) -> bool {
        let (free, spare_ports_matter) = (size - prefix.len(), size == self.scope.min_ports);
        (spare_ports_matter || self.graph.loose_ends(prefix.iter().copied()).lack_at_most(free))
            && (free > 0 || self.graph.connects(prefix) && (spare_ports_matter || self.graph.uses_all(prefix)))
            && self.symmetries.leave_first(prefix)
    }

    /// Moves `cursor` on in print order, into its extensions if `deeper`. False once only its first `fixed` ports are left.
    fn advance(&self, cursor: &mut Vec<PortIndex>, deeper: bool, fixed: usize, size: usize) -> bool {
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

    fn next_batch(&self, planner: &mut Planner) -> Batch {
        let size = planner.size;
        let mut batch = Batch {
            number: planner.batches,
            size,
            prefixes: Vec::new(),
        };
        planner.batches += 1;
        let (depth, mut combinations) = (size.saturating_sub(self.tail), 0.0);
        for _ in 0..PLANNING_STEPS {
            let cursor = &mut planner.cursor;
            let admitted = self.admits(cursor, size);
            if admitted && cursor.len() == depth {
                combinations += binomial(self.after(cursor).len(), size - depth);
                batch.prefixes.push(cursor.clone());
            }
            if !self.advance(cursor, admitted && cursor.len() < depth, 0, size) {
                planner.size += 1;
            }
            if planner.size > size || combinations >= COMBINATIONS_PER_UNIT {
                break;
            }
        }
        batch
    }

    /// Up to `most` more batches of this shard.
    fn plan(&self, planner: &mut Planner, most: usize) -> Vec<Batch> {
        let mut batches = Vec::new();
        while batches.len() < most && self.sizes.contains(&planner.size) {
            batches.extend(Some(self.next_batch(planner)).filter(|batch| self.shard.owns(batch.number)));
        }
        planner.pending += batches.len();
        batches
    }
}

impl Strategy for Exhaustive {
    type Unit = Batch;
    type Ledger = Planner;
    type Remainder = ();
    type Worker = Evaluator;

    fn start(&self) -> (Planner, VecDeque<Batch>) {
        let mut planner = Planner {
            batches: 0,
            pending: 0,
            size: *self.sizes.start(),
            cursor: Vec::new(),
        };
        let first = self.plan(&mut planner, 1);
        (planner, first.into())
    }

    fn worker(&self) -> Evaluator {
        Evaluator::new(&self.scope, &self.masks)
    }

    fn run(
        &self,
        Batch { number, size, prefixes }: Batch,
        evaluator: &mut Evaluator,
        cancel: &Cancel,
    ) -> (Findings, ()) {
        evaluator.begin(number, 0);
        for mut cursor in prefixes {
            let fixed = cursor.len();
            while !evaluator.reached_max_len() && !cancel.is_set() {
                let (admitted, whole) = (self.admits(&cursor, size), cursor.len() == size);
                if admitted && whole {
                    evaluator.evaluate(&cursor);
                }
                if !self.advance(&mut cursor, admitted && !whole, fixed, size) {
                    break;
                }
            }
        }
        (evaluator.finish(), ())
    }

    fn absorb(&self, planner: &mut Planner, (): ()) -> anyhow::Result<Vec<Batch>> {
        planner.pending -= 1;
        Ok(self.plan(planner, (UNITS_PENDING - planner.pending).min(2)))
    }

    /// Counts combinations before pruning, so it is only a guide.
    fn share_done(&self, Planner { size, cursor, .. }: &Planner, _: &VecDeque<Batch>) -> Option<f64> {
        let of_size = |size| binomial(self.candidates.len(), size);
        let all: f64 = self.sizes.clone().take(64).map(of_size).sum();
        let smaller: f64 = (*self.sizes.start()..*size).take(64).map(of_size).sum();
        let later = (1..=cursor.len()).map(|depth| binomial(self.after(&cursor[..depth]).len(), size + 1 - depth));
        let passed = if cursor.is_empty() {
            0.0
        } else {
            of_size(*size) - later.sum::<f64>()
        };
        Some((smaller + passed) / all).filter(|share| share.is_finite())
    }
}
