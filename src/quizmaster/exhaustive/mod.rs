//! Exhaustive search: all combinations of ports, by size and then in print order.
//!
//! The combinations are cut into numbered batches. Finding the next batches is a unit too, since a shard of many may
//! pass over the others' batches for minutes.

mod combinations;
mod estimate;

use std::collections::VecDeque;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use self::combinations::Combinations;
use self::estimate::Estimate;
use super::checkpoint::Checkpoint;
use super::evaluator::Evaluator;
use super::findings::Findings;
use super::scope::{Scope, Shard};
use super::strategy::{Cancel, Strategy};
use crate::maze::PortIndex;
use crate::quizmaster::judge::SharedMasks;

/// Before pruning. This and the next define `Division::Batches`.
const COMBINATIONS_PER_BATCH: f64 = 1e5;
const PLANNING_STEPS_PER_BATCH: usize = 1024;
const MOST_KEPT_PER_PLAN: u64 = 256;
const MOST_SEEN_PER_PLAN: usize = 4096;
/// A shorter search shows no progress, so it needs no estimate.
const ESTIMATE_AFTER: Duration = Duration::from_millis(500);

pub struct Exhaustive {
    scope: Scope,
    shard: Shard,
    tree: Combinations,
    /// How many of a maze's last ports a batch chooses; the planner chooses the others.
    tail: usize,
    masks: SharedMasks,
    started: Instant,
    estimate_begun: AtomicBool,
    estimate: OnceLock<Option<Estimate>>,
}

/// Checkpoints hold the names in quotes, here and below.
#[derive(Clone, Serialize, Deserialize)]
pub enum Unit {
    #[serde(rename = "plan")]
    Plan(Planner),
    #[serde(rename = "batch")]
    Batch(Batch),
}

/// All mazes of `size` ports that begin with one of the prefixes.
#[derive(Clone, Serialize, Deserialize)]
pub struct Batch {
    #[serde(rename = "number")]
    number: u64,
    #[serde(rename = "size")]
    size: usize,
    #[serde(rename = "prefixes")]
    prefixes: Vec<Vec<PortIndex>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Planner {
    #[serde(rename = "batches")]
    batches: u64,
    #[serde(rename = "size")]
    size: usize,
    /// The next prefix to look at.
    #[serde(rename = "cursor")]
    cursor: Vec<PortIndex>,
}

impl Exhaustive {
    pub fn new(scope: Scope, shard: Shard) -> Exhaustive {
        let tree = Combinations::new(&scope);
        let fits_a_batch = |&tail: &usize| tree.extensions(&[], tail) <= COMBINATIONS_PER_BATCH;
        Exhaustive {
            scope,
            shard,
            tail: (1..).take_while(fits_a_batch).count(),
            tree,
            masks: SharedMasks::default(),
            started: Instant::now(),
            estimate_begun: AtomicBool::new(false),
            estimate: OnceLock::new(),
        }
    }

    fn next_batch(&self, planner: &mut Planner, cancel: &Cancel) -> Batch {
        let size = planner.size;
        let mut batch = Batch {
            number: planner.batches,
            size,
            prefixes: Vec::new(),
        };
        planner.batches += 1;
        let (depth, mut combinations) = (size.saturating_sub(self.tail), 0.0);
        for _ in 0..PLANNING_STEPS_PER_BATCH {
            let cursor = &mut planner.cursor;
            let admitted = self.tree.admits(cursor, size);
            if admitted && cursor.len() == depth {
                combinations += self.tree.extensions(cursor, size - depth);
                batch.prefixes.push(cursor.clone());
            }
            if !self.tree.advance(cursor, admitted && cursor.len() < depth, 0, size) {
                planner.size += 1;
            }
            if planner.size > size || combinations >= COMBINATIONS_PER_BATCH || cancel.is_set() {
                break;
            }
        }
        batch
    }

    /// The next batches of this shard: few at first, since a search may end early.
    fn plan(&self, mut planner: Planner, cancel: &Cancel) -> Vec<Unit> {
        let wanted = (planner.batches / self.shard.count).clamp(1, MOST_KEPT_PER_PLAN) as usize;
        let goes_on = |planner: &Planner| self.tree.sizes.contains(&planner.size) && !cancel.is_set();
        let batches = std::iter::from_fn(|| goes_on(&planner).then(|| self.next_batch(&mut planner, cancel)));
        let own = batches
            .take(MOST_SEEN_PER_PLAN)
            .filter(|batch| self.shard.owns(batch.number));
        let mut units: Vec<Unit> = own.take(wanted).map(Unit::Batch).collect();
        if goes_on(&planner) {
            // In front, so that the next batches are ready before these run out.
            units.insert(0, Unit::Plan(planner));
        }
        units
    }

    fn solve(&self, Batch { number, size, prefixes }: Batch, evaluator: &mut Evaluator, cancel: &Cancel) {
        evaluator.begin(number, 0);
        for mut cursor in prefixes {
            let fixed = cursor.len();
            while !evaluator.reached_max_len() && !cancel.is_set() {
                let (admitted, whole) = (self.tree.admits(&cursor, size), cursor.len() == size);
                if admitted && whole {
                    evaluator.evaluate(&cursor);
                }
                if !self.tree.advance(&mut cursor, admitted && !whole, fixed, size) {
                    break;
                }
            }
        }
    }
}

impl Strategy for Exhaustive {
    type Unit = Unit;
    type Ledger = ();
    type Remainder = Vec<Unit>;
    type Worker = Evaluator;

    fn start(&self) -> ((), VecDeque<Unit>) {
        let planner = Planner {
            batches: 0,
            size: *self.tree.sizes.start(),
            cursor: Vec::new(),
        };
        ((), VecDeque::from([Unit::Plan(planner)]))
    }

    fn resume(&self, saved: &Checkpoint) -> anyhow::Result<((), VecDeque<Unit>)> {
        if saved.version > 1 {
            return saved.work();
        }
        let (planner, batches): (Planner, Vec<Batch>) = saved.work()?;
        let plan = self.tree.sizes.contains(&planner.size).then_some(Unit::Plan(planner));
        Ok((
            (),
            plan.into_iter().chain(batches.into_iter().map(Unit::Batch)).collect(),
        ))
    }

    fn worker(&self) -> Evaluator {
        Evaluator::new(&self.scope, &self.masks)
    }

    fn run(&self, unit: Unit, evaluator: &mut Evaluator, cancel: &Cancel) -> (Findings, Vec<Unit>) {
        if self.started.elapsed() > ESTIMATE_AFTER && !self.estimate_begun.swap(true, Ordering::Relaxed) {
            self.estimate.get_or_init(|| Estimate::of(&self.tree, cancel));
        }
        match unit {
            Unit::Plan(planner) => (Findings::default(), self.plan(planner, cancel)),
            Unit::Batch(batch) => {
                self.solve(batch, evaluator, cancel);
                (evaluator.finish(), Vec::new())
            }
        }
    }

    fn absorb(&self, (): &mut (), planned: Vec<Unit>) -> anyhow::Result<Vec<Unit>> {
        Ok(planned)
    }

    fn share_done(&self, (): &(), queue: &VecDeque<Unit>) -> Option<f64> {
        let starts = queue.iter().filter_map(|unit| match unit {
            Unit::Plan(planner) => Some((planner.size, &planner.cursor)),
            Unit::Batch(batch) => Some((batch.size, batch.prefixes.first()?)),
        });
        let (size, prefix) = starts.min()?;
        let estimate = self.estimate.get()?.as_ref()?;
        Some(estimate.share_before(size, prefix))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_share_done_gives_the_work_left_within_a_factor_of_two() {
        for (nterm, min_ports, max_ports) in [(2, 0, 6), (2, 5, 5), (3, 0, 5), (6, 0, 4)] {
            let scope = Scope {
                nterm,
                min_ports,
                max_ports: Some(max_ports),
                max_len: None,
            };
            let (search, cancel) = (Exhaustive::new(scope, Shard::WHOLE), Cancel::default());
            search.estimate.get_or_init(|| Estimate::of(&search.tree, &cancel));
            let ((), mut queue) = search.start();
            let (mut evaluator, mut mazes, mut shown) = (search.worker(), 0.0, Vec::new());
            while let Some(unit) = queue.front().cloned() {
                shown.push((mazes, search.share_done(&(), &queue)));
                queue.pop_front();
                let (findings, planned) = search.run(unit, &mut evaluator, &cancel);
                mazes += findings.mazes as f64;
                queue.extend(planned);
            }
            let left_per_done = |share: f64| (1.0 - share) / share;
            shown.retain(|(solved, _)| (0.05..0.8).contains(&(solved / mazes)));
            assert!(shown.len() > 10);
            for (solved, share) in shown {
                let ratio = left_per_done(share.unwrap()) / left_per_done(solved / mazes);
                assert!(
                    (0.5..2.0).contains(&ratio),
                    "nterm {nterm}: {share:?} at {}",
                    solved / mazes
                );
            }
        }
    }
}
