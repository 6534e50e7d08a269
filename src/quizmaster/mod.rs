//! Hunting the maze with the longest shortest path.

mod anneal;
mod checkpoint;
mod division;
mod driver;
mod evaluator;
mod exhaustive;
mod findings;
mod random;
mod sample;
mod search;
mod strategy;
mod symmetry;
mod terminal_graph;
#[cfg(test)]
mod tests;
mod topdown;

use std::io::Write;

pub use checkpoint::Checkpoint;
pub use division::Division;
use driver::drive;
pub use driver::{Limits, Status, View, Watcher};
use exhaustive::Exhaustive;
pub use findings::{Champion, Findings, Holdouts};
use random::Random;
pub use search::{Ending, Method, Search};
pub use strategy::{Scope, Shard};
pub use topdown::{Parked, claim};
use topdown::{ProofLog, Topdown};

/// What may differ between two runs of one search.
pub struct Run<'a> {
    pub limits: Limits,
    pub resume: Option<Checkpoint>,
    /// Where a top-down search writes the records of its proof.
    pub proof_records: Option<&'a mut (dyn Write + Send)>,
}

/// `cancelled` can end the preparations, which come before `watcher` is first called.
pub fn run(
    search: &Search,
    Run {
        limits,
        resume,
        proof_records,
    }: Run,
    watcher: &mut dyn Watcher,
    cancelled: &dyn Fn() -> bool,
) -> anyhow::Result<(Findings, Ending)> {
    let (scope, shard) = (search.scope.clone(), search.shard);
    match &search.method {
        Method::Exhaustive => drive(&Exhaustive::new(scope, shard), search, resume, limits, watcher),
        Method::Random { seed } => drive(&Random::new(scope, *seed, shard), search, resume, limits, watcher),
        Method::Topdown => drive(
            &Topdown::new(scope, shard, proof_records.map(ProofLog::new)),
            search,
            resume,
            limits,
            watcher,
        ),
        Method::Anneal { seed, from } => drive(
            &anneal::Anneal::new(scope, *seed, shard, from.clone(), cancelled)?,
            search,
            resume,
            limits,
            watcher,
        ),
    }
}
