//! Sixteen slots of sixteen bits, and the portable way to compute with them.

use std::array;

/// A computation that can be compiled for any vector instructions. `run` must be inlined for that.
pub trait Job {
    type Output;
    fn run<V: Vector>(self) -> Self::Output;
}

pub trait Vector: Copy {
    fn of(slots: Slots) -> Self;
    fn slots(self) -> Slots;
    fn or(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    fn is_empty(self) -> bool;
    /// All bits in the slots that share no bit with the other's, and none in the rest.
    fn disjoint(self, other: Self) -> Self;
    fn shifted_up<const BITS: i32>(self) -> Self;
    fn shifted_down<const BITS: i32>(self) -> Self;
    /// Within each half, slot i takes the value of slot `sources[i]`.
    fn shuffled(self, sources: [u16; 8]) -> Self;
    /// The lower half twice, and the upper half twice.
    fn halves(self) -> [Self; 2];
    /// The first slot that has no bits, given that the others have all.
    fn first_empty(self) -> Option<usize>;

    #[inline(always)]
    fn all(value: u16) -> Self {
        Self::of(Slots([value; 16]))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(32))]
pub struct Slots(pub [u16; 16]);

impl Slots {
    #[inline(always)]
    pub fn zip(mut self, other: Slots, combine: impl Fn(u16, u16) -> u16) -> Slots {
        for slot in 0..16 {
            self.0[slot] = combine(self.0[slot], other.0[slot]);
        }
        self
    }

    #[inline(always)]
    pub fn count(&self) -> u32 {
        let mut count = 0;
        for four in self.0.chunks_exact(4) {
            let word =
                u64::from(four[0]) | u64::from(four[1]) << 16 | u64::from(four[2]) << 32 | u64::from(four[3]) << 48;
            count += word.count_ones();
        }
        count
    }
}

impl Vector for Slots {
    #[inline(always)]
    fn of(slots: Slots) -> Slots {
        slots
    }

    #[inline(always)]
    fn slots(self) -> Slots {
        self
    }

    #[inline(always)]
    fn or(self, other: Slots) -> Slots {
        self.zip(other, |mine, theirs| mine | theirs)
    }

    #[inline(always)]
    fn and(self, other: Slots) -> Slots {
        self.zip(other, |mine, theirs| mine & theirs)
    }

    #[inline(always)]
    fn without(self, other: Slots) -> Slots {
        self.zip(other, |mine, theirs| mine & !theirs)
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self == Slots::default()
    }

    #[inline(always)]
    fn disjoint(self, other: Slots) -> Slots {
        self.zip(other, |mine, theirs| if mine & theirs == 0 { u16::MAX } else { 0 })
    }

    #[inline(always)]
    fn shifted_up<const BITS: i32>(self) -> Slots {
        self.zip(self, |value, _| value << BITS)
    }

    #[inline(always)]
    fn shifted_down<const BITS: i32>(self) -> Slots {
        self.zip(self, |value, _| value >> BITS)
    }

    #[inline(always)]
    fn shuffled(self, sources: [u16; 8]) -> Slots {
        Slots(array::from_fn(|slot| {
            self.0[slot / 8 * 8 + usize::from(sources[slot % 8])]
        }))
    }

    #[inline(always)]
    fn halves(self) -> [Slots; 2] {
        [0, 8].map(|first| Slots(array::from_fn(|slot| self.0[first + slot % 8])))
    }

    #[inline(always)]
    fn first_empty(self) -> Option<usize> {
        self.0.iter().position(|&value| value == 0)
    }
}
