//! A count of steps, with every digit or by its logarithm.

use std::cmp::Ordering;
use std::fmt;
use std::ops::AddAssign;

use dashu_int::ops::BitTest;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::logarithm::Logarithm;
use super::number::{Exact, Natural, has_more_digits, words};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Length {
    Exact(Natural),
    Vast(Logarithm),
}

impl Length {
    pub const ZERO: Length = Length::Exact(Natural::ZERO);

    pub fn exact(&self) -> Option<&Natural> {
        match self {
            Length::Exact(number) => Some(number),
            Length::Vast(_) => None,
        }
    }

    /// What the JSON field `log10` holds.
    pub fn log10_if_vast(&self) -> Option<String> {
        self.exact().is_none().then(|| self.logarithm().to_string())
    }

    pub fn logarithm(&self) -> Logarithm {
        match self {
            Length::Exact(number) => Logarithm::of(number),
            Length::Vast(logarithm) => logarithm.clone(),
        }
    }

    /// Its bits, or `usize::MAX` if they are more.
    pub fn bits(&self) -> usize {
        match self {
            Length::Exact(number) => number.bit_len(),
            Length::Vast(logarithm) => logarithm.bits(),
        }
    }

    /// The words that it keeps outside itself.
    pub fn words(&self) -> usize {
        match self {
            Length::Exact(number) => words(number),
            Length::Vast(logarithm) => logarithm.words(),
        }
    }

    /// Vast if it has more than `max_digits` digits.
    pub fn within(self, max_digits: usize) -> Length {
        match self {
            Length::Exact(number) if has_more_digits(&number, max_digits) => Length::Vast(Logarithm::of(&number)),
            length => length,
        }
    }
}

impl<N: Into<Natural>> From<N> for Length {
    fn from(number: N) -> Length {
        Length::Exact(number.into())
    }
}

impl AddAssign<&Length> for Length {
    #[inline]
    fn add_assign(&mut self, more: &Length) {
        match (&mut *self, more) {
            (Length::Exact(sum), Length::Exact(more)) => *sum += more,
            (_, more) => *self = Length::Vast(self.logarithm().of_sum(more.logarithm())),
        }
    }
}

/// An exact length comes before a vast one with the same logarithm.
impl Ord for Length {
    #[inline]
    fn cmp(&self, other: &Length) -> Ordering {
        match (self, other) {
            (Length::Exact(one), Length::Exact(other)) => one.cmp(other),
            (Length::Vast(one), Length::Vast(other)) => one.cmp(other),
            (Length::Exact(one), Length::Vast(other)) => Logarithm::of(one).cmp(other).then(Ordering::Less),
            (Length::Vast(_), Length::Exact(_)) => other.cmp(self).reverse(),
        }
    }
}

impl PartialOrd for Length {
    #[inline]
    fn partial_cmp(&self, other: &Length) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Length::Exact(number) => number.fmt(f),
            Length::Vast(logarithm) => write!(f, "about 10^({logarithm})"),
        }
    }
}

/// As a checkpoint holds it.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Stored {
    Exact(Exact),
    Vast { log2_units: Logarithm },
}

impl Serialize for Length {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = match self.clone() {
            Length::Exact(number) => Stored::Exact(Exact(number)),
            Length::Vast(log2_units) => Stored::Vast { log2_units },
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Length {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(match Stored::deserialize(deserializer)? {
            Stored::Exact(Exact(number)) => Length::Exact(number),
            Stored::Vast { log2_units } => Length::Vast(log2_units),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_of_both_kinds_are_ordered_and_stored() {
        let thousand = Length::from(1000u32);
        let rising = [999u32.into(), thousand.clone(), thousand.within(3), 1001u32.into()];
        assert!(rising.is_sorted_by(|one, other| one < other));
        assert_eq!(rising[2].to_string(), "about 10^(3.00000e0)");
        let stored = serde_json::to_string(&rising).unwrap();
        assert_eq!(serde_json::from_str::<[Length; 4]>(&stored).unwrap(), rising);
    }
}
