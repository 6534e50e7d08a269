//! Reading a path off the layers of a flood.

use super::board::Grid;
use super::flood::Flood;
use crate::maze::{PortIndex, PortSet, PortSpace};

#[derive(Clone, Copy)]
struct Place {
    /// The plane's place in a layer: 2i for Ei, 2i + 1 for Ni.
    slot: u32,
    a: u32,
    b: u32,
}

impl Place {
    #[inline(always)]
    fn within(self, layer: &[Grid], port: PortIndex) -> Option<(PortIndex, Place)> {
        layer[self.slot as usize]
            .contains(self.a, self.b)
            .then_some((port, self))
    }
}

pub struct Tracer {
    nterm: u32,
    /// Where each terminal of the block at the origin lies.
    terminals: Vec<Place>,
    favoured: PortSet,
}

impl Tracer {
    pub fn new(space: PortSpace) -> Tracer {
        let nterm = space.nterm() as u32;
        let side = |(axis, a, b)| {
            (0..nterm).map(move |index| Place {
                slot: 2 * index + axis,
                a,
                b,
            })
        };
        let terminals = [(0, 1, 0), (0, 0, 0), (1, 0, 1), (1, 0, 0)]
            .into_iter()
            .flat_map(side)
            .collect();
        Tracer {
            nterm,
            terminals,
            favoured: PortSet::of(space, []),
        }
    }

    /// Lists the port of each step, keeping where it can to `preferred` ports and those it has used.
    pub fn trace(
        &mut self,
        flood: &Flood,
        length: u32,
        maze: &PortSet,
        preferred: &PortSet,
        steps: &mut Vec<PortIndex>,
    ) {
        self.favoured.copy_from(preferred);
        let mut at = Place { slot: 0, a: 0, b: 0 };
        for distance in (0..length).rev() {
            let layer = flood.layer(distance);
            let (port, next) = match self.step(at, layer, &self.favoured) {
                Some(step) => step,
                None => self
                    .step(at, layer, maze)
                    .expect("each state has a step into the layer before"),
            };
            self.favoured.insert(port);
            steps.push(port);
            at = next;
        }
    }

    #[inline(always)]
    fn step(&self, at: Place, layer: &[Grid], ports: &PortSet) -> Option<(PortIndex, Place)> {
        let (n, index, axis) = (self.nterm, at.slot / 2, at.slot % 2);
        if let Some(step) = self.through_block((2 * axis + 1) * n + index, (at.a, at.b), layer, ports) {
            return Some(step);
        }
        if [at.a, at.b][axis as usize] > 0 {
            return self.through_block(2 * axis * n + index, (at.a + axis - 1, at.b - axis), layer, ports);
        }
        let row = ((16 + axis) * n + index) * n;
        ports.find_map(row..row + n, |port| {
            Place {
                slot: 2 * (port - row) + axis,
                ..at
            }
            .within(layer, port)
        })
    }

    #[inline(always)]
    fn through_block(
        &self,
        from: u32,
        (a, b): (u32, u32),
        layer: &[Grid],
        ports: &PortSet,
    ) -> Option<(PortIndex, Place)> {
        let row = from * 4 * self.nterm;
        ports.find_map(row..row + 4 * self.nterm, |port| {
            let to = self.terminals[(port - row) as usize];
            Place {
                slot: to.slot,
                a: a + to.a,
                b: b + to.b,
            }
            .within(layer, port)
        })
    }
}
