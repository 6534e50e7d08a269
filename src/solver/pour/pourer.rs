//! What the chains of one search share: the pours, the rows that were composed of them, and the limits.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::halving::{Moduli, SPARE_BITS};
use super::repeat::Row;
use super::table::{Pour, PourId, Table};
use super::work::writing_work;
use crate::machine::{Counter, Natural, Point};
use crate::solver::memory::{OutOfMemory, can_allocate};

/// More than halving or a repeat allocates for each word of the counter.
const BYTES_PER_WORD: u64 = 256;
/// The rows forget all once they hold this many pours.
const MOST_POURS_IN_ROWS: usize = 1 << 20;

pub struct Pourer {
    pub(super) table: Table,
    pub(super) rows: FxHashMap<Vec<PourId>, Row>,
    pours_in_rows: usize,
    /// For any of the table's pours, with the number of those when it was made.
    pub(super) moduli: (Moduli, usize),
    /// A product of more bits than this is not written out.
    pub(super) vast_bits: usize,
}

/// How long a piece may take.
#[derive(Clone, Copy)]
pub struct Pace<'a> {
    pub max_work: u64,
    pub watch: &'a dyn Fn() -> ControlFlow<()>,
}

impl Pourer {
    pub fn new(vast_bits: usize) -> Pourer {
        Pourer {
            table: Table::default(),
            rows: FxHashMap::default(),
            pours_in_rows: 0,
            moduli: Default::default(),
            vast_bits: vast_bits.max(SPARE_BITS + 1),
        }
    }

    #[cfg(test)]
    pub fn never_pour(&mut self) {
        self.table.is_closed = true;
    }

    pub fn vast_bits(&self) -> usize {
        self.vast_bits
    }

    pub fn bytes(&self) -> usize {
        self.table.bytes + 8 * self.pours_in_rows
    }

    pub fn into_pours(self) -> Vec<Pour> {
        self.table.pours
    }

    /// Sees to it that this row is among the rows.
    pub(super) fn compose(&mut self, pours: &[PourId], work: &mut u64) {
        if self.rows.contains_key(pours) {
            return;
        }
        if self.pours_in_rows > MOST_POURS_IN_ROWS {
            (self.rows, self.pours_in_rows) = Default::default();
        }
        let row = Row::of(pours.iter().map(|&pour| &self.table.pours[pour as usize].formula));
        *work += (pours.len() * (8 + row.words() / 4)) as u64;
        self.pours_in_rows += pours.len() + 32;
        self.rows.insert(pours.to_vec(), row);
    }

    /// The point with every digit. None if that takes more work than the pace allows, which is then used up.
    pub fn write_out(
        point: &Point<Counter>,
        work: &mut u64,
        pace: Pace,
    ) -> Result<Option<Point<Natural>>, OutOfMemory> {
        for counter in &point.counters {
            if let Counter::Vast(vast) = counter {
                *work = work.saturating_add(writing_work(vast)).min(pace.max_work.max(*work));
                if *work >= pace.max_work {
                    return Ok(None);
                }
                ensure_room(vast.bits_of_powers() / 32)?;
            }
        }
        Ok(Some(point.clone().map(Counter::written_out)))
    }
}

/// Long arithmetic aborts the program if memory runs out.
pub(super) fn ensure_room(words: usize) -> Result<(), OutOfMemory> {
    /// The search sees to it that there is room for shorter numbers.
    const FEW_WORDS: usize = 1 << 11;
    (words < FEW_WORDS || can_allocate(BYTES_PER_WORD.saturating_mul(words as u64)))
        .then_some(())
        .ok_or(OutOfMemory)
}
