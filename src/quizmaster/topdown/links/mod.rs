//! Top-down search on links, divided into units.
//!
//! Scouts look for a long maze in a sample of the tree. With its length a prelude, the same in every shard, divides
//! the root into lanes. Each lane is one unit. They are taken in a scattered order, so that those closed so far are a
//! fair sample of all, and each prunes with the best length of the lanes closed before it was queued.

mod brancher;
mod deciders;
mod kernel;
mod records;
mod short;
mod stored;
mod symmetries;
mod task;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::ensure;

use super::segments::{PRELUDE, Segments};
use crate::quizmaster::findings::Findings;
use crate::quizmaster::holdouts::Holdouts;
use crate::quizmaster::kernel::Instructions;
use crate::quizmaster::scope::{Scope, Shard};
use crate::quizmaster::strategy::{Cancel, Strategy};
pub(super) use deciders::FANS;
use stored::{Ledger, Unit};
use task::{Brancher, LinkNode, Task, TaskResult};

/// The most lanes that wait in the queue. With more, a new best would reach the lanes later.
const MAX_QUEUED: u64 = 1024;
/// With this bound no path is too long, so the scouts' lanes take no time to make.
const NO_BOUND: u64 = 1 << 20;

/// Checkpoints and parts of proofs fit together only as long as these, and the way to branch, stay as they are.
struct Tuning {
    /// A node with no more open links than this is a lane.
    open_in_lane: u32,
    scout_rounds: u64,
    lanes_per_scout: u64,
    nodes_per_scouted_lane: u64,
}

impl Tuning {
    fn of(nterm: usize) -> Tuning {
        match nterm {
            2 => Tuning {
                open_in_lane: 30,
                scout_rounds: 2,
                lanes_per_scout: 16,
                nodes_per_scouted_lane: 200,
            },
            _ => Tuning {
                open_in_lane: 88,
                scout_rounds: 16,
                lanes_per_scout: 8,
                nodes_per_scouted_lane: 8000,
            },
        }
    }
}

pub struct LinkSearch<'a> {
    scope: Scope,
    shard: Shard,
    min_len: Option<u64>,
    tuning: Tuning,
    segments: Option<&'a Segments>,
    /// The latest that was made.
    prelude: Mutex<Option<Arc<Prelude>>>,
}

struct Prelude {
    bound: u64,
    lanes: Vec<LinkNode>,
    /// Coprime to the number of lanes.
    stride: u64,
    findings: Findings,
    records: Vec<u8>,
}

pub enum Remainder {
    Scouted(Unit),
    Divided {
        scouted: u64,
        best: u64,
        lanes: u64,
        records: Vec<u8>,
    },
    Closed {
        scouted: u64,
        best: u64,
        lanes: u64,
        lane: u64,
        records: Vec<u8>,
    },
}

impl Prelude {
    /// Steps of the golden ratio spread evenly over the lanes, however few are taken.
    fn stride(lanes: u64) -> u64 {
        let is_coprime = |stride: &u64| {
            (2..=*stride).all(|divisor| !stride.is_multiple_of(divisor) || !lanes.is_multiple_of(divisor))
        };
        (lanes * 618_034 / 1_000_000..)
            .find(is_coprime)
            .expect("one more than the lanes is coprime")
    }

    /// The number and the node of the lane that has this turn.
    fn lane(&self, turn: u64) -> Option<(u64, LinkNode)> {
        let number = (turn * self.stride).checked_rem(self.lanes.len() as u64)?;
        Some((number, self.lanes[number as usize]))
    }
}

impl<'a> LinkSearch<'a> {
    pub fn new(scope: Scope, shard: Shard, min_len: Option<u64>, segments: Option<&'a Segments>) -> LinkSearch<'a> {
        LinkSearch {
            tuning: Tuning::of(scope.nterm),
            scope,
            shard,
            min_len,
            segments,
            prelude: Mutex::default(),
        }
    }

    fn task<'c>(&self, bound: u64, unit: u64, cancel: &'c Cancel) -> Task<'c> {
        Task {
            unit,
            enough: self.scope.saturated_max_len(),
            min_len: self.min_len,
            ..Task::new(bound, cancel)
        }
    }

    /// A checkpoint does not hold the lanes: making them again is quicker than reading them.
    fn prelude(&self, bound: u64, brancher: &mut Brancher, cancel: &Cancel) -> Arc<Prelude> {
        let mut latest = self.prelude.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(prelude) = latest.as_ref().filter(|prelude| prelude.bound == bound) {
            return prelude.clone();
        }
        let task = Task {
            open_in_lane: Some(self.tuning.open_in_lane),
            min_len: self.min_len.filter(|_| bound != NO_BOUND),
            ..Task::new(bound, cancel)
        };
        let done = brancher.search(brancher.root(), task);
        let prelude = Prelude {
            bound,
            stride: Prelude::stride(done.lanes.len() as u64),
            lanes: done.lanes,
            findings: done.findings,
            records: done.records,
        };
        latest.insert(Arc::new(prelude)).clone()
    }

    fn scout(&self, round: u64, mut best: u64, brancher: &mut Brancher, cancel: &Cancel) -> (Findings, Remainder) {
        let (prelude, mut findings) = (self.prelude(NO_BOUND, brancher, cancel), Findings::default());
        let turns = round * self.tuning.lanes_per_scout..(round + 1) * self.tuning.lanes_per_scout;
        for (_, lane) in turns.filter_map(|turn| prelude.lane(turn)) {
            let task = Task {
                max_nodes: self.tuning.nodes_per_scouted_lane,
                min_len: None,
                ..self.task(best, 0, cancel)
            };
            let done = brancher.search(lane, task);
            best = done.bound;
            findings.add(done.findings);
        }
        // The search proper meets these mazes again.
        findings.holdouts = Holdouts::default();
        let next = if round + 1 < self.tuning.scout_rounds {
            Unit::Scout { round: round + 1, best }
        } else {
            Unit::Divide { scouted: best }
        };
        (findings, Remainder::Scouted(next))
    }

    fn divide(&self, scouted: u64, brancher: &mut Brancher, cancel: &Cancel) -> (Findings, Remainder) {
        let prelude = self.prelude(scouted, brancher, cancel);
        let mut findings = prelude.findings.clone();
        if self.shard.index > 0 {
            // The first shard answers for the prelude's holdouts.
            findings.holdouts = Holdouts::default();
        }
        let best = findings
            .best_length()
            .and_then(|length| length.exact()?.try_into().ok());
        let remainder = Remainder::Divided {
            scouted,
            best: best.unwrap_or(scouted),
            lanes: prelude.lanes.len() as u64,
            records: prelude.records.clone(),
        };
        (findings, remainder)
    }

    /// Which maze of a length is met first depends on the bound, and so on the shard. A lane that has found a new best
    /// is therefore searched again, with a bound that depends on the lane alone.
    fn close(&self, node: LinkNode, task: Task, brancher: &mut Brancher) -> TaskResult {
        let mut done = brancher.search(node, task);
        if done.bound > task.bound {
            let enough = done.bound.min(task.enough);
            let again = Task {
                bound: enough - 1,
                enough,
                ..task
            };
            done.findings.best = brancher.search(node, again).findings.best;
        }
        done
    }

    fn own_lanes(&self, lanes: u64) -> u64 {
        lanes.saturating_sub(self.shard.index).div_ceil(self.shard.count)
    }

    /// The queue grows with the lanes that are closed, since a new best is likeliest early.
    fn queue_lanes(&self, ledger: &mut Ledger, scouted: u64) -> Vec<Unit> {
        let waiting = (ledger.closed / 4 + 16).min(MAX_QUEUED);
        let first = ledger.queued;
        ledger.queued = (ledger.closed + waiting).min(self.own_lanes(ledger.lanes));
        let unit = |own: u64| Unit::Lane {
            turn: own * self.shard.count + self.shard.index,
            scouted,
            best: ledger.best,
        };
        (first..ledger.queued).map(unit).collect()
    }

    fn keep(&self, ledger: &mut Ledger, lane: u64, records: &[u8]) {
        ledger.segments = self.segments.and_then(|file| file.append(lane, records));
    }
}

impl Strategy for LinkSearch<'_> {
    type Unit = Unit;
    type Ledger = Ledger;
    type Remainder = Remainder;
    type Worker = Brancher;

    fn start(&self) -> (Ledger, VecDeque<Unit>) {
        let ledger = Ledger {
            segments: self.segments.and_then(Segments::mark),
            ..Ledger::default()
        };
        (ledger, VecDeque::from([Unit::Scout { round: 0, best: 0 }]))
    }

    fn worker(&self) -> Brancher {
        Brancher::new(self.scope.space(), Instructions::fastest())
    }

    fn run(&self, unit: Unit, brancher: &mut Brancher, cancel: &Cancel) -> (Findings, Remainder) {
        match unit {
            Unit::Scout { round, best } => self.scout(round, best, brancher, cancel),
            Unit::Divide { scouted } => self.divide(scouted, brancher, cancel),
            Unit::Lane { turn, scouted, best } => {
                let prelude = self.prelude(scouted, brancher, cancel);
                // Only a prelude that was cancelled lacks it.
                let (lane, node) = prelude.lane(turn).unwrap_or((0, brancher.root()));
                let done = self.close(node, self.task(best, turn + 1, cancel), brancher);
                let remainder = Remainder::Closed {
                    scouted,
                    best: done.bound,
                    lanes: prelude.lanes.len() as u64,
                    lane,
                    records: done.records,
                };
                (done.findings, remainder)
            }
        }
    }

    fn absorb(&self, ledger: &mut Ledger, remainder: Remainder) -> anyhow::Result<Vec<Unit>> {
        match remainder {
            Remainder::Scouted(next) => Ok(vec![next]),
            Remainder::Divided {
                scouted,
                best,
                lanes,
                records,
            } => {
                self.keep(ledger, PRELUDE, &records);
                (ledger.lanes, ledger.best) = (lanes, best);
                Ok(self.queue_lanes(ledger, scouted))
            }
            Remainder::Closed {
                scouted,
                best,
                lanes,
                lane,
                records,
            } => {
                ensure!(
                    lanes == ledger.lanes,
                    "the checkpoint's lanes are not those of this release"
                );
                self.keep(ledger, lane, &records);
                (ledger.closed, ledger.best) = (ledger.closed + 1, ledger.best.max(best));
                Ok(self.queue_lanes(ledger, scouted))
            }
        }
    }

    fn share_done(&self, ledger: &Ledger, _: &VecDeque<Unit>) -> Option<f64> {
        (ledger.queued > 0).then(|| ledger.closed as f64 / self.own_lanes(ledger.lanes) as f64)
    }
}
