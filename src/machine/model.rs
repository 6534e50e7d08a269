//! The machine of one maze: its moves, and what they are called in the maze.

use std::ops::Add;

use super::ports::terminal_in_space;
use super::{Grouped, Move, Moves, Plane, Point};
use crate::maze::{Format, Maze, Port, PortIndex, PortSpace, Side, State, Terminal};

#[derive(Clone, Debug)]
pub struct Machine {
    format: Format,
    /// The terminal of each plane.
    terminals: Vec<Terminal>,
    moves: Moves,
    /// The port behind each move; none for a crossing to the next block.
    ports: Grouped<Option<Port>>,
}

impl Machine {
    /// Gives planes only to the terminals that the maze names.
    pub fn of(maze: &Maze) -> Machine {
        let format = maze.format();
        let ports = || maze.ports().iter().copied().filter(|port| port.from != port.to);
        let ends = [0, 1].map(|index| Terminal::new(Side::W, index));
        let named = ports().flat_map(|port| [port.from, port.to]).chain(ends);
        // Numbering W first gives the start and the goal their planes. The three-block format has no planes for W.
        let sides = [Side::W, Side::E, Side::N, Side::S, Side::C];
        let mut planes = vec![[None; 5]; maze.nterm()];
        for terminal in named {
            let forms = match format {
                Format::ThreeBlock => [terminal.canonical(); 2],
                Format::FourBlock => [terminal, terminal.across()],
            };
            forms
                .iter()
                .for_each(|form| planes[usize::from(form.index)][form.side as usize] = Some(0));
        }
        let mut terminals = Vec::new();
        for side in sides {
            for (index, planes) in (0..=u16::MAX).zip(&mut planes) {
                if let Some(plane) = &mut planes[side as usize] {
                    *plane = terminals.len() as Plane;
                    terminals.push(Terminal::new(side, index));
                }
            }
        }
        let plane = |end: Terminal| planes[usize::from(end.index)][end.side as usize].expect("it is named");
        let moves = match format {
            Format::ThreeBlock => ports()
                .map(|port| (Move::of_three_block(port, plane), Some(port)))
                .collect(),
            Format::FourBlock => {
                let crossings = terminals
                    .iter()
                    .filter_map(|&from| Some((Move::crossing(from, plane)?, None)));
                let through_ports = ports().map(|port| (Move::of_four_block(port, plane), Some(port)));
                through_ports.chain(crossings).collect()
            }
        };
        Machine::sorted(format, terminals, moves)
    }

    /// Numbers planes as `Move::in_space` does.
    pub fn in_space(space: PortSpace, ports: impl IntoIterator<Item = PortIndex>) -> Machine {
        let terminals = (0..2 * space.nterm() as Plane).map(|plane| terminal_in_space(space, plane));
        let moves = ports
            .into_iter()
            .map(|index| (Move::in_space(space, index), Some(space.port(index))));
        Machine::sorted(Format::ThreeBlock, terminals.collect(), moves.collect())
    }

    fn sorted(format: Format, terminals: Vec<Terminal>, mut moves: Vec<(Move, Option<Port>)>) -> Machine {
        // A state's own block comes before its neighbour, and ports before a crossing.
        moves.sort_by_key(|&(_, port)| (port.is_none(), port.map(|port| (port.from, port.to))));
        let ports = moves.iter().map(|&(step, port)| (step.from as usize, port));
        Machine {
            format,
            moves: Moves::new(terminals.len(), moves.iter().map(|&(step, _)| step)),
            ports: Grouped::new(terminals.len(), ports),
            terminals,
        }
    }

    #[inline]
    pub fn moves(&self) -> &Moves {
        &self.moves
    }

    /// The (x,y) of a plane's origin.
    #[inline]
    pub fn origin(&self, plane: Plane) -> [u64; 2] {
        let side = self.terminals[plane as usize].side;
        [Side::N, Side::E].map(|shifted| u64::from(self.format == Format::ThreeBlock && side == shifted))
    }

    /// The x, y and terminal of a point.
    #[inline]
    pub fn coordinates<N: Clone + Add<u64, Output = N>>(&self, point: &Point<N>) -> (N, N, Terminal) {
        let ([a, b], [x, y]) = (point.counters.clone(), self.origin(point.plane));
        (a + x, b + y, self.terminals[point.plane as usize])
    }

    /// The state at the point (a,b) of `plane`.
    #[inline]
    pub fn state(&self, plane: Plane, a: u64, b: u64) -> State {
        let (x, y, terminal) = self.coordinates(&Point {
            plane,
            counters: [a, b],
        });
        State { x, y, terminal }
    }

    #[inline]
    pub fn port(&self, place: usize) -> Option<Port> {
        self.ports.all()[place]
    }
}
