//! Writing a part of a proof. Nothing here is trusted: the checker takes only the bytes.

use std::io::{self, BufRead, Read, Write};
use std::ops::Range;

use super::segments::{PRELUDE, Segments};
use super::{links, port_limit};
use crate::maze::{Maze, PortSpace};
use crate::proof::format::{Checksum, Header, Part, SIGNATURE, Tree, link_record, port_record};
use crate::quizmaster::{Champion, Division, Search, symmetry};
use crate::solver::deciders;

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

pub fn header(search: &Search) -> Header {
    let max_ports = port_limit(&search.scope);
    let (tree, fans) = match (search.division, max_ports) {
        (Division::LinkLanes, _) => (Tree::Links, links::FANS.into()),
        (_, Some(_)) => (Tree::Ports, deciders::fans()),
        (_, None) => (Tree::PortsWithoutRedundant, deciders::fans()),
    };
    Header {
        nterm: search.scope.nterm,
        max_ports,
        tree,
        symmetries: symmetry::listed(search.scope.nterm as u16),
        fans,
    }
}

fn part(search: &Search, best: Option<&Champion>, segments: usize) -> Part {
    let length = |best: &Champion| u64::try_from(&best.length).expect("top-down search counts in 64 bits");
    Part {
        number: search.shard.index as usize + 1,
        count: search.shard.count as usize,
        champion: best.map(|best| (best.maze.clone(), length(best))),
        segments,
    }
}

/// Writes what a search has proved that closed all its lanes without holdouts. It fails once it is `cancelled`.
pub fn write_part(
    out: &mut dyn Write,
    search: &Search,
    best: Option<&Champion>,
    segments: &Segments,
    cancelled: &dyn Fn() -> bool,
) -> io::Result<()> {
    let header = header(search);
    let end = match header.tree {
        Tree::Links => link_record::END,
        _ => port_record::END as u8,
    };
    let mut records = Vec::new();
    let mut frame = |out: &mut dyn Write, opening: Bytes, pieces: &[Range<u64>], closing: &[u8]| {
        let stored: u64 = pieces.iter().map(|piece| piece.end - piece.start).sum();
        let mut frame = Frame::begin(out, (opening.0.len() + closing.len()) as u64 + stored)?;
        frame.add(&opening.0)?;
        for piece in pieces {
            if cancelled() {
                return Err(io::Error::other("it was stopped"));
            }
            records.clear();
            segments.read(piece.clone())?.read_to_end(&mut records)?;
            frame.add(&records)?;
        }
        frame.add(closing)?;
        frame.end()
    };
    let index = segments.index()?;
    let [(PRELUDE, prelude), lanes @ ..] = &index[..] else {
        return Err(io::Error::other("its segments lack the prelude"));
    };
    writeln!(out, "{SIGNATURE}2")?;
    frame(out, Bytes::header_with_fans(&header), prelude, &[end])?;
    let part = part(search, best, lanes.len());
    frame(out, Bytes::part(search.scope.space(), &part), &[], &[])?;
    for (lane, pieces) in lanes {
        let mut number = Bytes::default();
        number.number((*lane).into());
        frame(out, number, pieces, &[end])?;
    }
    Ok(())
}

/// Whether the file begins as `write_part` would begin it.
pub fn is_part_of(file: impl BufRead, search: &Search, best: Option<&Champion>) -> bool {
    crate::proof::read_head(file).is_ok_and(|(its_header, its_part)| {
        Bytes::header_with_fans(&its_header).0 == Bytes::header_with_fans(&header(search)).0
            && its_part == part(search, best, its_part.segments)
    })
}
