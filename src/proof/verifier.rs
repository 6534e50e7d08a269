//! From files to a claim, in either version.

use std::io::{BufRead, Read};

use anyhow::{Context, Result, bail, ensure};

use super::format::{Claim, SIGNATURE, Tree};
use super::parts::Parts;
use super::ports::PortTree;
use super::reader::Reader;
use super::space::Space;

/// The signature, the version's digit and a line feed.
pub const FIRST_LINE_BYTES: u64 = SIGNATURE.len() as u64 + 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Version {
    One,
    Two,
}

/// Takes the files of one proof, in any order.
#[derive(Default)]
pub enum Verifier {
    #[default]
    Empty,
    Whole(Claim),
    InParts(Box<Parts>),
}

/// Returns the claim if the input proves it. It may hold several parts, one after another.
pub fn verify(input: impl BufRead) -> Result<Claim> {
    Verifier::default().add(input)?.finish()
}

impl Verifier {
    pub fn add(mut self, mut input: impl BufRead) -> Result<Verifier> {
        let mut offset = 0;
        loop {
            let (version, line) = match first_line(&mut input) {
                Err(_) if offset > 0 => bail!("the file is damaged: it goes on after the proof's end"),
                first => first?,
            };
            offset += FIRST_LINE_BYTES;
            self = match (self, version) {
                (Verifier::Empty, Version::One) => return version_1(line.as_slice().chain(input)).map(Verifier::Whole),
                (Verifier::Empty, Version::Two) => Verifier::InParts(Box::new(Parts::first(&mut input, &mut offset)?)),
                (Verifier::InParts(mut parts), Version::Two) => {
                    parts.add(&mut input, &mut offset)?;
                    Verifier::InParts(parts)
                }
                _ => bail!("a proof of version 1 has no parts: verify it alone"),
            };
            if input.fill_buf()?.is_empty() {
                return Ok(self);
            }
        }
    }

    pub fn finish(self) -> Result<Claim> {
        match self {
            Verifier::Empty => bail!("no proof was given"),
            Verifier::Whole(claim) => Ok(claim),
            Verifier::InParts(parts) => parts.finish(),
        }
    }
}

pub fn first_line(input: &mut impl BufRead) -> Result<(Version, Vec<u8>)> {
    let mut line = Vec::new();
    input.take(FIRST_LINE_BYTES).read_to_end(&mut line)?;
    let rest = line.strip_prefix(SIGNATURE.as_bytes()).with_context(|| {
        let signature = SIGNATURE.trim_end();
        format!("not a proof: it does not begin with `{signature}` (`search --topdown --proof` writes one)")
    })?;
    let version = match rest {
        b"1\n" => Version::One,
        b"2\n" => Version::Two,
        [] | [_] => bail!("the file ends too early"),
        [_, b'\r'] => bail!("the file is damaged: it is binary, but its line ends were converted"),
        _ => bail!("the format's version is not 1 or 2, the only ones that this program reads"),
    };
    Ok((version, line))
}

/// One tree of ports, and one checksum, which covers the first line too.
fn version_1(input: impl BufRead) -> Result<Claim> {
    Reader::new(input, 0).check_all(|reader| {
        for _ in 0..FIRST_LINE_BYTES {
            reader.byte()?;
        }
        let space = Space::new(reader.header()?)?;
        ensure!(space.header.tree != Tree::Links, "version 1 has no tree of links");
        let champion = reader.champion(space.ports)?;
        PortTree::new(&space, space.bound(&champion)?, PortTree::root(&space)).check_version_1(reader)?;
        Ok(Claim {
            nterm: space.nterm(),
            max_ports: space.header.max_ports,
            champion,
        })
    })
}
