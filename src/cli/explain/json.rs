//! An explanation as JSON.

use serde::{Serialize, Serializer};

use crate::cli::report::{Displayed, Streamed};
use crate::cli::stretches::stretches;
use crate::explanation::{Explanation, Linear, Rule};
use crate::machine::number::Exact;
use crate::machine::{Integer, Machine};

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
