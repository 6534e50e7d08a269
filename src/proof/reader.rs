//! Reading a stretch of a proof that ends with its checksum. Every number has a limit before anything is allocated.

use std::cmp::Ordering;
use std::io::{BufRead, Bytes};

use anyhow::{Context, Result, bail, ensure};

use super::format::{CellSet, Checksum, Direction, Fan, Header, Part, Symmetry, Tree};
use crate::maze::{MAX_SEARCH_NTERM, Maze, PortIndex, PortSpace};

const MAX_SYMMETRIES: usize = 128;
const MAX_FANS: usize = 32;
const MAX_FAN_WINDOW: usize = 256;
const MAX_CLASSES: usize = 256;
const MAX_FORMS: usize = 256;
const MAX_FACTOR: usize = 256;
const MAX_BOUND: usize = 1 << 20;
/// Cells and bounds of one invariant.
const MAX_ENTRIES: usize = 1 << 21;
pub const MAX_LENGTH: usize = u32::MAX as usize;

const DAMAGED: &str = "the file is cut short or damaged: its checksum is wrong";

pub struct Reader<R> {
    bytes: Bytes<R>,
    /// Where in the file the stretch begins.
    start: u64,
    /// The bytes read, and those of them that a check took.
    count: u64,
    checked: u64,
    /// The last eight bytes read, and the checksum of all before them.
    last: u64,
    checksum: Checksum,
}

impl<R: BufRead> Reader<R> {
    pub fn new(input: R, start: u64) -> Self {
        Reader {
            bytes: input.bytes(),
            start,
            count: 0,
            checked: 0,
            last: 0,
            checksum: Checksum::EMPTY,
        }
    }

    /// Runs `check` on the start of the stretch. If it fails, the checksum tells damage from a flaw.
    pub fn check_start<T>(&mut self, check: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let verdict = check(self).with_context(|| format!("at byte {}", self.start + self.count));
        self.checked = self.count;
        while self.next()?.is_some() {}
        let intact = self.last == self.checksum.0;
        match verdict {
            Ok(found) if intact => Ok(found),
            Ok(_) => bail!(DAMAGED),
            Err(flaw) if intact => Err(flaw.context("the proof is invalid")),
            Err(flaw) => Err(flaw.context(DAMAGED)),
        }
    }

    /// Likewise, but `check` must take all but the checksum.
    pub fn check_all<T>(mut self, check: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let mut passed = false;
        let verdict = self.check_start(|reader| check(reader).inspect(|_| passed = true));
        match (self.count - self.checked).cmp(&Checksum::BYTES) {
            Ordering::Greater if passed => bail!("the file is damaged: it goes on after the proof's end"),
            Ordering::Less if passed => bail!(DAMAGED),
            _ => verdict,
        }
    }

    fn next(&mut self) -> Result<Option<u8>> {
        let Some(byte) = self.bytes.next().transpose()? else {
            return Ok(None);
        };
        if self.count >= Checksum::BYTES {
            self.checksum.add(self.last as u8);
        }
        self.last = self.last >> 8 | u64::from(byte) << 56;
        self.count += 1;
        Ok(Some(byte))
    }

    pub fn byte(&mut self) -> Result<u8> {
        self.next()?.context("the file ends too early")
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

    /// What both versions have of the header: all but the fans.
    pub fn header(&mut self) -> Result<Header> {
        let nterm = self.at_most(MAX_SEARCH_NTERM, "nterm")?;
        ensure!(nterm >= 2, "nterm is {nterm}, but must be at least 2");
        let max_ports = self.at_most(usize::MAX, "the port limit")?.checked_sub(1);
        let trees = [Tree::Ports, Tree::PortsWithoutRedundant, Tree::Links];
        let tree = trees[self.at_most(trees.len() - 1, "the kind of tree")?];
        let mut symmetries = Vec::new();
        for _ in 0..self.at_most(MAX_SYMMETRIES, "the number of symmetries")? {
            symmetries.push(Symmetry {
                reversed: self.at_most(1, "a flag")? == 1,
                ew: self.indices(nterm)?,
                ns: self.indices(nterm)?,
            });
        }
        Ok(Header {
            nterm,
            max_ports,
            tree,
            symmetries,
            fans: Vec::new(),
        })
    }

    fn indices(&mut self, nterm: usize) -> Result<Vec<u16>> {
        let index = |_| Ok(self.at_most(nterm - 1, "a terminal's index")? as u16);
        (0..nterm).map(index).collect()
    }

    pub fn header_with_fans(&mut self) -> Result<Header> {
        let mut header = self.header()?;
        for _ in 0..self.at_most(MAX_FANS, "the number of fans")? {
            let fan = Fan {
                steepest: self.at_most(MAX_FAN_WINDOW, "a fan's steepness")?,
                threshold: self.at_most(MAX_FAN_WINDOW, "a threshold")?,
                modulus: self.at_most(MAX_FAN_WINDOW, "a modulus")?,
            };
            ensure!(
                fan.threshold > 0 && fan.modulus > 0,
                "a fan's threshold and modulus must be positive"
            );
            ensure!(
                fan.window() <= MAX_FAN_WINDOW,
                "a fan's window passes the checker's limit of {MAX_FAN_WINDOW}"
            );
            header.fans.push(fan);
        }
        Ok(header)
    }

    pub fn champion(&mut self, space: PortSpace) -> Result<Option<(Maze, u64)>> {
        let length = self.at_most(MAX_LENGTH, "the champion's length")?;
        if length == 0 {
            return Ok(None);
        }
        let mut ports = Vec::new();
        for _ in 0..self.at_most(space.size(), "the number of the champion's ports")? {
            ports.push(self.at_most(space.size() - 1, "a port's index")? as PortIndex);
        }
        Ok(Some((space.maze(ports), length as u64)))
    }

    pub fn part(&mut self, space: PortSpace) -> Result<Part> {
        let count = self.at_most(u16::MAX.into(), "the number of parts")?;
        Ok(Part {
            count,
            number: self.at_most(count, "the part's number")?,
            champion: self.champion(space)?,
            segments: self.at_most(usize::MAX, "the number of segments")?,
        })
    }

    pub fn invariant(&mut self, direction: Direction, planes: usize) -> Result<CellSet> {
        let threshold = self.at_most(MAX_CLASSES, "a threshold")?;
        let modulus = self.at_most(MAX_CLASSES, "a modulus")?;
        ensure!(
            threshold > 0 && modulus > 0,
            "an invariant's threshold and modulus must be positive"
        );
        let mut forms = Vec::new();
        for _ in 0..self.at_most(MAX_FORMS, "the number of forms")? {
            let alpha = self.at_most(2 * MAX_FACTOR, "a coefficient's code")?;
            let beta = self.at_most(2 * MAX_FACTOR, "a coefficient's code")?;
            forms.push([signed(alpha), signed(beta)]);
        }
        let count = planes * (threshold + modulus).pow(2);
        ensure!(
            count <= MAX_ENTRIES / (forms.len() + 1),
            "an invariant has more than {MAX_ENTRIES} entries"
        );
        let mut cells = Vec::with_capacity(count);
        let mut present = 0;
        for cell in 0..count {
            if cell % 8 == 0 {
                present = self.byte()?;
            }
            if present >> (cell % 8) & 1 == 1 {
                cells.push(Some(self.bounds(forms.len())?));
            } else {
                cells.push(None);
            }
        }
        Ok(CellSet {
            direction,
            threshold,
            modulus,
            forms,
            cells,
        })
    }

    fn bounds(&mut self, count: usize) -> Result<Vec<Option<i64>>> {
        let mut bounds = Vec::with_capacity(count);
        for _ in 0..count {
            let code = self.at_most(2 * MAX_BOUND + 1, "a bound's code")?;
            bounds.push(code.checked_sub(1).map(signed));
        }
        Ok(bounds)
    }
}

fn signed(code: usize) -> i64 {
    if code.is_multiple_of(2) {
        code as i64 / 2
    } else {
        -(code as i64 + 1) / 2
    }
}
