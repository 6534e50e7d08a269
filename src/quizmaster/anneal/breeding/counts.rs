//! The counter and the steps of a run. Most runs never leave machine words, so those come first.

use dashu_int::ops::{BitTest, DivRemAssign};

use crate::machine::Natural;

/// A counter of so many bits can pass through any one loop without overflow.
const WORD_BITS: usize = 46;

#[derive(Default)]
pub struct Counts {
    /// The counter is the sum of these two. While it has up to `WORD_BITS` bits, `long` is zero.
    word: u64,
    long: Natural,
    /// So are the steps.
    word_steps: u64,
    long_steps: Natural,
}

impl Counts {
    /// The counter, if it is below `bound`.
    #[inline]
    pub fn below(&self, bound: u32) -> Option<u32> {
        (self.word < bound.into() && self.long.is_zero()).then_some(self.word as u32)
    }

    /// Adds to the counter, after taking what `below` has shown to be there.
    #[inline]
    pub fn shift(&mut self, taken: u32, given: u32, steps: u32) {
        self.word += u64::from(given);
        self.word_steps += u64::from(steps);
        match self.word.checked_sub(taken.into()) {
            Some(left) => self.word = left,
            None => self.change_in_full(|counter, _| *counter -= taken),
        }
    }

    /// Runs a loop until less than `takes` is left above `floor`, and returns that rest. The counter becomes what was given.
    #[inline]
    pub fn run_loop(&mut self, floor: u32, takes: u32, gives: u32, steps: u32) -> u32 {
        if (self.word | self.word_steps >> 16) >> WORD_BITS != 0 || !self.long.is_zero() {
            return self.change_in_full(|counter, all_steps| {
                *counter -= floor;
                let rest = counter.div_rem_assign(takes);
                *all_steps += &*counter * steps;
                *counter *= gives;
                rest
            });
        }
        let [floor, takes, gives, steps] = [floor, takes, gives, steps].map(u64::from);
        let (laps, rest) = ((self.word - floor) / takes, (self.word - floor) % takes);
        self.word = laps * gives;
        self.word_steps += laps * steps;
        rest as u32
    }

    /// Lends out the counter and the steps, each as one number.
    pub fn change_in_full<T>(&mut self, change: impl FnOnce(&mut Natural, &mut Natural) -> T) -> T {
        self.long += std::mem::take(&mut self.word);
        self.long_steps += std::mem::take(&mut self.word_steps);
        let result = change(&mut self.long, &mut self.long_steps);
        if self.long.bit_len() <= WORD_BITS {
            self.word = std::mem::take(&mut self.long).try_into().expect("it is that short");
        }
        result
    }

    /// The steps so far, and one more for each in the counter.
    pub fn steps_to_empty(&self, extra: u64) -> Natural {
        &self.long + &self.long_steps + (self.word_steps + self.word + extra)
    }

    pub fn remainder(&self, modulus: u32) -> u32 {
        ((u64::from(&self.long % modulus) + self.word) % u64::from(modulus)) as u32
    }

    /// The bits of the steps so far, or one less.
    pub fn bits_of_steps(&self) -> usize {
        self.long_steps.bit_len().max(self.word_steps.bit_len())
    }

    /// Whether the counter is far from the values that have ends of their own.
    pub fn is_large(&self) -> bool {
        !self.long.is_zero() || self.word >> 12 != 0
    }

    /// The bits of the counter, or none if it is kept in a word.
    #[inline]
    pub fn long_bits(&self) -> usize {
        self.long.bit_len()
    }
}
