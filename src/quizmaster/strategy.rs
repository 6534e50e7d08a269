//! What the driver asks of a strategy.
//!
//! A search is a first-in, first-out queue of work units. Threads run units ahead in any order, but
//! results are absorbed strictly in queue order, and only absorbing appends new units. So the
//! sequence of units is the same at any thread count, and the queue with the ledger is a checkpoint.

use std::collections::VecDeque;
use std::fmt;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Checkpoint, Findings};
use crate::machine::Natural;
use crate::maze::PortSpace;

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

/// Part `index` of `count`, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Shard = Shard { index: 0, count: 1 };
    pub const MAX: u64 = 10_000;

    /// Numbered pieces of work are dealt out in turn.
    pub fn owns(self, number: u64) -> bool {
        number % self.count == self.index
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index + 1, self.count)
    }
}

/// The bounds that the user set on the mazes of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scope {
    pub nterm: usize,
    pub min_ports: usize,
    pub max_ports: Option<usize>,
    /// A unit ends at its first maze of this length or more.
    pub max_len: Option<Natural>,
}

impl Scope {
    pub fn space(&self) -> PortSpace {
        PortSpace::new(self.nterm)
    }

    /// The numbers of ports that a maze may have, given so many candidates.
    pub fn sizes(&self, candidates: usize) -> RangeInclusive<usize> {
        self.min_ports..=self.max_ports.map_or(candidates, |limit| limit.min(candidates))
    }

    pub fn is_met_by(&self, length: &Natural) -> bool {
        self.max_len.as_ref().is_some_and(|max_len| length >= max_len)
    }

    /// For loops whose lengths stay below `u64::MAX`, which stands for every limit beyond and for none.
    pub fn saturated_max_len(&self) -> u64 {
        self.max_len
            .as_ref()
            .and_then(|max_len| max_len.try_into().ok())
            .unwrap_or(u64::MAX)
    }
}
