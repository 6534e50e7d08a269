//! Checking that a stated set of states separates the start from the goal.

use crate::proof::format::CellSet;
use crate::proof::transition::{Shift, Transition};

/// The values that a coordinate can have: from `least` to `most`, if there is a greatest, a modulus apart.
#[derive(Clone, Copy)]
struct Values {
    least: i64,
    most: Option<i64>,
}

/// The greatest value of a form, or none if it has no greatest.
fn greatest(form: [i64; 2], values: [Values; 2]) -> Option<i64> {
    let mut sum = 0;
    for (factor, values) in form.into_iter().zip(values) {
        sum += factor * if factor > 0 { values.most? } else { values.least };
    }
    Some(sum)
}

impl CellSet {
    fn classes(&self) -> usize {
        self.threshold + self.modulus
    }

    fn cell(&self, plane: usize, [a, b]: [usize; 2]) -> Option<&[Option<i64>]> {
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
                        if !self.holds_image(bounds, transition, [new_a, new_b]) {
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

    /// Whether the set holds every state of the classes `landing` to which the transition leads from within `bounds`.
    fn holds_image(&self, bounds: &[Option<i64>], transition: Transition, landing: [usize; 2]) -> bool {
        let change = |form: [i64; 2]| form[0] * transition.a.change + form[1] * transition.b.change;
        let forms = self.forms.iter().zip(bounds);
        let moved = forms.map(|(&form, bound)| (form, bound.map(|bound| bound + change(form))));
        let finite = moved.clone().filter_map(|(form, bound)| Some((form, bound?)));
        let Some(values) = self.values_within(finite, landing) else {
            return true;
        };
        let Some(stated) = self.cell(transition.to, landing) else {
            return false;
        };
        moved.zip(stated).all(|((form, moved), stated)| match *stated {
            None => true,
            Some(stated) => {
                moved.is_some_and(|moved| moved <= stated)
                    || greatest(form, values).is_some_and(|greatest| greatest <= stated)
            }
        })
    }

    /// Intervals that hold every point of these classes that obeys the bounds; or none, only if no point does.
    fn values_within(&self, bounds: impl Iterator<Item = ([i64; 2], i64)>, classes: [usize; 2]) -> Option<[Values; 2]> {
        let whole = classes.map(|class| Values {
            least: class as i64,
            most: (class < self.threshold).then_some(class as i64),
        });
        let modulus = self.modulus as i64;
        let mut values = whole;
        for (form, bound) in bounds {
            let least = greatest(form.map(|factor| -factor), whole).map(|negated| -negated);
            if least.is_some_and(|least| least > bound) {
                return None;
            }
            // Where the other coordinate is exact, the form confines this one, in whole steps of the modulus.
            for (axis, other) in [(0, 1), (1, 0)] {
                if form[axis] == 0 || classes[other] >= self.threshold {
                    continue;
                }
                let slack = bound - form[0] * whole[0].least - form[1] * whole[1].least;
                let reach = slack.div_euclid(form[axis].abs() * modulus) * modulus;
                let Values { least, most } = &mut values[axis];
                if form[axis] > 0 {
                    *most = Some(most.unwrap_or(i64::MAX).min(whole[axis].least + reach));
                } else {
                    *least = (*least).max(whole[axis].least - reach);
                }
            }
        }
        let is_empty = |values: &Values| values.most.is_some_and(|most| most < values.least);
        (!values.iter().any(is_empty)).then_some(values)
    }
}
