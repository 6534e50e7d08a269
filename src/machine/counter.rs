//! The value of a counter, written out or vast.

use std::ops::Add;

use dashu_int::ops::{BitTest, UnsignedAbs};

use super::logarithm::Logarithm;
use super::number::{Integer, Natural, words};
use super::vast::Vast;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Counter {
    Exact(Natural),
    Vast(Box<Vast>),
}

impl Counter {
    pub fn exact(&self) -> Option<&Natural> {
        match self {
            Counter::Exact(number) => Some(number),
            Counter::Vast(_) => None,
        }
    }

    /// Its value, if that is below 2⁶⁴ and written out.
    #[inline]
    pub fn word(&self) -> Option<u64> {
        self.exact()?.try_into().ok()
    }

    /// Whether it is a product that says more than its digits do.
    pub fn is_short_product(&self) -> bool {
        const MOST_BITS: usize = 48;
        matches!(self, Counter::Vast(vast) if vast.cofactor.bit_len() + vast.bits_of_correction() <= MOST_BITS)
    }

    /// The caller sees to it that it fits in memory.
    pub fn written_out(self) -> Natural {
        match self {
            Counter::Exact(number) => number,
            Counter::Vast(vast) => vast.written_out(),
        }
    }

    pub fn remainder(&self, modulus: &Natural) -> Natural {
        match self {
            Counter::Exact(number) => number % modulus,
            Counter::Vast(vast) => vast.remainder(modulus),
        }
    }

    /// Turns x into (factor·x + summand) / divisor, which must be whole and not below zero.
    pub fn transform(&mut self, factor: &Natural, summand: &Integer, divisor: &Natural) {
        match self {
            _ if factor.is_zero() => *self = Counter::Exact(summand.unsigned_abs() / divisor),
            Counter::Exact(number) => *number = (summand + &*number * factor).unsigned_abs() / divisor,
            Counter::Vast(vast) => vast.transform(factor, summand, divisor),
        }
    }

    pub fn logarithm(&self) -> Logarithm {
        match self {
            Counter::Exact(number) => Logarithm::of(number),
            Counter::Vast(vast) => vast.logarithm(),
        }
    }

    /// The words that it keeps outside itself.
    pub fn words(&self) -> usize {
        match self {
            Counter::Exact(number) => words(number),
            Counter::Vast(vast) => 16 + vast.words(),
        }
    }
}

impl Default for Counter {
    fn default() -> Counter {
        Counter::Exact(Natural::ZERO)
    }
}

impl Add<u64> for Counter {
    type Output = Counter;

    fn add(mut self, shift: u64) -> Counter {
        self.transform(&Natural::ONE, &shift.into(), &Natural::ONE);
        self
    }
}
