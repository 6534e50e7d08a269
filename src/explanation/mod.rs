//! Why a path is long: the loops that it runs, the walls that it meets, and the rules from one wall to the next.

mod fold;
mod itinerary;
mod rule;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

pub use crate::machine::Linear;
use crate::machine::{Integer, Machine, Natural, Path, Plane, Point};
pub use fold::folded;
use itinerary::Itinerary;
pub use rule::Rule;

/// Where more rules than this start from one terminal, they explain nothing.
const MOST_RULES_PER_PLANE: usize = 64;
/// Round trips are a summary, and are left out where they would be a long one.
const MOST_ROUND_TRIPS: usize = 12;
const FEWEST_RETURNS: usize = 3;

pub struct Explanation {
    /// Folded by its moves alone, whichever solver found it.
    pub path: Path,
    /// In the order in which the path first runs them.
    pub loops: Vec<Loop>,
    pub rules: Vec<Rule>,
    /// Rules that lead from the terminal where most walls are met back to it, or to the goal.
    pub round_trips: Vec<Rule>,
    /// The start, the walls in turn, and the goal.
    pub walls: Vec<Wall>,
}

pub struct Loop {
    /// Begun where the path first begins it.
    pub lap: Vec<u32>,
    pub motion: [i64; 2],
}

pub struct Wall {
    pub step: Integer,
    pub point: Point<Integer>,
    /// The rule that leads to the next wall.
    pub rule: Option<usize>,
    /// The loops on the way there, each with its number of laps.
    pub loops: Vec<(usize, Natural)>,
}

impl Explanation {
    pub fn of(machine: &Machine, path: &Path) -> Explanation {
        let path = folded(machine.moves(), path);
        let itinerary = Itinerary::of(machine, &path);
        let every_wall = Vec::from_iter(0..itinerary.walls.len());
        let (rules, applied) = rules_between(&itinerary, &every_wall);
        let walls = itinerary.walls.iter().enumerate().map(|(number, wall)| Wall {
            step: wall.step.clone(),
            point: wall.point.clone(),
            rule: applied.get(number).copied().flatten(),
            loops: itinerary.loops_after(number),
        });
        Explanation {
            walls: walls.collect(),
            round_trips: round_trips(&itinerary),
            rules,
            loops: itinerary.loops,
            path,
        }
    }
}

/// The rules that lead from each of these walls to the next, and the one that serves each wall.
fn rules_between(itinerary: &Itinerary, walls: &[usize]) -> (Vec<Rule>, Vec<Option<usize>>) {
    let legs: Vec<_> = walls.windows(2).map(|pair| itinerary.leg(pair[0], pair[1])).collect();
    // The longest first, since a short leg may have too few laps to show its loop.
    let mut order = Vec::from_iter(0..legs.len());
    order.sort_by_key(|&number| Reverse(&legs[number].steps));
    let (mut rules, mut applied): (Vec<Rule>, _) = (Vec::new(), vec![None; legs.len()]);
    let mut by_plane: FxHashMap<Plane, Vec<usize>> = FxHashMap::default();
    for number in order {
        let (leg, next) = (&legs[number], rules.len());
        let known = by_plane.entry(leg.from.point.plane).or_default();
        applied[number] = known.iter().copied().find(|&rule| rules[rule].predicts(leg));
        if applied[number].is_none()
            && known.len() < MOST_RULES_PER_PLANE
            && let Some(rule) = Rule::generalizing(leg)
        {
            rules.push(rule);
            known.push(next);
            applied[number] = Some(next);
        }
    }
    // By terminal, as the path meets them, and then by remainder.
    let first_leg: FxHashMap<Plane, usize> = legs
        .iter()
        .enumerate()
        .rev()
        .map(|(number, leg)| (leg.from.point.plane, number))
        .collect();
    let mut sorted: Vec<(usize, Rule)> = rules.into_iter().enumerate().collect();
    sorted.sort_by_cached_key(|(_, rule)| (first_leg[&rule.from.plane], rule.from.counters.clone()));
    let mut renumbered = vec![0; sorted.len()];
    sorted
        .iter()
        .enumerate()
        .for_each(|(new, &(old, _))| renumbered[old] = new);
    applied.iter_mut().flatten().for_each(|rule| *rule = renumbered[*rule]);
    (sorted.into_iter().map(|(_, rule)| rule).collect(), applied)
}

fn round_trips(itinerary: &Itinerary) -> Vec<Rule> {
    let goal = itinerary.walls.len() - 1;
    let mut visits: FxHashMap<Plane, Vec<usize>> = FxHashMap::default();
    (1..goal).for_each(|wall| visits.entry(itinerary.walls[wall].point.plane).or_default().push(wall));
    let mut home = visits
        .into_values()
        .max_by_key(|walls| (walls.len(), Reverse(walls[0])))
        .unwrap_or_default();
    if home.len() <= FEWEST_RETURNS || home.windows(2).all(|pair| pair[0] + 1 == pair[1]) {
        return Vec::new();
    }
    home.push(goal);
    let (trips, _) = rules_between(itinerary, &home);
    if trips.len() <= MOST_ROUND_TRIPS {
        trips
    } else {
        Vec::new()
    }
}
