//! The cells of a fan, and which of them are neighbours. `docs/proofs.md` shows that a window holds them all.

use rustc_hash::FxHashMap;

use crate::maze::Side;
use crate::proof::format::Fan;

/// Cell 0 is the origin.
pub struct FanCells {
    /// For each cell, whether a is zero in it and whether b is.
    zero: Vec<[bool; 2]>,
    /// Where the neighbours of each cell and side begin, and one entry more.
    first: Vec<u32>,
    neighbours: Vec<u32>,
}

/// Every cell and every step between two cells occurs in a square of this side.
pub const fn window(fan: Fan) -> usize {
    let steepest = if fan.steepest == 0 { 1 } else { fan.steepest };
    2 * steepest * (fan.threshold + steepest + fan.modulus)
}

impl FanCells {
    pub fn new(fan: Fan) -> FanCells {
        let (steepest, threshold, modulus) = (fan.steepest as i32, fan.threshold as i32, fan.modulus as i32);
        let coprime = |&(p, q): &(i32, i32)| (2..=p).all(|divisor| p % divisor != 0 || q % divisor != 0);
        let pairs = (1..=steepest).flat_map(|p| (1..=steepest).map(move |q| (p, q)));
        let forms: Vec<_> = pairs.filter(coprime).chain([(1, 0), (0, 1)]).collect();
        let key = |a: i32, b: i32| {
            let digits = forms
                .iter()
                .map(|(p, q)| (p * a - q * b).clamp(-threshold, threshold) + threshold);
            let residues = (a % modulus * modulus + b % modulus) as u128;
            digits.fold(residues, |key, digit| key * (2 * threshold + 1) as u128 + digit as u128)
        };
        let side = window(fan) + 1;
        let (mut numbers, mut zero) = (FxHashMap::default(), Vec::new());
        let number = |point: usize| {
            let (a, b) = ((point % side) as i32, (point / side) as i32);
            *numbers.entry(key(a, b)).or_insert_with(|| {
                zero.push([a == 0, b == 0]);
                zero.len() as u32 - 1
            })
        };
        let grid: Vec<u32> = (0..side * side).map(number).collect();
        let mut steps = Vec::new();
        for point in (0..side * (side - 1)).filter(|point| point % side < side - 1) {
            for (way, next) in [(Side::E, point + 1), (Side::N, point + side)] {
                steps.push((4 * grid[point] + way as u32, grid[next]));
                steps.push((4 * grid[next] + way.facing() as u32, grid[point]));
            }
        }
        steps.sort_unstable();
        steps.dedup();
        let first = (0..=4 * zero.len() as u32).map(|place| steps.partition_point(|step| step.0 < place) as u32);
        FanCells {
            first: first.collect(),
            neighbours: steps.iter().map(|step| step.1).collect(),
            zero,
        }
    }

    pub fn count(&self) -> usize {
        self.zero.len()
    }

    /// Whether a is zero in the cell, and whether b is.
    pub fn zero(&self, cell: u32) -> [bool; 2] {
        self.zero[cell as usize]
    }

    /// The cells into which a step toward this side can lead.
    pub fn neighbours(&self, cell: u32, side: Side) -> &[u32] {
        let place = 4 * cell as usize + side as usize;
        &self.neighbours[self.first[place] as usize..self.first[place + 1] as usize]
    }
}
