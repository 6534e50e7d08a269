//! A bit-packed set of ports.

use std::ops::Range;

use super::{PortIndex, PortSpace};

/// One bit for each index of a `PortSpace`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PortSet(Box<[u64]>);

impl PortSet {
    pub fn of(space: PortSpace, ports: impl IntoIterator<Item = PortIndex>) -> PortSet {
        let mut set = PortSet(vec![0; space.size().div_ceil(64)].into());
        set.extend(ports);
        set
    }

    pub fn from_words(words: &[u64]) -> PortSet {
        PortSet(words.into())
    }

    #[inline]
    pub fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline]
    pub fn contains(&self, port: PortIndex) -> bool {
        self.0[port as usize / 64] >> (port % 64) & 1 != 0
    }

    #[inline]
    pub fn insert(&mut self, port: PortIndex) {
        self.0[port as usize / 64] |= 1 << (port % 64);
    }

    #[inline]
    pub fn remove(&mut self, port: PortIndex) {
        self.0[port as usize / 64] &= !(1 << (port % 64));
    }

    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    /// Becomes a copy of a set of the same space, without allocating.
    #[inline]
    pub fn copy_from(&mut self, other: &PortSet) {
        // For the few words of a small space, a call to memcpy costs more than the copy.
        match (&mut *self.0, &*other.0) {
            ([a, b], &[c, d]) => (*a, *b) = (c, d),
            ([a, b, c], &[d, e, f]) => (*a, *b, *c) = (d, e, f),
            (mine, theirs) => mine.copy_from_slice(theirs),
        }
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = PortIndex> + '_ {
        let (mut words, mut bits, mut end) = (self.0.iter(), 0u64, 0);
        std::iter::from_fn(move || {
            while bits == 0 {
                (bits, end) = (*words.next()?, end + 64);
            }
            let port = end - 64 + bits.trailing_zeros();
            bits &= bits - 1;
            Some(port)
        })
    }

    /// The first answer that `look` gives for a member within `range`.
    #[inline(always)]
    pub fn find_map<T>(&self, range: Range<PortIndex>, look: impl Fn(PortIndex) -> Option<T>) -> Option<T> {
        let mut base = range.start;
        while base < range.end {
            let width = (64 - base % 64).min(range.end - base);
            let mut bits = self.0[base as usize / 64] >> (base % 64) & u64::MAX >> (64 - width);
            while bits != 0 {
                if let Some(found) = look(base + bits.trailing_zeros()) {
                    return Some(found);
                }
                bits &= bits - 1;
            }
            base += width;
        }
        None
    }
}

impl Extend<PortIndex> for PortSet {
    fn extend<I: IntoIterator<Item = PortIndex>>(&mut self, ports: I) {
        ports.into_iter().for_each(|port| self.insert(port));
    }
}
