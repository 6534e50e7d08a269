//! A folded path: its moves, with the lap of each loop written once. The states are worked out while it is walked.

use std::cmp::Ordering;
use std::ops::Range;
use std::slice;

use super::{Machine, Natural, Plane, START};
use crate::maze::{Port, Side, State};

/// The places in `Moves::all` of the moves taken from the start.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Path {
    places: Vec<u32>,
    /// The parts of `places` that are run more than once, in order.
    loops: Vec<(Range<usize>, Natural)>,
}

/// Some moves, and how often they are run in a row.
#[derive(Clone, Debug)]
pub struct Stretch<'a> {
    pub lap: &'a [u32],
    pub times: Natural,
}

#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub from: State,
    pub to: State,
    /// None for a crossing to the next block.
    pub port: Option<Port>,
}

impl<'a> Stretch<'a> {
    pub fn once(lap: &'a [u32]) -> Stretch<'a> {
        Stretch {
            lap,
            times: Natural::ONE,
        }
    }

    pub fn is_loop(&self) -> bool {
        !self.times.is_one()
    }

    pub fn length(&self) -> Natural {
        &self.times * self.lap.len()
    }
}

impl From<Vec<u32>> for Path {
    fn from(places: Vec<u32>) -> Path {
        Path {
            places,
            loops: Vec::new(),
        }
    }
}

impl<'a> Extend<Stretch<'a>> for Path {
    fn extend<I: IntoIterator<Item = Stretch<'a>>>(&mut self, stretches: I) {
        for stretch in stretches {
            self.places.extend(stretch.lap);
            if stretch.is_loop() {
                self.loop_last(stretch.lap.len(), stretch.times);
            }
        }
    }
}

impl Path {
    #[inline]
    pub fn push(&mut self, place: u32) {
        self.places.push(place);
    }

    /// Makes the last `period` moves, which are part of no loop yet, a lap that is run `times` in all.
    pub fn loop_last(&mut self, period: usize, times: Natural) {
        self.loops.push((self.places.len() - period..self.places.len(), times));
    }

    /// Lists the same moves from the last to the first.
    pub fn reverse(&mut self) {
        self.places.reverse();
        self.loops.reverse();
        for (lap, _) in &mut self.loops {
            *lap = self.places.len() - lap.end..self.places.len() - lap.start;
        }
    }

    /// The loops, and what lies between them. None is empty.
    pub fn stretches(&self) -> impl Iterator<Item = Stretch<'_>> {
        let (mut done, mut loops) = (0, self.loops.iter().peekable());
        std::iter::from_fn(move || {
            let (end, times) = match loops.next_if(|(lap, _)| lap.start == done) {
                Some((lap, times)) => (lap.end, times.clone()),
                None => (
                    loops.peek().map_or(self.places.len(), |(lap, _)| lap.start),
                    Natural::ONE,
                ),
            };
            let lap = &self.places[std::mem::replace(&mut done, end)..end];
            (!lap.is_empty()).then_some(Stretch { lap, times })
        })
    }

    pub fn length(&self) -> Natural {
        self.stretches().map(|stretch| stretch.length()).sum()
    }

    /// The ports used, in order and as often as they are, but those of a loop for one lap only.
    pub fn ports<'a>(&'a self, machine: &'a Machine) -> impl Iterator<Item = Port> + 'a {
        self.places.iter().filter_map(|&place| machine.port(place as usize))
    }

    /// The place of every step's move.
    pub fn unfolded(&self) -> impl Iterator<Item = u32> {
        // Nobody waits for more laps than that.
        let laps = |times: Natural| usize::try_from(times).unwrap_or(usize::MAX);
        Unfolded {
            lap: [].iter(),
            later: self
                .stretches()
                .flat_map(move |stretch| std::iter::repeat_n(stretch.lap, laps(stretch.times))),
        }
    }

    /// From the start to the goal, both included.
    pub fn states<'a>(&'a self, machine: &'a Machine) -> impl Iterator<Item = State> + 'a {
        States {
            machine,
            places: self.unfolded(),
            next: Some((START, 0, 0)),
        }
    }

    pub fn steps<'a>(&'a self, machine: &'a Machine) -> impl Iterator<Item = Step> + 'a {
        let ends = self.states(machine).zip(self.states(machine).skip(1));
        ends.zip(self.unfolded()).map(|((from, to), place)| Step {
            from,
            to,
            port: machine.port(place as usize),
        })
    }
}

/// Orders two equally long sequences of moves by their first difference, however each is folded.
pub fn compare<'a>(
    mut one: impl Iterator<Item = Stretch<'a>>,
    mut other: impl Iterator<Item = Stretch<'a>>,
) -> Ordering {
    let (mut left, mut right) = (Cursor::default(), Cursor::default());
    while left.refill(&mut one) && right.refill(&mut other) {
        let shared = (&left.remaining).min(&right.remaining).clone();
        // Two periodic sequences that agree for the sum of their periods agree for good (Fine and Wilf).
        let telling = usize::try_from(&shared)
            .unwrap_or(usize::MAX)
            .min(left.lap.len() + right.lap.len());
        match left.ahead().take(telling).cmp(right.ahead().take(telling)) {
            Ordering::Equal => [&mut left, &mut right]
                .into_iter()
                .for_each(|cursor| cursor.skip(&shared)),
            order => return order,
        }
    }
    Ordering::Equal
}

/// A place within a stretch.
#[derive(Default)]
struct Cursor<'a> {
    lap: &'a [u32],
    phase: usize,
    remaining: Natural,
}

impl<'a> Cursor<'a> {
    /// Goes on to the next stretch if this one is spent. False at the end.
    fn refill(&mut self, stretches: &mut impl Iterator<Item = Stretch<'a>>) -> bool {
        if self.remaining.is_zero()
            && let Some(stretch) = stretches.next()
        {
            *self = Cursor {
                lap: stretch.lap,
                phase: 0,
                remaining: stretch.length(),
            };
        }
        !self.remaining.is_zero()
    }

    fn ahead(&self) -> impl Iterator<Item = &u32> {
        self.lap[self.phase..].iter().chain(self.lap.iter().cycle())
    }

    fn skip(&mut self, steps: &Natural) {
        self.phase = (self.phase + steps % self.lap.len()) % self.lap.len();
        self.remaining -= steps;
    }
}

/// `Flatten`, with its rare case kept out of the printing loop.
struct Unfolded<'a, I> {
    lap: slice::Iter<'a, u32>,
    later: I,
}

impl<'a, I: Iterator<Item = &'a [u32]>> Unfolded<'a, I> {
    #[inline(never)]
    fn begin_lap(&mut self) -> Option<u32> {
        self.lap = self.later.next()?.iter();
        self.lap.next().copied()
    }
}

impl<'a, I: Iterator<Item = &'a [u32]>> Iterator for Unfolded<'a, I> {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        self.lap.next().copied().or_else(|| self.begin_lap())
    }
}

struct States<'a, I> {
    machine: &'a Machine,
    places: I,
    next: Option<(Plane, u64, u64)>,
}

impl<I: Iterator<Item = u32>> Iterator for States<'_, I> {
    type Item = State;

    #[inline(always)]
    fn next(&mut self) -> Option<State> {
        let (plane, a, b) = self.next.take()?;
        if let Some(place) = self.places.next() {
            let step = self.machine.moves().all()[place as usize];
            self.next = Some((
                step.to,
                a.wrapping_add_signed(step.a.delta()),
                b.wrapping_add_signed(step.b.delta()),
            ));
        }
        Some(self.machine.state(plane, a, b))
    }
}

impl Step {
    /// Where the block of its port stands: a three-block state also leaves by the neighbouring block.
    pub fn block_position(&self) -> (u64, u64) {
        let State { x, y, terminal } = self.from;
        match self
            .port
            .map(|port| port.from.side)
            .filter(|&side| side != terminal.side)
        {
            Some(Side::W) => (x + 1, y),
            Some(Side::S) => (x, y + 1),
            _ => (x, y),
        }
    }
}
