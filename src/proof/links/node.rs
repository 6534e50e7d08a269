//! A node of a tree of links, and its children.

use anyhow::{Result, ensure};

use super::relation::{Relation, number};
use crate::maze::{Block, Port, PortIndex, PortSpace, Side, Terminal};

/// The mazes that have all the forced links and only allowed ones, and all the forced ports and no banned one.
#[derive(Clone, Copy, Default)]
pub struct LinkNode {
    pub forced: Relation,
    pub allowed: Relation,
    pub forced_ports: Relation,
    pub banned_ports: Relation,
}

impl LinkNode {
    pub fn with_link(mut self, link: Port) -> LinkNode {
        self.forced.insert_and_close(link);
        self.allowed.narrow(&self.forced);
        self
    }

    pub fn without_links(mut self, links: &Relation) -> LinkNode {
        self.allowed = self.allowed.without(links);
        self.allowed.narrow(&self.forced);
        self
    }

    pub fn with_port(mut self, port: Port) -> LinkNode {
        self.forced_ports.insert(port);
        self.with_link(port).without_unwired_links()
    }

    pub fn without_port(mut self, port: Port) -> LinkNode {
        self.banned_ports.insert(port);
        self.without_unwired_links()
    }

    /// Lemma 7, to rewire: every port is a link too, so a maze's links are chains of allowed links that are not
    /// banned as ports.
    fn without_unwired_links(mut self) -> LinkNode {
        loop {
            let wired = self.allowed.without(&self.banned_ports).closure();
            if self.allowed.is_within(&wired) {
                return self;
            }
            self = self.without_links(&self.allowed.without(&wired));
        }
    }

    pub fn ensure_fixed_by(&self, images: &[PortIndex], space: PortSpace) -> Result<()> {
        for index in space.candidates() {
            let (port, image) = (space.port(index), space.port(images[index as usize]));
            for set in [&self.forced, &self.allowed, &self.forced_ports, &self.banned_ports] {
                ensure!(
                    set.contains(port) == set.contains(image),
                    "a symmetry does not fix the node that it splits"
                );
            }
        }
        Ok(())
    }

    /// Lemma 11: for every maze of the node, some way along a forced link keeps to its ends and these terminals.
    /// `wired` is the closure of the forced ports.
    pub fn middles(&self, link: Port, wired: &Relation, nterm: usize) -> impl Iterator<Item = Terminal> {
        let within = if wired.contains(link) { *wired } else { self.allowed };
        let sides: &[Side] = match link.block {
            Block::Nx => &[Side::E],
            Block::Ny => &[Side::N],
            _ => &Side::OUTER,
        };
        let (from, to) = (number(link.block, link.from), number(link.block, link.to));
        let terminals = sides
            .iter()
            .flat_map(move |&side| (0..nterm as u16).map(move |index| Terminal::new(side, index)));
        terminals.filter(move |&terminal| {
            let middle = number(link.block, terminal);
            within.0[from] >> middle & 1 == 1 && within.0[middle] >> to & 1 == 1
        })
    }
}
