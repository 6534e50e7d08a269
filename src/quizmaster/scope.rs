//! Which mazes a search covers, and which share of them a shard has.

use std::fmt;
use std::ops::RangeInclusive;

use crate::machine::Length;
use crate::maze::PortSpace;

/// Up to here the links of a block fit one vector.
pub const MAX_LINK_NTERM: usize = 3;

/// Part `index` of `count`, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Shard = Shard { index: 0, count: 1 };
    pub const MAX: u64 = 10_000;

    /// Numbered pieces of work are dealt out in turn.
    pub fn owns(self, number: u64) -> bool {
        number % self.count == self.index
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index + 1, self.count)
    }
}

/// The bounds that the user set on the mazes of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scope {
    pub nterm: usize,
    pub min_ports: usize,
    pub max_ports: Option<usize>,
    /// A unit ends at its first maze of this length or more.
    pub max_len: Option<Length>,
}

impl Scope {
    pub fn space(&self) -> PortSpace {
        PortSpace::new(self.nterm)
    }

    /// A limit that every maze keeps is none.
    pub fn port_limit(&self) -> Option<usize> {
        self.max_ports
            .filter(|&limit| limit < self.space().candidates().count())
    }

    pub fn can_branch_on_links(&self) -> bool {
        self.nterm <= MAX_LINK_NTERM && self.port_limit().is_none()
    }

    /// The numbers of ports that a maze may have, given so many candidates.
    pub fn sizes(&self, candidates: usize) -> RangeInclusive<usize> {
        self.min_ports..=self.max_ports.map_or(candidates, |limit| limit.min(candidates))
    }

    pub fn is_met_by(&self, length: &Length) -> bool {
        self.max_len.as_ref().is_some_and(|max_len| length >= max_len)
    }

    /// For loops whose lengths stay below `u64::MAX`, which stands for every limit beyond and for none.
    pub fn saturated_max_len(&self) -> u64 {
        // The longest length that falls short, bit by bit, since the limit may be given by its logarithm.
        let falls_short = |length: &u64| !self.is_met_by(&Length::from(*length));
        let longest = (0..u64::BITS).rev().fold(0, |longest, bit| {
            Some(longest | 1 << bit).filter(falls_short).unwrap_or(longest)
        });
        longest.saturating_add(1)
    }

    /// As `--max-len` takes it.
    pub fn written_max_len(&self) -> Option<String> {
        self.max_len.as_ref().map(|max_len| match max_len {
            Length::Exact(number) => number.to_string(),
            Length::Vast(logarithm) => format!("10^({logarithm})"),
        })
    }
}
