//! A row of pours that repeats, in closed form.
//!
//! The row is one formula, from modulus·k + residue to slope·k + value. If it is run again, the next k is (up·k + shift) /
//! down, in lowest terms. So z = (up − down)·k + shift is multiplied by up/down in each pass, and the row is run again
//! exactly as long as `down` divides z. If up = down = 1, then k moves by `shift` instead.

use std::cmp::Ordering;

use dashu_int::ops::{BitTest, Gcd, UnsignedAbs};

use super::formula::Formula;
use crate::machine::{Counter, Integer, Length, Linear, Logarithm, Natural, Vast};

/// A repeat of fewer pours is walked, or it would hide a longer period around it.
const FEWEST_POURS: usize = 256;

pub struct Row {
    formula: Formula,
    up: Natural,
    down: Natural,
    shift: Integer,
    fewest_passes: usize,
}

pub enum Repetition {
    Endless,
    Ends { passes: Length, end: Counter },
}

impl Row {
    /// The pours must have been taken twice in a row.
    pub fn of<'a>(mut pours: impl ExactSizeIterator<Item = &'a Formula>) -> Row {
        let fewest_passes = FEWEST_POURS.div_ceil(pours.len());
        let first = pours.next().expect("a row has a pour").clone();
        let formula = pours.fold(first, |formula, next| {
            formula.then(next).expect("they were taken in this order")
        });
        let common = (&formula.to.slope).gcd(&formula.from.slope);
        Row {
            up: (&formula.to.slope).unsigned_abs() / &common,
            down: (&formula.from.slope).unsigned_abs() / &common,
            shift: (&formula.to.constant - &formula.from.constant) / common,
            formula,
            fewest_passes,
        }
    }

    pub fn words(&self) -> usize {
        self.formula.steps.slope.bit_len() / 64
    }

    /// All further passes from an x at which a pass has just ended. None if they are few, or have no closed form.
    pub fn repeat(&self, x: &Counter, primes: &[u64]) -> Option<Repetition> {
        if self.up == self.down {
            return self.repeat_evenly(x);
        }
        let mut z = match x {
            Counter::Exact(x) => {
                let z = self.size_of_z().at(&self.formula.to.k_at(x.clone()));
                match z.cmp(&Integer::ZERO) {
                    Ordering::Less => return None,
                    Ordering::Equal => return Some(Repetition::Endless),
                    Ordering::Greater if !(&z % self.down.pow(self.fewest_passes)).is_zero() => return None,
                    Ordering::Greater => Vast::of(z.unsigned_abs()),
                }
            }
            Counter::Vast(x) => converted((**x).clone(), &self.formula.to, &self.size_of_z()),
        };
        if self.down.is_one() {
            return Some(Repetition::Endless);
        }
        if !z.offset.is_zero() {
            return None;
        }
        z.list(primes);
        let mut passes = z.multiplicity(&self.down);
        z.scale(&self.up, &self.down, &passes);
        // The last passes of a falling row may come too near the wall for its pours to hold.
        let least = self.size_of_z().at(&self.formula.least);
        while self.up < self.down
            && !passes.is_zero()
            && z.bits_of_powers() <= least.bit_len()
            && Integer::from(z.written_out()) < least
        {
            z.scale(&self.down, &self.up, &Natural::ONE);
            passes -= 1u8;
        }
        (passes >= self.fewest_passes.into()).then(|| Repetition::Ends {
            passes: passes.into(),
            end: Counter::Vast(Box::new(converted(z, &self.size_of_z(), &self.formula.to))),
        })
    }

    /// Each pass changes x by the same amount.
    fn repeat_evenly(&self, x: &Counter) -> Option<Repetition> {
        let Ok(fall) = Natural::try_from(-&self.shift) else {
            return Some(Repetition::Endless);
        };
        if fall.is_zero() {
            return Some(Repetition::Endless);
        }
        let (lowest, stride) = (
            self.formula.to.at(&self.formula.least),
            fall * (&self.formula.to.slope).unsigned_abs(),
        );
        let passes = match x {
            Counter::Exact(x) => Length::Exact(Natural::try_from(x - &lowest).ok()? / &stride),
            Counter::Vast(x) => Length::Vast(&x.logarithm() - &Logarithm::of(&stride)),
        };
        (passes >= self.fewest_passes.into()).then(|| {
            let lowest = lowest.unsigned_abs();
            let above = (x.remainder(&stride) + &stride - &lowest % &stride) % stride;
            let end = Counter::Exact(lowest + above);
            Repetition::Ends { passes, end }
        })
    }

    /// z, with the sign that makes it grow with k.
    fn size_of_z(&self) -> Linear {
        let difference = Integer::from(self.up.clone()) - &self.down;
        Linear::new((&difference).unsigned_abs(), difference.signum() * &self.shift)
    }

    /// Where x stood so many passes before one ended at `x`, as a product if the row multiplies.
    pub fn rewound(&self, x: &Counter, passes: usize, primes: &[u64]) -> Counter {
        let (mut x, back) = (x.clone(), self.formula.clone().reversed());
        (0..passes).for_each(|_| back.apply(&mut x));
        let Counter::Exact(exact) = &x else { return x };
        let z = self.size_of_z().at(&self.formula.from.k_at(exact.clone()));
        if self.up == self.down || z <= Integer::ZERO {
            return x;
        }
        let mut z = Vast::of(z.unsigned_abs());
        z.list(primes);
        Counter::Vast(Box::new(converted(z, &self.size_of_z(), &self.formula.from)))
    }

    /// The steps of so many passes, from `begin` to `end`. They are linear in the sum of the passes' k.
    pub fn steps(&self, begin: &Counter, end: &Counter, passes: &Length) -> Length {
        let Formula { from, to, steps, .. } = &self.formula;
        if let (Some(begin), Some(end), Some(passes)) = (begin.exact(), end.exact(), passes.exact()) {
            let sum = if self.up == self.down {
                (from.k_at(begin.clone()) + to.k_at(end.clone())) * passes / 2u8
            } else {
                // Each pass changes x by (slope − modulus)·k + value − residue.
                (Integer::from(end.clone()) - begin - (&to.constant - &from.constant) * passes)
                    / (&to.slope - &from.slope)
            };
            return (&steps.slope * sum + &steps.constant * passes).unsigned_abs().into();
        }
        let log = |number: &Integer| Logarithm::of(&number.unsigned_abs());
        if steps.slope.is_zero() {
            return Length::Vast(passes.logarithm() + &log(&steps.constant));
        }
        let sum = match (self.up.cmp(&self.down), passes) {
            (Ordering::Equal, _) | (_, Length::Vast(_)) => {
                &(begin.logarithm() + &passes.logarithm()) - &log(&(&from.slope * 2u8))
            }
            (order, Length::Exact(passes)) => {
                let (larger, [high, low]) = match order {
                    Ordering::Less => (begin, [&self.down, &self.up]),
                    _ => (end, [&self.up, &self.down]),
                };
                let span = (&Logarithm::of(high) - &Logarithm::of(low)) * passes;
                &(larger.logarithm() + &span.of_complement()) - &log(&(&to.slope - &from.slope))
            }
        };
        Length::Vast(sum + &log(&steps.slope))
    }
}

/// What `to` is at the k at which `from` is this number.
fn converted(mut number: Vast, from: &Linear, to: &Linear) -> Vast {
    let (factor, summand, divisor) = from.conversion_to(to);
    number.transform(&factor, &summand, &divisor);
    number
}
