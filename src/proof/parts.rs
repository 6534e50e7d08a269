//! Version 2: a prelude divides the root into lanes, and each lane has a segment of its own, in one of the parts.
//!
//! Each part is checked against its own champion. What is true of a bound is true of any larger one, so together they
//! prove the longest.

use std::io::{BufRead, Read};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, mpsc};
use std::thread;

use anyhow::{Context, Error, Result, bail, ensure};

use super::format::{Claim, Header, Part, Tree};
use super::links::{LinkNode, LinkTree};
use super::ports::{PortNode, PortTree};
use super::reader::Reader;
use super::space::Space;
use super::verifier::{FIRST_LINE_BYTES, Version, first_line};
use crate::maze::{Maze, PortSpace};

/// A longer segment is checked as it is read, and a longer prelude is refused.
const MAX_BYTES_IN_MEMORY: u64 = 16 << 20;
const LANES_NAMED: usize = 10;

enum Lanes {
    Ports(Vec<PortNode>),
    Links(Vec<LinkNode>),
}

/// A length, then so many bytes, of which the last are their checksum.
struct Frame {
    start: u64,
    bytes: Vec<u8>,
}

pub struct Parts {
    space: Space,
    /// All parts must have the same.
    prelude: Vec<u8>,
    lanes: Lanes,
    /// For each lane, whether a segment has been given. If that fails its check, so does the whole proof.
    given: Vec<AtomicBool>,
    parts: Vec<Part>,
}

impl Parts {
    /// Checks the first part, from after its first line. `offset` follows the place in the file.
    pub fn first(input: &mut impl BufRead, offset: &mut u64) -> Result<Parts> {
        let (header, prelude, part) = head(input, offset)?;
        let space = Space::new(header).context("the proof is invalid")?;
        let bound = space.bound(&part.champion).context("the proof is invalid")?;
        let lanes = prelude.reader().check_all(|reader| {
            header_with_fans(reader)?;
            Ok(match space.header.tree {
                Tree::Links => Lanes::Links(LinkTree::new(&space, bound, LinkTree::root(&space)?).check(reader)?),
                _ => Lanes::Ports(PortTree::new(&space, bound, PortTree::root(&space)).check(reader)?),
            })
        })?;
        let count = match &lanes {
            Lanes::Ports(nodes) => nodes.len(),
            Lanes::Links(nodes) => nodes.len(),
        };
        let mut parts = Parts {
            space,
            prelude: prelude.bytes,
            lanes,
            given: (0..count).map(|_| AtomicBool::new(false)).collect(),
            parts: Vec::new(),
        };
        parts.check_part(part, input, offset)?;
        Ok(parts)
    }

    pub fn add(&mut self, input: &mut impl BufRead, offset: &mut u64) -> Result<()> {
        let (_, prelude, part) = head(input, offset)?;
        ensure!(
            prelude.bytes == self.prelude,
            "it is a part of another search: its prelude is not that of the parts before it"
        );
        let is_twin = |other: &Part| (other.number, other.count) == (part.number, part.count);
        ensure!(
            !self.parts.iter().any(is_twin),
            "part {}/{} is given twice",
            part.number,
            part.count
        );
        self.check_part(part, input, offset)
    }

    pub fn finish(self) -> Result<Claim> {
        let is_missing = |&lane: &usize| !self.given[lane].load(Ordering::Relaxed);
        let missing: Vec<usize> = (0..self.given.len()).filter(is_missing).collect();
        ensure!(
            missing.is_empty(),
            "all that was given holds, but {} of {} lanes are missing: {}{}",
            missing.len(),
            self.given.len(),
            first_few(missing.iter().map(usize::to_string).collect()),
            self.missing_parts()
        );
        let champions = self.parts.into_iter().filter_map(|part| part.champion);
        Ok(Claim {
            nterm: self.space.nterm(),
            max_ports: self.space.header.max_ports,
            champion: champions.max_by_key(|(maze, length): &(Maze, u64)| (*length, maze.clone())),
        })
    }

    fn missing_parts(&self) -> String {
        let count = self.parts[0].count;
        let absent = (1..=count).filter(|&number| self.parts.iter().all(|part| part.number != number));
        let names: Vec<String> = absent.map(|number| format!("{number}/{count}")).collect();
        if names.is_empty() || self.parts.iter().any(|part| part.count != count) {
            return String::new();
        }
        format!("; they are in the part of shard {}", first_few(names))
    }

    /// This thread reads, and one more for each core checks.
    fn check_part(&mut self, part: Part, input: &mut impl BufRead, offset: &mut u64) -> Result<()> {
        let bound = self.space.bound(&part.champion).context("the proof is invalid")?;
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let (sender, receiver) = mpsc::sync_channel::<Frame>(cores);
        let receiver = Mutex::new(receiver);
        let next_frame = || receiver.lock().expect("no checker panics").recv().ok();
        let flaws: Mutex<Vec<(u64, Error)>> = Mutex::default();
        let flaws_so_far = || flaws.lock().expect("no checker panics");
        let check_frames = || {
            while let Some(frame) = next_frame() {
                if let Err(flaw) = self.check_segment(frame.reader(), bound) {
                    flaws_so_far().push((frame.start, flaw));
                }
            }
        };
        let read = thread::scope(|scope| {
            let sender = sender;
            for _ in 0..cores {
                let thread = thread::Builder::new().spawn_scoped(scope, check_frames);
                thread.context("cannot start a thread")?;
            }
            for _ in (0..part.segments).take_while(|_| flaws_so_far().is_empty()) {
                let length = frame_length(input, offset)?;
                if length <= MAX_BYTES_IN_MEMORY {
                    sender.send(Frame::read(input, offset, length)?)?;
                } else {
                    self.check_segment(Reader::new(input.take(length), *offset), bound)?;
                    *offset = offset.saturating_add(length);
                }
            }
            Ok(())
        });
        if let Some((_, first)) = flaws_so_far().drain(..).min_by_key(|(start, _)| *start) {
            return Err(first);
        }
        self.parts.push(part);
        read
    }

    fn check_segment(&self, reader: Reader<impl BufRead>, bound: u64) -> Result<()> {
        let lane = reader.check_all(|reader| {
            let lane = reader.at_most(usize::MAX, "a lane's number")?;
            ensure!(lane < self.given.len(), "the prelude has no lane {lane}");
            let further_lanes = match &self.lanes {
                Lanes::Ports(nodes) => PortTree::new(&self.space, bound, nodes[lane].clone())
                    .check(reader)?
                    .len(),
                Lanes::Links(nodes) => LinkTree::new(&self.space, bound, nodes[lane]).check(reader)?.len(),
            };
            ensure!(further_lanes == 0, "only the prelude can make lanes");
            Ok(lane)
        })?;
        let twice = self.given[lane].swap(true, Ordering::Relaxed);
        ensure!(!twice, "lane {lane} is given twice");
        Ok(())
    }
}

/// What a file of one part says of itself, if all its frames are there with their checksums. It checks no argument.
pub fn check_intact(mut input: impl BufRead, cancelled: &dyn Fn() -> bool) -> Result<(Header, Part)> {
    ensure!(first_line(&mut input)?.0 == Version::Two, "it has no parts");
    let mut offset = FIRST_LINE_BYTES;
    let (header, _, part) = head(&mut input, &mut offset)?;
    for _ in 0..part.segments {
        ensure!(!cancelled(), "it was stopped");
        let length = frame_length(&mut input, &mut offset)?;
        let mut frame = (&mut input).take(length);
        Reader::new(&mut frame, offset).check_start(|_| Ok(()))?;
        ensure!(
            frame.limit() == 0,
            "the file is cut short or damaged: a frame ends too early"
        );
        offset = offset.saturating_add(length);
    }
    ensure!(input.fill_buf()?.is_empty(), "it goes on after the proof's end");
    Ok((header, part))
}

/// The two frames before the segments.
fn head(input: &mut impl BufRead, offset: &mut u64) -> Result<(Header, Frame, Part)> {
    let mut frame = || {
        let length = frame_length(input, offset)?;
        if length > MAX_BYTES_IN_MEMORY {
            bail!("the file is damaged, or its head passes the checker's limit of {MAX_BYTES_IN_MEMORY} bytes");
        }
        Frame::read(input, offset, length)
    };
    let (prelude, part) = (frame()?, frame()?);
    let header = prelude.reader().check_start(header_with_fans)?;
    let part = part
        .reader()
        .check_all(|reader| reader.part(PortSpace::new(header.nterm)))?;
    Ok((header, prelude, part))
}

fn header_with_fans(reader: &mut Reader<impl BufRead>) -> Result<Header> {
    let mut header = reader.header()?;
    header.fans = reader.fans()?;
    Ok(header)
}

fn frame_length(input: &mut impl BufRead, offset: &mut u64) -> Result<u64> {
    let mut length = [0; size_of::<u64>()];
    length.copy_from_slice(&Frame::read(input, offset, size_of::<u64>() as u64)?.bytes);
    Ok(u64::from_le_bytes(length))
}

impl Frame {
    fn read(input: &mut impl BufRead, offset: &mut u64, length: u64) -> Result<Frame> {
        let (start, mut bytes) = (*offset, Vec::new());
        *offset += input.take(length).read_to_end(&mut bytes)? as u64;
        ensure!(
            bytes.len() as u64 == length,
            "the file is cut short or damaged: at byte {offset}: the file ends too early"
        );
        Ok(Frame { start, bytes })
    }

    fn reader(&self) -> Reader<&[u8]> {
        Reader::new(&self.bytes, self.start)
    }
}

fn first_few(mut names: Vec<String>) -> String {
    if names.len() > LANES_NAMED {
        names.splice(LANES_NAMED.., ["…".to_owned()]);
    }
    names.join(", ")
}
