//! Writing a part of a proof. Nothing here is trusted: the checker takes only the bytes.

use std::io::{self, BufRead, Read, Write};
use std::ops::Range;

use anyhow::ensure;

use super::bytes::{Bytes, Frame};
use super::links;
use super::segments::{PRELUDE, Segments};
use crate::proof::format::{Header, Part, SIGNATURE, Tree, link_record, port_record};
use crate::quizmaster::division::Division;
use crate::quizmaster::findings::Champion;
use crate::quizmaster::search::SearchSpec;
use crate::quizmaster::symmetry;
use crate::solver::deciders;

pub fn header(search: &SearchSpec) -> Header {
    let max_ports = search.scope.port_limit();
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

fn part(search: &SearchSpec, best: Option<&Champion>, segments: usize) -> Part {
    let length = |best: &Champion| {
        best.length
            .exact()
            .and_then(|length| u64::try_from(length).ok())
            .expect("top-down search counts in 64 bits")
    };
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
    search: &SearchSpec,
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

/// Fails unless the file is what `write_part` made of this search, with nothing lost. It gives up once `cancelled`.
pub fn check_written(
    file: impl BufRead,
    search: &SearchSpec,
    best: Option<&Champion>,
    cancelled: &dyn Fn() -> bool,
) -> anyhow::Result<()> {
    let (its_header, its_part) = crate::proof::check_intact(file, cancelled)?;
    ensure!(
        Bytes::header_with_fans(&its_header).0 == Bytes::header_with_fans(&header(search)).0
            && its_part == part(search, best, its_part.segments),
        "it belongs to another search"
    );
    Ok(())
}
