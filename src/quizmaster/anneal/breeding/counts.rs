//! The counter and the steps of a run, exact at any size but mostly worked on in single words.
//!
//! The counter is `scale`·`high` + `low`, where `scale` is a multiple of what the loops divide by. A loop then changes
//! only `scale` and `low`, and the long number `high` is touched once in many loops, as in Lehmer's algorithm for the gcd.

use dashu_int::ops::{BitTest, DivRemAssign};

use crate::machine::Natural;

/// Words below this can pass through any one loop without overflow.
const WORD_LIMIT: u64 = 1 << 55;
/// Smaller counters are kept in `low` alone.
const SMALL: u64 = 1 << 46;
/// A fresh scale leaves this much room to grow.
const MAX_SCALE: u64 = 1 << 40;

#[derive(Default)]
pub struct Counts {
    high: Natural,
    scale: u64,
    low: u64,
    /// The steps are `earlier_steps` + `steps_scale`·`high` + `steps_low`.
    earlier_steps: Natural,
    steps_scale: u64,
    steps_low: u64,
    /// The least common multiple of the divisors so far, and the largest power of it that is a fit scale.
    divisors: Option<(u64, u64)>,
    /// The words of long numbers that were worked on.
    pub work: u64,
}

impl Counts {
    /// The counter, if it is below `bound`, which is at most 2¹⁶.
    #[inline]
    pub fn below(&mut self, bound: u32) -> Option<u32> {
        if self.low < bound.into() && self.scale != 0 || self.is_near_overflow() {
            self.regroup(1);
        }
        (self.low < bound.into()).then_some(self.low as u32)
    }

    /// Adds to the counter, after taking what `below` has shown to be there.
    #[inline]
    pub fn shift(&mut self, taken: u32, given: u32, steps: u32) {
        self.low = self.low - u64::from(taken) + u64::from(given);
        self.steps_low += u64::from(steps);
    }

    /// Runs a loop until less than `takes` is left above `floor`, and returns that rest. The counter becomes what was given.
    #[inline]
    pub fn run_loop(&mut self, floor: u32, takes: u32, gives: u32, steps: u32) -> u32 {
        let [floor, takes, gives, steps] = [floor, takes, gives, steps].map(u64::from);
        if self.scale != 0 {
            if !self.scale.is_multiple_of(takes) {
                self.regroup(takes);
            }
            let laps = self.scale / takes;
            self.scale = laps * gives;
            self.steps_scale += laps * steps;
        }
        let (laps, rest) = ((self.low - floor) / takes, (self.low - floor) % takes);
        self.low = laps * gives;
        self.steps_low += laps * steps;
        rest as u32
    }

    /// The steps so far, and one more for each in the counter.
    pub fn steps_to_empty(&self, extra: u64) -> Natural {
        let low = self.steps_low + self.low + extra;
        if self.high.is_zero() && self.earlier_steps.is_zero() {
            return low.into();
        }
        &self.high * (self.steps_scale + self.scale) + &self.earlier_steps + low
    }

    /// Whether the counter is far from the values that have ends of their own.
    pub fn is_large(&self) -> bool {
        self.scale != 0 || self.low >> 12 != 0
    }

    /// The size of the counter, in words of 64 bits.
    pub fn words(&self) -> u64 {
        self.high.bit_len() as u64 / 64
    }

    fn is_near_overflow(&self) -> bool {
        self.scale | self.low | self.steps_scale | self.steps_low >= WORD_LIMIT
    }

    /// Moves all that it can into the long numbers, and leaves a scale that `divisor` divides.
    #[cold]
    fn regroup(&mut self, divisor: u64) {
        self.work += 8 + self.words();
        self.earlier_steps += &self.high * self.steps_scale + self.steps_low;
        (self.steps_scale, self.steps_low) = (0, 0);
        self.high *= self.scale;
        self.high += self.low;
        if let Ok(small @ ..SMALL) = u64::try_from(&self.high) {
            (self.high, self.scale, self.low) = (Natural::ZERO, 0, small);
            return;
        }
        self.scale = self.scale_for(divisor);
        // One scale is lent to `low`, so that it can be taken from.
        self.low = self.high.div_rem_assign(self.scale) + self.scale;
        self.high -= 1u8;
    }

    fn scale_for(&mut self, divisor: u64) -> u64 {
        let multiple = match self.divisors {
            Some((multiple, scale)) if multiple % divisor == 0 => return scale,
            // The loops of an automaton share no plane, which keeps this below 2³⁶.
            Some((multiple, _)) => multiple / gcd(multiple, divisor) * divisor,
            None => divisor,
        };
        let (base, mut scale) = (multiple.max(2), 1);
        while scale <= MAX_SCALE / base {
            scale *= base;
        }
        self.divisors = Some((multiple, scale));
        scale
    }
}

pub fn gcd(one: u64, other: u64) -> u64 {
    if other == 0 { one } else { gcd(other, one % other) }
}
