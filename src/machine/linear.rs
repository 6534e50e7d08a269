//! Numbers that grow evenly with a whole number k.

use std::ops::Add;

use dashu_int::ops::UnsignedAbs;

use super::number::{Integer, Natural};

/// slope·k + constant
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Linear {
    pub slope: Integer,
    pub constant: Integer,
}

impl Linear {
    pub fn new(slope: impl Into<Integer>, constant: impl Into<Integer>) -> Linear {
        Linear {
            slope: slope.into(),
            constant: constant.into(),
        }
    }

    #[inline]
    pub fn at(&self, k: &Integer) -> Integer {
        &self.slope * k + &self.constant
    }

    /// The same number, where k itself is `inner`.
    pub fn of(&self, inner: &Linear) -> Linear {
        Linear::new(&self.slope * &inner.slope, self.at(&inner.constant))
    }

    /// The k at which it has this value, if there is a whole one. The slope must not be zero.
    pub fn k_at(&self, value: impl Into<Integer>) -> Integer {
        (value.into() - &self.constant) / &self.slope
    }

    /// (factor, summand, divisor) that turn this number into `other`, at the same k. No slope may be below zero.
    pub fn conversion_to(&self, other: &Linear) -> (Natural, Integer, Natural) {
        let summand = &other.constant * &self.slope - &other.slope * &self.constant;
        ((&other.slope).unsigned_abs(), summand, (&self.slope).unsigned_abs())
    }
}

impl Add for Linear {
    type Output = Linear;

    fn add(self, other: Linear) -> Linear {
        Linear::new(self.slope + other.slope, self.constant + other.constant)
    }
}

impl Add<u64> for Linear {
    type Output = Linear;

    fn add(self, shift: u64) -> Linear {
        Linear::new(self.slope, self.constant + shift)
    }
}
