//! The rules put together, from a terminal where many walls are met back to it.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::rule::Rule;
use crate::machine::Plane;

/// Round trips are a summary, and are left out where they would be a long one.
const MOST_ROUND_TRIPS: usize = 12;
const MOST_RULES_PER_TRIP: usize = 64;
const FEWEST_VISITS: usize = 3;
/// Of the terminals where most walls are met.
const HOMES_TRIED: usize = 8;

/// `applied` has the rule that leads on from each wall, if there is one.
pub fn round_trips(rules: &[Rule], applied: &[Option<usize>]) -> Vec<Rule> {
    let mut visits: FxHashMap<Plane, (Reverse<usize>, usize)> = FxHashMap::default();
    for (wall, &rule) in applied.iter().flatten().enumerate() {
        visits.entry(rules[rule].from.plane).or_insert((Reverse(0), wall)).0.0 += 1;
    }
    let mut homes = Vec::from_iter(visits.into_iter().filter(|(_, (visits, _))| visits.0 >= FEWEST_VISITS));
    homes.sort_by_key(|&(_, visits)| visits);
    let trips = homes
        .iter()
        .take(HOMES_TRIED)
        .find_map(|&(home, _)| trips_from(home, rules, applied));
    trips.unwrap_or_default()
}

/// None if they are too many or too long. They are none if each is one rule.
fn trips_from(home: Plane, rules: &[Rule], applied: &[Option<usize>]) -> Option<Vec<Rule>> {
    let plane_of = |rule: &Option<usize>| rule.map(|rule| rules[rule].from.plane);
    let mut rows = Vec::new();
    for row in applied.chunk_by(|_, next| plane_of(next) != Some(home)) {
        let ends_well =
            row[row.len() - 1].is_some_and(|last| rules[last].to.plane == home || rules[last].leads_to_goal());
        if plane_of(&row[0]) == Some(home) && ends_well && !row.contains(&None) && !rows.contains(&row) {
            rows.push(row);
        }
        if rows.len() > MOST_ROUND_TRIPS || row.len() > MOST_RULES_PER_TRIP {
            return None;
        }
    }
    if rows.iter().all(|row| row.len() == 1) {
        return Some(Vec::new());
    }
    let composed = |row: &[Option<usize>]| {
        let mut row = row.iter().flatten().map(|&rule| &rules[rule]);
        let first = row.next()?.clone();
        row.try_fold(first, |trip, next| trip.then(next))
    };
    let mut trips = Vec::from_iter(rows.into_iter().filter_map(composed));
    trips.sort_by(|one, other| one.from.counters.cmp(&other.from.counters));
    Some(trips)
}
