//! The three-block ports of one nterm, numbered in print order.

use rand::Rng;

use super::{Block, Format, Maze, Port, Side, Terminal};

pub const MAX_SEARCH_NTERM: usize = 64;

pub type PortIndex = u32;

/// With n = nterm and terminals numbered E0…, W0…, N0…, S0…, a normal port has the index
/// `from·4n + to`. The n² `nx` ports follow as `from·n + to`, then the `ny` ports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PortSpace {
    nterm: usize,
}

impl PortSpace {
    pub const fn new(nterm: usize) -> Self {
        PortSpace { nterm }
    }

    pub const fn nterm(self) -> usize {
        self.nterm
    }

    /// The number of indices, ports from a terminal to itself included.
    pub const fn size(self) -> usize {
        18 * self.nterm * self.nterm
    }

    pub fn index(self, port: Port) -> PortIndex {
        let n = self.nterm;
        let (from, to) = (usize::from(port.from.index), usize::from(port.to.index));
        let index = match port.block {
            Block::Normal => (port.from.side as usize * n + from) * 4 * n + port.to.side as usize * n + to,
            wall => (15 + wall as usize) * n * n + from * n + to,
        };
        index as PortIndex
    }

    pub fn port(self, index: PortIndex) -> Port {
        let n = self.nterm as PortIndex;
        let terminal = |number: PortIndex| Terminal::new(Side::OUTER[(number / n) as usize], (number % n) as u16);
        let (block, from, to) = match index / (n * n) {
            0..16 => (Block::Normal, index / (4 * n), index % (4 * n)),
            16 => (Block::Nx, index / n % n, index % n),
            _ => (Block::Ny, 2 * n + index / n % n, 2 * n + index % n),
        };
        Port {
            block,
            from: terminal(from),
            to: terminal(to),
        }
    }

    /// What a search chooses from: all ports but those from a terminal to itself.
    pub fn candidates(self) -> impl Iterator<Item = PortIndex> {
        (0..self.size() as PortIndex).filter(move |&index| {
            let port = self.port(index);
            port.from != port.to
        })
    }

    pub fn maze(self, indices: impl IntoIterator<Item = PortIndex>) -> Maze {
        Maze::new(Format::ThreeBlock, indices.into_iter().map(|index| self.port(index)))
    }

    /// The ports of a random maze: `count` of the `candidates`, each choice equally likely.
    pub fn draw(candidates: &[PortIndex], count: usize, rng: &mut impl Rng) -> Vec<PortIndex> {
        let chosen = rand::seq::index::sample(rng, candidates.len(), count);
        chosen.into_iter().map(|place| candidates[place]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn indices_follow_the_print_order() {
        for nterm in [2, 3, 7] {
            let space = PortSpace::new(nterm);
            let ports: Vec<Port> = (0..space.size() as u32).map(|index| space.port(index)).collect();
            assert!(ports.windows(2).all(|pair| pair[0] < pair[1]));
            assert!(ports.iter().zip(0..).all(|(&port, index)| space.index(port) == index));
            assert_eq!(
                space.candidates().count(),
                4 * nterm * (4 * nterm - 1) + 2 * nterm * (nterm - 1)
            );
        }
    }
}
