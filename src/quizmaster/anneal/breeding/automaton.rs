//! Automata in which every state has one way on.
//!
//! An automaton leaves the goal plane out and has no exit. Any test of b can be made the exit: a port from its plane
//! to the goal plane, where a loop empties a, arrives only if b is zero. So one run tries all exits.

use std::ops::{BitAnd, BitOr, Index, IndexMut};

use rand::Rng;

use crate::quizmaster::anneal::packed::{Action, PackedMove};
use crate::quizmaster::anneal::planes::{Axis, GOAL, MAX_PLANES, Plane, PlaneSet, START};

/// The way into the goal plane, and the loop there.
pub const EXIT_PORTS: usize = 2;
/// The way in gives one, so leaving takes this many steps more than a holds.
pub const EXIT_STEPS: u128 = 2;

/// What a plane does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Transition {
    pub takes: bool,
    pub gives: bool,
    pub to: Plane,
    /// Where to go when there is nothing to take: a plane that owns the same counter.
    pub if_zero: Plane,
}

impl Transition {
    pub fn random(plane: Plane, planes: PlaneSet, rng: &mut impl Rng) -> Transition {
        Transition {
            takes: rng.random(),
            gives: rng.random(),
            to: planes.random(rng),
            if_zero: planes.owning(Axis::of(plane)).random(rng),
        }
    }
}

/// The part of an automaton that has run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Used {
    /// The planes that were left by `to`.
    pub stepped: PlaneSet,
    /// The planes that were left by `if_zero`.
    pub tested: PlaneSet,
}

impl BitOr for Used {
    type Output = Used;

    fn bitor(self, other: Used) -> Used {
        Used {
            stepped: self.stepped | other.stepped,
            tested: self.tested | other.tested,
        }
    }
}

impl BitAnd for Used {
    type Output = Used;

    fn bitand(self, other: Used) -> Used {
        Used {
            stepped: self.stepped & other.stepped,
            tested: self.tested & other.tested,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Automaton {
    /// The goal plane is not among them.
    pub planes: PlaneSet,
    transitions: [Transition; MAX_PLANES],
}

impl Automaton {
    /// Follows the moves as far as an automaton can, and is random elsewhere.
    pub fn resembling(moves: &[PackedMove], planes: PlaneSet, rng: &mut impl Rng) -> Automaton {
        let planes = planes - PlaneSet::only(GOAL);
        let mut automaton = Automaton {
            planes,
            transitions: [Transition::default(); MAX_PLANES],
        };
        for plane in planes.iter() {
            automaton[plane] = Transition::random(plane, planes, rng);
        }
        let fitting = moves.iter().filter(|step| planes.contains(step.from));
        let (inner, exits): (Vec<PackedMove>, Vec<PackedMove>) = fitting.partition(|step| planes.contains(step.to));
        for PackedMove { from, to, action } in inner {
            let transition = &mut automaton[from];
            if action == Action::IfZero {
                (transition.takes, transition.if_zero) = (true, to);
            } else {
                (transition.takes, transition.gives, transition.to) = (action.takes(), action.gives(), to);
            }
        }
        exits.iter().for_each(|exit| automaton[exit.from].takes = true);
        automaton
    }

    /// All that a run could use before it leaves from the plane `exit`.
    pub fn reachable(&self, exit: Plane) -> Used {
        let (mut used, mut pending) = (Used::default(), PlaneSet::only(START));
        while let Some(plane) = pending.iter().next() {
            let Transition { takes, to, if_zero, .. } = self[plane];
            used.stepped |= PlaneSet::only(plane);
            if takes && plane != exit {
                used.tested |= PlaneSet::only(plane);
                pending |= PlaneSet::only(if_zero);
            }
            pending = (pending | PlaneSet::only(to)) - used.stepped;
        }
        used
    }

    /// The maze that runs the used part and leaves from the plane `exit`.
    pub fn moves(&self, used: Used, exit: Plane) -> Vec<PackedMove> {
        let packed = |from, action, to| PackedMove { from, to, action };
        let steps = used.stepped.iter().map(|plane| {
            let Transition { takes, gives, to, .. } = self[plane];
            packed(plane, Action::new(takes, gives), to)
        });
        let tests = used
            .tested
            .iter()
            .map(|plane| packed(plane, Action::IfZero, self[plane].if_zero));
        let way_out: [_; EXIT_PORTS] = [packed(exit, Action::Give, GOAL), packed(GOAL, Action::Take, GOAL)];
        let mut moves: Vec<PackedMove> = steps.chain(tests).chain(way_out).collect();
        moves.sort_unstable();
        moves
    }
}

impl Index<Plane> for Automaton {
    type Output = Transition;

    fn index(&self, plane: Plane) -> &Transition {
        &self.transitions[usize::from(plane) % MAX_PLANES]
    }
}

impl IndexMut<Plane> for Automaton {
    fn index_mut(&mut self, plane: Plane) -> &mut Transition {
        &mut self.transitions[usize::from(plane) % MAX_PLANES]
    }
}
