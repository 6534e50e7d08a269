//! A run: a walk for as long as there is one way on, with one loop taken at once.
//!
//! What a walk does depends on the counters only through which are zero. Suppose a move comes round again, and each
//! counter that has changed since was above zero in every state looked at. Then further laps look the same, until the
//! lowest of those values would reach zero. If no counter falls, they go on for ever.

use super::fork::Lookahead;
use super::ways::{AT_GOAL, FORK, NO_WAY, Ways};
use crate::machine::number::words;
use crate::machine::{Direction, Moves, Natural, Path, Point, START, zone};

/// No walk takes enough steps to get from here to zero, so a larger counter may stand in as this.
const FAR: u64 = 1 << 62;
/// Fewer steps are walked. That is as fast, and lets a short loop be part of a longer one's lap.
const SHORTEST_LEAP: u64 = 64;
/// What a leap costs in states, before the length of its numbers.
const LEAP_WORK: u64 = 32;

pub struct Walker {
    pub direction: Direction,
    ways: Ways,
    lookahead: Lookahead,
    /// In states.
    pub work: u64,
}

/// A state with the move by which it was reached.
#[derive(Clone, Copy)]
struct Position {
    last_move: u32,
    counters: [u64; 2],
    /// Walked one by one since the run began.
    steps: u64,
}

pub struct Run {
    here: Position,
    /// What the counters hold beyond `here`, so that only a leap touches long numbers.
    excess: [Natural; 2],
    leapt_steps: Natural,
    pub leap: Option<Leap>,
    /// A second loop has begun, which is left to the next run.
    is_over: bool,
    /// Loops are noticed by Brent's method: `mark` moves up after `span` steps, and the span doubles.
    mark: Position,
    span: u64,
    /// Of the states looked at since the mark.
    lowest: [u64; 2],
    path: Option<Path>,
}

/// One lap of the loop that a run has leapt over.
#[derive(Clone, Copy)]
pub struct Leap {
    pub motion: [i64; 2],
    pub steps: u64,
}

pub enum Outcome {
    /// At the goal, at a real fork, or at the wall after the leap. It holds the moves that are worth taking from there.
    Ended(Vec<u32>),
    /// In a dead end or an endless loop.
    Hopeless,
    Paused,
}

/// What the walk since the mark says about the future.
enum Lap {
    Endless,
    Leap { motion: [i64; 2] },
    Walk,
}

impl Walker {
    pub fn new(moves: &Moves, direction: Direction) -> Walker {
        Walker {
            direction,
            ways: Ways::new(moves, direction),
            lookahead: Lookahead::new(direction),
            work: 0,
        }
    }

    pub fn first_moves(&self) -> Vec<u32> {
        self.ways.live(START, zone(0, 0)).to_vec()
    }

    /// A run that has taken its first move. It writes its moves into `path`, if it is given one.
    pub fn begin(&mut self, from: &Point<Natural>, first_move: u32, path: Option<Path>) -> Run {
        let here = Position {
            last_move: first_move,
            counters: [0, 0],
            steps: 0,
        };
        let mut run = Run {
            here,
            excess: [Natural::ZERO; 2],
            leapt_steps: Natural::ZERO,
            leap: None,
            is_over: false,
            mark: here,
            span: 1,
            lowest: [u64::MAX; 2],
            path,
        };
        self.work += 1 + from.counters.iter().map(words).sum::<usize>() as u64 / 4;
        run.set_counters(from.counters.clone());
        run.take(first_move, &self.ways);
        run.set_mark(1);
        run
    }

    /// Goes on until the run ends, or the work in all reaches `max_work`.
    pub fn walk(&mut self, run: &mut Run, max_work: u64) -> Outcome {
        let mut left = Vec::new();
        while self.work < max_work {
            self.work += 1;
            let Position {
                last_move,
                counters: [a, b],
                ..
            } = run.here;
            run.lowest = [run.lowest[0].min(a), run.lowest[1].min(b)];
            let next = match self.ways.next(last_move, zone(a, b)) {
                NO_WAY => return Outcome::Hopeless,
                AT_GOAL => return Outcome::Ended(Vec::new()),
                FORK => {
                    self.work += 2 * self
                        .lookahead
                        .explore(&self.ways, last_move, [a, b], &mut run.lowest, &mut left);
                    match left[..] {
                        [] => return Outcome::Hopeless,
                        [only] => only,
                        _ => return Outcome::Ended(left),
                    }
                }
                only => only,
            };
            if let Some(leap) = run.leap {
                // In either direction it ends where the path from the start is about to take the wall's port.
                let port = match self.direction {
                    Direction::Forward => next,
                    Direction::Backward => last_move,
                };
                if run.is_over || (a == 0 || b == 0) && self.ways.is_at_wall(port, leap.motion) {
                    return Outcome::Ended(vec![next]);
                }
            }
            run.take(next, &self.ways);
            if next == run.mark.last_move {
                match run.lap() {
                    Lap::Endless => return Outcome::Hopeless,
                    Lap::Leap { .. } if run.leap.is_some() => run.is_over = true,
                    Lap::Leap { motion } => self.work += run.leap(motion),
                    Lap::Walk => {}
                }
            }
            if run.here.steps - run.mark.steps >= run.span {
                run.set_mark(2 * run.span);
            }
        }
        Outcome::Paused
    }

    /// Where the run has got to, in how many steps, and by which moves if it kept them.
    pub fn finish(&self, mut run: Run) -> (Point<Natural>, Natural, Option<Path>) {
        let point = Point {
            plane: self.ways.effect(run.here.last_move).to,
            counters: run.take_counters(),
        };
        (point, run.leapt_steps + run.here.steps, run.path)
    }
}

impl Run {
    #[inline(always)]
    fn take(&mut self, place: u32, ways: &Ways) {
        let motion = ways.effect(place).motion;
        self.here = Position {
            last_move: place,
            counters: [0, 1].map(|axis| self.here.counters[axis].wrapping_add_signed(motion[axis].into())),
            steps: self.here.steps + 1,
        };
        if let Some(path) = &mut self.path {
            path.push(place);
        }
    }

    fn set_mark(&mut self, span: u64) {
        (self.mark, self.span, self.lowest) = (self.here, span, [u64::MAX; 2]);
    }

    fn set_counters(&mut self, counters: [Natural; 2]) {
        for (axis, counter) in counters.into_iter().enumerate() {
            let near = u64::try_from(&counter).map_or(FAR, |small| small.min(FAR));
            (self.here.counters[axis], self.excess[axis]) = (near, counter - near);
        }
    }

    /// Leaves the run without the excess.
    fn take_counters(&mut self) -> [Natural; 2] {
        [0, 1].map(|axis| std::mem::take(&mut self.excess[axis]) + self.here.counters[axis])
    }

    fn lap(&self) -> Lap {
        let motion = [0, 1].map(|axis| self.here.counters[axis].wrapping_sub(self.mark.counters[axis]) as i64);
        if (0..2).any(|axis| motion[axis] != 0 && self.lowest[axis] == 0) {
            return Lap::Walk;
        }
        let falling = (0..2).filter(|&axis| motion[axis] < 0);
        match falling
            .map(|axis| (self.lowest[axis] - 1) / motion[axis].unsigned_abs())
            .min()
        {
            None => Lap::Endless,
            Some(laps) if laps.saturating_mul(self.here.steps - self.mark.steps) < SHORTEST_LEAP => Lap::Walk,
            Some(_) => Lap::Leap { motion },
        }
    }

    /// Takes all further laps that look like the one since the mark, and returns the work.
    #[cold]
    fn leap(&mut self, motion: [i64; 2]) -> u64 {
        let period = self.here.steps - self.mark.steps;
        let falling = (0..2).filter(|&axis| motion[axis] < 0);
        let room = falling.map(|axis| (&self.excess[axis] + (self.lowest[axis] - 1)) / motion[axis].unsigned_abs());
        let laps = room.min().expect("a counter falls");
        let mut counters = self.take_counters();
        for (counter, delta) in counters.iter_mut().zip(motion) {
            let change = &laps * delta.unsigned_abs();
            if delta < 0 {
                *counter -= change
            } else {
                *counter += change
            }
        }
        let work = LEAP_WORK + counters.iter().chain([&laps]).map(words).max().unwrap_or(0) as u64;
        self.set_counters(counters);
        (self.leap, self.leapt_steps) = (Some(Leap { motion, steps: period }), &laps * period);
        if let Some(path) = &mut self.path {
            path.loop_last(period as usize, laps + 1u8);
        }
        self.set_mark(1);
        work
    }
}
