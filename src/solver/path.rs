//! A path, kept as its moves; the states are worked out while it is walked.

use super::moves::{Moves, START};
use crate::maze::{Port, Side, State};

/// The places in `Moves::all` of the moves taken from the start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path(pub(super) Vec<u32>);

#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub from: State,
    pub to: State,
    /// None for a wall crossing.
    pub port: Option<Port>,
}

impl Path {
    pub fn length(&self) -> u64 {
        self.0.len() as u64
    }

    /// The ports used, in order and with repeats.
    pub fn ports<'a>(&'a self, moves: &'a Moves) -> impl Iterator<Item = Port> + 'a {
        self.0.iter().filter_map(|&place| moves.port(place as usize))
    }

    pub fn steps<'a>(&'a self, moves: &'a Moves) -> impl Iterator<Item = Step> + 'a {
        let (mut a, mut b, mut at) = (0u64, 0u64, moves.state(START, 0, 0));
        self.0.iter().map(move |&place| {
            let taken = moves.all()[place as usize];
            (a, b) = (a.wrapping_add_signed(taken.a.delta()), b.wrapping_add_signed(taken.b.delta()));
            let from = std::mem::replace(&mut at, moves.state(taken.to, a, b));
            Step { from, to: at, port: moves.port(place as usize) }
        })
    }

    /// From the start to the goal, both included.
    pub fn states<'a>(&'a self, moves: &'a Moves) -> impl Iterator<Item = State> + 'a {
        std::iter::once(moves.state(START, 0, 0)).chain(self.steps(moves).map(|step| step.to))
    }
}

impl Step {
    /// Where the block of its port stands: a three-block state also leaves by the block across its wall.
    pub fn block_position(&self) -> (u64, u64) {
        let State { x, y, terminal } = self.from;
        match self.port.map(|port| port.from.side).filter(|&side| side != terminal.side) {
            Some(Side::W) => (x + 1, y),
            Some(Side::S) => (x, y + 1),
            _ => (x, y),
        }
    }
}
