//! Proofs that a maze has no path.
//!
//! Each decider looks for an invariant: a set of states that holds the start, is closed under the moves and misses
//! the goal, or the same with every move turned round and the two ends swapped.
//!
//! Every rung of the ladder computes a least fixed point. So an invariant found for one maze that is closed under
//! the moves of another promises that the same rung settles the other too, and a search may cache invariants
//! without its results depending on what the cache happens to hold.

mod classes;
mod finite;
mod linear;
mod machine;
mod residues;
#[cfg(test)]
mod tests;
mod worklist;

use std::sync::OnceLock;

use super::moves::{Move, Moves};
use crate::proof::Stated;
use classes::Classes;
use finite::Finite;
use linear::{Domain, Linear};
use machine::Direction::{self, Backward, Forward};
use machine::Machine;
use residues::Residues;

#[derive(Clone, Copy, Debug)]
enum Decider {
    Finite { max_states: usize },
    Residues(Classes),
    Linear { classes: Classes, steepest: i16 },
}

const fn residues(threshold: usize, modulus: usize) -> Decider {
    assert!(threshold + modulus <= residues::MAX_CLASSES);
    Decider::Residues(Classes { threshold, modulus })
}

const fn linear(threshold: usize, modulus: usize, steepest: i16) -> Decider {
    Decider::Linear {
        classes: Classes { threshold, modulus },
        steepest,
    }
}

/// Coarse rungs come first: they are cheap, and their invariants hold for many mazes.
/// Residues decide the same mazes in either direction.
const LADDER: &[(Decider, Direction)] = &[
    (residues(1, 1), Backward),
    (residues(2, 2), Backward),
    (residues(14, 2), Backward),
    (linear(1, 1, 1), Forward),
    (linear(1, 1, 1), Backward),
    (residues(10, 6), Backward),
    (residues(4, 12), Backward),
    (linear(2, 2, 2), Forward),
    (linear(2, 2, 2), Backward),
    (Decider::Finite { max_states: 1 << 11 }, Forward),
    (Decider::Finite { max_states: 1 << 11 }, Backward),
    (linear(3, 2, 4), Forward),
    (linear(3, 2, 4), Backward),
    (linear(4, 6, 4), Forward),
    (linear(4, 6, 4), Backward),
    // With those above, every modulus below 16 divides one of these.
    (residues(6, 10), Backward),
    (residues(8, 8), Backward),
    (residues(7, 9), Backward),
    (residues(2, 14), Backward),
    (residues(5, 11), Backward),
    (residues(3, 13), Backward),
    (residues(1, 15), Backward),
];

pub const RUNGS: usize = LADDER.len();

#[derive(Clone, Debug)]
enum Set {
    Finite(Finite),
    Residues(Residues),
    Linear(Linear),
}

#[derive(Clone, Debug)]
pub struct Invariant {
    direction: Direction,
    set: Set,
}

pub fn attempt(moves: &Moves, rung: usize) -> Option<Invariant> {
    static DOMAINS: [OnceLock<Domain>; RUNGS] = [const { OnceLock::new() }; RUNGS];
    let (decider, direction) = LADDER[rung];
    let machine = Machine::new(moves.planes(), moves.all(), direction);
    let set = match decider {
        Decider::Finite { max_states } => Set::Finite(Finite::find(&machine, max_states)?),
        Decider::Residues(classes) => Set::Residues(Residues::find(&machine, classes)?),
        Decider::Linear { classes, steepest } => Set::Linear(Linear::find(
            &machine,
            DOMAINS[rung].get_or_init(|| Domain::new(classes, steepest)),
        )?),
    };
    Some(Invariant { direction, set })
}

/// Roughly the bytes that one pass of a rung touches. Its tables are no larger.
pub fn cost(moves: &Moves, rung: usize) -> u64 {
    let size = (moves.planes() + moves.all().len()) as u64;
    match LADDER[rung].0 {
        Decider::Finite { max_states } => 16 * size + 32 * max_states as u64,
        Decider::Residues(_) => 48 * size,
        Decider::Linear { classes, steepest } => {
            size * (2 * classes.count().pow(2) * linear::form_count(steepest)) as u64
        }
    }
}

impl Invariant {
    /// The argument, as a clause.
    pub fn reason(&self) -> String {
        let (reach, missed) = match self.direction {
            Forward => ("the start reaches", "goal"),
            Backward => ("lead to the goal", "start"),
        };
        let exclude = format!("the {missed} is not among the states that {reach}");
        match &self.set {
            Set::Finite(set) => format!("{exclude}, which are finite ({} in all)", set.states()),
            Set::Residues(set) => format!("residues ({}) show that {exclude}", set.classes),
            Set::Linear(set) => format!("linear bounds on x and y ({}) show that {exclude}", set.classes()),
        }
    }

    /// Whether the set is still closed with this move added.
    pub fn survives(&self, step: Move) -> bool {
        let step = self.direction.orient(step);
        match &self.set {
            Set::Finite(set) => set.is_closed_under(step),
            Set::Residues(set) => set.is_closed_under(step),
            Set::Linear(set) => set.is_closed_under(step),
        }
    }

    /// Whether it is likely to hold for other mazes too.
    pub fn reusable(&self) -> bool {
        !matches!(self.set, Set::Finite(_))
    }

    /// The set as a proof states it, if it is reusable. A finite set is left for the checker to walk.
    pub fn stated(&self) -> Option<Stated> {
        let (Classes { threshold, modulus }, forms, cells) = match &self.set {
            Set::Finite(_) => return None,
            Set::Residues(set) => (
                set.classes,
                Vec::new(),
                set.cells().map(|held| held.then(Vec::new)).collect(),
            ),
            Set::Linear(set) => {
                let forms = set.forms().iter().map(|&(alpha, beta)| [alpha.into(), beta.into()]);
                (set.classes(), forms.collect(), set.cells().collect())
            }
        };
        Some(Stated {
            backward: self.direction == Backward,
            threshold,
            modulus,
            forms,
            cells,
        })
    }
}
