//! Mending a maze that has no path: every port that could be added is weighed in one pass.
//!
//! With distances from the start and to the goal, the shortest path that uses a new port once is a
//! minimum over the states where the port applies. Using it more than once may be shorter still,
//! so this is an upper bound, which picks the few ports that are worth a search of their own.

use super::window::{Slot, Visit, Window, plane_of};
use crate::quizmaster::anneal::packed::{Action, PackedMove};

/// Signed, because every x86-64 processor has a vector minimum for that.
type Distance = i16;
const FAR: Distance = Distance::MAX;
const VECTOR_WIDTH: usize = 16;

#[derive(Default)]
pub struct Bridges {
    /// For each cell and target plane, the distance to the goal on arriving without and with giving.
    onward: Vec<Distance>,
    /// For each source plane, rows like a cell of `onward`: on keeping, on taking, and at zero.
    shortest: Vec<Distance>,
    depths: Vec<Distance>,
    found: Vec<(u64, PackedMove)>,
}

impl Bridges {
    /// The ports whose bound is `at_least` or more, longest last, from two searches that did not meet.
    pub fn between(
        &mut self,
        forward: &Window,
        backward: &Window,
        nterm: usize,
        at_least: u64,
    ) -> &[(u64, PackedMove)] {
        let layout = forward.layout();
        let row = 2usize << layout.slot_bits;
        if self.onward.len() < 2 * layout.size() {
            self.onward.resize(2 * layout.size(), FAR);
        }
        let arrive = |onward: &mut [Distance], state: u32, distance: Distance| {
            onward[2 * state as usize] = distance;
            if !layout.own_counter_is_zero(state) {
                onward[2 * (state - layout.unit(layout.slot(state))) as usize + 1] = distance;
            }
        };
        measure(backward.visits(), &mut self.depths);
        for (visit, &depth) in backward.visits().iter().zip(&self.depths) {
            arrive(&mut self.onward, visit.state, depth);
        }

        self.shortest.clear();
        self.shortest.resize(3 * row * 2 * nterm, FAR);
        measure(forward.visits(), &mut self.depths);
        for (visit, &depth) in forward.visits().iter().zip(&self.depths) {
            let slot = layout.slot(visit.state);
            let cell = visit.state - u32::from(slot);
            let mut relax = |way: usize, cell: u32| {
                let shortest = &mut self.shortest[(3 * usize::from(slot) + way) * row..][..row];
                lower(shortest, &self.onward[2 * cell as usize..][..row], depth);
            };
            relax(0, cell);
            let zero = layout.own_counter_is_zero(visit.state);
            relax(
                1 + usize::from(zero),
                if zero { cell } else { cell - layout.unit(slot) },
            );
        }
        backward
            .visits()
            .iter()
            .for_each(|visit| arrive(&mut self.onward, visit.state, FAR));

        self.found.clear();
        let wanted = (at_least.saturating_sub(1).min(FAR as u64) as Distance)..FAR;
        for (number, distances) in self.shortest.chunks_exact(row).enumerate() {
            if !distances
                .iter()
                .fold(false, |any, distance| any | wanted.contains(distance))
            {
                continue;
            }
            for (place, &distance) in distances
                .iter()
                .enumerate()
                .filter(|(_, distance)| wanted.contains(distance))
            {
                let (from, to, gives) = ((number / 3) as Slot, (place / 2) as Slot, place % 2 == 1);
                let action = match number % 3 {
                    2 if gives || from % 2 != to % 2 => continue,
                    2 => Action::IfZero,
                    way => Action::new(way == 1, gives),
                };
                let (from, to) = (plane_of(from), plane_of(to));
                self.found.push((distance as u64 + 1, PackedMove { from, to, action }));
            }
        }
        self.found.sort_unstable();
        &self.found
    }
}

fn measure(visits: &[Visit], depths: &mut Vec<Distance>) {
    depths.clear();
    depths.push(0);
    for visit in &visits[1..] {
        depths.push(depths[usize::from(visit.parent)].saturating_add(1));
    }
}

fn lower(shortest: &mut [Distance], onward: &[Distance], depth: Distance) {
    for (shortest, onward) in shortest
        .as_chunks_mut::<VECTOR_WIDTH>()
        .0
        .iter_mut()
        .zip(onward.as_chunks::<VECTOR_WIDTH>().0)
    {
        let mut lowered = *shortest;
        for place in 0..VECTOR_WIDTH {
            lowered[place] = lowered[place].min(onward[place].saturating_add(depth));
        }
        *shortest = lowered;
    }
}
