//! Reading a proof. Every number has a limit before anything is allocated for it.

use std::io::{BufRead, Bytes};

use anyhow::{Context, Result, bail, ensure};

use super::format::{CellSet, Checksum, Claim, SIGNATURE, Symmetry, VERSION};
use crate::maze::{MAX_SEARCH_NTERM, PortIndex, PortSpace};

const MAX_CLASSES: usize = 256;
const MAX_FORMS: usize = 256;
const MAX_FACTOR: usize = 256;
const MAX_BOUND: usize = 1 << 20;
/// Cells and bounds of one invariant.
const MAX_ENTRIES: usize = 1 << 21;

pub struct Reader<R> {
    bytes: Bytes<R>,
    pub offset: u64,
    /// The last eight bytes read, and the checksum of all before them.
    last: u64,
    checksum: Checksum,
}

impl<R: BufRead> Reader<R> {
    pub fn open(input: R) -> Result<Self> {
        let mut reader = Reader {
            bytes: input.bytes(),
            offset: 0,
            last: 0,
            checksum: Checksum::EMPTY,
        };
        for expected in SIGNATURE.bytes() {
            let signed = reader.next()? == Some(expected);
            ensure!(
                signed,
                "not a proof: it does not begin with `{SIGNATURE}1` (`search --topdown --proof` writes one)"
            );
        }
        match [reader.byte()?, reader.byte()?] {
            [VERSION, b'\n'] => Ok(reader),
            [VERSION, b'\r'] => bail!("the file is damaged: it is binary, but its line ends were converted"),
            _ => bail!(
                "the format's version is not {}, the only one that this program reads",
                VERSION as char
            ),
        }
    }

    fn next(&mut self) -> Result<Option<u8>> {
        let Some(byte) = self.bytes.next().transpose()? else {
            return Ok(None);
        };
        if self.offset >= 8 {
            self.checksum.add(self.last as u8);
        }
        self.last = self.last >> 8 | u64::from(byte) << 56;
        self.offset += 1;
        Ok(Some(byte))
    }

    fn byte(&mut self) -> Result<u8> {
        self.next()?.context("the file ends too early")
    }

    /// Reads to the end. Returns how many bytes that took, and whether the last eight were the right checksum.
    pub fn finish(&mut self) -> Result<(u64, bool)> {
        let from = self.offset;
        while self.next()?.is_some() {}
        Ok((self.offset - from, self.last == self.checksum.0))
    }

    pub fn number(&mut self) -> Result<u128> {
        let mut number = 0;
        for shift in (0..128).step_by(7) {
            let byte = self.byte()?;
            let digit = u128::from(byte & 0x7f);
            ensure!(digit << shift >> shift == digit, "a number has more than 128 bits");
            number |= digit << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        bail!("a number has more than 128 bits")
    }

    pub fn at_most(&mut self, most: usize, what: &str) -> Result<usize> {
        let number = self.number()?;
        ensure!(number <= most as u128, "{what} is {number}, but can be at most {most}");
        Ok(number as usize)
    }

    pub fn claim(&mut self) -> Result<Claim> {
        let nterm = self.at_most(MAX_SEARCH_NTERM, "nterm")?;
        ensure!(nterm >= 2, "nterm is {nterm}, but must be at least 2");
        let space = PortSpace::new(nterm);
        let max_ports = self.at_most(usize::MAX, "the port limit")?.checked_sub(1);
        let without_redundant_ports = self.at_most(1, "a flag")? == 1;
        let mut symmetries = Vec::new();
        for _ in 0..self.at_most(128, "the number of symmetries")? {
            let reversed = self.at_most(1, "a flag")? == 1;
            let mut indices = || -> Result<_> {
                (0..nterm)
                    .map(|_| Ok(self.at_most(nterm - 1, "a terminal's index")? as u16))
                    .collect()
            };
            symmetries.push(Symmetry {
                ew: indices()?,
                ns: indices()?,
                reversed,
            });
        }
        let mut champion = None;
        if let length @ 1.. = self.at_most(u32::MAX as usize, "the champion's length")? {
            let count = self.at_most(space.size(), "the number of the champion's ports")?;
            let ports = (0..count).map(|_| Ok(self.at_most(space.size() - 1, "a port's index")? as PortIndex));
            champion = Some((space.maze(ports.collect::<Result<Vec<_>>>()?), length as u64));
        }
        Ok(Claim {
            nterm,
            max_ports,
            without_redundant_ports,
            symmetries,
            champion,
        })
    }

    pub fn invariant(&mut self, backward: bool, planes: usize) -> Result<CellSet> {
        let threshold = self.at_most(MAX_CLASSES, "a threshold")?;
        let modulus = self.at_most(MAX_CLASSES, "a modulus")?;
        ensure!(
            threshold > 0 && modulus > 0,
            "an invariant's threshold and modulus must be positive"
        );
        let signed = |code: usize| {
            if code.is_multiple_of(2) {
                code as i64 / 2
            } else {
                -(code as i64 + 1) / 2
            }
        };
        let mut forms = Vec::new();
        for _ in 0..self.at_most(MAX_FORMS, "the number of forms")? {
            let mut factor = || self.at_most(2 * MAX_FACTOR, "a coefficient's code").map(signed);
            forms.push([factor()?, factor()?]);
        }
        let count = planes * (threshold + modulus).pow(2);
        ensure!(
            count <= MAX_ENTRIES / (forms.len() + 1),
            "an invariant has more than {MAX_ENTRIES} entries"
        );
        let (mut cells, mut present) = (Vec::with_capacity(count), 0);
        for cell in 0..count {
            present = if cell % 8 == 0 { self.byte()? } else { present >> 1 };
            let bound = |_| {
                Ok(self
                    .at_most(2 * MAX_BOUND + 1, "a bound's code")?
                    .checked_sub(1)
                    .map(signed))
            };
            cells.push(
                (present & 1 == 1)
                    .then(|| forms.iter().map(bound).collect::<Result<_>>())
                    .transpose()?,
            );
        }
        Ok(CellSet {
            backward,
            threshold,
            modulus,
            forms,
            cells,
        })
    }
}
