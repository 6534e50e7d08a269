//! Hunting the maze with the longest shortest path.

mod anneal;
mod checkpoint;
mod confirm;
mod division;
mod driver;
mod evaluator;
mod exhaustive;
mod findings;
mod holdouts;
mod invariant_cache;
mod judge;
pub mod kernel;
mod list;
mod random;
mod sample;
mod scope;
mod search;
mod strategy;
mod symmetry;
mod terminal_graph;
#[cfg(test)]
mod tests;
mod topdown;
mod towers;

use anyhow::ensure;

pub use checkpoint::Checkpoint;
pub use confirm::SolverLimits;
pub use division::Division;
use driver::drive;
pub use driver::{Limits, RunningSearch, Status, Watcher};
use exhaustive::Exhaustive;
pub use findings::{Champion, Findings};
pub use holdouts::Holdouts;
pub use list::List;
use random::Random;
pub use scope::{Scope, Shard};
pub use search::{Ending, Method, SearchSpec};
pub use topdown::{Bookmark, PackedStack, Segments, check_written, write_part};
use topdown::{LinkSearch, PortSearch};
use towers::Towers;

/// What may differ between two runs of one search.
pub struct RunOptions<'a> {
    pub limits: Limits,
    /// For the mazes that a hunt confirms.
    pub solver: SolverLimits,
    pub resume: Option<Checkpoint>,
    /// Where a top-down search writes the records of its proof.
    pub segments: Option<&'a Segments>,
}

/// `cancelled` can end the preparations, which come before `watcher` is first called.
pub fn run(
    search: &SearchSpec,
    RunOptions {
        limits,
        solver,
        resume,
        segments,
    }: RunOptions,
    watcher: &mut dyn Watcher,
    cancelled: &dyn Fn() -> bool,
) -> anyhow::Result<(Findings, Ending)> {
    let (scope, shard) = (search.scope.clone(), search.shard);
    match &search.method {
        Method::Exhaustive => drive(&Exhaustive::new(scope, shard), search, resume, limits, watcher),
        Method::Random { seed } => drive(&Random::new(scope, *seed, shard), search, resume, limits, watcher),
        Method::Topdown { min_len } if search.division == Division::LinkLanes => {
            ensure!(scope.can_branch_on_links(), "the checkpoint is damaged in line 2");
            drive(
                &LinkSearch::new(scope, shard, *min_len, segments),
                search,
                resume,
                limits,
                watcher,
            )
        }
        Method::Topdown { min_len } => drive(
            &PortSearch::new(scope, shard, *min_len, segments),
            search,
            resume,
            limits,
            watcher,
        ),
        Method::Towers => drive(
            &Towers::new(scope, shard, solver.max_states),
            search,
            resume,
            limits,
            watcher,
        ),
        Method::Anneal { seed, from } => drive(
            &anneal::Anneal::new(
                scope,
                *seed,
                shard,
                solver,
                from.as_ref().filter(|_| resume.is_none()),
                cancelled,
            )?,
            search,
            resume,
            limits,
            watcher,
        ),
    }
}
