//! The rules of one explanation, each of them once.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::itinerary::Leg;
use super::rule::Rule;
use crate::machine::Plane;

/// Where more rules than this start from one terminal, another that is guessed from the path explains nothing.
const MOST_RULES_PER_PLANE: usize = 64;

#[derive(Default)]
pub struct RuleBook {
    rules: Vec<Rule>,
    by_plane: FxHashMap<Plane, Vec<usize>>,
}

impl RuleBook {
    /// The number of a rule that predicts the leg. If there is none yet, `make` may give one.
    pub fn rule_for(&mut self, leg: &Leg, make: impl FnOnce(&Leg) -> Option<Rule>) -> Option<usize> {
        let known = self.by_plane.entry(leg.from.point.plane).or_default();
        if let Some(&rule) = known.iter().find(|&&rule| self.rules[rule].predicts(leg)) {
            return Some(rule);
        }
        self.rules.push(make(leg)?);
        known.push(self.rules.len() - 1);
        known.last().copied()
    }

    /// The rule that serves each leg of a path.
    pub fn rules_for(&mut self, legs: &[Leg]) -> Vec<Option<usize>> {
        // The longest first, since a short leg may have too few laps to show its loop.
        let mut order = Vec::from_iter(0..legs.len());
        order.sort_by_key(|&number| Reverse(&legs[number].steps));
        let mut applied = vec![None; legs.len()];
        for number in order {
            let known = self.by_plane.get(&legs[number].from.point.plane).map_or(0, Vec::len);
            applied[number] = self.rule_for(&legs[number], |leg| {
                (known < MOST_RULES_PER_PLANE).then(|| Rule::generalizing(leg))?
            });
        }
        applied
    }

    /// By the rank of their plane, and then by remainder. The numbers that were given out are changed to fit.
    pub fn sorted<'a>(
        self,
        ranks: &FxHashMap<Plane, usize>,
        numbers: impl Iterator<Item = &'a mut usize>,
    ) -> Vec<Rule> {
        let mut sorted = Vec::from_iter(self.rules.into_iter().enumerate());
        sorted.sort_by_cached_key(|(_, rule)| (ranks[&rule.from.plane], rule.from.counters.clone()));
        let mut renumbered = vec![0; sorted.len()];
        for (new, &(old, _)) in sorted.iter().enumerate() {
            renumbered[old] = new;
        }
        numbers.for_each(|number| *number = renumbered[*number]);
        sorted.into_iter().map(|(_, rule)| rule).collect()
    }
}
