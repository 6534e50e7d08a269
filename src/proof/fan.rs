//! Finitely many cells for the points of the quarter plane, and which of them are neighbours.

use rustc_hash::FxHashMap;

use super::format::Fan;
use crate::maze::Side;

#[derive(Clone, Default)]
pub struct Cell {
    pub a_is_zero: bool,
    pub b_is_zero: bool,
    /// For each side, the cells into which a step that way can lead.
    neighbours: [Vec<usize>; 4],
}

/// The first cell holds the origin alone.
pub struct Cells(pub Vec<Cell>);

pub const ORIGIN: usize = 0;

impl Cell {
    pub fn neighbours(&self, side: Side) -> &[usize] {
        &self.neighbours[side as usize]
    }
}

impl Fan {
    /// Lemma 4: every cell, and every step east or north between two, occurs at a point with both coordinates below this.
    pub fn window(self) -> usize {
        let steepest = self.steepest.max(1);
        2 * steepest * (self.threshold + steepest + self.modulus)
    }
}

impl Cells {
    pub fn of_fan(fan: Fan) -> Cells {
        let (steepest, threshold, modulus) = (fan.steepest as i64, fan.threshold as i64, fan.modulus as i64);
        let mut forms = vec![(1, 0), (0, -1)];
        for p in 1..=steepest {
            for q in 1..=steepest {
                if (2..=p).all(|divisor| p % divisor != 0 || q % divisor != 0) {
                    forms.push((p, q));
                }
            }
        }
        let mut cells = Cells(Vec::new());
        let mut numbers: FxHashMap<Vec<i64>, usize> = FxHashMap::default();
        let mut cell_at = |a: i64, b: i64| {
            let mut values = vec![a % modulus, b % modulus];
            values.extend(forms.iter().map(|(p, q)| (p * a - q * b).clamp(-threshold, threshold)));
            *numbers.entry(values).or_insert_with(|| cells.add(a == 0, b == 0))
        };
        let window = fan.window();
        let column = |a| (0..=window).map(|b| cell_at(a as i64, b as i64)).collect();
        let grid: Vec<Vec<usize>> = (0..=window).map(column).collect();
        for a in 0..window {
            for b in 0..window {
                cells.join(grid[a][b], Side::E, grid[a + 1][b]);
                cells.join(grid[a][b], Side::N, grid[a][b + 1]);
            }
        }
        cells
    }

    /// A cell for each point with both coordinates below `side`: (a,b) is cell `side·b + a`. No step leads beyond.
    pub fn of_square(side: usize) -> Cells {
        let mut cells = Cells(Vec::new());
        for b in 0..side {
            for a in 0..side {
                let cell = cells.add(a == 0, b == 0);
                if a > 0 {
                    cells.join(cell - 1, Side::E, cell);
                }
                if b > 0 {
                    cells.join(cell - side, Side::N, cell);
                }
            }
        }
        cells
    }

    fn add(&mut self, a_is_zero: bool, b_is_zero: bool) -> usize {
        self.0.push(Cell {
            a_is_zero,
            b_is_zero,
            neighbours: Default::default(),
        });
        self.0.len() - 1
    }

    fn join(&mut self, from: usize, side: Side, to: usize) {
        if !self.0[from].neighbours(side).contains(&to) {
            self.0[from].neighbours[side as usize].push(to);
            self.0[to].neighbours[side.facing() as usize].push(from);
        }
    }
}
