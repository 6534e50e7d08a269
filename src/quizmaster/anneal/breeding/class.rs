//! Large counters that are known only by a remainder, and where a leg takes them.
//!
//! A loop that takes t and gives g in a lap turns a counter that is known modulo m into one that is known modulo
//! g·m/gcd(m, t). That rules out some of the ends of the next loop.

use dashu_int::ops::{ExtendedGcd, Gcd};

use super::automaton::Automaton;
use super::leg::{Lap, Legs};
use crate::quizmaster::anneal::planes::{Plane, PlaneSet};

/// What following one class costs, in states.
const CLASS_WORK: u64 = 6;

/// The large counters with one remainder, at the start of a leg.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Class {
    pub plane: Plane,
    pub modulus: u32,
    pub remainder: u32,
}

/// One way in which a leg can end for the counters of a class.
pub struct Branch {
    pub tested: Plane,
    pub stepped: PlaneSet,
    /// The number of the class's branches. Each takes an equal share of its counters.
    pub one_of: u32,
    /// None if the counter is large no more.
    pub next: Option<Class>,
}

impl Class {
    pub fn of(plane: Plane, counter: u128, modulus: u32) -> Class {
        Class {
            plane,
            modulus,
            remainder: (counter % u128::from(modulus)) as u32,
        }
    }

    /// The moduli of the next classes divide `finest`.
    pub fn for_each_branch(self, finest: u32, automaton: &Automaton, legs: &mut Legs, mut visit: impl FnMut(Branch)) {
        let leg = legs.from(self.plane, automaton);
        legs.work += CLASS_WORK;
        let Some(Lap {
            takes, gives, stepped, ..
        }) = leg.lap
        else {
            return;
        };
        let (common, inverse, _) = takes.gcd_ext(self.modulus);
        let modulus = (u64::from(self.modulus / common) * u64::from(gives)).gcd(u64::from(finest)) as u32;
        // The counter is floor + takes·laps, and becomes end.value + gives·laps.
        for floor in leg.large - takes..leg.large {
            let (above, end) = (i64::from(self.remainder) - i64::from(floor), legs.end(leg, floor));
            if above % i64::from(common) != 0 {
                continue;
            }
            let laps = above / i64::from(common) * i64::from(inverse) % i64::from(self.modulus);
            visit(Branch {
                tested: end.plane,
                stepped: end.stepped | stepped,
                one_of: takes / common,
                next: (gives > 0).then(|| Class {
                    plane: automaton[end.plane].if_zero,
                    modulus,
                    remainder: (laps * i64::from(gives) + i64::from(end.value)).rem_euclid(modulus.into()) as u32,
                }),
            });
        }
    }
}
