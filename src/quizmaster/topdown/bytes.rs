//! The numbers and frames of a proof, as they are written.

use std::io::{self, Write};

use crate::maze::{Maze, PortSpace};
use crate::proof::format::{Checksum, Header, Part};

/// Bytes of a proof. They concatenate.
#[derive(Clone, Debug, Default)]
pub struct Bytes(pub Vec<u8>);

impl Bytes {
    pub fn number(&mut self, mut number: u128) {
        while number >= 0x80 {
            self.0.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.0.push(number as u8);
    }

    pub fn counts(&mut self, counts: impl IntoIterator<Item = usize>) {
        counts.into_iter().for_each(|count| self.number(count as u128));
    }

    /// What both versions have of the header: all but the fans.
    pub fn header(&mut self, header: &Header) {
        self.counts([header.nterm, header.max_ports.map_or(0, |limit| limit + 1)]);
        self.counts([header.tree as usize, header.symmetries.len()]);
        for symmetry in &header.symmetries {
            self.counts([symmetry.reversed.into()]);
            self.counts(symmetry.ew.iter().chain(&symmetry.ns).map(|&index| index.into()));
        }
    }

    pub fn champion(&mut self, space: PortSpace, champion: &Option<(Maze, u64)>) {
        self.number(champion.as_ref().map_or(0, |champion| champion.1.into()));
        if let Some((maze, _)) = champion {
            self.counts([maze.ports().len()]);
            self.counts(maze.ports().iter().map(|&port| space.index(port) as usize));
        }
    }

    pub fn header_with_fans(header: &Header) -> Bytes {
        let mut bytes = Bytes::default();
        bytes.header(header);
        bytes.counts([header.fans.len()]);
        for fan in &header.fans {
            bytes.counts([fan.steepest, fan.threshold, fan.modulus]);
        }
        bytes
    }

    pub fn part(space: PortSpace, part: &Part) -> Bytes {
        let mut bytes = Bytes::default();
        bytes.counts([part.count, part.number]);
        bytes.champion(space, &part.champion);
        bytes.counts([part.segments]);
        bytes
    }
}

/// Writes the length, the content and its checksum.
pub struct Frame<'a> {
    out: &'a mut dyn Write,
    checksum: Checksum,
}

impl<'a> Frame<'a> {
    pub fn begin(out: &'a mut dyn Write, content: u64) -> io::Result<Frame<'a>> {
        out.write_all(&(content + Checksum::BYTES).to_le_bytes())?;
        let checksum = Checksum::EMPTY;
        Ok(Frame { out, checksum })
    }

    pub fn add(&mut self, bytes: &[u8]) -> io::Result<()> {
        bytes.iter().for_each(|&byte| self.checksum.add(byte));
        self.out.write_all(bytes)
    }

    pub fn end(self) -> io::Result<()> {
        self.out.write_all(&self.checksum.0.to_le_bytes())
    }
}
