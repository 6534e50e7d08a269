//! Local search for records; `docs/annealing.md` explains the method.

mod breed;
mod bridge;
mod confirm;
mod machine;
mod mutate;
mod rule;
mod trial;
mod tuning;
mod walk;
mod window;

use std::collections::VecDeque;

use anyhow::{bail, ensure};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use self::rule::{Plane, maze_of, rules_of};
use self::trial::Trial;
use self::tuning::TUNING;
use self::walk::Walker;
use super::strategy::{Cancel, Champion, Findings, Scope, Shard, Strategy};
use crate::maze::{Block, Format, Maze};
use crate::solver::verdict::Verdict;

pub struct Anneal {
    scope: Scope,
    seed: u64,
    shard: Shard,
    from: Option<Elite>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Method {
    Walk,
    Breed,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Elite {
    maze: Maze,
    length: u64,
    states: u64,
}

impl Elite {
    fn niche(&self) -> (usize, usize) {
        let ports = self.maze.ports();
        (ports.len(), ports.iter().filter(|port| port.block != Block::Normal).count())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Chain {
    method: Method,
    maze: Option<Maze>,
    coldness: u32,
    best: u64,
    stalled: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Task {
    Advance(Chain),
    Confirm(Maze),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unit {
    number: u64,
    record: u64,
    task: Task,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Ledger {
    issued: u64,
    record: u64,
    archives: [Vec<Elite>; 2],
}

pub struct Outcome {
    chain: Chain,
    best: Option<Elite>,
}

impl Anneal {
    pub fn new(
        scope: Scope,
        seed: u64,
        shard: Shard,
        from: Option<Maze>,
        cancelled: &dyn Fn() -> bool,
    ) -> anyhow::Result<Anneal> {
        let from = from.map(|maze| starting_point(&maze, scope, cancelled)).transpose()?;
        Ok(Anneal { scope, seed, shard, from })
    }

    fn rng(&self, unit: u64, purpose: u64) -> ChaCha8Rng {
        let words = [self.seed, self.shard.index, unit, purpose].map(u64::to_le_bytes);
        ChaCha8Rng::from_seed(std::array::from_fn(|place| words[place / 8][place % 8]))
    }

    fn issue(&self, ledger: &mut Ledger, task: Task) -> Unit {
        ledger.issued += 1;
        Unit { number: ledger.issued - 1, record: ledger.record, task }
    }

    fn new_chain(&self, ledger: &Ledger) -> Chain {
        let mut rng = self.rng(ledger.issued, 1);
        let method = if rng.random_ratio(TUNING.machines as u32, 100) { Method::Breed } else { Method::Walk };
        let coldness = match method {
            Method::Walk => TUNING.cold + rng.random_range(0..=TUNING.coldspan),
            Method::Breed => TUNING.mcold + rng.random_range(0..=TUNING.mcoldspan),
        } as u32;
        let archive = &ledger.archives[method as usize];
        let elite = (!archive.is_empty() && !rng.random_ratio(TUNING.fresh as u32, 100)).then(|| {
            let drawn = (0..TUNING.tour).map(|_| &archive[rng.random_range(0..archive.len() as u32) as usize]);
            drawn.max_by_key(|elite| elite.length).unwrap()
        });
        let best = elite.map_or(0, |elite| elite.length);
        Chain { method, maze: elite.map(|elite| elite.maze.clone()), coldness, best, stalled: 0 }
    }

    fn champion(&self, maze: &Maze, states: u64, unit: u64, cancel: &Cancel) -> Option<Champion> {
        let Verdict::Path(solved) = confirm::solve(maze, states, &|| cancel.is_set()) else { return None };
        Some(Champion {
            maze: maze_of(&solved.rules),
            length: solved.length,
            unit: unit * self.shard.count + self.shard.index,
        })
    }
}

fn starting_point(maze: &Maze, scope: Scope, cancelled: &dyn Fn() -> bool) -> anyhow::Result<Elite> {
    ensure!(maze.format() == Format::ThreeBlock, "--from has a four-block maze, but searches are three-block");
    let (nterm, ports) = (maze.nterm(), maze.ports().len());
    ensure!(nterm <= scope.nterm, "--from has a maze of nterm {nterm}, but the search is for nterm {}", scope.nterm);
    if let Some(limit) = scope.max_ports {
        ensure!(ports <= limit, "--from has a maze of {ports} ports, but --max-aport is {limit}");
    }
    match confirm::solve_gradually(maze, 1000, confirm::MAX_STATES, cancelled) {
        Verdict::Path(solved) => {
            Ok(Elite { maze: maze_of(&solved.rules), length: solved.length, states: solved.states })
        }
        Verdict::NoPath(reason) => bail!("--from has a maze with no path: {reason}"),
        Verdict::Undecided { depth, .. } => {
            bail!("--from has a maze that is undecided: no path of up to {depth} steps")
        }
    }
}

impl Strategy for Anneal {
    type Unit = Unit;
    type Ledger = Ledger;
    type Remainder = Option<Outcome>;
    type Worker = Walker;

    fn start(&self) -> (Ledger, VecDeque<Unit>) {
        let (mut ledger, mut queue) = (Ledger::default(), VecDeque::new());
        if let Some(from) = &self.from {
            queue.push_back(self.issue(&mut ledger, Task::Confirm(from.maze.clone())));
            ledger.record = from.length;
            ledger.archives = [vec![from.clone()], vec![from.clone()]];
        }
        for _ in 0..TUNING.chains {
            let chain = self.new_chain(&ledger);
            queue.push_back(self.issue(&mut ledger, Task::Advance(chain)));
        }
        (ledger, queue)
    }

    fn worker(&self) -> Walker {
        Walker::new()
    }

    fn run(&self, unit: Unit, walker: &mut Walker, cancel: &Cancel) -> (Findings, Option<Outcome>) {
        let mut chain = match unit.task {
            Task::Advance(chain) => chain,
            Task::Confirm(maze) => {
                let best = self.champion(&maze, confirm::MAX_STATES, unit.number, cancel);
                return (Findings { mazes: 1, best, ..Findings::default() }, None);
            }
        };
        let mut trial = Trial {
            planes: 2 * self.scope.nterm as Plane,
            max_ports: self.scope.max_ports.unwrap_or(usize::MAX),
            max_len: self.scope.max_len.unwrap_or(u64::MAX),
            coldness: chain.coldness,
            work_left: TUNING.work.min(2000 * (unit.number + 1).saturating_pow(2).min(1 << 32)),
            mazes: 0,
            rng: self.rng(unit.number, 0),
            cancel,
        };
        let rules = chain.maze.as_ref().map(rules_of);
        let found = match chain.method {
            Method::Walk => {
                let start = rules.and_then(|rules| {
                    match confirm::solve_gradually(&maze_of(&rules), 100, confirm::MAX_STATES, &|| cancel.is_set()) {
                        Verdict::Path(solved) => Some(solved),
                        _ => None,
                    }
                });
                let (best, last) = walker.walk(start, &mut trial);
                Some((Elite { maze: maze_of(&best.rules), length: best.length, states: 16 * best.states + 1000 }, last))
            }
            Method::Breed => breed::breed(&rules.unwrap_or_default(), &mut trial).map(|(best, exit, last)| {
                (Elite { maze: maze_of(&best), length: exit.length, states: exit.states }, last)
            }),
        };
        chain.maze = found.as_ref().map(|(_, last)| maze_of(last));
        let best = found.map(|(best, _)| best).filter(|best| best.maze.ports().len() <= trial.max_ports);
        let quick = best.as_ref().filter(|best| best.length > unit.record && best.states <= confirm::SMALL_STATES);
        let champion = quick.and_then(|best| self.champion(&best.maze, best.states, unit.number, cancel));
        (Findings { mazes: trial.mazes, best: champion, ..Findings::default() }, Some(Outcome { chain, best }))
    }

    fn absorb(&self, ledger: &mut Ledger, outcome: Option<Outcome>) -> anyhow::Result<Vec<Unit>> {
        let Some(Outcome { mut chain, best }) = outcome else { return Ok(vec![]) };
        let mut units = Vec::new();
        chain.stalled += 1;
        if let Some(best) = best {
            if best.length > chain.best {
                (chain.best, chain.stalled) = (best.length, 0);
            }
            if best.length > ledger.record {
                ledger.record = best.length;
                if best.states > confirm::SMALL_STATES {
                    units.push(self.issue(ledger, Task::Confirm(best.maze.clone())));
                }
            }
            let archive = &mut ledger.archives[chain.method as usize];
            match archive.iter_mut().find(|elite| elite.niche() == best.niche()) {
                Some(elite) if elite.length <= best.length => *elite = best,
                Some(_) => {}
                None => archive.push(best),
            }
        }
        if chain.stalled >= TUNING.stall {
            chain = self.new_chain(ledger);
        }
        units.push(self.issue(ledger, Task::Advance(chain)));
        Ok(units)
    }
}
