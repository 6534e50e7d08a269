//! Leaping: the shortest path without walking every step.
//!
//! A long path is a few loops run many times. Where one way is left, `walk` leaps over a loop and `pour` over walls.
//! This file is Dijkstra's search over the ends of such runs. Nothing rules out a move of the first shortest path, so
//! that path is among those found (`replay`), and an empty queue proves that there is none.

mod queue;
mod replay;
mod route;
#[cfg(test)]
mod tests;

use std::collections::hash_map::Entry;
use std::ops::ControlFlow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::memory::can_allocate;
use super::pour::{Chain, Pace, Pourer, Status};
use super::verdict::{Argument, Certificate, Limit, STRIDE};
use super::walk::{Outcome, Run, Walker};
use crate::machine::{Counter, Direction, GOAL, Length, Moves, Natural, Point};
use queue::{Arrival, Queue, Waiting};
use replay::{Junction, Origin, Replayer};
pub use route::Route;

/// What queueing and indexing the end of a run costs, in states.
const JUNCTION_WORK: u64 = 32;
/// What it costs to let a chain wait in the queue, and the work for which it goes on even if it has got ahead.
const WAITING_WORK: u64 = 32;
const SHORTEST_TURN: u64 = 256;
/// The index forgets all once its long numbers fill this many words. That costs work done twice, but no truth.
const MOST_INDEXED_WORDS: usize = 4 << 20;
/// More than the tables take for each move, while they are built.
const BYTES_PER_MOVE: u64 = 160;
/// More than a stride can allocate, apart from growing a table.
const BYTES_PER_STRIDE: usize = 2 << 20;

pub enum Answer {
    /// Vast if it rests on a logarithm, however short it is.
    Length(Length),
    NoPath(Certificate),
}

/// What the watcher is shown.
#[derive(Clone, Copy)]
pub struct LeapProgress {
    pub bytes: usize,
    /// No path has a length of fewer bits.
    pub bits: usize,
}

pub struct Leaper {
    walker: Walker,
    pourer: Pourer,
    queue: Queue,
    /// The runs that are being walked. They began at `distance`.
    runs: Vec<(Origin, Run)>,
    index: FxHashMap<Point<Counter>, (Junction, Natural)>,
    /// Vast distances cannot tell which of two walkers came first, so only those with the same ways on are joined.
    vast_index: FxHashSet<(Point<Counter>, Vec<u32>)>,
    indexed_words: usize,
    newest: Junction,
    /// Every run that reaches its end by a shortest way, with the junction there.
    shortest_runs: Vec<(Origin, Junction)>,
    /// The run that was worked on last.
    latest: Option<Origin>,
    has_forked: bool,
    /// The pours in the row of the first repeat that was found to be endless.
    endless_row: Option<usize>,
    /// No path is shorter.
    distance: Length,
}

fn is_goal(point: &Point<Counter>) -> bool {
    point.plane == GOAL && point.counters.iter().all(|counter| counter.word() == Some(0))
}

impl Leaper {
    /// A product of more than `vast_bits` bits is not written out, and its steps are counted by their logarithm.
    pub fn new(moves: &Moves, direction: Direction, vast_bits: usize) -> Result<Leaper, Limit> {
        if !can_allocate(BYTES_PER_MOVE * (moves.planes() + moves.all().len()) as u64) {
            return Err(Limit::Memory);
        }
        let mut leaper = Leaper {
            walker: Walker::new(moves, direction),
            pourer: Pourer::new(vast_bits),
            queue: Queue::default(),
            runs: Vec::new(),
            index: FxHashMap::from_iter([(Point::start(), (0, Natural::ZERO))]),
            vast_index: FxHashSet::default(),
            indexed_words: 0,
            newest: 0,
            shortest_runs: Vec::new(),
            latest: None,
            has_forked: false,
            endless_row: None,
            distance: Length::ZERO,
        };
        let first_moves = leaper.walker.first_moves();
        leaper.has_forked = first_moves.len() > 1;
        for first_move in first_moves {
            let origin = Origin {
                junction: 0,
                first_move,
            };
            leaper.begin_walk(origin, &Point::start(), first_move);
        }
        Ok(leaper)
    }

    pub fn direction(&self) -> Direction {
        self.walker.direction
    }

    /// No path is shorter than this.
    pub fn distance(&self) -> &Length {
        &self.distance
    }

    /// Whether it has got further than any search could that walks every step.
    pub fn outruns_walking(&self) -> bool {
        self.distance > self.walker.work.into()
    }

    /// Whether it has ever had more than one way to go.
    pub fn has_forked(&self) -> bool {
        self.has_forked
    }

    fn reach(&self) -> LeapProgress {
        let bytes = self.index.capacity() * size_of::<(Point<Counter>, (Junction, Natural))>()
            + self.vast_index.capacity() * size_of::<(Point<Counter>, Vec<u32>)>()
            + self.indexed_words * size_of::<u64>()
            + self.queue.bytes()
            + self.pourer.bytes()
            + size_of_val(&self.shortest_runs[..]);
        LeapProgress {
            bytes,
            bits: self.distance.bits(),
        }
    }

    /// Goes on until it has done `max_work` in all, counted in states. It may be advanced again only after a limit.
    pub fn advance(&mut self, max_work: u64, watch: &dyn Fn(LeapProgress) -> ControlFlow<()>) -> Result<Answer, Limit> {
        while self.walker.work < max_work {
            let reach = self.reach();
            // These tables abort the program if they cannot grow.
            if self.newest == Junction::MAX || !can_allocate((2 * reach.bytes + BYTES_PER_STRIDE) as u64) {
                return Err(Limit::Memory);
            }
            let pace = Pace {
                max_work,
                watch: &|| watch(reach),
            };
            if let Some(answer) = self.stride(max_work.min(self.walker.work.saturating_add(STRIDE)), pace)? {
                return Ok(answer);
            }
            if watch(self.reach()).is_break() {
                return Err(Limit::Stopped);
            }
        }
        Err(Limit::States)
    }

    /// The path, once `advance` has given its length. Of a run's vast episodes, so many are kept at either end.
    pub fn into_route(self, kept_episodes: usize, watch: &dyn Fn() -> ControlFlow<()>) -> Result<Route, Limit> {
        self.replay(kept_episodes, u64::MAX, watch)
    }

    /// The route of the walker that went on last, about as far as it has got.
    pub fn into_partial_route(
        mut self,
        kept_episodes: usize,
        watch: &dyn Fn() -> ControlFlow<()>,
    ) -> Result<Route, Limit> {
        self.newest += 1;
        self.shortest_runs
            .extend(self.latest.map(|origin| (origin, self.newest)));
        // Walking again is no more work than the search was, but for writing down the repeats.
        let max_work = self.walker.work.saturating_mul(2).saturating_add(STRIDE);
        self.replay(kept_episodes, max_work, watch)
    }

    fn replay(self, kept_episodes: usize, max_work: u64, watch: &dyn Fn() -> ControlFlow<()>) -> Result<Route, Limit> {
        drop((self.index, self.vast_index, self.queue));
        let (walker, pourer) = (self.walker, self.pourer);
        Replayer {
            walker,
            pourer,
            kept_episodes,
            max_work,
            watch,
        }
        .first_shortest(&self.shortest_runs, self.newest)
    }

    fn stride(&mut self, pause: u64, pace: Pace) -> Result<Option<Answer>, Limit> {
        while self.walker.work < pause && self.newest < Junction::MAX {
            if !self.runs.is_empty() {
                self.walk(pause);
                continue;
            }
            let Some(waiting) = self.queue.pop() else {
                return Ok(Some(Answer::NoPath(self.certificate())));
            };
            if matches!(waiting.distance(), Length::Vast(logarithm) if logarithm.is_too_long()) {
                self.distance = waiting.distance().clone();
                return Err(Limit::Digits);
            }
            match waiting {
                Waiting::Chain(origin, chain) => self.pour(origin, chain, pause, pace)?,
                Waiting::Arrival(arrival) if is_goal(&arrival.point) => {
                    return Ok(Some(Answer::Length(self.finish(arrival))));
                }
                Waiting::Arrival(arrival) => self.visit(arrival, pace)?,
            }
        }
        Ok(None)
    }

    /// Goes on with the last of the runs.
    fn walk(&mut self, pause: u64) {
        let Some((origin, run)) = self.runs.last_mut() else {
            return;
        };
        self.latest = Some(*origin);
        let ways = match self.walker.walk(run, pause) {
            Outcome::Paused => return,
            Outcome::Hopeless => None,
            Outcome::Ended(ways) => Some(ways),
        };
        if let Some(((origin, run), ways)) = self.runs.pop().zip(ways) {
            let (point, steps, _) = self.walker.finish(run);
            let mut distance = Length::Exact(steps);
            distance += &self.distance;
            self.arrive(Arrival {
                origin,
                distance,
                point: point.map(Counter::Exact),
                ways,
            });
        }
    }

    /// Follows a chain until it ends, or has had its turn and is no longer the nearest walker.
    fn pour(&mut self, origin: Origin, mut chain: Box<Chain>, pause: u64, pace: Pace) -> Result<(), Limit> {
        (self.latest, self.distance) = (Some(origin), chain.distance.clone());
        let end_of_turn = self.walker.work.saturating_add(SHORTEST_TURN);
        let status = loop {
            let status = chain.advance(&mut self.pourer, &mut self.walker, pace)?;
            let has_had_its_turn = || {
                self.walker.work >= end_of_turn && self.queue.nearest().is_some_and(|other| *other <= chain.distance)
            };
            if !matches!(status, Status::GoesOn) || self.walker.work >= pause || has_had_its_turn() {
                break status;
            }
        };
        let is_nearest = self.queue.nearest().is_none_or(|other| *other >= chain.distance);
        if is_nearest {
            self.distance = chain.distance.clone();
        }
        match status {
            Status::Unpoured(point, next_move) if is_nearest => self.begin_walk(origin, &point, next_move),
            Status::GoesOn | Status::Unpoured(..) => self.wait(origin, chain),
            Status::Ended(point, ways) => self.arrive(Arrival {
                origin,
                distance: chain.distance,
                point,
                ways,
            }),
            Status::Hopeless => {}
            Status::Endless(pours) => self.endless_row = self.endless_row.or(Some(pours)),
        }
        Ok(())
    }

    fn wait(&mut self, origin: Origin, chain: Box<Chain>) {
        self.walker.work = self.walker.work.saturating_add(WAITING_WORK);
        self.queue.push(Waiting::Chain(origin, chain));
    }

    fn arrive(&mut self, arrival: Arrival) {
        self.walker.work += JUNCTION_WORK;
        self.queue.push(Waiting::Arrival(arrival));
    }

    fn visit(&mut self, arrival: Arrival, pace: Pace) -> Result<(), Limit> {
        let (point, mut chains, mut walked) = (&arrival.point, Vec::new(), Vec::new());
        for &first_move in &arrival.ways {
            match Chain::begin(&mut self.pourer, point, first_move, &arrival.distance) {
                Some(chain) => chains.push((first_move, Box::new(chain))),
                None => walked.push(first_move),
            }
        }
        let written = match walked.is_empty() {
            true => Some(Point::start()),
            false => Pourer::write_out(point, &mut self.walker.work, pace)?,
        };
        let Some(written) = written else {
            self.queue.push(Waiting::Arrival(arrival));
            return Ok(());
        };
        if self.is_new_junction(&arrival) {
            let junction = self.newest;
            self.has_forked |= arrival.ways.len() > 1;
            self.distance = arrival.distance;
            for (first_move, chain) in chains {
                self.wait(Origin { junction, first_move }, chain);
            }
            for first_move in walked {
                self.begin_walk(Origin { junction, first_move }, &written, first_move);
            }
        }
        Ok(())
    }

    /// Makes the arrival the newest junction, unless a walker was there before.
    fn is_new_junction(&mut self, arrival: &Arrival) -> bool {
        if self.indexed_words > MOST_INDEXED_WORDS {
            self.index.clear();
            self.vast_index.clear();
            self.indexed_words = 0;
        }
        let is_new = match &arrival.distance {
            Length::Vast(_) => self.vast_index.insert((arrival.point.clone(), arrival.ways.clone())),
            Length::Exact(distance) => match self.index.entry(arrival.point.clone()) {
                Entry::Occupied(known) => {
                    let (junction, least) = known.get();
                    self.shortest_runs
                        .extend((distance == least).then_some((arrival.origin, *junction)));
                    false
                }
                Entry::Vacant(new) => {
                    new.insert((self.newest + 1, distance.clone()));
                    true
                }
            },
        };
        if is_new {
            self.newest += 1;
            self.indexed_words += arrival.words();
            self.shortest_runs.push((arrival.origin, self.newest));
        }
        is_new
    }

    fn begin_walk(&mut self, origin: Origin, point: &Point<Natural>, next_move: u32) {
        self.runs.push((origin, self.walker.begin(point, next_move, None)));
    }

    /// Makes the goal the newest junction. Every run that ties with this one is in the queue by now.
    fn finish(&mut self, first: Arrival) -> Length {
        self.newest += 1;
        let ties = self.queue.iter().filter_map(|waiting| match waiting {
            Waiting::Arrival(other) if other.distance.exact().is_some() => Some(other),
            _ => None,
        });
        let ties = ties.filter(|other| other.distance == first.distance && is_goal(&other.point));
        self.shortest_runs
            .extend(ties.chain([&first]).map(|arrival| (arrival.origin, self.newest)));
        // A walker whose steps are rounded may be the shorter one, unless it is plainly further.
        let may_be_beaten = first.distance.bits().saturating_add(1) >= self.pourer.vast_bits()
            && self.queue.iter().any(|waiting| waiting.distance().exact().is_none());
        if may_be_beaten {
            Length::Vast(first.distance.logarithm())
        } else {
            first.distance
        }
    }

    fn certificate(&self) -> Certificate {
        let runs = u64::from(self.newest) + 1;
        Certificate {
            direction: self.direction(),
            argument: self
                .endless_row
                .map_or(Argument::Leaps { runs }, |pours| Argument::EndlessRepeat {
                    pours,
                    runs,
                }),
        }
    }
}
