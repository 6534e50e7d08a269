//! A bit-packed set of ports, cheap to copy.

use super::PortIndex;

/// One bit for each index of a `PortSpace` of up to 64·`WORDS` ports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PortSet<const WORDS: usize>(pub [u64; WORDS]);

impl<const WORDS: usize> PortSet<WORDS> {
    pub const EMPTY: Self = PortSet([0; WORDS]);

    pub fn contains(&self, port: PortIndex) -> bool {
        self.0[port as usize / 64] >> (port % 64) & 1 != 0
    }

    pub fn insert(&mut self, port: PortIndex) {
        self.0[port as usize / 64] |= 1 << (port % 64);
    }

    pub fn remove(&mut self, port: PortIndex) {
        self.0[port as usize / 64] &= !(1 << (port % 64));
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_subset(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).fold(0, |extra, (mine, theirs)| extra | mine & !theirs) == 0
    }

    pub fn iter(&self) -> impl Iterator<Item = PortIndex> + '_ {
        self.0.iter().zip((0..).step_by(64)).flat_map(|(&word, base): (_, PortIndex)| {
            let rest = |&bits: &u64| Some(bits & (bits - 1)).filter(|&bits| bits != 0);
            std::iter::successors((word != 0).then_some(word), rest).map(move |bits| base + bits.trailing_zeros())
        })
    }
}

impl<const WORDS: usize> FromIterator<PortIndex> for PortSet<WORDS> {
    fn from_iter<I: IntoIterator<Item = PortIndex>>(ports: I) -> Self {
        let mut set = Self::EMPTY;
        ports.into_iter().for_each(|port| set.insert(port));
        set
    }
}
