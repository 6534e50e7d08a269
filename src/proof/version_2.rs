//! Version 2: a prelude divides the root into lanes, and each lane has a segment of its own, in one of the parts.
//!
//! Each part's segments are checked against its own champion, and the prelude against the longest. What is true of a
//! bound is true of any larger one, so together they prove the longest.

use std::io::BufRead;
use std::mem;

use anyhow::{Context, Result, ensure};

use super::format::{Claim, Part, Tree};
use super::input::{Frame, Input, MAX_BYTES_IN_MEMORY};
use super::links::{LinkNode, LinkTree};
use super::parallel;
use super::ports::{PortNode, PortTree};
use super::reader::{MAX_LENGTH, Reader};
use super::space::Space;

const LANES_NAMED: usize = 10;

enum Lanes {
    Ports(Vec<PortNode>),
    Links(Vec<LinkNode>),
}

enum Segment {
    Unchecked(Frame),
    /// It was too long to wait in memory, and closes this lane.
    Checked(usize),
}

pub struct Parts {
    space: Space,
    /// All parts must have the same.
    prelude: Frame,
    /// A bound with which the prelude has passed. Its lanes are the same with any.
    prelude_bound: u64,
    lanes: Lanes,
    /// For each lane, whether a segment of it has passed its check.
    closed: Vec<bool>,
    parts: Vec<Part>,
}

/// Checks the prelude, and returns the lanes that it leaves open.
fn check_prelude(space: &Space, prelude: &Frame, bound: u64) -> Result<Lanes> {
    prelude.reader().check_all(|reader| {
        reader.header_with_fans()?;
        Ok(match space.header.tree {
            Tree::Links => Lanes::Links(LinkTree::new(space, bound, LinkTree::root(space)?).check(reader)?),
            _ => Lanes::Ports(PortTree::new(space, bound, PortTree::root(space)).check(reader)?),
        })
    })
}

impl Parts {
    /// Checks the first part, from after its first line.
    pub fn first(input: &mut Input<impl BufRead>) -> Result<Parts> {
        let (header, prelude, part) = input.head()?;
        let space = Space::new(header).context("the proof is invalid")?;
        let bound = space.bound(&part.champion).context("the proof is invalid")?;
        // A longer champion may be still to come. Then `finish` checks the prelude again.
        let check = |bound| check_prelude(&space, &prelude, bound).map(|lanes| (lanes, bound));
        let (lanes, prelude_bound) = check(bound).or_else(|flaw| check(MAX_LENGTH as u64).map_err(|_| flaw))?;
        let count = match &lanes {
            Lanes::Ports(nodes) => nodes.len(),
            Lanes::Links(nodes) => nodes.len(),
        };
        let mut parts = Parts {
            space,
            prelude,
            prelude_bound,
            lanes,
            closed: vec![false; count],
            parts: Vec::new(),
        };
        parts.check_part(part, input)?;
        Ok(parts)
    }

    pub fn add(&mut self, input: &mut Input<impl BufRead>) -> Result<()> {
        let (_, prelude, part) = input.head()?;
        ensure!(
            prelude.bytes == self.prelude.bytes,
            "it is a part of another search: its prelude is not that of the parts before it"
        );
        let (number, count) = (part.number, part.count);
        let is_twin = |other: &Part| (other.number, other.count) == (number, count);
        ensure!(!self.parts.iter().any(is_twin), "part {number}/{count} is given twice");
        self.check_part(part, input)
    }

    pub fn finish(self) -> Result<Claim> {
        let missing: Vec<usize> = (0..self.closed.len()).filter(|&lane| !self.closed[lane]).collect();
        ensure!(
            missing.is_empty(),
            "all segments that were given hold, but {} of {} lanes are missing: {}{}",
            missing.len(),
            self.closed.len(),
            first_few(missing.iter().map(usize::to_string).collect()),
            self.missing_parts()
        );
        let champions = self.parts.into_iter().filter_map(|part| part.champion);
        let longest = champions.max_by_key(|(maze, length)| (*length, maze.clone()));
        let bound = longest.as_ref().map_or(0, |(_, length)| *length);
        if bound < self.prelude_bound {
            check_prelude(&self.space, &self.prelude, bound)?;
        }
        Ok(self.space.claim(longest))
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

    fn check_part(&mut self, part: Part, input: &mut Input<impl BufRead>) -> Result<()> {
        let bound = self.space.bound(&part.champion).context("the proof is invalid")?;
        ensure!(
            part.segments <= self.closed.len(),
            "a part has more segments than there are lanes"
        );
        let read = |_| match input.frame_length()? {
            length @ ..=MAX_BYTES_IN_MEMORY => input.frame(length).map(Segment::Unchecked),
            length => input
                .stream(length, |reader| self.check_segment(reader, bound))
                .map(Segment::Checked),
        };
        let check = |segment| match segment {
            Segment::Unchecked(frame) => self.check_segment(frame.reader(), bound),
            Segment::Checked(lane) => Ok(lane),
        };
        for lane in parallel::try_map((0..part.segments).map(read), check)? {
            ensure!(
                !mem::replace(&mut self.closed[lane], true),
                "lane {lane} is given twice"
            );
        }
        self.parts.push(part);
        Ok(())
    }

    /// Returns the lane that the segment closes.
    fn check_segment(&self, reader: Reader<impl BufRead>, bound: u64) -> Result<usize> {
        reader.check_all(|reader| {
            let (space, lane) = (&self.space, reader.at_most(usize::MAX, "a lane's number")?);
            ensure!(lane < self.closed.len(), "the prelude has no lane {lane}");
            let further_lanes = match &self.lanes {
                Lanes::Ports(nodes) => PortTree::new(space, bound, nodes[lane].clone()).check(reader)?.len(),
                Lanes::Links(nodes) => LinkTree::new(space, bound, nodes[lane]).check(reader)?.len(),
            };
            ensure!(further_lanes == 0, "only the prelude can make lanes");
            Ok(lane)
        })
    }
}

fn first_few(mut names: Vec<String>) -> String {
    if names.len() > LANES_NAMED {
        names.splice(LANES_NAMED.., ["…".to_owned()]);
    }
    names.join(", ")
}
