//! Why a walk is long: the loops that it runs, the walls that it meets, the rules from one wall to the next, and the
//! rows of rules that repeat.
//!
//! Far from the start the rules are the solver's pours. Where the solver walked, near the start or in a maze that
//! branches, each piece of the path is matched with those rules, or else made into a rule of its own.

mod fold;
mod itinerary;
mod round_trips;
mod rule;
mod rule_book;
#[cfg(test)]
mod tests;
mod walls;

use rustc_hash::FxHashMap;

use crate::machine::{Counter, Integer, Length, Machine, Natural, Path, Point};
use crate::solver::leap::Route;
use crate::solver::memory::{OutOfMemory, can_allocate};
use crate::solver::pour::{Episode, Passage, Pour, PourId};
pub use fold::{folded, folded_in_pieces};
pub use itinerary::Loop;
use itinerary::{Itinerary, Loops};
pub use rule::Rule;
use rule_book::RuleBook;
use walls::Part;
pub use walls::{Onward, Wall, Walls};

/// More than an itinerary takes for each move of a folded path, and for each word of a count of laps.
const BYTES_PER_MOVE: usize = 256;
const BYTES_PER_WORD: usize = 128;

pub struct Explanation<'a> {
    /// In the order in which they are first run.
    pub loops: Vec<Loop>,
    pub rules: Vec<Rule>,
    /// Rules that lead from a terminal where many walls are met back to it, or to the goal.
    pub round_trips: Vec<Rule>,
    pub repeats: Vec<Repeat>,
    /// The repeats that the route has left out between those.
    pub repeats_left_out: u64,
    pub walls: Walls<'a>,
}

/// A row of rules that is run again and again.
pub struct Repeat {
    /// Counted from 0, with those that were left out.
    pub number: u64,
    pub rules: Vec<usize>,
    /// None if it is run for ever.
    pub passes: Option<Length>,
    pub from: Point<Counter>,
    pub to: Point<Counter>,
}

/// Moves that are cut at their walls: an episode that was walked, or one pour for a large k.
struct Sample<'a> {
    from: Point<Integer>,
    path: Path,
    pour: Option<(PourId, &'a Pour)>,
}

impl<'a> Explanation<'a> {
    pub fn of(machine: &Machine, route: &'a Route) -> Result<Explanation<'a>, OutOfMemory> {
        let (samples, mut loops) = (samples(machine, route)?, Loops::default());
        let itineraries = samples
            .iter()
            .map(|sample| Itinerary::of(machine, &sample.from, &sample.path, &mut loops));
        let (poured, walked): (Vec<_>, Vec<_>) =
            itineraries.zip(&samples).partition(|(_, sample)| sample.pour.is_some());

        let (mut book, mut rule_of_pour) = (RuleBook::default(), vec![None; route.pours.len()]);
        for (itinerary, sample) in &poured {
            if let Some((id, pour)) = sample.pour {
                rule_of_pour[id as usize] = book.rule_for(&itinerary.whole(), |leg| Rule::of_pour(leg, pour));
            }
        }
        let legs = Vec::from_iter(walked.iter().flat_map(|(itinerary, _)| itinerary.legs()));
        let mut rule_of_leg = book.rules_for(&legs);

        let planes = planes_in_order(route, walked.iter().map(|(itinerary, _)| itinerary));
        let rules = book.sorted(&planes, rule_of_pour.iter_mut().chain(&mut rule_of_leg).flatten());
        let mut explanation = Explanation {
            loops: loops.list,
            rules,
            round_trips: Vec::new(),
            repeats: Vec::new(),
            repeats_left_out: 0,
            walls: Walls::new(&route.pours, rule_of_pour),
        };
        let mut legs = legs.iter().zip(rule_of_leg);
        let mut legs_of_each = walked.iter().map(|(itinerary, _)| itinerary.legs().len());
        // A route that was followed back from the goal may not reach the start.
        let mut step = route
            .episodes
            .first()
            .filter(|first| first.from == Point::start())
            .map(|_| Natural::ZERO);
        for episode in &route.episodes {
            let part = match &episode.passage {
                Passage::Walked(_) => {
                    let legs = legs.by_ref().take(legs_of_each.next().unwrap_or(0));
                    Part::Listed(legs.map(|(leg, rule)| Wall::before(leg, rule, step.as_ref())).collect())
                }
                Passage::Poured(_) => Part::Poured(episode, step.clone()),
                _ => Part::Listed(vec![Wall::at(
                    &episode.from,
                    step.clone(),
                    explanation.note_repeats(episode),
                )]),
            };
            explanation.walls.push(part);
            step = step.zip(episode.steps.as_ref()).map(|(step, steps)| step + steps);
        }
        if let Some(last) = route.episodes.last().filter(|last| !last.is_endless()) {
            explanation
                .walls
                .push(Part::Listed(vec![Wall::at(&last.to, step, Onward::End)]));
        }
        explanation.round_trips = round_trips::round_trips(&explanation.rules, &explanation.rules_in_order());
        Ok(explanation)
    }

    fn note_repeats(&mut self, episode: &Episode) -> Onward {
        let number = self.repeats.len() as u64 + self.repeats_left_out;
        match &episode.passage {
            Passage::Repeated { row, passes } => {
                self.repeats.push(Repeat {
                    number,
                    rules: row.iter().filter_map(|&pour| self.walls.rule_of(pour)).collect(),
                    passes: passes.clone(),
                    from: episode.from.clone(),
                    to: episode.to.clone(),
                });
                Onward::Repeat(self.repeats.len() - 1)
            }
            Passage::LeftOut { repeats, .. } => {
                self.repeats_left_out += repeats;
                Onward::LeftOut
            }
            Passage::Walked(_) | Passage::Poured(_) => unreachable!("they have walls of their own"),
        }
    }

    /// The rule of each wall, with a repeat's row a few times.
    fn rules_in_order(&self) -> Vec<Option<usize>> {
        const PASSES: usize = 4;
        let mut rules = Vec::new();
        for onward in self.walls.onwards() {
            match onward {
                Onward::Rule(rule) => rules.push(Some(rule)),
                Onward::Repeat(repeat) => rules.extend(self.repeats[repeat].rules.repeat(PASSES).into_iter().map(Some)),
                Onward::End => {}
                Onward::Steps { .. } | Onward::LeftOut => rules.push(None),
            }
        }
        rules
    }

    /// Whether the walk ends in a repeat that goes on for ever, in the direction in which it was followed.
    pub fn is_endless(&self) -> bool {
        self.repeats.iter().any(|repeat| repeat.passes.is_none())
    }
}

/// In the order of the route, each pour where it is first taken.
fn samples<'a>(machine: &Machine, route: &'a Route) -> Result<Vec<Sample<'a>>, OutOfMemory> {
    /// So many laps tell a pour's own loop from any other.
    const LARGE_K: u64 = 1 << 44;
    let (mut samples, mut bytes) = (Vec::new(), 0);
    for (episode, new_pours) in route.first_uses() {
        if let Passage::Walked(path) = &episode.passage {
            let path = folded(machine.moves(), path.stretches());
            let longest =
                path.length().as_words().len() + episode.from.counters.iter().map(Counter::words).sum::<usize>();
            bytes += path
                .stretches()
                .map(|stretch| BYTES_PER_MOVE * stretch.lap.len().min(8) + BYTES_PER_WORD * longest)
                .sum::<usize>();
            let from = episode.from.clone().map(|counter| counter.written_out().into());
            samples.push(Sample { from, path, pour: None });
        }
        for id in new_pours {
            let pour = &route.pours[id as usize];
            samples.push(Sample {
                from: pour.from.with(pour.formula.from.at(&LARGE_K.into()), Integer::from),
                path: folded(machine.moves(), pour.stretches(LARGE_K.into())),
                pour: Some((id, pour)),
            });
        }
    }
    can_allocate(bytes as u64).then_some(samples).ok_or(OutOfMemory)
}

/// For each plane in which a wall is met, how many such planes come before it.
fn planes_in_order<'a>(route: &Route, mut walked: impl Iterator<Item = &'a Itinerary<'a>>) -> FxHashMap<u32, usize> {
    let mut ranks = FxHashMap::default();
    let mut meet = |plane| {
        let next = ranks.len();
        ranks.entry(plane).or_insert(next);
    };
    for episode in &route.episodes {
        if let Passage::Walked(_) = episode.passage {
            walked
                .next()
                .into_iter()
                .flat_map(Itinerary::legs)
                .for_each(|leg| meet(leg.from.point.plane));
        }
        episode
            .row()
            .iter()
            .for_each(|&pour| meet(route.pours[pour as usize].from.plane));
    }
    ranks
}
