//! A maze compiled to a two-counter machine, which is all that solvers and deciders see.
//!
//! Each terminal gets a plane of points (a,b) ≥ 0. In the three-block format (x,y,Ei) is the point
//! (x, y−1) and (x,y,Ni) is (x−1, y); in the four-block format the point is (x,y) itself. The start
//! and the goal are the origins of planes 0 and 1.

use crate::maze::{Block, Format, Maze, Port, PortIndex, PortSpace, Side, State, Terminal};

pub type Plane = u32;
pub const START: Plane = 0;
pub const GOAL: Plane = 1;

/// What a move asks of one counter and does to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Op {
    Keep,
    IfZero,
    IfPositive,
    Up,
    Down,
}

impl Op {
    #[inline]
    pub fn allows(self, counter: u64) -> bool {
        match self {
            Op::Keep | Op::Up => true,
            Op::IfZero => counter == 0,
            Op::IfPositive | Op::Down => counter > 0,
        }
    }

    #[inline]
    pub fn delta(self) -> i64 {
        i64::from(self == Op::Up) - i64::from(self == Op::Down)
    }

    pub fn reversed(self) -> Op {
        match self {
            Op::Up => Op::Down,
            Op::Down => Op::Up,
            test => test,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    pub from: Plane,
    pub to: Plane,
    pub a: Op,
    pub b: Op,
}

impl Move {
    pub fn reversed(self) -> Move {
        Move {
            from: self.to,
            to: self.from,
            a: self.a.reversed(),
            b: self.b.reversed(),
        }
    }

    /// The move of a port where plane i is Ei and plane nterm + i is Ni.
    pub fn in_space(space: PortSpace, index: PortIndex) -> Move {
        Move::three_block(space.port(index), |terminal| {
            let first = if terminal.side == Side::N {
                space.nterm() as Plane
            } else {
                0
            };
            first + Plane::from(terminal.index)
        })
    }

    fn three_block(port: Port, plane: impl Fn(Terminal) -> Plane) -> Move {
        let op = |far: Side| match (port.from.side == far, port.to.side == far) {
            (false, false) => Op::Keep,
            (false, true) => Op::Up,
            (true, false) => Op::Down,
            (true, true) if port.block == Block::Normal => Op::IfPositive,
            (true, true) => Op::IfZero,
        };
        Move {
            from: plane(port.from.canonical()),
            to: plane(port.to.canonical()),
            a: op(Side::E),
            b: op(Side::N),
        }
    }

    fn four_block(port: Port, plane: impl Fn(Terminal) -> Plane) -> Move {
        let test = |zero: bool| if zero { Op::IfZero } else { Op::IfPositive };
        let a = test(matches!(port.block, Block::Nx | Block::Zero));
        let b = test(matches!(port.block, Block::Ny | Block::Zero));
        Move {
            from: plane(port.from),
            to: plane(port.to),
            a,
            b,
        }
    }

    fn crossing(from: Terminal, plane: impl Fn(Terminal) -> Plane) -> Move {
        let (a, b) = match from.side {
            Side::E => (Op::Up, Op::Keep),
            Side::W => (Op::Down, Op::Keep),
            Side::N => (Op::Keep, Op::Up),
            _ => (Op::Keep, Op::Down),
        };
        Move {
            from: plane(from),
            to: plane(across(from)),
            a,
            b,
        }
    }
}

fn across(terminal: Terminal) -> Terminal {
    Terminal::new(terminal.side.facing(), terminal.index)
}

/// The moves of one maze, by source plane, and within a plane in the order that breaks ties.
#[derive(Clone, Debug)]
pub struct Moves {
    format: Format,
    terminals: Vec<Terminal>,
    moves: Vec<Move>,
    /// The port behind each move; none for a wall crossing.
    ports: Vec<Option<Port>>,
    /// Where each plane's moves begin, and one entry more.
    first: Vec<u32>,
}

impl Moves {
    /// Gives planes only to the terminals that the maze names.
    pub fn of(maze: &Maze) -> Moves {
        let format = maze.format();
        let ports = || maze.ports().iter().copied().filter(|port| port.from != port.to);
        let ends = [0, 1].map(|index| Terminal::new(Side::W, index));
        let named = ports().flat_map(|port| [port.from, port.to]).chain(ends);
        let mut terminals: Vec<Terminal> = match format {
            Format::ThreeBlock => named.map(Terminal::canonical).collect(),
            Format::FourBlock => named.flat_map(|terminal| [terminal, across(terminal)]).collect(),
        };
        let order = |terminal: &Terminal| (terminal.side != Side::W, *terminal);
        terminals.sort_unstable_by_key(order);
        terminals.dedup();
        let plane = |terminal: Terminal| terminals.partition_point(|other| order(other) < order(&terminal)) as Plane;
        let moves = match format {
            Format::ThreeBlock => ports()
                .map(|port| (Move::three_block(port, plane), Some(port)))
                .collect(),
            Format::FourBlock => {
                let outer = terminals.iter().filter(|terminal| terminal.side != Side::C);
                let crossings = outer.map(|&terminal| (Move::crossing(terminal, plane), None));
                ports()
                    .map(|port| (Move::four_block(port, plane), Some(port)))
                    .chain(crossings)
                    .collect()
            }
        };
        Moves::sorted(format, terminals, moves)
    }

    /// Numbers planes as `Move::in_space` does, alike for all mazes of the space.
    pub fn in_space(space: PortSpace, ports: impl IntoIterator<Item = PortIndex>) -> Moves {
        let side = |side: Side| (0..space.nterm() as u16).map(move |index| Terminal::new(side, index));
        let moves = ports
            .into_iter()
            .map(|index| (Move::in_space(space, index), Some(space.port(index))));
        Moves::sorted(
            Format::ThreeBlock,
            side(Side::E).chain(side(Side::N)).collect(),
            moves.collect(),
        )
    }

    fn sorted(format: Format, terminals: Vec<Terminal>, mut moves: Vec<(Move, Option<Port>)>) -> Moves {
        // A state's own block comes before the block across the wall, and ports before a crossing.
        moves.sort_unstable_by_key(|&(step, port)| (step.from, port.is_none(), port.map(|port| (port.from, port.to))));
        let (moves, ports): (Vec<Move>, Vec<Option<Port>>) = moves.into_iter().unzip();
        let first = (0..=terminals.len() as Plane).map(|plane| moves.partition_point(|step| step.from < plane) as u32);
        Moves {
            format,
            first: first.collect(),
            terminals,
            moves,
            ports,
        }
    }

    /// The same maze walked from the goal: every move reversed, and the planes of start and goal swapped.
    pub fn backward(&self) -> Moves {
        let swap = |plane: Plane| if plane <= GOAL { plane ^ 1 } else { plane };
        let turned = self.moves.iter().map(|step| {
            Move {
                from: swap(step.from),
                to: swap(step.to),
                ..*step
            }
            .reversed()
        });
        let ports = self.ports.iter().map(|port| {
            port.map(|port| Port {
                from: port.to,
                to: port.from,
                ..port
            })
        });
        let mut terminals = self.terminals.clone();
        terminals.swap(START as usize, GOAL as usize);
        Moves::sorted(self.format, terminals, turned.zip(ports).collect())
    }

    /// The state at the point (a,b) of `plane`.
    #[inline]
    pub fn state(&self, plane: Plane, a: u64, b: u64) -> State {
        let terminal = self.terminals[plane as usize];
        let shift = |side: Side| u64::from(self.format == Format::ThreeBlock && terminal.side == side);
        State {
            x: a + shift(Side::N),
            y: b + shift(Side::E),
            terminal,
        }
    }

    pub fn planes(&self) -> usize {
        self.terminals.len()
    }

    #[inline]
    pub fn all(&self) -> &[Move] {
        &self.moves
    }

    /// The places in `all` of the moves that leave `plane`.
    #[inline]
    pub fn leaving(&self, plane: Plane) -> std::ops::Range<usize> {
        self.first[plane as usize] as usize..self.first[plane as usize + 1] as usize
    }

    #[inline]
    pub fn port(&self, place: usize) -> Option<Port> {
        self.ports[place]
    }
}
