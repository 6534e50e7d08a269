//! A board, or a vector of slots, as one AVX2 register. All `unsafe` of the searches is here.
//!
//! The registers are private, and only `flood` and `run` make one, after `Avx2::detect` has seen the feature.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::board::{Board, Grid};
use super::flood::{Flood, Reach};
use super::vector::{Job, Slots, Vector};
use crate::maze::PortSet;

/// Evidence that this processor has AVX2, and the bit count that comes with it.
#[derive(Clone, Copy)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Avx2> {
        (is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt")).then_some(Avx2(()))
    }

    pub fn flood(self, flood: &mut Flood, maze: &PortSet, max_length: u32) -> Reach {
        #[target_feature(enable = "avx2")]
        fn with_avx2(flood: &mut Flood, maze: &PortSet, max_length: u32) -> Reach {
            flood.run::<Register>(maze, max_length)
        }
        // SAFETY: `self` exists only where AVX2 was detected.
        unsafe { with_avx2(flood, maze, max_length) }
    }

    #[inline]
    pub fn run<J: Job>(self, job: J) -> J::Output {
        #[target_feature(enable = "avx2,popcnt")]
        fn with_avx2<J: Job>(job: J) -> J::Output {
            job.run::<SlotRegister>()
        }
        // SAFETY: `self` exists only where both features were detected.
        unsafe { with_avx2(job) }
    }
}

/// Each row is 16 bits, row 0 lowest.
#[derive(Clone, Copy)]
struct Register(__m256i);

impl Board for Register {
    #[inline(always)]
    fn of(grid: Grid) -> Register {
        // SAFETY: both types are 256 plain bits.
        Register(unsafe { transmute::<Grid, __m256i>(grid) })
    }

    #[inline(always)]
    fn grid(self) -> Grid {
        // SAFETY: both types are 256 plain bits.
        unsafe { transmute::<__m256i, Grid>(self.0) }
    }

    #[inline(always)]
    fn or(self, other: Register) -> Register {
        // SAFETY: a `Register` implies AVX2.
        Register(unsafe { _mm256_or_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn and(self, other: Register) -> Register {
        // SAFETY: a `Register` implies AVX2.
        Register(unsafe { _mm256_and_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn without(self, other: Register) -> Register {
        // SAFETY: a `Register` implies AVX2.
        Register(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }

    #[inline(always)]
    fn east(self) -> Register {
        // SAFETY: a `Register` implies AVX2.
        Register(unsafe { _mm256_slli_epi16::<1>(self.0) })
    }

    #[inline(always)]
    fn west(self) -> Register {
        // SAFETY: a `Register` implies AVX2.
        Register(unsafe { _mm256_srli_epi16::<1>(self.0) })
    }

    // Byte shifts stay within each half of a register, so the row that crosses over is fetched first.
    #[inline(always)]
    fn north(self) -> Register {
        // SAFETY: a `Register` implies AVX2.
        Register(unsafe { _mm256_alignr_epi8::<14>(self.0, _mm256_permute2x128_si256::<0x08>(self.0, self.0)) })
    }

    #[inline(always)]
    fn south(self) -> Register {
        // SAFETY: a `Register` implies AVX2.
        Register(unsafe { _mm256_alignr_epi8::<2>(_mm256_permute2x128_si256::<0x81>(self.0, self.0), self.0) })
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        // SAFETY: a `Register` implies AVX2.
        unsafe { _mm256_testz_si256(self.0, self.0) != 0 }
    }
}

#[derive(Clone, Copy)]
struct SlotRegister(__m256i);

impl Vector for SlotRegister {
    #[inline(always)]
    fn of(slots: Slots) -> SlotRegister {
        // SAFETY: both types are 256 plain bits.
        SlotRegister(unsafe { transmute::<Slots, __m256i>(slots) })
    }

    #[inline(always)]
    fn slots(self) -> Slots {
        // SAFETY: both types are 256 plain bits.
        unsafe { transmute::<__m256i, Slots>(self.0) }
    }

    #[inline(always)]
    fn or(self, other: SlotRegister) -> SlotRegister {
        // SAFETY: a `SlotRegister` implies AVX2.
        SlotRegister(unsafe { _mm256_or_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn and(self, other: SlotRegister) -> SlotRegister {
        // SAFETY: a `SlotRegister` implies AVX2.
        SlotRegister(unsafe { _mm256_and_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn without(self, other: SlotRegister) -> SlotRegister {
        // SAFETY: a `SlotRegister` implies AVX2.
        SlotRegister(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        // SAFETY: a `SlotRegister` implies AVX2.
        unsafe { _mm256_testz_si256(self.0, self.0) != 0 }
    }

    #[inline(always)]
    fn disjoint(self, other: SlotRegister) -> SlotRegister {
        // SAFETY: a `SlotRegister` implies AVX2.
        SlotRegister(unsafe { _mm256_cmpeq_epi16(self.and(other).0, _mm256_setzero_si256()) })
    }

    #[inline(always)]
    fn shifted_up<const BITS: i32>(self) -> SlotRegister {
        // SAFETY: a `SlotRegister` implies AVX2.
        SlotRegister(unsafe { _mm256_slli_epi16::<BITS>(self.0) })
    }

    #[inline(always)]
    fn shifted_down<const BITS: i32>(self) -> SlotRegister {
        // SAFETY: a `SlotRegister` implies AVX2.
        SlotRegister(unsafe { _mm256_srli_epi16::<BITS>(self.0) })
    }

    #[inline(always)]
    fn shuffled(self, sources: [u16; 8]) -> SlotRegister {
        // Slot i is the bytes 2i and 2i + 1.
        let mut bytes = Slots::default();
        for slot in 0..16 {
            bytes.0[slot] = sources[slot % 8] * 0x0202 + 0x0100;
        }
        // SAFETY: a `SlotRegister` implies AVX2.
        SlotRegister(unsafe { _mm256_shuffle_epi8(self.0, SlotRegister::of(bytes).0) })
    }

    #[inline(always)]
    fn halves(self) -> [SlotRegister; 2] {
        // SAFETY: a `SlotRegister` implies AVX2.
        unsafe {
            [
                SlotRegister(_mm256_permute4x64_epi64::<0x44>(self.0)),
                SlotRegister(_mm256_permute4x64_epi64::<0xee>(self.0)),
            ]
        }
    }

    #[inline(always)]
    fn first_empty(self) -> Option<usize> {
        // SAFETY: a `SlotRegister` implies AVX2.
        let empty_bytes = !unsafe { _mm256_movemask_epi8(self.0) };
        (empty_bytes != 0).then_some(empty_bytes.trailing_zeros() as usize / 2)
    }
}
