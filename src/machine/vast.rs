//! A whole number that is too long to write, kept exactly as a product of powers with a small correction.

use dashu_int::fast_div::ConstDivisor;
use dashu_int::ops::{BitTest, Gcd, RemEuclid, UnsignedAbs};

use super::logarithm::Logarithm;
use super::number::{Integer, Natural, words};

/// (cofactor · Π primeᵉ + offset) / divisor, in lowest terms. No listed prime divides the cofactor.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Vast {
    pub cofactor: Natural,
    pub powers: Vec<Power>,
    pub offset: Integer,
    pub divisor: Natural,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Power {
    pub prime: u64,
    pub exponent: Natural,
}

/// How often the prime divides the number, which is left without it.
fn remove(number: &mut Natural, prime: u64) -> usize {
    number.remove(&prime.into()).unwrap_or(0)
}

impl Vast {
    /// The number must not be zero.
    pub fn of(number: Natural) -> Vast {
        Vast {
            cofactor: number,
            powers: Vec::new(),
            offset: Integer::ZERO,
            divisor: Natural::ONE,
        }
    }

    /// Lists these primes. The list may only grow at its end from one call to the next.
    pub fn list(&mut self, primes: &[u64]) {
        for &prime in &primes[self.powers.len()..] {
            let exponent = remove(&mut self.cofactor, prime).into();
            self.powers.push(Power { prime, exponent });
        }
    }

    /// Turns x into (factor·x + summand) / divisor, which must be whole.
    pub fn transform(&mut self, factor: &Natural, summand: &Integer, divisor: &Natural) {
        self.offset = &self.offset * factor + summand * &self.divisor;
        self.divisor *= divisor;
        // The number is whole, so what divides the offset and the divisor divides the product too.
        let common = (&self.offset).unsigned_abs().gcd(&self.divisor);
        self.offset /= &common;
        self.divisor /= &common;
        self.scale(factor, &common, &Natural::ONE);
    }

    /// Multiplies the product by (up/down)^times. Unless `times` is one, their primes must be listed.
    pub fn scale(&mut self, up: &Natural, down: &Natural, times: &Natural) {
        let (mut up, mut down) = (up.clone(), down.clone());
        for Power { prime, exponent } in &mut self.powers {
            let (gained, lost) = (remove(&mut up, *prime), remove(&mut down, *prime));
            if gained > lost {
                *exponent += times * (gained - lost);
            } else if lost > gained {
                *exponent -= times * (lost - gained);
            }
        }
        self.cofactor *= up;
        self.cofactor /= down;
    }

    /// The highest power of `number` that divides the product. It must be above one, and its primes listed.
    pub fn multiplicity(&self, number: &Natural) -> Natural {
        let mut number = number.clone();
        let each = self.powers.iter().filter_map(|power| {
            let count = remove(&mut number, power.prime);
            (count > 0).then(|| &power.exponent / count)
        });
        each.min().expect("its primes are listed")
    }

    pub fn remainder(&self, modulus: &Natural) -> Natural {
        let wide = modulus * &self.divisor;
        let (bits, period) = (wide.bit_len(), self.totient(&wide));
        let ring = ConstDivisor::new(wide.clone());
        let mut product = ring.reduce(&self.cofactor % &wide);
        for Power { prime, exponent } in self.powers.iter().filter(|power| !power.exponent.is_zero()) {
            let base = ring.reduce(*prime);
            product *= match &period {
                // From the exponent `bits` on, the powers of any base repeat with the totient (Euler).
                Some(period) if *exponent > period * bits => base.pow(&(exponent % period + period * bits)),
                _ => base.pow(exponent),
            };
        }
        (&self.offset + product.residue()).rem_euclid(Integer::from(wide)) / &self.divisor
    }

    /// None if the number has a prime that is not listed.
    fn totient(&self, number: &Natural) -> Option<Natural> {
        let (mut rest, mut totient) = (number.clone(), number.clone());
        for &Power { prime, .. } in &self.powers {
            if remove(&mut rest, prime) > 0 {
                totient = totient / prime * (prime - 1);
            }
        }
        rest.is_one().then_some(totient)
    }

    /// It leaves out the offset, so the product must be far larger.
    pub fn logarithm(&self) -> Logarithm {
        let powers = self.powers.iter().filter(|power| !power.exponent.is_zero());
        let rest = &Logarithm::of(&self.cofactor) - &Logarithm::of(&self.divisor);
        powers.fold(rest, |sum, power| {
            Logarithm::of(&power.prime.into()) * &power.exponent + &sum
        })
    }

    /// At most the bits of the powers, and at least half of them; `usize::MAX` if they are more.
    pub fn bits_of_powers(&self) -> usize {
        let bits = |power: &Power| {
            usize::try_from(&power.exponent).map_or(usize::MAX, |exponent| {
                exponent.saturating_mul(power.prime.ilog2() as usize)
            })
        };
        self.powers.iter().map(bits).fold(0, usize::saturating_add)
    }

    /// The bits of the offset and the divisor.
    pub fn bits_of_correction(&self) -> usize {
        self.offset.bit_len() + self.divisor.bit_len()
    }

    pub fn words(&self) -> usize {
        let exponents: usize = self.powers.iter().map(|power| words(&power.exponent)).sum();
        exponents + words(&self.cofactor) + self.bits_of_correction() / 64
    }

    /// The caller sees to it that it fits in memory.
    pub fn written_out(&self) -> Natural {
        let written =
            |power: &Power| Natural::from(power.prime).pow((&power.exponent).try_into().expect("it fits in memory"));
        let product = self.powers.iter().map(written).product::<Natural>() * &self.cofactor;
        (&self.offset + product).unsigned_abs() / &self.divisor
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn it_stays_the_number_that_plain_arithmetic_gives() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for _ in 0..200 {
            let mut plain = Natural::from(rng.random_range(1..1000u32));
            let mut vast = Vast::of(plain.clone());
            vast.list(&[2, 3, 5]);
            let times = rng.random_range(100..3000);
            vast.scale(&6u8.into(), &Natural::ONE, &times.into());
            plain *= Natural::from(6u8).pow(times);
            for _ in 0..20 {
                let [factor, divisor] = [(); 2].map(|()| Natural::from(rng.random_range(1..16u8)));
                let remainder = vast.remainder(&divisor);
                assert_eq!(remainder, &plain % &divisor);
                let summand = Integer::from(rng.random_range(-9..9)) * &divisor - remainder * &factor;
                vast.transform(&factor, &summand, &divisor);
                plain = (summand + plain * factor).unsigned_abs() / divisor;
                assert_eq!(vast.written_out(), plain);
            }
            assert_eq!(vast.logarithm().to_string(), Logarithm::of(&plain).to_string());
        }
    }
}
