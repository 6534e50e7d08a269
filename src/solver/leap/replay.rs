//! From the runs that the search has kept to the first of the shortest paths.
//!
//! The search keeps only where each run began, since the counts of laps can fill gigabytes. The few runs that lie on a
//! shortest path are walked again here.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::route::Route;
use crate::machine::number::words;
use crate::machine::{Counter, Direction, Length, Natural, Path, Point, Stretch, compare};
use crate::solver::memory::can_allocate;
use crate::solver::pour::{Chain, Episode, Pace, Passage, Pour, Pourer, Recorder, Status};
use crate::solver::verdict::{Limit, STRIDE};
use crate::solver::walk::{Outcome, Walker};

/// More than a path takes for each state of work that is walked.
const BYTES_PER_WORK: u64 = 32;

/// Two tied runs are compared for so many stretches, counting each word of their laps' number too. That covers any path
/// that can be printed. Beyond it they may share a repeat without end in sight, and the one that was weighed first stays.
const MOST_COMPARED: u64 = 1 << 25;

/// A state at which runs begin, by its number in the order in which they left the queue.
pub type Junction = u32;

/// A run, by the junction that it leaves and its first move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Origin {
    pub junction: Junction,
    pub first_move: u32,
}

pub struct Replayer<'a> {
    pub walker: Walker,
    pub pourer: Pourer,
    /// How many vast episodes are kept at each end of a run.
    pub kept_episodes: usize,
    /// A run that is still going when the work in all has reached this is cut off.
    pub max_work: u64,
    pub watch: &'a dyn Fn() -> ControlFlow<()>,
}

/// A run that has been walked again.
struct Replay {
    from: Junction,
    to: Junction,
    episodes: Vec<Episode>,
}

impl Replayer<'_> {
    /// `runs` come with the junctions at which they end; a run ends at a later one than it leaves.
    pub fn first_shortest(mut self, runs: &[(Origin, Junction)], last: Junction) -> Result<Route, Limit> {
        let mut replays = self.replay_all(&leading_to(last, runs))?;
        let (direction, watch, mut pours) = (self.walker.direction, self.watch, self.pourer.into_pours());
        // Nearest to the goal first, so that the way on from a run's end is settled before the run is weighed.
        let start = match direction {
            Direction::Forward => {
                replays.reverse();
                0
            }
            Direction::Backward => {
                pours.iter_mut().for_each(Pour::turn_round);
                replays.sort_by_key(|replay| replay.to);
                for replay in &mut replays {
                    (replay.from, replay.to) = (replay.to, replay.from);
                    replay.episodes.reverse();
                    replay.episodes.iter_mut().for_each(Episode::turn_round);
                }
                last
            }
        };
        let mut chosen: Vec<Option<usize>> = vec![None; last as usize + 1];
        for (number, replay) in replays.iter().enumerate() {
            let moves = |first| {
                moves_of(
                    onward(Some(first), &replays, &chosen).map(|each| &replays[each]),
                    &pours,
                    watch,
                )
            };
            let is_first =
                chosen[replay.from as usize].is_none_or(|rival| compare(moves(number), moves(rival)).is_lt());
            if chosen[replay.from as usize].is_some() && watch().is_break() {
                return Err(Limit::Stopped);
            }
            if is_first {
                chosen[replay.from as usize] = Some(number);
            }
        }
        let mut episodes = Vec::new();
        for number in Vec::from_iter(onward(chosen[start as usize], &replays, &chosen)) {
            replays[number]
                .episodes
                .drain(..)
                .for_each(|episode| append(&mut episodes, episode));
        }
        Ok(Route { episodes, pours })
    }

    fn replay_all(&mut self, runs: &[(Origin, Junction)]) -> Result<Vec<Replay>, Limit> {
        let mut points = FxHashMap::from_iter([(0, Point::start())]);
        let (mut replays, began) = (Vec::new(), self.walker.work);
        let mut next_check = began;
        for siblings in runs.chunk_by(|one, other| one.0.junction == other.0.junction) {
            let from = siblings[0].0.junction;
            let point = points.remove(&from).expect("a run has led here");
            for &(origin, to) in siblings {
                if self.walker.work >= next_check {
                    next_check = self.walker.work + STRIDE;
                    self.look_up(began)?;
                }
                let (episodes, end) = self.replay(&point, origin.first_move)?;
                points.insert(to, end);
                replays.push(Replay { from, to, episodes });
            }
        }
        Ok(replays)
    }

    fn replay(&mut self, from: &Point<Counter>, first_move: u32) -> Result<(Vec<Episode>, Point<Counter>), Limit> {
        let (began, mut episodes) = (self.walker.work, Vec::new());
        let pace = Pace {
            max_work: self.max_work,
            watch: self.watch,
        };
        let unpoured = match Chain::begin(&mut self.pourer, from, first_move, &Length::ZERO) {
            None => Pourer::write_out(from, &mut self.walker.work, pace)?.map(|point| (point, first_move)),
            Some(mut chain) => {
                chain.record(&self.pourer, Recorder::new(self.kept_episodes));
                let (mut status, mut next_check) = (Status::GoesOn, began + STRIDE);
                while matches!(status, Status::GoesOn) && self.walker.work < self.max_work {
                    status = chain.advance(&mut self.pourer, &mut self.walker, pace)?;
                    if self.walker.work >= next_check {
                        next_check = self.walker.work + STRIDE;
                        self.look_up(self.walker.work - STRIDE)?;
                    }
                }
                episodes = chain.into_episodes(&self.pourer);
                match status {
                    Status::Unpoured(point, next_move) => Some((point, next_move)),
                    Status::Ended(point, _) => return Ok((episodes, point)),
                    _ => None,
                }
            }
        };
        if let Some((point, next_move)) = unpoured {
            episodes.push(self.walk(point, next_move)?);
        }
        let end = episodes.last().map_or(from, |episode| &episode.to).clone();
        Ok((episodes, end))
    }

    fn walk(&mut self, from: Point<Natural>, first_move: u32) -> Result<Episode, Limit> {
        let began = self.walker.work;
        let mut run = self.walker.begin(&from, first_move, Some(Path::default()));
        while let Outcome::Paused = self.walker.walk(&mut run, self.max_work.min(self.walker.work + STRIDE))
            && self.walker.work < self.max_work
        {
            self.look_up(began)?;
        }
        let (to, steps, path) = self.walker.finish(run);
        Ok(Episode {
            from: from.map(Counter::Exact),
            to: to.map(Counter::Exact),
            steps: Some(steps),
            passage: Passage::Walked(path.expect("the run kept its moves")),
        })
    }

    /// Asks the watcher, and whether what has grown since that much work had been done can grow again.
    fn look_up(&self, began: u64) -> Result<(), Limit> {
        if (self.watch)().is_break() {
            return Err(Limit::Stopped);
        }
        let work = self.walker.work - began + STRIDE;
        can_allocate(BYTES_PER_WORK * work).then_some(()).ok_or(Limit::Memory)
    }
}

/// A run, and the chosen ones from its end to the goal.
fn onward(first: Option<usize>, replays: &[Replay], chosen: &[Option<usize>]) -> impl Iterator<Item = usize> {
    std::iter::successors(first, |&number| chosen[replays[number].to as usize])
}

/// Runs tie only at exact distances, so two of them differ before any counter is vast.
fn moves_of<'a>(
    replays: impl Iterator<Item = &'a Replay>,
    pours: &'a [Pour],
    watch: &dyn Fn() -> ControlFlow<()>,
) -> impl Iterator<Item = Stretch<'a>> {
    let mut work = 0;
    let stretches = replays
        .flat_map(|replay| &replay.episodes)
        .flat_map(|episode| episode.stretches(pours));
    stretches.take_while(move |stretch| {
        let strides = work / STRIDE;
        work += 1 + words(&stretch.times) as u64;
        work <= MOST_COMPARED && (work / STRIDE == strides || watch().is_continue())
    })
}

/// Joins what was walked to what was walked before it.
fn append(episodes: &mut Vec<Episode>, next: Episode) {
    match (episodes.last_mut(), &next.passage) {
        (
            Some(Episode {
                to,
                steps: Some(steps),
                passage: Passage::Walked(path),
                ..
            }),
            Passage::Walked(more),
        ) => {
            path.extend(more.stretches());
            *steps += more.length();
            *to = next.to;
        }
        _ => episodes.push(next),
    }
}

/// The runs from which others lead on to `last`, by the junction that they leave.
fn leading_to(last: Junction, runs: &[(Origin, Junction)]) -> Vec<(Origin, Junction)> {
    let mut runs = runs.to_vec();
    runs.sort_unstable_by(|one, other| other.cmp(one));
    let mut leads = vec![false; last as usize + 1];
    leads[last as usize] = true;
    runs.retain(|&(origin, end)| {
        leads[origin.junction as usize] |= leads[end as usize];
        leads[end as usize]
    });
    runs.reverse();
    runs
}
