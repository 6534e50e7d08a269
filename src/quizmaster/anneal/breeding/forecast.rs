//! How long a run is likely to get, without running it.
//!
//! The digits of a large counter are as good as random, but for the last few, which the latest loops have written. So
//! the classes of the counter form a Markov chain. In the long run it takes an exit at some rate, and the counter grows
//! at another. Their ratio is the growth to expect before that exit.
//!
//! A forecast only guides the hunt. It keeps to the operations on floats that round alike on every system.

use rustc_hash::FxHashMap;

use super::automaton::{Automaton, Used};
use super::class::Class;
use super::leg::Legs;
use super::population::bits;
use crate::machine::Natural;
use crate::quizmaster::anneal::planes::{MAX_PLANES, Plane, PlaneSet};

/// A chain of more classes gets no forecast.
const MAX_CLASSES: usize = 1 << 14;
/// The legs after which the chain has forgotten its first class.
const SETTLING_LEGS: usize = 48;
/// The rates are averaged over so many legs more, which is a multiple of the usual periods.
const MEASURED_LEGS: usize = 12;
/// What an edge costs over all those legs, in states.
const EDGE_WORK: u64 = 12;
/// The place of no class: the counter is large no more, or the leg never ends.
const LOST: usize = 0;

#[derive(Clone, Copy, Debug)]
pub struct Forecast {
    pub exit: Plane,
    /// What the counter is expected to gain before the exit, times the chance that the run gets there.
    pub bits: f64,
    /// All that the run may use while its counter is large.
    pub used: Used,
}

struct Edge {
    from: u32,
    to: u32,
    chance: f32,
    tested: Plane,
}

/// The chain of the latest forecast.
#[derive(Default)]
pub struct Forecaster {
    /// Each has the place after its index.
    classes: Vec<Class>,
    places: FxHashMap<Class, u32>,
    edges: Vec<Edge>,
    used: Used,
}

impl Forecaster {
    /// For the one of these exits that is expected last. Counters are told apart by the modulus of `first`.
    pub fn forecast(
        &mut self,
        exits: PlaneSet,
        first: Class,
        automaton: &Automaton,
        legs: &mut Legs,
    ) -> Option<Forecast> {
        let is_whole = self.build_chain(first, automaton, legs);
        legs.work += EDGE_WORK * self.edges.len() as u64;
        let exits = exits & self.used.tested;
        if !is_whole || exits.is_empty() {
            return None;
        }
        let (shares, mut growths) = (self.shares(), [0.0; MAX_PLANES]);
        for plane in PlaneSet::from_iter(self.classes.iter().map(|class| class.plane)).iter() {
            if let Some(lap) = legs.from(plane, automaton).lap {
                growths[usize::from(plane)] = fine_bits(lap.gives) - fine_bits(lap.takes);
            }
        }
        let forecasts = exits.iter().map(|exit| Forecast {
            exit,
            bits: self.growth_before(exit, &shares, &growths),
            used: self.used,
        });
        forecasts
            .filter(|forecast| forecast.bits > 0.0)
            .max_by(|one, other| one.bits.total_cmp(&other.bits))
    }

    /// False if it has too many classes.
    fn build_chain(&mut self, first: Class, automaton: &Automaton, legs: &mut Legs) -> bool {
        self.classes.clear();
        self.places.clear();
        self.edges.clear();
        self.used = Used::default();
        self.place_of(first);
        for from in 1..MAX_CLASSES as u32 {
            let Some(&class) = self.classes.get(from as usize - 1) else {
                return true;
            };
            class.for_each_branch(first.modulus, automaton, legs, |branch| {
                self.used.stepped |= branch.stepped;
                self.used.tested |= PlaneSet::only(branch.tested);
                let to = branch.next.map_or(LOST as u32, |next| self.place_of(next));
                self.edges.push(Edge {
                    from,
                    to,
                    chance: 1.0 / branch.one_of as f32,
                    tested: branch.tested,
                });
            });
        }
        false
    }

    fn place_of(&mut self, class: Class) -> u32 {
        *self.places.entry(class).or_insert_with(|| {
            self.classes.push(class);
            self.classes.len() as u32
        })
    }

    /// For each place, the share of the legs that start there in the long run.
    fn shares(&self) -> Vec<f64> {
        let [mut now, mut next, mut shares] = std::array::from_fn(|_| vec![0.0; 1 + self.classes.len()]);
        now[1] = 1.0;
        for leg in 0..SETTLING_LEGS + MEASURED_LEGS {
            if leg >= SETTLING_LEGS {
                for (share, now) in shares.iter_mut().zip(&now) {
                    *share += now / MEASURED_LEGS as f64;
                }
            }
            next.fill(0.0);
            for edge in &self.edges {
                next[edge.to as usize] += now[edge.from as usize] * f64::from(edge.chance);
            }
            std::mem::swap(&mut now, &mut next);
        }
        shares
    }

    /// A run ends at the exit, or strays to where the exit cannot be reached, whichever comes first.
    fn growth_before(&self, exit: Plane, shares: &[f64], growths: &[f64; MAX_PLANES]) -> f64 {
        let leads_out = self.leading_to(exit);
        let (mut growth, mut leaving, mut straying) = (0.0, 0.0, 0.0);
        for edge in self.edges.iter().filter(|edge| leads_out[edge.from as usize]) {
            let rate = shares[edge.from as usize] * f64::from(edge.chance);
            growth += rate * growths[usize::from(self.classes[edge.from as usize - 1].plane)];
            if edge.tested == exit {
                leaving += rate;
            } else if !leads_out[edge.to as usize] {
                straying += rate;
            }
        }
        if leaving == 0.0 {
            return 0.0;
        }
        growth / (leaving + straying) * (leaving / (leaving + straying))
    }

    /// For each place, whether the exit can be reached from it.
    fn leading_to(&self, exit: Plane) -> Vec<bool> {
        let (mut leads_out, mut has_grown) = (vec![false; 1 + self.classes.len()], true);
        while std::mem::take(&mut has_grown) {
            for edge in self.edges.iter().rev() {
                if !leads_out[edge.from as usize] && (edge.tested == exit || leads_out[edge.to as usize]) {
                    (leads_out[edge.from as usize], has_grown) = (true, true);
                }
            }
        }
        leads_out
    }
}

/// The binary logarithm. The power divides the error of `bits`.
fn fine_bits(number: u32) -> f64 {
    bits(&Natural::from(number).pow(16)) / 16.0
}
