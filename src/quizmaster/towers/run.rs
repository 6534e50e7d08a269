//! Running a product machine on the exponents of its counter.
//!
//! The counter is X − offset, where X = 2ⁱ·3ʲ·5ᵏ and the offset lies between 0 and 1. A loop multiplies X by its ratio,
//! and X is whole unless an exponent is below zero. So the wall that a loop meets follows from the offset and from the
//! exponents, and a cycle of loops can be leapt over until one of them runs out.

use std::array::from_fn;

use super::product::{Entry, Exponents, PRIMES, ProductMachine, Ratio, START};

/// How far an exponent may fall below zero.
const DEPTHS: Exponents = [4, 3, 2];
/// Offsets are counted in parts of this, which is the primes to their `DEPTHS`.
pub const ONE: i32 = 16 * 27 * 25;
/// The powers of each prime repeat with this period, modulo `ONE`.
const PERIOD: i32 = 180;
/// An exponent of this size does not get near zero within `MAX_LOOPS_BETWEEN_LEAPS`.
const FAR: i32 = 2 * PERIOD;
const LOG2_OF_PRIMES: [f64; PRIMES.len()] = [1.0, 1.584962500721156, std::f64::consts::LOG2_10 - 1.0];
/// The most loops in a cycle that is looked for.
const MAX_CYCLE: usize = 32;
/// Shorter leaps are walked, so that a longer cycle around them can be seen.
const MIN_LAPS: i128 = 4;

// A run is given up at each of these limits.
const MAX_LOOPS_BETWEEN_LEAPS: usize = 100;
/// Exponents then still fit 128 bits after a leap.
const MAX_HEIGHT: f64 = 1e35;
/// The height must double within this many leaps.
const LEAPS_TO_DOUBLE: u32 = 12;
/// After this many leaps that depend on no new digit of an exponent, the run is taken to go round for ever.
const MAX_FORESEEN_LEAPS: u32 = 12;

/// For each prime, its powers modulo `ONE`.
static POWERS: [[u16; 3 * FAR as usize]; PRIMES.len()] = {
    let mut powers = [[1; 3 * FAR as usize]; PRIMES.len()];
    let mut place = PRIMES.len();
    while place < PRIMES.len() * 3 * FAR as usize {
        let (prime, exponent) = (place % PRIMES.len(), place / PRIMES.len());
        powers[prime][exponent] = (powers[prime][exponent - 1] as i32 * PRIMES[prime] % ONE) as u16;
        place += 1;
    }
    powers
};

/// The fraction of X, in parts of `ONE`.
#[inline]
fn fraction(exponents: Exponents) -> i32 {
    if exponents.iter().all(|&exponent| exponent >= 0) {
        return 0;
    }
    let power = |prime: usize| u64::from(POWERS[prime][(exponents[prime] + DEPTHS[prime]) as usize]);
    ((0..PRIMES.len()).map(power).product::<u64>() % ONE as u64) as i32
}

/// What decides the next loops.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub wall: usize,
    /// In parts of `ONE`.
    pub offset: i32,
    /// A large exponent is stood in for by one near `FAR` with the same remainder by `PERIOD`.
    exponents: Exponents,
}

/// A run, as it meets a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position {
    pub place: Place,
    /// What the exponents of `place` lack.
    excess: [i128; PRIMES.len()],
    /// The most that `height` has been at either end of a leap.
    peak: f64,
}

impl Position {
    /// The counter is zero, so `value` is at most 1.
    pub fn start(value: Ratio) -> Position {
        Position {
            place: Place {
                wall: START,
                offset: ONE / value.bottom * value.top,
                exponents: value.exponents,
            },
            excess: Default::default(),
            peak: 0.0,
        }
    }

    pub fn exponent(&self, prime: usize) -> i128 {
        self.excess[prime] + i128::from(self.place.exponents[prime])
    }

    /// The binary logarithm of the largest X so far. The number of steps is that X times a small factor.
    pub fn height(&self) -> f64 {
        let bits = |prime| match i64::try_from(self.exponent(prime)) {
            Ok(word) => word as f64 * LOG2_OF_PRIMES[prime],
            Err(_) => self.exponent(prime) as f64 * LOG2_OF_PRIMES[prime],
        };
        self.peak.max((0..PRIMES.len()).map(bits).sum())
    }

    fn add_to_exponent(&mut self, prime: usize, amount: i128) {
        let exponent = self.exponent(prime) + amount;
        let stand_in = match i32::try_from(exponent) {
            Ok(small @ ..FAR) => small,
            _ => FAR + divide(exponent, PERIOD).1,
        };
        (self.place.exponents[prime], self.excess[prime]) = (stand_in, exponent - i128::from(stand_in));
    }
}

/// The quotient and the remainder. Most exponents fit a word, which divides many times faster.
#[inline]
fn divide(number: i128, divisor: i32) -> (i128, i32) {
    let quotient =
        u64::try_from(number).map_or_else(|_| number / i128::from(divisor), |word| (word / divisor as u64).into());
    (quotient, (number - quotient * i128::from(divisor)) as i32)
}

impl Place {
    /// None if the counter is no longer a product less an offset.
    #[inline]
    fn after_loop(self, entry: Entry, machine: &ProductMachine) -> Option<Place> {
        let next = &machine.loops[usize::from(entry.of_loop)];
        let (give, take) = (next.ratio.top, next.ratio.bottom);
        let exponents: Exponents = from_fn(|prime| self.exponents[prime] + next.ratio.exponents[prime]);
        if (0..PRIMES.len()).any(|prime| exponents[prime] < -DEPTHS[prime]) {
            return None;
        }
        // From give·n + c = take·m + r, since the new offset differs from the new fraction by a whole number.
        let fraction = fraction(exponents);
        let plane = (take * fraction - give * self.offset) / ONE + i32::from(entry.plane);
        let (offset, plane) = match plane {
            0.. if plane < take => (fraction, plane),
            ..0 if plane >= -take && fraction == 0 => (ONE, plane + take),
            _ => return None,
        };
        Some(Place {
            wall: next.first_wall + plane as usize,
            offset,
            exponents,
        })
    }
}

/// Loops that will be run again in the same order, as long as the exponents last.
struct Cycle {
    change: Exponents,
    /// Within the lap that was just run.
    lowest: Exponents,
}

impl Cycle {
    /// The shortest one that ends at `place`.
    #[inline]
    fn find(place: Place, earlier: &[Place]) -> Option<Cycle> {
        let mut lowest = place.exponents;
        earlier.iter().rev().take(MAX_CYCLE).find_map(|before| {
            lowest = from_fn(|prime| lowest[prime].min(before.exponents[prime]));
            if (before.wall, before.offset) != (place.wall, place.offset) {
                return None;
            }
            let change: Exponents = from_fn(|prime| place.exponents[prime] - before.exponents[prime]);
            let next: Exponents = from_fn(|prime| lowest[prime] + change[prime]);
            let stays_whole = |prime: usize| change[prime] == 0 || lowest[prime].min(next[prime]) >= 0;
            ((0..PRIMES.len()).all(stays_whole) && fraction(lowest) == fraction(next))
                .then_some(Cycle { change, lowest })
        })
    }

    /// The laps that are left, and what each takes from the exponent that ends them. None if there is no end.
    fn laps(&self, position: &Position) -> Option<(i128, i32)> {
        let falling = (0..PRIMES.len()).filter(|&prime| self.change[prime] < 0);
        let laps = falling.map(|prime| {
            let (left, taken) = (
                position.excess[prime] + i128::from(self.lowest[prime]),
                -self.change[prime],
            );
            (divide(left, taken).0, taken)
        });
        laps.min()
    }
}

/// Tells the runs that are not worth following. It may be wrong, which costs a record and no more.
#[derive(Default)]
struct Patience {
    leaps: u32,
    marked_height: f64,
    /// The growing exponent is known modulo this, since laps have added multiples of it.
    known_modulus: u64,
    foreseen_leaps: u32,
}

impl Patience {
    fn lasts(&mut self, taken: i32, given: i32, height: f64) -> bool {
        let (known, taken) = (self.known_modulus.max(1), taken as u64);
        let common = (1..=taken).rfind(|&divisor| taken % divisor == 0 && known % divisor == 0);
        self.foreseen_leaps = if common == Some(taken) {
            self.foreseen_leaps + 1
        } else {
            0
        };
        self.known_modulus = known / common.unwrap_or(1) * given.max(1) as u64;
        if self.known_modulus > u32::MAX.into() {
            self.known_modulus = given as u64;
        }
        self.leaps += 1;
        if self.leaps.is_multiple_of(LEAPS_TO_DOUBLE)
            && height < 2.0 * std::mem::replace(&mut self.marked_height, height)
        {
            return false;
        }
        height < MAX_HEIGHT && self.foreseen_leaps < MAX_FORESEEN_LEAPS
    }
}

/// Holds the places since the last leap, so that a run allocates nothing.
#[derive(Default)]
pub struct Runner(Vec<Place>);

impl Runner {
    /// Goes on to the first wall without a port. None if the run never meets one, or is given up.
    pub fn run(&mut self, mut position: Position, machine: &ProductMachine) -> Option<Position> {
        let mut patience = Patience::default();
        self.0.clear();
        while let Some(entry) = machine.walls[position.place.wall].port {
            if let Some(cycle) = Cycle::find(position.place, &self.0)
                && let (laps @ MIN_LAPS.., taken) = cycle.laps(&position)?
            {
                position.peak = position.height();
                (0..PRIMES.len())
                    .for_each(|prime| position.add_to_exponent(prime, laps * i128::from(cycle.change[prime])));
                position.peak = position.height();
                if !patience.lasts(taken, cycle.change.into_iter().fold(0, i32::max), position.peak) {
                    return None;
                }
                self.0.clear();
            } else if self.0.len() == MAX_LOOPS_BETWEEN_LEAPS {
                return None;
            }
            self.0.push(position.place);
            position.place = position.place.after_loop(entry, machine)?;
        }
        if !self.0.is_empty() {
            (0..PRIMES.len()).for_each(|prime| position.add_to_exponent(prime, 0));
        }
        Some(position)
    }
}
