//! What pouring costs, counted in states. A state is about the time that BFS takes for one.

use dashu_int::ops::BitTest;

use crate::machine::Vast;

/// Before the size of their numbers.
pub const POUR_WORK: u64 = 2;
pub const REPEAT_WORK: u64 = 32;
const VAST_WORK: u64 = 24;

/// One sweep over so many words.
pub fn sweep_work(words: usize) -> u64 {
    words as u64 / 32
}

/// The few multiplications and divisions that join two formulas, whose numbers have so many words.
pub fn multiplication_work(words: usize) -> u64 {
    let words = words as u64;
    words
        .saturating_mul(3 * words.isqrt().min(32) / 2 + 3)
        .saturating_add(12)
}

/// Dividing a number of so many words by a shorter one, and multiplying it by two such.
pub fn scaling_work(words: usize, shorter: usize) -> u64 {
    let per_word = multiplication_work(shorter) / shorter as u64;
    multiplication_work(shorter) + words as u64 * per_word.min(shorter as u64) / 2
}

pub fn writing_work(vast: &Vast) -> u64 {
    multiplication_work(vast.bits_of_powers() / 64) / 16
}

/// A remainder and a pour.
pub fn vast_work(vast: &Vast) -> u64 {
    // Without a pattern the divisor grows, and a remainder takes a multiplication for each of its bits.
    let long = vast.divisor.bit_len() / 64;
    VAST_WORK + sweep_work(vast.words()) + long as u64 * multiplication_work(long)
}
