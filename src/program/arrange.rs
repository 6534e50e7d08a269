//! The free choices in a packed program, and a search for those that take the fewest terminals.
//!
//! A clause may test and raise its registers in any order, and a transfer may run either way. That decides which loops
//! are shared, and how evenly the planes fall on the two sides. It never changes what the program does.

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::model::Clause;

/// The transfers past so many run the way in which the number arrives.
const FLIPS: usize = 32;
/// How much worse an arrangement may be, early in the search, and still be the one to go on from.
const MAX_SETBACK: usize = 10;

#[derive(Clone)]
pub struct Arrangement {
    pub clauses: Vec<Clause>,
    pub flips: [bool; FLIPS],
    /// Whether large constants get two registers of their own as helpers. The search leaves this as it is.
    pub adds_helpers: bool,
}

impl Arrangement {
    pub fn as_written(clauses: &[Clause]) -> Arrangement {
        Arrangement {
            clauses: clauses.to_vec(),
            flips: [false; FLIPS],
            adds_helpers: false,
        }
    }

    /// Makes one choice anew.
    pub fn mutate(&mut self, random: &mut impl Rng) {
        let clause = random.random_range(0..self.clauses.len());
        match random.random_range(0..3) {
            0 => self.clauses[clause].conditions.shuffle(random),
            1 => self.clauses[clause].changes.shuffle(random),
            _ => self.flips[random.random_range(0..FLIPS)] ^= true,
        }
    }

    /// Anneals, alike in every run, and returns the cheapest arrangement that it met.
    pub fn improved(self, tries: usize, cost: impl Fn(&Arrangement) -> usize) -> Arrangement {
        let mut random = ChaCha8Rng::seed_from_u64(0);
        let mut current = (cost(&self), self);
        let mut best = current.clone();
        for tries_left in (0..tries).rev() {
            let mut changed = current.1.clone();
            for _ in 0..random.random_range(1..=3) {
                changed.mutate(&mut random);
            }
            let changed = (cost(&changed), changed);
            if changed.0.saturating_sub(current.0) <= random.random_range(0..=MAX_SETBACK * tries_left / tries) {
                current = changed;
                if current.0 < best.0 {
                    best = current.clone();
                }
            }
        }
        best.1
    }
}
