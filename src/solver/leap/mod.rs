//! Leaping: the shortest path without walking every step.
//!
//! A long path is a few loops run many times. Most moves can be ruled out (`ways`, `fork`); where one is left, the
//! walk has no choice, and takes all laps of a loop at once (`run`). This file is Dijkstra's search over the ends of
//! such runs. Nothing rules out a move of the first shortest path, so that path is among those found (`route`), and
//! an empty queue proves that there is none.

mod fork;
mod route;
mod run;
#[cfg(test)]
mod tests;
mod ways;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;
use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::memory::can_allocate;
use super::verdict::{Argument, Certificate, Limit};
use crate::machine::number::is_too_long;
use crate::machine::{Direction, GOAL, Moves, Natural, Path};
use run::{Outcome, Run, Walker};

/// What queueing and indexing the end of a run costs, in states.
const NODE_WORK: u64 = 32;
/// The work between two calls of the watcher.
const STRIDE: u64 = 1 << 15;
/// The index forgets all once its long numbers fill this many words. That costs work done twice, but no truth.
const MOST_INDEXED_WORDS: usize = 4 << 20;
/// More than the tables take for each move, while they are built.
const BYTES_PER_MOVE: u64 = 160;
/// More than a stride can allocate, apart from growing a table.
const BYTES_PER_STRIDE: usize = 1 << 20;

type Node = u32;
type Point = crate::machine::Point<Natural>;

/// A run, by the node that it leaves and its first move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Origin {
    node: Node,
    first_move: u32,
}

/// Where a run has ended. The queue takes the nearest first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Arrival {
    distance: Natural,
    origin: Origin,
    point: Point,
    /// The moves that are worth taking from there.
    ways: Vec<u32>,
}

pub enum Answer {
    Length(Natural),
    NoPath(Certificate),
}

pub struct Leaper {
    direction: Direction,
    walker: Walker,
    queue: BinaryHeap<Reverse<Arrival>>,
    /// The runs from the newest node that have not ended.
    runs: Vec<(Origin, Run)>,
    /// Nodes are numbered as they leave the queue, the start first.
    index: FxHashMap<Point, (Node, Natural)>,
    indexed_words: usize,
    newest: Node,
    /// Every run that reaches its end by a shortest way, with the node there.
    shortest_runs: Vec<(Origin, Node)>,
    /// No path is shorter.
    distance: Natural,
}

fn is_goal(point: &Point) -> bool {
    *point == Point::origin_of(GOAL)
}

/// The words that a number keeps outside itself.
fn words(number: &Natural) -> usize {
    Some(number.as_words().len()).filter(|&words| words > 2).unwrap_or(0)
}

impl Leaper {
    pub fn new(moves: &Moves, direction: Direction) -> Result<Leaper, Limit> {
        if !can_allocate(BYTES_PER_MOVE * (moves.planes() + moves.all().len()) as u64) {
            return Err(Limit::Memory);
        }
        let mut leaper = Leaper {
            direction,
            walker: Walker::new(moves, direction),
            queue: BinaryHeap::new(),
            runs: Vec::new(),
            index: FxHashMap::from_iter([(Point::start(), (0, Natural::ZERO))]),
            indexed_words: 0,
            newest: 0,
            shortest_runs: Vec::new(),
            distance: Natural::ZERO,
        };
        leaper.begin_runs(&Point::start(), &leaper.walker.first_moves());
        Ok(leaper)
    }

    /// No path is shorter than this.
    pub fn distance(&self) -> &Natural {
        &self.distance
    }

    /// Whether it has got further than any search could that walks every step.
    pub fn outruns_walking(&self) -> bool {
        self.distance > self.walker.work.into()
    }

    pub fn bytes(&self) -> usize {
        self.index.capacity() * size_of::<(Point, (Node, Natural))>()
            + self.indexed_words * size_of::<u64>()
            + self.queue.capacity() * (size_of::<Arrival>() + 3 * size_of::<u64>() * words(&self.distance))
            + size_of_val(&self.shortest_runs[..])
    }

    /// Goes on until it has done `max_work` in all, counted in states. It may be advanced again only after a limit.
    pub fn advance(&mut self, max_work: u64, watch: &dyn Fn(&Leaper) -> ControlFlow<()>) -> Result<Answer, Limit> {
        while self.walker.work < max_work {
            // These tables abort the program if they cannot grow.
            if self.newest == Node::MAX || !can_allocate((2 * self.bytes() + BYTES_PER_STRIDE) as u64) {
                return Err(Limit::Memory);
            }
            if let Some(answer) = self.stride(max_work.min(self.walker.work + STRIDE))? {
                return Ok(answer);
            }
            if watch(self).is_break() {
                return Err(Limit::Stopped);
            }
        }
        Err(Limit::States)
    }

    /// The path, once `advance` has given its length.
    pub fn into_path(mut self, watch: &dyn Fn() -> ControlFlow<()>) -> Result<Path, Limit> {
        drop((self.index, self.queue));
        route::first_shortest(
            &mut self.walker,
            self.direction,
            &self.shortest_runs,
            self.newest,
            watch,
        )
    }

    fn stride(&mut self, max_work: u64) -> Result<Option<Answer>, Limit> {
        while self.walker.work < max_work && self.newest < Node::MAX {
            if let Some((origin, run)) = self.runs.last_mut() {
                match self.walker.walk(run, max_work) {
                    Outcome::Paused => break,
                    Outcome::Hopeless => {}
                    Outcome::Ended { point, steps, ways } => {
                        self.walker.work += NODE_WORK;
                        let distance = steps + &self.distance;
                        self.queue.push(Reverse(Arrival {
                            distance,
                            origin: *origin,
                            point,
                            ways,
                        }));
                    }
                }
                self.runs.pop();
            } else if let Some(Reverse(arrival)) = self.queue.pop() {
                if is_too_long(&arrival.distance) {
                    return Err(Limit::Digits);
                }
                if is_goal(&arrival.point) {
                    return Ok(Some(Answer::Length(self.finish(arrival))));
                }
                self.visit(arrival);
            } else {
                let argument = Argument::Leaps {
                    runs: u64::from(self.newest) + 1,
                };
                return Ok(Some(Answer::NoPath(Certificate {
                    direction: self.direction,
                    argument,
                })));
            }
        }
        Ok(None)
    }

    fn visit(
        &mut self,
        Arrival {
            distance,
            origin,
            point,
            ways,
        }: Arrival,
    ) {
        if self.indexed_words > MOST_INDEXED_WORDS {
            self.index.clear();
            self.indexed_words = 0;
        }
        match self.index.entry(point.clone()) {
            Entry::Occupied(known) => {
                let (node, least) = known.get();
                self.shortest_runs
                    .extend((distance == *least).then_some((origin, *node)));
            }
            Entry::Vacant(new) => {
                self.newest += 1;
                self.indexed_words += point.counters.iter().chain([&distance]).map(words).sum::<usize>();
                new.insert((self.newest, distance.clone()));
                self.shortest_runs.push((origin, self.newest));
                self.distance = distance;
                self.begin_runs(&point, &ways);
            }
        }
    }

    fn begin_runs(&mut self, point: &Point, ways: &[u32]) {
        for &first_move in ways {
            let origin = Origin {
                node: self.newest,
                first_move,
            };
            self.runs.push((origin, self.walker.begin(point, first_move, None)));
        }
    }

    /// Makes the goal the newest node. Every run that ties with this one is in the queue by now.
    fn finish(&mut self, first: Arrival) -> Natural {
        self.newest += 1;
        let others = self.queue.iter().map(|Reverse(arrival)| arrival);
        let ties = others.filter(|other| other.distance == first.distance && is_goal(&other.point));
        self.shortest_runs
            .extend(ties.chain([&first]).map(|arrival| (arrival.origin, self.newest)));
        first.distance
    }
}
