//! A length to beat. Every unit carries one, so it must stay small however many digits the length has.

use dashu_int::ops::BitTest;

use super::breeding::bits;
use crate::machine::Natural;

/// The 128 leading bits of a length. A gain that does not show in those is not worth a solver's time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Record {
    pub dropped_bits: usize,
    pub leading: u128,
}

impl Record {
    pub fn of(length: &Natural) -> Record {
        let dropped_bits = length.bit_len().saturating_sub(128);
        Record {
            dropped_bits,
            leading: (length >> dropped_bits).try_into().expect("128 bits are left"),
        }
    }

    pub fn is_beaten_by(self, length: &Natural) -> bool {
        Record::of(length) > self
    }

    /// Its binary logarithm.
    pub fn bits(self) -> f64 {
        self.dropped_bits as f64 + bits(&self.leading.into())
    }
}
