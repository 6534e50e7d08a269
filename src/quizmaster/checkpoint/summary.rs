//! Line 2 of a checkpoint, as it is stored. Every name here is part of the format.

use serde::{Deserialize, Serialize};

use crate::machine::number::Exact;
use crate::maze::Maze;
use crate::quizmaster::{self as live, Division};

#[derive(Serialize, Deserialize)]
pub struct Summary {
    pub search: Search,
    pub ending: Ending,
    pub tally: Tally,
}

#[derive(Serialize, Deserialize)]
pub struct Search {
    method: Method,
    scope: Scope,
    shard: Shard,
    /// Absent in version 1.
    pub division: Option<Division>,
    bfs: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Method {
    Exhaustive,
    Random { seed: u64 },
    Topdown,
    Anneal { seed: u64, from: Option<Maze> },
}

#[derive(Serialize, Deserialize)]
struct Scope {
    nterm: usize,
    min_ports: usize,
    max_ports: Option<usize>,
    max_len: Option<Exact>,
}

#[derive(Serialize, Deserialize)]
struct Shard {
    index: u64,
    count: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    Covered,
    MaxLen,
    Stopped,
}

#[derive(Serialize, Deserialize)]
pub struct Tally {
    mazes: u64,
    best: Option<Best>,
    undecided: u64,
    holdouts: Vec<Maze>,
}

#[derive(Serialize, Deserialize)]
struct Best {
    maze: Maze,
    length: Exact,
    unit: u64,
}

impl From<live::Search> for Search {
    fn from(search: live::Search) -> Search {
        Search {
            method: match search.method {
                live::Method::Exhaustive => Method::Exhaustive,
                live::Method::Random { seed } => Method::Random { seed },
                live::Method::Topdown => Method::Topdown,
                live::Method::Anneal { seed, from } => Method::Anneal { seed, from },
            },
            scope: Scope {
                nterm: search.scope.nterm,
                min_ports: search.scope.min_ports,
                max_ports: search.scope.max_ports,
                max_len: search.scope.max_len.map(Exact),
            },
            shard: Shard {
                index: search.shard.index,
                count: search.shard.count,
            },
            division: Some(search.division),
            bfs: search.bfs,
        }
    }
}

impl From<Search> for live::Search {
    fn from(stored: Search) -> live::Search {
        let method = match stored.method {
            Method::Exhaustive => live::Method::Exhaustive,
            Method::Random { seed } => live::Method::Random { seed },
            Method::Topdown => live::Method::Topdown,
            Method::Anneal { seed, from } => live::Method::Anneal { seed, from },
        };
        live::Search {
            division: stored.division.unwrap_or_else(|| Division::of_version_1(&method)),
            method,
            scope: live::Scope {
                nterm: stored.scope.nterm,
                min_ports: stored.scope.min_ports,
                max_ports: stored.scope.max_ports,
                max_len: stored.scope.max_len.map(|Exact(length)| length),
            },
            shard: live::Shard {
                index: stored.shard.index,
                count: stored.shard.count,
            },
            bfs: stored.bfs,
        }
    }
}

impl From<live::Ending> for Ending {
    fn from(ending: live::Ending) -> Ending {
        match ending {
            live::Ending::Covered => Ending::Covered,
            live::Ending::MaxLen => Ending::MaxLen,
            live::Ending::MaxMazes | live::Ending::Stopped => Ending::Stopped,
        }
    }
}

impl From<Ending> for live::Ending {
    fn from(stored: Ending) -> live::Ending {
        match stored {
            Ending::Covered => live::Ending::Covered,
            Ending::MaxLen => live::Ending::MaxLen,
            Ending::Stopped => live::Ending::Stopped,
        }
    }
}

impl From<&live::Findings> for Tally {
    fn from(findings: &live::Findings) -> Tally {
        Tally {
            mazes: findings.mazes,
            best: findings.best.clone().map(|best| Best {
                maze: best.maze,
                length: Exact(best.length),
                unit: best.unit,
            }),
            undecided: findings.holdouts.count(),
            holdouts: findings.holdouts.listed().to_vec(),
        }
    }
}

impl From<Tally> for live::Findings {
    fn from(stored: Tally) -> live::Findings {
        live::Findings {
            mazes: stored.mazes,
            best: stored.best.map(|best| live::Champion {
                maze: best.maze,
                length: best.length.0,
                unit: best.unit,
            }),
            holdouts: live::Holdouts::new(stored.undecided, stored.holdouts),
        }
    }
}
