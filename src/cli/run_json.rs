//! The rules and repeats of an explanation as JSON.

use std::collections::BTreeMap;
use std::ops::Add;

use serde::{Serialize, Serializer};

use super::report::{Displayed, Streamed};
use crate::explanation::{Explanation, Repeat, Rule};
use crate::machine::number::Exact;
use crate::machine::{Counter, Integer, Length, Linear, Machine, Point};
use crate::maze::Terminal;

#[derive(Serialize)]
struct JsonRun<R, P> {
    rules: R,
    repeats: P,
    repeats_left_out: u64,
}

#[derive(Serialize)]
struct JsonRule<S> {
    from: S,
    to: S,
    steps: Linear,
    least: Exact<Integer>,
}

#[derive(Serialize)]
struct JsonRepeat<'a, S> {
    number: u64,
    rules: &'a [usize],
    times: Option<Exact>,
    #[serde(skip_serializing_if = "Option::is_none")]
    log10_times: Option<String>,
    endless: bool,
    from: S,
    to: S,
}

#[derive(Serialize)]
struct Product {
    cofactor: Exact,
    powers: Vec<(u64, Exact)>,
    offset: Exact<Integer>,
    divisor: Exact,
}

impl Serialize for Linear {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [&self.slope, &self.constant]
            .map(|number| Exact(number.clone()))
            .serialize(serializer)
    }
}

impl Serialize for Counter {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let vast = match self.clone() {
            Counter::Exact(number) => return Exact(number).serialize(serializer),
            Counter::Vast(vast) => *vast,
        };
        let powers = vast.powers.into_iter().filter(|power| !power.exponent.is_zero());
        let product = Product {
            cofactor: Exact(vast.cofactor),
            powers: powers.map(|power| (power.prime, Exact(power.exponent))).collect(),
            offset: Exact(vast.offset),
            divisor: Exact(vast.divisor),
        };
        product.serialize(serializer)
    }
}

/// The field `run`.
pub fn run<'a>(machine: &'a Machine, explanation: &'a Explanation) -> impl Serialize + 'a {
    JsonRun {
        rules: rules(machine, &explanation.rules),
        repeats: Streamed(|| explanation.repeats.iter().map(|each| repeat(machine, each))),
        repeats_left_out: explanation.repeats_left_out,
    }
}

/// The same without the repeats, which a page does not show.
pub fn rules_of_run<'a>(machine: &'a Machine, explanation: &'a Explanation) -> impl Serialize + 'a {
    BTreeMap::from([("rules", rules(machine, &explanation.rules))])
}

pub fn rules<'a>(machine: &'a Machine, rules: &'a [Rule]) -> impl Serialize + 'a {
    Streamed(|| {
        rules.iter().map(|rule| JsonRule {
            from: state(machine, &rule.from),
            to: state(machine, &rule.to),
            steps: rule.steps.clone(),
            least: Exact(rule.least.clone()),
        })
    })
}

fn repeat<'a>(machine: &Machine, repeat: &'a Repeat) -> impl Serialize + use<'a> {
    let passes = repeat.passes.as_ref();
    JsonRepeat {
        number: repeat.number,
        rules: &repeat.rules,
        times: passes.and_then(Length::exact).cloned().map(Exact),
        log10_times: passes.and_then(Length::log10_if_vast),
        endless: passes.is_none(),
        from: state(machine, &repeat.from),
        to: state(machine, &repeat.to),
    }
}

fn state<N: Clone + Add<u64, Output = N>>(machine: &Machine, point: &Point<N>) -> (N, N, Displayed<Terminal>) {
    let (x, y, terminal) = machine.coordinates(point);
    (x, y, Displayed(terminal))
}
