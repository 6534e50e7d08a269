//! What the driver asks of a strategy.
//!
//! A search is a first-in, first-out queue of work units. Threads run units ahead in any order, but
//! results are absorbed strictly in queue order, and only absorbing appends new units. So the
//! sequence of units is the same at any thread count, and the queue with the ledger is a checkpoint.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::maze::Maze;

pub trait Strategy: Sync {
    /// A bounded piece of work that carries all it depends on.
    type Unit: Clone + Send + Serialize + DeserializeOwned;
    /// What the strategy remembers between units.
    type Ledger: Serialize + DeserializeOwned;
    /// What a unit hands back to `absorb`.
    type Remainder: Send;
    /// A thread's scratch space and caches, which must not change any result.
    type Worker;

    fn start(&self) -> (Self::Ledger, VecDeque<Self::Unit>);

    fn worker(&self) -> Self::Worker;

    /// Once `cancel` is set the result is thrown away, so it may return anything, and soon.
    fn run(&self, unit: Self::Unit, worker: &mut Self::Worker, cancel: &Cancel) -> (Findings, Self::Remainder);

    /// Takes in a unit's result and returns the units to append. The search ends with the queue.
    fn absorb(&self, ledger: &mut Self::Ledger, remainder: Self::Remainder) -> anyhow::Result<Vec<Self::Unit>>;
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Shard = Shard { index: 0, count: 1 };
}

/// The bounds that the user set on the mazes of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scope {
    pub nterm: usize,
    pub min_ports: usize,
    pub max_ports: Option<usize>,
    /// A unit ends at its first maze of this length or more.
    pub max_len: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Champion {
    pub maze: Maze,
    /// Exact on the endless grid.
    pub length: u64,
    /// The place of its unit in the whole search, shards aside. The lowest wins a tie.
    pub unit: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Findings {
    pub mazes: u64,
    pub best: Option<Champion>,
    pub undecided: u64,
    pub holdouts: Vec<Maze>,
}
