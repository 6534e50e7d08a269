//! Finite sets.
//!
//! Sound because nothing is approximated: when a walk over the states themselves runs out of new ones, it has
//! seen all that can be reached, and the goal was not among them.

use rustc_hash::FxHashSet;

use super::certificate::Argument;
use super::decider::{Decider, StateSet};
use crate::machine::{GOAL, Move, Moves, Plane, START};

type SmallPoint = (Plane, u32, u32);

pub struct Finite {
    pub max_states: usize,
}

struct Points(FxHashSet<SmallPoint>);

fn after((plane, a, b): SmallPoint, step: Move) -> Option<SmallPoint> {
    let (a, b) = (step.a.apply(a.into())?, step.b.apply(b.into())?);
    (plane == step.from).then_some((step.to, a as u32, b as u32))
}

impl Decider for Finite {
    fn cost(&self, size: u64) -> u64 {
        16 * size + 32 * self.max_states as u64
    }

    fn find(&self, moves: &Moves) -> Option<Box<dyn StateSet>> {
        let mut queue = vec![(START, 0, 0)];
        let mut seen = FxHashSet::from_iter(queue.iter().copied());
        let mut head = 0;
        while let Some(&point) = queue.get(head) {
            if point == (GOAL, 0, 0) || queue.len() > self.max_states {
                return None;
            }
            let reached = moves.leaving(point.0).iter().filter_map(|&step| after(point, step));
            queue.extend(reached.filter(|&next| seen.insert(next)));
            head += 1;
        }
        Some(Box::new(Points(seen)))
    }
}

impl StateSet for Points {
    fn argument(&self) -> Argument {
        Argument::Finite {
            states: self.0.len() as u64,
        }
    }

    fn is_closed_under(&self, step: Move) -> bool {
        self.0
            .iter()
            .filter_map(|&point| after(point, step))
            .all(|next| self.0.contains(&next))
    }
}
