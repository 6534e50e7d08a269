//! Whole numbers of any size.

use std::fmt::Display;

use dashu_int::ops::BitTest;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// A length, a coordinate or a count of laps. Up to 128 bits it needs no allocation.
pub type Natural = dashu_int::UBig;
pub type Integer = dashu_int::IBig;

/// The most digits of a length that are printed, unless the user says otherwise. An exponent is never much longer.
pub const MAX_DIGITS: usize = 100_000;

/// Whether a number has more than `MAX_DIGITS` digits.
pub fn is_too_long(number: &Natural) -> bool {
    has_more_digits(number, MAX_DIGITS)
}

pub fn has_more_digits(number: &Natural, digits: usize) -> bool {
    let bits = number.bit_len();
    bits / 3 >= digits && (bits / 4 > digits || *number >= Natural::from(10u8).pow(digits))
}

/// The words that a number keeps outside itself.
#[inline]
pub fn words(number: &Natural) -> usize {
    Some(number.as_words().len()).filter(|&words| words > 2).unwrap_or(0)
}

/// In JSON a number below 2⁵³ and a string of digits from there on, so that no reader rounds it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exact<N = Natural>(pub N);

impl<N: Display> Serialize for Exact<N>
where
    for<'a> i64: TryFrom<&'a N>,
{
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match i64::try_from(&self.0) {
            Ok(small) if small.unsigned_abs() < 1 << f64::MANTISSA_DIGITS => serializer.serialize_i64(small),
            _ => serializer.collect_str(&self.0),
        }
    }
}

impl<'de> Deserialize<'de> for Exact {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged)]
        enum Written {
            Number(u64),
            Digits(String),
        }
        match Written::deserialize(deserializer)? {
            Written::Number(small) => Ok(Exact(small.into())),
            Written::Digits(digits) => digits.parse().map(Exact).map_err(de::Error::custom),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn json_turns_to_a_string_at_two_to_the_53() {
        for (value, json) in [
            ((1u64 << 53) - 1, "9007199254740991"),
            (1 << 53, "\"9007199254740992\""),
        ] {
            let number = Exact(Natural::from(value));
            assert_eq!(serde_json::to_string(&number).unwrap(), json);
            assert_eq!(serde_json::from_str::<Exact>(json).unwrap(), number);
        }
    }

    #[test]
    fn the_limit_counts_decimal_digits() {
        let first_too_long = Natural::from(10u8).pow(MAX_DIGITS);
        assert!(is_too_long(&first_too_long) && !is_too_long(&(first_too_long - 1u8)));
    }
}
