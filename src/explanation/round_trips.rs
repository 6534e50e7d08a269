//! The rules put together, from the terminal where most walls are met back to it.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::rule::Rule;
use crate::machine::Plane;

/// Round trips are a summary, and are left out where they would be a long one.
const MOST_ROUND_TRIPS: usize = 12;
const MOST_RULES_PER_TRIP: usize = 256;
const FEWEST_RETURNS: usize = 3;

/// `applied` has the rule that leads on from each wall, if there is one.
pub fn round_trips(rules: &[Rule], applied: &[Option<usize>]) -> Vec<Rule> {
    let plane_of = |rule: &Option<usize>| rule.map(|rule| rules[rule].from.plane);
    let mut visits: FxHashMap<Plane, (usize, Reverse<usize>)> = FxHashMap::default();
    for (wall, plane) in applied.iter().filter_map(plane_of).enumerate() {
        visits.entry(plane).or_insert((0, Reverse(wall))).0 += 1;
    }
    let Some((&home, _)) = visits
        .iter()
        .filter(|(_, visits)| visits.0 > FEWEST_RETURNS)
        .max_by_key(|&(_, visits)| visits)
    else {
        return Vec::new();
    };
    let mut rows = Vec::new();
    for row in applied.chunk_by(|_, next| plane_of(next) != Some(home)) {
        let ends_well =
            row[row.len() - 1].is_some_and(|last| rules[last].to.plane == home || rules[last].leads_to_goal());
        if plane_of(&row[0]) == Some(home) && ends_well && !row.contains(&None) && !rows.contains(&row) {
            rows.push(row);
        }
        if rows.len() > MOST_ROUND_TRIPS {
            return Vec::new();
        }
    }
    if rows.iter().all(|row| row.len() == 1) || rows.iter().any(|row| row.len() > MOST_RULES_PER_TRIP) {
        return Vec::new();
    }
    let composed = |row: &[Option<usize>]| {
        let mut row = row.iter().flatten().map(|&rule| &rules[rule]);
        let first = row.next()?.clone();
        row.try_fold(first, |trip, next| trip.then(next))
    };
    let mut trips = Vec::from_iter(rows.into_iter().filter_map(composed));
    trips.sort_by(|one, other| one.from.counters.cmp(&other.from.counters));
    trips
}
