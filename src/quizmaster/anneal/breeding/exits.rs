//! Whether a run can still come to an exit, judged by the remainders that its counter can have.
//!
//! A loop that takes t and gives g in a lap turns a counter that is known modulo m into one that is known modulo
//! g·m/gcd(m, t). That rules out some of the ends of the next loop.

use dashu_int::ops::{ExtendedGcd, Gcd};
use rustc_hash::FxHashSet;

use super::automaton::Automaton;
use super::leg::{End, Legs, Onward};
use crate::quizmaster::anneal::planes::{Axis, Plane, PlaneSet};

/// What following one class costs, in states.
const CLASS_WORK: u64 = 6;

/// The large counters with one remainder, at the start of a leg.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Class {
    pub plane: Plane,
    pub modulus: u32,
    pub remainder: u32,
}

/// Scratch space.
#[derive(Default)]
pub struct ExitFinder {
    pending: Vec<Class>,
    seen: FxHashSet<Class>,
}

impl ExitFinder {
    /// A test of b, not among `tested`, that may succeed while the counter stays large. Counters are told apart no more
    /// finely than by the modulus of `first`.
    pub fn find(&mut self, first: Class, automaton: &Automaton, legs: &mut Legs, tested: PlaneSet) -> Option<Plane> {
        self.seen.clear();
        self.pending.clear();
        self.pending.push(first);
        while let Some(class) = self.pending.pop() {
            let leg = legs.from(class.plane, automaton);
            legs.work += CLASS_WORK;
            let (takes, gives) = match leg.onward {
                Onward::Endless => continue,
                Onward::Returns(_) => (1, 1),
                Onward::Loops { takes, gives, .. } => (takes, gives),
            };
            let (common, inverse, _) = takes.gcd_ext(class.modulus);
            let modulus = (class.modulus / common * gives).gcd(first.modulus);
            // The counter is floor + takes·laps, and becomes end.value + gives·laps.
            let mut follow = |floor: u32, end: End| {
                let above = i64::from(class.remainder) - i64::from(floor);
                if above % i64::from(common) != 0 {
                    return None;
                } else if Axis::of(end.plane) == Axis::B && !tested.contains(end.plane) {
                    return Some(end.plane);
                }
                let laps = above / i64::from(common) * i64::from(inverse);
                let next = Class {
                    plane: automaton[end.plane].if_zero,
                    modulus,
                    remainder: (laps * i64::from(gives) + i64::from(end.value)).rem_euclid(modulus.into()) as u32,
                };
                if gives > 0 && self.seen.insert(next) {
                    self.pending.push(next);
                }
                None
            };
            let exit = match leg.onward {
                Onward::Returns(end) => follow(leg.large, end),
                _ => (leg.repeated(takes)).find_map(|x| follow(x, legs.ends[leg.place_of_end(x)])),
            };
            if exit.is_some() {
                return exit;
            }
        }
        None
    }
}
