//! Checking that a stated set of states separates the start from the goal.

use super::format::CellSet;
use super::rules::{Rule, Shift};

/// The values that a coordinate can have: from `least` to `most`, if there is a greatest, a modulus apart.
#[derive(Clone, Copy)]
struct Values {
    least: i64,
    most: Option<i64>,
}

/// The greatest value of a form, or none if it has no greatest.
fn greatest(form: [i64; 2], values: [Values; 2]) -> Option<i64> {
    let term = |axis: usize| {
        Some(
            form[axis]
                * if form[axis] > 0 {
                    values[axis].most?
                } else {
                    values[axis].least
                },
        )
    };
    Some(term(0)? + term(1)?)
}

impl CellSet {
    fn classes(&self) -> usize {
        self.threshold + self.modulus
    }

    fn cell(&self, plane: usize, [a, b]: [usize; 2]) -> Option<&[Option<i64>]> {
        self.cells[(plane * self.classes() + a) * self.classes() + b].as_deref()
    }

    /// Whether the set holds the origin of `plane`, where every form is 0.
    pub(super) fn holds_origin(&self, plane: usize) -> bool {
        self.cell(plane, [0, 0])
            .is_some_and(|bounds| bounds.iter().flatten().all(|&bound| bound >= 0))
    }

    /// True only if the rule leads from no state of the set to one outside it.
    pub(super) fn is_closed_under(&self, rule: Rule) -> bool {
        (0..self.classes()).all(|a| {
            (0..self.classes()).all(|b| {
                let Some(bounds) = self.cell(rule.from, [a, b]) else {
                    return true;
                };
                let (columns, rows) = (self.landings(a, rule.shifts[0]), self.landings(b, rule.shifts[1]));
                columns
                    .iter()
                    .flatten()
                    .all(|&a| rows.iter().flatten().all(|&b| self.holds_image(bounds, rule, [a, b])))
            })
        })
    }

    /// The classes in which the values of a class land. Its two least values show them all: a rule tells only 0
    /// from the rest, and every later value lands a multiple of the modulus beyond the second.
    fn landings(&self, class: usize, shift: Shift) -> [Option<usize>; 2] {
        let second = (class >= self.threshold).then_some(class + self.modulus);
        let [first, second] = [Some(class), second].map(|value| {
            let value = value.filter(|&value| (shift.least..=shift.most).contains(&(value as i64)))?;
            let landing = (value as i64 + shift.change) as usize;
            Some(if landing < self.classes() {
                landing
            } else {
                self.threshold + (landing - self.threshold) % self.modulus
            })
        });
        [first, second.filter(|_| second != first)]
    }

    /// Whether the set holds every state of the classes `landing` to which `rule` leads from within `bounds`.
    fn holds_image(&self, bounds: &[Option<i64>], rule: Rule, landing: [usize; 2]) -> bool {
        let change = |form: [i64; 2]| form[0] * rule.shifts[0].change + form[1] * rule.shifts[1].change;
        let moved = || {
            self.forms
                .iter()
                .zip(bounds)
                .map(|(&form, bound)| (form, bound.map(|bound| bound + change(form))))
        };
        let whole = landing.map(|class| Values {
            least: class as i64,
            most: (class < self.threshold).then_some(class as i64),
        });
        let mut values = whole;
        for (form, bound) in moved().filter_map(|(form, bound)| Some((form, bound?))) {
            if greatest(form.map(|factor| -factor), whole).is_some_and(|negated| -negated > bound) {
                return true;
            }
            // Where the other coordinate is exact, the form confines this one, in whole steps of the modulus.
            for axis in (0..2).filter(|&axis| form[axis] != 0 && landing[1 - axis] < self.threshold) {
                let slack = bound - form[0] * whole[0].least - form[1] * whole[1].least;
                let reach = slack.div_euclid(form[axis].abs() * self.modulus as i64) * self.modulus as i64;
                let Values { least, most } = &mut values[axis];
                if form[axis] > 0 {
                    *most = Some(most.unwrap_or(i64::MAX).min(whole[axis].least + reach));
                } else {
                    *least = (*least).max(whole[axis].least - reach);
                }
            }
        }
        let no_state_lands = values
            .iter()
            .any(|values| values.most.is_some_and(|most| most < values.least));
        let obeys = |((form, moved), stated): (([i64; 2], Option<i64>), &Option<i64>)| {
            stated.is_none_or(|stated| {
                [moved, greatest(form, values)]
                    .into_iter()
                    .flatten()
                    .any(|known| known <= stated)
            })
        };
        no_state_lands
            || self
                .cell(rule.to, landing)
                .is_some_and(|stated| moved().zip(stated).all(obeys))
    }
}
