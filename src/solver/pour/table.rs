//! The table of pours.
//!
//! A *stop* is a move that is about to be taken while one counter is large, with the small value of the other. Call the
//! large one x. Until a loop lowers x to its wall, the run from a stop does not depend on x. What is left of x then
//! depends only on its remainder by what a lap takes, and the other counter has become the large one. So one run with a
//! stand-in for x gives the *pour* for all large x with that remainder.

use dashu_int::ops::UnsignedAbs;
use rustc_hash::FxHashMap;

use super::formula::Formula;
use crate::machine::{Counter, Direction, Integer, Linear, Natural, Path, Plane, Point, Stretch};
use crate::solver::walk::{FURTHEST_LOOK, Leap, Outcome, Walker};

/// No pour holds for a lower counter, so it is no use asking for one.
const LEAST_LARGE: u64 = 2 * FURTHEST_LOOK;
const MOST_SMALL: u64 = 1 << 16;
/// A run that takes more work than this is not tabled. With `MOST_SMALL` it keeps a pour's slopes below 2²¹, and its
/// constants and the least x for which it holds below 2⁴³.
const MOST_WORK: u64 = 1 << 20;
/// The k of the stand-in, for which any pour holds.
const STAND_IN: u64 = 1 << 40;
const MOST_POURS: usize = 1 << 16;

pub type StopId = u32;
pub type PourId = u32;

/// A state, but for the value of its large counter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Site {
    pub plane: Plane,
    /// Which counter is large.
    pub axis: usize,
    pub small: u64,
}

#[derive(Clone, Debug)]
pub struct Pour {
    pub from: Site,
    pub to: Site,
    pub formula: Formula,
    /// The moves that are worth taking from its end; none if the walk is hopeless there.
    pub ways: Option<Vec<u32>>,
    /// Its moves when k is `STAND_IN`. They have at most one loop.
    path: Path,
}

/// A pour's formula in machine words: from take·k + remainder to give·k + base, in lap·k + steps steps.
#[derive(Clone, Copy)]
pub struct Coefficients {
    pub take: u64,
    pub give: u64,
    pub base: i64,
    pub lap: u64,
    pub steps: i64,
    pub least: u64,
    /// Where it leads, if one way is left there and a counter is still large.
    pub next: Option<StopId>,
}

struct Stop {
    site: Site,
    next_move: u32,
    /// One for each remainder. Empty until the stop has been walked from.
    slots: Vec<Slot>,
}

#[derive(Clone, Copy)]
enum Slot {
    Unwalked,
    TooLong,
    Pour(PourId),
}

#[derive(Default)]
pub struct Table {
    /// Without stops, every wall is met: the plain twin of pouring.
    #[cfg(test)]
    pub is_closed: bool,
    stops: Vec<Stop>,
    numbers: FxHashMap<(Site, u32), StopId>,
    pub pours: Vec<Pour>,
    pub coefficients: Vec<Coefficients>,
    /// Those of all that a pour takes or gives, in the order in which they were met.
    pub primes: Vec<u64>,
    pub bytes: usize,
}

impl Site {
    pub fn with<N>(self, large: N, small: impl FnOnce(u64) -> N) -> Point<N> {
        let mut counters = [large, small(self.small)];
        counters.swap(0, self.axis);
        Point {
            plane: self.plane,
            counters,
        }
    }

    pub fn point(self, large: Counter) -> Point<Counter> {
        self.with(large, |small| Counter::Exact(small.into()))
    }
}

impl Pour {
    /// Its moves for some large k.
    pub fn sample(&self) -> &Path {
        &self.path
    }

    /// Its moves for this k.
    pub fn stretches(&self, k: Integer) -> impl Iterator<Item = Stretch<'_>> + use<'_> {
        let more_laps = if self.formula.steps.slope.is_zero() {
            Integer::ZERO
        } else {
            k - STAND_IN
        };
        self.path.stretches().map(move |mut stretch| {
            if stretch.is_loop() {
                stretch.times = (&more_laps + stretch.times).unsigned_abs();
            }
            stretch
        })
    }

    /// A pour of the backward machine as the path from the start takes it.
    pub fn turn_round(&mut self) {
        (self.from, self.to, self.formula) = (self.to, self.from, self.formula.clone().reversed());
        for site in [&mut self.from, &mut self.to] {
            site.plane = Direction::Backward.plane(site.plane);
        }
        self.path.reverse();
    }
}

impl Table {
    /// The stop at which this move is about to be taken, if one counter is large and the other small.
    #[inline]
    pub fn stop_at(&mut self, point: &Point<Counter>, next_move: u32) -> Option<StopId> {
        #[cfg(test)]
        if self.is_closed {
            return None;
        }
        let values = point
            .counters
            .each_ref()
            .map(|counter| counter.word().unwrap_or(u64::MAX));
        let axis = usize::from(values[1] > values[0]);
        let (plane, small) = (point.plane, values[1 - axis]);
        (values[axis] >= LEAST_LARGE).then(|| self.number(Site { plane, axis, small }, next_move))?
    }

    fn number(&mut self, site: Site, next_move: u32) -> Option<StopId> {
        if site.small >= MOST_SMALL {
            return None;
        }
        if let Some(&known) = self.numbers.get(&(site, next_move)) {
            return Some(known);
        }
        let new = Some(self.stops.len()).filter(|&count| count < MOST_POURS)? as StopId;
        self.numbers.insert((site, next_move), new);
        let slots = Vec::new();
        self.stops.push(Stop { site, next_move, slots });
        self.bytes += 4 * size_of::<Stop>();
        Some(new)
    }

    pub fn site(&self, stop: StopId) -> (Site, u32) {
        let Stop { site, next_move, .. } = self.stops[stop as usize];
        (site, next_move)
    }

    /// The number by whose remainder the pour is picked; zero if the stop has not been walked from.
    #[inline]
    pub fn known_take(&self, stop: StopId) -> u64 {
        self.stops[stop as usize].slots.len() as u64
    }

    #[inline]
    pub fn known_pour(&self, stop: StopId, remainder: u64) -> Option<PourId> {
        match self.stops[stop as usize].slots[remainder as usize] {
            Slot::Pour(pour) => Some(pour),
            _ => None,
        }
    }

    /// Like `known_take`, but it walks if it must.
    #[inline]
    pub fn take(&mut self, stop: StopId, walker: &mut Walker) -> u64 {
        if self.known_take(stop) == 0 {
            self.walk(stop, None, walker);
        }
        self.known_take(stop)
    }

    /// Like `known_pour`, but it walks if it must.
    #[inline]
    pub fn pour(&mut self, stop: StopId, remainder: u64, walker: &mut Walker) -> Option<PourId> {
        if let Slot::Unwalked = self.stops[stop as usize].slots[remainder as usize] {
            self.walk(stop, Some(remainder), walker);
        }
        self.known_pour(stop, remainder)
    }

    /// Fills the slot of this remainder. Without one it finds out how many slots there are.
    #[cold]
    fn walk(&mut self, stop: StopId, remainder: Option<u64>, walker: &mut Walker) {
        let ((from, next_move), work_before) = (self.site(stop), walker.work);
        let x = self.known_take(stop).max(1) * STAND_IN + remainder.unwrap_or(0);
        let mut run = walker.begin(&from.with(x.into(), Natural::from), next_move, Some(Path::default()));
        let outcome = walker.walk(&mut run, work_before + MOST_WORK);
        // A loop that lowers the small counter ends after the same laps for every x.
        let emptying = run.leap.filter(|leap| leap.motion[1 - from.axis] >= 0);
        let take = emptying.map_or(1, |leap| leap.motion[from.axis].unsigned_abs());
        if remainder.is_none() {
            self.stops[stop as usize].slots = vec![Slot::Unwalked; take as usize];
            self.bytes += take as usize * size_of::<Slot>();
        }
        // Where there is one slot, this was already its walk.
        let Some(remainder) = remainder.or((take == 1).then_some(0)) else {
            return;
        };
        let ways = match outcome {
            Outcome::Ended(ways) => Some(ways),
            _ => None,
        };
        let is_tabled = self.pours.len() < MOST_POURS && walker.work < work_before + MOST_WORK;
        self.stops[stop as usize].slots[remainder as usize] = if is_tabled {
            let (end, steps, path) = walker.finish(run);
            let (to, formula) = generalize(from, Linear::new(take, remainder), emptying, end, steps, path.as_ref());
            self.bytes += 2 * size_of::<Pour>() + (walker.work - work_before) as usize * size_of::<u32>();
            let path = path.expect("the run kept its moves");
            Slot::Pour(self.add(Pour {
                from,
                to,
                formula,
                ways,
                path,
            }))
        } else {
            Slot::TooLong
        };
    }

    fn add(&mut self, pour: Pour) -> PourId {
        let word = |number: &Integer| i64::try_from(number).expect("a run is too short for more");
        let Formula { from, to, steps, least } = &pour.formula;
        let [take, give, lap, least] = [&from.slope, &to.slope, &steps.slope, least].map(|number| word(number) as u64);
        let next = match pour.ways.as_deref() {
            Some(&[only]) if give > 0 => self.number(pour.to, only),
            _ => None,
        };
        let (base, steps) = (word(&to.constant), word(&steps.constant));
        self.coefficients.push(Coefficients {
            take,
            give,
            base,
            lap,
            steps,
            least,
            next,
        });
        for mut number in [take, give] {
            let mut prime = 2;
            while number > 1 {
                if number % prime != 0 {
                    prime += 1;
                    continue;
                }
                number /= prime;
                if !self.primes.contains(&prime) {
                    self.primes.push(prime);
                }
            }
        }
        self.pours.push(pour);
        self.pours.len() as PourId - 1
    }
}

/// The formula of which the stand-in's run is the case k = `STAND_IN`, and where it ends.
fn generalize(
    site: Site,
    from: Linear,
    emptying: Option<Leap>,
    end: Point<Natural>,
    steps: Natural,
    path: Option<&Path>,
) -> (Site, Formula) {
    let (axis, give, lap) = match emptying {
        Some(leap) => (1 - site.axis, leap.motion[1 - site.axis], leap.steps),
        None => (site.axis, 1, 0),
    };
    let through =
        |value: &Natural, slope: Integer| Linear::new(slope.clone(), Integer::from(value.clone()) - slope * STAND_IN);
    // Outside that loop a counter falls by at most one a step, and a fork looks only so far, before the loop and after it.
    let stretches = path.into_iter().flat_map(Path::stretches);
    let other_steps: Natural = stretches
        .map(|stretch| {
            if emptying.is_some() {
                stretch.lap.len().into()
            } else {
                stretch.length()
            }
        })
        .sum();
    let formula = Formula {
        from,
        to: through(&end.counters[axis], give.into()),
        steps: through(&steps, lap.into()),
        least: (other_steps + LEAST_LARGE + 4u8).into(),
    };
    let small = (&end.counters[1 - axis]).try_into().expect("it does not depend on x");
    (
        Site {
            plane: end.plane,
            axis,
            small,
        },
        formula,
    )
}
