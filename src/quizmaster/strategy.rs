//! What the driver asks of a strategy.
//!
//! A search is a first-in, first-out queue of work units. Threads run units ahead in any order, but
//! results are absorbed strictly in queue order, and only absorbing appends new units. So the
//! sequence of units is the same at any thread count, and the queue with the ledger is a checkpoint.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::checkpoint::Checkpoint;
use super::findings::Findings;

pub trait Strategy: Sync {
    /// A bounded piece of work that carries all it depends on.
    type Unit: Clone + Send + Serialize + DeserializeOwned;
    /// What the strategy remembers between units.
    type Ledger: Send + Serialize + DeserializeOwned;
    /// What a unit hands back to `absorb`.
    type Remainder: Send;
    /// A thread's scratch space and caches, which must not change any result.
    type Worker;

    fn start(&self) -> (Self::Ledger, VecDeque<Self::Unit>);

    /// Reads a checkpoint's work line, which is `[ledger, queue]` unless an earlier version wrote another.
    fn resume(&self, saved: &Checkpoint) -> anyhow::Result<(Self::Ledger, VecDeque<Self::Unit>)> {
        saved.work()
    }

    fn worker(&self) -> Self::Worker;

    /// Once `cancel` is set the result is thrown away, so it may return anything, and soon.
    fn run(&self, unit: Self::Unit, worker: &mut Self::Worker, cancel: &Cancel) -> (Findings, Self::Remainder);

    /// Takes in a unit's result and returns the units to append. The search ends with the queue.
    fn absorb(&self, ledger: &mut Self::Ledger, remainder: Self::Remainder) -> anyhow::Result<Vec<Self::Unit>>;

    /// The share of the search's time that is spent, if it has an end. Threads wait for it, so it must be quick.
    fn share_done(&self, _ledger: &Self::Ledger, _queue: &VecDeque<Self::Unit>) -> Option<f64> {
        None
    }

    /// In place of `share_done`: about how many mazes these units and all that follow from them will solve. It is asked
    /// seldom and holds up no worker, but the watcher waits, so it must not take much over half a second.
    fn mazes_left(&self, _units: &[Self::Unit]) -> Option<f64> {
        None
    }
}

#[derive(Default)]
pub struct Cancel(AtomicBool);

impl Cancel {
    pub fn set(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
