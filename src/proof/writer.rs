//! Writing a proof. Nothing here is trusted: the checker takes only the bytes.

use std::io::{self, BufRead, BufReader, Read, Write};

use super::format::{self, CellSet, Checksum, Claim};
use crate::maze::{PortIndex, PortSpace};

/// A stretch of a proof's records. Stretches concatenate.
#[derive(Clone, Debug, Default)]
pub struct Records(Vec<u8>);

impl Records {
    /// Splits the top node on these ports, each with the mask of the symmetries that give its orbit.
    pub fn split(&mut self, ports: &[(PortIndex, u128)]) {
        self.record(format::SPLIT, ports.len());
        for &(port, symmetries) in ports {
            self.number(2 * u128::from(port) + u128::from(symmetries != 0));
            if symmetries != 0 {
                self.number(symmetries);
            }
        }
    }

    /// Settles the top node by an invariant. They are numbered from 0, in the order stated.
    pub fn leaf(&mut self, invariant: usize) {
        self.record(format::LEAF, invariant);
    }

    /// Settles the top node because finitely many states follow from the start, or lead to the goal.
    pub fn finite_leaf(&mut self) {
        self.record(format::FINITE_LEAF, 0);
    }

    pub fn defer(&mut self, stack: usize) {
        self.record(format::DEFER, stack);
    }

    pub fn switch(&mut self, stack: usize) {
        self.record(format::SWITCH, stack);
    }

    pub fn invariant(&mut self, set: &CellSet) {
        self.record(format::INVARIANT, set.backward.into());
        self.counts([set.threshold, set.modulus, set.forms.len()]);
        set.forms
            .as_flattened()
            .iter()
            .for_each(|&factor| self.number(zigzag(factor)));
        for cells in set.cells.chunks(8) {
            self.0.push(
                cells
                    .iter()
                    .rev()
                    .fold(0, |bits, cell| bits << 1 | u8::from(cell.is_some())),
            );
            for bound in cells.iter().flatten().flatten() {
                self.number(bound.map_or(0, |bound| zigzag(bound) + 1));
            }
        }
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    fn claim(&mut self, claim: &Claim) {
        self.counts([claim.nterm, claim.max_ports.map_or(0, |limit| limit.saturating_add(1))]);
        self.counts([claim.without_redundant_ports.into(), claim.symmetries.len()]);
        for symmetry in &claim.symmetries {
            self.counts([symmetry.reversed.into()]);
            self.counts(symmetry.ew.iter().chain(&symmetry.ns).map(|&index| index.into()));
        }
        self.number(claim.champion.as_ref().map_or(0, |champion| champion.1.into()));
        if let Some((maze, _)) = &claim.champion {
            let space = PortSpace::new(claim.nterm);
            self.counts([maze.ports().len()]);
            self.counts(maze.ports().iter().map(|&port| space.index(port) as usize));
        }
    }

    fn record(&mut self, kind: u128, argument: usize) {
        self.number(argument as u128 * format::KINDS + kind);
    }

    fn counts(&mut self, counts: impl IntoIterator<Item = usize>) {
        counts.into_iter().for_each(|count| self.number(count as u128));
    }

    fn number(&mut self, mut number: u128) {
        while number >= 0x80 {
            self.0.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.0.push(number as u8);
    }
}

fn zigzag(number: i64) -> u128 {
    2 * u128::from(number.unsigned_abs()) - u128::from(number < 0)
}

/// Writes a whole file around `records`, the bytes of any number of `Records`.
pub fn write(mut out: impl Write, claim: &Claim, records: impl Read) -> io::Result<()> {
    if claim
        .champion
        .as_ref()
        .is_some_and(|(maze, _)| maze.nterm() > claim.nterm)
    {
        return Err(io::Error::other(
            "the champion has more terminals than the claim's nterm",
        ));
    }
    let mut head = Records([format::SIGNATURE.as_bytes(), &[format::VERSION, b'\n']].concat());
    head.claim(claim);
    let mut end = Records::default();
    end.record(format::END, 0);
    let mut bytes = BufReader::with_capacity(1 << 16, head.as_bytes().chain(records).chain(end.as_bytes()));
    let mut checksum = Checksum::EMPTY;
    loop {
        let stretch = bytes.fill_buf()?;
        if stretch.is_empty() {
            return out.write_all(&checksum.0.to_le_bytes());
        }
        stretch.iter().for_each(|&byte| checksum.add(byte));
        out.write_all(stretch)?;
        let written = stretch.len();
        bytes.consume(written);
    }
}
