//! Whether a run can still come to an exit, judged by the remainders that its counter can have.

use rustc_hash::FxHashSet;

use super::automaton::Automaton;
use super::class::Class;
use super::leg::Legs;
use crate::quizmaster::anneal::planes::{Plane, PlaneSet};

/// Scratch space.
#[derive(Default)]
pub struct ExitFinder {
    pending: Vec<Class>,
    seen: FxHashSet<Class>,
}

impl ExitFinder {
    /// One of these tests that may succeed while the counter stays large. Counters are told apart no more finely than
    /// by the modulus of `first`.
    pub fn find(&mut self, exits: PlaneSet, first: Class, automaton: &Automaton, legs: &mut Legs) -> Option<Plane> {
        self.seen.clear();
        self.pending.clear();
        self.pending.push(first);
        let mut found = None;
        while found.is_none() {
            let class = self.pending.pop()?;
            class.for_each_branch(first.modulus, automaton, legs, |branch| {
                found = found.or(exits.contains(branch.tested).then_some(branch.tested));
                self.pending.extend(branch.next.filter(|&next| self.seen.insert(next)));
            });
        }
        found
    }
}
