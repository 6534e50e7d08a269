//! Finite sets.
//!
//! Sound because nothing is approximated: when a walk over the states themselves runs out of new ones, it has
//! seen all that can be reached, and the target was not among them.

use rustc_hash::FxHashSet;

use super::machine::Machine;
use crate::solver::moves::{Move, Plane};

type Point = (Plane, u32, u32);

#[derive(Clone, Debug)]
pub struct Finite(FxHashSet<Point>);

fn after((plane, a, b): Point, step: Move) -> Option<Point> {
    let applies = plane == step.from && step.a.allows(a.into()) && step.b.allows(b.into());
    applies.then(|| {
        (
            step.to,
            (i64::from(a) + step.a.delta()) as u32,
            (i64::from(b) + step.b.delta()) as u32,
        )
    })
}

impl Finite {
    pub fn find(machine: &Machine, max_states: usize) -> Option<Finite> {
        let mut queue = vec![(machine.source, 0, 0)];
        let mut seen = FxHashSet::from_iter(queue.iter().copied());
        let mut head = 0;
        while let Some(&point) = queue.get(head) {
            if point == (machine.target, 0, 0) || queue.len() > max_states {
                return None;
            }
            let reached = machine.leaving(point.0).iter().filter_map(|&step| after(point, step));
            queue.extend(reached.filter(|&next| seen.insert(next)));
            head += 1;
        }
        Some(Finite(seen))
    }

    pub fn states(&self) -> usize {
        self.0.len()
    }

    pub fn is_closed_under(&self, step: Move) -> bool {
        self.0
            .iter()
            .filter_map(|&point| after(point, step))
            .all(|next| self.0.contains(&next))
    }
}
