//! Breadth-first search on the endless grid.

use rustc_hash::FxHashSet;

use super::moves::{GOAL, Moves, START};
use super::verdict::{Budget, Limit, Verdict};
use crate::maze::Port;

/// A shortest path, as places in `Moves::all`.
pub struct Path(Vec<usize>);

impl Path {
    pub fn length(&self) -> u64 {
        self.0.len() as u64
    }

    /// The ports used, in order and with repeats.
    pub fn ports<'a>(&'a self, moves: &'a Moves) -> impl Iterator<Item = Port> + 'a {
        self.0.iter().filter_map(|&place| moves.port(place))
    }
}

pub fn path(moves: &Moves, budget: Budget) -> Verdict<Path> {
    let mut seen = FxHashSet::from_iter([(START, 0, 0)]);
    let mut queue = vec![((START, 0u64, 0u64), 0, 0, 0)];
    let mut head = 0;
    while let Some(&((plane, a, b), _, _, depth)) = queue.get(head) {
        if (plane, a, b) == (GOAL, 0, 0) {
            let mut places = Vec::new();
            while head != 0 {
                places.push(queue[head].2);
                head = queue[head].1;
            }
            places.reverse();
            return Verdict::Path(Path(places));
        }
        if queue.len() as u64 > budget.max_states {
            return Verdict::Undecided { depth: depth.max(1) - 1, limit: Limit::States };
        }
        for place in moves.leaving(plane) {
            let step = moves.all()[place];
            let next = (step.to, a.wrapping_add_signed(step.a.delta()), b.wrapping_add_signed(step.b.delta()));
            if step.a.allows(a) && step.b.allows(b) && seen.insert(next) {
                queue.push((next, head, place, depth + 1));
            }
        }
        head += 1;
    }
    Verdict::NoPath("the states that the start reaches are finite, and the goal is not among them".into())
}

pub fn length(moves: &Moves, budget: Budget) -> Verdict<u64> {
    match path(moves, budget) {
        Verdict::Path(path) => Verdict::Path(path.length()),
        Verdict::NoPath(reason) => Verdict::NoPath(reason),
        Verdict::Undecided { depth, limit } => Verdict::Undecided { depth, limit },
    }
}
