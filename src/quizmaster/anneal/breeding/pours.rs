//! The legs that a run has taken before, as pours for the solver's halving.

use std::ops::Range;

use super::automaton::{Automaton, Used};
use super::counts::Counts;
use super::leg::{End, Legs, Onward};
use crate::quizmaster::anneal::planes::{MAX_PLANES, Plane, PlaneSet};
use crate::quizmaster::strategy::Cancel;
use crate::solver::pour::{Coefficients, Halving, KnownPours, Moduli, PourId, SPARE_BITS, StopId};
use crate::solver::verdict::stop_if;

/// So many pours show how often each of them comes.
const FAIR_SAMPLE: usize = 256;

/// A stop is the plane on which a leg starts, and a pour ends with the test that succeeds.
pub struct Pours {
    /// For each stop, its pours in the order of their remainders.
    of_stop: [Range<PourId>; MAX_PLANES],
    /// One that would use something new leads nowhere.
    coefficients: Vec<Coefficients>,
    primes: Vec<u64>,
    taken: Vec<PourId>,
    moduli: Moduli,
    /// In the solver's states.
    pub work: u64,
}

impl KnownPours for Pours {
    fn known_take(&self, stop: StopId) -> u64 {
        self.of_stop[stop as usize].len() as u64
    }

    fn known_pour(&self, stop: StopId, remainder: u64) -> Option<PourId> {
        Some(self.of_stop[stop as usize].start + remainder as PourId)
    }

    fn coefficients(&self) -> &[Coefficients] {
        &self.coefficients
    }

    fn primes(&self) -> &[u64] {
        &self.primes
    }
}

impl Pours {
    pub fn new() -> Pours {
        Pours {
            of_stop: [const { 0..0 }; MAX_PLANES],
            coefficients: Vec::new(),
            primes: Vec::new(),
            taken: Vec::new(),
            moduli: Moduli::default(),
            work: 0,
        }
    }

    /// Lists the pours that use no more than `used`.
    pub fn list(&mut self, legs: &mut Legs, automaton: &Automaton, used: Used) {
        self.coefficients.clear();
        self.primes.clear();
        let stops: PlaneSet = used.tested.iter().map(|plane| automaton[plane].if_zero).collect();
        for stop in stops.iter() {
            let (leg, first) = (legs.from(stop, automaton), self.coefficients.len() as PourId);
            // From x = floor + take·laps to give·laps + end.value.
            let pour = |floor: u32, [take, give, lap]: [u32; 3], end: End, in_laps: PlaneSet| {
                let laps_at_zero = -i64::from(floor / take);
                let is_known = used.tested.contains(end.plane) && ((end.stepped | in_laps) - used.stepped).is_empty();
                Coefficients {
                    take: take.into(),
                    give: give.into(),
                    base: laps_at_zero * i64::from(give) + i64::from(end.value),
                    lap: lap.into(),
                    steps: laps_at_zero * i64::from(lap) + i64::from(end.steps) + 1,
                    least: -laps_at_zero as u64,
                    next: (is_known && give > 0).then(|| automaton[end.plane].if_zero.into()),
                }
            };
            match leg.onward {
                Onward::Endless => {}
                Onward::Returns(end) => (self.coefficients).push(pour(leg.large, [1, 1, 0], end, end.stepped)),
                Onward::Loops {
                    takes,
                    gives,
                    steps,
                    stepped,
                } => {
                    let pours = leg.repeated(takes).map(|x| {
                        let end = legs.ends[leg.place_of_end(x)];
                        pour(x, [takes, gives, steps], end, stepped)
                    });
                    self.coefficients.extend(pours);
                    self.coefficients[first as usize..].rotate_left((takes - leg.large % takes) as usize);
                    for divisor in (2..=u64::from(takes)).filter(|&divisor| u64::from(takes).is_multiple_of(divisor)) {
                        if self.primes.iter().all(|prime| divisor % prime != 0) {
                            self.primes.push(divisor);
                        }
                    }
                }
            }
            self.of_stop[usize::from(stop)] = first..self.coefficients.len() as PourId;
        }
        self.moduli = Moduli::suiting(self, 0..self.coefficients.len() as PourId);
    }

    /// Takes up to `most` of the listed pours, and returns how many.
    pub fn take(&mut self, plane: &mut Plane, counts: &mut Counts, most: u64, cancel: &Cancel) -> u64 {
        let (mut taken, mut moduli, mut work) = (std::mem::take(&mut self.taken), std::mem::take(&mut self.moduli), 0);
        taken.clear();
        let mut halving = Halving {
            table: self,
            stop: (*plane).into(),
            taken: &mut taken,
            room: most as usize,
            work: &mut work,
            max_work: u64::MAX,
            watch: &|| stop_if(cancel.is_set()),
        };
        while halving.room > 0 && counts.long_bits() > SPARE_BITS {
            counts.change_in_full(|counter, steps| *steps += halving.advance(&mut moduli, counter));
        }
        *plane = halving.stop as Plane;
        if taken.len() >= FAIR_SAMPLE {
            moduli = Moduli::suiting(self, taken.iter().copied());
        }
        (self.taken, self.moduli, self.work) = (taken, moduli, self.work + work);
        self.taken.len() as u64
    }
}
