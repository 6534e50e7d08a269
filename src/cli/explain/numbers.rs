//! The numbers of an explanation, in few enough characters to read.

use dashu_int::ops::{BitTest, UnsignedAbs};

use crate::cli::number::{DIGITS_SHOWN, abridged};
use crate::machine::number::has_more_digits;
use crate::machine::{Counter, Integer, Length, Linear, Natural, Vast};

/// A long number is shown as a power if it is this near to a small multiple of one.
const SMALL: u64 = 1000;

#[derive(Clone, Copy)]
pub struct Numbers {
    /// Whether every digit is shown.
    pub all: bool,
}

impl Numbers {
    pub fn digits(self, number: &Natural) -> String {
        let digits = number.to_string();
        if self.all { digits } else { abridged(&digits) }
    }

    /// A count of passes or an exponent, which is often next to a power.
    pub fn count(self, number: &Natural) -> String {
        let power = (!self.all && has_more_digits(number, DIGITS_SHOWN)).then(|| near_power(number));
        power
            .flatten()
            .map_or_else(|| self.digits(number), |vast| self.product(&vast))
    }

    pub fn length(self, length: &Length) -> String {
        length
            .exact()
            .map_or_else(|| length.to_string(), |number| self.count(number))
    }

    pub fn counter(self, counter: &Counter) -> String {
        /// A product of more bits is not written out just to show its digits.
        const MOST_BITS: usize = 1 << 20;
        match counter {
            Counter::Exact(number) => self.digits(number),
            Counter::Vast(vast) if counter.is_short_product() && vast.bits_of_powers() > DIGITS_SHOWN => {
                self.product(vast)
            }
            Counter::Vast(vast) if vast.bits_of_powers() <= MOST_BITS => self.digits(&vast.written_out()),
            Counter::Vast(vast) if self.all => self.product(vast),
            Counter::Vast(vast) => Length::Vast(vast.logarithm()).to_string(),
        }
    }

    /// Such as `7·2^65536 - 3`.
    fn product(self, vast: &Vast) -> String {
        let mut powers = Vec::from_iter(vast.powers.iter().filter(|power| !power.exponent.is_zero()));
        powers.sort_by_key(|power| power.prime);
        let powers = powers.iter().map(|power| match self.count(&power.exponent) {
            exponent if exponent == "1" => power.prime.to_string(),
            exponent if exponent.bytes().all(|byte| byte.is_ascii_digit()) => format!("{}^{exponent}", power.prime),
            exponent => format!("{}^({exponent})", power.prime),
        });
        let cofactor = (!vast.cofactor.is_one()).then(|| self.digits(&vast.cofactor));
        let mut text = Vec::from_iter(cofactor.into_iter().chain(powers)).join("·");
        if !vast.offset.is_zero() {
            let sign = if vast.offset < Integer::ZERO { '-' } else { '+' };
            text = format!("{text} {sign} {}", self.digits(&(&vast.offset).unsigned_abs()));
        }
        if vast.divisor.is_one() {
            text
        } else {
            format!("({text})/{}", self.digits(&vast.divisor))
        }
    }

    /// Such as `3k+2`.
    pub fn linear(self, Linear { slope, constant }: &Linear) -> String {
        let [slope_digits, constant_digits] = [slope, constant].map(|number| self.digits(&number.unsigned_abs()));
        let term = if slope.is_one() {
            "k".to_owned()
        } else {
            slope_digits + "k"
        };
        match (slope.is_zero(), constant.is_zero(), *constant < Integer::ZERO) {
            (true, ..) => constant_digits,
            (false, true, _) => term,
            (false, false, is_negative) => format!("{term}{}{constant_digits}", if is_negative { '-' } else { '+' }),
        }
    }
}

/// The number as a small multiple of a power with a small offset, if it is one.
fn near_power(number: &Natural) -> Option<Vast> {
    [2u64, 3, 5, 7].into_iter().find_map(|prime| {
        let modulus = prime.pow(u64::MAX.ilog(prime));
        let offset = Integer::from((number + SMALL) % modulus) - SMALL;
        let mut vast = Vast::of((offset <= SMALL.into()).then(|| (number - &offset).unsigned_abs())?);
        vast.list(&[prime]);
        vast.offset = offset;
        (vast.cofactor.bit_len() <= 2 * SMALL.bit_len()).then_some(vast)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_count_is_a_power_or_its_two_ends() {
        let (short, power) = (Numbers { all: false }, Natural::from(3u8).pow(100));
        assert_eq!(short.count(&((Natural::from(7u8) << 65536) - 3u8)), "7·2^65536 - 3");
        assert_eq!(short.count(&power), "3^100");
        assert_eq!(short.count(&(&power + 5000u32)), "5153775207…2107527001 (48 digits)");
        assert_eq!(Numbers { all: true }.count(&power), power.to_string());
    }
}
