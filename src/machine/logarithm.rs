//! The logarithm of a number that is too long to write.
//!
//! It is worked out in whole numbers, so it is the same on every platform. Each operation is off by less than 2⁻⁶⁰, or
//! by that part of the logarithm if that is more.

use std::fmt;
use std::ops::{Add, Mul, Sub};
use std::str::FromStr;

use dashu_int::ops::{BitTest, UnsignedAbs};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::number::{Integer, MAX_DIGITS, Natural};

const FRACTION_BITS: usize = 64;
/// In units of 2⁻⁶⁴.
const LN_2: u128 = 0xB172_17F7_D1CF_79AB;
const LOG2_10: u128 = 0x3_5269_E12F_346E_2BF9;
const SHOWN_DIGITS: usize = 6;

/// To base 2, in units of 2⁻⁶⁴. It is shown and read to base 10, as in `1.40041e19728`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Logarithm(Integer);

impl Logarithm {
    /// Zero counts as one. A larger number never gets a smaller logarithm.
    pub fn of(number: &Natural) -> Logarithm {
        let dropped = number.bit_len().saturating_sub(64);
        let top = u64::try_from(number >> dropped).expect("64 bits are left");
        Logarithm((((dropped as u128) << FRACTION_BITS) + log2_of_word(top)).into())
    }

    /// The logarithm of the sum of the two numbers.
    pub fn of_sum(self, other: Logarithm) -> Logarithm {
        let (smaller, larger) = if self < other { (self, other) } else { (other, self) };
        let share = (&larger - &smaller).reciprocal();
        larger + &Logarithm::of_fraction(u64::try_from((1 << 62) + (share >> 1)).expect("it is at most 2⁶³"), 62)
    }

    /// The logarithm of 1 − 1/n, where this is that of n.
    pub fn of_complement(&self) -> Logarithm {
        Logarithm::of_fraction((1 << 63) - self.reciprocal() as u64, 63)
    }

    /// The bits of the number, or `usize::MAX` if they are more.
    pub fn bits(&self) -> usize {
        if self.0.bit_len() >= FRACTION_BITS + usize::BITS as usize {
            return usize::MAX;
        }
        usize::try_from(&self.0 >> FRACTION_BITS).map_or(0, |whole| whole + 1)
    }

    /// The whole part of the logarithm to base 10, or `usize::MAX` if it is more.
    pub fn exponent(&self) -> usize {
        if self.bits() == usize::MAX {
            return usize::MAX;
        }
        usize::try_from(&self.0 / LOG2_10).unwrap_or(0)
    }

    /// Whether the logarithm itself has more than `MAX_DIGITS` digits.
    pub fn is_too_long(&self) -> bool {
        self.0.bit_len() > FRACTION_BITS + MAX_DIGITS * 10 / 3
    }

    pub fn words(&self) -> usize {
        self.0.bit_len() / 64
    }

    /// Of `numerator` / 2^`shift`.
    fn of_fraction(numerator: u64, shift: i128) -> Logarithm {
        Logarithm((log2_of_word(numerator) as i128 - (shift << FRACTION_BITS)).into())
    }

    /// One over the number, which is at least one, in units of 2⁻⁶³.
    fn reciprocal(&self) -> u128 {
        let Some(units) = u128::try_from(&self.0).ok().filter(|units| units >> FRACTION_BITS < 64) else {
            return 0;
        };
        let power = (u128::from(units as u64) * LN_2) >> 64;
        let series = (1..=20).rev().fold(1 << 63, |sum: u64, term| {
            (1 << 63) - ((power * u128::from(sum)) >> 64) as u64 / term
        });
        u128::from(series) >> (units >> FRACTION_BITS)
    }
}

/// Each squaring of the mantissa gives one more bit.
fn log2_of_word(word: u64) -> u128 {
    let word = word.max(1);
    let (mut mantissa, mut log) = (word << word.leading_zeros(), u128::from(word.ilog2()));
    for _ in 0..FRACTION_BITS {
        let square = u128::from(mantissa).pow(2);
        let bit = square >> 127;
        (mantissa, log) = ((square >> (63 + bit)) as u64, 2 * log + bit);
    }
    log
}

impl Add<&Logarithm> for Logarithm {
    type Output = Logarithm;

    fn add(self, other: &Logarithm) -> Logarithm {
        Logarithm(self.0 + &other.0)
    }
}

impl Sub for &Logarithm {
    type Output = Logarithm;

    fn sub(self, other: &Logarithm) -> Logarithm {
        Logarithm(&self.0 - &other.0)
    }
}

impl Mul<&Natural> for Logarithm {
    type Output = Logarithm;

    fn mul(self, factor: &Natural) -> Logarithm {
        Logarithm(self.0 * factor)
    }
}

impl fmt::Display for Logarithm {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        /// Enough for all that is shown of the logarithm of 2.
        const DECIMALS: usize = SHOWN_DIGITS + 2;
        let digits = ((&self.0).unsigned_abs() * 10u64.pow(DECIMALS as u32) / LOG2_10).to_string();
        let Some(leading) = digits
            .get(..=SHOWN_DIGITS)
            .and_then(|leading| leading.parse::<u32>().ok())
        else {
            return f.write_str("0.00000e0");
        };
        let rounded = ((leading + 5) / 10).to_string();
        let exponent = (digits.len() + rounded.len()) as isize - (SHOWN_DIGITS + DECIMALS + 1) as isize;
        write!(f, "{}.{}e{exponent}", &rounded[..1], &rounded[1..SHOWN_DIGITS])
    }
}

impl FromStr for Logarithm {
    type Err = ();

    /// Reads `153117`, `4.6e10` and `4.6E+10`.
    fn from_str(text: &str) -> Result<Logarithm, ()> {
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let (digits, exponent) = (whole.to_owned() + fraction, exponent.parse::<usize>().map_err(drop)?);
        if whole.is_empty()
            || !digits.bytes().all(|byte| byte.is_ascii_digit())
            || digits.len() + exponent.min(2 * MAX_DIGITS) > 2 * MAX_DIGITS
        {
            return Err(());
        }
        let ten = Natural::from(10u8);
        let scaled = digits.parse::<Natural>().map_err(drop)? * LOG2_10 * ten.pow(exponent);
        Ok(Logarithm((scaled / ten.pow(fraction.len())).into()))
    }
}

/// Stored as the digits of its units, so that nothing is lost.
impl Serialize for Logarithm {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de> Deserialize<'de> for Logarithm {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let units: Natural = String::deserialize(deserializer)?.parse().map_err(de::Error::custom)?;
        Ok(Logarithm(units.into()))
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn sums_and_complements_agree_with_whole_numbers() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let assert_close = |found: Logarithm, number: Natural, bits| {
            let error = (&found - &Logarithm::of(&number)).0.unsigned_abs();
            assert!(error.bit_len() <= bits, "{error} at {number}");
        };
        for _ in 0..2000 {
            let [a, b] = [(); 2].map(|()| Natural::from(rng.random::<u128>() | 1) << rng.random_range(0..80));
            assert_close(Logarithm::of(&a).of_sum(Logarithm::of(&b)), &a + &b, 5);
            assert_close(Logarithm::of(&a) + &Logarithm::of(&b), &a * &b, 5);
            let n = Natural::from(rng.random_range(2..1000u32));
            assert_close(
                Logarithm::of(&(&a * &n)) + &Logarithm::of(&n).of_complement(),
                &a * &n - &a,
                6,
            );
        }
    }

    #[test]
    fn it_is_shown_and_read_to_base_ten() {
        let of_power = |base: u8, exponent: Natural| Logarithm::of(&base.into()) * &exponent;
        for (logarithm, text) in [
            (of_power(2, 1u8.into()), "3.01030e-1"),
            (of_power(10, 153_117u32.into()), "1.53117e5"),
            (of_power(10, 99_999_999u32.into()), "1.00000e8"),
            (of_power(5, Natural::ONE << 65536), "1.40041e19728"),
        ] {
            assert_eq!(logarithm.to_string(), text);
        }
        for (text, shown) in [
            ("4.6E+10", "4.60000e10"),
            ("1234567", "1.23457e6"),
            ("1.40041e19728", "1.40041e19728"),
        ] {
            assert_eq!(text.parse::<Logarithm>().unwrap().to_string(), shown);
        }
        for text in ["", ".5", "-1", "1e", "1e-3", "1e999999", "0x10", "1_0"] {
            assert_eq!(text.parse::<Logarithm>(), Err(()), "{text}");
        }
    }
}
