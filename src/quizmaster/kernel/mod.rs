//! The bitboard kernel: shortest paths within a 16×16 window of each plane.
//!
//! A window can lie. Its length is only an upper bound, exact up to `EXACT_UP_TO`, and no path in
//! the window is not *no path*. `Judge` draws the conclusions.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod board;
mod flood;
#[cfg(test)]
mod tests;
mod trace;
pub mod vector;

use board::Grid;
use flood::Flood;
pub use flood::Reach;
use trace::Tracer;
use vector::{Job, Slots};

use crate::maze::{PortIndex, PortSet, PortSpace};

/// A path that leaves the window takes this many steps to get out and back, so it is no shorter.
pub const EXACT_UP_TO: u32 = 2 * board::SIDE;

#[derive(Clone, Copy)]
pub enum Instructions {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
}

impl Instructions {
    pub fn fastest() -> Instructions {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = avx2::Avx2::detect() {
            return Instructions::Avx2(avx2);
        }
        Instructions::Portable
    }

    #[inline]
    pub fn run<J: Job>(self, job: J) -> J::Output {
        #[inline(never)]
        fn portably<J: Job>(job: J) -> J::Output {
            job.run::<Slots>()
        }
        match self {
            Instructions::Portable => portably(job),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(avx2) => avx2.run(job),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Instructions::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(_) => "AVX2",
        }
    }
}

pub struct Kernel {
    instructions: Instructions,
    flood: Flood,
    tracer: Tracer,
}

impl Kernel {
    pub fn new(space: PortSpace, instructions: Instructions) -> Kernel {
        Kernel {
            instructions,
            flood: Flood::new(space.nterm()),
            tracer: Tracer::new(space),
        }
    }

    pub fn reach(&mut self, maze: &PortSet, max_length: u32) -> Reach {
        match self.instructions {
            Instructions::Portable => self.flood.run::<Grid>(maze, max_length),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(avx2) => avx2.flood(&mut self.flood, maze, max_length),
        }
    }

    /// Appends the port of each step of the path that `reach` has just found. `preferred` is part of `maze`.
    pub fn trace(&mut self, length: u32, maze: &PortSet, preferred: &PortSet, steps: &mut Vec<PortIndex>) {
        self.tracer.trace(&self.flood, length, maze, preferred, steps);
    }
}
