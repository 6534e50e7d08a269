//! Many pours at a time, whatever their order.
//!
//! If x = unit·k + low, then `low` alone picks pour after pour, for as long as what each takes divides the slope of k.
//! That is done in machine words. For the modulus unit², the low half of the digits gives a first formula, and the low half
//! of what that makes of all digits gives a second. And so on for unit⁴: n digits cost a multiplication times log n.

use std::ops::ControlFlow;

use dashu_int::ops::{BitTest, DivRemEuclid};

use super::formula::Formula;
use super::table::{PourId, StopId, Table};
use super::work::{multiplication_work, scaling_work};
use crate::machine::number::words;
use crate::machine::{Counter, Integer, Linear, Natural};
use crate::solver::verdict::STRIDE;

const UNIT_BITS: usize = 62;
/// The pours of one unit end when a number has more bits than this, so that the next cannot overflow.
const MOST_BITS: u32 = 100;
const MOST_POURS_PER_UNIT: usize = 1 << 10;
/// While k is at least 2⁶⁴, the constants of that many pours cannot bring x below k/2, where every pour holds. So each
/// unit costs x at most one bit more than it has itself, and x must keep this many.
pub const SPARE_BITS: usize = 65 + UNIT_BITS;
/// A guess, which only sizes the pieces.
const POURS_PER_UNIT: usize = 16;

/// The unit, its square, the square of that, and so on.
#[derive(Default)]
pub struct Moduli(Vec<Integer>);

/// One piece of a chain.
pub struct Halving<'a> {
    pub table: &'a Table,
    pub stop: StopId,
    pub taken: &'a mut Vec<PourId>,
    /// The pours that may still be taken. It becomes zero at whatever else ends the piece.
    pub room: usize,
    pub work: &'a mut u64,
    pub max_work: u64,
    pub watch: &'a dyn Fn() -> ControlFlow<()>,
}

impl Moduli {
    /// A unit with each prime in the share in which pours like these use it up.
    pub fn suiting(table: &Table, pours: impl Iterator<Item = PourId>) -> Moduli {
        let mut counts = vec![0i64; table.coefficients.len()];
        pours.for_each(|pour| counts[pour as usize] += 1);
        let used = || {
            table
                .coefficients
                .iter()
                .zip(&counts)
                .filter(|&(pour, &count)| count > 0 && pour.give > 0)
        };
        let least_demand = 1 + counts.iter().sum::<i64>() / 256;
        let (mut unit, mut shares) = (1u64, Vec::new());
        let grown = |unit: u64, factor: u64| unit.checked_mul(factor).filter(|grown| grown >> UNIT_BITS == 0);
        for &prime in &table.primes {
            let power = |number: u64| {
                (1..)
                    .take_while(|&power| number.is_multiple_of(prime.pow(power)))
                    .count() as i64
            };
            let needed = used().map(|(pour, _)| power(pour.take)).max().unwrap_or(0);
            let demand: i64 = used()
                .map(|(pour, count)| count * (power(pour.take) - power(pour.give)))
                .sum();
            if let Some(grown) = grown(unit, prime.pow(needed as u32)).filter(|_| needed > 0) {
                unit = grown;
                shares.push((prime, 0, demand.max(least_demand)));
            }
        }
        let scarcer = |one: &&mut (u64, i64, i64), other: &&mut (u64, i64, i64)| {
            ((one.1 + 1) * other.2).cmp(&((other.1 + 1) * one.2))
        };
        while let Some((prime, supply, _)) = shares.iter_mut().min_by(scarcer)
            && let Some(grown) = grown(unit, *prime)
        {
            (unit, *supply) = (grown, *supply + 1);
        }
        Moduli(vec![unit.into()])
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn reach(&mut self, level: usize) {
        while self.0.len() <= level {
            self.0.push(self.0[self.0.len() - 1].sqr().into());
        }
    }
}

impl Halving<'_> {
    /// Takes pours from an x of more than `SPARE_BITS` bits, and returns their steps.
    pub fn advance(&mut self, moduli: &mut Moduli, x: &mut Natural) -> Natural {
        let units = (1 + (x.bit_len() - SPARE_BITS) / (UNIT_BITS + 1)).min(1 + self.room / POURS_PER_UNIT);
        let level = units.ilog2() as usize;
        moduli.reach(level);
        *self.work += scaling_work(words(x), 1 << level);
        let (k, low) = Integer::from(std::mem::take(x)).div_rem_euclid(&moduli.0[level]);
        let (to, steps) = self.halve(&moduli.0[..level + 1], low);
        let [after, steps] = [to, steps].map(|linear| linear.at(&k).try_into().expect("it is far from the wall"));
        *x = after;
        steps
    }

    /// The formula for the next pours from a vast x.
    pub fn formula_from(&mut self, moduli: &Moduli, x: &Counter) -> Formula {
        let unit = &moduli.0[0];
        let low = x.remainder(unit.as_ubig().expect("it is positive"));
        let (to, steps) = self.halve(&moduli.0[..1], low.clone());
        let (from, least) = (Linear::new(unit.clone(), low), Integer::ZERO);
        Formula { from, to, steps, least }
    }

    /// Where the pours from modulus·k + low lead and their steps, for the last of the moduli.
    fn halve(&mut self, moduli: &[Integer], low: Natural) -> (Linear, Linear) {
        let [.., half, _] = moduli else {
            let [unit, low] = [&moduli[0], &low.into()].map(|word| word.try_into().expect("a unit is one word"));
            return self.pour_in_words(unit, low);
        };
        let smaller = &moduli[..moduli.len() - 1];
        self.spend(multiplication_work(1 << (smaller.len() - 1)));
        let (high, low) = Integer::from(low).div_rem_euclid(half);
        let (first, first_steps) = self.halve(smaller, low);
        let outer = Linear::new(half.clone(), high);
        let steps = first_steps.of(&outer);
        if self.room == 0 {
            return (first.of(&outer), steps);
        }
        let (high, low) = first.at(&outer.constant).div_rem_euclid(half);
        let (second, second_steps) = self.halve(smaller, low);
        let inner = Linear::new(first.slope, high);
        (second.of(&inner), steps + second_steps.of(&inner))
    }

    fn pour_in_words(&mut self, mut slope: u128, low: u128) -> (Linear, Linear) {
        let (mut value, mut rate, mut steps) = (low as i128, 0u128, 0i128);
        let (mut count, most) = (0, self.room.min(MOST_POURS_PER_UNIT));
        while count < most && (slope | rate | value.unsigned_abs() | steps.unsigned_abs()) >> MOST_BITS == 0 {
            let (more_laps, laps, remainder) = match u128::from(self.table.known_take(self.stop)) {
                0 => break,
                1 => (slope, value, 0),
                take => {
                    let (more_laps, laps) = (slope / take, value.div_euclid(take as i128));
                    if more_laps * take != slope {
                        break;
                    }
                    (more_laps, laps, value - laps * take as i128)
                }
            };
            let Some(id) = self.table.known_pour(self.stop, remainder as u64) else {
                break;
            };
            let pour = &self.table.coefficients[id as usize];
            let Some(next) = pour.next else { break };
            (slope, value) = (
                more_laps * u128::from(pour.give),
                laps * i128::from(pour.give) + i128::from(pour.base),
            );
            rate += more_laps * u128::from(pour.lap);
            steps += laps * i128::from(pour.lap) + i128::from(pour.steps);
            self.taken.push(id);
            (self.stop, count) = (next, count + 1);
        }
        self.room = if count == 0 { 0 } else { self.room - count };
        self.spend(1 + count as u64 / 4);
        (Linear::new(slope, value), Linear::new(rate, steps))
    }

    fn spend(&mut self, work: u64) {
        let strides = *self.work / STRIDE;
        *self.work += work;
        if *self.work >= self.max_work || *self.work / STRIDE > strides && (self.watch)().is_break() {
            self.room = 0;
        }
    }
}
