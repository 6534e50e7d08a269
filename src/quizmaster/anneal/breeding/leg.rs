//! What an automaton does between two successful tests for zero.
//!
//! After such a test one counter is zero, so the state is a plane and the other counter, x. One walk from that plane,
//! with x left open, tells where the next test succeeds for every x.

use dashu_int::ops::Gcd;

use super::automaton::{Automaton, Transition};
use crate::quizmaster::anneal::planes::{Axis, MAX_PLANES, Plane, PlaneSet};

/// A test that succeeds, and the way there.
#[derive(Clone, Copy, Debug, Default)]
pub struct End {
    pub plane: Plane,
    /// The counter that is not tested.
    pub value: u32,
    pub steps: u32,
    pub stepped: PlaneSet,
}

/// What a larger x adds to a leg: each lap takes from x and gives to the counter that is not tested in the end.
#[derive(Clone, Copy, Debug)]
pub struct Lap {
    pub takes: u32,
    pub gives: u32,
    pub steps: u32,
    pub stepped: PlaneSet,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Leg {
    /// The place in `Legs::ends` of the end for x = 0; those for 1, 2, … follow.
    first_end: u32,
    /// The least x that has no end of its own. From there on the last ends, one for each that a lap takes, repeat.
    pub large: u32,
    /// None if the leg never ends for such an x.
    pub lap: Option<Lap>,
}

/// The counters as a walk last stood on a plane; x is counted from its first value.
#[derive(Clone, Copy, Default)]
struct Visit {
    walk: u64,
    own: u32,
    x: i32,
    steps: u32,
    ends: bool,
}

/// The legs of one automaton, each worked out when it is first needed.
pub struct Legs {
    known: PlaneSet,
    legs: [Leg; MAX_PLANES],
    ends: Vec<End>,
    visits: [Visit; MAX_PLANES],
    walks: u64,
    /// The least common multiple of what their loops take. Loops share no plane, which keeps it below 2³⁶.
    pub divisors: u64,
    /// The same for what they give.
    pub multipliers: u64,
    /// The steps of all walks for this automaton.
    pub work: u64,
}

impl Legs {
    pub fn new() -> Legs {
        Legs {
            known: PlaneSet::default(),
            legs: [Leg::default(); MAX_PLANES],
            ends: Vec::new(),
            visits: [Visit::default(); MAX_PLANES],
            walks: 0,
            divisors: 1,
            multipliers: 1,
            work: 0,
        }
    }

    pub fn clear(&mut self) {
        (self.known, self.divisors, self.multipliers, self.work) = (PlaneSet::default(), 1, 1, 0);
        self.ends.clear();
    }

    /// The leg that starts on `plane`, whose own counter is zero.
    #[inline]
    pub fn from(&mut self, plane: Plane, automaton: &Automaton) -> Leg {
        if !self.known.contains(plane) {
            let first_end = self.ends.len() as u32;
            let lap = self.walk(plane, automaton);
            let large = self.ends.len() as u32 - first_end;
            self.legs[usize::from(plane)] = Leg { first_end, large, lap };
            self.known |= PlaneSet::only(plane);
        }
        self.legs[usize::from(plane)]
    }

    /// For an x below `leg.large`.
    #[inline]
    pub fn end(&self, leg: Leg, x: u32) -> &End {
        &self.ends[(leg.first_end + x) as usize]
    }

    /// Adds an end each time that x is about to fall lower than before.
    fn walk(&mut self, mut plane: Plane, automaton: &Automaton) -> Option<Lap> {
        self.walks += 1;
        let own_counter = Axis::of(plane);
        let (mut own, mut x, mut lowest, mut steps, mut stepped) = (0u32, 0i32, 0i32, 0u32, PlaneSet::default());
        let lap = loop {
            let Transition { takes, gives, to, .. } = automaton[plane];
            let on_own = Axis::of(plane) == own_counter;
            let end = move |value| End {
                plane,
                value,
                steps,
                stepped,
            };
            if takes & on_own & (own == 0) {
                // Back at the same wall: a larger x is carried along, as by a lap without steps.
                self.ends.push(end(x.abs_diff(lowest)));
                break Some(Lap {
                    takes: 1,
                    gives: 1,
                    steps: 0,
                    stepped,
                });
            }
            let ends = takes & !on_own & (x == lowest);
            let visit = Visit {
                walk: self.walks,
                own,
                x,
                steps,
                ends,
            };
            let last = std::mem::replace(&mut self.visits[usize::from(plane)], visit);
            if last.walk == self.walks && own >= last.own {
                if x >= last.x {
                    break None;
                }
                if ends && last.ends {
                    let (takes, gives, steps) = (x.abs_diff(last.x), own - last.own, steps - last.steps);
                    self.divisors = least_common_multiple(self.divisors, takes);
                    self.multipliers = least_common_multiple(self.multipliers, gives.max(1));
                    break Some(Lap {
                        takes,
                        gives,
                        steps,
                        stepped,
                    });
                }
            }
            if ends {
                self.ends.push(end(own));
                lowest -= 1;
            }
            let to_own = Axis::of(to) == own_counter;
            own = own + u32::from(gives & to_own) - u32::from(takes & on_own);
            x += i32::from(gives & !to_own) - i32::from(takes & !on_own);
            stepped |= PlaneSet::only(plane);
            (plane, steps) = (to, steps + 1);
        };
        self.work += u64::from(steps);
        lap
    }
}

fn least_common_multiple(one: u64, other: u32) -> u64 {
    one / one.gcd(u64::from(other)) * u64::from(other)
}
