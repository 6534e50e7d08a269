//! A folded path as JSON. It is streamed: a path that really branches has as many stretches as it has steps.

use serde::Serialize;

use super::report::{Displayed, Streamed};
use crate::machine::number::Exact;
use crate::machine::{Integer, Machine, Path, Point, Stretch};

#[derive(Serialize)]
struct JsonStretch<S> {
    states: S,
    times: Exact,
}

pub fn stretches<'a>(machine: &'a Machine, path: &'a Path) -> impl Serialize + 'a {
    Streamed(|| {
        path.stretches().scan(Point::start(), |point, each| {
            let begin = point.clone();
            point.advance(machine.moves(), each.lap, &each.times);
            Some(stretch(machine, begin, each))
        })
    })
}

fn stretch<'a>(machine: &'a Machine, begin: Point<Integer>, stretch: Stretch<'a>) -> impl Serialize + 'a {
    let states = move || {
        let later = stretch.lap.chunks(1).scan(begin.clone(), |point, step| {
            point.advance(machine.moves(), step, &1u8.into());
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
