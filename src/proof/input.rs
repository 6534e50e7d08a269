//! Cutting a file into first lines and frames. No argument is checked here.

use std::io::{BufRead, Read, Take};

use anyhow::{Context, Result, bail, ensure};

use super::format::{Header, Part, SIGNATURE};
use super::reader::Reader;
use crate::maze::PortSpace;

/// A longer segment is checked as it is read, and a longer prelude is refused.
pub const MAX_BYTES_IN_MEMORY: u64 = 16 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Version {
    One,
    Two,
}

pub struct Input<R> {
    pub bytes: R,
    /// The place in the file.
    pub offset: u64,
}

/// Its content, and the checksum of that.
pub struct Frame {
    start: u64,
    pub bytes: Vec<u8>,
}

impl Frame {
    pub fn reader(&self) -> Reader<&[u8]> {
        Reader::new(&self.bytes, self.start)
    }
}

impl<R: BufRead> Input<R> {
    pub fn is_at_end(&mut self) -> Result<bool> {
        Ok(self.bytes.fill_buf()?.is_empty())
    }

    /// The signature, the version's digit and a line feed.
    pub fn first_line(&mut self) -> Result<Version> {
        let line = self.up_to(SIGNATURE.len() as u64 + 2)?;
        let rest = line.strip_prefix(SIGNATURE.as_bytes()).with_context(|| {
            let signature = SIGNATURE.trim_end();
            format!("not a proof: it does not begin with `{signature}` (`search --topdown --proof` writes one)")
        })?;
        match rest {
            b"1\n" => Ok(Version::One),
            b"2\n" => Ok(Version::Two),
            [] | [_] => bail!("the file ends too early"),
            [_, b'\r'] => bail!("the file is damaged: it is binary, but its line ends were converted"),
            _ => bail!("the format's version is not 1 or 2, the only ones that this program reads"),
        }
    }

    /// The two frames before the segments: the prelude, which begins with the header, and the part.
    pub fn head(&mut self) -> Result<(Header, Frame, Part)> {
        let mut frame = || match self.frame_length()? {
            length @ ..=MAX_BYTES_IN_MEMORY => self.frame(length),
            _ => bail!("the file is damaged, or its head passes the checker's limit of {MAX_BYTES_IN_MEMORY} bytes"),
        };
        let (prelude, part) = (frame()?, frame()?);
        let header = prelude.reader().check_start(Reader::header_with_fans)?;
        let space = PortSpace::new(header.nterm);
        Ok((header, prelude, part.reader().check_all(|reader| reader.part(space))?))
    }

    pub fn frame_length(&mut self) -> Result<u64> {
        let bytes = self.frame(size_of::<u64>() as u64)?.bytes;
        Ok(u64::from_le_bytes(bytes[..].try_into()?))
    }

    pub fn frame(&mut self, length: u64) -> Result<Frame> {
        let (start, bytes, end) = (self.offset, self.up_to(length)?, self.offset);
        ensure!(
            bytes.len() as u64 == length,
            "the file is cut short or damaged: at byte {end}: the file ends too early"
        );
        Ok(Frame { start, bytes })
    }

    /// Checks a frame as it is read, without holding it in memory.
    pub fn stream<T>(&mut self, length: u64, check: impl FnOnce(Reader<&mut Take<&mut R>>) -> Result<T>) -> Result<T> {
        let mut frame = (&mut self.bytes).take(length);
        let found = check(Reader::new(&mut frame, self.offset))?;
        ensure!(
            frame.limit() == 0,
            "the file is cut short or damaged: a frame ends too early"
        );
        self.offset += length;
        Ok(found)
    }

    fn up_to(&mut self, length: u64) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.offset += (&mut self.bytes).take(length).read_to_end(&mut bytes)? as u64;
        Ok(bytes)
    }
}

/// What a file of one part says of itself, if all its frames are there with their checksums.
pub fn check_intact(bytes: impl BufRead, cancelled: &dyn Fn() -> bool) -> Result<(Header, Part)> {
    let mut input = Input { bytes, offset: 0 };
    ensure!(input.first_line()? == Version::Two, "it has no parts");
    let (header, _, part) = input.head()?;
    for _ in 0..part.segments {
        ensure!(!cancelled(), "it was stopped");
        let length = input.frame_length()?;
        input.stream(length, |mut reader| reader.check_start(|_| Ok(())))?;
    }
    ensure!(input.is_at_end()?, "it goes on after the proof's end");
    Ok((header, part))
}
