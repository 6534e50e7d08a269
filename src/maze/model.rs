//! A maze and a state of it.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Block, Port, Terminal};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Format {
    ThreeBlock,
    FourBlock,
}

impl Format {
    pub fn blocks(self) -> &'static [Block] {
        match self {
            Format::ThreeBlock => &Block::ALL[..3],
            Format::FourBlock => &Block::ALL,
        }
    }
}

/// A set of ports, listed in print order, so that memory follows the ports named and not nterm².
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Maze {
    format: Format,
    ports: Vec<Port>,
}

impl Maze {
    pub fn new(format: Format, ports: impl IntoIterator<Item = Port>) -> Self {
        let mut ports: Vec<Port> = ports.into_iter().collect();
        ports.sort_unstable();
        ports.dedup();
        Maze { format, ports }
    }

    pub fn format(&self) -> Format {
        self.format
    }

    pub fn ports(&self) -> &[Port] {
        &self.ports
    }

    /// The largest index plus one, at least 2.
    pub fn nterm(&self) -> usize {
        let largest = |port: &Port| usize::from(port.from.index.max(port.to.index));
        self.ports.iter().map(largest).fold(1, usize::max) + 1
    }
}

impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for &block in self.format.blocks() {
            let separator = if block == Block::Normal { "" } else { "; " };
            write!(f, "{separator}{}: ", block.name())?;
            let mut ports = self.ports.iter().filter(|port| port.block == block);
            match ports.next() {
                Some(first) => write!(f, "{first}")?,
                None => f.write_str("(none)")?,
            }
            ports.try_for_each(|port| write!(f, ", {port}"))?;
        }
        Ok(())
    }
}

impl Serialize for Maze {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Maze {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

/// A terminal of the block at (x,y).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub x: u64,
    pub y: u64,
    pub terminal: Terminal,
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{},{})", self.x, self.y, self.terminal)
    }
}
