//! The mazes that a proof is about, and the tables that all its records use.

use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};

use super::fan::Cells;
use super::format::{Claim, Direction, Header, Tree};
use super::symmetry::images;
use super::transition::Transition;
use super::walk::Walk;
use crate::maze::{Maze, PortIndex, PortSpace};

pub struct Space {
    pub header: Header,
    pub ports: PortSpace,
    /// For each direction, the transition of each port.
    transitions: [Vec<Transition>; 2],
    /// For each symmetry, the image of each port.
    symmetries: Vec<Vec<PortIndex>>,
    /// For each fan, made when it is first used.
    cells: Vec<OnceLock<Cells>>,
}

impl Space {
    pub fn new(header: Header) -> Result<Space> {
        // Neither tree keeps count of a maze's ports.
        match header.tree {
            Tree::Ports => {}
            Tree::PortsWithoutRedundant => {
                ensure!(header.max_ports.is_none(), "no port is redundant under a port limit");
            }
            Tree::Links => ensure!(header.max_ports.is_none(), "a tree of links has no port limit"),
        }
        let ports = PortSpace::new(header.nterm);
        let transitions = Direction::BOTH.map(|direction| {
            let transition = |index| Transition::of(direction.orient(ports.port(index)), header.nterm);
            (0..ports.size() as PortIndex).map(transition).collect()
        });
        let symmetries = header.symmetries.iter().map(|symmetry| images(symmetry, ports));
        Ok(Space {
            ports,
            transitions,
            symmetries: symmetries.collect::<Result<_>>()?,
            cells: header.fans.iter().map(|_| OnceLock::new()).collect(),
            header,
        })
    }

    pub fn nterm(&self) -> usize {
        self.header.nterm
    }

    pub fn admits(&self, ports: usize) -> bool {
        self.header.max_ports.is_none_or(|limit| ports <= limit)
    }

    pub fn transition(&self, direction: Direction, port: PortIndex) -> Transition {
        self.transitions[direction as usize][port as usize]
    }

    /// For each symmetry that has its bit in `mask`, the image of each port.
    pub fn symmetries(&self, mut mask: u128) -> Result<Vec<&[PortIndex]>> {
        let mut named = Vec::new();
        while mask != 0 {
            let images = self.symmetries.get(mask.trailing_zeros() as usize);
            named.push(&images.context("a split names a symmetry that the header lacks")?[..]);
            mask &= mask - 1;
        }
        Ok(named)
    }

    pub fn cells(&self, fan: usize) -> Result<&Cells> {
        let cells = self
            .cells
            .get(fan)
            .context("a leaf names a fan that the header lacks")?;
        Ok(cells.get_or_init(|| Cells::of_fan(self.header.fans[fan])))
    }

    /// Solves the champion, and returns its length; or 0, which no path has, if there is none.
    pub fn bound(&self, champion: &Option<(Maze, u64)>) -> Result<u64> {
        let Some((maze, length)) = champion else { return Ok(0) };
        ensure!(
            self.admits(maze.ports().len()),
            "the champion has more ports than the limit"
        );
        let transitions = maze.ports().iter().map(|&port| Transition::of(port, self.nterm()));
        let shortest = Walk::default().shortest_path(self.nterm(), transitions, *length)?;
        ensure!(
            shortest == Some(*length),
            "the champion's shortest path does not have {length} steps"
        );
        Ok(*length)
    }

    pub fn claim(&self, champion: Option<(Maze, u64)>) -> Claim {
        Claim {
            nterm: self.nterm(),
            max_ports: self.header.max_ports,
            champion,
        }
    }

    pub fn name(&self, port: PortIndex) -> String {
        let port = self.ports.port(port);
        format!("`{}: {port}`", port.block.name())
    }
}
