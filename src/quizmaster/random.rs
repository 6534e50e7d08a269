//! Random search: each unit draws its mazes from a ChaCha stream of its own.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::evaluator::Evaluator;
use super::findings::Findings;
use super::judge::SharedMasks;
use super::scope::{Scope, Shard};
use super::strategy::{Cancel, Strategy};
use super::terminal_graph::TerminalGraph;
use crate::maze::{PortIndex, PortSpace};

const UNITS_PENDING: u64 = 256;
/// Units grow by this many mazes each, so that a small `--max-mazes` is kept closely.
const GROWTH: u64 = 16;
const LARGEST_UNIT: u64 = 4096;

pub struct Random {
    scope: Scope,
    seed: u64,
    shard: Shard,
    candidates: Vec<PortIndex>,
    sizes: RangeInclusive<usize>,
    graph: TerminalGraph,
    masks: SharedMasks,
}

impl Random {
    pub fn new(scope: Scope, seed: u64, shard: Shard) -> Random {
        let candidates: Vec<PortIndex> = scope.space().candidates().collect();
        let sizes = scope.sizes(candidates.len());
        Random {
            seed,
            shard,
            candidates,
            sizes,
            graph: TerminalGraph::new(scope.space()),
            masks: SharedMasks::default(),
            scope,
        }
    }
}

impl Strategy for Random {
    /// The number of the stream.
    type Unit = u64;
    type Ledger = ();
    type Remainder = u64;
    type Worker = Evaluator;

    fn start(&self) -> ((), VecDeque<u64>) {
        let pending = if self.sizes.is_empty() || *self.sizes.end() == 0 {
            0
        } else {
            UNITS_PENDING
        };
        (
            (),
            (0..pending)
                .map(|turn| turn * self.shard.count + self.shard.index)
                .collect(),
        )
    }

    fn worker(&self) -> Evaluator {
        Evaluator::new(&self.scope, &self.masks)
    }

    fn run(&self, unit: u64, evaluator: &mut Evaluator, cancel: &Cancel) -> (Findings, u64) {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(unit);
        evaluator.begin(unit, 0);
        for _ in 0..(GROWTH * (unit + 1)).min(LARGEST_UNIT) {
            let ports = PortSpace::draw(&self.candidates, rng.random_range(self.sizes.clone()), &mut rng);
            if self.graph.connects(&ports) {
                evaluator.evaluate(&ports);
            } else {
                evaluator.findings.mazes += 1;
            }
            if evaluator.reached_max_len() || cancel.is_set() {
                break;
            }
        }
        (evaluator.finish(), unit)
    }

    fn absorb(&self, (): &mut (), unit: u64) -> anyhow::Result<Vec<u64>> {
        Ok(vec![unit + UNITS_PENDING * self.shard.count])
    }
}
