//! A folded path as JSON. It is streamed: a path that really branches has as many stretches as it has steps.

use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};

use super::report::{Displayed, Streamed};
use crate::machine::number::Exact;
use crate::machine::{Integer, Machine, Natural, Path, Point, Stretch};

/// The function gives the path from the start, in pieces.
pub struct Stretches<'a, F>(pub &'a Machine, pub F);

#[derive(Serialize)]
struct JsonStretch<S> {
    states: S,
    times: Exact,
}

impl<F: Fn() -> I, I: Iterator<Item = Path>> Serialize for Stretches<'_, F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (machine, mut point, mut list) = (self.0, Point::start(), serializer.serialize_seq(None)?);
        for piece in self.1() {
            for each in piece.stretches() {
                let begin = point.clone();
                point.advance(machine.moves(), each.lap, &each.times);
                list.serialize_element(&stretch(machine, begin, each))?;
            }
        }
        list.end()
    }
}

fn stretch<'a>(machine: &'a Machine, begin: Point<Integer>, stretch: Stretch<'a>) -> impl Serialize + 'a {
    let states = move || {
        let later = stretch.lap.chunks(1).scan(begin.clone(), |point, step| {
            point.advance(machine.moves(), step, &Natural::ONE);
            Some(point.clone())
        });
        [begin.clone()].into_iter().chain(later).map(|point| {
            let (x, y, terminal) = machine.coordinates(&point);
            (Exact(x), Exact(y), Displayed(terminal))
        })
    };
    JsonStretch {
        states: Streamed(states),
        times: Exact(stretch.times),
    }
}
