//! Numbers as values of flags.

use std::ops::RangeInclusive;
use std::time::Duration;

/// A parser for whole numbers within `range`.
pub fn whole(range: RangeInclusive<u64>) -> impl Fn(&str) -> Result<u64, String> + Clone {
    move |text| {
        let expected = || match (range.start(), range.end()) {
            (least, &u64::MAX) => format!("expected a whole number in digits, at least {least} and below 2^64"),
            (least, most) => format!("expected a whole number from {least} to {most}"),
        };
        text.parse()
            .ok()
            .filter(|number| range.contains(number))
            .ok_or_else(expected)
    }
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds
        .filter(|seconds| !seconds.is_zero())
        .ok_or_else(|| "expected a number of seconds above 0".to_owned())
}
