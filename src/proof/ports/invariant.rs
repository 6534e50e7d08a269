//! Checking that a stated set of states separates the start from the goal. The steps are those of "Invariants" in
//! `docs/proofs.md`.

use crate::proof::format::CellSet;
use crate::proof::transition::{Shift, Transition};

/// The coefficients of αa + βb.
type Form = [i64; 2];
/// An upper bound on a form. None is infinite.
type Bound = Option<i64>;

/// Where one counter lies.
#[derive(Clone, Copy)]
struct Interval {
    least: i64,
    most: Bound,
}

/// The greatest value of a form where a and b lie in these intervals.
fn greatest([alpha, beta]: Form, [a, b]: [Interval; 2]) -> Bound {
    let term = |factor: i64, values: Interval| Some(factor * if factor > 0 { values.most? } else { values.least });
    Some(term(alpha, a)? + term(beta, b)?)
}

fn is_at_most(bound: Bound, value: i64) -> bool {
    bound.is_some_and(|bound| bound <= value)
}

/// Step 2: whether even the form's least value in the cell is above the bound.
fn excludes([alpha, beta]: Form, bound: i64, cell: [Interval; 2]) -> bool {
    greatest([-alpha, -beta], cell).is_some_and(|negated_least| -negated_least > bound)
}

impl CellSet {
    fn classes(&self) -> usize {
        self.threshold + self.modulus
    }

    fn cell(&self, plane: usize, [a, b]: [usize; 2]) -> Option<&[Bound]> {
        self.cells[(plane * self.classes() + a) * self.classes() + b].as_deref()
    }

    /// Whether the set holds the end at which its direction begins, and not the other.
    pub fn separates_the_ends(&self) -> bool {
        self.holds_origin(self.direction.source().plane) && !self.holds_origin(self.direction.target().plane)
    }

    /// At the origin every form is 0.
    fn holds_origin(&self, plane: usize) -> bool {
        self.cell(plane, [0, 0])
            .is_some_and(|bounds| bounds.iter().flatten().all(|&bound| bound >= 0))
    }

    /// True only if the transition leads from no state of the set to one outside it.
    pub fn is_closed_under(&self, transition: Transition) -> bool {
        for a in 0..self.classes() {
            for b in 0..self.classes() {
                let Some(bounds) = self.cell(transition.from, [a, b]) else {
                    continue;
                };
                for new_a in self.landings(a, transition.a).into_iter().flatten() {
                    for new_b in self.landings(b, transition.b).into_iter().flatten() {
                        if !self.holds_all_that_land(bounds, transition, [new_a, new_b]) {
                            return false;
                        }
                    }
                }
            }
        }
        true
    }

    fn class_of(&self, value: usize) -> usize {
        if value < self.threshold {
            value
        } else {
            self.threshold + (value - self.threshold) % self.modulus
        }
    }

    /// The classes in which the values of a class land. Its two least values show them all: a port tells only 0
    /// from the rest, and every later value lands a multiple of the modulus beyond the second.
    fn landings(&self, class: usize, shift: Shift) -> [Option<usize>; 2] {
        let landing = |value: usize| {
            let applies = shift.applies_at(value as i64);
            applies.then(|| self.class_of((value as i64 + shift.change) as usize))
        };
        let first = landing(class);
        let second = landing(class + self.modulus).filter(|_| class >= self.threshold);
        [first, second.filter(|_| second != first)]
    }

    /// Whether the set holds each state of the classes `landing` that the transition makes of one within `bounds`.
    fn holds_all_that_land(&self, bounds: &[Bound], transition: Transition, landing: [usize; 2]) -> bool {
        // Step 1: the port adds a constant to each form.
        let moved = self.forms.iter().zip(bounds).map(|(&[alpha, beta], bound)| {
            let change = alpha * transition.a.change + beta * transition.b.change;
            ([alpha, beta], bound.map(|bound| bound + change))
        });
        let cell = landing.map(|class| self.values_of(class));
        let mut landed = cell;
        for (form, bound) in moved.clone() {
            let Some(bound) = bound else { continue };
            if excludes(form, bound, cell) {
                return true;
            }
            self.confine(&mut landed, form, bound, cell);
        }
        if landed.iter().any(|values| is_at_most(values.most, values.least - 1)) {
            return true;
        }
        // Step 4: each finite bound of the new cell follows from step 1, or from what step 3 left.
        let Some(stated) = self.cell(transition.to, landing) else {
            return false;
        };
        moved.zip(stated).all(|((form, moved), stated)| {
            stated.is_none_or(|stated| is_at_most(moved, stated) || is_at_most(greatest(form, landed), stated))
        })
    }

    /// A class below the threshold is one exact value. The others go on for ever, in steps of the modulus.
    fn values_of(&self, class: usize) -> Interval {
        Interval {
            least: class as i64,
            most: (class < self.threshold).then_some(class as i64),
        }
    }

    /// Step 3: where one counter of the cell is exact, the bound confines the other. For example a − b ≤ 5 with b = 1
    /// confines the class 3, 5, 7, … of a to 3 and 5.
    fn confine(&self, landed: &mut [Interval; 2], form: Form, bound: i64, cell: [Interval; 2]) {
        let modulus = self.modulus as i64;
        // What the bound leaves at the cell's least point.
        let slack = bound - form[0] * cell[0].least - form[1] * cell[1].least;
        for (counter, other) in [(0, 1), (1, 0)] {
            let (factor, is_other_exact) = (form[counter], cell[other].most.is_some());
            if factor == 0 || !is_other_exact {
                continue;
            }
            // The counter moves in whole steps of the modulus. Rounding down is right for a negative slack too.
            let distance = slack.div_euclid(factor.abs() * modulus) * modulus;
            let Interval { least, most } = &mut landed[counter];
            if factor > 0 {
                *most = Some(most.unwrap_or(i64::MAX).min(cell[counter].least + distance));
            } else {
                *least = (*least).max(cell[counter].least - distance);
            }
        }
    }
}
