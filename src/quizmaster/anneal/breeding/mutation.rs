//! Random automata made of loops, and changes that mostly keep their loops whole.
//!
//! A loop multiplies best when it *transfers* one counter to the other: each of its planes that owns the first takes,
//! and each move to a plane that owns the second gives.

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::automaton::{Automaton, Transition};
use crate::quizmaster::anneal::planes::{Axis, Plane, PlaneSet, START, swapped};

/// In a random automaton.
const MAX_LOOPS: u32 = 6;

#[derive(Clone, Copy)]
enum Mutation {
    Redraw,
    Retarget,
    RetargetZero,
    ToggleTaking,
    ToggleGiving,
    /// Splits a loop in two, or joins two.
    SwapTargets,
    RemovePlane,
    InsertPlane,
    InsertLoop,
    MoveStart,
}

/// Each as often as it should be drawn.
const MUTATIONS: &[Mutation] = {
    use Mutation::*;
    &[
        Redraw,
        Retarget,
        RetargetZero,
        RetargetZero,
        RetargetZero,
        RetargetZero,
        ToggleTaking,
        ToggleGiving,
        SwapTargets,
        RemovePlane,
        InsertPlane,
        InsertPlane,
        InsertPlane,
        InsertLoop,
        MoveStart,
    ]
};

fn keeps_transferring(rng: &mut impl Rng) -> bool {
    rng.random_ratio(9, 10)
}

impl Automaton {
    /// Nearly all planes are dealt out to a few loops, which transfer in either direction by turns.
    pub fn of_random_loops(planes: PlaneSet, rng: &mut impl Rng) -> Automaton {
        let mut automaton = Automaton::resembling(&[], planes, rng);
        let most = (planes.len() as u32 / 4).clamp(2, MAX_LOOPS);
        let mut loops = vec![PlaneSet::default(); rng.random_range(2..=most) as usize];
        let count = loops.len() as u32;
        for counter in [Axis::A, Axis::B] {
            let mut owners: Vec<Plane> = automaton.planes.owning(counter).iter().collect();
            owners.shuffle(rng);
            for (plane, turn) in owners.into_iter().zip(0..) {
                let number = if turn < count { turn } else { rng.random_range(0..count) };
                loops[number as usize] |= PlaneSet::only(plane);
            }
        }
        let first = [Axis::A, Axis::B][usize::from(rng.random::<bool>())];
        for (members, source) in loops.into_iter().zip([first, first.other()].into_iter().cycle()) {
            automaton.make_loop(members, source, rng);
        }
        for plane in automaton.planes.iter() {
            automaton[plane].if_zero = automaton.target_at_zero(plane, rng);
        }
        automaton
    }

    /// Makes one change to the `visited` planes, or now and then several.
    pub fn mutate(&mut self, visited: PlaneSet, rng: &mut impl Rng) {
        loop {
            let mutation = *MUTATIONS.choose(rng).expect("there are mutations");
            self.change(mutation, visited, rng);
            if !rng.random_ratio(3, 10) {
                return;
            }
        }
    }

    fn change(&mut self, mutation: Mutation, visited: PlaneSet, rng: &mut impl Rng) {
        let plane = visited.random(rng);
        match mutation {
            Mutation::Redraw => self[plane] = Transition::random(plane, self.planes, rng),
            Mutation::Retarget => self.lead(plane, self.planes.random(rng), rng),
            Mutation::RetargetZero => {
                let plane = self.taking(visited).or_else(visited).random(rng);
                self[plane].if_zero = self.target_at_zero(plane, rng);
            }
            Mutation::ToggleTaking => {
                self[plane].takes ^= true;
                self[plane].if_zero = self.target_at_zero(plane, rng);
            }
            Mutation::ToggleGiving => self[plane].gives ^= true,
            Mutation::SwapTargets => {
                let other = visited.random(rng);
                let (to, other_to) = (self[plane].to, self[other].to);
                self.lead(plane, other_to, rng);
                self.lead(other, to, rng);
            }
            Mutation::RemovePlane => self.bypass(plane, rng),
            Mutation::InsertPlane => {
                let free = self.free_plane(self.planes, visited, rng);
                self.insert(free, plane, rng);
            }
            Mutation::InsertLoop => {
                let mut members = PlaneSet::default();
                for counter in [Axis::A, Axis::B] {
                    members |= PlaneSet::only(self.free_plane(self.planes.owning(counter), visited, rng));
                }
                while members != self.planes && rng.random_ratio(3, 5) {
                    members |= PlaneSet::only(self.free_plane(self.planes - members, visited, rng));
                }
                let test = self.taking(visited - members).or_else(visited).random(rng);
                self.make_loop(members, Axis::of(test).other(), rng);
                for member in members.iter() {
                    self[member].if_zero = self.target_at_zero(member, rng);
                }
                self[test].if_zero = members.owning(Axis::of(test)).random(rng);
            }
            Mutation::MoveStart => self.swap_names(START, self.planes.owning(Axis::A).random(rng)),
        }
    }

    fn taking(&self, among: PlaneSet) -> PlaneSet {
        among.iter().filter(|&plane| self[plane].takes).collect()
    }

    /// Mostly a plane that does not take, since one that does would only test again.
    fn target_at_zero(&self, plane: Plane, rng: &mut impl Rng) -> Plane {
        let owners = self.planes.owning(Axis::of(plane));
        let mut target = owners.random(rng);
        for _ in 0..2 {
            if self[target].takes {
                target = owners.random(rng)
            }
        }
        target
    }

    /// The counter that the plane's loop empties, if that loop transfers.
    fn source(&self, plane: Plane) -> Axis {
        if self[plane].takes {
            Axis::of(plane)
        } else {
            Axis::of(plane).other()
        }
    }

    fn transfer(&mut self, plane: Plane, to: Plane, source: Axis) {
        let (takes, gives) = (Axis::of(plane) == source, Axis::of(to) != source);
        self[plane] = Transition {
            takes,
            gives,
            to,
            ..self[plane]
        };
    }

    /// Changes a plane's target, and mostly keeps it transferring.
    fn lead(&mut self, plane: Plane, to: Plane, rng: &mut impl Rng) {
        if keeps_transferring(rng) {
            self.transfer(plane, to, self.source(plane));
        } else {
            self[plane].to = to;
        }
    }

    fn make_loop(&mut self, members: PlaneSet, source: Axis, rng: &mut impl Rng) {
        let Some(first) = members.iter().next() else { return };
        let (mut plane, mut left) = (first, members - PlaneSet::only(first));
        while !left.is_empty() {
            let next = left.random(rng);
            self.transfer(plane, next, source);
            (plane, left) = (next, left - PlaneSet::only(next));
        }
        self.transfer(plane, first, source);
    }

    /// One of the `wanted` planes that nothing leads to: a spare one if there is any.
    fn free_plane(&mut self, wanted: PlaneSet, visited: PlaneSet, rng: &mut impl Rng) -> Plane {
        let plane = (wanted - visited).or_else(wanted).random(rng);
        if visited.contains(plane) {
            self.bypass(plane, rng);
        }
        plane
    }

    fn bypass(&mut self, plane: Plane, rng: &mut impl Rng) {
        let next = self[plane].to;
        for other in self.planes.iter() {
            if self[other].to == plane {
                self.lead(other, next, rng);
            }
            if self[other].if_zero == plane {
                let may_follow = Axis::of(next) == Axis::of(plane);
                self[other].if_zero = if may_follow {
                    next
                } else {
                    self.target_at_zero(other, rng)
                };
            }
        }
    }

    fn insert(&mut self, plane: Plane, after: Plane, rng: &mut impl Rng) {
        let before = self[after];
        self[plane] = Transition {
            if_zero: self.target_at_zero(plane, rng),
            ..Transition::random(plane, self.planes, rng)
        };
        if before.takes && Axis::of(after) == Axis::of(plane) && rng.random_ratio(1, 4) {
            (self[after].if_zero, self[plane].to) = (plane, before.if_zero);
        } else if keeps_transferring(rng) {
            let source = self.source(after);
            self.transfer(after, plane, source);
            self.transfer(plane, before.to, source);
        } else {
            (self[after].to, self[plane].to) = (plane, before.to);
        }
    }

    fn swap_names(&mut self, one: Plane, other: Plane) {
        let renamed = |plane| swapped(plane, [one, other]);
        (self[one], self[other]) = (self[other], self[one]);
        for plane in self.planes.iter() {
            (self[plane].to, self[plane].if_zero) = (renamed(self[plane].to), renamed(self[plane].if_zero));
        }
    }
}
