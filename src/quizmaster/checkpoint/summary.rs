//! Line 2 of a checkpoint, as it is stored. Every field and variant here is part of the format.

use serde::{Deserialize, Serialize};

use crate::machine::Length;
use crate::maze::Maze;
use crate::quizmaster::division::Division;
use crate::quizmaster::findings::{Champion, Findings};
use crate::quizmaster::holdouts::Holdouts;
use crate::quizmaster::scope::{Scope, Shard};
use crate::quizmaster::search::{Ending, Method, SearchSpec};

#[derive(Serialize, Deserialize)]
pub struct Summary {
    pub search: StoredSearch,
    pub ending: StoredEnding,
    pub tally: StoredFindings,
}

#[derive(Serialize, Deserialize)]
pub struct StoredSearch {
    method: StoredMethod,
    scope: StoredScope,
    shard: StoredShard,
    /// Absent in version 1.
    pub division: Option<Division>,
    bfs: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum StoredMethod {
    Exhaustive,
    Random {
        seed: u64,
    },
    Topdown,
    /// A method of its own, so that a release without lists refuses the checkpoint and does not drop the list.
    List {
        min_len: u64,
    },
    Anneal {
        seed: u64,
        from: Option<Maze>,
    },
    Towers,
}

#[derive(Serialize, Deserialize)]
struct StoredScope {
    nterm: usize,
    min_ports: usize,
    max_ports: Option<usize>,
    max_len: Option<Length>,
}

#[derive(Serialize, Deserialize)]
struct StoredShard {
    index: u64,
    count: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StoredEnding {
    Covered,
    MaxLen,
    Stopped,
}

#[derive(Serialize, Deserialize)]
pub struct StoredFindings {
    mazes: u64,
    best: Option<StoredChampion>,
    undecided: u64,
    holdouts: Vec<Maze>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    long_runs: Vec<(Maze, usize)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    list: Vec<(Maze, u64)>,
}

#[derive(Serialize, Deserialize)]
struct StoredChampion {
    maze: Maze,
    length: Length,
    unit: u64,
}

impl From<SearchSpec> for StoredSearch {
    fn from(search: SearchSpec) -> StoredSearch {
        StoredSearch {
            method: match search.method {
                Method::Exhaustive => StoredMethod::Exhaustive,
                Method::Random { seed } => StoredMethod::Random { seed },
                Method::Topdown { min_len: None } => StoredMethod::Topdown,
                Method::Topdown { min_len: Some(min_len) } => StoredMethod::List { min_len },
                Method::Anneal { seed, from } => StoredMethod::Anneal { seed, from },
                Method::Towers => StoredMethod::Towers,
            },
            scope: StoredScope {
                nterm: search.scope.nterm,
                min_ports: search.scope.min_ports,
                max_ports: search.scope.max_ports,
                max_len: search.scope.max_len,
            },
            shard: StoredShard {
                index: search.shard.index,
                count: search.shard.count,
            },
            division: Some(search.division),
            bfs: search.bfs,
        }
    }
}

impl From<StoredSearch> for SearchSpec {
    fn from(stored: StoredSearch) -> SearchSpec {
        let method = match stored.method {
            StoredMethod::Exhaustive => Method::Exhaustive,
            StoredMethod::Random { seed } => Method::Random { seed },
            StoredMethod::Topdown => Method::Topdown { min_len: None },
            StoredMethod::List { min_len } => Method::Topdown { min_len: Some(min_len) },
            StoredMethod::Anneal { seed, from } => Method::Anneal { seed, from },
            StoredMethod::Towers => Method::Towers,
        };
        SearchSpec {
            division: stored.division.unwrap_or_else(|| method.first_division()),
            method,
            scope: Scope {
                nterm: stored.scope.nterm,
                min_ports: stored.scope.min_ports,
                max_ports: stored.scope.max_ports,
                max_len: stored.scope.max_len,
            },
            shard: Shard {
                index: stored.shard.index,
                count: stored.shard.count,
            },
            bfs: stored.bfs,
        }
    }
}

impl From<Ending> for StoredEnding {
    fn from(ending: Ending) -> StoredEnding {
        match ending {
            Ending::Covered => StoredEnding::Covered,
            Ending::MaxLen => StoredEnding::MaxLen,
            Ending::MaxMazes | Ending::Stopped => StoredEnding::Stopped,
        }
    }
}

impl From<StoredEnding> for Ending {
    fn from(stored: StoredEnding) -> Ending {
        match stored {
            StoredEnding::Covered => Ending::Covered,
            StoredEnding::MaxLen => Ending::MaxLen,
            StoredEnding::Stopped => Ending::Stopped,
        }
    }
}

impl From<&Findings> for StoredFindings {
    fn from(findings: &Findings) -> StoredFindings {
        StoredFindings {
            mazes: findings.mazes,
            best: findings.best.clone().map(|best| StoredChampion {
                maze: best.maze,
                length: best.length,
                unit: best.unit,
            }),
            undecided: findings.holdouts.unknown_count,
            holdouts: findings.holdouts.unknown.clone(),
            long_runs: findings.holdouts.long_runs.clone().into_iter().collect(),
            list: findings
                .list
                .iter()
                .map(|(maze, length)| (maze.clone(), length))
                .collect(),
        }
    }
}

impl From<StoredFindings> for Findings {
    fn from(stored: StoredFindings) -> Findings {
        Findings {
            mazes: stored.mazes,
            best: stored.best.map(|best| Champion {
                maze: best.maze,
                length: best.length,
                unit: best.unit,
            }),
            holdouts: Holdouts::new(
                stored.undecided,
                stored.holdouts,
                stored.long_runs.into_iter().collect(),
            ),
            list: stored.list.into_iter().collect(),
        }
    }
}
