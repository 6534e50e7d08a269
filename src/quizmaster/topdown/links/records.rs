//! The records of a tree of links.

use super::kernel::{Blocks, Link};
use crate::machine::Direction;
use crate::maze::PortSpace;
use crate::proof::format::link_record as record;
use crate::quizmaster::topdown::bytes::Bytes;

pub struct Records {
    /// By owner and slots.
    indices: [[[u8; 16]; 16]; 2],
    bytes: Bytes,
}

impl Records {
    pub fn new(space: PortSpace) -> Records {
        let mut indices = [[[0; 16]; 16]; 2];
        for index in space.candidates() {
            let link = Link::of(space.port(index));
            indices[link.owner as usize][link.from()][link.to()] = index as u8;
        }
        let bytes = Bytes::default();
        Records { indices, bytes }
    }

    pub fn take(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.bytes.0)
    }

    /// A record that is its first byte alone.
    pub fn plain(&mut self, head: u8) {
        self.bytes.0.push(head);
    }

    fn link(&mut self, link: Link) {
        self.plain(self.indices[link.owner as usize][link.from()][link.to()]);
    }

    pub fn split(&mut self, link: Link, symmetries: u128) {
        if symmetries == 0 {
            return self.link(link);
        }
        self.plain(record::SYMMETRIC_SPLIT);
        self.link(link);
        self.bytes.number(symmetries);
    }

    pub fn port_split(&mut self, port: Link) {
        self.plain(record::PORT_SPLIT);
        self.link(port);
    }

    pub fn drop_completing(&mut self, region: Blocks) {
        if region == Blocks::MAX {
            return self.plain(record::DROP);
        }
        self.plain(record::DROP_IN_REGION);
        self.bytes.0.extend(region.to_le_bytes());
    }

    pub fn near_leaf(&mut self, region: Blocks) {
        self.plain(record::NEAR_LEAF);
        self.bytes.0.extend(region.to_le_bytes());
    }

    pub fn counted_leaf(&mut self, path: impl ExactSizeIterator<Item = Link>) {
        self.plain(record::COUNTED_LEAF);
        self.bytes.counts([path.len()]);
        path.for_each(|link| self.link(link));
    }

    pub fn fan_leaf(&mut self, fan: usize, direction: Direction) {
        self.plain(record::FIRST_FAN_LEAF + 2 * fan as u8 + u8::from(direction == Direction::Backward));
    }
}
