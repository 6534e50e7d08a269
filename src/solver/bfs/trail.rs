//! How each state was reached, in about a byte.
//!
//! Number the states as they are found. The pair (parent's number, rank of the move) rises from each
//! state to the next, mostly by little, so only the rise is stored. One backward sweep gives the path.

use crate::machine::Path;
use crate::machine::{Moves, START};
use crate::solver::memory::{OutOfMemory, lengthen};

/// A rise is written in groups of seven bits, highest first; all but the last carry this flag.
const MORE: u8 = 0x80;
const LONGEST_RISE: usize = 10;

pub struct Trail {
    /// Only those before `end` count.
    rises: Vec<u8>,
    end: usize,
    /// The newest pair, as `parent << rank_bits | rank`.
    last: u64,
    rank_bits: u32,
}

impl Trail {
    /// For planes that up to `widest` moves leave.
    pub fn new(widest: usize) -> Trail {
        Trail {
            rises: Vec::new(),
            end: 0,
            last: 0,
            rank_bits: widest.next_power_of_two().ilog2(),
        }
    }

    pub fn prepare(&mut self, extra: usize) -> Result<(), OutOfMemory> {
        lengthen(&mut self.rises, self.end + extra * LONGEST_RISE)
    }

    #[inline(always)]
    pub fn push(&mut self, parent: u64, rank: u32) {
        let pair = parent << self.rank_bits | u64::from(rank);
        let rise = pair - std::mem::replace(&mut self.last, pair);
        if rise >= u64::from(MORE) {
            self.end += write_high_groups(rise, &mut self.rises[self.end..]);
        }
        self.rises[self.end] = rise as u8 & !MORE;
        self.end += 1;
    }

    pub fn bytes(&self) -> usize {
        self.rises.len()
    }

    /// The path of `length` steps to the state that was found last, whose number is `newest`.
    pub fn into_path(mut self, moves: &Moves, newest: u64, length: u64) -> Result<Path, OutOfMemory> {
        self.rises.truncate(self.end);
        self.rises.shrink_to_fit();
        let mut path = Vec::new();
        path.try_reserve_exact(usize::try_from(length).map_err(|_| OutOfMemory)?)?;
        let (mut rest, mut pair, mut number) = (&self.rises[..], self.last, newest);
        while number > 0 {
            path.push((pair & ((1 << self.rank_bits) - 1)) as u32);
            let parent = pair >> self.rank_bits;
            pair -= take_rises(&mut rest, number - parent);
            number = parent;
        }
        path.reverse();
        let mut plane = START;
        for rank in &mut path {
            *rank += moves.places(plane).start as u32;
            plane = moves.all()[*rank as usize].to;
        }
        Ok(path.into())
    }
}

/// Returns how many there are.
#[cold]
fn write_high_groups(rise: u64, bytes: &mut [u8]) -> usize {
    let groups = rise.ilog2() as usize / 7;
    for (byte, group) in bytes[..groups].iter_mut().rev().zip(1..) {
        *byte = (rise >> (7 * group)) as u8 | MORE;
    }
    groups
}

/// Takes the last `count` rises off `rest` and adds them up.
fn take_rises(rest: &mut &[u8], count: u64) -> u64 {
    // Nearly always they are a byte each, which shows in those bytes and the one before.
    if let Some(before) = rest.len().checked_sub(count as usize + 1) {
        let fold = |(sum, flags): (u64, u8), &byte: &u8| (sum + u64::from(byte), flags | byte);
        let (sum, flags) = rest[before + 1..].iter().fold((0, rest[before]), fold);
        if flags & MORE == 0 {
            *rest = &rest[..=before];
            return sum;
        }
    }
    let mut sum = 0;
    for _ in 0..count {
        let mut shift = 0;
        while let Some((&byte, front)) = rest.split_last().filter(|&(byte, _)| shift == 0 || byte & MORE != 0) {
            sum += u64::from(byte & !MORE) << shift;
            (*rest, shift) = (front, shift + 7);
        }
    }
    sum
}
