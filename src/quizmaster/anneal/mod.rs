//! Local search for records; `docs/annealing.md` explains the method.
//!
//! Two methods share the units, each with an archive of its own: `explore` tries mazes of any shape,
//! and `breed` anneals machines. The one that holds the record gets most of the units.

mod archive;
mod breed;
mod bridge;
mod confirm;
mod expedition;
mod explore;
mod gauge;
mod machine;
mod mutate;
mod rule;
#[cfg(test)]
mod tests;
mod trial;
mod window;

use std::cmp::Ordering;
use std::collections::VecDeque;

use anyhow::{bail, ensure};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use self::archive::{Archive, Bars, Elite};
use self::expedition::Expedition;
use self::rule::{Action, GOAL, Plane, Rule, START, maze_of, rules_of};
use self::trial::Trial;
use self::window::Solved;
use super::findings::{Champion, Findings};
use super::strategy::{Cancel, Scope, Shard, Strategy};
use crate::maze::{Format, Maze};
use crate::solver::verdict::Verdict;

const UNITS_IN_FLIGHT: usize = 40;
/// In states visited; about a hundredth of a second.
const WORK_PER_UNIT: u64 = 1_500_000;
/// One in this many breeding units starts from a random machine.
const AFRESH_ODDS: u32 = 3;
/// For this many units the two methods get equal shares.
const OPENING_UNITS: u64 = 256;
/// After that, the method that is behind gets one unit in this many.
const TRAILING_ODDS: u32 = 16;

pub struct Anneal {
    scope: Scope,
    seed: u64,
    shard: Shard,
    /// The user's maze, or else a single port from the start to the goal.
    first: Solved,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Task {
    /// Reports the first maze.
    Begin,
    Explore {
        parents: Vec<Elite>,
        bars: Bars,
    },
    Breed(Option<Maze>),
    /// Solves a record that is too large for every unit that finds one to solve its own.
    Confirm(Maze),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unit {
    number: u64,
    /// The longest length known when the unit was issued.
    record: u64,
    task: Task,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Ledger {
    issued: u64,
    explored: Expedition,
    bred: Archive,
}

impl Ledger {
    fn record(&self) -> u64 {
        self.explored.record().max(self.bred.longest())
    }

    fn issue(&mut self, task: Task) -> Unit {
        self.issued += 1;
        Unit {
            number: self.issued - 1,
            record: self.record(),
            task,
        }
    }
}

pub enum Harvest {
    Explored { unit: u64, found: Vec<Solved> },
    Bred(Option<Solved>),
    Nothing,
}

/// Each unit has two streams of random numbers.
enum Stream {
    Planning,
    Running,
}

impl Anneal {
    pub fn new(
        scope: Scope,
        seed: u64,
        shard: Shard,
        from: Option<Maze>,
        cancelled: &dyn Fn() -> bool,
    ) -> anyhow::Result<Anneal> {
        let rules = vec![Rule {
            from: START,
            to: GOAL,
            action: Action::Keep,
        }];
        let first = match from {
            Some(maze) => admit(&maze, &scope, cancelled)?,
            None => Solved {
                rules,
                length: 1,
                reach: 0,
                states: 2,
            },
        };
        Ok(Anneal {
            scope,
            seed,
            shard,
            first,
        })
    }

    fn rng(&self, unit: u64, stream: Stream) -> ChaCha8Rng {
        let words = [self.seed, self.shard.index, unit, stream as u64].map(u64::to_le_bytes);
        ChaCha8Rng::from_seed(std::array::from_fn(|place| words[place / 8][place % 8]))
    }

    fn first_to_explore(&self) -> Option<&Solved> {
        Some(&self.first).filter(|first| is_quick(first))
    }

    fn plan(&self, ledger: &mut Ledger) -> Unit {
        let mut rng = self.rng(ledger.issued, Stream::Planning);
        let breeds = match ledger.bred.longest().cmp(&ledger.explored.record()) {
            _ if ledger.issued < OPENING_UNITS => rng.random(),
            Ordering::Equal => rng.random(),
            Ordering::Less => rng.random_ratio(1, TRAILING_ODDS),
            Ordering::Greater => !rng.random_ratio(1, TRAILING_ODDS),
        };
        let task = if breeds {
            let afresh = rng.random_ratio(1, AFRESH_ODDS);
            Task::Breed(if afresh {
                None
            } else {
                ledger.bred.pick(&mut rng).map(|elite| elite.maze)
            })
        } else {
            let turns = work(ledger.issued).div_ceil(explore::WORK_PER_TURN);
            let parents = (0..turns)
                .filter_map(|_| ledger.explored.archive.pick(&mut rng))
                .collect();
            Task::Explore {
                parents,
                bars: ledger.explored.archive.bars(),
            }
        };
        ledger.issue(task)
    }

    fn champion(&self, solved: &Solved, unit: u64) -> Champion {
        Champion {
            maze: maze_of(&solved.rules),
            length: solved.length.into(),
            unit: unit * self.shard.count + self.shard.index,
        }
    }

    fn confirm(&self, maze: &Maze, unit: u64, cancel: &Cancel) -> Option<Champion> {
        match confirm::solve(maze, confirm::MAX_STATES, &|| cancel.is_set()).0 {
            Verdict::Path(solved) => Some(self.champion(&solved, unit)),
            _ => None,
        }
    }
}

/// The first units are tiny, so that a small `--max-mazes` is met closely.
fn work(unit: u64) -> u64 {
    WORK_PER_UNIT.min(unit.saturating_pow(2).saturating_mul(1000))
}

fn is_quick(solved: &Solved) -> bool {
    solved.states <= gauge::MAX_STATES
}

fn admit(maze: &Maze, scope: &Scope, cancelled: &dyn Fn() -> bool) -> anyhow::Result<Solved> {
    ensure!(
        maze.format() == Format::ThreeBlock,
        "--from has a four-block maze, but searches are three-block"
    );
    let (nterm, ports) = (maze.nterm(), maze.ports().len());
    ensure!(
        nterm <= scope.nterm,
        "--from has a maze of nterm {nterm}, but the search is for nterm {}",
        scope.nterm
    );
    if let Some(limit) = scope.max_ports {
        ensure!(
            ports <= limit,
            "--from has a maze of {ports} ports, but --max-aport is {limit}"
        );
    }
    match confirm::solve_or_refute(maze, cancelled) {
        Verdict::Path(solved) => Ok(solved),
        Verdict::NoPath(_) => bail!("--from has a maze with no path; `solve` gives the proof"),
        Verdict::Undecided { depth, .. } if cancelled() => {
            bail!("stopped before the maze of --from was solved: it has no path of up to {depth} steps")
        }
        Verdict::Undecided { depth, .. } => {
            bail!("--from has a maze that is undecided within a hunt's limits: no path of up to {depth} steps")
        }
    }
}

impl Strategy for Anneal {
    type Unit = Unit;
    type Ledger = Ledger;
    type Remainder = Harvest;
    /// Units allocate their own scratch space, so memory does not grow with the number of threads.
    type Worker = ();

    fn start(&self) -> (Ledger, VecDeque<Unit>) {
        let mut ledger = Ledger::default();
        if self.scope.max_ports == Some(0) {
            return (ledger, VecDeque::new());
        }
        ledger.bred.offer(&self.first);
        ledger.explored.begin_again(0, self.first_to_explore());
        let mut queue = VecDeque::from([ledger.issue(Task::Begin)]);
        queue.extend((0..UNITS_IN_FLIGHT).map(|_| self.plan(&mut ledger)));
        (ledger, queue)
    }

    fn worker(&self) {}

    fn run(&self, Unit { number, record, task }: Unit, (): &mut (), cancel: &Cancel) -> (Findings, Harvest) {
        let mut trial = Trial {
            planes: 2 * self.scope.nterm as Plane,
            max_ports: self.scope.max_ports.unwrap_or(usize::MAX),
            max_len: self.scope.saturated_max_len(),
            work_left: work(number),
            mazes: 0,
            rng: self.rng(number, Stream::Running),
            cancel,
        };
        let alone = |best| {
            (
                Findings {
                    mazes: 1,
                    best,
                    ..Findings::default()
                },
                Harvest::Nothing,
            )
        };
        let (longest, harvest) = match task {
            Task::Begin => return alone(Some(self.champion(&self.first, number))),
            Task::Confirm(maze) => return alone(self.confirm(&maze, number, cancel)),
            Task::Explore { parents, bars } => {
                let (found, longest) = explore::explore(&parents, bars, &mut trial);
                (longest, Harvest::Explored { unit: number, found })
            }
            Task::Breed(maze) => {
                let found = breed::breed(&maze.as_ref().map_or(vec![], rules_of), &mut trial);
                (found.clone().filter(is_quick), Harvest::Bred(found))
            }
        };
        let best = longest.filter(|solved| solved.length > record);
        let best = best.and_then(|solved| self.confirm(&maze_of(&solved.rules), number, cancel));
        (
            Findings {
                mazes: trial.mazes,
                best,
                ..Findings::default()
            },
            harvest,
        )
    }

    fn absorb(&self, ledger: &mut Ledger, harvest: Harvest) -> anyhow::Result<Vec<Unit>> {
        let mut units = Vec::new();
        match harvest {
            Harvest::Nothing => return Ok(units),
            Harvest::Explored { unit, found } => {
                ledger.explored.take_in(unit, &found);
                if ledger.explored.is_stuck() {
                    ledger.explored.begin_again(ledger.issued, self.first_to_explore());
                }
            }
            Harvest::Bred(None) => {}
            Harvest::Bred(Some(solved)) => {
                if solved.length > ledger.record() && !is_quick(&solved) {
                    units.push(ledger.issue(Task::Confirm(maze_of(&solved.rules))));
                }
                ledger.bred.offer(&solved);
            }
        }
        units.push(self.plan(ledger));
        Ok(units)
    }
}
