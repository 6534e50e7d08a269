//! The pours that a chain has taken since its last repeat, and the period with which they end.

use super::table::PourId;

/// The history is looked at when it is this long, and then whenever it has doubled.
const FIRST_LOOK: usize = 32;
/// Only so many of the last pours are looked at, so a period has at most half as many.
const WINDOW: usize = 1 << 16;

pub struct History {
    pub pours: Vec<PourId>,
    /// Those that were dropped from the front.
    dropped: usize,
    next_look: usize,
    /// A period has been seen, and the next look is where its row ends.
    is_aligning: bool,
}

/// The history ends with this many whole passes of a row of so many pours.
#[derive(Clone, Copy)]
pub struct Period {
    pub pours: usize,
    pub passes: usize,
}

impl Default for History {
    fn default() -> History {
        History {
            pours: Vec::new(),
            dropped: 0,
            next_look: FIRST_LOOK,
            is_aligning: false,
        }
    }
}

impl History {
    /// How many pours may be taken before the next look.
    pub fn room(&self) -> usize {
        self.next_look - self.dropped - self.pours.len()
    }

    pub fn recent(&self) -> &[PourId] {
        &self.pours[self.pours.len().saturating_sub(WINDOW)..]
    }

    pub fn forget_old(&mut self) {
        if self.pours.len() > 2 * WINDOW {
            self.dropped += self.pours.drain(..self.pours.len() - WINDOW).len();
        }
    }

    /// The period that reaches furthest back, if its row has just ended. The row is cut where the period began, so
    /// that a loop of the maze's program is the same row each time.
    pub fn look(&mut self) -> Option<Period> {
        let (found, was_aligning) = (longest_period(self.recent()), std::mem::take(&mut self.is_aligning));
        match found {
            Some((pours, span)) if span % pours != 0 && !was_aligning => {
                self.is_aligning = true;
                self.next_look += pours - span % pours;
                None
            }
            _ => {
                self.next_look *= 2;
                found.map(|(pours, span)| Period {
                    pours,
                    passes: span / pours,
                })
            }
        }
    }
}

/// The longest end that is a row run twice or more: the length of the shortest such row, and that of the end.
fn longest_period(pours: &[PourId]) -> Option<(usize, usize)> {
    let back = |distance: usize| pours[pours.len() - 1 - distance];
    // The Z-algorithm, from the end: how far back the pours equal those a period before them.
    let (mut matched, mut leader, mut best) = (vec![0; pours.len() / 2 + 1], 0, None);
    for period in 1..matched.len() {
        let known = (leader + matched[leader]).saturating_sub(period);
        let mut count = known.min(matched[period - leader]);
        while period + count < pours.len() && back(count) == back(period + count) {
            count += 1;
        }
        matched[period] = count;
        if count > known {
            leader = period;
        }
        if count >= period && best.is_none_or(|(_, span)| period + count > span) {
            best = Some((period, period + count));
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn the_period_is_the_one_that_trying_all_finds() {
        let (mut rng, mut periodic) = (rand_chacha::ChaCha8Rng::seed_from_u64(1), 0);
        for _ in 0..3000 {
            let mut word = |most| Vec::from_iter((0..rng.random_range(0..most)).map(|_| rng.random_range(0..2)));
            let pours = [word(9), word(7).repeat(3), word(2)].concat();
            let span = |period: usize| {
                period
                    + pours
                        .iter()
                        .rev()
                        .zip(pours.iter().rev().skip(period))
                        .take_while(|(a, b)| a == b)
                        .count()
            };
            let periods = (1..=pours.len() / 2).rev().map(|period| (period, span(period)));
            let expected = periods
                .filter(|&(period, span)| span >= 2 * period)
                .max_by_key(|&(_, span)| span);
            assert_eq!(longest_period(&pours), expected, "{pours:?}");
            periodic += u32::from(expected.is_some());
        }
        assert!(periodic > 1500, "{periodic}");
    }
}
