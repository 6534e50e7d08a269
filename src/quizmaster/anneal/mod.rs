//! Local search for records; `docs/annealing.md` explains the method.
//!
//! Two methods share the units: `breeding` changes automata, which are run or forecast, and `exploring` mazes of any
//! shape, which are searched. The one that holds the record gets most of the units.

mod breeding;
mod exploring;
mod job;
mod ledger;
mod migration;
mod packed;
mod planes;
mod record;
mod saved;
mod start;
#[cfg(test)]
mod tests;

use std::cmp::Ordering;
use std::collections::{BTreeMap, VecDeque};

use anyhow::bail;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use self::breeding::{AutomatonMaze, Brood, Contenders, Population};
use self::exploring::{Eras, Solved};
use self::job::Job;
use self::ledger::{Ledger, Task, Unit};
use self::packed::maze_of;
use self::record::Record;
use self::start::Start;
use super::Checkpoint;
use super::confirm::{OUT_OF_MEMORY, SolverLimits};
use super::findings::{Champion, Findings};
use super::holdouts::Holdouts;
use super::scope::{Scope, Shard};
use super::strategy::{Cancel, Strategy};
use crate::maze::Maze;

const UNITS_IN_FLIGHT: usize = 40;
/// In states visited; about a hundredth of a second.
const WORK_PER_UNIT: u64 = 1_500_000;
/// One in this many breeding units starts from a random automaton.
const AFRESH_ODDS: u32 = 3;
/// For this many units the two methods get equal shares.
const OPENING_UNITS: u64 = 256;
/// After that, the method that is behind gets one unit in this many.
const TRAILING_ODDS: u32 = 16;

pub struct Anneal {
    scope: Scope,
    seed: u64,
    shard: Shard,
    limits: SolverLimits,
    start: Start,
}

pub enum Outcome {
    Begun,
    Explored {
        unit: u64,
        found: Vec<Solved>,
    },
    Bred(Brood),
    /// With the length of its champion, if it found one.
    Tried(Option<Record>),
    OutOfMemory,
}

/// Each unit has two streams of random numbers.
enum Stream {
    Planning,
    Running,
}

impl Anneal {
    /// A hunt that will resume needs no `from`: its checkpoint has all that came of it.
    pub fn new(
        scope: Scope,
        seed: u64,
        shard: Shard,
        limits: SolverLimits,
        from: Option<&Maze>,
        cancelled: &dyn Fn() -> bool,
    ) -> anyhow::Result<Anneal> {
        let start = match from {
            Some(maze) => Start::of(maze, &scope, limits, cancelled)?,
            None => Start::single_port(),
        };
        Ok(Anneal {
            scope,
            seed,
            shard,
            limits,
            start,
        })
    }

    fn rng(&self, unit: u64, stream: Stream) -> ChaCha8Rng {
        let words = [self.seed, self.shard.index, unit, stream as u64].map(u64::to_le_bytes);
        ChaCha8Rng::from_seed(std::array::from_fn(|place| words[place / 8][place % 8]))
    }

    /// The first units of a run, after the one that reports its start if that is still to do.
    fn first_units(&self, ledger: &mut Ledger, begin: Option<Task>) -> VecDeque<Unit> {
        let mut queue = VecDeque::from_iter(begin.map(|begin| ledger.issue(begin)));
        queue.extend((0..UNITS_IN_FLIGHT).map(|_| self.plan(ledger)));
        queue
    }

    fn plan(&self, ledger: &mut Ledger) -> Unit {
        let (mut rng, record) = (self.rng(ledger.issued, Stream::Planning), ledger.record());
        let breeds = match ledger.bred_record.cmp(&ledger.explored_record()) {
            _ if ledger.issued < OPENING_UNITS => rng.random(),
            Ordering::Equal => rng.random(),
            Ordering::Less => rng.random_ratio(1, TRAILING_ODDS),
            Ordering::Greater => !rng.random_ratio(1, TRAILING_ODDS),
        };
        let task = if !breeds {
            let archive = &mut ledger.explored.archive;
            let turns = work(ledger.issued).div_ceil(exploring::WORK_PER_TURN);
            let parents = (0..turns).filter_map(|_| archive.pick(&mut rng)).collect();
            Task::Explore {
                parents,
                thresholds: archive.thresholds(),
            }
        } else if let Some(contenders) = ledger.contenders.take(work(ledger.issued), record.bits()) {
            Task::Try(contenders)
        } else if rng.random_ratio(1, AFRESH_ODDS) {
            Task::Breed(None)
        } else {
            Task::Breed(ledger.bred.pick().cloned())
        };
        ledger.issue(task)
    }
}

/// The first units are tiny, so that a small `--max-mazes` is met closely.
fn work(unit: u64) -> u64 {
    WORK_PER_UNIT.min(unit.saturating_pow(2).saturating_mul(1000))
}

impl Strategy for Anneal {
    type Unit = Unit;
    type Ledger = Ledger;
    type Remainder = Outcome;
    /// Units allocate their own scratch space, so memory does not grow with the number of threads.
    type Worker = ();

    fn start(&self) -> (Ledger, VecDeque<Unit>) {
        let Start { moves, length, solved } = &self.start;
        let mut ledger = Ledger {
            issued: 0,
            explored: Eras::new(solved.clone()),
            bred: Population::default(),
            contenders: Contenders::default(),
            bred_record: Record::of(length),
        };
        if self.scope.max_ports == Some(0) {
            return (ledger, VecDeque::new());
        }
        ledger.bred.offer(AutomatonMaze::of_length(moves.clone(), length));
        let queue = self.first_units(&mut ledger, Some(Task::Begin(moves.clone(), length.clone())));
        (ledger, queue)
    }

    fn resume(&self, saved: &Checkpoint) -> anyhow::Result<(Ledger, VecDeque<Unit>)> {
        if saved.version >= migration::FIRST_WITH_FORECASTS {
            return saved.work();
        }
        let (mut ledger, begin) = migration::ledger_of(saved, self.start.solved.clone())?;
        let queue = match self.scope.max_ports {
            Some(0) => VecDeque::new(),
            _ => self.first_units(&mut ledger, begin),
        };
        Ok((ledger, queue))
    }

    fn worker(&self) {}

    fn run(&self, Unit { number, record, task }: Unit, (): &mut (), cancel: &Cancel) -> (Findings, Outcome) {
        let mut job = Job {
            scope: &self.scope,
            limits: self.limits,
            work_left: work(number),
            mazes: 0,
            rng: self.rng(number, Stream::Running),
            cancel,
            record,
            champion: Ok(None),
            holdouts: BTreeMap::new(),
        };
        let outcome = match task {
            Task::Begin(moves, length) => {
                (job.mazes, job.champion) = (1, Ok(Some((moves, length))));
                Outcome::Begun
            }
            Task::Explore { parents, thresholds } => Outcome::Explored {
                unit: number,
                found: exploring::explore(&parents, thresholds, &mut job),
            },
            Task::Breed(parent) => Outcome::Bred(breeding::breed(parent.as_ref(), &mut job)),
            Task::Try(contenders) => {
                breeding::try_out(&contenders, &mut job);
                Outcome::Tried((job.record > record).then_some(job.record))
            }
        };
        let Ok(champion) = job.champion else {
            return (Findings::default(), Outcome::OutOfMemory);
        };
        let best = champion.map(|(moves, length)| Champion {
            maze: maze_of(&moves),
            length: length.into(),
            unit: number * self.shard.count + self.shard.index,
        });
        let long_runs = job.holdouts.into_iter().map(|(moves, bits)| (maze_of(&moves), bits));
        (
            Findings {
                mazes: job.mazes,
                best,
                holdouts: Holdouts::new(0, Vec::new(), long_runs.collect()),
                ..Findings::default()
            },
            outcome,
        )
    }

    fn absorb(&self, ledger: &mut Ledger, outcome: Outcome) -> anyhow::Result<Vec<Unit>> {
        match outcome {
            Outcome::Begun => return Ok(Vec::new()),
            Outcome::OutOfMemory => bail!(OUT_OF_MEMORY),
            Outcome::Explored { unit, found } => ledger.explored.take_in(unit, &found, ledger.issued),
            Outcome::Bred(brood) => {
                brood.parents.into_iter().for_each(|parent| ledger.bred.offer(parent));
                brood
                    .contenders
                    .into_iter()
                    .for_each(|contender| ledger.contenders.offer(contender));
                ledger.bred_record = ledger.bred_record.max(brood.longest);
            }
            Outcome::Tried(record) => ledger.bred_record = ledger.bred_record.max(record.unwrap_or_default()),
        }
        Ok(vec![self.plan(ledger)])
    }
}
