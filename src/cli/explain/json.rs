//! An explanation as JSON. The stretches are streamed: a path that really branches has as many as it has steps.

use serde::{Serialize, Serializer};

use crate::cli::report::{Displayed, Streamed};
use crate::explanation::{Explanation, Linear, Rule};
use crate::machine::number::Exact;
use crate::machine::{Integer, Machine, Path, Point, Stretch};

#[derive(Serialize)]
struct Body<R, S> {
    rules: Option<R>,
    stretches: Option<S>,
}

#[derive(Serialize)]
struct JsonRule<S> {
    from: S,
    to: S,
    steps: Linear,
    least: Exact<Integer>,
}

#[derive(Serialize)]
struct JsonStretch<S> {
    states: S,
    times: Exact,
}

impl Serialize for Linear {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [&self.slope, &self.constant]
            .map(|number| Exact(number.clone()))
            .serialize(serializer)
    }
}

/// The fields `rules` and `stretches`, which are null without a path.
pub fn body<'a>(explained: Option<(&'a Machine, &'a Explanation)>) -> impl Serialize + 'a {
    Body {
        rules: explained
            .map(|(machine, explanation)| Streamed(|| explanation.rules.iter().map(|each| rule(machine, each)))),
        stretches: explained.map(|(machine, explanation)| stretches(machine, &explanation.path)),
    }
}

pub fn stretches<'a>(machine: &'a Machine, path: &'a Path) -> impl Serialize + 'a {
    Streamed(|| {
        path.stretches().scan(Point::start(), |point, each| {
            let begin = point.clone();
            point.advance(machine.moves(), each);
            Some(stretch(machine, begin, each))
        })
    })
}

fn rule(machine: &Machine, rule: &Rule) -> impl Serialize {
    let [from, to] = [&rule.from, &rule.to].map(|point| {
        let (x, y, terminal) = machine.coordinates(point);
        (x, y, Displayed(terminal))
    });
    JsonRule {
        from,
        to,
        steps: rule.steps.clone(),
        least: Exact(rule.least.clone()),
    }
}

fn stretch<'a>(machine: &'a Machine, begin: Point<Integer>, stretch: Stretch<'a>) -> impl Serialize + 'a {
    let states = move || {
        let later = stretch.lap.chunks(1).scan(begin.clone(), |point, step| {
            point.advance(machine.moves(), Stretch::once(step));
            Some(point.clone())
        });
        [begin.clone()].into_iter().chain(later).map(|point| {
            let (x, y, terminal) = machine.coordinates(&point);
            (Exact(x), Exact(y), Displayed(terminal))
        })
    };
    JsonStretch {
        states: Streamed(states),
        times: Exact(stretch.times.clone()),
    }
}
