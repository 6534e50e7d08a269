//! From ports to moves, and back.

use super::{Move, Op, Plane};
use crate::maze::{Block, Port, PortIndex, PortSpace, Side, Terminal};

/// What a three-block port does to a and to b.
fn three_block_ops(port: Port) -> [Op; 2] {
    [Side::E, Side::N].map(|far| match (port.from.side == far, port.to.side == far) {
        (false, false) => Op::Keep,
        (false, true) => Op::Up,
        (true, false) => Op::Down,
        (true, true) if port.block == Block::Normal => Op::IfPositive,
        (true, true) => Op::IfZero,
    })
}

impl Move {
    /// `plane` numbers the terminals in their E or N form.
    pub fn of_three_block(port: Port, plane: impl Fn(Terminal) -> Plane) -> Move {
        let [from, to] = [port.from, port.to].map(|end| plane(end.canonical()));
        let [a, b] = three_block_ops(port);
        Move { from, to, a, b }
    }

    /// The three-block port that makes this move, if there is one. `terminal` names each plane in its E or N form.
    pub fn three_block_port(self, terminal: impl Fn(Plane) -> Terminal) -> Option<Port> {
        let (from, to) = (terminal(self.from), terminal(self.to));
        let wall = if from.side == Side::E { Block::Nx } else { Block::Ny };
        let in_wall = (from.side == to.side).then_some(Port { block: wall, from, to });
        let ends = [from, from.across()]
            .into_iter()
            .flat_map(|from| [(from, to), (from, to.across())]);
        let normal = ends.map(|(from, to)| Port {
            block: Block::Normal,
            from,
            to,
        });
        normal.chain(in_wall).find(|&port| three_block_ops(port) == self.ops())
    }

    /// The move of a port where plane i is Ei and plane nterm + i is Ni, alike for all mazes of the space.
    pub fn in_space(space: PortSpace, index: PortIndex) -> Move {
        Move::of_three_block(space.port(index), |terminal| {
            let first = if terminal.side == Side::N {
                space.nterm() as Plane
            } else {
                0
            };
            first + Plane::from(terminal.index)
        })
    }

    /// Undoes `in_space`.
    pub fn port_in_space(self, space: PortSpace) -> Option<Port> {
        self.three_block_port(|plane| terminal_in_space(space, plane))
    }

    pub(super) fn of_four_block(port: Port, plane: impl Fn(Terminal) -> Plane) -> Move {
        let test = |zero: bool| if zero { Op::IfZero } else { Op::IfPositive };
        Move {
            from: plane(port.from),
            to: plane(port.to),
            a: test(matches!(port.block, Block::Nx | Block::Zero)),
            b: test(matches!(port.block, Block::Ny | Block::Zero)),
        }
    }

    /// The step from a block to its neighbour in the four-block format.
    pub(super) fn crossing(from: Terminal, plane: impl Fn(Terminal) -> Plane) -> Option<Move> {
        let (a, b) = match from.side {
            Side::E => (Op::Up, Op::Keep),
            Side::W => (Op::Down, Op::Keep),
            Side::N => (Op::Keep, Op::Up),
            Side::S => (Op::Keep, Op::Down),
            Side::C => return None,
        };
        let (from, to) = (plane(from), plane(from.across()));
        Some(Move { from, to, a, b })
    }
}

pub(super) fn terminal_in_space(space: PortSpace, plane: Plane) -> Terminal {
    let nterm = space.nterm() as Plane;
    let side = if plane < nterm { Side::E } else { Side::N };
    Terminal::new(side, (plane % nterm) as u16)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_gives_its_port_back() {
        let space = PortSpace::new(3);
        for index in 0..space.size() as PortIndex {
            assert_eq!(
                Move::in_space(space, index).port_in_space(space),
                Some(space.port(index))
            );
        }
    }

    #[test]
    fn no_wall_joins_an_east_plane_to_a_north_plane() {
        let test = Move {
            from: 0,
            to: 2,
            a: Op::IfZero,
            b: Op::Keep,
        };
        assert_eq!(test.port_in_space(PortSpace::new(2)), None);
    }
}
