//! The records of a tree of ports.

use crate::maze::PortIndex;
use crate::proof::format::{CellSet, port_record as record};
use crate::quizmaster::topdown::bytes::Bytes;

#[derive(Default)]
pub struct Records(pub Bytes);

impl Records {
    /// Splits the top node on these ports, each with the mask of the symmetries that give its orbit.
    pub fn split(&mut self, ports: &[(PortIndex, u128)]) {
        self.open(record::SPLIT, ports.len());
        for &(port, symmetries) in ports {
            self.0.number(2 * u128::from(port) + u128::from(symmetries != 0));
            if symmetries != 0 {
                self.0.number(symmetries);
            }
        }
    }

    pub fn fan_leaf(&mut self) {
        self.open(record::LEAF, 0);
    }

    pub fn finite_leaf(&mut self) {
        self.open(record::FINITE_LEAF, 0);
    }

    pub fn invariant_leaf(&mut self, set: &CellSet) {
        self.open(record::INVARIANT, set.direction as usize);
        self.0.counts([set.threshold, set.modulus, set.forms.len()]);
        for &factor in set.forms.as_flattened() {
            self.0.number(zigzag(factor));
        }
        for cells in set.cells.chunks(8) {
            let present = cells
                .iter()
                .rev()
                .fold(0, |bits, cell| bits << 1 | u8::from(cell.is_some()));
            self.0.0.push(present);
            for bound in cells.iter().flatten().flatten() {
                self.0.number(bound.map_or(0, |bound| zigzag(bound) + 1));
            }
        }
    }

    pub fn defer(&mut self, stack: usize) {
        self.open(record::DEFER, stack);
    }

    pub fn switch(&mut self, stack: usize) {
        self.open(record::SWITCH, stack);
    }

    pub fn lane(&mut self) {
        self.open(record::LANE, 0);
    }

    pub fn open(&mut self, kind: u128, argument: usize) {
        self.0.number(argument as u128 * record::KINDS + kind);
    }
}

fn zigzag(number: i64) -> u128 {
    2 * u128::from(number.unsigned_abs()) - u128::from(number < 0)
}
