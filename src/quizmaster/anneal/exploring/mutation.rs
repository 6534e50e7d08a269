//! Small random changes to a maze's moves.

use rand::Rng;
use rand::seq::IndexedRandom;

use crate::quizmaster::anneal::packed::{Action, PackedMove};
use crate::quizmaster::anneal::planes::{GOAL, Plane, PlaneSet, START, swapped};

#[derive(Clone, Copy)]
enum Mutation {
    Replace,
    Add,
    ChangeTarget,
    ChangeSource,
    KeepOnlySource,
    KeepOnlyTarget,
    ChangeAction,
    SwapTargets,
    Remove,
    Split,
    /// Frees the plane behind a move, or at least shortens a loop.
    Contract,
    InsertLoop,
    /// This matters only for the start and the goal, or between an E plane and an N plane.
    SwapPlanes,
    /// Takes a step out of one place and puts one in another.
    MoveStep,
}

/// Each as often as it should be drawn.
const MUTATIONS: &[Mutation] = {
    use Mutation::*;
    &[
        Replace,
        Add,
        ChangeTarget,
        ChangeSource,
        KeepOnlySource,
        KeepOnlyTarget,
        ChangeAction,
        ChangeAction,
        SwapTargets,
        Remove,
        Split,
        Split,
        Contract,
        InsertLoop,
        SwapPlanes,
        MoveStep,
    ]
};

/// A changed copy of a parent. It is reused, to save allocations.
#[derive(Default)]
pub struct Mutant {
    pub moves: Vec<PackedMove>,
    /// Whether every move comes with its reverse. The longest small mazes are nearly so, and few other mutants are.
    pub two_way: bool,
}

impl Mutant {
    /// Becomes the parent after one change, or now and then several. Half of all mutants are made two-way.
    pub fn renew(&mut self, parent: &[PackedMove], planes: PlaneSet, rng: &mut impl Rng) {
        self.two_way = rng.random();
        let moves = &mut self.moves;
        moves.clear();
        if self.two_way {
            moves.extend(one_way_of_each(parent, rng));
        } else {
            moves.extend(parent);
        }
        loop {
            let mutation = *MUTATIONS.choose(rng).expect("there are mutations");
            change(mutation, moves, planes, rng);
            if !rng.random_ratio(3, 10) {
                break;
            }
        }
        // No wall joins E to N.
        for step in moves
            .iter_mut()
            .filter(|step| step.action == Action::IfZero && step.turns_a_corner())
        {
            step.action = Action::Keep;
        }
        if self.two_way {
            for place in 0..moves.len() {
                moves.push(moves[place].reversed());
            }
            return;
        }
        if rng.random_ratio(85, 100) {
            keep_two_way(parent, moves);
        }
        if rng.random_ratio(15, 100)
            && let Some(step) = moves.choose(rng)
        {
            moves.push(step.reversed());
        }
    }

    pub fn add(&mut self, step: PackedMove) {
        self.moves.push(step);
        self.moves.extend(self.two_way.then(|| step.reversed()));
    }
}

/// One move for each port or two-way pair, in a random direction.
fn one_way_of_each(moves: &[PackedMove], rng: &mut impl Rng) -> impl Iterator<Item = PackedMove> {
    let firsts = moves.iter().filter(|step| !step.is_second_of_a_pair(moves));
    firsts.map(|&step| if rng.random() { step } else { step.reversed() })
}

/// If the changes have broken a two-way port, changes the other way alike.
fn keep_two_way(parent: &[PackedMove], moves: &mut Vec<PackedMove>) {
    let (before, kept) = (moves.len(), moves.clone());
    moves.retain(|step| {
        kept.contains(&step.reversed()) || !(parent.contains(step) && parent.contains(&step.reversed()))
    });
    if moves.len() < before {
        moves.extend(
            kept.iter()
                .filter(|step| !parent.contains(step))
                .map(|step| step.reversed()),
        );
    }
}

pub fn random_move(planes: PlaneSet, rng: &mut impl Rng) -> PackedMove {
    joining(planes.random(rng), planes.random(rng), rng)
}

/// With a random action; a test for zero counts double where there can be one.
fn joining(from: Plane, to: Plane, rng: &mut impl Rng) -> PackedMove {
    let step = PackedMove {
        from,
        to,
        action: Action::Keep,
    };
    let choices: u8 = if step.turns_a_corner() { 4 } else { 6 };
    PackedMove {
        action: Action::ALL[usize::from(rng.random_range(0..choices).min(4))],
        ..step
    }
}

fn change(mutation: Mutation, moves: &mut Vec<PackedMove>, planes: PlaneSet, rng: &mut impl Rng) {
    if moves.is_empty() {
        return moves.push(random_move(planes, rng));
    }
    let mut pick = || rng.random_range(0..moves.len() as u32) as usize;
    let (place, other) = (pick(), pick());
    let PackedMove { from, to, action } = moves[place];
    match mutation {
        Mutation::Replace => moves[place] = random_move(planes, rng),
        Mutation::Add => moves.push(random_move(planes, rng)),
        Mutation::ChangeTarget => moves[place].to = planes.random(rng),
        Mutation::ChangeSource => moves[place].from = planes.random(rng),
        Mutation::KeepOnlySource => moves[place] = joining(from, planes.random(rng), rng),
        Mutation::KeepOnlyTarget => moves[place] = joining(planes.random(rng), to, rng),
        Mutation::ChangeAction => moves[place] = joining(from, to, rng),
        Mutation::SwapTargets => (moves[place].to, moves[other].to) = (moves[other].to, to),
        Mutation::Remove => drop(moves.swap_remove(place)),
        Mutation::Split => drop(split(moves, place, planes, rng)),
        Mutation::Contract => {
            moves.swap_remove(place);
            let (gone, kept) = if rng.random() { (from, to) } else { (to, from) };
            rename(moves, |plane| if plane == gone { kept } else { plane });
        }
        Mutation::InsertLoop => {
            let middle = split(moves, place, planes, rng);
            moves.push(PackedMove {
                from: middle,
                to: middle,
                action: Action::new(action.gives(), !action.gives()),
            });
        }
        Mutation::SwapPlanes => {
            let (one, other) = (
                [START, GOAL, from, from][rng.random_range(0..4u8) as usize],
                planes.random(rng),
            );
            rename(moves, |plane| swapped(plane, [one, other]));
        }
        Mutation::MoveStep => {
            moves.swap_remove(place);
            rename(moves, |plane| if plane == from { to } else { plane });
            if other < moves.len() {
                split(moves, other, planes, rng);
            }
        }
    }
}

/// Routes a move through another plane, a spare one if there is any, and returns that plane.
fn split(moves: &mut Vec<PackedMove>, place: usize, planes: PlaneSet, rng: &mut impl Rng) -> Plane {
    let named: PlaneSet = moves
        .iter()
        .flat_map(|step| [step.from, step.to])
        .chain([START, GOAL])
        .collect();
    let middle = (planes - named).or_else(planes).random(rng);
    let whole = moves[place];
    let (mut first, mut second) = (PackedMove { to: middle, ..whole }, PackedMove { from: middle, ..whole });
    let redrawn = if rng.random() { &mut first } else { &mut second };
    *redrawn = joining(redrawn.from, redrawn.to, rng);
    moves[place] = first;
    moves.push(second);
    middle
}

fn rename(moves: &mut [PackedMove], name: impl Fn(Plane) -> Plane) {
    moves
        .iter_mut()
        .for_each(|step| (step.from, step.to) = (name(step.from), name(step.to)));
}
