//! What a search is, and what comes of it.

use std::fmt::Write;

use serde::{Deserialize, Serialize};

use super::strategy::{Champion, Findings, Scope, Shard};
use crate::maze::Maze;

/// Holdouts are counted without end, but listed only up to this many ports in all, to keep memory flat.
const MAX_HOLDOUT_PORTS: usize = 1_000_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    Exhaustive,
    Random { seed: u64 },
    Topdown,
    Anneal { seed: u64, from: Option<Maze> },
}

impl Method {
    pub fn name(&self) -> &'static str {
        match self {
            Method::Exhaustive => "exhaustive",
            Method::Random { .. } => "random",
            Method::Topdown => "topdown",
            Method::Anneal { .. } => "anneal",
        }
    }

    /// Whether a search that runs to its end has seen every maze.
    pub fn covers_its_space(&self) -> bool {
        matches!(self, Method::Exhaustive | Method::Topdown)
    }
}

/// Everything that standard output depends on, but for the limits of time and work.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Search {
    pub method: Method,
    pub scope: Scope,
    pub shard: Shard,
    /// Only picks the solver that prints the final path.
    pub bfs: bool,
}

impl Search {
    /// Whether both divide the same work in the same way, whichever part each takes.
    pub fn is_sibling_of(&self, other: &Search) -> bool {
        (&self.method, self.scope, self.shard.count) == (&other.method, other.scope, other.shard.count)
    }

    /// The command line that runs it.
    pub fn command(&self) -> String {
        let Scope {
            nterm,
            min_ports,
            max_ports,
            max_len,
        } = self.scope;
        let mut command = match &self.method {
            Method::Exhaustive => format!("search {nterm}"),
            Method::Random { seed } => format!("search {nterm} --random {seed}"),
            Method::Topdown => format!("search {nterm} --topdown"),
            Method::Anneal { seed, from: None } => format!("search {nterm} --anneal {seed}"),
            Method::Anneal { seed, from: Some(maze) } => format!("search {nterm} --anneal {seed} --from '{maze}'"),
        };
        let flags = [
            ("--min-aport", (min_ports > 0).then(|| min_ports.to_string())),
            ("--max-aport", max_ports.map(|ports| ports.to_string())),
            ("--max-len", max_len.map(|length| length.to_string())),
            ("--shard", (self.shard != Shard::WHOLE).then(|| self.shard.to_string())),
        ];
        for (flag, value) in flags {
            if let Some(value) = value {
                let _ = write!(command, " {flag} {value}");
            }
        }
        command
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    /// No work is left.
    Covered,
    MaxLen,
    MaxMazes,
    Stopped,
}

/// The sum of the findings so far.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub mazes: u64,
    pub best: Option<Champion>,
    pub undecided: u64,
    pub holdouts: Vec<Maze>,
    holdout_ports: usize,
}

impl Tally {
    /// Returns whether the findings hold a new best. Among equals the earlier one stays.
    pub fn add(&mut self, findings: Findings) -> bool {
        self.mazes += findings.mazes;
        self.undecided += findings.undecided;
        for holdout in findings.holdouts {
            if self.holdout_ports < MAX_HOLDOUT_PORTS {
                self.holdout_ports += holdout.ports().len();
                self.holdouts.push(holdout);
            }
        }
        let length = |best: &Option<Champion>| best.as_ref().map(|best| best.length);
        let better = length(&findings.best) > length(&self.best);
        if better {
            self.best = findings.best;
        }
        better
    }

    /// What one search would have found in place of these shards.
    pub fn merged(scope: Scope, mut shards: Vec<Tally>) -> Tally {
        shards.sort_by_key(|shard| shard.best.as_ref().map(|best| best.unit));
        let mut whole = Tally::default();
        for Tally {
            mazes,
            best,
            undecided,
            holdouts,
            ..
        } in shards
        {
            let ended = whole.best.as_ref().is_some_and(|best| scope.is_met_by(best.length));
            whole.add(Findings {
                mazes,
                best: best.filter(|_| !ended),
                undecided,
                holdouts,
            });
        }
        whole
    }
}
