//! A path, kept as its moves; the states are worked out while it is walked.

use std::slice;

use super::{Machine, Plane, START};
use crate::maze::{Port, Side, State};

/// The places in `Moves::all` of the moves taken from the start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path(pub Vec<u32>);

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
    pub fn ports<'a>(&'a self, machine: &'a Machine) -> impl Iterator<Item = Port> + 'a {
        self.0.iter().filter_map(|&place| machine.port(place as usize))
    }

    /// From the start to the goal, both included.
    pub fn states<'a>(&'a self, machine: &'a Machine) -> impl Iterator<Item = State> + 'a {
        States {
            machine,
            places: self.0.iter(),
            next: Some((START, 0, 0)),
        }
    }

    pub fn steps<'a>(&'a self, machine: &'a Machine) -> impl Iterator<Item = Step> + 'a {
        let ends = self.states(machine).zip(self.states(machine).skip(1));
        ends.zip(&self.0).map(|((from, to), &place)| Step {
            from,
            to,
            port: machine.port(place as usize),
        })
    }
}

struct States<'a> {
    machine: &'a Machine,
    places: slice::Iter<'a, u32>,
    next: Option<(Plane, u64, u64)>,
}

impl Iterator for States<'_> {
    type Item = State;

    #[inline(always)]
    fn next(&mut self) -> Option<State> {
        let (plane, a, b) = self.next.take()?;
        if let Some(&place) = self.places.next() {
            let step = self.machine.moves().all()[place as usize];
            self.next = Some((
                step.to,
                a.wrapping_add_signed(step.a.delta()),
                b.wrapping_add_signed(step.b.delta()),
            ));
        }
        Some(self.machine.state(plane, a, b))
    }
}

impl Step {
    /// Where the block of its port stands: a three-block state also leaves by the block across its wall.
    pub fn block_position(&self) -> (u64, u64) {
        let State { x, y, terminal } = self.from;
        match self
            .port
            .map(|port| port.from.side)
            .filter(|&side| side != terminal.side)
        {
            Some(Side::W) => (x + 1, y),
            Some(Side::S) => (x, y + 1),
            _ => (x, y),
        }
    }
}
