//! Numbers as values of flags, and in messages.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::machine::Natural;
use crate::machine::number::{MAX_DIGITS, is_too_long};

const MAX_THREADS: u64 = 1024;
/// The most that `--max-digits` may be. So many digits take gigabytes to work out.
const MOST_DIGITS: u64 = 1_000_000_000;
/// A number of more digits is shown by its two ends, unless it is the result.
pub const DIGITS_SHOWN: usize = 40;

/// A parser for whole numbers within `range`.
pub fn whole(range: RangeInclusive<u64>) -> impl Fn(&str) -> Result<u64, String> + Clone {
    move |text| {
        let expected = || match (range.start(), range.end()) {
            (least, &u64::MAX) => format!("expected a whole number, at least {least} and below 2^64"),
            (least, most) => format!("expected a whole number from {least} to {most}"),
        };
        exactly(text)
            .and_then(|number| u64::try_from(number).ok())
            .filter(|number| range.contains(number))
            .ok_or_else(expected)
    }
}

pub fn threads(text: &str) -> Result<usize, String> {
    whole(1..=MAX_THREADS)(text).map(|threads| threads as usize)
}

pub fn max_digits(text: &str) -> Result<usize, String> {
    whole(1..=MOST_DIGITS)(text).map(|digits| digits as usize)
}

/// The threads to use unless the user says otherwise.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// A whole number of any size that a length can have.
pub fn natural(text: &str) -> Result<Natural, String> {
    exactly(text).ok_or_else(|| format!("expected a whole number of up to {MAX_DIGITS} digits, such as 500 or 1e100"))
}

/// For a message: every digit of up to twenty, and beyond that the first three, as in `1.66e23`.
pub fn shortened(number: &Natural) -> String {
    match number.to_string() {
        digits if digits.len() <= 20 => digits,
        digits => format!("{}.{}e{}", &digits[..1], &digits[1..3], digits.len() - 1),
    }
}

/// A long number's two ends, and its count of digits.
pub fn abridged(digits: &str) -> String {
    match digits.len() {
        count if count <= DIGITS_SHOWN => digits.to_owned(),
        count => format!("{}…{} ({count} digits)", &digits[..10], &digits[count - 10..]),
    }
}

/// Reads `1000000`, `1_000_000`, `1e6` and `2.5e6`, never through a float.
fn exactly(text: &str) -> Option<Natural> {
    let text = text.strip_prefix('+').unwrap_or(text);
    let (digits, zeros) = match text.split_once(['e', 'E']) {
        None => (digits_of(text)?, 0),
        Some((mantissa, exponent)) => {
            let (units, fraction) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
            let fraction = digits_of(fraction)?;
            let fraction = fraction.trim_end_matches('0');
            let exponent = exponent.parse().ok().filter(|&exponent| exponent <= MAX_DIGITS)?;
            (
                digits_of(units)? + fraction,
                usize::checked_sub(exponent, fraction.len())?,
            )
        }
    };
    let number = digits.parse::<Natural>().ok()? * Natural::from(10u8).pow(zeros);
    (!is_too_long(&number)).then_some(number)
}

/// Without the underscores, each of which must stand between two digits.
fn digits_of(text: &str) -> Option<String> {
    let is_digits = |group: &str| !group.is_empty() && group.bytes().all(|byte| byte.is_ascii_digit());
    text.split('_').all(is_digits).then(|| text.replace('_', ""))
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text
        .replace('_', "")
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds
        .filter(|seconds| !seconds.is_zero())
        .ok_or_else(|| "expected a number of seconds above 0".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_long_number_is_shortened() {
        assert_eq!(shortened(&u64::MAX.into()), u64::MAX.to_string());
        assert_eq!(shortened(&natural("1669e20").unwrap()), "1.66e23");
    }

    #[test]
    fn every_spelling_gives_the_exact_number() {
        for text in [
            "2500000",
            "+2500000",
            "2_500_000",
            "25e5",
            "2.5e6",
            "2.50E+6",
            "2_500e3",
        ] {
            assert_eq!(whole(0..=u64::MAX)(text), Ok(2_500_000), "{text}");
        }
        assert_eq!(natural("1e100").unwrap().to_string(), format!("1{:0100}", 0));
        assert_eq!(natural("9007199254740993e0"), Ok(Natural::from((1u64 << 53) + 1)));
        assert!(natural("9e99999").is_ok());
    }

    #[test]
    fn what_is_not_whole_or_too_long_is_refused() {
        let malformed = [
            "", "-1", "_1", "1_", "1__0", "1,000", "1.000", "0x10", "e5", "1e", "1.e3",
        ];
        let out_of_range = ["1e-1", "1.25e1", "1e100000", "1e99999999999"];
        for text in malformed.into_iter().chain(out_of_range) {
            assert_eq!(exactly(text), None, "{text}");
        }
        assert!(whole(0..=u64::MAX)("2e19").unwrap_err().contains("below 2^64"));
    }
}
