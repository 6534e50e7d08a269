//! What a search is, and how it can end.

use std::fmt::Write;

use super::division::Division;
use super::scope::{Scope, Shard};
use crate::maze::Maze;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Method {
    Exhaustive,
    Random {
        seed: u64,
    },
    /// With `min_len` it also lists the mazes of that length or more.
    Topdown {
        min_len: Option<u64>,
    },
    Anneal {
        seed: u64,
        from: Option<Maze>,
    },
    Towers,
}

impl Method {
    pub fn name(&self) -> &'static str {
        match self {
            Method::Exhaustive => "exhaustive",
            Method::Random { .. } => "random",
            Method::Topdown { .. } => "topdown",
            Method::Anneal { .. } => "anneal",
            Method::Towers => "towers",
        }
    }

    pub fn seed(&self) -> Option<u64> {
        match self {
            Method::Random { seed } | Method::Anneal { seed, .. } => Some(*seed),
            _ => None,
        }
    }

    pub fn min_len(&self) -> Option<u64> {
        match self {
            Method::Topdown { min_len } => *min_len,
            _ => None,
        }
    }

    /// For a search that starts now. A resumed one keeps the division of its checkpoint.
    pub fn division(&self, scope: &Scope) -> Division {
        match self {
            Method::Topdown { .. } if scope.can_branch_on_links() => Division::LinkLanes,
            _ => self.first_division(),
        }
    }

    /// The one that a checkpoint of version 1 has, which names none.
    pub(super) fn first_division(&self) -> Division {
        match self {
            Method::Exhaustive => Division::Batches,
            Method::Random { .. } => Division::Streams,
            Method::Topdown { .. } => Division::PortLanes,
            Method::Anneal { .. } => Division::Hunts,
            Method::Towers => Division::ProductTrees,
        }
    }

    /// Whether it hands each record to the solver of `solve`, and not every maze to the kernel.
    pub fn is_hunt(&self) -> bool {
        matches!(self, Method::Anneal { .. } | Method::Towers)
    }

    /// Whether a search that runs to its end has seen every maze.
    pub fn covers_its_space(&self) -> bool {
        matches!(self, Method::Exhaustive | Method::Topdown { .. })
    }
}

/// Everything that standard output depends on, but for the limits of time and work.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SearchSpec {
    pub method: Method,
    pub scope: Scope,
    pub shard: Shard,
    pub division: Division,
    /// Only picks the solver that prints the final path.
    pub bfs: bool,
}

impl SearchSpec {
    /// Whether both are shards of one command line. They may still differ in their division.
    pub fn is_sibling_of(&self, other: &SearchSpec) -> bool {
        (&self.method, &self.scope, self.shard.count) == (&other.method, &other.scope, other.shard.count)
    }

    /// The command line that runs it.
    pub fn command(&self) -> String {
        let Scope {
            nterm,
            min_ports,
            max_ports,
            ..
        } = self.scope;
        let quoted = |length: String| {
            if length.contains('(') {
                format!("'{length}'")
            } else {
                length
            }
        };
        let mut command = match &self.method {
            Method::Exhaustive => format!("search {nterm}"),
            Method::Random { seed } => format!("search {nterm} --random {seed}"),
            Method::Topdown { .. } => format!("search {nterm} --topdown"),
            Method::Anneal { seed, from: None } => format!("search {nterm} --anneal {seed}"),
            Method::Anneal { seed, from: Some(maze) } => format!("search {nterm} --anneal {seed} --from '{maze}'"),
            Method::Towers => format!("search {nterm} --towers"),
        };
        let flags = [
            ("--min-aport", (min_ports > 0).then(|| min_ports.to_string())),
            ("--max-aport", max_ports.map(|ports| ports.to_string())),
            ("--min-len", self.method.min_len().map(|length| length.to_string())),
            ("--max-len", self.scope.written_max_len().map(quoted)),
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// No work is left.
    Covered,
    MaxLen,
    MaxMazes,
    Stopped,
}
