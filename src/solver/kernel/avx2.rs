//! The board as one AVX2 register. All `unsafe` of the program is here.
//!
//! `Register` is private, and only `flood` makes one, after `Avx2::detect` has seen the feature.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::board::{Board, Grid};
use super::flood::{Flood, Reach};
use crate::maze::PortSet;

/// Evidence that this processor has AVX2.
#[derive(Clone, Copy)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Avx2> {
        is_x86_feature_detected!("avx2").then_some(Avx2(()))
    }

    pub fn flood(self, flood: &mut Flood, maze: &PortSet, max_length: u32) -> Reach {
        #[target_feature(enable = "avx2")]
        fn with_avx2(flood: &mut Flood, maze: &PortSet, max_length: u32) -> Reach {
            flood.run::<Register>(maze, max_length)
        }
        // SAFETY: `self` exists only where AVX2 was detected.
        unsafe { with_avx2(flood, maze, max_length) }
    }
}

/// Row b is the 16-bit lane b.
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
