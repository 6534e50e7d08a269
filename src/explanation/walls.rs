//! The walls that a route meets. Those between pours are worked out as they are asked for, from either end.

use dashu_int::ops::UnsignedAbs;

use super::itinerary::Leg;
use crate::machine::{Counter, Natural, Point};
use crate::solver::pour::{Episode, Formula, Pour, PourId};

#[derive(Clone)]
pub struct Wall {
    /// None once it is vast, or if the route does not come from the start.
    pub step: Option<Natural>,
    pub point: Point<Counter>,
    pub onward: Onward,
}

/// What leads to the next wall that is listed.
#[derive(Clone)]
pub enum Onward {
    Rule(usize),
    /// With the loops on the way, each with its number of laps. Both are unknown where they are vast.
    Steps {
        steps: Option<Natural>,
        loops: Vec<(usize, Natural)>,
    },
    Repeat(usize),
    /// Repeats and rules that the route has not kept.
    LeftOut,
    End,
}

pub enum Part<'a> {
    Listed(Vec<Wall>),
    /// With the step at which it begins.
    Poured(&'a Episode, Option<Natural>),
}

pub struct Walls<'a> {
    pours: &'a [Pour],
    rule_of_pour: Vec<Option<usize>>,
    parts: Vec<Part<'a>>,
}

/// The large counter at a wall, and the step.
struct Place(Counter, Option<Natural>);

impl Wall {
    pub(super) fn at(point: &Point<Counter>, step: Option<Natural>, onward: Onward) -> Wall {
        Wall {
            step,
            point: point.clone(),
            onward,
        }
    }

    /// The leg is part of an episode that begins at this step.
    pub(super) fn before(leg: &Leg, rule: Option<usize>, step: Option<&Natural>) -> Wall {
        let walked = || Onward::Steps {
            steps: Some((&leg.steps).unsigned_abs()),
            loops: leg.loops(),
        };
        Wall {
            step: step.map(|step| step + (&leg.from.step).unsigned_abs()),
            point: leg
                .from
                .point
                .clone()
                .map(|counter| Counter::Exact(counter.unsigned_abs())),
            onward: rule.map_or_else(walked, Onward::Rule),
        }
    }
}

impl Part<'_> {
    fn len(&self) -> usize {
        match self {
            Part::Listed(walls) => walls.len(),
            Part::Poured(episode, _) => episode.row().len(),
        }
    }
}

impl Place {
    /// Applies the formula, and gives its steps if steps are counted.
    fn take(&mut self, formula: &Formula) -> Option<Natural> {
        let exact = self.1.as_ref().map(|_| Counter::Exact(self.0.clone().written_out()));
        let steps = exact
            .as_ref()
            .and_then(|exact| formula.steps_from(exact).exact().cloned());
        // A product is kept for showing it, which is no use once its offset has grown long.
        if let Some(exact) = exact.filter(|_| !self.0.is_short_product()) {
            self.0 = exact;
        }
        formula.apply(&mut self.0);
        steps
    }
}

impl<'a> Walls<'a> {
    pub(super) fn new(pours: &'a [Pour], rule_of_pour: Vec<Option<usize>>) -> Walls<'a> {
        Walls {
            pours,
            rule_of_pour,
            parts: Vec::new(),
        }
    }

    pub(super) fn push(&mut self, part: Part<'a>) {
        self.parts.push(part);
    }

    pub(super) fn rule_of(&self, pour: PourId) -> Option<usize> {
        self.rule_of_pour[pour as usize]
    }

    /// How many are listed. A repeat is listed once.
    pub fn count(&self) -> usize {
        self.parts.iter().map(Part::len).sum()
    }

    /// How the route goes on from each, which takes no arithmetic.
    pub fn onwards(&self) -> impl Iterator<Item = Onward> {
        self.parts.iter().flat_map(move |part| {
            (0..part.len()).map(move |index| match part {
                Part::Listed(walls) => walls[index].onward.clone(),
                Part::Poured(episode, _) => self.onward_by(episode.row()[index]),
            })
        })
    }

    /// The walls from the one with this number on.
    pub fn starting_at(&self, mut first: usize) -> impl Iterator<Item = Wall> {
        self.parts
            .iter()
            .flat_map(move |part| -> Box<dyn Iterator<Item = Wall>> {
                let skipped = first.min(part.len());
                first -= skipped;
                match part {
                    _ if skipped == part.len() => Box::new(std::iter::empty()),
                    Part::Listed(walls) => Box::new(walls[skipped..].iter().cloned()),
                    Part::Poured(episode, step) => Box::new(self.poured(episode, step.as_ref(), skipped)),
                }
            })
    }

    fn poured(&self, episode: &Episode, step: Option<&Natural>, skipped: usize) -> impl Iterator<Item = Wall> {
        let (before, after) = episode.row().split_at(skipped);
        let pour = |id: &PourId| &self.pours[*id as usize];
        let end_step = step.zip(episode.steps.as_ref()).map(|(step, steps)| step + steps);
        let mut place;
        if before.len() <= after.len() {
            let first = pour(&episode.row()[0]);
            place = Place(
                episode.from.counters[first.from.axis].clone(),
                end_step.and(step.cloned()),
            );
            before.iter().for_each(|id| advance(&mut place, pour(id)));
        } else {
            let last = pour(&after[after.len() - 1]);
            place = Place(episode.to.counters[last.to.axis].clone(), end_step);
            for id in after.iter().rev() {
                let steps = place.take(&pour(id).formula.clone().reversed());
                place.1 = place.1.zip(steps).map(|(step, steps)| step - steps);
            }
        }
        let mut previous = None;
        after.iter().map(move |id| {
            previous
                .replace(id)
                .into_iter()
                .for_each(|id| advance(&mut place, pour(id)));
            Wall {
                step: place.1.clone(),
                point: pour(id).from.point(place.0.clone()),
                onward: self.onward_by(*id),
            }
        })
    }

    fn onward_by(&self, pour: PourId) -> Onward {
        self.rule_of(pour).map_or(
            Onward::Steps {
                steps: None,
                loops: Vec::new(),
            },
            Onward::Rule,
        )
    }
}

fn advance(place: &mut Place, pour: &Pour) {
    let steps = place.take(&pour.formula);
    place.1 = place.1.take().zip(steps).map(|(step, steps)| step + steps);
}
