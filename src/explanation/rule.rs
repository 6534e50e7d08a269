//! A rule: one leg of the path, made true for a whole family of states on its wall.
//!
//! A pour says how its numbers grow with k. For a leg that was walked, let the free counter be larger at the leg's beginning. Each loop that lowers a counter which is larger takes as
//! many more laps as use up the difference, and passes it on to the other counter. That fixes how all numbers grow
//! with k. If none of them falls and the moves are allowed for two neighbouring k, they are allowed for all larger k.

use dashu_int::ops::Gcd;

use super::itinerary::Leg;
use crate::machine::{GOAL, Integer, Linear, Point};
use crate::solver::pour::{Formula, Pour};

/// No lap is long enough to bring a counter from here to zero.
const FAR: u64 = 1 << 62;

/// For every k from `least` on, there is a walk of so many steps between the two states.
#[derive(Clone, Debug)]
pub struct Rule {
    pub from: Point<Linear>,
    pub to: Point<Linear>,
    pub steps: Linear,
    pub least: Integer,
    /// The loops that the walk runs, in order.
    pub loops: Vec<usize>,
}

/// How much a leg's numbers grow when k does by one.
struct Slopes {
    from: [Integer; 2],
    to: [Integer; 2],
    /// Of each piece.
    laps: Vec<Integer>,
}

impl Rule {
    pub(super) fn generalizing(leg: &Leg) -> Option<Rule> {
        let free = leg.from.zeros.iter().position(|&zero| !zero)?;
        Rule::along(leg, free, Slopes::of(leg, free)?)
    }

    /// The leg is the pour for a large k. None for one that raises a counter from nothing, by any number of laps.
    pub(super) fn of_pour(leg: &Leg, pour: &Pour) -> Option<Rule> {
        let Formula { from, to, steps, .. } = &pour.formula;
        let growing = (0..leg.pieces.len()).max_by_key(|&piece| &leg.pieces[piece].stretch.times)?;
        let mut laps = vec![Integer::ZERO; leg.pieces.len()];
        laps[growing] = &steps.slope / leg.pieces[growing].stretch.lap.len();
        let [from_slopes, to_slopes] =
            [(pour.from, from), (pour.to, to)].map(|(site, x)| site.with(x.slope.clone(), |_| Integer::ZERO).counters);
        let slopes = Slopes {
            from: from_slopes,
            to: to_slopes,
            laps,
        };
        (!from.slope.is_zero()).then(|| Rule::along(leg, pour.from.axis, slopes))?
    }

    fn along(leg: &Leg, free: usize, slopes: Slopes) -> Option<Rule> {
        // The free coordinate, as it is printed, is pk + q with q below p.
        let coordinate = &leg.from.point.counters[free] + leg.machine.origin(leg.from.point.plane)[free];
        let seen: Integer = coordinate / &slopes.from[free];
        let linear = |value: &Integer, slope: &Integer| Linear {
            slope: slope.clone(),
            constant: value - slope * &seen,
        };
        let family = |point: &Point<Integer>, slopes: &[Integer; 2]| Point {
            plane: point.plane,
            counters: [0, 1].map(|axis| linear(&point.counters[axis], &slopes[axis])),
        };
        let pieces = || leg.pieces.iter().zip(&slopes.laps);
        let laps: Vec<_> = pieces()
            .map(|(piece, more)| linear(&piece.stretch.times.clone().into(), more))
            .collect();
        let more_steps = pieces().map(|(piece, more)| more * piece.stretch.lap.len()).sum();
        let from = family(&leg.from.point, &slopes.from);
        Some(Rule {
            least: least_k(&|k, fewest_laps| is_allowed(leg, &from, &laps, k, fewest_laps), &seen)?,
            to: family(&leg.to.point, &slopes.to),
            steps: linear(&leg.steps, &more_steps),
            loops: leg.pieces.iter().filter_map(|piece| piece.loop_number).collect(),
            from,
        })
    }

    /// This rule and then the next. None unless both move one counter that grows with k.
    pub(super) fn then(&self, next: &Rule) -> Option<Rule> {
        let both = self.of_counter()?.then(&next.of_counter()?)?;
        let with = |point: &Point<Linear>, counter: &Linear| {
            point
                .clone()
                .map(|each| if each.slope.is_zero() { each } else { counter.clone() })
        };
        Some(Rule {
            from: with(&self.from, &both.from),
            to: with(&next.to, &both.to),
            steps: both.steps,
            least: both.least,
            loops: [&self.loops[..], &next.loops].concat(),
        })
    }

    /// What it does to the counter that grows with k.
    fn of_counter(&self) -> Option<Formula> {
        let growing = |point: &Point<Linear>| match &point.counters {
            [fixed, growing] | [growing, fixed] if fixed.slope.is_zero() => Some(growing.clone()),
            _ => None,
        };
        let (steps, least) = (self.steps.clone(), self.least.clone());
        Some(Formula {
            from: growing(&self.from)?,
            to: growing(&self.to)?,
            steps,
            least,
        })
    }

    pub fn leads_to_goal(&self) -> bool {
        self.to.plane == GOAL && self.to.counters.iter().all(|counter| *counter == Linear::new(0, 0))
    }

    /// The k for which the rule starts from this state.
    pub fn k_at(&self, point: &Point<Integer>) -> Option<Integer> {
        let (family, value) = self
            .from
            .counters
            .iter()
            .zip(&point.counters)
            .find(|(family, _)| !family.slope.is_zero())?;
        let k = (value - &family.constant) / &family.slope;
        (k >= self.least && self.from.at(&k) == *point).then_some(k)
    }

    pub(super) fn predicts(&self, leg: &Leg) -> bool {
        self.k_at(&leg.from.point)
            .is_some_and(|k| self.to.at(&k) == leg.to.point && self.steps.at(&k) == leg.steps)
    }
}

impl Slopes {
    /// None if a counter would fall as k grows, or the leg would miss its last wall.
    fn of(leg: &Leg, free: usize) -> Option<Slopes> {
        let from = [0, 1].map(|axis| Integer::from(axis == free));
        let mut slopes = Slopes {
            to: from.clone(),
            from,
            laps: Vec::new(),
        };
        for piece in leg.pieces {
            let motion = leg.machine.moves().motion(piece.stretch.lap);
            let used_up =
                (0..2).find(|&axis| piece.stretch.is_loop() && motion[axis] < 0 && !slopes.to[axis].is_zero());
            let more_laps = used_up.map_or(Integer::ZERO, |axis| {
                let fall = Integer::from(-motion[axis]);
                slopes.scale(&(&fall / Integer::from((&fall).gcd(&slopes.to[axis]))));
                &slopes.to[axis] / fall
            });
            (0..2).for_each(|axis| slopes.to[axis] += &more_laps * motion[axis]);
            slopes.laps.push(more_laps);
            if slopes.to.iter().any(|slope| *slope < Integer::ZERO) {
                return None;
            }
        }
        (0..2)
            .all(|axis| !leg.to.zeros[axis] || slopes.to[axis].is_zero())
            .then_some(slopes)
    }

    fn scale(&mut self, factor: &Integer) {
        if !factor.is_one() {
            self.from
                .iter_mut()
                .chain(&mut self.to)
                .chain(&mut self.laps)
                .for_each(|slope| *slope *= factor);
        }
    }
}

/// Whether the leg's moves can be taken for this k, with no loop run less than `fewest_laps`.
fn is_allowed(leg: &Leg, from: &Point<Linear>, laps: &[Linear], k: &Integer, fewest_laps: u8) -> bool {
    let lap_is_allowed = |lap: &[u32], counters: &[Integer; 2]| {
        (0..2).all(|axis| {
            let begin = u64::try_from((&counters[axis]).min(&FAR.into())).ok();
            let mut ops = lap
                .iter()
                .map(|&place| leg.machine.moves().all()[place as usize].ops()[axis]);
            begin
                .and_then(|begin| ops.try_fold(begin, |value, op| op.apply(value)))
                .is_some()
        })
    };
    let mut counters = from.at(k).counters;
    leg.pieces.iter().zip(laps).all(|(piece, laps)| {
        let (lap, laps, motion) = (
            piece.stretch.lap,
            laps.at(k),
            leg.machine.moves().motion(piece.stretch.lap),
        );
        let after = |laps: &Integer| [0, 1].map(|axis| &counters[axis] + laps * motion[axis]);
        // What holds in the first lap and in the last holds in those between.
        let allowed = laps >= fewest_laps.into()
            && (laps.is_zero() || lap_is_allowed(lap, &counters) && lap_is_allowed(lap, &after(&(&laps - 1))));
        counters = after(&laps);
        allowed
    })
}

/// The least k from which on the moves are `allowed`, given that they are for `seen`.
fn least_k(allowed: &dyn Fn(&Integer, u8) -> bool, seen: &Integer) -> Option<Integer> {
    if !allowed(&(seen + 1), 1) {
        return None;
    }
    // While every loop is run, a larger k can only help. The least is nearly always tiny, so look from below.
    let (mut too_small, mut enough) = (Integer::NEG_ONE, Integer::ZERO);
    while !allowed(&enough, 1) {
        (too_small, enough) = (enough.clone(), 2 * enough + 1);
    }
    while &enough - &too_small > Integer::ONE {
        let middle: Integer = (&enough + &too_small) / 2;
        if allowed(&middle, 1) {
            enough = middle
        } else {
            too_small = middle
        }
    }
    Some(if too_small >= Integer::ZERO && allowed(&too_small, 0) {
        too_small
    } else {
        enough
    })
}
