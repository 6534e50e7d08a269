//! What one pour or several do to the large counter, and in how many steps.

use dashu_int::ops::{DivEuclid, DivRem, ExtendedGcd, RemEuclid, UnsignedAbs};

use crate::machine::{Counter, Integer, Length, Linear, Logarithm};

/// For every k from `least` on, the counter goes from one value to the other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula {
    pub from: Linear,
    pub to: Linear,
    pub steps: Linear,
    pub least: Integer,
}

impl Formula {
    /// This formula and then the next, for the values that take both. None if no large ones do.
    pub fn then(&self, next: &Formula) -> Option<Formula> {
        if self.to.slope.is_zero() {
            return None;
        }
        let (common, inverse, _) = (&self.to.slope).gcd_ext(&next.from.slope);
        let (gap, misfit) = (&next.from.constant - &self.to.constant).div_rem(Integer::from(common.clone()));
        if !misfit.is_zero() {
            return None;
        }
        // The k of each formula, in terms of that of both.
        let finer = &next.from.slope / &common;
        let first = Linear::new(finer.clone(), (gap * inverse).rem_euclid(finer));
        let second = Linear::new(&self.to.slope / common, next.from.k_at(self.to.at(&first.constant)));
        let least = |k: &Linear, least: &Integer| -(&k.constant - least).div_euclid(k.slope.clone());
        Some(Formula {
            from: self.from.of(&first),
            to: next.to.of(&second),
            steps: self.steps.of(&first) + next.steps.of(&second),
            least: least(&first, &self.least).max(least(&second, &next.least)),
        })
    }

    /// The same walk from its end to its beginning.
    pub fn reversed(self) -> Formula {
        Formula {
            from: self.to,
            to: self.from,
            ..self
        }
    }

    /// Moves a counter for which the formula holds.
    pub fn apply(&self, counter: &mut Counter) {
        let (factor, summand, divisor) = self.from.conversion_to(&self.to);
        counter.transform(&factor, &summand, &divisor);
    }

    /// The steps from a counter for which the formula holds.
    pub fn steps_from(&self, counter: &Counter) -> Length {
        let log = |slope: &Integer| Logarithm::of(&slope.unsigned_abs());
        match counter {
            Counter::Exact(number) => self.steps.at(&self.from.k_at(number.clone())).unsigned_abs().into(),
            Counter::Vast(_) if self.steps.slope.is_zero() => (&self.steps.constant).unsigned_abs().into(),
            Counter::Vast(vast) => Length::Vast(vast.logarithm() + &(&log(&self.steps.slope) - &log(&self.from.slope))),
        }
    }
}
